package learners_test

import (
	"testing"

	"github.com/regret-arena/arena/internal/fixture"
	"github.com/regret-arena/arena/pkg/game"
)

func TestSeparationDescentKeepsItsBoundsOnRegretAndOnCalls(t *testing.T) {
	const horizon = 2500
	for _, adversary := range []string{"rotating", "rotating:domain=box", "opposite", "rademacher:dimension=3", "quadratic"} {
		m := fixture.Match("separation-ogd", adversary, game.Rules{Horizon: horizon, Access: game.SeparationAccess})
		result := fixture.Complete(t, m)
		verdicts := map[string]game.Verdict{}
		for _, claim := range result.Claims {
			verdicts[claim.Name] = claim.Verdict
		}
		fixture.Same(t, adversary+": the regret", verdicts["separation bound"], game.Held)
		fixture.Same(t, adversary+": the calls", verdicts["bound on calls"], game.Held)
		fixture.Same(t, adversary+": it asks in every round", result.Oracle.Calls >= horizon-1, true)
	}
}

func TestSeparationDescentDeclinesABudgetThatItMightPass(t *testing.T) {
	rules := game.Rules{Horizon: 100, Access: game.SeparationAccess, Budget: new(int64(100))}
	result := fixture.Run(t, fixture.Match("separation-ogd", "rotating", rules))
	fixture.Same(t, "the outcome", result.Outcome, game.Skipped)
}
