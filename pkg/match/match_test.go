package match_test

import (
	"fmt"
	"runtime"
	"testing"

	"go.uber.org/goleak"

	"github.com/regret-arena/arena/internal/fixture"
	"github.com/regret-arena/arena/pkg/adversaries"
	"github.com/regret-arena/arena/pkg/game"
	"github.com/regret-arena/arena/pkg/game/loss"
	"github.com/regret-arena/arena/pkg/learners"
	"github.com/regret-arena/arena/pkg/match"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

func TestEveryPairPlaysTheSameOverGRPC(t *testing.T) {
	for _, learner := range learners.All() {
		for _, adversary := range adversaries.All() {
			t.Run(learner.Name+" against "+adversary.Name, func(t *testing.T) {
				m := match.Match{Learner: learner, Adversary: adversary, Rules: game.Rules{Horizon: 20}, Seed: 5}
				if adversary.Name == "phase" {
					m.AdversarySettings = game.Settings{"budget": "3"}
				}
				result := fixture.RunBothWays(t, m)
				fixture.Same(t, "the fault", result.Fault, nil)
				for _, claim := range result.Claims {
					if claim.Verdict == game.Refuted {
						t.Errorf("refuted: %+v", claim)
					}
				}
			})
		}
	}
}

func TestLanesChangeNoNumber(t *testing.T) {
	served := fixture.Remote(t, fixture.Match("interleaved", "assignment:size=3", game.Rules{}))
	var matches []match.Match
	for seed := range uint64(40) {
		served.Seed, served.Rules = seed, game.Rules{Horizon: 1 + int64(seed*7%50), RoundBudget: new(int64(seed % 4))}
		matches = append(matches, served)
	}
	results, _ := match.RunAll(t.Context(), matches)
	for i, m := range matches {
		alone := fixture.Match("interleaved", "assignment:size=3", m.Rules)
		alone.Seed = m.Seed
		fixture.Same(t, fmt.Sprint("lane ", i), results[i], fixture.Complete(t, alone))
	}
}

func TestEveryLearnerMeetsTheSameObliviousLosses(t *testing.T) {
	best := func(learner string, seed uint64, salt string) float64 {
		m := fixture.Match(learner, "random-linear", game.Rules{Horizon: 500})
		m.Seed, m.Salt = seed, salt
		return fixture.Complete(t, m).Comparator.Loss
	}
	usual := best("ogd", 1, "")
	fixture.Same(t, "the best total against another learner", best("bandit-ogd", 1, ""), usual)
	if best("ogd", 2, "") == usual || best("ogd", 1, "pepper") == usual {
		t.Error("another seed or salt gave the same losses")
	}
}

func TestAnAdversarySeesWhatItsSightAllows(t *testing.T) {
	for sight, want := range map[game.Sight]string{
		game.NoSight: "[][][]", game.PastSight: "[][0.1 0][0.1 0]", game.CurrentSight: "[0.1 0][0.1 0][0.3 0]",
	} {
		var seen string
		m := match.Match{
			Rules: game.Rules{Horizon: 3},
			// The adversary cannot tell that the first action is held.
			Learner: fixture.Learner(func(_ *game.View, round int64, _ game.Feedback) (game.Action, error) {
				return game.Action{Coordinates: []float64{float64(round) / 10, 0}, Hold: 2}, nil
			}),
			Adversary: fixture.Adversary(game.Game{Domain: square.Domain, Lipschitz: 1, Sight: sight}, func(turn game.Turn) loss.Loss {
				seen += fmt.Sprint(turn.Action)
				return nil
			}),
		}
		fixture.Complete(t, m)
		fixture.Same(t, string(sight), seen, want)
	}
}

func TestMemoryDoesNotGrowWithTheHorizon(t *testing.T) {
	allocated := func(horizon int64) uint64 {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		fixture.Play(t, "ogd", "rectangle", horizon)
		runtime.ReadMemStats(&after)
		return after.TotalAlloc - before.TotalAlloc
	}
	if short, long := allocated(1000), allocated(200_000); long > short+64<<10 {
		t.Errorf("1,000 rounds allocate %d bytes, and 200,000 allocate %d", short, long)
	}
}

func TestMistakesAreErrorsAndNotResults(t *testing.T) {
	for want, m := range map[string]match.Match{
		`learner ogd: unknown parameter "step"`: fixture.Match("ogd:step=1", "rotating", game.Rules{Horizon: 5}),
		"learner ogd: eta=-D":                   fixture.Match("ogd:eta=-D", "rotating", game.Rules{Horizon: 5}),
		`unknown variable "G"`:                  fixture.Match("ogd", "rotating:turns=G", game.Rules{Horizon: 5}),
		"the horizon is 0":                      fixture.Match("ogd", "rotating", game.Rules{}),
		"needs a learner":                       {},
	} {
		_, err := match.Run(t.Context(), m)
		fixture.Error(t, err, want)
	}
}
