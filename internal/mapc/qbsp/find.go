package qbsp

import (
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

func isFile(name string) bool {
	info, err := os.Stat(name)
	return err == nil && !info.IsDir()
}

// findFile looks for a file that a map names, and says in which of folders it
// was. Maps move between machines, so it then tries the bare name in each folder.
func findFile(name string, folders []string) (found, folder string) {
	name = strings.ReplaceAll(name, `\`, "/")
	if filepath.IsAbs(name) && isFile(name) {
		return name, ""
	}
	for _, tail := range []string{name, path.Base(name)} {
		for _, folder := range folders {
			if found := findInAnyCase(folder, tail); isFile(found) {
				return found, folder
			}
		}
	}
	return "", ""
}

// findInAnyCase follows a path from a folder as Windows would.
func findInAnyCase(folder, tail string) string {
	for part := range strings.SplitSeq(tail, "/") {
		if _, err := os.Stat(filepath.Join(folder, part)); err != nil {
			entries, _ := os.ReadDir(folder) // a folder that cannot be read has no match
			if i := slices.IndexFunc(entries, func(e os.DirEntry) bool { return strings.EqualFold(e.Name(), part) }); i >= 0 {
				part = entries[i].Name()
			}
		}
		folder = filepath.Join(folder, part)
	}
	return folder
}
