//go:build unix

package main

import (
	"bufio"
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/regret-arena/arena/internal/fixture"
)

// A task stores the rogue's 4 long matches, and then waits at the gate with 12 matches to go.
const slurmTournament = `
learners: [ogd, "exec:rogue gate"]
adversaries: [random-linear, rectangle]
horizons: [5, 400]
seeds: 6
`

func eventually(t *testing.T, what string, done func() bool) {
	t.Helper()
	for deadline := time.Now().Add(2 * time.Minute); !done(); time.Sleep(50 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("%s never happened", what)
		}
	}
}

func slurmCommand(name string, args ...string) string {
	return string(fixture.Must(exec.Command(name, args...).Output()))
}

func TestSlurm(t *testing.T) {
	// The variable keeps the test off a real cluster that happens to be in reach.
	if os.Getenv("ARENA_TEST_SLURM") == "" {
		t.Skip("there is no test cluster: run it under scripts/with-slurm")
	}
	dir := filepath.Join(t.TempDir(), `it's a "100%j" $(odd) folder`)
	file, out, gate := filepath.Join(dir, "t.yaml"), filepath.Join(dir, "out put"), filepath.Join(dir, "opened")
	fixture.Check(os.Mkdir(dir, 0o700))
	fixture.Check(os.WriteFile(file, []byte(slurmTournament), 0o600))
	t.Setenv("ROGUE_GATE", gate)
	command := func(flags ...string) []string {
		return slices.Concat(
			[]string{"tournament", file, "--out", out, "--slurm", "--move-timeout=0"},
			flags,
			[]string{"--", "--comment=my own", "--time=5"},
		)
	}

	arena(t, 2, append(command(), "--partition=nowhere")...)
	arena(t, 2, "tournament", file, "--out", filepath.Join(t.TempDir(), `back\slash`), "--slurm")
	// The cluster allows arrays of 3.
	submitted := regexp.MustCompile(`Submitted Slurm job (\d+): 48 matches in 3 tasks`).
		FindStringSubmatch(arena(t, 0, command("--detach")...))
	if submitted == nil {
		t.Fatal("it did not submit every match")
	}
	job := submitted[1]
	eventually(t, "each task's reaching the gate", func() bool { return len(fixture.Must(os.ReadDir(dir))) == 2+3 })
	fixture.Same(
		t,
		"the tasks",
		strings.Count(slurmCommand("squeue", "--noheader", "--array", "--format=%k %l"), "my own 5:00\n"),
		3,
	)
	fixture.Contains(t, slurmCommand("squeue", "--format=%N"), "n1", "n2")

	// Running it again submits nothing, and Ctrl-C leaves the job be.
	fixture.Contains(
		t,
		arena(t, 0, command("--detach")...),
		"Slurm job "+job+" has 3 running and 0 waiting tasks, and 36 matches to play",
	)
	var complaint bytes.Buffer
	waiting := exec.Command("arena", command()...)
	waiting.Stderr = &complaint
	output := bufio.NewReader(fixture.Must(waiting.StdoutPipe()))
	fixture.Check(waiting.Start())
	fixture.Must(output.ReadString('\n'))
	fixture.Check(waiting.Process.Signal(os.Interrupt))
	fixture.Same(t, "the exit status", statusOf(waiting.Wait()), 3)
	fixture.Contains(t, complaint.String(), "3 running", "scancel "+job)

	slurmCommand("scancel", job+"_0")
	slurmCommand("scontrol", "requeue", job+"_1")
	eventually(t, "the two tasks' stopping", func() bool {
		return strings.Count(slurmCommand("squeue", "--noheader", "--array", "--states=running,completing"), "\n") == 1
	})
	fixture.Check(os.WriteFile(gate, nil, 0o600))
	arena(t, 3, command()...)
	requeued := read(filepath.Join(out, "slurm/001/task-1.log"))
	fixture.Contains(t, requeued, "Played 4 of this task's 16", "Played 12 of this task's 16")

	// What the cancelled task had stored is kept.
	fixture.Contains(t, arena(t, 0, command()...), ": 12 matches in 3 tasks", "48 completed")
	if again := arena(t, 0, command("--detach")...); strings.Contains(again, "Submitted") {
		t.Errorf("a finished tournament was submitted again:\n%s", again)
	}
	local := filepath.Join(dir, "local")
	arena(t, 0, "tournament", file, "--out", local)
	sameFiles(t, out, local)
}
