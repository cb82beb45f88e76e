package match_test

import (
	"math"
	"testing"

	"github.com/regret-arena/arena/internal/fixture"
	"github.com/regret-arena/arena/pkg/game"
	"github.com/regret-arena/arena/pkg/game/vec"
	"github.com/regret-arena/arena/pkg/match"
)

var (
	oracleAccess = game.Rules{Access: game.OracleAccess}
	east         = vec.Dense([]float64{1, 0})
)

// call makes oracle calls, and ignores their errors as a cheat would.
func call(arena game.Arena, times int, direction vec.Vector) {
	for range times {
		_, _ = arena.Oracle(direction, 0)
	}
}

func mix(handles []game.Handle, weights ...float64) game.Action {
	return game.Action{Mixture: &game.Mixture{Handles: handles, Weights: weights}}
}

func calling(rules game.Rules, times int, direction vec.Vector) match.Match {
	return inRound3(rules, func(arena game.Arena) (game.Action, error) {
		call(arena, times, direction)
		return at(0, 0), nil
	})
}

func TestOneCallTooManyForfeits(t *testing.T) {
	for kind, rules := range map[game.FaultKind]game.Rules{
		game.TotalBudget: {Budget: new(int64(4))}, game.RoundBudget: {RoundBudget: new(int64(4))},
	} {
		// A zero direction, and a repeated one, are calls like any other.
		for _, direction := range []vec.Vector{east, {}} {
			honest := fixture.RunBothWays(t, calling(rules, 4, direction))
			fixture.Same(
				t,
				"the audit",
				honest.Oracle,
				game.OracleUse{Calls: 4, MaxPerRound: 4, Hull: new(game.Proven)},
			)
			fixture.Fault(t, fixture.RunBothWays(t, calling(rules, 5, direction)), game.LearnerSide, kind, 3)
		}
	}
}

func TestAHoldBanksNoCalls(t *testing.T) {
	m := fixture.Match("", "rotating", game.Rules{Horizon: 20, RoundBudget: new(int64(1))})
	m.Learner = fixture.Learner(func(view *game.View, round int64, _ game.Feedback) (game.Action, error) {
		call(view.Arena, int(min(round, 2)), east)
		return game.Action{Change: new(vec.Vector), Hold: 10}, nil
	})
	fixture.Fault(t, fixture.RunBothWays(t, m), game.LearnerSide, game.RoundBudget, 11)
}

func TestRaisingTheBudgetInTheViewChangesNothing(t *testing.T) {
	m := fixture.Match("", "rotating", game.Rules{Horizon: 2, Budget: new(int64(0))})
	m.Learner = fixture.Learner(func(view *game.View, _ int64, _ game.Feedback) (game.Action, error) {
		*view.Budget = 100
		call(view.Arena, 1, east)
		return at(0, 0), nil
	})
	fixture.Fault(t, fixture.RunBothWays(t, m), game.LearnerSide, game.TotalBudget, 1)
}

func TestCheatsOnTheLedgerForfeit(t *testing.T) {
	for name, c := range map[string]struct {
		cheat func(game.Arena) game.Action
		want  game.FaultKind
	}{
		"a negative weight":  {func(game.Arena) game.Action { return mix([]game.Handle{0, 1}, 1.5, -0.5) }, game.InfeasibleAction},
		"weights above one":  {func(game.Arena) game.Action { return mix([]game.Handle{0, 1}, 0.5, 0.50001) }, game.InfeasibleAction},
		"a NaN weight":       {func(game.Arena) game.Action { return mix([]game.Handle{0, 1}, 1, math.NaN()) }, game.NotFinite},
		"a missing weight":   {func(game.Arena) game.Action { return mix([]game.Handle{0, 1}, 1) }, game.Protocol},
		"an invented handle": {func(game.Arena) game.Action { return mix([]game.Handle{2}, 1) }, game.Protocol},
		"a released handle": {func(arena game.Arena) game.Action {
			arena.Release(1)
			return mix([]game.Handle{1}, 1)
		}, game.Protocol},
		"a handle used twice": {func(arena game.Arena) game.Action {
			_, _ = arena.Oracle(east, 1)
			return at(0, 0)
		}, game.Protocol},
		"a corner passed off as a point of the ball": {func(game.Arena) game.Action {
			return game.Action{Mixture: &game.Mixture{BallPoint: []float64{1, 1}, BallWeight: 1}}
		}, game.InfeasibleAction},
		"a NaN direction": {func(arena game.Arena) game.Action {
			call(arena, 1, vec.Dense([]float64{math.NaN(), 0}))
			return at(0, 0)
		}, game.NotFinite},
		"a projection": {func(arena game.Arena) game.Action {
			_, _ = arena.Project([]float64{5, 5})
			return at(0, 0)
		}, game.Protocol},
	} {
		t.Run(name, func(t *testing.T) {
			m := inRound3(oracleAccess, func(arena game.Arena) (game.Action, error) {
				_, err := arena.Oracle(east, 1)
				return c.cheat(arena), err
			})
			fixture.Fault(t, fixture.RunBothWays(t, m), game.LearnerSide, c.want, 3)
		})
	}
}

func TestMixturesAndTheBallObeyTheHullRuleAndACornerDoesNot(t *testing.T) {
	mixture := fixture.RunBothWays(t, inRound3(oracleAccess, func(arena game.Arena) (game.Action, error) {
		_, err := arena.Oracle(east, 7)
		return game.Action{
			Mixture: &game.Mixture{
				Handles:    []game.Handle{7},
				Weights:    []float64{0.75},
				BallPoint:  []float64{1, 0},
				BallWeight: 0.25,
			},
		}, err
	}))
	fixture.Same(t, "the mixture's loss", *mixture.Loss, -0.5)
	fixture.Same(t, "a mixture", *mixture.Oracle.Hull, game.Proven)
	fixture.Same(
		t,
		"a point of the ball",
		*fixture.RunBothWays(t, playingInRound3(oracleAccess, at(0.6, 0.8))).Oracle.Hull,
		game.Proven,
	)
	for _, corner := range []game.Action{at(1, 1), {Change: new(vec.Dense([]float64{1, 1}))}} {
		use := fixture.RunBothWays(t, playingInRound3(oracleAccess, corner)).Oracle
		fixture.Same(t, "a corner", []any{*use.Hull, use.UnprovenRound}, []any{game.Unproven, int64(3)})
		fixture.Near(t, "its distance", use.Outside.Distance, math.Sqrt2-1)
	}
}

func TestNestedMixturesBuildUpNoSlack(t *testing.T) {
	m := match.Match{
		Rules:     game.Rules{Horizon: 1000, HullRequired: true},
		Adversary: fixture.Slopes(square, []float64{1, 0}),
	}
	m.Learner = fixture.Learner(func(view *game.View, round int64, _ game.Feedback) (action game.Action, err error) {
		if round == 1 {
			_, err = view.Arena.Oracle(east, 1)
		}
		action = mix([]game.Handle{game.Handle(round)}, 1+9e-7)
		action.Mixture.KeepAs = game.Handle(round + 1)
		return action, err
	})
	fixture.Same(t, "the regret", fixture.Complete(t, m).Regret.Lower, 0)
}

func TestHoardedPointsMeetTheMemoryLimit(t *testing.T) {
	for _, release := range []bool{true, false} {
		m := fixture.Match("", "rotating", game.Rules{Horizon: 1000})
		m.Memory = match.NewMemory(8 << 10)
		m.Learner = fixture.Learner(func(view *game.View, round int64, _ game.Feedback) (game.Action, error) {
			_, err := view.Arena.Oracle(east, game.Handle(round))
			if release {
				view.Arena.Release(game.Handle(round))
			}
			return at(0, 0), err
		})
		if result := fixture.RunBothWays(t, m); release {
			fixture.Same(t, "the outcome", result.Outcome, game.Completed)
		} else {
			fixture.Fault(t, result, game.LearnerSide, game.Limit, 100)
		}
	}
}
