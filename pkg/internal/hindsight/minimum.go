package hindsight

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/regret-arena/arena/pkg/game/domain"
	"github.com/regret-arena/arena/pkg/game/geometry"
	"github.com/regret-arena/arena/pkg/game/loss"
	"github.com/regret-arena/arena/pkg/game/vec"
)

// A Minimum brackets the least value of F: Floor ≤ min F ≤ Value.
type Minimum struct {
	// Value is F at Point, which is feasible.
	Point []float64
	Value float64
	// Floor is the minimum of an affine function below F. It is −Inf if the
	// geometry cannot minimize those exactly.
	Floor float64
}

// Minimize brackets the minimum of F over the domain, or of F(q(x)) if there is
// a geometry. The hint, which may be nil, is only a place to start.
func (h *History) Minimize(set domain.Domain, hidden *geometry.Geometry, hint []float64) Minimum {
	affine, curved := h.split()
	p := &problem{set: set, hidden: hidden, total: append(loss.Loss{affine}, curved...)}

	// The curved part is never negative, so the affine part is below F.
	lowest, exact := p.lowest(affine.Coefficients.Values)
	z := p.image(lowest)
	p.best = Minimum{Point: lowest, Value: p.total.Value(z), Floor: math.Inf(-1)}
	if exact {
		p.best.Floor = loss.Loss{affine}.Value(z)
	}
	if len(curved) > 0 {
		p.slope = vec.NewSum(len(z))
		for _, start := range p.starts(hint, lowest) {
			if p.width() > targetWidth {
				p.descend(start)
			}
		}
	}
	p.best.Floor = min(p.best.Floor, p.best.Value)
	return p.best
}

// The comparator promises a relative width of 1e-8, and aims well inside it.
const targetWidth, promisedWidth = 1e-11, 1e-8

// A problem is the search for a Minimum.
type problem struct {
	set    domain.Domain
	hidden *geometry.Geometry
	total  loss.Loss
	slope  *vec.Sum
	best   Minimum
}

func (p *problem) width() float64 {
	return (p.best.Value - p.best.Floor) / (1 + math.Abs(p.best.Value))
}

func (p *problem) image(x []float64) []float64 {
	if p.hidden == nil {
		return x
	}
	return p.hidden.Image(x)
}

func (p *problem) lowest(slope []float64) (x []float64, exact bool) {
	if p.hidden == nil {
		return domain.Lowest(p.set, slope), true
	}
	return p.hidden.Lowest(slope)
}

// starts returns the points to descend from. One is enough where Y is convex,
// since q then carries each stationary point to a minimum.
func (p *problem) starts(hint, lowest []float64) [][]float64 {
	first := slices.Clone(hint)
	if len(hint) == 0 {
		first = domain.Inscribed(p.set).Centre
	}
	p.set.Project(first)
	starts := [][]float64{first}
	if p.hidden == nil {
		return starts
	}
	if _, convex := p.hidden.Regularizer(); convex {
		return starts
	}
	starts = append(starts, lowest)
	for i := range first {
		for _, sign := range []float64{-1, 1} {
			axis := make([]float64, len(first))
			axis[i] = sign
			edge, _ := p.lowest(axis)
			starts = append(starts, edge)
		}
	}
	return starts
}

// A probe is a feasible point x, its image z, and F with its gradients in both.
type probe struct {
	x, z            []float64
	value           float64
	gradient, slope []float64
}

func (p *problem) probe(x []float64) probe {
	at := probe{x: x, z: p.image(x)}
	p.slope.Reset()
	at.value = p.total.Evaluate(at.z, p.slope)
	at.slope = p.slope.Vector().Expand(len(x))
	at.gradient = at.slope
	if p.hidden != nil {
		at.gradient = make([]float64, len(x))
		p.hidden.Pull(at.gradient, x, at.z, at.slope)
	}
	if at.value < p.best.Value {
		p.best.Point, p.best.Value = x, at.value
	}
	return at
}

// certify raises the floor to the minimum of the tangent at a probe, if it can.
func (p *problem) certify(at probe) {
	if math.IsInf(p.best.Floor, -1) {
		return
	}
	lowest, _ := p.lowest(at.slope)
	step := floats.SubTo(make([]float64, len(at.z)), p.image(lowest), at.z)
	p.best.Floor = max(p.best.Floor, at.value+floats.Dot(at.slope, step))
}
