package journal

import (
	"encoding/json"
	"io"
	"slices"

	pb "github.com/regret-arena/arena/gen/arena/v1"
	"github.com/regret-arena/arena/pkg/game"
	"github.com/regret-arena/arena/pkg/internal/referee"
)

// A Recorder passes moves to a referee, and writes each one down.
type Recorder struct {
	referee  *referee.Referee
	file     *Writer
	isClosed bool
}

// NewRecorder starts the transcript of a new referee's match.
func NewRecorder(w io.Writer, r *referee.Referee, terms referee.Terms) *Recorder {
	file := NewWriter(w)
	file.Write(&pb.TranscriptEntry{Move: &pb.TranscriptEntry_Opening{Opening: encodeOpening(terms)}})
	return &Recorder{referee: r, file: file}
}

// Step plays a move, and writes it down unless the match was over already.
func (r *Recorder) Step(m *referee.Move) referee.Reply {
	awaited, entry := r.referee.Awaits(), EncodeMove(m)
	if entry == nil || awaited.Kind == referee.None {
		return r.referee.Step(m)
	}
	recorded := *m
	recorded.Ask = r.recordAnswers(entry, m.Ask)
	reply := r.referee.Step(&recorded)
	// A match may have been given up while its oracle hung.
	if r.isClosed {
		return reply
	}
	totals := r.referee.Totals()
	entry.Round = awaited.Round
	entry.Reply = reply.Point
	entry.TotalLoss = totals.Loss
	entry.Calls = totals.Calls
	r.file.Write(entry)
	return reply
}

func (r *Recorder) recordAnswers(entry *pb.TranscriptEntry, ask referee.Ask) referee.Ask {
	return func(direction []float64) ([]float64, *game.Fault) {
		answer, fault := ask(direction)
		switch {
		case r.referee.Awaits().Kind == referee.None:
			entry.Unanswered = string(r.referee.Result().Fault.Kind)
		case fault != nil:
			entry.Unanswered = string(fault.Kind)
		default:
			entry.Answers = append(entry.Answers, &pb.Point{Values: slices.Clone(answer)})
		}
		return answer, fault
	}
}

// Close writes the result, and ends the file.
func (r *Recorder) Close(result game.Result) error {
	r.isClosed = true
	// A witness's points can be as many as the rounds, and a replay finds them again.
	result.Claims = slices.Clone(result.Claims)
	for i, c := range result.Claims {
		if c.Witness != nil {
			result.Claims[i].Witness = new(*c.Witness)
			result.Claims[i].Witness.Comparator = nil
		}
	}
	text, err := json.Marshal(result)
	if err != nil {
		return err
	}
	r.file.Write(&pb.TranscriptEntry{Round: result.Rounds, Move: &pb.TranscriptEntry_Result{Result: string(text)}})
	return r.file.Close()
}
