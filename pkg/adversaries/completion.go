package adversaries

import (
	"context"
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/regret-arena/arena/pkg/game"
	"github.com/regret-arena/arena/pkg/game/domain"
	"github.com/regret-arena/arena/pkg/game/loss"
	"github.com/regret-arena/arena/pkg/game/vec"
)

var completionDef = game.AdversaryDef{
	Info: game.Info{
		Name:    "matrix-completion",
		Version: "1",
		Summary: "Squared error on a random entry of a low-rank matrix, over a nuclear-norm ball.",
		Params: []game.Param{
			{Name: "rows", Kind: game.IntegerParam, Default: "10", Range: "[1, 4096]", Help: "of the matrix"},
			{Name: "columns", Kind: game.IntegerParam, Default: "10", Range: "[1, 4096]", Help: "of the matrix"},
			{Name: "rank", Kind: game.IntegerParam, Default: "2", Range: "[1, 4096]", Help: "of the matrix, at most"},
			{Name: "noise", Default: "0.1", Range: "[0, inf)", Help: "the most that an observed entry is off"},
		},
	},
	New: newCompletion,
}

// newCompletion hides the matrix UVᵀ/rank, for random signs U and V, so that its
// entries lie in [−1, 1]. Each round it draws one, adds uniform noise, and plays (Xᵢⱼ − that)².
func newCompletion(_ context.Context, setup *game.Setup) (game.Game, game.Adversary, error) {
	p, random := setup.Params, setup.Rand()
	rows, columns := int(p.Integer("rows")), int(p.Integer("columns"))
	rank, noise := int(p.Integer("rank")), p.Number("noise")
	u, v := mat.NewDense(rows, rank, nil), mat.NewDense(columns, rank, nil)
	drawSigns(u.RawMatrix().Data, 1/float64(rank), random)
	drawSigns(v.RawMatrix().Data, 1, random)

	// The matrix is a mean of matrices of signs with rank one, each of this nuclear norm.
	radius := math.Sqrt(float64(rows * columns))
	worst := radius + 1 + noise
	proposal := game.Game{
		Domain:    domain.NuclearBall{Rows: rows, Columns: columns, Radius: radius},
		Lipschitz: 2 * worst, LossBound: new(worst * worst), Smoothness: new(2.0),
	}

	entry, observed := vec.Vector{Indices: []int{0}, Values: []float64{1}}, []float64{0}
	run := game.Run{Loss: loss.Loss{loss.Quadratic{Rows: []vec.Vector{entry}, Target: observed}}}
	return proposal, game.AdversaryFunc(func(game.Turn) (game.Run, error) {
		i, j := random.IntN(rows), random.IntN(columns)
		entry.Indices[0] = i*columns + j
		observed[0] = floats.Dot(u.RawRowView(i), v.RawRowView(j)) + noise*(2*random.Float64()-1)
		return run, nil
	}), nil
}
