// Package learners holds the built-in learners, one algorithm to a file.
package learners

import (
	"github.com/regret-arena/arena/pkg/game"
)

// All returns the built-in learners.
func All() []game.LearnerDef {
	return []game.LearnerDef{
		ogdDef, ftlDef, ftrlDef, hedgeDef, adagradDef, onsDef, optimisticDef, coinDef, adamDef, amsgradDef, mirrorDef,
		aderDef, cbceDef,
		banditOGDDef, exp3Def,
		blockedDef, interleavedDef, ofwDef, ftplDef, chaseDef, stayDef,
	}
}

// Find returns the built-in learner with this name.
func Find(name string) (game.LearnerDef, error) { return game.Find("learner", name, All()) }
