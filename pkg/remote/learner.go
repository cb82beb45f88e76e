package remote

import (
	"context"

	"google.golang.org/grpc"

	pb "github.com/regret-arena/arena/gen/arena/v1"
	"github.com/regret-arena/arena/pkg/game"
	"github.com/regret-arena/arena/pkg/internal/wire"
)

// Learners returns the learners that the host serves, of which there is at least one.
func (h *Host) Learners(ctx context.Context) ([]game.LearnerDef, error) {
	response, err := describe(ctx, h, func(ctx context.Context, conn grpc.ClientConnInterface) (*pb.LearnerDescribeResponse, error) {
		return pb.NewLearnerClient(conn).Describe(ctx, new(pb.LearnerDescribeRequest))
	})
	if err != nil {
		return nil, err
	}
	if len(response.GetLearners()) == 0 {
		return nil, fault(game.Protocol, "it describes no learner")
	}
	var defs []game.LearnerDef
	for _, info := range response.GetLearners() {
		def := wire.DecodeLearnerInfo(info, response.GetFeatures().GetLanes())
		def.New = func(ctx context.Context, view *game.View) (game.Learner, error) {
			return h.startLearner(ctx, def.Name, view, response.GetFeatures().GetSparse())
		}
		defs = append(defs, def)
	}
	return defs, nil
}

func openLearner(ctx context.Context, conn grpc.ClientConnInterface) (stream[*pb.LearnerRequest, *pb.LearnerReply], error) {
	s, err := pb.NewLearnerClient(conn).Play(ctx)
	return stream[*pb.LearnerRequest, *pb.LearnerReply]{
		send: func(requests []*pb.LearnerRequest, ended []uint32) error {
			return s.Send(&pb.LearnerPlayRequest{Requests: requests, Ended: ended})
		},
		receive: func() ([]*pb.LearnerReply, error) {
			frame, err := s.Recv()
			return frame.GetReplies(), err
		},
		closeSend: func() error { return s.CloseSend() },
	}, err
}

// A learnerProxy stands in for a learner in another process.
type learnerProxy struct {
	seat  *seat[*pb.LearnerRequest, *pb.LearnerReply]
	arena game.Arena
	kind  game.FeedbackKind
	// denseIn is the dimension, if the learner reads only dense vectors.
	denseIn int
	claims  []game.Claim
	turn    *pb.LearnerTurn
}

func (h *Host) startLearner(ctx context.Context, name string, view *game.View, sparse bool) (game.Learner, error) {
	seat, err := sit(ctx, h, game.LearnerSide, openLearner)
	if err != nil {
		return nil, err
	}
	p := &learnerProxy{seat: seat, arena: view.Arena, kind: view.Feedback, turn: &pb.LearnerTurn{Round: 1}}
	if !sparse {
		p.denseIn = view.Dimension
	}
	reply, err := p.converse(&pb.LearnerRequest{Request: &pb.LearnerRequest_Start{Start: wire.EncodeView(name, view)}})
	if err != nil {
		return nil, err
	}
	if reply.GetAccept() == nil {
		return nil, fault(game.Protocol, "it answered a start with neither an accept nor a decline")
	}
	p.claims = wire.DecodeClaims(reply.GetAccept().GetClaims())
	return p, nil
}

func (p *learnerProxy) Claims() []game.Claim { return p.claims }

// Observe sends nothing: the feedback goes with the next turn.
func (p *learnerProxy) Observe(f game.Feedback) error {
	p.turn.Round += f.Rounds
	p.turn.Feedback = wire.EncodeFeedback(f, p.kind, p.denseIn)
	return nil
}

func (p *learnerProxy) Act() (game.Action, error) {
	reply, err := p.converse(&pb.LearnerRequest{Request: &pb.LearnerRequest_Turn{Turn: p.turn}})
	if reply.GetDecline() != nil {
		return game.Action{}, fault(game.Protocol, "it declined a match that it had accepted")
	} else if err != nil {
		return game.Action{}, err
	}
	action, ok := wire.DecodeAction(reply.GetAction())
	if !ok {
		return action, fault(game.Protocol, "it answered a turn without an action in exactly one form")
	}
	return action, nil
}

// converse sends a request, answers the learner's calls, and returns the first
// reply that is not one.
func (p *learnerProxy) converse(request *pb.LearnerRequest) (*pb.LearnerReply, error) {
	for {
		request.Lane = p.seat.lane.ID
		reply, err := p.seat.ask(request)
		if err != nil {
			return reply, err
		}
		if released := reply.GetRelease(); len(released) > 0 {
			p.arena.Release(wire.DecodeHandles(released)...)
		}
		var point []float64
		switch call := reply.GetReply().(type) {
		case *pb.LearnerReply_Oracle:
			point, err = p.arena.Oracle(wire.DecodeOracleCall(call.Oracle))
		case *pb.LearnerReply_Project:
			point, err = p.arena.Project(call.Project.GetValues())
		default:
			return reply, nil
		}
		if err != nil {
			return reply, err
		}
		request = &pb.LearnerRequest{Request: &pb.LearnerRequest_Point{Point: &pb.Point{Values: point}}}
	}
}
