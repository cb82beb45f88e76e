package store_test

import (
	"os"
	"path/filepath"
	"slices"
	"sync"
	"testing"

	"github.com/regret-arena/arena/internal/fixture"
	"github.com/regret-arena/arena/internal/store"
	"github.com/regret-arena/arena/pkg/game"
)

func newFolder(t *testing.T) store.Folder {
	t.Helper()
	folder := store.Folder(t.TempDir())
	fixture.Check(folder.Create())
	return folder
}

func add(folder store.Folder, key byte, results ...game.Result) {
	w := folder.NewWriter()
	for _, result := range results {
		fixture.Check(w.Add(store.Key{key}, result))
	}
	fixture.Check(w.Close())
}

func index(t *testing.T, folder store.Folder) *store.Index {
	t.Helper()
	x := fixture.Must(folder.Index(new(store.Plan)))
	t.Cleanup(x.Close)
	return x
}

func TestAFileCutAnywhereKeepsItsWholeLines(t *testing.T) {
	folder, result := newFolder(t), fixture.Play(t, "ogd", "rotating", 10)
	add(folder, 1, result)
	path := fixture.Must(filepath.Glob(folder.Path("matches/*")))[0]
	line := fixture.Must(os.ReadFile(path))
	for cut := range line {
		fixture.Check(os.WriteFile(path, slices.Concat(line, line[:cut]), 0o600))
		x := fixture.Must(folder.Index(new(store.Plan)))
		fixture.Same(t, "the result", fixture.Must(x.Read(store.Key{1})), &result)
		fixture.Same(t, "the damage", x.Damaged, nil)
		x.Close()
	}
	fixture.Check(os.WriteFile(path, append([]byte("\x00\x00\n"), line...), 0o600))
	fixture.Same(t, "the damage", index(t, folder).Damaged, []string{path + ":1"})
	fixture.Same(t, "the match after it", index(t, folder).Settled(store.Key{1}), true)
}

func TestOnlyAFailureIsEverReplaced(t *testing.T) {
	folder := newFolder(t)
	add(folder, 1, game.Result{Outcome: game.Failed, Rounds: 1}, game.Result{Outcome: game.Failed, Rounds: 2})
	add(
		folder,
		2,
		game.Result{Outcome: game.Failed},
		game.Result{Outcome: game.Forfeit},
		game.Result{Outcome: game.Completed},
	)
	x := index(t, folder)
	fixture.Same(t, "the last failure", fixture.Must(x.Read(store.Key{1})).Rounds, 2)
	fixture.Same(t, "a failure is settled", x.Settled(store.Key{1}), false)
	fixture.Same(t, "the first that did not fail", fixture.Must(x.Read(store.Key{2})).Outcome, game.Forfeit)
}

func TestWritersNeedNoLock(t *testing.T) {
	folder, salts := newFolder(t), make([]string, 16)
	var writing sync.WaitGroup
	for i := range salts {
		writing.Go(func() {
			salts[i], _, _ = folder.Salt()
			add(folder, byte(i), game.Result{Outcome: game.Completed})
		})
	}
	writing.Wait()
	for i, salt := range salts {
		if salt == "" || salt != salts[0] || !index(t, folder).Settled(store.Key{byte(i)}) {
			t.Errorf("writer %d has the salt %q, or lost its match", i, salt)
		}
	}
}

func TestANewerFormatIsRefused(t *testing.T) {
	folder := newFolder(t)
	fixture.Check(os.WriteFile(folder.Path("matches/a.jsonl"), []byte(`{"format": 2}`+"\n"), 0o600))
	_, err := folder.Index(new(store.Plan))
	fixture.Error(t, err, "a.jsonl:1", "a newer release")
	fixture.Check(os.WriteFile(folder.Path("tournament.json"), []byte(`{"format": 2, "seeds": "many"}`), 0o600))
	fixture.Error(t, folder.Create(), "a newer release")
}

func TestAnotherProgramsResultsAreNotReplaced(t *testing.T) {
	folder := store.Folder(t.TempDir())
	fixture.Check(os.WriteFile(folder.Path("results.csv"), nil, 0o600))
	fixture.Error(t, folder.Create(), "choose another folder")
}
