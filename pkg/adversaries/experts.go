package adversaries

import (
	"context"
	"math"

	"github.com/regret-arena/arena/pkg/game"
	"github.com/regret-arena/arena/pkg/game/domain"
)

var expertsDef = game.AdversaryDef{
	Info: game.Info{
		Name:    "experts",
		Version: "1",
		Summary: "Experts who each lose 1 on the toss of a coin, and one whose coin is better.",
		Params: []game.Param{
			{
				Name:    "size",
				Kind:    game.IntegerParam,
				Default: "10",
				Range:   "[2, 16777216]",
				Help:    "the number of experts",
			},
			{Name: "gap", Default: "0.1", Range: "[0, 0.5]", Help: "how much less often the best one loses"},
		},
	},
	New: func(_ context.Context, setup *game.Setup) (game.Game, game.Adversary, error) {
		size, gap, random := int(setup.Params.Integer("size")), setup.Params.Number("gap"), setup.Rand()
		best := random.IntN(size)
		proposal := game.Game{
			Domain:     domain.Simplex{Dim: size, Total: 1},
			Lipschitz:  math.Sqrt(float64(size)),
			LossBound:  new(1.0),
			Smoothness: new(0.0),
		}
		return proposal, linear(size, func(losses []float64, _ game.Turn) {
			for i := range losses {
				losses[i] = float64(random.IntN(2))
			}
			if random.Float64() < 2*gap {
				losses[best] = 0
			}
		}), nil
	},
}
