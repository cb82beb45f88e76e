package datafile

import (
	"cmp"
	"slices"
	"strings"
)

var (
	// dateNames are never those of an asset or a feature.
	dateNames = []string{"date", "datetime", "timestamp"}
	// calendarUnits and clockUnits go from the longest to the shortest.
	calendarUnits = []string{"year", "quarter", "month", "week", "period", "day"}
	clockUnits    = []string{"hour", "minute", "second", "time"}
	timeNames     = slices.Concat(dateNames, calendarUnits, clockUnits,
		[]string{"dates", "datum", "fecha", "yyyymm", "yyyymmdd", "hhmm", "hhmmss", "weekday"})
)

// timeColumns returns the columns that order the rows, the most significant first:
// a date and its time of day, or else parts such as a year and a month.
func (t *table) timeColumns() (columns []*column) {
	rest := t.with(timeline)
	move := func(is func(*column) bool) {
		if i := slices.IndexFunc(rest, is); i >= 0 {
			columns = append(columns, rest[i])
			rest = slices.Delete(rest, i, i+1)
		}
	}
	isClock := func(c *column) bool { return clock.MatchString(c.cells[0]) }
	move(func(c *column) bool {
		return (c.kind == dates && !isClock(c)) || c.mentions(dateNames) || compactDate.MatchString(c.cells[0])
	})
	units := clockUnits
	if columns == nil {
		units = slices.Concat(calendarUnits, clockUnits)
	}
	for _, unit := range units {
		move(func(c *column) bool { return c.mentions([]string{unit}) && (c.kind != dates || isClock(c)) })
	}
	move(isClock)
	if columns == nil {
		return rest[:min(len(rest), 1)]
	}
	return columns
}

// A reading is one way to take the timeline: each row's place in time, as a number for each column, and in words.
type reading struct {
	keys  [][]float64
	dates []string
}

func (t *table) readTimeline(columns []*column, dayFirst bool) (reading, error) {
	r := reading{make([][]float64, len(t.lines)), make([]string, len(t.lines))}
	for _, c := range columns {
		// Numbers that are no dates, such as a spreadsheet's or a count of days, give an order all the same.
		counts := c.kind == numbers && !all(c.cells, dateNumber.MatchString)
		for i, cell := range c.cells {
			key, ok := 0.0, false
			date := shorten(cell)
			if counts {
				key, ok = parseNumber(cell, strings.Contains(cell, ","))
			} else if moment, isDate := parseDate(cell, dayFirst); isDate {
				key, date, ok = float64(moment.UnixMicro()), formatDate(moment, cell), true
			}
			if !ok {
				return reading{}, t.notADate(i, c)
			}
			r.keys[i] = append(r.keys[i], key)
			r.dates[i] = strings.TrimSpace(r.dates[i] + " " + date)
		}
	}
	return r, nil
}

// order returns the rows from the oldest, and whether the file has them in that order or its reverse.
func (r reading) order() (rows []int, monotone bool) {
	for i := range r.keys {
		rows = append(rows, i)
	}
	byTime := func(i, j int) int { return slices.Compare(r.keys[i], r.keys[j]) }
	if slices.IsSortedFunc(rows, byTime) {
		return rows, true
	}
	slices.Reverse(rows)
	if slices.IsSortedFunc(rows, byTime) {
		return rows, true
	}
	slices.SortFunc(rows, func(i, j int) int { return cmp.Or(byTime(i, j), i-j) })
	return rows, false
}

// chooseReading decides whether the day or the month comes first, where that matters.
func (t *table) chooseReading(columns []*column) (reading, error) {
	c := columns[0]
	if t.Dates != "" || !dayAndMonth.MatchString(c.cells[0]) {
		return t.readTimeline(columns, t.Dates == DayFirst)
	}
	dayFirst, dayErr := t.readTimeline(columns, true)
	monthFirst, monthErr := t.readTimeline(columns, false)
	if dayErr != nil && monthErr != nil {
		if i := slices.IndexFunc(c.cells, func(cell string) bool { return !isDate(cell) }); i >= 0 {
			return reading{}, t.notADate(i, c)
		}
		if len(columns) > 1 {
			return reading{}, dayErr
		}
		return reading{}, t.errorIn(0, c, "some of these dates start with the day, and some with the month: mend them")
	} else if dayErr != nil {
		return monthFirst, nil
	}
	// Where dates are written with dots, the day comes first.
	if monthErr != nil || strings.Contains(dayAndMonth.FindString(c.cells[0]), ".") {
		return dayFirst, nil
	}
	byDay, dayMonotone := dayFirst.order()
	byMonth, monthMonotone := monthFirst.order()
	switch {
	case dayMonotone && !monthMonotone:
		return dayFirst, nil
	case monthMonotone && !dayMonotone:
		return monthFirst, nil
	case slices.Equal(byDay, byMonth):
		for i, cell := range c.cells {
			dayFirst.dates[i] = shorten(cell)
		}
		return dayFirst, nil
	}
	return reading{}, t.errorIn(0, c, "the order of the rows depends on whether the day or the month comes first in "+
		"dates such as %s: say dates=%s or dates=%s", shorten(c.cells[0]), DayFirst, MonthFirst)
}

func (t *table) notADate(i int, c *column) error {
	return t.errorIn(i, c, "%q is not a date: mend it, or play the rows as they stand with drop=%s",
		shorten(c.cells[i]), c.option())
}

// sortByTime puts the oldest row first. In a market, no two rows may have one date.
func (t *table) sortByTime(inMarket bool) error {
	columns := t.timeColumns()
	if len(columns) == 0 {
		return nil
	}
	r, err := t.chooseReading(columns)
	if err != nil {
		return err
	}
	rows, monotone := r.order()
	c := columns[0]
	if k := firstRepeat(r, rows); k > 0 && inMarket {
		return t.errorIn(
			rows[k],
			c,
			"the date %s is repeated from row %d. If each row is one asset's, name the column "+
				"that says which with asset=COLUMN. To play the rows as they stand, say drop=%s",
			r.dates[rows[k]],
			t.lines[rows[k-1]],
			c.option(),
		)
	}
	// Times of day, days of the month and years of two digits come round again, so they cannot sort the rows.
	hasWholeYear := func(cell string) bool { return wholeYear.MatchString(cell) || dateNumber.MatchString(cell) }
	if !monotone && !all(c.cells, hasWholeYear) {
		if !inMarket {
			return nil
		}
		return t.errorIn(0, c, "these dates are out of order, and have no whole year to sort them by: "+
			"write them as 2024-01-31, or play the rows as they stand with drop=%s", c.option())
	}
	t.dates = take(r.dates, rows)
	t.reordered = !slices.IsSorted(rows)
	if t.reordered {
		t.takeRows(rows)
	}
	return nil
}

// firstRepeat returns the first place in the order whose date is that of the place before, or 0.
func firstRepeat(r reading, rows []int) int {
	for k := 1; k < len(rows); k++ {
		if slices.Equal(r.keys[rows[k]], r.keys[rows[k-1]]) {
			return k
		}
	}
	return 0
}
