package adversaries

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/regret-arena/arena/pkg/game"
	"github.com/regret-arena/arena/pkg/game/domain"
)

var pathFloorDef = game.AdversaryDef{
	Info: game.Info{
		Name: "path-floor", Version: "1",
		Summary: "Forces dynamic regret of the order of G√(T(D² + DP)) on any learner. Measure it with dynamic:P.",
		Source:  "Zhang, Lu and Zhou 2018; each piece is the game of Abernethy, Bartlett, Rakhlin and Tewari 2008",
		Departures: "It plays in three dimensions, on the unit ball. It claims no floor, " +
			"since floors are on the static regret.",
		Params: []game.Param{{Name: "path", Default: "8", Range: "[0, inf)", Help: "P, the comparator's path length"}},
	},
	New: newPathFloor,
}

// newPathFloor cuts the horizon into ⌊P/D⌋ + 1 pieces. Each slope is at right angles to
// the action and to the piece's slopes so far. So the learner loses 0, the slopes of a piece
// of n rounds add up to the length √n, and a comparator that moves only between pieces gains that.
func newPathFloor(_ context.Context, setup *game.Setup) (game.Game, game.Adversary, error) {
	const dimension, diameter = 3, 2
	horizon := float64(setup.Horizon)
	pieces := min(math.Floor(setup.Params.Number("path")/diameter)+1, horizon)
	proposal := game.Game{
		Domain: domain.Ball{Centre: make([]float64, dimension), Radius: 1},
		Sight:  game.CurrentSight, Lipschitz: 1, LossBound: new(1.0), Smoothness: new(0.0),
	}
	random, total, current := setup.Rand(), make([]float64, dimension), int64(0)
	return proposal, linear(dimension, func(slope []float64, turn game.Turn) {
		if piece := int64(float64(turn.Round-1) * pieces / horizon); piece != current {
			current = piece
			clear(total)
		}
		copy(slope, atRightAngles(randomDirection(dimension, random), total, turn.Action))
		floats.Add(total, slope)
	}), nil
}

// atRightAngles returns the unit vector along what is left of v, once its parts along the others are removed.
func atRightAngles(v []float64, others ...[]float64) []float64 {
	var basis [][]float64
	remainder := func(u []float64) []float64 {
		u = slices.Clone(u)
		for _, b := range slices.Concat(basis, basis) { // A second pass removes the first one's rounding.
			floats.AddScaled(u, -floats.Dot(u, b), b)
		}
		return u
	}
	for _, other := range others {
		rest := remainder(other)
		if length := floats.Norm(rest, 2); length > 1e-12 {
			basis = append(basis, floats.ScaleTo(rest, 1/length, rest))
		}
	}
	v = remainder(v)
	return floats.ScaleTo(v, 1/floats.Norm(v, 2), v)
}
