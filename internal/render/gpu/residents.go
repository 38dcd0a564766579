package gpu

import (
	gt "github.com/gogpu/gputypes"
	"github.com/gogpu/wgpu"

	"github.com/temblor-engine/temblor/internal/gpudev"
	"github.com/temblor-engine/temblor/internal/render/stream"
)

// residents is the GPU's copy of the stream's resources.
type residents struct {
	level  level
	meshes meshPool
	atlas  atlas
	skybox skybox

	loaded, levelLoaded *stream.Resources
	none                stream.Resources
}

// capacity is the size of the device's largest storage buffer, and the side of its largest texture.
type capacity struct{ bytes, side int }

func newResidents(dev *gpudev.Device) residents {
	limits := dev.Limits()
	most := capacity{int(min(limits.MaxStorageBufferBindingSize, limits.MaxBufferSize)), int(limits.MaxTextureDimension2D)}
	return residents{
		level: level{owner: dev.NewOwner(), most: most}, meshes: meshPool{owner: dev.NewOwner(), mostBytes: most.bytes},
		atlas: atlas{owner: dev.NewOwner()}, skybox: skybox{owner: dev.NewOwner()},
	}
}

// update loads what the frame needs, and reports whether any buffer or texture was replaced.
func (r *residents) update(c *gpudev.Commands, f *stream.Frame, decline func(string)) (remade bool) {
	res := f.Resources
	if res == nil {
		res = &r.none
	}
	if res != r.loaded {
		r.loaded = res
		remade = r.atlas.update(c, res.Textures, decline)
		remade = r.meshes.update(c, res.Meshes, decline) || remade
	}
	// Frames with no scene may see a level arrive file by file: wait for all of it.
	scene, box := res, &f.Scene.Sky.Box
	if !f.HasScene {
		if r.levelLoaded != nil {
			return remade
		}
		scene = &r.none
	}
	if scene != r.levelLoaded {
		r.levelLoaded = scene
		remade = r.level.update(c, scene, decline) || remade
	}
	return r.skybox.update(c, scene, box) || remade
}

func (r *residents) release() {
	for _, o := range []*gpudev.Owner{r.level.owner, r.meshes.owner, r.atlas.owner, r.skybox.owner} {
		o.Release()
	}
}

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

// bindings is the bind groups, which are made again whenever something in one is replaced.
type bindings struct {
	owner  *gpudev.Owner
	filter stream.Filter

	cull, scene, atlas *wgpu.BindGroup
	walls              []*wgpu.BindGroup
}

func (b *bindings) remake(p *pipelines, res *residents, buffers *[numBuffers]frameBuffer, filter stream.Filter) error {
	o := b.owner
	o.Release()
	b.filter, b.walls = filter, b.walls[:0]
	type entry = wgpu.BindGroupEntry
	own := func(i int) entry { return entry{Buffer: buffers[i].Buffer} }
	l := &res.level
	both := []entry{own(bufferFrame), own(bufferInstances), own(bufferJobs), {Buffer: l.faces}, {Buffer: res.meshes.buffer}}
	b.cull = o.Group("cull", p.cullLayout, append(both[:5:5], entry{Buffer: l.leafBuffer}, own(bufferDraws), own(bufferIndices), own(bufferFaceLights))...)

	smooth := o.Sampler(sampler(stream.Filter{Linear: true}, gt.AddressModeClampToEdge))
	b.scene = o.Group("scene", p.sceneLayout, append(both[:5:5], entry{Buffer: l.vertices}, entry{Buffer: l.materials}, own(bufferFaceLights),
		entry{TextureView: l.lightmaps.View}, entry{Sampler: smooth}, entry{TextureView: res.skybox.texture.View})...)

	plain := o.Sampler(sampler(stream.Filter{Linear: filter.Linear}, gt.AddressModeClampToEdge))
	b.atlas = o.Group("atlas", p.pictureLayout, entry{TextureView: res.atlas.texture.View}, entry{Sampler: plain})
	repeating := o.Sampler(sampler(filter, gt.AddressModeRepeat))
	for _, array := range l.walls.arrays {
		b.walls = append(b.walls, o.Group("walls", p.pictureLayout, entry{TextureView: array.View}, entry{Sampler: repeating}))
	}
	return o.Err()
}

func sampler(f stream.Filter, edges gt.AddressMode) *wgpu.SamplerDescriptor {
	mode := func(linear bool) gt.FilterMode {
		if linear {
			return gt.FilterModeLinear
		}
		return gt.FilterModeNearest
	}
	d := &wgpu.SamplerDescriptor{
		AddressModeU: edges, AddressModeV: edges, AddressModeW: edges,
		MagFilter: mode(f.Linear), MinFilter: mode(f.Linear), MipmapFilter: mode(f.Mipmaps && f.LinearMips),
		LodMaxClamp: 0.25, Anisotropy: 1, // which rounds to level 0; wgpu takes 0 as no limit
	}
	if f.Mipmaps {
		const mostAnisotropy = 16
		d.LodMaxClamp, d.Anisotropy = 32, uint16(min(max(f.Anisotropy, 1), mostAnisotropy))
	}
	d.LodMinClamp = float32(f.Finest)
	d.LodMaxClamp += d.LodMinClamp
	return d
}
