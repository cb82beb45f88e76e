package datafile

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/regret-arena/arena/base/suggest"
	"github.com/regret-arena/arena/pkg/game/vec"
)

// Examples are rows of features, each with a label.
type Examples struct {
	Dimension int
	Rows      []vec.Vector
	Labels    []float64
}

// ReadExamples reads a CSV or LIBSVM file. The label is a CSV column's name or
// number, or empty for the last. If the labels are classes, 0 becomes −1.
func ReadExamples(f File, label string, classes bool) (e Examples, _ error) {
	text, err := f.text()
	if err != nil {
		return e, err
	}
	var labelError func(i int, format string, args ...any) error
	switch {
	case !isLIBSVM(text):
		e, labelError, err = readCSV(f, text, label)
	case label != "":
		err = fmt.Errorf("%s is a LIBSVM file, whose label comes first: leave label= out", f.Name)
	default:
		e, labelError, err = readLIBSVM(f, text)
	}
	if err != nil || !classes {
		return e, err
	}
	negative := math.NaN()
	for i, y := range e.Labels {
		if math.IsNaN(negative) && (y == 0 || y == -1) {
			negative = y
		}
		if y == negative {
			e.Labels[i] = -1
		} else if y != 1 {
			return e, labelError(
				i,
				"the label is %v, and this loss needs labels that are all 0 or 1, or all -1 or 1",
				y,
			)
		}
	}
	return e, nil
}

func readCSV(f File, text []byte, label string) (e Examples, _ func(int, string, ...any) error, _ error) {
	t, err := readTable(f, text)
	if err != nil {
		return e, nil, err
	} else if len(t.columns) < 2 {
		return e, nil, fmt.Errorf("%s: a data set needs a column of labels, and at least one of features", f.Name)
	}
	j, err := t.findLabel(label)
	if err != nil {
		return e, nil, fmt.Errorf("%s: label=%s: %w", f.Name, label, err)
	}
	e.Dimension = len(t.columns) - 1
	for _, values := range t.values {
		e.Labels = append(e.Labels, values[j])
		e.Rows = append(e.Rows, vec.Dense(slices.Delete(values, j, j+1)))
	}
	return e, func(i int, format string, args ...any) error { return t.errorIn(i, j, format, args...) }, nil
}

// findLabel returns a place in columns.
func (t *table) findLabel(label string) (int, error) {
	if label == "" {
		return len(t.columns) - 1, nil
	}
	column := slices.Index(t.header.cells, label)
	if number, err := strconv.Atoi(label); column < 0 && err == nil {
		column = number - 1
	} else if column < 0 && t.header.cells == nil {
		return 0, errors.New("the file has no header: give the column's number")
	} else if column < 0 {
		return 0, suggest.Unknown("column", label, t.header.cells)
	}
	if j := slices.Index(t.columns, column); j >= 0 {
		return j, nil
	}
	return 0, errors.New("that is not a column of numbers")
}

// Scale divides each feature by its largest size, which keeps sparse rows sparse.
func (e *Examples) Scale() {
	largest := make([]float64, e.Dimension)
	for _, row := range e.Rows {
		for i, value := range row.All() {
			largest[i] = max(largest[i], math.Abs(value))
		}
	}
	for _, row := range e.Rows {
		k := 0
		for i, value := range row.All() {
			if value != 0 {
				row.Values[k] /= largest[i]
			}
			k++
		}
	}
}

// AddIntercept adds a last feature that is always 1.
func (e *Examples) AddIntercept() {
	for t, row := range e.Rows {
		if !row.IsDense() {
			e.Rows[t].Indices = append(e.Rows[t].Indices, e.Dimension)
		}
		e.Rows[t].Values = append(e.Rows[t].Values, 1)
	}
	e.Dimension++
}
