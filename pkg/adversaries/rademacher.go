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
		Guarantee: "GD√(bT/8) in expectation, without predictions, if the delay is at least b − 1",
		Params: []game.Param{
			dimensionParam("1"),
			{
				Name:  "block",
				Kind:  game.IntegerParam,
				Range: "[1, inf)",
				Help:  "b, the rounds that each sign lasts, by default 1",
			},
			predictionsParam,
		},
	},
	New: newRademacher,
}

// newRademacher plays slopes from {±1/√d}^d on [−1, 1]^d, each for a block of rounds.
func newRademacher(_ context.Context, setup *game.Setup) (game.Game, game.Adversary, error) {
	d, random := int(setup.Params.Integer("dimension")), setup.Rand()
	block := max(setup.Params.Integer("block"), 1)
	root := math.Sqrt(float64(d))
	proposal := game.Game{Domain: domain.Cube(d, -1, 1), Lipschitz: 1, LossBound: &root, Smoothness: new(0.0)}
	if !setup.Params.Has("predictions") && block <= setup.Delay+1 {
		proposal.Floors = []game.Claim{randomSignsFloor(setup.Rules, root, block)}
	}
	fill := func(slope []float64, turn game.Turn) {
		if (turn.Round-1)%block == 0 {
			drawSigns(slope, 1/root, random)
		}
	}
	return proposal, predictedLinear(setup, d, fill), nil
}

// randomSignsFloor is for a learner that hears nothing of a block until it is over, and so loses 0 on average.
// By Khintchine's inequality, a sum of signs with the weights w has a mean size of at least ‖w‖/√2.
func randomSignsFloor(rules game.Rules, root float64, block int64) game.Claim {
	whole, rest := float64(rules.Horizon/block), float64(rules.Horizon%block)
	squaredWeights := whole*float64(block)*float64(block) + rest*rest
	return game.Claim{
		Name:    "random signs floor",
		Bound:   root * math.Sqrt(squaredWeights/2),
		Mode:    game.InExpectation,
		Assumes: game.Assumptions{Delay: rules.Delay, Noise: rules.Noise},
	}
}
