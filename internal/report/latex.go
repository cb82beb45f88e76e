package report

import (
	"fmt"
	"io"
	"math"
	"strings"
)

// Widths are in ems of the tables' small type. The text of a plain article is 35.5 of them wide, or more.
const (
	textWidth      = 35.0
	columnGap      = 1.3
	widestLearner  = 12.0
	widestHeading  = 8.0
	mostTableLines = 32
)

// writeLaTeX writes each grid as tables that fit the page of a plain article, and that need only booktabs.
// They do not float, so there may be any number of them, and the file may also be read inside a float.
func (s *summary) writeLaTeX(w io.Writer) error {
	var b strings.Builder
	b.WriteString("% Means over seeds. Needs \\usepackage{booktabs}.\n")
	var longest float64
	for _, learner := range s.Plan.Learners {
		longest = max(longest, estimateWidth(learner.Name))
	}
	learnerWidth := min(max(longest, estimateWidth("Learner")), widestLearner)
	for _, measure := range s.askedMeasures() {
		for _, g := range s.grids(measure) {
			tables := latexTables(g, learnerWidth)
			for i, t := range tables {
				caption := s.latexCaption(g)
				if len(tables) > 1 {
					caption += fmt.Sprintf(" Part %d of %d.", i+1, len(tables))
				}
				t.write(&b, caption)
			}
		}
	}
	_, err := io.WriteString(w, b.String())
	return err
}

// A latexTable is the rows of a grid from first up to end, in some of its columns.
type latexTable struct {
	columns      []gridColumn
	first, end   int
	learnerWidth float64
}

func latexTables(g grid, learnerWidth float64) (tables []latexTable) {
	columnWidth := func(c gridColumn) float64 { return widthOf(c) + columnGap }
	for _, columns := range pack(g.Columns, columnWidth, textWidth-learnerWidth-columnGap) {
		lines := func(c gridCell) float64 { return math.Ceil(estimateWidth(latexName(c.Learner)) / learnerWidth) }
		first := 0
		for _, rows := range pack(columns[0].Cells, lines, mostTableLines) {
			tables = append(tables, latexTable{columns, first, first + len(rows), learnerWidth})
			first += len(rows)
		}
	}
	return tables
}

// pack divides items, in order, into runs whose sizes add up to no more than the room.
func pack[Item any](items []Item, size func(Item) float64, room float64) (runs [][]Item) {
	used := math.Inf(1)
	for _, item := range items {
		if used+size(item) > room {
			runs, used = append(runs, nil), 0
		}
		runs[len(runs)-1] = append(runs[len(runs)-1], item)
		used += size(item)
	}
	return runs
}

func widthOf(column gridColumn) float64 {
	width := min(estimateWidth(column.Adversary), widestHeading)
	for _, cell := range column.Cells {
		_, cellWidth := latexCell(cell)
		width = max(width, cellWidth)
	}
	return width
}

func (t latexTable) write(b *strings.Builder, caption string) {
	b.WriteString("\n\\begin{center}\\begin{minipage}{\\linewidth}\\centering\n")
	b.WriteString("\\expandafter\\def\\csname @captype\\endcsname{table}\n")
	fmt.Fprintf(b, "\\caption{%s}\\smallskip\\small\n", caption)
	fmt.Fprintf(b, "\\begin{tabular}{l%s}\n\\toprule\nLearner", strings.Repeat("r", len(t.columns)))
	for _, column := range t.columns {
		b.WriteString(" & " + latexBox(column.Adversary, widthOf(column), "b", `\raggedleft`))
	}
	b.WriteString(" \\\\\n\\midrule\n")
	for row := t.first; row < t.end; row++ {
		b.WriteString(latexBox(t.columns[0].Cells[row].Learner, t.learnerWidth, "t", `\raggedright`))
		for _, column := range t.columns {
			text, _ := latexCell(column.Cells[row])
			b.WriteString(" & " + text)
		}
		b.WriteString(" \\\\\n")
	}
	b.WriteString("\\bottomrule\n\\end{tabular}\n\\end{minipage}\\end{center}\n")
}

// latexBox writes a name, in a box that wraps it if it may be wider than its column.
func latexBox(name string, width float64, position, ragged string) string {
	if estimateWidth(name) <= width {
		return latexText(name)
	}
	return fmt.Sprintf(`\parbox[%s]{%.1fem}{%s\strut %s\strut}`, position, width, ragged, breakable(latexName(name)))
}

// latexName shortens a name that would fill a page.
func latexName(name string) string { return shorten(name, 120) }

// latexCell returns a cell, and no less than its width.
func latexCell(c gridCell) (text string, width float64) {
	width = estimateWidth(c.Text)
	if !c.Known {
		return c.Text, width
	}
	text = strings.NewReplacer("±", `\pm`, "e-", `\mathrm{e}{-}`, "e+", `\mathrm{e}{+}`).Replace(c.Text)
	if c.AtLeast {
		text, width = `{\geq}\,`+text, width+1
	}
	text = "$" + text + "$"
	if c.Privileged {
		text, width = text+`\textsuperscript{P}`, width+0.7
	}
	if c.Unproven {
		text, width = text+`\textsuperscript{U}`, width+0.7
	}
	return text, width
}

// latexCaption explains only the marks and the intervals that the grid has.
func (s *summary) latexCaption(g grid) string {
	var intervals, atLeast, privileged, unproven bool
	for _, column := range g.Columns {
		for _, c := range column.Cells {
			intervals = intervals || strings.Contains(c.Text, "±")
			atLeast = atLeast || c.AtLeast
			privileged = privileged || (c.Known && c.Privileged)
			unproven = unproven || (c.Known && c.Unproven)
		}
	}
	caption := fmt.Sprintf("Mean certified %s over %s, at %s.",
		breakable(g.Measure), count(len(s.Plan.Seeds), "seed"), strings.ReplaceAll(latexText(g.Rules), " = ", "~=~"))
	explain := func(applies bool, sentence string) {
		if applies {
			caption += " " + sentence
		}
	}
	explain(intervals, `After $\pm$ is half the width of a 95\% interval.`)
	explain(atLeast, `$\geq$ marks a measure whose upper end is far off.`)
	explain(privileged, `\textsuperscript{P} marks a learner that saw the geometry.`)
	explain(unproven, `\textsuperscript{U} marks a learner that left the hull rule unproven.`)
	return caption
}
