package cli

import (
	"fmt"
	"io"
	"slices"
	"strings"
)

// quoteMark starts each line that a player may have written, so that none can pass for the arena's own.
const quoteMark = "| "

// quote marks each line of a fault's message. Of a long one it keeps the first lines and the last.
func quote(message string) string {
	const first, last = 2, 14
	lines := strings.Split(strings.TrimSpace(message), "\n")
	if more := len(lines) - first - last; more > 1 {
		lines = slices.Replace(lines, first, first+more, fmt.Sprintf("… %d more lines", more))
	}
	for i, line := range lines {
		lines[i] = quoteMark + shorten(line)
	}
	return strings.Join(lines, "\n")
}

// shorten cuts a line that is too long to read.
func shorten(line string) string {
	const longest = 300
	if letters := []rune(line); len(letters) > longest {
		return string(letters[:longest]) + "…"
	}
	return line
}

// A quotingWriter marks each line that players print. Several may print at once, so every write ends its line.
type quotingWriter struct{ to io.Writer }

func (w quotingWriter) Write(text []byte) (int, error) {
	var quoted strings.Builder
	for line := range strings.FieldsFuncSeq(printable(string(text)), func(r rune) bool { return r == '\n' }) {
		quoted.WriteString(quoteMark + line + "\n")
	}
	_, err := io.WriteString(w.to, quoted.String())
	return len(text), err
}
