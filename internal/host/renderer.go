package host

import (
	"errors"
	"fmt"

	"github.com/temblor-engine/temblor/internal/console"
	"github.com/temblor-engine/temblor/internal/gpudev"
	"github.com/temblor-engine/temblor/internal/platform"
	"github.com/temblor-engine/temblor/internal/render/gpu"
	"github.com/temblor-engine/temblor/internal/render/stream"
)

func rendererNames() []string { return []string{"gpu", "none"} }

// renderer is the ring, and the choice of what is at its far end.
type renderer struct {
	console  *console.Console
	window   *platform.Window
	validate bool
	ring     *stream.Ring // nil if nothing can draw
}

func (r *renderer) start(con *console.Console, window *platform.Window, o *Options) {
	*r = renderer{console: con, window: window, validate: o.Validate}
	if o.Renderer != "none" {
		r.ring = stream.NewRing(r.openGPU)
	}
}

func (r *renderer) openGPU() (stream.Consumer, error) {
	options := gpudev.Options{Validate: r.validate}
	if r.validate {
		options.Warn = func(message string) { r.console.Printf("Validation: %s\n", message) }
	}
	if r.window == nil {
		offscreen, err := gpu.NewHeadless(options)
		if err != nil {
			return nil, err
		}
		return r.adopt(offscreen), nil
	}
	device, target, err := r.window.OpenGPU(options)
	if err != nil {
		return nil, err
	}
	onscreen, err := gpu.New(device, target)
	if err != nil {
		device.Close()
		return nil, err
	}
	return windowedGPU{r.adopt(onscreen)}, nil
}

func (r *renderer) adopt(g *gpu.Renderer) *gpu.Renderer {
	r.console.Printf("Renderer: %s\n", g.Device().Name())
	g.Declined = func(what string) { r.console.Warnf("the renderer cannot draw %s\n", what) }
	return g
}

// windowedGPU also closes the device that the window opened for it.
type windowedGPU struct{ *gpu.Renderer }

func (g windowedGPU) Close() error {
	defer g.Device().Close()
	return g.Renderer.Close()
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

// submit hands over a frame, and waits until the game is no more than ahead frames in front.
func (r *renderer) submit(f *stream.Frame, ahead int) {
	r.ring.Submit(f)
	_ = r.ring.Wait(ahead) // the next begin reports a failure
}

// finish waits until all that was submitted has been drawn.
func (r *renderer) finish() error {
	if r.ring == nil {
		return errors.New("there is no renderer")
	}
	return r.ring.Finish()
}

func (r *renderer) stop() {
	if r.ring != nil {
		_ = r.ring.Close() // whatever went wrong, begin has said so or it no longer matters
		r.ring = nil
	}
}
