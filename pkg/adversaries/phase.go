package adversaries

import (
	"context"
	"math"
	"slices"

	"github.com/regret-arena/arena/pkg/game"
	"github.com/regret-arena/arena/pkg/game/domain"
	"github.com/regret-arena/arena/pkg/game/loss"
	"github.com/regret-arena/arena/pkg/game/vec"
)

var phaseDef = game.AdversaryDef{
	Info: game.Info{
		Name:      "phase",
		Version:   "1",
		Summary:   "The T/Q^(1/4) floor: each phase needs more fresh oracle replies than the budget has.",
		Source:    "Aggarwal, arXiv:2610.00254",
		Guarantee: "at least 9GD·T/(128√6·q^¼) with probability 1 − δ, within the hull rule",
		Params:    sizedFloorParams,
	},
	New: newPhase,
}

// newPhase plays on a cube of m blocks z₁ … z_m, times a simplex of points w.
// Through the L rounds of phase j, for fresh signs σ, the loss is
//
//	G(⟨σ/√k, zⱼ⟩ + ‖w‖)/√2
//
// Old replies are useless against the fresh signs. New ones bring a corner of
// the simplex each, and so a large ‖w‖ unless there are many of them.
func newPhase(_ context.Context, setup *game.Setup) (game.Game, game.Adversary, error) {
	if !budgetBinds(setup) {
		return game.Game{}, nil, game.Decline(
			"it needs a budget below T²: set one in the rules, size it with budget=, or play minimax",
		)
	}
	p, calls := setup.Params, callsAllowed(setup)
	lipschitz, diameter, delta := p.Number("lipschitz"), p.Number("diameter"), p.Number("delta")
	m := math.Ceil(math.Sqrt(calls + 1))
	k, n, a := signsPerBlock(m*(calls+1), delta), 64*m, diameter/math.Sqrt(6)
	if err := declineIfTooLarge(m*k + n - 1); err != nil {
		return game.Game{}, nil, err
	}
	length, side := setup.Horizon/int64(m), a/math.Sqrt(m*k)
	cube := domain.Cube(int(m*k), -side, side)
	body := domain.Product{cube, solidSimplex(int(n), a)}

	starved := m - math.Floor(calls/(4*m+1))
	proposal := game.Game{
		Domain: body, Lipschitz: lipschitz, Diameter: diameter,
		Ball:      &domain.Ball{Centre: make([]float64, body.Dimension()), Radius: min(side, a/n) / 2},
		LossBound: new(lipschitz * a * (1/math.Sqrt(m) + 1) / math.Sqrt2),
		Floors: []game.Claim{{
			Name: "phase floor", Bound: lipschitz * diameter * starved * float64(length) * 3 / (16 * math.Sqrt(3*m)),
			Mode: game.WithProbability, Probability: 1 - delta,
			Assumes: game.Assumptions{HullProven: true, Calls: new(int64(calls))},
		}},
	}

	// In the simplex's own coordinates y, ‖w‖ = √(‖y‖² + a²/n).
	signs := vec.Vector{Indices: make([]int, int(k)), Values: make([]float64, int(k))}
	run := game.Run{Rounds: length, Loss: loss.Loss{
		loss.Linear{Coefficients: signs},
		loss.Scaled{
			Weight: lipschitz / math.Sqrt2,
			Term:   loss.SmoothNorm{From: cube.Dim, To: body.Dimension(), Smoothing: a / math.Sqrt(n)},
		},
	}}
	random := setup.Rand()
	return proposal, game.AdversaryFunc(func(turn game.Turn) (game.Run, error) {
		phase := (turn.Round - 1) / length
		if phase >= int64(m) {
			return game.Run{Rounds: setup.Horizon}, nil
		}
		pointAtBlock(signs.Indices, int(phase))
		drawSigns(signs.Values, lipschitz/math.Sqrt(2*k), random)
		return run, nil
	}), nil
}

// solidSimplex returns {w ≥ 0 : Σw = total} in n − 1 coordinates of its own plane,
// where it has room for a ball about 0. One reflection turns the plane's normal
// onto the last axis.
func solidSimplex(n int, total float64) domain.Isometry {
	mirror := slices.Repeat([]float64{1 / math.Sqrt(float64(n))}, n)
	mirror[n-1]--
	return domain.Isometry{
		Base:    domain.Simplex{Dim: n, Total: total},
		Origin:  slices.Repeat([]float64{total / float64(n)}, n),
		Mirrors: [][]float64{mirror},
		Dim:     n - 1,
	}
}
