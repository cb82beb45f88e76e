package learners

import (
	"context"
	"math"

	"github.com/regret-arena/arena/pkg/game"
	"github.com/regret-arena/arena/pkg/game/domain"
)

var adagradDef = game.LearnerDef{
	Info: game.Info{
		Name:    "adagrad",
		Version: "1",
		Summary: "Steps that shrink with the gradients seen: for each coordinate in a box, and otherwise one for all.",
		Departures: "Off a box it is the scalar form, with one step for all coordinates and a Euclidean projection. " +
			"In a box each coordinate's step is scaled by its side, as McMahan and Streeter's is.",
		Source:    "Duchi, Hazan and Singer 2011; McMahan and Streeter 2010",
		Guarantee: "(1/(2η) + η)·D·√gradient_squares, and so (1/(2η) + η)·GD√T",
		Params: []game.Param{
			{
				Name:    "eta",
				Default: "sqrt(1/2)",
				Range:   "(0, inf)",
				Help:    "the first step's length, as a share of the domain's width",
			},
		},
		Capabilities: stepsOnArrival,
	},
	Needs: gradientsOnDomain,
	New: func(_ context.Context, view *game.View) (game.Learner, error) {
		return &adagrad{view, view.Params.Number("eta"), view.Start, make([]float64, view.Dimension)}, nil
	},
}

// adagrad needs no G. In a box with sides Dᵢ, and on any other domain,
//
//	xᵢ ← Π(xᵢ − ηDᵢgᵢ/√Σgᵢ²),  x ← Π(x − ηDg/√Σ‖g‖²)
//
// Only in a box does a plain projection suit steps that differ by coordinate.
type adagrad struct {
	view       *game.View
	eta        float64
	x, lengths []float64
}

func (l *adagrad) Claims() []game.Claim {
	factor := 1/(2*l.eta) + l.eta
	return append(
		convexClaim("adaptive bound", factor*rootT(l.view)),
		convexExpression("data-dependent bound", "%v*D*sqrt(gradient_squares)", factor))
}

func (l *adagrad) Act() (game.Action, error) { return game.Action{Coordinates: l.x}, nil }

func (l *adagrad) Observe(f game.Feedback) error {
	box, inBox := l.view.Domain.(domain.Box)
	if !inBox {
		l.lengths[0] = math.Hypot(l.lengths[0], f.Gradient.Norm())
		if l.lengths[0] > 0 {
			for i, slope := range f.Gradient.All() {
				l.x[i] -= l.eta * l.view.Diameter * (slope / l.lengths[0])
			}
			l.view.Domain.Project(l.x)
		}
		return nil
	}
	for i, slope := range f.Gradient.All() {
		l.lengths[i] = math.Hypot(l.lengths[i], slope)
		if slope != 0 {
			lower, upper := box.Bounds(i)
			l.x[i] = box.Clamp(i, l.x[i]-l.eta*(upper-lower)*(slope/l.lengths[i]))
		}
	}
	return nil
}
