package game_test

import (
	"context"
	"fmt"
	"log"

	"github.com/regret-arena/arena/pkg/game"
	"github.com/regret-arena/arena/pkg/game/domain"
	"github.com/regret-arena/arena/pkg/game/hull"
	"github.com/regret-arena/arena/pkg/game/loss"
	"github.com/regret-arena/arena/pkg/game/vec"
	"github.com/regret-arena/arena/pkg/match"
)

// greedy goes halfway to the vertex that was best for the last loss.
type greedy struct {
	tracker *hull.Tracker
	x       hull.Point
}

func (g *greedy) Act() (game.Action, error) { return g.tracker.Play(g.x), nil }

func (g *greedy) Observe(f game.Feedback) error {
	v, err := g.tracker.Oracle(f.Gradient)
	if err == nil {
		g.x = g.x.Toward(v, 0.5)
	}
	return err
}

// A projection-free learner and an adversary of your own.
func Example() {
	learner := game.LearnerDef{New: func(_ context.Context, view *game.View) (game.Learner, error) {
		tracker := hull.NewTracker(view)
		return &greedy{tracker, tracker.Centre()}, nil
	}}
	adversary := game.AdversaryDef{New: func(context.Context, *game.Setup) (game.Game, game.Adversary, error) {
		slope := loss.Loss{loss.Linear{Coefficients: vec.Dense([]float64{1})}}
		next := func(game.Turn) (game.Run, error) { return game.Run{Loss: slope}, nil }
		return game.Game{Domain: domain.Cube(1, -1, 1), Lipschitz: 1}, game.AdversaryFunc(next), nil
	}}
	result, err := match.Run(
		context.Background(),
		match.Match{Learner: learner, Adversary: adversary, Rules: game.Rules{Horizon: 4, Budget: new(int64(3))}},
	)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(result.Regret.Lower, result.Oracle.Calls, *result.Oracle.Hull)
	// Output: 1.875 3 proven
}
