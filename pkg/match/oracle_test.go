package match_test

import (
	"bytes"
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/regret-arena/arena/internal/fixture"
	"github.com/regret-arena/arena/pkg/game"
	"github.com/regret-arena/arena/pkg/game/domain"
	"github.com/regret-arena/arena/pkg/game/loss"
	"github.com/regret-arena/arena/pkg/match"
	"github.com/regret-arena/arena/pkg/transcript"
)

type minimizer func(direction []float64) ([]float64, error)

func (m minimizer) Minimize(direction []float64) ([]float64, error) { return m(direction) }

// byOracle returns an adversary that keeps its domain to itself. Lie may change its replies, which it counts from 1.
func byOracle(def game.AdversaryDef, lie func(call int, reply []float64) error) game.AdversaryDef {
	described := def.New
	def.New = func(ctx context.Context, setup *game.Setup) (game.Game, game.Adversary, error) {
		proposal, adversary, err := described(ctx, setup)
		set, calls := proposal.Domain, 0
		proposal.Domain = domain.ByOracle{Dim: set.Dimension()}
		proposal.Ball, proposal.Diameter = new(domain.Inscribed(set)), set.Diameter()
		return proposal, struct {
			game.Adversary
			game.Oracle
		}{adversary, minimizer(func(direction []float64) ([]float64, error) {
			calls++
			reply := domain.Lowest(set, direction)
			return reply, lie(calls, reply)
		})}, err
	}
	return def
}

func honest(int, []float64) error { return nil }

func runRecorded(t *testing.T, m match.Match) game.Result {
	t.Helper()
	var record bytes.Buffer
	m.Transcript = &record
	result := fixture.Run(t, m)
	if report := fixture.Must(transcript.Verify(&record)); report.Status != transcript.Verified {
		t.Errorf("the transcript %s: %s", report.Status, report.Reason)
	}
	return result
}

func TestADomainByOracleGivesTheRegretOfTheDescribedOne(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, set := range fixture.Domains(random) {
		if set.Diameter() == 0 {
			continue
		}
		d := set.Dimension()
		for _, losses := range []loss.Loss{fixture.SmoothTerms(random, d)[:1], fixture.SmoothTerms(random, d), fixture.DataTerms(random, d)} {
			for learner, access := range map[string]game.Access{"ofw": game.OracleAccess, "ofw:plain=true": game.OracleAccess, "ogd": game.OpenAccess} {
				m := fixture.Match(learner, "", game.Rules{Horizon: 12, Access: access})
				m.Adversary = fixture.Adversary(game.Game{Domain: set, Lipschitz: 1e3}, func(turn game.Turn) loss.Loss {
					return losses[:1+int(turn.Round)%len(losses)]
				})
				want := fixture.Complete(t, m)
				m.Adversary = byOracle(m.Adversary, honest)
				got := runRecorded(t, m)
				if got.Regret == nil {
					t.Fatalf("%s on %v: %v", learner, set, got.Fault)
				}
				fixture.Same(t, "the audit", got.Oracle, want.Oracle)
				fixture.Within(t, "the loss", *got.Loss, *want.Loss, 1e-7)
				slack := 1e-6 * (1 + math.Abs(want.Comparator.Loss))
				if got.Regret.Lower > *want.Regret.Upper+slack || *got.Regret.Upper < want.Regret.Lower-slack ||
					*got.Regret.Upper-got.Regret.Lower > 100*slack {
					t.Errorf(
						"%s on %v: %v to %v, want %v",
						learner,
						set,
						got.Regret.Lower,
						*got.Regret.Upper,
						want.Regret.Lower,
					)
				}
			}
		}
	}
}

func TestAnOracleThatLiesForfeits(t *testing.T) {
	// The honest reply is (−1, −1) each time.
	for why, reply := range map[string][]float64{
		"an earlier reply is better than it":   {-0.9, -0.9},
		"than the reply to an earlier":         {-1.01, -1.01},
		"from the far side of the ball, and D": {-3, 1},
		"from an earlier reply, and D":         {1.2, 1.2},
		"NaN":                                  {math.NaN(), 0},
	} {
		m := fixture.Match("ofw", "", game.Rules{Horizon: 9, Access: game.OracleAccess})
		m.Adversary = byOracle(downhill(), func(call int, honest []float64) error {
			if call == 2 {
				copy(honest, reply)
			}
			return nil
		})
		result := fixture.RunBothWays(t, m)
		fixture.Fault(t, result, game.AdversarySide, game.BadGame, 3)
		fixture.Contains(t, runRecorded(t, m).Fault.Message, why)
	}
}

func downhill() game.AdversaryDef {
	return fixture.Slopes(game.Game{Domain: domain.Cube(2, -1, 1), Lipschitz: 2}, []float64{1, 1})
}

func TestAnOracleThatCutsTheBallForfeitsEvenOnTheArenasOwnCall(t *testing.T) {
	m := fixture.Match("stay", "", game.Rules{Horizon: 9, Access: game.OracleAccess})
	m.Adversary = byOracle(downhill(), func(_ int, reply []float64) error {
		clear(reply)
		return nil
	})
	result := runRecorded(t, m)
	fixture.Fault(t, result, game.AdversarySide, game.BadGame, 9)
	fixture.Contains(t, result.Fault.Message, "a point of the ball is better")
}

func TestAnOracleThatBreaksDownIsBlamed(t *testing.T) {
	for _, learner := range []string{"ofw", "stay"} {
		m := fixture.Match(learner, "", game.Rules{Horizon: 9, Access: game.OracleAccess})
		m.Adversary = byOracle(downhill(), func(int, []float64) error { return errors.New("lost") })
		fault := runRecorded(t, m).Fault
		fixture.Same(t, "the fault", []any{fault.Side, fault.Kind}, []any{game.AdversarySide, game.Crash})

		m.MoveTimeout = 50 * time.Millisecond
		m.Adversary = byOracle(downhill(), func(int, []float64) error {
			time.Sleep(400 * time.Millisecond)
			return nil
		})
		fault = runRecorded(t, m).Fault
		fixture.Same(t, "the fault", []any{fault.Side, fault.Kind}, []any{game.AdversarySide, game.Timeout})
	}
}

func TestTheArenaAsksAnOracleNothingForACurveOrAClaim(t *testing.T) {
	calls := 0
	m := fixture.Match("ofw", "", game.Rules{Horizon: 100, Access: game.OracleAccess})
	m.Curve, m.Claims, m.Measures = true, []string{"G*D*sqrt(T*(1 + P))"}, []string{"interval"}
	m.Adversary = byOracle(downhill(), func(call int, _ []float64) error {
		calls = call
		return nil
	})
	result := fixture.Complete(t, m)
	fixture.Same(
		t,
		"the learner's calls, and one for the comparator",
		[]int{int(result.Oracle.Calls), calls},
		[]int{99, 100},
	)
	fixture.Same(t, "the curve's upper end", result.Curve[3].Upper, nil)
	fixture.Same(t, "the claim in P", result.Claims[1].Verdict, game.NotApplicable)

	m.Rules.Sight = game.PastSight
	fixture.Contains(t, fixture.Run(t, m).Skip.Reason, "it needs current sight")
}

func TestAnActionOutsideADomainByOracleForfeits(t *testing.T) {
	m := fixture.Match("", "", game.Rules{Horizon: 3, Access: game.OracleAccess})
	m.Adversary = byOracle(downhill(), honest)
	m.Learner = fixture.Learner(func(_ *game.View, round int64, _ game.Feedback) (game.Action, error) {
		return game.Action{Coordinates: []float64{0.9, 0.4 * float64(round)}}, nil
	})
	result := runRecorded(t, m)
	fixture.Fault(t, result, game.LearnerSide, game.InfeasibleAction, 3)
	fixture.Same(t, "the guess", []int64{result.Oracle.Outside.Round, result.Oracle.Calls}, []int64{2, 0})
}
