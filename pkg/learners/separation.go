package learners

import (
	"context"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/regret-arena/arena/pkg/game"
)

var separationDef = game.LearnerDef{
	Info: game.Info{
		Name:    "separation-ogd",
		Version: "1",
		Summary: "Gradient descent that steps back into the domain along separating hyperplanes, with no projection.",
		Source:  "Garber and Kretzu 2022",
		Departures: "It starts at the centre of the game's ball, and does not first rescale onto an enclosing ball. " +
			"Its constants are derived for this form, and it claims only the static regret.",
		Guarantee: "D²/(2η) + ηG²T/2 + δGDT, in at most T(1 + (2δDηG + η²G²)/(δr)²) calls",
		Params: []game.Param{
			{Name: "eta", Range: "(0, inf)", Help: "the step, by default r/(2G√T) for the ball's radius r"},
			{
				Name:    "delta",
				Default: "min(1, 4/sqrt(T))",
				Range:   "(0, 1]",
				Help:    "the share by which the domain is shrunk",
			},
		},
		Capabilities: []game.Capability{game.KnowsSeparation},
	},
	Needs: game.Needs{Feedback: game.GradientFeedback},
	New:   newSeparation,
}

// separation takes a gradient step, and then steps of δr against each hyperplane until it is inside.
//
// Let K′ be the domain shrunk by 1 − δ about the centre. Every z of K′ has a ball of δr round it in the
// domain, so each such step takes (δr)² off the squared distance to z. That gives gradient descent's bound
// against K′, and counts the steps: an action is within δD of K′, and a gradient step adds ηG.
type separation struct {
	view       *game.View
	eta, delta float64
	x          []float64
}

func newSeparation(_ context.Context, view *game.View) (game.Learner, error) {
	_, isByOracle := view.Domain.(arenaDomain)
	switch {
	case view.Access == game.OracleAccess || isByOracle:
		return nil, game.Decline("it needs a separation oracle: give it separation access to a described domain")
	case view.Ball.Radius == 0:
		return nil, game.Decline("it needs a ball inside the domain, and this one is flat")
	}
	l := &separation{view: view, delta: view.Params.Number("delta"), x: slices.Clone(view.Ball.Centre)}
	l.eta = numberOr(view, "eta", view.Ball.Radius/(2*view.Lipschitz*math.Sqrt(float64(view.Horizon))))
	inOneRound := 1 + math.Pow((l.delta*view.Diameter+l.eta*view.Lipschitz)/l.stride(), 2)
	if l.calls() > float64(limit(view.Budget)) || inOneRound > float64(limit(view.RoundBudget)) {
		return nil, game.Decline(
			"it may need %.0f calls in all, and %.0f in a round",
			math.Ceil(l.calls()),
			math.Ceil(inOneRound),
		)
	}
	return l, nil
}

func (l *separation) stride() float64 { return l.delta * l.view.Ball.Radius }

// calls bounds the calls of the whole match.
func (l *separation) calls() float64 {
	step := l.eta * l.view.Lipschitz
	return float64(l.view.Horizon) * (1 + (2*l.delta*l.view.Diameter*step+step*step)/(l.stride()*l.stride()))
}

func (l *separation) Claims() []game.Claim {
	v := l.view
	shrinking := l.delta * v.Lipschitz * v.Diameter * float64(v.Horizon)
	calls := game.Claim{Name: "bound on calls", Expression: fmt.Sprintf("oracle_calls <= %v", l.calls())}
	return append(convexClaim("separation bound", descentBound(v, l.eta, 1)+shrinking), calls)
}

func (l *separation) Act() (game.Action, error) { return game.Action{Coordinates: l.x}, nil }

func (l *separation) Observe(f game.Feedback) error {
	f.Gradient.AddTo(l.x, -l.eta)
	for {
		plane, err := l.view.Separator.Separate(l.x)
		if plane == nil {
			return err
		}
		floats.AddScaled(l.x, -l.stride(), plane.Normal)
	}
}
