package geometry

import (
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/integrate/quad"

	"github.com/regret-arena/arena/pkg/game/vec"
)

// A Rectangle is a loop inside Y, in a plane of two hidden coordinates.
type Rectangle struct {
	// Lower and Upper are opposite corners, which differ in the two Axes alone.
	Lower, Upper []float64
	Axes         [2]int
	// A counter-clockwise loop leaves Lower along Axes[0].
	Clockwise bool
	// Start is the point of X that maps to Lower.
	Start []float64
}

// NewRectangle returns the loop with these opposite corners, or an error unless
// they differ in two coordinates and the loop lies inside Y.
func (g *Geometry) NewRectangle(lower, upper []float64, clockwise bool) (Rectangle, error) {
	for _, corner := range [][]float64{lower, upper} {
		if err := vec.CheckPoint(corner, g.Dimension()); err != nil {
			return Rectangle{}, fmt.Errorf("the corner %v: %w", corner, err)
		}
	}
	var axes []int
	for i := range lower {
		if lower[i] > upper[i] {
			return Rectangle{}, fmt.Errorf(
				"the lower corner %v is above the upper corner %v in coordinate %d",
				lower,
				upper,
				i+1,
			)
		} else if lower[i] < upper[i] {
			axes = append(axes, i)
		}
	}
	if len(axes) != 2 {
		return Rectangle{}, fmt.Errorf(
			"the corners %v and %v differ in %d coordinates, and a rectangle's differ in 2",
			lower,
			upper,
			len(axes),
		)
	}
	start, inside := g.Invert(lower)
	r := Rectangle{Lower: lower, Upper: upper, Axes: [2]int(axes), Clockwise: clockwise, Start: start}
	if inside {
		_, inside = g.circulate(r, fine)
	}
	if !inside {
		return Rectangle{}, fmt.Errorf(
			"the rectangle from %v to %v does not lie inside Y, the image of the domain",
			lower,
			upper,
		)
	}
	return r, nil
}

// Corners returns the corners in the order of the loop, from Lower.
func (r Rectangle) Corners() [4][]float64 {
	raised := func(axis int) []float64 {
		corner := slices.Clone(r.Lower)
		corner[axis] = r.Upper[axis]
		return corner
	}
	if r.Clockwise {
		return [4][]float64{r.Lower, raised(r.Axes[1]), r.Upper, raised(r.Axes[0])}
	}
	return [4][]float64{r.Lower, raised(r.Axes[0]), r.Upper, raised(r.Axes[1])}
}

// Rate predicts the regret per round of gradient descent that is led round r,
// in the limit of a small step: the largest −∮⟨M(z)(z − y), dz⟩/perimeter for y
// in Y. It is 0 on a compatible geometry. The loop must come from g.
func (g *Geometry) Rate(r Rectangle) float64 {
	c, _ := g.circulate(r, fine)
	x, _ := g.Lowest(c.slope)
	return c.loss - floats.Dot(c.slope, g.Image(x))
}

// A circulation holds the means, round a loop, of the attack's slope s = −M(z)v
// and of the learner's loss ⟨s, z⟩.
type circulation struct {
	slope []float64
	loss  float64
}

// A rule is a quadrature on [0, 1], in increasing order. It ends with 1, at
// weight 0, so that a walk along it checks the corners too.
type rule struct{ at, weight []float64 }

var coarse, fine = legendre(6), legendre(96)

func legendre(n int) rule {
	at, weight := make([]float64, n), make([]float64, n)
	quad.Legendre{}.FixedLocations(at, weight, 0, 1)
	// The weights are symmetric, so sorting the nodes leaves them matched.
	slices.Sort(at)
	return rule{append(at, 1), append(weight, 0)}
}

// circulate walks round r, and reports false if that leaves Y.
func (g *Geometry) circulate(r Rectangle, nodes rule) (c circulation, inside bool) {
	d := len(r.Lower)
	x, z, edge, s := slices.Clone(r.Start), make([]float64, d), make([]float64, d), make([]float64, d)
	c.slope = make([]float64, d)
	perimeter := 2 * floats.Distance(r.Lower, r.Upper, 1)
	corners := r.Corners()
	for k, from := range corners {
		floats.SubTo(edge, corners[(k+1)%4], from)
		for n, t := range nodes.at {
			if !g.chart.invert(x, floats.AddScaledTo(z, from, t, edge)) {
				return c, false
			}
			g.Metric(s, x, z, edge)
			weight := -nodes.weight[n] / perimeter
			floats.AddScaled(c.slope, weight, s)
			c.loss += weight * floats.Dot(s, z)
		}
	}
	// A loop round a hole in Y comes back on another sheet of the map.
	closed := floats.Distance(x, r.Start, math.Inf(1)) <= 1e-6*g.Domain().Diameter()
	return c, closed
}
