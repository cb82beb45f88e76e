package geometry

import (
	"gonum.org/v1/gonum/blas"
	"gonum.org/v1/gonum/blas/blas64"
	"gonum.org/v1/gonum/lapack/lapack64"
	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/num/hyperdual"
)

// liftAlong returns q(x) with its derivatives along the axes i and j.
func liftAlong(c chart, x []float64, i, j int) []hyperdual.Number {
	seeded := make([]hyperdual.Number, len(x))
	for k, value := range x {
		seeded[k].Real = value
	}
	seeded[i].E1mag, seeded[j].E2mag = 1, 1
	return c.lift(seeded)
}

func jacobian(c chart, x []float64) *mat.Dense {
	d := len(x)
	j := mat.NewDense(d, d, nil)
	for first := 0; first < d; first += 2 {
		second := min(first+1, d-1)
		for row, q := range liftAlong(c, x, first, second) {
			j.Set(row, first, q.E1mag)
			j.Set(row, second, q.E2mag)
		}
	}
	return j
}

// hessians returns the Hessian of each coordinate of q.
func hessians(c chart, x []float64) []*mat.SymDense {
	d := len(x)
	h := make([]*mat.SymDense, d)
	for row := range h {
		h[row] = mat.NewSymDense(d, nil)
	}
	for i := range d {
		for j := i; j < d; j++ {
			for row, q := range liftAlong(c, x, i, j) {
				h[row].SetSym(i, j, q.E1E2mag)
			}
		}
	}
	return h
}

func column(x []float64) *mat.VecDense { return mat.NewVecDense(len(x), x) }

// singularRange returns the least and greatest singular values of a finite matrix.
func singularRange(a mat.Matrix) (least, greatest float64) {
	var svd mat.SVD
	if !svd.Factorize(a, mat.SVDNone) {
		return 0, 0
	}
	values := svd.Values(nil)
	return values[len(values)-1], values[0]
}

// lu is a factorization that skips mat.LU's estimate of the condition number,
// which costs more than the solve at these sizes.
type lu struct {
	factors blas64.General
	pivots  []int
}

// factorize overwrites a.
func factorize(a *mat.Dense) lu {
	f := lu{a.RawMatrix(), make([]int, a.RawMatrix().Rows)}
	lapack64.Getrf(f.factors, f.pivots)
	return f
}

// solve replaces b by a⁻¹b, or by a⁻ᵀb.
func (f lu) solve(b []float64, transposed bool) {
	op := blas.NoTrans
	if transposed {
		op = blas.Trans
	}
	lapack64.Getrs(op, f.factors, blas64.General{Rows: len(b), Cols: 1, Stride: 1, Data: b}, f.pivots)
}
