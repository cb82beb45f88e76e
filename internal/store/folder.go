// Package store keeps a tournament's results in a folder:
//
//	tournament.json    the Plan of the last run
//	salt               the salt, if one was drawn
//	matches/*.jsonl    a line for each match, under its Key
//
// Each writer appends to a file of its own, and every other file is replaced
// whole. So writers need no lock, even on a cluster's shared file system, and
// folders merge by being copied together.
package store

import (
	"bufio"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// Format is the version of a folder's files.
const Format = 1

// A Folder is the path of a results folder.
type Folder string

// Path returns the path of a file in the folder.
func (f Folder) Path(name string) string { return filepath.Join(string(f), name) }

const planFile = "tournament.json"

// Create makes the folder, unless it holds results that are not the arena's to replace.
func (f Folder) Create() error {
	if _, err := os.Stat(f.Path("matches")); errors.Is(err, fs.ErrNotExist) {
		if _, err := os.Stat(f.Path("results.csv")); err == nil {
			return fmt.Errorf("%s has a results.csv, but no stored matches: choose another folder", f)
		}
	}
	if _, err := f.ReadPlan(); errors.Is(err, errNewer) {
		return err
	}
	return os.MkdirAll(f.Path("matches"), 0o777)
}

// WritePlan replaces the folder's plan.
func (f Folder) WritePlan(p *Plan) error {
	p.Format = Format
	return f.Replace(planFile, func(w io.Writer) error { return json.NewEncoder(w).Encode(p) })
}

var errNewer = errors.New("a newer release of the arena wrote it")

func checkFormat(format int) error {
	if format > Format {
		return fmt.Errorf("its format is %d, and this release reads up to %d: %w", format, Format, errNewer)
	}
	return nil
}

// ReadPlan returns the plan of the last run.
func (f Folder) ReadPlan() (*Plan, error) {
	content, err := os.ReadFile(f.Path(planFile))
	if err != nil {
		return nil, fmt.Errorf("%s is not a results folder: %w", f, err)
	}
	p := new(Plan)
	malformed := json.Unmarshal(content, p)
	if err := errors.Join(checkFormat(p.Format), malformed); err != nil {
		return nil, fmt.Errorf("%s: %w", f.Path(planFile), err)
	}
	return p, nil
}

// Salt returns the folder's random salt, and whether this call drew it.
func (f Folder) Salt() (salt string, drawn bool, err error) {
	content, err := os.ReadFile(f.Path("salt"))
	if errors.Is(err, fs.ErrNotExist) {
		// Unlike a rename, a link fails if another writer came first.
		err = f.publish("salt", os.Link, func(w io.Writer) error { _, err := fmt.Fprintln(w, rand.Text()); return err })
		drawn = err == nil
		if drawn || errors.Is(err, fs.ErrExist) {
			content, err = os.ReadFile(f.Path("salt"))
		}
	}
	return strings.TrimSpace(string(content)), drawn, err
}

// Replace writes a file, so that no reader or crash ever sees a part of it.
func (f Folder) Replace(name string, write func(io.Writer) error) error {
	return f.publish(name, os.Rename, write)
}

func (f Folder) publish(name string, move func(from, to string) error, write func(io.Writer) error) error {
	path := f.Path(name)
	draft, err := os.Create(filepath.Join(filepath.Dir(path), ".draft-"+rand.Text()))
	if err != nil {
		return err
	}
	defer os.Remove(draft.Name())
	buffered := bufio.NewWriterSize(draft, 64<<10)
	if err = write(buffered); err == nil {
		err = buffered.Flush()
	}
	if err := errors.Join(err, draft.Close()); err != nil {
		return fmt.Errorf("writing %s: %w", path, err)
	}
	return move(draft.Name(), path)
}
