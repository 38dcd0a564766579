package host

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/temblor-engine/temblor/internal/console"
	"github.com/temblor-engine/temblor/internal/platform"
)

// want checks variables and binds, given as "fov=90" and "bind w=+forward".
func (e *engine) want(when string, pairs ...string) {
	e.t.Helper()
	for _, pair := range pairs {
		question, want, _ := strings.Cut(pair, "=")
		answer := e.Console.Capture(func() { e.Console.Run(question) })
		if got := append(strings.Split(answer, `"`), "", "")[3]; got != want {
			e.t.Errorf("%s: %s is %q, want %q", when, question, got, want)
		}
	}
}

func TestAModBorrowsWhatThePlayerHasNotChosenAndNothingElse(t *testing.T) {
	base := install(t)
	put(t, base, "mod/default.cfg", "unbindall\nbind w +lookup\nbind z +lookdown\nbind f \"impulse 40\"\nviewsize 100\nsensitivity 9\n")
	put(t, base, "mod/quake.rc", `exec default.cfg; exec config.cfg; exec autoexec.cfg; stuffcmds
		alias setup "fov 60; crosshair 1; r_wateralpha 0.5"; setup; bind x kill; bind h "impulse 50"; sv_gravity 100`)
	put(t, base, "mod/autoexec.cfg", "volume 0.1; bind x +use")
	first := launch(t, base)
	first.run(`fov 110; sensitivity 5; volume 0.4; crosshair 1; crosshair 0; bind x "say hi"; game mod`, 2)
	inMod := []string{
		"fov=110", "sensitivity=5", "crosshair=0", "viewsize=110", "bind w=+forward", "bind z=", // the player's
		"r_wateralpha=0.5", "sv_gravity=100", "bind f=impulse 40", "bind h=impulse 50", // the mod's
		"volume=0.1", "bind x=+use", // the player's for this mod
	}
	first.want("in the mod", inMod...)
	first.run("cl_bob 0; bind q +jump; saved1 7", 1)
	first.stop()

	again := launch(t, base, "-game", "mod")
	again.want("in the mod again", append(inMod, "cl_bob=0", "bind q=+jump", "saved1=7")...)
	again.run("game id1", 2)
	again.want("out of the mod", "fov=110", "cl_bob=0", "bind q=+jump", "r_wateralpha=1", "sv_gravity=800", "bind f=", "volume=0.4", "bind x=say hi", "saved1=0")
	again.run("game mod", 2)
	again.run("r_wateralpha 0.5; resetcfg; exec default.cfg", 1)
	again.want("after a reset", "fov=90", "bind q=", "bind w=+forward", "bind f=impulse 40", "saved1=7")
	if _, err := os.Stat(filepath.Join(base, "user/mod/config.cfg")); err == nil {
		t.Error("the mod has a config of its own")
	}
}

func TestAnotherEnginesConfigIsUnderstoodAndLeftAlone(t *testing.T) {
	const crlf = "\ufeffunbindall\r\nbind \"SEMICOLON\" \"+jump\"\r\nbind \"LTRIGGER_ALT\" \"impulse 7\"\r\n\r\nFOV \"105\"\r\n" +
		"gl_triplebuffer \"0\"\r\ngyro_mode \"3\"\r\njoy_invert \"1\"\r\njoy_deadzone \"0.3\"\r\nsaved2 \"4\"\r\nvid_restart\r\n+mlook"
	for name, end := range map[string]string{"id1/ironwail.cfg": "\r\n", "id1/config.cfg": "\n", "id1/Config.CFG": "\r"} {
		theirs := strings.ReplaceAll(crlf, "\r\n", end)
		base := install(t)
		put(t, base, name, theirs)
		for range 2 {
			e := launch(t, base)
			e.want(name, "fov=105", "joy_invert=1", "joy_deadzone_move=0.3", "saved2=4", "bind SEMICOLON=+jump", "bind LTRIGGER_ALT=impulse 7", "bind w=")
			if e.stop(); strings.Contains(e.out.String(), "Unknown") || get(t, base, name) != theirs {
				t.Errorf("%s was changed, or not understood:\n%s", name, &e.out)
			}
			if ours := get(t, base, "user/id1/config.cfg"); strings.Count(ours, "gyro_mode \"3\"\n") != 1 {
				t.Errorf("%s: a setting was lost:\n%s", name, ours)
			}
		}
	}
}

func TestAConfigThatCannotBeReadIsNotReplaced(t *testing.T) {
	const wide = "\xff\xfef\x00o\x00v\x00"
	base := install(t)
	put(t, base, "user/id1/config.cfg", wide)
	e := launch(t, base)
	if e.stop(); get(t, base, "user/id1/config.cfg") != wide {
		t.Error("it was replaced")
	}
	e.wantSaid("UTF-16")
}

// A setting that a menu changes but the config forgets is the commonest complaint about an engine's options.
func TestEverySettingInTheMenusIsKept(t *testing.T) {
	e := launch(t, install(t))
	before := map[string]string{}
	for _, v := range e.Console.Vars() {
		before[v.Name] = v.String()
	}
	pad := e.plugIn()
	for _, page := range []string{"menu_options", "menu_video", "menu_graphics", "menu_interface", "menu_game", "menu_gamepad", "menu_comfort"} {
		e.run(page, 1)
		for range 24 {
			pad.press(platform.PadLeft, platform.PadDown)
		}
	}
	changed := 0
	for _, v := range e.Console.Vars() {
		if v.String() != before[v.Name] {
			if changed++; v.Flags&console.Archive == 0 {
				t.Errorf("%s is not kept", v.Name)
			}
		}
	}
	if changed < 30 || strings.Contains(e.out.String(), "Unknown") {
		t.Errorf("%d settings changed:\n%s", changed, &e.out)
	}
}

func TestModsAreListedWithTheirTitles(t *testing.T) {
	base := install(t)
	put(t, base, "id1/mapdb.json", `{"episodes": [{"dir": "other", "name": "Not it"}, {"dir": "b", "name": "From the base"}]}`)
	put(t, base, "a/progs.dat", "")
	put(t, base, "a/DESCRIPT.ION", "\ufeff\r\n  Café Noir \r\nmore")
	put(t, base, "b/maps/b.bsp", "")
	put(t, base, "user/c/c.pk3", zipped(t, "mapdb.json", `{"episodes": [{"dir": "renamed", "name": "Its own"}]}`))
	put(t, base, "rogue/progs.dat", "")
	e := launch(t, base, "+mods")
	if got := strings.Join(strings.Fields(e.out.String()), " "); !strings.Contains(got, "a Cafe Noir b From the base c Its own id1 Quake rogue Dissolution of Eternity") {
		t.Errorf("got:\n%s", &e.out)
	}
}

func TestWithNoUserDirTheOtherEnginesHomeFolderIsLookedIn(t *testing.T) {
	base, home := install(t), t.TempDir()
	for _, name := range []string{"HOME", "USERPROFILE", "AppData", "XDG_DATA_HOME"} {
		t.Setenv(name, home)
	}
	put(t, home, ".quakespasm/id1/config.cfg", "fov 100\n")
	put(t, home, ".ironwail/.original/id1/ironwail.cfg", "fov 105\n")
	launch(t, base).want("with -userdir", "fov=90")
	launch(t, base, "-userdir", "").want("without", "fov=105")
}

func FuzzSetting(f *testing.F) {
	f.Add("seta gyro_mode \"2; quit\" // why\r\n")
	f.Fuzz(func(t *testing.T, text string) {
		for line := range configLines([]byte(text)) {
			name, value, ok := setting(line)
			if again, _, stays := setting(name + " " + console.Quote(value)); ok && (!stays || again != name) {
				t.Errorf("%q cannot be written back", line)
			}
		}
	})
}

func TestWhatGameLogicSetsLastsOnlyAsLongAsItsGame(t *testing.T) {
	base := install(t)
	put(t, base, "mod/readme.txt", "")
	e := launch(t, base, "-game", "mod")
	e.play("fov 100; map cf_cell")
	e.run("impulse 62", 2)
	e.run("sensitivity 4; impulse 62", 3)
	e.want("in the game", "fov=70", "cl_bob=0.5", "bind w=+use")
	e.stop()
	launch(t, base).want("afterwards", "fov=100", "cl_bob=0.02", "bind w=+forward", "sensitivity=4", "mods_own=1")
}
