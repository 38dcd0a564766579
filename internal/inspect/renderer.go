package inspect

import (
	"bytes"
	"cmp"
	"encoding/base64"
	"errors"
	"image"
	"image/png"
	"slices"

	"github.com/temblor-engine/temblor/internal/format/bsp"
	"github.com/temblor-engine/temblor/internal/geom"
	"github.com/temblor-engine/temblor/internal/render/stream"
)

// scene is what is kept of the last frame that was recorded.
type scene struct {
	world   *stream.World
	visible []byte
	state   RendererState
	passes  *[]string // which the renderer fills in later
}

// RendererState is what the last frame asked to have drawn, and how it was.
type RendererState struct {
	Level                                       string
	Width, Height                               int
	Camera                                      stream.Camera
	Leaf, Leaves, VisibleLeaves                 int
	Faces, VisibleFaces                         int
	Brushes, Models, Sprites, Particles, Lights int
	Passes                                      []string
	VisibleFloors                               string // 1 or 0 for each of the Plan's floors
	Lightmaps                                   string // a data: address of those nearest the eye
}

// FrameRecorded notes a frame that is on its way to the renderer, which must have drawn it before DescribeRenderer.
func (in *Inspector) FrameRecorded(f *stream.Frame) {
	s, passes := &f.Scene, new([]string)
	if in.scene.world, in.scene.passes = nil, passes; f.TracePasses == nil {
		f.TracePasses = func(line string) { *passes = append(*passes, line) }
	}
	if f.HasScene {
		in.scene.world, in.scene.visible = f.Resources.Worlds[s.World], append(in.scene.visible[:0], s.Visible...)
		in.scene.state = RendererState{
			Width: f.Width, Height: f.Height, Camera: s.Camera,
			Brushes: len(s.Brushes), Models: len(s.Models), Sprites: len(s.Sprites), Particles: len(s.Particles), Lights: len(s.Lights),
		}
	}
}

var errNoScene = errors.New("no level is being drawn")

// DescribeRenderer works out the faces in the visibility set, as the renderer's first step does.
func (in *Inspector) DescribeRenderer() (RendererState, error) {
	w, s := in.scene.world, in.scene.state
	if w == nil {
		return RendererState{}, errNoScene
	}
	level := w.BSP
	s.Level, s.Passes, s.Leaf = w.Name, *in.scene.passes, level.LeafAt(s.Camera.Origin)
	s.Leaves, s.Faces = min(int(level.Models[0].VisLeaves), len(level.Leaves)-1), int(level.Models[0].NumFaces)
	seen := make([]bool, len(level.Faces))
	for bit := range min(s.Leaves, 8*len(in.scene.visible)) {
		if leaf := &level.Leaves[bit+1]; in.scene.visible[bit/8]>>(bit%8)&1 != 0 {
			s.VisibleLeaves++
			for _, face := range level.MarkSurfaces[leaf.FirstMark:][:leaf.NumMarks] {
				seen[face] = true
			}
		}
	}
	var faces []int
	var floors []byte
	for i := range min(s.Faces, len(seen)) {
		flag := byte('0')
		if seen[i] {
			faces, flag = append(faces, i), '1'
		}
		if isFloor(level, i) {
			floors = append(floors, flag)
		}
	}
	if in.sheet.world != w || in.sheet.leaf != s.Leaf {
		in.sheet = sheet{w, s.Leaf, lightmapSheet(w, faces, s.Camera.Origin)}
	}
	s.VisibleFaces, s.VisibleFloors, s.Lightmaps = len(faces), string(floors), in.sheet.picture
	return s, nil
}

func isFloor(level *bsp.File, face int) bool {
	return level.FacePlane(&level.Faces[face]).Normal[2] > 0.7
}

// Plan returns the level from above: the x and y of each corner of each floor, in turn.
func (in *Inspector) Plan() (floors [][]int32, err error) {
	if in.scene.world == nil {
		return nil, errNoScene
	}
	level := in.scene.world.BSP
	for i := range min(int(level.Models[0].NumFaces), len(level.Faces)) {
		if face := &level.Faces[i]; isFloor(level, i) {
			var corners []int32
			for c := range int(face.NumEdges) {
				p := level.Corner(face, c)
				corners = append(corners, geom.ToInt(p[0]), geom.ToInt(p[1]))
			}
			floors = append(floors, corners)
		}
	}
	return floors, nil
}

// sheet is the lightmaps that were last drawn, and from where.
type sheet struct {
	world   *stream.World
	leaf    int
	picture string
}

// lightmapSheet lays lightmaps out in rows, nearest first, at the brightness that the renderer gives them.
func lightmapSheet(w *stream.World, faces []int, eye geom.Vec3) string {
	distance := func(i int) float32 { return w.BSP.Corner(&w.BSP.Faces[i], 0).Sub(eye).Length() }
	faces = slices.DeleteFunc(slices.Clone(faces), func(i int) bool {
		s := &w.Surfaces[i]
		return s.NumStyles == 0 || w.BSP.Faces[i].NumEdges == 0 || min(s.LightSize[0], s.LightSize[1]) < 4
	})
	slices.SortFunc(faces, func(a, b int) int { return cmp.Compare(distance(a), distance(b)) })
	picture := image.NewRGBA(image.Rect(0, 0, 160, 64))
	var at image.Point
	var below int
	for _, i := range faces {
		s := &w.Surfaces[i]
		size := image.Pt(int(s.LightSize[0]), int(s.LightSize[1]))
		if at.X+size.X > picture.Rect.Dx() {
			at = image.Pt(0, below)
		}
		if !(image.Rectangle{at, at.Add(size)}).In(picture.Rect) {
			continue
		}
		for luxel := range size.X * size.Y {
			to := picture.Pix[picture.PixOffset(at.X+luxel%size.X, at.Y+luxel/size.X):]
			for c, light := range w.Light[3*(int(s.LightOffset)+luxel):][:3] {
				to[c], to[3] = byte(min(2*int(light), 255)), 255
			}
		}
		at.X, below = at.X+size.X+1, max(below, at.Y+size.Y+1)
	}
	return dataAddress(picture)
}

func dataAddress(picture image.Image) string {
	var file bytes.Buffer
	if (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(&file, picture) != nil {
		return "" // it is empty
	}
	return "data:image/png;base64," + base64.StdEncoding.EncodeToString(file.Bytes())
}
