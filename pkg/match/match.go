// Package match plays matches. It brings the referee each player's moves, and
// owns all that the referee must not: clocks, goroutines and cancellation.
//
// A player is a definition from package learners or adversaries, one of your
// own, or one that package remote has found in another process. The numbers are
// the same bit for bit wherever it runs.
package match

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/regret-arena/arena/pkg/game"
)

// A Match is two players and the rules.
type Match struct {
	Learner           game.LearnerDef
	LearnerSettings   game.Settings
	Adversary         game.AdversaryDef
	AdversarySettings game.Settings
	Rules             game.Rules

	// Each player's seed is an HMAC of Seed and its role, keyed by Salt.
	Seed uint64
	Salt string
	// Claims are the user's own bounds on regret: expressions in T, Q, B, G, D and d.
	Claims []string

	// MoveTimeout limits the time from feedback to action, however many calls
	// lie between, and the time for a loss. Zero sets no limit. A player in this
	// process cannot be stopped, so one that hangs is left behind.
	MoveTimeout time.Duration
	// Memory limits what is stored. If nil, the match has DefaultMemory to itself.
	Memory *Memory
	// Progress, if set, is told the round in play a few times a second, from
	// the goroutine that called Run.
	Progress func(round int64)
}

// Run plays a match. Whatever the players do, and if ctx ends, the result says
// what happened. The error is for a mistake in m, such as a wrong parameter.
func Run(ctx context.Context, m Match) (game.Result, error) {
	results, errs := RunAll(ctx, []Match{m})
	return results[0], errs[0]
}

// RunAll plays matches, and returns for each what Run would. Neighbours with
// players in other processes share streams, in as many lanes as those players
// take, which is far faster than playing them in turn. One match's fault spoils
// no other.
func RunAll(ctx context.Context, matches []Match) ([]game.Result, []error) {
	results, errs := make([]game.Result, 0, len(matches)), make([]error, 0, len(matches))
	for len(matches) > 0 {
		group := matches[:groupSize(matches)]
		matches = matches[len(group):]
		for i, t := range playTogether(ctx, group) {
			result, err := t.outcome()
			if len(group) > 1 && mayBeAnothers(result.Fault) && ctx.Err() == nil {
				result, err = playTogether(ctx, group[i:i+1])[0].outcome()
			}
			results, errs = append(results, result), append(errs, err)
		}
	}
	return results, errs
}

// groupSize returns how many of the first matches can share streams.
func groupSize(matches []Match) int {
	limit := len(matches)
	for i, m := range matches {
		if limit = min(limit, m.lanes()); limit <= i+1 {
			return max(limit, i)
		}
	}
	return limit
}

func (m Match) lanes() int {
	// A player in this process has 0 lanes, and sets no limit.
	lanes := slices.DeleteFunc([]int{m.Learner.Lanes, m.Adversary.Lanes}, func(n int) bool { return n < 1 })
	if len(lanes) == 0 {
		return 1
	}
	return slices.Min(lanes)
}

// mayBeAnothers reports whether a fault could come of sharing a stream, a
// process or memory with the match that is really to blame.
func mayBeAnothers(f *game.Fault) bool {
	return f != nil && (f.Kind.Outcome() == game.Failed || f.Kind == game.Protocol)
}

// Validate returns the mistakes in m that show before any player is asked.
func (m Match) Validate() error {
	if m.Learner.New == nil || m.Adversary.New == nil {
		return errors.New("a match needs a learner and an adversary")
	}
	if err := m.Rules.Validate(); err != nil {
		return err
	}
	if err := m.Learner.CheckKeys(m.LearnerSettings); err != nil {
		return settingsError(game.LearnerSide, m.Learner.Info, err)
	}
	if err := m.Adversary.CheckKeys(m.AdversarySettings); err != nil {
		return settingsError(game.AdversarySide, m.Adversary.Info, err)
	}
	return checkClaims(m.Claims)
}
