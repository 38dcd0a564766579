package overlay

import (
	"slices"

	"github.com/temblor-engine/temblor/internal/format/bsp"
	"github.com/temblor-engine/temblor/internal/geom"
	"github.com/temblor-engine/temblor/internal/render/stream"
	"github.com/temblor-engine/temblor/sdk/draw3d"
)

// wires gathers the edges of the triangles that face the eye. Its memory is reused by every frame.
type wires struct {
	eye      geom.Vec3
	vertices []draw3d.Vertex
	indices  []uint32
	shape    stream.Shape
	done     []bool // by face of the world, since leaves share them
}

func (o *Overlay) drawTriangles(c *draw3d.Context) {
	v, w := &o.view, &o.wires
	w.eye = v.Camera.Origin
	if c.Depth.Test = o.showTriangles.Int() > 1; c.Depth.Test {
		v.pullForward(c)
	}
	level, inPlace := v.world.BSP, stream.Place(geom.Vec3{}, geom.Vec3{}, 1)
	w.done = slices.Grow(w.done[:0], len(level.Faces))[:len(level.Faces)]
	clear(w.done)
	for i := range level.Leaves {
		if leaf := &level.Leaves[i]; v.leafShows(i) && v.frames(leaf.Bounds) {
			for _, face := range level.MarkSurfaces[leaf.FirstMark:][:leaf.NumMarks] {
				if !w.done[face] {
					w.done[face] = true
					w.addFace(level, &level.Faces[face], &inPlace)
				}
			}
			w.flush(c)
		}
	}
	for i := range v.Brushes {
		b := &v.Brushes[i]
		if world := lookUp(v.resources.Worlds, b.World); world != nil {
			model := &world.BSP.Models[b.Model]
			for face := range model.NumFaces {
				w.addFace(world.BSP, &world.BSP.Faces[model.FirstFace+face], &b.Transform)
			}
			w.flush(c)
		}
	}
	for i := range v.Models {
		if m := &v.Models[i]; !m.InHand {
			w.addModel(v.resources, m)
			w.flush(c)
		}
	}
	for _, s := range v.Sprites {
		first := w.add(s.Corner, s.Corner.Add(s.Across), s.Corner.Add(s.Across).Add(s.Down), s.Corner.Add(s.Down))
		w.addFan(first)
	}
	w.flush(c)
	for _, p := range v.Particles {
		w.add(p.Origin)
	}
	c.Draw(draw3d.Points, w.vertices)
	w.vertices, c.Depth.Test = w.vertices[:0], false // the weapon is in front of everything
	for i := range v.Models {
		if m := &v.Models[i]; m.InHand {
			w.addModel(v.resources, m)
			w.flush(c)
		}
	}
}

func (w *wires) flush(c *draw3d.Context) {
	c.DrawIndexed(draw3d.Lines, w.vertices, w.indices)
	w.vertices, w.indices = w.vertices[:0], w.indices[:0]
}

func (w *wires) add(points ...geom.Vec3) (first uint32) {
	first = uint32(len(w.vertices))
	for _, p := range points {
		w.vertices = append(w.vertices, draw3d.Vertex{Position: draw3d.Vec3(p), Color: draw3d.Color{1, 1, 1, 1}})
	}
	return first
}

// addFan joins the vertices from first on, as the triangles of a polygon.
func (w *wires) addFan(first uint32) {
	for i := first + 1; i < uint32(len(w.vertices)); i++ {
		if w.indices = append(w.indices, first, i); i > first+1 {
			w.indices = append(w.indices, i-1, i)
		}
	}
}

func (w *wires) addFace(level *bsp.File, face *bsp.Face, place *stream.Transform) {
	if face.NumEdges < 3 {
		return
	}
	normal := place.Apply(level.FacePlane(face).Normal).Sub(place.Origin)
	if normal.Dot(w.eye.Sub(place.Apply(level.Corner(face, 0)))) > 0 {
		first := uint32(len(w.vertices))
		for i := range int(face.NumEdges) {
			w.add(place.Apply(level.Corner(face, i)))
		}
		w.addFan(first)
	}
}

func (w *wires) addModel(resources *stream.Resources, m *stream.Model) {
	mesh := lookUp(resources.Meshes, m.Mesh)
	if mesh == nil {
		return
	}
	first := uint32(len(w.vertices))
	w.shape.Set(mesh, m.Poses, m.Blend)
	for _, p := range w.shape.Positions {
		w.add(m.Apply(p))
	}
	at := func(i uint32) geom.Vec3 { return geom.Vec3(w.vertices[i].Position) }
	for t := mesh.Indices; len(t) >= 3; t = t[3:] {
		a, b, c := first+uint32(t[0]), first+uint32(t[1]), first+uint32(t[2])
		if outward := at(c).Sub(at(a)).Cross(at(b).Sub(at(a))); outward.Dot(w.eye.Sub(at(a))) > 0 {
			w.indices = append(w.indices, a, b, b, c, c, a)
		}
	}
}
