package adversaries

import (
	"context"
	"math"

	"github.com/regret-arena/arena/pkg/game"
)

var rotatingDef = game.AdversaryDef{
	Info: game.Info{
		Name: "rotating", Version: "1", Summary: "Linear losses in the plane, whose unit gradient turns slowly.",
		Params: []game.Param{
			unitDomainParam,
			{Name: "turns", Default: "0.125", Help: "full turns of the gradient over the horizon"},
			predictionsParam,
		},
	},
	New: newRotating,
}

// newRotating plays the gradient (cos φ, sin φ), for φ = 2π·turns·(t − 1)/T.
func newRotating(_ context.Context, setup *game.Setup) (game.Game, game.Adversary, error) {
	proposal, err := unitGame(setup.Params.Text("domain"), 2)
	speed := 2 * math.Pi * setup.Params.Number("turns") / float64(setup.Horizon)
	return proposal, predictedLinear(setup, 2, func(slope []float64, turn game.Turn) {
		slope[1], slope[0] = math.Sincos(speed * float64(turn.Round-1))
	}), err
}
