package tournament

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"

	"github.com/regret-arena/arena/base/suggest"
	"github.com/regret-arena/arena/base/yamlfile"
	"github.com/regret-arena/arena/internal/store"
	"github.com/regret-arena/arena/pkg/game"
)

// ruleKeys are the keys that are crossed, the horizon first since budgets depend on it.
var ruleKeys = []struct {
	key string
	set func(r *store.Rules, text string) error
}{
	{"horizons", func(r *store.Rules, text string) (err error) {
		r.Horizon, err = game.ParseHorizon(text)
		return err
	}},
	{"budgets", func(r *store.Rules, text string) (err error) {
		r.BudgetText = ""
		if r.Budget, err = game.ParseBudget(text, r.Horizon); r.Budget != nil {
			r.BudgetText = text
		}
		return err
	}},
	{"round_budgets", func(r *store.Rules, text string) (err error) {
		r.RoundBudgetText = ""
		if r.RoundBudget, err = game.ParseBudget(text, r.Horizon); r.RoundBudget != nil {
			r.RoundBudgetText = text
		}
		return err
	}},
	{"feedback", func(r *store.Rules, text string) error {
		r.Feedback = game.FeedbackKind(text)
		return game.Rules{Horizon: 1, Feedback: r.Feedback}.Validate()
	}},
	{"access", func(r *store.Rules, text string) error {
		r.Access = game.Access(text)
		return game.Rules{Horizon: 1, Access: r.Access}.Validate()
	}},
	{"sight", func(r *store.Rules, text string) error {
		r.Sight = game.Sight(text)
		return game.Rules{Horizon: 1, Sight: r.Sight}.Validate()
	}},
	{"hull", func(r *store.Rules, text string) error {
		if r.HullRequired = text == "required"; !r.HullRequired && text != "optional" {
			return suggest.Unknown("hull rule", text, []string{"optional", "required"})
		}
		return nil
	}},
}

// In a list, 1,000 is two numbers.
var afterThousandsComma = regexp.MustCompile(`^0\d\d$`)

// The most sets of rules, which is far more than a report can show.
const maxRules = 100_000

func (f *File) readRules(given fields) error {
	crossed, err := f.defaultHorizons(given)
	if err != nil {
		return err
	}
	for _, rule := range ruleKeys {
		items := given[rule.key].Items()
		if len(items) == 0 {
			continue
		} else if size := len(crossed) * len(items); f.tooLarge(size) {
			return given[rule.key].Wrap(errTooMany)
		} else if size > maxRules {
			return given[rule.key].Errorf("the lists cross into %d sets of rules, past the limit of %d", size, maxRules)
		}
		var next []store.Rules
		for _, r := range crossed {
			for _, item := range items {
				if _, err := yamlfile.Read(item, func(text string) (string, error) {
					if afterThousandsComma.MatchString(text) {
						return "", fmt.Errorf("%s looks like the end of a number with a comma in it: write 1000 or 1e3", text)
					}
					return "", rule.set(&r, text)
				}); err != nil {
					return err
				}
				next = append(next, r)
			}
		}
		crossed = next
	}
	// Open access does not cross with a budget, so such pairs are left out.
	conflict := crossed[0].Validate()
	f.plan.Rules = slices.DeleteFunc(crossed, func(r store.Rules) bool { return r.Validate() != nil })
	if len(f.plan.Rules) == 0 {
		return given["access"].Wrap(conflict)
	}
	return nil
}

// defaultHorizons returns the lengths of the adversaries' files, or one blank if the file gives horizons.
func (f *File) defaultHorizons(given fields) (rules []store.Rules, err error) {
	if given["horizons"].Given() {
		return []store.Rules{{}}, nil
	}
	for i := range f.adversaries {
		a := &f.adversaries[i]
		if a.horizon, err = a.DefaultHorizon(); err != nil || a.horizon == 0 {
			return nil, a.place.Wrap(cmp.Or(err, errors.New("the key horizons is missing, and this adversary has no file whose length could stand in")))
		}
		if r := (store.Rules{Rules: game.Rules{Horizon: a.horizon}}); !slices.Contains(rules, r) {
			rules = append(rules, r)
		}
	}
	return rules, nil
}
