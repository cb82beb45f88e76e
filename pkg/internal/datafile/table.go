package datafile

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// A table is the numbers of a CSV file.
type table struct {
	File
	// header has no cells if the file has none.
	header  record
	records []record
	// columns are those that hold numbers, and dates is one that holds dates, or −1.
	columns []int
	dates   int
	values  [][]float64
}

// errorIn names the place of values[i][j].
func (t *table) errorIn(i, j int, format string, args ...any) error {
	if name := t.header.cell(t.columns[j]); name != "" {
		format, args = "(%s) "+format, append([]any{name}, args...)
	}
	return t.errorAt(t.records[i].row, t.columns[j], format, args...)
}

func readTable(f File, text []byte) (*table, error) {
	comma := separator(text)
	records, err := f.records(text, comma)
	if err != nil {
		return nil, err
	}
	t, width := &table{File: f, records: records, dates: -1}, usualWidth(records)
	if err := t.skipTitleAndHeader(width); err != nil {
		return nil, err
	}
	width = max(width, len(t.header.cells))
	t.chooseColumns(width)
	decimalComma := usesDecimalCommas(t.records, t.columns, comma)
	for i, r := range t.records {
		if len(r.cells) > width {
			return nil, f.errorAt(r.row, width, "the other rows end before this column")
		} else if t.dates >= 0 && !strings.ContainsAny(r.cell(t.dates), "0123456789") {
			return nil, f.errorAt(r.row, t.dates, "%q is not a date: remove any row of totals", r.cell(t.dates))
		}
		values := make([]float64, len(t.columns))
		for j, column := range t.columns {
			if values[j], err = parseNumber(r.cell(column), decimalComma); err != nil {
				return nil, t.errorIn(i, j, "%v", err)
			}
		}
		t.values = append(t.values, values)
	}
	return t, nil
}

func usualWidth(records []record) (width int) {
	counts := map[int]int{}
	for _, r := range records {
		n := len(r.cells)
		counts[n]++
		if counts[n] > counts[width] || (counts[n] == counts[width] && n > width) {
			width = n
		}
	}
	return width
}

// skipTitleAndHeader passes over the rows that cannot be data. A row that might
// be damaged data is left, to be reported.
func (t *table) skipTitleAndHeader(width int) error {
	for ; len(t.records) > 0; t.records = t.records[1:] {
		r := t.records[0]
		words := count(r.cells, isWord)
		numbers := count(r.cells, numberLike.MatchString)
		switch full := len(r.cells) >= width; {
		case full && t.Header != nil && t.header.cells == nil && *t.Header:
			t.header = r
		case full && t.Header != nil:
			return nil
		case words > 0 && numbers == 0:
			// R leaves out the name of its column of row names.
			t.header = r
			if len(r.cells) == width-1 && len(r.cells) > 1 {
				t.header.cells = append([]string{""}, r.cells...)
			} else if !full {
				t.header = record{}
			}
		case words > 0 && !full && (len(r.cells) <= width/2 || words >= numbers):
		case full && t.header.cells == nil && (isDateName(r.cells[0]) || (r.cells[0] == "" && countsUp(r.cells[1:]))):
			t.header = r
		case full && t.header.cells == nil && len(r.cells) > 2 && countsUp(r.cells):
			return t.errorAt(r.row, 0, "this row may number the columns, or be data: say header=true or header=false")
		default:
			return nil
		}
	}
	return fmt.Errorf("%s has no rows of numbers", t.Name)
}

func count(cells []string, is func(string) bool) (n int) {
	for _, cell := range cells {
		if is(cell) {
			n++
		}
	}
	return n
}

// countsUp reports whether the cells are 0, 1, 2, … or 1, 2, 3, ….
func countsUp(cells []string) bool {
	first, _ := strconv.Atoi(cells[0])
	for i, cell := range cells {
		if cell != strconv.Itoa(first+i) {
			return false
		}
	}
	return first == 0 || first == 1
}

func isDateName(cell string) bool {
	return slices.Contains([]string{"date", "datetime", "timestamp"}, strings.ToLower(cell))
}

// chooseColumns leaves out dates, and a first column that a header leaves unnamed, which numbers the rows.
func (t *table) chooseColumns(width int) {
	for column := range width {
		switch {
		case dateLike.MatchString(t.records[0].cell(column)), isDateName(t.header.cell(column)),
			column == 0 && !slices.ContainsFunc(t.records, func(r record) bool { return !compactDate.MatchString(r.cells[0]) }):
			t.dates = column
		case column > 0 || t.header.cells == nil || t.header.cells[0] != "":
			t.columns = append(t.columns, column)
		}
	}
}
