package bsp

import (
	"bytes"
	"fmt"
	"strings"

	"github.com/temblor-engine/temblor/internal/format/raw"
)

// PatchVisibility looks in a .vis file for the entry of a map such as
// "e1m1.bsp", and takes its visibility and leaves. Such files let one see
// through the water of BSP29 maps that were not compiled for it. After an
// error the level is unchanged. C: Mod_FindVisibilityExternal.
func (f *File) PatchVisibility(name string, data []byte, mapName string) error {
	type entryHeader struct {
		Name   [32]byte
		Length int32
	}
	// Compilers keep their progress in files with the same ending, so one with no such entry is no error.
	for file := raw.NewCursor(name, data); f.Format == BSP29 && file.Err() == nil; {
		h := raw.Read[entryHeader](file, "entry")
		if !strings.EqualFold(raw.Name(h.Name[:]), mapName) {
			file.Take(int(h.Length), "entry")
			continue
		}
		patched := *f
		patched.Visibility = bytes.Clone(file.Take(int(raw.Read[int32](file, "visibility")), "visibility"))
		patched.Leaves = convert(raw.Table[leaf29](file, int(raw.Read[int32](file, "leaves"))/raw.Size[leaf29](), "leaves"), leaf29.widen)
		if file.Err() != nil {
			return file.Err()
		}
		if err := patched.Check(); err != nil {
			return fmt.Errorf("%s: made for another compile of %s: %w", name, mapName, err)
		}
		*f = patched
		break
	}
	return nil
}
