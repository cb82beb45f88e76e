package referee

import (
	"math"

	"gonum.org/v1/gonum/floats"

	"github.com/regret-arena/arena/pkg/game"
	"github.com/regret-arena/arena/pkg/game/vec"
)

// callOracle answers a call, or ends the match and returns nil. It is the
// learner's only path to the oracle, and so the one place where calls are counted.
func (r *Referee) callOracle(direction vec.Vector, keepAs game.Handle) []float64 {
	r.countCall()
	if r.isOver() {
		return nil
	}
	slope := r.play.action.scratch
	if err := direction.Check(len(slope)); err != nil {
		r.reject(game.LearnerSide, game.Protocol, "the oracle's direction", err)
		return nil
	}
	// Only the direction matters, and a power of two scales it exactly.
	_, exponent := math.Frexp(floats.Norm(direction.Values, math.Inf(1)))
	clear(slope)
	direction.AddTo(slope, math.Ldexp(1, -max(exponent, -1000)))

	vertex := r.play.body.minimize(slope)
	r.keep(keepAs, vertex)
	if r.isOver() {
		return nil
	}
	reply := make([]float64, len(slope))
	vertex.AddTo(reply, 1)
	return reply
}

// countCall counts a call, and ends the match if it is over a budget.
func (r *Referee) countCall() {
	rules, use := &r.terms.Rules, &r.result.Oracle
	use.Calls++
	r.play.roundCalls++
	inRound := r.play.roundCalls
	use.MaxPerRound = max(use.MaxPerRound, inRound)
	switch {
	case rules.Budget != nil && use.Calls > *rules.Budget:
		r.fail(game.LearnerSide, game.TotalBudget,
			"oracle call %d of the match is over the budget of %d", use.Calls, *rules.Budget)
	case rules.RoundBudget != nil && inRound > *rules.RoundBudget:
		r.fail(game.LearnerSide, game.RoundBudget,
			"oracle call %d of the round is over the budget of %d", inRound, *rules.RoundBudget)
	}
}

// callProject answers a call for the nearest point of the domain, or ends the match and returns nil.
func (r *Referee) callProject(x []float64) []float64 {
	if r.terms.Rules.Access != game.OpenAccess {
		r.fail(game.LearnerSide, game.Protocol, "a call for a projection under oracle access")
		return nil
	}
	if err := vec.CheckPoint(x, r.result.Dimension); err != nil {
		r.reject(game.LearnerSide, game.Protocol, "the point to project", err)
		return nil
	}
	if floats.Norm(x, math.Inf(1)) > largest {
		r.fail(game.LearnerSide, game.Limit, "the point to project has a coordinate past the limit of %g", largest)
		return nil
	}
	nearest := make([]float64, len(x))
	r.play.body.project(nearest, x)
	return nearest
}
