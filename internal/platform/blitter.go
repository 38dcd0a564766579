//go:build !js

package platform

import (
	"fmt"
	"image"

	gt "github.com/gogpu/gputypes"
	"github.com/gogpu/wgpu"
)

// A blitter is a Screen on wgpu's software back end, of which it uses only the
// part that copies pixels to a window.
type blitter struct {
	native   *nativeWindow
	instance *wgpu.Instance
	surface  *wgpu.Surface
	adapter  *wgpu.Adapter
	device   *wgpu.Device
	size     image.Point
	packed   []byte // for a picture whose rows have gaps
}

func (n *nativeWindow) openBlitter() (Screen, error) {
	b := &blitter{native: n}
	if err := b.open(); err != nil {
		b.Close()
		return nil, fmt.Errorf("cannot draw in the window: %w", err)
	}
	return b, nil
}

func (b *blitter) open() (err error) {
	// With no back end named, only the software one is loaded.
	if b.instance, err = wgpu.CreateInstance(&wgpu.InstanceDescriptor{}); err != nil {
		return err
	}
	if b.surface, err = b.native.newSurface(b.instance); err != nil {
		return err
	}
	if b.adapter, err = b.instance.RequestAdapter(&wgpu.RequestAdapterOptions{CompatibleSurface: b.surface}); err != nil {
		return err
	}
	b.device, err = b.adapter.RequestDevice(nil)
	return err
}

func (b *blitter) Present(picture *image.RGBA) error {
	size := picture.Rect.Size()
	if picture.Rect.Empty() {
		return nil
	}
	if size != b.size {
		err := b.surface.Configure(b.device, &wgpu.SurfaceConfiguration{
			Width: uint32(size.X), Height: uint32(size.Y), Format: gt.TextureFormatBGRA8Unorm,
			Usage: gt.TextureUsageRenderAttachment, PresentMode: gt.PresentModeImmediate, AlphaMode: gt.CompositeAlphaModeOpaque,
		})
		if err != nil {
			return fmt.Errorf("showing a frame: %w", err)
		}
		b.size = size
	}
	pixels := picture.Pix
	if picture.Stride != 4*size.X {
		b.packed = b.packed[:0]
		for y := range size.Y {
			b.packed = append(b.packed, picture.Pix[y*picture.Stride:][:4*size.X]...)
		}
		pixels = b.packed
	}
	defer b.native.presented()
	return b.surface.PresentPixels(pixels, uint32(size.X), uint32(size.Y), nil)
}

func (b *blitter) Close() {
	if b.device != nil {
		b.device.Release()
	}
	if b.surface != nil {
		b.surface.Release()
	}
	if b.adapter != nil {
		b.adapter.Release()
	}
	if b.instance != nil {
		b.instance.Release()
	}
}
