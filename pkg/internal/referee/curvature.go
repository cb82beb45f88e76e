package referee

import (
	"fmt"
	"math"

	"gonum.org/v1/gonum/floats"

	"github.com/regret-arena/arena/pkg/game"
	"github.com/regret-arena/arena/pkg/game/loss"
	"github.com/regret-arena/arena/pkg/game/vec"
)

// curvature is what the arena can confirm of every loss so far, from its form.
type curvature struct {
	// watched is whether any claim assumes one of the rest.
	watched                     bool
	linear                      bool
	strongConvexity, expConcave float64
}

func watchCurvature(claims []claim, hidden bool) (c curvature) {
	for _, claim := range claims {
		a := claim.Assumes
		c.watched = c.watched || a.Linear || a.StronglyConvex != 0 || a.ExpConcave != 0
	}
	if !hidden {
		c.linear, c.strongConvexity, c.expConcave = true, math.Inf(1), math.Inf(1)
	}
	return c
}

// note takes in a loss, given a point of the domain and the domain's diameter.
func (c *curvature) note(l loss.Loss, x []float64, diameter float64) {
	// The reciprocals of exp-concavities add up, by Cauchy and Schwarz.
	var strong, reciprocal float64
	for _, term := range l {
		weight := 1.0
		if scaled, ok := term.(loss.Scaled); ok {
			weight, term = scaled.Weight, scaled.Term
		}
		if weight == 0 {
			continue
		}
		if _, linear := term.(loss.Linear); !linear {
			c.linear = false
		}
		if q, ok := term.(loss.Quadratic); ok {
			strong += 2 * weight * leastStretch(q, len(x))
		}
		reciprocal += weight / expConcavity(term, x, diameter)
	}
	c.strongConvexity, c.expConcave = min(c.strongConvexity, strong), min(c.expConcave, 1/reciprocal)
}

// leastStretch bounds the least eigenvalue of AᵀA from below, by the rows that lie along an axis.
func leastStretch(q loss.Quadratic, dimension int) float64 {
	if len(q.Rows) == 0 {
		return 1
	} else if len(q.Rows) < dimension {
		return 0
	}
	squares := make([]float64, dimension)
	for _, row := range q.Rows {
		for i, value := range row.All() {
			if math.Abs(value) == floats.Norm(row.Values, 1) {
				squares[i] += value * value
			}
		}
	}
	return floats.Min(squares)
}

// expConcavity returns an α for which exp(−α·term) is concave within a diameter of x, or 0.
func expConcavity(term loss.Term, x []float64, diameter float64) float64 {
	switch t := term.(type) {
	case loss.LogWealth:
		return 1
	case loss.Logistic:
		return math.Exp(t.Coefficients.Dot(x) + t.Constant - t.Coefficients.Norm()*diameter)
	case loss.Quadratic:
		stretch := 1.0
		if len(t.Rows) > 0 {
			lengths := make([]float64, len(t.Rows))
			for i, row := range t.Rows {
				lengths[i] = row.Norm()
			}
			stretch = vec.Dense(lengths).Norm()
		}
		return 1 / (2 * math.Pow(math.Sqrt(loss.Loss{t}.Value(x))+stretch*diameter, 2))
	case loss.Linear:
		if t.Coefficients.Norm() == 0 {
			return math.Inf(1)
		}
	}
	return 0
}

// broken names the first assumption about curvature that cannot be confirmed.
func (c *curvature) broken(a game.Assumptions) string {
	switch {
	case a.Linear && !c.linear:
		return "linear losses"
	case a.StronglyConvex != 0 && !(a.StronglyConvex <= c.strongConvexity*(1+roundoff)):
		return fmt.Sprintf("%.6g-strongly convex losses, and the arena can confirm only %.6g", a.StronglyConvex, c.strongConvexity)
	case a.ExpConcave != 0 && !(a.ExpConcave <= c.expConcave*(1+roundoff)):
		return fmt.Sprintf("%.6g-exp-concave losses, and the arena can confirm only %.6g", a.ExpConcave, c.expConcave)
	}
	return ""
}
