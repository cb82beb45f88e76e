package store

import (
	"bufio"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/regret-arena/arena/pkg/game"
)

// A record is one line of a file of matches.
type record[Result any] struct {
	Format   int `json:"format"`
	Revision int `json:"revision"`
	Key      Key `json:"key"`
	// ChosenCurve is whether the curve is at rounds of the user's, and not at the usual ones.
	ChosenCurve bool   `json:"chosen_curve,omitempty"`
	Result      Result `json:"result"`
}

// A Writer appends matches to a new file. It is safe for concurrent use.
type Writer struct {
	folder Folder
	// ChosenCurve says that the matches' curves are at rounds of the user's.
	ChosenCurve bool

	mu     sync.Mutex
	file   *os.File
	synced time.Time
	// After an error nothing more is written, so only a file's last line can be torn.
	err error
}

// NewWriter returns a writer, which makes its file when it is first needed.
func (f Folder) NewWriter() *Writer { return &Writer{folder: f} }

// Add stores a match. It survives the process at once, and the machine within about a second.
func (w *Writer) Add(key Key, result game.Result) error {
	line, err := json.Marshal(record[game.Result]{Format, revision, key, w.ChosenCurve, result})
	if err != nil {
		return err
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.err == nil {
		w.err = w.append(append(line, '\n'))
	}
	return w.err
}

func (w *Writer) append(line []byte) (err error) {
	if w.file == nil {
		name := time.Now().UTC().Format("20060102T150405.000000") + "-" + rand.Text()[:8] + ".jsonl"
		if w.file, err = os.OpenFile(
			filepath.Join(w.folder.Path("matches"), name),
			os.O_WRONLY|os.O_CREATE|os.O_EXCL,
			0o666,
		); err != nil {
			return err
		}
	}
	if _, err := w.file.Write(line); err != nil || time.Since(w.synced) < time.Second {
		return err
	}
	w.synced = time.Now()
	return w.file.Sync()
}

// Close ends the file.
func (w *Writer) Close() error {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.file == nil {
		return nil
	}
	return errors.Join(w.file.Sync(), w.file.Close())
}

// An Index knows where each stored match is. It leaves the results on disk, so
// that it is small.
type Index struct {
	files  []*os.File
	places map[Key]place
	wants  wants
	// Damaged lists lines that could not be read, other than a last line that was cut short.
	Damaged []string
}

type place struct {
	offset                       int64
	file, length                 int32
	failed, outdated, unmeasured bool
}

// Index reads the folder's matches for a plan. Of those with one key, the first
// that is settled stands, or else the last.
func (f Folder) Index(plan *Plan) (*Index, error) {
	entries, err := os.ReadDir(f.Path("matches"))
	if err != nil {
		return nil, err
	}
	x := &Index{places: map[Key]place{}, wants: wants{plan.Measures, plan.ClaimsToPlay(), plan.Curve}}
	for _, entry := range entries {
		if name := entry.Name(); strings.HasSuffix(name, ".jsonl") && !strings.HasPrefix(name, ".") {
			if err := x.scan(filepath.Join(f.Path("matches"), name)); err != nil {
				x.Close()
				return nil, err
			}
		}
	}
	return x, nil
}

var outcomes = []game.Outcome{game.Completed, game.Skipped, game.Forfeit, game.Failed}

func (x *Index) scan(path string) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	at := place{file: int32(len(x.files))}
	x.files = append(x.files, file)
	lines := bufio.NewReaderSize(file, 64<<10)
	for number := 1; ; number++ {
		line, err := lines.ReadBytes('\n')
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		var r record[struct{ Outcome game.Outcome }]
		malformed := json.Unmarshal(line, &r)
		if err := checkFormat(r.Format); err != nil {
			return fmt.Errorf("%s:%d: %w", path, number, err)
		}
		at.length, at.failed = int32(len(line)), r.Result.Outcome == game.Failed
		at.outdated = false
		at.unmeasured = r.ChosenCurve && len(x.wants.curve) == 0 && r.Result.Outcome == game.Completed
		if malformed == nil && (r.Revision < revision || x.wants.any()) {
			var whole record[game.Result]
			malformed = json.Unmarshal(line, &whole)
			at.outdated = outdated(&whole.Result, r.Revision)
			at.unmeasured = at.unmeasured || x.wants.areMissingFrom(&whole.Result)
		}
		if malformed != nil || !slices.Contains(outcomes, r.Result.Outcome) {
			x.Damaged = append(x.Damaged, fmt.Sprintf("%s:%d", path, number))
		} else if !x.Settled(r.Key) {
			x.places[r.Key] = at
		}
		at.offset += int64(len(line))
	}
}

// Has reports whether a match is stored, however it ended.
func (x *Index) Has(key Key) bool {
	_, ok := x.places[key]
	return ok
}

// Settled reports whether a match is stored, and is not failed, outdated or unmeasured.
func (x *Index) Settled(key Key) bool {
	at, ok := x.places[key]
	return ok && !at.failed && !at.outdated && !at.unmeasured
}

// Outdated reports whether an earlier release stored a match, and a fix since may change it.
func (x *Index) Outdated(key Key) bool { return x.places[key].outdated }

// Unmeasured reports whether a stored match lacks a measure or a witness that the plan asks for.
func (x *Index) Unmeasured(key Key) bool { return x.places[key].unmeasured }

// Read returns a stored match, or nil if there is none.
func (x *Index) Read(key Key) (*game.Result, error) {
	at, ok := x.places[key]
	if !ok {
		return nil, nil
	}
	line, file := make([]byte, at.length), x.files[at.file]
	if _, err := file.ReadAt(line, at.offset); err != nil {
		return nil, err
	}
	var r record[game.Result]
	if err := json.Unmarshal(line, &r); err != nil {
		return nil, fmt.Errorf("%s, at byte %d: %w", file.Name(), at.offset, err)
	}
	if r.Revision == 0 {
		judgeAgain(&r.Result)
	}
	x.wants.trimCurve(&r.Result)
	return &r.Result, nil
}

// Close closes the index's files.
func (x *Index) Close() {
	for _, file := range x.files {
		_ = file.Close() // It was only read.
	}
}
