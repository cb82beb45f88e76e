package geometry

import (
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/num/hyperdual"

	"github.com/regret-arena/arena/pkg/game/domain"
	"github.com/regret-arena/arena/pkg/game/vec"
)

// layered is the chart of every compatible map here:
//
//	w = turn·x, which lies in a box;  u = s(w) in each coordinate;  z = mix·u + shift.
//
// So Y is a parallelotope, and R(z) = Σ r(uᵢ). A nil matrix is the identity.
type layered struct {
	x           domain.Domain
	turn        *mat.Dense // a reflection, and so its own inverse
	box         domain.Box
	first, rest curve
	mix, unmix  *mat.Dense
	shift       vec.Vector
}

func newLayered(box domain.Box, firstTau, restTau float64) (*layered, error) {
	if err := checkSolid(box); err != nil {
		return nil, err
	}
	l := &layered{x: box, box: box, first: curve(firstTau), rest: curve(restTau)}
	for i := range box.Dim {
		c := l.curve(i)
		lower, upper := box.Bounds(i)
		for _, w := range []float64{lower, upper} {
			if c != identity && c != exponential && !(c.kappa()*w > 0) {
				return nil, fmt.Errorf(
					"a curve with τ = %v needs (1 − τ/2)·x > 0, but the box reaches %v at index %d",
					float64(c),
					w,
					i,
				)
			}
			if slope := c.slope(c.at(w)); !vec.Finite(slope*slope) || !vec.Finite(1/(slope*slope)) {
				return nil, fmt.Errorf(
					"a curve with τ = %v has slope %v at %v, the end of the box at index %d",
					float64(c),
					slope,
					w,
					i,
				)
			}
		}
	}
	return l, nil
}

func checkSolid(box domain.Box) error {
	if err := domain.Validate(box); err != nil {
		return err
	}
	for i := range box.Dim {
		if lower, upper := box.Bounds(i); lower == upper {
			return fmt.Errorf("the box has no width at index %d", i)
		}
	}
	return nil
}

func (l *layered) curve(i int) curve {
	if i == 0 {
		return l.first
	}
	return l.rest
}

// span returns the range of uᵢ.
func (l *layered) span(i int) (lower, upper float64) {
	lower, upper = l.box.Bounds(i)
	return l.curve(i).at(lower), l.curve(i).at(upper)
}

// multiply replaces v by a·v, and multiplyT by aᵀ·v.
func multiply(a *mat.Dense, v []float64) {
	if a != nil {
		column(v).MulVec(a, column(slices.Clone(v)))
	}
}

func multiplyT(a *mat.Dense, v []float64) {
	if a != nil {
		column(v).MulVec(a.T(), column(slices.Clone(v)))
	}
}

// unmixed returns u, which may be z itself.
func (l *layered) unmixed(z []float64) []float64 {
	if l.mix == nil {
		return z
	}
	u := slices.Clone(z)
	l.shift.AddTo(u, -1)
	multiply(l.unmix, u)
	return u
}

// remix replaces u by z.
func (l *layered) remix(u []float64) {
	multiply(l.mix, u)
	l.shift.AddTo(u, 1)
}

func (l *layered) domain() domain.Domain { return l.x }

func (l *layered) cover() (domain.Box, func([]float64)) {
	return l.box, func(w []float64) { multiply(l.turn, w) }
}

func (l *layered) apply(z, x []float64) {
	copy(z, x)
	multiply(l.turn, z)
	for i, w := range z {
		z[i] = l.curve(i).at(w)
	}
	l.remix(z)
}

func (l *layered) lift(x []hyperdual.Number) []hyperdual.Number {
	u := liftProduct(l.turn, x)
	for i, w := range u {
		u[i] = l.curve(i).lift(w)
	}
	z := liftProduct(l.mix, u)
	for i, shift := range l.shift.All() {
		z[i].Real += shift
	}
	return z
}

func liftProduct(a *mat.Dense, v []hyperdual.Number) []hyperdual.Number {
	if a == nil {
		return slices.Clone(v)
	}
	product := make([]hyperdual.Number, len(v))
	for i := range product {
		for j, entry := range a.RawRowView(i) {
			product[i] = hyperdual.Add(product[i], hyperdual.Scale(entry, v[j]))
		}
	}
	return product
}

func (l *layered) pull(gradient, _, z, slope []float64) {
	copy(gradient, slope)
	multiplyT(l.mix, gradient)
	for i, u := range l.unmixed(z) {
		gradient[i] *= l.curve(i).slope(u)
	}
	multiply(l.turn, gradient)
}

func (l *layered) metric(s, _, z, v []float64) {
	copy(s, v)
	multiply(l.unmix, s)
	for i, u := range l.unmixed(z) {
		slope := l.curve(i).slope(u)
		s[i] /= slope * slope
	}
	multiplyT(l.unmix, s)
}

func (l *layered) invert(x, z []float64) bool {
	for i, u := range l.unmixed(z) {
		lower, upper := l.span(i)
		u, inside := settle(u, lower, upper)
		if !inside {
			return false
		}
		x[i] = l.box.Clamp(i, l.curve(i).inverse(u))
	}
	multiply(l.turn, x)
	return true
}

// lowest relies on every curve rising.
func (l *layered) lowest(slope []float64) (x []float64, exact bool) {
	inU := slices.Clone(slope)
	multiplyT(l.mix, inU)
	return pointOf(l, domain.Lowest(l.box, inU)), true
}

// mixNorms returns ‖mix‖ and ‖mix⁻¹‖.
func (l *layered) mixNorms() (forward, backward float64) {
	if l.mix == nil || l.turn != nil {
		return 1, 1
	}
	least, greatest := singularRange(l.mix)
	return greatest, 1 / least
}

// worst returns the largest size of a monotone f in coordinate i.
func (l *layered) worst(i int, f func(c curve, u float64) float64) float64 {
	lower, upper := l.span(i)
	return max(math.Abs(f(l.curve(i), lower)), math.Abs(f(l.curve(i), upper)))
}

// worstOfAll returns the largest size of a monotone f in any coordinate.
func (l *layered) worstOfAll(f func(c curve, u float64) float64) float64 {
	var worst float64
	for i := range l.box.Dim {
		worst = max(worst, l.worst(i, f))
	}
	return worst
}

func (l *layered) bounds() Bounds {
	forward, backward := l.mixNorms()
	b := Bounds{
		Stretch: forward * l.worstOfAll(curve.slope),
		Shrink:  backward * l.worstOfAll(func(c curve, u float64) float64 { return 1 / c.slope(u) }),
		Bend:    forward * l.worstOfAll(curve.bend),
	}
	if l.mix != nil {
		b.Extent = extentOf(l)
		return b
	}
	d := l.box.Dim
	b.Extent = domain.Box{Dim: d, Lower: make([]float64, d), Upper: make([]float64, d)}
	for i := range d {
		b.Extent.Lower[i], b.Extent.Upper[i] = l.span(i)
	}
	return b
}
