package platform

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// An Install is a copy of Quake on this machine.
type Install struct {
	Dir       string // holds id1; either name may be in any letter case
	Store     string // "Steam", "GOG", "Epic", or "" for a plain folder
	Rerelease bool   // the edition of 2021
}

// FindQuake returns the copies that it can find, best first: in the current
// folder, beside the program, from Steam, GOG and Epic, and in the system's usual
// places. Where a store installs both editions, the original comes first.
func FindQuake() []Install {
	p := systemPlaces()
	if dir, err := os.Getwd(); err == nil {
		p.near = append(p.near, dir)
	}
	if program, err := os.Executable(); err == nil {
		p.near = append(p.near, filepath.Dir(program))
	}
	return p.search()
}

// places says where a system keeps things. None of them need exist.
type places struct {
	near, gog, usual []string // folders that may be a copy of Quake
	steam            []string // Steam's own folders
	epic             []string // folders that hold the Epic launcher's records
}

// The stores' names for Quake.
const (
	steamManifest = "appmanifest_2310.acf"
	epicAppName   = "18161d3ef68e4166968036626d173f25"
)

func (p places) search() (found []Install) {
	var seen []os.FileInfo // Steam has several links to one folder
	look := func(store string, dirs ...string) {
		for _, top := range dirs {
			for _, dir := range []string{top, child(top, "rerelease")} {
				info, err := os.Stat(dir)
				if err != nil || !holdsQuake(dir) || slices.ContainsFunc(seen, func(s os.FileInfo) bool { return os.SameFile(s, info) }) {
					continue
				}
				seen = append(seen, info)
				found = append(found, Install{filepath.Clean(dir), store, dir != top || child(dir, "QuakeEX.kpf") != ""})
			}
		}
	}
	look("", p.near...)
	for _, steam := range p.steam {
		look("Steam", steamDirs(steam)...)
	}
	look("GOG", p.gog...)
	for _, epic := range p.epic {
		look("Epic", epicDirs(epic)...)
	}
	look("", p.usual...)
	return found
}

// holdsQuake wants more than an id1: other engines make one just for a config.
func holdsQuake(dir string) bool {
	game := child(dir, "id1")
	return child(game, "pak0.pak") != "" || child(game, "gfx.wad") != ""
}

// child returns the path of the entry of dir with that name in any letter case, or "".
func child(dir, name string) string {
	entries, _ := os.ReadDir(dir) // what cannot be read is not there
	for _, entry := range entries {
		if strings.EqualFold(entry.Name(), name) {
			return filepath.Join(dir, entry.Name())
		}
	}
	return ""
}

func contents(path string) []byte {
	text, _ := os.ReadFile(path) // what cannot be read says nothing
	return text
}

// Before 2021 a library was `"1" "path"`. Now that is a block with a "path" in it.
const steamLibraryKeys = `path|\d+`

// steamDirs returns where Quake would be in each of Steam's libraries.
func steamDirs(steam string) (dirs []string) {
	libraries := []string{steam}
	for _, list := range []string{child(steam, "config"), child(steam, "steamapps")} {
		libraries = append(libraries, steamValues(contents(child(list, "libraryfolders.vdf")), steamLibraryKeys)...)
	}
	for _, library := range libraries {
		if !filepath.IsAbs(library) { // the new form also has `"app number" "size"`
			continue
		}
		apps := child(library, "steamapps")
		for _, name := range append(steamValues(contents(child(apps, steamManifest)), "installdir"), "Quake") {
			dirs = append(dirs, child(child(apps, "common"), name))
		}
	}
	return dirs
}

// steamValues returns the values of the keys that match a pattern, at any
// depth, in one of Valve's KeyValues files. Steam writes a pair to a line.
func steamValues(text []byte, keys string) (values []string) {
	pair := regexp.MustCompile(`(?im)^\s*"(?:` + keys + `)"[ \t]+"((?:[^"\\]|\\.)*)"`)
	for _, match := range pair.FindAllSubmatch(text, -1) {
		values = append(values, strings.NewReplacer(`\\`, `\`, `\"`, `"`).Replace(string(match[1])))
	}
	return values
}

// epicDirs reads both of the launcher's records: a list, and a file for each game.
func epicDirs(epic string) (dirs []string) {
	files := []string{filepath.Join(epic, "UnrealEngineLauncher", "LauncherInstalled.dat")}
	manifests := filepath.Join(epic, "EpicGamesLauncher", "Data", "Manifests")
	entries, _ := os.ReadDir(manifests)
	for _, entry := range entries {
		if filepath.Ext(entry.Name()) == ".item" {
			files = append(files, filepath.Join(manifests, entry.Name()))
		}
	}
	for _, path := range files {
		dirs = append(dirs, epicLocations(contents(path))...)
	}
	return dirs
}

// epicLocations returns where a record of either kind says that Quake is.
func epicLocations(text []byte) (dirs []string) {
	type game struct{ AppName, InstallLocation string }
	var record struct {
		game
		InstallationList []game
	}
	if json.Unmarshal(bytes.TrimPrefix(text, []byte("\ufeff")), &record) != nil {
		return nil
	}
	for _, g := range append(record.InstallationList, record.game) {
		if g.AppName == epicAppName {
			dirs = append(dirs, g.InstallLocation)
		}
	}
	return dirs
}
