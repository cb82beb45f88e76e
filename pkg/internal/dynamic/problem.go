// Package dynamic brackets the least total loss of a sequence of points whose
// path is no longer than a given length. That is the comparator of dynamic regret.
//
// An interior-point method does the search, and nothing trusts it. Its answer
// from above is a Sequence, whose points are projected onto the domain and
// evaluated. Its answer from below is a Floor, which needs only the domain's
// linear oracle: for any vectors y, and affine functions Aₜ below the losses,
//
//	Σ ℓₜ(uₜ) ≥ Σ min over the domain of [Aₜ(u) + ⟨yₜ₋₁ − yₜ, u⟩] − max‖yₜ‖·(path length)
package dynamic

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/regret-arena/arena/pkg/game/domain"
	"github.com/regret-arena/arena/pkg/game/loss"
	"github.com/regret-arena/arena/pkg/game/vec"
	"github.com/regret-arena/arena/pkg/internal/hindsight"
)

// A Block is rounds in a row with one loss. A best sequence has no need to move within it.
type Block struct {
	Loss   loss.Loss
	Rounds int64
}

// A Problem is a sequence of losses on a domain. It leaves out the losses' constants.
type Problem struct {
	set    domain.Domain
	space  *hindsight.Space
	centre []float64
	blocks []Block
	// slopes has a row for each block. It is the whole of a linear block, whose entry in curved is nil.
	slopes []float64
	curved []*hindsight.Function
	// Variation is roughly the most that the total loss can differ between two sequences.
	Variation float64
	// Steepness adds up a bound on each block's gradient. It is +Inf if one has none.
	Steepness float64
	// solver is nil if the domain has no chart.
	solver *solver
}

// A problem holds a few numbers for each block and dimension, and is refused past this many.
const maxEntries = 1 << 24

// New returns the problem on a space with no hidden map, or nil if it is too large to hold.
func New(space *hindsight.Space, blocks []Block) *Problem {
	set := space.Set()
	d := set.Dimension()
	if len(blocks)*d > maxEntries {
		return nil
	}
	p := &Problem{set: set, space: space, centre: domain.Inscribed(set).Centre, blocks: blocks}
	p.slopes = make([]float64, len(blocks)*d)
	p.curved = make([]*hindsight.Function, len(blocks))
	for t, b := range blocks {
		slope := row(p.slopes, t, d)
		if hindsight.AddSlope(slope, b.Loss, float64(b.Rounds)) {
			p.Steepness += floats.Norm(slope, 2)
			continue
		}
		history := hindsight.NewHistory(space)
		if history.Add(b.Loss, float64(b.Rounds)) != nil {
			return nil
		}
		p.curved[t] = history.Function()
		p.Steepness += p.curved[t].Steepness(p.centre, space.Diameter())
	}
	p.Variation = p.Steepness * space.Diameter()
	p.Steepness *= 1 + float64(len(blocks)+d+64)*hindsight.UnitRoundoff
	if slices.ContainsFunc(blocks, hasLogWealth) {
		p.Steepness = math.Inf(1)
	}
	p.solver = newSolver(p)
	return p
}

// hasLogWealth reports a loss whose steepness is known only at a point.
func hasLogWealth(b Block) bool {
	return slices.ContainsFunc(b.Loss, func(scaled loss.Term) bool {
		_, term := hindsight.Unscale(scaled)
		_, is := term.(loss.LogWealth)
		return is
	})
}

// read reads a block's loss at x, with its kinks rounded off by mu.
func (p *Problem) read(t int, x []float64, mu float64, slope []float64) hindsight.Reading {
	if p.curved[t] != nil {
		return p.curved[t].Read(x, mu, slope)
	}
	copy(slope, row(p.slopes, t, len(x)))
	value := dot(slope, x)
	return hindsight.Reading{Value: value, Smooth: value, Below: value}
}

// A Sequence is a point of the domain for each block.
type Sequence struct {
	// Points has a row for each block.
	Points []float64
	// Path and Loss are rounded up.
	Path, Loss float64
}

// sequenceOf projects points onto the domain, in place, and evaluates them.
func (p *Problem) sequenceOf(points []float64) Sequence {
	d := len(p.centre)
	var total, path hindsight.Total
	for t, b := range p.blocks {
		x := row(points, t, d)
		p.set.Project(x)
		value := hindsight.WithoutConstants(b.Loss, x, b.Loss.Value(x))
		total.Add(float64(b.Rounds) * (value + p.space.Rounding(b.Loss, x)))
		if t > 0 {
			path.Add(floats.Distance(x, row(points, t-1, d), 2))
		}
	}
	return Sequence{points, path.Value() * (1 + float64(d+8)*hindsight.UnitRoundoff), total.Value()}
}

// A Floor says that every sequence loses at least Loss − Slope·(its path length).
type Floor struct{ Loss, Slope float64 }

// floorOf returns the floor from the tangents at these points, and a vector y
// between each block and the next. It is −Inf if a tangent is not finite.
func (p *Problem) floorOf(points, duals []float64, mu float64) Floor {
	d := len(p.centre)
	slope, direction := make([]float64, d), make([]float64, d)
	var total hindsight.Total
	var longest, sizes float64
	for t, b := range p.blocks {
		x := row(points, t, d)
		below := p.read(t, x, mu, slope).Below
		copy(direction, slope)
		if t > 0 {
			addScaled(direction, 1, row(duals, t-1, d))
		}
		if t < len(p.blocks)-1 {
			y := row(duals, t, d)
			addScaled(direction, -1, y)
			longest = max(longest, vec.Dense(y).Norm())
		}
		if !vec.Finite(below) || vec.CheckPoint(direction, d) != nil {
			return Floor{Loss: math.Inf(-1)}
		}
		// The terms ⟨y, centre⟩ cancel over the blocks, and leaving them out saves digits.
		height := below
		for i, u := range domain.Lowest(p.set, direction) {
			height += direction[i]*(u-p.centre[i]) - slope[i]*(x[i]-p.centre[i])
		}
		total.Add(height - float64(b.Rounds)*p.space.Rounding(b.Loss, x))
		sizes += vec.Dense(direction).Norm()*p.space.Reach() + longest*p.space.Diameter()
	}
	roundoff := float64(d+16) * hindsight.UnitRoundoff
	return Floor{total.Value() - 2*roundoff*sizes, longest * (1 + roundoff)}
}

// Bracket returns what can be had with no search, given the best fixed point.
// The sequence moves to each block's own best vertex. One floor is tight for short
// paths, and the other for long ones if the losses are linear.
func (p *Problem) Bracket(fixed []float64) (Sequence, [2]Floor) {
	d, n := len(fixed), len(p.blocks)
	mu := max(1e-9*p.Variation/float64(n), math.SmallestNonzeroFloat64)
	slopes, mean := make([]float64, n*d), make([]float64, d)
	for t := range n {
		p.read(t, fixed, mu, row(slopes, t, d))
		addScaled(mean, 1/float64(n), row(slopes, t, d))
	}
	points, duals := slices.Repeat(fixed, n), make([]float64, n*d)
	long := p.floorOf(points, duals, mu)

	// These duals give every block the same slope, so that all choose one point.
	running := make([]float64, d)
	for t := range n {
		addScaled(running, 1, row(slopes, t, d))
		addScaled(running, -1, mean)
		copy(row(duals, t, d), running)
	}
	short := p.floorOf(points, duals, mu)

	for t := range n {
		if slope := row(slopes, t, d); vec.CheckPoint(slope, d) == nil {
			copy(row(points, t, d), domain.Lowest(p.set, slope))
		}
	}
	return p.sequenceOf(points), [2]Floor{short, long}
}
