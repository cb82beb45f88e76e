package datafile

import (
	"fmt"
	"math"
	"regexp"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"
)

// Relatives returns each day's price relatives: its close over the last day's.
// If it is not told whether the file has prices, it refuses one that seems to.
func Relatives(f File, prices *bool) ([][]float64, error) {
	text, err := f.text()
	if err != nil {
		return nil, err
	}
	t, err := readTable(f, text)
	if err != nil {
		return nil, err
	} else if len(t.columns) < 2 {
		return nil, fmt.Errorf("%s: a portfolio needs at least two columns of numbers", f.Name)
	}
	for i, day := range t.values {
		if j := slices.IndexFunc(day, func(value float64) bool { return value <= 0 }); j >= 0 {
			return nil, t.errorIn(
				i,
				j,
				"%v is not positive, as a price or a price relative must be (a return of -2%% is the relative 0.98)",
				day[j],
			)
		}
	}
	if err := t.checkOrder(); err != nil {
		return nil, err
	}
	switch {
	case prices == nil:
		return t.values, t.checkNotPrices()
	case !*prices:
		return t.values, nil
	case len(t.values) < 2:
		return nil, fmt.Errorf("%s: a price relative needs two days of prices", f.Name)
	}
	for i, day := range slices.Backward(t.values[1:]) {
		floats.Div(day, t.values[i])
	}
	return t.values[1:], nil
}

var yearFirst = regexp.MustCompile(`^\d{4}[-/.]?\d\d[-/.]?\d\d`)

// checkOrder refuses days that run backwards, where the dates' form lets it tell.
func (t *table) checkOrder() error {
	for i := 1; i < len(t.records) && t.dates >= 0; i++ {
		earlier, later := yearFirst.FindString(
			t.records[i-1].cell(t.dates),
		), yearFirst.FindString(
			t.records[i].cell(t.dates),
		)
		if later != "" && later < earlier {
			return t.errorAt(t.records[i].row, t.dates, "%s comes after %s: put the oldest day first", later, earlier)
		}
	}
	return nil
}

// checkNotPrices relies on relatives lying near 1, and having no memory.
func (t *table) checkNotPrices() error {
	logs, changes := make([]float64, len(t.values)), make([]float64, len(t.values)-1)
	for j := range t.columns {
		for i, day := range t.values {
			logs[i] = math.Log(day[j])
		}
		floats.SubTo(changes, logs[1:], logs[:len(changes)])
		var reason string
		if mean := stat.Mean(logs, nil); math.Abs(mean) > math.Ln2+1e-9 {
			reason = fmt.Sprintf("it is typically %.4g", math.Exp(mean))
		} else if len(logs) >= 20 && stat.StdDev(logs, nil) > 2*stat.StdDev(changes, nil)+1e-12 {
			reason = "each day's value is close to the last day's"
		}
		if reason != "" {
			return t.errorIn(
				0,
				j,
				"this column looks like prices, not price relatives: %s. Say prices=true, or prices=false if it is as it should be",
				reason,
			)
		}
	}
	return nil
}
