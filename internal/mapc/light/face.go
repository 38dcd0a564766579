package light

import (
	"math"

	"github.com/temblor-engine/temblor/internal/format/bsp"
	"github.com/temblor-engine/temblor/internal/format/texinfo"
	"github.com/temblor-engine/temblor/internal/mapc/tool"
	"github.com/temblor-engine/temblor/internal/mapc/winding"
)

// face is a polygon of the level, where its entity puts it.
type face struct {
	*bsp.Face
	model   *model // nil if no model has it, or it has under three corners
	texture *texture
	info    *bsp.TexInfo
	flags   texinfo.Flags

	plane   winding.Plane
	points  winding.Winding
	edges   []edge // edges[i] runs from points[i] to the next
	normals []vec  // at each point, if the face is shaded as curved
	area    float64
	center  vec
	leaves  []int32 // the world's leaves that it borders
}

type edge struct {
	inward winding.Plane // its normal is zero if the edge has no length
	across *face         // the neighbour that continues the surface, if any
}

func (f *face) hasLightmap() bool {
	return f.model != nil && f.info.Flags&bsp.TexSpecial == 0 && f.texture.name != "trigger" && f.texture.name != "skip"
}

func (f *face) curved() bool { return f.flags.PhongAngle != 0 }

func loadFaces(level *bsp.File, models []model, textures []texture, flags []texinfo.Flags, threads int) []face {
	faces := make([]face, len(level.Faces))
	for i := len(models) - 1; i >= 0; i-- {
		for n := range models[i].NumFaces {
			faces[models[i].FirstFace+n].model = &models[i]
		}
	}
	tool.Parallel(threads, len(faces), func(_, i int) { faces[i].load(level, &level.Faces[i], textures, flags) })
	for leaf := 1; leaf <= int(level.Models[0].VisLeaves) && leaf < len(level.Leaves); leaf++ {
		l := &level.Leaves[leaf]
		for _, i := range level.MarkSurfaces[l.FirstMark:][:l.NumMarks] {
			faces[i].leaves = append(faces[i].leaves, int32(leaf))
		}
	}
	m := newMesh(level, faces)
	tool.Parallel(threads, len(faces), func(_, i int) { m.join(&faces[i]) })
	return faces
}

func (f *face) load(level *bsp.File, stored *bsp.Face, textures []texture, flags []texinfo.Flags) {
	f.Face, f.info, f.texture = stored, &level.TexInfos[stored.TexInfo], &textures[len(textures)-1]
	if f.NumEdges < 3 || f.model == nil {
		f.model = nil
		return
	}
	if t := int(f.info.Texture); t >= 0 && t < len(textures) {
		f.texture = &textures[t]
	}
	if flags != nil {
		f.flags = flags[f.TexInfo]
	}
	f.flags = f.model.override(f.flags)
	f.plane = winding.FromPlane(level.FacePlane(stored))
	f.plane.Dist += f.plane.Normal.Dot(f.model.offset)
	f.points, f.edges = make(winding.Winding, f.NumEdges), make([]edge, f.NumEdges)
	for i := range f.points {
		f.points[i] = widen(level.Corner(stored, i)).Add(f.model.offset)
	}
	for i, p := range f.points {
		if inward, length := f.next(i).Sub(p).Cross(f.plane.Normal).Normalize(); length > edgeTolerance {
			f.edges[i].inward = winding.Plane{Normal: inward, Dist: inward.Dot(p)}
		}
	}
	f.area, f.center = f.points.Area(), f.points.Centroid()
}

func (f *face) next(i int) vec { return f.points[(i+1)%len(f.points)] }

// mesh finds the faces that meet at a vertex.
type mesh struct {
	level   *bsp.File
	starts  []int32 // for each vertex, its run of corners
	corners []corner
}

type corner struct {
	face  *face
	index int
}

func newMesh(level *bsp.File, faces []face) *mesh {
	m := &mesh{level: level, starts: make([]int32, len(level.Vertices)+2)}
	eachCorner := func(visit func(vertex uint32, c corner)) {
		for i := range faces {
			for index := range faces[i].points {
				visit(m.vertex(&faces[i], index), corner{&faces[i], index})
			}
		}
	}
	eachCorner(func(vertex uint32, _ corner) { m.starts[vertex+2]++ })
	for i := range len(m.starts) - 1 {
		m.starts[i+1] += m.starts[i]
	}
	m.corners = make([]corner, m.starts[len(m.starts)-1])
	eachCorner(func(vertex uint32, c corner) {
		m.corners[m.starts[vertex+1]] = c
		m.starts[vertex+1]++
	})
	return m
}

func (m *mesh) vertex(f *face, i int) uint32 {
	e := m.level.SurfEdges[int(f.FirstEdge)+i%len(f.points)]
	if e < 0 {
		return m.level.Edges[-e][1]
	}
	return m.level.Edges[e][0]
}

func (m *mesh) at(vertex uint32) []corner { return m.corners[m.starts[vertex]:m.starts[vertex+1]] }

// join finds a face's neighbours and, if it is curved, its normals.
func (m *mesh) join(f *face) {
	for i := range f.edges {
		// The face across an edge walks it the other way.
		for _, c := range m.at(m.vertex(f, i+1)) {
			g := c.face
			if g != f && g.model.offset == f.model.offset && m.vertex(g, c.index+1) == m.vertex(f, i) &&
				(g.Plane == f.Plane && g.Side == f.Side || f.smoothsInto(g)) {
				f.edges[i].across = g
				break
			}
		}
	}
	if !f.curved() {
		return
	}
	// A corner's normal is the mean of the faces', each weighted by its area and its angle there.
	f.normals = make([]vec, len(f.points))
	for i := range f.normals {
		var sum vec
		for _, c := range m.at(m.vertex(f, i)) {
			if g := c.face; g == f || f.smoothsInto(g) {
				sum = sum.AddScaled(g.area*g.angleAt(c.index), g.plane.Normal)
			}
		}
		var length float64
		if f.normals[i], length = sum.Normalize(); length == 0 {
			f.normals[i] = f.plane.Normal
		}
	}
}

// smoothsInto reports whether two faces that meet are shaded as one curved surface.
func (f *face) smoothsInto(g *face) bool {
	if !f.curved() || !g.curved() || f.flags.PhongGroup != g.flags.PhongGroup || (f.info.Flags^g.info.Flags)&bsp.TexSpecial != 0 {
		return false
	}
	concave := f.plane.Distance(g.center) > touching
	limit := func(h *face) float64 {
		if concave && h.flags.PhongAngleConcave != 0 {
			return float64(h.flags.PhongAngleConcave)
		}
		return float64(h.flags.PhongAngle)
	}
	// A limit of 90 degrees takes in a right angle, however its cosine rounds.
	return f.plane.Normal.Dot(g.plane.Normal) >= math.Cos(radians(min(limit(f), limit(g))))-1e-6
}

func (f *face) angleAt(i int) float64 {
	a, b := f.next(i).Sub(f.points[i]), f.next(i+len(f.points)-2).Sub(f.points[i])
	return math.Atan2(a.Cross(b).Length(), a.Dot(b))
}

// normalAt blends the normals of the triangle that holds p, in a fan from the face's first point.
func (f *face) normalAt(p vec) vec {
	best, bestDepth := f.plane.Normal, math.Inf(-1)
	for i := 2; i < len(f.normals) && bestDepth < 0; i++ {
		u, v, w := f.points[i-1].Sub(f.points[0]), f.points[i].Sub(f.points[0]), p.Sub(f.points[0])
		whole := v.Cross(u).Dot(f.plane.Normal)
		if whole < 0.01 {
			continue
		}
		b, c := v.Cross(w).Dot(f.plane.Normal)/whole, w.Cross(u).Dot(f.plane.Normal)/whole
		if depth := min(1-b-c, b, c); depth > bestDepth {
			a, b, c := max(1-b-c, 0), max(b, 0), max(c, 0)
			best = f.normals[0].Scale(a).AddScaled(b, f.normals[i-1]).AddScaled(c, f.normals[i]).Scale(1 / (a + b + c))
			bestDepth = depth
		}
	}
	return best
}
