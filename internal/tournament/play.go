package tournament

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/regret-arena/arena/internal/roster"
	"github.com/regret-arena/arena/internal/store"
	"github.com/regret-arena/arena/pkg/game"
	"github.com/regret-arena/arena/pkg/match"
)

// Progress counts what has been played. It may be read during the play.
type Progress struct{ Matches, Rounds atomic.Int64 }

// ErrStorage is wrapped by the error for a match that could not be stored.
var ErrStorage = errors.New("a result could not be stored")

// The most coordinates of a comparator that are stored. `arena run` gives the rest.
const longestStoredPoint = 100

// A session is one call of Play.
type session struct {
	*Tournament
	writer   *store.Writer
	progress *Progress
	// claims are those of the user's that a report could not judge unless the match had.
	claims []string

	mu sync.Mutex
	// Matches that met the memory limit while other jobs had a share of it.
	squeezed [][]Entry
}

// Play plays matches, and stores each as it ends. If ctx ends, only those in flight are lost.
func (t *Tournament) Play(ctx context.Context, entries []Entry, progress *Progress) error {
	s := &session{Tournament: t, writer: t.Folder.NewWriter(), progress: progress, claims: t.Plan.ClaimsToPlay()}
	s.writer.ChosenCurve = len(t.Plan.Curve) > 0
	err := s.playAll(ctx, t.batches(entries), t.options.Jobs)
	if err == nil {
		err = s.playAll(ctx, s.squeezed, 1)
	}
	if closing := s.writer.Close(); err == nil && closing != nil {
		err = fmt.Errorf("%w: %w", ErrStorage, closing)
	}
	return err
}

func (s *session) playAll(ctx context.Context, batches [][]Entry, jobs int) error {
	var next atomic.Int64
	playing, ctx := errgroup.WithContext(ctx)
	for range min(jobs, len(batches)) {
		playing.Go(func() error {
			// Each job has processes of its own, so that a crash in one cannot be blamed on another.
			players := roster.New(s.options.Players)
			defer players.Close()
			for ctx.Err() == nil {
				i := int(next.Add(1)) - 1
				if i >= len(batches) {
					return nil
				}
				if err := s.playBatch(ctx, players, batches[i], jobs > 1); err != nil {
					return err
				}
			}
			return context.Cause(ctx)
		})
	}
	return playing.Wait()
}

func (s *session) playBatch(ctx context.Context, players *roster.Roster, batch []Entry, sharesMemory bool) error {
	if first := batch[0]; s.Plan.Isolate {
		players.Close()
	} else {
		players.KeepOnly(s.learners[first.Learner].Spec, s.adversaries[first.Adversary].Spec)
	}
	matches, reached := make([]match.Match, len(batch)), make([]int64, len(batch))
	reach := func(i int, round int64) {
		s.progress.Rounds.Add(round - reached[i])
		reached[i] = round
	}
	for i, e := range batch {
		m := &matches[i]
		if i > 0 && e.Learner == batch[i-1].Learner && e.Adversary == batch[i-1].Adversary {
			*m = matches[i-1]
		} else if err := players.Assign(ctx, m, s.learners[e.Learner].Spec, s.adversaries[e.Adversary].Spec); err != nil {
			return err
		}
		m.Rules, m.Seed, m.Salt = s.Plan.Rules[e.Rules].Rules, e.Seed, s.Plan.Salt
		m.Measures, m.Claims = s.Plan.Measures, s.claims
		m.Curve, m.CurveAt = true, s.Plan.Curve
		m.Path = e.Seed == s.Plan.Seeds[0]
		m.MoveTimeout, m.Memory, m.Progress = s.options.MoveTimeout, s.options.Memory, func(round int64) { reach(i, round) }
	}

	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	// Slurm signals every process at once, and a player may die of it before the arena has heard.
	awaitSignal := sync.OnceFunc(func() {
		select {
		case <-ctx.Done():
		case <-time.After(200 * time.Millisecond):
		}
	})
	match.RunAll(ctx, matches, func(i int, result game.Result, err error) {
		if result.Outcome == game.Failed && s.learners[batch[i].Learner].Fault == nil &&
			s.adversaries[batch[i].Adversary].Fault == nil {
			awaitSignal()
		}
		switch fault := result.Fault; {
		case err != nil:
			stop(
				fmt.Errorf(
					"%s against %s: %w",
					s.learners[batch[i].Learner].Label,
					s.adversaries[batch[i].Adversary].Label,
					err,
				),
			)
		case fault != nil && ctx.Err() != nil:
			// It is not the player's fault, and is not stored.
		case fault != nil && fault.Kind == game.Limit && sharesMemory:
			reach(i, 0)
			s.mu.Lock()
			defer s.mu.Unlock()
			s.squeezed = append(s.squeezed, batch[i:i+1])
		default:
			if err := s.keep(batch[i], result); err != nil {
				stop(err)
			}
			reach(i, result.Horizon)
		}
	})
	return context.Cause(ctx)
}

func (s *session) keep(e Entry, result game.Result) error {
	result.Learner, result.Adversary = s.learners[e.Learner].Label, s.adversaries[e.Adversary].Label
	store.DropLongPoints(&result, longestStoredPoint)
	if outside := result.Oracle.Outside; outside != nil && len(outside.Direction) > longestStoredPoint {
		outside.Direction = nil
	}
	if err := s.writer.Add(s.Plan.Key(e.Cell, e.Seed), result); err != nil {
		return fmt.Errorf("%w: %w", ErrStorage, err)
	}
	s.progress.Matches.Add(1)
	return nil
}
