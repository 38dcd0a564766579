package host

import (
	"encoding/binary"
	"image"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/temblor-engine/temblor/internal/client"
	"github.com/temblor-engine/temblor/internal/compile/build"
	"github.com/temblor-engine/temblor/internal/compile/diag"
	"github.com/temblor-engine/temblor/internal/geom"
	"github.com/temblor-engine/temblor/internal/netchan/badlink"
	"github.com/temblor-engine/temblor/internal/platform"
	"github.com/temblor-engine/temblor/internal/protocol"
	"github.com/temblor-engine/temblor/internal/render/stream"
)

func compileQC(t *testing.T, dir, file string, defines ...string) []build.Program {
	t.Helper()
	var messages diag.List
	programs := build.Source{Dir: dir, File: file}.Compile(build.Options{Defines: defines}, &messages)
	if err := messages.Err(); err != nil {
		t.Fatal(err)
	}
	return programs
}

func withCSProgs(t *testing.T, data []byte) *engine {
	t.Helper()
	base := install(t)
	put(t, base, "id1/csprogs.dat", string(data))
	e := launch(t, base, "-width", "640", "-height", "400")
	e.play("con_notifytime 0; scr_conspeed 1000000; map cf_cell")
	return e
}

// picture records a frame, as the host does when it has a renderer.
func (e *engine) picture() *stream.Frame {
	f := &stream.Frame{Width: 640, Height: 400}
	e.player.record(f, e.clock.now)
	return f
}

// magenta returns the pixels that the test's logic has filled, and the number of other things drawn.
func magenta(f *stream.Frame) (filled image.Rectangle, others int) {
	for _, q := range f.Overlay.Quads {
		if q.Color != (stream.Color{255, 0, 255, 255}) {
			others++
			continue
		}
		edge := func(axis int, side float32) int { return int(q.Center[axis] + side*q.Size[axis]/2 + 0.5) }
		filled = image.Rect(edge(0, -1), edge(1, -1), edge(0, 1), edge(1, 1))
	}
	return filled, others
}

func TestAModsHUDTakesTheStockOnesPlace(t *testing.T) {
	e := withCSProgs(t, compileQC(t, "testdata", "hud.qc")[0].Data)
	e.run("scr_sbarscale 2; hud_width 30", 1)
	// The screen is 320 by 200 units, and the bar's lowest 5 are clipped.
	if filled, others := magenta(e.picture()); filled != image.Rect(580, 360, 640, 390) || others != 0 {
		t.Errorf("the bar is at %v, with %d other things", filled, others)
	}
	var w protocol.Writer
	w.Svc(protocol.SvcStuffText)
	w.Text("//st 40 2.5\n//st 41 83886081\n//sts 42 \"a title\"\n") // 5<<24 + 1, which no float holds
	e.tell(w.Data)
	e.run("name Ranger; wait; wait; report all", 5)
	e.run("map cf_cell", 20)
	e.wantSaid("init Temblor ' 32.0  20.0   0.0'", "report all: 100   2.5 5 a title Ranger 48", "shutdown")

	e.play("cl_nocsqc 1; map cf_cell")
	if filled, others := magenta(e.picture()); !filled.Empty() || others == 0 || e.Console.Command("report") != nil {
		t.Errorf("with cl_nocsqc the bar is at %v, with %d other things", filled, others)
	}
}

// tell has game logic write a message to the player, a byte at a time.
func (e *engine) tell(message []byte) {
	e.t.Helper()
	m := e.session.World().VM
	for _, b := range message {
		m.GlobalWords().SetFloat(4, float32(b))
		if err := m.Run(m.Function("tell_all")); err != nil {
			e.t.Fatal(err)
		}
	}
	e.run("", 2)
}

func TestABrokenCSProgsLeavesTheStockHUDAndOneMessage(t *testing.T) {
	good := compileQC(t, "testdata", "hud.qc")[0].Data
	with := func(offset int, word uint32) []byte {
		data := slices.Clone(good)
		binary.LittleEndian.PutUint32(data[offset:], word)
		return data
	}
	for _, c := range []struct {
		data          []byte
		script, cause string
	}{
		{good[:len(good)/2], "", "csprogs.dat: "},
		{with(0, 7), "", "version"},
		{with(4, 1234), "", "checksum 1234"},
		{compileQC(t, "testdata", "game.qc")[0].Data, "", "has no CSQC_DrawHud"},
		{good, "hud_fault 1", "builtin absent (#9000)"},
		{good, "hud_fault 2", "things in one frame"},
	} {
		e := withCSProgs(t, c.data)
		for range 2 {
			e.play(c.script + "; map cf_cell")
			if filled, others := magenta(e.picture()); !filled.Empty() || others == 0 {
				t.Errorf("%s: the bar is at %v, with %d other things", c.cause, filled, others)
			}
		}
		if e.wantSaid(c.cause); strings.Count(e.out.String(), "using the stock HUD") != 1 {
			t.Errorf("%s: not one message in:\n%s", c.cause, &e.out)
		}
	}
}

func TestLogicThatTakesEveryKeyLeavesAWayOut(t *testing.T) {
	e := withCSProgs(t, compileQC(t, "testdata", "hud.qc")[0].Data)
	e.run("bind mouse2 \"echo pressed\"; bind ` toggleconsole", 1)
	press := func(key platform.Key) {
		e.Inject(platform.Event{Kind: platform.EventKeyDown, Key: key}, platform.Event{Kind: platform.EventKeyUp, Key: key})
		e.run("", 2)
	}
	press(platform.Mouse2)
	press(platform.KeyEscape)
	if e.wantSaid("input 0 513", "input 1 513", "input 0 27"); strings.Contains(e.out.String(), "pressed") || !e.player.ui.GameHasInput() {
		t.Errorf("the engine also had the keys:\n%s", &e.out)
	}
	if press('`'); e.player.ui.GameHasInput() {
		t.Error("the console did not open")
	}
}

func TestLogicWithFTEQWsDefinitionsComposesTheView(t *testing.T) {
	data := compileQC(t, "testdata", "hud.qc", "FULL")[0].Data
	binary.LittleEndian.PutUint32(data[4:], 22390)
	e := withCSProgs(t, data)
	e.run("scr_sbarscale 2", 1)
	f := e.picture()
	// Looking north with 90 degrees, what is 50 east and 100 ahead is three quarters of the way across.
	e.wantSaid("seen at '170.0  60.0 100.0', back ' 50.0 100.0  50.0', floor 1\n")
	s := &f.Scene
	if filled, others := magenta(f); filled != image.Rect(0, 0, 16, 16) || others != 0 || s.Viewport != image.Rect(40, 20, 440, 220) ||
		s.Camera.Origin != (geom.Vec3{0, 0, 50}) || s.Camera.FovY != 90 || len(s.Models) != 1 || s.Models[0].Origin != (geom.Vec3{50, 100, 50}) {
		t.Errorf("filled %v with %d others; viewport %v, camera %+v, models %+v", filled, others, s.Viewport, s.Camera, s.Models)
	}
}

// jetPacks returns a match of the example, on open ground.
func jetPacks(t *testing.T, link *badlink.Link) *match {
	base := install(t)
	for _, program := range compileQC(t, "../../examples/csqc/qc", "progs.src") {
		put(t, base, "id1/"+filepath.Base(program.Path), string(program.Data))
	}
	put(t, base, "id1/progs/quaddama.mdl", get(t, base, "id1/progs/player.mdl"))
	put(t, base, "id1/maps/cf_yard.ent", `{ "classname" "worldspawn" } { "classname" "info_player_start" "origin" "-1200 -800 30" }`)
	return &match{launch(t, base, "-dedicated", "4", "-noudp", "+map", "cf_yard"), base, link, nil}
}

func TestTheExamplesJetPackIsPredictedOnAPoorLink(t *testing.T) {
	m := jetPacks(t, badlink.Poor())
	p := m.join()
	// Each move is shown at once. Later the server runs it, and must come to the same place.
	shown, server := map[int]geom.Vec3{}, m.session.World().Edicts[1].V
	var ran []geom.Vec3
	var lag int
	for _, keys := range []string{"+forward; +jump", "+left", "-jump", "-forward; +moveright; +jump", "-left; -jump", "-moveright"} {
		p.do(keys)
		m.run(50, func() {
			p.Frame(0) // with no part of the next move, which is a guess
			confirmed, pending := p.Client().Moves()
			shown[pending], lag = p.picture().Scene.Camera.Origin.Sub(geom.Vec3{2: 22}), max(lag, pending-confirmed)
			ran = append(ran, server.Origin)
		})
	}
	m.run(50, func() { ran = append(ran, server.Origin) })
	misses, top := 0, float32(0)
	for _, at := range shown {
		if top = max(top, at[2]); !slices.ContainsFunc(ran, func(truth geom.Vec3) bool { return truth.Sub(at).Length() < 0.01 }) {
			misses++
		}
	}
	// A jump alone reaches 70. The server sometimes runs two moves in a tick, and the place between is not seen here.
	if t.Logf("%d of %d places were not the server's; up to %d moves were run again", misses, len(shown), lag); misses > len(shown)/20 || top < 150 || lag < 10 {
		t.Errorf("the player rose to %g\n%s", top, &p.out)
	}
}

func TestTheExamplesCoinsEventsAndKeyWorkAndAreRecorded(t *testing.T) {
	m := jetPacks(t, badlink.Poor())
	p := m.join()
	around := func(e *engine) (models int) { // half of the coins are behind the player
		for _, yaw := range []float32{45, 135, 225, 315} {
			e.Client().Controls.Angles = geom.Vec3{0, yaw, 0}
			m.run(1)
			models += len(e.picture().Scene.Models)
		}
		e.Client().Controls.Angles = geom.Vec3{}
		return models
	}
	if models := around(p); models < 12 {
		t.Errorf("%d coins are seen", models)
	}
	p.do("record coins; +forward")
	burst, player := false, m.session.World().Edicts[1].V
	m.run(120, func() { burst = burst || len(p.picture().Scene.Particles) == 60 })
	if player.Frags != 1 || !burst {
		t.Errorf("the score is %v, and the event was seen: %v", player.Frags, burst)
	}
	p.do("-forward; bind h kill")
	m.run(40)
	p.Inject(platform.Event{Kind: platform.EventKeyDown, Key: 'h'})
	if m.run(150); player.Origin.Sub(geom.Vec3{-1200, -800, 24}).Length() > 1 {
		t.Errorf("after the key the player is at %v", player.Origin)
	}
	live := len(p.picture().Scene.Models)
	p.run("stop; playdemo coins", 200)
	p.run("demo_seek 0.5; wait; demo_seek 4", 5)
	if got := len(p.picture().Scene.Models); got != live || live == 0 || !p.Client().Demo || strings.Contains(p.out.String(), "stock HUD") {
		t.Errorf("the demo shows %d coins, and the game did %d\n%s", got, live, &p.out)
	}
}

func TestAClientWithoutTheLogicSeesOrdinaryEntities(t *testing.T) {
	m := jetPacks(t, &badlink.Link{})
	with, without := m.join(), m.join("+cl_nocsqc", "1")
	for _, c := range []struct {
		*engine
		want int
	}{{with, 1}, {without, 2}} {
		if players := strings.Count(c.Console.Capture(func() { c.Console.Run("entities") }), "player.mdl"); players != c.want {
			t.Errorf("%d ordinary players are described, not %d", players, c.want)
		}
	}
}

func TestAFrameOfTheExampleAllocatesNothing(t *testing.T) {
	e := launch(t, jetPacks(t, nil).base)
	r := &e.player.video.renderer
	r.stop()
	r.ring = stream.NewRing(func() (stream.Consumer, error) { return discard{}, nil })
	e.play("map cf_yard")
	e.run("+jump; +left", 300)
	if allocs := testing.AllocsPerRun(50, func() { e.Frame(TickSeconds) }); allocs > 0 {
		t.Errorf("%g allocations a frame", allocs)
	}
}

func TestTheReReleasesMessagesAreReadToTheirEnds(t *testing.T) {
	base := install(t)
	put(t, base, "id1/localization/loc_english.txt", "won = \"{1} beat {0}\"\nred = \"Red\"")
	e := launch(t, base)
	e.play("map cf_cell")
	e.tell([]byte("\x2e\x00\x90\x01" + "\x2f\x00\x01\x02\x03\x04\x05\x06\x07\x08" + "\x30\x00\xc8\x01\x00" + "\x33\x81\x01" + "\x36\x37" +
		"\x32\x81\x01" + "\x01" + "\x00" + // deathmatch and nostep are a byte each
		"\x31\x03\x00$won\x00$red\x00Blue\x00" + "\x39\x01Pick\x00$red\x00\x65" + "\x09ctfscores 15 30 34\n\x00"))
	want := client.Flags{Known: true, Teams: [2]client.Team{{Score: 15, Carried: true}, {Score: 30, Dropped: true}}}
	if e.wantSaid("Blue beat Red"); e.Client().CenterText != "Pick\nRed" || e.Client().Flags != want {
		t.Errorf("the prompt is %q and the flags %+v\n%s", e.Client().CenterText, e.Client().Flags, &e.out)
	}
}

func TestASaveOfTheReReleaseChangesToItsGame(t *testing.T) {
	base := install(t)
	put(t, base, "hipnotic/progs.dat", get(t, base, "id1/progs.dat"))
	e := launch(t, base)
	e.play("map cf_cell")
	e.run("give h 55; wait; save old", 3)
	for _, game := range []string{"hipnotic", "mg1"} {
		put(t, base, "user/id1/"+game+".sav", "6\n"+game+get(t, base, "user/id1/old.sav")[1:])
	}
	e.play("load mg1")
	e.wantSaid(`mg1.sav: it is for the game "mg1", which is not installed`)
	if e.play("give h 9; load hipnotic"); !e.files.HasGame("hipnotic") || e.Client().Stats[protocol.StatHealth] != 55 {
		t.Errorf("the games are %q, and the health %d", e.files.Games(), e.Client().Stats[protocol.StatHealth])
	}
}
