package remote

import (
	"context"
	"errors"

	"google.golang.org/grpc"

	pb "github.com/regret-arena/arena/gen/arena/v1"
	"github.com/regret-arena/arena/pkg/game"
	"github.com/regret-arena/arena/pkg/game/domain"
	"github.com/regret-arena/arena/pkg/game/loss"
	"github.com/regret-arena/arena/pkg/game/vec"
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
		if err := wire.CheckPlayerInfo(info.GetPlayer()); err != nil {
			return nil, fault(game.Protocol, "%v", err)
		}
		def := game.AdversaryDef{Info: wire.DecodeInfo(info.GetPlayer(), response.GetFeatures().GetLanes())}
		def.New = func(ctx context.Context, setup *game.Setup) (game.Game, game.Adversary, error) {
			return h.startAdversary(ctx, def.Name, setup, response.GetFeatures().GetPacked() && !h.lines)
		}
		defs = append(defs, def)
	}
	return defs, nil
}

func openAdversary(ctx context.Context, conn grpc.ClientConnInterface) (stream[*pb.AdversaryRequest, *pb.AdversaryReply], error) {
	s, err := pb.NewAdversaryClient(conn).Play(ctx)
	return stream[*pb.AdversaryRequest, *pb.AdversaryReply]{
		send: func(requests []*pb.AdversaryRequest, packed *pb.Packed, ended []uint32) error {
			return s.Send(&pb.AdversaryPlayRequest{Requests: requests, Turns: packed, Ended: ended})
		},
		receive: func() ([]*pb.AdversaryReply, *pb.Packed, error) {
			frame, err := s.Recv()
			return frame.GetReplies(), frame.GetSlopes(), err
		},
		closeSend: func() error { return s.CloseSend() },
	}, err
}

// An adversaryProxy stands in for an adversary in another process.
type adversaryProxy struct {
	seat   *seat[*pb.AdversaryRequest, *pb.AdversaryReply]
	credit uint32
	packs  bool
	ahead  []*pb.Run
	// linear is the loss of a packed reply, and has the memory of slope.
	linear loss.Loss
	slope  []float64
}

func (h *Host) startAdversary(ctx context.Context, name string, setup *game.Setup, packs bool) (game.Game, game.Adversary, error) {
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
	if err := wire.CheckClaims(reply.GetGame().GetFloors()); err != nil {
		return game.Game{}, nil, fault(game.BadGame, "%v", err)
	}
	proposal, err := wire.DecodeGame(reply.GetGame())
	if errors.Is(err, domain.ErrTooLarge) {
		return proposal, nil, fault(game.Limit, "the geometry: %v", err)
	} else if err != nil {
		return proposal, nil, fault(game.BadGame, "the geometry: %v", err)
	}
	p := &adversaryProxy{seat: seat, credit: 1, packs: packs}
	if game.NoSight.Includes(proposal.Sight) {
		p.credit, p.packs = credit, false
	}
	return proposal, p, nil
}

func (p *adversaryProxy) askTurn(turn game.Turn) (*pb.AdversaryReply, error) {
	if p.packs {
		return p.seat.askPacked([]float64{float64(turn.Round)}, turn.Action)
	}
	return p.seat.ask(&pb.AdversaryRequest{Lane: p.seat.lane.ID, Request: &pb.AdversaryRequest_Turn{
		Turn: &pb.AdversaryTurn{Round: turn.Round, Action: turn.Action, Credit: p.credit},
	}})
}

func (p *adversaryProxy) Next(turn game.Turn) (game.Run, error) {
	if len(p.ahead) == 0 {
		reply, err := p.askTurn(turn)
		if numbers := p.seat.numbers; err == nil && numbers != nil {
			if len(numbers) != len(p.slope) {
				p.slope = make([]float64, len(numbers))
				p.linear = loss.Loss{loss.Linear{Coefficients: vec.Dense(p.slope)}}
			}
			copy(p.slope, numbers)
			return game.Run{Loss: p.linear}, nil
		}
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
