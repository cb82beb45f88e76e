package adversaries

import (
	"context"
	"math/rand/v2"

	"gonum.org/v1/gonum/floats"

	"github.com/regret-arena/arena/pkg/game"
	"github.com/regret-arena/arena/pkg/game/vec"
)

var switchingDef = game.AdversaryDef{
	Info: game.Info{
		Name: "switching", Version: "1",
		Summary: "Linear losses with change points: at each, the unit gradient turns by a right angle or more.",
		Params: []game.Param{
			unitDomainParam,
			dimensionParam("2"),
			{
				Name:    "changes",
				Kind:    game.IntegerParam,
				Default: "3",
				Range:   "[0, inf)",
				Help:    "evenly spaced change points",
			},
		},
	},
	New: newSwitching,
}

func newSwitching(_ context.Context, setup *game.Setup) (game.Game, game.Adversary, error) {
	dimension := int(setup.Params.Integer("dimension"))
	proposal, err := unitGame(setup.Params.Text("domain"), dimension)
	random, current := setup.Rand(), int64(-1)
	pieces := setup.Params.Number("changes") + 1
	return proposal, linear(dimension, func(slope []float64, turn game.Turn) {
		piece := int64(float64(turn.Round-1) * pieces / float64(setup.Horizon))
		if piece == current {
			return
		}
		current = piece
		next := randomDirection(dimension, random)
		if vec.Dense(next).Dot(slope) > 0 {
			floats.Scale(-1, next)
		}
		copy(slope, next)
	}), err
}

// randomDirection returns a unit vector.
func randomDirection(dimension int, random *rand.Rand) []float64 {
	direction := make([]float64, dimension)
	for i := range direction {
		direction[i] = random.NormFloat64()
	}
	floats.Scale(1/floats.Norm(direction, 2), direction)
	return direction
}
