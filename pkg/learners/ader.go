package learners

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/regret-arena/arena/pkg/game"
)

const aderBound = "3*G/4*sqrt(2*T*(7*D^2 + 4*D*P)) + G*D*sqrt(T/2)*(1 + 2*ln(2 + log2(1 + 4*P/(7*D))/2))"

var aderDef = game.LearnerDef{
	Info: game.Info{
		Name:         "ader",
		Version:      "1",
		Summary:      "Follows a moving comparator: it weighs copies of gradient descent whose steps double.",
		Source:       "Zhang, Lu and Zhou 2018",
		Departures:   "It is the form that takes one gradient a round.",
		Guarantee:    "for every path length P, (3G/4)√(2T(7D² + 4DP)) + GD√(T/2)·(1 + 2 ln(2 + ½log₂(1 + 4P/(7D))))",
		Capabilities: stepsOnArrival,
	},
	Needs: gradientsOnDomain,
	New:   newAder,
}

// ader plays the weighted mean x of its copies. All step on the gradient g at x:
//
//	xᵢ ← Π(xᵢ − ηᵢg),  wᵢ ← wᵢ·exp(−α⟨g, xᵢ − x⟩)
type ader struct {
	view              *game.View
	alpha             float64
	steps, logWeights []float64
	copies            [][]float64
	x                 []float64
}

func newAder(_ context.Context, view *game.View) (game.Learner, error) {
	horizon := float64(view.Horizon)
	l := &ader{view: view, x: slices.Clone(view.Start)}
	l.alpha = math.Sqrt(2/horizon) / (view.Lipschitz * view.Diameter)
	step := view.Diameter / view.Lipschitz * math.Sqrt(7/(2*horizon))
	for i := 1.0; i <= math.Ceil(math.Log2(1+4*horizon/7)/2)+1; i++ {
		l.steps = append(l.steps, step)
		l.logWeights = append(l.logWeights, -math.Log(i*(i+1)))
		l.copies = append(l.copies, slices.Clone(view.Start))
		step *= 2
	}
	return l, nil
}

func (l *ader) Claims() []game.Claim {
	return []game.Claim{convexExpression("dynamic bound", aderBound)}
}

func (l *ader) Act() (game.Action, error) { return game.Action{Coordinates: l.x}, nil }

func (l *ader) Observe(f game.Feedback) error {
	played := f.Gradient.Dot(l.x)
	for i, point := range l.copies {
		l.logWeights[i] -= l.alpha * (f.Gradient.Dot(point) - played)
		f.Gradient.AddTo(point, -l.steps[i])
		l.view.Domain.Project(point)
	}
	floats.AddConst(-floats.LogSumExp(l.logWeights), l.logWeights)
	clear(l.x)
	for i, point := range l.copies {
		floats.AddScaled(l.x, math.Exp(l.logWeights[i]), point)
	}
	return nil
}
