package light

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/temblor-engine/temblor/internal/format/lightgrid"
	"github.com/temblor-engine/temblor/internal/geom"
	"github.com/temblor-engine/temblor/internal/mapc/winding"
)

// probe finds the light at a few neighbouring points in open space, and gives done each one's brightest styles.
func (b *baker) probe(w *worker, points []geom.Vec3, emitters []roster, done func(point int, lights []styleLight)) {
	r := &receiver{points: points, slots: len(points)}
	r.aspect = aspect{facing: anyWay, channels: defaultChannel, leaves: b.leavesAt(points), bounds: boundingSphere(points)}
	r.closeTile(0)
	b.look(&w.outlook, r)
	for _, from := range append([]roster{b.lights.adding, b.lights.floors, b.lights.darkening}, emitters...) {
		w.queue.add(r, &r.tiles[0], w.outlook.choose(from, r), false)
	}
	w.queue.then(func() {
		curve, least := b.toneFor(nil), b.set.minColor.Scale(float32(b.set.minLight))
		r.layer(0)
		var lights []styleLight
		for point := range points {
			lights = lights[:0]
			for _, l := range r.layers {
				color := l.light[point]
				if l.style == 0 && b.set.addMin {
					color = color.Add(least)
				} else if l.style == 0 {
					color = brighter(color, least)
				}
				if color = curve.apply(color); peak(color) >= 0.5 {
					lights = append(lights, styleLight{l.style, color})
				}
			}
			slices.SortStableFunc(lights, func(a, b styleLight) int { return cmp.Compare(brightness(b.color), brightness(a.color)) })
			done(point, lights[:min(len(lights), lightgrid.MaxStyles)])
		}
	})
}

// probeModels finds the light in the middle of each brush entity, unless that is in a wall.
func (b *baker) probeModels(emitters []roster) {
	b.pass("", len(b.models)-1, func(w *worker, i int) {
		m := &b.models[i+1]
		if at, ok := b.solids.nudge(m.probeAt); ok && m.NumFaces > 0 && m.autoMin.Or(true) {
			b.probe(w, []geom.Vec3{at.Vec3()}, emitters, func(_ int, lights []styleLight) { m.ambience = append([]styleLight{}, lights...) })
		}
	})
}

// maxGridPoints is enough for a level of 16,384 by 16,384 by 8,192 units at the usual spacing.
const maxGridPoints = 513 * 513 * 257

// gridLayout covers the world or, if they enclose some space, the entities marked _lightgrid_hint.
func (b *baker) gridLayout() (lightgrid.Layout, error) {
	box := winding.EmptyBox()
	for i := range b.entities.list {
		if e := &b.entities.list[i]; vectorKey(e, "_lightgrid_hint").X != 0 {
			box.Include(vectorKey(e, "origin"))
		}
	}
	if size := box.Size(); !(min(size.X, size.Y, size.Z) > 0) {
		box = winding.EmptyBox()
		for i := range b.faces {
			if f := &b.faces[i]; f.model != nil && f.model.isWorld {
				box.Include(f.points...)
			}
		}
	}
	if box.IsEmpty() {
		box = winding.Box{}
	}
	layout, total := lightgrid.Layout{Spacing: b.set.gridSpacing.Vec3(), Origin: box.Min.Vec3()}, 1.0
	for axis := range 3 {
		count := math.Ceil(box.Size().At(axis)/b.set.gridSpacing.At(axis)) + 1
		layout.Size[axis], total = geom.ToInt(count), total*count
	}
	if !(total <= maxGridPoints) {
		return layout, fmt.Errorf("the light grid would have %.0f points, and the limit is %d: raise -lightgrid_dist", total, maxGridPoints)
	}
	return layout, nil
}

// lightGrid probes the points of a layout, a cube of 4 by 4 by 4 at a time.
func (b *baker) lightGrid(layout lightgrid.Layout, emitters []roster) *lightgrid.Grid {
	const side = 4
	nx, ny, nz := int(layout.Size[0]), int(layout.Size[1]), int(layout.Size[2])
	cubesX, cubesY, cubesZ := (nx+side-1)/side, (ny+side-1)/side, (nz+side-1)/side
	all := make([]lightgrid.Point, nx*ny*nz)
	b.pass("Light grid", cubesX*cubesY*cubesZ, func(w *worker, cube int) {
		var points []geom.Vec3
		var into []*lightgrid.Point
		for i := range side * side * side {
			x, y, z := cube%cubesX*side+i%side, cube/cubesX%cubesY*side+i/side%side, cube/cubesX/cubesY*side+i/side/side
			if x >= nx || y >= ny || z >= nz {
				continue
			}
			if p, ok := b.solids.nudge(widen(layout.Origin.Add(tinted(layout.Spacing, geom.Vec3{float32(x), float32(y), float32(z)})))); ok {
				points, into = append(points, p.Vec3()), append(into, &all[(z*ny+y)*nx+x])
			}
		}
		if len(points) == 0 {
			return
		}
		b.probe(w, points, emitters, func(point int, lights []styleLight) {
			*into[point] = lightgrid.Point{Open: true, Count: byte(len(lights))}
			for i, l := range lights {
				into[point].Lights[i] = lightgrid.Light{Style: byte(l.style), Color: toBytes(l.color.Add(grey(0.5)))}
			}
		})
	})
	return lightgrid.New(layout, all)
}
