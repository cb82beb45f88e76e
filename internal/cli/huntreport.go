package cli

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"math"
	"slices"
	"strings"

	"github.com/dustin/go-humanize"

	"github.com/regret-arena/arena/internal/hunt"
	"github.com/regret-arena/arena/internal/report"
	"github.com/regret-arena/arena/internal/stats"
	"github.com/regret-arena/arena/pkg/game"
	"github.com/regret-arena/arena/pkg/game/vec"
)

// A huntReport is the output of `arena hunt`.
type huntReport struct {
	Format  int    `json:"format"`
	Learner string `json:"learner"`
	Horizon int64  `json:"horizon"`
	Matches int    `json:"matches"`
	// Regret is that of the attack described, which keeps most of BestRegret.
	Regret     huntRegret `json:"regret"`
	BestRegret float64    `json:"best_regret"`
	Attack     string     `json:"attack"`
	Randomized bool       `json:"randomized"`
	Seeds      int        `json:"seeds"`
	// Growth has T, and then 4T and 16T where those can be played.
	Growth []huntGrowth     `json:"growth"`
	Claims []game.Judgement `json:"claims"`
	File   string           `json:"file,omitempty"`
}

// Against a randomized learner, Lower is a mean, with half the width of its 95% interval.
type huntRegret struct {
	Lower  float64  `json:"lower"`
	Upper  *float64 `json:"upper"`
	Margin float64  `json:"margin"`
}

type huntGrowth struct {
	Horizon int64      `json:"horizon"`
	Regret  huntRegret `json:"regret"`
}

func toHuntRegret(e stats.Estimate) huntRegret {
	if math.IsNaN(e.Margin) {
		return huntRegret{Lower: e.Value}
	}
	return huntRegret{Lower: e.Value, Margin: e.Margin}
}

func (r huntRegret) String() string {
	return report.Format(stats.Estimate{Value: r.Lower, Margin: r.Margin})
}

func (h *huntFlags) describe(ctx context.Context, search *hunt.Hunt, found *hunt.Report, learner string) (*huntReport, error) {
	r := &huntReport{
		Format: 1, Learner: learner, Horizon: search.Base.Rules.Horizon, Matches: found.Matches,
		Regret: toHuntRegret(found.Score.Regret), BestRegret: found.Best, Attack: found.Attack.String(),
		Randomized: found.Randomized, Seeds: found.Score.Completed, Claims: []game.Judgement{}, File: h.out,
	}
	if !found.Randomized {
		r.Regret.Upper = found.Result.Regret.Upper
	}
	for _, claim := range found.Score.Claims {
		r.Claims = append(r.Claims, claim.Judgement)
	}
	r.Growth = []huntGrowth{{r.Horizon, r.Regret}}
	for _, factor := range []int64{4, 16} {
		rules, err := h.rules.at(factor * r.Horizon)
		if err != nil {
			break
		}
		if regret, ok, err := search.Grow(ctx, found.Attack, rules); err != nil {
			return nil, err
		} else if ok {
			r.Growth = append(r.Growth, huntGrowth{rules.Horizon, toHuntRegret(regret)})
		}
	}
	return r, nil
}

func (r *huntReport) status() error {
	if slices.ContainsFunc(r.Claims, func(c game.Judgement) bool { return c.Verdict == game.Refuted }) {
		return exitCheckFailed
	}
	return nil
}

func (r *huntReport) writeTo(w io.Writer, asJSON bool) error {
	if asJSON {
		return writeJSON(w, r)
	}
	var s sheet
	s.title("%s, hunted over %s matches at T = %s", r.Learner, humanize.Comma(int64(r.Matches)), humanize.Comma(r.Horizon))
	s.line("attack", "%s", r.Attack)
	switch rate := r.Regret.Lower / float64(r.Horizon); {
	case r.Randomized:
		s.line("regret", "%v (%.3g a round), the mean of %d fresh seeds, since the learner is randomized", r.Regret, rate, r.Seeds)
	case number(r.BestRegret) != number(r.Regret.Lower) && r.BestRegret > r.Regret.Lower:
		s.line("regret", "%s, certified (%.3g a round); a less simple attack reached %s", number(r.Regret.Lower), rate, number(r.BestRegret))
	default:
		s.line("regret", "%s, certified (%.3g a round)", number(r.Regret.Lower), rate)
	}
	var growth []string
	for _, g := range r.Growth[1:] {
		growth = append(growth, fmt.Sprintf("%v at T = %s", g.Regret, humanize.Comma(g.Horizon)))
	}
	text, last := strings.Join(growth, ", and "), r.Growth[len(r.Growth)-1]
	if exponent := math.Log(last.Regret.Lower/r.Regret.Lower) / math.Log(float64(last.Horizon)/float64(r.Horizon)); r.Regret.Lower > 0 && vec.Finite(exponent) {
		text += fmt.Sprintf(": as T^%.2f", exponent)
	}
	s.line("growth", "%s", cmp.Or(text, "no longer match was completed"))
	for _, claim := range r.Claims {
		s.line("claim", "%s", describeClaim(claim))
	}
	if r.File != "" {
		s.line("saved", "%s, for --adversary replay:file=%[1]s", r.File)
	}
	return s.writeTo(w)
}
