// Package md3 reads and writes Quake III's animated models, which mods show in place of MDLs.
//
// As in an MDL, each frame is a whole set of vertices. But coordinates have 16
// bits, and a model is several surfaces, whose skins are files of their own.
// Its counterpart in the C engine is Mod_LoadMD3Model.
package md3

import (
	"fmt"
	"strings"

	"github.com/temblor-engine/temblor/internal/format/raw"
)

// Unit is the length of one step of a vertex's coordinate.
const Unit = 1.0 / 64

// MaxVertices is the most in one surface.
const MaxVertices = 1 << 16

// File is a model. Every index in one that Decode returns is in range.
type File struct {
	NumFrames int
	Surfaces  []Surface
}

// Surface is the triangles that share a skin.
type Surface struct {
	Name      string
	Shaders   []string
	Triangles [][3]int32 // clockwise from outside
	UVs       [][2]float32
	Vertices  []Vertex // frame f, vertex v is at f*len(UVs) + v
}

// Vertex is a position, and a normal as its angle from straight up and around that, in 255ths of a turn.
type Vertex struct {
	Position [3]int16
	Normal   [2]uint8
}

const (
	magic   = "IDP3"
	version = 15
)

type header struct {
	Magic                                     [4]byte
	Version                                   int32
	Name                                      [64]byte
	Flags                                     int32
	NumFrames, NumTags, NumSurfaces, NumSkins int32
	Frames, Tags, Surfaces, End               int32
}

// A surface's offsets count from its header.
type surfaceHeader struct {
	Magic                                            [4]byte
	Name                                             [64]byte
	Flags                                            int32
	NumFrames, NumShaders, NumVertices, NumTriangles int32
	Triangles, Shaders, UVs, Vertices, End           int32
}

type shader struct {
	Name  [64]byte
	Index int32
}

// Decode reads a model.
func Decode(name string, data []byte) (*File, error) {
	c := raw.NewCursor(name, data)
	h := raw.Read[header](c, "header")
	if string(h.Magic[:]) != magic || h.Version != version {
		c.Failf("starts with %q version %d, not %s version %d", h.Magic[:], h.Version, magic, version)
	} else if h.NumFrames < 1 || h.NumSurfaces < 1 {
		c.Failf("has %d frames and %d surfaces, but needs one of each", h.NumFrames, h.NumSurfaces)
	}
	f := &File{NumFrames: int(h.NumFrames)}
	c.Seek(int(h.Surfaces), "surfaces")
	for len(f.Surfaces) < int(h.NumSurfaces) && c.Err() == nil {
		start, what := c.Pos(), fmt.Sprint("surface ", len(f.Surfaces))
		size := int(raw.Read[surfaceHeader](c, what).End)
		c.Seek(start, what)
		// Each is read from its own bytes alone, so that surfaces cannot multiply the file's size by sharing.
		if own := c.Take(size, what); c.Err() == nil {
			s, err := decodeSurface(raw.NewCursor(name+": "+what, own), f.NumFrames)
			if err != nil {
				return nil, err
			}
			f.Surfaces = append(f.Surfaces, s)
		}
	}
	if c.Err() != nil {
		return nil, c.Err()
	}
	return f, nil
}

func table[T any](c *raw.Cursor, offset int32, count int, what string) []T {
	c.Seek(int(offset), what)
	return raw.Table[T](c, count, what)
}

func decodeSurface(c *raw.Cursor, frames int) (Surface, error) {
	h := raw.Read[surfaceHeader](c, "header")
	if int(h.NumFrames) < frames || h.NumVertices > MaxVertices {
		c.Failf("has %d frames and %d vertices, not %d and at most %d", h.NumFrames, h.NumVertices, frames, MaxVertices)
	}
	s := Surface{
		Name:      raw.Name(h.Name[:]),
		Triangles: table[[3]int32](c, h.Triangles, int(h.NumTriangles), "triangles"),
		UVs:       table[[2]float32](c, h.UVs, int(h.NumVertices), "texture coordinates"),
	}
	s.Vertices = table[Vertex](c, h.Vertices, frames*len(s.UVs), "vertices")
	for _, entry := range table[shader](c, h.Shaders, int(h.NumShaders), "shaders") {
		s.Shaders = append(s.Shaders, raw.Name(entry.Name[:]))
	}
	for i, t := range s.Triangles {
		if min(t[0], t[1], t[2]) < 0 || max(t[0], t[1], t[2]) >= h.NumVertices {
			c.Failf("triangle %d: uses vertices %v, but there are %d", i, t, h.NumVertices)
		}
	}
	return s, c.Err()
}

// Encode returns the model as a file, with no tags, and frames that have no names or bounds.
func (f *File) Encode() []byte {
	const frameSize = 56
	h := header{Magic: [4]byte([]byte(magic)), Version: version, NumFrames: int32(f.NumFrames), NumSurfaces: int32(len(f.Surfaces)), Frames: int32(raw.Size[header]())}
	out := make([]byte, raw.Size[header]()+frameSize*f.NumFrames)
	h.Tags, h.Surfaces = int32(len(out)), int32(len(out))
	for _, s := range f.Surfaces {
		start := len(out)
		add := func(data []byte) int32 {
			out = append(out, data...)
			return int32(len(out) - len(data) - start)
		}
		sh := surfaceHeader{Magic: h.Magic, NumFrames: h.NumFrames, NumShaders: int32(len(s.Shaders)), NumVertices: int32(len(s.UVs)), NumTriangles: int32(len(s.Triangles))}
		copy(sh.Name[:], s.Name)
		shaders := make([]shader, len(s.Shaders))
		for i, name := range s.Shaders {
			copy(shaders[i].Name[:], name)
		}
		add(raw.BytesOf(&sh))
		sh.Shaders, sh.Triangles, sh.UVs, sh.Vertices, sh.End = add(raw.Bytes(shaders)), add(raw.Bytes(s.Triangles)), add(raw.Bytes(s.UVs)), add(raw.Bytes(s.Vertices)), add(nil)
		copy(out[start:], raw.BytesOf(&sh))
	}
	h.End = int32(len(out))
	copy(out, raw.BytesOf(&h))
	return out
}

// SkinPictures reads a .skin file, whose lines are a surface, a comma and a
// picture. It returns those of one surface, which are shown in turn.
func SkinPictures(data []byte, surface string) (pictures []string) {
	for line := range strings.FieldsFuncSeq(strings.TrimPrefix(string(data), "\ufeff"), func(c rune) bool { return c == '\n' || c == '\r' }) {
		name, picture, _ := strings.Cut(line, ",")
		if picture = strings.Trim(picture, " \t\""); picture != "" && strings.EqualFold(strings.Trim(name, " \t\""), surface) {
			pictures = append(pictures, picture)
		}
	}
	return pictures
}
