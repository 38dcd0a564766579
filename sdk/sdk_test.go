package sdk_test

import (
	"image/color"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"testing/fstest"

	"github.com/temblor-engine/temblor/internal/compile/build"
	"github.com/temblor-engine/temblor/internal/compile/diag"
	"github.com/temblor-engine/temblor/internal/gpudev/gputest"
	"github.com/temblor-engine/temblor/internal/parity"
	"github.com/temblor-engine/temblor/internal/testenv"
	"github.com/temblor-engine/temblor/sdk"
	"github.com/temblor-engine/temblor/sdk/draw2d"
	"github.com/temblor-engine/temblor/sdk/quake"
)

type transcript struct {
	sync.Mutex
	text strings.Builder
}

func (s *transcript) Write(p []byte) (int, error) {
	s.Lock()
	defer s.Unlock()
	return s.text.Write(p)
}

// run returns what the engine printed.
func run(t *testing.T, c sdk.Config, line string, options ...sdk.Option) (string, error) {
	t.Helper()
	if c.Builtin = true; c.UserDir == "" {
		c.UserDir = t.TempDir()
	}
	var out transcript
	err := sdk.Run(c, append(options, sdk.Headless(), sdk.Output(&out), sdk.Args(strings.Fields("-renderer none "+line)...))...)
	return out.text.String(), err
}

func wantSaid(t *testing.T, said string, err error, words ...string) {
	t.Helper()
	for _, word := range words {
		if err != nil || !strings.Contains(said, word) {
			t.Errorf("error %v, or %q is not in:\n%s", err, word, said)
		}
	}
}

func TestZeroConfigIsStockQuake(t *testing.T) {
	said, err := run(t, sdk.Config{}, "+skill +deathmatch +coop +teamplay +game +quit")
	wantSaid(t, said, err, `"skill" is "1"`, `"deathmatch" is "0"`, `"coop" is "0"`, `"teamplay" is "0"`, `"game" is "builtin"`)
}

func TestConfigGivesDefaultsThatThePlayerCanChange(t *testing.T) {
	c := sdk.Config{Name: "My Game", UserDir: t.TempDir(), Skill: sdk.Easy, Deathmatch: 2, Teamplay: 1, Registered: true}
	said, err := run(t, c, "+maxplayers 4 +skill +deathmatch +teamplay 2 +teamplay +registered +quit")
	wantSaid(t, said, err, `"skill" is "0"`, `"deathmatch" is "2"`, `"teamplay" is "2"`, `"registered" is "1"`)
	if _, err := os.Stat(filepath.Join(c.UserDir, "my_game", "config.cfg")); err != nil {
		t.Error(err)
	}
}

func TestFaultsInAProgramAreNamedBeforeItStarts(t *testing.T) {
	setup := func(f func(*sdk.Engine)) []sdk.Option { return []sdk.Option{sdk.Setup(f)} }
	for words, c := range map[string]struct {
		sdk.Config
		options []sdk.Option
	}{
		"Data needs a Name":               {Config: sdk.Config{Data: fstest.MapFS{}}},
		`no label "Begin"`:                {Config: sdk.Config{Labels: map[string]string{"Begin": "Go"}}},
		"Skill is 3":                      {Config: sdk.Config{Skill: 3}},
		"cannot both be set":              {Config: sdk.Config{Coop: 1, Deathmatch: 1}},
		"a cvar called skill":             {options: setup(func(e *sdk.Engine) { e.AddCommand("skill", "", nil) })},
		"it is not one word":              {options: setup(func(e *sdk.Engine) { e.AddCvar("two words", "", "") })},
		"uniform amount is not in Params": {options: setup(func(e *sdk.Engine) { e.AddEffect(sdk.Effect{Name: "fade", WGSL: fade}) })},
		"there is no cvar r_fade": {options: setup(func(e *sdk.Engine) {
			e.AddEffect(sdk.Effect{Name: "fade", WGSL: fade, Params: map[string]string{"amount": "$r_fade"}})
		})},
		"fade.wgsl:1":            {options: setup(func(e *sdk.Engine) { e.AddEffect(sdk.Effect{Name: "fade", WGSL: "void main() {}"}) })},
		"cannot pass a []string": {options: setup(func(e *sdk.Engine) { e.AddBuiltin("split", strings.Fields) })},
	} {
		if _, err := run(t, c.Config, "+quit", c.options...); err == nil || !strings.Contains(err.Error(), words) {
			t.Errorf("got %v, want %q", err, words)
		}
	}
}

func TestGameLogicCallsAGoBuiltin(t *testing.T) {
	var messages diag.List
	programs := build.Source{Dir: "testdata", File: "game.qc"}.Compile(build.Options{}, &messages)
	if programs == nil {
		t.Fatal(messages.Err())
	}
	c := sdk.Config{Name: "native", Data: fstest.MapFS{"progs.dat": {Data: programs[0].Data}}}
	said, err := run(t, c, "+developer 1 +map start +quit", sdk.Setup(func(e *sdk.Engine) {
		e.AddBuiltin("repeat", func(s string, n int, v quake.Vec3) string { return strings.Repeat(s, n+int(v.Z)) + "\n" })
	}))
	wantSaid(t, said, err, "hohoho\n")

	levels := 0
	_, err = run(t, c, "-benchmark +map start", sdk.Setup(func(e *sdk.Engine) {
		e.AddBuiltin("repeat", func(string, int, quake.Vec3) string {
			if levels++; levels < 40 {
				e.Exec("restart")
			} else {
				e.Exec("quit")
			}
			return ""
		})
	}))
	testenv.WantError(t, err, "game logic has asked for more than 32 levels")
}

const fade = `
var color: texture_2d<f32>;
var<uniform> amount: f32;
@fragment fn main(@builtin(position) at: vec4f) -> @location(0) vec4f { return textureLoad(color, vec2i(at.xy), 0) * 0.0 + amount; }`

// shot returns the colour of a pixel of a screenshot.
func shot(t *testing.T, path string, x, y int) color.Color {
	t.Helper()
	picture, err := parity.LoadPicture(path)
	if err != nil {
		t.Fatal(err)
	}
	return picture.At(x, y)
}

func TestAnEffectIsDrawnWithItsCvarWhateverFilesTheGameHas(t *testing.T) {
	gputest.Open(t) // or skips
	c := sdk.Config{Name: "mine", UserDir: t.TempDir(), Data: fstest.MapFS{"materials/fade.mtr": {}, "glprogs/fade.wgsl": {}}}
	said, err := run(t, c, "-renderer gpu -width 320 -height 200 +gamma 1 +contrast 1 +r_fade 0.2 +screenshot faded +quit", sdk.Setup(func(e *sdk.Engine) {
		e.AddCvar("r_fade", "0", "")
		e.AddEffect(sdk.Effect{Name: "fade", At: sdk.AfterScreen, If: "$r_fade > 0", WGSL: fade, Params: map[string]string{"amount": "$r_fade"}})
	}))
	wantSaid(t, said, err, "Wrote faded.png")
	if got := shot(t, filepath.Join(c.UserDir, "mine", "faded.png"), 99, 99); got != (color.RGBA{51, 51, 51, 255}) {
		t.Errorf("the picture is %v, not a fifth of white:\n%s", got, said)
	}
}

func TestAProgramDrawsOverTheGameAndIsToldOfLateMistakes(t *testing.T) {
	c := sdk.Config{UserDir: t.TempDir()}
	// Joining a level takes some ticks, in which a fast machine draws any number of frames unless each is made a tick.
	const line = "-renderer soft -width 320 -height 200 +gamma 1 +contrast 1 +host_framerate 0.02 +map start"
	said, err := run(t, c, line, sdk.Setup(func(e *sdk.Engine) {
		frames := 0
		e.Draw2D(func(c *draw2d.Context) {
			c.Fill(draw2d.Rect{Max: draw2d.Vec2{320, 200}}, draw2d.Color{0, 0, 200, 255})
			if frames++; frames == 30 {
				e.AddCvar("skill", "", "")
				e.Printf("time has passed: %t\n", e.Seconds() > 0)
				e.Exec("screenshot blue; quit")
			}
		})
	}))
	wantSaid(t, said, err, "time has passed: true", "a cvar called skill")
	if got := shot(t, filepath.Join(c.UserDir, "builtin", "blue.png"), 40, 130); got != (color.RGBA{0, 0, 200, 255}) {
		t.Errorf("the picture is %v, not blue:\n%s", got, said)
	}
}
