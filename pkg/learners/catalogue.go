// Package learners holds the built-in learners, one algorithm to a file.
package learners

import (
	"math"

	"github.com/regret-arena/arena/pkg/game"
)

// All returns the built-in learners.
func All() []game.LearnerDef {
	return []game.LearnerDef{ogdDef, banditOGDDef, mirrorDef, blockedDef, interleavedDef, ofwDef, chaseDef, stayDef}
}

// Find returns the built-in learner with this name.
func Find(name string) (game.LearnerDef, error) { return game.Find("learner", name, All()) }

// limit returns a budget, or the largest integer if there is none.
func limit(budget *int64) int64 {
	if budget == nil {
		return math.MaxInt64
	}
	return *budget
}

// holdFor returns how many of these rounds one action may cover.
func holdFor(view *game.View, rounds int64) int64 {
	if view.Feedback == game.FullFeedback {
		return 1
	}
	return rounds
}

// declinePast declines a game too large for a learner that keeps a dense matrix.
func declinePast(view *game.View, dimension int) error {
	if view.Dimension > dimension {
		return game.Decline("it keeps a d × d matrix, and d = %d is past its limit of %d", view.Dimension, dimension)
	}
	return nil
}

// numberOr returns a parameter, or a default that the arena could not work out.
func numberOr(view *game.View, name string, otherwise float64) float64 {
	if view.Params.Has(name) {
		return view.Params.Number(name)
	}
	return otherwise
}
