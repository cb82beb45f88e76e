package main

import (
	"bufio"
	"bytes"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"testing"
	"time"

	"github.com/regret-arena/arena/internal/fixture"
)

// remains lists the files in a folder, and the processes that have it for their TMPDIR.
func remains(dir string) []string {
	found := fixture.Must(filepath.Glob(dir + "/*"))
	for _, path := range fixture.Must(filepath.Glob("/proc/[0-9]*/environ")) {
		if environment, _ := os.ReadFile(path); bytes.Contains(environment, []byte("TMPDIR="+dir+"\x00")) {
			found = append(found, filepath.Dir(path))
		}
	}
	return found
}

func TestNothingOutlivesTheArena(t *testing.T) {
	for name, c := range map[string]struct {
		misdeeds string
		signal   os.Signal
		status   int
	}{
		"an ordinary end": {"", nil, 0},
		"a crash":         {"crash", nil, 3},
		"Ctrl-C":          {"hang", os.Interrupt, 3},
		"SIGKILL":         {"hang", os.Kill, -1},
	} {
		t.Run(name, func(t *testing.T) {
			dir := shortTempDir(t)
			cmd := exec.Command("arena", "run", "--learner", "exec:rogue grandchild announce "+c.misdeeds, "--adversary=rotating", "--horizon=5", "--player-output")
			cmd.Env = append(os.Environ(), "TMPDIR="+dir)
			output := bufio.NewReader(fixture.Must(cmd.StderrPipe()))
			fixture.Check(cmd.Start())
			fixture.Same(t, "the player's output", fixture.Must(output.ReadString('\n')), "round 3\n")
			if c.signal != nil {
				// Two folders, the arena, two players with their wardens, and the grandchild.
				fixture.Same(t, "what is running", len(remains(dir)), 8)
				fixture.Check(cmd.Process.Signal(c.signal))
			}
			fixture.Must(io.Copy(io.Discard, output))
			fixture.Same(t, "the exit status", statusOf(cmd.Wait()), c.status)
			for deadline := time.Now().Add(20 * time.Second); len(remains(dir)) > 0; time.Sleep(10 * time.Millisecond) {
				if time.Now().After(deadline) {
					t.Fatalf("left behind: %q", remains(dir))
				}
			}
		})
	}
}

func TestLargeInstancesFitInMemory(t *testing.T) {
	for _, args := range [][]string{
		{"--learner=interleaved", "--adversary=phase", "--budget=T", "--round-budget=1"},
		{"--learner=ogd", "--adversary=sign-cube"},
	} {
		cmd := exec.Command("arena", append([]string{"run", "--horizon=10000"}, args...)...)
		fixture.Contains(t, string(fixture.Must(cmd.Output())), "held: the adversary's")
		// The peak of the largest of the three processes.
		if peak := cmd.ProcessState.SysUsage().(*syscall.Rusage).Maxrss << 10; 3*peak > 500e6 {
			t.Errorf("%s: a process took %d MB", args, peak/1e6)
		}
	}
}
