package gpu

import (
	"bytes"
	"image"
	"math"
	"strings"
	"testing"

	gt "github.com/gogpu/gputypes"

	"github.com/temblor-engine/temblor/internal/format/bsp"
	"github.com/temblor-engine/temblor/internal/geom"
	"github.com/temblor-engine/temblor/internal/gpudev"
	"github.com/temblor-engine/temblor/internal/gpudev/gputest"
	"github.com/temblor-engine/temblor/internal/render/stream"
)

// The studio's camera is at the origin and looks east, 90 degrees each way,
// onto a picture of 64x64. On a wall 32 units away a pixel is one unit: the
// middle of pixel (x, y) is at (32, 31.5-x, 31.5-y), and is texel (x, y).
const side = 64

type rgb = [3]float64

var (
	red, green, blue = stream.Color{200, 0, 0, 255}, stream.Color{0, 200, 0, 255}, stream.Color{0, 0, 200, 255}
	grey             = stream.Color{100, 100, 100, 255}
	inPlace          = stream.Place(geom.Vec3{}, geom.Vec3{}, 1)
)

// The studio's palette indices.
const (
	darkIndex = iota
	greyIndex
	redIndex
	greenIndex
	blueIndex
	glowIndex
)

type studio struct {
	*testing.T
	renderer *Renderer
	registry stream.Registry
	palette  stream.Palette
	frame    stream.Frame
	world    *stream.World
	picture  *image.RGBA
	trace    []string
}

func newRenderer(t *testing.T, dev *gpudev.Device) *Renderer {
	r, err := New(dev, dev.NewOffscreen(gt.TextureFormatBGRA8Unorm))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = r.Close() })
	return r
}

// film runs tests on one renderer, since compiling shaders is most of their time.
func film(t *testing.T, takes map[string]func(*studio)) {
	r := newRenderer(t, gputest.Open(t))
	for name, take := range takes {
		t.Run(name, func(t *testing.T) { take(newStudio(t, r)) })
	}
}

func newStudio(t *testing.T, r *Renderer) *studio {
	s := &studio{T: t, renderer: r}
	s.palette.Colors = [256]stream.Color{{}, grey, red, green, blue, {240, 120, 0, 255}, stream.Transparent: {255, 0, 255, 255}}
	s.palette.Fullbright[glowIndex] = true
	// Leaf 1 is in sight and leaf 2 is not.
	s.world = &stream.World{Name: "studio", BSP: &bsp.File{
		Models: []bsp.Model{{VisLeaves: 2}}, Leaves: make([]bsp.Leaf, 3), Edges: [][2]uint32{{}},
	}}
	s.frame = stream.Frame{
		Width: side, Height: side, HasScene: true,
		Settings: stream.Settings{Gamma: 1, Contrast: 1, Fullbrights: true, LitLiquids: true, ClearColor: stream.Color{10, 20, 30}},
		Scene: stream.Scene{
			Viewport: image.Rect(0, 0, side, side), Camera: stream.Camera{FovX: 90, FovY: 90, Near: 4, Far: 4096},
			World: s.registry.AddWorld(s.world), Visible: []byte{1}, Styles: [stream.MaxStyles]float32{1},
			LiquidAlpha: [stream.NumLiquids]float32{1, 1, 1, 1}, Sky: stream.Sky{Alpha: 1},
		},
	}
	return s
}

func (s *studio) texture(usage stream.Usage, width, height int, index func(x, y int) byte) stream.TextureID {
	t := &stream.Texture{Name: "test", Usage: usage, Width: width, Height: height, Palette: &s.palette}
	for i := range width * height {
		t.Indexed = append(t.Indexed, index(i%width, i/width))
	}
	t.Cutout = bytes.IndexByte(t.Indexed, stream.Transparent) >= 0
	return s.registry.AddTexture(t)
}

func plain(index byte) func(x, y int) byte { return func(int, int) byte { return index } }

// halves is one index in the left of so many columns, and another in the rest.
func halves(width int, left, right byte) func(x, y int) byte {
	return func(x, _ int) byte {
		if x < width/2 {
			return left
		}
		return right
	}
}

func (s *studio) material(kind stream.Kind, width, height int, index func(x, y int) byte) int32 {
	id := s.texture(stream.UsageWall, width, height, index)
	s.world.Materials = append(s.world.Materials, stream.Material{Kind: kind, Texture: id, Width: width, Height: height})
	return int32(len(s.world.Materials) - 1)
}

func (s *studio) paint(kind stream.Kind, index byte) int32 {
	return s.material(kind, 16, 16, plain(index))
}

// wall adds an unlit face to the last model, so far east that it covers a rectangle of the picture.
func (s *studio) wall(material int32, distance float32, area image.Rectangle) *stream.Surface {
	f := s.world.BSP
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
	s.world.Surfaces = append(s.world.Surfaces, stream.Surface{Material: material, Unlit: true})
	return &s.world.Surfaces[len(s.world.Surfaces)-1]
}

var (
	everything          = image.Rect(0, 0, side, side)
	leftHalf, rightHalf = image.Rect(0, 0, side/2, side), image.Rect(side/2, 0, side, side)
)

// litWall covers the picture, with a lightmap of 5x5 luxels for each of styles 0, 1...
func (s *studio) litWall(material int32, styles ...func(x, y int) [3]byte) {
	*s.wall(material, 32, everything) = stream.Surface{
		Material: material, LightOffset: int32(len(s.world.Light) / 3), LightSize: [2]int32{5, 5},
		NumStyles: int32(len(styles)), Styles: [4]uint8{0, 1, 2, 3},
	}
	for _, style := range styles {
		for i := range 25 {
			luxel := style(i%5, i/5)
			s.world.Light = append(s.world.Light, luxel[:]...)
		}
	}
}

func even(r, g, b byte) func(x, y int) [3]byte {
	return func(int, int) [3]byte { return [3]byte{r, g, b} }
}

// brush starts a model for the walls that follow, and puts it in the scene.
func (s *studio) brush() *stream.Brush {
	f, scene := s.world.BSP, &s.frame.Scene
	f.Models = append(f.Models, bsp.Model{FirstFace: int32(len(f.Faces)), Bounds: geom.EmptyBox()})
	scene.Brushes = append(scene.Brushes, stream.Brush{Transform: inPlace, World: scene.World, Model: int32(len(f.Models) - 1), Alpha: 1})
	return &scene.Brushes[len(scene.Brushes)-1]
}

// card is a mesh that in pose 0 covers the picture's left half from 32 units
// away, with normals at right angles to the sun, and in pose 1 its right half,
// with normals straight up.
func (s *studio) card(skin stream.TextureID) stream.Model {
	mesh := &stream.Mesh{
		Scale: geom.Vec3{1, 1, 2}, Offset: geom.Vec3{32, -32, -32},
		UVs: [][2]float32{{0, 0}, {1, 0}, {1, 1}, {0, 1}}, Indices: []uint16{0, 1, 2, 0, 2, 3},
	}
	for pose, normal := range [][4]int8{{0, 127, 0}, {0, 0, 127}} {
		for _, p := range [][2]uint8{{64, 32}, {32, 32}, {32, 0}, {64, 0}} {
			mesh.Poses = append(mesh.Poses, stream.PoseVertex{Position: [4]uint8{0, p[0] - 32*uint8(pose), p[1]}, Normal: normal})
		}
	}
	return stream.Model{Transform: inPlace, Mesh: s.registry.AddMesh(mesh), Skin: skin, Light: geom.Vec3{1, 1, 1}, Alpha: 1}
}

func (s *studio) shoot() {
	s.Helper()
	s.trace = nil
	s.frame.Resources = s.registry.Snapshot()
	s.frame.Capture = func(p *image.RGBA) { s.picture = p }
	s.frame.TracePasses = func(line string) { s.trace = append(s.trace, line) }
	if err := s.renderer.Draw(&s.frame); err != nil {
		s.Fatal(err)
	}
}

// expect allows for rounding to eight bits on the way.
func (s *studio) expect(x, y int, want rgb) {
	s.Helper()
	got := s.picture.RGBAAt(x, y)
	for i, v := range []uint8{got.R, got.G, got.B} {
		if math.Abs(float64(v)-want[i]) > 1.5 {
			s.Errorf("pixel %d,%d is %v, want %.1f", x, y, got, want)
			return
		}
	}
}

func (s *studio) traced(word string) (lines int) {
	for _, line := range s.trace {
		if strings.HasPrefix(strings.TrimSpace(line), word) {
			lines++
		}
	}
	return lines
}

var background = rgb{10, 20, 30}
