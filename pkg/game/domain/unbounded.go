package domain

import (
	"errors"
	"math"
)

// Unbounded lets a learner play anywhere, and tells it no diameter. Its regret
// is against the ball of this Radius round the start. It is the one domain that
// is not compact, and it cannot be a part of another.
type Unbounded struct {
	Dim    int
	Radius float64
}

// Dimension implements Domain.
func (u Unbounded) Dimension() int { return u.Dim }

// Diameter implements Domain. It is +Inf.
func (u Unbounded) Diameter() float64 { return math.Inf(1) }

// Project implements Domain. It changes nothing.
func (u Unbounded) Project([]float64) {}

// Minimize implements Domain. The whole space has no minimizer, so it takes the ball of the Radius round the origin.
func (u Unbounded) Minimize(direction []float64) Vertex {
	return Ball{Centre: u.centre(), Radius: u.Radius}.Minimize(direction)
}

// validate is reached only from a domain that has this one as a part.
func (u Unbounded) validate() error {
	return errors.New("an unbounded domain cannot be a part of another")
}

func (u Unbounded) validateWhole() error {
	return firstError(checkSize("the dimension", u.Dim, MaxDimension), checkPositive("the radius", u.Radius))
}

func (u Unbounded) centre() []float64 { return make([]float64, u.Dim) }

func (u Unbounded) room([]float64) (span int, radius float64) { return u.Dim, u.Radius }
