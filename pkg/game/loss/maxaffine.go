package loss

import (
	"errors"
	"fmt"

	"github.com/regret-arena/arena/pkg/game/vec"
)

// MaxAffine is the largest of its pieces. Its gradient is that of the first largest.
type MaxAffine struct{ Pieces []Linear }

func (m MaxAffine) evaluate(x []float64, scale float64, gradient *vec.Sum) (value float64) {
	var top Linear
	for i, piece := range m.Pieces {
		if height := piece.at(x); i == 0 || height > value {
			top, value = piece, height
		}
	}
	top.addSlope(scale, gradient)
	return value
}

func (m MaxAffine) check(dimension int) error {
	if len(m.Pieces) == 0 {
		return errors.New("it is a maximum of no pieces")
	}
	for i, piece := range m.Pieces {
		if err := piece.check(dimension); err != nil {
			return fmt.Errorf("its piece %d: %w", i+1, err)
		}
	}
	return nil
}
