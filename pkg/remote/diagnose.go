package remote

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"time"

	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	"github.com/regret-arena/arena/pkg/game"
	"github.com/regret-arena/arena/pkg/internal/wire"
)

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
	// gRPC keeps only the text of a codec's error.
	if strings.HasSuffix(s.Message(), wire.ErrBloated.Error()) {
		return fault(game.Limit, "%v", wire.ErrBloated)
	}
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
