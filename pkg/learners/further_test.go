package learners_test

import (
	"testing"

	"github.com/regret-arena/arena/internal/fixture"
	"github.com/regret-arena/arena/pkg/game"
)

func TestBoundsInExpectationHoldUnderNoiseAndWithAProbe(t *testing.T) {
	for learner, rules := range map[string]game.Rules{
		"ogd":       {Horizon: 1000, Noise: 3},
		"two-point": {Horizon: 1000, Probes: 1},
	} {
		for _, adversary := range []string{"rademacher", "rotating", "quadratic:geometry=identity"} {
			m := fixture.Match(learner, adversary, rules)
			claim := fixture.Claim(t, fixture.Complete(t, m), game.LearnerSide)
			fixture.Same(t, learner+" in one match against "+adversary, claim.Verdict, game.Undecided)
			if mean := fixture.MeanRegret(t, m, 30); mean > *claim.Bound {
				t.Errorf("%s has a mean regret of %v against %s, and claims %v", learner, mean, adversary, *claim.Bound)
			}
		}
	}
}
