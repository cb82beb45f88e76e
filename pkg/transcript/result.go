package transcript

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/regret-arena/arena/pkg/game"
)

// checkResult compares each field that was recorded with the referee's own.
func (p *replay) checkResult(text string) error {
	var recorded game.Result
	var theirs, ours any
	if err := errors.Join(json.Unmarshal([]byte(text), &recorded), json.Unmarshal([]byte(text), &theirs)); err != nil {
		return fmt.Errorf("the result cannot be read: %w", err)
	}
	// No move shows a player's declining, breaking down, or sending what is no move at all.
	r := p.referee
	if f := recorded.Fault; f != nil && (f.Kind.Outcome() == game.Failed || f.Kind == game.Protocol || (f.Kind == game.BadGame && r.Round() == 0)) {
		r.Fail(f.Side, f.Kind, "%s", f.Message)
	} else if s := recorded.Skip; s != nil && r.Round() == 0 {
		r.Skip(s.Side, s.Reason)
	}
	result := r.Result()
	encoded, err := json.Marshal(result)
	if err = cmp.Or(err, json.Unmarshal(encoded, &ours)); err != nil {
		return err
	} else if result.Outcome != recorded.Outcome {
		return fmt.Errorf("the outcome is recorded as %q, and the referee makes it %q", recorded.Outcome, cmp.Or(result.Outcome, "unfinished"))
	}
	// Another build's comparator may stop elsewhere in the interval.
	c := comparison{slack: rounding * p.path}
	if regret := result.Regret; regret != nil {
		c.slack += regret.Rounding
		c.width = *cmp.Or(regret.Upper, new(regret.Lower+1e-6*math.Abs(result.Comparator.Loss))) - regret.Lower
	}
	return c.compare("", theirs, ours)
}

// These are words, or one of possibly many minimizers. Only the checksum covers them.
var notCompared = []string{".learner", ".adversary", ".fault.message", ".skip.reason", ".claims.reason", ".comparator.point", ".regret.rounding"}

type comparison struct{ slack, width float64 }

func (c comparison) compare(path string, theirs, ours any) error {
	if slices.Contains(notCompared, path) {
		return nil
	}
	switch recorded := theirs.(type) {
	case map[string]any:
		if fields, ok := ours.(map[string]any); ok {
			for _, key := range slices.Sorted(maps.Keys(recorded)) {
				if err := c.compare(path+"."+key, recorded[key], fields[key]); err != nil {
					return err
				}
			}
			return nil
		}
	case []any:
		if items, ok := ours.([]any); ok && len(items) == len(recorded) {
			for i, item := range recorded {
				if err := c.compare(path, item, items[i]); err != nil {
					return err
				}
			}
			return nil
		}
	case float64:
		if value, ok := ours.(float64); ok && math.Abs(recorded-value) <= c.tolerance(path, value) {
			return nil
		}
	default:
		if theirs == ours {
			return nil
		}
	}
	return fmt.Errorf("%s is recorded as %.200v, and the referee makes it %.200v", strings.TrimPrefix(path, "."), fmt.Sprint(theirs), fmt.Sprint(ours))
}

func (c comparison) tolerance(path string, value float64) float64 {
	switch {
	case path == ".loss":
		return c.slack
	case strings.HasSuffix(path, ".lower"), strings.HasSuffix(path, ".upper"), path == ".comparator.loss":
		return c.slack + c.width
	case value == math.Round(value):
		return 0
	}
	return rounding * math.Abs(value)
}
