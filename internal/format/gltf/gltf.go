// Package gltf reads glTF 2.0 models, as .gltf or .glb, and plays their
// animations into plain poses: nodes, skins and morph targets all become the
// positions of vertices. The specification is at https://registry.khronos.org/glTF/.
package gltf

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/temblor-engine/temblor/internal/format/mesh"
	"github.com/temblor-engine/temblor/internal/geom"
)

// A part is one primitive of one node's mesh.
type part struct {
	node            int
	positions       []float64
	targets         [][]float64
	joints, weights []float64 // four to a vertex, if it has a skin
}

type model struct {
	*file
	mesh.Mesh
	order     []int       // the scene's nodes, each after its parent
	parents   map[int]int // -1 for a root
	parts     []part
	materials map[int]int
}

// Decode reads the file's scene. Each animation in turn gives a pose for every
// 1/rate of a second, from its first key to its last. With none there is one pose.
func Decode(name string, data []byte, read mesh.Reader, rate float64) (result *mesh.Mesh, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			f, ok := cause.(fault)
			if !ok {
				panic(cause)
			}
			err = fmt.Errorf("%s: %w", name, f.error)
		}
	}()
	m := model{file: open(data, read), parents: map[int]int{}, materials: map[int]int{}}
	m.gather()
	if len(m.Triangles) == 0 {
		failf("its scene has no triangles")
	}
	for i := range m.Animations {
		m.play(&m.Animations[i], rate)
	}
	if m.Poses == nil {
		m.addPose("frame", m.Nodes)
	}
	return &m.Mesh, nil
}

func (m *model) gather() {
	visit := func(nodes []int, parent int) {
		for _, n := range nodes {
			if _, again := m.parents[n]; again {
				failf("node %d comes twice in the scene", n)
			}
			m.order, m.parents[n] = append(m.order, n), parent
		}
	}
	visit(at(m.Scenes, m.Scene, "scene").Nodes, -1)
	for i := 0; i < len(m.order); i++ {
		n := at(m.Nodes, m.order[i], "node")
		if visit(n.Children, m.order[i]); n.Mesh == nil {
			continue
		}
		shape := at(m.Meshes, *n.Mesh, "mesh")
		if n.Weights == nil {
			n.Weights = shape.Weights
		}
		for _, p := range shape.Primitives {
			m.addPrimitive(m.order[i], p)
		}
	}
}

const triangles, triangleStrip, triangleFan = 4, 5, 6

func (m *model) addPrimitive(n int, p primitive) {
	mode, count := *cmp.Or(p.Mode, new(triangles)), -1
	attribute := func(of map[string]int, name string, width int) []float64 {
		index, ok := of[name]
		if !ok {
			return nil
		}
		values := m.accessor(index, width)
		if count >= 0 && len(values) != count*width {
			failf("%s has %d elements, for %d vertices", name, len(values)/width, count)
		}
		return values
	}
	piece := part{node: n, positions: attribute(p.Attributes, "POSITION", 3)}
	if count = len(piece.positions) / 3; count == 0 || mode < triangles || mode > triangleFan {
		return // points and lines
	}
	for _, target := range p.Targets {
		piece.targets = append(piece.targets, attribute(target, "POSITION", 3))
	}
	if m.Nodes[n].Skin != nil {
		piece.joints, piece.weights = attribute(p.Attributes, "JOINTS_0", 4), attribute(p.Attributes, "WEIGHTS_0", 4)
	}
	material, set := m.material(p.Material)
	uvs, first := attribute(p.Attributes, "TEXCOORD_"+strconv.Itoa(set), 2), len(m.Vertices)
	for i := range count {
		v := mesh.Vertex{Material: material}
		if uvs != nil {
			v.U, v.V = float32(uvs[2*i]), float32(uvs[2*i+1])
		}
		m.Vertices = append(m.Vertices, v)
	}
	m.parts = append(m.parts, piece)
	m.addTriangles(p, mode, first, count)
	if len(m.Vertices) > mesh.MaxVertices || len(m.Triangles) > mesh.MaxTriangles {
		failf("has over %d vertices or %d triangles", mesh.MaxVertices, mesh.MaxTriangles)
	}
}

func (m *model) addTriangles(p primitive, mode, first, count int) {
	var indices []float64
	if p.Indices != nil {
		indices = m.accessor(*p.Indices, 1)
	}
	vertex := func(i int) int {
		if indices == nil {
			return first + i
		} else if !(indices[i] >= 0 && indices[i] < float64(count)) {
			failf("a triangle uses vertex %v of %d", indices[i], count)
		}
		return first + int(indices[i])
	}
	mirrored := m.Nodes[m.parts[len(m.parts)-1].node].Skin == nil && m.placeOf(m.parts[len(m.parts)-1].node).mirrors()
	for i := 2; i < cmp.Or(len(indices), count); i++ {
		t := [3]int{vertex(i - 2), vertex(i - 1), vertex(i)}
		if mode == triangles && i%3 != 2 {
			continue
		} else if mode == triangleFan {
			t[0] = vertex(0)
		}
		if mirrored != (mode == triangleStrip && i%2 == 1) {
			t[0], t[1] = t[1], t[0]
		}
		m.Triangles = append(m.Triangles, t)
	}
}

// placeOf returns a node's matrix at rest.
func (m *model) placeOf(n int) matrix {
	place := identity()
	for ; n >= 0; n = m.parents[n] {
		m.spend(16)
		place = m.Nodes[n].local().times(place)
	}
	return place
}

// material returns an index into the mesh's, and the set of texture coordinates that it uses.
func (m *model) material(index *int) (own, set int) {
	result, key := mesh.Plain(), -1
	var image func()
	if index != nil {
		key = *index
		source := at(m.document.Materials, key, "material").PBRMetallicRoughness
		for i, linear := range cmp.Or(source.BaseColorFactor, &[4]float64{1, 1, 1, 1})[:3] {
			result.Color[i] = float32(math.Pow(max(linear, 0), 1/2.2))
		}
		if t := source.BaseColorTexture; t != nil {
			set, image = t.TexCoord, func() { result.PictureName, result.Picture = m.image(at(m.Textures, t.Index, "texture").Source) }
		}
	}
	own, known := m.materials[key]
	if !known {
		if own = len(m.Materials); image != nil {
			image()
		}
		m.materials[key], m.Materials = own, append(m.Materials, result)
	}
	return own, set
}

func (m *model) image(index int) (name string, data []byte) {
	image := at(m.Images, index, "image")
	if image.BufferView != nil {
		data, _ = m.view(*image.BufferView)
	} else {
		data = m.fetch(image.URI)
	}
	return "image " + strconv.Itoa(index), data
}

func (m *model) play(a *animation, rate float64) {
	start, end := math.Inf(1), math.Inf(-1)
	for _, s := range a.Samplers {
		times := m.accessor(s.Input, 1)
		start, end = min(start, times[0]), max(end, times[len(times)-1])
	}
	for frame := 0; start+float64(frame)/rate <= end+1e-4; frame++ {
		if len(m.Poses) == mesh.MaxPoses {
			failf("its animations take over %d frames", mesh.MaxPoses)
		}
		m.spend(16 * (len(m.Nodes) + len(a.Channels)))
		nodes := slices.Clone(m.Nodes)
		for _, c := range a.Channels {
			if c.Target.Node == nil {
				continue
			}
			n, s := at(nodes, *c.Target.Node, "node"), at(a.Samplers, c.Sampler, "sampler")
			value := func(width int) []float64 {
				return sample(m.accessor(s.Input, 1), m.accessor(s.Output, width), start+float64(frame)/rate, s.Interpolation, width == 4)
			}
			switch c.Target.Path {
			case "translation":
				n.Translation = value(3)
			case "rotation":
				n.Rotation = value(4)
			case "scale":
				n.Scale = value(3)
			case "weights":
				n.Weights = value(1)
				m.spend(len(n.Weights))
			}
		}
		m.addPose(cmp.Or(a.Name, "frame")+strconv.Itoa(frame+1), nodes)
	}
}

func (m *model) addPose(name string, nodes []node) {
	places := map[int]matrix{-1: identity()}
	for _, n := range m.order {
		places[n] = places[m.parents[n]].times(nodes[n].local())
	}
	pose := mesh.Pose{Name: name}
	for _, p := range m.parts {
		n := &nodes[p.node]
		m.spend(len(p.positions) * (1 + len(p.targets)))
		var bones []matrix
		if p.joints != nil && p.weights != nil {
			bones = m.bones(*n.Skin, places)
		}
		for i := range len(p.positions) / 3 {
			v := [3]float64(p.positions[3*i:])
			for t, target := range p.targets[:min(len(p.targets), len(n.Weights))] {
				for axis := 0; axis < 3 && target != nil; axis++ {
					v[axis] += n.Weights[t] * target[3*i+axis]
				}
			}
			place := places[p.node]
			if bones != nil { // which stand in for the node's own place
				place = blend(bones, p.joints[4*i:][:4], p.weights[4*i:][:4])
			}
			v = place.apply(v)
			pose.Positions = append(pose.Positions, geom.Vec3{float32(v[0]), float32(v[1]), float32(v[2])})
		}
	}
	m.Poses = append(m.Poses, pose)
}

func (m *model) bones(index int, places map[int]matrix) (bones []matrix) {
	skin := at(m.Skins, index, "skin")
	m.spend(16 * len(skin.Joints))
	for i, joint := range skin.Joints {
		place, ok := places[joint]
		if !ok {
			failf("joint %d of skin %d is not in the scene", i, index)
		}
		if skin.InverseBindMatrices != nil {
			binds := m.accessor(*skin.InverseBindMatrices, 16)
			at(binds, 16*i, "the number of a bind matrix")
			place = place.times(matrix(binds[16*i:]))
		}
		bones = append(bones, place)
	}
	return bones
}
