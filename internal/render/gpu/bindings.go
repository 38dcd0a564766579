package gpu

import (
	gt "github.com/gogpu/gputypes"
	"github.com/gogpu/wgpu"

	"github.com/temblor-engine/temblor/internal/gpudev"
	"github.com/temblor-engine/temblor/internal/render/stream"
)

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
