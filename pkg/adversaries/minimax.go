package adversaries

import (
	"context"
	"math"
	"slices"

	"github.com/regret-arena/arena/pkg/game"
	"github.com/regret-arena/arena/pkg/game/domain"
)

// The lower bounds of Aggarwal, arXiv:2610.00254: with q = 1 + min{Q, BT}, no
// learner within the hull rule beats a multiple of GD·max{√T, T/q^¼}.

var floorParams = []game.Param{
	{Name: "lipschitz", Default: "1", Range: "(0, inf)", Help: "G"},
	{Name: "diameter", Default: "1", Range: "(0, inf)", Help: "D"},
	{Name: "delta", Default: "0.25", Range: "(0, 1)", Help: "the chance that the floor is allowed to fail"},
}

var sizedFloorParams = slices.Concat([]game.Param{
	{
		Name:  "budget",
		Kind:  game.IntegerParam,
		Range: "[0, inf)",
		Help:  "the calls to size the instance for, by default min(Q, B*T)",
	},
}, floorParams)

var minimaxDef = game.AdversaryDef{
	Info: game.Info{
		Name: "minimax", Version: "1", Summary: "Whichever of phase and sign-cube fits the budget.",
		Source: "Aggarwal, arXiv:2610.00254", Guarantee: "that of phase or sign-cube", Params: sizedFloorParams,
	},
	New: func(ctx context.Context, setup *game.Setup) (game.Game, game.Adversary, error) {
		if budgetBinds(setup) {
			return newPhase(ctx, setup)
		}
		return newSignCube(ctx, setup)
	},
}

// callsAllowed returns q − 1, which may be infinite.
func callsAllowed(setup *game.Setup) float64 {
	if setup.Params.Has("budget") {
		return setup.Params.Number("budget")
	}
	calls := math.Inf(1)
	if setup.Budget != nil {
		calls = float64(*setup.Budget)
	}
	if setup.RoundBudget != nil {
		calls = min(calls, float64(*setup.RoundBudget)*float64(setup.Horizon))
	}
	return calls
}

// budgetBinds reports whether q ≤ T².
func budgetBinds(setup *game.Setup) bool {
	return callsAllowed(setup) < float64(setup.Horizon)*float64(setup.Horizon)
}

// signsPerBlock returns k = ⌈8 ln(events/δ)⌉. By Hoeffding's inequality, no
// more than δ is then the chance that any of so many guesses at k signs does well.
func signsPerBlock(events, delta float64) float64 { return math.Ceil(8 * math.Log(events/delta)) }

func declineIfTooLarge(dimension float64) error {
	if dimension > domain.MaxDimension {
		return game.Decline(
			"the instance would have %.0f dimensions, past the limit of %d",
			dimension,
			domain.MaxDimension,
		)
	}
	return nil
}

// pointAtBlock makes indices those of the block with this number, counted from 0.
func pointAtBlock(indices []int, block int) {
	for i := range indices {
		indices[i] = block*len(indices) + i
	}
}
