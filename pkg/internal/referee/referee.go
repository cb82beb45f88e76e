// Package referee holds the rules of a match, as a deterministic state machine
// with no I/O, clock or goroutine. Every way of playing drives this one machine.
//
// The driver asks what the referee Awaits, and brings it that move:
//
//	Proposal    Propose
//	Acceptance  Accept, after any calls to Oracle, Project and Release
//	Action      Act, after any such calls
//	Loss        Lose
//
// A move that breaks a rule ends the match, and the first ending stands.
// Players get only what Setup, View, Turn, Feedback and the calls return, so
// those are where feedback, access and sight are enforced.
package referee

import (
	"cmp"
	"crypto/hmac"
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"fmt"

	"github.com/regret-arena/arena/pkg/game"
	"github.com/regret-arena/arena/pkg/game/domain"
	"github.com/regret-arena/arena/pkg/game/vec"
	"github.com/regret-arena/arena/pkg/internal/confirm"
)

// A Move is what the referee awaits.
type Move int

// The moves, in the order that they first come.
const (
	Proposal Move = iota
	Acceptance
	Action
	Loss
	Nothing // the match is over
)

// Terms are what is settled before a match.
type Terms struct {
	// Rules must be valid.
	Rules game.Rules
	Needs game.Needs
	Seed  uint64
	// Salt keys the players' seeds.
	Salt string
	// Curve and Path ask for those parts of the result.
	Curve, Path bool
	// Reserve asks for that many more bytes, or returns them if negative. It may
	// be nil, for no limit.
	Reserve func(bytes int64) error
	// Format1 selects the rules of a transcript of format 1, which format1.go lists.
	Format1 bool
}

// A Referee judges one match. It is not safe for concurrent use.
type Referee struct {
	terms  Terms
	awaits Move
	result game.Result // Rounds, MaxGradient and Oracle are kept up as play goes

	game   game.Game // with its defaults filled in
	claims []claim
	precision
	// domainDiameter may be less than the game's D.
	domainDiameter float64
	confirmed      *confirm.Losses
	ledger         ledger
	board          board
	score          score
	// Calls made since the last action.
	roundCalls int64
	reserved   int64
	checkpoint int64
}

// New returns a referee that awaits a Proposal, or Nothing if the rules do not
// meet the learner's needs.
func New(terms Terms) *Referee {
	rules := &terms.Rules
	terms.Needs.Feedback = cmp.Or(terms.Needs.Feedback, game.GradientFeedback)
	rules.Feedback = cmp.Or(rules.Feedback, terms.Needs.Feedback)
	*rules = rules.WithDefaults()

	r := &Referee{terms: terms, checkpoint: 1, result: game.Result{Format: game.ResultFormat, Rules: *rules, Seed: terms.Seed}}
	if !rules.Feedback.Includes(terms.Needs.Feedback) {
		r.Skip(game.LearnerSide, fmt.Sprintf("it needs %s feedback, and the rules give %s feedback", terms.Needs.Feedback, rules.Feedback))
	}
	if (terms.Needs.Domain || terms.Needs.Geometry) && rules.Access == game.OracleAccess {
		r.Skip(game.LearnerSide, "it needs open access to the domain, and the rules give oracle access")
	}
	return r
}

// Awaits returns the next move.
func (r *Referee) Awaits() Move { return r.awaits }

// Round returns the round in play, or 0 before the first.
func (r *Referee) Round() int64 {
	if r.awaits < Action {
		return 0
	}
	return min(r.result.Rounds+1, r.terms.Rules.Horizon)
}

// Tally returns the learner's total loss and oracle calls so far.
func (r *Referee) Tally() (loss float64, calls int64) {
	return r.score.total.Value(), r.result.Oracle.Calls
}

// Rounding bounds the error in the total loss so far, but for its constants.
func (r *Referee) Rounding() float64 { return r.score.rounding }

// Diameter returns the game's D, or 0 before there is one.
func (r *Referee) Diameter() float64 { return r.result.Diameter }

// seed returns a player's seed. Neither player learns the match's seed, from
// which it could work out the other's.
func (r *Referee) seed(role game.Side) uint64 {
	mac := hmac.New(sha256.New, []byte("regret-arena"+r.terms.Salt))
	mac.Write(binary.BigEndian.AppendUint64([]byte(role), r.terms.Seed))
	// 53 bits survive a language whose only numbers are doubles.
	return binary.BigEndian.Uint64(mac.Sum(nil)) >> 11
}

// Skip ends the match because a player will not play it.
func (r *Referee) Skip(side game.Side, reason string) {
	if r.awaits != Nothing {
		r.result.Skip = &game.Skip{Side: side, Reason: reason}
		r.end(game.Skipped)
	}
}

// Fail ends the match with a fault in the round in play.
func (r *Referee) Fail(side game.Side, kind game.FaultKind, format string, args ...any) {
	if r.awaits != Nothing {
		r.result.Fault = &game.Fault{Side: side, Kind: kind, Round: r.Round(), Message: fmt.Sprintf(format, args...)}
		r.end(kind.Outcome())
	}
}

// reject ends the match for a malformed value. Errors that have a kind of fault
// of their own get it.
func (r *Referee) reject(side game.Side, otherwise game.FaultKind, what string, err error) {
	kind := otherwise
	switch {
	case errors.Is(err, domain.ErrTooLarge):
		kind = game.Limit
	case otherwise == game.BadGame:
	case errors.Is(err, vec.ErrNotFinite):
		kind = game.NotFinite
	case errors.Is(err, vec.ErrDimension):
		kind = game.WrongDimension
	}
	r.Fail(side, kind, "%s: %v", what, err)
}

// inTurn reports whether one of the moves is awaited, and ends the match if not.
func (r *Referee) inTurn(side game.Side, first, last Move) bool {
	if r.awaits < first || r.awaits > last {
		r.Fail(side, game.Protocol, "it moved out of turn")
		return false
	}
	return true
}

// reserve accounts for memory that a player makes the arena hold.
func (r *Referee) reserve(side game.Side, what string, bytes int64) bool {
	if r.terms.Reserve != nil {
		if err := r.terms.Reserve(bytes); err != nil {
			r.Fail(side, game.Limit, "storing %s: %v", what, err)
			return false
		}
	}
	r.reserved += bytes
	return true
}

func (r *Referee) end(outcome game.Outcome) {
	r.awaits, r.result.Outcome = Nothing, outcome
	r.reserve(game.ArenaSide, "nothing", -r.reserved)
	r.ledger, r.board, r.score = ledger{}, board{}, score{total: r.score.total, rounding: r.score.rounding}
}

// Result returns what came of a match that is over.
func (r *Referee) Result() game.Result {
	result := r.result
	result.Claims = make([]game.Judgement, len(r.claims))
	for i, c := range r.claims {
		result.Claims[i] = r.judge(c)
	}
	return result
}
