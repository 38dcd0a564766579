//go:build !js

package host

import (
	"context"
	"image"
	"slices"
	"strings"
	"time"

	"golang.org/x/image/font"
	"golang.org/x/image/font/basicfont"
	"golang.org/x/image/math/fixed"

	"github.com/temblor-engine/temblor/internal/platform"
)

// play runs frames in a window. On a desktop the host's own clock paces them.
func (h *Host) play(ctx context.Context, _ *platform.Window) { h.loop(ctx) }

// alertPatience is how long an alert waits to be read, so that it cannot hang a script.
const alertPatience = 30 * time.Second

// alertAlone is alert for an engine that failed before it had a window.
func alertAlone(ctx context.Context, title, text string) {
	// With no display, standard error is all there is.
	_ = platform.RunWindow(platform.WindowOptions{Title: title, Width: 720, Height: 240}, func(w *platform.Window) error {
		alert(ctx, w, text)
		return nil
	})
}

// alert shows text until a key is pressed. It needs no game data and no renderer, as either may be what failed.
func alert(ctx context.Context, w *platform.Window, text string) {
	screen, err := w.OpenScreen()
	if err != nil {
		return // the text is printed as well
	}
	defer screen.Close()
	w.SetMouse(platform.MouseFree)
	dismisses := func(e platform.Event) bool {
		return e.Kind == platform.EventClose || e.Kind == platform.EventKeyDown && !e.Repeat
	}
	w.Poll(nil) // those were meant for the game
	for end := time.Now().Add(alertPatience); ctx.Err() == nil && time.Now().Before(end); time.Sleep(100 * time.Millisecond) {
		size := image.Pt(w.Size())
		if slices.ContainsFunc(w.Poll(nil), dismisses) || size.X > 0 && size.Y > 0 && screen.Present(paintAlert(text, size)) != nil {
			return
		}
	}
}

// paintAlert enlarges the letters with the picture, so that a line has room for some 80 of them.
func paintAlert(text string, size image.Point) *image.RGBA {
	const margin = 12
	face, scale := basicfont.Face7x13, max(size.X/640, 1)
	small := image.NewRGBA(image.Rectangle{Max: size.Div(scale)})
	pen := font.Drawer{Dst: small, Src: image.White, Face: face}
	for row, line := range wrap(strings.TrimSpace(text)+"\n\nPress any key to close.", max((small.Rect.Dx()-2*margin)/face.Advance, 1)) {
		pen.Dot = fixed.P(margin, margin+(row+1)*(face.Height+2))
		pen.DrawString(line)
	}
	picture := image.NewRGBA(image.Rectangle{Max: size})
	for y := range size.Y {
		for x := range size.X {
			picture.SetRGBA(x, y, small.RGBAAt(x/scale, y/scale))
		}
	}
	return picture
}

// wrap breaks lines at spaces, or anywhere in a word that is too long, as a path may be.
func wrap(text string, columns int) (lines []string) {
	for line := range strings.SplitSeq(text, "\n") {
		for len(line) > columns {
			cut := strings.LastIndexByte(line[:columns], ' ') + 1
			if cut == 0 {
				cut = columns
			}
			lines, line = append(lines, line[:cut]), line[cut:]
		}
		lines = append(lines, line)
	}
	return lines
}
