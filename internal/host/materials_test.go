package host

import (
	"fmt"
	"image"
	"strings"
	"testing"

	"github.com/temblor-engine/temblor/internal/geom"
	"github.com/temblor-engine/temblor/internal/gpudev/gputest"
	"github.com/temblor-engine/temblor/internal/render/stream"
	"github.com/temblor-engine/temblor/internal/vm"
)

func (e *engine) field(name string) (vm.Words, int) {
	w := e.session.World()
	field, _ := w.VM.Field(name)
	return w.Words(w.Edicts[1]), field.Offset
}

func (e *engine) scene() *stream.Scene {
	f := &stream.Frame{Width: 320, Height: 200}
	e.Client().Record(f, image.Rect(0, 0, 320, 200), true)
	return &f.Scene
}

func TestGameLogicSetsParmsAndAsksForAProjector(t *testing.T) {
	e := launch(t, install(t))
	e.play("map cf_cell")
	words, at := e.field("shadercolor")
	words.SetVector(at, geom.Vec3{0.5, 0, 0})
	_, at = e.field("shaderparm9")
	words.SetFloat(at, 7)
	_, at = e.field("projector")
	words[at] = uint32(e.session.World().Edicts[1].V.ClassName)
	e.run("", 3)
	check := func(when string) {
		t.Helper()
		s := e.scene()
		parms := s.Parms(stream.Entity{Number: 1}, 1)
		if got := fmt.Sprint(parms[:4], parms[8:]); got != "[0.5 0 0 1] [0 7 0 0]" || len(s.Projectors) != 1 {
			t.Fatalf("%s, the parms are %s and the projectors %v", when, got, s.Projectors)
		}
		if p := s.Projectors[0]; p.Lamp != "player" || p.Fov != 60 || p.Origin != s.Camera.Origin {
			t.Errorf("%s, the projector is %v", when, p)
		}
	}
	check("in the game")
	e.run("record lit", 30)

	words[at] = 0
	if e.run("", 3); len(e.scene().Projectors) != 0 {
		t.Error("the projector stayed on")
	}
	e.run("stop; disconnect", 2)
	e.run("playdemo lit", 10)
	check("in a demo that began later")
}

func TestVidRestartRestoresAMaterialExactly(t *testing.T) {
	gputest.Open(t) // or skips
	base := install(t)
	put(t, base, "id1/materials/a.mtr", "progs/player.mdl { { blend add map _currentRender scroll time, 0.3 } }")
	e := launch(t, base, "-renderer", "gpu", "-validate", "+r_norefresh", "1")
	e.play("con_notifytime 0; chase_active 1; r_crt 1; map cf_cell")
	e.run("pause", 3)
	e.run("r_norefresh 0; screenshot before; vid_width 400; vid_restart; screenshot wide; vid_width 320; vid_restart; screenshot after", 1)
	e.run("vid_adapter 1; vid_restart; screenshot frugal", 1) // which may be another GPU, with another picture
	e.run("vid_adapter 0; vid_restart; screenshot anew; r_materials 0; screenshot plain; r_norefresh 1", 1)
	e.stop()
	same := func(name string) bool {
		return get(t, base, "user/id1/before.png") == get(t, base, "user/id1/"+name+".png")
	}
	if !same("after") || !same("anew") || same("plain") || strings.Contains(e.out.String(), "Validation") {
		t.Errorf("the picture changed, or the material did not show:\n%s", &e.out)
	}
	if devices := strings.Count(e.out.String(), "Renderer: "); devices != 3 {
		t.Errorf("%d devices were opened", devices)
	}
}
