package adversaries

import (
	"context"
	"math"

	"gonum.org/v1/gonum/floats"

	"github.com/regret-arena/arena/pkg/game"
	"github.com/regret-arena/arena/pkg/game/domain"
	"github.com/regret-arena/arena/pkg/game/loss"
	"github.com/regret-arena/arena/pkg/game/vec"
	"github.com/regret-arena/arena/pkg/internal/datafile"
)

var portfolioDef = game.AdversaryDef{
	Info: game.Info{
		Name:    "portfolio",
		Version: "1",
		Summary: "A market from a file: the loss is minus the logarithm of the day's growth in wealth.",
		Source:  "Cover 1991",
		Params: []game.Param{
			{Name: "file", Kind: game.FileParam, Help: "CSV, with a row for each day and a column for each asset"},
			{
				Name: "prices",
				Kind: game.FlagParam,
				Help: "whether it has prices, and not price relatives; false also skips the check for that",
			},
			headerParam,
		},
	},
	Rounds: func(p game.Params) (int64, error) {
		days, err := readMarket(p)
		return int64(len(days)), err
	},
	New: newPortfolio,
}

func readMarket(p game.Params) ([][]float64, error) {
	file, err := dataFile(p)
	if err != nil {
		return nil, err
	}
	return datafile.Relatives(file, flagIfGiven(p, "prices"))
}

// newPortfolio plays −ln⟨r, x⟩ on the simplex, for each day's price relatives r.
func newPortfolio(_ context.Context, setup *game.Setup) (game.Game, game.Adversary, error) {
	days, err := readMarket(setup.Params)
	if err := declineUnlessEnough(setup, len(days), err); err != nil {
		return game.Game{}, nil, err
	}
	var lipschitz, bound float64
	for _, r := range days[:setup.Horizon] {
		lipschitz = max(lipschitz, floats.Norm(r, 2)/floats.Min(r))
		bound = max(bound, math.Log(floats.Max(r)), -math.Log(floats.Min(r)))
	}
	// The weights sum to 1 only to rounding, which a bound of 0 would not allow for.
	proposal := game.Game{
		Domain:    domain.Simplex{Dim: len(days[0]), Total: 1},
		Lipschitz: lipschitz, LossBound: new(bound + 1e-12), Smoothness: new(lipschitz * lipschitz),
	}
	return proposal, game.AdversaryFunc(func(turn game.Turn) (game.Run, error) {
		return game.Run{Loss: loss.Loss{loss.LogWealth{Coefficients: vec.Dense(days[turn.Round-1])}}}, nil
	}), nil
}
