package adversaries

import (
	"math"
	"math/rand/v2"

	"gonum.org/v1/gonum/floats"

	"github.com/regret-arena/arena/pkg/game"
	"github.com/regret-arena/arena/pkg/game/loss"
	"github.com/regret-arena/arena/pkg/game/vec"
)

var predictionsParam = game.Param{
	Name:  "predictions",
	Range: "[0, 1]",
	Help:  "if given, each next gradient is predicted with this quality: 1 is exact, and 0 is a random guess",
}

// predictedLinear is linear for an adversary without sight, with the predictions that its parameters ask for.
// One of the quality q is q·g + (1 − q)·r, for the next slope g and a random vector r that is as long.
// The slopes are the same whatever q is.
func predictedLinear(setup *game.Setup, dimension int, fill func(slope []float64, turn game.Turn)) game.Adversary {
	if !setup.Params.Has("predictions") {
		return linear(dimension, fill)
	}
	quality := setup.Params.Number("predictions")
	random := rand.New(rand.NewPCG(setup.Seed, ^setup.Seed))
	slope, next, prediction := make([]float64, dimension), make([]float64, dimension), make([]float64, dimension)
	run := game.Run{
		Loss:       loss.Loss{loss.Linear{Coefficients: vec.Dense(slope)}},
		Prediction: new(vec.Dense(prediction)),
	}
	fill(next, game.Turn{Round: 1})
	return game.AdversaryFunc(func(turn game.Turn) (game.Run, error) {
		copy(slope, next)
		fill(next, game.Turn{Round: turn.Round + 1})
		drawSigns(prediction, (1-quality)*floats.Norm(next, 2)/math.Sqrt(float64(dimension)), random)
		floats.AddScaled(prediction, quality, next)
		return run, nil
	})
}
