package host

import (
	"cmp"
	"embed"
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"

	"github.com/temblor-engine/temblor/game"
	"github.com/temblor-engine/temblor/internal/format/loc"
	"github.com/temblor-engine/temblor/internal/platform"
	"github.com/temblor-engine/temblor/internal/vfs"
)

//go:embed engine
var engineFiles embed.FS

const howToGetData = `To play Quake, Temblor needs its data: a folder that holds id1, with pak0.pak or loose files in it.
Install Quake from Steam or GOG, or get the free LibreQuake from https://github.com/lavenderdotpet/LibreQuake,
and if it is not found by itself, run: temblor -basedir FOLDER
To play the built-in game instead, run: temblor -builtin`

// gameData is where games are, and where the player's files go.
type gameData struct{ vfs.Options }

func findGameData(o Options) (gameData, error) {
	d := gameData{vfs.Options{BaseName: o.BaseDir, UserDir: o.UserDir, Own: o.Mod.Data, OwnName: o.Mod.folder()}}
	if d.Own == nil && d.OwnName != "" {
		d.Own = embed.FS{} // a named game has a folder of its own, even with no files
	}
	err := checkLiveDir(o.LiveDir)
	if err != nil {
		return d, err
	} else if o.LiveDir != "" {
		d.Top = os.DirFS(o.LiveDir)
	}
	if d.Engine, err = fs.Sub(engineFiles, "engine"); err != nil {
		return d, err
	}
	if d.UserDir == "" {
		if d.UserDir, err = platform.UserDir(); err != nil {
			return d, err
		}
	}
	if d.BaseName == "" && !o.Builtin {
		if installs := platform.FindQuake(); len(installs) > 0 {
			d.BaseName = installs[0].Dir
		}
	}
	if o.Builtin || d.BaseName == "" {
		d.BaseName = cmp.Or(d.BaseName, ".") // where its mods may be
		d.Base, d.Builtin = os.DirFS(d.BaseName), game.Files()
		return d, nil
	}
	d.Base, d.Fallback = os.DirFS(d.BaseName), game.Logic()
	if !slices.Contains(folders(d.Base), vfs.BaseGame) {
		return d, fmt.Errorf("there is no %s in %s.\n%s", vfs.BaseGame, d.BaseName, howToGetData)
	}
	return d, nil
}

func (d gameData) with(mods []string) vfs.Options {
	d.Mods = mods
	return d.Options
}

// folders returns the names, in lower case, of the folders at the top of a file system.
func folders(fsys fs.FS) (names []string) {
	entries, _ := fs.ReadDir(fsys, ".") // what cannot be listed holds no games
	for _, e := range entries {
		if info, err := fs.Stat(fsys, e.Name()); err == nil && info.IsDir() {
			names = append(names, strings.ToLower(e.Name()))
		}
	}
	return names
}

// games returns the folders that hold something to play.
func (d gameData) games() (names []string) {
	for _, root := range []fs.FS{d.Base, os.DirFS(d.UserDir)} {
		entries, _ := fs.ReadDir(root, ".")
		for _, game := range entries {
			contents, _ := fs.ReadDir(root, game.Name())
			if slices.ContainsFunc(contents, func(e fs.DirEntry) bool {
				name := strings.ToLower(e.Name())
				return slices.Contains([]string{"pak0.pak", "progs.dat", "csprogs.dat", "quake.rc", "maps", "progs"}, name) || path.Ext(name) == ".pk3"
			}) {
				names = append(names, strings.ToLower(game.Name()))
			}
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// title returns a mod's full name, or "": the first line of its descript.ion, its episode in a mapdb.json, or a well-known one.
func (d gameData) title(mod string) string {
	files, err := vfs.Mount(d.with([]string{mod}))
	if err != nil {
		return "" // choosing it will say what is wrong
	}
	defer files.Close()
	firstLine := func(text string) string {
		return strings.TrimSpace(loc.ToFont(text[:strings.IndexAny(text+"\n", "\r\n")]))
	}
	text := func(data []byte) string { return strings.TrimSpace(strings.TrimPrefix(string(data), "\ufeff")) }
	if data, _ := files.ReadSaved("descript.ion"); text(data) != "" {
		return firstLine(text(data))
	}
	var database struct{ Episodes []struct{ Dir, Name string } }
	if file, err := files.Read("mapdb.json"); err == nil && json.Unmarshal([]byte(text(file.Data)), &database) == nil {
		for _, episode := range database.Episodes {
			// A mod's own holds even if its folder is renamed, unless it is Copper's, which mods built on Copper leave in.
			own := file.Rank > 0 && !strings.EqualFold(episode.Dir, "copper")
			if (own || strings.EqualFold(episode.Dir, mod)) && !strings.HasPrefix(episode.Name, "$") {
				return firstLine(episode.Name)
			}
		}
	}
	return map[string]string{
		"id1": "Quake", "hipnotic": "Scourge of Armagon", "rogue": "Dissolution of Eternity", "dopa": "Dimension of the Past",
		"mg1": "Dimension of the Machine", "mg3": "Dawn of the Machine", "q64": "Quake 64", "ctf": "Capture the Flag",
		"ad": "Arcane Dimensions", "udob": "Underdark Overbright", "copper": "Copper", "alkaline": "Alkaline", "quoth": "Quoth",
	}[mod]
}
