package hindsight

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/regret-arena/arena/pkg/game/vec"
)

const (
	maxIterations = 20_000
	// A descent gives up after this many steps that do not narrow the bracket,
	// and much sooner once the bracket is as narrow as promised.
	patience, patienceWhenNarrow = 500, 20
	// How many recent values a step may be no better than.
	memory = 10
)

// descend runs the spectral projected gradient method of Birgin, Martínez and
// Raydan. It suits this job because it never leaves the domain, outside which
// a geometry may be undefined, and needs no convexity in x.
func (p *problem) descend(start []float64) {
	at := p.probe(start)
	recent := slices.Repeat([]float64{at.value}, memory)
	diameter := p.set.Diameter()
	step := diameter / floats.Norm(at.gradient, 2)
	narrowest, idle := p.best, 0
	for k := range maxIterations {
		p.certify(at)
		if p.best.Value < narrowest.Value || p.best.Floor > narrowest.Floor {
			narrowest, idle = p.best, 0
		} else {
			idle++
		}
		steepness := floats.Norm(at.gradient, 2)
		if p.width() <= targetWidth || steepness == 0 || !vec.Finite(steepness) ||
			idle > patience || (idle > patienceWhenNarrow && p.width() <= promisedWidth) {
			return
		}

		// A far longer step would leave the projection no digits to work with.
		step = min(step, 1e6*diameter/steepness)
		next, moved := p.lineSearch(at, step, slices.Max(recent))
		if moved == nil {
			return
		}
		step = math.Inf(1)
		if curvature := floats.Dot(moved, floats.SubTo(make([]float64, len(moved)), next.gradient, at.gradient)); curvature > 0 {
			step = floats.Dot(moved, moved) / curvature
		}
		at, recent[k%memory] = next, next.value
	}
}

// lineSearch backtracks from a projected gradient step until F is below the
// ceiling. It returns the new probe and the move, or nil if there is none.
func (p *problem) lineSearch(at probe, step, ceiling float64) (next probe, moved []float64) {
	d := len(at.x)
	x := floats.AddScaledTo(make([]float64, d), at.x, -step, at.gradient)
	p.set.Project(x)
	moved = floats.SubTo(make([]float64, d), x, at.x)
	// The floor needs the gradient to vanish long after values stop telling points apart.
	noise := 1e-14 * (math.Abs(at.value) + floats.Norm(at.slope, 2)*floats.Norm(at.z, 2))
	for range 60 {
		if slices.Equal(x, at.x) {
			break
		}
		next = p.probe(x)
		if next.value <= ceiling+1e-4*min(floats.Dot(at.gradient, moved), 0)+noise {
			return next, moved
		}
		floats.Scale(0.5, moved)
		x = floats.AddTo(make([]float64, d), at.x, moved)
	}
	return at, nil
}
