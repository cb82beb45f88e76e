package report

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/dustin/go-humanize"
	"gonum.org/v1/plot"
)

// tickLabel writes a round number in full, unless that is long.
func tickLabel(value float64) string {
	if size := math.Abs(value); size >= 1e3 && size < 1e7 && value == math.Round(value) {
		return humanize.Comma(int64(value))
	}
	return trueMinus(strconv.FormatFloat(value+0, 'g', 7, 64))
}

func trueMinus(text string) string { return strings.ReplaceAll(text, "-", "−") }

var superscript = strings.NewReplacer(
	"0",
	"⁰",
	"1",
	"¹",
	"2",
	"²",
	"3",
	"³",
	"4",
	"⁴",
	"5",
	"⁵",
	"6",
	"⁶",
	"7",
	"⁷",
	"8",
	"⁸",
	"9",
	"⁹",
).Replace

// linearTicks labels three to six multiples of 1, 2 or 5 times a power of ten.
func linearTicks(low, high float64) (ticks []plot.Tick) {
	decade := math.Pow(10, math.Floor(math.Log10((high-low)/6)))
	step := 10 * decade
	for _, factor := range []float64{5, 2, 1} {
		if (high-low)/(factor*decade) <= 6 {
			step = factor * decade
		}
	}
	for k := range 8 {
		if value := (math.Ceil(low/step) + float64(k)) * step; value <= high {
			ticks = append(ticks, plot.Tick{Value: value, Label: tickLabel(value)})
		}
	}
	return ticks
}

// logTicks labels the powers of ten, and numbers between them where those are too few.
func logTicks(low, high float64) (ticks []plot.Tick) {
	decades := math.Log10(high / low)
	labelled, stride := []int{1}, int(decades/6)+1
	switch {
	case decades < 0.8:
		return linearTicks(low, high)
	case decades < 2:
		labelled = []int{1, 2, 5}
	}
	for power := int(math.Floor(math.Log10(low))); math.Pow10(power) <= high; power++ {
		for digit := 1; digit < 10; digit++ {
			tick := plot.Tick{Value: float64(digit) * math.Pow10(power)}
			if slices.Contains(labelled, digit) && power%stride == 0 {
				tick.Label = tickLabel(tick.Value)
				if len(labelled) == 1 && high >= 1e4 && power > 1 {
					tick.Label = "10" + superscript(strconv.Itoa(power))
				}
			}
			if tick.Value >= low && tick.Value <= high && (digit == 1 || stride == 1) {
				ticks = append(ticks, tick)
			}
		}
	}
	return ticks
}
