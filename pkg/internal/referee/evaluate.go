package referee

import (
	"github.com/regret-arena/arena/pkg/game/geometry"
	"github.com/regret-arena/arena/pkg/game/loss"
	"github.com/regret-arena/arena/pkg/game/vec"
	"github.com/regret-arena/arena/pkg/internal/hindsight"
)

// round evaluates the loss in play at the action in play.
type round struct {
	// loss stands for roundsLeft more rounds.
	loss       loss.Loss
	roundsLeft int64
	// held is what the action has cost so far.
	held cost

	hidden *geometry.Geometry
	// z is where losses are evaluated: q(x), or x itself.
	z []float64
	// slope is a loss's gradient in z. With a hidden map, gradient is that in x.
	slope    *vec.Sum
	gradient []float64
}

func newRound(dimension int, hidden *geometry.Geometry) round {
	r := round{hidden: hidden, slope: vec.NewSum(dimension), held: cost{gradients: vec.NewSum(dimension)}}
	if hidden != nil {
		r.z = make([]float64, dimension)
		r.gradient = make([]float64, dimension)
	}
	return r
}

// begin gets ready for a new action.
func (r *round) begin(x []float64) {
	if r.hidden == nil {
		r.z = x
	} else {
		r.hidden.Apply(r.z, x)
	}
	r.held.rounds = 0
	r.held.value = hindsight.Total{}
}

// evaluate returns the loss at x, and its gradient in x.
func (r *round) evaluate(x []float64) (value float64, gradient vec.Vector) {
	// A single dense linear term is the commonest loss, and its gradient needs no adding up.
	if r.hidden != nil && len(r.loss) == 1 {
		if linear, ok := r.loss[0].(loss.Linear); ok && len(linear.Coefficients.Values) == len(x) {
			r.hidden.Pull(r.gradient, x, r.z, linear.Coefficients.Values)
			return linear.Coefficients.Dot(r.z) + linear.Constant, vec.Dense(r.gradient)
		}
	}
	r.slope.Reset()
	value = r.loss.Evaluate(r.z, r.slope)
	gradient = r.slope.Vector()
	if r.hidden == nil {
		return value, gradient
	}
	if !gradient.IsDense() {
		gradient.Values = gradient.Expand(len(x))
	}
	r.hidden.Pull(r.gradient, x, r.z, gradient.Values)
	return value, vec.Dense(r.gradient)
}

// cost is the value and the gradient of an action, summed over the rounds that it is held.
type cost struct {
	rounds    int64
	value     hindsight.Total
	gradients *vec.Sum
	// An action of one round needs no sum, and its gradient is just this.
	onlyGradient vec.Vector
}

// add adds some rounds. Last is whether the action ends with them.
func (c *cost) add(rounds int64, value float64, gradient vec.Vector, last bool) {
	isFirst := c.rounds == 0
	c.rounds += rounds
	c.value.Add(float64(rounds) * value)
	if last && c.rounds == 1 {
		c.onlyGradient = gradient
		return
	}
	if isFirst {
		c.gradients.Reset()
	}
	c.gradients.Add(float64(rounds), gradient)
}

func (c *cost) gradient() vec.Vector {
	if c.rounds == 1 {
		return c.onlyGradient
	}
	return c.gradients.Vector()
}
