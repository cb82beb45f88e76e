package learners

import (
	"context"
	"math"

	"github.com/regret-arena/arena/pkg/game"
	"github.com/regret-arena/arena/pkg/game/vec"
)

var lyapunovDef = game.LearnerDef{
	Info: game.Info{
		Name:       "lyapunov-ogd",
		Version:    "1",
		Summary:    "For adversarial constraints: descends the loss plus the constraint, weighted by the violation so far.",
		Departures: "It scales by GD inside the queue, where the paper scales the losses and constraints first.",
		Source:     "Sinha and Vaze 2024",
		Guarantee:  "2GD(√T + 1), and a violation of at most 4GD√T·ln(2 + 4T)",
	},
	Needs: gradientsOnDomain,
	New: func(_ context.Context, view *game.View) (game.Learner, error) {
		rate := 1 / (2 * math.Sqrt(float64(view.Horizon)))
		return &lyapunov{view: view, rate: rate, x: view.Start, slope: vec.NewSum(view.Dimension)}, nil
	},
}

// lyapunov keeps a queue q of the violation so far, in units of 2GD. With λ = 1/(2√T), it takes the steps
//
//	s = ∇ℓ + λe^{λq}·∇max{0, c},  x ← Π(x − Ds/√(2Σ‖s‖²))
type lyapunov struct {
	view        *game.View
	rate, queue float64
	x           []float64
	slope       *vec.Sum
	// length is √Σ‖s‖².
	length float64
}

func (l *lyapunov) Claims() []game.Claim {
	claims := convexClaim("regret bound", 2*(rootT(l.view)+l.view.Lipschitz*l.view.Diameter))
	if !l.view.Constrained {
		return claims
	}
	// The proof needs the regret to be at least −GDT, and so G at the comparator too.
	violation := convexExpression("violation bound", "violation <= 4*G*D*sqrt(T)*ln(2 + 4*T)")
	violation.Assumes.Lipschitz = true
	return append(claims, violation)
}

func (l *lyapunov) Act() (game.Action, error) { return game.Action{Coordinates: l.x}, nil }

// Only constraints that no point meets take the exponent this far, and its square must stay a float.
const greatestExponent = 100

func (l *lyapunov) Observe(f game.Feedback) error {
	l.slope.Reset()
	l.slope.Add(1, f.Gradient)
	if c := f.Constraint; c != nil && c.Value > 0 {
		l.queue += c.Value / (2 * l.view.Lipschitz * l.view.Diameter)
		l.slope.Add(l.rate*math.Exp(min(l.rate*l.queue, greatestExponent)), c.Gradient)
	}
	slope := l.slope.Vector()
	l.length = math.Hypot(l.length, slope.Norm())
	if l.length > 0 {
		slope.AddTo(l.x, -l.view.Diameter/(math.Sqrt2*l.length))
		l.view.Domain.Project(l.x)
	}
	return nil
}
