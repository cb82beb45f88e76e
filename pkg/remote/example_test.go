package remote_test

import (
	"context"
	"fmt"
	"log"

	"github.com/regret-arena/arena/pkg/adversaries"
	"github.com/regret-arena/arena/pkg/game"
	"github.com/regret-arena/arena/pkg/learners"
	"github.com/regret-arena/arena/pkg/match"
	"github.com/regret-arena/arena/pkg/remote"
)

// A learner is served, and then played as if it were in this process.
func Example() {
	ctx, stop := context.WithCancel(context.Background())
	listener, err := remote.Listen(ctx, "127.0.0.1:0", remote.ListenOptions{})
	if err != nil {
		log.Fatal(err)
	}
	ogd, _ := learners.Find("ogd")
	go func() { _ = remote.ServeLearners(ctx, listener, ogd) }()

	host := remote.Dial(remote.Address(listener), remote.Options{})
	served, err := host.Learners(ctx)
	if err != nil {
		log.Fatal(err)
	}
	adversary, _ := adversaries.Find("sign-cube")
	result, _ := match.Run(ctx, match.Match{Learner: served[0], Adversary: adversary, Rules: game.Rules{Horizon: 100}})
	fmt.Printf("%s %.3f\n", result.Outcome, result.Regret.Lower)
	host.Close()
	stop()
	// Output: completed 5.000
}
