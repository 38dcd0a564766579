package gpu

import (
	"math"
	"slices"

	gt "github.com/gogpu/gputypes"

	"github.com/temblor-engine/temblor/internal/format/bsp"
	"github.com/temblor-engine/temblor/internal/gpudev"
	"github.com/temblor-engine/temblor/internal/render/stream"
	"github.com/temblor-engine/temblor/internal/render/texel"
)

// lightmapSize is that of a face's place in the lightmap atlas. Its styles lie side
// by side and the shader mixes them, so flickering light uploads nothing.
func (f *placedFace) lightmapSize() (width, height int) {
	s := f.surface()
	return int(s.LightSize[0] * s.NumStyles), int(s.LightSize[1])
}

func (f *placedFace) hasLightmap() bool { return f.surface().NumStyles > 0 && !f.surface().Unlit }

// setLight completes a face's record, once the lightmaps are packed.
func (f *placedFace) setLight(r *faceRecord) {
	s := f.surface()
	r.styles, r.unlit = f.styles(), flag[uint32](s.Unlit || f.hasLightmap() && f.lightY == 0)
	if f.lightY == 0 {
		return
	}
	vecs := f.world.LightVecs(f.index)
	r.lightS, r.lightT = vecs[0], vecs[1]
	r.lightS[3], r.lightT[3] = r.lightS[3]+float32(f.lightX)+0.5, r.lightT[3]+float32(f.lightY)+0.5
	if s.NumStyles > 1 {
		r.lightWidth = float32(s.LightSize[0])
	}
}

func noStyles() [4]uint8 { return [4]uint8{bsp.NoStyle, bsp.NoStyle, bsp.NoStyle, bsp.NoStyle} }

func (f *placedFace) styles() [4]uint8 {
	styles := noStyles()
	if s := f.surface(); f.hasLightmap() {
		copy(styles[:], s.Styles[:s.NumStyles])
	}
	return styles
}

// lightmapLayout is the lightmaps in rows, after a first row that holds one white luxel.
type lightmapLayout struct {
	width, height int
	rows          [][]*placedFace
	overflowed    bool // some faces are left unlit
}

// packLightmaps places the lightmaps, tallest first, and tells their faces where.
func (g *geometry) packLightmaps(side int) (layout lightmapLayout) {
	side = min(side, math.MaxUint16)
	order, area, widest := make([]uint64, 0, len(g.faces)), 0, 0
	for i := range g.faces {
		if f := &g.faces[i]; f.hasLightmap() {
			width, height := f.lightmapSize()
			order, area, widest = append(order, uint64(^uint32(height))<<32|uint64(i)), area+width*height, max(widest, width)
		}
	}
	slices.Sort(order)
	room := shelves{width: pageWidth(area, min(widest, side), side), height: side, y: 1}
	layout.width, layout.height = room.width, 1
	placed := make([]*placedFace, 0, len(order))
	for _, key := range order {
		f := &g.faces[uint32(key)]
		width, height := f.lightmapSize()
		x, y, page := room.place(width, height)
		if page > 0 || width > room.width {
			layout.overflowed = true
			continue
		}
		f.lightX, f.lightY, layout.height, placed = uint16(x), uint16(y), room.bottom(), append(placed, f)
	}
	for len(placed) > 0 {
		n := 1
		for n < len(placed) && placed[n].lightY == placed[0].lightY {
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
		_, tallest := row[0].lightmapSize()
		p.image.Resize(layout.width, tallest)
		clear(p.image.Texels)
		for _, f := range row {
			f.copyLight(&p.image)
		}
		p.send(texture, 0, int(row[0].lightY), 0)
	})
	return texture
}

func (f *placedFace) copyLight(row *texel.Bitmap) {
	s := f.surface()
	width, height := int(s.LightSize[0]), int(s.LightSize[1])
	in := f.world.Light[3*int(s.LightOffset):]
	for style := range int(s.NumStyles) {
		for y := range height {
			out := row.Row(y)[int(f.lightX)+style*width:][:width]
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
	count := 1
	for _, row := range layout.rows {
		count += len(row)
	}
	blocks := append(make([]blockRecord, 0, count), blockRecord{[4]uint16{0, 0, 1, 1}, noStyles()}) // the white luxel
	for _, row := range layout.rows {
		for _, f := range row {
			size := f.surface().LightSize
			blocks = append(blocks, blockRecord{[4]uint16{f.lightX, f.lightY, uint16(size[0]), uint16(size[1])}, f.styles()})
		}
	}
	return blocks
}
