package game_test

import (
	"testing"

	"github.com/regret-arena/arena/internal/fixture"
	"github.com/regret-arena/arena/pkg/game"
)

var tunable = game.Info{Params: []game.Param{
	{Name: "eta", Default: "1/sqrt(T)", Range: "(0, 1]"},
	{Name: "count", Kind: game.IntegerParam},
	{Name: "fast", Kind: game.FlagParam},
	{Name: "mode", Kind: game.TextParam, Choices: []string{"steered", "scheduled"}},
	{Name: "note", Kind: game.TextParam},
	{Name: "target", Kind: game.ListParam},
	{Name: "file", Kind: game.FileParam},
}}

func resolve(info game.Info, text string) (game.Params, error) {
	_, settings, err := game.ParsePlayer(text)
	if err != nil {
		return nil, err
	}
	return info.Resolve(settings, map[string]float64{"T": 100})
}

func TestSettingsAreSplitAtTopLevelCommas(t *testing.T) {
	got := fixture.Must(resolve(tunable, `x: count=min(T,7.5), target=[1,max(2,3)],fast=True,note="a,b"`))
	fixture.Same(
		t,
		"the parameters",
		got,
		game.Params{"eta": 0.1, "count": 7.0, "target": []float64{1, 3}, "fast": true, "note": "a,b"},
	)
}

func TestUndeclaredSettingsKeepTheirLikelyType(t *testing.T) {
	got := fixture.Must(resolve(game.Info{AnyParams: true}, "x:a=T/2,b=false,c=[1],d=adam"))
	fixture.Same(t, "the parameters", got, game.Params{"a": 50.0, "b": false, "c": []float64{1}, "d": "adam"})
}

func TestWrongSettingsAreExplained(t *testing.T) {
	for text, want := range map[string]string{
		"x:etta=1":        `"eta"`,
		"x:eta=0":         "outside (0, 1]",
		"x:eta=1/0":       "must be finite",
		"x:eta=0,5":       `"5" is not of the form key=value`,
		"x:eta=1,eta=1":   "twice",
		"x:eta=(1":        "left open",
		"x:eta=1)":        "closes nothing",
		"x:fast=1":        "true or false",
		"x:mode=steerd":   `"steered"`,
		"x:target=1":      "must be a list",
		"x:target=[1,z]":  "item 2",
		"x:file=gone.csv": "gone.csv",
	} {
		_, err := resolve(tunable, text)
		fixture.Error(t, err, want)
	}
}

func TestHorizonsAndBudgets(t *testing.T) {
	fixture.Same(t, "1e6", fixture.Must(game.ParseHorizon("1e6")), 1_000_000)
	fixture.Same(t, "T^1.25", *fixture.Must(game.ParseBudget("T^1.25", 10_000)), 100_000)
	fixture.Same(t, "T/3", *fixture.Must(game.ParseBudget("T/3", 100)), 33)
	for text, want := range map[string]string{"0": "at least 1", "2.5": "whole number", "1e11": "past the limit"} {
		_, err := game.ParseHorizon(text)
		fixture.Error(t, err, want)
	}
	fixture.Error(
		t,
		game.Rules{Horizon: 1, Access: game.OpenAccess, Budget: new(int64(1))}.Validate(),
		"need oracle access",
	)
	fixture.Error(t, game.Rules{Horizon: 1, Feedback: "bandits"}.Validate(), `"bandit"`)
}
