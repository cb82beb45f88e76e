package remote

import (
	"context"
	"errors"

	"google.golang.org/grpc"

	pb "github.com/regret-arena/arena/gen/arena/v1"
	"github.com/regret-arena/arena/pkg/game"
	"github.com/regret-arena/arena/pkg/game/domain"
	"github.com/regret-arena/arena/pkg/internal/wire"
)

// The most runs that an adversary without sight may send at once.
const credit = 1024

// Adversaries returns the adversaries that the host serves, of which there is at least one.
func (h *Host) Adversaries(ctx context.Context) ([]game.AdversaryDef, error) {
	response, err := describe(ctx, h, func(ctx context.Context, conn grpc.ClientConnInterface) (*pb.AdversaryDescribeResponse, error) {
		return pb.NewAdversaryClient(conn).Describe(ctx, new(pb.AdversaryDescribeRequest))
	})
	if err != nil {
		return nil, err
	}
	if len(response.GetAdversaries()) == 0 {
		return nil, fault(game.Protocol, "it describes no adversary")
	}
	var defs []game.AdversaryDef
	for _, info := range response.GetAdversaries() {
		def := game.AdversaryDef{Info: wire.DecodeInfo(info.GetPlayer(), response.GetFeatures().GetLanes())}
		def.New = func(ctx context.Context, setup *game.Setup) (game.Game, game.Adversary, error) {
			return h.startAdversary(ctx, def.Name, setup)
		}
		defs = append(defs, def)
	}
	return defs, nil
}

func openAdversary(ctx context.Context, conn grpc.ClientConnInterface) (stream[*pb.AdversaryRequest, *pb.AdversaryReply], error) {
	s, err := pb.NewAdversaryClient(conn).Play(ctx)
	return stream[*pb.AdversaryRequest, *pb.AdversaryReply]{
		send: func(requests []*pb.AdversaryRequest, ended []uint32) error {
			return s.Send(&pb.AdversaryPlayRequest{Requests: requests, Ended: ended})
		},
		receive: func() ([]*pb.AdversaryReply, error) {
			frame, err := s.Recv()
			return frame.GetReplies(), err
		},
		closeSend: func() error { return s.CloseSend() },
	}, err
}

// An adversaryProxy stands in for an adversary in another process.
type adversaryProxy struct {
	seat   *seat[*pb.AdversaryRequest, *pb.AdversaryReply]
	credit uint32
	ahead  []*pb.Run
}

func (h *Host) startAdversary(ctx context.Context, name string, setup *game.Setup) (game.Game, game.Adversary, error) {
	seat, err := sit(ctx, h, game.AdversarySide, openAdversary)
	if err != nil {
		return game.Game{}, nil, err
	}
	reply, err := seat.ask(&pb.AdversaryRequest{Lane: seat.lane.ID, Request: &pb.AdversaryRequest_Start{Start: wire.EncodeSetup(name, setup)}})
	if err != nil {
		return game.Game{}, nil, err
	}
	if reply.GetGame() == nil {
		return game.Game{}, nil, fault(game.Protocol, "it answered a start with neither a game nor a decline")
	}
	proposal, err := wire.DecodeGame(reply.GetGame())
	if errors.Is(err, domain.ErrTooLarge) {
		return proposal, nil, fault(game.Limit, "the geometry: %v", err)
	} else if err != nil {
		return proposal, nil, fault(game.BadGame, "the geometry: %v", err)
	}
	p := &adversaryProxy{seat: seat, credit: 1}
	if game.NoSight.Includes(proposal.Sight) {
		p.credit = credit
	}
	return proposal, p, nil
}

func (p *adversaryProxy) Next(turn game.Turn) (game.Run, error) {
	if len(p.ahead) == 0 {
		reply, err := p.seat.ask(&pb.AdversaryRequest{Lane: p.seat.lane.ID, Request: &pb.AdversaryRequest_Turn{
			Turn: &pb.AdversaryTurn{Round: turn.Round, Action: turn.Action, Credit: p.credit},
		}})
		if err != nil && reply.GetDecline() == nil {
			return game.Run{}, err
		}
		p.ahead = reply.GetLosses().GetRuns()
		if len(p.ahead) == 0 || len(p.ahead) > int(p.credit) {
			return game.Run{}, fault(game.Protocol, "it answered a turn with %d runs of losses, and its credit was %d", len(p.ahead), p.credit)
		}
	}
	run := wire.DecodeRun(p.ahead[0])
	p.ahead = p.ahead[1:]
	return run, nil
}
