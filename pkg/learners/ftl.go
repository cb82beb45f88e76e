package learners

import (
	"context"

	"github.com/regret-arena/arena/pkg/game"
	"github.com/regret-arena/arena/pkg/internal/hindsight"
)

var ftlDef = game.LearnerDef{
	Info: game.Info{
		Name: "ftl", Version: "1", Summary: "Follow the leader: plays the best fixed action so far.",
		Source: "Hannan 1957",
	},
	Needs: game.Needs{Feedback: game.FullFeedback, Domain: true},
	New: func(_ context.Context, view *game.View) (game.Learner, error) {
		return &ftl{view, hindsight.NewHistory(view.Dimension), view.Start}, nil
	},
}

// ftl plays a minimizer of the sum of the past losses. Linear losses can make
// it flip from end to end, for linear regret, so it claims nothing.
type ftl struct {
	view    *game.View
	history *hindsight.History
	x       []float64
}

func (l *ftl) Act() (game.Action, error) { return game.Action{Coordinates: l.x}, nil }

func (l *ftl) Observe(f game.Feedback) error {
	l.history.Add(f.Loss, 1)
	l.x = l.history.Minimize(l.view.Domain, nil, l.x).Point
	return nil
}
