package gpu

import (
	"cmp"
	"slices"
	"unsafe"

	"github.com/temblor-engine/temblor/internal/format/bsp"
	"github.com/temblor-engine/temblor/internal/geom"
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

// geometry is the faces of all the level's BSP files, in the GPU's form.
type geometry struct {
	faces     []faceRecord
	vertices  []vertexRecord
	leaves    []uint32 // room for the visible set, then each face's leaves
	lightmaps []lightmap
}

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
	return &geometry{
		faces: make([]faceRecord, 0, s.faces), vertices: make([]vertexRecord, 0, s.vertices),
		leaves: make([]uint32, s.visibleWords, s.visibleWords+s.marks), lightmaps: make([]lightmap, 0, s.faces),
	}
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
	var order []int32
	for i, m := range w.BSP.Models {
		// The compiler wrote faces in the order of the tree, so neighbours stay together.
		order = order[:0]
		for face := m.FirstFace; face < m.FirstFace+m.NumFaces; face++ {
			if w.BSP.Faces[face].NumEdges >= 3 {
				order = append(order, face)
			}
		}
		slices.SortFunc(order, func(a, b int32) int {
			return cmp.Or(cmp.Compare(w.Surfaces[a].Material, w.Surfaces[b].Material), cmp.Compare(a, b))
		})
		for _, face := range order {
			b := g.batchFor(&models[i], w, face)
			if i == 0 {
				g.leaves = append(g.leaves, leaves[start[face]:start[face+1]]...)
			}
			g.addFace(b, w, face)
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
		if b.material == material && b.faces < most && len(g.vertices)-int(b.firstVertex)+int(w.BSP.Faces[face].NumEdges) <= maxHalf {
			return b
		}
	}
	leaves := uint32(len(g.leaves))
	*batches = append(*batches, batch{
		material: material, firstFace: uint32(len(g.faces)), firstVertex: uint32(len(g.vertices)),
		firstLeaf: leaves, endLeaf: leaves, bounds: geom.EmptyBox(),
	})
	return &(*batches)[len(*batches)-1]
}

// addFace adds a face, whose leaves have just been appended, to a batch.
func (g *geometry) addFace(b *batch, w *stream.World, index int32) {
	face, surface := &w.BSP.Faces[index], &w.Surfaces[index]
	number, info := uint32(len(g.faces)), &w.BSP.TexInfos[face.TexInfo]
	r := faceRecord{
		plane: w.BSP.FacePlane(face), s: info.Vecs[0], t: info.Vecs[1],
		firstLeaf: b.endLeaf, leaves: uint32(len(g.leaves)) - b.endLeaf,
		firstVertex: uint32(len(g.vertices)) - b.firstVertex, firstIndex: b.indices, corners: min(face.NumEdges, maxHalf),
		styles: [4]uint8{bsp.NoStyle, bsp.NoStyle, bsp.NoStyle, bsp.NoStyle}, unlit: flag[uint32](surface.Unlit),
	}
	bounds := geom.EmptyBox()
	for i := range int(r.corners) {
		p := w.BSP.Corner(face, i)
		bounds, g.vertices = bounds.Include(p), append(g.vertices, vertexRecord{p, number})
	}
	r.center, r.extent = bounds.Center(), bounds.Max.Sub(bounds.Min).Scale(0.5)
	if surface.NumStyles > 0 && !surface.Unlit {
		vecs := w.LightVecs(index)
		r.lightS, r.lightT = vecs[0], vecs[1]
		copy(r.styles[:], surface.Styles[:surface.NumStyles])
		g.lightmaps = append(g.lightmaps, lightmap{world: w, surface: surface, face: number})
	}
	g.faces = append(g.faces, r)
	b.faces, b.indices, b.endLeaf = b.faces+1, b.indices+3*(r.corners-2), uint32(len(g.leaves))
	b.bounds = b.bounds.Include(bounds.Min).Include(bounds.Max)
}
