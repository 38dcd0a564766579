package playtest

import (
	"compress/gzip"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/temblor-engine/temblor/game"
	"github.com/temblor-engine/temblor/internal/client"
	"github.com/temblor-engine/temblor/internal/host"
	"github.com/temblor-engine/temblor/internal/platform"
	"github.com/temblor-engine/temblor/internal/testenv"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// recording unpacks a level's input, and returns its path.
func recording(t *testing.T, level string) string {
	packed, err := os.Open("testdata/" + level + ".input.gz")
	must(t, err)
	defer packed.Close()
	r, err := gzip.NewReader(packed)
	must(t, err)
	input, err := io.ReadAll(r)
	must(t, err)
	if strings.Contains(string(input), `"lines"`) {
		t.Error("the recording has console commands in it")
	}
	path := filepath.Join(t.TempDir(), level)
	must(t, os.WriteFile(path, input, 0o644))
	return path
}

func quiet(t *testing.T, console string) {
	t.Helper()
	for line := range strings.Lines(console) {
		for _, complaint := range []string{"error", "warning", "not exist", "unknown", "fell out", "in wall", "no spawn function"} {
			if strings.Contains(strings.ToLower(line), complaint) {
				t.Errorf("the console says: %s", line)
			}
		}
	}
}

func TestRecordedInputFinishesEachLevel(t *testing.T) {
	for level, next := range map[string]string{"start": "e1m1", "e1m1": "e1m2", "e1m2": "start"} {
		t.Run(level, func(t *testing.T) {
			t.Parallel()
			var console strings.Builder
			session, err := Start(level, &console, "-builtin", "-userdir", t.TempDir(), "-replayinput", recording(t, level))
			must(t, err)
			result, err := session.Watch()
			if err != nil {
				t.Fatalf("%v\nIf the engine was meant to play differently, record again: go generate ./game", err)
			}
			if result.Next != next {
				t.Errorf("led to %s, not %s", result.Next, next)
			}
			if ended := strings.Contains(result.Finale, "the ground turns over"); ended != (next == "start") {
				t.Errorf("the finale was %q", result.Finale)
			}
			quiet(t, console.String())
		})
	}
}

// engine starts one with no picture, and runs it for a second.
func engine(t *testing.T, console io.Writer, flags ...string) *host.Host {
	options, err := host.ParseArgs(append(strings.Fields("-headless -renderer none -noudp -width 320 -height 200"), flags...))
	must(t, err)
	h, err := host.New(options, console)
	must(t, err)
	h.Start(nil)
	second(h)
	return h
}

func second(h *host.Host) {
	for range 72 {
		h.Frame(host.TickSeconds)
	}
}

func TestNewGameStartsFromTheMenuOverTheDemo(t *testing.T) {
	var console strings.Builder
	user := t.TempDir()
	h := engine(t, &console, "-builtin", "-userdir", user)
	if c := h.Client(); !c.Demo || c.Phase != client.Playing {
		t.Errorf("no demo is playing:\n%s", &console)
	}
	for range 3 {
		if !h.Server().Active() {
			(&hands{host: h}).tap(platform.KeyEnter)
			second(h)
		}
	}
	if got := h.Server().Status().Map; got != "start" {
		t.Errorf("the level is %q", got)
	}
	must(t, h.Close())
	quiet(t, console.String())
	if written, _ := fs.Glob(os.DirFS(user), "*/*.cfg"); len(written) != 1 || filepath.Dir(written[0]) != "builtin" {
		t.Errorf("the user's files are %v", written)
	}
}

func TestEveryLevelSpawnsCleanlyInEveryMode(t *testing.T) {
	for _, mode := range []string{"+skill 0", "+skill 2", "-listen 4 +coop 1", "-listen 4 +deathmatch 1"} {
		var console strings.Builder
		h := engine(t, &console, append(strings.Fields(mode+" +developer 1 +cl_startdemos 0 -builtin -userdir"), t.TempDir())...)
		for _, level := range []string{"e1m1", "e1m2", "dm1"} {
			h.Console.Append("map " + level + "\n")
			if second(h); h.Server().Status().Map != level || h.Client().Phase != client.Playing {
				t.Errorf("%s: %s did not start", mode, level)
			}
		}
		must(t, h.Close())
		quiet(t, console.String())
	}
}

func TestDataWithNoLogicBorrowsOursAndSaysSo(t *testing.T) {
	const notice = "built-in logic"
	var console strings.Builder
	user := t.TempDir()
	h := engine(t, &console, "-basedir", testenv.LibreQuake(t), "-userdir", user, "+map", "lq_e1m1")
	if !h.Server().Active() || !strings.Contains(console.String(), notice) {
		t.Errorf("the console says:\n%s", &console)
	}
	must(t, h.Close())

	progs, err := fs.ReadFile(game.Logic(), "progs.dat")
	must(t, err)
	must(t, os.WriteFile(filepath.Join(user, "id1", "progs.dat"), progs, 0o644))
	console.Reset()
	must(t, engine(t, &console, "-basedir", testenv.LibreQuake(t), "-userdir", user, "+cl_startdemos", "0").Close())
	if strings.Contains(console.String(), notice) {
		t.Error("a game with its own logic got the notice")
	}
}
