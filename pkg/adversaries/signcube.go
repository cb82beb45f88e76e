package adversaries

import (
	"context"
	"math"

	"github.com/regret-arena/arena/pkg/game"
	"github.com/regret-arena/arena/pkg/game/domain"
	"github.com/regret-arena/arena/pkg/game/loss"
	"github.com/regret-arena/arena/pkg/game/vec"
)

var signCubeDef = game.AdversaryDef{
	Info: game.Info{
		Name:      "sign-cube",
		Version:   "1",
		Summary:   "The sqrt(T) floor, which no access or budget beats: fresh signs on fresh coordinates.",
		Source:    "Aggarwal, arXiv:2610.00254",
		Guarantee: "GD√T/4 with probability 1 − δ",
		Params:    floorParams,
	},
	New: newSignCube,
}

// newSignCube plays on a cube of T blocks of k coordinates. Round t's loss is
// G⟨σ/√k, block t⟩ for fresh signs σ. Hindsight matches every block, and the learner none.
func newSignCube(_ context.Context, setup *game.Setup) (game.Game, game.Adversary, error) {
	p, horizon := setup.Params, float64(setup.Horizon)
	lipschitz, diameter, delta := p.Number("lipschitz"), p.Number("diameter"), p.Number("delta")
	k := signsPerBlock(horizon, delta)
	if err := declineIfTooLarge(horizon * k); err != nil {
		return game.Game{}, nil, err
	}
	side := diameter / (2 * math.Sqrt(horizon*k))
	proposal := game.Game{
		Domain: domain.Cube(int(horizon*k), -side, side), Lipschitz: lipschitz, Diameter: diameter,
		LossBound: new(lipschitz * side * math.Sqrt(k)), Smoothness: new(0.0),
		Floors: []game.Claim{
			{
				Name:        "sign floor",
				Bound:       lipschitz * diameter * math.Sqrt(horizon) / 4,
				Mode:        game.WithProbability,
				Probability: 1 - delta,
			},
		},
	}

	signs := vec.Vector{Indices: make([]int, int(k)), Values: make([]float64, int(k))}
	run, random := game.Run{Loss: loss.Loss{loss.Linear{Coefficients: signs}}}, setup.Rand()
	return proposal, game.AdversaryFunc(func(turn game.Turn) (game.Run, error) {
		pointAtBlock(signs.Indices, int(turn.Round-1))
		drawSigns(signs.Values, lipschitz/math.Sqrt(k), random)
		return run, nil
	}), nil
}
