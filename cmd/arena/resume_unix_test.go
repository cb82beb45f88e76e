//go:build unix

package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/regret-arena/arena/internal/fixture"
)

const manyMatches = `
learners: [ogd, bandit-ogd, ofw]
adversaries: [random-linear, rectangle]
horizons: [20, 30, 40, 50, 60, 70, 80, 90]
seeds: 12
`

func storedBytes(out string) (total int64) {
	for _, path := range fixture.Must(filepath.Glob(out + "/matches/*")) {
		total += fixture.Must(os.Stat(path)).Size()
	}
	return total
}

func sameFiles(t *testing.T, got, want string) {
	t.Helper()
	for _, name := range []string{"results.csv", "curves.csv"} {
		fixture.Same(
			t,
			name,
			string(fixture.Must(os.ReadFile(filepath.Join(got, name)))),
			string(fixture.Must(os.ReadFile(filepath.Join(want, name)))),
		)
	}
}

func TestAStoppedTournamentResumes(t *testing.T) {
	fixture.Long(t)
	dir := t.TempDir()
	file, whole := filepath.Join(dir, "t.yaml"), filepath.Join(dir, "whole")
	fixture.Check(os.WriteFile(file, []byte(manyMatches), 0o600))
	arena(t, 0, "tournament", file, "--out", whole, "--in-process")

	t.Run("after signals at random moments", func(t *testing.T) {
		out, random := filepath.Join(dir, "stopped"), fixture.Random(1)
		for stop := range 8 {
			// Each run is let store some more, and then go on for a moment.
			enough := storedBytes(out) + random.Int64N(storedBytes(whole)/20)
			cmd := exec.Command("arena", "tournament", file, "--out", out)
			fixture.Check(cmd.Start())
			for stop > 0 && storedBytes(out) < min(enough, storedBytes(whole)) {
				time.Sleep(time.Millisecond)
			}
			time.Sleep(time.Duration(random.IntN(5000)) * time.Microsecond)
			fixture.Check(cmd.Process.Signal([]os.Signal{os.Kill, os.Interrupt}[stop%2]))
			_ = cmd.Wait() // Either signal is an error.
		}
		if output := arena(t, 0, "tournament", file, "--out", out); strings.Contains(output, "; 0 already stored") {
			t.Errorf("the stopped runs stored nothing:\n%s", output)
		}
		sameFiles(t, out, whole)
	})

	t.Run("after a full disk", func(t *testing.T) {
		out := filepath.Join(dir, "full")
		// A limit on a file's size cuts a write short, as a full disk does.
		output, err := exec.Command("sh", "-c", `ulimit -f 100; exec arena tournament "$0" --out "$1"`, file, out).
			CombinedOutput()
		fixture.Same(t, "the exit status", statusOf(err), 3)
		fixture.Contains(t, string(output), "could not be stored", "the same command plays the rest")
		arena(t, 0, "tournament", file, "--out", out)
		sameFiles(t, out, whole)
	})

	t.Run("with shards that share a folder", func(t *testing.T) {
		out := filepath.Join(dir, "shared")
		var shards []*exec.Cmd
		for _, shard := range []string{"1/3", "2/3", "3/3"} {
			shards = append(shards, exec.Command("arena", "tournament", file, "--out", out, "--shard", shard))
			fixture.Check(shards[len(shards)-1].Start())
		}
		for _, shard := range shards {
			fixture.Check(shard.Wait())
		}
		sameFiles(t, out, whole)
	})
}
