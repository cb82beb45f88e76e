package remote_test

import (
	"context"
	"iter"
	"net"
	"slices"
	"sync"
	"testing"

	"google.golang.org/grpc"
	"google.golang.org/grpc/credentials/insecure"
	"google.golang.org/grpc/health/grpc_health_v1"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protopath"
	"google.golang.org/protobuf/reflect/protorange"
	"google.golang.org/protobuf/types/known/emptypb"

	pb "github.com/regret-arena/arena/gen/arena/v1"
	"github.com/regret-arena/arena/internal/fixture"
	"github.com/regret-arena/arena/pkg/game"
	"github.com/regret-arena/arena/pkg/match"
	"github.com/regret-arena/arena/pkg/remote"
)

// connect serves on loopback until the test ends, and returns a bare connection.
func connect(t *testing.T, serve func(context.Context, net.Listener) error) *grpc.ClientConn {
	t.Helper()
	listener := fixture.Must(remote.Listen(t.Context(), "127.0.0.1:0", remote.ListenOptions{}))
	var serving sync.WaitGroup
	serving.Go(func() { fixture.Check(serve(t.Context(), listener)) })
	conn := fixture.Must(
		grpc.NewClient(listener.Addr().String(), grpc.WithTransportCredentials(insecure.NewCredentials())),
	)
	t.Cleanup(func() { fixture.Check(conn.Close()); serving.Wait() })
	return conn
}

// serveHandler answers every method with one handler.
func serveHandler(t *testing.T, handler func(method string, stream grpc.ServerStream) error) *remote.Host {
	t.Helper()
	server := grpc.NewServer(grpc.UnknownServiceHandler(func(_ any, stream grpc.ServerStream) error {
		method, _ := grpc.MethodFromServerStream(stream)
		return handler(method, stream)
	}))
	return fixture.Serve(t, func(ctx context.Context, l net.Listener) error {
		defer context.AfterFunc(ctx, server.Stop)()
		return server.Serve(l)
	})
}

// A tap stands between the arena and a player, and keeps the bytes that the arena sent.
type tap struct {
	sync.Mutex
	frames [][]byte
}

func (p *tap) before(t *testing.T, serve func(context.Context, net.Listener) error) *remote.Host {
	t.Helper()
	conn := connect(t, serve)
	return serveHandler(t, func(method string, arena grpc.ServerStream) error {
		player, err := conn.NewStream(
			arena.Context(),
			&grpc.StreamDesc{ServerStreams: true, ClientStreams: true},
			method,
		)
		// An Empty keeps every field, as unknown.
		for frame := new(emptypb.Empty); err == nil && arena.RecvMsg(frame) == nil; {
			p.Lock()
			p.frames = append(p.frames, slices.Clone(frame.ProtoReflect().GetUnknown()))
			p.Unlock()
			fixture.Check(player.SendMsg(frame))
			if len(frame.ProtoReflect().GetUnknown()) == 0 {
				fixture.Check(player.CloseSend()) // Describe is unary.
			}
			if err = player.RecvMsg(frame); err == nil {
				err = arena.SendMsg(frame)
			}
		}
		return err
	})
}

// overhear plays a match, and returns all that each player was sent.
func overhear(t *testing.T, m match.Match) (*pb.LearnerPlayRequest, *pb.AdversaryPlayRequest) {
	t.Helper()
	var toLearner, toAdversary tap
	learner, adversary := m.Learner, m.Adversary
	m.Learner = fixture.Must(toLearner.before(t, func(ctx context.Context, l net.Listener) error {
		return remote.ServeLearners(ctx, l, learner)
	}).Learners(t.Context()))[0]
	m.Adversary = fixture.Must(toAdversary.before(t, func(ctx context.Context, l net.Listener) error {
		return remote.ServeAdversaries(ctx, l, adversary)
	}).Adversaries(t.Context()))[0]
	fixture.Complete(t, m)
	learners := merge(&toLearner, new(pb.LearnerPlayRequest))
	adversaries := merge(&toAdversary, new(pb.AdversaryPlayRequest))
	// Packed turns are written out, as the .proto files define them.
	for numbers := range entries(learners.GetTurns()) {
		turn := &pb.LearnerTurn{Round: int64(numbers[0]), Feedback: &pb.Feedback{Rounds: 1, Value: numbers[1]}}
		if len(numbers) > 2 {
			turn.Feedback.Gradient = &pb.Vector{Values: numbers[2:]}
		}
		learners.Requests = append(learners.Requests, &pb.LearnerRequest{Request: &pb.LearnerRequest_Turn{Turn: turn}})
	}
	for numbers := range entries(adversaries.GetTurns()) {
		turn := &pb.AdversaryTurn{Round: int64(numbers[0]), Action: numbers[1:], Credit: 1}
		adversaries.Requests = append(
			adversaries.Requests,
			&pb.AdversaryRequest{Request: &pb.AdversaryRequest_Turn{Turn: turn}},
		)
	}
	learners.Turns, adversaries.Turns = nil, nil
	return learners, adversaries
}

// entries relies on one match's entries all having one size.
func entries(p *pb.Packed) iter.Seq[[]float64] {
	return slices.Chunk(p.GetNumbers(), max(len(p.GetNumbers())/max(len(p.GetLanes()), 1), 1))
}

func merge[M proto.Message](p *tap, into M) M {
	p.Lock()
	defer p.Unlock()
	fixture.Check(proto.Unmarshal(slices.Concat(p.frames...), into))
	return into
}

// fields lists the fields that hold a value anywhere in a message, but for the user's own rules.
func fields(m proto.Message) (names []string) {
	fixture.Check(protorange.Range(m.ProtoReflect(), func(v protopath.Values) error {
		step := v.Index(-1).Step
		if step.Kind() == protopath.UnknownAccessStep {
			names = append(names, "unknown")
		}
		if f := step.FieldDescriptor(); f != nil && f.Message() == nil && f.Parent().Name() != "Rules" &&
			f.Parent().Name() != "Value" {
			names = append(names, string(f.Parent().Name()+"."+f.Name()))
		}
		return nil
	}))
	slices.Sort(names)
	return slices.Compact(names)
}

func TestABanditLearnerIsSentNoGradient(t *testing.T) {
	for kind, want := range map[game.FeedbackKind][2]bool{
		game.BanditFeedback: {false, false}, game.GradientFeedback: {true, false}, game.FullFeedback: {true, true},
	} {
		sent, _ := overhear(t, fixture.Match("bandit-ogd", "rotating", game.Rules{Horizon: 5, Feedback: kind}))
		// A start and five turns: no feedback follows the last round.
		fixture.Same(t, "the requests", len(sent.GetRequests()), 6)
		for _, request := range sent.GetRequests()[2:] {
			feedback := request.GetTurn().GetFeedback()
			fixture.Same(t, string(kind), [2]bool{feedback.GetGradient() != nil, feedback.GetLoss() != nil}, want)
		}
	}
}

func TestALearnerIsSentNeitherTheGeometryNorAnothersSeed(t *testing.T) {
	m := fixture.Match("ogd", "rectangle:geometry=exp", game.Rules{Horizon: 5})
	m.Seed = 12345
	sent, toAdversary := overhear(t, m)
	fixture.Same(t, "the fields", fields(sent), []string{
		"Ball.centre",
		"Ball.radius",
		"Box.dimension",
		"Box.lower",
		"Box.upper",
		"Feedback.rounds",
		"Feedback.value",
		"LearnerStart.diameter",
		"LearnerStart.dimension",
		"LearnerStart.lipschitz",
		"LearnerStart.loss_bound",
		"LearnerStart.name",
		"LearnerStart.seed",
		"LearnerStart.smoothness",
		"LearnerStart.start",
		"LearnerTurn.round",
		"Vector.values",
	})
	own, others := sent.GetRequests()[0].GetStart().GetSeed(), toAdversary.GetRequests()[0].GetStart().GetSeed()
	if own == others || own == m.Seed || others == m.Seed {
		t.Errorf("the seeds %d and %d give each other away", own, others)
	}

	privileged, _ := overhear(t, fixture.Match("mirror", "rectangle:geometry=exp", game.Rules{Horizon: 5}))
	fixture.Same(
		t,
		"τ, for a learner that asks",
		privileged.GetRequests()[0].GetStart().GetGeometry().GetSeparable().GetTau(),
		2,
	)
}

func TestOracleAccessSendsOnlyTheBallAndReplies(t *testing.T) {
	sent, _ := overhear(t, fixture.Match("ofw", "phase", game.Rules{Horizon: 5, Budget: new(int64(5))}))
	fixture.Same(t, "the fields", fields(sent), []string{
		"Ball.centre",
		"Ball.radius",
		"Feedback.rounds",
		"Feedback.value",
		"LearnerStart.convex",
		"LearnerStart.diameter",
		"LearnerStart.dimension",
		"LearnerStart.lipschitz",
		"LearnerStart.loss_bound",
		"LearnerStart.name",
		"LearnerStart.seed",
		"LearnerStart.start",
		"LearnerTurn.round",
		"Point.values",
		"Vector.values",
	})
	start := sent.GetRequests()[0].GetStart()
	fixture.Same(t, "the start", start.GetStart(), start.GetBall().GetCentre())
	replies := slices.DeleteFunc(sent.GetRequests(), func(r *pb.LearnerRequest) bool { return r.GetPoint() == nil })
	fixture.Same(t, "the points sent", len(replies), 4)
}

func TestAnAdversaryWithoutSightIsSentNoAction(t *testing.T) {
	for adversary, want := range map[string]bool{"rotating": false, "rectangle": true} {
		_, sent := overhear(t, fixture.Match("ogd", adversary, game.Rules{Horizon: 2000}))
		fixture.Same(t, adversary+" saw an action", slices.Contains(fields(sent), "AdversaryTurn.action"), want)
		fixture.Same(t, adversary+" was asked every round", len(sent.GetRequests()) > 2000, want)
	}
}

func TestServersReportTheirHealth(t *testing.T) {
	conn := connect(t, func(ctx context.Context, l net.Listener) error { return remote.ServeLearners(ctx, l) })
	health := fixture.Must(
		grpc_health_v1.NewHealthClient(conn).
			Check(t.Context(), &grpc_health_v1.HealthCheckRequest{Service: "arena.v1.Learner"}),
	)
	fixture.Same(t, "the status", health.GetStatus(), grpc_health_v1.HealthCheckResponse_SERVING)
}
