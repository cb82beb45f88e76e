// Package hindsight is the certified comparator. It adds up a match's losses
// into F, and brackets the minimum of F between its value at a feasible point
// and the minimum of an affine function below it.
package hindsight

import (
	"slices"

	"github.com/regret-arena/arena/pkg/game/loss"
	"github.com/regret-arena/arena/pkg/game/vec"
)

// A History is the sum F of the losses so far. Linear and quadratic terms add
// up in memory that does not grow with their number.
type History struct {
	slope    []Total
	constant Total
	squares  squares
	norms    []weightedNorm
	// The memory of norms.
	normBytes int64
}

type weightedNorm struct {
	weight Total
	term   loss.SmoothNorm
}

// NewHistory returns the empty sum.
func NewHistory(dimension int) *History {
	return &History{slope: make([]Total, dimension), squares: squares{dimension: dimension}}
}

// Add adds times·l, and keeps none of its memory. The loss must have passed Check.
func (h *History) Add(l loss.Loss, times float64) {
	for _, term := range l {
		weight := times
		if scaled, ok := term.(loss.Scaled); ok {
			weight, term = times*scaled.Weight, scaled.Term
		}
		if weight == 0 {
			continue
		}
		switch t := term.(type) {
		case loss.Linear:
			for i, coefficient := range t.Coefficients.All() {
				h.slope[i].Add(weight * coefficient)
			}
			h.constant.Add(weight * t.Constant)
		case loss.Quadratic:
			h.squares.add(t, weight)
		case loss.SmoothNorm:
			h.addNorm(t, weight)
		}
	}
}

// addNorm merges a term with one of the last few if it can, so that a loss that
// is played again and again is stored once.
func (h *History) addNorm(t loss.SmoothNorm, weight float64) {
	const remembered = 16
	recent := h.norms[max(len(h.norms)-remembered, 0):]
	for i := range recent {
		if old := recent[i].term; old.From == t.From && old.To == t.To && old.Smoothing == t.Smoothing && slices.Equal(old.Centre, t.Centre) {
			recent[i].weight.Add(weight)
			return
		}
	}
	t.Centre = slices.Clone(t.Centre)
	h.norms = append(h.norms, weightedNorm{Total{sum: weight}, t})
	h.normBytes += 64 + 8*int64(len(t.Centre))
}

// Bytes returns roughly the memory held beyond what NewHistory took.
func (h *History) Bytes() int64 { return h.normBytes + h.squares.bytes() }

// split returns F as an affine part and a curved part that is never negative.
func (h *History) split() (affine loss.Linear, curved loss.Loss) {
	slope := make([]float64, len(h.slope))
	for i, total := range h.slope {
		slope[i] = total.Value()
	}
	affine = loss.Linear{Coefficients: vec.Dense(slope), Constant: h.constant.Value() + h.squares.residual.Value()}
	if q := h.squares.term(); len(q.Rows) > 0 {
		curved = append(curved, q)
	}
	for _, n := range h.norms {
		curved = append(curved, loss.Scaled{Weight: n.weight.Value(), Term: n.term})
	}
	return affine, curved
}
