package loss

import (
	"fmt"
	"math"

	"gonum.org/v1/gonum/floats"

	"github.com/regret-arena/arena/pkg/game/vec"
)

// SmoothNorm is √(‖x[From:To] − Centre‖² + Smoothing²), for Smoothing > 0.
// A nil Centre is zero.
type SmoothNorm struct {
	From, To  int
	Centre    []float64
	Smoothing float64
}

func (n SmoothNorm) evaluate(x []float64, scale float64, gradient *vec.Sum) float64 {
	y := x[n.From:n.To]
	if len(n.Centre) > 0 {
		y = floats.SubTo(make([]float64, len(y)), y, n.Centre)
	}
	value := math.Hypot(math.Sqrt(floats.Dot(y, y)), n.Smoothing)
	if gradient != nil {
		for i, coordinate := range y {
			gradient.AddAt(n.From+i, scale*(coordinate/value))
		}
	}
	return value
}

func (n SmoothNorm) check(dimension int) error {
	if n.From < 0 || n.From >= n.To || n.To > dimension {
		return fmt.Errorf(
			"%w: its coordinates [%d, %d) are not a part of [0, %d)",
			vec.ErrDimension,
			n.From,
			n.To,
			dimension,
		)
	}
	if err := vec.Dense(n.Centre).Check(n.To - n.From); err != nil {
		return fmt.Errorf("its centre: %w", err)
	}
	if n.Smoothing <= 0 {
		return fmt.Errorf("its smoothing is %v, and must be positive", n.Smoothing)
	}
	return checkFinite("its smoothing", n.Smoothing)
}
