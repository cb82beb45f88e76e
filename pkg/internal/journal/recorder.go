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
	referee *referee.Referee
	file    *Writer
}

// NewRecorder starts the transcript of a new referee's match.
func NewRecorder(w io.Writer, r *referee.Referee, terms referee.Terms) *Recorder {
	file := NewWriter(w)
	file.Write(&pb.TranscriptEntry{Move: &pb.TranscriptEntry_Opening{Opening: encodeOpening(terms)}})
	return &Recorder{r, file}
}

// Step plays a move, and writes it down unless the match was over already.
func (r *Recorder) Step(m *referee.Move) referee.Reply {
	awaited, entry := r.referee.Awaits(), EncodeMove(m)
	reply := r.referee.Step(m)
	if entry == nil || awaited.Kind == referee.None {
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

// Close writes the result, and ends the file.
func (r *Recorder) Close(result game.Result) error {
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
