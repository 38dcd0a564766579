package gpu

import (
	gt "github.com/gogpu/gputypes"
	"github.com/gogpu/wgpu"

	"github.com/temblor-engine/temblor/internal/gpudev"
)

// The buffers that are filled anew for each frame.
const (
	bufferFrame = iota
	bufferInstances
	bufferJobs
	bufferDraws
	bufferIndices
	bufferFaceLights
	bufferSprites
	bufferParticles
	bufferDecals
	numBuffers
)

// frameBuffer grows to suit the largest frame so far.
type frameBuffer struct {
	*wgpu.Buffer
	owner *gpudev.Owner
	label string
	usage gt.BufferUsage
}

func newFrameBuffers(dev *gpudev.Device) (buffers [numBuffers]frameBuffer) {
	const storage, vertex = gt.BufferUsageStorage, gt.BufferUsageVertex
	buffers = [numBuffers]frameBuffer{
		bufferFrame:      {label: "frame", usage: gt.BufferUsageUniform},
		bufferInstances:  {label: "instances", usage: storage},
		bufferJobs:       {label: "jobs", usage: storage},
		bufferDraws:      {label: "draws", usage: storage | gt.BufferUsageIndirect},
		bufferIndices:    {label: "indices", usage: storage | gt.BufferUsageIndex},
		bufferFaceLights: {label: "face lights", usage: storage},
		bufferSprites:    {label: "sprites", usage: vertex},
		bufferParticles:  {label: "particles", usage: vertex},
		bufferDecals:     {label: "decals", usage: vertex},
	}
	for i := range buffers {
		buffers[i].owner = dev.NewOwner()
	}
	return buffers
}

// reserve makes room for size bytes, and reports whether that took a new buffer.
func (b *frameBuffer) reserve(c *gpudev.Commands, size int) (remade bool) {
	if b.Buffer != nil && uint64(size) <= b.Size() {
		return false
	}
	const smallest = 64 << 10 // growing waits for the GPU, so make it rare
	b.owner.Release()
	b.Buffer = b.owner.Buffer(b.label, max(size, min(2*size, maxBufferSize), smallest), b.usage)
	c.Check(b.owner.Err())
	return true
}
