package display_test

import (
	"image/color"
	"path/filepath"
	"testing"

	"github.com/temblor-engine/temblor/internal/parity"
	"github.com/temblor-engine/temblor/sdk/draw2d"
	"github.com/temblor-engine/temblor/sdk/draw2d/display"
)

func TestTheScreenshotIsOfTheLastFrameHoweverThatEnds(t *testing.T) {
	for way, goOn := range map[string]func(*display.Display) bool{
		"Next":    func(*display.Display) bool { return true },
		"Finish":  func(d *display.Display) bool { return d.Finish() == nil },
		"Picture": func(d *display.Display) bool { p, _ := d.Picture(); return p != nil && int(p.Pix[0]) == 100+d.Frame },
		"return":  func(d *display.Display) bool { return d.Frame < 2 },
	} {
		options := display.Options{Headless: true, Renderer: "soft", Width: 8, Height: 8, Frames: 3, Screenshot: filepath.Join(t.TempDir(), "last.png")}
		if err := display.Run(options, func(d *display.Display) error {
			for more := true; more && d.Next(); more = goOn(d) {
				d.Clear(draw2d.Color{uint8(100 + d.Frame)})
			}
			return nil
		}); err != nil {
			t.Fatal(err)
		}
		if picture, err := parity.LoadPicture(options.Screenshot); err != nil || picture.RGBAAt(4, 4) != (color.RGBA{102, 0, 0, 255}) {
			t.Errorf("ended by %s, it is not the third frame: %v", way, err)
		}
	}
}
