package cli

import (
	"fmt"

	"github.com/spf13/pflag"

	"github.com/regret-arena/arena/base/suggest"
	"github.com/regret-arena/arena/pkg/game"
)

// ruleFlags are the rules but the horizon, as typed.
type ruleFlags struct {
	budget, roundBudget           string
	feedback, access, sight, hull string
}

func (r *ruleFlags) register(f *pflag.FlagSet) {
	f.StringVar(&r.feedback, "feedback", "", "bandit, gradient or full (default: what the learner needs)")
	f.StringVar(&r.access, "access", "", "open or oracle (default: oracle if there is a budget, else open)")
	f.StringVar(&r.sight, "sight", "", "the most that the adversary may see: none, past or current (default current)")
	f.StringVar(&r.budget, "budget", "", "Q, the oracle calls allowed in all")
	f.StringVar(&r.roundBudget, "round-budget", "", "B, the oracle calls allowed in a round")
	f.StringVar(&r.hull, "hull", "optional", "'required' makes it a forfeit to leave the hull rule unproven")
}

// at returns the rules at a horizon, which the budgets may depend on.
func (r *ruleFlags) at(horizon int64) (rules game.Rules, err error) {
	rules = game.Rules{Horizon: horizon, Feedback: game.FeedbackKind(r.feedback), Access: game.Access(r.access), Sight: game.Sight(r.sight)}
	if rules.HullRequired = r.hull == "required"; !rules.HullRequired && r.hull != "optional" {
		return rules, suggest.Unknown("hull rule", r.hull, []string{"optional", "required"})
	}
	if rules.Budget, err = game.ParseBudget(r.budget, horizon); err != nil {
		return rules, fmt.Errorf("--budget: %w", err)
	}
	if rules.RoundBudget, err = game.ParseBudget(r.roundBudget, horizon); err != nil {
		return rules, fmt.Errorf("--round-budget: %w", err)
	}
	return rules, rules.Validate()
}
