package datafile

import (
	"regexp"
	"slices"
	"strings"
)

var (
	closeWords    = []string{"close", "closing", "adjclose", "adjusted"}
	adjustedWords = []string{"adj", "adjclose", "adjusted"}
	volumeWords   = []string{"volume", "volumen", "wolumen", "dividends", "splits", "openint"}
	// stepNames are tickers too, unless their column comes first and counts the rows.
	stepNames = []string{"t", "n", "x", "step", "round"}
	// quoteWords may also be tickers or parts of a fund's name, so they count only beside a close.
	quoteWords = []string{
		"open", "high", "low", "vol", "dividend", "split", "gains", "change", "prev", "previous", "turnover", "vwap",
	}
)

// assignMarketRoles takes each column that the user has not spoken for as time, an asset, or neither.
func (t *table) assignMarketRoles() {
	for _, c := range t.with(undecided) {
		switch {
		case c.isMarketTime():
			c.role = timeline
		case t.Columns != "", c.kind == prose, c.kind == truths, c.isIndex(), c.mentions(volumeWords):
			c.role = leftOut
		case c.index == 0 && c.isNamed(stepNames) && countsRows(c.cells):
			c.role = leftOut
		default:
			c.role = played
		}
	}
	if t.Columns == "" {
		t.keepOnlyCloses()
	}
}

// isMarketTime goes by the cells as well as the name, since DAY and YEAR are tickers too.
func (c *column) isMarketTime() bool {
	cells := slices.DeleteFunc(slices.Clone(c.cells), isMissing)
	// "Fiscal year" and "day number" are times. "10 Year" and "Time Warner" are assets.
	name := strings.Join(c.words(), " ")
	isTimeName := c.isNamed(timeNames) || (timeInName.MatchString(name) && !hasDigit(name))
	switch {
	case c.kind == dates, c.isNamed(dateNames):
		return true
	case c.kind == blank:
		return false
	case isTimeName && (c.kind != numbers || most(cells, isWhole)):
		return true
	case c.index == 0:
		return all(cells, dateNumber.MatchString) || (isTimeName && isMonotone(cells))
	}
	// Further on, ten digits are more often a count of shares than Unix time.
	return len(cells) > 1 &&
		all(cells, func(cell string) bool { return len(cell) <= 8 && dateNumber.MatchString(cell) })
}

var timeInName = regexp.MustCompile(`\b(` + strings.Join(timeNames, "|") + `)( (number|no|index|of .*))?$`)

// isMonotone reports whether the cells are numbers that only rise, or only fall.
func isMonotone(cells []string) bool {
	values := make([]float64, len(cells))
	for i, cell := range cells {
		values[i], _ = parseNumber(cell, strings.Contains(cell, ","))
	}
	if !slices.IsSorted(values) {
		slices.Reverse(values)
	}
	return slices.IsSorted(values)
}

func (c *column) isClose() bool {
	name := strings.Join(c.words(), " ")
	return c.mentions(closeWords) && !notQuiteClose.MatchString(name)
}

var notQuiteClose = regexp.MustCompile(`\b(prev|previous) clos|\badjusted (open|high|low)\b`)

// asset returns what a close's name says of whose it is.
func (c *column) asset() string {
	return strings.Join(slices.DeleteFunc(c.words(), func(word string) bool {
		return slices.Contains(closeWords, word) || word == "adj" || word == "price" || word == "last"
	}), " ")
}

// keepOnlyCloses leaves out the rest of a quote, and a close that has an adjusted one beside it.
func (t *table) keepOnlyCloses() {
	adjusted := map[string]bool{}
	for _, c := range t.with(played) {
		if c.isClose() {
			adjusted[c.asset()] = adjusted[c.asset()] || c.mentions(adjustedWords)
		}
	}
	_, hasBareClose := adjusted[""]
	for _, c := range t.with(played) {
		if c.isClose() {
			if adjusted[c.asset()] && !c.mentions(adjustedWords) {
				c.role = leftOut
			}
		} else if len(adjusted) > 0 && c.mentions(quoteWords) && (hasBareClose || len(c.words()) > 1) {
			c.role = leftOut
		}
	}
}
