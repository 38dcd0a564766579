// Package bsp reads and writes compiled levels.
//
// A level is a binary tree of planes. Each node cuts space in two, and each
// leaf is a convex cell that is solid, empty or liquid. Faces lie on the
// nodes' planes; a leaf lists the faces that bound it and the other leaves
// that can be seen from it. Two more trees, of clip nodes, describe the same
// level as a player-sized and a monster-sized box would feel it.
//
// The layouts differ in little but the width of their numbers, and all decode
// to the same types. Its counterpart in the C engine is bspfile.h.
package bsp

import (
	"fmt"

	"github.com/temblor-engine/temblor/internal/format/raw"
	"github.com/temblor-engine/temblor/internal/format/wad"
	"github.com/temblor-engine/temblor/internal/geom"
)

// Format is a file layout, as told by its first four bytes.
type Format uint32

// The layouts.
const (
	BSP29   Format = 29                               // 16-bit indices and bounds
	BSP2PSB Format = '2' | 'P'<<8 | 'S'<<16 | 'B'<<24 // 32-bit indices, 16-bit bounds
	BSP2    Format = 'B' | 'S'<<8 | 'P'<<16 | '2'<<24 // 32-bit indices, float bounds
	Quake64 Format = ' ' | '4'<<8 | '6'<<16 | 'Q'<<24 // BSP29 with stretched textures and coloured light; it is only read
)

func (f Format) String() string {
	switch f {
	case BSP29:
		return "BSP29"
	case BSP2PSB:
		return "2PSB"
	case BSP2:
		return "BSP2"
	case Quake64:
		return "Quake 64"
	}
	return fmt.Sprintf("version %d", uint32(f))
}

// File is a level. Every index in one that Decode returns is in range, and its trees have no loops.
type File struct {
	Format       Format
	Entities     []byte // text, as stored: usually with a final NUL
	Planes       []Plane
	Textures     []wad.MipTex // one that the compiler could not find is the zero value
	Stretches    []int        // in a Quake64 level, how many times larger each texture is drawn
	Vertices     []geom.Vec3
	Visibility   []byte // run-length coded rows; see VisibleLeaves
	Nodes        []Node
	TexInfos     []TexInfo
	Faces        []Face
	Lighting     []byte // one byte a luxel
	ClipNodes    []ClipNode
	Leaves       []Leaf
	MarkSurfaces []uint32    // indices of Faces, in runs that leaves own
	Edges        [][2]uint32 // indices of Vertices
	SurfEdges    []int32     // indices of Edges, negative when walked backwards
	Models       []Model     // the world, then doors, lifts and the like
	Extensions   []Extension // BSPX lumps
}

// EntityText returns the entity lump without its terminator.
func (f *File) EntityText() string { return raw.Name(f.Entities) }

// Extension is a named lump that follows the standard ones.
type Extension struct {
	Name string
	Data []byte
}

// Extension returns the BSPX lump of that name, or nil.
func (f *File) Extension(name string) []byte {
	for _, e := range f.Extensions {
		if e.Name == name {
			return e.Data
		}
	}
	return nil
}

// Contents is what fills a leaf.
type Contents int32

// The contents that compilers write. They are negative so that a clip node's
// child can be either contents or another node.
const (
	Empty Contents = -1 - iota
	Solid
	Water
	Slime
	Lava
	Sky
)

// Plane cuts space. Type is 0, 1 or 2 if the normal is that axis, and 3, 4 or 5 if it is only nearest to it.
type Plane struct {
	geom.Plane
	Type int32
}

// Node is a fork of the drawing tree.
type Node struct {
	Plane               uint32
	Children            [2]int32 // front and back: a node, or the complement (^) of a leaf
	Bounds              geom.Box
	FirstFace, NumFaces uint32
}

// ClipNode is a fork of a collision tree.
type ClipNode struct {
	Plane    uint32
	Children [2]int32 // front and back: a clip node, or Contents
}

// Leaf is a convex cell. Leaf 0 stands for all solid space.
type Leaf struct {
	Contents            Contents
	VisOffset           int32 // into Visibility; -1 sees everything
	Bounds              geom.Box
	FirstMark, NumMarks uint32
	Ambient             [4]byte // the loudness of water, sky, slime and lava
}

// TexSpecial marks a surface that has no lightmap, such as sky.
const TexSpecial = 1

// TexInfo projects a texture onto a face.
type TexInfo struct {
	Vecs    [2][4]float32 // s and t, in texels: x, y and z factors and an offset
	Texture int32         // may be outside Textures, which means a missing texture
	Flags   int32
}

// NoStyle ends a face's list of light styles.
const NoStyle = 255

// Face is a convex polygon, wound clockwise as seen from its front.
type Face struct {
	Plane, Side         uint32 // Side is not 0 if the face looks against its plane's normal
	FirstEdge, NumEdges uint32 // in SurfEdges
	TexInfo             uint32
	Styles              [4]byte // one lightmap for each
	LightOffset         int32   // into Lighting; -1 for none. Users check it against the lump.
}

// Model is a piece of the level that moves as one.
type Model struct {
	Bounds              geom.Box
	Origin              geom.Vec3
	HeadNodes           [4]int32 // hull 0 is a Node's child, the others a ClipNode's
	VisLeaves           int32    // not counting leaf 0
	FirstFace, NumFaces int32
}

// Hulls are the boxes by which the three collision trees are grown.
func Hulls() [3]geom.Box {
	return [3]geom.Box{
		{},
		{Min: geom.Vec3{-16, -16, -24}, Max: geom.Vec3{16, 16, 32}},
		{Min: geom.Vec3{-32, -32, -24}, Max: geom.Vec3{32, 32, 64}},
	}
}
