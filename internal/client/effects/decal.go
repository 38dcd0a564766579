package effects

import (
	"math"

	"github.com/temblor-engine/temblor/internal/format/bsp"
	"github.com/temblor-engine/temblor/internal/geom"
	"github.com/temblor-engine/temblor/internal/render/stream"
)

// MaxDecals is the most triangles of marks at once. The oldest give way.
const MaxDecals = 2048

// How long a mark stays, and for how much of that it fades.
const decalLife, decalFade = 30, 3

type decal struct {
	stream.Decal
	made float64
}

// Mark scorches the world's walls where a sphere cuts them.
func (e *Effects) Mark(center geom.Vec3, radius, darkness float32) {
	e.markBelow(e.level.BSP.Models[0].HeadNodes[0], center, radius, darkness)
}

func (e *Effects) markBelow(child int32, center geom.Vec3, radius, darkness float32) {
	if child < 0 {
		return
	}
	f := e.level.BSP
	node := &f.Nodes[child]
	distance := f.Planes[node.Plane].Distance(center)
	if distance > -radius {
		e.markBelow(node.Children[0], center, radius, darkness)
	}
	if distance < radius {
		e.markBelow(node.Children[1], center, radius, darkness)
	}
	if max(distance, -distance) >= radius {
		return
	}
	for i := node.FirstFace; i < node.FirstFace+node.NumFaces; i++ {
		// Rounding for the network can put an impact a little inside its wall.
		if e.level.Materials[e.level.Surfaces[i].Material].Kind == stream.KindSolid && f.FacePlane(&f.Faces[i]).Distance(center) > -1 {
			e.markFace(&f.Faces[i], center, float32(math.Sqrt(float64(radius*radius-distance*distance))), darkness)
		}
	}
}

// A corner is a point of a face, with its place in the disc being cut from it.
type corner struct {
	point geom.Vec3
	disc  [2]float32
}

const maxCorners = 64

func (e *Effects) markFace(face *bsp.Face, center geom.Vec3, radius, darkness float32) {
	f := e.level.BSP
	normal := f.FacePlane(face).Normal
	across, length := normal.Cross(geom.Vec3{0, 0, 1}).Normalize()
	if length < 0.1 {
		across, _ = normal.Cross(geom.Vec3{1, 0, 0}).Normalize()
	}
	down := normal.Cross(across)

	var buffers [2][maxCorners + 4]corner
	polygon, spare := buffers[0][:0], buffers[1][:0]
	for i := range min(int(face.NumEdges), maxCorners) {
		p := f.Corner(face, i)
		polygon = append(polygon, corner{p, [2]float32{p.Sub(center).Dot(across) / radius, p.Sub(center).Dot(down) / radius}})
	}
	for side := range 4 {
		polygon, spare = clipToSquare(polygon, spare[:0], side/2, float32(side%2*2-1)), polygon
	}
	for i := 2; i < len(polygon); i++ {
		a, b, c := polygon[0], polygon[i-1], polygon[i]
		d := decal{stream.Decal{Corners: [3]geom.Vec3{a.point, b.point, c.point}, Disc: [3][2]float32{a.disc, b.disc, c.disc}, Darkness: darkness}, e.Time}
		if len(e.decals) < MaxDecals {
			e.decals = append(e.decals, d)
		} else {
			e.decals[e.nextDecal], e.nextDecal = d, (e.nextDecal+1)%MaxDecals
		}
	}
}

// clipToSquare adds to out the part of a polygon inside one side of the square around the disc.
func clipToSquare(polygon, out []corner, axis int, sign float32) []corner {
	for i, a := range polygon {
		b := polygon[(i+1)%len(polygon)]
		insideA, insideB := 1-sign*a.disc[axis], 1-sign*b.disc[axis]
		if insideA >= 0 {
			out = append(out, a)
		}
		if (insideA >= 0) != (insideB >= 0) {
			t := insideA / (insideA - insideB)
			out = append(out, corner{a.point.Lerp(b.point, t), [2]float32{a.disc[0] + (b.disc[0]-a.disc[0])*t, a.disc[1] + (b.disc[1]-a.disc[1])*t}})
		}
	}
	return out
}

// AppendDecals adds the marks to out.
func (e *Effects) AppendDecals(out []stream.Decal) []stream.Decal {
	for _, d := range e.decals {
		if left := float32(d.made + decalLife - e.Time); left > 0 {
			d.Darkness *= min(left/decalFade, 1)
			out = append(out, d.Decal)
		}
	}
	return out
}
