package hunt

import (
	"context"
	"errors"
	"slices"

	"github.com/regret-arena/arena/internal/attack"
	"github.com/regret-arena/arena/internal/stats"
	"github.com/regret-arena/arena/pkg/game"
)

// A Report is what a hunt found.
type Report struct {
	// Attack is the simplest that keeps most of Best, the greatest regret seen.
	Attack attack.Attack
	Best   float64
	// Score is that attack's. A randomized learner's is over fresh seeds, and then Best is its mean.
	Score *stats.Cell
	// Result is its first match.
	Result     game.Result
	Randomized bool
	Matches    int
}

const freshSeeds = 64

func (h *Hunt) report(ctx context.Context, best find, simplest attack.Attack) (*Report, error) {
	r := &Report{Attack: simplest, Best: best.regret, Randomized: h.randomized, Matches: h.played}
	results, err := h.confirm(ctx, simplest, h.Base.Rules, freshSeeds)
	if err != nil {
		return nil, err
	}
	if r.Score, r.Result = stats.Summarize(results), results[0]; h.randomized {
		r.Best = r.Score.Regret.Value
	}
	return r, nil
}

// confirm plays an attack once, or against a randomized learner on seeds that the search never used.
func (h *Hunt) confirm(ctx context.Context, a attack.Attack, rules game.Rules, seeds int) ([]game.Result, error) {
	if !h.randomized {
		return h.play(ctx, []attack.Attack{a}, rules, func(int) uint64 { return h.Base.Seed })
	}
	results, err := h.play(ctx, slices.Repeat([]attack.Attack{a}, seeds), rules, func(i int) uint64 { return (h.Base.Seed + 100 + uint64(i)) &^ (1 << 63) })
	for _, r := range results {
		for i := range r.Claims {
			if r.Claims[i].Side == game.UserSide {
				r.Claims[i] = stats.Recast(r.Claims[i], game.InExpectation, 0)
			}
		}
	}
	return results, err
}

// Grow returns an attack's regret under other rules, or false if that match is not completed.
func (h *Hunt) Grow(ctx context.Context, a attack.Attack, rules game.Rules) (_ stats.Estimate, ok bool, _ error) {
	results, err := h.confirm(ctx, a, rules, freshSeeds/4)
	if _, stopped := errors.AsType[*Stopped](err); stopped {
		return stats.Estimate{}, false, nil
	} else if err != nil {
		return stats.Estimate{}, false, err
	}
	return stats.Summarize(results).Regret, true, nil
}
