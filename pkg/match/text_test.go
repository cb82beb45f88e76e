package match_test

import (
	"context"
	"errors"
	"net"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/regret-arena/arena/internal/fixture"
	"github.com/regret-arena/arena/pkg/game"
	"github.com/regret-arena/arena/pkg/match"
	"github.com/regret-arena/arena/pkg/remote"
)

type claimant struct {
	game.Learner
	claims []game.Claim
}

func (c claimant) Claims() []game.Claim { return c.claims }

func claiming(claims ...game.Claim) match.Match {
	m := fixture.Match("stay", "rotating", game.Rules{Horizon: 3})
	start := m.Learner.New
	m.Learner.New = func(ctx context.Context, view *game.View) (game.Learner, error) {
		learner, err := start(ctx, view)
		return claimant{learner, claims}, err
	}
	return m
}

const forged = "mine\n  claim held\r\x1b[2J\u2028\u202e"

var flood = strings.Repeat("é", 1<<20)

func checkText(t *testing.T, what, text string, limit int) {
	t.Helper()
	if len(text) > limit || !utf8.ValidString(text) || strings.ContainsAny(text, "\n\r\x1b\u2028\u202e") {
		t.Errorf("%s has %d bytes: %.200q", what, len(text), text)
	}
}

func TestAClaimCannotFloodOrForgeOutput(t *testing.T) {
	result := fixture.RunBothWays(t, claiming(
		game.Claim{
			Name:       forged,
			Expression: "movement\n<=\n1",
		},
		game.Claim{Name: flood + "a"},
		game.Claim{Name: flood + "b"},
	))
	for _, claim := range result.Claims {
		checkText(t, "a name", claim.Name, 200)
		checkText(t, "an expression", claim.Expression, 200)
	}
	fixture.Same(t, "long names still differ", result.Claims[1].Name != result.Claims[2].Name, true)

	result = fixture.RunBothWays(t, claiming(game.Claim{Name: "long", Expression: flood}))
	fixture.Fault(t, result, game.LearnerSide, game.Protocol, 0)
	checkText(t, "the fault", result.Fault.Message, 200)
}

func TestAReasonAndAFailureAreCutToSize(t *testing.T) {
	failing := func(err error) game.Result {
		m := fixture.Match("stay", "rotating", game.Rules{Horizon: 3})
		m.Learner.New = func(context.Context, *game.View) (game.Learner, error) { return nil, err }
		return fixture.Run(t, fixture.Remote(t, m))
	}
	checkText(t, "the reason", failing(game.Decline("%s", forged+flood)).Skip.Reason, 1000)
	message := failing(errors.New("Traceback" + flood + "ValueError")).Fault.Message
	fixture.Same(t, "the failure is short", len(message) <= 16<<10, true)
	fixture.Contains(t, message, "Traceback", "ValueError")
}

func TestADescriptionIsCutToSizeOrRefused(t *testing.T) {
	describe := func(info game.Info) ([]game.LearnerDef, error) {
		return fixture.Serve(t, func(ctx context.Context, l net.Listener) error {
			return remote.ServeLearners(ctx, l, game.LearnerDef{Info: info})
		}).Learners(t.Context())
	}
	def := fixture.Must(describe(game.Info{Name: forged, Version: forged, Summary: forged + flood[:5000]}))[0]
	checkText(t, "the description", def.Name+def.Version+def.Summary, 1100)
	_, err := describe(game.Info{Name: flood})
	fixture.Error(t, err, "past the limit")
	_, err = describe(game.Info{Params: []game.Param{{Name: "eta", Default: forged}}})
	fixture.Error(t, err, "control character")
}
