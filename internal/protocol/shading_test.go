package protocol

import (
	"strings"
	"testing"

	"github.com/temblor-engine/temblor/internal/geom"
)

func TestShadingIsOneCommentOnOneLine(t *testing.T) {
	s := Shading{Parms: [12]float32{11: 0.1}, Lamp: "a\";quit\n", Fov: 30, Placed: true, Origin: geom.Vec3{1, 2, 3}, Angles: geom.Vec3{4, 5, 6}}
	if got, want := s.Text(7), `//shading 7 "a__quit_" 0 30 0 0 0 0 0 0 0 0 0 0 0 0.1 1 4 2 5 3 6`+"\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func FuzzParseShading(f *testing.F) {
	f.Add("7 lamp 0 30 0 0 0 0 0 0 0 0 0 0 NaN 0.1 1 4 2 5 3 6")
	f.Add("7 lamp 1")
	f.Fuzz(func(t *testing.T, line string) {
		entity, s, ok := ParseShading(strings.Fields(line))
		if s.Lamp = "lamp"; !ok {
			return
		}
		words := strings.Fields(strings.ReplaceAll(s.Text(entity), `"`, ""))
		if again, same, _ := ParseShading(words[1:]); again != entity || same != s {
			t.Errorf("%v came back as %v", s, same)
		}
	})
}
