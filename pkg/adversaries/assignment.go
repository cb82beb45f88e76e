package adversaries

import (
	"context"

	"github.com/regret-arena/arena/pkg/game"
	"github.com/regret-arena/arena/pkg/game/domain"
)

var assignmentDef = game.AdversaryDef{
	Info: game.Info{
		Name:    "assignment",
		Version: "1",
		Summary: "Random costs of matching workers to jobs, over the Birkhoff polytope.",
		Params: []game.Param{
			{
				Name:    "size",
				Kind:    game.IntegerParam,
				Default: "8",
				Range:   "[2, 4096]",
				Help:    "the number of workers, and of jobs",
			},
			costNoiseParam,
		},
	},
	New: func(_ context.Context, setup *game.Setup) (game.Game, game.Adversary, error) {
		size := int(setup.Params.Integer("size"))
		return randomCosts(setup, domain.Birkhoff{Size: size}, size)
	},
}
