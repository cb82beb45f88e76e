package stats

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/regret-arena/arena/internal/rule"
	"github.com/regret-arena/arena/pkg/game"
)

// A Ranking orders learners that played under equal rules.
type Ranking struct {
	Rules rule.Set
	Class
	Standings []Standing
}

// A Class is what else must be equal, beyond the rules that the user fixed.
// The zero Class holds the learners that completed no match.
type Class struct {
	Feedback             game.FeedbackKind
	Privileged, Unproven bool
}

// A Standing is a learner's place.
type Standing struct {
	Learner string
	// Rank is 0 for a learner that is not ranked, and Reason then says why.
	Rank   int
	Reason string
	// Worst is the cell with its greatest Score, if it is ranked. That is the
	// normalized regret, or the score of the measure that the plan ranks by.
	Worst *Cell
	Score Estimate
}

// Rankings ranks learners by their worst score over the adversaries.
// A learner is ranked only if it completed every seed against each adversary that any in its class did.
func (a *Analysis) Rankings() (rankings []Ranking) {
	for _, rules := range a.distinct {
		var classes []Class
		var broken []Standing
		members := map[Class][]int{}
		for learner, p := range a.Plan.Learners {
			switch class, faulty := a.classOf(learner, rules); {
			case class.Feedback != "":
				if members[class] == nil {
					classes = append(classes, class)
				}
				members[class] = append(members[class], learner)
			case faulty != nil:
				broken = append(broken, Standing{Learner: p.Name, Reason: faultReason(faulty)})
			}
		}
		for _, class := range classes {
			rankings = append(rankings, Ranking{a.Plan.Rules[rules], class, a.rank(members[class], rules)})
		}
		if len(broken) > 0 {
			rankings = append(rankings, Ranking{Rules: a.Plan.Rules[rules], Standings: broken})
		}
	}
	return rankings
}

// classOf returns the zero Class for a learner that completed nothing, and any cell of its with a fault.
func (a *Analysis) classOf(learner, rules int) (class Class, faulty *Cell) {
	for adversary := range a.Plan.Adversaries {
		c := a.At(learner, adversary, rules)
		if c.Completed > 0 {
			class = Class{c.Feedback, class.Privileged || c.Privileged, class.Unproven || c.Unproven}
		}
		if faulty == nil && c.Fault != nil {
			faulty = c
		}
	}
	return class, faulty
}

func faultReason(c *Cell) string {
	return fmt.Sprintf("%s of the %s, against %s", c.Fault.Kind, c.Fault.Side, c.Adversary)
}

func (a *Analysis) rank(learners []int, rules int) (standings []Standing) {
	var field []int
	for adversary := range a.Plan.Adversaries {
		if slices.ContainsFunc(learners, func(learner int) bool {
			c := a.At(learner, adversary, rules)
			// An adversary that is broken for everyone leaves the rest of the ranking standing.
			return c.Completed+c.Unplayed > 0 || (c.Fault != nil && c.Fault.Side != game.AdversarySide)
		}) {
			field = append(field, adversary)
		}
	}
	for _, learner := range learners {
		standings = append(standings, a.stand(learner, field, rules))
	}
	slices.SortStableFunc(standings, func(x, y Standing) int {
		if x.Worst == nil || y.Worst == nil {
			return cmp.Compare(x.Reason, y.Reason)
		}
		return cmp.Compare(x.Score.Value, y.Score.Value)
	})
	for i := 0; i < len(standings) && standings[i].Worst != nil; i++ {
		// Scores that differ by rounding alone tie.
		standings[i].Rank = i + 1
		if i > 0 && standings[i].Score.Value-standings[i-1].Score.Value < 1e-9 {
			standings[i].Rank = standings[i-1].Rank
		}
	}
	return standings
}

func (a *Analysis) stand(learner int, field []int, rules int) Standing {
	s := Standing{Learner: a.Plan.Learners[learner].Name, Reason: "no adversary could be played"}
	for _, adversary := range field {
		c := a.At(learner, adversary, rules)
		score, known := a.scoreOf(c)
		switch {
		case c.Fault != nil:
			return Standing{Learner: s.Learner, Reason: faultReason(c)}
		case c.Skip != nil:
			return Standing{Learner: s.Learner, Reason: "skipped " + c.Adversary}
		case !c.Whole():
			return Standing{Learner: s.Learner, Reason: "has not finished against " + c.Adversary}
		case !known:
			return Standing{Learner: s.Learner, Reason: a.Plan.RankBy + " is not known closely against " + c.Adversary}
		case s.Worst == nil || score.Value > s.Score.Value:
			s.Worst, s.Score, s.Reason = c, score, ""
		}
	}
	return s
}

func (a *Analysis) scoreOf(c *Cell) (_ Estimate, known bool) {
	if a.Plan.RankBy == "" {
		return c.Normalized, true
	}
	if m := c.Measures[a.Plan.RankBy]; m != nil && !m.Wide {
		return m.Score, true
	}
	return noEstimate, false
}

// ScoreName says what the rankings' scores are.
func (a *Analysis) ScoreName() string {
	name := cmp.Or(a.Plan.RankBy, "regret")
	if IsRegret(name) {
		return name + " / GD√T"
	}
	return name
}

// A Pair is the regret of one learner less that of a better one, seed by seed.
// The two met the same oblivious losses, so its interval is far narrower than theirs.
type Pair struct {
	Worse, Better *Cell
	Difference    Estimate
	// AgainstBest is whether Better has the least mean of all.
	AgainstBest bool
}

// Past this many learners, each is paired with the best alone.
const maxForAllPairs = 20

// Pairs compares the learners that completed every seed against the same adversary, under the same rules.
func (a *Analysis) Pairs() (pairs []Pair) {
	for _, rules := range a.distinct {
		for adversary := range a.Plan.Adversaries {
			cells := slices.DeleteFunc(a.Column(adversary, rules), func(c *Cell) bool { return !c.Whole() })
			slices.SortStableFunc(cells, func(x, y *Cell) int { return cmp.Compare(x.Regret.Value, y.Regret.Value) })
			for i, better := range cells {
				if i > 0 && len(cells) > maxForAllPairs {
					break
				}
				for _, worse := range cells[i+1:] {
					var difference sample
					for seed, regret := range worse.regrets {
						difference.add(regret - better.regrets[seed])
					}
					pairs = append(pairs, Pair{worse, better, difference.estimate(), i == 0})
				}
			}
		}
	}
	return pairs
}
