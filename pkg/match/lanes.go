package match

import (
	"context"
	"errors"
	"slices"

	"github.com/regret-arena/arena/pkg/game"
)

// RunAll plays matches, and gives done each one's index and what Run would
// return. Neighbours with players in other processes share streams, in as many
// lanes as those players take, which is far faster than playing them in turn.
// One match's fault spoils no other.
func RunAll(ctx context.Context, matches []Match, done func(index int, result game.Result, err error)) {
	waiting := make([]int, len(matches))
	for i := range waiting {
		waiting[i] = i
	}
	for limit := len(matches); len(waiting) > 0; {
		group := nextGroup(matches, waiting[:min(limit, len(waiting))])
		var crowded []int
		for k, t := range playTogether(ctx, group) {
			result, err := t.outcome()
			if errors.Is(err, errCrowded) {
				crowded = append(crowded, waiting[k])
				continue
			}
			if len(group) > 1 && mayBeAnothers(result.Fault) && ctx.Err() == nil {
				result, err = Run(ctx, group[k])
			}
			done(waiting[k], result, err)
		}
		played := len(group) - len(crowded)
		waiting, limit = waiting[played:], max(2*played, 1)
		copy(waiting, crowded)
	}
}

// nextGroup returns as many of the first candidates as can share streams.
func nextGroup(matches []Match, candidates []int) (group []Match) {
	limit := len(candidates)
	for _, i := range candidates {
		if limit = min(limit, matches[i].lanes()); len(group) >= limit {
			break
		}
		group = append(group, matches[i])
	}
	return group
}

func (m Match) lanes() int {
	// A player in this process has 0 lanes, and sets no limit.
	lanes := slices.DeleteFunc([]int{m.Learner.Lanes, m.Adversary.Lanes}, func(n int) bool { return n < 1 })
	// A match that is being recorded must not be played twice.
	if len(lanes) == 0 || m.Transcript != nil {
		return 1
	}
	return slices.Min(lanes)
}

// mayBeAnothers reports whether a fault could come of sharing a stream, a
// process or memory with the match that is really to blame.
func mayBeAnothers(f *game.Fault) bool {
	return f != nil && (f.Kind.Outcome() == game.Failed || f.Kind == game.Protocol)
}

// A room keeps a group's frames small. Lanes gain nothing on large messages,
// and a match's size shows only once it has begun.
type room struct {
	owner *table
	bytes int
}

const roomBytes = 1 << 20

var errCrowded = errors.New("the match has to wait for a later group")

// take admits the first table to ask whatever its size, so that every group plays a match.
func (r *room) take(t *table, bytes int) error {
	if r.owner == nil {
		r.owner = t
	}
	if r.owner != t && r.bytes+bytes > roomBytes {
		return errCrowded
	}
	r.bytes += bytes
	return nil
}

func fileBytes(params game.Params) (bytes int) {
	for name := range params {
		bytes += len(params.File(name).Content)
	}
	return bytes
}
