package learners

import (
	"context"
	"slices"

	"github.com/regret-arena/arena/pkg/game"
)

var optimisticDef = game.LearnerDef{
	Info: game.Info{
		Name:       "optimistic-ogd",
		Version:    "1",
		Summary:    "Gradient descent that expects the last gradient again.",
		Departures: "It is the Euclidean form with a fixed step.",
		Source:     "Chiang et al. 2012; Rakhlin and Sridharan 2013",
		Guarantee:  "D²/(2η) + η·gradient_changes/2, and so D²/(2η) + 2ηG²T",
		Params:     []game.Param{stepParam("D/(2*G*sqrt(T))")},
	},
	Needs: gradientsOnDomain,
	New: func(_ context.Context, view *game.View) (game.Learner, error) {
		return &optimistic{view, view.Params.Number("eta"), slices.Clone(view.Start), view.Start}, nil
	},
}

// optimistic plays a second step ahead of gradient descent:
//
//	y ← Π(y − ηg),  x = Π(y − ηg)
//
// Its regret is at most D²/(2η) + ηΣ‖gₜ − gₜ₋₁‖²/2, and each difference is at most 2G.
type optimistic struct {
	view *game.View
	eta  float64
	y, x []float64
}

func (l *optimistic) Claims() []game.Claim {
	return append(
		convexClaim("convex bound", descentBound(l.view, l.eta, 2)),
		convexExpression("data-dependent bound", "D^2/(2*%[1]v) + %[1]v*gradient_changes/2", l.eta))
}

func (l *optimistic) Act() (game.Action, error) { return game.Action{Coordinates: l.x}, nil }

func (l *optimistic) Observe(f game.Feedback) error {
	f.Gradient.AddTo(l.y, -l.eta)
	l.view.Domain.Project(l.y)
	copy(l.x, l.y)
	f.Gradient.AddTo(l.x, -l.eta)
	l.view.Domain.Project(l.x)
	return nil
}
