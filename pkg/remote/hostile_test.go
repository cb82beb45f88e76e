package remote_test

import (
	"bytes"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/grpc/metadata"
	"google.golang.org/protobuf/encoding/protowire"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/emptypb"

	pb "github.com/regret-arena/arena/gen/arena/v1"
	"github.com/regret-arena/arena/internal/fixture"
	"github.com/regret-arena/arena/pkg/game"
	"github.com/regret-arena/arena/pkg/remote"
)

// raw is sent as it is, whether or not it is a message.
func raw(content []byte) proto.Message {
	m := new(emptypb.Empty)
	m.ProtoReflect().SetUnknown(content)
	return m
}

func replies(all ...*pb.LearnerReply) proto.Message { return &pb.LearnerPlayResponse{Replies: all} }

// answering serves a learner that sends these frames, and reads none.
func answering(t *testing.T, frames ...proto.Message) game.LearnerDef {
	t.Helper()
	return fixture.Must(serveHandler(t, func(method string, stream grpc.ServerStream) error {
		if strings.HasSuffix(method, "Describe") {
			return stream.SendMsg(&pb.LearnerDescribeResponse{Learners: []*pb.LearnerInfo{{}}})
		}
		for _, frame := range frames {
			if err := stream.SendMsg(frame); err != nil {
				return err
			}
		}
		<-stream.Context().Done()
		return nil
	}).Learners(t.Context()))[0]
}

func TestWhatIsNotAReplyIsAFault(t *testing.T) {
	accept := &pb.LearnerReply{Reply: &pb.LearnerReply_Accept{Accept: new(pb.Accept)}}
	for name, c := range map[string]struct {
		frame proto.Message
		want  game.FaultKind
	}{
		"garbage":                  {raw([]byte("\xff\xff\xffgarbage")), game.Protocol},
		"no reply":                 {replies(), game.Protocol},
		"two replies":              {replies(accept, accept), game.Protocol},
		"the wrong reply":          {replies(accept), game.Protocol},
		"a packed reply cut short": {&pb.LearnerPlayResponse{Actions: &pb.Packed{Lanes: []uint32{0}, Sizes: []uint32{2}, Numbers: []float64{0}}}, game.Protocol},
		"a packed reply too long":  {&pb.LearnerPlayResponse{Actions: &pb.Packed{Lanes: []uint32{0}, Sizes: []uint32{3}, Numbers: []float64{0, 0, 0}}}, game.WrongDimension},
		"the wrong lane":           {replies(&pb.LearnerReply{Lane: 9}), game.Protocol},
		"a million empty parts":    {raw(bytes.Repeat([]byte{1<<3 | byte(protowire.BytesType), 0}, 5_000_000)), game.Limit},
		"a huge message":           {raw(make([]byte, 256<<20+1)), game.Limit},
	} {
		t.Run(name, func(t *testing.T) {
			m := fixture.Match("", "rotating", game.Rules{Horizon: 5})
			m.Learner = answering(t, replies(accept), c.frame)
			fixture.Fault(t, fixture.Run(t, m), game.LearnerSide, c.want, 1)
		})
	}
}

func TestALearnerThatStopsReadingTimesOut(t *testing.T) {
	m := fixture.Match("", "sign-cube", game.Rules{Horizon: 2000})
	stay := replies(
		&pb.LearnerReply{
			Reply: &pb.LearnerReply_Action{Action: &pb.Action{Form: &pb.Action_Change{Change: new(pb.Vector)}}},
		},
	)
	m.Learner = answering(
		t,
		append(
			[]proto.Message{replies(&pb.LearnerReply{Reply: &pb.LearnerReply_Accept{Accept: new(pb.Accept)}})},
			slices.Repeat([]proto.Message{stay}, 2000)...)...)
	m.MoveTimeout = time.Second
	result := fixture.Run(t, m)
	fixture.Fault(t, result, game.LearnerSide, game.Timeout, result.Rounds+1)
}

func TestASocketsPathIsNotSentAsTheAuthority(t *testing.T) {
	dir := fixture.Must(os.MkdirTemp("", "t")) //nolint:usetesting // t.TempDir's path is too long for a socket.
	defer os.RemoveAll(dir)
	listener := fixture.Must(remote.Listen(t.Context(), "unix:"+filepath.Join(dir, "s"), remote.ListenOptions{}))
	server := grpc.NewServer(grpc.UnknownServiceHandler(func(_ any, stream grpc.ServerStream) error {
		name := metadata.ValueFromIncomingContext(stream.Context(), ":authority")[0]
		return stream.SendMsg(
			&pb.LearnerDescribeResponse{Learners: []*pb.LearnerInfo{{Player: &pb.PlayerInfo{Name: name}}}},
		)
	}))
	go func() { _ = server.Serve(listener) }()
	defer server.Stop()
	host := remote.Dial(remote.Address(listener), remote.Options{})
	defer host.Close()
	fixture.Same(t, "the authority", fixture.Must(host.Learners(t.Context()))[0].Name, "localhost")
}
