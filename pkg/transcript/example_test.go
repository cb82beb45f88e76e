package transcript_test

import (
	"bytes"
	"context"
	"fmt"
	"log"

	"github.com/regret-arena/arena/pkg/adversaries"
	"github.com/regret-arena/arena/pkg/game"
	"github.com/regret-arena/arena/pkg/learners"
	"github.com/regret-arena/arena/pkg/match"
	"github.com/regret-arena/arena/pkg/transcript"
)

func ExampleVerify() {
	learner, _ := learners.Find("ofw")
	adversary, _ := adversaries.Find("rotating")
	var file bytes.Buffer
	m := match.Match{
		Learner:    learner,
		Adversary:  adversary,
		Rules:      game.Rules{Horizon: 50, HullRequired: true},
		Transcript: &file,
	}
	if _, err := match.Run(context.Background(), m); err != nil {
		log.Fatal(err)
	}
	report, err := transcript.Verify(&file)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(report.Status, report.Result.Oracle.Calls, *report.Result.Oracle.Hull)
	// Output: verified 49 proven
}
