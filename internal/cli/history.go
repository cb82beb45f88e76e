package cli

import (
	"bufio"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"os"
	"slices"
	"sync"

	"github.com/dustin/go-humanize"

	"github.com/regret-arena/arena/pkg/game/vec"
	"github.com/regret-arena/arena/pkg/match"
)

// A historyFile takes a match's rounds to the Python SDK. For each run of equal rounds it
// has little-endian doubles: their number, the loss, the action, and the gradient.
type historyFile struct {
	file    *os.File
	horizon int64
	limit   int64
	stop    context.CancelCauseFunc

	// A match that timed out may be left behind, still playing.
	mu       sync.Mutex
	out      *bufio.Writer
	row      []byte
	tooLarge error
}

// recordHistory has a match written to a file. The context ends if its arrays would take more bytes than the limit.
func recordHistory(
	ctx context.Context,
	path string,
	m *match.Match,
	limit int64,
) (context.Context, *historyFile, error) {
	file, err := os.Create(path)
	if err != nil {
		return ctx, nil, err
	}
	h := &historyFile{file: file, out: bufio.NewWriter(file), horizon: m.Rules.Horizon, limit: limit}
	ctx, h.stop = context.WithCancelCause(ctx)
	m.History = h.add
	return ctx, h, nil
}

func (h *historyFile) add(rounds int64, action []float64, loss float64, gradient vec.Vector) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if bytes := 8 * float64(h.horizon) * float64(2*len(action)+1); bytes > float64(h.limit) {
		h.tooLarge = fmt.Errorf("the history would take %s, past the memory limit of %s: take a curve instead",
			humanize.IBytes(uint64(bytes)), humanize.IBytes(uint64(h.limit)))
		h.stop(h.tooLarge)
		return
	}
	h.row = h.row[:0]
	for _, number := range slices.Concat([]float64{float64(rounds), loss}, action, gradient.Expand(len(action))) {
		h.row = binary.LittleEndian.AppendUint64(h.row, math.Float64bits(number))
	}
	_, _ = h.out.Write(h.row) // Flush returns the first error.
}

func (h *historyFile) close() error {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.stop(nil)
	return errors.Join(h.tooLarge, h.out.Flush(), h.file.Close())
}
