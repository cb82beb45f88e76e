package learners_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/regret-arena/arena/internal/fixture"
	"github.com/regret-arena/arena/pkg/game"
	"github.com/regret-arena/arena/pkg/game/domain"
)

const regular = "geometry=power,tau=0.1,range=[0.5,1]"

func TestRegretCanBeNegative(t *testing.T) {
	m := fixture.Match("ogd:eta=2", "", game.Rules{Horizon: 6})
	up, down := []float64{1}, []float64{-1}
	m.Adversary = fixture.Slopes(
		game.Game{Domain: domain.Cube(1, -1, 1), Start: down, Lipschitz: 1},
		up,
		up,
		up,
		down,
		down,
		down,
	)
	fixture.Regret(t, fixture.Complete(t, m), -4)
}

func TestTheorem1(t *testing.T) {
	for _, adversary := range []string{"rectangle:", "random-linear:", "drifting:"} {
		result := fixture.Play(t, "ogd:tuning=theorem", adversary+regular, 10_000)
		claim, gradient := fixture.Claim(t, result, game.LearnerSide), max(result.Lipschitz, 1)
		fixture.Same(t, adversary, claim.Verdict, game.Held)
		fixture.Near(
			t,
			"the bound",
			*claim.Bound,
			2*math.Sqrt(0.2607769*7*math.Pow(1.0352649, 6)*math.Pow(gradient, 3)*10_000),
		)
	}
	for settings, want := range map[string]game.Verdict{
		"geometry=exp,range=[0.5,1]": game.Vacuous, "geometry=exp": game.NotApplicable, "geometry=polar": game.NotApplicable,
	} {
		fixture.Same(
			t,
			settings,
			fixture.Claim(t, fixture.Play(t, "ogd", "rectangle:"+settings, 1000), game.LearnerSide).Verdict,
			want,
		)
	}
	fixture.Same(
		t,
		"the theorem's step on polar",
		fixture.Run(t, fixture.Match("ogd:tuning=theorem", "rectangle", game.Rules{Horizon: 9})).Outcome,
		game.Skipped,
	)
}

func TestOGDShadowsMirrorDescent(t *testing.T) {
	for _, name := range []string{"identity", "exp", "square", "power", "affine-mix", "rank-one"} {
		adversary := "drifting:geometry=" + name
		mirror := fixture.Play(t, "mirror:eta=0.002", adversary, 3000)
		fixture.Same(t, name+" is privileged", mirror.Privileged, name != "identity")
		fixture.Within(
			t,
			name,
			fixture.Play(t, "ogd:eta=0.002", adversary, 3000).Regret.Lower,
			mirror.Regret.Lower,
			0.002*mirror.Regret.Lower,
		)
	}
	fixture.Same(
		t,
		"mirror on polar",
		fixture.Run(t, fixture.Match("mirror", "rectangle", game.Rules{Horizon: 9})).Outcome,
		game.Skipped,
	)
}

func TestBanditReferenceValues(t *testing.T) {
	fixture.Long(t)
	for _, row := range []struct {
		horizon int64
		seeds   uint64
		want    float64
	}{{1e3, 200, 32.7}, {1e4, 200, 158}, {1e5, 30, 811}} {
		m := fixture.Match("bandit-ogd", "quadratic:geometry=exp,target=[1.5,0.75]", game.Rules{Horizon: row.horizon})
		fixture.About(t, fmt.Sprint("the mean regret at ", row.horizon), fixture.MeanRegret(t, m, row.seeds), row.want)
	}
}

func TestTheorem3(t *testing.T) {
	for _, c := range []struct {
		adversary string
		want      game.Verdict
	}{
		{"drifting:" + regular, game.Vacuous},
		{"drifting:geometry=exp", game.NotApplicable},
		{"rectangle:" + regular, game.NotApplicable},
	} {
		claim := fixture.Claim(t, fixture.Play(t, "bandit-ogd", c.adversary, 1000), game.LearnerSide)
		fixture.Same(t, c.adversary, claim.Verdict, c.want)
		fixture.Same(t, "the mode", claim.Mode, game.InExpectation)
	}
	tuned := func(horizon int64) float64 {
		return *fixture.Claim(t, fixture.Play(t, "bandit-ogd:tuning=theorem", "quadratic:"+regular, horizon), game.LearnerSide).Bound
	}
	fixture.Within(t, "the tuned bound's exponent", math.Log10(tuned(100_000)/tuned(10_000)), 0.75, 0.02)
}

func TestBanditDeclinesWithoutRoomToExplore(t *testing.T) {
	for learner, adversary := range map[string]string{"bandit-ogd": "rotating:domain=simplex", "bandit-ogd:delta=1.5": "rotating"} {
		fixture.Same(
			t,
			learner,
			fixture.Run(t, fixture.Match(learner, adversary, game.Rules{Horizon: 9})).Outcome,
			game.Skipped,
		)
	}
	// At δ = r the shrunken domain is the centre alone.
	fixture.Same(t, "δ = r", fixture.Play(t, "bandit-ogd:delta=1", "rotating", 9).Rounds, 9)
}
