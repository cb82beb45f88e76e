package learners

import (
	"context"
	"math"
	"math/bits"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/regret-arena/arena/pkg/game"
)

// A stretch of N rounds is a union of covering intervals, whose lengths at least
// double up to the longest and then at least halve. The roots of those lengths add up to
// at most 2√2/(√2 − 1)·√N. On each, its copy has regret at most 2GD√length, and the
// mean loses at most GD√(length·(7 ln T + 5)) to that copy.
const cbceBound = "G*D*(4*sqrt(2)/(sqrt(2) - 1)*sqrt(N) + 8*sqrt(N*(7*ln(T) + 5)))"

var cbceDef = game.LearnerDef{
	Info: game.Info{
		Name:    "cbce",
		Version: "1",
		Summary: "Recovers from any change: it bets on copies of gradient descent that restart at every scale.",
		Source:  "Jun, Orabona, Wright and Willett 2017",
		Departures: "Every copy steps on the gradient at the played point, so it takes one gradient a round. " +
			"A new copy starts from the point last played.",
		Guarantee:    "on any N rounds, GD(4√2/(√2 − 1)·√N + 8√(N(7 ln T + 5)))",
		Capabilities: stepsOnArrival,
	},
	Needs: gradientsOnDomain,
	New: func(_ context.Context, view *game.View) (game.Learner, error) {
		l := &cbce{view: view, x: slices.Clone(view.Start)}
		l.beginRound()
		return l, nil
	},
}

// cbce is coin betting for a changing environment. Copy k lives for the 2ᵏ rounds
// from each multiple of 2ᵏ. Its weight is its prior times what a Krichevsky–Trofimov
// bettor would stake on it doing better than the mean, if that is positive.
type cbce struct {
	view   *game.View
	round  int64
	copies []*cbceCopy
	x      []float64
}

type cbceCopy struct {
	x []float64
	// age counts its rounds, with the one in play.
	prior, age float64
	// outcomes adds up how much it has beaten the mean by, in units of GD.
	outcomes, wealth float64
}

func (c *cbceCopy) bet() float64 { return c.outcomes / c.age * c.wealth }

func (c *cbceCopy) stake() float64 { return c.prior * max(c.bet(), 0) }

func (l *cbce) Claims() []game.Claim {
	return []game.Claim{convexExpression("strongly adaptive bound", cbceBound)}
}

func (l *cbce) Act() (game.Action, error) { return game.Action{Coordinates: l.x}, nil }

func (l *cbce) Observe(f game.Feedback) error {
	v, played := l.view, f.Gradient.Dot(l.x)
	for _, c := range l.copies {
		outcome := (played - f.Gradient.Dot(c.x)) / (v.Lipschitz * v.Diameter)
		bet := c.bet()
		if bet <= 0 {
			outcome = max(outcome, 0)
		}
		c.wealth += outcome * bet
		c.outcomes += outcome
		f.Gradient.AddTo(c.x, -v.Diameter/(v.Lipschitz*math.Sqrt(2*c.age)))
		v.Domain.Project(c.x)
		c.age++
	}
	l.beginRound()
	return nil
}

// beginRound restarts the copies whose lives begin now, and takes the mean.
func (l *cbce) beginRound() {
	l.round++
	t, scales := float64(l.round), bits.Len64(uint64(l.round))
	if len(l.copies) < scales {
		l.copies = append(l.copies, new(cbceCopy))
	}
	for _, c := range l.copies[:bits.TrailingZeros64(uint64(l.round))+1] {
		*c = cbceCopy{x: append(c.x[:0], l.x...), prior: 1 / (t * t * float64(scales)), age: 1, wealth: 1}
	}

	var stakes, priors float64
	for _, c := range l.copies {
		stakes += c.stake()
		priors += c.prior
	}
	clear(l.x)
	for _, c := range l.copies {
		weight := c.prior / priors
		if stakes > 0 {
			weight = c.stake() / stakes
		}
		floats.AddScaled(l.x, weight, c.x)
	}
}
