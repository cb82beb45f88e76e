package match_test

import (
	"context"
	"errors"
	"math"
	"testing"
	"time"

	"github.com/regret-arena/arena/internal/fixture"
	"github.com/regret-arena/arena/pkg/game"
	"github.com/regret-arena/arena/pkg/game/domain"
	"github.com/regret-arena/arena/pkg/game/loss"
	"github.com/regret-arena/arena/pkg/game/vec"
	"github.com/regret-arena/arena/pkg/match"
)

var square = game.Game{Domain: domain.Cube(2, -1, 1), Lipschitz: 1}

func at(x ...float64) game.Action { return game.Action{Coordinates: x} }

// inRound3 plays the centre of the square, but for one move.
func inRound3(rules game.Rules, move func(game.Arena) (game.Action, error)) match.Match {
	rules.Horizon = 5
	return match.Match{
		Rules: rules, Adversary: fixture.Slopes(square, []float64{1, 0}),
		Learner: fixture.Learner(func(view *game.View, round int64, _ game.Feedback) (game.Action, error) {
			if round == 3 {
				return move(view.Arena)
			}
			return at(0, 0), nil
		}),
	}
}

func playingInRound3(rules game.Rules, action game.Action) match.Match {
	return inRound3(rules, func(game.Arena) (game.Action, error) { return action, nil })
}

func TestBadActionsForfeit(t *testing.T) {
	for name, c := range map[string]struct {
		action game.Action
		want   game.FaultKind
	}{
		"outside":           {at(1.001, 0), game.InfeasibleAction},
		"far outside":       {at(1e300, -1e300), game.InfeasibleAction},
		"NaN":               {at(0, math.NaN()), game.NotFinite},
		"too long":          {at(0, 0, 0), game.WrongDimension},
		"empty":             {game.Action{}, game.WrongDimension},
		"a change outside":  {game.Action{Change: &vec.Vector{Indices: []int{1}, Values: []float64{2}}}, game.InfeasibleAction},
		"a change too far":  {game.Action{Change: &vec.Vector{Indices: []int{2}, Values: []float64{0}}}, game.WrongDimension},
		"a negative hold":   {game.Action{Coordinates: []float64{0, 0}, Hold: -1}, game.Protocol},
		"two forms at once": {game.Action{Coordinates: []float64{0, 0}, Change: new(vec.Vector)}, game.Protocol},
	} {
		t.Run(name, func(t *testing.T) {
			fixture.Fault(
				t,
				fixture.RunBothWays(t, playingInRound3(game.Rules{}, c.action)),
				game.LearnerSide,
				c.want,
				3,
			)
		})
	}
	hold := playingInRound3(game.Rules{Feedback: game.FullFeedback}, game.Action{Coordinates: []float64{0, 0}, Hold: 2})
	fixture.Fault(t, fixture.RunBothWays(t, hold), game.LearnerSide, game.Protocol, 3)
}

func TestAPointOutsideByRoundingIsScoredOnTheDomain(t *testing.T) {
	result := fixture.RunBothWays(t, playingInRound3(game.Rules{}, at(-1-1e-6, 0)))
	fixture.Same(t, "the loss", *result.Loss, -1)
}

func TestALearnerThatBreaksDownFails(t *testing.T) {
	for want, move := range map[string]func(game.Arena) (game.Action, error){
		"out of ideas":  func(game.Arena) (game.Action, error) { return game.Action{}, errors.New("out of ideas") },
		"panic: a slip": func(game.Arena) (game.Action, error) { panic("a slip") },
		"too late":      func(game.Arena) (game.Action, error) { return game.Action{}, game.Decline("too late") },
	} {
		result := fixture.RunBothWays(t, inRound3(game.Rules{}, move))
		fixture.Fault(t, result, game.LearnerSide, game.Crash, 3)
		fixture.Contains(t, result.Fault.Message, want)
	}
}

func TestOneClockCoversAMoveAndAllItsCalls(t *testing.T) {
	m := inRound3(game.Rules{}, func(arena game.Arena) (game.Action, error) {
		for {
			if _, err := arena.Oracle(vec.Vector{}, 0); err != nil {
				return game.Action{}, err
			}
		}
	})
	m.MoveTimeout = 300 * time.Millisecond
	fixture.Fault(t, fixture.Run(t, m), game.LearnerSide, game.Timeout, 3)
	fixture.Fault(t, fixture.Run(t, fixture.Remote(t, m)), game.LearnerSide, game.Timeout, 3)
}

func TestAnAdversaryThatHangsTimesOut(t *testing.T) {
	m := fixture.Match("ogd", "", game.Rules{Horizon: 5})
	m.MoveTimeout = 300 * time.Millisecond
	m.Adversary = fixture.Adversary(
		game.Game{Domain: square.Domain, Lipschitz: 1, Sight: game.PastSight},
		func(turn game.Turn) loss.Loss {
			if turn.Round == 2 {
				<-t.Context().Done()
			}
			return nil
		},
	)
	fixture.Fault(t, fixture.RunBothWays(t, m), game.AdversarySide, game.Timeout, 2)
}

func TestCancelingBlamesNoPlayer(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	m := fixture.Remote(t, inRound3(game.Rules{}, func(game.Arena) (game.Action, error) {
		cancel()
		<-t.Context().Done()
		return at(0, 0), nil
	}))
	fixture.Fault(t, fixture.Must(match.Run(ctx, m)), game.ArenaSide, game.Canceled, 3)
}

func TestBadGamesForfeit(t *testing.T) {
	for want, spoil := range map[string]func(*game.Game){
		"the domain is missing":    func(g *game.Game) { g.Domain = nil },
		"empty or unbounded":       func(g *game.Game) { g.Domain = domain.Cube(2, 1, -1) },
		"G is 0":                   func(g *game.Game) { g.Lipschitz = 0 },
		"the domain's diameter is": func(g *game.Game) { g.Diameter = 2 },
		"the start is 1 away":      func(g *game.Game) { g.Start = []float64{2, 0} },
		"the start: wrong":         func(g *game.Game) { g.Start = []float64{0} },
		"the ball's radius is 1,":  func(g *game.Game) { g.Ball = &domain.Ball{Centre: []float64{0.5, 0}, Radius: 1} },
		"the hint":                 func(g *game.Game) { g.Hint = []float64{0, math.NaN()} },
		"is not a number":          func(g *game.Game) { g.Floors = []game.Claim{{Bound: math.NaN()}} },
	} {
		proposal := square
		spoil(&proposal)
		m := fixture.Match("ogd", "", game.Rules{Horizon: 5})
		m.Adversary = fixture.Slopes(proposal, []float64{0, 0})
		result := fixture.RunBothWays(t, m)
		fixture.Fault(t, result, game.AdversarySide, game.BadGame, 0)
		fixture.Contains(t, result.Fault.Message, want)
	}
}

func TestBadLossesForfeit(t *testing.T) {
	for _, c := range []struct {
		loss loss.Loss
		want game.FaultKind
	}{
		{fixture.Linear(0.8, 0.61), game.Lipschitz},
		{fixture.Linear(0, math.Inf(1)), game.NotFinite},
		{fixture.Linear(0), game.WrongDimension},
		{loss.Loss{loss.Scaled{Weight: -1, Term: loss.Quadratic{Target: []float64{0, 0}}}}, game.BadLoss},
		{loss.Loss{loss.Linear{Constant: 3}}, game.BadLoss},
	} {
		m := fixture.Match("stay", "", game.Rules{Horizon: 5})
		m.Adversary = fixture.Adversary(
			game.Game{Domain: square.Domain, Lipschitz: 1, LossBound: new(2.0)},
			func(turn game.Turn) loss.Loss {
				if turn.Round == 4 {
					return c.loss
				}
				return fixture.Linear(0.8, 0.6)
			},
		)
		fixture.Fault(t, fixture.RunBothWays(t, m), game.AdversarySide, c.want, 4)
	}
}

func TestUnmetNeedsSkipTheMatch(t *testing.T) {
	for want, m := range map[string]match.Match{
		"needs gradient feedback": fixture.Match("ogd", "rotating", game.Rules{Horizon: 5, Feedback: game.BanditFeedback}),
		"needs open access":       fixture.Match("ogd", "rotating", game.Rules{Horizon: 5, Budget: new(int64(5))}),
		"needs current sight":     fixture.Match("ogd", "rectangle", game.Rules{Horizon: 5, Sight: game.PastSight}),
		"reveal its hidden":       fixture.Match("ogd", "rectangle", game.Rules{Horizon: 5, Feedback: game.FullFeedback}),
		"one oracle call":         fixture.Match("ofw", "rotating", game.Rules{Horizon: 5, Budget: new(int64(3))}),
	} {
		result := fixture.RunBothWays(t, m)
		fixture.Same(t, want, result.Outcome, game.Skipped)
		fixture.Contains(t, result.Skip.Reason, want)
	}
}
