package referee

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/regret-arena/arena/pkg/game"
	"github.com/regret-arena/arena/pkg/game/domain"
	"github.com/regret-arena/arena/pkg/game/geometry"
	"github.com/regret-arena/arena/pkg/game/vec"
	"github.com/regret-arena/arena/pkg/internal/confirm"
	"github.com/regret-arena/arena/pkg/internal/hindsight"
)

// What a match holds for each dimension, comparator included.
const bytesPerDimension = 128

// Setup returns what the adversary may know, less its parameters.
func (r *Referee) Setup() *game.Setup {
	return &game.Setup{Rules: r.rulesForPlayer(), Seed: r.seed(game.AdversarySide)}
}

// rulesForPlayer copies the budgets, which a player in this process could
// otherwise raise through their pointers.
func (r *Referee) rulesForPlayer() game.Rules {
	rules := r.terms.Rules
	rules.Budget, rules.RoundBudget = clone(rules.Budget), clone(rules.RoundBudget)
	return rules
}

func clone[T any](p *T) *T {
	if p == nil {
		return nil
	}
	return new(*p)
}

// Propose checks the adversary's game.
func (r *Referee) Propose(g game.Game) {
	if !r.inTurn(game.AdversarySide, Proposal, Proposal) {
		return
	}
	err := settleDomain(&g)
	if err == nil {
		if !r.reserve(game.AdversarySide, "the game", bytesPerDimension*int64(g.Domain.Dimension())) {
			return
		}
		err = r.settleGame(&g)
	}
	if err != nil {
		r.reject(game.AdversarySide, game.BadGame, "the game", err)
		return
	}
	rules := r.terms.Rules
	if rules.Access == game.OracleAccess {
		g.Start = g.Ball.Centre
	}
	r.game = g
	r.result.Dimension, r.result.Lipschitz, r.result.Diameter = g.Domain.Dimension(), g.Lipschitz, g.Diameter
	r.result.Privileged = r.terms.Needs.Geometry && r.hidden() != nil

	switch {
	case !rules.Sight.Includes(g.Sight):
		r.Skip(game.AdversarySide, fmt.Sprintf("it needs %s sight, and the rules allow %s", g.Sight, rules.Sight))
	case rules.Feedback == game.FullFeedback && r.hidden() != nil && !r.terms.Needs.Geometry:
		r.Skip(game.AdversarySide, "full feedback would reveal its hidden geometry")
	case r.addClaims(game.AdversarySide, game.BadGame, g.Floors):
		r.awaits = Acceptance
		r.prepare()
	}
}

// hidden returns the geometry, unless there is none to speak of.
func (r *Referee) hidden() *geometry.Geometry {
	if r.game.Geometry == nil || r.game.Geometry.IsIdentity() {
		return nil
	}
	return r.game.Geometry
}

func settleDomain(g *game.Game) error {
	if g.Geometry != nil {
		if g.Domain != nil {
			return errors.New("it has both a domain and a geometry, which brings its own")
		}
		g.Domain = g.Geometry.Domain()
	}
	return domain.Validate(g.Domain)
}

// settleGame checks a game on a valid domain, and fills in its defaults.
func (r *Referee) settleGame(g *game.Game) error {
	r.domainDiameter = g.Domain.Diameter()
	g.Diameter, g.Sight = cmp.Or(g.Diameter, r.domainDiameter), cmp.Or(g.Sight, game.NoSight)
	g.LossBound, g.Smoothness = clone(g.LossBound), clone(g.Smoothness)
	switch {
	case !(g.Lipschitz > 0 && vec.Finite(g.Lipschitz)):
		return fmt.Errorf("its G is %v, and must be positive and finite", g.Lipschitz)
	case !(g.Diameter > 0 && g.Diameter <= largest):
		return fmt.Errorf("its D is %v, and must be positive and at most %g", g.Diameter, largest)
	case !g.Sight.Includes(game.NoSight):
		return fmt.Errorf("%q is not a kind of sight", g.Sight)
	case g.LossBound != nil && !(*g.LossBound >= 0 && vec.Finite(*g.LossBound)):
		return fmt.Errorf("the loss bound is %v, and must be finite and at least 0", *g.LossBound)
	case g.Smoothness != nil && !(*g.Smoothness >= 0 && vec.Finite(*g.Smoothness)):
		return fmt.Errorf("the smoothness is %v, and must be finite and at least 0", *g.Smoothness)
	}
	if err := vec.Dense(g.Hint).Check(g.Domain.Dimension()); err != nil {
		return fmt.Errorf("the hint: %w", err)
	}
	g.Hint = slices.Clone(g.Hint)

	inscribed := domain.Inscribed(g.Domain)
	var err error
	if r.precision, err = precisionOf(*g, inscribed.Centre, r.terms.Format1); err != nil {
		return err
	}
	if g.Diameter < r.domainDiameter*(1-r.slack) {
		return fmt.Errorf("its D is %v, but the domain's diameter is %v", g.Diameter, r.domainDiameter)
	}
	ball := inscribed
	if g.Ball != nil {
		ball, err = r.settleBall(g)
	}
	if err != nil {
		return err
	}
	g.Ball = &ball
	if len(g.Start) == 0 {
		g.Start = ball.Centre
		return nil
	}
	g.Start, err = r.settlePoint(g, "the start", g.Start)
	return err
}

func (r *Referee) settleBall(g *game.Game) (domain.Ball, error) {
	if err := domain.Validate(*g.Ball); err != nil {
		return domain.Ball{}, err
	}
	centre, err := r.settlePoint(g, "the ball's centre", g.Ball.Centre)
	if err != nil || g.Ball.Radius == 0 {
		return domain.Ball{Centre: centre}, err
	}
	room := domain.Clearance(g.Domain, centre)
	if g.Ball.Radius > room*(1+snap)+r.spacing {
		return domain.Ball{}, fmt.Errorf("the ball's radius is %v, and the most that the arena can confirm inside the domain is %v", g.Ball.Radius, room)
	}
	return domain.Ball{Centre: centre, Radius: min(g.Ball.Radius, room)}, nil
}

// settlePoint returns a copy of x, moved onto the domain.
func (r *Referee) settlePoint(g *game.Game, what string, x []float64) ([]float64, error) {
	if err := vec.CheckPoint(x, g.Domain.Dimension()); err != nil {
		return nil, fmt.Errorf("%s: %w", what, err)
	}
	nearest := make([]float64, len(x))
	if distance := project(g.Domain, nearest, x); !(distance <= r.tolerance) {
		return nil, fmt.Errorf("%s is %.6g away from the domain", what, distance)
	}
	return nearest, nil
}

func (r *Referee) prepare() {
	r.board = newBoard(r.game)
	r.ledger = ledger{points: map[game.Handle]domain.Vertex{}}
	space := hindsight.NewSpace(r.game.Domain, r.hidden(), r.game.Ball.Centre, r.domainDiameter)
	r.score = newScore(r.game, r.hidden(), space)
	r.score.history.Format1 = r.terms.Format1
	r.confirmed = confirm.New(r.game, r.hidden(), r.slack)
	if r.terms.Rules.Access == game.OracleAccess {
		r.result.Oracle.Hull = new(game.Proven)
	}
}

// View returns what the learner may know, less its parameters and its Arena.
func (r *Referee) View() *game.View {
	g := r.game
	v := &game.View{
		Rules:      r.rulesForPlayer(),
		Seed:       r.seed(game.LearnerSide),
		Dimension:  r.result.Dimension,
		Start:      slices.Clone(g.Start),
		Lipschitz:  g.Lipschitz,
		Diameter:   g.Diameter,
		Ball:       domain.Ball{Centre: slices.Clone(g.Ball.Centre), Radius: g.Ball.Radius},
		Convex:     r.hidden() == nil,
		LossBound:  clone(g.LossBound),
		Smoothness: clone(g.Smoothness),
	}
	if v.Access == game.OracleAccess {
		// The geometry and its constants would tell of the domain's shape.
		return v
	}
	v.Domain = g.Domain
	if g.Geometry != nil {
		v.Regularity = g.Geometry.Regularity()
		if r.terms.Needs.Geometry {
			v.Geometry = g.Geometry
		}
	}
	return v
}

// Accept starts the play, with the learner's claims and the user's.
func (r *Referee) Accept(learner, user []game.Claim) {
	if r.inTurn(game.LearnerSide, Acceptance, Acceptance) &&
		r.addClaims(game.LearnerSide, game.Protocol, learner) &&
		r.addClaims(game.UserSide, game.Protocol, user) {
		r.awaits = Action
		r.watchAssumptions()
	}
}
