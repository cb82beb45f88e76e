package learners

import (
	"context"
	"errors"
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/regret-arena/arena/pkg/game"
	"github.com/regret-arena/arena/pkg/game/geometry"
)

var mirrorDef = game.LearnerDef{
	Info: game.Info{
		Name:         "mirror",
		Version:      "1",
		Summary:      "Mirror descent in the hidden coordinates, which ogd shadows. Privileged: it sees the geometry.",
		Departures:   "The paper uses it only inside a proof. The bound is the usual one for mirror descent, in the game's constants.",
		Source:       "Barakat et al., arXiv:2605.26373",
		Guarantee:    "κ²(D²/(2η) + ηG²T/2), for κ = max‖J‖·max‖J⁻¹‖",
		Params:       []game.Param{stepParam("D/(G*sqrt(T))")},
		Capabilities: stepsOnArrival,
	},
	Needs: game.Needs{Feedback: game.GradientFeedback, Domain: true, Geometry: true},
	New:   newMirror,
}

// mirror is online mirror descent on the convex losses h, with the regularizer
// R of a compatible geometry:
//
//	z ← argmin over y in Y of ⟨∇h(z), y⟩ + D_R(y‖z)/η
type mirror struct {
	view        *game.View
	regularizer geometry.Regularizer
	eta         float64
	x, z        []float64
}

func newMirror(_ context.Context, view *game.View) (game.Learner, error) {
	if view.Geometry == nil {
		return nil, game.Decline("the game has no geometry")
	}
	if err := declinePast(view, 1024); err != nil {
		return nil, err
	}
	regularizer, ok := view.Geometry.Regularizer()
	if !ok {
		return nil, game.Decline("the geometry has no known regularizer")
	}
	return &mirror{view, regularizer, view.Params.Number("eta"), view.Start, view.Geometry.Image(view.Start)}, nil
}

// Claims gives the usual bound, D_R/η + ηT‖∇h‖²/(2μ), for R μ-strongly convex. As
// ∇²R = (JJᵀ)⁻¹ and ∇h = J⁻ᵀ∇ℓ, μ = 1/‖J‖², ‖∇h‖ ≤ G‖J⁻¹‖ and D_R ≤ (‖J⁻¹‖‖J‖D)²/2.
func (m *mirror) Claims() []game.Claim {
	bounds := m.view.Geometry.Bounds()
	return []game.Claim{{
		Name:    "mirror descent bound",
		Bound:   math.Pow(bounds.Stretch*bounds.Shrink, 2) * descentBound(m.view, m.eta, 1),
		Assumes: game.Assumptions{Compatible: true},
	}}
}

func (m *mirror) Act() (game.Action, error) { return game.Action{Coordinates: m.x}, nil }

func (m *mirror) Observe(f game.Feedback) error {
	// ∇h = J⁻ᵀ∇ℓ = M·J·∇ℓ.
	d := m.view.Dimension
	var pushed mat.VecDense
	pushed.MulVec(m.view.Geometry.Jacobian(m.x), mat.NewVecDense(d, f.Gradient.Expand(d)))
	slope := make([]float64, d)
	m.view.Geometry.Metric(slope, m.x, m.z, pushed.RawVector().Data)

	theta := m.regularizer.Gradient(m.z)
	floats.AddScaled(theta, -m.eta, slope)
	m.z = m.regularizer.Mirror(theta)
	var inside bool
	m.x, inside = m.view.Geometry.Invert(m.z)
	if !inside {
		return errors.New("the mirror step left the image of the domain")
	}
	return nil
}
