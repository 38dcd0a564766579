package asset

import (
	"bytes"
	"sync/atomic"

	"github.com/temblor-engine/temblor/internal/format/mdl"
	"github.com/temblor-engine/temblor/internal/format/picture"
	"github.com/temblor-engine/temblor/internal/geom"
	"github.com/temblor-engine/temblor/internal/render/stream"
)

// Alias is what is kept of an MDL file. Its skins and poses are let go once it has been dressed.
type Alias struct {
	Flags  mdl.Flags
	Scale  geom.Vec3
	Frames []mdl.Frame

	numPoses int
	whole    atomic.Pointer[mdl.File]
}

// Animated is the meshes and skins of an MDL file, or of the model that replaces it.
type Animated struct {
	Frames []mdl.Frame
	Parts  []Part // which all have the same poses; an MDL has one
}

// Part is the triangles of a model that share a skin.
type Part struct {
	Mesh  stream.MeshID
	skins [][]skin
}

type skin struct {
	id      stream.TextureID
	texture *stream.Texture
}

func (s *Set) dressAlias(m *Model) (*Look, error) {
	f := m.Alias.whole.Swap(nil)
	if replaced := s.replaceAlias(m); replaced != nil {
		return replaced, nil
	}
	if f == nil { // an earlier set, or an earlier choice of replacements, took it
		file, err := s.library.Files.Read(m.Name)
		if err == nil {
			f, err = mdl.Decode(m.Name, file.Data)
		}
		if err != nil {
			return nil, err
		}
	}
	part := Part{Mesh: s.addMesh(buildMesh(m.Name, f)), skins: make([][]skin, len(f.Skins))}
	for i, pictures := range f.Skins {
		for _, pixels := range pictures {
			p := picture.Picture{Width: f.SkinWidth, Height: f.SkinHeight, Indexed: fillBackground(pixels, f.SkinWidth)}
			t := s.newTexture(m.Name, stream.UsageSkin, p, f.Flags&mdl.Holey != 0)
			part.skins[i] = append(part.skins[i], skin{s.register(t), t})
		}
	}
	return &Look{Model: m, Radius: m.Bounds.Radius(), Animated: &Animated{Frames: f.Frames, Parts: []Part{part}}, choice: s.choice}, nil
}

func (s *Set) addMesh(mesh *stream.Mesh) stream.MeshID {
	registry := &s.library.Registry
	id := registry.AddMesh(mesh)
	s.onRelease(func() { registry.RemoveMesh(id) })
	return id
}

// buildMesh gives each vertex one texture coordinate, by doubling those on the seam.
func buildMesh(name string, f *mdl.File) *stream.Mesh {
	mesh := &stream.Mesh{Name: name, Scale: f.Scale, Offset: f.Offset, Indices: make([]uint16, 0, 3*len(f.Triangles))}
	var sources []int32
	made := make([][2]uint16, len(f.TexCoords)) // front and back: 1 + the mesh's vertex
	for _, t := range f.Triangles {
		for _, v := range t.Vertices {
			st, back := f.TexCoords[v], 0
			if t.FacesFront == 0 && st.OnSeam != 0 {
				back = 1
			}
			if made[v][back] == 0 {
				sources = append(sources, v)
				made[v][back] = uint16(len(sources))
				mesh.UVs = append(mesh.UVs, [2]float32{
					(float32(int(st.S)+back*f.SkinWidth/2) + 0.5) / float32(f.SkinWidth),
					(float32(st.T) + 0.5) / float32(f.SkinHeight),
				})
			}
			mesh.Indices = append(mesh.Indices, made[v][back]-1)
		}
	}
	mesh.Poses = make([]stream.PoseVertex, 0, len(f.Poses)*len(sources))
	for _, pose := range f.Poses {
		for _, source := range sources {
			v := pose.Vertices[source]
			p, n := v.Position, mdl.Normal(v.Normal)
			mesh.Poses = append(mesh.Poses, stream.PoseVertex{Position: [4]uint8{p[0], p[1], p[2]}, Normal: [4]int8{n[0], n[1], n[2]}})
		}
	}
	return mesh
}

// fillBackground paints the area around a skin's pieces, which starts at its
// top left corner, with the colours beside it. Artists left it bright blue,
// and filtering would bleed that along the seams. It returns a copy.
func fillBackground(pixels []byte, width int) []byte {
	const black, queued = 0, 255
	out, background := bytes.Clone(pixels), pixels[0]
	if background == black || background == queued {
		return out
	}
	for queue := []int{0}; len(queue) > 0; queue = queue[1:] {
		at, color := queue[0], byte(black)
		for _, next := range [4]int{at - 1, at + 1, at - width, at + width} {
			switch sameRow := next/width == at/width; {
			case next < 0 || next >= len(out) || !sameRow && next%width != at%width:
			case out[next] == background:
				out[next], queue = queued, append(queue, next)
			case out[next] != queued:
				color = out[next]
			}
		}
		out[at] = color
	}
	return out
}

func (p *Part) skinAt(number int, time float64) *skin {
	if number >= len(p.skins) {
		number = 0
	}
	// A group of skins turns over ten times a second, through its first four at most.
	pictures := p.skins[number]
	return &pictures[int(geom.ToInt(time*10)&3)%len(pictures)]
}

// Skin returns the texture of a skin at a moment. A number that the model lacks gives the first.
func (p *Part) Skin(number int, time float64) stream.TextureID { return p.skinAt(number, time).id }

type tint struct {
	skin   stream.TextureID
	colors uint8
}

// PlayerSkin is like Skin, with the shirt and trousers in a player's colours. A skin in true colour has neither.
func (s *Set) PlayerSkin(part *Part, number int, time float64, colors uint8) stream.TextureID {
	base := part.skinAt(number, time)
	if base.texture.Indexed == nil {
		return base.id
	}
	id, ok := s.tinted[tint{base.id, colors}]
	if !ok {
		t := *base.texture
		t.Indexed = Recolor(t.Indexed, colors)
		id = s.register(&t)
		s.tinted[tint{base.id, colors}] = id
	}
	return id
}

// Recolor returns a copy of a player's picture with the shirt in the palette
// row that the high four bits of colors name, and the trousers in the low four's.
func Recolor(pixels []byte, colors uint8) []byte {
	const shirtRow, trouserRow, firstReversedRow = 1, 6, 8
	out := bytes.Clone(pixels)
	for i, index := range out {
		row, shade := index>>4, index&15
		switch row {
		case shirtRow:
			row = colors >> 4
		case trouserRow:
			row = colors & 15
		default:
			continue
		}
		if row >= firstReversedRow { // these rows run from light to dark
			shade = 15 - shade
		}
		out[i] = row<<4 | shade
	}
	return out
}
