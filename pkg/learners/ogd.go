package learners

import (
	"context"
	"math"

	"github.com/regret-arena/arena/pkg/game"
	"github.com/regret-arena/arena/pkg/game/domain"
	"github.com/regret-arena/arena/pkg/game/vec"
)

var ogdDef = game.LearnerDef{
	Info: game.Info{
		Name: "ogd", Version: "1", Summary: "Online gradient descent: a step of -eta times the gradient, then a projection.",
		Params: []game.Param{
			{Name: "eta", Range: "(0, inf)", Help: "the step, by default D/(G*sqrt(T))"},
			tuningParam,
		},
	},
	Needs: game.Needs{Feedback: game.GradientFeedback, Domain: true},
	New:   newOGD,
}

// ogd is online gradient descent (Zinkevich, 2003):
//
//	x ← Π(x − η∇ℓ(x))
//
// On convex losses its regret is at most D²/(2η) + ηG²T/2. On hidden-convex
// ones it claims Theorem 1.
type ogd struct {
	view *game.View
	eta  float64
	x    []float64
	// In a box, a sparse gradient moves only its own coordinates.
	box     *domain.Box
	change  vec.Vector
	changed bool
}

func newOGD(_ context.Context, view *game.View) (game.Learner, error) {
	eta := numberOr(view, "eta", view.Diameter/(view.Lipschitz*math.Sqrt(float64(view.Horizon))))
	if byTheorem, err := tunedByTheorem(view); err != nil {
		return nil, err
	} else if byTheorem {
		eta = newTheorem1(view).step()
	}
	o := &ogd{view: view, eta: eta, x: view.Start, changed: true}
	if box, ok := view.Domain.(domain.Box); ok {
		o.box = &box
	}
	return o, nil
}

func (o *ogd) Claims() []game.Claim {
	g, d, t := o.view.Lipschitz, o.view.Diameter, float64(o.view.Horizon)
	claims := []game.Claim{{Name: "convex bound", Bound: d*d/(2*o.eta) + o.eta*g*g*t/2, Assumes: game.Assumptions{Convex: true}}}
	if !o.view.Convex || o.view.Params.Text("tuning") == "theorem" {
		claims = append(claims, theorem1Claim(o.view, o.eta))
	}
	return claims
}

func (o *ogd) Act() (game.Action, error) {
	if o.changed {
		return game.Action{Change: &o.change}, nil
	}
	return game.Action{Coordinates: o.x}, nil
}

func (o *ogd) Observe(f game.Feedback) error {
	f.Gradient.AddTo(o.x, -o.eta)
	if o.changed = o.box != nil && len(f.Gradient.Values) == len(f.Gradient.Indices); !o.changed {
		o.view.Domain.Project(o.x)
		return nil
	}
	o.change.Indices, o.change.Values = append(o.change.Indices[:0], f.Gradient.Indices...), o.change.Values[:0]
	for _, i := range o.change.Indices {
		o.x[i] = o.box.Clamp(i, o.x[i])
		o.change.Values = append(o.change.Values, o.x[i])
	}
	return nil
}
