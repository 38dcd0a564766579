package gpudev

import (
	"errors"
	"image"

	gt "github.com/gogpu/gputypes"
	"github.com/gogpu/wgpu"
)

// A Target is where finished frames go: a window, a canvas, or nowhere.
// Its methods are called from the goroutine that draws.
type Target interface {
	// Format is RGBA8Unorm or BGRA8Unorm, never sRGB, and does not change.
	Format() gt.TextureFormat
	// Acquire returns a view to draw a frame of that size to, or nil if this
	// frame cannot be shown, as when a window is minimised or has another size.
	Acquire(width, height int) (*wgpu.TextureView, error)
	// Present shows the view last acquired, after the submission that drew it.
	Present() error
}

// Offscreen is a Target that shows nothing but can be read back.
type Offscreen struct {
	owner   *Owner
	format  gt.TextureFormat
	texture *Texture
}

// NewOffscreen returns a target in RGBA8Unorm or BGRA8Unorm. Closing the device releases it.
func (d *Device) NewOffscreen(format gt.TextureFormat) *Offscreen {
	t := &Offscreen{owner: d.NewOwner(), format: format}
	d.targets = append(d.targets, t)
	return t
}

// Format implements Target.
func (t *Offscreen) Format() gt.TextureFormat { return t.format }

// Acquire implements Target.
func (t *Offscreen) Acquire(width, height int) (*wgpu.TextureView, error) {
	if t.texture == nil || t.texture.Spec.Width != width || t.texture.Spec.Height != height {
		t.Release()
		t.texture = t.owner.Texture(TextureSpec{
			Label: "offscreen target", Width: width, Height: height, Format: t.format,
			Usage: gt.TextureUsageRenderAttachment | gt.TextureUsageCopySrc,
		})
		if t.texture == nil {
			return nil, t.owner.Err()
		}
	}
	return t.texture.View, nil
}

// Present implements Target.
func (t *Offscreen) Present() error { return nil }

// Release frees the target's memory until the next Acquire.
func (t *Offscreen) Release() {
	t.owner.Release()
	t.texture = nil
}

// Read returns what was drawn since the last Read, made opaque.
func (t *Offscreen) Read() (*image.RGBA, error) {
	if t.texture == nil {
		return nil, errors.New("gpudev: nothing has been drawn")
	}
	width, height := t.texture.Spec.Width, t.texture.Spec.Height
	stride := (width*TexelSize + 255) &^ 255 // copies need rows of whole 256-byte units
	picture := image.NewRGBA(image.Rect(0, 0, width, height))
	red, blue := 0, 2
	if t.format == gt.TextureFormatBGRA8Unorm {
		red, blue = blue, red
	}
	err := t.owner.dev.readBack(stride*height, func(c *Commands, to *wgpu.Buffer) {
		if c.dev.fixes != nil {
			c.dev.fixes.beforeReading(t.texture)
		}
		c.CopyTextureToBuffer(t.texture.Texture, to, []wgpu.BufferTextureCopy{{
			BufferLayout: wgpu.ImageDataLayout{BytesPerRow: uint32(stride), RowsPerImage: uint32(height)},
			TextureBase:  wgpu.ImageCopyTexture{Texture: t.texture.Texture, Aspect: gt.TextureAspectAll},
			Size:         wgpu.Extent3D{Width: uint32(width), Height: uint32(height), DepthOrArrayLayers: 1},
		}})
	}, func(data []byte) {
		for y := range height {
			row := picture.Pix[y*picture.Stride:][:picture.Stride]
			copy(row, data[y*stride:])
			for p := row; len(p) > 0; p = p[TexelSize:] {
				p[0], p[2], p[3] = p[red], p[blue], 255
			}
		}
	})
	return picture, err
}
