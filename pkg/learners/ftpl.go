package learners

import (
	"context"
	"math"
	"math/rand/v2"

	"github.com/regret-arena/arena/pkg/game"
	"github.com/regret-arena/arena/pkg/game/hull"
	"github.com/regret-arena/arena/pkg/game/vec"
)

var ftplDef = game.LearnerDef{
	Info: game.Info{
		Name:    "ftpl",
		Version: "1",
		Summary: "Follow the perturbed leader: one oracle call a round.",
		Departures: "Its noise is normal and fresh each round, where the papers draw it from a cube. " +
			"On curved losses it follows their gradients, and its claim does not apply.",
		Source:    "Hannan 1957; Kalai and Vempala 2005",
		Guarantee: "σD√d + DG²T/(4σ) in expectation, on linear losses",
		Params: []game.Param{
			{Name: "sigma", Default: "G*sqrt(T)/(2*d^0.25)", Range: "(0, inf)", Help: "the deviation of the noise"},
		},
	},
	Needs: game.Needs{Feedback: game.GradientFeedback},
	New: func(_ context.Context, view *game.View) (game.Learner, error) {
		if view.Horizon > limit(view.Budget) || limit(view.RoundBudget) < 1 {
			return nil, game.Decline("it needs one oracle call before each round")
		}
		d := view.Dimension
		return &ftpl{
			view,
			hull.NewTracker(view),
			view.Rand(),
			view.Params.Number("sigma"),
			make([]float64, d),
			make([]float64, d),
		}, nil
	},
}

// ftpl plays oracle(Σg + σn), for fresh normal noise n. The noise costs at most
// σD√d, and makes the mean action D/(2σ)-Lipschitz in Σg.
type ftpl struct {
	view                 *game.View
	tracker              *hull.Tracker
	random               *rand.Rand
	sigma                float64
	gradients, direction []float64
}

func (l *ftpl) Claims() []game.Claim {
	v := l.view
	return []game.Claim{
		{
			Name:    "perturbed leader bound",
			Bound:   v.Diameter * (l.sigma*math.Sqrt(float64(v.Dimension)) + v.Lipschitz*v.Lipschitz*float64(v.Horizon)/(4*l.sigma)),
			Mode:    game.InExpectation,
			Assumes: game.Assumptions{Linear: true, Sight: game.PastSight},
		},
	}
}

func (l *ftpl) Act() (game.Action, error) {
	for i, sum := range l.gradients {
		l.direction[i] = sum + l.sigma*l.random.NormFloat64()
	}
	l.tracker.KeepOnly()
	v, err := l.tracker.Oracle(vec.Dense(l.direction))
	if err != nil {
		return game.Action{}, err
	}
	return l.tracker.Play(v), nil
}

func (l *ftpl) Observe(f game.Feedback) error {
	f.Gradient.AddTo(l.gradients, 1)
	return nil
}
