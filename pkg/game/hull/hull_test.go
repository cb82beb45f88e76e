package hull_test

import (
	"bytes"
	"runtime"
	"runtime/debug"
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

// frankWolfe steps towards a fresh oracle reply in every round, which would take megabytes if none were released.
func frankWolfe(keepOnly bool) match.Match {
	var x hull.Point
	m := onSquare(func(tracker *hull.Tracker, round int64) hull.Point {
		if round == 1 {
			x = tracker.Centre()
		}
		x = x.Toward(fixture.Must(tracker.Oracle(vec.Dense(slope))), 0.01)
		if keepOnly {
			tracker.KeepOnly(x)
		}
		return x
	})
	m.Rules.Horizon = 20_000
	return m
}

func TestReleasesDoNotDependOnTheGarbageCollector(t *testing.T) {
	fixture.Long(t)
	defer debug.SetGCPercent(debug.SetGCPercent(100))
	for name, m := range map[string]match.Match{
		"with KeepOnly": frankWolfe(true),
		"without":       frankWolfe(false),
		"ofw":           fixture.Match("ofw", "rotating", game.Rules{Horizon: 20_000, Budget: new(int64(20_000))}),
		"ftpl":          fixture.Match("ftpl", "rotating", game.Rules{Horizon: 20_000}),
		"chase":         fixture.Match("chase", "rotating", game.Rules{Horizon: 20_000}),
		"interleaved":   fixture.Match("interleaved:polish=true", "rotating", game.Rules{Horizon: 20_000, Budget: new(int64(1e5))}),
	} {
		var transcripts [2]bytes.Buffer
		for i, percent := range []int{-1, 20} {
			debug.SetGCPercent(percent)
			m.Memory, m.Transcript = match.NewMemory(1<<20), &transcripts[i]
			fixture.Complete(t, m)
		}
		fixture.Same(
			t,
			name+": the transcripts are equal",
			bytes.Equal(transcripts[0].Bytes(), transcripts[1].Bytes()),
			true,
		)
	}
}

func TestKeepOnlyKeepsWhatAPointIsMadeOfAndNothingElse(t *testing.T) {
	var kept, forgotten hull.Point
	m := onSquare(func(tracker *hull.Tracker, round int64) hull.Point {
		switch round {
		case 1:
			kept = tracker.Centre().Toward(fixture.Must(tracker.Oracle(vec.Dense(slope))), 0.5)
			forgotten = fixture.Must(tracker.Oracle(vec.Dense(slope)))
			tracker.KeepOnly(kept)
			return tracker.Centre()
		case 2:
			return kept
		}
		return forgotten
	})
	fixture.Fault(t, fixture.Run(t, m), game.LearnerSide, game.Protocol, 3)
}
