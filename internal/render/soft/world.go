package soft

import (
	"github.com/temblor-engine/temblor/internal/format/bsp"
	"github.com/temblor-engine/temblor/internal/geom"
	"github.com/temblor-engine/temblor/internal/render/stream"
)

// maxCorners bounds a world's memory: faces may share edges, so a small file can ask for a great many.
const maxCorners = 1 << 23

// none is the index of no node.
const none = -1

// world is a stream.World laid out for walking.
type world struct {
	source  *stream.World
	faces   []face // empty if the world is too large
	corners []geom.Vec3
	lit     []litFace // by face
	nodes   []node    // the forks of model 0 that have faces at or below them
	root    int32
	strays  []int32 // faces of model 0 that are on no fork

	// What is in the visible set with that key.
	faceSeen, nodeSeen []bool
	visibleKey         uint64
	looked             bool
}

type face struct {
	plane                   geom.Plane
	bounds                  box
	firstCorner, numCorners int32
	node                    int32
}

type node struct {
	bounds             box // of the faces, which is often far less than the cell
	plane              geom.Plane
	children           [2]int32
	parent             int32
	firstFace, endFace int32
}

func loadWorld(source *stream.World, decline func(string)) *world {
	f, w := source.BSP, &world{source: source, root: none}
	corners := 0
	for i := range f.Faces {
		if corners += int(f.Faces[i].NumEdges); corners > maxCorners {
			decline(source.Name + ", whose faces have over 8 million corners")
			return w
		}
	}
	w.faces, w.lit, w.corners = make([]face, len(f.Faces)), make([]litFace, len(f.Faces)), make([]geom.Vec3, 0, corners)
	for i := range f.Faces {
		in, bounds, first := &f.Faces[i], geom.EmptyBox(), len(w.corners)
		for corner := range int(in.NumEdges) {
			p := f.Corner(in, corner)
			bounds, w.corners = bounds.Include(p), append(w.corners, p)
		}
		w.faces[i] = face{f.FacePlane(in), boxOf(bounds), int32(first), int32(in.NumEdges), none}
	}
	if len(f.Nodes) > 0 {
		w.root, _ = w.addNode(f.Models[0].HeadNodes[0])
	}
	for i := range f.Models[0].NumFaces {
		if face := f.Models[0].FirstFace + i; w.faces[face].node == none {
			w.strays = append(w.strays, face)
		}
	}
	w.faceSeen, w.nodeSeen = make([]bool, len(w.faces)), make([]bool, len(w.nodes))
	return w
}

// addNode copies a branch of the tree, less the forks that order nothing.
func (w *world) addNode(index int32) (added int32, bounds geom.Box) {
	if index < 0 {
		return none, geom.EmptyBox()
	}
	in := &w.source.BSP.Nodes[index]
	front, bounds := w.addNode(in.Children[0])
	back, behind := w.addNode(in.Children[1])
	if back != none {
		bounds = bounds.Include(behind.Min).Include(behind.Max)
	}
	if in.NumFaces == 0 && min(front, back) == none {
		return max(front, back), bounds
	}
	added = int32(len(w.nodes))
	for i := range in.NumFaces {
		face := &w.faces[in.FirstFace+i]
		face.node = added
		for _, p := range w.cornersOf(face) {
			bounds = bounds.Include(p)
		}
	}
	n := node{boxOf(bounds), w.source.BSP.Planes[in.Plane].Plane, [2]int32{front, back}, none, int32(in.FirstFace), int32(in.FirstFace + in.NumFaces)}
	for _, child := range n.children {
		if child != none {
			w.nodes[child].parent = added
		}
	}
	w.nodes = append(w.nodes, n)
	return added, bounds
}

func (w *world) cornersOf(f *face) []geom.Vec3 { return w.corners[f.firstCorner:][:f.numCorners] }

// look marks the faces of the scene's visible leaves and the forks above them. C: R_MarkLeaves.
func (w *world) look(s *stream.Scene) {
	if w.looked && w.visibleKey == s.VisibleKey || len(w.faces) == 0 {
		return
	}
	w.looked, w.visibleKey = true, s.VisibleKey
	clear(w.faceSeen)
	clear(w.nodeSeen)
	f := w.source.BSP
	for bit := range min(8*len(s.Visible), int(f.Models[0].VisLeaves), len(f.Leaves)-1) {
		leaf := &f.Leaves[bit+1]
		if s.Visible[bit/8]>>(bit%8)&1 == 0 || leaf.Contents == bsp.Sky { // nobody looks out from inside the sky
			continue
		}
		for _, face := range f.MarkSurfaces[leaf.FirstMark:][:leaf.NumMarks] {
			w.faceSeen[face] = true
			for n := w.faces[face].node; n != none && !w.nodeSeen[n]; n = w.nodes[n].parent {
				w.nodeSeen[n] = true
			}
		}
	}
}
