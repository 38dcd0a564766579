package immediate

import (
	"image"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/temblor-engine/temblor/internal/render/stream"
)

const side = 16

// counter adds 1 to the red of each pixel that it covers.
func counter(corners ...[2]float32) *stream.Immediate {
	paint := stream.Paint{FogLinear: [2]float32{1, 0}, AlphaTest: stream.Always, DepthTest: stream.Always, Source: stream.FactorOne, Destination: stream.FactorOne}
	im := &stream.Immediate{Draws: []stream.Draw{{Count: len(corners), Paint: paint}}}
	for i, c := range corners {
		im.Vertices = append(im.Vertices, stream.Vertex{X: c[0], Y: c[1], W: 1, Color: [4]float32{1.0 / 255}})
		im.Indices = append(im.Indices, uint32(i))
	}
	return im
}

func draw(im *stream.Immediate, areas ...image.Rectangle) []uint32 {
	t := Target{Color: make([]uint32, side*side), Depth: make([]float32, side*side), Stride: side, Near: 1}
	for _, area := range areas {
		t.Draw(im, area)
	}
	return t.Color
}

func TestACentreOnAnEdgeBelongsToWhatIsBelowOrRightOfIt(t *testing.T) {
	a, b, c, d := [2]float32{1.5, 2.5}, [2]float32{4.5, 2.5}, [2]float32{4.5, 5.5}, [2]float32{1.5, 5.5}
	for i, count := range draw(counter(a, b, c, a, d, c), image.Rect(0, 0, side, side)) {
		if inside := image.Pt(i%side, i/side).In(image.Rect(1, 2, 4, 5)); count > 1 || inside != (count == 1) {
			t.Errorf("pixel %d,%d was drawn %d times", i%side, i/side, count)
		}
	}
}

// Corners on half pixels put many centres exactly on edges.
func TestTrianglesThatShareEdgesCoverEachPixelOnceInAnyAreas(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 500 {
		half := func() float32 { return float32(random.IntN(2*side+1)) / 2 }
		rim := [][2]float32{{-3, -3}, {half(), -3}, {19, -3}, {19, half()}, {19, 19}, {half(), 19}, {-3, 19}, {-3, half()}}
		hub := [2]float32{half(), half()}
		var corners [][2]float32
		for i := range rim {
			corners = append(corners, hub, rim[i], rim[(i+1)%len(rim)])
		}
		x, y := random.IntN(side), random.IntN(side)
		counts := draw(counter(corners...), image.Rect(0, 0, side, y), image.Rect(0, y, x, side), image.Rect(x, y, side, side))
		if slices.Min(counts) != 1 || slices.Max(counts) != 1 {
			t.Fatalf("a fan about %v through %v covers pixels %d times", hub, rim, counts)
		}
	}
}
