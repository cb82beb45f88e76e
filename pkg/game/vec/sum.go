package vec

import "slices"

// A Sum adds up vectors. While they are all sparse, so is the total, and no
// method costs time in proportion to the dimension.
type Sum struct {
	total   []float64
	dense   bool
	touched []int  // the indices added to, until the sum turns dense
	seen    []bool // membership in touched
	packed  []float64
}

// NewSum returns a zero sum.
func NewSum(dimension int) *Sum {
	return &Sum{total: make([]float64, dimension), seen: make([]bool, dimension)}
}

// Add adds scale·v.
func (s *Sum) Add(scale float64, v Vector) {
	if v.IsDense() {
		s.dense = true
		v.AddTo(s.total, scale)
		return
	}
	for k, i := range v.Indices {
		s.AddAt(i, scale*v.Values[k])
	}
}

// AddAt adds value to coordinate i.
func (s *Sum) AddAt(i int, value float64) {
	s.total[i] += value
	if !s.dense && !s.seen[i] {
		s.seen[i] = true
		s.touched = append(s.touched, i)
	}
}

// Vector returns the total, which is valid until s next changes.
func (s *Sum) Vector() Vector {
	// An index doubles the cost of a coordinate.
	if s.dense || 2*len(s.touched) > len(s.total) {
		return Dense(s.total)
	}
	slices.Sort(s.touched)
	s.packed = s.packed[:0]
	for _, i := range s.touched {
		s.packed = append(s.packed, s.total[i])
	}
	return Vector{Values: s.packed, Indices: s.touched}
}

// Reset returns the sum to zero.
func (s *Sum) Reset() {
	if s.dense {
		clear(s.total)
	}
	for _, i := range s.touched {
		s.total[i], s.seen[i] = 0, false
	}
	s.dense, s.touched = false, s.touched[:0]
}
