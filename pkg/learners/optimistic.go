package learners

import (
	"context"
	"slices"

	"github.com/regret-arena/arena/pkg/game"
	"github.com/regret-arena/arena/pkg/game/vec"
)

var optimisticDef = game.LearnerDef{
	Info: game.Info{
		Name:         "optimistic-ogd",
		Version:      "1",
		Summary:      "Gradient descent that expects the adversary's prediction, or else the last gradient again.",
		Departures:   "It is the Euclidean form with a fixed step. A prediction longer than G is cut to that length.",
		Source:       "Chiang et al. 2012; Rakhlin and Sridharan 2013",
		Guarantee:    "D²/(2η) + η·gradient_changes/2, and so D²/(2η) + 2ηG²T",
		Params:       []game.Param{stepParam("D/(2*G*sqrt(T))")},
		Capabilities: stepsOnArrival,
	},
	Needs: gradientsOnDomain,
	New: func(_ context.Context, view *game.View) (game.Learner, error) {
		return &optimistic{view, view.Params.Number("eta"), slices.Clone(view.Start), view.Start}, nil
	},
}

// optimistic plays a second step ahead of gradient descent:
//
//	y ← Π(y − ηg),  x = Π(y − ηm)
//
// where m is the prediction, or else g. Its regret is at most D²/(2η) + ηΣ‖gₜ − mₜ‖²/2,
// and each difference is at most 2G.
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
	l.stepAhead(l.eta, f.Gradient)
	return nil
}

// Expect implements game.Optimist. To cut a prediction to the length G only brings it nearer the gradient.
func (l *optimistic) Expect(prediction vec.Vector) error {
	l.stepAhead(l.eta*min(1, l.view.Lipschitz/prediction.Norm()), prediction)
	return nil
}

func (l *optimistic) stepAhead(step float64, direction vec.Vector) {
	copy(l.x, l.y)
	direction.AddTo(l.x, -step)
	l.view.Domain.Project(l.x)
}
