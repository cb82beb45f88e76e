package referee

import (
	"math"

	"github.com/regret-arena/arena/pkg/game"
)

// checkpointAfter returns the next of 1, 2, 3, 5, 7, 10, 15, 20, 30, 50, 70, 100, ….
// Holds and runs are cut there even if no curve is wanted, since a cut changes
// the rounding of their sums.
func checkpointAfter(round int64) int64 {
	for decade := int64(1); ; decade *= 10 {
		for _, tenths := range [...]int64{10, 15, 20, 30, 50, 70} {
			if checkpoint := decade * tenths / 10; checkpoint > round {
				return checkpoint
			}
		}
	}
}

// passCheckpoint certifies the rounds so far, if a curve is wanted.
func (r *Referee) passCheckpoint() {
	r.checkpoint = checkpointAfter(r.result.Rounds)
	if r.terms.Curve && r.result.Rounds < r.terms.Rules.Horizon {
		if regret, _ := r.certify(); regret != nil {
			r.addToCurve(*regret)
		}
	}
}

func (r *Referee) addToCurve(regret game.Regret) {
	r.result.Curve = append(r.result.Curve, game.Checkpoint{Round: r.result.Rounds, Lower: regret.Lower, Upper: regret.Upper, Calls: r.result.Oracle.Calls})
}

const (
	// A path has all of the first actions, and then those that have moved by a
	// visible part of D, until it is full.
	pathStart, pathLength = 16, 600
	pathStep              = 1.0 / 250
)

func (r *Referee) extendPath() {
	path, z := r.result.Path, r.score.z
	if len(z) != 2 || len(path) == pathLength {
		return
	}
	if n := len(path); n < pathStart || math.Hypot(z[0]-path[n-1].Z[0], z[1]-path[n-1].Z[1]) >= pathStep*r.game.Diameter {
		r.result.Path = append(r.result.Path, game.Waypoint{Round: r.result.Rounds + 1, Z: [2]float64(z)})
	}
}
