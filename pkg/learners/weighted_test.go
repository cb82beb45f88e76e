package learners

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"

	"github.com/regret-arena/arena/pkg/game/domain"
)

// A point x of the set is the projection of y exactly when no point of the set is downhill from it.
func TestWeightedProjectionsAreOptimal(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 0))
	ball, simplex := domain.Ball{Centre: []float64{1, -2, 0}, Radius: 0.5}, domain.Simplex{Dim: 4, Total: 2}
	for _, set := range []domain.Domain{
		ball, simplex, domain.Cube(3, -1, 2), domain.L1Ball{Dim: 5, Radius: 1}, domain.Product{ball, simplex},
		domain.Birkhoff{Size: 3},
		domain.Hull{Vertices: [][]float64{{0, 0}, {2, 0}, {1, 3}, {-1, 1}}},
		domain.Isometry{Base: domain.Cube(2, 0, 1), Mirrors: [][]float64{{1, 2}}, Dim: 2},
	} {
		if err := declineUnlessWeighted(set); err != nil {
			t.Fatalf("%T: %v", set, err)
		}
		for trial := range 300 {
			y, weights := domain.Inscribed(set).Centre, make([]float64, set.Dimension())
			for i := range y {
				y[i] += random.NormFloat64()
				weights[i] = math.Pow(10, -float64(trial%9)*random.Float64())
			}
			x := slices.Clone(y)
			projectWeighted(set, x, weights)

			nearest := slices.Clone(x)
			set.Project(nearest)
			slope := floats.SubTo(make([]float64, len(x)), x, y)
			floats.Mul(slope, weights)
			gap := floats.Dot(slope, x) - floats.Dot(slope, domain.Lowest(set, slope))
			if !(gap <= 1e-8*floats.Max(weights)) || floats.Distance(x, nearest, 2) > 1e-10 {
				t.Fatalf("%T: %v in the norm of %v gives %v, with the gap %v", set, y, weights, x, gap)
			}
		}
	}
}
