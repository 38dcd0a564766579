package vfs

import "slices"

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
