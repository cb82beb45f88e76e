package remote

import (
	"context"
	"errors"
	"io"
	"time"

	"google.golang.org/grpc"

	pb "github.com/regret-arena/arena/gen/arena/v1"
	"github.com/regret-arena/arena/pkg/game"
	"github.com/regret-arena/arena/pkg/internal/lockstep"
)

// A reply is what a player of either role says in one lane.
type reply interface {
	GetLane() uint32
	GetDecline() *pb.Decline
	GetFailure() *pb.Failure
}

// A stream is a Play stream of either service.
type stream[Request any, Reply reply] struct {
	send      func(requests []Request, ended []uint32) error
	receive   func() ([]Reply, error)
	closeSend func() error
}

type openStream[Request any, Reply reply] func(context.Context, grpc.ClientConnInterface) (stream[Request, Reply], error)

// A line is the lockstep.Line of a stream.
type line[Request any, Reply reply] struct {
	ctx    context.Context // ends with the stream
	cancel context.CancelFunc
	host   *Host
	link   *link
	stream stream[Request, Reply]

	// The next frame, and whose requests those are.
	requests []Request
	askers   []*seat[Request, Reply]
	ended    []uint32
	// err is what broke the stream. Every lane gets it from then on.
	err error
}

// A seat is one lane's place on a line.
type seat[Request any, Reply reply] struct {
	line  *line[Request, Reply]
	lane  *lockstep.Lane
	reply Reply
}

// sit joins the line to a host that the lane of ctx shares with its group.
func sit[Request any, Reply reply](ctx context.Context, h *Host, role game.Side, open openStream[Request, Reply]) (*seat[Request, Reply], error) {
	lane := lockstep.From(ctx)
	if lane == nil {
		return nil, errors.New("a remote player plays only through package match")
	}
	type key struct {
		*Host
		game.Side
	}
	shared := lane.Join(key{h, role}, func() lockstep.Line {
		l := &line[Request, Reply]{host: h}
		l.ctx, l.cancel = context.WithCancel(ctx)
		if l.link, l.err = h.acquire(l.ctx); l.err == nil {
			var err error
			l.stream, err = open(l.ctx, l.link.conn)
			l.note(err)
		}
		return l
	})
	return &seat[Request, Reply]{line: shared.(*line[Request, Reply]), lane: lane}, nil
}

// ask sends a request with the next frame, and returns its reply. A decline or
// a failure comes back as an error.
func (s *seat[Request, Reply]) ask(request Request) (Reply, error) {
	l := s.line
	if l.err == nil {
		l.requests, l.askers = append(l.requests, request), append(l.askers, s)
		s.lane.Pause()
	}
	switch {
	case l.err != nil:
		return s.reply, l.err
	case s.reply.GetFailure() != nil:
		return s.reply, fault(game.Crash, "%s", clip(s.reply.GetFailure().GetMessage()))
	case s.reply.GetDecline() != nil:
		return s.reply, game.Decline("%s", clip(s.reply.GetDecline().GetReason()))
	}
	return s.reply, nil
}

func (l *line[Request, Reply]) note(err error) {
	if err != nil && l.err == nil {
		l.err = l.link.diagnose(l.ctx, err)
	}
}

func (l *line[Request, Reply]) Send() {
	if len(l.requests) == 0 || l.err != nil {
		return
	}
	// On io.EOF, the cause is for Receive to find.
	if err := l.stream.send(l.requests, l.ended); !errors.Is(err, io.EOF) {
		l.note(err)
	}
	l.requests, l.ended = l.requests[:0], l.ended[:0]
}

func (l *line[Request, Reply]) Receive() {
	if len(l.askers) == 0 || l.err != nil {
		return
	}
	replies, err := l.stream.receive()
	if l.note(err); err != nil {
		return
	}
	if len(replies) != len(l.askers) {
		l.err = fault(game.Protocol, "it answered a frame of %d requests with %d replies", len(l.askers), len(replies))
		return
	}
	for i, s := range l.askers {
		if s.reply = replies[i]; s.reply.GetLane() != s.lane.ID {
			l.err = fault(game.Protocol, "it answered a request in lane %d with a reply in lane %d", s.lane.ID, s.reply.GetLane())
		}
	}
	l.askers = l.askers[:0]
}

func (l *line[Request, Reply]) Leave(lane uint32) { l.ended = append(l.ended, lane) }

// How long a player has to close its side of a stream.
const closeLag = 200 * time.Millisecond

// Close lets the player see the stream end, where canceling it would be an
// error in the player's log.
func (l *line[Request, Reply]) Close() {
	if l.err == nil && l.stream.closeSend() == nil {
		defer time.AfterFunc(closeLag, l.cancel).Stop()
		_, _ = l.stream.receive() // The matches are over, whatever comes.
	}
	l.cancel()
	if l.link != nil {
		l.host.release(l.link, l.err == nil)
	}
}
