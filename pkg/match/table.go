package match

import (
	"context"
	"errors"
	"fmt"
	"runtime/debug"
	"sync"

	"github.com/regret-arena/arena/pkg/game"
	"github.com/regret-arena/arena/pkg/game/vec"
	"github.com/regret-arena/arena/pkg/internal/journal"
	"github.com/regret-arena/arena/pkg/internal/referee"
)

// A judge takes the players' moves.
type judge interface {
	Propose(game.Game)
	Accept(learner, user []game.Claim)
	Release([]game.Handle)
	Oracle(vec.Vector, game.Handle) ([]float64, error)
	Project([]float64) ([]float64, error)
	Act(game.Action)
	Lose(game.Run)
}

// A table is one match in play.
type table struct {
	match Match

	// The play holds mu except while a player has the move. That lets the clock
	// end a match whose player never answers.
	mu      sync.Mutex
	referee *referee.Referee
	// Moves go to the referee through this, which is the journal if there is one.
	judge   judge
	journal *journal.Referee
	// mover is the player who has the move, if any, and moves counts them.
	mover game.Side
	moves uint64
	// mistake is an error in the Match, or errCrowded.
	mistake error
	room    *room
}

func newTable(m Match, room *room) *table {
	t := &table{match: m, mistake: m.checkForm(), room: room}
	memory := m.Memory
	if memory == nil {
		memory = NewMemory(DefaultMemory)
	}
	terms := referee.Terms{
		Rules: m.Rules, Needs: m.Learner.Needs, Seed: m.Seed, Salt: m.Salt, Curve: m.Curve, Path: m.Path, Reserve: memory.reserve,
	}
	t.referee = referee.New(terms)
	if t.judge = t.referee; m.Transcript != nil && t.mistake == nil {
		t.journal = journal.Record(m.Transcript, t.referee, terms, memory.limit)
		t.judge = t.journal
	}
	return t
}

// play drives the referee until the match is over.
func (t *table) play(ctx context.Context) {
	t.mu.Lock()
	defer t.finish()
	if t.mistake != nil {
		return
	}
	adversary := t.propose(ctx)
	learner := t.accept(ctx)
	for r := t.referee; t.mistake == nil; {
		switch r.Awaits() {
		case referee.Action:
			t.askAction(learner)
		case referee.Loss:
			turn := r.Turn()
			t.handTo(game.AdversarySide)
			run, err := adversary.Next(turn)
			if t.takeBack(err) {
				t.judge.Lose(run)
			}
		default:
			return
		}
	}
}

func (t *table) propose(ctx context.Context) game.Adversary {
	if t.referee.Awaits() != referee.Proposal {
		return nil
	}
	def, setup := t.match.Adversary, t.referee.Setup()
	var err error
	if setup.Params, err = def.Resolve(t.match.AdversarySettings, ruleVariables(setup.Rules)); err != nil {
		t.mistake = settingsError(game.AdversarySide, def.Info, err)
		return nil
	}
	if t.mistake = t.room.take(t, fileBytes(setup.Params)); t.mistake != nil {
		return nil
	}
	t.handTo(game.AdversarySide)
	proposal, adversary, err := def.New(ctx, setup)
	if t.takeBack(err) {
		t.judge.Propose(proposal)
	}
	return adversary
}

func (t *table) accept(ctx context.Context) game.Learner {
	if t.mistake != nil || t.referee.Awaits() != referee.Acceptance {
		return nil
	}
	def, view := t.match.Learner, t.referee.View()
	view.Arena = desk{t}
	variables := gameVariables(view.Rules, view.Lipschitz, view.Diameter, view.Dimension)
	var err error
	if view.Params, err = def.Resolve(t.match.LearnerSettings, variables); err != nil {
		t.mistake = settingsError(game.LearnerSide, def.Info, err)
		return nil
	}
	if t.mistake = t.room.take(t, 8*view.Dimension+fileBytes(view.Params)); t.mistake != nil {
		return nil
	}
	var users, learners []game.Claim
	if users, t.mistake = evaluateClaims(t.match.Claims, variables); t.mistake != nil {
		return nil
	}
	t.handTo(game.LearnerSide)
	learner, err := def.New(ctx, view)
	if claimant, ok := learner.(game.Claimant); ok && err == nil {
		learners = claimant.Claims()
	}
	if t.takeBack(err) {
		t.judge.Accept(learners, users)
	}
	return learner
}

func (t *table) askAction(learner game.Learner) {
	var action game.Action
	var err error
	var feedback game.Feedback
	t.referee.Feedback(&feedback)
	t.handTo(game.LearnerSide)
	if feedback.Rounds > 0 {
		err = learner.Observe(feedback)
	}
	if err == nil {
		action, err = learner.Act()
	}
	if t.takeBack(err) {
		t.judge.Act(action)
	}
}

// handTo gives a player the move, and starts its clock.
func (t *table) handTo(side game.Side) {
	t.mover = side
	t.moves++
	t.mu.Unlock()
}

// takeBack ends a move, and reports whether the player made it without error.
func (t *table) takeBack(err error) bool {
	t.mu.Lock()
	side := t.mover
	t.mover = ""
	if err == nil {
		return true
	}
	if declined, ok := errors.AsType[*game.Declined](err); ok && t.referee.Round() == 0 {
		t.referee.Skip(side, declined.Reason)
	} else if fault, ok := errors.AsType[*game.Fault](err); ok {
		t.referee.Fail(side, fault.Kind, "%s", fault.Message)
	} else {
		t.referee.Fail(side, game.Crash, "%v", err)
	}
	return false
}

// finish blames a panic on whoever had the move, and sees that the match is over.
func (t *table) finish() {
	side, kind := game.ArenaSide, game.Internal
	if t.mover != "" {
		t.mu.Lock()
		side, kind, t.mover = t.mover, game.Crash, ""
	}
	defer t.mu.Unlock()
	if p := recover(); p != nil {
		t.referee.Fail(side, kind, "panic: %v\n%s", p, debug.Stack())
	}
	t.referee.Fail(side, kind, "the play stopped short")
}

func (t *table) outcome() (game.Result, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.mistake != nil {
		return game.Result{}, t.mistake
	}
	result := t.referee.Result()
	result.Learner = label(t.match.Learner.Info, t.match.LearnerSettings)
	result.Adversary = label(t.match.Adversary.Info, t.match.AdversarySettings)
	if t.journal != nil {
		if err := t.journal.Close(result); err != nil {
			return result, fmt.Errorf("writing the transcript: %w", err)
		}
	}
	return result, nil
}

// A desk is the learner's game.Arena.
type desk struct{ table *table }

func (d desk) Oracle(direction vec.Vector, keepAs game.Handle) (_ []float64, err error) {
	d.table.mu.Lock()
	defer d.leave(&err)
	return d.table.judge.Oracle(direction, keepAs)
}

func (d desk) Project(x []float64) (_ []float64, err error) {
	d.table.mu.Lock()
	defer d.leave(&err)
	return d.table.judge.Project(x)
}

func (d desk) Release(handles ...game.Handle) {
	d.table.mu.Lock()
	defer d.table.mu.Unlock()
	d.table.judge.Release(handles)
}

// leave keeps a panic of the arena's own from being blamed on the learner.
func (d desk) leave(err *error) {
	defer d.table.mu.Unlock()
	if p := recover(); p != nil {
		d.table.referee.Fail(game.ArenaSide, game.Internal, "panic: %v\n%s", p, debug.Stack())
		*err = referee.ErrOver
	}
}
