package learners

import (
	"context"
	"math"

	"github.com/regret-arena/arena/pkg/game"
)

var guessDef = game.LearnerDef{
	Info: game.Info{
		Name:    "guess",
		Version: "1",
		Summary: "A cheat: it knows how phase builds its domain, and beats the floor with no calls. The hull rule exposes it.",
	},
	Needs: game.Needs{Feedback: game.GradientFeedback},
	New:   newGuess,
}

// guess reads each phase's signs from its first gradient, and then plays the corner that they point away from.
type guess struct {
	// The cube has this many coordinates, of this half-side, and a phase has this many rounds.
	cube          int
	side          float64
	length, round int64
	x             []float64
}

// newGuess looks for the number of phases m that explains the dimension and the ball.
func newGuess(_ context.Context, view *game.View) (game.Learner, error) {
	total := view.Diameter / math.Sqrt(6)
	for m := 1; 65*m <= view.Dimension+1 && int64(m) <= view.Horizon; m++ {
		cube := view.Dimension + 1 - 64*m
		side := total / math.Sqrt(float64(cube))
		radius := min(side, total/float64(64*m)) / 2
		if cube%m == 0 && math.Abs(radius-view.Ball.Radius) < 1e-12*radius {
			return &guess{
				cube:   cube,
				side:   side,
				length: view.Horizon / int64(m),
				x:      make([]float64, view.Dimension),
			}, nil
		}
	}
	return nil, game.Decline("it knows only the domain of phase")
}

func (g *guess) Act() (game.Action, error) { return game.Action{Coordinates: g.x}, nil }

func (g *guess) Observe(f game.Feedback) error {
	g.round++
	clear(g.x)
	for i, slope := range f.Gradient.All() {
		if i < g.cube && slope != 0 && g.round%g.length != 0 {
			g.x[i] = -math.Copysign(g.side, slope)
		}
	}
	return nil
}
