package cli

import (
	"fmt"
	"io"
	"strconv"
	"strings"
	"unicode"

	"github.com/regret-arena/arena/internal/report"
)

// printable keeps a player's or a user's text from steering the terminal.
func printable(text string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case r == '\r':
			return -1
		case unicode.IsControl(r) && r != '\n' && r != '\t':
			return unicode.ReplacementChar
		}
		return r
	}, text)
}

// A sheet is a title and labelled lines.
type sheet struct{ strings.Builder }

const labelWidth = 11

func (s *sheet) title(format string, args ...any) { fmt.Fprintf(s, format+"\n\n", args...) }

func (s *sheet) line(label, format string, args ...any) {
	text := strings.ReplaceAll(fmt.Sprintf(format, args...), "\n", "\n"+strings.Repeat(" ", 2+labelWidth))
	fmt.Fprintf(s, "  %-*s%s\n", labelWidth, label, text)
}

func (s *sheet) writeTo(w io.Writer) error {
	_, err := io.WriteString(w, printable(s.String()))
	return err
}

// number writes enough digits to compare with a published value.
func number(x float64) string { return strconv.FormatFloat(x+0, 'g', 10, 64) }

// point writes the first few coordinates.
func point(x []float64) string {
	const shown = 8
	var parts []string
	for _, value := range x[:min(len(x), shown)] {
		parts = append(parts, strconv.FormatFloat(value+0, 'g', 6, 64))
	}
	if len(x) > shown {
		parts = append(parts, "…")
	}
	return "(" + strings.Join(parts, ", ") + ")"
}

// allowance writes a regret's allowance for rounding, if it is large enough to
// change the digits that number writes.
func allowance(regret, rounding float64) string {
	if !report.Blurs(rounding, regret, 10) {
		return ""
	}
	return " ± " + report.FormatRounding(rounding) + " for rounding"
}
