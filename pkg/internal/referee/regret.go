package referee

import (
	"math"

	"github.com/regret-arena/arena/pkg/game"
	"github.com/regret-arena/arena/pkg/game/vec"
)

// The error of a compensated sum, as a fraction of the sizes summed. Each term
// carries the rounding of a dot product, so this is some thousands of ulps.
const roundoff = 1e-12

// complete certifies the regret of a match whose rounds have all been played.
func (r *Referee) complete() {
	regret, comparator := r.certify()
	if regret == nil {
		r.Fail(game.AdversarySide, game.NotFinite, "its losses add up past the largest float")
		return
	}
	r.result.Loss, r.result.Regret, r.result.Comparator = new(r.score.total.Value()), regret, comparator
	if r.terms.Curve {
		r.addToCurve(*regret)
	}
	r.end(game.Completed)
}

// certify brackets the regret of the rounds so far, or returns nil if it is not finite.
func (r *Referee) certify() (*game.Regret, *game.Comparator) {
	s := &r.score
	best, total := s.history.Minimize(r.game.Domain, s.hidden, r.game.Hint), s.total.Value()
	regret := &game.Regret{
		Lower:    total - best.Value,
		Rounding: roundoff*(s.magnitude+math.Abs(best.Value)) + r.game.Lipschitz*s.moved,
	}
	if !vec.Finite(regret.Lower) || !vec.Finite(regret.Rounding) {
		return nil, nil
	}
	if upper := total - best.Floor; vec.Finite(upper) {
		regret.Upper = &upper
	}
	return regret, &game.Comparator{Loss: best.Value, Point: best.Point}
}
