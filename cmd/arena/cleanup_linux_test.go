package main

import (
	"bufio"
	"bytes"
	"encoding/json"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"testing"
	"time"

	"github.com/kballard/go-shellquote"

	"github.com/regret-arena/arena/internal/fixture"
	"github.com/regret-arena/arena/pkg/game"
)

// remains lists the socket folders in a folder, and the processes that have it for their TMPDIR.
func remains(dir string) []string {
	found := fixture.Must(filepath.Glob(dir + "/arena-[A-Z2-7]*"))
	for _, path := range fixture.Must(filepath.Glob("/proc/[0-9]*/environ")) {
		if environment, _ := os.ReadFile(path); bytes.Contains(environment, []byte("TMPDIR="+dir+"\x00")) {
			found = append(found, filepath.Dir(path))
		}
	}
	return found
}

func awaitNoRemains(t *testing.T, dir string) {
	t.Helper()
	for deadline := time.Now().Add(20 * time.Second); len(remains(dir)) > 0; time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("left behind: %q", remains(dir))
		}
	}
}

func TestNothingOutlivesTheArena(t *testing.T) {
	for name, c := range map[string]struct {
		misdeeds string
		signal   os.Signal
		status   int
		flag     string
	}{
		"an ordinary end":       {"grandchild", nil, 0, "--player-output"},
		"a crash":               {"grandchild crash", nil, 3, "--player-output"},
		"Ctrl-C":                {"grandchild hang", os.Interrupt, 3, "--player-output"},
		"SIGKILL":               {"grandchild hang", os.Kill, -1, "--player-output"},
		"SIGKILL under --debug": {"hang", os.Kill, -1, "--debug"},
	} {
		t.Run(name, func(t *testing.T) {
			dir := shortTempDir(t)
			cmd := exec.Command(
				"arena",
				"run",
				"--learner",
				"exec:rogue announce "+c.misdeeds,
				"--adversary=rotating",
				"--horizon=5",
				c.flag,
			)
			cmd.Env = append(os.Environ(), "TMPDIR="+dir)
			output := bufio.NewReader(fixture.Must(cmd.StderrPipe()))
			fixture.Check(cmd.Start())
			fixture.Same(t, "the player's output", fixture.Must(output.ReadString('\n')), "round 3\n")
			if c.signal != nil {
				// Two folders, the arena, two players with their watchdogs, and perhaps a grandchild.
				if running := remains(dir); len(running) < 7 {
					t.Errorf("only %q can be seen running", running)
				}
				fixture.Check(cmd.Process.Signal(c.signal))
			}
			fixture.Must(io.Copy(io.Discard, output))
			fixture.Same(t, "the exit status", statusOf(cmd.Wait()), c.status)
			awaitNoRemains(t, dir)
		})
	}
}

func TestLargeInstancesFitInMemory(t *testing.T) {
	fixture.Long(t)
	for _, args := range [][]string{
		{"--learner=interleaved", "--adversary=phase", "--budget=T", "--round-budget=1"},
		{"--learner=ogd", "--adversary=sign-cube"},
	} {
		cmd := exec.Command("arena", append([]string{"run", "--horizon=10000"}, args...)...)
		fixture.Contains(t, string(fixture.Must(cmd.Output())), "this one match merely met it")
		// The peak of the largest of the three processes.
		if peak := cmd.ProcessState.SysUsage().(*syscall.Rusage).Maxrss << 10; 3*peak > 500e6 {
			t.Errorf("%s: a process took %d MB", args, peak/1e6)
		}
	}
}

// overLines returns a learner in the shell that accepts a match, and then does this.
func overLines(then string) string {
	return "lines:" + shellquote.Join(
		"sh",
		"-c",
		`read -r _; echo '{"learners": [{}]}'; read -r _; echo '{"accept": {}}'; `+then,
	)
}

func TestHostilePlayersAreBlamedAndLeaveNothing(t *testing.T) {
	fixture.Long(t)
	const action = `echo '{"action": {"change": {}}}'`
	for name, c := range map[string]struct {
		learner string
		kind    game.FaultKind
		timeout string
	}{
		"a flood of output":     {"exec:rogue flood crash", game.Crash, "0"},
		"an endless log line":   {overLines(`yes | tr -d '\n'`), game.Timeout, "1s"},
		"an endless message":    {overLines(`printf '{"action": '; yes '          ' | tr -d '\n'`), game.Limit, "0"},
		"a million empty parts": {overLines(`printf '{"action": ['; yes '{},' | head -n 5000000 | tr -d '\n'; echo; sleep 60`), game.Limit, "0"},
		"garbage":               {overLines(`echo '{"action": NaN}'; sleep 60`), game.Protocol, "0"},
		"calls for ever":        {overLines(`while read -r _; do echo '{"oracle": {}}'; done`), game.Timeout, "1s"},
		"hoards replies":        {overLines(`n=0; while read -r _; do n=$((n+1)); echo "{\"oracle\": {\"keep_as\": $n}}"; done`), game.Limit, "0"},
		"stops reading":         {overLines(`while :; do ` + action + `; done`), game.Timeout, "1s"},
		"leaves a grandchild":   {overLines(`sleep 600 & exit 5`), game.Crash, "0"},
	} {
		t.Run(name, func(t *testing.T) {
			dir, memory := shortTempDir(t), "4GiB"
			if name == "hoards replies" {
				memory = "100KiB"
			}
			cmd := exec.Command(
				"arena",
				"run",
				"--json",
				"--learner",
				c.learner,
				"--adversary=rotating",
				"--horizon=1e5",
				"--move-timeout",
				c.timeout,
				"--memory",
				memory,
			)
			cmd.Env = append(os.Environ(), "TMPDIR="+dir)
			output, err := cmd.Output()
			fixture.Same(t, "the exit status", statusOf(err), 3)
			var result game.Result
			fixture.Check(json.Unmarshal(output, &result))
			fixture.Fault(t, result, game.LearnerSide, c.kind, result.Fault.Round)
			// A message may take 256 MiB, and the garbage collector as much again.
			if peak := cmd.ProcessState.SysUsage().(*syscall.Rusage).Maxrss << 10; peak > 1<<30 ||
				len(output) > 16<<10 {
				t.Errorf("the arena took %d MB, and printed %d bytes", peak/1e6, len(output))
			}
			awaitNoRemains(t, dir)
		})
	}
}
