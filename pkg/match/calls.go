package match

import (
	"errors"
	"runtime/debug"

	"github.com/regret-arena/arena/pkg/game"
	"github.com/regret-arena/arena/pkg/game/vec"
	"github.com/regret-arena/arena/pkg/internal/referee"
)

// learnerCalls is the learner's game.Arena. It makes a move of each call.
type learnerCalls struct{ driver *driver }

var errOver = errors.New("the match is over")

func (c learnerCalls) Oracle(direction vec.Vector, keepAs game.Handle) ([]float64, error) {
	return c.call(&referee.Move{Kind: referee.OracleCall, Direction: direction, KeepAs: keepAs})
}

func (c learnerCalls) Project(x []float64) ([]float64, error) {
	return c.call(&referee.Move{Kind: referee.ProjectCall, Point: x})
}

func (c learnerCalls) Release(handles ...game.Handle) {
	// If this ends the match, the learner finds out at its next call.
	_, _ = c.call(&referee.Move{Kind: referee.Release, Handles: handles})
}

func (c learnerCalls) call(m *referee.Move) (point []float64, err error) {
	d := c.driver
	d.mu.Lock()
	defer d.mu.Unlock()
	defer func() {
		// The learner is thinking, but a panic in here is the arena's own.
		if p := recover(); p != nil {
			d.step(referee.Fail(game.ArenaSide, game.Internal, "panic: %v\n%s", p, debug.Stack()))
			err = errOver
		}
	}()
	reply := d.step(m)
	if reply.Over {
		return nil, errOver
	}
	return reply.Point, nil
}
