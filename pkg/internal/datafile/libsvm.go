package datafile

import (
	"bytes"
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"github.com/regret-arena/arena/pkg/game/domain"
	"github.com/regret-arena/arena/pkg/game/vec"
)

var libsvmRow = regexp.MustCompile(`(?m)^[ \t]*[-+]?[\d.]+([eE][-+]?\d+)?[ \t]+(\d+|qid):`)

func isLIBSVM(text []byte) bool { return libsvmRow.Match(text[:min(len(text), 1<<16)]) }

// readLIBSVM reads rows of the form "label index:value …". Indices count from 1,
// unless the file has a 0.
func readLIBSVM(f File, text []byte) (e Examples, _ func(int, string, ...any) error, _ error) {
	var rows []int
	row, first := 0, 1
	for line := range bytes.Lines(text) {
		row++
		data, _, _ := bytes.Cut(line, []byte("#"))
		fields := strings.Fields(string(data))
		if len(fields) == 0 || (len(rows) == 0 && isWord(fields[0]) && !strings.Contains(fields[0], ":")) {
			continue
		}
		label, err := parseNumber(fields[0], false)
		if err != nil {
			return e, nil, f.errorAt(row, 0, "the label: %v", err)
		}
		features, column, err := parseFeatures(fields[1:])
		if err != nil {
			return e, nil, f.errorAt(row, column+1, "%v", err)
		}
		if n := len(features.Indices); n > 0 {
			first, e.Dimension = min(first, features.Indices[0]), max(e.Dimension, features.Indices[n-1]+1)
		}
		rows, e.Labels, e.Rows = append(rows, row), append(e.Labels, label), append(e.Rows, features)
	}
	e.Dimension -= first
	for _, features := range e.Rows {
		for k := range features.Indices {
			features.Indices[k] -= first
		}
	}
	if e.Dimension < 1 {
		return e, nil, fmt.Errorf("%s has no features", f.Name)
	}
	return e, func(i int, format string, args ...any) error { return f.errorAt(rows[i], 0, format, args...) }, nil
}

func parseFeatures(fields []string) (v vec.Vector, faulty int, err error) {
	v = vec.Vector{Indices: make([]int, len(fields)), Values: make([]float64, len(fields))}
	for k, field := range fields {
		index, value, paired := strings.Cut(field, ":")
		switch v.Indices[k], err = strconv.Atoi(index); {
		case err != nil || !paired || v.Indices[k] < 0:
			return v, k, fmt.Errorf("%q is not of the form index:value", field[:min(len(field), 40)])
		case v.Indices[k] >= domain.MaxDimension:
			return v, k, fmt.Errorf(
				"the index %d is past the limit of %d dimensions",
				v.Indices[k],
				domain.MaxDimension,
			)
		case k > 0 && v.Indices[k] <= v.Indices[k-1]:
			return v, k, fmt.Errorf("indices must increase, but %d follows %d", v.Indices[k], v.Indices[k-1])
		}
		if v.Values[k], err = parseNumber(value, false); err != nil {
			return v, k, err
		}
	}
	return v, 0, nil
}
