package overlay

import (
	"math"
	"path"
	"strconv"

	"github.com/temblor-engine/temblor/internal/geom"
	"github.com/temblor-engine/temblor/internal/server"
	"github.com/temblor-engine/temblor/sdk/draw3d"
)

// drawBoxes outlines entities. The one under the crosshair is white, with arrows to and from those that it is linked with.
func (o *Overlay) drawBoxes(c *draw3d.Context) {
	v, mode := &o.view, o.showBoxes.Int()
	o.boxes = o.entities.AppendOutlines(o.boxes[:0])
	defer clear(o.boxes) // their strings are the level's
	shows := func(e *server.Outline) bool {
		b := extent(e)
		return v.frames(b) && o.filter.passes(e) && (mode == 1 || mode == -1 || v.touchesVisibleLeaf(v.world.BSP.Models[0].HeadNodes[0], b))
	}
	var focus *server.Outline
	nearest := v.Camera.Far
	forward, _, _ := geom.Basis(v.Camera.Angles)
	for i := range o.boxes {
		if distance := entry(v.Camera.Origin, forward, extent(&o.boxes[i])); distance > 0 && distance < nearest && shows(&o.boxes[i]) {
			focus, nearest = &o.boxes[i], distance
		}
	}
	if focus != nil && o.showFields.Bool() {
		o.fields = o.entities.AppendFields(append(o.fields, [2]string{"edict", strconv.Itoa(focus.Number)}), focus)
	}

	c.Begin(draw3d.Lines)
	for i := range o.boxes {
		e := &o.boxes[i]
		fires, firedBy := focus != nil && o.leads(focus, e, outgoing), focus != nil && o.leads(e, focus, incoming)
		switch {
		case e == focus:
			c.Color(1, 1, 1, 1)
		case fires || firedBy:
			c.Color(0.67, 0.67, 0.67, 0.67)
			if fires {
				v.arrow(c, focus.Box.Center(), e.Box.Center())
			}
			if firedBy {
				v.arrow(c, e.Box.Center(), focus.Box.Center())
			}
		case mode == 0 || !shows(e):
			continue
		case mode < 0:
			c.Color(1, 1, 1, 0.5)
		default:
			color := colorOf(e)
			c.Color(color[0], color[1], color[2], 0.5)
		}
		outline(c, extent(e), e.Box.Min == e.Box.Max)
	}
	c.End()
}

// colorOf follows Ironwail, whose colours mappers know.
func colorOf(e *server.Outline) geom.Vec3 {
	switch kind := path.Ext(e.Model); {
	case e.Alive:
		return geom.Vec3{1, 0, 0}
	case e.Model == "":
		return geom.Vec3{0.5, 0, 0.5}
	case kind == ".spr":
		return geom.Vec3{1, 0.25, 0.25}
	case kind == ".bsp" || e.Model[0] == '*':
		return geom.Vec3{0.5, 0.5, 1}
	}
	return geom.Vec3{0.5, 0.5, 0.25}
}

// extent gives a point some size.
func extent(e *server.Outline) geom.Box {
	if reach := (geom.Vec3{8, 8, 8}); e.Box.Min == e.Box.Max {
		return geom.Box{Min: e.Box.Min.Sub(reach), Max: e.Box.Max.Add(reach)}
	}
	return e.Box
}

// outline emits a box's edges, or a cross through its middle.
func outline(c *draw3d.Context, b geom.Box, cross bool) {
	ends := [2]geom.Vec3{b.Min, b.Max}
	for axis := range 3 {
		line := func(from geom.Vec3) {
			to := from
			from[axis], to[axis] = b.Min[axis], b.Max[axis]
			emit(c, from, to)
		}
		if cross {
			line(b.Center())
			continue
		}
		for edge := range 4 {
			var p geom.Vec3
			u, v := (axis+1)%3, (axis+2)%3
			p[u], p[v] = ends[edge&1][u], ends[edge/2][v]
			line(p)
		}
	}
}

// entry returns how far along a ray it enters a box: 0 from inside, and infinity if it misses.
func entry(from, direction geom.Vec3, b geom.Box) float32 {
	never := float32(math.Inf(1))
	in, out := float32(0), never
	for axis, speed := range direction {
		low, high := (b.Min[axis]-from[axis])/speed, (b.Max[axis]-from[axis])/speed
		in, out = max(in, min(low, high)), min(out, max(low, high))
	}
	if in <= out {
		return in
	}
	return never
}

func (v *view) touchesVisibleLeaf(child int32, b geom.Box) bool {
	if child < 0 {
		return v.leafShows(int(^child))
	}
	node := &v.world.BSP.Nodes[child]
	front, back := v.world.BSP.Planes[node.Plane].Sides(b)
	return front && v.touchesVisibleLeaf(node.Children[0], b) || back && v.touchesVisibleLeaf(node.Children[1], b)
}
