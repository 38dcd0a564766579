package host

import (
	"context"
	"time"

	"github.com/temblor-engine/temblor/internal/platform"
)

// play runs frames in a web page, when the browser asks for them, and between them answers the page's script.
func (h *Host) play(ctx context.Context, w *platform.Window) {
	const early = 3 * time.Millisecond // by which a refresh may come before its time, and still count
	page := newPage(ctx, h)
	hidden := make(chan struct{}, 1)
	w.OnHide(func() {
		select {
		case hidden <- struct{}{}:
		default:
		}
	})
	running := h.Frame(TickSeconds)
	requests, last := w.Serve(), time.Now()
	for refresh := w.Refresh(); running && ctx.Err() == nil; {
		select {
		case r := <-requests:
			r.Answer(page.answer(r.Name, r.Argument))
		case <-hidden:
			page.keepSettings()
		case <-refresh:
			refresh = w.Refresh()
			if now := time.Now(); (now.Sub(last)+early).Seconds() >= h.frameInterval() && !w.Behind() {
				running = page.frame(now.Sub(last).Seconds())
				last = now
			}
		}
	}
}

// A page shows errors itself.

func alert(context.Context, *platform.Window, string) {}
func alertAlone(context.Context, string, string)      {}
