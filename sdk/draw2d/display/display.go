// Package display gives a 2D program a window to draw in with package draw2d,
// and its keyboard and mouse. It needs no game data, and none of the engine but its renderers.
//
//	err := display.Run(display.Options{Title: "Hello"}, func(d *display.Display) error {
//		for d.Next() {
//			d.DrawText(nil, draw2d.Text{String: "Hello", Position: d.Pointer, Color: draw2d.White()})
//		}
//		return nil
//	})
//
// A renderer draws each frame on another goroutine while the next is recorded.
// The C engine has no counterpart.
package display

import (
	"bytes"
	"cmp"
	"errors"
	"flag"
	"fmt"
	"image"
	"image/png"
	"log"
	"time"

	"github.com/temblor-engine/temblor/internal/atomicfile"
	"github.com/temblor-engine/temblor/internal/platform"
	"github.com/temblor-engine/temblor/internal/render/stream"
	"github.com/temblor-engine/temblor/sdk/draw2d"
)

// Options say how to show frames. The zero value is a window of 960 by 540.
type Options struct {
	Title         string
	Width, Height int // at most 8192, and in a window at least 320 by 200
	// Renderer is "gpu" or "soft". If it is empty, a real GPU is used if there is one.
	Renderer string
	Headless bool // open no window, and count each frame as a sixtieth of a second
	Unpaced  bool // draw as fast as possible, in place of at the display's rate

	Frames     int    // if not 0, stop after so many
	Screenshot string // if not empty, save the last of those Frames in this PNG file

	// Warn is told once, on any goroutine, of each thing that a renderer cannot draw. If nil, package log is.
	Warn func(message string)
}

// AddFlags lets the command line set the options, whose present values are the defaults.
func (o *Options) AddFlags(flags *flag.FlagSet) {
	flags.IntVar(&o.Width, "width", o.Width, "the picture's width in pixels")
	flags.IntVar(&o.Height, "height", o.Height, "the picture's height in pixels")
	flags.StringVar(&o.Renderer, "renderer", o.Renderer, "gpu or soft")
	flags.BoolVar(&o.Headless, "headless", o.Headless, "open no window")
	flags.BoolVar(&o.Unpaced, "unpaced", o.Unpaced, "draw as fast as possible")
	flags.IntVar(&o.Frames, "frames", o.Frames, "stop after so many frames")
	flags.StringVar(&o.Screenshot, "screenshot", o.Screenshot, "with -frames, save the last one in this PNG `file`")
}

func (o *Options) complete() error {
	o.Title, o.Width, o.Height = cmp.Or(o.Title, "Temblor"), cmp.Or(o.Width, 960), cmp.Or(o.Height, 540)
	if o.Warn == nil {
		o.Warn = func(message string) { log.Print(message) }
	}
	switch {
	case min(o.Width, o.Height) < 1 || max(o.Width, o.Height) > platform.MaxWidth:
		return fmt.Errorf("a picture of %dx%d; a side is from 1 to %d", o.Width, o.Height, platform.MaxWidth)
	case o.Renderer != "" && o.Renderer != "gpu" && o.Renderer != "soft":
		return fmt.Errorf("the renderer %q is neither gpu nor soft", o.Renderer)
	case o.Frames < 0:
		return fmt.Errorf("%d frames", o.Frames)
	case o.Screenshot != "" && o.Frames == 0:
		return errors.New("a screenshot needs a number of frames, of which it is the last")
	}
	return nil
}

// Display is a Context and the place where its frames show. It is valid until the function that was given it returns.
type Display struct {
	draw2d.Context
	Input
	Frame int     // counts from 0
	Time  float64 // seconds since the first frame
	Delta float32 // seconds since the last one, but at most a tenth

	options  Options
	window   *platform.Window // nil if headless
	renderer renderer
	registry stream.Registry
	ring     *stream.Ring
	frame    *stream.Frame // being recorded
	picture  *image.RGBA   // the renderer's to write, from capture until the ring has finished
	began    time.Time     // the last frame
	err      error
}

// Run opens a display and calls run, and closes it when that returns. Call it from the main goroutine.
// Its error is that of run, or else the renderer's, or the first mistake in drawing.
func Run(o Options, run func(*Display) error) error {
	if err := o.complete(); err != nil {
		return fmt.Errorf("display: %w: %w", draw2d.ErrValue, err)
	}
	use := func(window *platform.Window) (err error) {
		d := &Display{Frame: -1, options: o, window: window, renderer: renderer{options: o, window: window}}
		d.ring = stream.NewRing(d.renderer.open)
		defer func() {
			d.submit()
			err = cmp.Or(err, d.err, d.ring.Close())
		}()
		*stream.SheetOf(&d.Context) = stream.Sheet{Size: d.size(), Registry: &d.registry}
		d.Reset()
		return run(d)
	}
	if o.Headless {
		return use(nil)
	}
	return platform.RunWindow(platform.WindowOptions{Title: o.Title, Width: o.Width, Height: o.Height, VSync: !o.Unpaced}, use)
}

func (d *Display) size() image.Point {
	if d.window == nil {
		return image.Pt(d.options.Width, d.options.Height)
	}
	width, height := d.window.Size()
	return image.Pt(min(width, platform.MaxWidth), min(height, platform.MaxHeight))
}

// Next shows the frame that has been drawn, if any, and begins another, in black.
// It returns false once the window is closed, or there has been an error, which Run will return.
func (d *Display) Next() bool {
	if d.submit(); d.err == nil {
		d.err = d.ring.Wait(1) // so that one frame is drawn while the next is recorded, and input is no older
	}
	if d.atLastFrame() || d.err != nil {
		return false
	}
	if d.tick(); d.window != nil && !d.poll(d.window) {
		return false
	}
	if d.frame, d.err = d.ring.Begin(); d.err != nil {
		return false
	}
	f, size := d.frame, d.size()
	f.Width, f.Height, f.Settings.Gamma, f.Settings.Contrast, f.Overlay.Start = size.X, size.Y, 1, 1, stream.StartCleared
	*stream.SheetOf(&d.Context) = stream.Sheet{Overlay: &f.Overlay, Size: size, Registry: &d.registry}
	d.Reset()
	return true
}

func (d *Display) atLastFrame() bool { return d.options.Frames > 0 && d.Frame+1 >= d.options.Frames }

// tick moves the clock on. Only a GPU that is showing frames waits for the display, so otherwise it does.
func (d *Display) tick() {
	const period, longest = time.Second / 60, time.Second / 10
	elapsed := period
	if d.Frame++; d.window != nil {
		if !d.options.Unpaced && !d.renderer.waits.Load() || d.size() == (image.Point{}) {
			time.Sleep(period - time.Since(d.began))
		}
		now := time.Now()
		elapsed, d.began = now.Sub(d.began), now
	}
	if d.Frame > 0 {
		d.Time, d.Delta = d.Time+elapsed.Seconds(), float32(min(elapsed, longest).Seconds())
	}
}

// submit ends the frame being recorded, if there is one. Every frame ends here, so this is what saves the screenshot.
func (d *Display) submit() {
	if d.err = cmp.Or(d.err, d.Err()); d.frame == nil {
		return
	}
	saving := d.options.Screenshot != "" && d.atLastFrame()
	if saving {
		d.capture()
	}
	d.frame.Resources, stream.SheetOf(&d.Context).Overlay = d.registry.Snapshot(), nil
	d.ring.Submit(d.frame)
	if d.frame = nil; saving && d.err == nil {
		d.err = d.save(d.options.Screenshot)
	}
}

// capture has the frame being recorded leave its picture.
func (d *Display) capture() {
	d.picture, d.frame.Capture = nil, func(p *image.RGBA) { d.picture = p }
}

// Finish shows the frame that is being drawn, and waits until the renderer is done with it.
func (d *Display) Finish() error {
	d.submit()
	d.err = cmp.Or(d.err, d.ring.Finish())
	return d.err
}

// Picture is Finish, and also returns the frame's picture.
func (d *Display) Picture() (*image.RGBA, error) {
	if d.frame == nil || d.Bounds().Empty() {
		return nil, fmt.Errorf("display: %w: there is a picture only after Next, and not while the window is minimised", draw2d.ErrOrder)
	}
	d.capture()
	err := d.Finish()
	return d.picture, err
}

func (d *Display) save(path string) error {
	if err := d.ring.Finish(); err != nil {
		return err
	} else if d.picture == nil {
		return fmt.Errorf("display: %w: there is no screenshot while the window is minimised", draw2d.ErrOrder)
	}
	var data bytes.Buffer
	if err := (&png.Encoder{CompressionLevel: png.BestCompression}).Encode(&data, d.picture); err != nil {
		return err
	}
	return atomicfile.Write(path, data.Bytes())
}

// Renderer names the renderer. It waits for that to open, and is empty if it could not.
func (d *Display) Renderer() string {
	if d.ring.Finish() != nil {
		return ""
	}
	return d.renderer.name
}
