package adversaries

import (
	"context"

	"github.com/regret-arena/arena/pkg/game"
)

var reddiDef = game.AdversaryDef{
	Info: game.Info{
		Name:    "reddi",
		Version: "1",
		Summary: "The slopes C, -1, -1, … on [-1, 1], which lead Adam with a short memory to the worst point.",
		Source:  "Reddi, Kale and Kumar 2018",
		Params: []game.Param{
			{
				Name:    "C",
				Default: "3",
				Range:   "(2, inf)",
				Help:    "the rare slope; the counter-example has beta2 = 1/(1+C^2)",
			},
		},
	},
	New: func(_ context.Context, setup *game.Setup) (game.Game, game.Adversary, error) {
		proposal := onInterval(setup.Params.Number("C"))
		proposal.Start = []float64{1}
		return proposal, linear(1, func(slope []float64, turn game.Turn) {
			slope[0] = -1
			if turn.Round%3 == 1 {
				slope[0] = proposal.Lipschitz
			}
		}), nil
	},
}
