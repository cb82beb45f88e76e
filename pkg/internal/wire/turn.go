package wire

import (
	pb "github.com/regret-arena/arena/gen/arena/v1"
	"github.com/regret-arena/arena/pkg/game"
	"github.com/regret-arena/arena/pkg/game/vec"
)

// A Turn is all that a learner is told before an action.
type Turn struct {
	Round int64
	// Arrivals has the feedback since the last action: without delay, that action's.
	Arrivals []game.Feedback
	// Prediction may be nil.
	Prediction *vec.Vector
}

// A TurnEncoder encodes the turns of one match.
type TurnEncoder struct {
	Rules game.Rules
	// DenseIn, if it is not 0, has every vector written out in that dimension.
	DenseIn int
}

// Encode encodes the parts of a turn that the rules' feedback has.
func (e TurnEncoder) Encode(t Turn) *pb.LearnerTurn {
	m := &pb.LearnerTurn{Round: t.Round}
	for _, f := range t.Arrivals {
		feedback := e.feedback(f, e.Rules.Feedback)
		if e.Rules.Delay == 0 {
			m.Feedback = feedback
		} else {
			feedback.Round = f.Round
			m.Arrivals = append(m.Arrivals, feedback)
		}
	}
	if t.Prediction != nil {
		m.Prediction = e.vector(*t.Prediction)
	}
	return m
}

func (e TurnEncoder) feedback(f game.Feedback, kind game.FeedbackKind) *pb.Feedback {
	m := &pb.Feedback{Rounds: f.Rounds, Value: f.Value, Probes: f.Probes}
	if kind != game.BanditFeedback {
		m.Gradient = e.vector(f.Gradient)
	} else {
		kind = game.GradientFeedback // A constraint always has its gradient.
	}
	if kind == game.FullFeedback {
		m.Loss = encodeLoss(f.Loss, e.vector)
	}
	if f.Constraint != nil {
		m.Constraint = e.feedback(*f.Constraint, kind)
	}
	return m
}

func (e TurnEncoder) vector(v vec.Vector) *pb.Vector {
	if e.DenseIn > 0 && !v.IsDense() {
		v = vec.Dense(v.Expand(e.DenseIn))
	}
	return encodeVector(v)
}

// DecodeTurn decodes a turn.
func DecodeTurn(m *pb.LearnerTurn) Turn {
	t := Turn{Round: m.GetRound()}
	if f := m.GetFeedback(); f != nil {
		t.Arrivals = append(t.Arrivals, decodeFeedback(f, t.Round-f.GetRounds()))
	}
	for _, f := range m.GetArrivals() {
		t.Arrivals = append(t.Arrivals, decodeFeedback(f, f.GetRound()))
	}
	if m.GetPrediction() != nil {
		t.Prediction = new(decodeVector(m.GetPrediction()))
	}
	return t
}

func decodeFeedback(m *pb.Feedback, round int64) game.Feedback {
	f := game.Feedback{
		Round:    round,
		Rounds:   m.GetRounds(),
		Value:    m.GetValue(),
		Gradient: decodeVector(m.GetGradient()),
		Loss:     decodeLoss(m.GetLoss()),
		Probes:   m.GetProbes(),
	}
	if m.GetConstraint() != nil {
		f.Constraint = new(decodeFeedback(m.GetConstraint(), round))
	}
	return f
}
