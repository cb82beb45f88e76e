package report

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/regret-arena/arena/internal/stats"
	"github.com/regret-arena/arena/internal/store"
	"github.com/regret-arena/arena/pkg/game"
)

// field writes a value for a CSV file. What is missing is empty, and numbers keep every digit.
func field(value any) string {
	switch v := value.(type) {
	case nil:
		return ""
	case string:
		// A spreadsheet would run such text as a formula.
		if v != "" && strings.ContainsAny(v[:1], "=+-@\t\r") {
			return "'" + v
		}
		return v
	case float64:
		if math.IsNaN(v) {
			return ""
		}
		return strconv.FormatFloat(v+0, 'g', -1, 64)
	case *float64:
		return optional(v)
	case *int64:
		return optional(v)
	case *game.HullStatus:
		return optional(v)
	}
	return fmt.Sprint(value)
}

func optional[V any](value *V) string {
	if value == nil {
		return ""
	}
	return field(*value)
}

var (
	ruleColumns   = []string{"horizon", "budget", "round_budget", "feedback", "access", "sight", "hull_required"}
	cellColumns   = slices.Concat([]string{"learner", "adversary"}, ruleColumns)
	curveColumns  = slices.Concat(cellColumns, []string{"seed", "round", "regret_lower", "regret_upper", "oracle_calls"})
	resultColumns = slices.Concat(cellColumns, []string{
		"seed", "outcome", "regret_lower", "regret_upper", "loss", "oracle_calls", "max_calls_per_round", "hull", "privileged",
		"dimension", "lipschitz", "diameter", "max_gradient", "claims_refuted", "fault_side", "fault_kind", "fault_round",
	})
)

// ruleFields fills in the defaults that a match would, but for feedback, which depends on the learner.
func ruleFields(r game.Rules, feedback game.FeedbackKind) []any {
	r = r.WithDefaults()
	return []any{r.Horizon, r.Budget, r.RoundBudget, cmp.Or(feedback, r.Feedback), r.Access, r.Sight, r.HullRequired}
}

func matchFields(r *game.Result) []any {
	return slices.Concat([]any{r.Learner, r.Adversary}, ruleFields(r.Rules, ""), []any{r.Seed})
}

func cellFields(c *stats.Cell, more ...any) []any {
	return slices.Concat([]any{c.Learner, c.Adversary}, ruleFields(c.Rules.Rules, c.Feedback), more)
}

func resultRow(r *game.Result) []any {
	regret, fault, refuted := make([]any, 2), make([]any, 3), 0
	if r.Regret != nil {
		regret = []any{r.Regret.Lower, r.Regret.Upper}
	}
	if f := r.Fault; f != nil {
		fault = []any{f.Side, f.Kind, f.Round}
	}
	for _, claim := range r.Claims {
		if claim.Verdict == game.Refuted {
			refuted++
		}
	}
	return slices.Concat(matchFields(r), []any{r.Outcome}, regret, []any{
		r.Loss, r.Oracle.Calls, r.Oracle.MaxPerRound, r.Oracle.Hull, r.Privileged, r.Dimension, r.Lipschitz, r.Diameter, r.MaxGradient, refuted,
	}, fault)
}

// writeTables writes the statistics.
func (s *summary) writeTables(folder store.Folder) error {
	write := func(name string, columns []string, more string, fill func(*table)) error {
		return folder.Replace(name, func(w io.Writer) error {
			t := newTable(w, slices.Concat(columns, strings.Fields(more)))
			fill(t)
			return t.close()
		})
	}
	return errors.Join(
		write("summary.csv", cellColumns, "completed skipped forfeit failed unplayed regret regret_low regret_high normalized oracle_calls rounding", s.addMeans),
		write("claims.csv", cellColumns, "side claim mode probability bound verdict seeds_missed reason seeds_met", s.addClaims),
		write("ranking.csv", ruleColumns, "privileged hull_unproven rank learner worst_normalized worst_adversary reason", s.addRankings),
		write("pairs.csv", cellColumns, "other_learner difference difference_low difference_high", s.addPairs),
		write("exponents.csv", []string{"learner", "adversary"}, "variable rules points exponent exponent_low exponent_high", s.addExponents))
}

func (s *summary) addMeans(t *table) {
	for _, c := range s.Cells {
		counts := []any{c.Completed, c.Skipped, c.Forfeit, c.Failed, c.Unplayed}
		means := make([]any, 6)
		if c.Whole() {
			means = []any{c.Regret.Value, c.Regret.Low(), c.Regret.High(), c.Normalized.Value, c.Calls.Value, c.Regret.Rounding}
		}
		t.add(slices.Concat(cellFields(c), counts, means)...)
	}
}

func (s *summary) addClaims(t *table) {
	for _, cell := range s.Cells {
		for _, c := range cell.Claims {
			t.add(cellFields(cell, c.Side, c.Name, c.Mode, cmp.Or(c.Probability, math.NaN()), c.Bound, c.Verdict, c.Missed, c.Reason, c.Met)...)
		}
	}
}

func (s *summary) addRankings(t *table) {
	for _, r := range s.rankings {
		for _, standing := range r.Standings {
			place := []any{nil, standing.Learner, nil, nil, standing.Reason}
			if worst := standing.Worst; worst != nil {
				place = []any{standing.Rank, standing.Learner, worst.Normalized.Value, worst.Adversary, nil}
			}
			t.add(slices.Concat(ruleFields(r.Rules.Rules, r.Feedback), []any{r.Privileged, r.Unproven}, place)...)
		}
	}
}

func (s *summary) addPairs(t *table) {
	for _, p := range s.pairs {
		t.add(cellFields(p.Worse, p.Better.Learner, p.Difference.Value, p.Difference.Low(), p.Difference.High())...)
	}
}

func (s *summary) addExponents(t *table) {
	for _, sweep := range s.sweeps {
		for _, series := range sweep.Series {
			e := series.Exponent
			t.add(series.Learner, sweep.Adversary, sweep.Over, DescribeRules(sweep.Rules), len(series.X), e.Value, e.Low(), e.High())
		}
	}
}
