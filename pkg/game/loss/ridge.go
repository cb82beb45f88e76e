package loss

import (
	"math"

	"github.com/regret-arena/arena/pkg/game/vec"
)

// The terms here are functions of u = ⟨Coefficients, x⟩ + Constant.

// Absolute is |u|. Its gradient at the kink is 0.
type Absolute Linear

// Hinge is max{0, 1 − u}. Its gradient at the kink is 0.
type Hinge Linear

// Logistic is ln(1 + exp(−u)).
type Logistic Linear

// LogWealth is −ln u. It is infinite unless u > 0, so the domain should see to that.
type LogWealth Linear

func (t Absolute) evaluate(x []float64, scale float64, gradient *vec.Sum) float64 {
	u := Linear(t).at(x)
	if u != 0 {
		Linear(t).addSlope(scale*math.Copysign(1, u), gradient)
	}
	return math.Abs(u)
}

func (t Hinge) evaluate(x []float64, scale float64, gradient *vec.Sum) float64 {
	u := Linear(t).at(x)
	if u < 1 {
		Linear(t).addSlope(-scale, gradient)
	}
	return max(1-u, 0)
}

func (t Logistic) evaluate(x []float64, scale float64, gradient *vec.Sum) float64 {
	u := Linear(t).at(x)
	Linear(t).addSlope(-scale/(1+math.Exp(u)), gradient)
	return max(-u, 0) + math.Log1p(math.Exp(-math.Abs(u)))
}

func (t LogWealth) evaluate(x []float64, scale float64, gradient *vec.Sum) float64 {
	u := Linear(t).at(x)
	Linear(t).addSlope(-scale/u, gradient)
	return -math.Log(max(u, 0))
}

func (t Absolute) check(dimension int) error  { return Linear(t).check(dimension) }
func (t Hinge) check(dimension int) error     { return Linear(t).check(dimension) }
func (t Logistic) check(dimension int) error  { return Linear(t).check(dimension) }
func (t LogWealth) check(dimension int) error { return Linear(t).check(dimension) }
