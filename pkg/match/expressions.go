package match

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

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

// viewVariables returns what a learner's expressions and the user's claims may use.
func viewVariables(v *game.View) map[string]float64 {
	variables := ruleVariables(v.Rules)
	variables["G"], variables["D"], variables["d"] = v.Lipschitz, v.Diameter, float64(v.Dimension)
	return variables
}

func checkClaims(expressions []string) error {
	names := slices.Sorted(maps.Keys(viewVariables(new(game.View))))
	for _, text := range expressions {
		if _, err := formula.Parse(text, names); err != nil {
			return fmt.Errorf("claim: %w", err)
		}
	}
	return nil
}

func evaluateClaims(expressions []string, variables map[string]float64) ([]game.Claim, error) {
	claims := make([]game.Claim, len(expressions))
	for i, text := range expressions {
		bound, err := formula.Evaluate(text, variables)
		if err != nil {
			return nil, fmt.Errorf("claim: %w", err)
		}
		claims[i] = game.Claim{Name: text, Bound: bound}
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
