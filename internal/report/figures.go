package report

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/dustin/go-humanize"

	"github.com/regret-arena/arena/internal/stats"
	"github.com/regret-arena/arena/internal/store"
	"github.com/regret-arena/arena/pkg/game"
)

// A figure is what to draw. draw.go says how.
type figure struct {
	// Name is its file's, without an extension.
	Name, Caption string
	kind          figureKind
	x, y          axis
	lines         []line
	svg           []byte
}

// A figureKind begins a figure's name, and picks its section of the page.
type figureKind string

const (
	againstHorizon figureKind = "regret-vs-T"
	againstBudget  figureKind = "regret-vs-Q"
	overRounds     figureKind = "regret-by-round"
	callsByRound   figureKind = "calls-by-round"
	hiddenPath     figureKind = "path"
)

var figureKinds = []figureKind{againstHorizon, againstBudget, hiddenPath, overRounds, callsByRound}

type axis struct {
	label string
	log   bool
}

type line struct {
	label string
	note  string
	role  role
	// learner is the learner's place in the plan, which keeps its colour the same in every figure.
	learner int
	x       []float64
	y       []stats.Estimate
}

type role int

const (
	measured role = iota
	bound
	floor
)

func (l *line) add(x float64, y stats.Estimate) { l.x, l.y = append(l.x, x), append(l.y, y) }

// The most figures of each kind. The CSV files have what the rest would show.
const maxFiguresOfAKind = 24

func (s *summary) planFigures() {
	for _, sweep := range s.sweeps {
		s.planSweep(sweep)
	}
	for _, rules := range s.DistinctRules() {
		if s.Plan.Rules[rules].Horizon < s.Plan.Rules[s.DistinctRules()[0]].Horizon {
			break
		}
		for adversary := range s.Plan.Adversaries {
			s.planRounds(s.Column(adversary, rules))
		}
	}
}

// addFigure shares the lines out among figures, so that no two learners in one have the same colour.
func (s *summary) addFigure(f figure, subject string) {
	for page := 0; page*len(palette) < len(s.Plan.Learners); page++ {
		part := f
		part.lines = slices.DeleteFunc(slices.Clone(f.lines), func(l line) bool {
			return len(l.x) == 0 || (l.role != floor && l.learner/len(palette) != page)
		})
		if !slices.ContainsFunc(part.lines, func(l line) bool { return l.role == measured }) {
			continue
		}
		if s.drawn[f.kind]++; s.drawn[f.kind] > maxFiguresOfAKind {
			s.undrawn++
			continue
		}
		part.Name = fmt.Sprintf("%s-%02d-%s", f.kind, s.drawn[f.kind], slug(subject))
		s.figures = append(s.figures, &part)
	}
}

func slug(text string) string {
	words := strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return (r < 'a' || r > 'z') && (r < '0' || r > '9') })
	joined := cmp.Or(strings.Join(words, "-"), "figure")
	return joined[:min(len(joined), 60)]
}

func (s *summary) planSweep(sweep stats.Sweep) {
	f := figure{kind: againstHorizon, x: axis{"horizon T", true}, y: axis{"regret", true}, Caption: sweep.Adversary}
	if sweep.Over == stats.Budget {
		f.kind, f.x.label = againstBudget, "oracle budget Q"
	}
	if rules := DescribeRules(sweep.Rules); rules != "" {
		f.Caption += ", " + rules
	}
	floors := map[float64]float64{}
	for _, series := range sweep.Series {
		learner := slices.IndexFunc(s.Plan.Learners, func(p store.Player) bool { return p.Name == series.Learner })
		regret, ceiling := line{label: series.Learner, learner: learner}, line{role: bound, learner: learner}
		if !math.IsNaN(series.Exponent.Value) {
			regret.note = "slope " + FormatExponent(series.Exponent)
		}
		for i, c := range series.Cells {
			regret.add(series.X[i], c.Regret)
			f.y.log = f.y.log && c.Regret.Value > 0
			if least := tightest(c, game.LearnerSide); least > 0 {
				ceiling.add(series.X[i], stats.Estimate{Value: least})
			}
			if most := tightest(c, game.AdversarySide); most > 0 {
				floors[series.X[i]] = most
			}
		}
		f.lines = append(f.lines, regret, ceiling)
	}
	lowest := line{role: floor}
	for _, x := range slices.Sorted(maps.Keys(floors)) {
		lowest.add(x, stats.Estimate{Value: floors[x]})
	}
	f.lines = append(f.lines, lowest)
	if !f.y.log {
		f.Caption += " (on a linear scale, since a mean is not positive)"
	}
	s.addFigure(f, sweep.Adversary)
}

// tightest returns a side's strongest claim that applies to a cell and says something, or 0.
func tightest(c *stats.Cell, side game.Side) (best float64) {
	for _, claim := range c.Claims {
		if claim.Side != side || claim.Bound == nil || claim.Verdict == game.NotApplicable || claim.Verdict == game.Vacuous {
			continue
		}
		if best == 0 || (*claim.Bound < best) == (side == game.LearnerSide) {
			best = *claim.Bound
		}
	}
	return best
}

// planRounds plans the figures that look inside one column's matches.
func (s *summary) planRounds(column []*stats.Cell) {
	caption := column[0].Adversary + ", " + DescribeRules(column[0].Rules)
	regrets := figure{kind: overRounds, x: axis{"round t", true}, y: axis{"regret so far", true}, Caption: caption}
	calls := figure{kind: callsByRound, x: axis{"round t", true}, y: axis{"oracle calls so far", true}, Caption: caption}
	paths := figure{kind: hiddenPath, x: axis{label: "z₁"}, y: axis{label: "z₂"}, Caption: caption}
	for learner, c := range column {
		if !c.Whole() {
			continue
		}
		regret := line{label: c.Learner, learner: learner}
		called, path := regret, regret
		for _, point := range c.Curve {
			regret.add(float64(point.Round), point.Regret)
			regrets.y.log = regrets.y.log && point.Regret.Value > 1e-9*math.Abs(c.Regret.Value)
			if point.Calls.Value > 0 {
				called.add(float64(point.Round), point.Calls)
			}
		}
		for _, point := range c.Path {
			path.add(point.Z[0], stats.Estimate{Value: point.Z[1]})
			path.note = "to round " + humanize.Comma(point.Round)
		}
		regrets.lines, calls.lines, paths.lines = append(regrets.lines, regret), append(calls.lines, called), append(paths.lines, path)
	}
	// Without logarithms on both axes, a straight line should mean linear regret.
	regrets.x.log = regrets.y.log
	for _, f := range []figure{regrets, calls, paths} {
		s.addFigure(f, column[0].Adversary)
	}
}
