// Package report writes a results folder's tables, figures and HTML page.
package report

import (
	"errors"
	"io"

	"github.com/regret-arena/arena/internal/stats"
	"github.com/regret-arena/arena/internal/store"
	"github.com/regret-arena/arena/pkg/game"
)

// Page is the name of the report in its folder.
const Page = "report.html"

// Write sums up a folder's matches, and writes every file that is made from them.
// The same matches give the same CSV files, byte for byte.
func Write(folder store.Folder, plan *store.Plan) (*stats.Analysis, error) {
	a, err := writeMatches(folder, plan)
	if err != nil {
		return nil, err
	}
	s := summarize(a)
	if err := s.writeTables(folder); err != nil {
		return nil, err
	}
	if err := s.drawFigures(folder); err != nil {
		return nil, err
	}
	return a, errors.Join(folder.Replace("table.tex", s.writeLaTeX), folder.Replace(Page, s.writePage))
}

// A summary is an analysis with all that is worked out from it.
type summary struct {
	*stats.Analysis
	rankings []stats.Ranking
	pairs    []stats.Pair
	sweeps   []stats.Sweep
	figures  []*figure
	// drawn counts the figures of each kind, and undrawn those past the limit.
	drawn   map[figureKind]int
	undrawn int
}

func summarize(a *stats.Analysis) *summary {
	return &summary{
		Analysis: a,
		rankings: a.Rankings(),
		pairs:    a.Pairs(),
		sweeps:   append(a.Sweeps(stats.Horizon), a.Sweeps(stats.Budget)...),
		drawn:    map[figureKind]int{},
	}
}

// writeMatches streams the two files that have rows for every match.
func writeMatches(folder store.Folder, plan *store.Plan) (a *stats.Analysis, err error) {
	err = folder.Replace("results.csv", func(resultsFile io.Writer) error {
		return folder.Replace("curves.csv", func(curvesFile io.Writer) error {
			results := newTable(resultsFile, withMeasureColumns(resultColumns, plan))
			curves := newTable(curvesFile, curveColumns)
			a, err = stats.Analyze(folder, plan, func(key store.Key, r *game.Result) error {
				results.add(append(resultRow(r), measureFields(key, r, plan)...))
				for _, point := range r.Curve {
					curves.add(matchRow(r, point.Round, point.Lower, point.Upper, point.Calls, point.Loss))
				}
				return errors.Join(results.Error(), curves.Error())
			})
			return errors.Join(err, results.close(), curves.close())
		})
	})
	return a, err
}
