package parity

import (
	"os"
	"path/filepath"
	"testing"
)

func FuzzADumpEqualsItself(f *testing.F) {
	f.Add([]byte(`{"frame":1,"server":{"edicts":[{"origin":[0,1.5,2],"classname":"a"},null]}}` + "\n{}\n"))
	path := filepath.Join(f.TempDir(), "dump")
	f.Fuzz(func(t *testing.T, dump []byte) {
		if err := os.WriteFile(path, dump, 0o600); err != nil {
			t.Fatal(err)
		}
		_, _ = HashState(path)
		if line, differences, err := DiffStates(path, path, 0); err == nil && len(differences) > 0 {
			t.Errorf("line %d: %v", line, differences)
		}
	})
}
