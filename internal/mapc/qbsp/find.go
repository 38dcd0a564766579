package qbsp

import (
	"cmp"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/temblor-engine/temblor/internal/format/ent"
	"github.com/temblor-engine/temblor/internal/mapc/tool"
)

// Sources returns the other files that Compile may read for a map, with the default options.
func Sources(mapPath string, entities []ent.Entity) (wads, prefabs []string) {
	add := func(list *[]string, name string) {
		if found, _ := findFile(name, []string{".", filepath.Dir(mapPath)}); found != "" && !slices.Contains(*list, found) {
			*list = append(*list, found)
		}
	}
	for _, e := range entities {
		switch k := keys(e); {
		case k.is("misc_external_map"):
			add(&prefabs, k.get("_external_map"))
		case k.is("worldspawn"):
			for _, name := range k.wads() {
				add(&wads, name)
			}
		}
	}
	add(&wads, tool.WithExt(mapPath, ".wad"))
	return wads, prefabs
}

// wads lists those that the world names.
func (k keys) wads() (names []string) {
	for name := range strings.SplitSeq(cmp.Or(k.get("_wad"), k.get("wad")), ";") {
		if name = strings.TrimSpace(name); name != "" {
			names = append(names, name)
		}
	}
	return names
}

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
