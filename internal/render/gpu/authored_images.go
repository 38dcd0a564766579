package gpu

import (
	"image"
	"math/bits"

	gt "github.com/gogpu/gputypes"
	"github.com/gogpu/wgpu"

	"github.com/temblor-engine/temblor/internal/compile/shader"
	"github.com/temblor-engine/temblor/internal/format/mtr"
	"github.com/temblor-engine/temblor/internal/gpudev"
	"github.com/temblor-engine/temblor/internal/render/stream"
	"github.com/temblor-engine/temblor/internal/render/texel"
)

// stageImages is all that stages sample, and the bind groups through which they do.
// Things are added as draws need them, but dropped only before a frame's passes begin.
type stageImages struct {
	dev        *gpudev.Device
	pictures   map[*stream.Picture]loadedPicture
	conditions imageConditions

	// The textures of walls, skins and sprites again, as a program cannot read a layer of an array or a part of the atlas.
	ownsOwner *gpudev.Owner
	owns      map[stream.TextureID]ownTexture
	resources *stream.Resources

	sheetsOwner *gpudev.Owner
	sheets      map[sheetKey]*sheet
	blocks      *wgpu.Buffer
	mixed       [stream.MaxStyles]float32 // the styles in the lightmap's sheet

	groupsOwner *gpudev.Owner
	groups      map[groupKey]*wgpu.BindGroup
	samplers    map[mtr.Image]*wgpu.Sampler
}

// imageConditions is what sheets and samplers are made to suit.
type imageConditions struct {
	sizes     [3]image.Point
	lightmaps *gpudev.Texture
	filter    stream.Filter
}

type loadedPicture struct {
	*gpudev.Texture
	owner *gpudev.Owner
}

type ownTexture struct {
	*gpudev.Texture
	source *stream.Texture
}

// A sheet is a render target that is also sampled.
type sheet struct {
	*gpudev.Texture
	sampled bool   // since it was last drawn to
	drawn   uint64 // the last run of passes that drew to it
}

type sheetKey struct {
	name   string
	effect *stream.Effect // whose Output it is
}

func (k sheetKey) String() string {
	if k.effect == nil {
		return k.name
	}
	return k.effect.Name + "-" + k.name
}

type groupKey struct {
	layout   *wgpu.BindGroupLayout
	uniforms int // the size of the program's block, or 0 for the engine's own passes
	views    [shader.MaxTextures]*wgpu.TextureView
	samplers [shader.MaxTextures]*wgpu.Sampler
}

func newStageImages(dev *gpudev.Device) stageImages {
	return stageImages{
		dev: dev, ownsOwner: dev.NewOwner(), sheetsOwner: dev.NewOwner(), groupsOwner: dev.NewOwner(),
		owns: map[stream.TextureID]ownTexture{}, sheets: map[sheetKey]*sheet{}, groups: map[groupKey]*wgpu.BindGroup{}, samplers: map[mtr.Image]*wgpu.Sampler{},
	}
}

func (m *stageImages) dropGroups() {
	m.groupsOwner.Release()
	clear(m.groups)
	clear(m.samplers)
}

func (m *stageImages) dropSheets() {
	m.dropGroups()
	m.sheetsOwner.Release()
	m.blocks = nil
	clear(m.sheets)
}

func (m *stageImages) dropOwns() {
	m.dropGroups()
	m.ownsOwner.Release()
	clear(m.owns)
}

func (m *stageImages) release() { m.adopt(nil, nil) }

// adopt loads the pictures of a Shading, which may be nil, and frees the rest.
func (m *stageImages) adopt(c *gpudev.Commands, s *stream.Shading) {
	old := m.pictures
	m.pictures = map[*stream.Picture]loadedPicture{}
	if m.dropSheets(); s == nil {
		m.dropOwns()
		m.resources, s = nil, &stream.Shading{}
	}
	var fresh []*stream.Picture
	keep := func(images ...stream.Sampled) {
		for _, image := range images {
			p := image.Picture
			if _, done := m.pictures[p]; p == nil || done {
				continue
			}
			loaded, ok := old[p]
			if delete(old, p); !ok {
				loaded.owner, fresh = m.dev.NewOwner(), append(fresh, p)
				loaded.Texture = loaded.owner.Texture(pictureSpec(p))
				c.Check(loaded.owner.Err())
			}
			m.pictures[p] = loaded
		}
	}
	for _, material := range s.Materials {
		for _, stage := range material.Stages {
			keep(stage.Images...)
		}
	}
	for _, effect := range s.Effects {
		for _, stage := range effect.Stages {
			keep(stage.Images...)
		}
	}
	for _, lamp := range s.Lamps {
		keep(lamp.Image, lamp.Falloff)
	}
	for _, p := range old {
		p.owner.Release()
	}
	paint(c, len(fresh), func(p *painter, i int) { p.sendPicture(m.pictures[fresh[i]].Texture, fresh[i]) })
}

func pictureSpec(p *stream.Picture) gpudev.TextureSpec {
	first := p.Sides[0]
	spec := sampledSpec(first.Name, first.Width, first.Height, len(p.Sides), gt.TextureViewDimension2D)
	if len(p.Sides) > 1 {
		spec.View = gt.TextureViewDimensionCube
	}
	if p.Mipmaps {
		spec.Levels = bits.Len(uint(max(first.Width, first.Height)))
	}
	return spec
}

func (p *painter) sendPicture(to *gpudev.Texture, from *stream.Picture) {
	for i := 0; to != nil && i < len(from.Sides); i++ {
		p.image.Convert(from.Sides[i], 0, from.Sides[i].Width, texel.Cover)
		p.send(to, 0, 0, i)
	}
}

func (m *stageImages) beginFrame(res *stream.Resources, conditions imageConditions) {
	if conditions != m.conditions {
		m.conditions = conditions
		m.dropSheets()
	}
	if res == m.resources {
		return
	}
	m.resources = res
	for id, own := range m.owns {
		if res == nil || lookUp(res.Textures, id) != own.source {
			m.dropOwns()
			return
		}
	}
}

// own returns a surface's own texture, which is white if the plain surface's is.
func (m *stageImages) own(c *gpudev.Commands, res *stream.Resources, id stream.TextureID) *gpudev.Texture {
	own, ok := m.owns[id]
	if ok {
		return own.Texture
	}
	own.source = lookUp(res.Textures, id)
	t := own.source
	if t == nil || max(t.Width, t.Height) > maxTextureSize {
		t = white(stream.UsageWall)
	}
	picture := &stream.Picture{Sides: []*stream.Texture{t}, Mipmaps: t.Usage == stream.UsageWall || t.Mipmapped}
	own.Texture = m.ownsOwner.Texture(pictureSpec(picture))
	c.Check(m.ownsOwner.Err())
	paint(c, 1, func(p *painter, _ int) { p.sendPicture(own.Texture, picture) })
	m.owns[id] = own
	return own.Texture
}

func (m *stageImages) loadBlocks(c *gpudev.Commands, blocks []blockRecord) {
	if data := gpudev.Bytes(blocks); m.blocks == nil {
		m.blocks = m.sheetsOwner.Buffer("lightmap blocks", len(data), gt.BufferUsageVertex)
		c.Check(m.sheetsOwner.Err())
		c.WriteBuffer(m.blocks, 0, data)
	}
}

// sheet returns a sheet, whose Texture is nil if the commands have an error.
func (m *stageImages) sheet(c *gpudev.Commands, key sheetKey, size image.Point, format gt.TextureFormat) *sheet {
	s := m.sheets[key]
	if s == nil {
		s = &sheet{Texture: m.sheetsOwner.Texture(gpudev.TextureSpec{
			Label: key.name, Width: size.X, Height: size.Y, Format: format, Usage: gt.TextureUsageRenderAttachment | gt.TextureUsageTextureBinding,
		})}
		m.sheets[key] = s
	}
	c.Check(m.sheetsOwner.Err())
	return s
}

// sampler filters as the image asks, or else as the player likes.
func (m *stageImages) sampler(image mtr.Image) *wgpu.Sampler {
	image.Name, image.Cube = "", false
	if m.samplers[image] == nil {
		filter, edges := m.conditions.filter, gt.AddressModeRepeat
		if filter.Finest = 0; image.Nearest {
			filter = stream.Filter{}
		} else if image.Linear {
			filter.Linear, filter.Mipmaps, filter.LinearMips = true, true, true
		}
		if m.dev.Emulated() { // see FARTHEST_IN_QUAD in world.wgsl; a mod's program has no such bound
			filter.Anisotropy = 1
		}
		if image.Wrap != mtr.Repeat {
			edges = gt.AddressModeClampToEdge
		}
		m.samplers[image] = m.groupsOwner.Sampler(sampler(filter, edges))
	}
	return m.samplers[image]
}

// group returns the bind group that a key describes, or nil if the commands have an error.
func (m *stageImages) group(c *gpudev.Commands, key *groupKey, uniforms *wgpu.Buffer) *wgpu.BindGroup {
	if g := m.groups[*key]; g != nil || c.Err() != nil {
		return g
	}
	var entries []wgpu.BindGroupEntry
	if key.uniforms > 0 {
		entries = append(entries, wgpu.BindGroupEntry{Buffer: uniforms, Size: uint64(key.uniforms)})
	}
	for i := 0; i < len(key.views) && key.views[i] != nil; i++ {
		if entries = append(entries, wgpu.BindGroupEntry{TextureView: key.views[i]}); key.samplers[i] != nil {
			entries = append(entries, wgpu.BindGroupEntry{Sampler: key.samplers[i]})
		}
	}
	if key.uniforms > 0 {
		entries = append(entries, wgpu.BindGroupEntry{Buffer: uniforms, Size: uniformAlignment})
	}
	m.groups[*key] = m.groupsOwner.Group("stage", key.layout, entries...)
	c.Check(m.groupsOwner.Err())
	return m.groups[*key]
}
