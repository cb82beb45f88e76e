package adversaries

import (
	"context"
	"math"
	"slices"

	"github.com/regret-arena/arena/pkg/game"
	"github.com/regret-arena/arena/pkg/game/domain"
	"github.com/regret-arena/arena/pkg/game/loss"
	"github.com/regret-arena/arena/pkg/game/vec"
)

var spendingDef = game.AdversaryDef{
	Info: game.Info{
		Name:    "spending",
		Version: "1",
		Summary: "Buy up to one unit of each good for its random value, under a limit on each round's spending at random prices.",
		Params: []game.Param{
			dimensionParam("4"),
			{
				Name:    "limit",
				Default: "0.1",
				Range:   "[0, 1]",
				Help:    "on a round's spending, as a share of the most that it could be",
			},
		},
	},
	New: newSpending,
}

// newSpending plays the loss −⟨values, x⟩ and the constraint ⟨prices, x⟩ ≤ limit·√d on [0, 1]^d.
// Each good has a usual value and a usual price, and each round's are from half of those to all.
// None is above 1/√d, so G is 1. The learner starts with nothing, which meets every constraint.
func newSpending(_ context.Context, setup *game.Setup) (game.Game, game.Adversary, error) {
	d, random := int(setup.Params.Integer("dimension")), setup.Rand()
	root := math.Sqrt(float64(d))
	vary := func(drawn, usual []float64) []float64 {
		for i := range drawn {
			drawn[i] = usual[i] * (1 + random.Float64()) / 2
		}
		return drawn
	}
	usualLosses := vary(make([]float64, d), slices.Repeat([]float64{-1 / root}, d))
	usualPrices := vary(make([]float64, d), slices.Repeat([]float64{1 / root}, d))
	losses, prices := make([]float64, d), make([]float64, d)
	run := game.Run{
		Loss: loss.Loss{loss.Linear{Coefficients: vec.Dense(losses)}},
		Constraint: loss.Loss{
			loss.Linear{Coefficients: vec.Dense(prices), Constant: -setup.Params.Number("limit") * root},
		},
	}
	proposal := game.Game{
		Domain:      domain.Cube(d, 0, 1),
		Start:       make([]float64, d),
		Lipschitz:   1,
		LossBound:   &root,
		Smoothness:  new(0.0),
		Constrained: true,
	}
	return proposal, game.AdversaryFunc(func(game.Turn) (game.Run, error) {
		vary(losses, usualLosses)
		vary(prices, usualPrices)
		return run, nil
	}), nil
}
