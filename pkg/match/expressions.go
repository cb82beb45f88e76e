package match

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/regret-arena/arena/base/verdict"
	"github.com/regret-arena/arena/pkg/game"
	"github.com/regret-arena/arena/pkg/internal/formula"
)

// ruleVariables returns what an adversary's expressions may use.
func ruleVariables(rules game.Rules) map[string]float64 {
	limit := func(budget *int64) float64 {
		if budget == nil {
			return math.Inf(1)
		}
		return float64(*budget)
	}
	return map[string]float64{"T": float64(rules.Horizon), "Q": limit(rules.Budget), "B": limit(rules.RoundBudget)}
}

// gameVariables returns what a learner's expressions and the user's claims may use.
func gameVariables(rules game.Rules, lipschitz, diameter float64, dimension int) map[string]float64 {
	variables := ruleVariables(rules)
	variables["G"], variables["D"], variables["d"] = lipschitz, diameter, float64(dimension)
	return variables
}

// CheckClaim returns an error unless a bound is an expression in T, Q, B, G, D and d.
func CheckClaim(bound string) error {
	if _, err := formula.Parse(bound, slices.Sorted(maps.Keys(gameVariables(game.Rules{}, 0, 0, 0)))); err != nil {
		return fmt.Errorf("claim: %w", err)
	}
	return nil
}

// Judge judges a bound of the user's after a match, as Match.Claims would have.
func Judge(result game.Result, bound string) (game.Judgement, error) {
	claims, err := evaluateClaims(
		[]string{bound},
		gameVariables(result.Rules, result.Lipschitz, result.Diameter, result.Dimension),
	)
	if err != nil {
		return game.Judgement{}, err
	}
	return verdict.Judge(result, game.UserSide, claims[0]), nil
}

func evaluateClaims(expressions []string, variables map[string]float64) ([]game.Claim, error) {
	claims := make([]game.Claim, len(expressions))
	for i, text := range expressions {
		bound, err := formula.Evaluate(text, variables)
		if err != nil {
			return nil, fmt.Errorf("claim: %w", err)
		}
		claims[i] = game.Claim{Name: text, Bound: bound, Mode: game.Pathwise}
	}
	return claims, nil
}

func settingsError(side game.Side, info game.Info, err error) error {
	return fmt.Errorf("%s %s: %w", side, info.Name, err)
}

// label writes a player as a user would type it.
func label(info game.Info, settings game.Settings) string {
	if len(settings) == 0 {
		return info.Name
	}
	var pairs []string
	for _, key := range slices.Sorted(maps.Keys(settings)) {
		pairs = append(pairs, key+"="+settings[key])
	}
	return info.Name + ":" + strings.Join(pairs, ",")
}
