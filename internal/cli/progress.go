package cli

import (
	"io"
	"os"
	"time"

	"github.com/vbauerster/mpb/v8"
	"github.com/vbauerster/mpb/v8/decor"
	"golang.org/x/term"
)

// A progress bar shows only on a terminal, and leaves no trace. A nil one does nothing.
type progress struct {
	display *mpb.Progress
	bar     *mpb.Bar
}

func newProgress(w io.Writer, total int64, label func(done int64) string) *progress {
	if f, ok := w.(*os.File); !ok || !term.IsTerminal(int(f.Fd())) || total == 0 {
		return nil
	}
	display := mpb.New(mpb.WithOutput(w), mpb.WithWidth(80))
	return &progress{display, display.AddBar(total,
		mpb.BarRemoveOnComplete(),
		mpb.PrependDecorators(decor.Any(func(s decor.Statistics) string { return label(s.Current) })),
		mpb.AppendDecorators(decor.AverageETA(decor.ET_STYLE_GO), decor.Name(" left")))}
}

func (p *progress) set(done int64) {
	if p != nil {
		p.bar.SetCurrent(done)
	}
}

// follow keeps the bar at a count until it is closed.
func (p *progress) follow(count func() int64) {
	if p == nil {
		return
	}
	go func() {
		for ; !p.bar.Aborted() && !p.bar.Completed(); time.Sleep(100 * time.Millisecond) {
			p.set(count())
		}
	}()
}

func (p *progress) close() {
	if p != nil {
		p.bar.Abort(true)
		p.display.Wait()
	}
}
