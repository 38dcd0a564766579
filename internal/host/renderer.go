package host

import (
	"errors"
	"fmt"

	"github.com/gogpu/gputypes"

	"github.com/temblor-engine/temblor/internal/console"
	"github.com/temblor-engine/temblor/internal/gpudev"
	"github.com/temblor-engine/temblor/internal/platform"
	"github.com/temblor-engine/temblor/internal/render/gpu"
	"github.com/temblor-engine/temblor/internal/render/soft"
	"github.com/temblor-engine/temblor/internal/render/stream"
)

func rendererNames() []string { return []string{"gpu", "soft", "none"} }

// renderer is the ring, and the choice of what is at its far end.
type renderer struct {
	console  *console.Console
	window   *platform.Window
	validate bool
	asked    string       // the -renderer flag, or ""
	adapter  int          // vid_adapter
	ring     *stream.Ring // nil if nothing can draw
	census   census
}

func (r *renderer) start(con *console.Console, window *platform.Window, o *Options, adapter int) {
	*r = renderer{console: con, window: window, validate: o.Validate, asked: o.Renderer, adapter: adapter}
	con.AddCommand("r_census", "Print what has gone to the renderer since the last census: barriers by cause, records and bytes.", func(console.Args) {
		con.Print(r.census.take())
	})
	if o.Renderer != "none" {
		r.ring = stream.NewRing(r.open)
	}
}

// choose starts afresh if another adapter is wanted. Any frame has all that a new renderer needs.
// The choice overrules the flag, unless both ask for a GPU: then one that is emulated will still do.
func (r *renderer) choose(adapter int) {
	if adapter != r.adapter && r.ring != nil {
		r.stop()
		if r.adapter = adapter; r.asked != "gpu" || adapter == adapterSoftware {
			r.asked = ""
		}
		r.ring = stream.NewRing(r.open)
	}
}

// open runs on the ring's goroutine.
func (r *renderer) open() (stream.Consumer, error) {
	if r.asked == "soft" || r.asked == "" && r.adapter == adapterSoftware {
		return r.openSoft()
	}
	first, err := r.openGPU()
	switch {
	case err == nil:
		return &failover{console: r.console, current: first, spares: []spare{
			{"opening the GPU again", r.openGPU}, {"going on in software", r.openSoft},
		}}, nil
	case r.asked == "gpu":
		return nil, err
	}
	r.console.Printf("Drawing in software: %v\n", err)
	return r.openSoft()
}

func (r *renderer) openGPU() (stream.Consumer, error) {
	device, target, err := r.openDevice()
	if err != nil {
		return nil, err
	}
	if device.Emulated() && r.asked != "gpu" { // our own renderer is many times faster
		defer device.Close()
		return nil, fmt.Errorf("%s is not a hardware adapter", device.Name())
	}
	release := device.Close
	if target == nil {
		offscreen := device.NewOffscreen(gputypes.TextureFormatRGBA8Unorm)
		target, release = offscreen, func() { offscreen.Release(); device.Close() }
	}
	g, err := gpu.New(device, target)
	if err != nil {
		release()
		return nil, err
	}
	r.console.Printf("Renderer: %s\n", device.Name())
	g.Declined = r.declined
	return owning{g, release}, nil
}

// openDevice returns no target if there is no window.
func (r *renderer) openDevice() (*gpudev.Device, gpudev.Target, error) {
	options := gpudev.Options{Validate: r.validate, LowPower: r.adapter == adapterFrugal}
	if r.validate {
		options.Warn = func(message string) { r.console.Printf("Validation: %s\n", message) }
	}
	if r.window != nil {
		return r.window.OpenGPU(options)
	}
	device, err := gpudev.Open(options)
	return device, nil, err
}

func (r *renderer) openSoft() (stream.Consumer, error) {
	options, release := soft.Options{Declined: r.declined}, func() {}
	if r.window != nil {
		screen, err := r.window.OpenScreen()
		if err != nil {
			return nil, err
		}
		options.Screen, release = screen, screen.Close
	}
	s := soft.New(options)
	r.console.Printf("Renderer: %s\n", s.Name())
	return owning{s, release}, nil
}

func (r *renderer) declined(what string) { r.console.Warnf("the renderer cannot draw %s\n", what) }

// owning also closes the device or screen that was opened for a consumer.
type owning struct {
	stream.Consumer
	release func()
}

func (o owning) Close() error {
	defer o.release()
	return o.Consumer.Close()
}

// begin returns a frame to record, or nil if nothing can draw one.
func (r *renderer) begin() (*stream.Frame, error) {
	if r.ring == nil {
		return nil, nil
	}
	f, err := r.ring.Begin()
	if err == nil {
		return f, nil
	}
	if r.stop(); r.window == nil && errors.Is(err, gpudev.ErrNoAdapter) {
		r.console.Warnf("nothing will be drawn: %v\n", err)
		return nil, nil
	}
	return nil, fmt.Errorf("the renderer failed: %w", err)
}

func (r *renderer) submit(f *stream.Frame) {
	r.census.count(f)
	r.ring.Submit(f)
}

// keepPace waits until the game is no more than ahead frames in front.
func (r *renderer) keepPace(ahead int) {
	if r.ring != nil {
		_ = r.ring.Wait(ahead) // the next begin reports a failure
	}
}

// finish waits until all that was submitted has been drawn.
func (r *renderer) finish() error {
	if r.ring == nil {
		return errors.New("there is no renderer")
	}
	r.census.finishes++
	return r.ring.Finish()
}

func (r *renderer) stop() {
	if r.ring != nil {
		_ = r.ring.Close() // whatever went wrong, begin has said so or it no longer matters
		r.ring = nil
	}
}
