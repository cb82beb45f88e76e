package journal

import (
	"encoding/json"
	"io"

	pb "github.com/regret-arena/arena/gen/arena/v1"
	"github.com/regret-arena/arena/pkg/game"
	"github.com/regret-arena/arena/pkg/game/vec"
	"github.com/regret-arena/arena/pkg/internal/referee"
	"github.com/regret-arena/arena/pkg/internal/wire"
)

// A Referee writes down each move that it is brought.
type Referee struct {
	*referee.Referee
	file *Writer
}

// Record starts the transcript of a new referee's match.
func Record(w io.Writer, r *referee.Referee, terms referee.Terms, memory int64) *Referee {
	j := &Referee{r, NewWriter(w)}
	j.file.Write(&pb.TranscriptEntry{Move: &pb.TranscriptEntry_Opening{Opening: &pb.Opening{
		Format: Format, Rules: wire.EncodeRules(terms.Rules), Learner: wire.EncodeLearnerInfo(game.LearnerDef{Needs: terms.Needs}),
		Seed: terms.Seed, Memory: memory, Curve: terms.Curve, Path: terms.Path,
	}}})
	return j
}

// note makes a move, and writes it down unless the match was over already.
func (j *Referee) note(entry *pb.TranscriptEntry, move func()) {
	over := j.Awaits() == referee.Nothing
	entry.Round = j.Round()
	if move(); !over {
		entry.TotalLoss, entry.Calls = j.Tally()
		j.file.Write(entry)
	}
}

// Propose checks a game.
func (j *Referee) Propose(g game.Game) {
	j.note(&pb.TranscriptEntry{Move: &pb.TranscriptEntry_Game{Game: wire.EncodeGame(g)}}, func() { j.Referee.Propose(g) })
}

// Accept starts the play.
func (j *Referee) Accept(learner, user []game.Claim) {
	claims := &pb.Acceptance{Learner: wire.EncodeClaims(learner), User: wire.EncodeClaims(user)}
	j.note(&pb.TranscriptEntry{Move: &pb.TranscriptEntry_Acceptance{Acceptance: claims}}, func() { j.Referee.Accept(learner, user) })
}

// Release forgets points.
func (j *Referee) Release(handles []game.Handle) {
	release := &pb.Release{Handles: wire.EncodeHandles(handles)}
	j.note(&pb.TranscriptEntry{Move: &pb.TranscriptEntry_Release{Release: release}}, func() { j.Referee.Release(handles) })
}

// Oracle answers a call.
func (j *Referee) Oracle(direction vec.Vector, keepAs game.Handle) (_ []float64, err error) {
	entry := &pb.TranscriptEntry{Move: &pb.TranscriptEntry_Oracle{Oracle: wire.EncodeOracleCall(direction, keepAs)}}
	j.note(entry, func() { entry.Reply, err = j.Referee.Oracle(direction, keepAs) })
	return entry.GetReply(), err
}

// Project answers a call.
func (j *Referee) Project(x []float64) (_ []float64, err error) {
	entry := &pb.TranscriptEntry{Move: &pb.TranscriptEntry_Project{Project: &pb.Point{Values: x}}}
	j.note(entry, func() { entry.Reply, err = j.Referee.Project(x) })
	return entry.GetReply(), err
}

// Act plays an action.
func (j *Referee) Act(a game.Action) {
	j.note(&pb.TranscriptEntry{Move: &pb.TranscriptEntry_Action{Action: wire.EncodeAction(a)}}, func() { j.Referee.Act(a) })
}

// Lose plays a loss.
func (j *Referee) Lose(run game.Run) {
	j.note(&pb.TranscriptEntry{Move: &pb.TranscriptEntry_Run{Run: wire.EncodeRun(run)}}, func() { j.Referee.Lose(run) })
}

// Close writes the result, and ends the file.
func (j *Referee) Close(result game.Result) error {
	text, err := json.Marshal(result)
	if err != nil {
		return err
	}
	j.file.Write(&pb.TranscriptEntry{Round: result.Rounds, Move: &pb.TranscriptEntry_Result{Result: string(text)}})
	return j.file.Close()
}
