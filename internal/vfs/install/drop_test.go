package install

import (
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/temblor-engine/temblor/internal/format/pak"
)

type contents map[string][]byte

func folderOf(t *testing.T, files contents) string {
	dir, all := t.TempDir(), fstest.MapFS{}
	for name, data := range files {
		all[name] = &fstest.MapFile{Data: data}
	}
	if err := os.CopyFS(dir, all); err != nil {
		t.Fatal(err)
	}
	return dir
}

func pakOf(t *testing.T, name string) []byte {
	data, err := pak.Encode(contents{name: {1}})
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func TestWhatIsDroppedOnThePageFindsItsPlace(t *testing.T) {
	first, second := pakOf(t, paletteFile), pakOf(t, "gfx/pop.lmp")
	quake := contents{"games/id1/pak0.pak": first}
	for name, c := range map[string]struct {
		kept, dropped        contents
		play, files, refusal string
	}{
		"Quake's paks":       {dropped: contents{"PAK0.PAK": first, "PAK1.PAK": second}, play: "id1", files: "games/id1/pak0.pak games/id1/pak1.pak"},
		"the second, later":  {kept: quake, dropped: contents{"pak1.pak": second}, play: "id1", files: "games/id1/pak1.pak"},
		"the second, alone":  {dropped: contents{"pak1.pak": second}, refusal: "bring pak0.pak with it"},
		"a mod's zip":        {dropped: contents{"a.zip": zipOf(t, "copper/progs.dat")}, play: "copper", files: "games/copper/progs.dat"},
		"a map over Quake":   {kept: quake, dropped: contents{"a.bsp": {1}}, play: "id1", files: "games/id1/maps/a.bsp"},
		"a map and no Quake": {dropped: contents{"a.bsp": {1}}, play: "my_maps", files: "games/my_maps/maps/a.bsp"},
		"a pak cut short":    {dropped: contents{"pak0.pak": first[:len(first)-1]}, refusal: "pak0.pak"},
	} {
		t.Run(name, func(t *testing.T) {
			to := t.TempDir()
			play, err := Stage(t.Context(), folderOf(t, c.dropped), to, folderOf(t, c.kept))
			if c.refusal != "" {
				if err == nil || !strings.Contains(err.Error(), c.refusal) {
					t.Errorf("got %v, want an error with %q", err, c.refusal)
				}
				return
			}
			if files := strings.Join(slices.Sorted(maps.Keys(tree(t, to))), " "); err != nil || play != c.play || files != c.files {
				t.Errorf("plays %q with %s (%v), want %q with %s", play, files, err, c.play, c.files)
			}
		})
	}
}

func TestAnExportIsRestoredWhole(t *testing.T) {
	root, dropped, to := folderOf(t, contents{"games/mod/progs.dat": {1, 2}, "user/mod/s0.sav": {3}}), t.TempDir(), t.TempDir()
	if err := Export(filepath.Join(dropped, "renamed.zip"), root); err != nil {
		t.Fatal(err)
	}
	if _, err := Stage(t.Context(), dropped, to, t.TempDir()); err != nil || !maps.Equal(tree(t, to), tree(t, root)) {
		t.Errorf("restored %q (%v), want %q", tree(t, to), err, tree(t, root))
	}
}
