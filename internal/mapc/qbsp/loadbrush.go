package qbsp

import (
	"fmt"
	"math/bits"
	"slices"

	"github.com/temblor-engine/temblor/internal/format/bsp"
	"github.com/temblor-engine/temblor/internal/format/qmap"
	"github.com/temblor-engine/temblor/internal/format/texinfo"
	"github.com/temblor-engine/temblor/internal/geom"
	"github.com/temblor-engine/temblor/internal/mapc/winding"
)

// maxPieces is the most faces that one side may be cut into for its lightmaps.
const maxPieces = 1 << 17

// addBrushes gives a model the brushes of a part, whose entity has that class.
func (l *loader) addBrushes(m *model, p part, class string) error {
	detail := l.detailContents(class)
	if l.omits(detail) {
		return nil
	}
	painter := l.newPainter(p)
	p.offset = p.offset.Sub(m.pivot)
	if !l.OldRotateTexture {
		painter.placement = p.placement
	}
	order := p.keys.integer("_chop_order")
	if !p.keys.has("_chop_order") && !p.keys.flag("_chop", true) {
		order = 1
	}
	keepsSeams, alwaysMirrored, mayMirror := p.keys.flag("_noclipfaces", false), p.keys.flag("_mirrorinside", false), p.keys.flag("_mirrorinside", true)
	for _, source := range p.brushes {
		c := l.brushContents(p.file, source)
		if c == pivot {
			if m.isWorld {
				l.warn(p.file, source.Line, "an origin brush has no effect in the world")
			}
			continue
		}
		b, ok := l.shapeBrush(&p, source, func(f *qmap.Face, sd *side) { painter.paint(f, sd, c) })
		if !ok || m.isWorld && !l.crop.keepsBrush(&b) {
			continue
		}
		b.order, b.keepsSeams = order, keepsSeams
		switch {
		case c == hint || c == clip:
		case class == "func_illusionary_visblocker":
			c = visBlocker
		case !m.isWorld && (alwaysMirrored || keepsSeams):
			c = fence // which is solid, but has an inside
		case !m.isWorld:
			c = solid
		case c == solid:
			c = detail
		}
		b.contents = c
		b.collides = c&(opaque|detailWall|fence|clip) != 0 && detail != mist
		b.mirrored = alwaysMirrored || mayMirror && c&(liquid|visBlocker) != 0
		if err := l.checkLightmaps(&b); err != nil {
			return fmt.Errorf("%s:%d: %w", p.file, source.Line, err)
		}
		m.brushes, m.bounds = append(m.brushes, b), m.bounds.Union(b.bounds)
	}
	return nil
}

// detailContents returns what a class makes of its solid brushes.
func (l *loader) detailContents(class string) contents {
	switch {
	case l.NoDetail:
	case class == "func_detail":
		return detailSolid
	case class == "func_detail_wall":
		return detailWall
	case class == "func_detail_fence":
		return fence
	case class == "func_detail_illusionary":
		return mist
	}
	return solid
}

func (l *loader) omits(c contents) bool {
	return c != solid && l.OmitDetail || c == detailWall && l.OmitWall || c == fence && l.OmitFence || c == mist && l.OmitIllusionary
}

func (l *loader) texture(file string, f *qmap.Face) *texture {
	return l.textures.use(f.Texture, func() string { return fmt.Sprintf("%s:%d", file, f.Line) })
}

// brushContents goes by the first face, unless any is a hint.
func (l *loader) brushContents(file string, b qmap.Brush) (first contents) {
	var odd *qmap.Face
	for i := range b.Faces {
		switch c := l.texture(file, &b.Faces[i]).contents; {
		case c == hint:
			return hint
		case i == 0:
			first = c
		case c != first:
			odd = &b.Faces[i]
		}
	}
	if odd != nil {
		l.warn(file, b.Line, "the brush mixes %q with %q, which has other contents; the first decides", b.Faces[0].Texture, odd.Texture)
	}
	return first
}

// shapeBrush makes a brush from its planes, or warns that it cannot. paint may be nil.
func (l *loader) shapeBrush(p *part, source qmap.Brush, paint func(*qmap.Face, *side)) (b brush, ok bool) {
	sides := l.shaper.sides[:0]
	for i := range source.Faces {
		f := &source.Faces[i]
		plane, ok := p.plane(f)
		switch {
		case !ok:
			l.warn(p.file, f.Line, "the face's three points make no plane; it is left out")
		case slices.ContainsFunc(sides, func(s side) bool { return isSamePlane(s.plane, plane) }):
			l.warn(p.file, f.Line, "the brush has this plane already; the face is left out")
		default:
			if sides = append(sides, side{plane: plane}); paint != nil {
				paint(f, &sides[len(sides)-1])
			}
		}
	}
	l.shaper.sides = sides
	if err := l.shaper.shape(&b, sides); err != nil {
		l.warn(p.file, source.Line, "the brush %v; it is left out", err)
		return b, false
	}
	return b, true
}

func isSamePlane(a, b winding.Plane) bool {
	d := a.Normal.Sub(b.Normal)
	return d.Dot(d) < 1e-12 && a.Dist-b.Dist < 1e-4 && b.Dist-a.Dist < 1e-4
}

// checkLightmaps refuses a texture so fine that cutting its side to lightmap size would exhaust memory.
func (l *loader) checkLightmaps(b *brush) error {
	for _, sd := range b.sides {
		if sd.skin == nil || sd.skin.isUnlit || l.Subdivide == 0 {
			continue
		}
		pieces := 1.0
		for _, v := range sd.skin.vecs {
			along, reach := winding.FromVec3(geom.Vec3(v[:3])), 0.0
			for _, p := range sd.points {
				reach = max(reach, along.Dot(p.Sub(sd.points[0])), along.Dot(sd.points[0].Sub(p)))
			}
			pieces *= 1 + reach/lightmapSpan(sd.skin, l.Subdivide)
		}
		if pieces > maxPieces {
			return fmt.Errorf("texture %q is scaled so small that one side would need over %d faces", sd.skin.texture.name, maxPieces)
		}
	}
	return nil
}

// A painter finds the skins of one part's faces.
type painter struct {
	*loader
	placement
	file       string
	flags      texinfo.Flags
	noMinLight []string
	litLiquid  bool
	luxelShift uint8
}

func (l *loader) newPainter(p part) *painter {
	scale := l.LuxelScale
	if p.keys.number("_lmscale") > 0 {
		scale = p.keys.number("_lmscale")
	}
	return &painter{
		loader: l, placement: p.placement, file: p.file,
		flags: p.keys.lightFlags(l.world), noMinLight: p.keys.unlitTextures(),
		litLiquid:  p.keys.flag("_litwater", p.keys.flag("_splitturb", !l.UnlitWater)),
		luxelShift: uint8(bits.Len(uint(geom.Clamp(scale*bsp.LuxelSize, 1, 1<<15))) - 1),
	}
}

// paint gives a side of a brush with contents c its role and skin.
func (p *painter) paint(f *qmap.Face, sd *side, c contents) {
	t := p.texture(p.file, f)
	if t.name == "bevel" {
		sd.role = immobileSide
	} else if c == hint && t.name != "hint" {
		sd.role = unusedSide
	}
	if c == hint || c == clip || t.isInvisible && !p.KeepSkip {
		return
	}
	var size [2]float64
	if f.Style == qmap.Primitive {
		size = p.textures.size(t.name)
	}
	plane, _ := facePlane(f)
	mapping := project(f, plane.Normal, size, p.NewAxes)
	if !mapping.covers(plane.Normal) {
		p.warn(p.file, f.Line, "texture %q is projected edge on, or by numbers out of range; its alignment is reset", f.Texture)
		mapping = project(&qmap.Face{}, plane.Normal, size, p.NewAxes)
	}
	isLiquid := t.contents&liquid != 0
	flags := p.flags
	flags.NoMinLight = flags.NoMinLight || slices.Contains(p.noMinLight, t.name)
	s := skin{texture: t, flags: intern(p.loader.flags, flags), luxelShift: p.luxelShift}
	s.isUnlit = isLiquid && !p.litLiquid || t.contents == sky && !p.LitSky
	for i, g := range mapping {
		g = p.gradient(g)
		s.vecs[i] = [4]float32{float32(g.along.X + 0), float32(g.along.Y + 0), float32(g.along.Z + 0), float32(g.offset + 0)}
	}
	sd.skin = intern(p.skins, s)
}

// intern returns the one pointer that stands for a value.
func intern[T comparable](known map[T]*T, value T) *T {
	p := known[value]
	if p == nil {
		p = new(value)
		known[value] = p
	}
	return p
}
