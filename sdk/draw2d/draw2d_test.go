package draw2d_test

import (
	"errors"
	"image"
	"image/color"
	"math"
	"reflect"
	"strings"
	"testing"
	"unsafe"

	"golang.org/x/image/font/basicfont"

	"github.com/temblor-engine/temblor/internal/render/flatspecimen"
	"github.com/temblor-engine/temblor/internal/render/soft"
	"github.com/temblor-engine/temblor/internal/render/stream"
	"github.com/temblor-engine/temblor/sdk/draw2d"
)

type vec = draw2d.Vec2

var (
	red, green, blue = draw2d.Color{200, 0, 0, 255}, draw2d.Color{0, 200, 0, 255}, draw2d.Color{0, 0, 200, 255}
	black, white     = draw2d.Color{3: 255}, draw2d.White()
	nan              = float32(math.NaN())
)

// An easel draws frames in software, and keeps the last picture.
type easel struct {
	*flatspecimen.Stage
	t        *testing.T
	renderer *soft.Renderer
	picture  *image.RGBA
	declined []string
}

func newEasel(t *testing.T, width, height int) *easel {
	e := &easel{Stage: flatspecimen.NewStage(width, height), t: t}
	e.renderer = soft.New(soft.Options{Workers: 2, Declined: func(what string) { e.declined = append(e.declined, what) }})
	t.Cleanup(func() { _ = e.renderer.Close() })
	return e
}

func (e *easel) must(errs ...error) {
	e.t.Helper()
	if err := errors.Join(errs...); err != nil {
		e.t.Fatal(err)
	}
}

func (e *easel) draw(draw func(*draw2d.Context)) *stream.Frame {
	e.t.Helper()
	f, err := e.Record(draw)
	e.must(err)
	e.picture, err = e.Shoot(e.renderer, f)
	e.must(err)
	return f
}

func (e *easel) expect(x, y int, want draw2d.Color) {
	e.t.Helper()
	got := e.picture.RGBAAt(x, y)
	for i, channel := range [...]uint8{got.R, got.G, got.B} {
		if max(channel, want[i])-min(channel, want[i]) > 1 {
			e.t.Errorf("pixel %d,%d is %v, not %v", x, y, got, want)
			return
		}
	}
}

func grey(level uint8) draw2d.Color { return draw2d.Color{level, level, level, 255} }

// offsets lists where each number of a type is.
func offsets(t reflect.Type, base uintptr) (all []uintptr) {
	if t.Kind() != reflect.Struct {
		return []uintptr{base, t.Size()}
	}
	for field := range t.Fields() {
		all = append(all, offsets(field.Type, base+field.Offset)...)
	}
	return all
}

func TestPublicTypesAreLaidOutAsTheStreamsRecords(t *testing.T) {
	for public, record := range map[reflect.Type]reflect.Type{
		reflect.TypeFor[draw2d.Sprite](): reflect.TypeFor[stream.Quad](), reflect.TypeFor[draw2d.Vertex](): reflect.TypeFor[stream.MeshVertex](),
	} {
		if !reflect.DeepEqual(offsets(public, 0), offsets(record, 0)) {
			t.Errorf("%v is not laid out as %v", public, record)
		}
	}
	if size := unsafe.Sizeof(draw2d.Sprite{}); size != 48 {
		t.Errorf("a sprite has %d bytes", size)
	}
}

func TestASpriteIsPlacedTurnedAndMirroredThroughTheCamera(t *testing.T) {
	e, halves := newEasel(t, 64, 64), image.NewRGBA(image.Rect(5, 5, 7, 6))
	halves.Set(5, 5, color.RGBA{200, 0, 0, 255})
	halves.Set(6, 5, color.RGBA{0, 200, 0, 255})
	region, err := e.NewAtlas().Add(halves)
	e.must(err)
	sprite := draw2d.Sprite{Position: vec{105, 50}, Size: vec{8, 2}, Color: white, Region: region}
	camera := draw2d.Camera{Center: vec{100, 50}, Zoom: 2}
	draw := func(c *draw2d.Context) { c.SetCamera(camera); c.Draw(sprite) }
	e.draw(draw) // from 34 to 50 across, and 30 to 34 down
	for x, want := range map[int]draw2d.Color{33: black, 34: red, 41: red, 42: green, 49: green, 50: black} {
		e.expect(x, 30, want)
	}
	if got, want := e.Camera().Visible(), (draw2d.Rect{Min: vec{84, 34}, Max: vec{116, 66}}); got != want {
		t.Errorf("%v is in view", got)
	}
	sprite.Rotation = math.Pi / 2
	e.draw(draw)
	e.expect(42, 25, red)
	e.expect(42, 38, green)
	sprite.Size[0], camera.Rotation = -8, math.Pi/2 // so it lies level again, above the middle
	e.draw(draw)
	e.expect(25, 22, green)
	e.expect(38, 22, red)
	if at := e.Camera().ZoomAt(vec{32, 22}, 7).ToPixel(sprite.Position); at.Sub(vec{32, 22}).Length() > 0.01 {
		t.Errorf("zooming moved the sprite to %v", at)
	}
}

func TestListsAreDrawnByLayerAndThenInOrderAndUploadOnlyTheirChanges(t *testing.T) {
	e := newEasel(t, 8, 8)
	square := func(c draw2d.Color, layer uint32) draw2d.Sprite {
		return draw2d.Sprite{Size: vec{16, 16}, Color: c, Layer: layer}
	}
	var list draw2d.Sprites
	e.must(list.Append(square(red, 1), square(green, 1), square(blue, 0)))
	e.draw(func(c *draw2d.Context) { c.DrawSprites(&list) })
	e.expect(1, 1, green)
	if got, want := e.Stats(), (draw2d.Stats{Draws: 1, Instances: 3, Triangles: 6, BytesUploaded: 3 * 48}); got != want {
		t.Errorf("the statistics are %+v", got)
	}
	e.draw(func(c *draw2d.Context) { c.HiddenLayers = 2; c.DrawSprites(&list) })
	e.expect(1, 1, blue)
	e.draw(func(c *draw2d.Context) { c.DrawRange(&list, 0, 1); c.Additive = true; c.DrawRange(&list, 2, 1) })
	e.expect(1, 1, draw2d.Color{200, 0, 200})
	e.must(list.Set(0, square(red, 1), square(white, 1)))
	if e.draw(func(c *draw2d.Context) { c.DrawSprites(&list) }); e.Stats().BytesUploaded != 48 {
		t.Errorf("one change took %d bytes", e.Stats().BytesUploaded)
	}
	e.draw(func(c *draw2d.Context) { c.Keep(); c.Fill(draw2d.Rect{Max: vec{4, 8}}, draw2d.Color{3: 128}) })
	e.expect(1, 1, grey(127))
	e.expect(6, 1, white)
}

// In the 7 by 13 font, the stem of an L is the first column of its cell.
func TestTextIsLaidOutInLines(t *testing.T) {
	e := newEasel(t, 64, 64)
	font := e.NewAtlas().NewFont(basicfont.Face7x13)
	var size vec
	e.draw(func(c *draw2d.Context) {
		size = c.DrawText(font, draw2d.Text{String: "  L\r\nL", Position: vec{4, 2}, Scale: 2, Color: red})
	})
	if size != (vec{42, 52}) {
		t.Errorf("the text is %v", size)
	}
	e.expect(4+28, 14, red)
	e.expect(4, 14+26, red)
	e.expect(4, 14, black)
}

func TestCellsTakeTheirColoursFromTheRampAndOnlyChunksInViewAreDrawn(t *testing.T) {
	type tile struct{ heat int }
	e, tiles := newEasel(t, 64, 64), make([]tile, 301*200)
	grid, err := draw2d.NewCellsOf(301, 200, tiles, func(t *tile) uint16 { return uint16(t.heat) })
	e.must(err, grid.SetRamp(0, red, green), grid.SetRamp(1023, draw2d.Color{200, 0, 0, 128}), grid.Place(vec{-128, 0}, vec{2, 4}))
	tiles[301+65].heat, tiles[301+66].heat, tiles[199*301+300].heat = 1, 5000, 1
	draw := func(c *draw2d.Context) { c.Clear(blue); c.DrawCells(grid) }
	grid.Sync()
	e.draw(draw)
	for x, want := range map[int]draw2d.Color{1: blue, 2: green, 3: green, 4: {100, 0, 100}, 6: blue} {
		e.expect(x, 7, want)
	}
	if e.Stats().Instances != 1 {
		t.Errorf("%d runs of chunks were drawn", e.Stats().Instances)
	}
	tiles[301+65].heat, tiles[301+66].heat = 0, 0
	grid.Touch(65, 1)
	grid.Touch(70, 1)
	grid.Touch(-1, 999)
	if damage := grid.Sync(); len(damage) != 1 || damage[0] != (draw2d.Rect{Min: vec{2, 4}, Max: vec{4, 8}}) {
		t.Errorf("the damage is %v", damage)
	}
	if e.draw(draw); e.Stats().BytesUploaded != 4 {
		t.Errorf("one cell took %d bytes", e.Stats().BytesUploaded)
	}
	e.expect(2, 7, blue)
	e.expect(4, 7, draw2d.Color{100, 0, 100}) // it was not touched
}

func TestStrokesHaveSmoothEdgesMitresAndBevels(t *testing.T) {
	e := newEasel(t, 64, 64)
	var list draw2d.Strokes
	draw := func(c *draw2d.Context) { c.DrawStrokes(&list) }
	e.must(list.Append(draw2d.Stroke{Points: []vec{{10.25, 20}, {40, 20}, {40, 20}, {40, 50}}, Width: 10.5, Color: draw2d.Color{200, 200, 200, 128}}))
	e.draw(draw)
	for at, level := range map[image.Point]uint8{
		{9, 20}: 0, {10, 20}: 75, {20, 13}: 0, {20, 14}: 25, {20, 15}: 100, {44, 15}: 100, {37, 22}: 100, {40, 19}: 100, {40, 49}: 100, {40, 50}: 0, {25, 35}: 0,
	} {
		e.expect(at.X, at.Y, grey(level))
	}
	list.MitreLimit = 1.4 // just short of a right angle's
	e.draw(draw)
	e.expect(44, 15, black)
	e.expect(41, 18, grey(100))

	e.must(list.Set(0, draw2d.Stroke{Points: []vec{{0, 10}, {20, 10}, {20, 30}}, Colors: []draw2d.Color{red, blue, blue}, Width: 2, WorldWidth: true, Closed: true, Rank: 3}))
	zoomed := func(c *draw2d.Context) { c.SetCamera(draw2d.Camera{Center: vec{16, 16}, Zoom: 2}); draw(c) }
	e.draw(zoomed)
	e.expect(29, 18, draw2d.Color{52, 0, 148}) // 29.5 of 40 pixels along
	e.expect(29, 17, black)
	e.expect(30, 50, draw2d.Color{48, 0, 152})
	list.MinZoom[3] = 2.1
	e.draw(zoomed)
	e.expect(29, 18, black)
}

func TestLeavingOutLightPointsMovesALineByNoMoreThanTheirWeight(t *testing.T) {
	d := flatspecimen.NewDice(1)
	for range 20 {
		points := make([]vec, 1+d.IntN(3000))
		for i := 1; i < len(points); i++ {
			points[i] = points[i-1].Add(draw2d.Heading(d.Between(0, 6)))
		}
		weights, tolerance, kept, from := draw2d.Weigh(nil, points), d.Between(2, 9), 0, 0
		for to := 1; to < len(points); to++ {
			if weights[to] <= tolerance {
				continue
			}
			chord := points[to].Sub(points[from])
			for _, p := range points[from:to] {
				p = p.Sub(points[from])
				if off := p.Sub(chord.Scale(min(max(p.Dot(chord)/chord.Dot(chord), 0), 1))).Length(); off > tolerance+0.001 {
					t.Fatalf("a point is %v from the line, with a tolerance of %v", off, tolerance)
				}
			}
			from, kept = to, kept+1
		}
		if from != len(points)-1 || kept > 1+len(points)/4 {
			t.Errorf("of %d points, %d were kept, and the last was %d", len(points), kept, from)
		}
	}
}

func TestAMeshBlendsItsColoursAndSoftwareDeclinesWGSLOnce(t *testing.T) {
	e := newEasel(t, 64, 64)
	var mesh draw2d.Mesh
	pipeline, err := draw2d.NewPipeline("stripes", flatspecimen.Stripes)
	e.must(err, mesh.Set([]draw2d.Vertex{{Color: red}, {Position: vec{10, 0}, Color: green}, {Position: vec{0, 10}, Color: blue}}, []uint32{0, 1, 2}))
	for range 2 {
		e.draw(func(c *draw2d.Context) {
			c.DrawMesh(&mesh, draw2d.MeshOptions{Transform: draw2d.Transform{Position: vec{0.5, 0.5}, Scale: vec{4, 4}}})
			c.DrawMesh(&mesh, draw2d.MeshOptions{Pipeline: pipeline, Params: [4][4]float32{{float32(len(e.declined))}}})
		})
	}
	e.expect(10, 20, draw2d.Color{50, 50, 100})
	e.expect(21, 20, black)
	if len(e.declined) != 1 || !strings.Contains(e.declined[0], "stripes") {
		t.Errorf("declined %q", e.declined)
	}
}
