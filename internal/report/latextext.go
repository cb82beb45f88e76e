package report

import (
	"fmt"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// latexSymbols writes, in ASCII and with no package, each character that is not itself in LaTeX.
// Braces keep a bracket or a star from being read as an argument, and hyphens from joining into a dash.
var latexSymbols = func() map[rune]string {
	symbols := map[rune]string{
		'\\': `\textbackslash{}`, '{': `\{`, '}': `\}`, '$': `\$`, '&': `\&`, '#': `\#`, '%': `\%`, '_': `\_`,
		'^': `\textasciicircum{}`, '~': `\textasciitilde{}`, '<': `\textless{}`, '>': `\textgreater{}`,
		'|': `\textbar{}`, '[': `{[}`, ']': `{]}`, '*': `{*}`, '-': `{-}`, '`': `\textasciigrave{}`, '"': `\texttt{"}`,
		'ß': `\ss{}`, 'æ': `\ae{}`, 'Æ': `\AE{}`, 'œ': `\oe{}`, 'Œ': `\OE{}`, 'ø': `\o{}`, 'Ø': `\O{}`, 'ł': `\l{}`,
		'Ł': `\L{}`, 'ı': `\i{}`, '–': `{--}`, '—': `{---}`, '‘': "{`}", '’': `{'}`, '“': "{``}", '”': `{''}`,
		'…': `\dots{}`, '⁄': `/`,
	}
	addMath := func(characters, commands string) {
		for i, r := range []rune(characters) {
			symbols[r] = "$" + strings.Fields(commands)[i] + "$"
		}
	}
	addMath("αβγδεζηθικλμνξοπρςστυφχψω", `\alpha \beta \gamma \delta \varepsilon \zeta \eta \theta \iota \kappa
		\lambda \mu \nu \xi o \pi \rho \varsigma \sigma \tau \upsilon \varphi \chi \psi \omega`)
	addMath("ΓΔΘΛΞΠΣΥΦΨΩ", `\Gamma \Delta \Theta \Lambda \Xi \Pi \Sigma \Upsilon \Phi \Psi \Omega`)
	addMath("ϵϑϕϱϖℓ", `\epsilon \vartheta \phi \varrho \varpi \ell`)
	addMath(
		"√±×·−≤≥≠≈∞→∇∂‖°′",
		`\surd \pm \times \cdot - \leq \geq \neq \approx \infty \to \nabla \partial \| ^\circ '`,
	)
	addMath("⁰¹²³⁴⁵⁶⁷⁸⁹⁻₀₁₂₃₄₅₆₇₈₉", `^0 ^1 ^2 ^3 ^4 ^5 ^6 ^7 ^8 ^9 ^- _0 _1 _2 _3 _4 _5 _6 _7 _8 _9`)
	// The other Greek capitals look like Latin ones.
	for i, r := range []rune("ΑΒΕΖΗΙΚΜΝΟΡΤΧ") {
		symbols[r] = string("ABEZHIKMNOPTX"[i])
	}
	return symbols
}()

// latexAccents has the command for each combining mark.
var latexAccents = map[rune]string{
	'\u0300': "`", '\u0301': `'`, '\u0302': `^`, '\u0303': `~`, '\u0304': `=`, '\u0306': `u`, '\u0307': `.`,
	'\u0308': `"`, '\u030a': `r`, '\u030b': `H`, '\u030c': `v`, '\u0323': `d`, '\u0327': `c`,
}

// latexLetters writes each character of a text. One that LaTeX's own fonts lack is given by its code point.
func latexLetters(text string) (letters []string) {
	for _, r := range norm.NFC.String(text) {
		parts := []rune{r}
		if latexSymbols[r] == "" {
			parts = []rune(norm.NFKD.String(string(r)))
		}
		for _, part := range parts {
			last := len(letters) - 1
			switch {
			case latexSymbols[part] != "":
				letters = append(letters, latexSymbols[part])
			case unicode.IsSpace(part):
				letters = append(letters, " ")
			case part < unicode.MaxASCII && unicode.IsPrint(part):
				letters = append(letters, string(part))
			case latexAccents[part] != "" && last >= 0:
				letters[last] = accented(letters[last], part)
			default:
				letters = append(letters, fmt.Sprintf("{[}U+%04X{]}", part))
			}
		}
	}
	return letters
}

// accented puts a mark on a letter. A Greek letter is set as mathematics, whose accents are others.
func accented(letter string, mark rune) string {
	symbol, isMath := strings.CutPrefix(letter, "$")
	if !isMath {
		return fmt.Sprintf(`\%s{%s}`, latexAccents[mark], letter)
	}
	command := map[rune]string{
		'\u0300': "grave", '\u0301': "acute", '\u0302': "hat", '\u0303': "tilde", '\u0304': "bar",
		'\u0306': "breve", '\u0307': "dot", '\u0308': "ddot", '\u030c': "check",
	}[mark]
	if command == "" {
		return letter
	}
	return fmt.Sprintf(`$\%s{%s}$`, command, strings.TrimSuffix(symbol, "$"))
}

// latexText keeps a name as text.
func latexText(text string) string { return strings.Join(latexLetters(text), "") }

// breakable is latexText that can break after any punctuation, and within a long word.
func breakable(text string) string {
	const longestWord = 4
	separators := ":,=/"
	var b strings.Builder
	run := 0
	for _, letter := range latexLetters(text) {
		b.WriteString(letter)
		run++
		switch {
		case letter == " ":
			run = 0
		case len(letter) > 1 || strings.Contains(separators, letter):
			b.WriteString(`\allowbreak{}`)
			run = 0
		case run == longestWord:
			b.WriteString(`\penalty500{}`)
			run = 0
		}
	}
	return b.String()
}

// estimateWidth returns no less than the width of a text, in ems.
func estimateWidth(text string) (width float64) {
	narrow, middling := " .,:;iljft()", "0123456789/abcdeghknopqrsuvxyz"
	for _, letter := range latexLetters(text) {
		switch {
		case strings.HasPrefix(letter, "{[}U+"):
			width += 5.5
		case letter == `$\pm$` || letter == "{-}":
			width += 0.8
		case strings.Contains(narrow, letter):
			width += 0.4
		case len(letter) == 1 && strings.Contains(middling, letter):
			width += 0.56
		default:
			width += 1.03
		}
	}
	return width
}
