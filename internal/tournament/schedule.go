package tournament

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/regret-arena/arena/internal/store"
)

// An Entry is one match of a plan.
type Entry struct {
	store.Cell
	Seed uint64
}

// A Shard is part Index of Count, counted from 1. The zero Shard is the whole.
type Shard struct{ Index, Count int }

// ParseShard reads "I/N".
func ParseShard(text string) (s Shard, _ error) {
	index, count, _ := strings.Cut(text, "/")
	s.Index, _ = strconv.Atoi(index)
	s.Count, _ = strconv.Atoi(count)
	if s.Index < 1 || s.Index > s.Count {
		return s, fmt.Errorf("%q is not I/N, with I from 1 to N", text)
	}
	return s, nil
}

// Work is what is left of a shard.
type Work struct {
	// Pending are the matches that are not stored, that failed, or that are outdated or unmeasured.
	Pending []Entry
	// Stored counts the shard's other matches, and Elsewhere those of other shards that are not stored.
	Stored, Elsewhere int
	// Unplayed counts those of Pending that are not stored at all, and Outdated
	// those that an earlier release stored and a fix since may change.
	Unplayed, Outdated int
	// Unmeasured counts those that are stored without a measure or a witness that is now asked for.
	Unmeasured int
	Damaged    []string
}

// Work deals the matches out to shards in turn, the longest first. That balances
// the shards, and depends on neither the file's order nor what has been played.
func (t *Tournament) Work(shard Shard) (w Work, _ error) {
	index, err := t.Folder.Index(&t.Plan)
	if err != nil {
		return w, err
	}
	defer index.Close()
	w.Damaged = index.Damaged
	cells := t.Plan.Cells()
	slices.SortStableFunc(cells, func(a, b store.Cell) int { return cmp.Compare(t.horizon(b), t.horizon(a)) })
	// Two names for one player, or two ways to write one budget, share their matches.
	dealt, turn := map[store.Key]bool{}, 0
	for _, cell := range cells {
		first := t.Plan.Key(cell, 0)
		if dealt[first] {
			continue
		}
		dealt[first] = true
		for _, seed := range t.Plan.Seeds {
			switch key := t.Plan.Key(cell, seed); {
			case shard.Count > 0 && turn%shard.Count != shard.Index-1:
				if !index.Has(key) {
					w.Elsewhere++
				}
			case index.Settled(key):
				w.Stored++
			default:
				w.Pending = append(w.Pending, Entry{cell, seed})
				w.countPending(index, key)
			}
			turn++
		}
	}
	return w, nil
}

func (w *Work) countPending(index *store.Index, key store.Key) {
	switch {
	case !index.Has(key):
		w.Unplayed++
	case index.Outdated(key):
		w.Outdated++
	case index.Unmeasured(key):
		w.Unmeasured++
	}
}

func (t *Tournament) horizon(c store.Cell) int64 { return t.Plan.Rules[c.Rules].Horizon }

// Rounds returns how many rounds these matches have in all.
func (t *Tournament) Rounds(entries []Entry) (rounds int64) {
	for _, e := range entries {
		rounds += t.horizon(e.Cell)
	}
	return rounds
}

// The most matches that a job takes at once.
const batchSize = 256

// batches cuts the matches into runs that can share streams: those with the same
// horizon and the same two servers. A run is split so that every job has a part.
func (t *Tournament) batches(entries []Entry) (batches [][]Entry) {
	learnerServers, adversaryServers := servers(t.learners), servers(t.adversaries)
	compare := func(a, b Entry) int {
		return cmp.Or(
			cmp.Compare(t.horizon(b.Cell), t.horizon(a.Cell)),
			cmp.Compare(learnerServers[a.Learner], learnerServers[b.Learner]),
			cmp.Compare(adversaryServers[a.Adversary], adversaryServers[b.Adversary]))
	}
	entries = slices.Clone(entries)
	slices.SortStableFunc(entries, compare)
	for len(entries) > 0 {
		n := 1
		for n < len(entries) && compare(entries[0], entries[n]) == 0 {
			n++
		}
		size := min(batchSize, (n+t.options.Jobs-1)/t.options.Jobs)
		if t.Plan.Isolate {
			size = 1
		} else if t.options.Players.InProcess && t.learners[entries[0].Learner].BuiltIn() && t.adversaries[entries[0].Adversary].BuiltIn() {
			// With no stream to share, short batches balance the jobs better.
			size = (size + 15) / 16
		}
		batches, entries = slices.AppendSeq(batches, slices.Chunk(entries[:n], size)), entries[n:]
	}
	return batches
}

func servers(players []player) (names []string) {
	for _, p := range players {
		names = append(names, p.Server())
	}
	return names
}
