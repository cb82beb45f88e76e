package domain

import (
	"fmt"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/regret-arena/arena/pkg/game/vec"
)

// A Ball is {x : ‖x − Centre‖₂ ≤ Radius}. At direction 0 the oracle returns
// the centre.
type Ball struct {
	Centre []float64
	Radius float64
}

// Dimension implements Domain.
func (b Ball) Dimension() int { return len(b.Centre) }

// Diameter implements Domain.
func (b Ball) Diameter() float64 { return 2 * b.Radius }

// Project implements Domain.
func (b Ball) Project(x []float64) {
	distance := floats.Distance(x, b.Centre, 2)
	if distance <= b.Radius {
		return
	}
	for i, c := range b.Centre {
		x[i] = c + (x[i]-c)/distance*b.Radius
	}
}

// Minimize implements Domain.
func (b Ball) Minimize(direction []float64) Vertex {
	v := slices.Clone(b.Centre)
	if length := floats.Norm(direction, 2); length > 0 {
		for i, slope := range direction {
			v[i] -= slope / length * b.Radius
		}
	}
	return listed{vec.Dense(v)}
}

func (b Ball) validate() error {
	if err := checkSize("the ball's dimension", len(b.Centre), MaxDimension); err != nil {
		return err
	}
	if err := vec.CheckPoint(b.Centre, len(b.Centre)); err != nil {
		return fmt.Errorf("the ball's centre: %w", err)
	}
	if b.Radius < 0 || !vec.Finite(b.Radius) {
		return fmt.Errorf("the ball's radius is %v, and must be finite and at least 0", b.Radius)
	}
	return nil
}

func (b Ball) centre() []float64 { return slices.Clone(b.Centre) }

func (b Ball) room(c []float64) (span int, radius float64) {
	return len(c), b.Radius - floats.Distance(c, b.Centre, 2)
}
