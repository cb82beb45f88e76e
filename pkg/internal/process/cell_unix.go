//go:build unix

package process

import (
	"crypto/rand"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"sync"
	"syscall"
)

// A cell is a process group and a private folder, which a warden removes.
//
// The warden is a shell that leads the group and waits on a pipe from the arena.
// The pipe closes however the arena ends, even by SIGKILL, when no code of the
// arena's could run. The warden comes first, so nothing exists unwatched.
type cell struct {
	folder string
	warden *exec.Cmd
	leash  io.WriteCloser
	// guest is a program that is watched from outside the group.
	guest *os.Process

	mu        sync.Mutex
	destroyed bool
}

const wardenScript = `trap '' HUP INT TERM; echo; read -r guest && read -r _; command -p rm -rf -- "$1"; kill -s KILL $guest 0`

// macOS allows a socket's path 104 bytes, with its final zero.
const longestSocketPath = 103

func newCell() (*cell, error) {
	name := "arena-" + rand.Text()[:12]
	temp, err := filepath.Abs(os.TempDir())
	c := &cell{folder: filepath.Join(temp, name)}
	if err != nil || len(c.socketPath()) > longestSocketPath {
		c.folder = filepath.Join("/tmp", name)
	}
	if err := c.startWarden(); err != nil {
		return nil, fmt.Errorf("starting the process that cleans up after a player: %w", err)
	}
	if err := os.Mkdir(c.folder, 0o700); err != nil {
		c.destroy()
		return nil, fmt.Errorf("making a folder for a player's socket: %w", err)
	}
	return c, nil
}

func (c *cell) startWarden() (err error) {
	c.warden = exec.Command("/bin/sh", "-c", wardenScript, "arena-warden", c.folder)
	c.warden.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	if c.leash, err = c.warden.StdinPipe(); err != nil {
		return err
	}
	ready, err := c.warden.StdoutPipe()
	if err != nil {
		return err
	}
	if err := c.warden.Start(); err != nil {
		return err
	}
	// Until its trap is set, interrupting the group would kill the warden too.
	if _, err = ready.Read(make([]byte, 1)); err != nil {
		c.destroy()
	}
	return err
}

func (c *cell) socketPath() string { return filepath.Join(c.folder, "socket") }

func (c *cell) socket() string { return "unix:" + c.socketPath() }

func (c *cell) start(cmd *exec.Cmd, onTerminal bool) error {
	if !onTerminal {
		cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true, Pgid: c.warden.Process.Pid}
		return cmd.Start()
	}
	// Only the arena's own group may read the terminal, so the warden is told the program's id.
	if err := cmd.Start(); err != nil {
		return err
	}
	c.guest = cmd.Process
	_, _ = fmt.Fprintln(c.leash, c.guest.Pid) // If the warden is gone, Stop still ends the program.
	return nil
}

// interrupt asks the cell's processes to end, and reports whether it could.
func (c *cell) interrupt() bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.guest != nil {
		return c.guest.Signal(syscall.SIGTERM) == nil
	}
	// The group's id is ours only until the warden has been waited for.
	return !c.destroyed && syscall.Kill(-c.warden.Process.Pid, syscall.SIGTERM) == nil
}

// destroy does the warden's work at once, in case a player has killed the warden.
func (c *cell) destroy() {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.destroyed {
		return
	}
	c.destroyed = true
	// Each step fails only if there is nothing left for it to do.
	_ = os.RemoveAll(c.folder)
	_ = syscall.Kill(-c.warden.Process.Pid, syscall.SIGKILL)
	_ = c.leash.Close()
	_ = c.warden.Wait()
}
