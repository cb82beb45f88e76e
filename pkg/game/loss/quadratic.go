package loss

import (
	"fmt"

	"github.com/regret-arena/arena/pkg/game/vec"
)

// Quadratic is ‖Ax − Target‖², where A has these Rows. With no rows, A is the
// identity.
type Quadratic struct {
	Rows   []vec.Vector
	Target []float64
}

func (q Quadratic) evaluate(x []float64, scale float64, gradient *vec.Sum) float64 {
	var value float64
	if len(q.Rows) == 0 {
		for i, target := range q.Target {
			residual := x[i] - target
			value += residual * residual
			if gradient != nil {
				gradient.AddAt(i, 2*scale*residual)
			}
		}
	}
	for i, row := range q.Rows {
		residual := row.Dot(x) - q.Target[i]
		value += residual * residual
		if gradient != nil {
			gradient.Add(2*scale*residual, row)
		}
	}
	return value
}

func (q Quadratic) check(dimension int) error {
	for i, row := range q.Rows {
		if err := row.Check(dimension); err != nil {
			return fmt.Errorf("its row %d: %w", i+1, err)
		}
	}
	if len(q.Rows) > 0 {
		dimension = len(q.Rows)
	}
	if err := vec.CheckPoint(q.Target, dimension); err != nil {
		return fmt.Errorf("its target: %w", err)
	}
	return nil
}
