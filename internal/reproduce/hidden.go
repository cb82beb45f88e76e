package reproduce

import (
	"errors"
	"fmt"
	"math"
	"strings"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"github.com/regret-arena/arena/internal/stats"
	"github.com/regret-arena/arena/pkg/game"
	"github.com/regret-arena/arena/pkg/game/geometry"
)

const hiddenPaper = " of Barakat et al., arXiv:2605.26373"

var rectangle = Experiment{
	Name: "rectangle", Source: "Theorem 2" + hiddenPaper,
	Statement: "On a map that is not compatible, gradient descent can be led to linear regret.",
	checks: []check{
		{"On polar, regret a round is within 10% of the rate that the circulation predicts.", polarRate},
		{
			"On polar, the exponent of T is at least 0.85.",
			exponents(0.85, math.Inf(1), func(_, adversary string) bool { return adversary == "polar" }),
		},
		{
			"Under the same attack on compatible maps, it is at most 0.65.",
			exponents(0, 0.65, func(_, adversary string) bool { return adversary != "polar" }),
		},
	},
}

func polarRate(a *stats.Analysis, f *findings) {
	g, err := geometry.Builtin("polar", geometry.Options{})
	var loop geometry.Rectangle
	if err == nil {
		loop, err = g.NewRectangle([]float64{0.9, 0.9}, []float64{1.4, 1.4}, false)
	}
	if err != nil {
		f.add(false, "%v", err)
		return
	}
	for c := range longest(a) {
		if rate := g.Rate(loop); c.Adversary == "polar" {
			f.add(within(0.1, perRound(c), rate), "%.4f at %s, against %.4f", perRound(c), c.Rules.Describe(), rate)
		}
	}
}

var hiddenSqrt = Experiment{
	Name: "hidden-sqrt", Source: "Theorem 1" + hiddenPaper,
	Statement: "On a compatible map, gradient descent has regret of order √T on hidden-convex losses.",
	checks: []check{
		{"The theorem's bound applies, holds, and is not vacuous.", claimsHold("Theorem 1", nil, game.Held)},
		{
			"Against the oblivious adversaries, the exponent of T is at most 0.65. (So small a step makes too few laps of the rectangle for a fit.)",
			exponents(0, 0.65, func(_, adversary string) bool { return adversary != "rectangle" }),
		},
	},
}

var coupling = Experiment{
	Name: "coupling", Source: "Lemma 1" + hiddenPaper,
	Statement: "A step of gradient descent and a step of mirror descent end at most 6G⁵G_F³η² apart.",
	checks: []check{
		{"On each compatible map, the exponent of η in that distance is within 0.05 of 2.", couplingExponents},
		{"On power, which meets the assumptions, the distance is within the bound.", couplingBound},
	},
}

// A gap is how far apart the two methods end after one step.
type gap struct{ eta, distance float64 }

func couplingGaps(a *stats.Analysis, adversary string) (gaps []gap) {
	for c := range longest(a) {
		var eta float64
		if _, err := fmt.Sscanf(
			c.Learner,
			"ogd:eta=%g",
			&eta,
		); err != nil || c.Adversary != adversary ||
			len(c.Path) < 2 {
			continue
		}
		if mirror := counterpart(
			a,
			c,
			strings.Replace(c.Learner, "ogd", "mirror", 1),
		); mirror != nil &&
			len(mirror.Path) > 1 {
			gaps = append(gaps, gap{eta, floats.Distance(c.Path[1].Z[:], mirror.Path[1].Z[:], 2)})
		}
	}
	return gaps
}

func couplingExponents(a *stats.Analysis, f *findings) {
	for _, adversary := range a.Plan.Adversaries {
		var logEta, logDistance []float64
		for _, g := range couplingGaps(a, adversary.Name) {
			logEta, logDistance = append(logEta, math.Log(g.eta)), append(logDistance, math.Log(g.distance))
		}
		_, exponent := stat.LinearRegression(logEta, logDistance, nil, false)
		f.add(math.Abs(exponent-2) <= 0.05, "%s %.3f", adversary.Name, exponent)
	}
}

func couplingBound(a *stats.Analysis, f *findings) {
	power, err := geometry.Builtin("power", geometry.Options{Tau: new(0.1), Range: []float64{0.5, 1}})
	if err != nil {
		f.add(false, "%v", err)
		return
	}
	for _, g := range couplingGaps(a, "power") {
		// The slope has length 1 and the map does not stretch, so G_F = 1.
		bound := 6 * math.Pow(power.Regularity().Derivatives, 5) * g.eta * g.eta
		f.add(g.distance <= bound, "%.2g against %.2g at η = %g", g.distance, bound, g.eta)
	}
}

var compatibility = Experiment{
	Name: "compatibility", Source: "Proposition 1" + hiddenPaper,
	Statement: "A map has a regularizer exactly when its defect is zero everywhere.",
	checks: []check{
		{
			"The maps with no defect are those with a regularizer, and the attack takes under 0.02 a round on them.",
			attackRates(true),
		},
		{
			"Where there is a defect, the best rectangle's rate is above 0.02, and is played to within 10%.",
			attackRates(false),
		},
	},
}

func attackRates(compatible bool) func(*stats.Analysis, *findings) {
	return func(a *stats.Analysis, f *findings) {
		for c := range longest(a) {
			g, err := geometry.Builtin(c.Adversary, geometry.Options{})
			if err != nil {
				f.add(false, "%v", err)
				continue
			}
			found, searchErr := g.Compatibility()
			loop, err := g.FindRectangle()
			switch _, regularized := g.Regularizer(); {
			case searchErr != nil || err != nil:
				f.add(false, "%v", errors.Join(searchErr, err))
			case found.Compatible != compatible:
			case compatible:
				f.add(regularized && perRound(c) < 0.02, "%s %.4f", c.Adversary, perRound(c))
			default:
				rate := g.Rate(loop)
				f.add(
					!regularized && rate > 0.02 && within(0.1, perRound(c), rate),
					"%s has the defect %.3g, and takes %.4f against %.4f",
					c.Adversary,
					found.Defect,
					perRound(c),
					rate,
				)
			}
		}
	}
}

var bandit = Experiment{
	Name: "bandit", Source: "Theorem 3" + hiddenPaper,
	Statement: "From the losses' values alone, on a compatible map, expected regret is of order T^¾.",
	checks: []check{
		{"The exponent of T is at most 0.8.", exponents(0, 0.8, every)},
		{
			"On power the theorem's bound applies, and is met. At these horizons its constants make it vacuous.",
			claimsHold(
				"Theorem 3",
				func(c *stats.Cell) bool { return c.Adversary == "power" },
				game.Held,
				game.Vacuous,
			),
		},
	},
}
