package adversaries

import (
	"context"

	"gonum.org/v1/gonum/floats"

	"github.com/regret-arena/arena/pkg/game"
	"github.com/regret-arena/arena/pkg/game/domain"
)

var wanderingDef = game.AdversaryDef{
	Info: game.Info{
		Name: "wandering", Version: "1",
		Summary: "Half the squared distance to a target that wanders a given path length in the unit ball.",
		Params: []game.Param{
			dimensionParam("2"),
			{
				Name:    "path",
				Default: "sqrt(T)/4",
				Range:   "[0, inf)",
				Help:    "the length of the target's path, at most T - 1",
			},
		},
	},
	New: newWandering,
}

// newWandering moves its target in equal steps. It heads for a random point of the
// sphere, and picks another when that one is less than a step away.
func newWandering(_ context.Context, setup *game.Setup) (game.Game, game.Adversary, error) {
	dimension, path := int(setup.Params.Integer("dimension")), setup.Params.Number("path")
	step := path / float64(max(setup.Horizon-1, 1))
	if step > 1 {
		return game.Game{}, nil, game.Decline("a path of %v is too long for steps of at most 1", path)
	}
	random := setup.Rand()
	target, goal := randomDirection(dimension, random), randomDirection(dimension, random)
	run := game.Run{Loss: halfSquaredDistance(target)}
	proposal := game.Game{
		Domain:    domain.Ball{Centre: make([]float64, dimension), Radius: 1},
		Lipschitz: 2, LossBound: new(2.0), Smoothness: new(1.0),
	}
	return proposal, game.AdversaryFunc(func(turn game.Turn) (game.Run, error) {
		if turn.Round == 1 || step == 0 {
			return run, nil
		}
		if floats.Distance(goal, target, 2) < step {
			goal = randomDirection(dimension, random)
		}
		// One of any two opposite points of the sphere is at least 1 away.
		if floats.Distance(goal, target, 2) < step {
			floats.Scale(-1, goal)
		}
		share := step / floats.Distance(goal, target, 2)
		floats.Scale(1-share, target)
		floats.AddScaled(target, share, goal)
		return run, nil
	}), nil
}
