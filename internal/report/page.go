package report

import (
	"cmp"
	_ "embed"
	"encoding/base64"
	"html/template"
	"io"
	"math"
	"slices"

	"github.com/regret-arena/arena/base/verdict"
	"github.com/regret-arena/arena/internal/rule"
	"github.com/regret-arena/arena/internal/stats"
	"github.com/regret-arena/arena/pkg/game"
)

//go:embed page.html
var pageTemplate string

// The most rows of a table on the page. The CSV files have them all.
const maxRows = 200

// A clipped list has its first rows, and a count of the others.
type clipped[Row any] struct {
	Rows []Row
	More int
}

func clip[Row any](rows []Row, limit int) clipped[Row] {
	return clipped[Row]{rows[:min(len(rows), limit)], max(len(rows)-limit, 0)}
}

type page struct {
	*stats.Analysis
	Confidence   float64
	Faults       clipped[stats.Trouble]
	FailedClaims clipped[stats.CellClaim]
	Rankings     clipped[stats.Ranking]
	Grids        []grid
	MeasureRows  clipped[measureRow]
	Galleries    []gallery
	Undrawn      int
	Exponents    clipped[exponentRow]
	Pairs        clipped[stats.Pair]
	Claims       clipped[*claimRow]
	Skips        clipped[stats.Trouble]
}

type grid struct {
	Rules string
	Rows  [][]gridCell
}

type gridCell struct {
	*stats.Cell
	// Heat is how deeply to shade it, in proportion to the worst regret in its column.
	Heat int
}

type gallery struct {
	Title, Note string
	Figures     []*figure
}

type exponentRow struct {
	stats.Sweep
	stats.Series
}

// A claimRow counts one claim's verdicts over the cells that it was made in.
type claimRow struct {
	claimSource
	Verdicts map[game.Verdict]int
}

type claimSource struct {
	Side         game.Side
	Player, Name string
	Mode         game.Mode
}

var verdicts = []game.Verdict{game.Held, game.Refuted, game.Undecided, game.Vacuous, game.NotApplicable}

func (s *summary) writePage(w io.Writer) error {
	t, err := template.New(Page).Funcs(template.FuncMap{
		"format": Format, "exponent": FormatExponent, "rules": rule.Set.Describe, "ranking": DescribeRanking,
		"counts": DescribeCounts, "verdict": DescribeVerdict, "cell": cellText, "witness": DescribeWitness,
		"verdicts": func() []game.Verdict { return verdicts },
		"number":   func(x *float64) string { return Format(stats.Estimate{Value: *cmp.Or(x, new(math.NaN()))}) },
		"image": func(f *figure) template.URL {
			return template.URL("data:image/svg+xml;base64," + base64.StdEncoding.EncodeToString(f.svg))
		},
	}).Parse(pageTemplate)
	if err != nil {
		return err
	}
	var exponents []exponentRow
	for _, sweep := range s.sweeps {
		for _, series := range sweep.Series {
			exponents = append(exponents, exponentRow{sweep, series})
		}
	}
	return t.Execute(w, page{
		Analysis:   s.Analysis,
		Confidence: 100 * verdict.Confidence,
		Faults: clip(
			s.FaultTroubles(),
			maxRows,
		),
		Skips:        clip(s.SkipTroubles(), maxRows),
		FailedClaims: clip(s.FailedClaims(), maxRows),
		Rankings:     clip(s.rankings, maxGrids),
		Grids:        s.grids(),
		MeasureRows:  clip(s.measureRows(), maxRows),
		Galleries:    s.galleries(),
		Undrawn:      s.undrawn,
		Exponents:    clip(exponents, maxRows),
		Claims:       clip(s.claimRows(), maxRows),
		Pairs: clip(
			slices.DeleteFunc(slices.Clone(s.pairs), func(p stats.Pair) bool { return !p.AgainstBest }),
			maxRows,
		),
	})
}

func (s *summary) grids() (grids []grid) {
	for _, rules := range s.gridRules() {
		g := grid{s.Plan.Rules[rules].Describe(), make([][]gridCell, len(s.Plan.Learners))}
		for adversary := range s.Plan.Adversaries {
			column, worst := s.Column(adversary, rules), 0.0
			for _, c := range column {
				if c.Whole() {
					worst = max(worst, c.Regret.Value)
				}
			}
			for learner, c := range column {
				cell := gridCell{Cell: c}
				if c.Whole() && c.Regret.Value > 0 && len(column) > 1 {
					cell.Heat = int(30 * c.Regret.Value / worst)
				}
				g.Rows[learner] = append(g.Rows[learner], cell)
			}
		}
		grids = append(grids, g)
	}
	return grids
}

func (s *summary) galleries() (galleries []gallery) {
	const intervals = "Means over seeds, with 95% intervals shaded."
	for _, kind := range figureKinds {
		g := map[figureKind]gallery{
			againstHorizon: {Title: "Regret against the horizon", Note: intervals + " A slope of 1 is linear regret, and ½ is √T."},
			againstBudget:  {Title: "Regret against the oracle budget", Note: intervals},
			againstPath:    {Title: "Regret against the comparator's path length", Note: "The first seed's regret against the best sequence of comparators with a path no longer than P."},
			hiddenPath:     {Title: "Paths in hidden space", Note: "The start of the first seed's play. The marker is round 1."},
			overRounds:     {Title: "Regret over rounds", Note: intervals + " Each point is certified against the best fixed action up to that round."},
			callsByRound:   {Title: "Oracle calls over rounds", Note: intervals},
		}[kind]
		g.Figures = slices.DeleteFunc(slices.Clone(s.figures), func(f *figure) bool { return f.kind != kind })
		if len(g.Figures) > 0 {
			galleries = append(galleries, g)
		}
	}
	return galleries
}

func (s *summary) claimRows() (rows []*claimRow) {
	bySource := map[claimSource]*claimRow{}
	for _, cell := range s.Cells {
		for _, c := range cell.Claims {
			source := claimSource{c.Side, cell.Learner, c.Name, c.Mode}
			if c.Side == game.AdversarySide {
				source.Player = cell.Adversary
			}
			if bySource[source] == nil {
				bySource[source] = &claimRow{source, map[game.Verdict]int{}}
				rows = append(rows, bySource[source])
			}
			bySource[source].Verdicts[c.Verdict]++
		}
	}
	return rows
}
