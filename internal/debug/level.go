package debug

import (
	"bytes"
	"path/filepath"

	"github.com/temblor-engine/temblor/internal/format/srcmap"
	"github.com/temblor-engine/temblor/internal/inputfile"
	"github.com/temblor-engine/temblor/internal/server/world"
)

const mapName = "progs.dat" + srcmap.Suffix

// Level returns the target for a level. Its source is found through its source
// map, if that is a loose file on the search path or in one of the other folders.
func Level(w *world.World, folders ...string) Target {
	t := Target{VM: w.VM, Map: w.VM.Source(), Free: func(n int) bool { return n < len(w.Edicts) && w.Edicts[n].Free }}
	if t.Map == nil {
		t.MapError = w.SourceError
		return t
	}
	for _, folder := range append(w.Library.Files.Path(), folders...) {
		if data, err := inputfile.Read(filepath.Join(folder, mapName)); err == nil && bytes.Contains(data, []byte(t.Map.SHA256)) {
			t.Root = t.Map.Path(folder, "")
			break
		}
	}
	return t
}
