package wire

import (
	"slices"

	pb "github.com/regret-arena/arena/gen/arena/v1"
	"github.com/regret-arena/arena/pkg/game/loss"
	"github.com/regret-arena/arena/pkg/game/vec"
)

// encodeLoss shares no memory with l, unless the function for its vectors does.
func encodeLoss(l loss.Loss, vector func(vec.Vector) *pb.Vector) *pb.Loss {
	return &pb.Loss{Terms: each(l, func(term loss.Term) *pb.Term {
		m := new(pb.Term)
		if scaled, ok := term.(loss.Scaled); ok {
			m.Weight, term = &scaled.Weight, scaled.Term
		}
		switch t := term.(type) {
		case loss.Linear:
			m.Function = &pb.Term_Linear{Linear: &pb.Linear{Coefficients: vector(t.Coefficients), Constant: t.Constant}}
		case loss.Quadratic:
			m.Function = &pb.Term_Quadratic{Quadratic: &pb.Quadratic{Rows: each(t.Rows, vector), Target: slices.Clone(t.Target)}}
		case loss.SmoothNorm:
			m.Function = &pb.Term_SmoothNorm{SmoothNorm: &pb.SmoothNorm{From: size(t.From), To: size(t.To), Centre: slices.Clone(t.Centre), Smoothing: t.Smoothing}}
		}
		return m
	})}
}

func decodeLoss(m *pb.Loss) loss.Loss { return each(m.GetTerms(), decodeTerm) }

// decodeTerm returns nil for a function that is missing or unknown.
func decodeTerm(m *pb.Term) (term loss.Term) {
	switch f := m.GetFunction().(type) {
	case *pb.Term_Linear:
		term = loss.Linear{Coefficients: decodeVector(f.Linear.GetCoefficients()), Constant: f.Linear.GetConstant()}
	case *pb.Term_Quadratic:
		term = loss.Quadratic{Rows: each(f.Quadratic.GetRows(), decodeVector), Target: f.Quadratic.GetTarget()}
	case *pb.Term_SmoothNorm:
		n := f.SmoothNorm
		term = loss.SmoothNorm{From: int(n.GetFrom()), To: int(n.GetTo()), Centre: n.GetCentre(), Smoothing: n.GetSmoothing()}
	default:
		return nil
	}
	if m.Weight != nil {
		return loss.Scaled{Weight: m.GetWeight(), Term: term}
	}
	return term
}
