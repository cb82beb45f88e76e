package referee

import (
	"math"

	"github.com/regret-arena/arena/base/verdict"
	"github.com/regret-arena/arena/pkg/game"
)

// A transcript of format 1 is checked under the rules that it was made with.
// Terms.Format1 selects them, and they differ from today's in these ways:
//
//   - Constants stay in the regret's arithmetic, and the comparator's widths are
//     relative to 1 + |F|.
//   - The allowance for rounding is the one below, and a claim is held without it.
//   - One match that meets a claim in expectation, or with a probability, holds it.
//   - No game is refused for being small or far from the origin, and no tolerance
//     grows with that distance.
//   - A claim may assume a kind of sight that does not exist.

// format1Magnitude returns what a round adds to the sizes that rounding is a fraction of.
func format1Magnitude(value, steepness, reach float64) float64 {
	return math.Abs(value) + steepness*reach
}

func format1Rounding(magnitude, bestLoss float64) float64 {
	return 1e-12 * (magnitude + math.Abs(bestLoss))
}

func format1Judge(result game.Result, side game.Side, claim game.Claim) game.Judgement {
	j := verdict.Judge(result, side, claim)
	if j.Verdict != game.Undecided || result.Regret == nil {
		return j
	}
	exact := *result.Regret
	exact.Rounding = 0
	if _, most := verdict.Excess(exact, side, claim.Bound); most <= 0 {
		j.Verdict, j.Reason = game.Held, ""
	}
	return j
}
