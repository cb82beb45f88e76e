// Package datafile reads markets and data sets from files as people save them.
// It reads what has only one meaning, and says where and why it stops otherwise.
package datafile

import (
	"bytes"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// A File is a user's file.
type File struct {
	Name    string
	Content []byte
	// Header, if set, says whether a table's first full row names its columns.
	Header *bool
}

var (
	lineEnd = regexp.MustCompile(`\r\n?`)
	// A spreadsheet's errors start with # too, and a row that has one must not vanish.
	sheetError = regexp.MustCompile(`^#(N/A|[A-Z/0]+[!?])$`)
)

func (f File) text() ([]byte, error) {
	text, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), f.Content)
	return lineEnd.ReplaceAll(text, []byte("\n")), err
}

// errorAt counts rows as an editor's lines, and columns from 1.
func (f File) errorAt(row, column int, format string, args ...any) error {
	return fmt.Errorf("%s: row %d, column %d: %s", f.Name, row, column+1, fmt.Sprintf(format, args...))
}

// A record is a row that is not blank, without the empty cells at its end.
type record struct {
	row   int
	cells []string
}

func (r record) cell(column int) string {
	if column >= len(r.cells) {
		return ""
	}
	return r.cells[column]
}

// separator goes by the last lines, which are data whatever stands above them.
// A comma comes after the others, since it may be a decimal point.
func separator(text []byte) rune {
	end := bytes.TrimSpace(text)
	lines := slices.DeleteFunc(bytes.Split(end[max(len(end)-1<<16, 0):], []byte("\n")), func(line []byte) bool {
		return len(bytes.TrimSpace(line)) == 0 || line[0] == '#'
	})
	lines = lines[max(len(lines)-3, len(lines)/2):]
	for _, candidate := range "\t;|," {
		if slices.ContainsFunc(
			lines,
			func(line []byte) bool { return bytes.ContainsRune(bytes.TrimSpace(line), candidate) },
		) {
			return candidate
		}
	}
	return ' '
}

func (f File) records(text []byte, comma rune) (records []record, _ error) {
	reader := csv.NewReader(bytes.NewReader(text))
	reader.Comma, reader.FieldsPerRecord, reader.TrimLeadingSpace, reader.LazyQuotes = comma, -1, comma != '\t', true
	for {
		cells, err := reader.Read()
		if errors.Is(err, io.EOF) {
			return records, nil
		} else if err != nil {
			return nil, fmt.Errorf("%s: %w", f.Name, err)
		}
		filled := 0
		for i, cell := range cells {
			cells[i] = strings.TrimSpace(cell)
			if cells[i] != "" {
				filled = i + 1
			}
		}
		comment := strings.HasPrefix(cells[0], "#") && !sheetError.MatchString(cells[0])
		if row, _ := reader.FieldPos(0); filled > 0 && !comment {
			records = append(records, record{row, cells[:filled]})
		}
	}
}
