package report

import (
	"bytes"
	"errors"
	"fmt"
	"image/color"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"

	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"
	"golang.org/x/sync/errgroup"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/vgpdf"
	"gonum.org/v1/plot/vg/vgsvg"

	"github.com/regret-arena/arena/internal/store"
)

const figuresFolder = "figures"

// drawFigures writes each figure as SVG and PDF.
func (s *summary) drawFigures(folder store.Folder) error {
	s.planFigures()
	if err := os.MkdirAll(folder.Path(figuresFolder), 0o777); err != nil {
		return err
	}
	var drawing errgroup.Group
	drawing.SetLimit(runtime.GOMAXPROCS(0))
	for _, f := range s.figures {
		drawing.Go(func() error { return f.render(folder) })
	}
	if err := drawing.Wait(); err != nil {
		return err
	}
	return s.removeStaleFigures(folder)
}

func (f *figure) render(folder store.Folder) error {
	d, err := layOut(f)
	if err != nil {
		return fmt.Errorf("drawing %s: %w", f.Name, err)
	}
	svg, pdf := vgsvg.New(figureWidth, d.height()), outlinedPDF{vgpdf.New(figureWidth, d.height())}
	d.draw(svg)
	d.draw(pdf)
	var drawn bytes.Buffer
	if _, err := svg.WriteTo(&drawn); err != nil {
		return err
	}
	// These two have Liberation Sans's widths, for machines that lack it.
	f.svg = bytes.ReplaceAll(
		drawn.Bytes(),
		[]byte("font-family:Liberation Sans;"),
		[]byte("font-family:Liberation Sans,Arial,Helvetica,sans-serif;"),
	)
	write := func(extension string, content io.WriterTo) error {
		return folder.Replace(filepath.Join(figuresFolder, f.Name+extension), func(w io.Writer) error {
			_, err := content.WriteTo(w)
			return err
		})
	}
	return errors.Join(write(".svg", bytes.NewReader(f.svg)), write(".pdf", pdf))
}

var figureFile = regexp.MustCompile(
	`^((?:regret-vs-[TQP]|(?:regret|calls)-by-round|path)-\d\d-[a-z0-9-]+)\.(?:svg|pdf)$`,
)

// removeStaleFigures removes an earlier report's figures, and no file of the user's.
func (s *summary) removeStaleFigures(folder store.Folder) error {
	entries, err := os.ReadDir(folder.Path(figuresFolder))
	for _, entry := range entries {
		if ours := figureFile.FindStringSubmatch(
			entry.Name(),
		); ours != nil &&
			!slices.ContainsFunc(s.figures, func(f *figure) bool { return f.Name == ours[1] }) {
			_ = os.Remove(filepath.Join(folder.Path(figuresFolder), entry.Name())) // Another writer may have.
		}
	}
	return err
}

// An outlinedPDF draws text as shapes. vgpdf's own text garbles all but ASCII,
// and embeds a whole font in every file.
type outlinedPDF struct{ *vgpdf.Canvas }

// SetColor undoes the premultiplied alpha, which vgpdf would take for a darker colour.
func (c outlinedPDF) SetColor(colour color.Color) {
	if straight, ok := colour.(color.NRGBA); ok {
		colour = color.RGBA(straight)
	}
	c.Canvas.SetColor(colour)
}

func (c outlinedPDF) FillString(face font.Face, at vg.Point, text string) {
	var buffer sfnt.Buffer
	var path vg.Path
	const em = 1024
	for _, r := range text {
		place := func(p fixed.Point26_6) vg.Point {
			return at.Add(vg.Point{X: vg.Length(p.X), Y: -vg.Length(p.Y)}.Scale(face.Font.Size / (64 * em)))
		}
		// A rune that the font lacks has index 0, which is an empty box.
		glyph, _ := face.Face.GlyphIndex(&buffer, r)
		outline, _ := face.Face.LoadGlyph(&buffer, glyph, fixed.I(em), nil)
		var pen vg.Point
		for _, segment := range outline {
			switch first, second := place(segment.Args[0]), place(segment.Args[1]); segment.Op {
			case sfnt.SegmentOpMoveTo:
				path.Move(first)
				pen = first
			case sfnt.SegmentOpLineTo:
				path.Line(first)
				pen = first
			default: // TrueType's curves are quadratic, and PDF's are cubic.
				path.CubeTo(pen.Add(first.Sub(pen).Scale(2.0/3)), second.Add(first.Sub(second).Scale(2.0/3)), second)
				pen = second
			}
		}
		at.X += face.Width(string(r))
	}
	if len(path) > 0 {
		c.Fill(path)
	}
}
