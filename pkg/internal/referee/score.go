package referee

import (
	"math"

	"gonum.org/v1/gonum/floats"

	"github.com/regret-arena/arena/pkg/game"
	"github.com/regret-arena/arena/pkg/game/geometry"
	"github.com/regret-arena/arena/pkg/game/loss"
	"github.com/regret-arena/arena/pkg/game/vec"
	"github.com/regret-arena/arena/pkg/internal/hindsight"
)

// A score evaluates losses at the action in play, and adds them up.
type score struct {
	hidden *geometry.Geometry
	// z is where losses are evaluated: q(x), or x itself.
	z []float64
	// slope is a loss's gradient in z, and gradient in x if that differs.
	slope    *vec.Sum
	gradient []float64

	// The loss in play, and how many more rounds it stands.
	loss loss.Loss
	run  int64

	// The feedback on the action in play.
	heldRounds   int64
	heldValue    hindsight.Total
	heldGradient *vec.Sum
	// An action of one round has no sum to take, and its gradient is just this.
	soleGradient vec.Vector

	// total is the learner's loss, and varying is that less the losses' constants.
	total, varying hindsight.Total
	space          *hindsight.Space
	history        *hindsight.History
	historyBytes   int64
	// rounding bounds the error of the sums so far, and moved adds up how far actions were moved.
	rounding, moved float64
	// format1Magnitude stands in for rounding under format 1.
	format1Magnitude, format1Reach float64
}

func newScore(g game.Game, hidden *geometry.Geometry, space *hindsight.Space) score {
	d := g.Domain.Dimension()
	s := score{hidden: hidden, slope: vec.NewSum(d), heldGradient: vec.NewSum(d), space: space, history: hindsight.NewHistory(space)}
	s.format1Reach = floats.Norm(g.Ball.Centre, 2) + g.Diameter
	if hidden != nil {
		s.z, s.gradient = make([]float64, d), make([]float64, d)
	}
	return s
}

// begin readies the score for a new action.
func (s *score) begin(x []float64) {
	if s.hidden == nil {
		s.z = x
	} else {
		s.hidden.Apply(s.z, x)
	}
	s.heldRounds, s.heldValue = 0, hindsight.Total{}
}

// evaluate returns the loss in play at x, and its gradient in x.
func (s *score) evaluate(x []float64) (value float64, gradient vec.Vector) {
	// The commonest loss of all has a gradient that needs no adding up.
	if s.hidden != nil && len(s.loss) == 1 {
		if linear, ok := s.loss[0].(loss.Linear); ok && len(linear.Coefficients.Values) == len(x) {
			s.hidden.Pull(s.gradient, x, s.z, linear.Coefficients.Values)
			return linear.Coefficients.Dot(s.z) + linear.Constant, vec.Dense(s.gradient)
		}
	}
	s.slope.Reset()
	value, gradient = s.loss.Evaluate(s.z, s.slope), s.slope.Vector()
	if s.hidden == nil {
		return value, gradient
	}
	if !gradient.IsDense() {
		gradient.Values = gradient.Expand(len(x))
	}
	s.hidden.Pull(s.gradient, x, s.z, gradient.Values)
	return value, vec.Dense(s.gradient)
}

// Turn returns what the adversary may know when a Loss is awaited.
func (r *Referee) Turn() game.Turn {
	if r.game.Sight == game.CurrentSight {
		r.show()
	}
	return game.Turn{Round: r.Round(), Action: r.board.shown}
}

func (r *Referee) show() { r.board.shown = append(r.board.shown[:0], r.board.x...) }

// Lose plays the adversary's next loss, which the referee reads until it awaits another.
func (r *Referee) Lose(run game.Run) {
	if !r.inTurn(game.AdversarySide, Loss, Loss) {
		return
	}
	if run.Rounds < 0 || (run.Rounds > 1 && r.game.Sight != game.NoSight) {
		r.Fail(game.AdversarySide, game.Protocol, "a run of %d rounds, with %s sight", run.Rounds, r.game.Sight)
		return
	}
	if err := run.Loss.Check(r.result.Dimension); err != nil {
		r.reject(game.AdversarySide, game.BadLoss, "the loss", err)
		return
	}
	r.confirmed.Note(run.Loss, r.board.x)
	r.score.loss, r.score.run = run.Loss, max(run.Rounds, 1)
	r.advance()
}

// advance scores the rounds that have both an action and a loss.
func (r *Referee) advance() {
	for r.board.hold > 0 && r.score.run > 0 {
		if !r.scoreRounds(min(r.board.hold, r.score.run, r.checkpoint-r.result.Rounds)) {
			return
		}
		if r.result.Rounds == r.checkpoint {
			r.passCheckpoint()
		}
	}
	switch {
	case r.result.Rounds == r.terms.Rules.Horizon:
		r.complete()
	case r.board.hold > 0:
		r.awaits = Loss
	default:
		r.awaits = Action
	}
}

// scoreRounds scores rounds that all have the same action and loss.
func (r *Referee) scoreRounds(rounds int64) bool {
	s, b, n := &r.score, &r.board, float64(rounds)
	value, gradient := s.evaluate(b.x)
	steepness := gradient.Norm()
	if !r.audit(value, steepness) {
		return false
	}
	if err := s.history.Add(s.loss, n); err != nil {
		r.Fail(game.ArenaSide, game.Internal, "%v", err)
		return false
	}
	if grown := s.history.Bytes() - s.historyBytes; grown != 0 {
		if !r.reserve(game.AdversarySide, "its losses", grown) {
			return false
		}
		s.historyBytes += grown
	}
	s.total.Add(n * value)
	if r.terms.Format1 {
		s.varying.Add(n * value)
		s.format1Magnitude += n * format1Magnitude(value, steepness, s.format1Reach)
	} else {
		s.varying.Add(n * hindsight.WithoutConstants(s.loss, s.z, value))
	}
	s.rounding += n * s.space.Rounding(s.loss, s.z)
	s.moved += n * b.moved

	switch {
	case s.heldRounds == 0 && b.hold == 1:
		s.soleGradient = gradient
	case s.heldRounds == 0:
		s.heldGradient.Reset()
		fallthrough
	default:
		s.heldGradient.Add(n, gradient)
	}
	s.heldRounds += rounds
	s.heldValue.Add(n * value)
	if r.game.Sight == game.PastSight {
		r.show()
	}
	b.hold, s.run, r.result.Rounds = b.hold-rounds, s.run-rounds, r.result.Rounds+rounds
	return true
}

// audit holds the adversary to the constants that it declared.
func (r *Referee) audit(value, steepness float64) bool {
	if !vec.Finite(value) || !vec.Finite(steepness) {
		r.Fail(game.AdversarySide, game.NotFinite, "at the action the loss is %v, with a gradient of length %v", value, steepness)
		return false
	}
	r.result.MaxGradient = max(r.result.MaxGradient, steepness)
	switch bound := r.game.LossBound; {
	case steepness > r.game.Lipschitz*(1+r.slack):
		r.Fail(game.AdversarySide, game.Lipschitz, "the gradient at the action has length %v, above G = %v", steepness, r.game.Lipschitz)
	case bound != nil && math.Abs(value) > *bound*(1+r.slack):
		r.Fail(game.AdversarySide, game.BadLoss, "the loss at the action is %v, beyond its bound of %v", value, *bound)
	}
	return r.awaits != Nothing
}

// Feedback fills in what the learner may know when an Action is awaited, after
// the first. It is valid until that action is played.
func (r *Referee) Feedback(feedback *game.Feedback) {
	s, kind := &r.score, r.terms.Rules.Feedback
	feedback.Rounds, feedback.Value = s.heldRounds, s.heldValue.Value()
	switch {
	case kind == game.BanditFeedback:
	case s.heldRounds == 1:
		feedback.Gradient = s.soleGradient
	default:
		feedback.Gradient = s.heldGradient.Vector()
	}
	if kind == game.FullFeedback {
		feedback.Loss = s.loss
	}
}
