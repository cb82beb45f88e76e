package match_test

import (
	"fmt"
	"math"
	"math/big"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"

	"github.com/regret-arena/arena/internal/fixture"
	"github.com/regret-arena/arena/pkg/game"
	"github.com/regret-arena/arena/pkg/game/domain"
	"github.com/regret-arena/arena/pkg/game/loss"
	"github.com/regret-arena/arena/pkg/game/vec"
	"github.com/regret-arena/arena/pkg/match"
)

func affine(slope, constant float64) loss.Linear {
	return loss.Linear{Coefficients: vec.Dense([]float64{slope}), Constant: constant}
}

// stayAgainst stays at 0 on [−1, 1] for 1,000 rounds of a loss that is x plus a
// constant, however it is written. The true regret is 1,000.
func stayAgainst(t *testing.T, l loss.Loss) game.Result {
	t.Helper()
	m := fixture.Match("stay", "", game.Rules{Horizon: 1000})
	m.Adversary = fixture.Adversary(
		game.Game{Domain: domain.Cube(1, -1, 1), Lipschitz: 2},
		func(game.Turn) loss.Loss { return l },
	)
	m.Claims = []string{"1", "1001"}
	return fixture.RunBothWays(t, m)
}

func verdicts(result game.Result) (all []game.Verdict) {
	for _, claim := range result.Claims {
		all = append(all, claim.Verdict)
	}
	return all
}

func TestConstantsStayOutOfTheRegret(t *testing.T) {
	for name, l := range map[string]loss.Loss{
		"in the term":       {affine(1, 1e17)},
		"negative":          {affine(1, -1e300)},
		"a term of its own": {loss.Linear{Constant: 1e17}, affine(1, 0)},
		"scaled":            {loss.Scaled{Weight: 1e17, Term: affine(1e-17, 1)}},
		"cancelling":        {affine(1, 1e17), loss.Linear{Constant: -1e17}},
		"beside a kink":     {loss.Absolute(affine(1, 2)), loss.Linear{Constant: 1e17}},
	} {
		result := stayAgainst(t, l)
		fixture.Regret(t, result, 1000)
		fixture.Within(t, name+": the allowance", result.Regret.Rounding, 0, 1e-9)
		fixture.Same(t, name, verdicts(result), []game.Verdict{game.Refuted, game.Held})
	}
	fixture.Near(t, "the best loss", stayAgainst(t, loss.Loss{affine(1, 1e17)}).Comparator.Loss, 1e20)
}

func TestWhatRoundingHidesIsUndecided(t *testing.T) {
	for name, l := range map[string]loss.Loss{
		"absolute":          {loss.Absolute(affine(1, 1e17))},
		"hinge":             {loss.Hinge(affine(-1, -1e17))},
		"logistic":          {loss.Logistic(affine(-1, -1e17))},
		"a maximum":         {loss.MaxAffine{Pieces: []loss.Linear{affine(1, 1e17), affine(0, 0)}}},
		"a flat square":     {affine(1, 0), loss.Quadratic{Rows: []vec.Vector{{}}, Target: []float64{1e9}}},
		"a far square":      {loss.Scaled{Weight: 0.5e-17, Term: loss.Quadratic{Target: []float64{-1e17}}}},
		"a wide norm":       {affine(1, 0), loss.SmoothNorm{To: 1, Smoothing: 1e17}},
		"cancelling slopes": {affine(1e17, 0), affine(1, 0), affine(-1e17, 0)},
		"cancelling kinds":  {loss.Absolute(affine(1, 1e17)), loss.Linear{Constant: -1e17}},
	} {
		result := stayAgainst(t, l)
		fixture.Same(t, name, verdicts(result), []game.Verdict{game.Undecided, game.Undecided})
		if r := result.Regret; r.Lower-r.Rounding > 1000 || *r.Upper+r.Rounding < 1000 {
			t.Errorf("%s: 1,000 is outside %v to %v, ± %v", name, r.Lower, *r.Upper, r.Rounding)
		}
	}
}

func TestTheAllowanceCoversExactArithmetic(t *testing.T) {
	exact := func(x float64) *big.Rat { return new(big.Rat).SetFloat64(x) }
	for seed := range uint64(40) {
		random := fixture.Random(seed)
		d, centre := 1+random.IntN(6), math.Pow10(random.IntN(9))
		box := domain.Cube(d, centre-1, centre+1)
		learners, slopes := new(big.Rat), make([]big.Rat, d)
		m := fixture.Match("ogd", "", game.Rules{Horizon: 200})
		m.Adversary = fixture.Adversary(
			game.Game{Domain: box, Lipschitz: 20, Sight: game.CurrentSight},
			func(turn game.Turn) loss.Loss {
				slope := fixture.Normal(random, d, 1)
				for i, a := range slope {
					learners.Add(learners, new(big.Rat).Mul(exact(a), exact(turn.Action[i])))
					slopes[i].Add(&slopes[i], exact(a))
				}
				return fixture.Linear(slope...)
			},
		)
		regret := fixture.Complete(t, m).Regret
		for i := range slopes {
			best := exact(centre - float64(slopes[i].Sign()))
			learners.Sub(learners, best.Mul(best, &slopes[i]))
		}
		want, _ := learners.Float64()
		fixture.Within(t, fmt.Sprint("seed ", seed), regret.Lower, want, regret.Rounding)
	}
}

// A frame maps a game on a set about 0 to one that is the same but for its units.
type frame struct {
	// Lengths are multiplied by length, and gradients by slope.
	length, slope float64
	// The set's centre moves this many lengths along each axis, and each loss gains this many of its units.
	shift, constant float64
}

// play plays a game that depends on only the seed, in this frame.
func (f frame) play(t *testing.T, seed uint64, claims ...string) game.Result {
	t.Helper()
	random := fixture.Random(seed)
	learner := []string{"ogd", "ftrl", "adagrad", "ofw", "stay", "optimistic-ogd", "blocked"}[seed%7]
	d := 1 + random.IntN(3)
	m := fixture.Match(learner, "", game.Rules{Horizon: 60})
	m.Claims = claims
	m.Adversary = fixture.Adversary(
		game.Game{Domain: f.set(int(seed%3), d), Lipschitz: f.slope},
		func(game.Turn) loss.Loss {
			return loss.Loss{f.term(int(seed%5), d, random), loss.Linear{Constant: f.constant * f.slope * f.length}}
		},
	)
	return fixture.Complete(t, m)
}

func (f frame) set(kind, d int) domain.Domain {
	centre := f.shift * f.length
	switch kind {
	case 0:
		return domain.Ball{Centre: slices.Repeat([]float64{centre}, d), Radius: f.length}
	case 1:
		return domain.Cube(d, centre-f.length, centre+f.length)
	}
	var cross domain.Hull
	for i := range 2 * d {
		vertex := slices.Repeat([]float64{centre}, d)
		vertex[i/2] += f.length * float64(2*(i%2)-1)
		cross.Vertices = append(cross.Vertices, vertex)
	}
	return cross
}

func (f frame) term(kind, d int, random *rand.Rand) loss.Term {
	direction := func() []float64 {
		unit := fixture.Normal(random, d, 1)
		floats.AddConst(0.5, unit)
		floats.Scale(1/floats.Norm(unit, 2), unit)
		return unit
	}
	piece := func() loss.Linear {
		slope := direction()
		constant := f.slope * f.length * (0.3*random.NormFloat64() - f.shift*floats.SumCompensated(slope))
		floats.Scale(f.slope, slope)
		return loss.Linear{Coefficients: vec.Dense(slope), Constant: constant}
	}
	target := direction()
	for i := range target {
		target[i] = f.length * (f.shift + target[i]/2)
	}
	return []loss.Term{
		piece(),
		loss.Absolute(piece()),
		loss.MaxAffine{Pieces: []loss.Linear{piece(), piece()}},
		loss.Scaled{Weight: f.slope / f.length / 5, Term: loss.Quadratic{Target: target}},
		loss.Scaled{Weight: f.slope, Term: loss.SmoothNorm{To: d, Centre: target, Smoothing: f.length / 10}},
	}[kind]
}

var plain = frame{length: 1, slope: 1}

func TestScalingAGameScalesItsResults(t *testing.T) {
	for seed := range uint64(30) {
		want := plain.play(t, seed).Regret
		// With kinks, the comparator may stop anywhere within a width of 1e-6 of the best loss.
		tolerance := []float64{1e-9, 1e-4, 1e-4, 1e-8, 1e-8}[seed%5]
		for _, f := range []frame{{0x1p-40, 0x1p-40, 0, 0}, {0x1p-70, 1, 0, 0}, {0x1p30, 0x1p-130, 0, 0}, {0x1p40, 0x1p40, 0, 0}} {
			got, unit := f.play(t, seed).Regret, f.length*f.slope
			what := fmt.Sprintf("seed %d in %+v", seed, f)
			fixture.Within(t, what+": the lower end", got.Lower/unit, want.Lower, tolerance)
			fixture.Within(t, what+": the upper end", *got.Upper/unit, *want.Upper, tolerance)
			fixture.Within(t, what+": the allowance", got.Rounding/unit, 0, 1e-8)
		}
	}
}

func TestUnitsNeverTurnAVerdictRound(t *testing.T) {
	var decided, claimed int
	for seed := range uint64(105) {
		original := plain.play(t, seed)
		// These bounds lie on both sides of the regret, from far off to a hair's breadth.
		var claims []string
		for _, gap := range []float64{-1, -1e-2, -1e-5, -1e-9, 0, 1e-9, 1e-5, 1e-2, 1} {
			claims = append(claims, fmt.Sprintf("G*D*(%v)", (original.Regret.Lower+gap)/original.Diameter))
		}
		want := verdicts(plain.play(t, seed, claims...))

		random := fixture.Random(seed + 1000)
		scale := func() float64 { return math.Pow(10, 60*random.Float64()-30) }
		f := frame{scale(), scale(), math.Pow10(random.IntN(9)), math.Pow10(random.IntN(30))}
		for i, got := range verdicts(f.play(t, seed, claims...)) {
			pair := []game.Verdict{got, want[i]}
			if slices.Contains(pair, game.Held) && slices.Contains(pair, game.Refuted) {
				t.Errorf("seed %d in %+v: claim %d is %s, and was %s", seed, f, i, got, want[i])
			}
			claimed++
			if got != game.Undecided {
				decided++
			}
		}
	}
	if decided < claimed/2 {
		t.Errorf("only %d of %d claims were decided", decided, claimed)
	}
}

func farBall(learner string, centre float64) match.Match {
	m := fixture.Match(learner, "", game.Rules{Horizon: 300})
	ball := domain.Ball{Centre: []float64{centre, centre, centre}, Radius: 1}
	m.Adversary = fixture.Slopes(game.Game{Domain: ball, Lipschitz: 1}, []float64{0.6, 0.8, 0}, []float64{0, 0.6, -0.8})
	return m
}

func TestAFarDomainIsPlayedOrRefusedButNoLearnerIsBlamed(t *testing.T) {
	for _, learner := range []string{"ogd", "ftrl", "adagrad", "coin-betting", "ftl", "ofw", "amsgrad", "ons", "blocked"} {
		near, far := fixture.Complete(t, farBall(learner, 0)).Regret, fixture.Complete(t, farBall(learner, 1e9)).Regret
		fixture.Within(t, learner, far.Lower, near.Lower, far.Rounding)

		refused := fixture.Run(t, farBall(learner, 1e12))
		fixture.Fault(t, refused, game.AdversarySide, game.BadGame, 0)
		fixture.Contains(t, refused.Fault.Message, "diameters from the origin")
	}
}

func TestAGameTooSmallForFloatsIsRefused(t *testing.T) {
	tiny := game.Game{Domain: domain.Cube(2, -1e-200, 1e-200), Lipschitz: 1}
	fixture.Fault(t, fixture.Run(t, staying(tiny)), game.AdversarySide, game.BadGame, 0)
}
