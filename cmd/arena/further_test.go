package main

import (
	"testing"

	"github.com/kballard/go-shellquote"

	"github.com/regret-arena/arena/internal/fixture"
	"github.com/regret-arena/arena/pkg/game"
)

func TestEveryFurtherRuleWorksOverJSONLines(t *testing.T) {
	players := "lines:" + shellquote.Join(fixture.Need(t, "python3"), "testdata/lines/players.py")
	play := func(flags ...string) game.Result {
		flags = append(flags, "--horizon=5", "--delay=3", "--probes=1", "--measure=violation", "--measure=total_delay")
		return runJSON(t, 0, players+" learner", players+" adversary", flags...)
	}

	// The actions are 0, 1/8, 1/2, 7/8 and 1, and the best point that meets the constraint is 1/4.
	result := play()
	fixture.Regret(t, result, -2.5+5*0.25)
	fixture.Near(t, "the violation", result.Measures["violation"].Lower, 0.25+0.625+0.75)
	fixture.Near(t, "the total delay", result.Measures["total_delay"].Lower, 4)
	fixture.Same(t, "noise changes the play", play("--noise=0.1").Regret.Lower != result.Regret.Lower, true)
}

func TestAPlayerThatHasNotDeclaredARuleIsSkipped(t *testing.T) {
	for flag, capability := range map[string]string{"--delay=1": "delay", "--noise=1": "noise", "--probes=1": "probes"} {
		learner := example(t, "r/descent.R")
		output := arena(t, 2, "run", "--learner", learner, "--adversary=rotating", "--horizon=5", flag)
		fixture.Contains(t, output, "skipped", `"`+capability+`"`)
	}
}
