// Package process runs a player's program so that nothing of it outlives the
// arena: not its process, the processes that it starts, or its socket.
package process

import (
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"os/exec"
	"strings"
	"sync"
	"time"
)

// A Config says what to run.
type Config struct {
	// Command is the program and its arguments.
	Command []string
	// AddressEnv is the variable that tells the program where to listen.
	AddressEnv string
	Env        []string
	// Output, if set, gets a copy of what the program prints.
	Output io.Writer
	// TCP asks for loopback TCP even where there are unix sockets.
	TCP bool
}

// A Process is a running program.
type Process struct {
	// Address is where the program was told to listen.
	Address string

	cmd    *exec.Cmd
	cell   *cell
	log    *log
	exited chan struct{}
	stop   sync.Once
}

const (
	// How long a program has to end by itself once it is asked to.
	stopLag = time.Second
	// How long after its exit a process that escaped its cell may hold the output open.
	outputLag = 100 * time.Millisecond
)

// Start starts a program.
func Start(c Config) (_ *Process, err error) {
	if len(c.Command) == 0 {
		return nil, errors.New("the command is empty")
	}
	p := &Process{log: &log{copy: c.Output}, exited: make(chan struct{})}
	if p.cell, err = newCell(); err != nil {
		return nil, err
	}
	defer func() {
		if err != nil {
			p.cell.destroy()
		}
	}()
	if p.Address = p.cell.socket(); c.TCP || p.Address == "" {
		if p.Address, err = freePort(); err != nil {
			return nil, err
		}
	}

	p.cmd = exec.Command(c.Command[0], c.Command[1:]...)
	p.cmd.Env = append(append(os.Environ(), c.Env...), c.AddressEnv+"="+p.Address)
	p.cmd.Stdout, p.cmd.Stderr, p.cmd.WaitDelay = p.log, p.log, outputLag
	if err := p.cell.start(p.cmd); err != nil {
		return nil, err
	}
	go func() {
		_ = p.cmd.Wait() // ProcessState says how it ended.
		close(p.exited)
		// A process that it left behind could keep its socket open for ever.
		p.cell.destroy()
	}()
	return p, nil
}

func freePort() (string, error) {
	l, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return "", err
	}
	return l.Addr().String(), l.Close()
}

// Exited returns a channel that is closed once the program has exited.
func (p *Process) Exited() <-chan struct{} { return p.exited }

// HasExited reports whether the program has exited.
func (p *Process) HasExited() bool {
	select {
	case <-p.exited:
		return true
	default:
		return false
	}
}

// Stop ends the program, kindly at first, and returns when all of it is gone.
func (p *Process) Stop() {
	p.stop.Do(func() {
		if p.cell.interrupt() {
			select {
			case <-p.exited:
			case <-time.After(stopLag):
			}
		}
		_ = p.cmd.Process.Kill() // It may have left its cell, or be gone already.
		p.cell.destroy()
		<-p.exited
	})
}

// Report says how a program that has exited ended, and what it last printed.
func (p *Process) Report(when string) string {
	return strings.TrimSpace(fmt.Sprintf("its process ended with %v %s", p.cmd.ProcessState, when)) + p.LastOutput()
}

// LastOutput returns the last lines that the program printed, ready to follow a sentence.
func (p *Process) LastOutput() string { return p.log.excerpt() }
