package referee

import (
	"fmt"
	"slices"

	"github.com/regret-arena/arena/pkg/game"
	"github.com/regret-arena/arena/pkg/game/vec"
)

// action is the learner's action in play.
type action struct {
	x []float64
	// moved is how far x is from the point that the learner named.
	moved float64
	// roundsLeft is how many more rounds x is held for.
	roundsLeft int64
	// shown is the adversary's own copy of the last action that it may see.
	shown   []float64
	scratch []float64
}

func newAction(start []float64) action {
	return action{x: slices.Clone(start), scratch: make([]float64, len(start))}
}

func (a *action) show() { a.shown = append(a.shown[:0], a.x...) }

// act plays the learner's action.
func (r *Referee) act(a *game.Action) {
	switch {
	case a.Hold < 0:
		r.fail(game.LearnerSide, game.Protocol, "a hold of %d rounds", a.Hold)
	case a.Hold > 1 && r.terms.Rules.Feedback == game.FullFeedback:
		r.fail(game.LearnerSide, game.Protocol, "a hold under full feedback, whose losses cannot be summed")
	case hasSeveralForms(a):
		r.fail(game.LearnerSide, game.Protocol, "an action in more than one form")
	case a.Mixture != nil:
		r.playMixture(a.Mixture)
	case a.Change != nil:
		r.playChange(*a.Change)
	default:
		r.playCoordinates(a.Coordinates)
	}
	if r.isOver() {
		return
	}
	p := r.play
	p.action.roundsLeft = min(max(a.Hold, 1), r.terms.Rules.Horizon-r.result.Rounds)
	p.roundCalls = 0
	p.round.begin(p.action.x)
	if r.terms.Path {
		r.extendPath()
	}
	r.advance()
}

func hasSeveralForms(a *game.Action) bool {
	if a.Coordinates != nil {
		return a.Change != nil || a.Mixture != nil
	}
	return a.Change != nil && a.Mixture != nil
}

func (r *Referee) playCoordinates(x []float64) {
	a := &r.play.action
	if err := vec.CheckPoint(x, len(a.x)); err != nil {
		r.reject(game.LearnerSide, game.Protocol, "the action", err)
		return
	}
	// A point next to the ball is moved onto the ball. Just to excuse it would
	// not do, since the ball may be no wider than the tolerance.
	if r.hullIsProven() {
		a.moved = project(*r.game.Ball, a.x, x)
		if a.moved <= r.precision.tolerance {
			return
		}
	}
	a.moved = r.play.body.project(a.x, x)
	switch {
	case a.moved > 0 && r.isUnbounded():
		r.fail(game.LearnerSide, game.InfeasibleAction, "the action %s has a coordinate beyond %g", abridge(x), largest)
	case !(a.moved <= r.precision.tolerance):
		r.failAsInfeasible("the action "+abridge(x), a.moved, "the domain")
	case r.hullIsProven():
		r.markHullUnproven()
	}
}

func (r *Referee) playChange(change vec.Vector) {
	a := &r.play.action
	if err := change.Check(len(a.x)); err != nil {
		r.reject(game.LearnerSide, game.Protocol, "the change", err)
		return
	}
	if len(change.Values) == 0 {
		return
	}
	// While the hull rule is proven, the whole point has to be checked against the ball.
	if !r.hullIsProven() {
		if distance, done := r.play.body.projectChange(a.x, change); done {
			a.moved = distance
			if distance > r.precision.tolerance {
				r.failAsInfeasible("the changed action", distance, "the domain")
			}
			return
		}
	}
	copy(a.scratch, a.x)
	for i, value := range change.All() {
		a.scratch[i] = value
	}
	r.playCoordinates(a.scratch)
}

func (r *Referee) failAsInfeasible(what string, distance float64, set string) {
	r.fail(game.LearnerSide, game.InfeasibleAction,
		"%s is %.6g away from %s, and rounding excuses only %.3g", what, distance, set, r.precision.tolerance)
}

// hullIsProven reports whether every action so far is proven to obey the hull rule.
func (r *Referee) hullIsProven() bool {
	return r.terms.Rules.Access == game.OracleAccess && r.result.Oracle.UnprovenRound == 0
}

func (r *Referee) markHullUnproven() {
	r.result.Oracle.Hull = new(game.Unproven)
	r.result.Oracle.UnprovenRound = r.round()
	if r.terms.Rules.HullRequired {
		r.fail(game.LearnerSide, game.HullUnproven, "the action is neither a mixture nor a point of the ball")
	}
}

func abridge(x []float64) string {
	const shown = 4
	if len(x) > shown {
		text := fmt.Sprintf("%.6g", x[:shown])
		return text[:len(text)-1] + " …]"
	}
	return fmt.Sprintf("%.6g", x)
}
