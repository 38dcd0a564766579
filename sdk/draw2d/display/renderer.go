package display

import (
	"errors"
	"sync/atomic"

	"github.com/gogpu/gputypes"

	"github.com/temblor-engine/temblor/internal/gpudev"
	"github.com/temblor-engine/temblor/internal/platform"
	"github.com/temblor-engine/temblor/internal/render/gpu"
	"github.com/temblor-engine/temblor/internal/render/soft"
	"github.com/temblor-engine/temblor/internal/render/stream"
)

// renderer is the consumer at the far end of a display's ring, and what was opened for it.
type renderer struct {
	stream.Consumer
	options Options
	window  *platform.Window
	name    string
	waits   atomic.Bool // for the display
	release func()
}

func (r *renderer) open() (stream.Consumer, error) {
	if r.options.Renderer != "soft" {
		if err := r.openGPU(); err == nil || r.options.Renderer == "gpu" {
			return r, err
		}
	}
	options := soft.Options{Declined: r.decline}
	if r.release = func() {}; r.window != nil {
		screen, err := r.window.OpenScreen()
		if err != nil {
			return nil, err
		}
		options.Screen, r.release = screen, screen.Close
	}
	s := soft.New(options)
	r.Consumer, r.name = s, s.Name()
	return r, nil
}

func (r *renderer) openGPU() (err error) {
	var (
		device *gpudev.Device
		target gpudev.Target
	)
	if r.window != nil {
		device, target, err = r.window.OpenGPU(gpudev.Options{})
	} else if device, err = gpudev.Open(gpudev.Options{}); err == nil {
		target = device.NewOffscreen(gputypes.TextureFormatRGBA8Unorm)
	}
	if err != nil {
		return err
	}
	if device.Emulated() && r.options.Renderer != "gpu" {
		device.Close()
		return errors.New("the software renderer is faster than an emulated GPU")
	}
	g, err := gpu.New(device, target)
	if err != nil {
		device.Close()
		return err
	}
	g.Declined, r.Consumer, r.name, r.release = r.decline, g, device.Name(), device.Close
	r.waits.Store(true)
	return nil
}

func (r *renderer) decline(what string) { r.options.Warn("the renderer cannot draw " + what) }

func (r *renderer) Close() error {
	defer r.release()
	return r.Consumer.Close()
}
