package debug

import (
	"os"
	"path/filepath"

	"github.com/temblor-engine/temblor/internal/format/srcmap"
	"github.com/temblor-engine/temblor/internal/server/world"
)

const mapName = "progs.dat" + srcmap.Suffix

// Level returns the target for a level. If its source map is a loose file, that leads to the source.
func Level(w *world.World) Target {
	t := Target{VM: w.VM, Free: func(n int) bool { return n < len(w.Edicts) && w.Edicts[n].Free }}
	if t.Map = w.VM.Source(); t.Map == nil {
		t.MapError = w.SourceError
		return t
	}
	t.Root = t.Map.Path("", "")
	if filepath.IsAbs(t.Root) {
		return t
	}
	for _, folder := range w.Library.Files.Path() {
		if _, err := os.Stat(filepath.Join(folder, mapName)); err == nil {
			t.Root = t.Map.Path(folder, "")
			return t
		}
	}
	t.Root = ""
	return t
}
