package geometry_test

import (
	"os"
	"strings"
	"testing"

	"github.com/regret-arena/arena/internal/fixture"
	"github.com/regret-arena/arena/pkg/game/geometry"
)

func example(name string) *geometry.Geometry {
	path := "../../../examples/geometries/" + name + ".yaml"
	return fixture.Must(geometry.ParseFile(path, fixture.Must(os.ReadFile(path))))
}

func TestFileMistakesNameThePlace(t *testing.T) {
	const box = "\nbox: [[-1, 1], [1, 2]]"
	for text, want := range map[string][]string{
		`map: ["x1 +* 2", "x2"]` + box:          {"f.yaml:1:12:", "unexpected"},
		`map: ["x1", "x2 * y"]` + box:           {"f.yaml:1:19:", `unknown variable "y"`},
		`map: ["x1", "x3"]` + box:               {"f.yaml:1:14:", `unknown variable "x3"`},
		`map: ["abs(x1)", "x2"]` + box:          {"f.yaml:1:8:", "not smooth"},
		`map: ["x1"]` + box:                     {"f.yaml:1:6:", "not square"},
		`map: ["x1^2", "x2"]` + box:             {"f.yaml:1:6:", "singular at x1 = 0"},
		`map: ["(x1 - 0.3)^3", "x2"]` + box:     {"f.yaml:1:6:", "singular at x1 = 0.3"},
		`map: ["x1 + x2", "x1 + x2"]` + box:     {"f.yaml:1:6:", "singular"},
		`map: ["x1", "sqrt(x2 - 1)"]` + box:     {"f.yaml:1:13:", "not finite", "x2 = 1"},
		`map: ["1 / (x1 - 0.3)", "x2"]` + box:   {"f.yaml:1:", "not finite at x1 = 0.3"},
		`maps: ["x1", "x2"]` + box:              {"f.yaml:1:1:", `"map"`},
		"map: [x1]\nbox: [[1, 0]]":              {"f.yaml:2:7:", "lower end first"},
		"map: [x1]\nbox: [[0,5, 1]]":            {"f.yaml:2:7:", "a point for decimals"},
		"map: [x1\nbox: [[0, 1]]":               {"f.yaml:"},
		"":                                      {"f.yaml:1:1:", "needs the keys"},
		strings.Repeat("# a comment\n", 10_000): {"past the limit"},
	} {
		_, err := geometry.ParseFile("f.yaml", []byte(text))
		fixture.Error(t, err, want...)
	}
}

func TestAFileSavedOnWindowsReadsTheSame(t *testing.T) {
	const text = "# A shear\n\nmap:\n  - x1\n  - x2 + x1^2 / 2\nbox: [[-1, 1], [-1, 1]]\n"
	g := fixture.Must(geometry.ParseFile("f.yaml", []byte("\uFEFF"+strings.ReplaceAll(text, "\n", "\r\n"))))
	fixture.Same(t, "the map", g.Map(), example("shear").Map())
}
