package loss

import (
	"fmt"
	"math"

	"github.com/regret-arena/arena/pkg/game/vec"
)

// Huber is u²/2 where |u| ≤ Delta, and Delta·(|u| − Delta/2) elsewhere, for
// u = ⟨Coefficients, x⟩ + Constant and Delta > 0.
type Huber struct {
	Coefficients vec.Vector
	Constant     float64
	Delta        float64
}

func (h Huber) residual() Linear { return Linear{h.Coefficients, h.Constant} }

func (h Huber) evaluate(x []float64, scale float64, gradient *vec.Sum) float64 {
	u := h.residual().at(x)
	slope := math.Copysign(min(math.Abs(u), h.Delta), u)
	h.residual().addSlope(scale*slope, gradient)
	return slope * (u - slope/2)
}

func (h Huber) check(dimension int) error {
	if err := checkFinite("its delta", h.Delta); err != nil {
		return err
	}
	if h.Delta <= 0 {
		return fmt.Errorf("its delta is %v, and must be positive", h.Delta)
	}
	return h.residual().check(dimension)
}
