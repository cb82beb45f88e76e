package datafile

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/regret-arena/arena/pkg/game/vec"
)

var (
	numberLike = regexp.MustCompile(`^[-+−]?[.,]?\d[\d.,]*([eE][-+]?\d+)?$`)
	dateLike   = regexp.MustCompile(
		`^(\d{1,4}[-/.]\d{1,2}[-/.]\d{1,4}([ T].*)?|\d{4}-\d\d|\d{1,2}[- ]\pL{3,9}\.?[- ]\d{2,4}|\pL{3,9}\.? \d{1,2},? \d{4})$`,
	)
	compactDate  = regexp.MustCompile(`^(19|20)\d\d(0[1-9]|1[0-2])(0[1-9]|[12]\d|3[01])$`)
	thousandLike = regexp.MustCompile(`^[-+]?[1-9]\d{0,2},\d{3}$`)
)

func isMissing(cell string) bool {
	return slices.Contains(
		[]string{"", "na", "n/a", "#n/a", "nan", "null", "none", "?", "-", "."},
		strings.ToLower(cell),
	)
}

// isWord reports whether a cell is text that no row of data would have.
func isWord(cell string) bool {
	return !isMissing(cell) && !numberLike.MatchString(cell) && !dateLike.MatchString(cell)
}

func parseNumber(cell string, decimalComma bool) (float64, error) {
	text := strings.Replace(cell, "−", "-", 1)
	if decimalComma {
		text = strings.Replace(text, ",", ".", 1)
	}
	switch value, err := strconv.ParseFloat(text, 64); {
	case err == nil && vec.Finite(value) && (!decimalComma || !strings.Contains(cell, ".")):
		return value, nil
	case isMissing(cell):
		return 0, errors.New("the value is missing")
	case numberLike.MatchString(cell) && strings.ContainsAny(cell, ".,"):
		return 0, fmt.Errorf(
			"in %q, a decimal point cannot be told from a separator of thousands: use one kind of point throughout, and no separators",
			cell,
		)
	}
	return 0, fmt.Errorf("%q is not a number", cell[:min(len(cell), 40)])
}

// usesDecimalCommas reports whether a comma in these cells is a decimal point.
// With semicolons between cells it is. Otherwise 1,234 alone could be either.
func usesDecimalCommas(records []record, columns []int, separator rune) bool {
	return slices.ContainsFunc(records, func(r record) bool {
		return slices.ContainsFunc(columns, func(column int) bool {
			cell := r.cell(column)
			return strings.Count(cell, ",") == 1 && !strings.Contains(cell, ".") && numberLike.MatchString(cell) &&
				(separator == ';' || !thousandLike.MatchString(cell))
		})
	})
}
