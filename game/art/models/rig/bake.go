package rig

import (
	"math"

	"github.com/temblor-engine/temblor/internal/format/mdl"
	"github.com/temblor-engine/temblor/internal/geom"
)

// Floor is where the feet of players and monsters are.
const Floor = -24

// A Model is everything that goes into a file. Only the Shape is needed.
type Model struct {
	Shape      Shape
	Skeleton   Skeleton
	Clips      []Clip
	Flags      mdl.Flags
	ExtraSkins int
	Density    float32 // texels to a unit; 2 if not set
	Dimming    float64 // of the skin, from 0 to 1
	Grounded   bool    // the lowest point of each pose rests on the Floor
}

type vertex struct{ position, normal geom.Vec3 }

// Bake paints the skins and works out every frame.
func (m Model) Bake() *mdl.File {
	if m.Density == 0 {
		m.Density = 2
	}
	if m.Clips == nil {
		m.Clips = []Clip{Keyed("frame", Keys{1: {}})}
	}
	var charts []*chart
	for _, t := range m.Shape {
		charts = append(charts, unroll(t, m.Density))
	}
	f := &mdl.File{Flags: m.Flags}
	f.SkinWidth, f.SkinHeight = pack(charts)
	for range 1 + m.ExtraSkins {
		f.Skins = append(f.Skins, [][]byte{make([]byte, f.SkinWidth*f.SkinHeight)})
	}
	for _, c := range charts {
		c.fill(f.Skins, f.SkinWidth, m.shadeCasters(c, charts), 1-m.Dimming)
		c.addMesh(f)
	}
	var posed [][]vertex
	for _, clip := range m.Clips {
		if clip.loops {
			f.Frames, f.RandomStart = append(f.Frames, mdl.Frame{FirstPose: len(posed), NumPoses: len(clip.poses), Interval: 0.1}), true
		}
		for i, pose := range clip.poses {
			if !clip.loops {
				f.Frames = append(f.Frames, mdl.Frame{FirstPose: len(posed), NumPoses: 1})
			}
			f.Poses = append(f.Poses, mdl.Pose{Name: clip.poseName(i)})
			posed = append(posed, m.vertices(charts, pose))
		}
	}
	quantize(f, posed)
	return f
}

// addMesh adds the chart's vertices and triangles. A ring's first corner comes again at its end, on the chart's other edge.
func (c *chart) addMesh(f *mdl.File) {
	first, stride := int32(len(f.TexCoords)), int32(len(c.s))
	for _, t := range c.t {
		for _, s := range c.s {
			f.TexCoords = append(f.TexCoords, mdl.TexCoord{S: int32(c.left + s), T: int32(c.top + t)})
		}
	}
	add := func(base Ring, i, j, k int32) {
		if c.place.mirrors() {
			j, k = k, j
		}
		if base.width > 0 || base.depth > 0 {
			f.Triangles = append(f.Triangles, mdl.Triangle{FacesFront: 1, Vertices: [3]int32{i, j, k}})
		}
	}
	for ring := range len(c.rings) - 1 {
		for corner := range stride - 1 {
			a := first + int32(ring)*stride + corner
			add(c.rings[ring], a, a+stride, a+1)
			add(c.rings[ring+1], a+1, a+stride, a+stride+1)
		}
	}
}

func (m *Model) vertices(charts []*chart, pose Pose) (all []vertex) {
	bones, lowest := m.Skeleton.solve(pose), float32(math.Inf(1))
	for _, c := range charts {
		for i, ring := range c.rings {
			own := bones[ring.bone].after(c.place)
			shared := own
			if ring.joint {
				above := m.Skeleton[ring.bone].Parent
				shared = bones[above].after(c.place)
			}
			for corner := range c.s {
				p, n := c.rows[i][corner%len(c.rows[i])], smooth(c.rows, i, corner)
				v := vertex{own.point(p).Lerp(shared.point(p), 0.5), own.direction(n).Add(shared.direction(n))}
				if all = append(all, v); !m.Skeleton[ring.bone].Prop {
					lowest = min(lowest, v.position[2])
				}
			}
		}
	}
	if m.Grounded {
		for i := range all { // whatever is held comes to lie on the floor, not in it
			all[i].position[2] = max(all[i].position[2]+Floor-lowest+pose.hop, Floor)
		}
	}
	return all
}

// quantize fits the format's grid of 256 steps round all poses.
func quantize(f *mdl.File, posed [][]vertex) {
	low, high := posed[0][0].position, posed[0][0].position
	for _, pose := range posed {
		for _, v := range pose {
			for axis, at := range v.position {
				low[axis], high[axis] = min(low[axis], at), max(high[axis], at)
			}
		}
	}
	f.Offset, f.Scale = low, high.Sub(low).Scale(1.0/255)
	nearest := map[[3]int8]uint8{} // shading hardly shows it, and a few directions compress far better than all
	for i, pose := range posed {
		for _, v := range pose {
			var out mdl.Vertex
			var key [3]int8
			for axis, n := range unit(v.normal) {
				out.Position[axis] = uint8((v.position[axis]-low[axis])/f.Scale[axis] + 0.5)
				key[axis] = int8(math.Round(float64(n) * 1.4))
			}
			normal, known := nearest[key]
			if !known {
				normal = mdl.NearestNormal(geom.Vec3{float32(key[0]), float32(key[1]), float32(key[2])})
				nearest[key] = normal
			}
			out.Normal = normal
			f.Poses[i].Vertices = append(f.Poses[i].Vertices, out)
		}
	}
}
