package adversaries

import (
	"math"

	"github.com/regret-arena/arena/pkg/game"
	"github.com/regret-arena/arena/pkg/game/domain"
)

var costNoiseParam = game.Param{
	Name:    "noise",
	Default: "0.5",
	Range:   "[0, 1]",
	Help:    "the share of each cost that is drawn afresh each round",
}

// randomCosts plays linear costs in [0, 1] on a polytope whose vertices have
// coordinates that are not negative, and add up to at most this. Each coordinate has a usual cost, for the learner to find.
func randomCosts(setup *game.Setup, polytope domain.Domain, ones int) (game.Game, game.Adversary, error) {
	random, noise := setup.Rand(), setup.Params.Number("noise")
	usual := make([]float64, polytope.Dimension())
	for i := range usual {
		usual[i] = random.Float64()
	}
	proposal := game.Game{
		Domain:     polytope,
		Lipschitz:  math.Sqrt(float64(len(usual))),
		LossBound:  new(float64(ones)),
		Smoothness: new(0.0),
	}
	return proposal, linear(len(usual), func(costs []float64, _ game.Turn) {
		for i := range costs {
			costs[i] = (1-noise)*usual[i] + noise*random.Float64()
		}
	}), nil
}
