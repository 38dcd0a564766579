package stream

import (
	"math"
	"slices"

	"github.com/temblor-engine/temblor/internal/geom"
)

// Mesh is an animated model, or one part of it that has a skin of its own.
// Its poses are in one of three forms: Poses, FinePoses, or Rest with Joints.
type Mesh struct {
	Name          string
	Scale, Offset geom.Vec3    // a vertex is at Offset + its position x Scale
	UVs           [][2]float32 // one for each vertex, 0..1
	Indices       []uint16     // three to a triangle, clockwise from outside

	Poses     []PoseVertex // pose p, vertex v is at p*len(UVs) + v
	FinePoses []FineVertex // the same

	Rest      []RestVertex
	Joints    []Transform // from rest to a pose: pose p, joint j is at p*NumJoints + j
	NumJoints int
	Bones     []Bone // one for each joint, for showing the skeleton

	Extent geom.Box // around every pose of the last two forms
}

// PoseVertex is a vertex in one pose, as an MDL has it.
type PoseVertex struct {
	Position [4]uint8 // the last is unused
	Normal   [4]int8  // in 127ths; the last is unused
}

// FineVertex is a vertex in one pose, as an MD3 has it.
type FineVertex struct {
	Position [3]int16
	Normal   [2]uint8 // its angle from straight up, and around that, in 255ths of a turn
}

// RestVertex is a vertex that follows up to four joints.
type RestVertex struct {
	Position geom.Vec3
	Normal   [4]int8   // in 127ths; the last is unused
	Joints   [4]uint16 // each less than NumJoints
	Weights  [4]uint16 // heaviest first; they add up to FullWeight
}

// FullWeight is the weight of a vertex's only joint.
const FullWeight = math.MaxUint16

// Bone is where a joint is at rest, and the joint that it hangs from, or -1.
type Bone struct {
	Rest   geom.Vec3
	Parent int
}

// NumPoses returns how many poses the mesh has. With none it cannot be drawn.
func (m *Mesh) NumPoses() int {
	switch {
	case len(m.UVs) == 0:
		return 0
	case m.NumJoints > 0 && len(m.Rest) == len(m.UVs):
		return len(m.Joints) / m.NumJoints
	}
	return max(len(m.Poses), len(m.FinePoses)) / len(m.UVs)
}

// PoseStart returns the index of a pose's first vertex, or first joint. A number that the mesh lacks gives the nearest.
func (m *Mesh) PoseStart(pose int32) int {
	size := len(m.UVs)
	if m.NumJoints > 0 {
		size = m.NumJoints
	}
	return geom.Clamp(int(pose), 0, m.NumPoses()-1) * size
}

// Bounds returns a box around every pose.
func (m *Mesh) Bounds() geom.Box {
	if m.Poses == nil {
		return m.Extent
	}
	return geom.Box{Min: m.Offset, Max: m.Offset.AddScaled(math.MaxUint8, m.Scale)}
}

// Shape is a mesh posed by the processor, in the model's space. Its memory is reused.
type Shape struct {
	Positions, Normals []geom.Vec3
	Joints             []Transform // if the mesh has any
}

// Set blends two poses of a mesh that has at least one.
func (s *Shape) Set(m *Mesh, poses [2]int32, blend float32) {
	count, from, to := len(m.UVs), m.PoseStart(poses[0]), m.PoseStart(poses[1])
	s.Positions, s.Normals, s.Joints = slices.Grow(s.Positions[:0], count)[:count], slices.Grow(s.Normals[:0], count)[:count], s.Joints[:0]
	for j := range m.NumJoints {
		a, b := &m.Joints[from+j], &m.Joints[to+j]
		s.Joints = append(s.Joints, Transform{
			[3]geom.Vec3{a.Axes[0].Lerp(b.Axes[0], blend), a.Axes[1].Lerp(b.Axes[1], blend), a.Axes[2].Lerp(b.Axes[2], blend)},
			a.Origin.Lerp(b.Origin, blend),
		})
	}
	for i := range count {
		var position, normal geom.Vec3
		switch {
		case m.NumJoints > 0:
			position, normal = s.follow(&m.Rest[i])
		case m.Poses == nil:
			a, b := &m.FinePoses[from+i], &m.FinePoses[to+i]
			position, normal = widen(a.Position[:]).Lerp(widen(b.Position[:]), blend), a.normal().Lerp(b.normal(), blend)
		default:
			a, b := &m.Poses[from+i], &m.Poses[to+i]
			position, normal = widen(a.Position[:]).Lerp(widen(b.Position[:]), blend), widen(a.Normal[:]).Lerp(widen(b.Normal[:]), blend).Scale(1.0/127)
		}
		s.Positions[i], s.Normals[i] = m.Offset.Add(geom.Vec3{position[0] * m.Scale[0], position[1] * m.Scale[1], position[2] * m.Scale[2]}), normal
	}
}

func (s *Shape) follow(v *RestVertex) (position, normal geom.Vec3) {
	p, n := v.Position, widen(v.Normal[:])
	for i := 0; i < len(v.Weights) && v.Weights[i] != 0; i++ {
		joint, weight := &s.Joints[v.Joints[i]], float32(v.Weights[i])/FullWeight
		for axis := range position {
			x, y, z := joint.Axes[0][axis], joint.Axes[1][axis], joint.Axes[2][axis]
			position[axis] += weight * (x*p[0] + y*p[1] + z*p[2] + joint.Origin[axis])
			normal[axis] += weight * (x*n[0] + y*n[1] + z*n[2]) * (1.0 / 127)
		}
	}
	return position, normal
}

func widen[T int8 | uint8 | int16](v []T) geom.Vec3 {
	return geom.Vec3{float32(v[0]), float32(v[1]), float32(v[2])}
}

func (v *FineVertex) normal() geom.Vec3 {
	const step = 2 * math.Pi / 255
	away, up := math.Sincos(float64(v.Normal[0]) * step)
	north, east := math.Sincos(float64(v.Normal[1]) * step)
	return geom.Vec3{float32(east * away), float32(north * away), float32(up)}
}
