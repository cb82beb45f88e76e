package match_test

import (
	"context"
	"fmt"
	"log"

	"github.com/regret-arena/arena/pkg/adversaries"
	"github.com/regret-arena/arena/pkg/game"
	"github.com/regret-arena/arena/pkg/learners"
	"github.com/regret-arena/arena/pkg/match"
)

func ExampleRun() {
	learner, _ := learners.Find("ogd")
	adversary, _ := adversaries.Find("rectangle")
	result, err := match.Run(context.Background(), match.Match{
		Learner: learner, LearnerSettings: game.Settings{"eta": "0.01"}, Adversary: adversary,
		Rules: game.Rules{Horizon: 10_000}, Claims: []string{"G*D*sqrt(T)"},
	})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%.4f, so the claim is %s\n", result.Regret.Lower, result.Claims[len(result.Claims)-1].Verdict)
	// Output: 545.9931, so the claim is refuted
}

func ExampleRunAll() {
	learner, _ := learners.Find("ftl")
	adversary, _ := adversaries.Find("alternating")
	var matches []match.Match
	for _, horizon := range []int64{10, 100} {
		matches = append(
			matches,
			match.Match{Learner: learner, Adversary: adversary, Rules: game.Rules{Horizon: horizon}},
		)
	}
	match.RunAll(context.Background(), matches, func(_ int, result game.Result, _ error) {
		fmt.Println(result.Horizon, result.Regret.Lower)
	})
	// Output:
	// 10 9.5
	// 100 99.5
}
