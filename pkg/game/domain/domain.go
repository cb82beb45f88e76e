// Package domain provides the convex sets that games are played on.
//
// A domain is plain data, so that it can cross the wire. Its methods assume
// that Validate has passed, and nobody may change its slices once it is in use.
package domain

import (
	"errors"
	"fmt"

	"github.com/regret-arena/arena/pkg/game/vec"
)

// MaxDimension is the largest dimension of a domain.
const MaxDimension = 1 << 24

// ErrTooLarge is wrapped by the error for a domain that is sound but past a limit.
var ErrTooLarge = errors.New("past the limit")

// A Domain is one of the sets in this package.
type Domain interface {
	Dimension() int
	// Diameter returns the greatest distance between two points.
	Diameter() float64
	// Project replaces x by the nearest point of the domain.
	Project(x []float64)
	// Minimize is the linear optimization oracle: it returns the first
	// minimizer of ⟨direction, ·⟩.
	Minimize(direction []float64) Vertex

	validate() error
	centre() []float64
	// room returns the dimension of the affine hull, and a radius such that the
	// points of that hull so close to c are in the domain. Zeros are a safe answer.
	room(c []float64) (span int, radius float64)
}

// Validate returns an error unless d is within the limits, and is Unbounded, ByOracle, or a non-empty, bounded set.
func Validate(d Domain) error {
	if whole, ok := d.(interface{ validateWhole() error }); ok {
		return whole.validateWhole()
	}
	return validatePart(d)
}

func validatePart(d Domain) error {
	if d == nil {
		return errors.New("the domain is missing")
	}
	return d.validate()
}

// Inscribed returns a ball inside d, about its natural centre.
func Inscribed(d Domain) Ball {
	c := d.centre()
	return Ball{Centre: c, Radius: Clearance(d, c)}
}

// Clearance returns a radius for which the ball about c, a point of d, is
// certain to lie in d. It is the largest such radius, except that it may be
// less in a Hull, and off the centre of a NuclearBall.
func Clearance(d Domain, c []float64) float64 {
	span, radius := d.room(c)
	if span < d.Dimension() {
		return 0
	}
	return max(radius, 0)
}

func checkSize(what string, size, limit int) error {
	switch {
	case size < 1:
		return fmt.Errorf("%s is %d, and must be at least 1", what, size)
	case size > limit:
		return fmt.Errorf("%s is %d, %w of %d", what, size, ErrTooLarge, limit)
	}
	return nil
}

func checkPositive(what string, value float64) error {
	if value <= 0 || !vec.Finite(value) {
		return fmt.Errorf("%s is %v, and must be positive and finite", what, value)
	}
	return nil
}

func firstError(errs ...error) error {
	for _, err := range errs {
		if err != nil {
			return err
		}
	}
	return nil
}

func filled(dimension int, value float64) []float64 {
	x := make([]float64, dimension)
	for i := range x {
		x[i] = value
	}
	return x
}
