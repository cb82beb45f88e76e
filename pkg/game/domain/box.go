package domain

import (
	"fmt"
	"math"

	"github.com/regret-arena/arena/pkg/game/vec"
)

// A Box is {x : Lower ≤ x ≤ Upper}. Each bound is one number for all
// coordinates, or one for each. Where a direction is zero, the oracle takes
// the lower bound.
type Box struct {
	Dim          int
	Lower, Upper []float64
}

// Cube returns the box [lower, upper]^dimension.
func Cube(dimension int, lower, upper float64) Box {
	return Box{Dim: dimension, Lower: []float64{lower}, Upper: []float64{upper}}
}

// Bounds returns the range of coordinate i.
func (b Box) Bounds(i int) (lower, upper float64) {
	return b.Lower[min(i, len(b.Lower)-1)], b.Upper[min(i, len(b.Upper)-1)]
}

// Clamp returns the nearest to value in the range of coordinate i.
func (b Box) Clamp(i int, value float64) float64 {
	lower, upper := b.Bounds(i)
	return min(max(value, lower), upper)
}

// Dimension implements Domain.
func (b Box) Dimension() int { return b.Dim }

// Diameter implements Domain.
func (b Box) Diameter() float64 {
	sides := make([]float64, b.distinctSides())
	for i := range sides {
		lower, upper := b.Bounds(i)
		sides[i] = upper - lower
	}
	return vec.Dense(sides).Norm() * math.Sqrt(float64(b.Dim/len(sides)))
}

// Project implements Domain.
func (b Box) Project(x []float64) {
	lower, upper := b.Lower, b.Upper
	// A list of one bound serves every coordinate.
	var least, most float64
	for i, value := range x {
		if i < len(lower) {
			least = lower[i]
		}
		if i < len(upper) {
			most = upper[i]
		}
		if value < least {
			x[i] = least
		} else if value > most {
			x[i] = most
		}
	}
}

// Minimize implements Domain.
func (b Box) Minimize(direction []float64) Vertex {
	v := corner{box: b, upper: make([]uint64, (b.Dim+63)/64)}
	for i, slope := range direction {
		if slope < 0 {
			v.upper[i/64] |= 1 << (i % 64)
		}
	}
	return v
}

func (b Box) distinctSides() int { return max(len(b.Lower), len(b.Upper)) }

func (b Box) validate() error {
	if err := checkSize("the box's dimension", b.Dim, MaxDimension); err != nil {
		return err
	}
	for _, bounds := range [][]float64{b.Lower, b.Upper} {
		if len(bounds) != 1 && len(bounds) != b.Dim {
			return fmt.Errorf(
				"a box of dimension %d has %d bounds on one side: give 1, or %d",
				b.Dim,
				len(bounds),
				b.Dim,
			)
		}
	}
	for i := range b.distinctSides() {
		if lower, upper := b.Bounds(i); lower > upper || !vec.Finite(upper-lower) {
			return fmt.Errorf("the box's range at index %d is [%v, %v], which is empty or unbounded", i, lower, upper)
		}
	}
	return nil
}

func (b Box) centre() []float64 {
	c := make([]float64, b.Dim)
	for i := range c {
		lower, upper := b.Bounds(i)
		c[i] = lower + (upper-lower)/2
	}
	return c
}

func (b Box) room(c []float64) (span int, radius float64) {
	radius = math.Inf(1)
	for i, value := range c {
		if lower, upper := b.Bounds(i); lower < upper {
			span++
			radius = min(radius, value-lower, upper-value)
		}
	}
	return span, radius
}

// A corner has a bit for each coordinate that is at its upper bound.
type corner struct {
	box   Box
	upper []uint64
}

func (v corner) AddTo(x []float64, scale float64) {
	for i := range x {
		var ends [2]float64
		ends[0], ends[1] = v.box.Bounds(i)
		x[i] += scale * ends[v.upper[i/64]>>(i%64)&1]
	}
}

func (v corner) Bytes() int { return 80 + 8*len(v.upper) }
