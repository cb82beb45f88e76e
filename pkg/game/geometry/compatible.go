package geometry

import (
	"errors"
	"fmt"
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/regret-arena/arena/pkg/game/domain"
	"github.com/regret-arena/arena/pkg/game/vec"
)

// Separable is q(x) = (s(x₁), …, s(x_d)) on X = Box, for the curve s with
// s′ = s^(Tau/2): x at Tau = 0, eˣ at Tau = 2, and otherwise (κx)^(1/κ), where
// κ = 1 − Tau/2 and κx > 0. It is compatible, with R″ = z^(−Tau) in each coordinate.
type Separable struct {
	Box domain.Box
	Tau float64
}

func (m Separable) build() (chart, error) { return newLayered(m.Box, m.Tau, m.Tau) }

// AffineMix is q(x) = A·Inner(x) + Shift, where A is invertible and has the
// rows Matrix. A nil Shift is zero. It is compatible (the paper's Example 1).
type AffineMix struct {
	Inner  Separable
	Matrix [][]float64
	Shift  []float64
}

func (m AffineMix) build() (chart, error) {
	l, err := newLayered(m.Inner.Box, m.Inner.Tau, m.Inner.Tau)
	if err != nil {
		return nil, err
	}
	d := l.box.Dim
	if err := checkMixable(d); err != nil {
		return nil, err
	}
	if len(m.Matrix) != d {
		return nil, fmt.Errorf("the mixing matrix has %d rows in dimension %d", len(m.Matrix), d)
	}
	l.mix, l.unmix, l.shift = mat.NewDense(d, d, nil), new(mat.Dense), vec.Dense(m.Shift)
	for i, row := range m.Matrix {
		if err := vec.CheckPoint(row, d); err != nil {
			return nil, fmt.Errorf("row %d of the mixing matrix: %w", i+1, err)
		}
		l.mix.SetRow(i, row)
	}
	if err := l.shift.Check(d); err != nil {
		return nil, fmt.Errorf("the shift: %w", err)
	}
	if l.unmix.Inverse(l.mix) != nil || mat.Cond(l.mix, 2) > 1e8 {
		return nil, errors.New("the mixing matrix is singular, or nearly so")
	}
	return l, nil
}

// RankOne is q(x) = x + (s(aᵀx) − aᵀx)·a, for a = Axis/‖Axis‖ and the curve s of
// Separable. It is compatible (the paper's Example 2). X is Box, reflected so
// that its first axis becomes a: on a box in any other position, Y is not convex.
type RankOne struct {
	Box  domain.Box
	Tau  float64
	Axis []float64
}

func (m RankOne) build() (chart, error) {
	l, err := newLayered(m.Box, m.Tau, 0)
	if err != nil {
		return nil, err
	}
	d := l.box.Dim
	if err := checkMixable(d); err != nil {
		return nil, err
	}
	if err := vec.CheckPoint(m.Axis, d); err != nil {
		return nil, fmt.Errorf("the axis: %w", err)
	}
	length := floats.Norm(m.Axis, 2)
	if length == 0 {
		return nil, errors.New("the axis is zero")
	}

	// The reflection H swaps e₁ and a, and q = H·s(Hx).
	normal := floats.ScaleTo(make([]float64, d), -1/length, m.Axis)
	normal[0]++
	if floats.Norm(normal, math.Inf(1)) < 1e-8 {
		return l, nil
	}
	h := mat.NewDense(d, d, nil)
	h.Outer(-2/floats.Dot(normal, normal), column(normal), column(normal))
	for i := range d {
		h.Set(i, i, h.At(i, i)+1)
	}
	l.turn, l.mix, l.unmix = h, h, h
	l.x = domain.Isometry{Base: m.Box, Mirrors: [][]float64{normal}, Dim: d}
	return l, nil
}

func checkMixable(dimension int) error {
	const limit = 256 // the matrices are dense
	if dimension > limit {
		return fmt.Errorf("a mixing geometry's dimension is %d, %w of %d", dimension, domain.ErrTooLarge, limit)
	}
	return nil
}
