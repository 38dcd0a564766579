package gpu

import (
	"slices"
	"unsafe"

	gt "github.com/gogpu/gputypes"
	"github.com/gogpu/wgpu"

	"github.com/temblor-engine/temblor/internal/format/bsp"
	"github.com/temblor-engine/temblor/internal/geom"
	"github.com/temblor-engine/temblor/internal/gpudev"
	"github.com/temblor-engine/temblor/internal/render/stream"
)

// A batch is some neighbouring faces of one model and one material: the
// largest thing that the processor looks at, and one job for the GPU.
type batch struct {
	material             int32 // of its world
	firstFace, faces     uint32
	firstVertex, indices uint32
	firstLeaf, endLeaf   uint32 // in geometry.leaves
	bounds               geom.Box
}

// world is a stream.World's part of the level.
type world struct {
	source        *stream.World
	firstMaterial uint32
	models        [][]batch
}

// geometry says where the faces of all the level's BSP files go on the GPU. With that
// settled, their records are made on all processors and sent a few at a time.
type geometry struct {
	faces    []placedFace
	batches  []*batch // in the order of their faces
	vertices uint32
	leaves   []uint32 // room for the visible set, then each face's leaves
}

type placedFace struct {
	world          *stream.World
	index          int32  // in that
	leaves         uint32 // how many it is in
	lightX, lightY uint16 // in the lightmap atlas, where only the white luxel is in row 0
}

func (f *placedFace) surface() *stream.Surface { return &f.world.Surfaces[f.index] }

func (f *placedFace) corners() uint32 { return min(f.world.BSP.Faces[f.index].NumEdges, maxHalf) }

// geometrySize counts what geometry will hold. Faces may share edges, and
// models faces, so a small file can ask for far more than it contains.
type geometrySize struct{ faces, vertices, marks, visibleWords int }

// add counts a file, and reports whether everything still fits its buffers.
func (s *geometrySize) add(f *bsp.File, mostBytes int) bool {
	for i := range f.Models {
		m := &f.Models[i]
		if s.faces += int(m.NumFaces); s.faces > mostBytes/int(unsafe.Sizeof(faceRecord{})) {
			return false
		}
		for j := range m.NumFaces {
			s.vertices += int(f.Faces[m.FirstFace+j].NumEdges)
		}
	}
	for i := range f.Leaves {
		s.marks += int(f.Leaves[i].NumMarks)
	}
	s.visibleWords = max(s.visibleWords, (len(f.Leaves)+31)/32)
	return s.vertices <= mostBytes/int(unsafe.Sizeof(vertexRecord{})) && s.marks+s.visibleWords <= mostBytes/4
}

func newGeometry(s geometrySize) *geometry {
	return &geometry{faces: make([]placedFace, 0, s.faces), leaves: make([]uint32, s.visibleWords, s.visibleWords+s.marks)}
}

// faceLeaves turns the leaves' lists of faces inside out: face i is in
// leaves[start[i]:start[i+1]], each named by its bit in the visible set.
func faceLeaves(f *bsp.File) (start, leaves []uint32) {
	each := func(visit func(face, bit uint32)) {
		for i := 1; i <= int(f.Models[0].VisLeaves) && i < len(f.Leaves); i++ {
			if leaf := &f.Leaves[i]; leaf.Contents != bsp.Sky { // nobody looks out from inside the sky
				for _, face := range f.MarkSurfaces[leaf.FirstMark:][:leaf.NumMarks] {
					visit(face, uint32(i-1))
				}
			}
		}
	}
	start = make([]uint32, len(f.Faces)+2)
	each(func(face, _ uint32) { start[face+2]++ })
	for i := 1; i < len(start); i++ {
		start[i] += start[i-1]
	}
	leaves = make([]uint32, start[len(start)-1])
	each(func(face, bit uint32) { leaves[start[face+1]] = bit; start[face+1]++ })
	return start, leaves
}

// addWorld appends a file's faces and returns each model's batches.
func (g *geometry) addWorld(w *stream.World) [][]batch {
	start, leaves := faceLeaves(w.BSP)
	models := make([][]batch, len(w.BSP.Models))
	var order []uint64 // material, then face
	for i, m := range w.BSP.Models {
		// The compiler wrote faces in the order of the tree, so neighbours stay together.
		order = slices.Grow(order[:0], int(m.NumFaces))
		for face := m.FirstFace; face < m.FirstFace+m.NumFaces; face++ {
			if w.BSP.Faces[face].NumEdges >= 3 {
				order = append(order, uint64(w.Surfaces[face].Material)<<32|uint64(face))
			}
		}
		slices.Sort(order)
		for _, key := range order {
			face := placedFace{world: w, index: int32(key)}
			b := g.batchFor(&models[i], w, face.index)
			if i == 0 {
				in := leaves[start[face.index]:start[face.index+1]]
				face.leaves, g.leaves = uint32(len(in)), append(g.leaves, in...)
			}
			g.faces, g.vertices = append(g.faces, face), g.vertices+face.corners()
			b.faces, b.indices, b.endLeaf = b.faces+1, b.indices+3*(face.corners()-2), uint32(len(g.leaves))
		}
		for j := range models[i] {
			g.batches = append(g.batches, &models[i][j])
		}
	}
	return models
}

// batchFor returns the last batch if the face can join it, or else adds one.
func (g *geometry) batchFor(batches *[]batch, w *stream.World, face int32) *batch {
	material, most := w.Surfaces[face].Material, uint32(jobSize)
	if w.Materials[material].Kind.IsLiquid() {
		most /= 4 // tighter bounds let more frames skip the passes for translucency
	}
	if n := len(*batches); n > 0 {
		b := &(*batches)[n-1]
		if b.material == material && b.faces < most && int(g.vertices-b.firstVertex)+int(w.BSP.Faces[face].NumEdges) <= maxHalf {
			return b
		}
	}
	leaves := uint32(len(g.leaves))
	*batches = append(*batches, batch{
		material: material, firstFace: uint32(len(g.faces)), firstVertex: g.vertices,
		firstLeaf: leaves, endLeaf: leaves, bounds: geom.EmptyBox(),
	})
	return &(*batches)[len(*batches)-1]
}

// upload fills the buffers of faces and vertices, and gives each batch its bounds.
func (g *geometry) upload(c *gpudev.Commands, o *gpudev.Owner) (faces, vertices *wgpu.Buffer) {
	const faceSize, vertexSize, together = int(unsafe.Sizeof(faceRecord{})), int(unsafe.Sizeof(vertexRecord{})), 8
	faces = o.Buffer("faces", len(g.faces)*faceSize, gt.BufferUsageStorage)
	if vertices = o.Buffer("vertices", int(g.vertices)*vertexSize, gt.BufferUsageStorage); o.Err() != nil {
		return faces, vertices
	}
	runs := slices.Collect(slices.Chunk(g.batches, together))
	paint(c, len(runs), func(p *painter, i int) {
		p.faces, p.vertices = p.faces[:0], p.vertices[:0]
		for _, b := range runs[i] {
			p.faces, p.vertices = g.appendRecords(p.faces, p.vertices, b)
		}
		p.write(faces, int(runs[i][0].firstFace)*faceSize, gpudev.Bytes(p.faces))
		p.write(vertices, int(runs[i][0].firstVertex)*vertexSize, gpudev.Bytes(p.vertices))
	})
	return faces, vertices
}

func (g *geometry) appendRecords(faces []faceRecord, vertices []vertexRecord, b *batch) ([]faceRecord, []vertexRecord) {
	firstVertex, leaf, index := len(vertices), b.firstLeaf, uint32(0)
	for number := b.firstFace; number < b.firstFace+b.faces; number++ {
		placed := &g.faces[number]
		file := placed.world.BSP
		face := &file.Faces[placed.index]
		info := &file.TexInfos[face.TexInfo]
		r := faceRecord{
			plane: file.FacePlane(face), s: info.Vecs[0], t: info.Vecs[1], firstLeaf: leaf, leaves: placed.leaves,
			firstVertex: uint32(len(vertices) - firstVertex), firstIndex: index, corners: placed.corners(),
		}
		bounds := geom.EmptyBox()
		for i := range int(r.corners) {
			p := file.Corner(face, i)
			bounds, vertices = bounds.Include(p), append(vertices, vertexRecord{p, number})
		}
		r.center, r.extent = bounds.Center(), bounds.Max.Sub(bounds.Min).Scale(0.5)
		placed.setLight(&r)
		faces, leaf, index = append(faces, r), leaf+r.leaves, index+3*(r.corners-2)
		b.bounds = b.bounds.Include(bounds.Min).Include(bounds.Max)
	}
	return faces, vertices
}
