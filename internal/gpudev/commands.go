package gpudev

import (
	"context"
	"fmt"
	"unsafe"

	gt "github.com/gogpu/gputypes"
	"github.com/gogpu/wgpu"
)

// Commands records one submission. First come the writes, each byte at most
// once; then the passes, with a Barrier before each. Errors wait for Submit.
type Commands struct {
	*wgpu.CommandEncoder
	dev *Device
	err error
}

// Begin starts a submission, which follows all earlier ones. It waits if
// three are still unfinished. The result is valid until its Submit.
func (d *Device) Begin() (*Commands, error) {
	enc, err := d.CreateCommandEncoder(nil)
	if err != nil {
		return nil, err
	}
	d.commands = Commands{CommandEncoder: enc, dev: d}
	if d.fixes != nil {
		d.commands.Check(d.fixes.begin(enc))
	}
	return &d.commands, nil
}

// Check notes an error for Submit to return.
func (c *Commands) Check(err error) {
	if c.err == nil {
		c.err = err
	}
}

// Err returns the first error so far.
func (c *Commands) Err() error { return c.err }

// Barrier makes all that was recorded so far finish before what follows starts.
func (c *Commands) Barrier() {
	if c.dev.fixes != nil && c.err == nil {
		c.dev.fixes.barrier()
	}
}

// BeforeSampling is a Barrier that also lets shaders read colour targets that
// a pass has drawn. The next pass to draw to one of them must not keep its contents, but see BeforeDrawing.
func (c *Commands) BeforeSampling(targets ...*Texture) {
	if c.dev.fixes != nil && c.err == nil {
		c.dev.fixes.beforeSampling(targets)
	}
}

// BeforeDrawing undoes BeforeSampling, so that the next pass to draw to a target may keep its contents.
func (c *Commands) BeforeDrawing(target *Texture) {
	if c.dev.fixes != nil && c.err == nil {
		c.dev.fixes.beforeDrawing(target)
	}
}

// ReadingDepth is a Barrier after which shaders may read a depth target, or if
// not reading, after which a pass may again keep and use it.
func (c *Commands) ReadingDepth(target *Texture, reading bool) {
	if c.dev.fixes != nil && c.err == nil {
		c.dev.fixes.readingDepth(target, reading)
	}
}

// WriteBuffer copies data, a multiple of four bytes, into a buffer with the CopyDst usage.
// Unlike the queue's method it does not wait for the GPU to fall idle.
func (c *Commands) WriteBuffer(to *wgpu.Buffer, offset int, data []byte) {
	if len(data) == 0 || c.err != nil {
		return
	}
	if uint64(offset+len(data)) > to.Size() {
		c.err = fmt.Errorf("gpudev: %d bytes at %d do not fit buffer %q", len(data), offset, to.Label())
		return
	}
	if c.dev.fixes == nil {
		c.err = c.dev.Queue().WriteBuffer(to, uint64(offset), data)
		return
	}
	for len(data) > 0 && c.err == nil {
		n := c.dev.fixes.writeBuffer(to, offset, data)
		if data, offset = data[n:], offset+n; len(data) > 0 {
			c.flush()
		}
	}
}

// Expect says that about so many bytes are to be written, and as many again in frame after frame.
// Writes that do not fit one submission's staging memory wait for the GPU to draw the last frame, so that grows.
func (c *Commands) Expect(size int) {
	if c.dev.fixes == nil || c.err != nil {
		return
	}
	if size = c.dev.fixes.wantsStaging(size); size == 0 {
		return
	}
	if c.flush(); c.err == nil {
		c.err = c.dev.Finish()
	}
	if c.err == nil {
		c.err = c.dev.fixes.mapStaging(size)
	}
}

// Region is a rectangle in one layer and mipmap level of a texture.
type Region struct{ X, Y, Width, Height, Layer, Level int }

// TexelSize is the number of bytes in a texel that WriteTexture takes.
const TexelSize = 4

// WriteTexture copies unpadded rows of texels into a texture with the CopyDst
// usage. Unlike the queue's method it keeps the rest of the layer. Shaders may
// read a texture only after a write to some part of it.
func (c *Commands) WriteTexture(to *Texture, r Region, texels []byte) {
	if c.err != nil {
		return
	}
	if c.dev.fixes == nil {
		c.err = c.dev.Queue().WriteTexture(
			&wgpu.ImageCopyTexture{Texture: to.Texture, MipLevel: uint32(r.Level), Origin: r.origin(), Aspect: gt.TextureAspectAll},
			texels[:r.Width*r.Height*TexelSize], &wgpu.ImageDataLayout{BytesPerRow: uint32(r.Width * TexelSize), RowsPerImage: uint32(r.Height)},
			&wgpu.Extent3D{Width: uint32(r.Width), Height: uint32(r.Height), DepthOrArrayLayers: 1})
		return
	}
	for r.Height > 0 && c.err == nil {
		rows := c.dev.fixes.writeRows(to, r, texels)
		if r.Y, r.Height, texels = r.Y+rows, r.Height-rows, texels[rows*r.Width*TexelSize:]; r.Height > 0 {
			c.flush()
		}
	}
}

func (r Region) origin() wgpu.Origin3D {
	return wgpu.Origin3D{X: uint32(r.X), Y: uint32(r.Y), Z: uint32(r.Layer)}
}

// flush sends the writes so far, to make room for more. So a level of any size
// passes through the same few megabytes.
func (c *Commands) flush() {
	if c.err = c.Submit(); c.err == nil {
		_, err := c.dev.Begin() // refills c
		c.Check(err)
	}
}

// Submit sends the commands to the GPU, or drops them if there was an error.
func (c *Commands) Submit() error {
	if c.dev.fixes != nil && c.err == nil {
		c.dev.fixes.endWrites()
	}
	if c.err != nil {
		c.DiscardEncoding()
		return c.err
	}
	buffer, err := c.Finish()
	if err != nil {
		return err
	}
	number, err := c.dev.Queue().Submit(buffer)
	if err == nil && c.dev.fixes != nil {
		c.dev.fixes.submitted(number)
	}
	return err
}

// ReadBuffer fills into, a multiple of four bytes, from the start of a buffer
// with the CopySrc usage, once all submitted work is done.
func (d *Device) ReadBuffer(from *wgpu.Buffer, into []byte) error {
	return d.readBack(len(into),
		func(c *Commands, to *wgpu.Buffer) { c.CopyBufferToBuffer(from, 0, to, 0, uint64(len(into))) },
		func(data []byte) { copy(into, data) })
}

func (d *Device) readBack(size int, record func(*Commands, *wgpu.Buffer), use func([]byte)) error {
	staging, err := steadily(d.CreateBuffer, &wgpu.BufferDescriptor{Label: "read-back", Size: uint64(size), Usage: gt.BufferUsageMapRead | gt.BufferUsageCopyDst})
	if err != nil {
		return err
	}
	defer staging.Release()
	c, err := d.Begin()
	if err != nil {
		return err
	}
	record(c, staging)
	c.Barrier()
	if err := c.Submit(); err != nil {
		return err
	}
	// If Map had to wait it would leave a goroutine behind, racing with our next submission.
	if err := d.Finish(); err != nil {
		return err
	}
	if err := staging.Map(context.Background(), wgpu.MapModeRead, 0, uint64(size)); err != nil {
		return err
	}
	mapped, err := staging.MappedRange(0, uint64(size))
	if err != nil {
		return err
	}
	use(mapped.Bytes())
	return staging.Unmap()
}

// Bytes returns the memory of a slice of pointer-free values.
func Bytes[T any](values []T) []byte {
	var value T
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(values))), len(values)*int(unsafe.Sizeof(value)))
}

// BytesOf returns the memory of a pointer-free value.
func BytesOf[T any](value *T) []byte { return Bytes(unsafe.Slice(value, 1)) }
