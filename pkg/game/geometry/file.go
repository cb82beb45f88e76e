package geometry

import (
	"bytes"
	"errors"
	"fmt"

	"github.com/goccy/go-yaml"
	"github.com/goccy/go-yaml/ast"
	"github.com/goccy/go-yaml/parser"
	"github.com/goccy/go-yaml/token"

	"github.com/regret-arena/arena/pkg/game/domain"
	"github.com/regret-arena/arena/pkg/game/vec"
	"github.com/regret-arena/arena/pkg/internal/formula"
	"github.com/regret-arena/arena/pkg/internal/suggest"
)

const maxFileSize = 64 << 10

// ParseFile reads a Formula from a geometry file, which is YAML:
//
//	map: ["exp(x1) * cos(x2)", "exp(x1) * sin(x2)"]
//	box: [[0, ln(3)], [pi/6, pi/3]]
//
// Errors start with the name, the line and the column.
func ParseFile(name string, content []byte) (*Geometry, error) {
	if len(content) > maxFileSize {
		return nil, fmt.Errorf("%s: a geometry file of %d bytes is %w of %d", name, len(content), domain.ErrTooLarge, maxFileSize)
	}
	f := &file{name: name}
	if err := f.split(bytes.TrimPrefix(content, []byte("\uFEFF"))); err != nil {
		return nil, err
	}
	box, err := f.readBox()
	if err != nil {
		return nil, err
	}
	m, err := f.readMap(box)
	if err != nil {
		return nil, err
	}
	g, err := New(m)
	if fault, ok := errors.AsType[*placeError](err); ok && fault.coordinate > 0 {
		return nil, f.errorAt(f.coordinates.Values[fault.coordinate-1], err)
	} else if err != nil {
		return nil, f.errorAt(f.coordinates, err)
	}
	return g, nil
}

type file struct {
	name             string
	coordinates, box *ast.SequenceNode
}

func (f *file) errorAt(node ast.Node, err error) error {
	place := *node.GetToken().Position
	if inside, ok := errors.AsType[*formula.Error](err); ok {
		place.Column += inside.Offset
		if kind := node.GetToken().Type; kind == token.DoubleQuoteType || kind == token.SingleQuoteType {
			place.Column++
		}
	}
	return fmt.Errorf("%s:%d:%d: %w", f.name, place.Line, place.Column, err)
}

// split finds the file's two lists.
func (f *file) split(content []byte) error {
	tree, err := parser.ParseBytes(content, 0)
	if syntax, ok := errors.AsType[yaml.Error](err); ok {
		place := syntax.GetToken().Position
		return fmt.Errorf("%s:%d:%d: %s", f.name, place.Line, place.Column, syntax.GetMessage())
	} else if err != nil {
		return fmt.Errorf("%s: %w", f.name, err)
	}
	lists := map[string]**ast.SequenceNode{"map": &f.coordinates, "box": &f.box}
	for _, document := range tree.Docs {
		top, ok := document.Body.(*ast.MappingNode)
		if !ok {
			continue
		}
		for _, entry := range top.Values {
			key := entry.Key.GetToken().Value
			list := lists[key]
			if list == nil {
				return f.errorAt(entry.Key, suggest.Unknown("key", key, []string{"map", "box"}))
			} else if *list != nil {
				return f.errorAt(entry.Key, fmt.Errorf("%s is given twice", key))
			}
			if *list, ok = entry.Value.(*ast.SequenceNode); !ok {
				return f.errorAt(entry.Key, fmt.Errorf("%s must be a list", key))
			}
		}
	}
	if f.coordinates == nil || f.box == nil {
		return fmt.Errorf(`%s:1:1: a geometry file needs the keys "map", a list of expressions, and "box", a list of [lower, upper]`, f.name)
	}
	return nil
}

// expression returns a scalar as it was typed, whether or not YAML takes it for a number.
func expression(node ast.Node) (string, error) {
	switch n := node.(type) {
	case *ast.LiteralNode:
		return n.Value.Value, nil
	case *ast.StringNode, *ast.IntegerNode, *ast.FloatNode:
		return n.GetToken().Value, nil
	}
	return "", errors.New("expected a number or an expression")
}

func (f *file) readBox() (domain.Box, error) {
	box := domain.Box{Dim: len(f.box.Values)}
	if box.Dim < 1 || box.Dim > maxTypedDimension {
		return box, f.errorAt(f.box, fmt.Errorf("the box has %d ranges, and must have 1 to %d", box.Dim, maxTypedDimension))
	}
	for i, node := range f.box.Values {
		pair, ok := node.(*ast.SequenceNode)
		if !ok || len(pair.Values) != 2 {
			return box, f.errorAt(node, fmt.Errorf("the range of x%d must be [lower, upper], with a point for decimals", i+1))
		}
		var ends [2]float64
		for k, end := range pair.Values {
			text, err := expression(end)
			if err == nil {
				ends[k], err = formula.Evaluate(text, nil)
			}
			if err != nil {
				return box, f.errorAt(end, err)
			}
		}
		if ends[0] >= ends[1] || !vec.Finite(ends[1]-ends[0]) {
			return box, f.errorAt(node, fmt.Errorf("the range of x%d is %v, and must be finite, with the lower end first", i+1, ends))
		}
		box.Lower, box.Upper = append(box.Lower, ends[0]), append(box.Upper, ends[1])
	}
	return box, nil
}

func (f *file) readMap(box domain.Box) (Formula, error) {
	m := Formula{Box: box}
	if len(f.coordinates.Values) != box.Dim {
		return m, f.errorAt(f.coordinates, notSquare(len(f.coordinates.Values), box.Dim))
	}
	for _, node := range f.coordinates.Values {
		text, err := expression(node)
		if err == nil {
			_, err = formula.ParseSmooth(text, variableNames(box.Dim))
		}
		if err != nil {
			return m, f.errorAt(node, err)
		}
		m.Coordinates = append(m.Coordinates, text)
	}
	return m, nil
}
