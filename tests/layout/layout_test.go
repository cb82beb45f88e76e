// Package layout_test holds the source to what docs/architecture.md says of it.
package layout_test

import (
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/regret-arena/arena/internal/fixture"
)

const module = "github.com/regret-arena/arena/"

var repository = os.DirFS("../..")

// sources parses the product's Go files, by their paths. It leaves out tests, examples and scripts.
func sources(t *testing.T) (map[string]*ast.File, *token.FileSet) {
	t.Helper()
	files, positions := map[string]*ast.File{}, token.NewFileSet()
	for _, top := range []string{"base", "cmd", "gen", "internal", "pkg"} {
		fixture.Check(fs.WalkDir(repository, top, func(name string, _ fs.DirEntry, err error) error {
			if err == nil && strings.HasSuffix(name, ".go") && !strings.HasSuffix(name, "_test.go") {
				files[name], err = parser.ParseFile(positions, name, fixture.Must(fs.ReadFile(repository, name)), 0)
			}
			return err
		}))
	}
	return files, positions
}

// rows returns the row of each package in the table of packages.
func rows() map[string]int {
	page := string(fixture.Must(fs.ReadFile(repository, "docs/architecture.md")))
	_, section, _ := strings.Cut(page, "## Packages")
	section, _, _ = strings.Cut(section, "\n## ")
	rowOf := map[string]int{}
	for row, line := range regexp.MustCompile("(?m)^\\| `[^|]*").FindAllString(section, -1) {
		for _, name := range regexp.MustCompile("`([^`]*)`").FindAllStringSubmatch(line, -1) {
			rowOf[name[1]] = row
		}
	}
	return rowOf
}

// mayImport reports whether the table allows an import. The library never imports the tool.
func mayImport(rowOf map[string]int, from, to string) bool {
	inTool := func(name string) bool { return strings.HasPrefix(name, "internal/") || strings.HasPrefix(name, "cmd/") }
	return rowOf[to] > rowOf[from] && (inTool(from) || !inTool(to))
}

func TestImportsRunDownTheTable(t *testing.T) {
	rowOf := rows()
	files, _ := sources(t)
	exists := map[string]bool{}
	for name, file := range files {
		from := path.Dir(name)
		exists[from] = true
		if _, listed := rowOf[from]; !listed {
			t.Errorf("%s is not in the table", from)
		}
		for _, spec := range file.Imports {
			to, ours := strings.CutPrefix(fixture.Must(strconv.Unquote(spec.Path.Value)), module)
			if ours && !mayImport(rowOf, from, to) {
				t.Errorf("%s imports %s, which is not below it", name, to)
			}
		}
	}
	for name := range rowOf {
		fixture.Same(t, name+" exists", exists[name], true)
	}
	fixture.Same(t, "an import upwards is allowed", mayImport(rowOf, "pkg/game", "pkg/match"), false)
	fixture.Same(t, "the library may import the tool", mayImport(rowOf, "pkg/match", "internal/rule"), false)
}

// The header of an if or a switch may declare variables, or keep a call's error. It may change nothing else.
func TestNoChangeOfStateHidesInAHeader(t *testing.T) {
	files, positions := sources(t)
	for _, file := range files {
		for node := range ast.Preorder(file) {
			var header ast.Stmt
			switch statement := node.(type) {
			case *ast.IfStmt:
				header = statement.Init
			case *ast.SwitchStmt:
				header = statement.Init
			}
			if header != nil && !declaresOrKeepsError(header) {
				t.Errorf("%s: give this statement a line of its own", positions.Position(header.Pos()))
			}
		}
	}
}

func declaresOrKeepsError(statement ast.Stmt) bool {
	assignment, ok := statement.(*ast.AssignStmt)
	if !ok {
		return false
	}
	last, _ := assignment.Lhs[len(assignment.Lhs)-1].(*ast.Ident)
	return assignment.Tok == token.DEFINE || (last != nil && last.Name == "err")
}
