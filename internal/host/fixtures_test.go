package host

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/temblor-engine/temblor/internal/client"
	"github.com/temblor-engine/temblor/internal/format/srcmap"
	"github.com/temblor-engine/temblor/internal/protocol"
)

// Version 0.1 wrote the files in this folder, and players have others like them. Never make them
// again: if a test of one fails, so do theirs. On the built-in game's first level, at skill 2, the
// player was given 73 health and 41 shells and walked to x = -856.
const released = "testdata/0.1"

func launchWithReleasedFiles(t *testing.T) (e *engine, folder string) {
	t.Helper()
	base := t.TempDir()
	folder = filepath.Join(base, "user", "builtin")
	if err := os.CopyFS(folder, os.DirFS(released+"/player")); err != nil {
		t.Fatal(err)
	}
	return launch(t, base, "-builtin", "-width", "1280", "-height", "720", "+disconnect"), folder
}

func (e *engine) wantTheWalksEnd() {
	e.t.Helper()
	c := e.Client()
	if c.MapName != "start" || c.Stats[protocol.StatHealth] != 73 || c.Stats[protocol.StatShells] != 41 {
		e.t.Errorf("on %q with %v health and %v shells", c.MapName, c.Stats[protocol.StatHealth], c.Stats[protocol.StatShells])
	}
	e.run("viewpos", 1)
	e.wantSaid("Viewpos: (-856 0 24)")
	if said := e.out.String(); strings.Contains(said, "Warning") || strings.Contains(said, "Error") || strings.Contains(said, "Unknown") {
		e.t.Errorf("it complained:\n%s", said)
	}
}

func TestAReleasedSaveStillLoads(t *testing.T) {
	e, _ := launchWithReleasedFiles(t)
	e.play("load walk")
	e.wantTheWalksEnd()
	if skill := e.session.World().Skill; skill != 2 {
		t.Errorf("skill %d", skill)
	}
}

func TestAReleasedDemoStillPlays(t *testing.T) {
	e, _ := launchWithReleasedFiles(t)
	e.run("playdemo walk", 100)
	e.wantTheWalksEnd()
	if e.run("", 30); e.Client().Phase != client.Disconnected || strings.Contains(e.out.String(), "Error") {
		t.Errorf("it did not end cleanly:\n%s", &e.out)
	}
}

func TestEveryLineOfAReleasedConfigStillHolds(t *testing.T) {
	e, folder := launchWithReleasedFiles(t)
	e.run("writeconfig again", 1)
	// Settings that this version does not know come after a blank line.
	understood, _, _ := strings.Cut(get(t, folder, "again.cfg"), "\n\n// These have no effect")
	for line := range strings.Lines(get(t, released, "player/config.cfg")) {
		if !strings.HasPrefix(line, "//") && !strings.Contains(understood+"\n", line) {
			t.Errorf("lost: %s", line)
		}
	}
	if got := e.Console.Var("sensitivity").Float(); got != 4.5 {
		t.Errorf("sensitivity %v", got)
	}
}

func TestAReleasedSourceMapStillLeadsToItsSource(t *testing.T) {
	m, err := srcmap.Decode("progs.dat.map", []byte(get(t, released, "progs.dat.map")), []byte(get(t, released, "progs.dat")))
	if err != nil {
		t.Fatal(err)
	}
	file, line, _ := m.Line(2)
	locals := m.Func(1).LocalsAt(line)
	if file != "count.qc" || line != 6 || len(locals) != 2 || locals[1].Name != "before" || m.Edited(file, []byte(get(t, released, file))) {
		t.Errorf("statement 2 is at %s:%d, with %+v", file, line, locals)
	}
}
