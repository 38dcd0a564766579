package vfs

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"testing/fstest"

	"github.com/temblor-engine/temblor/internal/format/pak"
	"github.com/temblor-engine/temblor/internal/testenv"
)

// archiveOf returns a PAK file in which each of the names holds the label.
func archiveOf(t *testing.T, label string, names ...string) *fstest.MapFile {
	files := map[string][]byte{}
	for _, name := range names {
		files[name] = []byte(label)
	}
	data, err := pak.Encode(files)
	if err != nil {
		t.Fatal(err)
	}
	return &fstest.MapFile{Data: data}
}

func mount(t *testing.T) (f *FS, userDir string) {
	loose := func(label string) *fstest.MapFile { return &fstest.MapFile{Data: []byte(label)} }
	userDir = filepath.Join(t.TempDir(), "user")
	f, err := Mount(Options{
		BaseName: "quake", UserDir: userDir, Mods: []string{"Low", "top"},
		Engine: fstest.MapFS{"c": loose("engine"), "d": loose("engine")},
		Base: fstest.MapFS{
			"secret": loose("outside"), "ID1/a": loose("loose"), "ID1/b": loose("loose"), "ID1/Maps/E1M1.BSP": loose("loose"),
			"ID1/PAK0.PAK": archiveOf(t, "pak0", "b", "c", "d", `Maps\Start.bsp`),
			"ID1/pak1.pak": archiveOf(t, "pak1", "d", "e"),
			"ID1/pak3.pak": archiveOf(t, "past the gap", "a"),
			"low/pak0.pak": archiveOf(t, "low", "e", "f"), "top/f": loose("top"),
		},
	})
	if err != nil {
		t.Fatal(err)
	}
	return f, userDir
}

func TestTheTopmostFileWinsInAnyCase(t *testing.T) {
	f, _ := mount(t)
	for name, want := range map[string]string{
		"a": "loose", "B": "pak0", "c": "engine", "d": "pak1", "e": "low", "f": "top",
		`maps\e1m1.bsp`: "loose", "MAPS//start.bsp": "pak0", "maps/../a": "loose",
	} {
		if got, err := f.Read(name); string(got.Data) != want {
			t.Errorf("%s is from %q (%v), want %q", name, got.Data, err, want)
		}
	}
	if rank, _ := f.Find("e"); rank != 1 {
		t.Errorf("the lower mod has rank %d", rank)
	}
	if got := f.List("maps", ".bsp"); !slices.Equal(got, []string{"e1m1", "start"}) {
		t.Errorf("listed %q", got)
	}
}

func TestNoNameLeadsOutOfTheGame(t *testing.T) {
	f, userDir := mount(t)
	for _, name := range []string{"../secret", `..\secret`, "maps/../../secret", "/secret", "c:secret", "..", ""} {
		if _, err := f.Read(name); !errors.Is(err, fs.ErrNotExist) {
			t.Errorf("reading %q: %v", name, err)
		}
		testenv.WantError(t, f.Write(name, nil), "not a path inside")
	}
	if made, _ := os.ReadDir(filepath.Dir(userDir)); len(made) > 0 {
		t.Errorf("made %v", made)
	}
}

func TestThePlayersFilesGoOnTopOfTheTopGame(t *testing.T) {
	f, userDir := mount(t)
	if err := f.Write("f", []byte("mine")); err != nil {
		t.Fatal(err)
	}
	onDisk, _ := os.ReadFile(filepath.Join(userDir, "top", "f"))
	if got, err := f.ReadSaved("F"); string(got) != "mine" || string(onDisk) != "mine" {
		t.Errorf("read %q (%v); on disk %q", got, err, onDisk)
	}
	if _, err := f.ReadSaved("e"); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("another game's save: %v", err)
	}
}

func TestWritingInAnotherCaseReplacesTheFile(t *testing.T) {
	f, _ := mount(t)
	if err := errors.Join(f.Write("quick.sav", []byte("old")), f.Write("Quick.sav", []byte("new"))); err != nil {
		t.Fatal(err)
	}
	if got, err := f.ReadSaved("quick.sav"); string(got) != "new" {
		t.Errorf("read %q, %v", got, err)
	}
}

func TestABadSearchPathLeavesTheOldOne(t *testing.T) {
	f, _ := mount(t)
	base := fstest.MapFS{"id1/a": {}, "broken/pak0.pak": {Data: []byte("PK\x03\x04")}}
	for mod, cause := range map[string]string{"missing": "no such folder", "../id1": "not a path", "broken": "pak0.pak: is not a PAK"} {
		testenv.WantError(t, f.Remount(Options{Base: base, Mods: []string{mod}}), cause)
	}
	if got, err := f.Read("e"); string(got.Data) != "low" {
		t.Errorf("got %q, %v", got.Data, err)
	}
}
