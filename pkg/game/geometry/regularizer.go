package geometry

import (
	"math"
	"slices"
)

// A Regularizer is the convex R on Y whose Hessian is M.
type Regularizer struct{ chart *layered }

// Regularizer returns R if g is known to be compatible and Y to be convex, as
// for a Separable, AffineMix or RankOne map.
func (g *Geometry) Regularizer() (r Regularizer, ok bool) {
	r.chart, ok = g.chart.(*layered)
	return r, ok
}

// Value returns R(z).
func (r Regularizer) Value(z []float64) float64 {
	var value float64
	for i, u := range r.chart.unmixed(z) {
		value += r.chart.curve(i).potential(u)
	}
	return value
}

// Gradient returns ∇R(z).
func (r Regularizer) Gradient(z []float64) []float64 {
	theta := make([]float64, len(z))
	for i, u := range r.chart.unmixed(z) {
		theta[i] = r.chart.curve(i).dual(u)
	}
	multiplyT(r.chart.unmix, theta)
	return theta
}

// Mirror returns the point y of Y that minimizes R(y) − ⟨theta, y⟩. With
// theta = ∇R(z) − η∇h, that is a step of mirror descent from z.
func (r Regularizer) Mirror(theta []float64) []float64 {
	l, y := r.chart, slices.Clone(theta)
	multiplyT(l.mix, y)
	for i, t := range y {
		c := l.curve(i)
		switch lower, upper := l.span(i); {
		case t <= c.dual(lower):
			y[i] = lower
		case t >= c.dual(upper):
			y[i] = upper
		default:
			y[i] = c.primal(t)
		}
	}
	l.remix(y)
	return y
}

// Regularity holds the constants of the paper's Assumptions 2 and 3.
type Regularity struct {
	// Derivatives is the paper's G, at least 1. It bounds the Lipschitz constant
	// of q, two derivatives of q⁻¹, the first and third of R, and the Lipschitz
	// constant of D_R(z‖·).
	Derivatives float64 `json:"derivatives"`
	// Divergence is D₁, the largest Bregman divergence D_R between points of Y.
	Divergence float64 `json:"divergence"`
}

// Regularity returns the constants, or nil unless g has a Regularizer with
// ∇²R ⪰ I on all of Y, as Assumption 2 demands.
func (g *Geometry) Regularity() *Regularity {
	l, ok := g.chart.(*layered)
	if !ok {
		return nil
	}
	forward, backward := l.mixNorms()
	// ∇²R ⪰ I exactly when ‖J‖ ≤ 1. Y's ends come back from X with rounding.
	stretch := forward * l.worstOfAll(curve.slope)
	if stretch > 1+1e-12 {
		return nil
	}

	var gradient, divergenceSlope, divergence float64
	for i := range l.box.Dim {
		lower, upper := l.span(i)
		curvature := l.worst(i, func(c curve, u float64) float64 { return math.Pow(u, -float64(c)) })
		gradient = math.Hypot(gradient, l.worst(i, curve.dual))
		divergenceSlope = math.Hypot(divergenceSlope, curvature*(upper-lower))
		divergence += max(l.curve(i).divergence(lower, upper), l.curve(i).divergence(upper, lower))
	}
	inverseSlope := l.worstOfAll(func(c curve, u float64) float64 { return 1 / c.slope(u) })
	inverseBend := l.worstOfAll(func(c curve, u float64) float64 { return c.tauTimes(u, -float64(c)/2-1) / 2 })
	third := l.worstOfAll(func(c curve, u float64) float64 { return c.tauTimes(u, -float64(c)-1) })
	return &Regularity{
		Derivatives: max(1, stretch,
			backward*inverseSlope, backward*backward*inverseBend,
			backward*gradient, backward*backward*backward*third,
			backward*divergenceSlope),
		Divergence: divergence,
	}
}
