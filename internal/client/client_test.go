package client

import (
	"errors"
	"fmt"
	"image"
	"io"
	"io/fs"
	"os"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/temblor-engine/temblor/internal/asset"
	"github.com/temblor-engine/temblor/internal/audio"
	"github.com/temblor-engine/temblor/internal/console"
	"github.com/temblor-engine/temblor/internal/format/bsp"
	"github.com/temblor-engine/temblor/internal/format/mdl"
	"github.com/temblor-engine/temblor/internal/format/wad"
	"github.com/temblor-engine/temblor/internal/geom"
	"github.com/temblor-engine/temblor/internal/netchan"
	"github.com/temblor-engine/temblor/internal/protocol"
	"github.com/temblor-engine/temblor/internal/render/stream"
	"github.com/temblor-engine/temblor/internal/testenv"
	"github.com/temblor-engine/temblor/internal/vfs"
)

// tinyGame has a map that is open above a lit floor at z = 0, and a model with two frames.
func tinyGame(tb testing.TB, worldKeys string) fs.FS {
	level, err := (&bsp.File{
		Format: bsp.BSP29, Entities: []byte("{" + worldKeys + "}\x00"), Lighting: slices.Repeat([]byte{50}, 17*17),
		Planes:   []bsp.Plane{{Plane: geom.Plane{Normal: geom.Vec3{0, 0, 1}}, Type: 2}},
		Textures: []wad.MipTex{{Name: "floor", Width: 16, Height: 16, Levels: [4][]byte{make([]byte, 256)}}},
		Vertices: []geom.Vec3{{0, -128, 0}, {0, 128, 0}, {256, 128, 0}, {256, -128, 0}},
		Edges:    [][2]uint32{{}, {0, 1}, {1, 2}, {2, 3}, {3, 0}}, SurfEdges: []int32{1, 2, 3, 4},
		TexInfos: []bsp.TexInfo{{Vecs: [2][4]float32{{1}, {0, 1}}}},
		Faces:    []bsp.Face{{NumEdges: 4, Styles: [4]byte{0, 255, 255, 255}}},
		Nodes:    []bsp.Node{{Children: [2]int32{^1, ^0}, NumFaces: 1}},
		Leaves:   []bsp.Leaf{{Contents: bsp.Solid}, {Contents: bsp.Empty}}, Models: []bsp.Model{{VisLeaves: 1, NumFaces: 1}},
	}).Encode()
	if err != nil {
		tb.Fatal(err)
	}
	pose := mdl.Pose{Vertices: make([]mdl.Vertex, 3)}
	pose.Vertices[0].Position[2] = 32
	model := &mdl.File{
		Scale: geom.Vec3{1, 1, 1}, SkinWidth: 2, SkinHeight: 1, Skins: [][][]byte{{{0, 18}}}, TexCoords: make([]mdl.TexCoord, 3),
		Triangles: make([]mdl.Triangle, 1), Frames: []mdl.Frame{{NumPoses: 1}, {FirstPose: 1, NumPoses: 1}}, Poses: []mdl.Pose{pose, pose},
	}
	return fstest.MapFS{
		"id1/maps/floor.bsp": {Data: level}, "id1/progs/thing.mdl": {Data: model.Encode()},
		"id1/gfx/palette.lmp": {Data: make([]byte, 768)}, "id1/gfx/colormap.lmp": {Data: make([]byte, 16384)},
	}
}

// A stand is a client with the test for its server.
type stand struct {
	*Client
	tb     testing.TB
	server netchan.Conn
	frame  stream.Frame
}

func newStand(tb testing.TB, base fs.FS, userDir string) *stand {
	files, err := vfs.Mount(vfs.Options{Base: base, UserDir: userDir})
	if err != nil {
		tb.Fatal(err)
	}
	con := console.New(io.Discard)
	mixer := audio.New(con, files)
	mixer.Disable()
	return &stand{Client: New(con, asset.NewLibrary(files, con), mixer), tb: tb}
}

// say sends one message, and runs a frame of that many seconds.
func (s *stand) say(seconds float64, write func(w *protocol.Writer)) error {
	w := protocol.Writer{Dialect: protocol.Dialect{Version: protocol.FitzQuake}}
	write(&w)
	return errors.Join(s.server.SendReliable(w.Data), s.Update(Pace{Seconds: seconds, Gravity: 800}))
}

func (s *stand) must(err error) {
	s.tb.Helper()
	if err != nil {
		s.tb.Fatal(err)
	}
}

// moment describes the player, who stands at the origin, and other entities.
func (s *stand) moment(time float32, seconds float64, others ...protocol.Update) {
	s.tb.Helper()
	s.must(s.say(seconds, func(w *protocol.Writer) {
		w.Svc(protocol.SvcTime)
		w.Float(time)
		w.ClientData(&protocol.ClientData{ViewHeight: 22, Health: 100})
		for _, u := range append(others, thing(1, 0, 0)) {
			w.Update(&u, &protocol.EntityState{Scale: protocol.ScaleOne})
		}
	}))
}

func thing(number int, x float32, frame uint16) protocol.Update {
	return protocol.Update{Entity: number, EntityState: protocol.EntityState{Origin: geom.Vec3{x, 0, 24}, Model: 2, Frame: frame, Scale: protocol.ScaleOne}}
}

func (s *stand) join() {
	var ours netchan.Conn
	ours, s.server = netchan.Loopback()
	s.Connect(ours)
	s.must(s.say(0, func(w *protocol.Writer) {
		w.ServerInfo(&protocol.ServerInfo{MaxClients: 2, Models: []string{"", "maps/floor.bsp", "progs/thing.mdl"}})
		w.Bytes([]byte{byte(protocol.SvcSetView), 1, 0, byte(protocol.SvcSignonNum), 1, byte(protocol.SvcSignonNum), 2})
	}))
	s.must(s.say(0, func(w *protocol.Writer) { w.Bytes([]byte{byte(protocol.SvcSignonNum), 3}) }))
	s.moment(1, 1)
}

func joined(tb testing.TB, worldKeys string) *stand {
	s := newStand(tb, tinyGame(tb, worldKeys), tb.TempDir())
	s.join()
	return s
}

func (s *stand) scene() *stream.Scene {
	s.frame.Reset()
	s.frame.Width, s.frame.Height = 640, 480
	s.Record(&s.frame, image.Rect(0, 0, 640, 480), true)
	return &s.frame.Scene
}

func near(a, b float32) bool { return max(a-b, b-a) < 1e-2 }

func TestJoiningAnswersEachStageAndANameStaysOneWord(t *testing.T) {
	s := newStand(t, tinyGame(t, ""), "")
	s.settings.name.Set(`a";kill`)
	s.join()
	s.must(s.Send())
	const want = "\x04prespawn\x00\x04name \"a';kill\"\n\x00\x04color 0 0\n\x00\x04spawn \x00\x04begin\x00"
	if got, _ := s.server.Receive(); string(got) != want || s.Phase != Playing || s.MapName != "floor" {
		t.Errorf("sent %q, in phase %d on %q", got, s.Phase, s.MapName)
	}
}

func TestEntitiesGlideBetweenMessagesButJumpWhenTeleported(t *testing.T) {
	s := joined(t, "")
	s.moment(1.1, 0.1, thing(3, 100, 0), thing(4, 100, 0))
	s.moment(1.2, 0.025, thing(3, 140, 0), thing(4, 201, 0), thing(5, 150, 0))
	for i, want := range []float32{110, 201, 150} {
		if got := s.scene().Models[i].Origin[0]; !near(got, want) {
			t.Errorf("entity %d is at %g, want %g", i+3, got, want)
		}
	}
	if s.moment(1.3, 0.1); len(s.scene().Models) != 0 {
		t.Error("an entity that was left out is still drawn")
	}
}

func TestAMonstersStepAndPoseAreSpreadOverItsThink(t *testing.T) {
	s := joined(t, "")
	s.console.Run("cl_nolerp 1")
	monster := func(x float32, frame uint16) protocol.Update { u := thing(3, x, frame); u.Step = true; return u }
	s.moment(1.05, 0.05, monster(100, 0))
	s.scene()
	s.moment(1.1, 0.05, monster(120, 1))
	s.scene()
	s.moment(1.15, 0.05, monster(120, 1))
	// The floor's light is 50 in each colour, in 200ths.
	if m := s.scene().Models[0]; !near(m.Origin[0], 110) || m.Poses != [2]int32{0, 1} || !near(m.Blend, 0.5) || !near(m.Light[0], 0.25) {
		t.Errorf("got %+v", m)
	}
}

func TestAModelIsNotBlackInTheFloorNorAPlayerOverTheVoid(t *testing.T) {
	s := joined(t, "")
	sunk := thing(3, 100, 0)
	sunk.Origin[2] = -4
	s.moment(1.1, 0.1, thing(2, 400, 0), sunk, thing(4, 400, 0))
	// In 200ths: a third of a player's least sum of 24, the floor's 50, and nothing.
	for i, want := range []float32{0.04, 0.25, 0} {
		if got := s.scene().Models[i].Light; !near(got[0], want) {
			t.Errorf("entity %d has the light %v, want %g", i+2, got, want)
		}
	}
}

func TestPlayersWearTheirColours(t *testing.T) {
	s := joined(t, "")
	s.must(s.say(0, func(w *protocol.Writer) { w.Bytes([]byte{byte(protocol.SvcUpdateColors), 1, 0xc4}) }))
	other := thing(2, 100, 0)
	other.Colormap = 2
	s.moment(1.1, 0.1, other)
	// Shade 2 of the shirt's row becomes shade 13 of row 12, which runs backwards.
	if id := s.scene().Models[0].Skin; s.library.Registry.Snapshot().Textures[id].Indexed[1] != 12*16+13 {
		t.Errorf("the skin is %v", s.library.Registry.Snapshot().Textures[id].Indexed)
	}
}

func TestAnExplosionLightsScorchesAndDiesDown(t *testing.T) {
	s := joined(t, "")
	s.console.Run("r_decals 1")
	s.must(s.say(0, func(w *protocol.Writer) {
		w.Bytes([]byte{byte(protocol.SvcTempEntity), protocol.TEExplosion})
		w.Point(geom.Vec3{100, 0, 24})
	}))
	s.moment(1.1, 0.1)
	// A sphere of 40 at a height of 24 cuts the floor in a disc of 32.
	if v := s.scene(); len(v.Particles) != 1024 || !near(v.Lights[0].Radius, 320) || len(v.Decals) != 2 || !near(max(v.Decals[0].Corners[0][1], -v.Decals[0].Corners[0][1]), 32) {
		t.Errorf("%d particles, lights %v, decals %v", len(v.Particles), v.Lights, v.Decals)
	}
	for i := range 9 {
		s.moment(1.2+0.1*float32(i), 0.1)
	}
	if v := s.scene(); len(v.Particles)+len(v.Lights) > 0 {
		t.Errorf("after a second: %d particles, lights %v", len(v.Particles), v.Lights)
	}
}

func TestTheWorldsKeysAndTheServerSetTheAtmosphere(t *testing.T) {
	s := joined(t, `"_fog" "0.1 1 0.2 0" "wateralpha" ".6" "_lavaalpha " "0.9"`)
	s.must(s.say(0, func(w *protocol.Writer) { w.Bytes([]byte("\x0c\x01az\x00\x0c\x02mo\x00")) }))
	s.moment(1.05, 0.05)
	v := s.scene()
	if v.Fog != (stream.Fog{Color: geom.Vec3{1, 0.2, 0}, Density: 0.1}) || v.LiquidAlpha != [4]float32{0.6, 1, 0.9, 1} {
		t.Errorf("fog %v, liquids %v", v.Fog, v.LiquidAlpha)
	}
	// Half way through a step, a flash has not begun, but a gentle change is half done.
	if v.Styles[0] != 1 || v.Styles[1] != 0 || !near(v.Styles[2], 13*22.0/256) {
		t.Errorf("styles %v", v.Styles[:3])
	}
	s.console.Run("fog 0.3 0.2")
	if s.moment(1.15, 0.1); !near(s.scene().Fog.Density, 0.2) {
		t.Errorf("half way through its fade the fog is %v", s.scene().Fog)
	}
}

func TestTheChaseCameraStopsAtWalls(t *testing.T) {
	s := joined(t, "")
	s.console.Run("chase_active 1")
	s.console.Run("chase_up -92") // from an eye at 46, the floor is half way
	s.moment(1.1, 0.1)
	if eye := s.scene().Camera.Origin; eye.Sub(geom.Vec3{-50, 0, 0}).Length() > 0.1 {
		t.Errorf("the eye is at %v", eye)
	}
}

func TestARecordingBegunInALevelPlaysBack(t *testing.T) {
	s := joined(t, "")
	s.must(s.say(0, func(w *protocol.Writer) { w.Bytes([]byte("\x0d\x01Ranger\x00")) }))
	s.must(s.StartRecording("mine.dem", -1))
	s.Controls.Angles[geom.Yaw] = 10
	for i := range 3 {
		s.moment(2+0.1*float32(i), 0.1, thing(3, 100+float32(i), 0))
	}
	s.Disconnect()
	s.must(s.PlayDemo("mine.dem", true))
	s.must(s.Update(Pace{}))
	s.must(s.Update(Pace{}))
	if v := s.scene(); v.Models[0].Origin[0] != 102 || v.Camera.Angles[geom.Yaw] != 10 || s.Players[1].Name != "Ranger" {
		t.Errorf("got %+v, seen from %v by %v", v.Models, v.Camera, s.Players)
	}
	if err := s.Update(Pace{}); !errors.Is(err, ErrEnded) {
		t.Errorf("at the end: %v", err)
	}
}

func TestARecordingBegunInALevelKeepsAllOfAModsStatsAndShading(t *testing.T) {
	const first, count = 32, 200 // together they are three times what a demo's message holds
	s, long := joined(t, ""), strings.Repeat("x", 1000)
	for n := first; n < first+count; n++ {
		s.must(s.say(0, func(w *protocol.Writer) {
			w.Svc(protocol.SvcStuffText)
			w.Text(fmt.Sprintf("//v_water 1\n//st %d 1.5\n//sts %[1]d %s\n%s", n, long, (&protocol.Shading{Range: 1}).Text(n)))
		}))
	}
	s.must(s.StartRecording("mine.dem", -1))
	s.moment(2, 0.1)
	s.moment(2.1, 0.1)
	s.Disconnect()
	s.must(s.PlayDemo("mine.dem", true))
	s.must(s.Update(Pace{}))
	const last = first + count - 1
	if len(s.level.shaded) != count || len(s.StatTexts) != count || s.StatTexts[last] != long || s.Stats[last] != 1 || s.StatFractions[last] != 0.5 {
		t.Errorf("%d shaded entities, %d texts, and a last stat of %d and %v", len(s.level.shaded), len(s.StatTexts), s.Stats[last], s.StatFractions[last])
	}
	if !s.level.submerged {
		t.Error("the player has come out of the mod's own water")
	}
}

func TestSeekingInADemoShowsTheShadingOfThatMoment(t *testing.T) {
	s := joined(t, "")
	s.must(s.StartRecording("mine.dem", -1))
	// Entity 2 has a lamp in the first three seconds, and entity 3 in the rest.
	lamp, none := &protocol.Shading{Lamp: "torch"}, &protocol.Shading{}
	news := map[int]string{0: lamp.Text(2), 30: none.Text(2) + lamp.Text(3)}
	for tenth := range 60 {
		s.must(s.say(0, func(w *protocol.Writer) { w.Svc(protocol.SvcStuffText); w.Text(news[tenth]) }))
		s.moment(2+float32(tenth)/10, 0.1)
	}
	s.Disconnect()
	s.must(s.PlayDemo("mine.dem", false))
	s.must(s.Update(Pace{}))
	for _, c := range []struct{ seconds, lit int }{{5, 3}, {1, 2}, {4, 3}, {2, 2}} {
		s.console.Run(fmt.Sprint("demo_seek ", c.seconds))
		s.must(s.Update(Pace{}))
		if shaded := s.level.shaded; len(shaded) != 1 || shaded[0].number != c.lit {
			t.Errorf("at %d seconds: %v", c.seconds, shaded)
		}
	}
}

// Limits: client.maxWaiting
func TestCommandsPastWhatAServerTakesAtOnceAreRefused(t *testing.T) {
	s := joined(t, "")
	s.link.reliable.Reset()
	said := s.console.Capture(func() {
		for range 9 {
			s.Forward("say " + strings.Repeat("x", 994))
		}
	})
	if s.link.reliable.Len() != 8000 || strings.Count(said, "too many commands") != 1 {
		t.Errorf("%d bytes are waiting, and it said %q", s.link.reliable.Len(), said)
	}
}

func TestAModelIsListedOnlyByItsWholeName(t *testing.T) {
	for list, want := range map[string]bool{"a.mdl": true, "b.mdl,a.mdl": true, "aa.mdl,a.mdl,b.mdl": true, "aa.mdl,a.mdl2": false, "": false} {
		if listed(list, "a.mdl") != want {
			t.Errorf("in %q: not %t", list, want)
		}
	}
}

func TestBadMessagesDisconnectWithTheCause(t *testing.T) {
	for message, cause := range map[string]string{
		"\x01\x63":         "server command 99, at byte 1 of 2: there is no such command",
		"\x07\x00":         "ends too soon",
		"\x0c\x40m\x00":    "light style 64",
		"\x0e\x02\x00\x00": "player 2 is past the server's 2",
		"\x81\x40\xff\xff": "entity 65535",
		"\x0b\x0f\x00\x00\x00\x01\x00\x00maps/gone.bsp\x00\x00\x00": "maps/gone.bsp",
	} {
		s := joined(t, "")
		testenv.WantError(t, s.say(0, func(w *protocol.Writer) { w.Bytes([]byte(message)) }), cause)
		if s.Phase != Disconnected || slices.ContainsFunc(s.library.Registry.Snapshot().Textures, func(t *stream.Texture) bool { return t != nil }) {
			t.Errorf("%q left the level loaded", message)
		}
	}
}

func TestGameLogicCanPutTheEyeUnderWater(t *testing.T) {
	s := joined(t, "")
	for _, state := range []string{"1", "0"} {
		s.must(s.say(0.01, func(w *protocol.Writer) {
			w.Svc(protocol.SvcStuffText)
			w.Text("//v_water " + state + "\n")
		}))
		if want := state == "1"; s.scene().Warp != want || s.Listener().Underwater != want {
			t.Errorf("v_water %s was not heeded", state)
		}
	}
}

func TestAMuzzleFlashIsSeenInAFrameOfTwoTicks(t *testing.T) {
	s := joined(t, "")
	tick := func(w *protocol.Writer, time float32, effects uint8) {
		w.Svc(protocol.SvcTime)
		w.Float(time)
		u := thing(2, 100, 0)
		u.Effects = effects
		w.Update(&u, &protocol.EntityState{Scale: protocol.ScaleOne})
	}
	s.must(s.say(0.03, func(w *protocol.Writer) {
		tick(w, 1.014, protocol.EffectMuzzleFlash)
		tick(w, 1.028, 0)
	}))
	during := len(s.scene().Lights)
	s.must(s.say(0.2, func(w *protocol.Writer) { tick(w, 1.228, 0) }))
	if after := len(s.scene().Lights); during != 1 || after != 0 {
		t.Errorf("%d lights, and later %d", during, after)
	}
}

func TestWithoutLerpmoveAMonsterBlendsLikeAnythingElse(t *testing.T) {
	s := joined(t, "")
	s.console.Run("r_lerpmove 0")
	from, to := thing(2, 100, 0), thing(2, 120, 0)
	from.Step, to.Step = true, true
	s.moment(1.1, 0.1, from)
	s.moment(1.2, 0.05, to)
	if x := s.scene().Models[0].Origin[0]; !near(x, 110) {
		t.Errorf("half way it is at %g", x)
	}
}

func TestATimeThatCanNeverComeIsAnError(t *testing.T) {
	testenv.WantError(t, joined(t, "").say(0, func(w *protocol.Writer) {
		w.Svc(protocol.SvcTime)
		w.Float(1e30)
	}), "the time is 1")
}

// The counts are QuakeSpasm's, whose timedemo leaves out the first frame, and the kills are from the data's notes.
func TestLibreQuakesDemosPlayToTheEnd(t *testing.T) {
	s := newStand(t, os.DirFS(testenv.LibreQuake(t)), "")
	for name, want := range map[string][2]int{"demo1.dem": {2844, 16}, "demo2.dem": {2845, 10}, "demo3.dem": {2830, 1}, "upstream_lqdm3.dem": {1232, 0}} {
		s.must(s.PlayDemo(name, true))
		got := [2]int{-1, 0}
		var err error
		for err = s.Update(Pace{}); err == nil; err = s.Update(Pace{}) {
			got = [2]int{got[0] + 1, int(s.Stats[protocol.StatMonsters])}
			s.scene()
		}
		if got != want || !errors.Is(err, ErrEnded) {
			t.Errorf("%s: frames and kills %v, want %v: %v", name, got, want, err)
		}
	}
}

func FuzzMessage(f *testing.F) {
	f.Add([]byte("\x07\x00\x00\x00\x40\x83\x24\x03\x02\x0f\x20\x03\x17\x05\x01\x00abcdefghijkl\x14\x02\x01\x00\x00abcdefghi\x09bf\n\x00"))
	s := newStand(f, tinyGame(f, ""), "")
	f.Fuzz(func(t *testing.T, message []byte) {
		s.tb = t
		s.join()
		err := s.say(0.05, func(w *protocol.Writer) { w.Bytes(message) })
		if s.scene(); err != nil && (s.Phase != Disconnected || strings.TrimSpace(err.Error()) == "") {
			t.Errorf("%v, in phase %d", err, s.Phase)
		}
	})
}
