package tournament

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/regret-arena/arena/internal/roster"
	"github.com/regret-arena/arena/internal/rule"
	"github.com/regret-arena/arena/internal/store"
	"github.com/regret-arena/arena/pkg/adversaries"
	"github.com/regret-arena/arena/pkg/game"
	"github.com/regret-arena/arena/pkg/learners"
	"github.com/regret-arena/arena/pkg/match"
)

// Options say how a tournament is played. No number depends on them.
type Options struct {
	Players     roster.Options
	Jobs        int
	MoveTimeout time.Duration
	Memory      *match.Memory
	// KeepPlan leaves the folder's plan alone, which may be a later run's.
	KeepPlan bool
	// Shared says that other processes play parts of the tournament, and have to agree on its keys.
	Shared bool
}

// A Tournament is a file whose players have been checked.
type Tournament struct {
	Plan   store.Plan
	Folder store.Folder
	// DrewSalt is whether the folder got its random salt just now.
	DrewSalt bool
	// Changed names the players whose version, settings or files differ from those of the folder's last run.
	Changed []string

	learners, adversaries []player
	options               Options
}

// A player is an entrant that has been checked.
type player struct {
	entrant
	side        game.Side
	fingerprint string
	// unversioned is why the fingerprint may miss a change, if it may.
	unversioned string
}

// Open starts each player once to check it, and writes the plan to the folder.
// The error is for the user's own mistakes: a player that breaks down is in Broken.
func Open(ctx context.Context, f *File, folder store.Folder, options Options) (*Tournament, error) {
	t := &Tournament{Plan: f.plan, Folder: folder, options: options}
	t.learners, t.adversaries = enter(f.learners, game.LearnerSide), enter(f.adversaries, game.AdversarySide)
	if err := t.checkAll(ctx); err != nil {
		return nil, err
	}
	t.Plan.Learners, t.Plan.Adversaries = identify(t.learners), identify(t.adversaries)
	if last, err := folder.ReadPlan(); err == nil && !options.KeepPlan {
		t.Changed = slices.Concat(
			changed(last.Learners, t.learners),
			changed(last.Adversaries, t.adversaries),
		)
	}
	err := folder.Create()
	if err == nil && f.randomSalt {
		t.Plan.Salt, t.DrewSalt, err = folder.Salt()
	}
	if err == nil && !options.KeepPlan {
		err = folder.WritePlan(&t.Plan)
	}
	return t, err
}

func enter(entrants []entrant, side game.Side) (players []player) {
	for _, e := range entrants {
		players = append(players, player{entrant: e, side: side})
	}
	return players
}

func identify(players []player) (identities []store.Player) {
	for _, p := range players {
		identities = append(identities, store.Player{Name: p.Label, Fingerprint: p.fingerprint, Horizon: p.horizon})
	}
	return identities
}

func changed(before []store.Player, now []player) (names []string) {
	fingerprints := map[string]string{}
	for _, p := range before {
		fingerprints[p.Name] = p.Fingerprint
	}
	for _, p := range now {
		if old, known := fingerprints[p.Label]; known && old != p.fingerprint && p.unversioned == "" {
			names = append(names, p.Label)
		}
	}
	return names
}

// Unversioned returns, by its name, why each player that may change unnoticed may do so.
func (t *Tournament) Unversioned() map[string]string {
	reasons := map[string]string{}
	for _, p := range slices.Concat(t.learners, t.adversaries) {
		if p.unversioned != "" {
			reasons[p.Label] = p.unversioned
		}
	}
	return reasons
}

// Broken returns the fault of each player that would not start, by its name.
func (t *Tournament) Broken() map[string]*game.Fault {
	broken := map[string]*game.Fault{}
	for _, players := range [][]player{t.learners, t.adversaries} {
		for _, p := range players {
			if p.Fault != nil {
				broken[string(p.side)+" "+p.Label] = p.Fault
			}
		}
	}
	return broken
}

func (t *Tournament) checkAll(ctx context.Context) error {
	var checking errgroup.Group
	checking.SetLimit(t.options.Jobs)
	// Every player is checked, so that the first mistake in the file is the one reported.
	mistakes := make([]error, len(t.learners)+len(t.adversaries))
	for i := range mistakes {
		p := &t.learners[min(i, len(t.learners)-1)]
		if i >= len(t.learners) {
			p = &t.adversaries[i-len(t.learners)]
		}
		checking.Go(func() error {
			mistakes[i] = p.place.Wrap(t.check(ctx, p))
			return context.Cause(ctx)
		})
	}
	return cmp.Or(checking.Wait(), cmp.Or(mistakes...))
}

func (t *Tournament) check(ctx context.Context, p *player) (err error) {
	options := t.options.Players
	options.InProcess = true
	players := roster.New(options)
	defer players.Close()

	// Its opponent has no settings, so any mistake is this player's.
	m := match.Match{Learner: learners.All()[0], Adversary: adversaries.All()[0]}
	var info game.Info
	if p.side == game.LearnerSide {
		m.Learner, err = players.Learner(ctx, p.Spec)
		m.LearnerSettings, info = p.Settings, m.Learner.Info
	} else {
		m.Adversary, err = players.Adversary(ctx, p.Spec)
		m.AdversarySettings, info = p.Settings, m.Adversary.Info
	}
	if fault, ok := errors.AsType[*game.Fault](err); ok {
		p.Fault = fault
	} else if err != nil {
		return err
	}
	// Rules differ in their numbers, and the two ends of the list show most of that.
	for _, rules := range []rule.Set{t.Plan.Rules[0], t.Plan.Rules[len(t.Plan.Rules)-1]} {
		m.Rules = rules.Rules
		if p.Fault == nil {
			if err := m.Validate(); err != nil {
				return err
			}
		}
	}
	// A file that cannot be read is a mistake, not a reason to skip every match.
	if files, err := m.Adversary.Resolve(m.AdversarySettings, nil); err == nil && m.Adversary.Rounds != nil {
		if _, err := m.Adversary.Rounds(files); err != nil {
			return err
		}
	}
	p.unversioned = plainName(info.Unversioned)
	if p.unversioned != "" && !t.options.Shared {
		info.Version = rand.Text()
	}
	p.fingerprint, err = fingerprint(p.Spec, info)
	return err
}
