package report

import (
	"cmp"
	"errors"
	"io"
	"math"
	"slices"

	"github.com/regret-arena/arena/internal/stats"
	"github.com/regret-arena/arena/internal/store"
	"github.com/regret-arena/arena/pkg/game"
)

// A released table keeps its columns in their places. Add a new one at the end.

const players = "learner adversary"

var (
	curveColumns  = columnsWithRules(players, "seed round regret_lower regret_upper oracle_calls loss")
	resultColumns = columnsWithRules(players,
		"seed outcome regret_lower regret_upper loss oracle_calls max_calls_per_round hull privileged "+
			"dimension lipschitz diameter max_gradient claims_refuted fault_side fault_kind fault_round")
	summaryColumns = columnsWithRules(players,
		"completed skipped forfeit failed unplayed regret regret_low regret_high normalized oracle_calls rounding")
	claimColumns = columnsWithRules(
		players,
		"side claim mode probability bound verdict seeds_missed reason seeds_met",
	)
	rankingColumns = columnsWithRules(
		"",
		"privileged hull_unproven rank learner worst_normalized worst_adversary reason",
	)
	pairColumns     = columnsWithRules(players, "other_learner difference difference_low difference_high")
	exponentColumns = []string{
		"learner",
		"adversary",
		"variable",
		"rules",
		"points",
		"exponent",
		"exponent_low",
		"exponent_high",
	}
)

func matchRow(r *game.Result, fields ...any) []any {
	return rowWithRules([]any{r.Learner, r.Adversary}, r.Rules, append([]any{r.Seed}, fields...))
}

func cellRow(c *stats.Cell, fields ...any) []any {
	return rowWithRules([]any{c.Learner, c.Adversary}, withFeedback(c.Rules.Rules, c.Feedback), fields)
}

// withFeedback fills in the feedback that the learner got, which the plan may leave to it.
func withFeedback(rules game.Rules, feedback game.FeedbackKind) game.Rules {
	rules.Feedback = cmp.Or(feedback, rules.Feedback)
	return rules
}

func resultRow(r *game.Result) []any {
	regret := make([]any, 2)
	if r.Regret != nil {
		regret = []any{r.Regret.Lower, r.Regret.Upper}
	}
	fault := make([]any, 3)
	if f := r.Fault; f != nil {
		fault = []any{f.Side, f.Kind, f.Round}
	}
	refuted := 0
	for _, claim := range r.Claims {
		if claim.Verdict == game.Refuted {
			refuted++
		}
	}
	play := []any{r.Loss, r.Oracle.Calls, r.Oracle.MaxPerRound, r.Oracle.Hull, r.Privileged}
	constants := []any{r.Dimension, r.Lipschitz, r.Diameter, r.MaxGradient}
	return matchRow(r, slices.Concat([]any{r.Outcome}, regret, play, constants, []any{refuted}, fault)...)
}

// writeTables writes the statistics.
func (s *summary) writeTables(folder store.Folder) error {
	write := func(name string, columns []string, fill func(*table)) error {
		return folder.Replace(name, func(w io.Writer) error {
			t := newTable(w, columns)
			fill(t)
			return t.close()
		})
	}
	return errors.Join(
		write("measures.csv", measureColumns, s.addMeasures),
		write("measure-exponents.csv", measureExponentColumns, s.addMeasureExponents),
		write("summary.csv", summaryColumns, s.addMeans),
		write("claims.csv", claimColumns, s.addClaims),
		write("ranking.csv", rankingColumns, s.addRankings),
		write("pairs.csv", pairColumns, s.addPairs),
		write("exponents.csv", exponentColumns, s.addExponents))
}

func (s *summary) addMeans(t *table) {
	for _, c := range s.Cells {
		counts := []any{c.Completed, c.Skipped, c.Forfeit, c.Failed, c.Unplayed}
		means := make([]any, 6)
		if c.Whole() {
			means = []any{
				c.Regret.Value,
				c.Regret.Low(),
				c.Regret.High(),
				c.Normalized.Value,
				c.Calls.Value,
				c.Regret.Rounding,
			}
		}
		t.add(cellRow(c, slices.Concat(counts, means)...))
	}
}

func (s *summary) addClaims(t *table) {
	for _, cell := range s.Cells {
		for _, c := range cell.Claims {
			probability := cmp.Or(c.Probability, math.NaN())
			t.add(cellRow(cell, c.Side, c.Name, c.Mode, probability, c.Bound, c.Verdict, c.Missed, c.Reason, c.Met))
		}
	}
}

func (s *summary) addRankings(t *table) {
	for _, r := range s.rankings {
		for _, standing := range r.Standings {
			place := []any{nil, standing.Learner, nil, nil, standing.Reason}
			if worst := standing.Worst; worst != nil {
				place = []any{standing.Rank, standing.Learner, standing.Score.Value, worst.Adversary, nil}
			}
			class := []any{r.Privileged, r.Unproven}
			t.add(rowWithRules(nil, withFeedback(r.Rules.Rules, r.Feedback), slices.Concat(class, place)))
		}
	}
}

func (s *summary) addPairs(t *table) {
	for _, p := range s.pairs {
		t.add(cellRow(p.Worse, p.Better.Learner, p.Difference.Value, p.Difference.Low(), p.Difference.High()))
	}
}

func (s *summary) addExponents(t *table) {
	for _, sweep := range s.sweeps {
		for _, series := range sweep.Series {
			e := series.Exponent
			t.add(
				[]any{
					series.Learner,
					sweep.Adversary,
					sweep.Over,
					sweep.Rules.Describe(),
					len(series.X),
					e.Value,
					e.Low(),
					e.High(),
				},
			)
		}
	}
}
