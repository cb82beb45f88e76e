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
	send      func(requests []Request, packed *pb.Packed, ended []uint32) error
	receive   func() ([]Reply, *pb.Packed, error)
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

	// The next frame, and how many requests it has in all.
	requests []Request
	packed   pb.Packed
	ended    []uint32
	asked    int
	// waiting has, by lane, the seats whose requests have no reply yet.
	waiting []*seat[Request, Reply]
	// err is what broke the stream. Every lane gets it from then on.
	err error
}

// A seat is one lane's place on a line.
type seat[Request any, Reply reply] struct {
	line *line[Request, Reply]
	lane *lockstep.Lane
	// The last reply came in one of these forms.
	reply   Reply
	numbers []float64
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
// a failure comes back as an error, and a packed reply in the seat's numbers.
func (s *seat[Request, Reply]) ask(request Request) (Reply, error) {
	s.line.requests = append(s.line.requests, request)
	return s.await()
}

// askPacked is ask for a packed request.
func (s *seat[Request, Reply]) askPacked(head, tail []float64) (Reply, error) {
	pack(&s.line.packed, s.lane.ID, head, tail)
	return s.await()
}

func (s *seat[Request, Reply]) await() (Reply, error) {
	l := s.line
	var none Reply
	if s.reply, s.numbers = none, nil; l.err == nil {
		for int(s.lane.ID) >= len(l.waiting) {
			l.waiting = append(l.waiting, nil)
		}
		l.waiting[s.lane.ID] = s
		l.asked++
		s.lane.Pause()
	}
	switch {
	case l.err != nil:
		return s.reply, l.err
	case s.numbers != nil:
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
	if l.asked == 0 || l.err != nil {
		return
	}
	// On io.EOF, the cause is for Receive to find.
	if err := l.stream.send(l.requests, unlessEmpty(&l.packed), l.ended); !errors.Is(err, io.EOF) {
		l.note(err)
	}
	l.requests, l.ended = l.requests[:0], l.ended[:0]
	empty(&l.packed)
}

func (l *line[Request, Reply]) Receive() {
	if l.asked == 0 || l.err != nil {
		return
	}
	replies, packed, err := l.stream.receive()
	if l.note(err); err != nil {
		return
	}
	for _, reply := range replies {
		if s := l.answered(reply.GetLane()); s != nil {
			s.reply = reply
		}
	}
	for lane, numbers := range unpack(packed) {
		if s := l.answered(lane); s != nil {
			s.numbers = numbers
		}
	}
	if l.asked > 0 && l.err == nil {
		l.err = fault(game.Protocol, "its frame leaves %d of the requests without a reply", l.asked)
	}
}

// answered returns the seat that awaits a reply in a lane, if one does.
func (l *line[Request, Reply]) answered(lane uint32) (s *seat[Request, Reply]) {
	if uint64(lane) >= uint64(len(l.waiting)) || l.waiting[lane] == nil {
		l.err = fault(game.Protocol, "it sent a reply in lane %d, where no request awaited one", lane)
		return nil
	}
	s, l.waiting[lane] = l.waiting[lane], nil
	l.asked--
	return s
}

func (l *line[Request, Reply]) Leave(lane uint32) { l.ended = append(l.ended, lane) }

// How long a player has to close its side of a stream.
const closeLag = 200 * time.Millisecond

// Close lets the player see the stream end, where canceling it would be an
// error in the player's log.
func (l *line[Request, Reply]) Close() {
	if l.err == nil && l.stream.closeSend() == nil {
		defer time.AfterFunc(closeLag, l.cancel).Stop()
		_, _, _ = l.stream.receive() // The matches are over, whatever comes.
	}
	l.cancel()
	if l.link != nil {
		l.host.release(l.link, l.err == nil)
	}
}
