package domain_test

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"

	"github.com/regret-arena/arena/internal/fixture"
	"github.com/regret-arena/arena/pkg/game/domain"
	"github.com/regret-arena/arena/pkg/game/vec"
)

func projected(set domain.Domain, y ...float64) []float64 {
	x := slices.Clone(y)
	set.Project(x)
	return x
}

func TestSimplexProjectionsThatLibrariesGotWrong(t *testing.T) {
	three, four := domain.Simplex{Dim: 3, Total: 1}, domain.Simplex{Dim: 4, Total: 1}
	fixture.Close(t, "inside a face", projected(three, 0.4, 0.5, 0.6), []float64{7. / 30, 10. / 30, 13. / 30}, 1e-15)
	fixture.Close(
		t,
		"on an edge",
		projected(four, 0.4, 0.3, -0.4, 0.5),
		[]float64{10. / 30, 7. / 30, 0, 13. / 30},
		1e-15,
	)
	fixture.Close(t, "at a corner", projected(four, -5, -6, 3, 4), []float64{0, 0, 0, 1}, 0)
	fixture.Close(t, "from afar", projected(three, 1e30, 1e30, 0), []float64{0.5, 0.5, 0}, 0)
}

func TestEarlierRepliesStayUnchanged(t *testing.T) {
	ball := domain.L1Ball{Dim: 2, Radius: 1}
	replies := []domain.Vertex{
		ball.Minimize([]float64{1, 0}),
		ball.Minimize([]float64{0, 1}),
		ball.Minimize([]float64{1, -2}),
	}
	for i, want := range [][]float64{{-1, 0}, {0, -1}, {0, 1}} {
		got := make([]float64, 2)
		replies[i].AddTo(got, 1)
		fixture.Same(t, "a reply", got, want)
	}
}

func TestOracleTies(t *testing.T) {
	fixture.Same(t, "a box", domain.Lowest(domain.Cube(3, -1, 2), []float64{0, -1, 1}), []float64{-1, 2, -1})
	fixture.Same(
		t,
		"a simplex",
		domain.Lowest(domain.Simplex{Dim: 3, Total: 1}, []float64{1, 0, 0}),
		[]float64{0, 1, 0},
	)
}

func TestOracleAtDirectionZeroIsFeasible(t *testing.T) {
	for _, set := range fixture.Domains(fixture.Random(1)) {
		v := domain.Lowest(set, make([]float64, set.Dimension()))
		if err := vec.CheckPoint(v, set.Dimension()); err != nil {
			t.Errorf("%T: %v", set, err)
		}
		fixture.Close(t, fmt.Sprintf("%T's reply, projected", set), projected(set, v...), v, 1e-12)
	}
}

func TestPolytopesAgreeWithTheirVertices(t *testing.T) {
	for seed := range uint64(100) {
		random := fixture.Random(seed)
		for _, set := range fixture.Polytopes(random) {
			what, all := fmt.Sprintf("seed %d: %+v", seed, set), vertices(set)
			fixture.Check(domain.Validate(set))
			direction := fixture.Normal(random, set.Dimension(), 1)
			lowest, diameter := all[0], 0.0
			for _, v := range all {
				if floats.Dot(direction, v) < floats.Dot(direction, lowest) {
					lowest = v
				}
				for _, w := range all {
					diameter = max(diameter, floats.Distance(v, w, 2))
				}
			}
			fixture.Close(t, what+": oracle", domain.Lowest(set, direction), lowest, 1e-12)
			fixture.Within(t, what+": diameter", set.Diameter(), diameter, 1e-12)
			y := fixture.Normal(random, set.Dimension(), math.Exp(2*random.Float64()-1))
			fixture.Close(t, what+": projection", projected(set, y...), nearestInHull(all, y), 1e-7)
		}
	}
}

func TestDiscAgreesWithAWalkRoundIt(t *testing.T) {
	random := fixture.Random(1)
	disc := domain.Ball{Centre: []float64{1, -2}, Radius: 0.7}
	best := func(cost func([]float64) float64) (x []float64) {
		for k := range 10_000 {
			sin, cos := math.Sincos(2 * math.Pi * float64(k) / 10_000)
			if v := []float64{1 + 0.7*cos, -2 + 0.7*sin}; x == nil || cost(v) < cost(x) {
				x = v
			}
		}
		return x
	}
	for range 30 {
		y := fixture.Normal(random, 2, 30)
		fixture.Close(
			t,
			"oracle",
			domain.Lowest(disc, y),
			best(func(v []float64) float64 { return floats.Dot(y, v) }),
			1e-3,
		)
		fixture.Close(
			t,
			"projection",
			projected(disc, y...),
			best(func(v []float64) float64 { return floats.Distance(y, v, 2) }),
			1e-3,
		)
	}
}

func TestNuclearBallAgreesWithEigenvalues(t *testing.T) {
	random := fixture.Random(1)
	for range 200 {
		ball := domain.NuclearBall{
			Rows:    1 + random.IntN(5),
			Columns: 1 + random.IntN(5),
			Radius:  0.5 + random.Float64(),
		}
		y := fixture.Normal(random, ball.Dimension(), 1)
		singular, v := singularValues(ball, y), domain.Lowest(ball, y)
		fixture.Within(t, "the oracle's value", floats.Dot(y, v), -ball.Radius*floats.Max(singular), 1e-9)
		fixture.Within(t, "the reply's norm", floats.Norm(singularValues(ball, v), 1), ball.Radius, 1e-6)
		fixture.Close(
			t,
			"the projection's singular values",
			singularValues(
				ball,
				projected(ball, y...),
			),
			projected(domain.L1Ball{Dim: len(singular), Radius: ball.Radius}, singular...),
			1e-6,
		)
	}
}

// x is the projection of y exactly when no point of the set lies beyond x, as seen from y.
func TestProjectionsAreOptimalAtEveryScale(t *testing.T) {
	lattice := domain.Paths{Nodes: 40}
	for from := range 39 {
		for to := from + 1; to < min(from+5, 40); to++ {
			lattice.Edges = append(lattice.Edges, domain.Edge{From: from, To: to})
		}
	}
	for seed := range uint64(10) {
		random := fixture.Random(seed)
		for _, set := range append(fixture.Domains(random), domain.Birkhoff{Size: 12}, lattice) {
			for _, scale := range []float64{0, 1e-15, 1e-9, 1e-4, 0.1, 1, 30, 1e4, 1e9, 1e30, 1e99} {
				y := fixture.Normal(random, set.Dimension(), scale)
				floats.Add(y, fixture.Inside(random, set))
				x := projected(set, y...)
				what := fmt.Sprintf("seed %d: %T at scale %g", seed, set, scale)
				fixture.Close(t, what+": projected again", projected(set, x...), x, 1e-9)
				away := floats.SubTo(make([]float64, len(x)), x, y)
				gap := floats.Dot(away, x) - floats.Dot(away, domain.Lowest(set, away))
				fixture.Within(t, what+": gap", gap, 0, 1e-9*(1+scale))
			}
		}
	}
}

func TestInscribedBallsAreInside(t *testing.T) {
	for seed := range uint64(50) {
		random := fixture.Random(seed)
		for _, set := range fixture.Domains(random) {
			centre := fixture.Inside(random, set)
			for _, ball := range []domain.Ball{domain.Inscribed(set), {Centre: centre, Radius: domain.Clearance(set, centre)}} {
				edge := domain.Lowest(ball, fixture.Normal(random, set.Dimension(), 1))
				fixture.Close(
					t,
					fmt.Sprintf("seed %d: the edge of a ball in %T", seed, set),
					projected(set, edge...),
					edge,
					1e-9,
				)
			}
		}
	}
	fixture.Within(t, "the radius in a cube", domain.Inscribed(domain.Cube(3, 0, 2)).Radius, 1, 0)
	fixture.Within(t, "the radius in a simplex", domain.Inscribed(domain.Simplex{Dim: 3, Total: 1}).Radius, 0, 0)
}

func TestVerticesAreCompact(t *testing.T) {
	const n = 1 << 16
	body := domain.Product{domain.Cube(n, -1, 1), domain.Simplex{Dim: n, Total: 1}}
	if bytes := body.Minimize(make([]float64, 2*n)).Bytes(); bytes > n/8+256 {
		t.Errorf("a vertex takes %d bytes, more than its sign bits and an index", bytes)
	}
}

func TestValidateNamesTheCause(t *testing.T) {
	for want, set := range map[string]domain.Domain{
		"missing":                nil,
		"empty or unbounded":     domain.Cube(2, 1, -1),
		"give 1, or 3":           domain.Box{Dim: 3, Lower: []float64{0, 0}, Upper: []float64{1}},
		"NaN at index 1":         domain.Ball{Centre: []float64{0, math.NaN()}},
		"total is 0":             domain.Simplex{Dim: 2},
		"factor 2":               domain.Product{domain.Cube(1, 0, 1), domain.L1Ball{Dim: 1}},
		"vertex 2":               domain.Hull{Vertices: [][]float64{{0, 0}, {1}}},
		"node 1 is on no path":   domain.Paths{Nodes: 3, Edges: []domain.Edge{{From: 0, To: 2}}},
		"it must go up":          domain.Paths{Nodes: 2, Edges: []domain.Edge{{From: 1, To: 0}}},
		"not zero on its base":   domain.Isometry{Base: domain.Cube(2, 0, 1), Dim: 1},
		"past the limit of 4096": domain.Birkhoff{Size: 5000},
	} {
		err := domain.Validate(set)
		if err == nil || !strings.Contains(err.Error(), want) ||
			errors.Is(err, domain.ErrTooLarge) != strings.Contains(want, "limit") {
			t.Errorf("%+v: got %v, want %q", set, err, want)
		}
	}
}
