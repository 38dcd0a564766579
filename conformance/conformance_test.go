// Package conformance checks that the server behaves bit for bit like
// QuakeSpasm, which recorded the expected files. See README.md.
package conformance

import (
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/temblor-engine/temblor/internal/audio"
	"github.com/temblor-engine/temblor/internal/client"
	"github.com/temblor-engine/temblor/internal/netchan"
	"github.com/temblor-engine/temblor/internal/protocol"
	"github.com/temblor-engine/temblor/internal/server"
	"github.com/temblor-engine/temblor/internal/server/servertest"
)

// The settings that the expected files were recorded with, as far as they matter to the results.
const (
	serverSettings = "deathmatch 0; developer 1; host_framerate 0.0138889"
	clientSettings = "cl_alwaysrun 0; cl_forwardspeed 400; cl_backspeed 400; cl_sidespeed 350; cl_upspeed 200;" +
		"cl_movespeedkey 2; cl_rollangle 2; cl_rollspeed 200; v_centerspeed 0; lookspring 0"
	maxFrames = 20000
)

// probe is what the //! lines of a source say.
type probe struct {
	mapName  string
	settings []string
	listen   bool
	failure  *regexp.Regexp // nil unless it ends in a run-time error
}

func read(t *testing.T, name string) []byte {
	t.Helper()
	data, err := os.ReadFile(name)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func parseProbe(source string) probe {
	p := probe{mapName: "cf_yard"}
	for _, line := range regexp.MustCompile(`(?m)^//! (\w+) *(.*)$`).FindAllStringSubmatch(source, -1) {
		switch key, value := line[1], line[2]; key {
		case "map":
			p.mapName = value
		case "cfg":
			p.settings = append(p.settings, value)
		case "listen":
			p.listen = true
		case "error":
			p.failure = regexp.MustCompile("(?i)" + value)
		}
	}
	return p
}

func gameFiles(t *testing.T, program string) map[string][]byte {
	t.Helper()
	files := map[string][]byte{"progs.dat": read(t, program)}
	game := os.DirFS("testdata/game")
	err := fs.WalkDir(game, ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			files[name], err = fs.ReadFile(game, name)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return files
}

// play runs a probe until it quits, with the real client if it needs a player.
func (p probe) play(g *servertest.Game) error {
	settings := serverSettings
	var player *client.Client
	if p.listen {
		mixer := audio.New(g.Console, g.Library.Files)
		mixer.Disable()
		player, settings = client.New(g.Console, g.Library, mixer), settings+";"+clientSettings
	}
	if err := g.Execute(strings.Join(append([]string{settings}, append(p.settings, "map "+p.mapName)...), "\n")); err != nil {
		return err
	}
	if p.listen {
		own, theirs := netchan.Loopback()
		player.Connect(own)
		if err := g.Server.Accept(theirs); err != nil {
			return err
		}
	}
	for frame := 0; frame < maxFrames && !g.Quit; frame++ {
		if err := runFrame(g, player); err != nil {
			return err
		}
	}
	return nil
}

func runFrame(g *servertest.Game, player *client.Client) error {
	if player == nil {
		return g.Tick()
	}
	if err := g.Execute(""); err != nil {
		return err
	}
	seconds := g.Console.Var("host_framerate").Float()
	player.Look(seconds)
	if err := player.Send(); err != nil {
		return err
	}
	if err := g.Step(); err != nil {
		return err
	}
	return player.Update(client.Pace{Seconds: float64(seconds), Lockstep: true})
}

func TestProbesPrintWhatQuakeSpasmPrints(t *testing.T) {
	sources, _ := filepath.Glob("testdata/*.qc")
	if len(sources) == 0 {
		t.Fatal("testdata has no probes")
	}
	for _, source := range sources {
		stem := strings.TrimSuffix(source, ".qc")
		t.Run(filepath.Base(stem), func(t *testing.T) {
			t.Parallel()
			p := parseProbe(string(read(t, source)))
			var output strings.Builder
			opts := server.Options{Protocol: protocol.FitzQuake}
			if !p.listen {
				opts.Dedicated, opts.MaxClients = true, 2
			}
			g, err := servertest.New(servertest.Config{Files: gameFiles(t, stem+".dat"), Output: &output, Options: opts})
			if err != nil {
				t.Fatal(err)
			}
			switch err := p.play(g); {
			case p.failure == nil && err != nil:
				t.Error(err)
			case p.failure != nil && (err == nil || !p.failure.MatchString(err.Error())):
				t.Errorf("the error is %v, which does not match %v", err, p.failure)
			}
			compare(t, tagged(output.String()), strings.Split(strings.TrimSuffix(string(read(t, stem+".expected")), "\n"), "\n"))
		})
	}
}

func tagged(output string) (lines []string) {
	for line := range strings.Lines(output) {
		if _, text, ok := strings.Cut(line, "@@ "); ok {
			lines = append(lines, strings.TrimRight(text, " \n"))
		}
	}
	return lines
}

func compare(t *testing.T, got, want []string) {
	t.Helper()
	got, want = append(got, "(no more lines)"), append(want, "(no more lines)")
	for i := range min(len(got), len(want)) {
		if got[i] != want[i] {
			t.Fatalf("line %d of %d\nexpected: %s\ngot:      %s", i+1, len(want)-1, want[i], got[i])
		}
	}
}
