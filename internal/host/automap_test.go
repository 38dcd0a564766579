package host

import (
	"fmt"
	"image"
	"image/color"
	"strings"
	"testing"

	"github.com/temblor-engine/temblor/internal/platform"
	"github.com/temblor-engine/temblor/internal/render/stream"
	"github.com/temblor-engine/temblor/internal/sandbox"
	"github.com/temblor-engine/temblor/sdk/draw2d"
)

// twoRooms starts the built-in game's logic in a room that a wall and a door cut in two. The player is at the origin.
func twoRooms(t *testing.T) (e *engine, base string) {
	level, err := sandbox.Room([]sandbox.Thing{
		sandbox.Block("wall", sandbox.Box{400, -1200, 0, 464, -64, 900}), sandbox.Block("wall", sandbox.Box{400, 64, 0, 464, 1200, 900}),
		sandbox.Block("wall", sandbox.Box{400, -64, 128, 464, 64, 900}), sandbox.Brush("func_door", sandbox.Box{424, -64, 0, 440, 64, 128}, "angle", "-1"),
		sandbox.Block("wall", sandbox.Box{160, 320, 0, 320, 480, 96}),   // a platform
		sandbox.Block("wall", sandbox.Box{800, -160, 0, 880, 160, 900}), // a pillar beyond the door
		sandbox.Point("item_key2", 240, -240, 40),
		sandbox.Brush("trigger_teleport", sandbox.Box{160, -640, 0, 320, -480, 96}, "target", "out"), sandbox.Point("info_teleport_destination", 1000, -640, 0, "targetname", "out"),
	})
	if err != nil {
		t.Fatal(err)
	}
	base = t.TempDir()
	put(t, base, "user/builtin/maps/rooms.bsp", string(level))
	e = launch(t, base, "-builtin")
	e.play("viewsize 130; con_notifytime 0; scr_centertime 0; automap_opacity 1; automap_zoom 1.0666667; map rooms")
	return e, base
}

// mapped lets the player look around, and returns the map with the origin in the middle. A pixel is 8 units.
func (e *engine) mapped() *image.RGBA {
	for range 24 {
		e.look("")
		e.run("", 3)
	}
	e.look("togglemap")
	at := e.origin()
	e.Console.Run(fmt.Sprint("automap_pan ", -at[0], -at[1]))
	defer e.look("togglemap")
	return e.look("")
}

// brightest returns the brightest pixel near a place in the level.
func brightest(picture *image.RGBA, x, y int) (most color.RGBA) {
	for i := range 16 {
		if c := picture.RGBAAt(160+x/8-2+i%4, 120-y/8-2+i/4); int(c.R)+int(c.G)+int(c.B) > int(most.R)+int(most.G)+int(most.B) {
			most = c
		}
	}
	return most
}

// hue names a colour of the map by which of its channels are high.
func hue(c color.RGBA) string {
	most := max(c.R, c.G, c.B)
	high := func(channel uint8) bool { return float32(channel) > 0.78*float32(most) }
	if most < 30 {
		return "nothing"
	}
	return map[[3]bool]string{
		{true, true, true}: "white", {true, false, false}: "orange or red", {false, true, false}: "green", {true, true, false}: "gold", {true, false, true}: "violet",
	}[[3]bool{high(c.R), high(c.G), high(c.B)}]
}

func TestTheAutomapShowsWhatHasBeenSeenAndASaveKeepsIt(t *testing.T) {
	e, base := twoRooms(t)
	expect := func(when string, want map[image.Point]string) {
		t.Helper()
		picture := e.mapped()
		for at, name := range want {
			if got := brightest(picture, at.X, at.Y); hue(got) != name {
				t.Errorf("%s, %v is %v, not %s", when, at, got, name)
			}
		}
	}
	wall, platform, door, key, teleporter, pillar := image.Pt(400, -320), image.Pt(160, 400), image.Pt(432, 0), image.Pt(240, -240), image.Pt(160, -560), image.Pt(800, 0)
	expect("at the start", map[image.Point]string{
		wall: "white", platform: "orange or red", door: "green", key: "gold", teleporter: "violet", pillar: "nothing", {0, 0}: "orange or red", {240, 160}: "nothing",
	})
	e.run("save before; setpos 240 -240 24; noclip", 9)
	e.mapped()
	e.run("setpos 600 0 24; noclip", 9)
	e.mapped()
	e.run("setpos 0 0 24; noclip", 200) // while the door shuts
	explored := map[image.Point]string{wall: "white", key: "nothing", pillar: "white"}
	expect("after a walk", explored)

	e.play("save after; load before")
	expect("in the first save", map[image.Point]string{key: "gold", pillar: "nothing"})
	e.play("load after")
	expect("in the second", explored)

	// The note is a comment after the last block, which is where other engines stop reading.
	game, note, _ := strings.Cut(get(t, base, "user/builtin/after.sav"), "// temblor automap ")
	if strings.Count(note, "\n") != 1 || strings.ContainsAny(note, "{}") {
		t.Errorf("the note is %q", note)
	}
	put(t, base, "user/builtin/other.sav", game+"// temblor automap 0"+note)
	e.play("load other")
	expect("in a save of another map", map[image.Point]string{wall: "white", pillar: "nothing"})
	e.wantSaid("does not fit")
}

func TestTheOpenMapTakesItsOwnKeysAndAModDrawsUnderIt(t *testing.T) {
	e, _ := twoRooms(t)
	e.AddDrawing2D("badge", func(c *draw2d.Context) {
		c.Fill(draw2d.Rect{Max: draw2d.Vec2{9, 9}}, draw2d.Color{1, 2, 3, 255})
		c.SetCamera(draw2d.Camera{Zoom: -1})
	})
	press := func(keys ...platform.Key) {
		for _, key := range keys {
			e.Inject(platform.Event{Kind: platform.EventKeyDown, Key: key})
		}
	}
	if badge := e.look("").RGBAAt(4, 4); badge != (color.RGBA{1, 2, 3, 255}) {
		t.Errorf("the mod drew %v", badge)
	}
	e.look("togglemap; automap_zoom 2")
	press(platform.WheelUp, platform.Mouse2)
	e.Inject(platform.Event{Kind: platform.EventMouseMotion, X: 40})
	picture := e.look("")
	// The drag was 40 pixels before the zoom of a quarter.
	if arrow := brightest(picture, 50*8, 0); hue(arrow) != "orange or red" || picture.RGBAAt(4, 4).B == 3 || e.Client().Controls.Angles[1] != 0 {
		t.Errorf("the player is %v, and faces %v", arrow, e.Client().Controls.Angles)
	}
	f := new(stream.Frame)
	e.look("togglemap")
	e.mapped()
	e.look("togglemap")
	if allocs := testing.AllocsPerRun(20, func() { f.Reset(); f.Width, f.Height = 320, 240; e.player.ui.Draw(f, 0) }); allocs > 0 || len(f.Overlay.Points) < 20 {
		t.Errorf("the map allocates %v times in a frame, with %d points in its marks", allocs, len(f.Overlay.Points))
	}
	press(platform.KeyEscape)
	if e.look(""); e.player.ui.Automap().IsOpen() || !e.player.ui.GameHasInput() || strings.Count(e.out.String(), "badge: draw2d: invalid value") != 1 {
		t.Errorf("after Escape:\n%s", &e.out)
	}
}
