package adversaries

import (
	"context"
	"math"

	"github.com/regret-arena/arena/pkg/game"
	"github.com/regret-arena/arena/pkg/game/domain"
)

var rotatingDef = game.AdversaryDef{
	Info: game.Info{
		Name: "rotating", Version: "1", Summary: "Linear losses in the plane, whose unit gradient turns slowly.",
		Params: []game.Param{
			{Name: "domain", Kind: game.TextParam, Default: "ball", Choices: []string{"ball", "box", "l1-ball", "simplex"}, Help: "the unit set to play on"},
			{Name: "turns", Default: "0.125", Help: "full turns of the gradient over the horizon"},
		},
	},
	New: newRotating,
}

// newRotating plays the gradient (cos φ, sin φ), for φ = 2π·turns·(t − 1)/T.
func newRotating(_ context.Context, setup *game.Setup) (game.Game, game.Adversary, error) {
	proposal := game.Game{Lipschitz: 1, LossBound: new(1.0), Smoothness: new(0.0)}
	switch setup.Params.Text("domain") {
	case "box":
		proposal.Domain, proposal.LossBound = domain.Cube(2, -1, 1), new(math.Sqrt2)
	case "l1-ball":
		proposal.Domain = domain.L1Ball{Dim: 2, Radius: 1}
	case "simplex":
		proposal.Domain = domain.Simplex{Dim: 2, Total: 1}
	default:
		proposal.Domain = domain.Ball{Centre: []float64{0, 0}, Radius: 1}
	}
	speed := 2 * math.Pi * setup.Params.Number("turns") / float64(setup.Horizon)
	return proposal, linear(2, func(slope []float64, turn game.Turn) {
		slope[1], slope[0] = math.Sincos(speed * float64(turn.Round-1))
	}), nil
}
