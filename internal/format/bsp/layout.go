package bsp

import (
	"math"

	"github.com/temblor-engine/temblor/internal/geom"
)

// The lumps, in the order of the header.
const (
	lumpEntities = iota
	lumpPlanes
	lumpTextures
	lumpVertices
	lumpVisibility
	lumpNodes
	lumpTexInfos
	lumpFaces
	lumpLighting
	lumpClipNodes
	lumpLeaves
	lumpMarkSurfaces
	lumpEdges
	lumpSurfEdges
	lumpModels
	numLumps
)

type span struct{ Offset, Length int32 }

type header struct {
	Format Format
	Lumps  [numLumps]span
}

const extensionMagic = "BSPX"

type extensionEntry struct {
	Name [24]byte
	Span span
}

type shortBox struct{ Min, Max [3]int16 }

func (s shortBox) widen() (b geom.Box) {
	for i := range 3 {
		b.Min[i], b.Max[i] = float32(s.Min[i]), float32(s.Max[i])
	}
	return b
}

// narrowBox rounds outwards, so that the box still holds what it held.
func narrowBox(b geom.Box) (s shortBox) {
	for i := range 3 {
		s.Min[i] = int16(geom.Clamp(math.Floor(float64(b.Min[i])), math.MinInt16, math.MaxInt16))
		s.Max[i] = int16(geom.Clamp(math.Ceil(float64(b.Max[i])), math.MinInt16, math.MaxInt16))
	}
	return s
}

// widenChild reads a 16-bit child as engines do: whatever is not the index of
// one of the count forks is negative. That admits more than 32,767 forks.
func widenChild(child uint16, count int) int32 {
	if int(child) < count {
		return int32(child)
	}
	return int32(child) - 1<<16
}

// The records as the narrower layouts store them. BSP2 stores the exported types as they are.

type node29 struct {
	Plane               uint32
	Children            [2]uint16
	Bounds              shortBox
	FirstFace, NumFaces uint16
}

type node2PSB struct {
	Plane               uint32
	Children            [2]int32
	Bounds              shortBox
	FirstFace, NumFaces uint32
}

type clipNode29 struct {
	Plane    uint32
	Children [2]uint16
}

type leaf29 struct {
	Contents            Contents
	VisOffset           int32
	Bounds              shortBox
	FirstMark, NumMarks uint16
	Ambient             [4]byte
}

func (l leaf29) widen() Leaf {
	return Leaf{l.Contents, l.VisOffset, l.Bounds.widen(), uint32(l.FirstMark), uint32(l.NumMarks), l.Ambient}
}

type leaf2PSB struct {
	Contents            Contents
	VisOffset           int32
	Bounds              shortBox
	FirstMark, NumMarks uint32
	Ambient             [4]byte
}

type face29 struct {
	Plane, Side       uint16
	FirstEdge         uint32
	NumEdges, TexInfo uint16
	Styles            [4]byte
	LightOffset       int32
}

func convert[From, To any](records []From, one func(From) To) []To {
	out := make([]To, len(records))
	for i, r := range records {
		out[i] = one(r)
	}
	return out
}
