package adversaries_test

import (
	"math"
	"testing"

	"github.com/regret-arena/arena/internal/fixture"
	"github.com/regret-arena/arena/pkg/game"
)

func measure(t *testing.T, learner, adversary, name string) game.Interval {
	t.Helper()
	m := fixture.Match(learner, adversary, game.Rules{Horizon: 400})
	m.Measures = []string{name}
	return fixture.Complete(t, m).Measures[name]
}

func TestPathFloorForcesTheRootOfItsPieces(t *testing.T) {
	// Four pieces of 100 rounds each give up 10.
	for _, learner := range []string{"stay", "ogd", "ader", "cbce"} {
		if got := measure(t, learner, "path-floor:path=6", "dynamic:P=6"); *got.Upper < 40 {
			t.Errorf("%s has a regret of at most %v", learner, *got.Upper)
		}
	}
}

func TestWanderingGoesExactlyItsPath(t *testing.T) {
	// At a fixed action the gradient changes as the target does: by 1, and then by 399 equal steps.
	got := measure(t, "stay", "wandering:path=30", "gradient_changes")
	fixture.Near(t, "the squared steps", got.Lower, 1+399*math.Pow(30.0/399, 2))
}

func TestSwitchingTurnsBackAtEachChange(t *testing.T) {
	got := measure(t, "stay", "switching:dimension=1,changes=3", "gradient_changes")
	fixture.Near(t, "the squared changes", got.Lower, 1+3*4)
}
