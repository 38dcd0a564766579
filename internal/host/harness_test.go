package host

import (
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/temblor-engine/temblor/internal/client"
	"github.com/temblor-engine/temblor/internal/compile/diag"
	"github.com/temblor-engine/temblor/internal/compile/emit"
	"github.com/temblor-engine/temblor/internal/compile/quakec"
	"github.com/temblor-engine/temblor/internal/compile/quakec/parser"
	"github.com/temblor-engine/temblor/internal/geom"
)

// install returns a base directory with the conformance suite's maps and art, and the logic in testdata.
func install(t *testing.T) string {
	t.Helper()
	base := t.TempDir()
	if err := os.CopyFS(filepath.Join(base, "id1"), os.DirFS("../../conformance/testdata/game")); err != nil {
		t.Fatal(err)
	}
	var messages diag.List
	unit := quakec.Compile(parser.Dir("testdata"), "game.qc", nil, &messages)
	if unit.IR == nil {
		t.Fatal(messages)
	}
	out, err := emit.Emit(unit.IR, emit.Options{})
	if err != nil {
		t.Fatal(err)
	}
	put(t, base, "id1/progs.dat", string(out.Data))
	return base
}

func put(t *testing.T, dir, name, contents string) {
	t.Helper()
	path := filepath.Join(dir, name)
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(contents), 0o644); err != nil {
		t.Fatal(err)
	}
}

func get(t *testing.T, dir, name string) string {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(dir, name))
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

// transcript is what a host has printed, from any of its goroutines.
type transcript struct {
	mu   sync.Mutex
	text strings.Builder
}

func (s *transcript) Write(p []byte) (int, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.text.Write(p)
}

func (s *transcript) String() string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.text.String()
}

// An engine is a host whose frames the test runs.
type engine struct {
	*Host
	t    *testing.T
	out  transcript
	stop func()
}

// launch starts an engine whose user directory is base/user.
func launch(t *testing.T, base string, args ...string) *engine {
	t.Helper()
	o, err := ParseArgs(append([]string{"-basedir", base, "-userdir", filepath.Join(base, "user"), "-headless", "-renderer", "none", "-width", "320", "-height", "200"}, args...))
	if err != nil {
		t.Fatal(err)
	}
	e := &engine{t: t}
	if e.Host, err = New(o, &e.out); err != nil {
		t.Fatal(err)
	}
	e.stop = sync.OnceFunc(func() {
		if err := e.Close(); err != nil {
			t.Error(err)
		}
	})
	t.Cleanup(func() { e.stop() })
	e.Start(nil)
	e.Frame(TickSeconds)
	return e
}

// run queues a script, and runs that many ticks.
func (e *engine) run(script string, ticks int) {
	e.Console.Append(script + "\n")
	for range ticks {
		e.Frame(TickSeconds)
	}
}

// play runs a script that starts a level, until the player is in it and has landed.
func (e *engine) play(script string) {
	e.t.Helper()
	if e.run(script, 20); e.Client().Phase != client.Playing {
		e.t.Fatalf("not playing after %q:\n%s", script, &e.out)
	}
}

func (e *engine) origin() geom.Vec3 { return e.session.World().Edicts[1].V.Origin }

func (e *engine) wantSaid(words ...string) {
	e.t.Helper()
	for _, word := range words {
		if !strings.Contains(e.out.String(), word) {
			e.t.Errorf("%q is not in:\n%s", word, &e.out)
		}
	}
}
