package learners

import (
	"context"
	"math"

	"gonum.org/v1/gonum/floats"

	"github.com/regret-arena/arena/pkg/game"
)

var adamParams = []game.Param{
	stepParam("0.001"),
	{
		Name:    "schedule",
		Kind:    game.TextParam,
		Default: "fixed",
		Choices: []string{"fixed", "anytime"},
		Help:    "anytime divides the step by sqrt(t)",
	},
	{Name: "beta1", Default: "0.9", Range: "[0, 1)", Help: "the memory of the mean gradient"},
	{Name: "beta2", Default: "0.999", Range: "[0, 1)", Help: "the memory of the mean squared gradient"},
	{Name: "epsilon", Default: "1e-8", Range: "[0, inf)", Help: "added to the root of that"},
	{Name: "debias", Kind: game.FlagParam, Default: "true", Help: "correct both means for starting at 0"},
}

var adamDef = game.LearnerDef{
	Info: game.Info{
		Name:         "adam",
		Version:      "2",
		Summary:      "Steps scaled by moving means of the gradient and its square. Its published bound is false.",
		Source:       "Kingma and Ba 2015; with a projection, Reddi, Kale and Kumar 2018",
		Params:       adamParams,
		Departures:   "β₁ does not decay. " + adamDeclines,
		Capabilities: stepsOnArrival,
	},
	Needs: gradientsOnDomain,
	New:   func(_ context.Context, view *game.View) (game.Learner, error) { return newAdam(view, false) },
}

var amsgradDef = game.LearnerDef{
	Info: game.Info{
		Name: "amsgrad", Version: "2", Summary: "Adam with the largest mean square so far, so that no step grows.",
		Source: "Reddi, Kale and Kumar 2018", Params: adamParams,
		Departures: "The defaults are the libraries'. The paper has schedule=anytime, debias=false and epsilon=0, " +
			"and its bound needs a β₁ that decays, so none is claimed. " + adamDeclines,
		Capabilities: stepsOnArrival,
	},
	Needs: gradientsOnDomain,
	New:   func(_ context.Context, view *game.View) (game.Learner, error) { return newAdam(view, true) },
}

const adamDeclines = "It declines a domain where the published projection, in the norm of diag(√v), " +
	"has no exact method: a nuclear-norm ball, a turned ball, or a large polytope other than a box, simplex or L1 ball."

// adam is, in each coordinate,
//
//	m ← β₁m + (1 − β₁)g,  v ← β₂v + (1 − β₂)g²,  x ← Π(x − ηm/(√v + ε))
//
// Π projects in the norm of diag(√v + ε). A Euclidean projection is the same on a
// box. Elsewhere it can stop at a point that is not the best, for linear regret.
type adam struct {
	view *game.View
	// monotone makes it AMSGrad, which divides by the largest v so far.
	monotone                       bool
	round                          float64
	x, mean, square, used, weights []float64
}

func newAdam(view *game.View, monotone bool) (game.Learner, error) {
	if err := declineUnlessWeighted(view.Domain); err != nil {
		return nil, err
	}
	zeros := func() []float64 { return make([]float64, view.Dimension) }
	return &adam{
		view:     view,
		monotone: monotone,
		x:        view.Start,
		mean:     zeros(),
		square:   zeros(),
		used:     zeros(),
		weights:  zeros(),
	}, nil
}

func (l *adam) Act() (game.Action, error) { return game.Action{Coordinates: l.x}, nil }

func (l *adam) Observe(f game.Feedback) error {
	l.round++
	p := l.view.Params
	eta, epsilon := p.Number("eta"), p.Number("epsilon")
	beta1, beta2 := p.Number("beta1"), p.Number("beta2")
	if p.Text("schedule") == "anytime" {
		eta /= math.Sqrt(l.round)
	}
	correction := 1.0
	if p.Flag("debias") {
		eta /= 1 - math.Pow(beta1, l.round)
		correction = 1 - math.Pow(beta2, l.round)
	}
	for i, slope := range f.Gradient.Expand(len(l.x)) {
		l.mean[i] = beta1*l.mean[i] + (1-beta1)*slope
		l.square[i] = beta2*l.square[i] + (1-beta2)*slope*slope
		if !l.monotone || l.square[i] > l.used[i] {
			l.used[i] = l.square[i]
		}
		l.weights[i] = math.Sqrt(l.used[i]/correction) + epsilon
		if l.weights[i] > 0 {
			l.x[i] -= eta * l.mean[i] / l.weights[i]
		}
	}
	l.project()
	return nil
}

func (l *adam) project() {
	heaviest := floats.Max(l.weights)
	if heaviest == 0 {
		return // It has not moved.
	}
	// With ε = 0 a weight can be 0, and the nearest point is then not unique.
	for i, w := range l.weights {
		l.weights[i] = max(w/heaviest, 1e-12)
	}
	projectWeighted(l.view.Domain, l.x, l.weights)
}
