// Package mdl reads and writes animated models: monsters, weapons, pick-ups.
//
// A model has no skeleton. Each pose is a whole set of vertices, a byte to a
// coordinate, and animation is showing one pose after another. The skin is one
// picture, with the model's front on its left half and the back on its right.
// Its counterpart in the C engine is modelgen.h.
package mdl

import (
	"encoding/binary"

	"github.com/temblor-engine/temblor/internal/format/raw"
	"github.com/temblor-engine/temblor/internal/geom"
)

// Limits.
const (
	MaxVertices = 32767
	MaxSkinSize = 8192
)

// Flags give a model behaviour of its own on the client.
type Flags int32

// The flags.
const (
	TrailRocket Flags = 1 << iota
	TrailGrenade
	TrailBlood
	Rotate
	TrailGreen
	TrailZombie
	TrailOrange
	TrailPurple

	Holey Flags = 1 << 14 // the skin's index 255 is clear
)

// File is a model. Every index in one that Decode returns is in range.
type File struct {
	Scale, Offset         geom.Vec3 // a vertex is at Offset + Position x Scale
	Flags                 Flags
	RandomStart           bool
	SkinWidth, SkinHeight int
	Skins                 [][][]byte // for each skin, the pictures that it cycles through
	TexCoords             []TexCoord // one for each vertex
	Triangles             []Triangle
	Frames                []Frame
	Poses                 []Pose
}

// TexCoord is a vertex's texel. On the seam, a back triangle uses the one half a skin to the right.
type TexCoord struct{ OnSeam, S, T int32 }

// Triangle is three vertices, clockwise from outside.
type Triangle struct {
	FacesFront int32
	Vertices   [3]int32
}

// Frame is what game logic chooses: one pose, or a group that cycles by itself.
type Frame struct {
	FirstPose, NumPoses int
	Interval            float32 // seconds for each pose of a group
}

// Pose is one shape of the model.
type Pose struct {
	Name     string
	Vertices []Vertex
}

// Vertex is a position, and an index for Normal.
type Vertex struct {
	Position [3]uint8
	Normal   uint8
}

const (
	magic   = "IDPO"
	version = 6
)

type header struct {
	Magic                                [4]byte
	Version                              int32
	Scale, Offset                        geom.Vec3
	Radius                               float32
	Eye                                  geom.Vec3
	NumSkins, SkinWidth, SkinHeight      int32
	NumVertices, NumTriangles, NumFrames int32
	SyncType                             int32
	Flags                                Flags
	Size                                 float32
}

type poseHeader struct {
	Bounds [2]Vertex
	Name   [16]byte
}

// Decode reads a model. The skins and poses share data's memory.
func Decode(name string, data []byte) (*File, error) {
	c := raw.NewCursor(name, data)
	h := raw.Read[header](c, "header")
	switch {
	case string(h.Magic[:]) != magic || h.Version != version:
		c.Failf("starts with %q version %d, not %s version %d", h.Magic[:], h.Version, magic, version)
	case h.NumVertices < 1 || h.NumVertices > MaxVertices:
		c.Failf("has %d vertices, not 1 to %d", h.NumVertices, MaxVertices)
	case h.NumSkins < 1 || h.NumFrames < 1 || h.NumTriangles < 1:
		c.Failf("has %d skins, %d frames and %d triangles, but needs one of each", h.NumSkins, h.NumFrames, h.NumTriangles)
	case min(h.SkinWidth, h.SkinHeight) < 1 || max(h.SkinWidth, h.SkinHeight) > MaxSkinSize:
		c.Failf("has a skin of %dx%d, not 1 to %d a side", h.SkinWidth, h.SkinHeight, MaxSkinSize)
	}
	f := &File{
		Scale: h.Scale, Offset: h.Offset, Flags: h.Flags, RandomStart: h.SyncType == 1,
		SkinWidth: int(h.SkinWidth), SkinHeight: int(h.SkinHeight),
	}
	for len(f.Skins) < int(h.NumSkins) && c.Err() == nil {
		f.Skins = append(f.Skins, f.readSkin(c))
	}
	f.TexCoords = raw.Table[TexCoord](c, int(h.NumVertices), "texture coordinates")
	f.Triangles = raw.Table[Triangle](c, int(h.NumTriangles), "triangles")
	for i, t := range f.Triangles {
		for _, v := range t.Vertices {
			if v < 0 || v >= h.NumVertices {
				c.Failf("triangle %d: uses vertex %d, but there are %d", i, v, h.NumVertices)
			}
		}
	}
	for len(f.Frames) < int(h.NumFrames) && c.Err() == nil {
		f.Frames = append(f.Frames, f.readFrame(c))
	}
	if c.Err() != nil {
		return nil, c.Err()
	}
	return f, nil
}

// readGroup reads what precedes a skin's pictures or a frame's poses.
func readGroup(c *raw.Cursor, what string, boundsSize int) (count int, interval float32) {
	if raw.Read[int32](c, what) == 0 {
		return 1, 0
	}
	count = int(raw.Read[int32](c, what))
	c.Take(boundsSize, what)
	intervals := raw.Table[float32](c, count, what)
	if len(intervals) == 0 {
		c.Failf("%s: has an empty group", what)
		return 0, 0
	}
	return count, intervals[0]
}

func (f *File) readSkin(c *raw.Cursor) (pictures [][]byte) {
	for count, _ := readGroup(c, "skins", 0); len(pictures) < count && c.Err() == nil; {
		pictures = append(pictures, c.Take(f.SkinWidth*f.SkinHeight, "skins"))
	}
	return pictures
}

func (f *File) readFrame(c *raw.Cursor) Frame {
	frame := Frame{FirstPose: len(f.Poses)}
	frame.NumPoses, frame.Interval = readGroup(c, "frames", raw.Size[[2]Vertex]())
	for i := 0; i < frame.NumPoses && c.Err() == nil; i++ {
		h := raw.Read[poseHeader](c, "frames")
		f.Poses = append(f.Poses, Pose{raw.Name(h.Name[:]), raw.View[Vertex](c, len(f.TexCoords), "frames")})
	}
	return frame
}

// Position returns where a vertex is in the model's space.
func (f *File) Position(v Vertex) (p geom.Vec3) {
	for axis := range p {
		p[axis] = float32(float32(v.Position[axis])*f.Scale[axis]) + f.Offset[axis]
	}
	return p
}

// Bounds returns the box around every pose.
func (f *File) Bounds() geom.Box {
	extremes := bounds(f.Poses)
	return geom.EmptyBox().Include(f.Position(extremes[0])).Include(f.Position(extremes[1]))
}

func bounds(poses []Pose) [2]Vertex {
	// Six variables stay in registers, where two arrays would not.
	var left, back, low, right, front, high uint32 = 255, 255, 255, 0, 0, 0
	for _, pose := range poses {
		for i := range pose.Vertices {
			p := &pose.Vertices[i].Position
			x, y, z := uint32(p[0]), uint32(p[1]), uint32(p[2])
			left, back, low, right, front, high = min(left, x), min(back, y), min(low, z), max(right, x), max(front, y), max(high, z)
		}
	}
	return [2]Vertex{{Position: [3]uint8{uint8(left), uint8(back), uint8(low)}}, {Position: [3]uint8{uint8(right), uint8(front), uint8(high)}}}
}

// Encode returns the model as a file.
func (f *File) Encode() []byte {
	h := header{
		Magic: [4]byte([]byte(magic)), Version: version, Scale: f.Scale, Offset: f.Offset, Flags: f.Flags, Size: 1,
		NumSkins: int32(len(f.Skins)), SkinWidth: int32(f.SkinWidth), SkinHeight: int32(f.SkinHeight),
		NumVertices: int32(len(f.TexCoords)), NumTriangles: int32(len(f.Triangles)), NumFrames: int32(len(f.Frames)),
	}
	h.Radius = f.Bounds().Radius()
	if f.RandomStart {
		h.SyncType = 1
	}
	out := append([]byte(nil), raw.BytesOf(&h)...)
	for _, pictures := range f.Skins {
		out = appendGroup(out, len(pictures), nil, 0.1)
		for _, pixels := range pictures {
			out = append(out, pixels...)
		}
	}
	out = append(append(out, raw.Bytes(f.TexCoords)...), raw.Bytes(f.Triangles)...)
	for _, frame := range f.Frames {
		poses := f.Poses[frame.FirstPose:][:frame.NumPoses]
		all := bounds(poses)
		out = appendGroup(out, len(poses), raw.BytesOf(&all), frame.Interval)
		for i, pose := range poses {
			h := poseHeader{Bounds: bounds(poses[i : i+1])}
			copy(h.Name[:len(h.Name)-1], pose.Name)
			out = append(append(out, raw.BytesOf(&h)...), raw.Bytes(pose.Vertices)...)
		}
	}
	return out
}

func appendGroup(out []byte, count int, bounds []byte, interval float32) []byte {
	if count == 1 {
		return binary.LittleEndian.AppendUint32(out, 0)
	}
	out = append(append(out, raw.Bytes([]int32{1, int32(count)})...), bounds...)
	for i := range count {
		out = append(out, raw.Bytes([]float32{interval * float32(i+1)})...)
	}
	return out
}
