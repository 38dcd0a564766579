package bsp

import (
	"math"

	"github.com/temblor-engine/temblor/internal/geom"
)

// LeafAt returns the index of the world's leaf that holds p. C: Mod_PointInLeaf.
func (f *File) LeafAt(p geom.Vec3) int {
	child := f.Models[0].HeadNodes[0]
	for child >= 0 {
		n := &f.Nodes[child]
		if f.Planes[n.Plane].Distance(p) > 0 {
			child = n.Children[0]
		} else {
			child = n.Children[1]
		}
	}
	return int(^child)
}

// Corner returns a face's vertex number i.
func (f *File) Corner(face *Face, i int) geom.Vec3 {
	e := f.SurfEdges[int(face.FirstEdge)+i]
	if e < 0 {
		return f.Vertices[f.Edges[-e][1]]
	}
	return f.Vertices[f.Edges[e][0]]
}

// FacePlane returns a face's plane, turned to look the way the face does.
func (f *File) FacePlane(face *Face) geom.Plane {
	p := f.Planes[face.Plane].Plane
	if face.Side != 0 {
		return geom.Plane{Normal: p.Normal.Neg(), Dist: -p.Dist}
	}
	return p
}

// TextureName returns the name of a face's texture, or "" if it is missing.
func (f *File) TextureName(face *Face) string {
	if i := int(f.TexInfos[face.TexInfo].Texture); i >= 0 && i < len(f.Textures) {
		return f.Textures[i].Name
	}
	return ""
}

// Project returns p's place in the texture. It sums in double precision and
// rounds once, as the tools that sized the lightmaps did.
func (t *TexInfo) Project(p geom.Vec3) (st [2]float32) {
	for i, v := range t.Vecs {
		st[i] = float32(p.Dot64(geom.Vec3(v[:3])) + float64(v[3]))
	}
	return st
}

// LuxelSize is the number of texels between two samples of a lightmap.
const LuxelSize = 16

// LightmapExtent returns the place of a face's first light sample, in luxels,
// and the number of samples each way. The file stores neither, so compiler and
// engine must both work them out in just this way. C: CalcSurfaceExtents.
func (f *File) LightmapExtent(face *Face) (origin, size [2]int) { return f.extent(face, LuxelSize) }

func (f *File) extent(face *Face, luxelSize float64) (origin, size [2]int) {
	if face.NumEdges == 0 {
		return origin, size
	}
	info := &f.TexInfos[face.TexInfo]
	lo := info.Project(f.Corner(face, 0))
	hi := lo
	for i := 1; i < int(face.NumEdges); i++ {
		for axis, v := range info.Project(f.Corner(face, i)) {
			lo[axis], hi[axis] = min(lo[axis], v), max(hi[axis], v)
		}
	}
	for axis := range 2 {
		origin[axis] = int(geom.ToInt(math.Floor(float64(lo[axis]) / luxelSize)))
		size[axis] = int(geom.ToInt(math.Ceil(float64(hi[axis])/luxelSize))) - origin[axis] + 1
	}
	return origin, size
}

// VisRowSize returns the number of bytes in a set of the world's leaves.
func (f *File) VisRowSize() int { return (int(f.Models[0].VisLeaves) + 7) / 8 }

// VisibleLeaves fills row, of VisRowSize bytes, with the leaves that may be
// seen from a leaf: its potentially visible set, or PVS. Bit i stands for leaf
// i+1. With no data for the leaf, all are visible. C: Mod_DecompressVis.
func (f *File) VisibleLeaves(leaf int, row []byte) {
	offset := int(f.Leaves[leaf].VisOffset)
	if leaf == 0 || offset < 0 || offset >= len(f.Visibility) {
		for i := range row {
			row[i] = 0xff
		}
		return
	}
	clear(row)
	in := f.Visibility[offset:]
	for i, out := 0, 0; i < len(in) && out < len(row); i++ {
		if in[i] != 0 {
			row[out] = in[i]
			out++
		} else if i++; i < len(in) {
			out += int(in[i])
		}
	}
}

// AppendVisRow adds a set of leaves to a visibility lump, with each run of zero bytes as a zero and a count.
func AppendVisRow(lump, row []byte) []byte {
	for i := 0; i < len(row); {
		run := 0
		for i+run < len(row) && row[i+run] == 0 && run < math.MaxUint8 {
			run++
		}
		if run > 0 {
			lump = append(lump, 0, byte(run))
		} else {
			lump = append(lump, row[i])
		}
		i += max(run, 1)
	}
	return lump
}
