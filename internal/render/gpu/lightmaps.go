package gpu

import (
	"cmp"
	"slices"

	gt "github.com/gogpu/gputypes"

	"github.com/temblor-engine/temblor/internal/format/bsp"
	"github.com/temblor-engine/temblor/internal/gpudev"
	"github.com/temblor-engine/temblor/internal/render/stream"
	"github.com/temblor-engine/temblor/internal/render/texel"
)

// lightmap is a face's place in the lightmap atlas. Its styles lie side by
// side and the shader mixes them, so flickering light uploads nothing.
type lightmap struct {
	world   *stream.World
	surface *stream.Surface
	face    uint32
	x, y    int32
}

func (l *lightmap) size() (width, height int) {
	return int(l.surface.LightSize[0] * l.surface.NumStyles), int(l.surface.LightSize[1])
}

// lightmapLayout is the lightmaps in rows, after a first row that holds one white luxel.
type lightmapLayout struct {
	width, height int
	rows          [][]lightmap
	overflowed    bool // some faces are left unlit
}

// packLightmaps places the lightmaps and tells their faces where.
func (g *geometry) packLightmaps(side int) (layout lightmapLayout) {
	area, widest := 0, 0
	for i := range g.lightmaps {
		width, height := g.lightmaps[i].size()
		area, widest = area+width*height, max(widest, width)
	}
	slices.SortFunc(g.lightmaps, func(a, b lightmap) int {
		return cmp.Or(cmp.Compare(b.surface.LightSize[1], a.surface.LightSize[1]), cmp.Compare(a.face, b.face))
	})
	room := shelves{width: pageWidth(area, min(widest, side), side), height: side, y: 1}
	layout.width, layout.height = room.width, 1
	placed := g.lightmaps[:0]
	for _, l := range g.lightmaps {
		face := &g.faces[l.face]
		width, height := l.size()
		x, y, page := room.place(width, height)
		if page > 0 || width > room.width {
			face.unlit, layout.overflowed = 1, true
			continue
		}
		l.x, l.y, layout.height = int32(x), int32(y), room.bottom()
		face.lightS[3], face.lightT[3] = face.lightS[3]+float32(x)+0.5, face.lightT[3]+float32(y)+0.5
		if l.surface.NumStyles > 1 {
			face.lightWidth = float32(l.surface.LightSize[0])
		}
		placed = append(placed, l)
	}
	for len(placed) > 0 {
		n := 1
		for n < len(placed) && placed[n].y == placed[0].y {
			n++
		}
		layout.rows, placed = append(layout.rows, placed[:n]), placed[n:]
	}
	return layout
}

func (layout *lightmapLayout) upload(c *gpudev.Commands, o *gpudev.Owner) *gpudev.Texture {
	texture := o.Texture(sampledSpec("lightmaps", layout.width, layout.height, 1, gt.TextureViewDimension2D))
	if texture == nil {
		return nil
	}
	c.WriteTexture(texture, gpudev.Region{Width: 1, Height: 1}, white(stream.UsageWall).RGBA)
	paint(c, len(layout.rows), func(p *painter, i int) {
		row := layout.rows[i]
		_, tallest := row[0].size()
		p.image.Resize(layout.width, tallest)
		clear(p.image.Texels)
		for j := range row {
			row[j].copyTo(&p.image)
		}
		p.send(texture, 0, int(row[0].y), 0)
	})
	return texture
}

func (l *lightmap) copyTo(row *texel.Bitmap) {
	width, height := int(l.surface.LightSize[0]), int(l.surface.LightSize[1])
	in := l.world.Light[3*int(l.surface.LightOffset):]
	for style := range int(l.surface.NumStyles) {
		for y := range height {
			out := row.Row(y)[int(l.x)+style*width:][:width]
			for x := range out {
				out[x], in = uint32(in[0])|uint32(in[1])<<8|uint32(in[2])<<16|texel.AlphaBits, in[3:]
			}
		}
	}
}

// blockRecord is a face's first lightmap in the atlas, and its styles.
type blockRecord struct {
	place  [4]uint16
	styles [4]uint8
}

// blocks lists what must be drawn to mix every face's styles, for the materials that read _lightmap.
func (layout *lightmapLayout) blocks() []blockRecord {
	none := [4]uint8{bsp.NoStyle, bsp.NoStyle, bsp.NoStyle, bsp.NoStyle}
	count := 1
	for _, row := range layout.rows {
		count += len(row)
	}
	blocks := append(make([]blockRecord, 0, count), blockRecord{[4]uint16{0, 0, 1, 1}, none}) // the white luxel
	for _, row := range layout.rows {
		for _, l := range row {
			b := blockRecord{[4]uint16{uint16(l.x), uint16(l.y), uint16(l.surface.LightSize[0]), uint16(l.surface.LightSize[1])}, none}
			copy(b.styles[:], l.surface.Styles[:l.surface.NumStyles])
			blocks = append(blocks, b)
		}
	}
	return blocks
}
