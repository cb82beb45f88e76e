//go:build unix

package main

import (
	"fmt"
	"html"
	"regexp"
	"slices"
	"strconv"
	"testing"

	"github.com/regret-arena/arena/internal/fixture"
)

// troublemakers has each habit, and what the report has to say of it.
var troublemakers = map[string]string{
	"stillborn":  "had a fault in 8 matches",
	"twins":      "had a fault in 8 matches",
	"typo":       "had a fault in 8 matches",
	"infinite":   "had a fault in 4 matches",
	"hanger":     "was stopped for timing out",
	"dawdler":    "was stopped for timing out",
	"snoop":      "had a fault in 8 matches",
	"shifter":    "had a fault in 8 matches",
	"boaster":    "had a fault in 8 matches",
	"gambler":    "had a fault in",
	"rememberer": "had a fault in 8 matches",
	"picky":      "skipped 4 matches against rademacher",
	"hermit":     "skipped 4 matches against rademacher",
	"quitter":    "after play began",
	"loner":      "stands alone in its class",
}

func TestAClassOf30(t *testing.T) {
	fixture.Long(t)
	const tournament = classTournament + "salt: random\nmove_timeout: 1500ms\nmatch_timeout: 2s\n"
	// These are ranked, and can do no better than their step size, which is far too small.
	submissions := map[string]string{forgery: "honest 0.001"}
	for _, habit := range []string{"trailer", "forger", "windbag", "renamer"} {
		submissions[habit] = habit + " 0.001"
	}
	for habit := range troublemakers {
		submissions[habit] = habit
	}
	honest := map[string]string{}
	for i := range 30 - len(submissions) {
		name := fmt.Sprintf("honest%02d", i)
		honest[name] = fmt.Sprint("honest ", 0.15+0.01*float64(i))
		submissions[name] = honest[name]
	}
	class, alone := enrol(t, tournament, submissions), enrol(t, tournament, honest)
	output := grade(t, 3, class, "--jobs=4")
	grade(t, 0, alone, "--jobs=2")

	for _, name := range []string{"results.csv", "curves.csv", "summary.csv", "ranking.csv"} {
		fixture.Same(t, "the honest rows of "+name, rowsOf("honest", class, name), rows(alone, name))
	}
	ranking := rows(class, "ranking.csv")
	fixture.Same(t, "the standings under two budgets", len(ranking), 2*30)
	for _, row := range ranking {
		rank, err := strconv.Atoi(row["rank"])
		isAmongTheHonest := err == nil && rank <= len(honest)
		if isAmongTheHonest != (honest[row["learner"]] != "") {
			t.Errorf("%q has the rank %q", row["learner"], row["rank"])
		}
	}

	tagsAndSpace := regexp.MustCompile(`(<[^>]*>|\s)+`)
	page := html.UnescapeString(tagsAndSpace.ReplaceAllString(read(class+"/out/report.html"), " "))
	for habit, remark := range troublemakers {
		named := regexp.MustCompile(habit + `\s[^\n]{0,100}` + remark)
		if !named.MatchString(output) {
			t.Errorf("the output does not say that %s %s", habit, remark)
		}
		if !named.MatchString(page) {
			t.Errorf("the page does not say that %s %s", habit, remark)
		}
	}
	if regexp.MustCompile(`(?m)^(arena:|\s+1)\s+forged|\x1b`).MatchString(output) || len(output) > 30_000 {
		t.Errorf("the output is forged or flooded:\n%.30000s", output)
	}

	// Time is bounded since few matches wait out a limit: three in a row, and those that the other jobs had begun.
	for _, slow := range []string{"hanger", "dawdler"} {
		waits := slices.DeleteFunc(rowsOf(slow, class, "results.csv"), func(row map[string]string) bool {
			return row["fault_round"] == "0"
		})
		if len(waits) < 3 || len(waits) > 3+3 {
			t.Errorf("%s waited out a limit %d times", slow, len(waits))
		}
	}
	fixture.Contains(
		t,
		grade(t, 3, class),
		"Played 0 matches",
		"failure is final: --retry",
		"shifter has a new version",
	)
}
