package qbsp

import (
	"fmt"
	"slices"
	"strings"

	"github.com/temblor-engine/temblor/internal/format/qmap"
	"github.com/temblor-engine/temblor/internal/mapc/winding"
)

// A crop is the part of a map that a mapper marked for a quick trial. A region brush
// is walled in, and the rest is left out. An antiregion brush is solid, and loses the entities within it.
type crop struct {
	region      *brush // nil for the whole map
	antiregions []brush
}

// regionWall is the thickness of the walls around a region.
const regionWall = 16

func allTexturesEndIn(b qmap.Brush, ending string) bool {
	return len(b.Faces) > 0 && !slices.ContainsFunc(b.Faces, func(f qmap.Face) bool {
		return len(f.Texture) < len(ending) || !strings.EqualFold(f.Texture[len(f.Texture)-len(ending):], ending)
	})
}

// findCrop reads the region brushes of the world, its groups and its layers, and puts walls in place of a region.
func (l *loader) findCrop() error {
	for i := range l.entities {
		e := &l.entities[i]
		if k := keys(e.Entity); !k.is("worldspawn") && !k.is("func_group") || k.flag("_omitbrushes", false) {
			continue
		}
		for j, source := range e.Brushes {
			if !allTexturesEndIn(source, "region") {
				continue
			}
			b, ok := l.shapeBrush(&part{file: l.path, placement: unmoved()}, source, nil)
			switch {
			case !ok:
			case allTexturesEndIn(source, "antiregion"):
				l.crop.antiregions = append(l.crop.antiregions, b)
				l.warn(l.path, source.Line, "the entities in this antiregion brush are left out")
			case l.crop.region != nil:
				return fmt.Errorf("%s:%d: the map has another region brush already", l.path, source.Line)
			default:
				l.crop.region = &b
				e.Brushes = slices.Concat(e.Brushes[:j], wallsAround(source, &b), e.Brushes[j+1:])
				l.warn(l.path, source.Line, "only what is in this region brush is compiled")
			}
		}
	}
	return nil
}

// wallsAround returns a brush for each side of a region: what a larger region has beyond that side.
func wallsAround(source qmap.Brush, region *brush) (walls []qmap.Brush) {
	face := func(p winding.Plane) qmap.Face {
		f := qmap.Face{Line: source.Line, Texture: source.Faces[0].Texture}
		across, _ := p.Normal.Cross(winding.Axis((p.Normal.MajorAxis() + 1) % 3)).Normalize()
		on := p.Normal.Scale(p.Dist)
		for i, v := range []winding.Vec{on.Add(across), on, on.Add(p.Normal.Cross(across))} {
			f.Points[i] = [3]float64{v.X, v.Y, v.Z}
		}
		return f
	}
	var larger []qmap.Face
	for _, sd := range region.sides {
		larger = append(larger, face(winding.Plane{Normal: sd.plane.Normal, Dist: sd.plane.Dist + regionWall}))
	}
	for _, sd := range region.sides {
		walls = append(walls, qmap.Brush{Line: source.Line, Faces: append(slices.Clone(larger), face(sd.plane.Flip()))})
	}
	return walls
}

// keepsPoint reports whether an entity at p belongs in the level.
func (c *crop) keepsPoint(p winding.Vec) bool {
	return (c.region == nil || c.region.holds(p)) && !slices.ContainsFunc(c.antiregions, func(b brush) bool { return b.holds(p) })
}

// keepsBrush reports whether one of the world's brushes may reach the region.
func (c *crop) keepsBrush(b *brush) bool {
	near := b.bounds.Grow(flushEpsilon)
	return c.region == nil || near.Touches(&c.region.bounds)
}
