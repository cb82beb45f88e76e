package learners

import (
	"math"

	"github.com/regret-arena/arena/pkg/game"
)

// The theorems here are from arXiv:2605.26373. Its printed bounds drop constants
// that the proofs need, so these are the proofs' own expressions, which hold at
// any step. G is Assumption 2's constant here, and G_F bounds the gradients.

var tuningParam = game.Param{
	Name: "tuning", Kind: game.TextParam, Default: "default", Choices: []string{"default", "theorem"},
	Help: "theorem takes the step from the hidden-convex bound; it is often tiny",
}

// tunedByTheorem reports whether the user asks for that, and declines if it cannot be done.
func tunedByTheorem(view *game.View) (bool, error) {
	switch {
	case view.Params.Text("tuning") != "theorem":
		return false, nil
	case view.Params.Has("eta") || view.Params.Has("delta"):
		return false, game.Decline("tuning=theorem sets the other parameters itself: give it alone")
	case view.Regularity == nil:
		return false, game.Decline(
			"tuning=theorem needs a compatible geometry whose regularizer is 1-strongly convex, such as power with range=[0.5,1]",
		)
	}
	return true, nil
}

// theorem1 bounds the regret of ogd by D₁/η + 7G⁶G_F³ηT, for η ≤ 1 and G_F ≥ 1.
type theorem1 struct{ divergence, growth float64 }

func newTheorem1(view *game.View) theorem1 {
	r, gradient := view.Regularity, max(view.Lipschitz, 1)
	return theorem1{r.Divergence, 7 * math.Pow(r.Derivatives, 6) * math.Pow(gradient, 3) * float64(view.Horizon)}
}

func (t theorem1) step() float64 { return min(math.Sqrt(t.divergence/t.growth), 1) }

func theorem1Claim(view *game.View, eta float64) game.Claim {
	claim := game.Claim{
		Name:    "hidden-convex bound (Theorem 1)",
		Bound:   math.Inf(1),
		Assumes: game.Assumptions{Compatible: true, Regular: true, Lipschitz: true},
	}
	if view.Regularity != nil && eta <= 1 {
		t := newTheorem1(view)
		claim.Bound = t.divergence/eta + t.growth*eta
	}
	return claim
}

// theorem3 bounds the expected regret of bandit-ogd by the paper's equation 92:
//
//	K₁δT + D₁/η + K₂ηT/δ² + K₃η²T/δ³
//
// K₁ = G_F·D/r + G²HD + G_F, where the paper has r = 1; K₂ = 6d²G⁶M²; K₃ = d³G⁶M³.
type theorem3 struct{ k1, k2, k3, divergence, horizon float64 }

func newTheorem3(view *game.View) (t theorem3, ok bool) {
	if view.Regularity == nil || view.Smoothness == nil {
		return t, false
	}
	g, gradient, dm := view.Regularity.Derivatives, view.Lipschitz, float64(view.Dimension)**view.LossBound
	return theorem3{
		k1:         gradient*view.Diameter/view.Ball.Radius + g*g**view.Smoothness*view.Diameter + gradient,
		k2:         6 * math.Pow(g, 6) * dm * dm,
		k3:         math.Pow(g, 6) * dm * dm * dm,
		divergence: view.Regularity.Divergence,
		horizon:    float64(view.Horizon),
	}, true
}

// tuning returns the η and δ that balance the first three terms.
func (t theorem3) tuning() (eta, delta float64) {
	return math.Pow(4*math.Pow(t.divergence/t.horizon, 3)/(t.k1*t.k1*t.k2), 0.25),
		math.Pow(4*t.k2*t.divergence/(t.k1*t.k1*t.horizon), 0.25)
}

func theorem3Claim(view *game.View, eta, delta float64) game.Claim {
	claim := game.Claim{
		Name:  "bandit bound (Theorem 3)",
		Bound: math.Inf(1),
		Mode:  game.InExpectation,
		Assumes: game.Assumptions{
			Compatible: true,
			Regular:    true,
			Sight:      game.NoSight,
			Lipschitz:  true,
			Bounded:    true,
			Smooth:     true,
		},
	}
	if t, ok := newTheorem3(view); ok {
		claim.Bound = t.divergence/eta + t.horizon*(t.k1*delta+t.k2*eta/(delta*delta)+t.k3*eta*eta/(delta*delta*delta))
	}
	return claim
}
