//go:build !js

package platform

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	gt "github.com/gogpu/gputypes"
	"github.com/gogpu/wgpu"
	"github.com/gogpu/wgpu/hal"

	"github.com/temblor-engine/temblor/internal/gpudev"
)

func (n *nativeWindow) newSurface(instance *wgpu.Instance) (*wgpu.Surface, error) {
	return instance.CreateSurface(n.platformWindow.GetHandle())
}

// A swapchain is the gpudev.Target of a window.
type swapchain struct {
	native *nativeWindow
	device *gpudev.Device
	format gt.TextureFormat
	noWait gt.PresentMode // the best mode that does not wait for the display

	configured wgpu.SurfaceConfiguration // zero if it must be done again
	texture    *wgpu.SurfaceTexture
	view       *wgpu.TextureView
}

func (n *nativeWindow) openGPU(o gpudev.Options) (*gpudev.Device, gpudev.Target, error) {
	o.Surface = n.newSurface
	if warn := o.Warn; warn != nil {
		o.Warn = func(message string) {
			if !strings.Contains(message, "swapchain extent clamped") { // a resize overtook us, which Acquire expects
				warn(message)
			}
		}
	}
	device, err := gpudev.Open(o)
	if err != nil {
		return nil, nil, err
	}
	s := &swapchain{native: n, device: device}
	if can := device.Adapter.GetSurfaceCapabilities(device.Surface); can != nil {
		s.format = firstOf(can.Formats, gt.TextureFormatBGRA8Unorm, gt.TextureFormatRGBA8Unorm)
		s.noWait = firstOf(can.PresentModes, gt.PresentModeImmediate, gt.PresentModeMailbox, gt.PresentModeFifo)
	}
	if s.format == gt.TextureFormatUndefined {
		defer device.Close()
		return nil, nil, fmt.Errorf("%w: %s cannot show 8-bit colour in this window", gpudev.ErrNoAdapter, device.Name())
	}
	return device, s, nil
}

func firstOf[T comparable](offered []T, wanted ...T) (none T) {
	for _, w := range wanted {
		if slices.Contains(offered, w) {
			return w
		}
	}
	return none
}

func (s *swapchain) Format() gt.TextureFormat { return s.format }

func (s *swapchain) Acquire(width, height int) (*wgpu.TextureView, error) {
	surface := s.device.Surface
	if s.texture != nil { // the last frame failed before its Present
		s.view.Release()
		s.texture = nil
		surface.DiscardTexture()
	}
	if w, h := s.native.window.Size(); w != width || h != height || w <= 0 || h <= 0 {
		return nil, nil
	}
	want := wgpu.SurfaceConfiguration{
		Width: uint32(width), Height: uint32(height), Format: s.format, Usage: gt.TextureUsageRenderAttachment,
		PresentMode: s.noWait, AlphaMode: gt.CompositeAlphaModeOpaque,
	}
	if s.native.window.wished().VSync {
		want.PresentMode = gt.PresentModeFifo
	}
	if want != s.configured {
		if err := surface.Configure(s.device.Device, &want); err != nil {
			return nil, s.failed(err)
		}
		// The window may have changed again before we were told.
		if w, h := surface.ActualExtent(); w != want.Width || h != want.Height {
			return nil, s.failed(wgpu.ErrSurfaceOutdated)
		}
		s.configured = want
	}
	texture, _, err := surface.GetCurrentTexture()
	if err != nil {
		return nil, s.failed(err)
	}
	if s.view, err = texture.CreateView(nil); err != nil {
		surface.DiscardTexture()
		return nil, s.failed(err)
	}
	s.texture = texture
	return s.view, nil
}

func (s *swapchain) Present() error {
	if s.texture == nil {
		return nil
	}
	err := s.device.Surface.Present(s.texture)
	s.view.Release()
	s.texture = nil
	s.native.presented()
	return s.failed(err)
}

// failed returns nil for those errors that cost no more than a frame.
func (s *swapchain) failed(err error) error {
	if err == nil || errors.Is(err, wgpu.ErrTimeout) || errors.Is(err, hal.ErrNotReady) {
		return nil
	}
	s.configured = wgpu.SurfaceConfiguration{}
	if errors.Is(err, wgpu.ErrSurfaceOutdated) || errors.Is(err, hal.ErrZeroArea) {
		return nil
	}
	return fmt.Errorf("showing a frame: %w", err)
}
