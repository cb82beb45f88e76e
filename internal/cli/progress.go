package cli

import (
	"io"
	"os"

	"github.com/vbauerster/mpb/v8"
	"github.com/vbauerster/mpb/v8/decor"
	"golang.org/x/term"
)

// A progress bar shows only on a terminal, and leaves no trace. A nil one does nothing.
type progress struct {
	display *mpb.Progress
	bar     *mpb.Bar
}

func newProgress(w io.Writer, total int64, unit string) *progress {
	if f, ok := w.(*os.File); !ok || !term.IsTerminal(int(f.Fd())) {
		return nil
	}
	display := mpb.New(mpb.WithOutput(w), mpb.WithWidth(40))
	return &progress{display, display.AddBar(total,
		mpb.BarRemoveOnComplete(),
		mpb.PrependDecorators(decor.CountersNoUnit("%d / %d "+unit)),
		mpb.AppendDecorators(decor.AverageETA(decor.ET_STYLE_GO), decor.Name(" left")))}
}

func (p *progress) set(done int64) {
	if p != nil {
		p.bar.SetCurrent(done)
	}
}

func (p *progress) close() {
	if p != nil {
		p.bar.Abort(true)
		p.display.Wait()
	}
}
