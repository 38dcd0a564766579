package bsp

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math"

	"github.com/temblor-engine/temblor/internal/format/raw"
	"github.com/temblor-engine/temblor/internal/format/wad"
)

// Fits returns nil if the level can be stored in format, and otherwise the limit that it passes.
func (f *File) Fits(format Format) error {
	if format == Quake64 {
		return errors.New("a Quake 64 level cannot be written")
	}
	if format == BSP2 {
		return nil
	}
	for _, v := range f.Vertices {
		if max(v[0], v[1], v[2]) > math.MaxInt16 || min(v[0], v[1], v[2]) < math.MinInt16 {
			return fmt.Errorf("vertex %v is past %v's limit of ±32767", v, format)
		}
	}
	if format == BSP2PSB {
		return nil
	}
	for _, c := range []struct {
		what         string
		count, limit int
	}{
		{"planes", len(f.Planes), math.MaxUint16},
		{"vertices", len(f.Vertices), math.MaxUint16},
		{"nodes", len(f.Nodes), math.MaxInt16},
		{"leaves", len(f.Leaves), math.MaxInt16},
		{"texinfos", len(f.TexInfos), math.MaxInt16},
		{"faces", len(f.Faces), math.MaxUint16},
		{"clipnodes", len(f.ClipNodes), 0xfff0}, // the values above are contents
		{"marksurfaces", len(f.MarkSurfaces), math.MaxUint16},
	} {
		if c.count > c.limit {
			return fmt.Errorf("%d %s are past %v's limit of %d", c.count, c.what, format, c.limit)
		}
	}
	return nil
}

// Encode returns the level in the layout that f.Format names.
func (f *File) Encode() ([]byte, error) {
	if err := f.Fits(f.Format); err != nil {
		return nil, err
	}
	h := header{Format: f.Format}
	out := make([]byte, raw.Size[header]())
	add := func(data []byte) span {
		s := span{int32(len(out)), int32(len(data))}
		out = append(out, data...)
		out = append(out, make([]byte, -len(out)&3)...)
		return s
	}
	for i, data := range f.lumps() {
		h.Lumps[i] = add(data)
	}
	copy(out, raw.BytesOf(&h))
	if len(f.Extensions) > 0 {
		entries := make([]extensionEntry, len(f.Extensions))
		out = binary.LittleEndian.AppendUint32(append(out, extensionMagic...), uint32(len(entries)))
		directory := add(raw.Bytes(entries))
		for i, e := range f.Extensions {
			copy(entries[i].Name[:], e.Name)
			entries[i].Span = add(e.Data)
		}
		copy(out[directory.Offset:], raw.Bytes(entries))
	}
	if len(out) > math.MaxInt32 {
		return nil, fmt.Errorf("%d bytes are past the format's limit of 2 GiB", len(out))
	}
	return out, nil
}

func (f *File) lumps() [numLumps][]byte {
	l := [numLumps][]byte{
		lumpEntities: f.Entities, lumpPlanes: raw.Bytes(f.Planes), lumpTextures: encodeTextures(f.Textures),
		lumpVertices: raw.Bytes(f.Vertices), lumpVisibility: f.Visibility, lumpNodes: raw.Bytes(f.Nodes),
		lumpTexInfos: raw.Bytes(f.TexInfos), lumpFaces: raw.Bytes(f.Faces), lumpLighting: f.Lighting,
		lumpClipNodes: raw.Bytes(f.ClipNodes), lumpLeaves: raw.Bytes(f.Leaves), lumpMarkSurfaces: raw.Bytes(f.MarkSurfaces),
		lumpEdges: raw.Bytes(f.Edges), lumpSurfEdges: raw.Bytes(f.SurfEdges), lumpModels: raw.Bytes(f.Models),
	}
	switch f.Format {
	case BSP2PSB:
		l[lumpNodes] = raw.Bytes(convert(f.Nodes, func(n Node) node2PSB {
			return node2PSB{n.Plane, n.Children, narrowBox(n.Bounds), n.FirstFace, n.NumFaces}
		}))
		l[lumpLeaves] = raw.Bytes(convert(f.Leaves, func(l Leaf) leaf2PSB {
			return leaf2PSB{l.Contents, l.VisOffset, narrowBox(l.Bounds), l.FirstMark, l.NumMarks, l.Ambient}
		}))
	case BSP29:
		l[lumpNodes] = raw.Bytes(convert(f.Nodes, func(n Node) node29 {
			return node29{n.Plane, narrowPair(n.Children), narrowBox(n.Bounds), uint16(n.FirstFace), uint16(n.NumFaces)}
		}))
		l[lumpLeaves] = raw.Bytes(convert(f.Leaves, func(l Leaf) leaf29 {
			return leaf29{l.Contents, l.VisOffset, narrowBox(l.Bounds), uint16(l.FirstMark), uint16(l.NumMarks), l.Ambient}
		}))
		l[lumpClipNodes] = raw.Bytes(convert(f.ClipNodes, func(n ClipNode) clipNode29 {
			return clipNode29{n.Plane, narrowPair(n.Children)}
		}))
		l[lumpFaces] = raw.Bytes(convert(f.Faces, func(s Face) face29 {
			return face29{uint16(s.Plane), uint16(s.Side), s.FirstEdge, uint16(s.NumEdges), uint16(s.TexInfo), s.Styles, s.LightOffset}
		}))
		l[lumpMarkSurfaces] = raw.Bytes(convert(f.MarkSurfaces, func(m uint32) uint16 { return uint16(m) }))
		l[lumpEdges] = raw.Bytes(convert(f.Edges, narrowPair[uint32]))
	}
	return l
}

func narrowPair[N int32 | uint32](pair [2]N) [2]uint16 {
	return [2]uint16{uint16(pair[0]), uint16(pair[1])}
}

func encodeTextures(textures []wad.MipTex) []byte {
	if len(textures) == 0 {
		return nil
	}
	table := make([]int32, 1+len(textures))
	table[0] = int32(len(textures))
	out := make([]byte, 4*len(table))
	for i, t := range textures {
		table[1+i] = -1
		if t.Name != "" || t.Width > 0 {
			table[1+i] = int32(len(out))
			out = t.Append(out)
			out = append(out, make([]byte, -len(out)&3)...)
		}
	}
	copy(out, raw.Bytes(table))
	return out
}
