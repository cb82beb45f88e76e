package report

import (
	"fmt"
	"io"
	"strings"

	"github.com/regret-arena/arena/internal/stats"
)

// The grids of other rules are in summary.csv.
const maxGrids = 24

func (s *summary) gridRules() []int {
	rules := s.DistinctRules()
	return rules[:min(len(rules), maxGrids)]
}

// latexText keeps a name as text, and keeps a bracket from being read as an optional argument.
var latexText = strings.NewReplacer(
	`\`, `\textbackslash{}`, `{`, `\{`, `}`, `\}`, `$`, `\$`, `&`, `\&`, `#`, `\#`, `%`, `\%`, `_`, `\_`,
	`^`, `\textasciicircum{}`, `~`, `\textasciitilde{}`, `<`, `\textless{}`, `>`, `\textgreater{}`, `|`, `\textbar{}`,
	`[`, `{[}`, `]`, `{]}`, `*`, `{*}`, `-`, `{-}`, "`", `\textasciigrave{}`, `"`, `\texttt{"}`,
).Replace

// writeLaTeX writes each grid as a tabular that needs only the booktabs package.
func (s *summary) writeLaTeX(w io.Writer) error {
	var b strings.Builder
	fmt.Fprintf(
		&b,
		"%% Mean certified regret over %d seeds, with 95%% intervals. Needs \\usepackage{booktabs}.\n",
		len(s.Plan.Seeds),
	)
	for _, rules := range s.gridRules() {
		columns := len(s.Plan.Adversaries)
		fmt.Fprintf(&b, "\n\\begin{tabular}{l%s}\n\\toprule\n", strings.Repeat("r", columns))
		fmt.Fprintf(&b, "\\multicolumn{%d}{l}{%s} \\\\\nLearner", columns+1, latexText(s.Plan.Rules[rules].Describe()))
		for _, adversary := range s.Plan.Adversaries {
			b.WriteString(" & " + latexText(adversary.Name))
		}
		b.WriteString(" \\\\\n\\midrule\n")
		for learner, p := range s.Plan.Learners {
			b.WriteString(latexText(p.Name))
			for adversary := range columns {
				c := s.At(learner, adversary, rules)
				text := cellText(c)
				if c.Whole() {
					text = "$" + strings.NewReplacer("±", `\pm`, "e", `\mathrm{e}`).
						Replace(text) +
						"$" + marks(
						c,
						`\textsuperscript{P}`,
						`\textsuperscript{U}`,
					)
				}
				b.WriteString(" & " + text)
			}
			b.WriteString(" \\\\\n")
		}
		b.WriteString("\\bottomrule\n\\end{tabular}\n")
	}
	_, err := io.WriteString(w, b.String())
	return err
}

// marks flags a cell whose learner saw the geometry, or left the hull rule unproven.
func marks(c *stats.Cell, privileged, unproven string) (text string) {
	if c.Privileged {
		text += privileged
	}
	if c.Unproven {
		text += unproven
	}
	return text
}
