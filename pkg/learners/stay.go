package learners

import (
	"context"

	"github.com/regret-arena/arena/pkg/game"
	"github.com/regret-arena/arena/pkg/game/vec"
)

var stayDef = game.LearnerDef{
	Info: game.Info{
		Name:         "stay",
		Version:      "1",
		Summary:      "Plays the start in every round: the control that any learner should beat.",
		Capabilities: []game.Capability{game.PlaysUnbounded, game.KnowsSeparation, game.KnowsDelay},
	},
	Needs: game.Needs{Feedback: game.BanditFeedback},
	New: func(_ context.Context, view *game.View) (game.Learner, error) {
		return stay{Change: new(vec.Vector), Hold: holdFor(view, view.Horizon)}, nil
	},
}

// stay is its one action.
type stay game.Action

func (s stay) Act() (game.Action, error) { return game.Action(s), nil }
func (stay) Observe(game.Feedback) error { return nil }
