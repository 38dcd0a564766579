package flat

import (
	"bytes"

	gt "github.com/gogpu/gputypes"
	"github.com/gogpu/wgpu"

	"github.com/temblor-engine/temblor/internal/gpudev"
	"github.com/temblor-engine/temblor/internal/render/stream"
)

// growing is a buffer that is replaced by a larger one when it must be. Frames in flight finish with the old one first.
type growing struct {
	*wgpu.Buffer
	owner *gpudev.Owner
	label string
	usage gt.BufferUsage

	reading, writing *wgpu.BindGroup // of it alone, once they have been asked for
}

func newGrowing(dev *gpudev.Device, label string, usage gt.BufferUsage) growing {
	return growing{owner: dev.NewOwner(), label: "2D " + label, usage: usage}
}

// reserve makes room for size bytes, and reports whether that lost the contents.
func (b *growing) reserve(c *gpudev.Commands, size int) (remade bool) {
	if b.Buffer != nil && uint64(size) <= b.Size() {
		return false
	}
	if b.Buffer != nil { // growing waits for the GPU, so make it rare
		size = max(size, min(2*size, stream.MaxBufferBytes), 64<<10)
	}
	b.owner.Release()
	b.Buffer, b.reading, b.writing = b.owner.Buffer(b.label, size, b.usage), nil, nil
	c.Check(b.owner.Err())
	return true
}

// group returns the bind group that is kept in a field, and makes it if need be.
func (b *growing) group(c *gpudev.Commands, field **wgpu.BindGroup, layout *wgpu.BindGroupLayout) *wgpu.BindGroup {
	if *field == nil {
		*field = b.owner.Group(b.label, layout, wgpu.BindGroupEntry{Buffer: b.Buffer})
		c.Check(b.owner.Err())
	}
	return *field
}

// A table is a buffer that each frame describes anew. Frames are much alike, so only the part that differs is sent.
type table struct {
	growing
	held []byte
}

// write returns the number of bytes sent.
func (t *table) write(c *gpudev.Commands, data []byte) int {
	const block = 256
	if t.reserve(c, len(data)) {
		t.held = t.held[:0]
	}
	same := func(from, to int) bool { return to <= len(t.held) && bytes.Equal(data[from:to], t.held[from:to]) }
	from, to := 0, len(data)
	for from < to && same(from, min(from+block, to)) {
		from = min(from+block, to)
	}
	for from < to && same(max(to-block, from), to) {
		to = max(to-block, from)
	}
	c.WriteBuffer(t.Buffer, from, data[from:to])
	kept := copy(t.held[from:], data[from:to])
	t.held = append(t.held, data[from+kept:to]...)
	return to - from
}
