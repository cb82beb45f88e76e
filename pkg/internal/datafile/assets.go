package datafile

import (
	"math"
	"slices"
	"strings"

	"gonum.org/v1/gonum/floats"
)

// The words in the names of a quote's columns.
var (
	closeWords    = []string{"close", "closing", "adjclose", "adjusted"}
	adjustedWords = []string{"adj", "adjclose", "adjusted"}
	volumeWords   = []string{"volume", "volumen", "wolumen", "dividends", "splits", "openint"}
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
		case c.index == 0 && c.isNamed([]string{"t", "n", "x", "step", "round"}) && countsRows(c.cells):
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
	switch {
	case c.kind == dates, c.isNamed(dateNames):
		return true
	case c.kind == blank:
		return false
	case c.kind != numbers:
		return c.isNamed(timeNames)
	case c.mentions(timeNames) && most(cells, isWhole):
		return true
	case c.index == 0 && c.isNamed(timeNames):
		return slices.IsSorted(cells)
	}
	return c.index == 0 && all(cells, dateNumber.MatchString)
}

func (c *column) isClose() bool {
	own := c.words()
	// In "LOW Close", the first word is a ticker.
	return c.mentions(closeWords) && !slices.Contains(own, "prev") && !slices.Contains(own, "previous") &&
		(slices.Contains(own, "close") || !c.mentions([]string{"open", "high", "low"}) || len(own) == 2 && own[1] == "adjusted")
}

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

// checkAssets refuses a column that may be no asset, unless the user chose the columns.
func (t *table) checkAssets(arePrices bool) error {
	assets := t.with(played)
	if len(assets) < 2 {
		return t.errorf("a portfolio needs at least two assets, and this file has %q, once %q are left out. "+
			"Put each asset's closes in a column of one file, or choose the columns with columns=[A,B]",
			namesOf(assets), few(namesOf(t.with(timeline, leftOut))))
	} else if t.Columns != "" {
		return nil
	}
	isQuotes := slices.ContainsFunc(assets, (*column).isClose) &&
		slices.ContainsFunc(t.with(leftOut), func(c *column) bool {
			return c.mentions(quoteWords) || c.mentions(volumeWords)
		})
	has := func(word string) bool {
		return slices.ContainsFunc(assets, func(c *column) bool { return !c.isClose() && c.mentions([]string{word}) })
	}
	hasRange := has("open") && has("high") && has("low")
	for j, c := range assets {
		var doubt string
		switch {
		case isQuotes && !c.isClose():
			doubt = "stands among quotes, and is not a close"
		case hasRange && c.mentions(quoteWords), arePrices && areOneQuote(assets[j:]):
			doubt = "seems to be part of one asset's open, high, low and close"
		case looksLikeTime(c):
			doubt = "looks like row numbers, years or dates"
		default:
			continue
		}
		return t.errorIn(0, c, "this column %s, and may be no asset: leave it out with drop=%s, "+
			"or list the assets with columns=[A,B]", doubt, c.option())
	}
	return nil
}

// areOneQuote reports whether the first four columns are an open, a high, a low and a close, in any language
// and order: one is always the highest and one the lowest, though their ranges overlap.
func areOneQuote(columns []*column) bool {
	if len(columns) < 4 || len(columns[0].values) < 3 {
		return false
	}
	quote := slices.SortedFunc(slices.Values(columns[:4]), func(a, b *column) int {
		return slices.Compare(a.values, b.values)
	})
	low, high := quote[0].values, quote[3].values
	rises, falls := false, false
	for i := range low {
		a, b := quote[1].values[i], quote[2].values[i]
		if min(a, b) < low[i] || max(a, b) > high[i] {
			return false
		}
		rises, falls = rises || a < b, falls || a > b
	}
	return (rises && falls || len(columns[0].heads) == 0) && floats.Max(low) >= floats.Min(high)
}

// countsRows reports whether the cells are 0, 1, 2, … or 1, 2, 3, ….
func countsRows(cells []string) bool { return areConsecutive(cells) && wholes(cells[:1])[0] <= 1 }

// looksLikeTime reports whole numbers that move one way as a count or a calendar does, and as prices do not.
func looksLikeTime(c *column) bool {
	values := wholes(c.cells)
	if len(values) < 3 {
		return false
	}
	if values[0] > values[len(values)-1] {
		slices.Reverse(values)
	}
	steps := floats.SubTo(make([]float64, len(values)-1), values[1:], values[:len(values)-1])
	first, least, greatest := values[0], floats.Min(steps), floats.Max(steps)
	switch {
	case least < 0 || greatest == 0:
		return false
	case all(c.cells, dateNumber.MatchString), first >= 1800 && first < 2100 && greatest == 1:
		return true
	case first <= 1 && least == 1 && greatest == 1:
		return c.index == 0 || len(values) > 3 || len(c.heads) == 0
	}
	// A spreadsheet numbers today's days from about 45000, and skips a few over a weekend.
	isSerial := first >= 2e4 && first < 6e4 && greatest <= 31
	return c.index == 0 && least > 0 && (isSerial || (len(values) >= 8 && greatest <= math.Max(50, 10*least)))
}
