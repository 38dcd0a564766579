package host

import (
	"errors"
	"fmt"
	"image"
	"image/color"
	"io"
	"path/filepath"
	"strings"
	"testing"

	"github.com/temblor-engine/temblor/internal/mapc/qbsp"
	"github.com/temblor-engine/temblor/internal/render/soft"
	"github.com/temblor-engine/temblor/internal/render/stream"
	"github.com/temblor-engine/temblor/sdk/draw3d"
)

// room starts an engine in a room whose east wall is at x 230, with a step at x 70 that cuts it into two leaves.
// The eye is at (-90, -90, 46) and looks east, at an entity 80 units away.
func room(t *testing.T) (e *engine, base string) {
	var text strings.Builder
	text.WriteString("{\n\"classname\" \"worldspawn\"\n")
	for _, b := range [][6]int{
		{-266, -266, -16, 246, 86, 0}, {-266, -266, 128, 246, 86, 144}, {-266, -266, 0, -250, 86, 128}, {230, -266, 0, 246, 86, 128},
		{-250, -266, 0, 230, -250, 128}, {-250, 70, 0, 230, 86, 128}, {70, -250, 0, 230, 70, 16},
	} {
		text.WriteString("{\n")
		for _, face := range []string{
			"( %[1]d 0 0 ) ( %[1]d 1 0 ) ( %[1]d 0 1 )", "( 0 %[2]d 0 ) ( 0 %[2]d 1 ) ( 1 %[2]d 0 )", "( 0 0 %[3]d ) ( 1 0 %[3]d ) ( 0 1 %[3]d )",
			"( %[4]d 0 0 ) ( %[4]d 0 1 ) ( %[4]d 1 0 )", "( 0 %[5]d 0 ) ( 1 %[5]d 0 ) ( 0 %[5]d 1 )", "( 0 0 %[6]d ) ( 0 1 %[6]d ) ( 1 0 %[6]d )",
		} {
			fmt.Fprintf(&text, face+" stone 0 0 0 1 1\n", b[0], b[1], b[2], b[3], b[4], b[5])
		}
		text.WriteString("}\n")
	}
	text.WriteString("}\n{\n\"classname\" \"info_player_start\"\n\"origin\" \"-10 -90 46\"\n}\n")
	base = install(t)
	put(t, base, "id1/maps/room.map", text.String())
	if status := qbsp.Main([]string{filepath.Join(base, "id1/maps/room.map")}, io.Discard, io.Discard); status != 0 {
		t.Fatal("the room did not compile")
	}
	e = launch(t, base)
	e.play("viewsize 130; crosshair 0; con_notifytime 0; r_lightmap 1; map room")
	e.run("", 72)
	return e, base
}

// look returns the view after some commands. The picture is 4:3, so at distance d a unit is 160/d pixels.
func (e *engine) look(script string) (picture *image.RGBA) {
	e.run(script, 1)
	f := &stream.Frame{Width: 320, Height: 240, Capture: func(p *image.RGBA) { picture = p }}
	f.Settings.Gamma, f.Settings.Contrast = 1, 1
	e.player.record(f, e.clock.now)
	renderer := soft.New(soft.Options{})
	if err := errors.Join(renderer.Draw(f), renderer.Close()); err != nil {
		e.t.Fatal(err)
	}
	return picture
}

// wantChange checks the bounds of what differs between two pictures, to within a pixel.
func wantChange(t *testing.T, what string, before, after *image.RGBA, want image.Rectangle) {
	t.Helper()
	var got image.Rectangle
	for y := range 240 {
		for x := range 320 {
			if before.RGBAAt(x, y) != after.RGBAAt(x, y) {
				got = got.Union(image.Rect(x, y, x+1, y+1))
			}
		}
	}
	if got.Empty() != want.Empty() || !got.In(want.Inset(-1)) || !want.In(got.Inset(-1)) {
		t.Errorf("%s changed %v, want %v", what, got, want)
	}
}

func TestTheMappersViewsDrawWhereThingsAre(t *testing.T) {
	e, base := room(t)
	plain := e.look("")
	wantChange(t, "a point entity", plain, e.look("r_showbboxes 2"), image.Rect(144, 104, 176, 136))
	put(t, base, "id1/maps/room.prt", "PRT1\n2\n1\n4 0 1 (70 -130 26) (70 -130 86) (70 -30 86) (70 -30 26)\n")
	wantChange(t, "the portal", plain, e.look("r_showbboxes 0; r_showportals 1"), image.Rect(100, 80, 200, 140))

	wires := e.look("r_showportals 0; r_showtris 2")
	white := color.RGBA{255, 255, 255, 255}
	if wires.RGBAAt(150, 149) != white && wires.RGBAAt(150, 150) != white || plain.RGBAAt(150, 150) == white {
		t.Error("r_showtris does not outline the step")
	}

	// The trail goes up, 160 units away, and on behind the ceiling.
	e.look("r_showtris 0; pointfile")
	e.wantSaid("maps/room.pts")
	put(t, base, "id1/maps/room.pts", "70 -90 46\n70 -90 86\n70 -90 146\n70 0 146\n")
	wantChange(t, "the trail", plain, e.look("pointfile"), image.Rect(156, 37, 164, 120))
	e.wantSaid("4 points read (3 significant)")

	put(t, base, "id1/maps/room.prt", "PRT1\n9\n0\n")
	e.play("map room")
	e.run("", 72)
	wantChange(t, "a new level", plain, e.look("r_showportals 1"), image.Rectangle{})
	e.wantSaid("maps/room.prt has 9 leaves and the map 2")

	e.play("disconnect; maxplayers 2; listen 0; map room")
	e.run("", 72)
	wantChange(t, "a game for two", e.look("r_showportals 0"), e.look("r_showtris 1; r_showbboxes 1"), image.Rectangle{})
}

func TestAModsDrawingIsHiddenByWallsAndItsMistakeIsToldOnce(t *testing.T) {
	e, _ := room(t)
	plain := e.look("")
	e.AddDrawing("markers", func(c *draw3d.Context) {
		c.UseGameCamera()
		c.Depth.Test, c.PointSize = true, 10
		c.Begin(draw3d.Points)
		c.Vertex(229, -90, 46)
		c.Vertex(231, 0, 46)
		c.End()
		c.PopState()
	})
	e.look("")
	wantChange(t, "the markers", plain, e.look(""), image.Rect(155, 115, 165, 125))
	if told := strings.Count(e.out.String(), "markers: draw3d: stack underflow"); told != 1 {
		t.Errorf("the mistake was told %d times", told)
	}
}
