package stats

import (
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat/distuv"

	"github.com/regret-arena/arena/pkg/game"
)

const (
	// Confidence is high because one tournament judges many claims.
	Confidence = 0.999
	// MinSeeds is the fewest seeds on which Student's t is trusted to decide a claim.
	MinSeeds = 20
)

// A Claim is a claim judged over a cell's seeds. Its Bound is the mean of theirs.
type Claim struct {
	game.Judgement
	// Missed counts the seeds whose regret is certain to be beyond the bound.
	Missed int
}

// Fails reports whether the claim makes a command fail: it is refuted, or the user's own and not held.
func (c Claim) Fails() bool {
	return c.Verdict == game.Refuted || (c.Side == game.UserSide && c.Verdict != game.Held)
}

type claimTally struct {
	// first is the judgement of the first seed with each verdict, and of the first seed of all under "".
	first    map[game.Verdict]game.Judgement
	verdicts map[game.Verdict]int
	// The least and the most by which the regret may be beyond the bound.
	least, most, bound sample
	seeds, met, missed int
}

func (t *tally) addClaims(result *game.Result) {
	var taken []*claimTally
	for _, j := range result.Claims {
		k := slices.IndexFunc(t.claims, func(c *claimTally) bool {
			first := c.first[""]
			return first.Side == j.Side && first.Name == j.Name && first.Mode == j.Mode && first.Probability == j.Probability && !slices.Contains(taken, c)
		})
		if k < 0 {
			k = len(t.claims)
			t.claims = append(t.claims, &claimTally{first: map[game.Verdict]game.Judgement{"": j}, verdicts: map[game.Verdict]int{}})
		}
		t.claims[k].add(j, result.Regret)
		taken = append(taken, t.claims[k])
	}
}

func (t *claimTally) add(j game.Judgement, regret *game.Regret) {
	t.seeds++
	if t.verdicts[j.Verdict]++; t.verdicts[j.Verdict] == 1 {
		t.first[j.Verdict] = j
	}
	if j.Verdict == game.Held || j.Verdict == game.Vacuous {
		t.met++
	}
	if regret == nil || j.Bound == nil {
		return
	}
	least, most := regret.Lower-*j.Bound, math.Inf(1)
	if regret.Upper != nil {
		most = *regret.Upper - *j.Bound
	}
	if j.Side == game.AdversarySide {
		least, most = -most, -least
	}
	// The same allowance as one match gets: for rounding, and for G and D.
	if least -= regret.Rounding + 4e-9*math.Abs(*j.Bound); least > 0 {
		t.missed++
	}
	t.least.add(least)
	t.most.add(most)
	t.bound.add(*j.Bound)
}

func (t *claimTally) judge(counts Counts) Claim {
	c := Claim{Judgement: t.first[""], Missed: t.missed}
	if t.bound.count > 0 {
		c.Bound = new(t.bound.mean)
	}
	c.Verdict, c.Reason = t.verdict(c.Judgement, counts)
	return c
}

func (t *claimTally) verdict(j game.Judgement, counts Counts) (_ game.Verdict, reason string) {
	switch n := counts.Total(); {
	case counts.Faults() > 0:
		return game.Undecided, fmt.Sprintf("%d of %d seeds had a fault", counts.Faults(), n)
	case t.verdicts[game.Refuted] > 0:
		return game.Refuted, fmt.Sprintf("by %d of %d seeds", t.verdicts[game.Refuted], n)
	case t.verdicts[game.NotApplicable] > 0:
		return game.NotApplicable, t.first[game.NotApplicable].Reason
	case t.seeds < n:
		return game.Undecided, fmt.Sprintf("it was judged on only %d of %d seeds", t.seeds, n)
	case t.verdicts[game.Vacuous] == n:
		return game.Vacuous, j.Reason
	case t.met == n:
		return game.Held, ""
	case j.Mode == game.InExpectation && int(t.bound.count) == n:
		return t.verdictOnMean()
	case j.Mode == game.WithProbability:
		return t.verdictOnShare(j.Probability)
	}
	return game.Undecided, t.first[game.Undecided].Reason
}

var atConfidence = fmt.Sprintf("at %.4g%% confidence", 100*Confidence)

func (t *claimTally) verdictOnMean() (_ game.Verdict, reason string) {
	switch {
	case t.seeds < MinSeeds:
		return game.Undecided, fmt.Sprintf("not every seed met it, and to judge the mean takes %d seeds", MinSeeds)
	case t.least.mean > t.least.margin(Confidence):
		return game.Refuted, fmt.Sprintf("by the mean of %d seeds, %s", t.seeds, atConfidence)
	case -t.most.mean >= t.most.margin(Confidence):
		return game.Held, fmt.Sprintf("by the mean of %d seeds, %s", t.seeds, atConfidence)
	}
	return game.Undecided, fmt.Sprintf("the mean of %d seeds does not settle it %s", t.seeds, atConfidence)
}

// verdictOnShare is an exact binomial test.
func (t *claimTally) verdictOnShare(probability float64) (_ game.Verdict, reason string) {
	meetings := distuv.Binomial{N: float64(t.seeds), P: probability}
	reason = fmt.Sprintf("%d of %d seeds met it", t.met, t.seeds)
	switch {
	case meetings.CDF(float64(t.seeds-t.missed)) < 1-Confidence:
		return game.Refuted, reason + ", too few " + atConfidence
	case meetings.Survival(float64(t.met-1)) < 1-Confidence:
		return game.Held, reason + ", enough " + atConfidence
	}
	return game.Undecided, reason + ", which does not settle it " + atConfidence
}

// Recast gives a judgement of every match another mode, in which one match cannot refute it.
func Recast(j game.Judgement, mode game.Mode, probability float64) game.Judgement {
	if j.Mode, j.Probability = mode, probability; j.Verdict == game.Refuted && mode != game.Pathwise {
		j.Verdict, j.Reason = game.Undecided, "this match misses it, but it is not claimed of every match"
	}
	return j
}
