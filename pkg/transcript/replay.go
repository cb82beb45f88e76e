package transcript

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"

	"gonum.org/v1/gonum/floats"

	pb "github.com/regret-arena/arena/gen/arena/v1"
	"github.com/regret-arena/arena/pkg/game"
	"github.com/regret-arena/arena/pkg/internal/journal"
	"github.com/regret-arena/arena/pkg/internal/referee"
	"github.com/regret-arena/arena/pkg/internal/wire"
)

// Two builds may differ by this much of a number's size.
const rounding = 1e-9

// A replay brings a referee the moves of a transcript.
type replay struct {
	referee *referee.Referee
	// invalid is set if the rules are such that there can be no referee.
	invalid error
	// path is the distance that the total loss has travelled, which scales its rounding.
	total, path float64
}

func newReplay(opening *pb.Opening) *replay {
	var held int64
	terms := referee.Terms{
		Rules: wire.DecodeRules(opening.GetRules()), Needs: wire.DecodeLearnerInfo(opening.GetLearner(), 0).Needs,
		Seed: opening.GetSeed(), Curve: opening.GetCurve(), Path: opening.GetPath(),
		Format1: opening.GetFormat() == 1,
		Reserve: func(bytes int64) error {
			if held+bytes > opening.GetMemory() && bytes > 0 {
				return errors.New("past the memory limit")
			}
			held += bytes
			return nil
		},
	}
	invalid := terms.Rules.Validate()
	if !terms.Format1 {
		invalid = cmp.Or(invalid, wire.CheckLearnerInfo(opening.GetLearner()))
	}
	return &replay{referee: referee.New(terms), invalid: invalid}
}

func (p *replay) run(file *journal.Reader) Report {
	if p.invalid != nil {
		return Report{Status: Disagrees, Reason: p.invalid.Error()}
	}
	for {
		round := p.referee.Round()
		entry, err := file.Next()
		if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
			return Report{Status: CutOff, Round: p.referee.Result().Rounds, Reason: "it ends before its result"}
		} else if entry == nil {
			return Report{Status: Disagrees, Round: round, Reason: "the file is damaged: " + err.Error()}
		}
		// What the referee finds wrong says more than a checksum does.
		if err = cmp.Or(p.check(entry), err); err != nil {
			return Report{Status: Disagrees, Round: round, Reason: err.Error()}
		}
		if entry.GetResult() != "" {
			return p.finish(file, entry.GetResult())
		}
	}
}

func (p *replay) finish(file *journal.Reader, recorded string) Report {
	result := p.referee.Result()
	switch _, err := file.Next(); {
	case errors.Is(err, io.ErrUnexpectedEOF):
		return Report{Status: CutOff, Round: result.Rounds, Reason: "it lacks its last few bytes"}
	case !errors.Is(err, io.EOF):
		return Report{Status: Disagrees, Round: result.Rounds, Reason: "the file is damaged, or goes on after its result"}
	}
	var names struct{ Learner, Adversary string }
	_ = json.Unmarshal([]byte(recorded), &names) // check has read it.
	result.Learner, result.Adversary = names.Learner, names.Adversary
	return Report{Status: Verified, Round: result.Rounds, Result: &result}
}

func (p *replay) check(entry *pb.TranscriptEntry) error {
	r := p.referee
	switch {
	case entry.GetResult() != "":
		return p.checkResult(entry.GetResult())
	case r.Awaits() == referee.Nothing:
		return fmt.Errorf("the referee has ended the match as %s, and the moves go on", r.Result().Outcome)
	case entry.GetRound() != r.Round():
		return fmt.Errorf("a move is marked as of round %d", entry.GetRound())
	}
	reply, err := p.move(entry)
	if err != nil {
		return err
	}
	total, calls := r.Tally()
	p.total, p.path = total, p.path+math.Abs(total-p.total)
	switch recorded := entry.GetReply(); {
	case len(reply) != len(recorded) || (len(reply) > 0 && !(floats.Distance(reply, recorded, 2) <= p.replyTolerance(reply))):
		return errors.New("the reply to a call is not the referee's")
	case calls != entry.GetCalls():
		return fmt.Errorf("the oracle calls so far are recorded as %d, and the referee counts %d", entry.GetCalls(), calls)
	case total != entry.GetTotalLoss() && !(math.Abs(total-entry.GetTotalLoss()) <= p.lossTolerance()):
		return fmt.Errorf("the total loss is recorded as %v, and the referee makes it %v", entry.GetTotalLoss(), total)
	}
	return nil
}

// lossTolerance is how far another build's total loss may be from the referee's.
// It has a part for rounds whose loss cancels to nothing.
func (p *replay) lossTolerance() float64 { return rounding*p.path + 2*p.referee.Rounding() }

func (p *replay) replyTolerance(reply []float64) float64 {
	// Far from the origin, the last few bits are more than that share of D.
	return rounding*p.referee.Diameter() + 1e-15*floats.Norm(reply, 2)
}

// move brings the referee a move. One that breaks a rule is no error: the result must say so.
func (p *replay) move(entry *pb.TranscriptEntry) (reply []float64, err error) {
	switch r := p.referee; m := entry.GetMove().(type) {
	case *pb.TranscriptEntry_Game:
		g, err := wire.DecodeGame(m.Game)
		if err != nil {
			return nil, fmt.Errorf("the geometry: %w", err)
		}
		r.Propose(g)
	case *pb.TranscriptEntry_Acceptance:
		r.Accept(wire.DecodeClaims(m.Acceptance.GetLearner()), wire.DecodeClaims(m.Acceptance.GetUser()))
	case *pb.TranscriptEntry_Release:
		r.Release(wire.DecodeHandles(m.Release.GetHandles()))
	case *pb.TranscriptEntry_Oracle:
		reply, _ = r.Oracle(wire.DecodeOracleCall(m.Oracle))
	case *pb.TranscriptEntry_Project:
		reply, _ = r.Project(m.Project.GetValues())
	case *pb.TranscriptEntry_Action:
		if action, ok := wire.DecodeAction(m.Action); ok {
			r.Act(action)
		} else {
			r.Fail(game.LearnerSide, game.Protocol, "an action that is not in exactly one form")
		}
	case *pb.TranscriptEntry_Run:
		r.Lose(wire.DecodeRun(m.Run))
	default:
		return nil, errors.New("an entry has no move")
	}
	return reply, nil
}
