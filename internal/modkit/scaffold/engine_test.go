package scaffold

import (
	"errors"
	"os"
	"path/filepath"
	"testing"
)

func TestTheEnginesPathHoldsHoweverTheGamesFolderIsEntered(t *testing.T) {
	root := t.TempDir()
	engine, deep, link := filepath.Join(root, "engine"), filepath.Join(root, "far", "away"), filepath.Join(root, "link")
	if err := errors.Join(os.Mkdir(engine, 0o755), os.MkdirAll(deep, 0o755)); err != nil {
		t.Fatal(err)
	}
	if err := os.Symlink(deep, link); err != nil {
		t.Skip(err)
	}
	for parent, want := range map[string]string{deep: "../../../engine", link: engine} {
		if got := way(filepath.Join(parent, "game"), engine); got != want {
			t.Errorf("from %s: got %s, want %s", parent, got, want)
		}
	}
}
