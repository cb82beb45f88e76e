package datafile

import (
	"slices"
	"strings"

	"gonum.org/v1/gonum/floats"
)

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
	names := map[string]bool{}
	for _, c := range assets {
		names[strings.Join(c.words(), " ")] = true
	}
	for j, c := range assets {
		var doubt string
		switch {
		case isQuotes && !c.isClose():
			doubt = "stands among quotes without being a close"
		case hasRange && c.mentions(quoteWords), arePrices && j == 0 && areOneQuote(assets):
			doubt = "seems to be part of one asset's open, high, low and close"
		case c.isNamed([]string{"vol", "dividend", "turnover"}), c.isQuoteOf(names):
			doubt = "has the name of a part of a quote"
		case looksLikeTime(c):
			doubt = "looks like row numbers, years or dates"
		default:
			continue
		}
		return t.errorIn(0, c, "this column %s, so it may be no asset: leave it out with drop=%s, "+
			"or list the assets with columns=[A,B]", doubt, c.option())
	}
	return nil
}

// isQuoteOf reports a name such as "ACME High", where there is a column ACME.
func (c *column) isQuoteOf(names map[string]bool) bool {
	rest := slices.DeleteFunc(c.words(), func(word string) bool { return slices.Contains(quoteWords, word) })
	return len(rest) > 0 && c.mentions(quoteWords) && names[strings.Join(rest, " ")]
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
	return rises && falls && floats.Max(low) > floats.Min(high)
}

// looksLikeTime reports whole numbers that move one way as a count or a calendar does, and as prices do not.
func looksLikeTime(c *column) bool {
	if c.index == 0 && len(c.cells) > 2 && isMonotone(c.cells) &&
		(slices.Equal(c.heads, []string{"t"}) || (c.isNamed(counterNames) && all(c.cells, isWhole))) {
		return true
	}
	values := wholes(c.cells)
	if len(values) < 2 {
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
	case len(values) < 3:
		return false
	case first <= 1 && least == 1 && greatest == 1:
		return c.index == 0 || len(values) > 3 || len(c.heads) == 0
	}
	// A spreadsheet numbers today's days from about 45000, and skips a few over a weekend.
	isSerial := first >= 2e4 && first < 6e4 && greatest <= 31
	return c.index == 0 && least > 0 && (isSerial || (len(values) >= 8 && greatest <= max(50, 10*least)))
}
