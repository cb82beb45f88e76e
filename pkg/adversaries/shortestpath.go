package adversaries

import (
	"context"

	"github.com/regret-arena/arena/pkg/game"
	"github.com/regret-arena/arena/pkg/game/domain"
)

var shortestPathDef = game.AdversaryDef{
	Info: game.Info{
		Name:    "shortest-path",
		Version: "1",
		Summary: "Random delays on the streets of a grid, over the paths from corner to corner.",
		Params: []game.Param{
			{
				Name:    "size",
				Kind:    game.IntegerParam,
				Default: "6",
				Range:   "[2, 64]",
				Help:    "the crossings along each side",
			},
			costNoiseParam,
		},
	},
	New: func(_ context.Context, setup *game.Setup) (game.Game, game.Adversary, error) {
		size := int(setup.Params.Integer("size"))
		return randomCosts(setup, grid(size), 2*(size-1))
	},
}

// grid returns the paths that go east and south, with the crossings numbered row after row.
func grid(size int) domain.Paths {
	paths := domain.Paths{Nodes: size * size}
	for node := range paths.Nodes {
		if node%size < size-1 {
			paths.Edges = append(paths.Edges, domain.Edge{From: node, To: node + 1})
		}
		if node+size < paths.Nodes {
			paths.Edges = append(paths.Edges, domain.Edge{From: node, To: node + size})
		}
	}
	return paths
}
