// Package gpudev opens a WebGPU device and makes it behave.
//
// WebGPU promises that passes see each other's results and that writing a
// buffer never stalls. The wgpu library's Vulkan back end keeps neither
// promise, so all that corrects it is gathered here, in vulkan*.go, behind a
// few types that work alike on every back end and in a browser. The C engine's
// counterpart is the context set-up in gl_vidsdl.c.
//
// A Device, and everything made from it, is for one goroutine at a time.
package gpudev

import (
	"context"
	"errors"
	"fmt"
	"log/slog"

	gt "github.com/gogpu/gputypes"
	"github.com/gogpu/wgpu"
)

// ErrNoAdapter means that the machine has no driver that can run our shaders.
var ErrNoAdapter = errors.New("no Vulkan, Metal, Direct3D 12 or WebGPU adapter")

// wgpu offers this adapter when there is no driver. It runs shaders wrongly.
const pretendAdapter = "Software Renderer"

// Options says what kind of device to open. The zero value is a headless one.
type Options struct {
	// Surface, if set, makes the window surface that the device must present to.
	Surface func(*wgpu.Instance) (*wgpu.Surface, error)
	// LowPower prefers an integrated adapter to a faster one.
	LowPower bool
	// Validate loads Vulkan's validation layers, if they are installed.
	Validate bool
	// Warn, if set, is given wgpu's warnings and the layers' messages, on any
	// goroutine. wgpu has one logger, so the last device to set this gets them all.
	Warn func(message string)
}

// Device is an open GPU.
type Device struct {
	*wgpu.Device
	Adapter *wgpu.Adapter
	Surface *wgpu.Surface // nil if headless; Close releases it

	instance *wgpu.Instance
	fixes    *fixes // nil where the back end needs none
	commands Commands
	targets  []*Offscreen
}

// Open returns the fastest device that suits the options.
func Open(o Options) (*Device, error) {
	if o.Warn != nil {
		wgpu.SetLogger(slog.New(warnHandler(o.Warn)))
	}
	holdDrivers()
	var err error
	for _, backends := range backendChoices() {
		d := &Device{}
		if err = d.open(o, backends); err == nil {
			return d, nil
		}
		d.Close()
	}
	return nil, fmt.Errorf("opening the GPU: %w", err)
}

func (d *Device) open(o Options, backends gt.Backends) (err error) {
	instance := wgpu.InstanceDescriptor{Backends: backends}
	if o.Validate {
		instance.Flags = gt.InstanceFlagsDebug
	}
	if d.instance, err = steadily(wgpu.CreateInstance, &instance); err != nil {
		return fmt.Errorf("%w: %w", ErrNoAdapter, err)
	}
	if o.Surface != nil {
		if d.Surface, err = o.Surface(d.instance); err != nil {
			return err
		}
	}
	power := gt.PowerPreferenceHighPerformance
	if o.LowPower {
		power = gt.PowerPreferenceLowPower
	}
	d.Adapter, err = d.instance.RequestAdapter(&wgpu.RequestAdapterOptions{
		PowerPreference: power, CompatibleSurface: d.Surface,
	})
	if err != nil {
		return fmt.Errorf("%w: %w", ErrNoAdapter, err)
	}
	if d.Adapter.Info().Name == pretendAdapter {
		return fmt.Errorf("%w: there is only %q", ErrNoAdapter, pretendAdapter)
	}
	// Only the largest levels need more than WebGPU's default limits, and then nothing less will do.
	limits, offered := gt.DefaultLimits(), d.Adapter.Limits()
	limits.MaxTextureDimension2D = max(limits.MaxTextureDimension2D, offered.MaxTextureDimension2D)
	limits.MaxStorageBufferBindingSize = max(limits.MaxStorageBufferBindingSize, min(offered.MaxStorageBufferBindingSize, 1<<30))
	limits.MaxBufferSize = max(limits.MaxBufferSize, limits.MaxStorageBufferBindingSize)
	if d.Device, err = steadily(d.Adapter.RequestDevice, &wgpu.DeviceDescriptor{RequiredLimits: limits}); err != nil {
		return err
	}
	d.fixes, err = newFixes(d.Device, d.Adapter)
	return err
}

// Name describes the adapter, for the console.
func (d *Device) Name() string {
	info := d.Adapter.Info()
	return fmt.Sprintf("%s (%v)", info.Name, info.Backend)
}

// Emulated reports whether the "GPU" is really the processor, as lavapipe is.
func (d *Device) Emulated() bool { return d.Adapter.Info().DeviceType == gt.DeviceTypeCPU }

// Validating reports whether the validation layers are loaded.
func (d *Device) Validating() bool { return d.fixes != nil && d.fixes.validating() }

// Overwrite returns the cheapest way to begin a pass that will draw every pixel
// of its target. WebGPU can only clear or keep; Vulkan can also do neither,
// which wgpu asks for when it is given no operation.
func (d *Device) Overwrite() gt.LoadOp {
	if d.fixes != nil {
		return gt.LoadOpUndefined
	}
	return gt.LoadOpClear
}

// Finish returns when all submitted work is done.
func (d *Device) Finish() error { return d.WaitIdle() }

// Close waits for the device and releases it. Release what was made from it first.
func (d *Device) Close() {
	if d.Device != nil {
		_ = d.Finish() // a lost device is released all the same
		for _, t := range d.targets {
			t.Release()
		}
		if d.fixes != nil {
			d.fixes.release()
		}
		d.Release()
	}
	if d.Surface != nil {
		d.Surface.Release()
	}
	if d.Adapter != nil {
		d.Adapter.Release()
	}
	if d.instance != nil {
		d.instance.Release()
	}
	*d = Device{}
}

type warnHandler func(message string)

func (warnHandler) Enabled(_ context.Context, level slog.Level) bool { return level >= slog.LevelWarn }
func (h warnHandler) WithAttrs([]slog.Attr) slog.Handler             { return h }
func (h warnHandler) WithGroup(string) slog.Handler                  { return h }

func (h warnHandler) Handle(_ context.Context, r slog.Record) error {
	message := r.Message
	r.Attrs(func(a slog.Attr) bool { message += " " + a.String(); return true })
	h(message)
	return nil
}
