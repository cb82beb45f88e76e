package remote

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"sync"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	"github.com/regret-arena/arena/pkg/game"
	"github.com/regret-arena/arena/pkg/internal/process"
	"github.com/regret-arena/arena/pkg/internal/wire"
)

// DefaultStartTimeout is how long a server has to start and describe itself.
const DefaultStartTimeout = 30 * time.Second

// Options adjust Dial and Launch. The zero value gives the defaults.
type Options struct {
	// StartTimeout defaults to DefaultStartTimeout.
	StartTimeout time.Duration

	// The rest concern Launch alone.

	// Env holds "NAME=value" pairs to add to the environment.
	Env []string
	// Output, if set, gets a copy of all that the program prints.
	Output io.Writer
	// TCP has the program listen on loopback TCP, not on a unix socket.
	TCP bool
}

// A Host is a server of players. It connects when it is first used, and is safe
// for concurrent use. Errors that are the server's doing are of type *game.Fault.
type Host struct {
	address string
	command []string
	options Options

	mu      sync.Mutex
	current *link
	links   map[*link]bool // current, and those retired while in use
	closed  bool
}

// Dial returns the host at "unix:PATH" or "HOST:PORT".
func Dial(address string, options Options) *Host {
	return &Host{address: address, options: options, links: map[*link]bool{}}
}

// Launch returns a host that runs a program, with its arguments, and tells it
// in ARENA_LISTEN where to listen. After a crash or a hang, the next match gets a
// new process. No process, nor any that it starts, outlives Close or this program.
func Launch(command []string, options Options) *Host {
	return &Host{command: command, options: options, links: map[*link]bool{}}
}

// Close ends the host's connections and processes.
func (h *Host) Close() {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.closed, h.current = true, nil
	for l := range h.links {
		h.drop(l)
	}
}

// A link is one connection, with the process behind it if that was launched.
type link struct {
	conn    *grpc.ClientConn
	address string
	process *process.Process
	users   int
}

func (h *Host) startTimeout() time.Duration {
	return cmp.Or(h.options.StartTimeout, DefaultStartTimeout)
}

// acquire returns a link, which the caller must release.
func (h *Host) acquire(ctx context.Context) (*link, error) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.closed {
		return nil, errors.New("the host is closed")
	}
	if l := h.current; l != nil && l.process != nil && l.process.HasExited() {
		h.retire(l)
	}
	if h.current == nil {
		l, err := h.connect(ctx)
		if err != nil {
			return nil, err
		}
		h.current, h.links[l] = l, true
	}
	h.current.users++
	return h.current, nil
}

// release gives a link back. One that is not sound is used no more.
func (h *Host) release(l *link, sound bool) {
	h.mu.Lock()
	defer h.mu.Unlock()
	l.users--
	if !sound || l != h.current {
		h.retire(l)
	}
}

func (h *Host) retire(l *link) {
	if l == h.current {
		h.current = nil
	}
	if l.users == 0 && h.links[l] {
		h.drop(l)
	}
}

func (h *Host) drop(l *link) {
	delete(h.links, l)
	_ = l.conn.Close() // It fails only if it is closed already.
	if l.process != nil {
		l.process.Stop()
	}
}

func (h *Host) connect(ctx context.Context) (l *link, err error) {
	l = &link{address: h.address}
	if h.address == "" {
		if l.process, err = h.launch(ctx); err != nil {
			return nil, err
		}
		l.address = l.process.Address
	}
	if l.conn, err = newClient(l.address); err != nil && l.process != nil {
		l.process.Stop()
	}
	return l, err
}

// launch starts the program, and waits until it listens.
func (h *Host) launch(ctx context.Context) (*process.Process, error) {
	p, err := process.Start(process.Config{
		Command: h.command, AddressEnv: ListenEnv, Env: h.options.Env, Output: h.options.Output, TCP: h.options.TCP,
	})
	if err != nil {
		return nil, err
	}
	deadline := time.After(h.startTimeout())
	for wait := 500 * time.Microsecond; ; wait = min(wait+wait/8, 20*time.Millisecond) {
		if conn, err := dialAddress(ctx, p.Address); err == nil {
			_ = conn.Close() // Nothing was written.
			return p, nil
		}
		select {
		case <-time.After(wait):
			continue
		case <-p.Exited():
			err = fault(game.Crash, "%s", p.Report("before it listened"))
		case <-deadline:
			err = fault(game.Timeout, "it did not listen at the address in %s within %v%s", ListenEnv, h.startTimeout(), p.LastOutput())
		case <-ctx.Done():
			err = canceled(ctx)
		}
		p.Stop()
		return nil, err
	}
}

// describe makes a host's Describe call.
func describe[Response any](ctx context.Context, h *Host, call func(context.Context, *grpc.ClientConn) (Response, error)) (response Response, err error) {
	l, err := h.acquire(ctx)
	if err != nil {
		return response, err
	}
	limited, cancel := context.WithTimeout(ctx, h.startTimeout())
	defer cancel()
	if response, err = call(limited, l.conn); err != nil {
		err = l.diagnose(ctx, err)
	}
	h.release(l, err == nil)
	return response, err
}

// How long after its stream breaks a process may take to be seen to exit.
const exitLag = 500 * time.Millisecond

// diagnose turns the error of a call or stream into a fault.
func (l *link) diagnose(ctx context.Context, err error) error {
	if ctx.Err() != nil {
		return canceled(ctx)
	}
	var output string
	if l.process != nil {
		select {
		case <-l.process.Exited():
			return fault(game.Crash, "%s", l.process.Report(""))
		case <-time.After(exitLag):
			output = l.process.LastOutput()
		}
	}
	if errors.Is(err, io.EOF) {
		return fault(game.Crash, "it closed the stream%s", output)
	}
	s := status.Convert(err)
	kind, what := game.Crash, "its handler failed"
	switch s.Code() {
	case codes.Unavailable:
		kind, what = game.Unreachable, "no connection to "+l.address
	case codes.DeadlineExceeded:
		kind, what = game.Timeout, "it did not describe itself in time"
	case codes.ResourceExhausted:
		kind, what = game.Limit, fmt.Sprintf("a message is past the player's limit, or the arena's of %d MiB", wire.MaxMessage>>20)
	case codes.Unimplemented:
		kind, what = game.Protocol, "it does not serve this role"
	case codes.Internal:
		kind, what = game.Protocol, "it sent a broken message"
	default:
	}
	return fault(kind, "%s: %s%s", what, clip(s.Message()), output)
}

func fault(kind game.FaultKind, format string, args ...any) *game.Fault {
	return &game.Fault{Kind: kind, Message: fmt.Sprintf(format, args...)}
}

func canceled(ctx context.Context) *game.Fault { return fault(game.Canceled, "%v", context.Cause(ctx)) }

// clip limits text that a player wrote. A traceback's end says the most.
func clip(text string) string {
	const head, tail = 2 << 10, 6 << 10
	if len(text) > head+tail {
		text = wire.Text(text[:head] + "\n…\n" + text[len(text)-tail:])
	}
	return text
}
