package referee

import (
	"slices"
	"sort"

	"github.com/regret-arena/arena/pkg/game"
	"github.com/regret-arena/arena/pkg/game/vec"
	"github.com/regret-arena/arena/pkg/internal/measure"
)

// A mailbox holds feedback until it is due.
type mailbox struct {
	// letters are in the order of their arrival, and then of their rounds.
	letters []*letter
	bytes   int64
}

// A letter is an action's feedback, which arrives after the action of the round due.
type letter struct {
	feedback game.Feedback
	due      int64
	bytes    int64
}

// keep replaces a feedback's vectors by copies.
func (l *letter) keep(f *game.Feedback) {
	const overhead = 200
	var bytes int64
	f.Gradient = f.Gradient.Clone()
	f.Loss, bytes = measure.Copy(f.Loss)
	l.bytes += overhead + bytes
}

func vectorBytes(v vec.Vector) int64 { return 8 * int64(len(v.Values)+len(v.Indices)) }

func (m *mailbox) post(l *letter) {
	place := sort.Search(len(m.letters), func(k int) bool { return m.letters[k].due > l.due })
	m.letters = slices.Insert(m.letters, place, l)
	m.bytes += l.bytes
}

// collect appends the feedback that has arrived once this many rounds are played.
func (m *mailbox) collect(arrivals []game.Feedback, rounds int64) []game.Feedback {
	for len(m.letters) > 0 && m.letters[0].due <= rounds {
		arrivals = append(arrivals, m.letters[0].feedback)
		m.bytes -= m.letters[0].bytes
		m.letters[0] = nil
		m.letters = m.letters[1:]
	}
	return arrivals
}
