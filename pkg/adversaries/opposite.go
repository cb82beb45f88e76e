package adversaries

import (
	"context"

	"gonum.org/v1/gonum/floats"

	"github.com/regret-arena/arena/pkg/game"
	"github.com/regret-arena/arena/pkg/game/domain"
)

var oppositeDef = game.AdversaryDef{
	Info: game.Info{
		Name:    "opposite",
		Version: "1",
		Summary: "Sees the action, and plays the unit slope that makes it worst beside the centre.",
		Params:  []game.Param{unitDomainParam, dimensionParam("2")},
	},
	New: func(_ context.Context, setup *game.Setup) (game.Game, game.Adversary, error) {
		proposal, err := unitGame(setup.Params.Text("domain"), int(setup.Params.Integer("dimension")))
		if err != nil {
			return proposal, nil, err
		}
		proposal.Sight = game.CurrentSight
		centre := domain.Inscribed(proposal.Domain).Centre
		return proposal, linear(len(centre), func(slope []float64, turn game.Turn) {
			length := floats.Norm(floats.SubTo(slope, turn.Action, centre), 2)
			if length < 1e-12 {
				clear(slope)
				slope[0], length = 1, 1
			}
			floats.Scale(1/length, slope)
		}), nil
	},
}
