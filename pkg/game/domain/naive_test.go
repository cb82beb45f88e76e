package domain_test

import (
	"math"
	"math/bits"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat/combin"

	"github.com/regret-arena/arena/pkg/game/domain"
)

// vertices lists a polytope's vertices from its definition.
func vertices(set domain.Domain) (all [][]float64) {
	n := set.Dimension()
	unit := func(value float64, indices ...int) {
		v := make([]float64, n)
		for _, i := range indices {
			v[i] = value
		}
		all = append(all, v)
	}
	switch d := set.(type) {
	case domain.Box:
		for corner := range 1 << n {
			unit(0)
			for i := range n {
				lower, upper := d.Bounds(i)
				all[corner][i] = []float64{lower, upper}[corner>>i&1]
			}
		}
	case domain.Simplex:
		for i := range n {
			unit(d.Total, i)
		}
	case domain.L1Ball:
		for i := range n {
			unit(d.Radius, i)
			unit(-d.Radius, i)
		}
	case domain.Hull:
		return d.Vertices
	case domain.Birkhoff:
		for _, columns := range combin.Permutations(d.Size, d.Size) {
			for row := range columns {
				columns[row] += row * d.Size
			}
			unit(1, columns...)
		}
	case domain.Paths:
		for _, path := range pathsFrom(d, 0) {
			unit(1, path...)
		}
	case domain.Product:
		for _, first := range vertices(d[0]) {
			for _, second := range vertices(d[1]) {
				all = append(all, slices.Concat(first, second))
			}
		}
	case domain.Isometry:
		for _, v := range vertices(d.Base) {
			floats.Sub(v, d.Origin)
			for _, m := range d.Mirrors {
				floats.AddScaled(v, -2*floats.Dot(v, m)/floats.Dot(m, m), m)
			}
			all = append(all, v[:n])
		}
	}
	return all
}

func pathsFrom(d domain.Paths, node int) (paths [][]int) {
	if node == d.Nodes-1 {
		return [][]int{nil}
	}
	for e, edge := range d.Edges {
		if edge.From == node {
			for _, rest := range pathsFrom(d, edge.To) {
				paths = append(paths, append(rest, e))
			}
		}
	}
	return paths
}

// nearestInHull tries the affine hull of every subset of the vertices.
func nearestInHull(all [][]float64, y []float64) (nearest []float64) {
	for subset := uint(1); subset < 1<<len(all); subset++ {
		if bits.OnesCount(subset) > len(y)+1 {
			continue
		}
		var face [][]float64
		for k, v := range all {
			if subset>>k&1 == 1 {
				face = append(face, v)
			}
		}
		x := nearestInFace(face, y)
		if x != nil && (nearest == nil || floats.Distance(x, y, 2) < floats.Distance(nearest, y, 2)) {
			nearest = x
		}
	}
	return nearest
}

// nearestInFace returns nil if the nearest point of the face's affine hull is outside the face.
func nearestInFace(face [][]float64, y []float64) []float64 {
	x, d := slices.Clone(face[0]), len(y)
	if len(face) == 1 {
		return x
	}
	edges := mat.NewDense(d, len(face)-1, nil)
	for k, v := range face[1:] {
		edges.SetCol(k, floats.SubTo(make([]float64, d), v, x))
	}
	var weights, offset mat.VecDense
	target := mat.NewVecDense(d, floats.SubTo(make([]float64, d), y, x))
	if mat.Cond(edges, 2) > 1e8 || weights.SolveVec(edges, target) != nil ||
		mat.Min(&weights) < 0 ||
		mat.Sum(&weights) > 1 {
		return nil
	}
	offset.MulVec(edges, &weights)
	floats.Add(x, offset.RawVector().Data)
	return x
}

// singularValues works from the eigenvalues of AᵀA, where the domain decomposes A itself.
func singularValues(b domain.NuclearBall, x []float64) []float64 {
	var gram mat.SymDense
	gram.SymOuterK(1, mat.NewDense(b.Rows, b.Columns, x).T())
	var eigen mat.EigenSym
	eigen.Factorize(&gram, false)
	values := eigen.Values(nil)
	for i, value := range values {
		values[i] = math.Sqrt(max(value, 0))
	}
	return values
}
