package hull_test

import (
	"runtime"
	"testing"

	"gonum.org/v1/gonum/floats"

	"github.com/regret-arena/arena/internal/fixture"
	"github.com/regret-arena/arena/pkg/game"
	"github.com/regret-arena/arena/pkg/game/domain"
	"github.com/regret-arena/arena/pkg/game/hull"
	"github.com/regret-arena/arena/pkg/game/vec"
	"github.com/regret-arena/arena/pkg/match"
)

var (
	square = domain.Cube(2, -1, 1)
	slope  = []float64{0.6, -0.8}
)

// onSquare returns a match on [−1, 1]² whose learner plays what next makes.
func onSquare(next func(tracker *hull.Tracker, round int64) hull.Point) match.Match {
	var tracker *hull.Tracker
	return match.Match{
		Rules:     game.Rules{Horizon: 60, HullRequired: true},
		Adversary: fixture.Slopes(game.Game{Domain: square, Lipschitz: 1}, slope),
		Learner: fixture.Learner(func(view *game.View, round int64, _ game.Feedback) (game.Action, error) {
			if round == 1 {
				tracker = hull.NewTracker(view)
			}
			return tracker.Play(next(tracker, round)), nil
		}),
	}
}

func TestTheArenaScoresAMixtureAtItsCoordinates(t *testing.T) {
	for seed := range uint64(5) {
		random, want := fixture.Random(seed), 0.0
		var kept [4]hull.Point
		pick := func() int { return random.IntN(len(kept)) }
		result := fixture.Complete(t, onSquare(func(tracker *hull.Tracker, round int64) hull.Point {
			if round == 1 {
				for i := range kept {
					kept[i] = tracker.Centre()
				}
			}
			kept[pick()] = tracker.InBall(fixture.Inside(random, domain.Inscribed(square)))
			kept[pick()] = fixture.Must(tracker.Oracle(vec.Dense(fixture.Normal(random, 2, 1))))
			// Mixtures nest and share parts, whether or not those were played.
			var last int
			for range 3 {
				last = pick()
				mixed := hull.Mix([]hull.Point{kept[pick()], kept[pick()], kept[pick()]}, []float64{0.5, 0.3, 0.2})
				kept[last] = mixed.Toward(kept[pick()], random.Float64())
			}
			runtime.GC() // so that handles are released while the match goes on
			want += floats.Dot(slope, kept[last].Coordinates())
			return kept[last]
		}))
		fixture.Same(t, "the hull rule", *result.Oracle.Hull, game.Proven)
		fixture.Within(t, "the total loss", *result.Loss, want, 1e-12)
	}
}

func TestAPointThatIsNotWhatItSaysForfeits(t *testing.T) {
	corner := onSquare(func(tracker *hull.Tracker, _ int64) hull.Point { return tracker.InBall([]float64{1, 1}) })
	fixture.Fault(t, fixture.RunBothWays(t, corner), game.LearnerSide, game.InfeasibleAction, 1)

	overshoot := onSquare(func(tracker *hull.Tracker, _ int64) hull.Point {
		return tracker.Centre().Toward(fixture.Must(tracker.Oracle(vec.Dense(slope))), 1.5)
	})
	fixture.Fault(t, fixture.RunBothWays(t, overshoot), game.LearnerSide, game.InfeasibleAction, 1)
}
