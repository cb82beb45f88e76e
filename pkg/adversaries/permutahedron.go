package adversaries

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/regret-arena/arena/pkg/game"
	"github.com/regret-arena/arena/pkg/game/domain"
)

var permutahedronDef = game.AdversaryDef{
	Info: game.Info{
		Name:    "permutahedron",
		Version: "1",
		Summary: "Random costs of ranking items. The domain is not described: the adversary is its oracle, and sorts.",
		Params: []game.Param{
			{Name: "size", Kind: game.IntegerParam, Default: "8", Range: "[2, 100000]", Help: "the number of items"},
			costNoiseParam,
		},
	},
	New: newPermutahedron,
}

// newPermutahedron plays on the hull of the orderings of (1, …, n), which is flat.
func newPermutahedron(_ context.Context, setup *game.Setup) (game.Game, game.Adversary, error) {
	size := int(setup.Params.Integer("size"))
	n := float64(size)
	proposal, costs, err := randomCosts(setup, domain.ByOracle{Dim: size}, size*(size+1)/2)
	proposal.Ball = &domain.Ball{Centre: slices.Repeat([]float64{(n + 1) / 2}, size)}
	proposal.Diameter = math.Sqrt(n * (n*n - 1) / 3) // This is from an ordering to its reverse.
	return proposal, sorter{costs}, err
}

type sorter struct{ game.Adversary }

// Minimize gives the greatest rank to the least cost.
func (sorter) Minimize(direction []float64) ([]float64, error) {
	order := make([]int, len(direction))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(i, j int) int { return cmp.Compare(direction[j], direction[i]) })
	ranks := make([]float64, len(order))
	for place, item := range order {
		ranks[item] = float64(place + 1)
	}
	return ranks, nil
}
