package report

import (
	"image/color"
	"math"
	"slices"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// Okabe and Ito's colours, which colour-blind readers can tell apart. Markers do that in
// grey, and the first are open, so that they show where lines coincide.
var (
	palette = []color.NRGBA{
		{0, 114, 178, 255}, {213, 94, 0, 255}, {0, 158, 115, 255}, {204, 121, 167, 255},
		{230, 159, 0, 255}, {86, 180, 233, 255}, {110, 70, 160, 255}, {110, 110, 110, 255},
	}
	markers = []draw.GlyphDrawer{
		draw.RingGlyph{}, draw.CrossGlyph{}, draw.TriangleGlyph{}, draw.SquareGlyph{},
		draw.PlusGlyph{}, draw.CircleGlyph{}, draw.PyramidGlyph{}, draw.BoxGlyph{},
	}
)

// A figure fits one column of a paper, at its own size.
const (
	figureWidth, plotHeight = 3.4 * vg.Inch, 2.4 * vg.Inch
	legendRow               = vg.Length(10.5)
	margin                  = vg.Length(4)
)

func sans(size vg.Length) font.Font {
	return font.Font{Typeface: "Liberation", Variant: "Sans", Size: size}
}

// A drawing is a figure laid out: a plot, with its legend below.
type drawing struct {
	plot   *plot.Plot
	legend []legendEntry
	// square gives both axes the same scale.
	square bool
}

type legendEntry struct {
	label, note string
	thumbnails  []plot.Thumbnailer
}

func layOut(f *figure) (*drawing, error) {
	d := &drawing{plot: plot.New(), square: f.kind == hiddenPath}
	grid := plotter.NewGrid()
	grid.Vertical.Color, grid.Horizontal.Color = color.Gray{Y: 230}, color.Gray{Y: 230}
	d.plot.Add(grid)
	keyed := map[role]bool{}
	for _, l := range f.lines {
		if err := d.add(f, l); err != nil {
			return nil, err
		}
		keyed[l.role] = true
	}
	for _, key := range []line{{role: bound, label: "the claimed bound"}, {role: floor, label: "the adversary's floor"}} {
		key.series = shared
		if keyed[key.role] {
			d.legend = append(
				d.legend,
				legendEntry{label: key.label, thumbnails: []plot.Thumbnailer{&plotter.Line{LineStyle: lineStyle(key)}}},
			)
		}
	}
	styleAxis(&d.plot.X, f.x)
	styleAxis(&d.plot.Y, f.y)
	return d, nil
}

func lineStyle(l line) draw.LineStyle {
	colour := color.NRGBA{A: 255}
	if l.series != shared {
		colour = palette[l.series%len(palette)]
	}
	switch l.role {
	case bound:
		return draw.LineStyle{Color: colour, Width: 0.7, Dashes: []vg.Length{4, 2.5}}
	case floor:
		return draw.LineStyle{Color: colour, Width: 1.1, Dashes: []vg.Length{1.1, 1.8}}
	default:
		return draw.LineStyle{Color: colour, Width: 1.1}
	}
}

func (d *drawing) add(f *figure, l line) error {
	points := make(plotter.XYs, len(l.x))
	for i := range points {
		points[i] = plotter.XY{X: l.x[i], Y: l.y[i].Value}
	}
	stroke, dots, err := plotter.NewLinePoints(points)
	if err != nil {
		return err
	}
	stroke.LineStyle = lineStyle(l)
	if l.role != measured {
		d.plot.Add(stroke)
		return nil
	}
	dots.GlyphStyle = draw.GlyphStyle{Color: stroke.Color, Radius: 2.4, Shape: markers[l.series%len(markers)]}
	switch f.kind {
	case hiddenPath:
		stroke.Width, dots.XYs = 0.6, points[:1]
	case overRounds, callsByRound:
		dots.XYs = points[len(points)-1:]
	default:
	}
	if band := intervalBand(l, f.y.log); band != nil {
		d.plot.Add(band)
	}
	d.plot.Add(stroke, dots)
	d.legend = append(d.legend, legendEntry{l.label, l.note, []plot.Thumbnailer{stroke, dots}})
	return nil
}

// intervalBand shades the 95% intervals. On a log scale, one that reaches 0 is cut at a tenth of its mean.
func intervalBand(l line, log bool) *plotter.Polygon {
	var upper, lower plotter.XYs
	wide := false
	for i, y := range l.y {
		y.Margin = orZero(y.Margin)
		low := y.Low()
		if log {
			low = max(low, y.Value/10)
		}
		upper, lower, wide = append(
			upper,
			plotter.XY{X: l.x[i], Y: y.High()},
		), append(
			lower,
			plotter.XY{X: l.x[i], Y: low},
		), wide ||
			y.Margin > 0
	}
	if !wide {
		return nil
	}
	slices.Reverse(lower)
	shade := palette[l.series%len(palette)]
	shade.A = 45
	return &plotter.Polygon{XYs: []plotter.XYs{append(upper, lower...)}, Color: shade}
}

func styleAxis(a *plot.Axis, want axis) {
	a.Label.Text, a.Label.TextStyle.Font, a.Tick.Label.Font = want.label, sans(9), sans(8)
	a.Label.Padding, a.Padding, a.Tick.Length = 3, 0, 4
	if !want.log {
		pad := (a.Max - a.Min) / 25
		if !(pad > 1e-9*math.Abs(a.Max)) {
			pad = max(math.Abs(a.Max)/10, 1e-3)
		}
		a.Min, a.Max, a.Tick.Marker = a.Min-pad, a.Max+pad, plot.TickerFunc(linearTicks)
		return
	}
	pad := max(math.Pow(a.Max/a.Min, 1.0/25), 1.03)
	a.Min, a.Max, a.Scale, a.Tick.Marker = a.Min/pad, a.Max*pad, plot.LogScale{}, plot.TickerFunc(logTicks)
}

func (d *drawing) height() vg.Length {
	return plotHeight + legendRow*vg.Length(len(d.legend)) + 2*margin
}

func (d *drawing) draw(canvas vg.CanvasSizer) {
	whole := draw.New(canvas)
	whole.SetColor(color.White)
	whole.Fill(whole.Path())
	area := draw.Crop(whole, margin, -2*margin, d.height()-plotHeight, -margin)
	if d.square {
		equalizeScales(d.plot, d.plot.DataCanvas(area).Size())
	}
	d.plot.Draw(area)

	style := text.Style{Color: color.Black, Font: sans(7.5), Handler: plot.DefaultTextHandler, YAlign: text.YCenter}
	var labelWidth, noteWidth vg.Length
	for _, entry := range d.legend {
		if entry.note != "" {
			labelWidth, noteWidth = max(labelWidth, style.Width(entry.label)), max(noteWidth, style.Width(entry.note))
		}
	}
	// A viewer without the font may set the text wider.
	const slack, left = 1.15, 3*margin + 18
	notes := min(left+slack*labelWidth+2*margin, figureWidth-margin-slack*noteWidth)
	for i, entry := range d.legend {
		y := margin + legendRow*(vg.Length(len(d.legend)-i)-0.5)
		key := draw.Canvas{
			Canvas:    whole.Canvas,
			Rectangle: vg.Rectangle{Min: vg.Point{X: 2 * margin, Y: y - 4}, Max: vg.Point{X: 2*margin + 18, Y: y + 4}},
		}
		for _, thumbnail := range entry.thumbnails {
			thumbnail.Thumbnail(&key)
		}
		room := figureWidth - left
		if entry.note != "" {
			room = notes - left
		}
		whole.FillText(style, vg.Point{X: left, Y: y}, shorten(entry.label, style, (room-margin)/slack))
		whole.FillText(style, vg.Point{X: notes, Y: y}, entry.note)
	}
}

func equalizeScales(p *plot.Plot, size vg.Point) {
	unit := max((p.X.Max-p.X.Min)/float64(size.X), (p.Y.Max-p.Y.Min)/float64(size.Y))
	for a, length := range map[*plot.Axis]vg.Length{&p.X: size.X, &p.Y: size.Y} {
		middle := (a.Min + a.Max) / 2
		a.Min, a.Max = middle-unit*float64(length)/2, middle+unit*float64(length)/2
	}
}

// shorten cuts the middle out of a name that does not fit: names differ most at their ends.
func shorten(label string, style text.Style, width vg.Length) string {
	runes := []rune(label)
	for keep := min(len(runes)/2, 40); keep > 0 && style.Width(label) > width; keep-- {
		label = string(runes[:keep]) + "…" + string(runes[len(runes)-keep:])
	}
	return label
}
