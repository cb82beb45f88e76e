package match_test

import (
	"bytes"
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"

	"github.com/regret-arena/arena/internal/fixture"
	"github.com/regret-arena/arena/pkg/game"
	"github.com/regret-arena/arena/pkg/game/domain"
	"github.com/regret-arena/arena/pkg/game/vec"
	"github.com/regret-arena/arena/pkg/match"
	"github.com/regret-arena/arena/pkg/transcript"
)

// An activeSet is a point as convex weights on the centre and on replies. A learner sends only its coordinates.
type activeSet struct {
	points  [][]float64
	weights []float64
}

func (s *activeSet) point() []float64 {
	x := make([]float64, len(s.points[0]))
	for k, point := range s.points {
		floats.AddScaled(x, s.weights[k], point)
	}
	return x
}

func (s *activeSet) index(v []float64) int {
	k := slices.IndexFunc(s.points, func(point []float64) bool { return slices.Equal(point, v) })
	if k < 0 {
		s.points, s.weights = append(s.points, v), append(s.weights, 0)
		return len(s.points) - 1
	}
	return k
}

// worst returns the point in use that is highest along a direction.
func (s *activeSet) worst(direction []float64) (worst int) {
	top := math.Inf(-1)
	for k, point := range s.points {
		if height := floats.Dot(direction, point); s.weights[k] > 0 && height > top {
			worst, top = k, height
		}
	}
	return worst
}

func (s *activeSet) step(k int, size float64) {
	floats.Scale(1-size, s.weights)
	s.weights[k] = max(s.weights[k]+size, 0)
}

// Each variant moves the weights, given a gradient and the index of the oracle's reply to it.
var frankWolfe = map[string]func(s *activeSet, gradient []float64, reply int, round int64){
	"plain": func(s *activeSet, _ []float64, reply int, _ int64) { s.step(reply, 0.05) },
	"away-step": func(s *activeSet, gradient []float64, reply int, round int64) {
		if away := s.worst(gradient); round%3 == 0 && s.weights[away] < 0.9 {
			s.step(away, -s.weights[away]/(1-s.weights[away]))
		} else {
			s.step(reply, 0.1)
		}
	},
	"pairwise": func(s *activeSet, gradient []float64, reply int, _ int64) {
		away := s.worst(gradient)
		moved := min(s.weights[away], 0.05)
		s.weights[away] -= moved
		s.weights[reply] += moved
	},
	"fully corrective": func(s *activeSet, gradient []float64, _ int, _ int64) {
		// Weights that start afresh, as a solver's would, and of which many are zero.
		target := floats.AddScaledTo(make([]float64, len(gradient)), s.point(), -0.2, gradient)
		for k, point := range s.points {
			s.weights[k] = -floats.Distance(point, target, 2)
		}
		domain.Simplex{Dim: len(s.weights), Total: 1}.Project(s.weights)
	},
}

func plainLearner(variant string, float32s bool) game.LearnerDef {
	var s *activeSet
	return fixture.Learner(func(view *game.View, round int64, last game.Feedback) (game.Action, error) {
		if round == 1 {
			s = &activeSet{[][]float64{view.Ball.Centre}, []float64{1}}
		} else {
			reply, err := view.Arena.Oracle(last.Gradient, 0)
			if err != nil {
				return game.Action{}, err
			}
			frankWolfe[variant](s, last.Gradient.Expand(view.Dimension), s.index(reply), round)
		}
		x := s.point()
		for i := 0; float32s && i < len(x); i++ {
			x[i] = float64(float32(x[i]))
		}
		return game.Action{Coordinates: x}, nil
	})
}

func TestEveryFrankWolfeInPlainCoordinatesIsProven(t *testing.T) {
	fixture.Long(t)
	adversaries := []string{
		"rotating:turns=2", "assignment:size=6,noise=1", "matrix-completion", "permutahedron:size=12,noise=1",
		"random-linear:geometry=identity,dimension=150,bias=0", "phase:budget=15",
	}
	for variant := range frankWolfe {
		for _, adversary := range adversaries {
			for _, float32s := range []bool{false, true} {
				m := fixture.Match("", adversary, game.Rules{Horizon: 200, HullRequired: true})
				m.Learner = plainLearner(variant, float32s)
				if result := fixture.Run(t, m); result.Outcome != game.Completed {
					t.Errorf("%s against %s, in float32 %t: %v", variant, adversary, float32s, result.Fault)
				}
			}
		}
	}
}

// creeper walks out of the unit disc, towards a corner of the square, by just under the tolerance each round.
func creeper(view *game.View, round int64, _ game.Feedback) (game.Action, error) {
	reach := (1 + 0.99e-6*view.Diameter*float64(round)) / math.Sqrt2
	return game.Action{Coordinates: []float64{reach, reach}}, nil
}

func TestALearnerThatCreepsOutwardIsCaught(t *testing.T) {
	var record bytes.Buffer
	m := fixture.Match("", "rotating:domain=box", game.Rules{Horizon: 10, Access: game.OracleAccess})
	m.Learner, m.Transcript = fixture.Learner(creeper), &record
	result := fixture.Complete(t, m)
	outside := result.Oracle.Outside
	fixture.Same(t, "the round", outside.Round, 2)
	fixture.Within(t, "the distance", outside.Distance, 2*0.99e-6*result.Diameter, 1e-6)
	fixture.Near(t, "the direction", outside.Direction[0], 1/math.Sqrt2)
	fixture.Same(t, "the transcript", fixture.Must(transcript.Verify(&record)).Status, transcript.Verified)
}

func TestCreepingPastRepliesIsCaughtToo(t *testing.T) {
	m := fixture.Match("", "experts", game.Rules{Horizon: 10, Access: game.OracleAccess})
	m.Learner = fixture.Learner(func(view *game.View, round int64, _ game.Feedback) (game.Action, error) {
		// It has only the first corner, and moves weight from that to the second.
		x, err := view.Arena.Oracle(vec.Vector{Indices: []int{0}, Values: []float64{-1}}, 0)
		x[1] = 0.6e-6 * view.Diameter * float64(round)
		x[0] -= x[1]
		return game.Action{Coordinates: x}, err
	})
	m.AdversarySettings = game.Settings{"size": "1000"}
	fixture.Same(t, "the round", fixture.Complete(t, m).Oracle.Outside.Round, 2)
}

func TestTheAuditGivesUpItsMemoryBeforeAMatchFailsForIt(t *testing.T) {
	play := func(variant string) game.OracleUse {
		m := fixture.Match(
			"",
			"random-linear:geometry=identity,dimension=150",
			game.Rules{Horizon: 500, Budget: new(int64(500))},
		)
		m.Learner, m.Memory = plainLearner(variant, false), match.NewMemory(21_000)
		return fixture.Complete(t, m).Oracle
	}
	fixture.Same(t, "plain steps, which need no memory", *play("plain").Hull, game.Proven)
	use := play("pairwise")
	fixture.Same(t, "pairwise steps", *use.Hull, game.Unproven)
	fixture.Same(t, "an accusation", use.Outside, nil)
}
