package learners

import (
	"context"
	"slices"

	"github.com/regret-arena/arena/pkg/game"
)

var ftrlDef = game.LearnerDef{
	Info: game.Info{
		Name:         "ftrl",
		Version:      "1",
		Summary:      "Follow the regularized leader, on the gradients and with a quadratic regularizer.",
		Departures:   "Its step is fixed, and the regularizer is centred on the game's start.",
		Source:       "Shalev-Shwartz and Singer 2007",
		Guarantee:    "D²/(2η) + ηG²T/2",
		Params:       []game.Param{stepParam("D/(G*sqrt(T))")},
		Capabilities: stepsOnArrival,
	},
	Needs: gradientsOnDomain,
	New: func(_ context.Context, view *game.View) (game.Learner, error) {
		return &ftrl{view, view.Params.Number("eta"), slices.Clone(view.Start), view.Start}, nil
	},
}

// ftrl minimizes ⟨Σg, x⟩ + ‖x − x₁‖²/(2η), which is to say
//
//	x = Π(x₁ − ηΣg)
type ftrl struct {
	view           *game.View
	eta            float64
	unprojected, x []float64
}

func (l *ftrl) Claims() []game.Claim {
	return convexClaim("convex bound", descentBound(l.view, l.eta, 1))
}

func (l *ftrl) Act() (game.Action, error) { return game.Action{Coordinates: l.x}, nil }

func (l *ftrl) Observe(f game.Feedback) error {
	f.Gradient.AddTo(l.unprojected, -l.eta)
	copy(l.x, l.unprojected)
	l.view.Domain.Project(l.x)
	return nil
}
