package gpu

import (
	"slices"
	"testing"

	"github.com/temblor-engine/temblor/internal/compile/shader"
	"github.com/temblor-engine/temblor/internal/render/stream"
)

// Limits: gpu.maxImages, gpu.maxImageTexels.
func TestAFrameHasRoomForOnlySoManyImages(t *testing.T) {
	image := &stream.Image{Levels: []stream.ImageLevel{{Texels: make([]uint32, 1)}}}
	for over := range 2 {
		many := imageCache{most: maxImages, images: map[*stream.Image]*residentImage{}}
		for range 1023 + over {
			many.images[new(stream.Image)] = new(residentImage)
		}
		large := imageCache{most: maxImages, texels: 1<<27 - 1 + over}
		if fits := over == 0; many.hasRoom(image) != fits || large.hasRoom(image) != fits {
			t.Errorf("%d past the limit, there is room among many: %t, and among large ones: %t", over, many.hasRoom(image), large.hasRoom(image))
		}
	}
}

type skips []string

func (*skips) Drew(int)                {}
func (s *skips) Skipped(reason string) { *s = append(*s, reason) }

// Limits: gpu.maxUniformBytes.
func TestADrawWhoseUniformsDoNotFitIsSkipped(t *testing.T) {
	var (
		skipped skips
		list    []stageDraw
	)
	a := authored{blocks: make([]byte, 32<<20-uniformAlignment)}
	d := stageDraw{stage: &stream.Stage{Program: &shader.Program{UniformSize: 16}, Tally: &skipped}}
	d.span.count = 3
	if a.add(&list, &d) || !slices.Equal(skipped, skips{"the frame's stages have more than 32 MiB of uniforms"}) {
		t.Errorf("%d draws are listed, and the skips are %q", len(list), skipped)
	}
}
