package qbsp

import (
	"slices"

	"github.com/temblor-engine/temblor/internal/format/bsp"
	"github.com/temblor-engine/temblor/internal/format/texinfo"
	"github.com/temblor-engine/temblor/internal/geom"
	"github.com/temblor-engine/temblor/internal/mapc/winding"
)

// An emitter lays the finished trees out as the tables of a file.
type emitter struct {
	*Options
	*Result
	planes      numbering[bsp.Plane]
	vertices    numbering[geom.Vec3]
	skins       numbering[*skin]
	luxelShifts []byte // for each face

	// Of the model in hand:
	corners   []geom.Vec3
	openEdges map[openEdge]int32
	marks     map[*node][]uint32
}

// An openEdge has a face on one side so far. The software renderer lets one more
// face use it, backwards, if that looks into the same contents.
type openEdge struct {
	from, to uint32
	medium   medium
}

type medium struct {
	contents contents
	isInside bool
}

// A numbering lists values in the order that they are first seen.
type numbering[T comparable] struct {
	list    []T
	numbers map[T]uint32
}

func (n *numbering[T]) of(value T) uint32 {
	number, ok := n.numbers[value]
	if !ok {
		if n.numbers == nil {
			n.numbers = map[T]uint32{}
		}
		number = uint32(len(n.list))
		n.numbers[value], n.list = number, append(n.list, value)
	}
	return number
}

func emit(lv *level, hulls [][3]hull, opt *Options) *Result {
	f := &bsp.File{
		Format: opt.Format, Entities: lv.entities, Models: make([]bsp.Model, len(lv.models)),
		Leaves: []bsp.Leaf{{Contents: bsp.Solid, VisOffset: -1}},
		Edges:  make([][2]uint32, 1), // edge 0 has no negative, so it is never used
	}
	e := &emitter{Options: opt, Result: &Result{BSP: f, Portals: hulls[0][0].portals, IsFence: []bool{false}}}
	for i, m := range lv.models {
		e.model(&f.Models[i], m, hulls[i][0])
	}
	for number := 1; number < 3 && !opt.NoClip; number++ {
		for i := range lv.models {
			f.Models[i].HeadNodes[number] = e.clipTree(hulls[i][number].root)
		}
	}
	f.Planes, f.Vertices = e.planes.list, e.vertices.list

	var drawn numbering[*texture]
	e.TexInfos = make([]texinfo.Flags, len(e.skins.list))
	for i, s := range e.skins.list {
		s.texture.number = int32(drawn.of(s.texture))
		info := bsp.TexInfo{Vecs: s.vecs, Texture: s.texture.number}
		if s.isUnlit {
			info.Flags = bsp.TexSpecial
		}
		f.TexInfos, e.TexInfos[i] = append(f.TexInfos, info), *s.flags
	}
	f.Textures = lv.textures.embed(drawn.list)
	if slices.ContainsFunc(e.luxelShifts, func(shift byte) bool { return 1<<shift != bsp.LuxelSize }) {
		f.Extensions = append(f.Extensions, bsp.Extension{Name: bsp.LumpShifts, Data: e.luxelShifts})
	}
	if opt.BrushList {
		f.Extensions = append(f.Extensions, bsp.Extension{Name: "BRUSHLIST", Data: brushList(lv.models)})
	}
	return e.Result
}

func (e *emitter) plane(k *knife) uint32 {
	p := bsp.Plane{Plane: geom.Plane{Normal: k.Normal.Vec3(), Dist: float32(k.Dist)}, Type: int32(k.axis)}
	if k.axis < 0 {
		p.Type = int32(3 + k.Normal.MajorAxis())
	}
	return e.planes.of(p)
}

// floor is a knife for a model that needs none: engines want a fork at the top of every tree.
func floor() *knife { return &knife{winding.Plane{Normal: winding.Axis(2)}, 2} }

func (e *emitter) model(out *bsp.Model, m *model, h hull) {
	f := e.BSP
	e.corners, e.openEdges, e.marks = h.vertices, map[openEdge]int32{}, map[*node][]uint32{}
	firstLeaf, firstFace := len(f.Leaves), len(f.Faces)
	out.Bounds = m.bounds.Grow(-1).Box32() // engines grow it again
	out.HeadNodes[0], _ = e.drawTree(h.root)
	e.addMarks(h.root)
	out.VisLeaves, out.FirstFace, out.NumFaces = int32(len(f.Leaves)-firstLeaf), int32(firstFace), int32(len(f.Faces)-firstFace)
}

// drawTree adds a subtree, and returns its number and the box around its open leaves.
func (e *emitter) drawTree(n *node) (child int32, bounds geom.Box) {
	f := e.BSP
	if n.isLeaf() {
		if n.contents == solid {
			return ^0, geom.EmptyBox()
		}
		n.number = int32(len(f.Leaves))
		f.Leaves = append(f.Leaves, bsp.Leaf{Contents: n.contents.stored(), VisOffset: -1, Bounds: n.bounds})
		e.IsFence = append(e.IsFence, n.contents == fence)
		return ^n.number, n.bounds
	}
	number := len(f.Nodes)
	out := bsp.Node{Plane: e.plane(n.knife), FirstFace: uint32(len(f.Faces)), Bounds: geom.EmptyBox()}
	f.Nodes = append(f.Nodes, out)
	for _, fc := range n.faces {
		e.face(fc, out.Plane)
	}
	out.NumFaces = uint32(len(f.Faces)) - out.FirstFace
	for i, c := range n.children {
		if out.Children[i], bounds = e.drawTree(c); out.Children[i] != ^0 {
			out.Bounds = out.Bounds.Include(bounds.Min).Include(bounds.Max)
		}
	}
	f.Nodes[number] = out
	return int32(number), out.Bounds
}

func (e *emitter) face(fc *face, plane uint32) {
	f := e.BSP
	in := medium{isInside: fc.isInside}
	if len(fc.leaves) > 0 {
		in.contents = fc.leaves[0].contents
	}
	for _, loop := range fc.loops {
		out := bsp.Face{
			Plane: plane, FirstEdge: uint32(len(f.SurfEdges)), NumEdges: uint32(len(loop)), TexInfo: e.skins.of(fc.skin),
			Styles: [4]byte{bsp.NoStyle, bsp.NoStyle, bsp.NoStyle, bsp.NoStyle}, LightOffset: -1,
		}
		if fc.isBack {
			out.Side = 1
		}
		from := e.vertices.of(e.corners[loop[0]])
		for i := range loop {
			to := e.vertices.of(e.corners[loop[(i+1)%len(loop)]])
			f.SurfEdges, from = append(f.SurfEdges, e.edge(from, to, in)), to
		}
		for _, leaf := range fc.leaves {
			e.marks[leaf] = append(e.marks[leaf], uint32(len(f.Faces)))
		}
		f.Faces, e.luxelShifts = append(f.Faces, out), append(e.luxelShifts, fc.skin.luxelShift)
	}
}

func (e *emitter) edge(from, to uint32, in medium) int32 {
	reverse := openEdge{to, from, in}
	if number, ok := e.openEdges[reverse]; ok {
		delete(e.openEdges, reverse)
		return -number
	}
	number := int32(len(e.BSP.Edges))
	e.BSP.Edges = append(e.BSP.Edges, [2]uint32{from, to})
	if !e.NoEdgeReuse {
		e.openEdges[openEdge{from, to, in}] = number
	}
	return number
}

// addMarks lists each leaf's faces. It waits until all have numbers, since the host of a face in a fence may come before it.
func (e *emitter) addMarks(root *node) {
	f := e.BSP
	root.walk(func(n *node) {
		if n.isLeaf() && n.contents&(solid|fence) == 0 {
			leaf := &f.Leaves[n.number]
			leaf.FirstMark, leaf.NumMarks = uint32(len(f.MarkSurfaces)), uint32(len(e.marks[n]))
			f.MarkSurfaces = append(f.MarkSurfaces, e.marks[n]...)
		}
	})
}

// clipTree adds a collision tree and returns its head. Such a tree has no faces or
// boxes, so equal branches are stored once. Engines allow that, if the head has the lowest number.
func (e *emitter) clipTree(root *node) int32 {
	var forks numbering[bsp.ClipNode]
	var add func(n *node) int32
	add = func(n *node) int32 {
		if n.isLeaf() {
			return int32(n.contents.stored())
		}
		front, back := add(n.children[0]), add(n.children[1])
		if front == back {
			return front
		}
		return int32(forks.of(bsp.ClipNode{Plane: e.plane(n.knife), Children: [2]int32{front, back}}))
	}
	if top := add(root); top < 0 {
		forks.of(bsp.ClipNode{Plane: e.plane(floor()), Children: [2]int32{top, top}})
	}
	head := int32(len(e.BSP.ClipNodes))
	for _, fork := range slices.Backward(forks.list) {
		for i, child := range fork.Children {
			if child >= 0 {
				fork.Children[i] = head + int32(len(forks.list)) - 1 - child
			}
		}
		e.BSP.ClipNodes = append(e.BSP.ClipNodes, fork)
	}
	return head
}
