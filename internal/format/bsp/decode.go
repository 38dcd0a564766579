package bsp

import (
	"bytes"
	"fmt"
	"slices"

	"github.com/temblor-engine/temblor/internal/format/raw"
	"github.com/temblor-engine/temblor/internal/format/wad"
	"github.com/temblor-engine/temblor/internal/geom"
)

type decoder struct {
	*raw.Cursor
	header
	share bool
}

// Decode reads a level and checks it. The result does not share data's memory.
func Decode(name string, data []byte) (*File, error) { return decode(name, data, false) }

// DecodeShared is Decode without the copying. Nothing may then write to data or to the result's tables.
func DecodeShared(name string, data []byte) (*File, error) { return decode(name, data, true) }

func decode(name string, data []byte, share bool) (*File, error) {
	d := decoder{Cursor: raw.NewCursor(name, data), share: share}
	d.header = raw.Read[header](d.Cursor, "header")
	if d.Format != BSP29 && d.Format != BSP2 && d.Format != BSP2PSB && d.Format != Quake64 {
		d.Failf("is %v, not a Quake map (BSP29, BSP2, 2PSB or Quake 64)", d.Format)
	}
	f := &File{
		Format:     d.Format,
		Entities:   lump[byte](&d, lumpEntities, "entities"),
		Planes:     lump[Plane](&d, lumpPlanes, "planes"),
		Vertices:   lump[geom.Vec3](&d, lumpVertices, "vertices"),
		Visibility: lump[byte](&d, lumpVisibility, "visibility"),
		TexInfos:   lump[TexInfo](&d, lumpTexInfos, "texinfo"),
		Lighting:   lump[byte](&d, lumpLighting, "lighting"),
		SurfEdges:  lump[int32](&d, lumpSurfEdges, "surfedges"),
		Models:     lump[Model](&d, lumpModels, "models"),
	}
	d.tree(f)
	d.surfaces(f)
	textures := lump[byte](&d, lumpTextures, "textures")
	if d.Err() != nil {
		return nil, d.Err()
	}
	if err := f.decodeTextures(name+": textures", textures); err != nil {
		return nil, err
	}
	if err := f.Check(); err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	if f.Extensions = d.extensions(); f.Format == Quake64 {
		f.widenLight64()
	}
	return f, nil
}

func lump[T any](d *decoder, index int, what string) []T {
	s := d.Lumps[index]
	if s.Length == 0 {
		return nil
	}
	if int(s.Length)%raw.Size[T]() != 0 {
		d.Failf("%s: %d bytes is not a whole number of %d-byte entries", what, s.Length, raw.Size[T]())
	}
	if d.Seek(int(s.Offset), what); d.share {
		return raw.View[T](d.Cursor, int(s.Length)/raw.Size[T](), what)
	}
	return raw.Table[T](d.Cursor, int(s.Length)/raw.Size[T](), what)
}

func (d *decoder) tree(f *File) {
	switch d.Format {
	case BSP2:
		f.Nodes = lump[Node](d, lumpNodes, "nodes")
		f.Leaves = lump[Leaf](d, lumpLeaves, "leaves")
	case BSP2PSB:
		f.Nodes = convert(lump[node2PSB](d, lumpNodes, "nodes"), func(n node2PSB) Node {
			return Node{n.Plane, n.Children, n.Bounds.widen(), n.FirstFace, n.NumFaces}
		})
		f.Leaves = convert(lump[leaf2PSB](d, lumpLeaves, "leaves"), func(l leaf2PSB) Leaf {
			return Leaf{l.Contents, l.VisOffset, l.Bounds.widen(), l.FirstMark, l.NumMarks, l.Ambient}
		})
	case BSP29, Quake64:
		nodes := lump[node29](d, lumpNodes, "nodes")
		f.Nodes = convert(nodes, func(n node29) Node {
			children := [2]int32{widenChild(n.Children[0], len(nodes)), widenChild(n.Children[1], len(nodes))}
			return Node{n.Plane, children, n.Bounds.widen(), uint32(n.FirstFace), uint32(n.NumFaces)}
		})
		f.Leaves = convert(lump[leaf29](d, lumpLeaves, "leaves"), leaf29.widen)
	}
}

func (d *decoder) surfaces(f *File) {
	if d.Format == BSP2 || d.Format == BSP2PSB {
		f.ClipNodes = lump[ClipNode](d, lumpClipNodes, "clipnodes")
		f.Faces = lump[Face](d, lumpFaces, "faces")
		f.MarkSurfaces = lump[uint32](d, lumpMarkSurfaces, "marksurfaces")
		f.Edges = lump[[2]uint32](d, lumpEdges, "edges")
		return
	}
	clips := lump[clipNode29](d, lumpClipNodes, "clipnodes")
	f.ClipNodes = convert(clips, func(n clipNode29) ClipNode {
		return ClipNode{n.Plane, [2]int32{widenChild(n.Children[0], len(clips)), widenChild(n.Children[1], len(clips))}}
	})
	f.Faces = convert(lump[face29](d, lumpFaces, "faces"), func(s face29) Face {
		return Face{uint32(s.Plane), uint32(s.Side), s.FirstEdge, uint32(s.NumEdges), uint32(s.TexInfo), s.Styles, s.LightOffset}
	})
	f.MarkSurfaces = convert(lump[uint16](d, lumpMarkSurfaces, "marksurfaces"), func(m uint16) uint32 { return uint32(m) })
	f.Edges = convert(lump[[2]uint16](d, lumpEdges, "edges"), func(e [2]uint16) [2]uint32 {
		return [2]uint32{uint32(e[0]), uint32(e[1])}
	})
}

// maxSharedTexels bounds how far textures may overlap, as one that is cut short does the next. Whoever
// draws or writes a level gives each its own copy, so a small file could ask for any amount of memory.
const maxSharedTexels = 64 << 20

func (f *File) decodeTextures(name string, data []byte) (err error) {
	if len(data) == 0 {
		return nil
	}
	c := raw.NewCursor(name, data)
	offsets := raw.Table[int32](c, int(raw.Read[int32](c, "count")), "offsets")
	if f.Textures = make([]wad.MipTex, len(offsets)); f.Format == Quake64 {
		f.Stretches = slices.Repeat([]int{1}, len(offsets))
	}
	texels := 0
	for i, offset := range offsets {
		if offset < 0 {
			continue
		}
		if c.Seek(int(offset), "texture"); c.Err() != nil {
			break
		}
		if f.Format == Quake64 {
			f.Textures[i], f.Stretches[i], err = decodeTexture64(name, data[offset:])
		} else {
			f.Textures[i], err = wad.DecodeMipTex(name, data[offset:])
		}
		if err != nil {
			return err
		}
		if texels += len(f.Textures[i].Levels[0]); texels > len(data)+maxSharedTexels {
			return fmt.Errorf("%s: they overlap by more than %d texels", name, maxSharedTexels)
		}
	}
	return c.Err()
}

// extensions returns the BSPX lumps that are whole. Other engines never look
// there, so damage is no reason to refuse the level.
func (d *decoder) extensions() (all []Extension) {
	end := 0
	for _, s := range d.Lumps {
		end = max(end, int(s.Offset)+int(s.Length))
	}
	d.Seek((end+3)&^3, extensionMagic)
	if string(d.Take(len(extensionMagic), extensionMagic)) != extensionMagic {
		return nil
	}
	budget := d.Remaining() // overlapping lumps must not multiply the file's size
	for _, e := range raw.Table[extensionEntry](d.Cursor, int(raw.Read[int32](d.Cursor, extensionMagic)), extensionMagic) {
		d.Seek(int(e.Span.Offset), extensionMagic)
		data := d.Take(int(e.Span.Length), extensionMagic)
		if budget -= len(data); d.Err() != nil || budget < 0 {
			break
		}
		all = append(all, Extension{raw.Name(e.Name[:]), bytes.Clone(data)})
	}
	return all
}
