package referee

import (
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/regret-arena/arena/pkg/game"
	"github.com/regret-arena/arena/pkg/game/domain"
	"github.com/regret-arena/arena/pkg/game/vec"
)

// A board holds the action in play.
type board struct {
	x []float64
	// moved is how far x is from the point that the learner named.
	moved float64
	// hold is how many more rounds x stands.
	hold    int64
	scratch []float64
	// shown is the adversary's own copy of an action, if it has sight.
	shown []float64
}

func newBoard(g game.Game) board {
	return board{x: slices.Clone(g.Start), scratch: make([]float64, len(g.Start))}
}

// Act plays the learner's action.
func (r *Referee) Act(a game.Action) {
	if !r.inTurn(game.LearnerSide, Action, Action) {
		return
	}
	switch {
	case a.Hold < 0:
		r.Fail(game.LearnerSide, game.Protocol, "a hold of %d rounds", a.Hold)
	case a.Hold > 1 && r.terms.Rules.Feedback == game.FullFeedback:
		r.Fail(game.LearnerSide, game.Protocol, "a hold under full feedback, whose losses cannot be summed")
	case a.Change != nil && a.Mixture != nil, a.Coordinates != nil && (a.Change != nil || a.Mixture != nil):
		r.Fail(game.LearnerSide, game.Protocol, "an action in more than one form")
	case a.Mixture != nil:
		r.playMixture(a.Mixture)
	case a.Change != nil:
		r.playChange(*a.Change)
	default:
		r.playCoordinates(a.Coordinates)
	}
	if r.awaits == Nothing {
		return
	}
	r.board.hold = min(max(a.Hold, 1), r.terms.Rules.Horizon-r.result.Rounds)
	r.roundCalls = 0
	r.score.begin(r.board.x)
	if r.terms.Path {
		r.extendPath()
	}
	r.advance()
}

func (r *Referee) playCoordinates(x []float64) {
	b := &r.board
	if err := vec.CheckPoint(x, len(b.x)); err != nil {
		r.reject(game.LearnerSide, game.Protocol, "the action", err)
		return
	}
	// A point next to the ball is moved onto the ball, not just excused, since
	// the ball may be no wider than the tolerance.
	if r.provenSoFar() {
		if b.moved = project(*r.game.Ball, b.x, x); b.moved <= r.tolerance {
			return
		}
	}
	if b.moved = project(r.game.Domain, b.x, x); !(b.moved <= r.tolerance) {
		r.infeasible("the action "+abridge(x), b.moved, "the domain")
	} else if r.provenSoFar() {
		r.loseProof()
	}
}

func (r *Referee) playChange(change vec.Vector) {
	b := &r.board
	if err := change.Check(len(b.x)); err != nil {
		r.reject(game.LearnerSide, game.Protocol, "the change", err)
		return
	}
	if len(change.Values) == 0 {
		return
	}
	// In a box each coordinate is feasible or not by itself.
	if box, ok := r.game.Domain.(domain.Box); ok && !r.provenSoFar() {
		b.moved = 0
		for i, value := range change.All() {
			b.x[i] = box.Clamp(i, value)
			b.moved = math.Hypot(b.moved, value-b.x[i])
		}
		if b.moved > r.tolerance {
			r.infeasible("the changed action", b.moved, "the domain")
		}
		return
	}
	copy(b.scratch, b.x)
	for i, value := range change.All() {
		b.scratch[i] = value
	}
	r.playCoordinates(b.scratch)
}

func (r *Referee) infeasible(what string, distance float64, where string) {
	r.Fail(game.LearnerSide, game.InfeasibleAction, "%s is %.6g away from %s, and rounding excuses only %.3g", what, distance, where, r.tolerance)
}

func (r *Referee) provenSoFar() bool {
	return r.terms.Rules.Access == game.OracleAccess && r.result.Oracle.UnprovenRound == 0
}

func (r *Referee) loseProof() {
	r.result.Oracle.Hull, r.result.Oracle.UnprovenRound = new(game.Unproven), r.Round()
	if r.terms.Rules.HullRequired {
		r.Fail(game.LearnerSide, game.HullUnproven, "the action is neither a mixture nor a point of the ball")
	}
}

// project sets nearest to the point of the set nearest to x, and returns the distance.
func project(set domain.Domain, nearest, x []float64) float64 {
	for i, value := range x {
		// No domain is this far out, and the arithmetic of projecting could overflow.
		if nearest[i] = value; math.Abs(value) > largest {
			return floats.Norm(x, math.Inf(1))
		}
	}
	set.Project(nearest)
	if slices.Equal(nearest, x) {
		return 0
	}
	return floats.Distance(nearest, x, 2)
}

func abridge(x []float64) string {
	const shown = 4
	if len(x) > shown {
		text := fmt.Sprintf("%.6g", x[:shown])
		return text[:len(text)-1] + " …]"
	}
	return fmt.Sprintf("%.6g", x)
}
