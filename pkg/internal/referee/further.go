package referee

import (
	"github.com/regret-arena/arena/pkg/game"
	"github.com/regret-arena/arena/pkg/game/vec"
	"github.com/regret-arena/arena/pkg/internal/measure"
)

// further is the state of the further rules: delay, noise, probes, predictions and constraints.
// A match that has none of them has no such state, and pays for one comparison a move.
type further struct {
	mail   mailbox
	probes []probe
	// noise and constraint are nil in a match without them.
	noise      *noise
	constraint *constraint
	// due is the round after whose action the feedback of the action in play arrives.
	due int64
	// news is what the learner is told before its next action.
	news News
}

// News is what a learner is told before an action, under the further rules.
type News struct {
	// Arrivals has the feedback that has arrived since the last action, in order.
	Arrivals []game.Feedback
	// Prediction is nil unless the adversary sent one with the last round's loss.
	Prediction *vec.Vector
}

// requireFurtherRules skips the match unless both players know each of its rules.
func (r *Referee) requireFurtherRules() {
	rules := r.terms.Rules
	if rules.Noise > 0 && rules.Feedback == game.FullFeedback && !r.isOver() {
		r.skip(game.LearnerSide, "it needs full feedback, which does not go with noise")
	}
	if rules.Delay > 0 {
		r.requireOfBoth(game.KnowsDelay, "the rules delay feedback")
	}
	if rules.Noise > 0 {
		r.requireOfBoth(game.KnowsNoise, "the rules add noise to feedback")
	}
	if rules.Probes > 0 {
		r.requireOfBoth(game.KnowsProbes, "the rules allow probes")
	}
}

// newFurther returns nil if the rules and the game have none of them. A prediction may still come.
func (r *Referee) newFurther() *further {
	rules := r.terms.Rules
	if rules.Delay == 0 && rules.Noise == 0 && rules.Probes == 0 && !r.game.Constrained {
		return nil
	}
	f := new(further)
	if rules.Noise > 0 {
		f.noise = newNoise(rules.Noise, r.secret("noise"))
	}
	if r.game.Constrained {
		f.constraint = &constraint{round: newRound(r.result.Dimension, r.hidden)}
	}
	return f
}

func hasFurther(run *game.Run) bool {
	return len(run.Constraint) > 0 || run.Prediction != nil || run.Delay != nil
}

// beginFurther gets ready for a new action, which has these probes.
func (r *Referee) beginFurther(probes [][]float64) {
	r.takeProbes(probes)
	if r.isOver() {
		return
	}
	f := r.play.further
	f.due = 0
	if f.constraint != nil {
		f.constraint.begin(r.play.action.x)
	}
}

// takeFurther checks what came with a loss, and keeps it for that loss's rounds.
func (r *Referee) takeFurther(run *game.Run) {
	if r.play.further == nil {
		r.play.further = new(further)
	}
	span := &r.play.measures.span
	span.Delay, span.Prediction, span.Constraint = r.terms.Rules.Delay, run.Prediction, run.Constraint
	if run.Delay != nil {
		span.Delay = *run.Delay
	}
	if span.Delay < 0 || span.Delay > r.terms.Rules.Delay {
		r.fail(
			game.AdversarySide,
			game.Protocol,
			"a delay of %d rounds, and the rules allow %d",
			span.Delay,
			r.terms.Rules.Delay,
		)
	}
	if run.Prediction != nil {
		if err := run.Prediction.Check(r.result.Dimension); err != nil {
			r.reject(game.AdversarySide, game.BadLoss, "the prediction", err)
		}
		r.require(game.LearnerSide, game.ReadsPredictions, "the adversary sends predictions")
	}
	if len(run.Constraint) > 0 && !r.isOver() {
		r.checkConstraint(run.Constraint)
	}
}

// scoreFurther evaluates a span's constraint and probes, before the span is noted.
func (r *Referee) scoreFurther(span *measure.Span) {
	f := r.play.further
	f.due = max(f.due, r.result.Rounds+span.Rounds+span.Delay)
	if f.constraint != nil {
		r.scoreConstraint(span)
	}
	if !r.isOver() {
		r.scoreProbes(span)
	}
}

// endFurther posts the feedback of the action that has just ended, and collects all that has arrived.
// A held action has one feedback, which arrives when that of each of its rounds would have.
func (r *Referee) endFurther() {
	f := r.play.further
	before := f.mail.bytes
	if f.due < r.terms.Rules.Horizon {
		f.mail.post(r.newLetter())
	}
	f.news.Arrivals = f.mail.collect(f.news.Arrivals[:0], r.result.Rounds)
	f.news.Prediction = r.play.measures.span.Prediction
	if f.mail.bytes != before {
		r.reserve(game.ArenaSide, "the feedback that is delayed", f.mail.bytes-before)
	}
}

// newLetter returns the feedback of the action that has just ended, in memory of its own.
func (r *Referee) newLetter() *letter {
	f := r.play.further
	l := &letter{due: f.due}
	r.Feedback(&l.feedback)
	for _, p := range f.probes {
		l.feedback.Probes = append(l.feedback.Probes, p.total.Value())
	}
	l.keep(&l.feedback)
	if f.noise != nil {
		f.noise.add(&l.feedback, r.terms.Rules.Feedback, r.result.Dimension)
	}
	if f.constraint != nil {
		l.feedback.Constraint = f.constraint.feedback(l.feedback.Round, r.terms.Rules.Feedback)
		l.keep(l.feedback.Constraint)
		l.bytes += vectorBytes(l.feedback.Constraint.Gradient)
	}
	l.bytes += vectorBytes(l.feedback.Gradient) + 8*int64(len(f.probes))
	return l
}
