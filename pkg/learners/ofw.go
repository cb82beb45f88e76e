package learners

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/regret-arena/arena/pkg/game"
	"github.com/regret-arena/arena/pkg/game/hull"
	"github.com/regret-arena/arena/pkg/game/vec"
)

var ofwDef = game.LearnerDef{
	Info: game.Info{
		Name: "ofw", Version: "1", Summary: "Online Frank-Wolfe: one oracle call a round.",
		Departures: "It starts at the centre of the game's ball, whatever the game's start.",
		Source:     "Weibel, Gaillard, Koolen and Taylor, arXiv:2506.05855", Guarantee: "(4/3^¾)·GD·T^¾",
		Params: []game.Param{{
			Name: "plain", Kind: game.FlagParam, Default: "false",
			Help: "send coordinates and not mixtures, so that the arena has to decide the hull rule",
		}},
	},
	Needs: game.Needs{Feedback: game.GradientFeedback},
	New:   newOFW,
}

// ofw is online Frank–Wolfe as tuned by Weibel, Gaillard, Koolen and Taylor,
// arXiv:2506.05855:
//
//	v = oracle(x − x₁ + ηΣg),  x ← x + σ(v − x)
//
// With η = (D/2G)(3/T)^¾ and σ = min{1, √(3/T)}, its regret is at most (4/3^¾)·GD·T^¾.
type ofw struct {
	view                 *game.View
	tracker              *hull.Tracker
	eta, sigma           float64
	x                    hull.Point
	gradients, direction []float64
	// plain stands in for x, if the learner keeps only coordinates.
	plain []float64
}

func newOFW(_ context.Context, view *game.View) (game.Learner, error) {
	if calls := view.Horizon - 1; calls > limit(view.Budget) || min(calls, 1) > limit(view.RoundBudget) {
		return nil, game.Decline("it needs one oracle call before each round but the first")
	}
	tracker, ratio := hull.NewTracker(view), 3/float64(view.Horizon)
	var plain []float64
	if view.Params.Flag("plain") {
		plain = slices.Clone(view.Ball.Centre)
	}
	return &ofw{
		plain: plain,
		view:  view, tracker: tracker, x: tracker.Centre(),
		eta: view.Diameter / (2 * view.Lipschitz) * math.Pow(ratio, 0.75), sigma: min(1, math.Sqrt(ratio)),
		gradients: make([]float64, view.Dimension), direction: make([]float64, view.Dimension),
	}, nil
}

func (o *ofw) Claims() []game.Claim {
	return []game.Claim{{
		Name:    "Frank-Wolfe bound",
		Bound:   4 * o.view.Lipschitz * o.view.Diameter * math.Pow(float64(o.view.Horizon)/3, 0.75),
		Assumes: game.Assumptions{Convex: true},
	}}
}

func (o *ofw) Act() (game.Action, error) {
	if o.plain != nil {
		return game.Action{Coordinates: o.plain}, nil
	}
	o.tracker.KeepOnly(o.x)
	return o.tracker.Play(o.x), nil
}

func (o *ofw) Observe(f game.Feedback) error {
	f.Gradient.AddTo(o.gradients, 1)
	x := o.plain
	if x == nil {
		x = o.x.Coordinates()
	}
	floats.SubTo(o.direction, x, o.view.Ball.Centre)
	floats.AddScaled(o.direction, o.eta, o.gradients)
	if o.plain != nil {
		return o.stepPlainly()
	}
	v, err := o.tracker.Oracle(vec.Dense(o.direction))
	if err != nil {
		return err
	}
	o.x = o.x.Toward(v, o.sigma)
	return nil
}

func (o *ofw) stepPlainly() error {
	v, err := o.view.Arena.Oracle(vec.Dense(o.direction), 0)
	if err != nil {
		return err
	}
	floats.Scale(1-o.sigma, o.plain)
	floats.AddScaled(o.plain, o.sigma, v)
	return nil
}
