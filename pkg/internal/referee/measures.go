package referee

import (
	"github.com/regret-arena/arena/pkg/game"
	"github.com/regret-arena/arena/pkg/game/vec"
	"github.com/regret-arena/arena/pkg/internal/hindsight"
	"github.com/regret-arena/arena/pkg/internal/measure"
)

// measures are what the referee certifies of a match.
type measures struct {
	regret *measure.Regret
	// all has every measure, the regret included.
	all []measure.Measure
	// bytes is the memory that has been reserved for them.
	bytes int64
	// span is the one being scored. It is kept here so that a round allocates nothing.
	span measure.Span
}

func newMeasures(g game.Game, space *hindsight.Space, format1 bool) measures {
	regret := measure.NewRegret(g, space, format1)
	return measures{regret: regret, all: []measure.Measure{regret}}
}

// noteSpan shows the span to each measure, and accounts for what they keep of it.
func (r *Referee) noteSpan() {
	m := &r.play.measures
	var bytes int64
	for _, each := range m.all {
		if err := each.Note(&m.span); err != nil {
			r.fail(game.ArenaSide, game.Internal, "%v", err)
			return
		}
		bytes += each.Bytes()
	}
	if bytes != m.bytes && r.reserve(game.AdversarySide, "its losses", bytes-m.bytes) {
		m.bytes = bytes
	}
}

// certifyRegret brackets the regret of the rounds so far, and reports whether all of it is finite.
func (r *Referee) certifyRegret() (_ game.Interval, _ game.Comparator, finite bool) {
	regret, comparator := r.play.measures.regret.Interval(), r.play.measures.regret.Comparator()
	numbers := []float64{regret.Lower, regret.Rounding, comparator.Loss, r.totalLoss.Value()}
	return regret, comparator, vec.CheckPoint(numbers, len(numbers)) == nil
}

// complete ends a match whose rounds have all been played.
func (r *Referee) complete() {
	regret, comparator, finite := r.certifyRegret()
	if !finite {
		r.fail(game.AdversarySide, game.NotFinite, "its losses add up past the largest float")
		return
	}
	r.result.Loss = new(r.totalLoss.Value())
	r.result.Regret = &regret
	r.result.Comparator = &comparator
	if r.terms.Curve {
		r.addToCurve(regret)
	}
	r.end(game.Completed)
}
