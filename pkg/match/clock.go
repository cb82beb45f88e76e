package match

import (
	"context"
	"time"

	"github.com/regret-arena/arena/pkg/game"
	"github.com/regret-arena/arena/pkg/internal/lockstep"
)

const (
	longestTick = 100 * time.Millisecond
	// How long a stopped play has to return before it is left behind.
	grace = time.Second
)

// playTogether plays matches in lockstep on another goroutine, and keeps time on this one.
func playTogether(ctx context.Context, matches []Match) []*table {
	tables := make([]*table, len(matches))
	plays := make([]func(context.Context), len(matches))
	tick, shared := longestTick, new(room)
	for i, m := range matches {
		tables[i] = newTable(m, shared)
		plays[i] = tables[i].play
		if m.MoveTimeout > 0 {
			tick = max(min(tick, m.MoveTimeout/8), time.Millisecond)
		}
	}
	if ctx.Err() != nil {
		cancelAll(tables, context.Cause(ctx).Error())
		return tables
	}

	// The play is stopped only after the cause is on record. Otherwise a player
	// would be blamed for the stream that the arena broke.
	playCtx, stop := context.WithCancel(context.WithoutCancel(ctx))
	defer stop()
	var group lockstep.Group
	done := make(chan struct{})
	go func() {
		defer close(done)
		group.Run(playCtx, plays)
	}()

	if cause := watch(ctx, &group, tables, tick, done); cause != "" {
		cancelAll(tables, cause)
		stop()
		select {
		case <-done:
		case <-time.After(grace):
		}
	}
	return tables
}

// watch returns when the play is done, or with the cause for stopping it.
// Sampling the tables, where a timer for each move would do, costs a move nothing.
func watch(ctx context.Context, group *lockstep.Group, tables []*table, tick time.Duration, done <-chan struct{}) (cause string) {
	ticker := time.NewTicker(tick)
	defer ticker.Stop()
	clocks := make([]clock, len(tables))
	for {
		select {
		case <-done:
			return ""
		case <-ctx.Done():
			return context.Cause(ctx).Error()
		case <-ticker.C:
		}
		for i, t := range tables {
			round, expired := clocks[i].check(t, group.Opening())
			if expired {
				return "a match on the same stream timed out"
			}
			if t.match.Progress != nil {
				t.match.Progress(round)
			}
		}
	}
}

// A clock times one table's moves. It may run out a tick or two late, never early.
type clock struct {
	move  uint64
	since time.Time
}

func (c *clock) check(t *table, paused bool) (round int64, expired bool) {
	t.mu.Lock()
	defer t.mu.Unlock()
	limit := t.match.MoveTimeout
	if paused || t.mover == "" || t.moves != c.move {
		c.move, c.since = t.moves, time.Now()
	} else if expired = limit > 0 && time.Since(c.since) > limit; expired {
		t.referee.Fail(t.mover, game.Timeout, "it made no move in %v", limit)
	}
	return t.referee.Round(), expired
}

func cancelAll(tables []*table, cause string) {
	for _, t := range tables {
		t.mu.Lock()
		t.referee.Fail(game.ArenaSide, game.Canceled, "%s", cause)
		t.mu.Unlock()
	}
}
