//go:build unix

package main

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strconv"
	"testing"

	"github.com/regret-arena/arena/internal/fixture"
	"github.com/regret-arena/arena/pkg/game"
)

// replays checks that `arena replay` gives a row of results.csv again, bit for bit.
func replays(t *testing.T, out string, row map[string]string, flags ...string) (result game.Result) {
	t.Helper()
	status := map[string]int{"skipped": 2, "forfeit": 3, "failed": 3}[row["outcome"]]
	output := arena(t, status, append([]string{"replay", out, row["match"], "--json", "--in-process"}, flags...)...)
	fixture.Check(json.Unmarshal([]byte(output), &result))
	fixture.Same(t, "the match",
		[]string{result.Learner, result.Adversary, strconv.FormatUint(result.Seed, 10), string(result.Outcome)},
		[]string{row["learner"], row["adversary"], row["seed"], row["outcome"]})
	if result.Outcome == game.Completed {
		fixture.Same(t, "the loss", *result.Loss, fixture.Must(strconv.ParseFloat(row["loss"], 64)))
		fixture.Same(t, "the regret", result.Regret.Lower, fixture.Must(strconv.ParseFloat(row["regret_lower"], 64)))
	} else if result.Fault != nil {
		fixture.Same(t, "the fault", string(result.Fault.Kind), row["fault_kind"])
	}
	return result
}

func TestReplayGivesEveryRowAgain(t *testing.T) {
	const tournament = `
learners: [{name: slow, player: ogd, params: {eta: 0.01}}, {glob: in/*, lines: rogue student}]
adversaries: [rademacher, "random-linear"]
horizon: 20
seed: 5
salt: random
`
	dir := enrol(t, tournament, map[string]string{"a": "picky", "b": "infinite", "c": "twins", "d": "snoop"})
	grade(t, 3, dir, "--in-process")
	// The folder moves with its players, and the command runs elsewhere.
	moved := filepath.Join(t.TempDir(), "moved")
	fixture.Check(os.Rename(dir, moved))
	out := filepath.Join(moved, "out")
	before := storedBytes(out)
	table := rows(moved, "results.csv")
	fixture.Same(t, "the rows", len(table), 10)
	for _, row := range table {
		replays(t, out, row)
	}
	fixture.Same(t, "the bytes stored", storedBytes(out), before)
}

func TestReplayKeepsTheSaltAndTheRules(t *testing.T) {
	const tournament = `
learners: ogd
adversaries: random-linear
horizon: 20
delay: 2
noise: 0.5
measures: [movement]
claims: ["movement <= T*D"]
`
	losses := map[float64]bool{}
	for _, salt := range []string{"", "salt: known", "salt: random"} {
		dir := enrol(t, tournament+salt, nil)
		grade(t, 0, dir, "--in-process")
		row, transcript := rows(dir, "results.csv")[0], filepath.Join(dir, "match.zst")
		row["match"] = row["match"][:6]
		result := replays(t, filepath.Join(dir, "out"), row, "--transcript", transcript)
		movement, _ := result.Measure("movement")
		fixture.Same(t, "the movement", movement.Lower, fixture.Must(strconv.ParseFloat(row["movement_lower"], 64)))
		fixture.Same(t, "the user's claim", result.Claims[len(result.Claims)-1].Verdict, game.Held)
		fixture.Contains(t, arena(t, 0, "verify", transcript), "verified")
		losses[*result.Loss] = true
	}
	fixture.Same(t, "the different losses", len(losses), 3)
}

func TestReplayOpensAReleasedFolder(t *testing.T) {
	dir := t.TempDir()
	fixture.Check(os.CopyFS(dir, os.DirFS("testdata/released/0.1.0")))
	out := filepath.Join(dir, "out")
	fixture.Check(os.Rename(filepath.Join(dir, "results"), out))
	arena(t, 3, "report", out)
	for _, row := range rowsOf("interleaved", dir, "results.csv") {
		if row["seed"] == "1" {
			replays(t, out, row)
		}
	}
}
