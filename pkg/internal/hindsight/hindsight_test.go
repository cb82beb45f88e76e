package hindsight_test

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"

	"github.com/regret-arena/arena/internal/fixture"
	"github.com/regret-arena/arena/pkg/game/domain"
	"github.com/regret-arena/arena/pkg/game/geometry"
	"github.com/regret-arena/arena/pkg/game/loss"
	"github.com/regret-arena/arena/pkg/game/vec"
	"github.com/regret-arena/arena/pkg/internal/hindsight"
	"github.com/regret-arena/arena/pkg/internal/search"
)

func historyOf(total loss.Loss, dimension int) *hindsight.History {
	h := hindsight.NewHistory(dimension)
	for _, term := range total {
		h.Add(loss.Loss{term}, 1)
	}
	return h
}

func checkWidth(t *testing.T, what string, m hindsight.Minimum, width float64) {
	t.Helper()
	fixture.Within(t, what+": floor", m.Floor, m.Value, width*(1+math.Abs(m.Value)))
}

// naiveMinimum is projected gradient descent on the unmerged terms, which keeps its best value.
func naiveMinimum(total loss.Loss, set domain.Domain) float64 {
	x, gradient := domain.Inscribed(set).Centre, vec.NewSum(set.Dimension())
	best, step := total.Value(x), 1.0
	for range 400 {
		gradient.Reset()
		total.Evaluate(x, gradient)
		next := slices.Clone(x)
		gradient.Vector().AddTo(next, -step)
		set.Project(next)
		if value := total.Value(next); value < best {
			x, best, step = next, value, 1.2*step
		} else {
			step /= 2
		}
	}
	return best
}

func TestBestExpertIsFixedInHindsight(t *testing.T) {
	m := historyOf(slices.Concat(fixture.Linear(0, 1), fixture.Linear(1, 0)), 2).Minimize(domain.Simplex{Dim: 2, Total: 1}, nil, nil)
	fixture.Same(t, "the minimum", m, hindsight.Minimum{Point: []float64{1, 0}, Value: 1, Floor: 1})
}

func TestSmoothLossesAgreeWithNaiveDescent(t *testing.T) {
	for seed := range uint64(12) {
		random := fixture.Random(seed)
		for _, set := range fixture.Domains(random) {
			var total loss.Loss
			for range 1 + random.IntN(80) {
				total = append(total, fixture.SmoothTerms(random, set.Dimension())[:1+seed%4]...)
			}
			what := fmt.Sprintf("seed %d: %T", seed, set)
			// The hint is neither feasible nor good.
			m := historyOf(total, set.Dimension()).Minimize(set, nil, fixture.Normal(random, set.Dimension(), 5))
			checkWidth(t, what, m, 1e-8)
			size, naive := 1+math.Abs(m.Value), naiveMinimum(total, set)
			fixture.Within(t, what+": F at the point", total.Value(m.Point), m.Value, 1e-11*size)
			fixture.Within(t, what+": the naive minimum", naive, m.Value, 1e-4*size)
			if naive < m.Floor-1e-11*size {
				t.Errorf("%s: a feasible point has the value %v, below the floor %v", what, naive, m.Floor)
			}
			nearest := slices.Clone(m.Point)
			set.Project(nearest)
			fixture.Close(t, what+": the point", m.Point, nearest, 1e-10)
		}
	}
}

func TestGeometriesAgreeWithASearch(t *testing.T) {
	for _, name := range []string{"exp", "square", "power", "affine-mix", "polar"} {
		g, random := fixture.Must(geometry.Builtin(name, geometry.Options{})), fixture.Random(1)
		box := g.Domain().(domain.Box)
		for trial := range 20 {
			total := fixture.SmoothTerms(random, 2)[:1+trial%4]
			m := historyOf(total, 2).Minimize(box, g, nil)
			found := -search.Maximize(func(x []float64) float64 { return -total.Value(g.Image(x)) }, box, search.Sample(box, 400), 2000).Value
			fixture.Within(t, name+": the minimum", m.Value, found, 1e-7)
			// Polar's image is not convex, so its floor is tight for linear losses alone.
			if name != "polar" || len(total) == 1 {
				checkWidth(t, name, m, 1e-8)
			} else if m.Floor > found+1e-12 {
				t.Errorf("polar: the floor %v is above a feasible value %v", m.Floor, found)
			}
		}
	}
}

func TestATypedMapHasNoFloor(t *testing.T) {
	g := fixture.Must(geometry.New(geometry.Formula{Box: domain.Cube(1, 0, 1), Coordinates: []string{"exp(x1)"}}))
	m := historyOf(fixture.Linear(-1), 1).Minimize(g.Domain(), g, nil)
	fixture.Same(t, "the minimum", m, hindsight.Minimum{Point: []float64{1}, Value: -math.Exp(1), Floor: math.Inf(-1)})
}

func TestAGoodFitToLargeTargetsKeepsItsDigits(t *testing.T) {
	random, h := fixture.Random(1), hindsight.NewHistory(2)
	truth := []float64{3e6, -1e6}
	for range 5000 {
		row := fixture.Normal(random, 2, 1)
		h.Add(loss.Loss{loss.Quadratic{Rows: []vec.Vector{vec.Dense(row)}, Target: []float64{floats.Dot(row, truth)}}}, 1)
	}
	fixture.Within(t, "the least total", h.Minimize(domain.Cube(2, -1e7, 1e7), nil, nil).Value, 0, 1e-9)
}

func TestLinearAndQuadraticTermsTakeBoundedMemory(t *testing.T) {
	random, h := fixture.Random(1), hindsight.NewHistory(5)
	for range 20_000 {
		h.Add(fixture.SmoothTerms(random, 5)[:3], 1)
		if h.Bytes() > 16<<10 {
			t.Fatalf("the history has grown to %d bytes", h.Bytes())
		}
	}
}

func TestTotalKeepsWhatAPlainSumLoses(t *testing.T) {
	var total hindsight.Total
	for _, x := range []float64{1, 1e100, 1, -1e100} {
		total.Add(x)
	}
	fixture.Same(t, "the total", total.Value(), 2)
}
