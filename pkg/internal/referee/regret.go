package referee

import (
	"github.com/regret-arena/arena/pkg/game"
	"github.com/regret-arena/arena/pkg/game/vec"
)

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
	best, total := s.history.Minimize(r.game.Hint), s.varying.Value()
	regret := &game.Regret{Lower: total - best.Value, Rounding: s.rounding + best.Rounding}
	if r.terms.Format1 {
		regret.Rounding = format1Rounding(s.format1Magnitude, best.Value)
	}
	regret.Rounding += r.game.Lipschitz * s.moved
	bestLoss := best.Value + best.Constant
	if !vec.Finite(regret.Lower) || !vec.Finite(regret.Rounding) || !vec.Finite(bestLoss) || !vec.Finite(s.total.Value()) {
		return nil, nil
	}
	if upper := total - best.Floor; vec.Finite(upper) {
		regret.Upper = &upper
	}
	return regret, &game.Comparator{Loss: bestLoss, Point: best.Point}
}
