package host

import (
	"context"
	"encoding/json"
	"image/png"
	"io"
	"os"
	"path/filepath"
	"runtime/debug"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/temblor-engine/temblor/internal/client"
	"github.com/temblor-engine/temblor/internal/console"
	"github.com/temblor-engine/temblor/internal/platform"
	"github.com/temblor-engine/temblor/internal/protocol"
	"github.com/temblor-engine/temblor/internal/testenv"
)

func TestFlagsAndCommandsMixInAnyOrder(t *testing.T) {
	o, err := ParseArgs([]string{"+setpos", "-8", "-.5", "+3", "-game", "b", "-dedicated", "-HIPNOTIC", "+name", "a b;quit", "-heapsize", "9", "-game", "c"})
	if err != nil || o.Script != "setpos -8 -.5 +3\nname \"a b;quit\"\n" || !slices.Equal(o.Mods, []string{"hipnotic", "b", "c"}) || o.Dedicated != 8 {
		t.Errorf("got %+v, %v", o, err)
	}
	for line, cause := range map[string]string{
		"-width": "needs W", "-width 12": "from 320", "-window yes": `"yes"`, "-protocol 16": "protocol 16", "-frob": "-frob", "e1m1": "neither",
	} {
		_, err := ParseArgs(strings.Fields(line))
		testenv.WantError(t, err, cause)
	}
}

func TestExitStatus(t *testing.T) {
	base := install(t)
	for line, want := range map[string]struct {
		status int
		says   string
	}{
		"-help": {0, "-basedir DIR"}, "-frob": {2, "-help"}, "-dedicated -noudp +echo hi +quit +echo no": {0, "hi"},
		"-headless -basedir " + t.TempDir(): {1, "LibreQuake"}, "-headless -game nope": {1, "no such folder"},
		"-headless -benchmark +timedemo none": {1, "none.dem"},
	} {
		var out transcript
		args := append([]string{"-basedir", base, "-userdir", t.TempDir()}, strings.Fields(line)...)
		if got := Main(context.Background(), args, strings.NewReader(""), &out, &out); got != want.status || !strings.Contains(out.String(), want.says) || strings.Contains(out.String(), "no \n") {
			t.Errorf("%s: status %d:\n%s", line, got, &out)
		}
	}
}

func TestEveryCommandAndVariableExplainsItself(t *testing.T) {
	e := launch(t, install(t))
	_, names := e.Console.Complete("")
	for _, name := range names {
		if help, ok := e.Console.Help(name); ok && len(help) < 5 {
			t.Errorf("%s has the help %q", name, help)
		}
	}
	if strings.Contains(e.out.String(), "Unknown command") || len(names) < 200 {
		t.Errorf("%d names, and at the start:\n%s", len(names), &e.out)
	}
}

func TestTheGameRunsTheSameAtAnyFrameRate(t *testing.T) {
	base := install(t)
	var ends []float32
	for _, fps := range []int{8, 72, 250} {
		e := launch(t, base)
		e.play("map cf_yard")
		e.Console.Append("+forward\n")
		for range fps / 2 {
			e.Frame(1 / float64(fps))
		}
		ends = append(ends, e.origin()[0])
	}
	// Half a second at no more than 320 units a second.
	if gone := ends[0] + 1400; len(slices.Compact(ends)) != 1 || gone < 120 || gone > 160 {
		t.Errorf("ended at %v", ends)
	}
}

func TestHostFramerateSetsTheVeryFirstTick(t *testing.T) {
	e := launch(t, install(t), "-dedicated", "2", "-noudp", "+host_framerate", "0.25", "+map", "cf_cell")
	if got := e.session.World().Time(); got < 1.449 || got > 1.451 { // a level settles at 1.2
		t.Errorf("the time is %g", got)
	}
}

func TestSavingLoadingAndChangingLevel(t *testing.T) {
	e := launch(t, install(t))
	e.play("map cf_yard")
	e.run("give h 37", 2)
	saved := e.origin()
	e.run("save mine; +forward", 20)
	if e.play("-forward; load MINE"); e.origin() != saved {
		t.Errorf("saved at %v, loaded at %v", saved, e.origin())
	}
	e.play("changelevel cf_cell")
	if c := e.Client(); c.MapName != "cf_cell" || c.Stats[protocol.StatHealth] != 37 {
		t.Errorf("on %s with %d health", c.MapName, c.Stats[protocol.StatHealth])
	}
	if e.session.listener != nil {
		t.Error("single player opened a socket")
	}
}

func TestBadContentEndsTheLevelAtMostAndIsNamed(t *testing.T) {
	base := install(t)
	put(t, base, "id1/maps/cut.bsp", get(t, base, "id1/maps/cf_cell.bsp")[:300])
	put(t, base, "id1/cut.sav", "5\ncomment\n1\n")
	put(t, base, "id1/cut.dem", "-1\n\x09\x00\x00\x00")
	put(t, base, "id1/wide.cfg", "\xff\xfee\x00")
	e := launch(t, base)
	for script, want := range map[string]struct {
		says   string
		goesOn bool
	}{
		"map cut": {"maps/cut.bsp", true}, "changelevel gone": {"maps/gone.bsp", true}, "load cut": {"cut.sav", true},
		"playdemo gone": {"gone.dem", true}, "save ../../out": {"not a path inside", true}, "game nope": {"nope", true},
		"exec wide.cfg": {"UTF-16", true}, "playdemo cut": {"cut.dem: the message at offset 3", false}, "impulse 13": {"PlayerPostThink", false},
	} {
		e.play("map cf_cell")
		e.run(script, 3)
		if e.wantSaid(want.says); (e.Client().Phase == client.Playing) != want.goesOn || e.quit {
			t.Errorf("after %q the phase is %d", script, e.Client().Phase)
		}
	}
}

func TestSettingsSurviveARestartButFlagsWin(t *testing.T) {
	base := install(t)
	put(t, base, "id1/ironwail.cfg", "sensitivity 7\r\nvid_width 999\r\n")
	first := launch(t, base)
	first.run(`bind x "say a; b"; fov 110`, 1)
	first.stop()
	put(t, base, "id1/ironwail.cfg", "sensitivity 8\n")
	again := launch(t, base)
	again.run("bind x; fov; sensitivity; vid_width", 1)
	again.wantSaid(`say a; b`, `"fov" is "110"`, `"sensitivity" is "7"`, `"vid_width" is "320"`)
}

func TestAModThatNeverReadsTheConfigDoesNotOverwriteIt(t *testing.T) {
	base := install(t)
	put(t, base, "mod/quake.rc", "stuffcmds")
	put(t, base, "user/mod/config.cfg", "fov 120\n")
	e := launch(t, base)
	e.run("game mod", 2)
	if e.stop(); get(t, base, "user/mod/config.cfg") != "fov 120\n" || !strings.Contains(get(t, base, "user/id1/config.cfg"), "+forward") {
		t.Error("the wrong config was written")
	}
}

func TestScreenshotsAreNamedAsAsked(t *testing.T) {
	base := install(t)
	e := launch(t, base, "-renderer", "gpu")
	e.play("map cf_cell")
	if e.player.video.renderer.ring == nil {
		testenv.Missing(t, "a Vulkan driver (Debian package mesa-vulkan-drivers)")
	}
	e.run("screenshot view; screenshot; screenshot; screenshot tga; screenshot sub/a.jpg 50; quit", 1)
	e.stop()
	for _, name := range []string{"temblor0000.png", "temblor0001.png", "temblor0000.tga", "sub/a.jpg"} {
		get(t, base, "user/id1/"+name)
	}
	if config, err := png.DecodeConfig(strings.NewReader(get(t, base, "user/id1/view.png"))); config.Width != 320 || config.Height != 200 {
		t.Errorf("got %+v, %v", config, err)
	}
}

func TestReplayedInputRepeatsEveryFrame(t *testing.T) {
	base, dir := install(t), t.TempDir()
	path := func(name string) string { return filepath.Join(dir, name) }
	live := launch(t, base, "+map", "cf_yard", "-recordinput", path("input"), "-dumpstate", path("live"))
	live.Inject(platform.Event{Kind: platform.EventKeyDown, Key: 'w'})
	for i := range 40 {
		live.Inject(platform.Event{Kind: platform.EventMouseMotion, X: float32(i)})
		live.Frame(0.003 * float64(1+i%7))
	}
	moved := live.origin()
	live.stop()
	if err := os.RemoveAll(filepath.Join(base, "user")); err != nil {
		t.Fatal(err)
	}

	replay := launch(t, base, "+map", "cf_yard", "-replayinput", path("input"), "-dumpstate", path("replay"))
	for replay.Frame(99) {
	}
	replay.stop()
	want := get(t, dir, "live")
	if get(t, dir, "replay") != want || strings.Count(want, "\n") != 41 || !strings.Contains(want, `"luck"`) || moved[1] >= -800 {
		t.Errorf("the replay differs, or the player, who ended at %v, did not turn right", moved)
	}
}

func TestADemoOfOursPlaysAsManyFramesAsWereRecorded(t *testing.T) {
	e := launch(t, install(t), "-benchmark")
	e.play("map cf_yard")
	e.run("record mine", 31)
	e.run("stop; timedemo mine", 32)
	// As in QuakeSpasm, the first frame takes two messages and is not counted.
	if e.wantSaid("29 frames"); !e.quit {
		t.Error("-benchmark did not quit")
	}
}

func TestAClientJoinsADedicatedServerOverUDPOnEachProtocol(t *testing.T) {
	base := install(t)
	for _, version := range []string{"15", "666", "999"} {
		server := launch(t, base, "-dedicated", "2", "-ip", "127.0.0.1", "-port", "0", "-protocol", version, "+map", "cf_yard")
		player := launch(t, base, "+connect", server.session.listener.Address().String())
		until := func(what string, done func() bool) {
			for deadline := time.Now().Add(30 * time.Second); !done(); time.Sleep(time.Millisecond) {
				if server.Frame(TickSeconds); !player.Frame(TickSeconds) || time.Now().After(deadline) {
					t.Fatalf("protocol %s: never %s:\n%s\n%s", version, what, &server.out, &player.out)
				}
			}
		}
		on := func(name string) func() bool {
			return func() bool { return player.Client().Phase == client.Playing && player.Client().MapName == name }
		}
		until("joined", on("cf_yard"))
		player.Console.Append("+forward\n")
		until("moved", func() bool { return server.origin()[0] > -1350 })
		server.Console.Append("changelevel cf_cell\n")
		until("changed level", on("cf_cell"))
		player.wantSaid("Using protocol " + version)
	}
}

func TestALogOnStandardOutputHoldsOnlyRecords(t *testing.T) {
	var stdout, stderr transcript
	args := []string{"-basedir", install(t), "-userdir", t.TempDir(), "-dedicated", "-noudp", "-log", "-", "+map", "cf_cell"}
	if status := Main(context.Background(), args, strings.NewReader("say hello\nquit\n"), &stdout, &stderr); status != 0 || !strings.Contains(stderr.String(), "hello") {
		t.Fatalf("status %d:\n%s", status, &stderr)
	}
	var events []string
	for line := range strings.Lines(stdout.String()) {
		var record struct{ Msg string }
		if err := json.Unmarshal([]byte(line), &record); err != nil {
			t.Fatalf("%q: %v", line, err)
		}
		events = append(events, record.Msg)
	}
	if !slices.Equal(events, []string{"level", "say", "exit"}) {
		t.Errorf("logged %q", events)
	}
}

func TestAServerTakesAnyScriptOnStandardInput(t *testing.T) {
	var out transcript
	log := &console.New(&out).Log
	long := "echo " + strings.Repeat("x", 100_000)
	lines := readLines(strings.NewReader("\ufeffstatus\r\n"+long+"\nquit\n"+strings.Repeat("x", console.MaxBuffered+1)), log)
	testenv.Await(t, "the refusal of an endless line", func() bool { return strings.Contains(out.String(), "read no further") })
	if len(lines) != 3 || <-lines != "status" || <-lines != long || <-lines != "quit" {
		t.Error("the three lines before it did not come as they were written")
	}
}

func TestADedicatedServerCollectsSoonerUnlessTheUserHasChosen(t *testing.T) {
	defer debug.SetGCPercent(debug.SetGCPercent(77))
	for gogc, want := range map[string]int{"": 10, "77": 77} {
		t.Setenv("GOGC", gogc)
		var during int
		o := Options{Builtin: true, UserDir: t.TempDir(), Dedicated: 1, NoUDP: true, Script: "quit\n"}
		o.Mod.Setup = func(*Host) error { during = debug.SetGCPercent(77); debug.SetGCPercent(during); return nil }
		err := RunProgram(t.Context(), o, strings.NewReader(""), io.Discard, io.Discard)
		if after := debug.SetGCPercent(77); err != nil || during != want || after != 77 {
			t.Errorf("with GOGC=%q: %d%% as it ran and %d%% afterwards; %v", gogc, during, after, err)
		}
	}
}
