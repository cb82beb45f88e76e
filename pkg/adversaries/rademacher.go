package adversaries

import (
	"context"
	"math"

	"github.com/regret-arena/arena/pkg/game"
	"github.com/regret-arena/arena/pkg/game/domain"
)

var rademacherDef = game.AdversaryDef{
	Info: game.Info{
		Name:      "rademacher",
		Version:   "1",
		Summary:   "Random signs for slopes, on a cube.",
		Guarantee: "GD√(T/8) in expectation, without predictions",
		Params:    []game.Param{dimensionParam("1"), predictionsParam},
	},
	New: newRademacher,
}

// newRademacher plays slopes from {±1/√d}^d on [−1, 1]^d. Any learner loses 0 on
// average, and by Khintchine's inequality each coordinate's sum of T signs has a
// mean size of at least √(T/2).
func newRademacher(_ context.Context, setup *game.Setup) (game.Game, game.Adversary, error) {
	d, random := int(setup.Params.Integer("dimension")), setup.Rand()
	root := math.Sqrt(float64(d))
	proposal := game.Game{
		Domain:     domain.Cube(d, -1, 1),
		Lipschitz:  1,
		LossBound:  &root,
		Smoothness: new(0.0),
	}
	if !setup.Params.Has("predictions") {
		// No feedback says anything of the next signs, so it does not matter how poor it is.
		proposal.Floors = []game.Claim{{
			Name:    "random signs floor",
			Bound:   root * math.Sqrt(float64(setup.Horizon)/2),
			Mode:    game.InExpectation,
			Assumes: game.Assumptions{Delay: setup.Delay, Noise: setup.Noise},
		}}
	}
	return proposal, predictedLinear(
		setup,
		d,
		func(slope []float64, _ game.Turn) { drawSigns(slope, 1/root, random) },
	), nil
}
