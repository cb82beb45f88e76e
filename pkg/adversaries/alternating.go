package adversaries

import (
	"context"

	"github.com/regret-arena/arena/pkg/game"
	"github.com/regret-arena/arena/pkg/game/domain"
)

var alternatingDef = game.AdversaryDef{
	Info: game.Info{
		Name:    "alternating",
		Version: "1",
		Summary: "The slopes 1/2, -1, 1, -1, … on [-1, 1], where the leader is wrong in every round.",
	},
	New: func(context.Context, *game.Setup) (game.Game, game.Adversary, error) {
		return onInterval(1), linear(1, func(slope []float64, turn game.Turn) {
			slope[0] = float64(2*(turn.Round%2) - 1)
			if turn.Round == 1 {
				slope[0] = 0.5
			}
		}), nil
	},
}

// onInterval returns a game of linear losses on [−1, 1].
func onInterval(lipschitz float64) game.Game {
	return game.Game{Domain: domain.Cube(1, -1, 1), Lipschitz: lipschitz, LossBound: &lipschitz, Smoothness: new(0.0)}
}
