package vfs

import (
	"os"
	"path"
	"path/filepath"
	"slices"
)

// Places returns the folders on disk in which a change could alter what a
// game's folder holds: in each game, that folder, or if it is not there, the nearest above it that is.
func (f *FS) Places(dir string) (places []string) {
	for _, l := range f.layers {
		loose, ok := l.source.(*folder)
		if !ok || loose.root == "." { // an archive, or files that the engine carries
			continue
		}
		resolved, found := loose.resolve(dir)
		for above := dir; !found && above != "."; {
			above = path.Dir(above)
			resolved, found = loose.resolve(above)
		}
		place := filepath.Join(filepath.Dir(l.label), resolved)
		if _, err := os.Stat(place); found && err == nil {
			places = append(places, place)
		}
	}
	return places
}

// Holders reports, for each place that Path lists, whether it has a file.
func (f *FS) Holders(name string) (held []bool) {
	clean, bad := Clean(name)
	for _, l := range slices.Backward(f.layers) {
		found := false
		if bad == nil {
			if file, _, err := l.open(clean); err == nil {
				found = file.Close() == nil
			}
		}
		held = append(held, found)
	}
	return held
}
