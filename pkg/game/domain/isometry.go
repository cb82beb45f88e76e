package domain

import (
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/regret-arena/arena/pkg/game/vec"
)

// An Isometry is a rigid copy of Base. From a point of Base it subtracts Origin
// (nil for zero), reflects in the plane normal to each of Mirrors in turn, and
// keeps the first Dim coordinates. The others must be zero on all of Base, so
// dropping them gives a flat set an interior.
type Isometry struct {
	Base    Domain
	Origin  []float64
	Mirrors [][]float64
	Dim     int
}

// Dimension implements Domain.
func (m Isometry) Dimension() int { return m.Dim }

// Diameter implements Domain.
func (m Isometry) Diameter() float64 { return m.Base.Diameter() }

// Project implements Domain.
func (m Isometry) Project(x []float64) {
	w := m.pointInBase(x)
	m.Base.Project(w)
	copy(x, m.image(w))
}

// Minimize implements Domain.
func (m Isometry) Minimize(direction []float64) Vertex {
	return imaged{m.Base.Minimize(m.directionInBase(direction)), m}
}

// image carries w out of Base, in place, and drops no coordinate.
func (m Isometry) image(w []float64) []float64 {
	vec.Dense(m.Origin).AddTo(w, -1)
	for _, normal := range m.Mirrors {
		mirror(w, normal)
	}
	return w
}

func (m Isometry) directionInBase(y []float64) []float64 {
	w := make([]float64, m.Base.Dimension())
	copy(w, y)
	for _, normal := range slices.Backward(m.Mirrors) {
		mirror(w, normal)
	}
	return w
}

func (m Isometry) pointInBase(y []float64) []float64 {
	w := m.directionInBase(y)
	vec.Dense(m.Origin).AddTo(w, 1)
	return w
}

func mirror(w, normal []float64) {
	floats.AddScaled(w, -2*floats.Dot(w, normal)/floats.Dot(normal, normal), normal)
}

// Each dropped coordinate costs two oracle calls to check.
const maxDropped = 1024

func (m Isometry) validate() error {
	if err := validatePart(m.Base); err != nil {
		return fmt.Errorf("the isometry's base: %w", err)
	}
	n := m.Base.Dimension()
	if m.Dim < 1 || m.Dim > n {
		return fmt.Errorf("the isometry keeps %d of its base's %d coordinates", m.Dim, n)
	}
	if n-m.Dim > maxDropped {
		return fmt.Errorf("the isometry drops %d coordinates, %w of %d", n-m.Dim, ErrTooLarge, maxDropped)
	}
	if err := vec.Dense(m.Origin).Check(n); err != nil {
		return fmt.Errorf("the isometry's origin: %w", err)
	}
	for i, normal := range m.Mirrors {
		err := firstError(vec.CheckPoint(normal, n), checkPositive("its squared length", floats.Dot(normal, normal)))
		if err != nil {
			return fmt.Errorf("mirror %d of the isometry: %w", i+1, err)
		}
	}
	return m.checkFlat()
}

func (m Isometry) checkFlat() error {
	n := m.Base.Dimension()
	tolerance := 1e-9 * m.Diameter()
	for i := m.Dim; i < n; i++ {
		for _, sign := range []float64{-1, 1} {
			axis := make([]float64, n)
			axis[i] = sign
			if extreme := m.image(Lowest(m.Base, m.directionInBase(axis)))[i]; math.Abs(extreme) > tolerance {
				return fmt.Errorf(
					"the isometry drops index %d, which is not zero on its base: it reaches %.6g",
					i,
					extreme,
				)
			}
		}
	}
	return nil
}

func (m Isometry) centre() []float64 { return m.image(m.Base.centre())[:m.Dim] }

func (m Isometry) room(c []float64) (span int, radius float64) {
	return m.Base.room(m.pointInBase(c))
}

// imaged keeps a vertex in its base's compact form.
type imaged struct {
	base     Vertex
	isometry Isometry
}

func (v imaged) AddTo(x []float64, scale float64) {
	w := make([]float64, v.isometry.Base.Dimension())
	v.base.AddTo(w, 1)
	floats.AddScaled(x, scale, v.isometry.image(w)[:len(x)])
}

func (v imaged) Bytes() int { return 88 + v.base.Bytes() }
