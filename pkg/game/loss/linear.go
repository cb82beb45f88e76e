package loss

import (
	"fmt"

	"github.com/regret-arena/arena/pkg/game/vec"
)

// Linear is ⟨Coefficients, x⟩ + Constant.
type Linear struct {
	Coefficients vec.Vector
	Constant     float64
}

func (l Linear) evaluate(x []float64, scale float64, gradient *vec.Sum) float64 {
	l.addSlope(scale, gradient)
	return l.at(x)
}

func (l Linear) at(x []float64) float64 { return l.Coefficients.Dot(x) + l.Constant }

func (l Linear) addSlope(scale float64, gradient *vec.Sum) {
	if gradient != nil {
		gradient.Add(scale, l.Coefficients)
	}
}

func (l Linear) check(dimension int) error {
	if err := l.Coefficients.Check(dimension); err != nil {
		return fmt.Errorf("its coefficients: %w", err)
	}
	return checkFinite("its constant", l.Constant)
}
