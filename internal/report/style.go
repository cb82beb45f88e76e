package report

import (
	_ "embed"
	"html/template"
)

// Style is the style sheet of the arena's pages, for light and dark screens, phones and A4.
//
//go:embed page/style.css
var Style template.CSS
