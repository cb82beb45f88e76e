package cli

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/regret-arena/arena/base/attack"
	"github.com/regret-arena/arena/internal/hunt"
	"github.com/regret-arena/arena/internal/roster"
	"github.com/regret-arena/arena/pkg/game"
	"github.com/regret-arena/arena/pkg/game/geometry"
)

type huntFlags struct {
	playerFlags
	rules                          ruleFlags
	learner, horizon, matches, out string
	params, claims                 []string
	setting                        attack.Setting
	dimension                      int
	seed                           uint64
	json                           bool
}

func huntCommand() *cobra.Command {
	var h huntFlags
	cmd := &cobra.Command{
		Use:   "hunt --learner L --horizon T",
		Short: "Search for the losses that give a learner the most regret",
		Long: `Search for the linear losses that give a learner the most regret, shrink the
attack to the simplest that keeps most of it, and replay it at 4T and 16T.

The exit status is 1 if any of these matches refutes a claim, yours or the learner's.`,
		Example: "  arena hunt --learner ftl --horizon 100 --claim '2*G*D*sqrt(T)' --out attack.yaml",
		Args:    cobra.NoArgs,
		RunE:    func(cmd *cobra.Command, _ []string) error { return h.run(cmd) },
	}
	f := cmd.Flags()
	f.SortFlags = false
	f.StringVar(&h.learner, "learner", "", "the learner")
	f.StringVar(&h.horizon, "horizon", "", "T, the number of rounds")
	f.StringArrayVar(&h.params, "param", nil, "a `key=value` for the learner; may be repeated")
	f.StringArrayVar(&h.claims, "claim", nil, "your own `bound` on the regret, to be refuted; may be repeated")
	f.StringVar(
		&h.setting.Domain,
		"domain",
		"",
		"box, ball, l1-ball, simplex, birkhoff, nuclear-ball, or ranges such as [[0,1],[0,2]] (default [-1,1])",
	)
	f.StringVar(&h.setting.Geometry, "geometry", "", "a geometry's name or file, in place of a domain")
	f.IntVar(&h.dimension, "dimension", 0, "of a named domain or geometry")
	f.Float64Var(&h.setting.Lipschitz, "lipschitz", 1, "G, the longest gradient")
	f.StringVar(
		&h.matches,
		"matches",
		"",
		"how many matches the search may play (default: about ten million rounds' worth)",
	)
	f.Uint64Var(&h.seed, "seed", 0, "the search's seed")
	f.StringVar(&h.out, "out", "", "save the attack in this `file`, for --adversary replay:file=FILE")
	f.BoolVar(&h.json, "json", false, "print one JSON object")
	h.rules.register(f)
	h.register(cmd)
	cobra.CheckErr(errors.Join(cmd.MarkFlagRequired("learner"), cmd.MarkFlagRequired("horizon")))
	return cmd
}

func (h *huntFlags) field() (*attack.Field, error) {
	s := h.setting
	if s.Geometry != "" && isFile(s.Geometry) {
		content, err := os.ReadFile(s.Geometry)
		if err == nil {
			_, err = geometry.ParseFile(s.Geometry, content)
		}
		if err != nil {
			return nil, err
		}
		s.Geometry, s.GeometryFile = "", string(content)
	}
	if suffix := ":dimension=" + strconv.Itoa(h.dimension); h.dimension != 0 && s.Geometry != "" {
		s.Geometry += suffix
	} else if h.dimension != 0 {
		s.Domain = cmp.Or(s.Domain, "box") + suffix
	}
	return s.Open()
}

func (h *huntFlags) prepare(cmd *cobra.Command) (search *hunt.Hunt, err error) {
	search = &hunt.Hunt{RulesAt: h.rules.at}
	search.Base.Seed, search.Base.Claims = h.seed, h.claims
	horizon, err := game.ParseHorizon(h.horizon)
	if err != nil {
		return nil, fmt.Errorf("--horizon: %w", err)
	}
	matches, err := game.ParseHorizon(cmp.Or(h.matches, strconv.Itoa(hunt.DefaultMatches(horizon))))
	search.Matches = int(matches)
	if err != nil || matches > 1e6 {
		return nil, errors.New("--matches must be a whole number, from 1 to 1e6")
	}
	if search.Base.Rules, err = h.rules.at(horizon); err != nil {
		return nil, err
	}
	if search.Field, err = h.field(); err != nil {
		return nil, err
	}
	if h.out != "" {
		// A long search must not end in a file that cannot be written.
		if _, err := os.Stat(filepath.Dir(h.out)); err != nil {
			return nil, fmt.Errorf("--out: %w", err)
		}
	}
	search.Base.Memory, err = h.settle(cmd)
	search.Base.MoveTimeout = h.moveTimeout
	return search, err
}

func (h *huntFlags) run(cmd *cobra.Command) error {
	search, err := h.prepare(cmd)
	if err != nil {
		return err
	}
	learner, err := parsePlayer("--learner", h.learner, h.params)
	if err != nil {
		return err
	}
	players := roster.New(h.roster)
	defer players.Close()
	search.Base.LearnerSettings = learner.Settings
	if search.Base.Learner, err = players.Learner(cmd.Context(), learner); err != nil {
		return err
	}

	bar := newProgress(
		cmd.ErrOrStderr(),
		int64(search.Matches),
		func(played int64) string { return fmt.Sprintf("%d / %d matches", played, search.Matches) },
	)
	search.Progress = func(played int) { bar.set(int64(played)) }
	found, err := search.Run(cmd.Context())
	bar.close()
	if stopped, ok := errors.AsType[*hunt.Stopped](err); ok {
		stopped.Result.Learner, stopped.Result.Adversary = learner.Label, stopped.Attack.String()
		if stopped.Result.Fault != nil {
			err = h.save(search, stopped.Attack)
		} else {
			err = nil
		}
		return cmp.Or(writeResult(cmd.OutOrStdout(), stopped.Result, h.json), err, statusOf(stopped.Result))
	} else if err != nil {
		return err
	}
	report := newHuntReport(found, learner.Label, h.out)
	return cmp.Or(report.writeTo(cmd.OutOrStdout(), h.json), h.save(search, found.Attack), report.status())
}

func (h *huntFlags) save(search *hunt.Hunt, a attack.Attack) error {
	if h.out == "" {
		return nil
	}
	return os.WriteFile(
		h.out,
		attack.File{Field: search.Field, Attack: a, Horizon: search.Base.Rules.Horizon}.Marshal(),
		0o666,
	)
}
