// Package learners holds the built-in learners, one algorithm to a file.
package learners

import (
	"slices"

	"github.com/regret-arena/arena/pkg/game"
)

// All returns the built-in learners.
func All() []game.LearnerDef {
	defs := []game.LearnerDef{
		ogdDef, ftlDef, ftrlDef, hedgeDef, adagradDef, onsDef, optimisticDef, coinDef, adamDef, amsgradDef, mirrorDef,
		aderDef, cbceDef,
		banditOGDDef, exp3Def,
		blockedDef, interleavedDef, ofwDef, ftplDef, chaseDef, separationDef, guessDef, stayDef,
	}
	for i := range defs {
		// They leave the terms of a loss to the arena's own code, which knows every kind.
		defs[i].Capabilities = append(slices.Clone(defs[i].Capabilities), game.ReadsHuber, game.PlaysByOracle)
		defs[i].New = throughArena(defs[i].New)
	}
	return defs
}

// Find returns the built-in learner with this name.
func Find(name string) (game.LearnerDef, error) { return game.Find("learner", name, All()) }
