package referee

import (
	"math"

	"github.com/regret-arena/arena/pkg/game"
)

// checkpointAfter returns the next of 1, 2, 3, 5, 7, 10, 15, 20, 30, 50, 70, 100, ….
// Spans are cut at these rounds even if no curve is wanted. A cut changes the
// rounding of the sums, and asking for a curve must not change the result.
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
	r.play.checkpoint = checkpointAfter(r.result.Rounds)
	if !r.terms.Curve || r.result.Rounds == r.terms.Rules.Horizon {
		return
	}
	if regret, _, finite := r.certifyRegret(); finite {
		r.addToCurve(regret)
	}
}

func (r *Referee) addToCurve(regret game.Interval) {
	point := game.Checkpoint{
		Round: r.result.Rounds,
		Lower: regret.Lower,
		Upper: regret.Upper,
		Calls: r.result.Oracle.Calls,
	}
	r.result.Curve = append(r.result.Curve, point)
}

// A path has the first pathStart actions. After those it has each action that is
// pathStep diameters from the last, until it has pathLength.
const (
	pathStart  = 16
	pathStep   = 1.0 / 250
	pathLength = 600
)

func (r *Referee) extendPath() {
	path, z := r.result.Path, r.play.round.z
	if len(z) != 2 || len(path) == pathLength {
		return
	}
	if len(path) >= pathStart {
		last := path[len(path)-1].Z
		if math.Hypot(z[0]-last[0], z[1]-last[1]) < pathStep*r.game.Diameter {
			return
		}
	}
	r.result.Path = append(r.result.Path, game.Waypoint{Round: r.result.Rounds + 1, Z: [2]float64(z)})
}
