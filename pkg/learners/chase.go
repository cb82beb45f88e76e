package learners

import (
	"context"
	"math"
	"math/bits"

	"gonum.org/v1/gonum/floats"

	"github.com/regret-arena/arena/pkg/game"
	"github.com/regret-arena/arena/pkg/game/hull"
	"github.com/regret-arena/arena/pkg/game/loss"
	"github.com/regret-arena/arena/pkg/game/vec"
)

var chaseDef = game.LearnerDef{
	Info: game.Info{
		Name:    "chase",
		Version: "1",
		Summary: "Spends its calls evenly, on minimizing the last loss. It shows what a budget can buy.",
	},
	Needs: game.Needs{Feedback: game.FullFeedback},
	New: func(_ context.Context, view *game.View) (game.Learner, error) {
		tracker := hull.NewTracker(view)
		return &chase{
			view:     view,
			tracker:  tracker,
			x:        tracker.Centre(),
			round:    1,
			gradient: vec.NewSum(view.Dimension),
		}, nil
	},
}

// chase takes Frank–Wolfe steps with exact line search on the last loss, before
// round t, until it has made ⌊Qt/T⌋ calls. Without a budget Q = T. It does well
// while losses repeat, and alternating ones ruin it, so it claims only GDT.
type chase struct {
	view         *game.View
	tracker      *hull.Tracker
	x            hull.Point
	round, calls int64
	gradient     *vec.Sum
}

func (c *chase) Claims() []game.Claim {
	return []game.Claim{
		{
			Name:    "trivial bound",
			Bound:   c.view.Lipschitz * c.view.Diameter * float64(c.view.Horizon),
			Assumes: game.Assumptions{Convex: true},
		},
	}
}

func (c *chase) Act() (game.Action, error) {
	c.tracker.KeepOnly(c.x)
	return c.tracker.Play(c.x), nil
}

func (c *chase) Observe(f game.Feedback) error {
	c.round++
	for range min(c.allowance()-c.calls, limit(c.view.RoundBudget)) {
		v, err := c.tracker.Oracle(c.gradientAt(f.Loss, c.x.Coordinates()))
		if err != nil {
			return err
		}
		c.calls++
		c.x = c.x.Toward(v, c.lineSearch(f.Loss, v.Coordinates()))
	}
	return nil
}

// allowance returns ⌊Qt/T⌋, whose numerator can overflow an int64.
func (c *chase) allowance() int64 {
	if c.view.Budget == nil {
		return c.round
	}
	high, low := bits.Mul64(uint64(*c.view.Budget), uint64(c.round))
	quotient, _ := bits.Div64(high, low, uint64(c.view.Horizon))
	return int64(quotient)
}

func (c *chase) gradientAt(l loss.Loss, x []float64) vec.Vector {
	c.gradient.Reset()
	l.Evaluate(x, c.gradient)
	return c.gradient.Vector()
}

// lineSearch returns the best step towards v: the root of the slope, by false
// position. Halving the slope at an end that stays put keeps both ends moving.
func (c *chase) lineSearch(l loss.Loss, v []float64) float64 {
	x := c.x.Coordinates()
	edge, point := floats.SubTo(make([]float64, len(x)), v, x), make([]float64, len(x))
	slopeAt := func(step float64) float64 { return c.gradientAt(l, floats.AddScaledTo(point, x, step, edge)).Dot(edge) }
	old, oldSlope, step, slope := 0.0, slopeAt(0), 1.0, slopeAt(1)
	if oldSlope >= 0 {
		return 0
	} else if slope <= 0 {
		return 1
	}
	flat := -1e-9 * oldSlope
	for range 60 {
		next := min(max((old*slope-step*oldSlope)/(slope-oldSlope), 0), 1)
		nextSlope := slopeAt(next)
		if (nextSlope > 0) != (slope > 0) {
			old, oldSlope = step, slope
		} else {
			oldSlope /= 2
		}
		step, slope = next, nextSlope
		if math.Abs(slope) <= flat {
			break
		}
	}
	return step
}
