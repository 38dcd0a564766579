// Package studio tests a renderer on small scenes whose pixels were worked out
// by calculation. Both renderers must pass them, and add scenes of their own.
package studio

import (
	"bytes"
	"image"
	"math"
	"strings"
	"testing"

	"github.com/temblor-engine/temblor/internal/format/bsp"
	"github.com/temblor-engine/temblor/internal/geom"
	"github.com/temblor-engine/temblor/internal/render/stream"
)

// Side is the picture's size. The studio's camera is at the origin and looks east, 90 degrees each way,
// onto a picture of 64x64. On a wall 32 units away a pixel is one unit: the
// middle of pixel (x, y) is at (32, 31.5-x, 31.5-y), and is texel (x, y).
const Side = 64

// RGB is a colour as calculated, from 0 to 255.
type RGB = [3]float64

// Background is the colour where nothing is drawn.
var Background = RGB{10, 20, 30}

var (
	red, green, blue = stream.Color{200, 0, 0, 255}, stream.Color{0, 200, 0, 255}, stream.Color{0, 0, 200, 255}
	grey             = stream.Color{100, 100, 100, 255}
	inPlace          = stream.Place(geom.Vec3{}, geom.Vec3{}, 1)
)

// The studio's palette indices.
const (
	DarkIndex = iota
	GreyIndex
	RedIndex
	GreenIndex
	BlueIndex
	GlowIndex
)

// A Studio is a scene being built, and the last picture and trace of it.
type Studio struct {
	*testing.T
	Renderer stream.Consumer
	Registry stream.Registry
	Palette  stream.Palette
	Frame    stream.Frame
	World    *stream.World
	Picture  *image.RGBA
	Trace    []string
}

// New returns an empty scene.
func New(t *testing.T, r stream.Consumer) *Studio {
	s := &Studio{T: t, Renderer: r}
	s.Palette.Colors = [256]stream.Color{{}, grey, red, green, blue, {240, 120, 0, 255}, stream.Transparent: {255, 0, 255, 255}}
	s.Palette.Fullbright[GlowIndex] = true
	// Leaf 1 is in sight and leaf 2 is not.
	s.World = &stream.World{Name: "studio", BSP: &bsp.File{
		Models: []bsp.Model{{VisLeaves: 2}}, Leaves: make([]bsp.Leaf, 3), Edges: [][2]uint32{{}},
	}}
	s.Frame = stream.Frame{
		Width: Side, Height: Side, HasScene: true,
		Settings: stream.Settings{Gamma: 1, Contrast: 1, Fullbrights: true, LitLiquids: true, ClearColor: stream.Color{10, 20, 30}},
		Scene: stream.Scene{
			Viewport: image.Rect(0, 0, Side, Side), Camera: stream.Camera{FovX: 90, FovY: 90, Near: 4, Far: 4096},
			World: s.Registry.AddWorld(s.World), Visible: []byte{1}, Styles: [stream.MaxStyles]float32{1},
			LiquidAlpha: [stream.NumLiquids]float32{1, 1, 1, 1}, Sky: stream.Sky{Alpha: 1},
		},
	}
	return s
}

// Texture registers a picture of palette indices.
func (s *Studio) Texture(usage stream.Usage, width, height int, index func(x, y int) byte) stream.TextureID {
	t := &stream.Texture{Name: "test", Usage: usage, Width: width, Height: height, Palette: &s.Palette}
	for i := range width * height {
		t.Indexed = append(t.Indexed, index(i%width, i/width))
	}
	t.Cutout = bytes.IndexByte(t.Indexed, stream.Transparent) >= 0
	return s.Registry.AddTexture(t)
}

// Overlay makes some quads, in pixels, the frame's overlay.
func (s *Studio) Overlay(quads ...stream.Quad) {
	view := stream.PixelView(image.Pt(s.Frame.Width, s.Frame.Height))
	s.Frame.Overlay = stream.Overlay{}
	s.Frame.Overlay.Add(&view, false, false, quads...)
}

// Patch returns a plain quad by its edges.
func Patch(left, top, right, bottom float32, color stream.Color) stream.Quad {
	return stream.Quad{Center: [2]float32{(left + right) / 2, (top + bottom) / 2}, Size: [2]float32{right - left, bottom - top}, Color: color}
}

// Plain is one index all over.
func Plain(index byte) func(x, y int) byte { return func(int, int) byte { return index } }

// Halves is one index in the left of so many columns, and another in the rest.
func Halves(width int, left, right byte) func(x, y int) byte {
	return func(x, _ int) byte {
		if x < width/2 {
			return left
		}
		return right
	}
}

// Material adds a texture to the world.
func (s *Studio) Material(kind stream.Kind, width, height int, index func(x, y int) byte) int32 {
	id := s.Texture(stream.UsageWall, width, height, index)
	s.World.Materials = append(s.World.Materials, stream.Material{Kind: kind, Texture: id, Width: width, Height: height})
	return int32(len(s.World.Materials) - 1)
}

// Paint adds a material of one colour.
func (s *Studio) Paint(kind stream.Kind, index byte) int32 {
	return s.Material(kind, 16, 16, Plain(index))
}

// Wall adds an unlit face to the last model, so far east that it covers a rectangle of the picture.
func (s *Studio) Wall(material int32, distance float32, area image.Rectangle) *stream.Surface {
	f := s.World.BSP
	face := bsp.Face{Plane: uint32(len(f.Planes)), Side: 1, FirstEdge: uint32(len(f.SurfEdges)), NumEdges: 4, TexInfo: uint32(len(f.TexInfos))}
	model := &f.Models[len(f.Models)-1]
	for _, p := range []image.Point{area.Min, {area.Max.X, area.Min.Y}, area.Max, {area.Min.X, area.Max.Y}} {
		corner := geom.Vec3{32, float32(32 - p.X), float32(32 - p.Y)}.Scale(distance / 32)
		f.SurfEdges, f.Edges = append(f.SurfEdges, int32(len(f.Edges))), append(f.Edges, [2]uint32{uint32(len(f.Vertices))})
		f.Vertices, model.Bounds = append(f.Vertices, corner), model.Bounds.Include(corner)
	}
	f.Planes = append(f.Planes, bsp.Plane{Plane: geom.Plane{Normal: geom.Vec3{1, 0, 0}, Dist: distance}})
	f.TexInfos = append(f.TexInfos, bsp.TexInfo{Vecs: [2][4]float32{{0, -1, 0, 32}, {0, 0, -1, 32}}})
	f.MarkSurfaces = append(f.MarkSurfaces, uint32(len(f.Faces)))
	f.Leaves[1].NumMarks++
	f.Faces, model.NumFaces = append(f.Faces, face), model.NumFaces+1
	s.World.Surfaces = append(s.World.Surfaces, stream.Surface{Material: material, Unlit: true})
	return &s.World.Surfaces[len(s.World.Surfaces)-1]
}

// Parts of the picture.
var (
	Everything          = image.Rect(0, 0, Side, Side)
	LeftHalf, RightHalf = image.Rect(0, 0, Side/2, Side), image.Rect(Side/2, 0, Side, Side)
)

// LitWall covers the picture, with a lightmap of 5x5 luxels for each of styles 0, 1...
func (s *Studio) LitWall(material int32, styles ...func(x, y int) [3]byte) {
	*s.Wall(material, 32, Everything) = stream.Surface{
		Material: material, LightOffset: int32(len(s.World.Light) / 3), LightSize: [2]int32{5, 5},
		NumStyles: int32(len(styles)), Styles: [4]uint8{0, 1, 2, 3},
	}
	for _, style := range styles {
		for i := range 25 {
			luxel := style(i%5, i/5)
			s.World.Light = append(s.World.Light, luxel[:]...)
		}
	}
}

// Even is the same light all over.
func Even(r, g, b byte) func(x, y int) [3]byte {
	return func(int, int) [3]byte { return [3]byte{r, g, b} }
}

// Brush starts a model for the walls that follow, and puts it in the scene.
func (s *Studio) Brush() *stream.Brush {
	f, scene := s.World.BSP, &s.Frame.Scene
	f.Models = append(f.Models, bsp.Model{FirstFace: int32(len(f.Faces)), Bounds: geom.EmptyBox()})
	scene.Brushes = append(scene.Brushes, stream.Brush{Transform: inPlace, World: scene.World, Model: int32(len(f.Models) - 1), Alpha: 1})
	return &scene.Brushes[len(scene.Brushes)-1]
}

// Card is a mesh that in pose 0 covers the picture's left half from 32 units
// away, with normals at right angles to the sun, and in pose 1 its right half,
// with normals straight up.
func (s *Studio) Card(skin stream.TextureID) stream.Model {
	mesh := &stream.Mesh{
		Scale: geom.Vec3{1, 1, 2}, Offset: geom.Vec3{32, -32, -32},
		UVs: [][2]float32{{0, 0}, {1, 0}, {1, 1}, {0, 1}}, Indices: []uint16{0, 1, 2, 0, 2, 3},
	}
	for pose, normal := range [][4]int8{{0, 127, 0}, {0, 0, 127}} {
		for _, p := range [][2]uint8{{64, 32}, {32, 32}, {32, 0}, {64, 0}} {
			mesh.Poses = append(mesh.Poses, stream.PoseVertex{Position: [4]uint8{0, p[0] - 32*uint8(pose), p[1]}, Normal: normal})
		}
	}
	return stream.Model{Transform: inPlace, Mesh: s.Registry.AddMesh(mesh), Skin: skin, Light: geom.Vec3{1, 1, 1}, Alpha: 1}
}

// Shoot draws the frame.
func (s *Studio) Shoot() {
	s.Helper()
	s.Trace = nil
	s.Frame.Resources = s.Registry.Snapshot()
	s.Frame.Capture = func(p *image.RGBA) { s.Picture = p }
	s.Frame.TracePasses = func(line string) { s.Trace = append(s.Trace, line) }
	if err := s.Renderer.Draw(&s.Frame); err != nil {
		s.Fatal(err)
	}
}

// Expect allows for rounding to eight bits on the way.
func (s *Studio) Expect(x, y int, want RGB) {
	s.Helper()
	got := s.Picture.RGBAAt(x, y)
	for i, v := range []uint8{got.R, got.G, got.B} {
		if math.Abs(float64(v)-want[i]) > 1.5 {
			s.Errorf("pixel %d,%d is %v, want %.1f", x, y, got, want)
			return
		}
	}
}

// Traced counts the lines of the trace that start with a word.
func (s *Studio) Traced(word string) (lines int) {
	for _, line := range s.Trace {
		if strings.HasPrefix(strings.TrimSpace(line), word) {
			lines++
		}
	}
	return lines
}
