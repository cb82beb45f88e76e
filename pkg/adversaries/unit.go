package adversaries

import (
	"math"

	"github.com/regret-arena/arena/pkg/game"
	"github.com/regret-arena/arena/pkg/game/domain"
)

var unitDomainParam = game.Param{
	Name: "domain", Kind: game.TextParam, Default: "ball", Choices: []string{"ball", "box", "l1-ball", "simplex"}, Help: "the unit set to play on",
}

func dimensionParam(byDefault string) game.Param {
	return game.Param{Name: "dimension", Kind: game.IntegerParam, Default: byDefault, Range: "[1, 16777216]", Help: "of the domain"}
}

// unitGame returns a game of linear losses with slopes no longer than 1, on one of unitDomainParam's sets.
func unitGame(name string, dimension int) (game.Game, error) {
	g := game.Game{Lipschitz: 1, LossBound: new(1.0), Smoothness: new(0.0)}
	switch name {
	case "box":
		g.Domain, g.LossBound = domain.Cube(dimension, -1, 1), new(math.Sqrt(float64(dimension)))
	case "l1-ball":
		g.Domain = domain.L1Ball{Dim: dimension, Radius: 1}
	case "simplex":
		if g.Domain = (domain.Simplex{Dim: dimension, Total: 1}); dimension < 2 {
			return g, game.Decline("a simplex needs two dimensions")
		}
	default:
		g.Domain = domain.Ball{Centre: make([]float64, dimension), Radius: 1}
	}
	return g, nil
}
