package referee

import (
	"cmp"
	"fmt"
	"math"

	"github.com/regret-arena/arena/pkg/game"
	"github.com/regret-arena/arena/pkg/game/vec"
)

const maxClaims = 100

type claim struct {
	side game.Side
	game.Claim
}

func (r *Referee) addClaims(side game.Side, kind game.FaultKind, claims []game.Claim) bool {
	if len(claims) > maxClaims {
		r.Fail(side, game.Limit, "%d claims are past the limit of %d", len(claims), maxClaims)
		return false
	}
	for _, c := range claims {
		c.Mode, c.Assumes.Calls = cmp.Or(c.Mode, game.Pathwise), clone(c.Assumes.Calls)
		switch {
		case math.IsNaN(c.Bound):
			r.Fail(side, kind, "the bound of its claim %q is not a number", c.Name)
		case c.Mode == game.WithProbability:
			if !(c.Probability > 0 && c.Probability <= 1) {
				r.Fail(side, kind, "the probability of its claim %q is %v", c.Name, c.Probability)
			}
		case c.Mode == game.Pathwise, c.Mode == game.InExpectation:
			c.Probability = 0
		default:
			r.Fail(side, kind, "its claim %q has the unknown mode %q", c.Name, c.Mode)
		}
		if r.awaits == Nothing {
			return false
		}
		r.claims = append(r.claims, claim{side, c})
	}
	return true
}

func (r *Referee) judge(c claim) game.Judgement {
	j := Judge(r.result, c.side, c.Claim)
	if broken := r.brokenAssumption(c.Assumes); broken != "" && r.result.Regret != nil {
		j.Verdict, j.Reason = game.NotApplicable, "it assumes "+broken
	}
	return j
}

// Judge judges a claim whose assumptions hold.
func Judge(result game.Result, side game.Side, c game.Claim) game.Judgement {
	j := game.Judgement{Side: side, Name: c.Name, Mode: c.Mode, Probability: c.Probability}
	if vec.Finite(c.Bound) {
		j.Bound = &c.Bound
	}
	j.Verdict, j.Reason = verdict(result, claim{side, c})
	return j
}

func verdict(result game.Result, c claim) (_ game.Verdict, reason string) {
	regret := result.Regret
	if regret == nil {
		return game.Undecided, "the match was not completed"
	}

	// Negated, a floor is judged as a ceiling is.
	bound, least, most := c.Bound, regret.Lower, math.Inf(1)
	if regret.Upper != nil {
		most = *regret.Upper
	}
	if c.side == game.AdversarySide {
		bound, least, most = -bound, -most, -least
	}
	// The bound may rest on a G and a D that are each short by the slack.
	violated := least > bound && (math.IsInf(bound, -1) || least-bound > regret.Rounding+4*slack*math.Abs(bound))
	trivial := result.Lipschitz * result.Diameter * float64(result.Horizon)
	switch {
	case violated && c.Mode == game.Pathwise:
		return game.Refuted, ""
	case violated:
		return game.Undecided, "this match misses it, but it is not claimed of every match"
	case bound >= trivial*(1-roundoff):
		return game.Vacuous, fmt.Sprintf("it is no better than GDT = %.6g", trivial)
	case most <= bound:
		return game.Held, ""
	case least > bound:
		return game.Undecided, "the regret is within rounding of it"
	case regret.Upper == nil:
		return game.Undecided, "the regret has no upper end"
	}
	return game.Undecided, "it lies within the regret's interval"
}

// brokenAssumption names the first assumption that the match fails.
func (r *Referee) brokenAssumption(a game.Assumptions) string {
	compatible := true
	if r.hidden() != nil {
		_, compatible = r.hidden().Regularizer()
	}
	use := r.result.Oracle
	switch {
	case a.Convex && r.hidden() != nil:
		return "convex losses"
	case a.Compatible && !compatible:
		return "a geometry known to be compatible, with a convex image"
	case a.Regular && (r.game.Geometry == nil || r.game.Geometry.Regularity() == nil):
		return "a geometry whose regularizer is 1-strongly convex"
	case a.Sight != "" && !a.Sight.Includes(r.game.Sight):
		return fmt.Sprintf("an adversary with sight %s, and this one has %s", a.Sight, r.game.Sight)
	case a.HullProven && !r.provenSoFar():
		return "that the hull rule is proven"
	case a.Calls != nil && use.Calls > *a.Calls:
		return fmt.Sprintf("at most %d oracle calls, and the learner made %d", *a.Calls, use.Calls)
	}
	return r.curvature.broken(a)
}
