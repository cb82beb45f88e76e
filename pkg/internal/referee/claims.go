package referee

import (
	"cmp"
	"fmt"
	"math"

	"github.com/regret-arena/arena/base/verdict"
	"github.com/regret-arena/arena/pkg/game"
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
		case c.Assumes.Sight != "" && !c.Assumes.Sight.Includes(game.NoSight) && !r.terms.Format1:
			r.Fail(side, kind, "its claim %q assumes the unknown sight %q", c.Name, c.Assumes.Sight)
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

// watchAssumptions has the losses checked for what the claims assume of them,
// unless the game alone rules a claim out.
func (r *Referee) watchAssumptions() {
	for _, c := range r.claims {
		if r.brokenByGame(c.Assumes) == "" {
			r.confirmed.Watch(c.Assumes)
		}
	}
}

func (r *Referee) judge(c claim) game.Judgement {
	judge := verdict.Judge
	if r.terms.Format1 {
		judge = format1Judge
	}
	j := judge(r.result, c.side, c.Claim)
	if r.result.Regret == nil {
		return j
	}
	broken := cmp.Or(r.brokenByGame(c.Assumes), r.brokenByPlay(c.Assumes))
	if broken != "" {
		j.Verdict, j.Reason = game.NotApplicable, "it assumes "+broken
	}
	return j
}

// brokenByGame names the first assumption that the game fails before any play, or returns "".
func (r *Referee) brokenByGame(a game.Assumptions) string {
	compatible := true
	if r.hidden() != nil {
		_, compatible = r.hidden().Regularizer()
	}
	switch {
	case a.Convex && r.hidden() != nil:
		return "convex losses"
	case a.Compatible && !compatible:
		return "a geometry known to be compatible, with a convex image"
	case a.Regular && (r.game.Geometry == nil || r.game.Geometry.Regularity() == nil):
		return "a geometry whose regularizer is 1-strongly convex"
	case a.Sight != "" && !a.Sight.Includes(r.game.Sight):
		return fmt.Sprintf("an adversary with sight %s, and this one has %s", a.Sight, r.game.Sight)
	}
	return ""
}

// brokenByPlay names the first assumption that the players' moves fail, or returns "".
func (r *Referee) brokenByPlay(a game.Assumptions) string {
	use := r.result.Oracle
	switch {
	case a.HullProven && !r.provenSoFar():
		return "that the hull rule is proven"
	case a.Calls != nil && use.Calls > *a.Calls:
		return fmt.Sprintf("at most %d oracle calls, and the learner made %d", *a.Calls, use.Calls)
	}
	return r.confirmed.Unconfirmed(a)
}
