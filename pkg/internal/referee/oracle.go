package referee

import (
	"errors"
	"math"

	"gonum.org/v1/gonum/floats"

	"github.com/regret-arena/arena/pkg/game"
	"github.com/regret-arena/arena/pkg/game/vec"
)

// ErrOver answers a call that ended the match, or came after its end.
var ErrOver = errors.New("the match is over")

// Oracle answers a call. It is the learner's only path to the oracle, and so
// the one place where calls are counted.
func (r *Referee) Oracle(direction vec.Vector, keepAs game.Handle) ([]float64, error) {
	if !r.inTurn(game.LearnerSide, Acceptance, Action) || !r.meter() {
		return nil, ErrOver
	}
	slope := r.board.scratch
	if err := direction.Check(len(slope)); err != nil {
		r.reject(game.LearnerSide, game.Protocol, "the oracle's direction", err)
		return nil, ErrOver
	}
	// Only the direction matters, and a power of two scales it exactly.
	_, exponent := math.Frexp(floats.Norm(direction.Values, math.Inf(1)))
	clear(slope)
	direction.AddTo(slope, math.Ldexp(1, -max(exponent, -1000)))

	vertex := r.game.Domain.Minimize(slope)
	if !r.keep(keepAs, vertex) {
		return nil, ErrOver
	}
	reply := make([]float64, len(slope))
	vertex.AddTo(reply, 1)
	return reply, nil
}

func (r *Referee) meter() bool {
	rules, use := r.terms.Rules, &r.result.Oracle
	use.Calls++
	r.roundCalls++
	use.MaxPerRound = max(use.MaxPerRound, r.roundCalls)
	switch {
	case rules.Budget != nil && use.Calls > *rules.Budget:
		r.Fail(game.LearnerSide, game.TotalBudget, "oracle call %d of the match is over the budget of %d", use.Calls, *rules.Budget)
	case rules.RoundBudget != nil && r.roundCalls > *rules.RoundBudget:
		r.Fail(game.LearnerSide, game.RoundBudget, "oracle call %d of the round is over the budget of %d", r.roundCalls, *rules.RoundBudget)
	}
	return r.awaits != Nothing
}

// Project answers a call for the nearest point of the domain.
func (r *Referee) Project(x []float64) ([]float64, error) {
	if !r.inTurn(game.LearnerSide, Acceptance, Action) {
		return nil, ErrOver
	}
	if r.terms.Rules.Access != game.OpenAccess {
		r.Fail(game.LearnerSide, game.Protocol, "a call for a projection under oracle access")
		return nil, ErrOver
	}
	if err := vec.CheckPoint(x, r.result.Dimension); err != nil {
		r.reject(game.LearnerSide, game.Protocol, "the point to project", err)
		return nil, ErrOver
	}
	if floats.Norm(x, math.Inf(1)) > largest {
		r.Fail(game.LearnerSide, game.Limit, "the point to project has a coordinate past the limit of %g", largest)
		return nil, ErrOver
	}
	nearest := make([]float64, len(x))
	project(r.game.Domain, nearest, x)
	return nearest, nil
}
