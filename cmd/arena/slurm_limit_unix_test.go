//go:build unix

package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/regret-arena/arena/internal/fixture"
)

// pretendedSlurm runs a job's one task inside sbatch, on a node of 3 CPUs that it has to itself. Its time is up once
// each CPU has a player at the gate. As Slurm does then, it sends SIGTERM to every process, in no set order.
var pretendedSlurm = map[string]string{
	"scontrol": "echo 'MaxArraySize = 1'",
	"squeue":   "",
	"sbatch": `
for script; do :; done
SLURM_ARRAY_TASK_ID=0 SLURM_CPUS_ON_NODE=3 sh "$script" >>"$script.log" 2>&1 &
until [ -e "$ROGUE_GATE" ] || [ "$(ls "$ROGUE_GATE"* | wc -l)" -eq 3 ]; do sleep 0.05; done 2>/dev/null
if [ ! -e "$ROGUE_GATE" ]; then
	for mark in "$ROGUE_GATE"*; do kill "${mark#"$ROGUE_GATE"}"; done
	kill $!
fi
wait
echo 7`,
}

func TestATaskThatRunsOutOfTimeBlamesNoPlayer(t *testing.T) {
	// Under a random salt, a failure that was stored would be final.
	dir := enrol(
		t,
		`{learners: "exec:rogue gate", adversaries: rademacher, horizons: [5, 40], seeds: 3, salt: random}`,
		nil,
	)
	bin, gate := t.TempDir(), filepath.Join(dir, "opened")
	for name, script := range pretendedSlurm {
		fixture.Check(os.WriteFile(filepath.Join(bin, name), []byte("#!/bin/sh\n"+script), 0o700))
	}
	t.Setenv("PATH", bin+":"+os.Getenv("PATH"))
	t.Setenv("ROGUE_GATE", gate)

	fixture.Contains(t, grade(t, 3, dir, "--slurm"), "with 3 matches unplayed: a task was cancelled, ran out of time")
	fixture.Check(os.WriteFile(gate, nil, 0o600))
	fixture.Contains(t, grade(t, 0, dir, "--slurm"), ": 3 matches in 1 task", "Matches: 6 completed.")
	var stored string
	for _, path := range fixture.Must(filepath.Glob(dir + "/out/matches/*")) {
		stored += read(path)
	}
	fixture.Same(t, "the records", strings.Count(stored, "\n"), 6)
}
