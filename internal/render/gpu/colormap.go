package gpu

import (
	gt "github.com/gogpu/gputypes"
	"github.com/gogpu/wgpu"

	"github.com/temblor-engine/temblor/internal/gpudev"
	"github.com/temblor-engine/temblor/internal/render/stream"
)

// colorMap is the GPU's copy of a stream.ColorMap, laid out as picture.wgsl says.
type colorMap struct {
	owner, groupOwner *gpudev.Owner
	layout            *wgpu.BindGroupLayout

	source           *stream.ColorMap
	texture, picture *gpudev.Texture
	group            *wgpu.BindGroup
}

func (m *colorMap) update(c *gpudev.Commands, source *stream.ColorMap) {
	const side, across = stream.ColorMapSide, 16
	if source == m.source {
		return
	}
	if m.release(); source == nil {
		return
	}
	m.source, m.texture = source, m.owner.Texture(sampledSpec("color map", side*across, side*side/across, 1, gt.TextureViewDimension2D))
	if c.Check(m.owner.Err()); m.texture == nil {
		return
	}
	var tile [side][side]stream.Color
	for blue := range side {
		for green := range tile {
			for red, index := range &source.Nearest[blue][green] {
				tile[green][red] = source.Palette.Colors[index]
			}
		}
		c.WriteTexture(m.texture, gpudev.Region{X: blue % across * side, Y: blue / across * side, Width: side, Height: side}, gpudev.Bytes(tile[:]))
	}
}

// groupWith returns the bind group through which a picture is palettized.
func (m *colorMap) groupWith(c *gpudev.Commands, picture *gpudev.Texture) *wgpu.BindGroup {
	if picture != m.picture && picture != nil {
		m.groupOwner.Release()
		m.picture, m.group = picture, m.groupOwner.Group("palette", m.layout,
			wgpu.BindGroupEntry{TextureView: picture.View}, wgpu.BindGroupEntry{TextureView: m.texture.View})
		c.Check(m.groupOwner.Err())
	}
	return m.group
}

func (m *colorMap) release() {
	m.groupOwner.Release()
	m.owner.Release()
	m.source, m.texture, m.picture, m.group = nil, nil, nil, nil
}
