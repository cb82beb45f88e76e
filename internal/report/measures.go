package report

import (
	"encoding/hex"
	"math"
	"slices"

	"github.com/regret-arena/arena/internal/stats"
	"github.com/regret-arena/arena/internal/store"
	"github.com/regret-arena/arena/pkg/game"
)

var (
	measureColumns         = columnsWithRules(players, "measure mean mean_low mean_high mean_of_upper_ends")
	measureExponentColumns = slices.Insert(slices.Clone(exponentColumns), 2, "measure")
)

// withMeasureColumns adds the match's key, and the two ends of each measure.
func withMeasureColumns(columns []string, plan *store.Plan) []string {
	columns = append(slices.Clone(columns), "match")
	for _, name := range plan.Measures {
		columns = append(columns, name+"_lower", name+"_upper")
	}
	return columns
}

// measureFields fills the columns that withMeasureColumns adds.
func measureFields(key store.Key, r *game.Result, plan *store.Plan) []any {
	fields := []any{hex.EncodeToString(key[:])}
	for _, name := range plan.Measures {
		ends := make([]any, 2)
		if m, known := r.Measure(name); known {
			ends[1] = m.Upper
			if m.Lower > -math.MaxFloat64 {
				ends[0] = m.Lower
			}
		}
		fields = append(fields, ends...)
	}
	return fields
}

// A measureRow is one measure in one cell.
type measureRow struct {
	Cell *stats.Cell
	Name string
	*stats.Measure
}

func (s *summary) measureRows() (rows []measureRow) {
	for _, name := range s.Plan.Measures {
		for _, c := range s.Cells {
			if m := c.Measures[name]; m != nil {
				rows = append(rows, measureRow{c, name, m})
			}
		}
	}
	return rows
}

func (s *summary) addMeasures(t *table) {
	for _, m := range s.measureRows() {
		var upper any
		if !math.IsInf(m.Upper, 1) {
			upper = m.Upper
		}
		t.add(cellRow(m.Cell, m.Name, m.Mean.Value, m.Mean.Low(), m.Mean.High(), upper))
	}
}

func (s *summary) addMeasureExponents(t *table) {
	for _, name := range s.Plan.Measures {
		for _, sweep := range s.sweeps {
			for _, series := range sweep.Series {
				e := series.ExponentOf(name)
				place := []any{series.Learner, sweep.Adversary, name, sweep.Over, sweep.Rules.Describe()}
				t.add(append(place, len(series.X), e.Value, e.Low(), e.High()))
			}
		}
	}
}

// planProfiles draws the regret against P for each learner, with its bounds in P.
func (s *summary) planProfiles(cells []*stats.Cell) {
	f := figure{kind: againstPath, x: axis{"path length P", true}, y: axis{label: "regret"}}
	for _, c := range cells {
		if len(c.Profiles) == 0 {
			continue
		}
		regret, subject := s.newLine(c)
		for _, point := range c.Profiles[0].Points {
			regret.add(point.P, stats.Estimate{Value: point.Regret.Lower})
		}
		f.Caption, f.lines = caption(subject, c.Rules), append(f.lines, regret)
		for _, profile := range c.Profiles {
			ceiling := line{role: bound, series: regret.series}
			for _, point := range profile.Points {
				if point.Bound != nil {
					ceiling.add(point.P, stats.Estimate{Value: *point.Bound})
				}
			}
			f.lines = append(f.lines, ceiling)
		}
	}
	s.addFigure(f)
}
