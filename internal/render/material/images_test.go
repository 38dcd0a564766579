package material

import (
	"image"
	"strings"
	"testing"

	"github.com/temblor-engine/temblor/internal/compile/shader/files"
	"github.com/temblor-engine/temblor/internal/render/stream"
)

func TestAnIndexedImageFollowsTheGamesPalette(t *testing.T) {
	w := newWorkshop(t)
	w.builder.translate = files.Pair.Translate
	w.put("materials/a.mtr", "postProcess e { { map dot } }")
	w.put("dot.lmp", "\x01\x00\x00\x00\x01\x00\x00\x00\x07") // one texel of colour 7
	stage := func() *stream.Stage {
		w.console.Run("reloadMaterials")
		f := stream.Frame{Capture: func(*image.RGBA) {}}
		w.Record(&f)
		return f.Shading.Effects[0].Stages[0]
	}
	if skip := stage().Skip; !strings.Contains(skip, "dot.lmp needs gfx/palette.lmp") {
		t.Errorf("with no palette, the reason is %q", skip)
	}
	for _, color := range []string{"abc", "xyz"} {
		w.put("gfx/palette.lmp", strings.Repeat(color, 256))
		if s := stage(); s.Skip != "" {
			t.Error(s.Skip)
		} else if got := string(s.Images[0].Picture.Sides[0].RGBA); got != color+"\xff" {
			t.Errorf("with a palette of %q, the texel is %q", color, got)
		}
	}
}
