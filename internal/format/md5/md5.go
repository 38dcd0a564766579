// Package md5 reads skeletal models, which the re-release shows in place of MDLs.
//
// A .md5mesh file has a tree of joints at rest, and meshes whose vertices are
// each a weighted sum of points fixed to joints. A .md5anim file moves the
// joints, frame by frame, each relative to its parent. Both are text. The
// format is Doom 3's, and has nothing to do with the hash. Its counterpart in
// the C engine is Mod_LoadMD5MeshModel.
package md5

import (
	"math"
	"math/bits"

	"github.com/temblor-engine/temblor/internal/geom"
)

// Limits.
const (
	MaxJoints        = 4096
	MaxVertices      = 1 << 16 // in one mesh
	MaxVertexWeights = 64
	MaxPlacements    = 1 << 21 // joints times frames
)

// Placement is a turn followed by a move.
type Placement struct {
	Position geom.Vec3
	Turn     Quaternion
}

// Quaternion is a turn: the axis times the sine of half its angle, and the cosine.
type Quaternion struct {
	V geom.Vec3
	W float32
}

// quaternion completes a turn as files store it. The part left out is the negative root.
func quaternion(v geom.Vec3) Quaternion {
	return Quaternion{v, -float32(math.Sqrt(float64(max(1-v.Dot(v), 0))))}
}

// Apply turns a direction.
func (q Quaternion) Apply(p geom.Vec3) geom.Vec3 {
	twice := q.V.Cross(p).Scale(2)
	return p.AddScaled(q.W, twice).Add(q.V.Cross(twice))
}

// Apply places a point.
func (p Placement) Apply(point geom.Vec3) geom.Vec3 { return p.Turn.Apply(point).Add(p.Position) }

// After returns the placement that is first, and then p.
func (p Placement) After(first Placement) Placement {
	a, b := p.Turn, first.Turn
	return Placement{p.Apply(first.Position), Quaternion{a.V.Cross(b.V).AddScaled(a.W, b.V).AddScaled(b.W, a.V), a.W*b.W - a.V.Dot(b.V)}}
}

// Inverse returns the placement that undoes p.
func (p Placement) Inverse() Placement {
	back := Quaternion{p.Turn.V.Neg(), p.Turn.W}
	return Placement{back.Apply(p.Position.Neg()), back}
}

// Model is a .md5mesh file. Every index in one that DecodeMesh returns is in range.
type Model struct {
	Joints []Joint
	Meshes []Mesh
}

// Joint is at rest, in the model's space. Its parent comes before it, or is -1.
type Joint struct {
	Name   string
	Parent int
	Placement
}

// Mesh is the triangles that share a skin.
type Mesh struct {
	Shader   string
	Vertices []Vertex
	Indices  []uint16 // three to a triangle, clockwise from outside
	Weights  []Weight
}

// Vertex is a place in the skin, and a run of Weights.
type Vertex struct {
	UV                      [2]float32
	FirstWeight, NumWeights int
}

// Weight is a point in a joint's space, and its share of a vertex.
type Weight struct {
	Joint    int
	Share    float32
	Position geom.Vec3
}

// DecodeMesh reads a .md5mesh file.
func DecodeMesh(name string, data []byte) (*Model, error) {
	s := newScanner(name, data)
	m := &Model{Joints: make([]Joint, s.count("numJoints", 1, MaxJoints))}
	meshes := s.count("numMeshes", 1, math.MaxInt32)
	s.expect("joints", "{")
	for i := 0; i < len(m.Joints) && s.err == nil; i++ {
		m.Joints[i] = Joint{s.word(), s.integer("parent joint", -1, i-1), Placement{s.vector(), quaternion(s.vector())}}
	}
	s.expect("}")
	for len(m.Meshes) < meshes && s.err == nil {
		m.Meshes = append(m.Meshes, s.mesh(len(m.Joints)))
	}
	if s.err != nil {
		return nil, s.err
	}
	return m, nil
}

func (s *scanner) mesh(joints int) (m Mesh) {
	s.expect("mesh", "{", "shader")
	m.Shader = s.word()
	m.Vertices = make([]Vertex, s.count("numverts", 0, MaxVertices))
	s.list("vert", len(m.Vertices), func(i int) {
		s.expect("(")
		uv := [2]float32{s.number(), s.number()}
		s.expect(")")
		m.Vertices[i] = Vertex{uv, s.integer("first weight", 0, math.MaxInt32-MaxVertexWeights), s.integer("number of weights", 0, MaxVertexWeights)}
	})
	m.Indices = make([]uint16, 3*s.count("numtris", 0, math.MaxInt32))
	s.list("tri", len(m.Indices)/3, func(i int) {
		for corner := range 3 {
			m.Indices[3*i+corner] = uint16(s.integer("vertex", 0, len(m.Vertices)-1))
		}
	})
	m.Weights = make([]Weight, s.count("numweights", 0, math.MaxInt32))
	s.list("weight", len(m.Weights), func(i int) { m.Weights[i] = Weight{s.integer("joint", 0, joints-1), s.number(), s.vector()} })
	for i, v := range m.Vertices {
		if v.FirstWeight+v.NumWeights > len(m.Weights) {
			s.failf("vert %d uses %d weights from %d, but there are %d", i, v.NumWeights, v.FirstWeight, len(m.Weights))
		}
	}
	s.expect("}")
	return m
}

// The bits of a joint's flags say which of its position's and turn's six numbers each frame has.
const numChannels = 6

// DecodeAnimation reads a .md5anim file for the model. It returns each joint in each frame, in the model's space.
func (m *Model) DecodeAnimation(name string, data []byte) ([][]Placement, error) {
	s := newScanner(name, data)
	frames := make([][]Placement, s.count("numFrames", 1, MaxPlacements/len(m.Joints)))
	if joints := s.count("numJoints", 1, MaxJoints); joints != len(m.Joints) {
		s.failf("has %d joints, but its mesh has %d", joints, len(m.Joints))
	}
	s.expect("frameRate")
	s.number() // game logic sets the pace
	values := make([]float32, s.count("numAnimatedComponents", 0, numChannels*MaxJoints))
	channels := s.hierarchy(m.Joints, len(values))
	s.expect("bounds", "{")
	for s.err == nil && !s.accept("}") {
		s.vector()
	}
	s.expect("baseframe", "{")
	for i := range channels {
		channels[i].base = [2]geom.Vec3{s.vector(), s.vector()}
	}
	s.expect("}")
	s.list("frame", len(frames), func(frame int) {
		s.expect("{")
		for i := range values {
			values[i] = s.number()
		}
		s.expect("}")
		frames[frame] = make([]Placement, len(channels))
		for i := range channels {
			if frames[frame][i] = channels[i].at(values); m.Joints[i].Parent >= 0 {
				frames[frame][i] = frames[frame][m.Joints[i].Parent].After(frames[frame][i])
			}
		}
	})
	if s.err != nil {
		return nil, s.err
	}
	return frames, nil
}

// channels says where a joint's numbers are in a frame, and what those that are not there are.
type channels struct {
	flags, first int
	base         [2]geom.Vec3
}

func (s *scanner) hierarchy(joints []Joint, values int) []channels {
	all := make([]channels, len(joints))
	s.expect("hierarchy", "{")
	for i, joint := range joints {
		if name, parent := s.word(), s.integer("parent joint", -1, i-1); name != joint.Name || parent != joint.Parent {
			s.failf("joint %d is %q under %d, but in its mesh it is %q under %d", i, name, parent, joint.Name, joint.Parent)
		}
		c := &all[i]
		c.flags, c.first = s.integer("flags", 0, 1<<numChannels-1), s.integer("first component", 0, math.MaxInt32-numChannels)
		if used := bits.OnesCount(uint(c.flags)); used > 0 && c.first+used > values {
			s.failf("joint %q uses %d components from %d, but there are %d", joint.Name, used, c.first, values)
		}
	}
	s.expect("}")
	return all
}

func (c *channels) at(values []float32) Placement {
	parts, next := c.base, c.first
	for i := range numChannels {
		if c.flags>>i&1 != 0 {
			parts[i/3][i%3] = values[next]
			next++
		}
	}
	return Placement{parts[0], quaternion(parts[1])}
}
