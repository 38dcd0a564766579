package canvas

import (
	"bytes"
	"image"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/temblor-engine/temblor/internal/render/stream"
)

func solid(w, h int, id int) *image.NRGBA {
	return &image.NRGBA{Pix: bytes.Repeat([]byte{byte(id), byte(id >> 8), 1, 255}, w*h), Stride: 4 * w, Rect: image.Rect(0, 0, w, h)}
}

// Pictures are added in the middle of frames, over several pages, while other handles are freed.
func TestEveryQuadShowsItsOwnPictureAndEarlierFramesDoNotChange(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	var registry stream.Registry
	atlas, c := NewAtlas(&registry), Canvas{Width: 100, Height: 100}
	var pictures []*Picture
	var frames []stream.Frame
	for range 6 {
		var f stream.Frame
		c.Begin(&f.Overlay, atlas)
		other := registry.AddTexture(new(stream.Texture))
		for range 40 {
			pictures = append(pictures, atlas.Add(solid(1+random.IntN(200), 1+random.IntN(170), len(pictures))))
		}
		for _, pic := range pictures {
			c.Draw(0, 0, pic)
		}
		registry.RemoveTexture(other)
		c.End()
		f.Resources = registry.Snapshot()
		frames = append(frames, f)
	}
	if quads := frames[5].Overlay.Quads; !slices.ContainsFunc(quads, func(q stream.Quad) bool { return q.Texture != quads[0].Texture && q.UV[0] > 0 }) {
		t.Fatal("one page held everything")
	}
	for _, f := range frames {
		for id, q := range f.Overlay.Quads {
			texture := f.Resources.Textures[q.Texture]
			texel := func(uv float32, size int) int { return int(math.Round(float64(uv) * float64(size))) }
			area := image.Rect(texel(q.UV[0], texture.Width), texel(q.UV[1], texture.Height), texel(q.UV[2], texture.Width), texel(q.UV[3], texture.Height))
			area = area.Inset(-1).Intersect(image.Rect(0, 0, texture.Width, texture.Height)) // with the gutter
			want := solid(area.Dx(), 1, id).Pix
			for y := area.Min.Y; y < area.Max.Y; y++ {
				if !bytes.HasPrefix(texture.RGBA[4*(y*texture.Width+area.Min.X):], want) {
					t.Fatalf("picture %d: row %d of %v is another's", id, y, area)
				}
			}
		}
	}
}

func TestClippingCutsTheTextureInProportion(t *testing.T) {
	var overlay stream.Overlay
	atlas, c := NewAtlas(new(stream.Registry)), Canvas{Width: 100, Height: 100}
	pic := atlas.AddAlone(solid(16, 16, 0))
	c.Begin(&overlay, atlas)
	c.Use(Space{ScaleX: 2, ScaleY: 2, OffsetX: 10})
	c.Clip(Box(4, 0, 8, 8))
	c.Draw(0, 0, pic)
	c.Draw(12, 0, pic)
	want := stream.Quad{Center: [2]float32{26, 8}, Size: [2]float32{16, 16}, UV: [4]float32{0.25, 0, 0.75, 0.5}, Color: Gray(1, 1), Texture: 1}
	if len(overlay.Quads) != 1 || overlay.Quads[0] != want {
		t.Errorf("recorded %+v", overlay.Quads)
	}
}
