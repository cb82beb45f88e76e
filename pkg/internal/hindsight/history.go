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
	ridges   []ridge
	peaks    []peak
	kinks    Total
	// The memory of norms, ridges and peaks.
	listedBytes int64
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
		case loss.Logistic:
			h.ridges = append(h.ridges, ridge{h.keep(loss.Linear(t)), weight, logistic})
		case loss.LogWealth:
			h.ridges = append(h.ridges, ridge{h.keep(loss.Linear(t)), weight, logWealth})
		case loss.Absolute:
			h.ridges = append(h.ridges, ridge{h.keep(loss.Linear(t)), weight, absolute})
			h.kinks.Add(weight)
		case loss.Hinge:
			h.ridges = append(h.ridges, ridge{h.keep(loss.Linear(t)), weight, hinge})
			h.kinks.Add(weight)
		case loss.MaxAffine:
			p := peak{weight: weight}
			for _, piece := range t.Pieces {
				p.pieces = append(p.pieces, h.keep(piece))
			}
			h.peaks = append(h.peaks, p)
			h.kinks.Add(weight)
		}
	}
}

func (h *History) keep(l loss.Linear) loss.Linear {
	l.Coefficients = l.Coefficients.Clone()
	h.listedBytes += 128 + 8*int64(len(l.Coefficients.Values)+len(l.Coefficients.Indices))
	return l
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
	h.listedBytes += 64 + 8*int64(len(t.Centre))
}

// Bytes returns roughly the memory held beyond what NewHistory took.
func (h *History) Bytes() int64 { return h.listedBytes + h.squares.bytes() }

func (h *History) objective() *objective {
	slope := make([]float64, len(h.slope))
	for i, total := range h.slope {
		slope[i] = total.Value()
	}
	o := &objective{
		affine:  loss.Linear{Coefficients: vec.Dense(slope), Constant: h.constant.Value() + h.squares.residual.Value()},
		squares: h.squares.term(), norms: h.norms, ridges: h.ridges, peaks: h.peaks, kinks: h.kinks.Value(),
		size: int(h.Bytes()/8) + 10*len(slope) + 1000,
	}
	if o.smoothPart = (loss.Loss{o.affine}); len(o.squares.Rows) > 0 {
		o.smoothPart = append(o.smoothPart, o.squares)
	}
	for _, n := range h.norms {
		o.smoothPart = append(o.smoothPart, loss.Scaled{Weight: n.weight.Value(), Term: n.term})
	}
	return o
}
