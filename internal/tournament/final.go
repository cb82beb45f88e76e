package tournament

import (
	"github.com/regret-arena/arena/internal/store"
	"github.com/regret-arena/arena/pkg/game"
)

// keepFailuresFinal gives a graded player its last fingerprint back, if it has failed under a random salt and
// only its own word says that it has changed. Otherwise it could shed its failures with a new version in every run.
func (t *Tournament) keepFailuresFinal(last *store.Plan) error {
	if !t.randomSalt || t.options.Retry || last == nil || last.Salt != t.Plan.Salt {
		return nil
	}
	learners, adversaries := renewed(last.Learners, t.learners), renewed(last.Adversaries, t.adversaries)
	if len(learners)+len(adversaries) == 0 {
		return nil
	}
	index, err := t.Folder.Index(last)
	if err != nil {
		return err
	}
	defer index.Close()
	restore := func(now *player, before store.Player) {
		if now != nil && now.fingerprint != before.Fingerprint {
			now.fingerprint, now.unversioned = before.Fingerprint, ""
			t.Unforgiven = append(t.Unforgiven, now.Label)
		}
	}
	for _, c := range last.Cells() {
		for _, seed := range last.Seeds {
			switch index.Culprit(last.Key(c, seed)) {
			case game.LearnerSide:
				restore(learners[c.Learner], last.Learners[c.Learner])
			case game.AdversarySide:
				restore(adversaries[c.Adversary], last.Adversaries[c.Adversary])
			default: // No player is to blame.
			}
		}
	}
	return nil
}

// renewed returns the graded players that have a new name or version and nothing else new, by their places before.
func renewed(before []store.Player, now []player) map[int]*player {
	places := map[string]int{}
	for i, p := range before {
		// One that never described itself has seen no loss, and may have lacked only a library.
		if p.Graded && p.Fingerprint != p.AsEntered {
			places[p.AsEntered] = i
		}
	}
	found := map[int]*player{}
	for i := range now {
		place, known := places[now[i].asEntered]
		if known && before[place].Fingerprint != now[i].fingerprint {
			found[place] = &now[i]
		}
	}
	return found
}
