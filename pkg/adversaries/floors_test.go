package adversaries_test

import (
	"math"
	"testing"

	"github.com/regret-arena/arena/internal/fixture"
	"github.com/regret-arena/arena/pkg/game"
)

func budget(horizon, calls int64) game.Rules { return game.Rules{Horizon: horizon, Budget: &calls} }

func TestPhaseTable(t *testing.T) {
	for _, row := range []struct {
		horizon, calls int64
		dimension      int
		floor, stay    float64
	}{
		{1024, 0, 75, 110.8512517, 295.6033378},
		{1000, 100, 1451, 26.43804400, 86.16843970},
		{1024, 255, 2271, 22.51666050, 73.90083446},
		{10_000, 10_000, 18_785, 82.11185767, 287.2137706},
	} {
		// The trap: blocked passes its first stopping test every time, and so never moves either.
		for _, learner := range []string{"stay", "blocked"} {
			result := fixture.Complete(t, fixture.Match(learner, "phase", budget(row.horizon, row.calls)))
			floor := fixture.Claim(t, result, game.AdversarySide)
			fixture.Same(t, "d", result.Dimension, row.dimension)
			fixture.Near(t, "the floor", *floor.Bound, row.floor)
			fixture.Contains(t, floor.Reason, "merely met it", "25 seeds")
			fixture.Regret(t, result, row.stay)
		}
	}
}

func TestFloorsScaleWithGAndD(t *testing.T) {
	for _, name := range []string{"phase", "sign-cube"} {
		unit := fixture.Complete(t, fixture.Match("ofw", name, budget(100, 100)))
		scaled := fixture.Complete(t, fixture.Match("ofw", name+":lipschitz=4,diameter=0.5", budget(100, 100)))
		fixture.Regret(t, scaled, 2*unit.Regret.Lower)
		fixture.Near(t, name+"'s floor", *scaled.Claims[0].Bound, 2**unit.Claims[0].Bound)
		surer := fixture.Complete(t, fixture.Match("ofw", name+":delta=0.01", budget(100, 100)))
		if surer.Dimension <= unit.Dimension || surer.Claims[0].Probability != 0.99 {
			t.Errorf("%s with δ = 0.01 has d = %d and %+v", name, surer.Dimension, surer.Claims[0])
		}
	}
}

func TestOnlyMoreBudgetBreaksThePhaseFloor(t *testing.T) {
	fixture.Long(t)
	const instance = "phase:budget=63"
	stay := fixture.Complete(t, fixture.Match("stay", instance, budget(1024, 63)))
	fixture.Within(t, "the floor", *stay.Claims[0].Bound, 34.29, 0.005)
	fixture.Within(t, "stay", stay.Regret.Lower, 104.51, 0.005)
	for calls, want := range map[int64]float64{63: 115, 64 * 63: 18.2, 256 * 63: 5.7} {
		m := fixture.Match("chase", instance, budget(1024, calls))
		fixture.About(t, "chase", fixture.MeanRegret(t, m, 2), want)
	}
	rich := fixture.Complete(t, fixture.Match("chase", instance, budget(1024, 64*63)))
	fixture.Same(t, "the floor past its budget", rich.Claims[0].Verdict, game.NotApplicable)
}

func TestGuessingTheBodyBeatsTheFloorButIsUnproven(t *testing.T) {
	m := fixture.Match("guess", "phase", budget(1024, 63))
	result := fixture.RunBothWays(t, m)
	fixture.Within(t, "the regret", result.Regret.Lower, 0.82, 0.005)
	outside := result.Oracle.Outside
	fixture.Same(
		t,
		"the audit",
		result.Oracle,
		game.OracleUse{Hull: new(game.Unproven), UnprovenRound: 2, Outside: outside},
	)
	// It plays a corner of one of the 8 blocks, and has only the ball, whose radius is 1/(1024√6).
	fixture.Near(t, "the distance", outside.Distance, (1/math.Sqrt(8)-1.0/1024)/math.Sqrt(6))
	fixture.Same(t, "the floor", result.Claims[0].Verdict, game.NotApplicable)

	m.Rules.HullRequired = true
	fixture.Fault(t, fixture.RunBothWays(t, m), game.LearnerSide, game.HullUnproven, 2)
}

func TestSignCube(t *testing.T) {
	for horizon, dimension := range map[int64]int{100: 4800, 10_000: 850_000} {
		result, root := fixture.Play(t, "ogd", "sign-cube", horizon), math.Sqrt(float64(horizon))
		fixture.Same(t, "d", result.Dimension, dimension)
		fixture.Regret(t, result, root/2)
		fixture.Near(t, "the floor", *result.Claims[0].Bound, root/4)
	}
}

func TestMinimaxPicksTheBranchFromTheBudget(t *testing.T) {
	for want, rules := range map[string][]game.Rules{
		"phase floor": {budget(10, 99), {Horizon: 10, RoundBudget: new(int64(9))}},
		"sign floor":  {budget(10, 100), {Horizon: 10, RoundBudget: new(int64(10))}, {Horizon: 10}},
	} {
		for _, r := range rules {
			fixture.Same(t, "the floor", fixture.Complete(t, fixture.Match("stay", "minimax", r)).Claims[0].Name, want)
		}
	}
}
