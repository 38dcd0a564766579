package light

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/temblor-engine/temblor/internal/format/bsp"
	"github.com/temblor-engine/temblor/internal/format/lightgrid"
	"github.com/temblor-engine/temblor/internal/format/lit"
	"github.com/temblor-engine/temblor/internal/format/raw"
	"github.com/temblor-engine/temblor/internal/geom"
)

// lumpDirections is the BSPX lump that holds what a .lux file does.
const lumpDirections = "LIGHTINGDIR"

// luxels is a level's lightmaps in each form that it needs, all in one order.
type luxels struct {
	grey, colors, directions []byte
	hdr                      []uint32
	colored                  bool
}

// toBytes dims a colour that is too bright for bytes, which keeps its hue.
func toBytes(c rgb) (bytes [3]byte) {
	if top := peak(c); top > 255 {
		c = rgb{c[0] / top * 255, c[1] / top * 255, c[2] / top * 255}
	}
	return [3]byte{byte(c[0]), byte(c[1]), byte(c[2])}
}

// put writes one lightmap of a face at an offset.
func (out *luxels) put(offset int, f *face, light []rgb, directions []geom.Vec3) {
	for i, c := range light {
		bytes := toBytes(c)
		// Some engines insist that the grey is the brightest of the three.
		out.grey[offset+i] = max(bytes[0], bytes[1], bytes[2])
		copy(out.colors[3*(offset+i):], bytes[:])
		out.colored = out.colored || bytes[0] != bytes[1] || bytes[0] != bytes[2]
		if out.hdr != nil {
			out.hdr[offset+i] = lit.Pack(c.Scale(1.0 / lit.HDRScale))
		}
	}
	// Directions are stored in the texture's frame, as a normal map's are.
	right, _ := geom.Vec3(f.info.Vecs[0][:3]).Normalize()
	down, _ := geom.Vec3(f.info.Vecs[1][:3]).Normalize()
	for i, d := range directions {
		local, length := geom.Vec3{d.Dot(right), -d.Dot(down), d.Dot(f.plane.Normal.Vec3())}.Normalize()
		if length == 0 {
			local[2] = 1
		}
		for axis, v := range local {
			out.directions[3*(offset+i)+axis] = byte(geom.Clamp((v+1)*128, 0, 255))
		}
	}
}

func (b *baker) newLuxels(n int) *luxels {
	out := &luxels{grey: make([]byte, n), colors: make([]byte, 3*n)}
	if b.set.hdr || b.set.hdrLump {
		out.hdr = make([]uint32, n)
	}
	if b.set.lux || b.set.luxLump {
		out.directions = make([]byte, 3*n)
	}
	return out
}

// store puts the surfaces' lightmaps in the level, and returns those that go beside it.
func (b *baker) store(grid *lightgrid.Grid) (*Result, error) {
	total, crowded := 0, 0
	for i := range b.surfaces {
		s := &b.surfaces[i]
		if most := len(s.face.Styles); len(s.lightmaps) > most {
			b.log.Verbosef("the face at %s is lit in %d styles", position(s.face.center), len(s.lightmaps))
			s.lightmaps, crowded = s.lightmaps[:most], crowded+1
		}
		for _, m := range [...]*mapping{&s.mapping, s.standard, s.shifted} {
			if m != nil {
				total += m.luxels() * len(s.lightmaps)
			}
		}
	}
	if crowded > 0 {
		b.log.Warnf("%d faces are lit in more than 4 styles, and lose the faintest; -verbose tells where", crowded)
	}
	if total > math.MaxInt32/4 {
		return nil, fmt.Errorf("%d luxels are too many for a level's file", total)
	}
	b.log.Printf("%d luxels", total)
	for i := range b.level.Faces {
		f := &b.level.Faces[i]
		f.LightOffset, f.Styles = -1, [4]byte{bsp.NoStyle, bsp.NoStyle, bsp.NoStyle, bsp.NoStyle}
	}
	// A level with no light lump at all is drawn at full brightness, so even a black one gets a luxel.
	out := b.newLuxels(max(total, 1))
	fine, shifted := b.place(out)
	b.level.Lighting = out.grey
	b.level.Extensions = slices.DeleteFunc(b.level.Extensions, func(e bsp.Extension) bool {
		return slices.Contains([]string{lit.LumpRGB, lit.LumpHDR, lumpDirections, bsp.LumpOffsets, bsp.LumpDecoupled, lightgrid.Lump, "LIGHTGRIDS", bsp.LumpStyles, "LMSTYLE16"}, e.Name)
	})
	b.extend(b.set.litLump, lit.LumpRGB, out.colors)
	b.extend(b.set.hdrLump, lit.LumpHDR, raw.Bytes(out.hdr))
	b.extend(b.set.luxLump, lumpDirections, out.directions)
	b.extend(b.set.unitsPerLuxel > 0, bsp.LumpDecoupled, raw.Bytes(fine))
	b.extend(b.shifts() != nil, bsp.LumpOffsets, raw.Bytes(shifted))
	if grid != nil {
		b.extend(true, lightgrid.Lump, grid.Encode())
	}
	return b.result(out), nil
}

func (b *baker) extend(wanted bool, name string, data []byte) {
	if wanted {
		b.level.Extensions = append(b.level.Extensions, bsp.Extension{Name: name, Data: data})
	}
}

// place lays the lightmaps end to end. An engine sizes a lightmap by the lumps that it
// knows, so a face gets a copy in each of its other mappings. It returns the entries of
// bsp.LumpDecoupled and bsp.LumpOffsets.
func (b *baker) place(out *luxels) (fine []bsp.Lightmap, shifted []int32) {
	fine, shifted = slices.Repeat([]bsp.Lightmap{{Offset: -1}}, len(b.faces)), slices.Repeat([]int32{-1}, len(b.faces))
	offset := 0
	putCopy := func(s *surface, to *mapping) int32 {
		start := offset
		for _, m := range s.lightmaps {
			out.put(offset, s.face, s.mapping.resample(m.light, to), s.mapping.resample(m.directions, to))
			offset += to.luxels()
		}
		return int32(start)
	}
	for i := range b.surfaces {
		s := &b.surfaces[i]
		entry := &fine[s.index]
		for axis, plane := range s.mapping.axes {
			n := plane.Normal.Vec3()
			entry.Size[axis], entry.Vecs[axis] = uint16(s.mapping.size[axis]), [4]float32{n[0], n[1], n[2], float32(plane.Distance(s.face.model.offset))}
		}
		if len(s.lightmaps) == 0 {
			continue
		}
		entry.Offset, s.face.LightOffset = int32(offset), int32(offset)
		for slot, m := range s.lightmaps {
			s.face.Styles[slot] = byte(m.style)
			out.put(offset, s.face, m.light, m.directions)
			offset += len(m.light)
		}
		if s.standard != nil {
			s.face.LightOffset = putCopy(s, s.standard)
		}
		switch {
		case s.shifted != nil:
			shifted[s.index] = putCopy(s, s.shifted)
		case b.set.unitsPerLuxel > 0:
			shifted[s.index] = s.face.LightOffset
		default:
			shifted[s.index] = entry.Offset
		}
	}
	return fine, shifted
}

// recolor is store for -litonly: the colours go where the level already has its greys.
func (b *baker) recolor() (*Result, error) {
	out := b.newLuxels(len(b.level.Lighting))
	for i := range b.surfaces {
		s := &b.surfaces[i]
		for _, m := range s.lightmaps {
			slot := slices.Index(s.face.Styles[:], byte(m.style))
			if slot < 0 || s.face.LightOffset < 0 {
				continue
			}
			offset := int(s.face.LightOffset) + slot*len(m.light)
			if offset+len(m.light) > len(out.grey) {
				return nil, fmt.Errorf("the lightmap of the face at %s runs past the end of the light lump", position(s.face.center))
			}
			out.put(offset, s.face, m.light, m.directions)
		}
	}
	return b.result(out), nil
}

func (b *baker) checkLitOnly() error {
	if len(b.level.Lighting) == 0 {
		return errors.New("-litonly needs a level that is already lit")
	}
	if b.set.unitsPerLuxel > 0 || b.shifts() != nil || b.level.Extension(bsp.LumpDecoupled) != nil {
		return errors.New("-litonly does not work with _lmscale or -world_units_per_luxel")
	}
	return nil
}

func (b *baker) result(out *luxels) *Result {
	r, set := &Result{}, &b.set.formats
	if set.hdr {
		r.Lit = (&lit.File{HDR: out.hdr}).Encode()
	} else if set.lit || set.litOnly || out.colored && !set.litLump && !set.hdrLump {
		r.Lit = (&lit.File{RGB: out.colors}).Encode()
	}
	if set.lux {
		r.Lux = (&lit.File{RGB: out.directions}).Encode()
	}
	return r
}
