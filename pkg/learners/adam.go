package learners

import (
	"context"
	"math"

	"github.com/regret-arena/arena/pkg/game"
)

var adamParams = []game.Param{
	stepParam("0.001"),
	{Name: "schedule", Kind: game.TextParam, Default: "fixed", Choices: []string{"fixed", "anytime"}, Help: "anytime divides the step by sqrt(t)"},
	{Name: "beta1", Default: "0.9", Range: "[0, 1)", Help: "the memory of the mean gradient"},
	{Name: "beta2", Default: "0.999", Range: "[0, 1)", Help: "the memory of the mean squared gradient"},
	{Name: "epsilon", Default: "1e-8", Range: "[0, inf)", Help: "added to the root of that"},
	{Name: "debias", Kind: game.FlagParam, Default: "true", Help: "correct both means for starting at 0"},
}

var adamDef = game.LearnerDef{
	Info: game.Info{
		Name: "adam", Version: "1", Summary: "Steps scaled by moving means of the gradient and its square. Its published bound is false.",
		Source: "Kingma and Ba 2015", Params: adamParams,
	},
	Needs: gradientsOnDomain,
	New:   func(_ context.Context, view *game.View) (game.Learner, error) { return newAdam(view, false), nil },
}

var amsgradDef = game.LearnerDef{
	Info: game.Info{
		Name: "amsgrad", Version: "1", Summary: "Adam with the largest mean square so far, so that no step grows.",
		Source: "Reddi, Kale and Kumar 2018", Params: adamParams,
	},
	Needs: gradientsOnDomain,
	New:   func(_ context.Context, view *game.View) (game.Learner, error) { return newAdam(view, true), nil },
}

// adam is, in each coordinate,
//
//	m ← β₁m + (1 − β₁)g,  v ← β₂v + (1 − β₂)g²,  x ← Π(x − ηm/(√v + ε))
//
// The projection is Euclidean, as in libraries. The papers' is the same on a box.
type adam struct {
	view                  *game.View
	monotone              bool
	round                 float64
	x, mean, square, used []float64
}

func newAdam(view *game.View, monotone bool) *adam {
	d := view.Dimension
	return &adam{view: view, monotone: monotone, x: view.Start, mean: make([]float64, d), square: make([]float64, d), used: make([]float64, d)}
}

func (l *adam) Act() (game.Action, error) { return game.Action{Coordinates: l.x}, nil }

func (l *adam) Observe(f game.Feedback) error {
	p := l.view.Params
	eta, beta1, beta2, epsilon, correction := p.Number("eta"), p.Number("beta1"), p.Number("beta2"), p.Number("epsilon"), 1.0
	if l.round++; p.Text("schedule") == "anytime" {
		eta /= math.Sqrt(l.round)
	}
	if p.Flag("debias") {
		eta, correction = eta/(1-math.Pow(beta1, l.round)), 1-math.Pow(beta2, l.round)
	}
	for i, slope := range f.Gradient.Expand(len(l.x)) {
		l.mean[i], l.square[i] = beta1*l.mean[i]+(1-beta1)*slope, beta2*l.square[i]+(1-beta2)*slope*slope
		if !l.monotone || l.square[i] > l.used[i] {
			l.used[i] = l.square[i]
		}
		if scale := math.Sqrt(l.used[i]/correction) + epsilon; scale > 0 {
			l.x[i] -= eta * l.mean[i] / scale
		}
	}
	l.view.Domain.Project(l.x)
	return nil
}
