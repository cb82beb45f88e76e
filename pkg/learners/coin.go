package learners

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/regret-arena/arena/pkg/game"
)

var coinDef = game.LearnerDef{
	Info: game.Info{
		Name:       "coin-betting",
		Version:    "1",
		Summary:    "Has no step to tune: it bets a share of its winnings on the gradients so far.",
		Departures: "It bets from the game's start, on gradients divided by G.",
		Source:     "Orabona and Pál 2016; on a domain, Cutkosky 2020",
		Guarantee:  "G(D√(T·ln(1 + 24T²D²/ε²)) + ε)",
		Params: []game.Param{
			{Name: "wealth", Default: "D", Range: "(0, inf)", Help: "what it starts with, ε, which hardly matters"},
		},
	},
	Needs: gradientsOnDomain,
	New: func(_ context.Context, view *game.View) (game.Learner, error) {
		d := view.Dimension
		return &coin{
			view:     view,
			wealth:   view.Params.Number("wealth"),
			round:    1,
			x:        slices.Clone(view.Start),
			bet:      make([]float64, d),
			outcomes: make([]float64, d),
		}, nil
	},
}

// coin is the Krichevsky–Trofimov bettor, on the outcomes c = −g/G:
//
//	bet = wealth·Σc/t,  wealth ← wealth + ⟨c, bet⟩,  x = Π(x₁ + bet)
//
// The part of an outcome that would push a bet further out of the domain is
// dropped, after which the regret of x is at most that of the bets.
type coin struct {
	view             *game.View
	wealth, round    float64
	x, bet, outcomes []float64
}

func (l *coin) Claims() []game.Claim {
	v, t := l.view, float64(l.view.Horizon)
	start := v.Params.Number("wealth")
	return convexClaim(
		"betting bound",
		v.Lipschitz*(v.Diameter*math.Sqrt(t*math.Log1p(24*math.Pow(t*v.Diameter/start, 2)))+start),
	)
}

func (l *coin) Act() (game.Action, error) { return game.Action{Coordinates: l.x}, nil }

func (l *coin) Observe(f game.Feedback) error {
	outcome := f.Gradient.Expand(len(l.x))
	floats.Scale(-1/l.view.Lipschitz, outcome)
	outward := floats.AddTo(make([]float64, len(l.x)), l.view.Start, l.bet)
	floats.Sub(outward, l.x)
	// Any nearer, and the way out would be rounding's.
	if distance, push := floats.Norm(
		outward,
		2,
	), floats.Dot(
		outcome,
		outward,
	); distance > 1e-9*l.view.Diameter &&
		push > 0 {
		floats.AddScaled(outcome, -push/(distance*distance), outward)
	}
	l.wealth, l.round = l.wealth+floats.Dot(outcome, l.bet), l.round+1
	floats.Add(l.outcomes, outcome)
	floats.ScaleTo(l.bet, l.wealth/l.round, l.outcomes)
	l.view.Domain.Project(floats.AddTo(l.x, l.view.Start, l.bet))
	return nil
}
