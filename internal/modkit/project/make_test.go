package project

import (
	"io"
	"os"
	"path/filepath"
	"slices"
	"testing"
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

func TestAWatchFollowsWhateverQuakeCIncludes(t *testing.T) {
	t.Chdir(t.TempDir())
	save := func(name, text string) {
		if err := writeIfChanged(name, []byte(text)); err != nil {
			t.Fatal(err)
		}
	}
	save("game/qc/progs.src", "progs.dat a.qc")
	save("game/qc/a.qc", "#include \"../../shared/tuning.inc\"\nvar float speed = SPEED;")
	save("shared/tuning.inc", "#define SPEED 1")
	p, err := Open("game", io.Discard, io.Discard)
	if err != nil {
		t.Fatal(err)
	}
	w := &watch{Project: p, live: "live", stamps: map[string]string{}, sums: map[string]string{}, failures: map[string]string{}}
	w.rebuild()
	w.rebuild() // as the loop does at its start
	if _, ran := w.rebuild(); ran || len(w.failures) > 0 {
		t.Fatalf("with no change, it ran: %t; the errors are %v", ran, w.failures)
	}
	save("shared/tuning.inc", "#define SPEED 20")
	if written, _ := w.rebuild(); !slices.Contains(written, "progs.dat") {
		t.Errorf("after a change it wrote %q", written)
	}
}
