package main

import (
	"archive/zip"
	"os"
	"testing"
	"testing/fstest"
)

func TestArchiveIsBuiltFromTheseSources(t *testing.T) {
	z, err := zip.OpenReader("../" + archiveName)
	if err != nil {
		t.Fatal(err)
	}
	defer z.Close()
	hash, err := hashSources(os.DirFS(".."))
	if err != nil {
		t.Fatal(err)
	}
	if z.Comment != hash {
		t.Error("the built-in game's source has changed since it was built; run: go generate ./game")
	}
}

func TestHashFollowsSourcesButNotTestsOrLineEndings(t *testing.T) {
	hash := func(name, text string) string {
		tree := fstest.MapFS{
			"quake.rc": {}, "art/a.go": {}, "generate/a.go": {}, "internal/a.go": {}, "maps/a.go": {},
			"materials/a.mtr": {}, "glprogs/a.vert": {}, "logic/deep/a.go": {Data: []byte("a\n")},
		}
		tree[name] = &fstest.MapFile{Data: []byte(text)}
		sum, err := hashSources(tree)
		if err != nil {
			t.Fatal(err)
		}
		return sum
	}
	before := hash("quake.rc", "")
	for _, c := range []struct {
		name, text string
		changes    bool
	}{
		{"logic/deep/a.go", "b\n", true}, {"maps/new.map", "", true}, {"quake.rc", "x", true}, {"glprogs/a.vert", "x", true},
		{"logic/deep/a.go", "a\r\n", false}, {"logic/a_test.go", "x", false}, {"logic/testdata/a.go", "x", false},
	} {
		if changed := hash(c.name, c.text) != before; changed != c.changes {
			t.Errorf("%s = %q: changed is %t", c.name, c.text, changed)
		}
	}
}
