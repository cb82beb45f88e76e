package domain

import (
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/regret-arena/arena/pkg/game/vec"
)

// A Hull is the convex hull of up to 16,384 listed points. Among ties the
// oracle takes the first.
type Hull struct{ Vertices [][]float64 }

// The diameter compares every pair.
const maxVertices = 1 << 14

// Dimension implements Domain.
func (h Hull) Dimension() int { return len(h.Vertices[0]) }

// Diameter implements Domain.
func (h Hull) Diameter() float64 {
	var diameter float64
	for i, v := range h.Vertices {
		for _, w := range h.Vertices[:i] {
			diameter = max(diameter, floats.Distance(v, w, 2))
		}
	}
	return diameter
}

// Minimize implements Domain.
func (h Hull) Minimize(direction []float64) Vertex { return shared(h.lowest(direction)) }

func (h Hull) lowest(direction []float64) []float64 {
	best, least := h.Vertices[0], math.Inf(1)
	for _, v := range h.Vertices {
		if height := floats.Dot(direction, v); height < least {
			best, least = v, height
		}
	}
	return best
}

// Project implements Domain, by Wolfe's nearest-point algorithm.
func (h Hull) Project(y []float64) {
	c := corral{target: y, points: [][]float64{h.Vertices[0]}, weights: []float64{1}}
	x := c.point()
	away, edge, moved := make([]float64, len(y)), make([]float64, len(y)), make([]float64, len(y))
	for range 100 + 10*len(h.Vertices) {
		floats.SubTo(away, x, y)
		v := h.lowest(away)
		if floats.Dot(away, floats.SubTo(edge, x, v)) <= 0 || !c.admit(v) {
			break
		}
		// ‖next − y‖² − ‖x − y‖², in a form that a distant y does not swamp.
		next := c.point()
		floats.SubTo(moved, next, x)
		if 2*floats.Dot(away, moved)+floats.Dot(moved, moved) >= 0 {
			break
		}
		x = next
	}
	copy(y, x)
}

// A corral is an affinely independent set of vertices, and the weights of the
// point of their hull that is nearest to the target.
type corral struct {
	target  []float64
	points  [][]float64
	weights []float64
}

func (c *corral) point() []float64 {
	x := make([]float64, len(c.target))
	for k, v := range c.points {
		floats.AddScaled(x, c.weights[k], v)
	}
	return x
}

// admit adds v and drops the vertices that it makes needless. It reports false
// if v adds no dimension, which happens only at the limit of precision.
func (c *corral) admit(v []float64) bool {
	c.points, c.weights = append(c.points, v), append(c.weights, 0)
	for len(c.points) > 1 {
		ideal, ok := c.affineWeights()
		if !ok {
			return false
		}
		// Move towards the ideal weights until one reaches zero.
		step, blocking := 1.0, -1
		for k, w := range c.weights {
			if limit := w / (w - ideal[k]); ideal[k] < 0 && limit <= step {
				step, blocking = limit, k
			}
		}
		for k, w := range c.weights {
			c.weights[k] = max(w+step*(ideal[k]-w), 0)
		}
		if blocking < 0 {
			break
		}
		c.points = slices.Delete(c.points, blocking, blocking+1)
		c.weights = slices.Delete(c.weights, blocking, blocking+1)
	}
	floats.Scale(1/floats.Norm(c.weights, 1), c.weights)
	return true
}

// affineWeights returns the weights, of any sign, of the nearest point to the
// target in the affine hull of the corral.
func (c *corral) affineWeights() (weights []float64, ok bool) {
	d, k := len(c.target), len(c.points)-1
	if k > d {
		return nil, false
	}
	base, difference := c.points[0], make([]float64, d)
	edges := mat.NewDense(d, k, nil)
	for j, v := range c.points[1:] {
		edges.SetCol(j, floats.SubTo(difference, v, base))
	}
	weights = make([]float64, k+1)
	if mat.NewVecDense(k, weights[1:]).
		SolveVec(edges, mat.NewVecDense(d, floats.SubTo(difference, c.target, base))) !=
		nil {
		return nil, false
	}
	weights[0] = 1 - floats.SumCompensated(weights[1:])
	return weights, true
}

func (h Hull) validate() error {
	if err := checkSize("the number of vertices", len(h.Vertices), maxVertices); err != nil {
		return err
	}
	for i, v := range h.Vertices {
		if err := vec.CheckPoint(v, h.Dimension()); err != nil {
			return fmt.Errorf("vertex %d of the hull: %w", i+1, err)
		}
	}
	return checkSize("the hull's dimension", h.Dimension(), MaxDimension)
}

func (h Hull) centre() []float64 {
	n := len(h.Vertices)
	all := corral{target: h.Vertices[0], points: h.Vertices, weights: filled(n, 1/float64(n))}
	return all.point()
}

// room avoids the facets, which may be too many to list. With V the vertices
// less their mean, x has the weights 1/n + V(VᵀV)⁻¹(x − mean), so it is inside
// while those are not negative. For a simplex that is exact.
func (h Hull) room(c []float64) (span int, radius float64) {
	n, d := len(h.Vertices), len(c)
	if n <= d {
		return 0, 0
	}
	mean, offset := h.centre(), make([]float64, d)
	centred := mat.NewDense(n, d, nil)
	for i, v := range h.Vertices {
		centred.SetRow(i, floats.SubTo(offset, v, mean))
	}
	var svd mat.SVD
	if !svd.Factorize(centred, mat.SVDThin) || svd.Cond() > 1e9 {
		return 0, 0
	}
	// V(VᵀV)⁻¹ = UΣ⁻¹Wᵀ, and Wᵀ changes no length.
	var u, w mat.Dense
	svd.UTo(&u)
	svd.VTo(&w)
	var turned mat.VecDense
	turned.MulVec(w.T(), mat.NewVecDense(d, floats.SubTo(offset, c, mean)))
	singular := svd.Values(nil)
	radius = math.Inf(1)
	for i := range n {
		slope := u.RawRowView(i)
		floats.Div(slope, singular)
		weight := 1/float64(n) + floats.Dot(slope, turned.RawVector().Data)
		radius = min(radius, weight/floats.Norm(slope, 2))
	}
	return d, radius
}

// shared is a vertex whose coordinates belong to its Hull.
type shared []float64

func (v shared) AddTo(x []float64, scale float64) { floats.AddScaled(x, scale, v) }
func (shared) Bytes() int                         { return 24 }
