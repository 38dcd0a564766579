package atomicfile

import (
	"os"
	"path/filepath"
	"testing"
)

func TestTheOldFileStandsUntilCommit(t *testing.T) {
	dir := t.TempDir()
	path := filepath.Join(dir, "quick.sav")
	holds := func(want string) {
		t.Helper()
		if got, err := os.ReadFile(path); string(got) != want {
			t.Fatalf("holds %q (%v), want %q", got, err, want)
		}
	}
	if err := Write(path, []byte("old")); err != nil {
		t.Fatal(err)
	}
	f, err := Create(path)
	if err != nil {
		t.Fatal(err)
	}
	if _, err := f.WriteString("half"); err != nil {
		t.Fatal(err)
	}
	holds("old")
	f.Discard()
	holds("old")
	if err := Write(path, []byte("new")); err != nil {
		t.Fatal(err)
	}
	holds("new")
	if left, _ := os.ReadDir(dir); len(left) != 1 {
		t.Errorf("left behind: %v", left)
	}
}
