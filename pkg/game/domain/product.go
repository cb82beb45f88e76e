package domain

import (
	"fmt"
	"iter"
	"math"
)

// A Product is the Cartesian product of its factors, whose coordinates follow
// one another.
type Product []Domain

// split yields each factor with its part of x.
func (p Product) split(x []float64) iter.Seq2[Domain, []float64] {
	return func(yield func(Domain, []float64) bool) {
		for _, factor := range p {
			n := factor.Dimension()
			if !yield(factor, x[:n]) {
				return
			}
			x = x[n:]
		}
	}
}

// Dimension implements Domain.
func (p Product) Dimension() int {
	var dimension int
	for _, factor := range p {
		dimension += factor.Dimension()
	}
	return dimension
}

// Diameter implements Domain.
func (p Product) Diameter() float64 {
	var diameter float64
	for _, factor := range p {
		diameter = math.Hypot(diameter, factor.Diameter())
	}
	return diameter
}

// Project implements Domain.
func (p Product) Project(x []float64) {
	for factor, part := range p.split(x) {
		factor.Project(part)
	}
}

// Minimize implements Domain.
func (p Product) Minimize(direction []float64) Vertex {
	v := make(tuple, 0, len(p))
	for factor, part := range p.split(direction) {
		v = append(v, component{factor.Minimize(part), len(part)})
	}
	return v
}

func (p Product) validate() error {
	for i, factor := range p {
		if err := validatePart(factor); err != nil {
			return fmt.Errorf("factor %d of the product: %w", i+1, err)
		}
	}
	return checkSize("the product's dimension", p.Dimension(), MaxDimension)
}

func (p Product) centre() []float64 {
	c := make([]float64, 0, p.Dimension())
	for _, factor := range p {
		c = append(c, factor.centre()...)
	}
	return c
}

func (p Product) room(c []float64) (span int, radius float64) {
	radius = math.Inf(1)
	for factor, part := range p.split(c) {
		s, r := factor.room(part)
		span, radius = span+s, min(radius, r)
	}
	return span, radius
}

// A tuple is a vertex of each factor.
type tuple []component

type component struct {
	Vertex
	dimension int
}

func (v tuple) AddTo(x []float64, scale float64) {
	for _, part := range v {
		part.AddTo(x[:part.dimension], scale)
		x = x[part.dimension:]
	}
}

func (v tuple) Bytes() int {
	var bytes int
	for _, part := range v {
		bytes += 24 + part.Bytes()
	}
	return bytes
}
