package project

import (
	"io"
	"os"
	"path/filepath"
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
