package project

import (
	"bytes"
	"io"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/fsnotify/fsnotify"

	"github.com/temblor-engine/temblor/internal/testenv"
)

// Or to undo that save would seem to change nothing, and what the step made of it would stay.
func TestAStepVouchesForNoVersionOfAFileThatIsSavedWhileItRuns(t *testing.T) {
	p := &Project{Dir: t.TempDir(), Out: io.Discard}
	file := filepath.Join(p.Dir, "source")
	for saves, vouches := range map[string]bool{"": true, "edited": false} {
		if err := os.WriteFile(file, []byte("first"), 0o644); err != nil {
			t.Fatal(err)
		}
		s := step{inputs: []string{file}, run: func(target) (products, error) {
			if saves == "" {
				return nil, nil
			}
			return nil, os.WriteFile(file, []byte(saves), 0o644)
		}}
		if _, sum, err := p.run(s, target{}); err != nil || (sum != "") != vouches {
			t.Errorf("saving %q: the sum is %q, and the error %v", saves, sum, err)
		}
	}
}

// reloads counts the times that a watch has the game load its files again.
type reloads struct{ atomic.Int32 }

func (r *reloads) Write(command []byte) (int, error) {
	if bytes.HasPrefix(command, []byte("host_reload")) {
		r.Add(1)
	}
	return len(command), nil
}

func TestAWatchFollowsWhateverQuakeCIncludes(t *testing.T) {
	t.Chdir(t.TempDir())
	save := func(name, text string) {
		if err := writeIfChanged(name, []byte(text)); err != nil {
			t.Fatal(err)
		}
	}
	save("game/qc/progs.src", "progs.dat a.qc")
	save("game/qc/a.qc", "var float speed = 0;")
	save("shared/tuning.inc", "#define SPEED 1")
	p, err := Open("game", io.Discard, io.Discard)
	if err != nil {
		t.Fatal(err)
	}
	events, err := fsnotify.NewWatcher()
	if err != nil {
		t.Fatal(err)
	}
	defer events.Close()
	var told reloads
	w := &watch{Project: p, live: "live", console: &told, stamps: map[string]string{}, sums: map[string]string{}, failures: map[string]string{}}
	w.rebuild()
	if _, ran := w.rebuild(); ran || len(w.failures) > 0 {
		t.Fatalf("with no change, it ran: %t; the errors are %v", ran, w.failures)
	}
	// Only the build that this causes learns of the other folder.
	save("game/qc/a.qc", "#include \"../../shared/tuning.inc\"\nvar float speed = SPEED;")
	ended := make(chan error)
	var loop sync.WaitGroup
	loop.Go(func() { _ = w.loop(t.Context(), events, ended) })
	defer loop.Wait()
	defer close(ended)
	testenv.Await(t, "the build with the include", func() bool { return told.Load() >= 1 })
	testenv.Await(t, "a watch on its folder", func() bool { return slices.Contains(events.WatchList(), "shared") })
	before, _ := os.ReadFile("live/progs.dat")
	save("shared/tuning.inc", "#define SPEED 20")
	testenv.Await(t, "a build with the new speed", func() bool {
		after, err := os.ReadFile("live/progs.dat")
		return err == nil && !bytes.Equal(after, before)
	})
}
