package art

import (
	"cmp"
	"fmt"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/temblor-engine/temblor/internal/format/gltf"
	"github.com/temblor-engine/temblor/internal/format/mdl"
	"github.com/temblor-engine/temblor/internal/format/mesh"
	"github.com/temblor-engine/temblor/internal/format/obj"
	"github.com/temblor-engine/temblor/internal/format/picture"
	"github.com/temblor-engine/temblor/internal/format/spr"
	"github.com/temblor-engine/temblor/internal/geom"
	"github.com/temblor-engine/temblor/internal/inputfile"
	"github.com/temblor-engine/temblor/internal/mapc/palette"
)

// Sprite returns a sprite with a frame for each picture, centred on its entity.
func (s *Studio) Sprite(paths []string, orientation spr.Orientation) (*spr.File, error) {
	f := &spr.File{Orientation: orientation}
	for _, path := range paths {
		from, err := s.Read(path)
		if err != nil {
			return nil, err
		}
		w, h := int32(from.Width), int32(from.Height)
		p := spr.Picture{Placement: spr.Placement{Left: -w / 2, Up: h / 2, Width: w, Height: h}, Pixels: s.reduce(from, 1, palette.Clear)}
		f.Width, f.Height = max(f.Width, from.Width), max(f.Height, from.Height)
		f.Frames = append(f.Frames, spr.Frame{Pictures: []spr.Picture{p}})
	}
	return f, nil
}

// ModelOptions adjust a model. The zero value suits what Blender exports.
type ModelOptions struct {
	Scale float32  // units to one of the file's; by default 32 to glTF's metre, and 1 for OBJ
	ZUp   bool     // the file's axes are already Quake's: X forward and Z up
	Rate  float64  // frames to a second of animation; by default 10
	Skins []string // pictures, in place of the file's materials
	Flags mdl.Flags
}

// IsMesh reports whether a file's name is that of a mesh.
func IsMesh(name string) bool {
	return slices.Contains([]string{".obj", ".gltf", ".glb"}, strings.ToLower(filepath.Ext(name)))
}

// Model returns a model whose frames are the poses of each file in turn. They must all have the same triangles.
func (s *Studio) Model(paths []string, o ModelOptions) (*mdl.File, error) {
	var all *mesh.Mesh
	for _, path := range paths {
		m, _, err := readMesh(path, o)
		switch {
		case err != nil:
			return nil, err
		case all == nil:
			all = m
		case !slices.Equal(m.Triangles, all.Triangles) || len(m.Vertices) != len(all.Vertices):
			return nil, fmt.Errorf("%s: has other triangles than %s, so it cannot be a frame of the same model", path, paths[0])
		default:
			all.Poses = append(all.Poses, m.Poses...)
		}
	}
	const usualVertices = 2000 // QuakeSpasm's MAXALIASVERTS
	if n := len(all.Vertices); n > mdl.MaxVertices {
		return nil, fmt.Errorf("%s: has %d vertices; the most is %d", paths[0], n, mdl.MaxVertices)
	} else if n > usualVertices {
		s.Warn("%s: has %d vertices, and some engines take only %d", paths[0], n, usualVertices)
	}
	f := &mdl.File{Flags: o.Flags}
	for _, t := range all.Triangles {
		f.Triangles = append(f.Triangles, mdl.Triangle{FacesFront: 1, Vertices: [3]int32{int32(t[0]), int32(t[2]), int32(t[1])}})
	}
	if err := cmp.Or(s.dress(f, all, o.Skins), pose(f, all)); err != nil {
		return nil, fmt.Errorf("%s: %w", paths[0], err)
	}
	return f, nil
}

// MeshParts lists the other files that a mesh's file names, such as its pictures, as far as it can be read.
func MeshParts(path string) []string {
	_, parts, _ := readMesh(path, ModelOptions{}) // Model will say what is wrong
	return parts
}

// readMesh returns a mesh in Quake's axes and units, and the other files that it tried to read.
func readMesh(path string, o ModelOptions) (m *mesh.Mesh, parts []string, err error) {
	data, err := inputfile.Read(path)
	if err != nil {
		return nil, nil, err
	}
	known := map[string][]byte{} // any number of materials may share one picture
	beside := func(name string) (_ []byte, err error) {
		if name = filepath.FromSlash(name); !filepath.IsAbs(name) {
			name = filepath.Join(filepath.Dir(path), name)
		}
		if data, ok := known[name]; ok {
			return data, nil
		}
		parts = append(parts, name)
		if info, err := os.Stat(name); err == nil && !info.Mode().IsRegular() {
			return nil, &fs.PathError{Op: "read", Path: name, Err: fs.ErrInvalid}
		}
		known[name], err = inputfile.Read(name)
		return known[name], err
	}
	switch {
	case !IsMesh(path):
		err = fmt.Errorf("%s: is not a .gltf, a .glb or an .obj file", path)
	case strings.EqualFold(filepath.Ext(path), ".obj"):
		m, err = obj.Decode(filepath.ToSlash(path), data, beside)
	default:
		m, err = gltf.Decode(path, data, beside, cmp.Or(o.Rate, 10))
		o.Scale = cmp.Or(o.Scale, 32)
	}
	if err != nil {
		return nil, parts, err
	}
	for _, pose := range m.Poses {
		for i, p := range pose.Positions {
			if !o.ZUp {
				p = geom.Vec3{p[2], p[0], p[1]}
			}
			pose.Positions[i] = p.Scale(cmp.Or(o.Scale, 1))
		}
	}
	return m, parts, nil
}

// dress gives a model its skins. A skin is one picture, so those of several materials go one above another.
func (s *Studio) dress(f *mdl.File, m *mesh.Mesh, replacements []string) error {
	type panel struct{ top, width, height int }
	panels := make([]panel, len(m.Materials))
	var skins [][]Source
	for _, path := range replacements {
		from, err := s.Read(path)
		if err != nil {
			return err
		} else if len(skins) > 0 && (from.Width != f.SkinWidth || from.Height != f.SkinHeight) {
			return fmt.Errorf("%s is not the size of %s", path, replacements[0])
		}
		f.SkinWidth, f.SkinHeight, skins = from.Width, from.Height, append(skins, []Source{from})
		panels = slices.Repeat([]panel{{0, from.Width, from.Height}}, len(panels))
	}
	if skins == nil {
		skins = make([][]Source, 1)
		for i, material := range m.Materials {
			from, err := s.paint(material)
			if err != nil {
				return err
			}
			panels[i], skins[0] = panel{f.SkinHeight, from.Width, from.Height}, append(skins[0], from)
			if f.SkinWidth, f.SkinHeight = max(f.SkinWidth, from.Width), f.SkinHeight+from.Height; f.SkinHeight > mdl.MaxSkinSize {
				return fmt.Errorf("its materials' pictures are over %d pixels high together", mdl.MaxSkinSize)
			}
		}
	}
	f.SkinWidth = (f.SkinWidth + 3) &^ 3 // as the original engine insists
	for _, parts := range skins {
		f.Skins = append(f.Skins, [][]byte{s.stack(f, parts)})
	}
	outside := false
	for _, v := range m.Vertices {
		p := panels[v.Material]
		if replacements == nil && m.Materials[v.Material].Picture == nil {
			v.U, v.V = 0.5, 0.5
		}
		texel := func(at float32, size int) int32 { return geom.Clamp(geom.ToInt(at*float32(size)), 0, int32(size-1)) }
		f.TexCoords = append(f.TexCoords, mdl.TexCoord{S: texel(v.U, p.width), T: int32(p.top) + texel(v.V, p.height)})
		outside = outside || min(v.U, v.V) < -0.01 || max(v.U, v.V) > 1.01
	}
	if outside {
		s.Warn("a skin cannot repeat, so texture coordinates outside 0 to 1 stop at its edge")
	}
	return nil
}

func (s *Studio) stack(f *mdl.File, parts []Source) (pixels []byte) {
	for _, part := range parts {
		for row := range slices.Chunk(s.reduce(part, 1, palette.Clear), part.Width) {
			if slices.Contains(row, palette.Clear) {
				f.Flags |= mdl.Holey
			}
			pixels = append(append(pixels, row...), slices.Repeat(row[len(row)-1:], f.SkinWidth-len(row))...)
		}
	}
	// Engines take the colour of the top left pixel for a background, and paint over all of it that is joined to that one.
	if corner := pixels[0]; corner != palette.Clear && len(pixels) > f.SkinWidth {
		for shade := byte(1); pixels[0] == pixels[1] || pixels[0] == pixels[f.SkinWidth]; shade++ {
			pixels[0] = corner ^ shade
		}
	}
	return pixels
}

// paint returns a material's picture, tinted, or a swatch of its colour.
func (s *Studio) paint(m mesh.Material) (from Source, err error) {
	const swatch = 8 // enough that smaller mip levels keep it apart
	if m.Picture == nil {
		from.Picture = picture.Picture{Width: swatch, Height: swatch, RGBA: slices.Repeat([]byte{255}, 4*swatch*swatch)}
	} else if from, err = s.decode(m.PictureName, m.Picture); err != nil {
		return from, err
	}
	for i, level := range from.RGBA {
		if i%4 < 3 {
			from.RGBA[i] = byte(float32(level)*geom.Clamp(m.Color[i%4], 0, 1) + 0.5)
		}
	}
	return from, nil
}

// pose fits the format's grid of 256 steps round all the poses.
func pose(f *mdl.File, m *mesh.Mesh) error {
	box := geom.EmptyBox()
	for _, p := range m.Poses {
		for _, at := range p.Positions {
			if !(at.Length() < 1e6) {
				return fmt.Errorf("frame %s has a vertex at %v", p.Name, at)
			}
			box = box.Include(at)
		}
	}
	f.Offset = box.Min
	for axis := range f.Scale {
		f.Scale[axis] = cmp.Or((box.Max[axis]-box.Min[axis])/255, 1)
	}
	for i, p := range m.Poses {
		normals := map[geom.Vec3]geom.Vec3{} // by position, so that no seam shows where the skin is cut
		for _, t := range m.Triangles {
			a, b, c := p.Positions[t[0]], p.Positions[t[1]], p.Positions[t[2]]
			for _, corner := range []geom.Vec3{a, b, c} {
				normals[corner] = normals[corner].Add(b.Sub(a).Cross(c.Sub(a)))
			}
		}
		out := mdl.Pose{Name: p.Name}
		for _, at := range p.Positions {
			normal, _ := normals[at].Normalize()
			v := mdl.Vertex{Normal: mdl.NearestNormal(normal)}
			for axis := range at {
				v.Position[axis] = uint8(min(math.Round(float64((at[axis]-f.Offset[axis])/f.Scale[axis])), 255))
			}
			out.Vertices = append(out.Vertices, v)
		}
		f.Poses, f.Frames = append(f.Poses, out), append(f.Frames, mdl.Frame{FirstPose: i, NumPoses: 1})
	}
	return nil
}
