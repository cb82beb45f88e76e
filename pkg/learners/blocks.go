package learners

import (
	"math"
	"math/big"

	"github.com/regret-arena/arena/pkg/game"
)

// blocks splits the horizon into count blocks, numbered from 0, whose lengths
// differ by at most one, longer first.
type blocks struct{ horizon, count int64 }

func (b blocks) length(i int64) int64 {
	if i < b.horizon%b.count {
		return b.horizon/b.count + 1
	}
	return b.horizon / b.count
}

// squares returns the sum of the squared lengths of blocks first, first + stride, ….
func (b blocks) squares(first, stride int64) float64 {
	below := func(n int64) float64 { return float64((n - first + stride - 1) / stride) }
	short, longer := float64(b.horizon/b.count), below(b.horizon%b.count)
	return longer*(short+1)*(short+1) + (below(b.count)-longer)*short*short
}

// step returns η = D/(G√S) for the copy that plays blocks first, first + stride, ….
func (b blocks) step(view *game.View, first, stride int64) float64 {
	return view.Diameter / (view.Lipschitz * math.Sqrt(b.squares(first, stride)))
}

// totalBudget returns Q, or T² if the rules set none. That can overflow an int64.
func totalBudget(view *game.View) *big.Int {
	if view.Budget != nil {
		return big.NewInt(*view.Budget)
	}
	horizon := big.NewInt(view.Horizon)
	return horizon.Mul(horizon, horizon)
}

// A blockTally sums the gradients of the block in play.
type blockTally struct {
	blocks
	index, played int64
	gradient      []float64
}

func newBlockTally(view *game.View, count int64) blockTally {
	return blockTally{blocks: blocks{view.Horizon, count}, gradient: make([]float64, view.Dimension)}
}

func (t *blockTally) roundsLeft() int64 { return t.length(t.index) - t.played }

// add reports whether the feedback completes the block.
func (t *blockTally) add(f game.Feedback) bool {
	f.Gradient.AddTo(t.gradient, 1)
	t.played += f.Rounds
	return t.roundsLeft() == 0
}

func (t *blockTally) nextBlock() {
	t.index, t.played = t.index+1, 0
	clear(t.gradient)
}
