package install

import (
	"cmp"
	"errors"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/temblor-engine/temblor/internal/vfs"
)

var (
	// modFile marks the top of a mod.
	modFile = regexp.MustCompile(`^(pak\d+\.pak|.*\.pk3|progs\.dat|csprogs\.dat|quake\.rc)$`)
	// contentFile splits a path before a folder that only a game has.
	contentFile = regexp.MustCompile(`^((?:.*?/)??)(?:maps/.*\.bsp|progs/.*\.(?:mdl|spr)|sound/.*\.wav|music/[^/]*|gfx/.*\.(?:lmp|tga|png)|textures/.*\.(?:tga|png|jpg))$`)
	// stockFile would change the base game itself, were it put in that game's folder.
	stockFile = regexp.MustCompile(`^(maps/(start|end|e\dm\d|dm\d)\.bsp|progs/.*|gfx\.wad|gfx/[^/]*\.lmp|default\.cfg)$`)
	mapFile   = regexp.MustCompile(`\.(bsp|lit|lux|ent|vis)$`)
	skyFile   = regexp.MustCompile(`(rt|bk|lf|ft|up|dn)\.(tga|png|jpg|pcx)$`)
)

// evidence is how sure it is that a folder of the archive is the top of a game.
type evidence int

const (
	holdsMaps evidence = 1 + iota // with no folder for them
	holdsContent
	holdsMod
)

// findRoots returns the folders, as prefixes, that are the top of a game.
func findRoots(entries []entry) map[string]evidence {
	found := map[string]evidence{}
	for _, e := range entries {
		dir, name := path.Split(e.name)
		if match := contentFile.FindStringSubmatch(e.name); match != nil {
			found[match[1]] = max(found[match[1]], holdsContent)
		} else if modFile.MatchString(name) {
			found[dir] = holdsMod
		} else if path.Ext(name) == ".bsp" {
			found[dir] = max(found[dir], holdsMaps)
		}
	}
	// A folder inside a game, such as its source code, is no game, unless the evidence for it is better.
	roots := maps.Clone(found)
	for dir, sure := range found {
		for outer := dir; outer != ""; {
			if outer = parent(outer); found[outer] >= sure {
				delete(roots, dir)
			}
		}
	}
	return roots
}

func parent(prefix string) string {
	dir, _ := path.Split(strings.TrimSuffix(prefix, "/"))
	return dir
}

// rootOf returns the innermost root that holds a file.
func rootOf(name string, roots map[string]evidence) (root string, ok bool) {
	for root = parent(name); root != "" && roots[root] == 0; {
		root = parent(root)
	}
	return root, roots[root] != 0
}

// arrange returns where a file belongs in its game, if the author left it lying at the top.
func arrange(name string, sure evidence) string {
	top := !strings.Contains(name, "/")
	switch {
	case mapFile.MatchString(name) && (top || sure == holdsMaps):
		return "maps/" + path.Base(name)
	case sure != holdsMod && skyFile.MatchString(name) && (top || path.Dir(name) == "env"):
		return "gfx/env/" + path.Base(name)
	}
	return name
}

// plan says where each file goes, given the archive's name and any game that the player has chosen.
// The result is in order of game, and has no two files for one place.
func plan(entries []entry, archive, chosen string) ([]entry, error) {
	roots := findRoots(entries)
	if len(roots) == 0 {
		return nil, errors.New("holds no mod or map: it has no .bsp, .pak or progs.dat")
	}
	needsFolder := map[string]bool{}
	for i := range entries {
		if root, ok := rootOf(entries[i].name, roots); ok {
			entries[i].to = arrange(entries[i].name[len(root):], roots[root])
			needsFolder[root] = needsFolder[root] || roots[root] == holdsMod || stockFile.MatchString(entries[i].to)
		}
	}
	gameOf := func(root string) string {
		switch named := root != "" && path.Base(root) != "quake" && path.Base(root) != "maps"; {
		case chosen != "":
			return chosen
		case named && (roots[root] != holdsMaps || needsFolder[root]):
			return folderName(path.Base(root))
		case needsFolder[root]:
			return archive
		}
		return vfs.BaseGame
	}
	first := gameOf(slices.Min(slices.Collect(maps.Keys(roots))))
	for i := range entries {
		e, docs := &entries[i], "docs/"+archive+"/"
		root, ok := rootOf(e.name, roots)
		if !ok {
			e.game, e.to = first, docs+e.name
		} else if e.game = gameOf(root); e.game == vfs.BaseGame && !strings.Contains(e.to, "/") && !modFile.MatchString(e.to) && !stockFile.MatchString(e.to) && path.Ext(e.to) != ".dem" {
			e.to = docs + e.to // every map has a readme.txt, and a config here would pass for the player's
		}
	}
	order := func(a, b entry) int { return cmp.Or(strings.Compare(a.game, b.game), strings.Compare(a.to, b.to)) }
	slices.SortStableFunc(entries, order)
	return slices.CompactFunc(entries, func(a, b entry) bool { return order(a, b) == 0 }), nil
}
