package remote_test

import (
	"context"
	"errors"
	"net"
	"testing"

	"google.golang.org/protobuf/encoding/protowire"

	pb "github.com/regret-arena/arena/gen/arena/v1"
	"github.com/regret-arena/arena/internal/fixture"
	"github.com/regret-arena/arena/pkg/game"
	"github.com/regret-arena/arena/pkg/game/domain"
	"github.com/regret-arena/arena/pkg/internal/wire"
	"github.com/regret-arena/arena/pkg/match"
	"github.com/regret-arena/arena/pkg/remote"
)

func TestAnUnknownKindInADescriptionIsAnError(t *testing.T) {
	for field, spoil := range map[string]func(*game.LearnerDef){
		"feedback": func(def *game.LearnerDef) { def.Needs.Feedback = "telepathy" },
		"kind":     func(def *game.LearnerDef) { def.Params = []game.Param{{Name: "a", Kind: "colour", Default: "1"}} },
	} {
		m := fixture.Match("stay", "rotating", game.Rules{Horizon: 3, Feedback: game.FullFeedback})
		spoil(&m.Learner)
		_, err := match.Run(t.Context(), m)
		fixture.Error(t, err, "unknown "+field)

		host := fixture.Serve(t, func(ctx context.Context, l net.Listener) error { return remote.ServeLearners(ctx, l, m.Learner) })
		_, err = host.Learners(t.Context())
		fixture.Error(t, err, field, "that this release of the arena knows")
		if fault, ok := errors.AsType[*game.Fault](err); !ok || fault.Kind != game.Protocol {
			t.Errorf("%v is not a fault of protocol", err)
		}
	}
}

func TestAnUnknownAssumptionIsAnError(t *testing.T) {
	m := fixture.Match("stay", "", game.Rules{Horizon: 3})
	floor := game.Claim{Assumes: game.Assumptions{Sight: "second"}}
	m.Adversary = fixture.Slopes(game.Game{Domain: domain.Cube(1, 0, 1), Lipschitz: 1, Floors: []game.Claim{floor}}, []float64{1})
	fixture.Fault(t, fixture.RunBothWays(t, m), game.AdversarySide, game.BadGame, 0)

	newer := &pb.Claim{Name: "mine", Assumes: new(pb.Assumptions)}
	newer.GetAssumes().ProtoReflect().SetUnknown(protowire.AppendVarint(protowire.AppendTag(nil, 99, protowire.VarintType), 1))
	fixture.Error(t, wire.CheckClaims([]*pb.Claim{newer}), "mine", "does not know")
}
