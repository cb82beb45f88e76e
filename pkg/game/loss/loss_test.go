package loss_test

import (
	"fmt"
	"math"
	"testing"

	"gonum.org/v1/gonum/diff/fd"

	"github.com/regret-arena/arena/internal/fixture"
	"github.com/regret-arena/arena/pkg/game/loss"
	"github.com/regret-arena/arena/pkg/game/vec"
)

func TestValues(t *testing.T) {
	x, a := []float64{3, -1}, vec.Dense([]float64{1, 2})
	for _, c := range []struct {
		term loss.Term
		want float64
	}{
		{loss.Linear{Coefficients: a, Constant: 4}, 5},
		{loss.Quadratic{Rows: []vec.Vector{a}, Target: []float64{4}}, 9},
		{loss.Scaled{Weight: 0.5, Term: loss.Quadratic{Target: []float64{0, 3}}}, 12.5},
		{loss.SmoothNorm{From: 0, To: 1, Smoothing: 4}, 5},
		{loss.Absolute{Coefficients: a, Constant: -4}, 3},
		{loss.Hinge{Coefficients: a, Constant: -2}, 2},
		{loss.Logistic{Coefficients: a, Constant: -1}, math.Ln2},
		{loss.Logistic{Coefficients: a, Constant: -1001}, 1000},
		{loss.LogWealth{Coefficients: a, Constant: 1}, -math.Ln2},
		{loss.MaxAffine{Pieces: []loss.Linear{{Constant: -7}, {Coefficients: a, Constant: -3}}}, -2},
	} {
		fixture.Within(t, fmt.Sprintf("%+v", c.term), loss.Loss{c.term}.Value(x), c.want, 1e-15)
	}
}

func TestGradientsAgreeWithFiniteDifferences(t *testing.T) {
	random := fixture.Random(1)
	for range 200 {
		d := 1 + random.IntN(6)
		for _, term := range append(fixture.SmoothTerms(random, d), fixture.DataTerms(random, d)...) {
			l, x, gradient := loss.Loss{term}, fixture.Normal(random, d, 1), vec.NewSum(d)
			fixture.Check(l.Check(d))
			l.Evaluate(x, gradient)
			fixture.Close(
				t,
				fmt.Sprintf("%+v", term),
				gradient.Vector().Expand(d),
				fd.Gradient(nil, l.Value, x, &fd.Settings{Formula: fd.Central}),
				1e-6,
			)
		}
	}
}

func TestCheckRefusesWhatIsNotConvex(t *testing.T) {
	for want, term := range map[string]loss.Term{
		"negative weight":   loss.Scaled{Weight: -1, Term: loss.Quadratic{Target: []float64{0, 0}}},
		"no function":       nil,
		"by value":          &loss.Linear{},
		"scaled twice":      loss.Scaled{Term: loss.Scaled{Term: loss.Linear{}}},
		"its constant":      loss.Linear{Constant: math.NaN()},
		"its target":        loss.Quadratic{Target: []float64{0}},
		"must be positive":  loss.SmoothNorm{To: 2},
		"not a part of [0,": loss.SmoothNorm{To: 3, Smoothing: 1},
	} {
		fixture.Error(t, loss.Loss{loss.Linear{}, term}.Check(2), "term 2", want)
	}
}
