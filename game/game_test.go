package game

import (
	"io/fs"
	"testing"
	"testing/fstest"

	"github.com/temblor-engine/temblor/internal/format/bsp"
	"github.com/temblor-engine/temblor/internal/format/lit"
)

func TestFilesBehaveAsAFileSystem(t *testing.T) {
	sky, err := fs.Sub(Files(), "gfx/env")
	if err == nil {
		err = fstest.TestFS(sky, "dusk_up.jpg")
	}
	if err != nil {
		t.Fatal(err)
	}
}

// Reading checks a file against the CRC that it had before it was thinned.
func TestEveryFileUnpacksAsItWasBuilt(t *testing.T) {
	files := Files()
	err := fs.WalkDir(files, ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			_, err = fs.ReadFile(files, name)
		}
		return err
	})
	if err != nil {
		t.Error(err)
	}
}

func TestLevelsComeWithTheirColouredLight(t *testing.T) {
	for _, name := range []string{"start", "e1m1", "e1m2", "dm1"} {
		data, err := fs.ReadFile(Files(), "maps/"+name+".bsp")
		if err != nil {
			t.Fatal(err)
		}
		level, err := bsp.Decode(name, data)
		if err != nil {
			t.Fatal(err)
		}
		if data, err = fs.ReadFile(Files(), "maps/"+name+".lit"); err == nil {
			_, err = lit.Decode(name, data, len(level.Lighting))
		}
		if err != nil {
			t.Error(err)
		}
	}
}

func TestLogicBringsNoArtIntoAnotherGame(t *testing.T) {
	for name, want := range map[string]bool{"progs.dat": true, "gfx/palette.lmp": false, "quake.rc": false} {
		if _, err := fs.Stat(Logic(), name); (err == nil) != want {
			t.Errorf("%s: %v", name, err)
		}
	}
}
