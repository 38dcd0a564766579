package host

import (
	"errors"
	"fmt"

	"github.com/gogpu/gputypes"

	"github.com/temblor-engine/temblor/internal/console"
	"github.com/temblor-engine/temblor/internal/gpudev"
	"github.com/temblor-engine/temblor/internal/platform"
	"github.com/temblor-engine/temblor/internal/render/gpu"
	"github.com/temblor-engine/temblor/internal/render/stream"
)

func rendererNames() []string { return []string{"gpu"} }

// renderer is the ring, and the choice of what is at its far end.
type renderer struct {
	console  *console.Console
	window   *platform.Window
	validate bool
	ring     *stream.Ring // nil if nothing can draw
}

func (r *renderer) start(con *console.Console, window *platform.Window, o *Options) {
	*r = renderer{console: con, window: window, validate: o.Validate}
	r.ring = stream.NewRing(r.openGPU)
}

// gpuConsumer is a renderer together with the device that was opened for it.
type gpuConsumer struct {
	*gpu.Renderer
	device *gpudev.Device
}

func (c gpuConsumer) Close() error {
	defer c.device.Close()
	return c.Renderer.Close()
}

func (r *renderer) openGPU() (stream.Consumer, error) {
	options := gpudev.Options{Validate: r.validate}
	if r.validate {
		options.Warn = func(message string) { r.console.Printf("Validation: %s\n", message) }
	}
	var device *gpudev.Device
	var target gpudev.Target
	var err error
	if r.window != nil {
		device, target, err = r.window.OpenGPU(options)
	} else if device, err = gpudev.Open(options); err == nil {
		target = device.NewOffscreen(gputypes.TextureFormatRGBA8Unorm)
	}
	if err != nil {
		return nil, err
	}
	consumer, err := gpu.New(device, target)
	if err != nil {
		device.Close()
		return nil, err
	}
	r.console.Printf("Renderer: %s\n", device.Name())
	return gpuConsumer{consumer, device}, nil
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
