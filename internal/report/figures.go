package report

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/dustin/go-humanize"

	"github.com/regret-arena/arena/internal/rule"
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
	againstPath    figureKind = "regret-vs-P"
	overRounds     figureKind = "regret-by-round"
	callsByRound   figureKind = "calls-by-round"
	hiddenPath     figureKind = "path"
)

var figureKinds = []figureKind{againstHorizon, againstBudget, againstPath, hiddenPath, overRounds, callsByRound}

type axis struct {
	label string
	log   bool
}

type line struct {
	label string
	note  string
	role  role
	// series is the player's place in the plan, which keeps its colour the same in every figure.
	series int
	x      []float64
	y      []stats.Estimate
}

// shared is the series of a line that belongs to no one player.
const shared = -1

type role int

const (
	measured role = iota
	bound
	floor
)

func (l *line) add(x float64, y stats.Estimate) { l.x, l.y = append(l.x, x), append(l.y, y) }

// The most figures of each kind. The CSV files have what the rest would show.
const maxFiguresOfAKind = 24

// Each figure has one adversary and a line for each learner. But a lone learner's
// figures have a line for each adversary.
func (s *summary) loneLearner() bool { return len(s.Plan.Learners) == 1 }

// series returns the players that lines stand for.
func (s *summary) series() []store.Player {
	if s.loneLearner() {
		return s.Plan.Adversaries
	}
	return s.Plan.Learners
}

// newLine returns the empty line for a cell, and what its figure is about.
func (s *summary) newLine(c *stats.Cell) (_ line, subject string) {
	label, subject := c.Learner, c.Adversary
	if s.loneLearner() {
		label, subject = subject, label
	}
	return line{
		label:  label,
		series: slices.IndexFunc(s.series(), func(p store.Player) bool { return p.Name == label }),
	}, subject
}

func caption(subject string, rules rule.Set) string {
	return strings.TrimSuffix(subject+", "+rules.Describe(), ", ")
}

func (s *summary) planFigures() {
	for rest := s.sweeps; len(rest) > 0; {
		sweep := rest[0]
		for rest = rest[1:]; s.loneLearner() && len(rest) > 0 && rest[0].Over == sweep.Over && rest[0].Rules == sweep.Rules; rest = rest[1:] {
			sweep.Series = slices.Concat(sweep.Series, rest[0].Series)
		}
		s.planSweep(sweep)
	}
	for _, rules := range s.DistinctRules() {
		// A shorter match shows less of the same, unless it is another file's.
		if s.Plan.Rules[rules].Horizon < s.Plan.Rules[s.DistinctRules()[0]].Horizon &&
			s.Plan.Adversaries[0].Horizon == 0 {
			break
		}
		var cells []*stats.Cell
		for adversary := range s.Plan.Adversaries {
			column := slices.DeleteFunc(s.Column(adversary, rules), func(c *stats.Cell) bool { return !c.Whole() })
			s.planPaths(column)
			cells = append(cells, column...)
			if !s.loneLearner() || adversary == len(s.Plan.Adversaries)-1 {
				s.planRounds(cells)
				s.planProfiles(cells)
				cells = nil
			}
		}
	}
}

// addFigure shares the lines out among figures, so that no two players in one have the same colour.
func (s *summary) addFigure(f figure) {
	for page := 0; page*len(palette) < len(s.series()); page++ {
		part := f
		part.lines = slices.DeleteFunc(slices.Clone(f.lines), func(l line) bool {
			return len(l.x) == 0 || (l.series != shared && l.series/len(palette) != page)
		})
		if !slices.ContainsFunc(part.lines, func(l line) bool { return l.role == measured }) {
			continue
		}
		s.drawn[f.kind]++
		if s.drawn[f.kind] > maxFiguresOfAKind {
			s.undrawn++
			continue
		}
		part.Name = fmt.Sprintf("%s-%02d-%s", f.kind, s.drawn[f.kind], slug(f.Caption))
		s.figures = append(s.figures, &part)
	}
}

func slug(text string) string {
	words := strings.FieldsFunc(
		strings.ToLower(strings.ReplaceAll(text, ",", "")),
		func(r rune) bool { return (r < 'a' || r > 'z') && (r < '0' || r > '9') },
	)
	joined := cmp.Or(strings.Join(words, "-"), "figure")
	return joined[:min(len(joined), 60)]
}

func (s *summary) planSweep(sweep stats.Sweep) {
	f := figure{kind: againstHorizon, x: axis{"horizon T", true}, y: axis{"regret", true}}
	if sweep.Over == stats.Budget {
		f.kind, f.x.label = againstBudget, "oracle budget Q"
	}
	// An adversary's floor is the same for every learner that it applies to.
	floors := map[int]map[float64]float64{}
	for _, series := range sweep.Series {
		regret, subject := s.newLine(series.Cells[0])
		ceiling, owner := line{role: bound, series: regret.series}, shared
		f.Caption = caption(subject, sweep.Rules)
		if s.loneLearner() {
			owner = regret.series
		}
		if floors[owner] == nil {
			floors[owner] = map[float64]float64{}
		}
		if !math.IsNaN(series.Exponent.Value) {
			regret.note = "slope " + trueMinus(FormatExponent(series.Exponent))
		}
		for i, c := range series.Cells {
			regret.add(series.X[i], c.Regret)
			f.y.log = f.y.log && c.Regret.Value > 0
			if least := tightest(c, game.LearnerSide); least > 0 {
				ceiling.add(series.X[i], stats.Estimate{Value: least})
			}
			if most := tightest(c, game.AdversarySide); most > 0 {
				floors[owner][series.X[i]] = most
			}
		}
		f.lines = append(f.lines, regret, ceiling)
	}
	for _, owner := range slices.Sorted(maps.Keys(floors)) {
		lowest := line{role: floor, series: owner}
		for _, x := range slices.Sorted(maps.Keys(floors[owner])) {
			lowest.add(x, stats.Estimate{Value: floors[owner][x]})
		}
		f.lines = append(f.lines, lowest)
	}
	if !f.y.log {
		f.Caption += " (on a linear scale, since a mean is not positive)"
	}
	s.addFigure(f)
}

// tightest returns a side's strongest claim that applies to a cell and says something, or 0.
func tightest(c *stats.Cell, side game.Side) (best float64) {
	for _, claim := range c.Claims {
		if claim.Side != side || claim.Bound == nil || claim.Verdict == game.NotApplicable ||
			claim.Verdict == game.Vacuous {
			continue
		}
		if claim.Expression != "" && strings.ContainsAny(claim.Expression, "<≤") {
			continue // It may bound another measure than the regret.
		}
		if best == 0 || (*claim.Bound < best) == (side == game.LearnerSide) {
			best = *claim.Bound
		}
	}
	return best
}

func (s *summary) planRounds(cells []*stats.Cell) {
	regrets := figure{kind: overRounds, x: axis{"round t", true}, y: axis{"regret so far", true}}
	calls := figure{kind: callsByRound, x: axis{"round t", true}, y: axis{"oracle calls so far", true}}
	for _, c := range cells {
		regret, subject := s.newLine(c)
		called := regret
		for _, point := range c.Curve {
			regret.add(float64(point.Round), point.Regret)
			regrets.y.log = regrets.y.log && point.Regret.Value > 1e-9*math.Abs(c.Regret.Value)
			if point.Calls.Value > 0 {
				called.add(float64(point.Round), point.Calls)
			}
		}
		regrets.Caption, calls.Caption = caption(subject, c.Rules), caption(subject, c.Rules)
		regrets.lines, calls.lines = append(regrets.lines, regret), append(calls.lines, called)
	}
	// Without logarithms on both axes, a straight line should mean linear regret.
	regrets.x.log = regrets.y.log
	s.addFigure(regrets)
	s.addFigure(calls)
}

func (s *summary) planPaths(column []*stats.Cell) {
	f := figure{kind: hiddenPath, x: axis{label: "z₁"}, y: axis{label: "z₂"}}
	for _, c := range column {
		path, _ := s.newLine(c)
		for _, point := range c.Path {
			path.add(point.Z[0], stats.Estimate{Value: point.Z[1]})
			path.label, path.note = c.Learner, "to round "+humanize.Comma(point.Round)
		}
		f.Caption, f.lines = caption(c.Adversary, c.Rules), append(f.lines, path)
	}
	s.addFigure(f)
}
