package domain

import "github.com/regret-arena/arena/pkg/game/vec"

// A Vertex is an oracle's reply, in the most compact form that its domain has:
// a bit for each coordinate of a box, an index for a simplex. It never changes.
type Vertex interface {
	// AddTo adds scale times the vertex to x.
	AddTo(x []float64, scale float64)
	// Bytes returns roughly the memory that the vertex holds.
	Bytes() int
}

// Lowest returns the coordinates of d.Minimize(direction).
func Lowest(d Domain, direction []float64) []float64 {
	x := make([]float64, d.Dimension())
	d.Minimize(direction).AddTo(x, 1)
	return x
}

// listed is a vertex with nothing more compact than its coordinates.
type listed struct{ vec.Vector }

func (v listed) Bytes() int { return 8 * (len(v.Values) + len(v.Indices)) }

// onAxis is a vertex with one non-zero coordinate.
type onAxis struct {
	index int
	value float64
}

func (v onAxis) AddTo(x []float64, scale float64) { x[v.index] += scale * v.value }
func (onAxis) Bytes() int                         { return 16 }

// ones is a vertex that is 1 at these indices, and 0 elsewhere.
type ones []int32

func (v ones) AddTo(x []float64, scale float64) {
	for _, i := range v {
		x[i] += scale
	}
}

func (v ones) Bytes() int { return 4 * len(v) }
