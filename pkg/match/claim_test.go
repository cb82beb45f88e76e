package match_test

import (
	"testing"

	"github.com/regret-arena/arena/internal/fixture"
	"github.com/regret-arena/arena/pkg/game"
	"github.com/regret-arena/arena/pkg/game/domain"
	"github.com/regret-arena/arena/pkg/game/geometry"
	"github.com/regret-arena/arena/pkg/match"
)

// staying has regret exactly 10, where GDT is 28.28.
func staying(proposal game.Game) match.Match {
	m := fixture.Match("stay", "", game.Rules{Horizon: 10})
	m.Adversary = fixture.Slopes(proposal, []float64{1, 0})
	return m
}

func TestVerdictsOnCeilings(t *testing.T) {
	for claim, want := range map[string]game.Verdict{
		"T + 1e-9": game.Held, "9.999": game.Refuted,
		"T - 1e-13": game.Undecided, "T": game.Undecided, "T + 1e-14": game.Undecided,
		"G*D*T": game.Vacuous, "Q": game.Vacuous, "-Q": game.Refuted,
	} {
		m := staying(square)
		m.Claims = []string{claim}
		fixture.Same(t, claim, fixture.Complete(t, m).Claims[0].Verdict, want)
	}
}

func TestVerdictsOnFloors(t *testing.T) {
	for _, c := range []struct {
		floor game.Claim
		want  game.Verdict
	}{
		{game.Claim{Bound: 10 - 1e-9}, game.Held},
		{game.Claim{Bound: 10}, game.Undecided},
		{game.Claim{Bound: 9, Mode: game.InExpectation}, game.Undecided},
		{game.Claim{Bound: 9, Mode: game.WithProbability, Probability: 0.99}, game.Undecided},
		{game.Claim{Bound: 11}, game.Refuted},
		{game.Claim{Bound: 11, Mode: game.InExpectation}, game.Undecided},
		{game.Claim{Bound: 11, Mode: game.WithProbability, Probability: 0.99}, game.Undecided},
		{game.Claim{Bound: 11, Assumes: game.Assumptions{HullProven: true}}, game.NotApplicable},
		{game.Claim{Bound: 11, Assumes: game.Assumptions{Regular: true}}, game.NotApplicable},
		{game.Claim{Bound: 11, Assumes: game.Assumptions{Convex: true, Compatible: true, Sight: game.NoSight, Calls: new(int64(0))}}, game.Refuted},
	} {
		proposal := square
		proposal.Floors = []game.Claim{c.floor}
		fixture.Same(t, "the verdict", fixture.RunBothWays(t, staying(proposal)).Claims[0].Verdict, c.want)
	}
}

func TestWithNoUpperEndACeilingNeverHolds(t *testing.T) {
	typed := fixture.Must(geometry.New(geometry.Formula{Box: domain.Cube(2, -1, 1), Coordinates: []string{"x1", "x2"}}))
	m := staying(game.Game{Geometry: typed, Lipschitz: 1})
	m.Claims = []string{"9", "20"}
	result := fixture.RunBothWays(t, m)
	fixture.Same(t, "the upper end", result.Regret.Upper, nil)
	fixture.Same(
		t,
		"the verdicts",
		[]game.Verdict{result.Claims[0].Verdict, result.Claims[1].Verdict},
		[]game.Verdict{game.Refuted, game.Undecided},
	)
}

func TestAHintCannotRaiseTheRegret(t *testing.T) {
	proposal := square
	proposal.Hint = []float64{-100, 0}
	fixture.Regret(t, fixture.Complete(t, staying(proposal)), 10)
}

func TestAFaultDecidesNoClaim(t *testing.T) {
	m := playingInRound3(game.Rules{}, at(5, 5))
	m.Claims = []string{"0"}
	fixture.Same(t, "the verdict", fixture.Run(t, m).Claims[0].Verdict, game.Undecided)
}
