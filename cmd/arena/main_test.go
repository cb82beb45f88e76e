package main

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/regret-arena/arena/internal/fixture"
	"github.com/regret-arena/arena/pkg/game"
)

func TestMain(m *testing.M) { testscript.Main(withBinaries{m}, map[string]func(){"rogue": rogue}) }

// withBinaries builds the real commands, and puts them on the PATH.
type withBinaries struct{ m *testing.M }

func (w withBinaries) Run() int {
	bin := fixture.Must(os.MkdirTemp("", "arena-bin"))
	defer os.RemoveAll(bin)
	if output, err := exec.Command("go", "build", "-o", bin, "../...").CombinedOutput(); err != nil {
		fmt.Fprintf(os.Stderr, "%v\n%s", err, output)
		return 1
	}
	fixture.Check(os.Setenv("PATH", bin+string(os.PathListSeparator)+os.Getenv("PATH")))
	return w.m.Run()
}

var repository = fixture.Must(filepath.Abs("../.."))

func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir:   "testdata/script",
		Setup: func(env *testscript.Env) error { env.Setenv("REPO", repository); return nil },
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			// exits N COMMAND runs a command that has to exit with this status.
			"exits": func(ts *testscript.TestScript, _ bool, args []string) {
				if got := statusOf(ts.Exec(args[1], args[2:]...)); strconv.Itoa(got) != args[0] {
					ts.Fatalf("exit status %d, want %s", got, args[0])
				}
			},
		},
	})
}

func statusOf(err error) int {
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		return exit.ExitCode()
	}
	fixture.Check(err)
	return 0
}

// arena runs the command, which has to exit with this status, and returns its standard output.
func arena(t *testing.T, status int, args ...string) string {
	t.Helper()
	var stdout, stderr bytes.Buffer
	cmd := exec.CommandContext(t.Context(), "arena", args...)
	cmd.Stdout, cmd.Stderr = &stdout, &stderr
	if got := statusOf(cmd.Run()); got != status {
		t.Fatalf("arena %q: exit status %d, want %d\n%s%s", args, got, status, &stdout, &stderr)
	}
	return stdout.String()
}

func runJSON(t *testing.T, status int, learner, adversary string, flags ...string) (result game.Result) {
	t.Helper()
	output := arena(
		t,
		status,
		append([]string{"run", "--json", "--learner", learner, "--adversary", adversary}, flags...)...)
	fixture.Check(json.Unmarshal([]byte(output), &result))
	return result
}

// startServer starts a player by hand, and returns the player that it says to give the arena.
func startServer(t *testing.T, command ...string) string {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), command[0], command[1:]...)
	output := fixture.Must(cmd.StdoutPipe())
	fixture.Check(cmd.Start())
	t.Cleanup(func() { _ = cmd.Wait() })
	return strings.Split(fixture.Must(bufio.NewReader(output).ReadString('\n')), "'")[1]
}

// shortTempDir leaves room for a socket's name.
func shortTempDir(t *testing.T) string {
	t.Helper()
	dir := fixture.Must(os.MkdirTemp("", "t")) //nolint:usetesting // t.TempDir's path has the test's name in it.
	t.Cleanup(func() { fixture.Check(os.RemoveAll(dir)) })
	return dir
}

func TestEveryTransportAgreesBitForBit(t *testing.T) {
	fixture.Long(t)
	overTCP := strings.TrimSuffix(startServer(t, "learner"), "NAME")
	overUnix := strings.TrimSuffix(
		startServer(t, "adversary", "--listen", "unix:"+filepath.Join(shortTempDir(t), "s")),
		"NAME",
	)
	for _, c := range [][]string{
		{"ogd:eta=0.01", "rectangle", "--horizon=1000"},
		{"bandit-ogd", "drifting", "--horizon=500", "--seed=7"},
		{"interleaved", "phase", "--horizon=300", "--budget=T", "--round-budget=1"},
		{"chase", "matrix-completion", "--horizon=50", "--budget=2*T"},
		{"ogd", "sign-cube", "--horizon=50"},
	} {
		learner, adversary, flags := c[0], c[1], c[2:]
		want := runJSON(t, 0, learner, adversary, append(flags, "--in-process")...)
		for transport, got := range map[string]game.Result{
			"unix sockets": runJSON(t, 0, learner, adversary, flags...),
			"TCP":          runJSON(t, 0, learner, adversary, append(flags, "--tcp")...),
			"grpc://":      runJSON(t, 0, overTCP+learner, overUnix+adversary, flags...),
			"exec:":        runJSON(t, 0, learner, "exec:adversary "+adversary, flags...),
		} {
			got.Learner, got.Adversary = want.Learner, want.Adversary
			fixture.Same(t, learner+" over "+transport, got, want)
		}
	}
}

func TestALongTMPDIRLeavesRoomForTheSocket(t *testing.T) {
	long := filepath.Join(t.TempDir(), strings.Repeat("long", 30))
	fixture.Check(os.Mkdir(long, 0o700))
	t.Setenv("TMPDIR", long)
	runJSON(t, 0, "ogd", "rotating", "--horizon=3")
}

func read(path string) string { return string(fixture.Must(os.ReadFile(path))) }
