package light

import (
	"math"
	"slices"

	"github.com/temblor-engine/temblor/internal/format/bsp"
	"github.com/temblor-engine/temblor/internal/geom"
	"github.com/temblor-engine/temblor/internal/mapc/winding"
)

// surface is a face that has a lightmap. Its samples lie on a grid of extra by
// extra cells for each luxel; the hidden ones have no point.
type surface struct {
	receiver
	face     *face
	index    int // of the face
	mapping  mapping
	standard *mapping // the one that every engine knows, unless that is mapping
	shifted  *mapping // the one that bsp.LumpShifts asks for, unless that is mapping or standard
	cells    []int32  // for each point, its place in the grid

	lightmaps []lightmap // the result
}

// tileSpan is about how wide a beam should be, in units. A wider one shares its
// walk down the tree among more rays, but touches more that they miss.
const tileSpan = 128

// eachTile cuts a mapping's grid of extra by extra cells a luxel into even blocks of at most 8 by 8.
func (m *mapping) eachTile(extra int, visit func(lo, hi [2]int)) {
	var cells, blocks [2]int
	for axis := range 2 {
		side := geom.Clamp(int(math.Round(tileSpan*float64(extra)/m.steps[axis].Length())), 3, 8)
		cells[axis] = m.size[axis] * extra
		blocks[axis] = (cells[axis] + side - 1) / side
	}
	for y := range blocks[1] {
		for x := range blocks[0] {
			visit([2]int{x * cells[0] / blocks[0], y * cells[1] / blocks[1]}, [2]int{(x + 1) * cells[0] / blocks[0], (y + 1) * cells[1] / blocks[1]})
		}
	}
}

// sample places a surface's points.
func (b *baker) sample(s *surface) {
	f, extra := s.face, b.set.extra
	s.aspect = aspect{plane: f.plane, curved: f.curved(), model: f.model, channels: f.flags.Channels.Value, leaves: f.leaves}
	if f.flags.TwoSided.Or(f.texture.isLiquid()) || f.model.alpha < 1 {
		s.facing = twoSided
	}
	most := s.mapping.luxels() * extra * extra
	s.points, s.cells = make([]geom.Vec3, 0, most), make([]int32, 0, most)
	pl := b.placer(s)
	s.mapping.eachTile(extra, func(lo, hi [2]int) {
		slot := len(s.points)
		for y := lo[1]; y < hi[1]; y++ {
			for x := lo[0]; x < hi[0]; x++ {
				p, on := pl.place(f, s.mapping.point((float64(x)+0.5)/float64(extra)-0.5, (float64(y)+0.5)/float64(extra)-0.5))
				if on == nil {
					continue
				}
				s.points, s.cells = append(s.points, offGrid(p, on.plane.Normal).Vec3()), append(s.cells, int32(y*s.mapping.size[0]*extra+x))
				if s.curved && b.set.phong {
					s.normals = append(s.normals, on.normalAt(p).Vec3())
				}
			}
		}
		s.closeTile(slot)
	})
	s.slots, s.bounds = len(s.points), boundingSphere(s.points)
	if b.dirt != nil && !f.flags.NoDirt && !f.texture.isLiquid() {
		s.dirt = make([]dirt, len(s.points))
	}
	if len(s.leaves) == 0 {
		s.leaves = b.leavesAt(s.points)
	}
}

// offGrid slides a sample a hair along its face. Luxels and brushes share a grid, so many
// samples lie exactly on a shadow's edge, where a ray counts as blocked; every
// shadow would be a luxel too wide. This way they fall on either side equally.
func offGrid(p, normal vec) vec {
	hair := vec{X: 0.075, Y: 0.025, Z: 0.05} // shorter than touching
	return p.Add(hair).AddScaled(-hair.Dot(normal), normal)
}

func (b *baker) placer(s *surface) *placer {
	own := s.face.model
	pl := &placer{solids: b.solids, mapping: &s.mapping, inWorld: own.channels == defaultChannel}
	reach := s.face.points.Bounds().Grow(2*(s.mapping.steps[0].Length()+s.mapping.steps[1].Length()) + 2*lift)
	for _, m := range b.scene.solidModels {
		if m != own && m.channels == own.channels && m.box.Touches(&reach) {
			pl.others = append(pl.others, m)
		}
	}
	if !own.isWorld {
		pl.others = append(pl.others, own)
	}
	return pl
}

// leavesAt returns the world's leaves that hold some points.
func (b *baker) leavesAt(points []geom.Vec3) (leaves []int32) {
	for _, p := range points {
		if leaf := int32(b.level.LeafAt(p)); !slices.Contains(leaves, leaf) {
			leaves = append(leaves, leaf)
		}
	}
	return leaves
}

// dice calls visit with the pieces into which a grid of planes cuts w. No piece is thinner than margin.
func dice(w winding.Winding, spacing, margin float64, visit func(winding.Winding)) {
	box := w.Bounds()
	for axis := range 3 {
		at := spacing * math.Floor(box.Center().At(axis)/spacing+0.5)
		if box.Max.At(axis)-at >= margin && at-box.Min.At(axis) >= margin {
			front, back := w.Split(winding.Plane{Normal: winding.Axis(axis), Dist: at}, 0, nil, nil)
			dice(front, spacing, margin, visit)
			dice(back, spacing, margin, visit)
			return
		}
	}
	visit(w)
}

// shifts returns the lump by which qbsp asks for luxels of other sizes, or nil.
func (b *baker) shifts() []byte {
	if shifts := b.level.Extension(bsp.LumpShifts); len(shifts) == len(b.level.Faces) {
		return shifts
	}
	return nil
}

func (b *baker) mapSurfaces() {
	shifts := b.shifts()
	b.surfaces = make([]surface, 0, len(b.faces))
	for i := range b.faces {
		f := &b.faces[i]
		if !f.hasLightmap() {
			continue
		}
		m, ok := textureMapping(b.level, f, bsp.LuxelSize)
		s := surface{face: f, index: i, mapping: m}
		if ok && shifts != nil && shifts[i] < 16 && 1<<shifts[i] != bsp.LuxelSize {
			s.standard = new(m)
			s.mapping, ok = textureMapping(b.level, f, 1<<shifts[i])
		}
		if spacing := b.set.unitsPerLuxel; ok && spacing > 0 {
			if own := f.flags.UnitsPerLuxel.Value; own > 0 {
				spacing = float64(own)
			}
			if s.standard != nil {
				s.shifted = new(s.mapping)
			}
			s.standard = new(m)
			s.mapping, ok = worldMapping(f, spacing)
		}
		if ok {
			b.surfaces = append(b.surfaces, s)
		} else {
			b.log.Warnf("the face at %s is left unlit: its texture %s is edge on, or its lightmap has over %d luxels", position(f.center), f.texture.name, maxLuxels)
		}
	}
}
