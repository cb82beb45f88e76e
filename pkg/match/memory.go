package match

import (
	"fmt"
	"sync/atomic"
)

// DefaultMemory is the default limit on stored points and losses: 4 GiB.
const DefaultMemory = 4 << 30

// Memory limits the points and losses stored by all the running matches that
// share it. The match that would pass the limit fails.
type Memory struct {
	limit int64
	used  atomic.Int64
}

// NewMemory returns a limit of that many bytes.
func NewMemory(bytes int64) *Memory { return &Memory{limit: bytes} }

func (m *Memory) reserve(bytes int64) error {
	if m.used.Add(bytes) > m.limit && bytes > 0 {
		m.used.Add(-bytes)
		return fmt.Errorf("past the memory limit of %.4g MiB", float64(m.limit)/(1<<20))
	}
	return nil
}
