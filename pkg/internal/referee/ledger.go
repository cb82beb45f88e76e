package referee

import (
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/regret-arena/arena/pkg/game"
	"github.com/regret-arena/arena/pkg/game/domain"
	"github.com/regret-arena/arena/pkg/game/vec"
	"github.com/regret-arena/arena/pkg/internal/hindsight"
)

// The ledger holds the points that a learner has kept. Only oracle replies and
// mixtures enter it, so by induction each is in the hull of the ball and the replies.
type ledger struct {
	points map[game.Handle]domain.Vertex
}

// What a handle costs beyond its point.
const bytesPerHandle = 64

// mixed is a kept mixture.
type mixed []float64

func (m mixed) AddTo(x []float64, scale float64) { floats.AddScaled(x, scale, m) }
func (m mixed) Bytes() int                       { return 8 * len(m) }

func (r *Referee) keep(handle game.Handle, point domain.Vertex) bool {
	if handle == 0 {
		return true
	}
	if r.ledger.points[handle] != nil {
		r.Fail(game.LearnerSide, game.Protocol, "handle %d is already in use", handle)
		return false
	}
	if !r.reserve(game.LearnerSide, "the points that it has not released", int64(bytesPerHandle+point.Bytes())) {
		return false
	}
	r.ledger.points[handle] = point
	return true
}

// Release forgets points.
func (r *Referee) Release(handles []game.Handle) {
	if !r.inTurn(game.LearnerSide, Acceptance, Action) {
		return
	}
	for _, handle := range handles {
		point := r.ledger.points[handle]
		if point == nil {
			r.Fail(game.LearnerSide, game.Protocol, "it released handle %d, which it does not hold", handle)
			return
		}
		delete(r.ledger.points, handle)
		r.reserve(game.LearnerSide, "nothing", -int64(bytesPerHandle+point.Bytes()))
	}
}

func (r *Referee) playMixture(m *game.Mixture) {
	total, ok := r.weigh(m)
	if !ok {
		return
	}
	b := &r.board
	clear(b.x)
	b.moved = math.Abs(total-1) * r.game.Diameter
	if m.BallWeight > 0 || len(m.BallPoint) > 0 {
		if err := vec.CheckPoint(m.BallPoint, len(b.x)); err != nil {
			r.reject(game.LearnerSide, game.Protocol, "the mixture's point of the ball", err)
			return
		}
		distance := project(*r.game.Ball, b.x, m.BallPoint)
		if !(distance <= r.tolerance) {
			r.infeasible("the mixture's point of the ball", distance, "the ball")
			return
		}
		b.moved += distance
		floats.Scale(m.BallWeight/total, b.x)
	}
	// Dividing by the total keeps slack from building up through nested mixtures.
	for k, handle := range m.Handles {
		switch point := r.ledger.points[handle]; {
		case handle == 0:
			floats.AddScaled(b.x, m.Weights[k]/total, r.game.Ball.Centre)
		case point == nil:
			r.Fail(game.LearnerSide, game.Protocol, "the mixture uses handle %d, which was released or never kept", handle)
			return
		case m.Weights[k] > 0:
			point.AddTo(b.x, m.Weights[k]/total)
		}
	}
	if m.KeepAs != 0 {
		r.keep(m.KeepAs, mixed(slices.Clone(b.x)))
	}
}

// weigh checks that a mixture's weights are convex, and returns their sum.
func (r *Referee) weigh(m *game.Mixture) (total float64, ok bool) {
	if len(m.Weights) != len(m.Handles) {
		r.Fail(game.LearnerSide, game.Protocol, "the mixture has %d weights for %d handles", len(m.Weights), len(m.Handles))
		return 0, false
	}
	var sum hindsight.Total
	for k := range len(m.Weights) + 1 {
		weight := m.BallWeight
		if k < len(m.Weights) {
			weight = m.Weights[k]
		}
		if !(weight >= 0 && vec.Finite(weight)) {
			kind, of := game.InfeasibleAction, "the ball"
			if !vec.Finite(weight) {
				kind = game.NotFinite
			}
			if k < len(m.Handles) {
				of = fmt.Sprintf("handle %d", m.Handles[k])
			}
			r.Fail(game.LearnerSide, kind, "the mixture gives %s the weight %v", of, weight)
			return 0, false
		}
		sum.Add(weight)
	}
	if total = sum.Value(); !(math.Abs(total-1) <= snap) {
		r.Fail(game.LearnerSide, game.InfeasibleAction, "the mixture's weights sum to %v, not to 1", total)
		return 0, false
	}
	return total, true
}
