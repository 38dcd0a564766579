package host

import (
	"cmp"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"

	"github.com/temblor-engine/temblor/game"
	"github.com/temblor-engine/temblor/internal/console"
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

// withExtension gives a file's name its usual ending, unless it has that already.
func withExtension(name, extension string) string {
	if strings.EqualFold(path.Ext(name), extension) {
		return name
	}
	return name + extension
}

func (h *Host) lister(dir, extension string) func() []string {
	return func() []string { return h.files.List(dir, extension) }
}

func (h *Host) addFileCommands() {
	con := h.Console
	con.AddVar("registered", "0", console.ReadOnly, "1 if the game data is the full Quake's, which opens the later episodes.")
	con.AddVar("cmdline", h.options.Line, console.ReadOnly|console.Secret, "The command line, which game logic may read.")
	con.AddCommand("version", "Print the engine's version.", func(console.Args) { con.Print(Version + "\n") })
	con.AddCommand("quit", "Leave the program.", func(console.Args) {
		h.quit = true
		con.Run("wait") // so that nothing after it runs
	})
	con.AddCommand("stuffcmds", "Run the +commands of the command line.", func(console.Args) {
		con.InsertBy(console.Player, h.options.Script)
		h.options.Script = "" // a change of game runs quake.rc again, but must not repeat these
	})
	con.AddCommand("exec", "exec FILE: run a script.", h.exec).Complete = func() (names []string) {
		for _, stem := range h.files.List(".", ".cfg") {
			names = append(names, stem+".cfg")
		}
		return names
	}
	con.AddCommand("writeconfig", "writeconfig [FILE]: write the binds and settings now.", func(a console.Args) {
		name := configName
		if a.Len() > 1 {
			name = withExtension(a.Word(1), ".cfg")
		}
		if h.writeConfigAs(name) {
			con.Printf("Wrote %s.\n", name)
		}
	})
	con.AddCommand("path", "List where files are looked for, first to last.", func(console.Args) {
		con.Print(strings.Join(h.files.Path(), "\n") + "\n")
	})
	con.AddCommand("game", "game [MOD...]: show the game, or change to another.", h.changeGame).Complete = h.data.games
	for _, name := range []string{"games", "mods"} {
		con.AddCommand(name, "List the games and mods that are installed.", func(console.Args) {
			for _, mod := range h.data.games() {
				con.Print(strings.TrimSpace(fmt.Sprintf("%-16s %s", mod, h.data.title(mod))) + "\n")
			}
		})
	}
}

// boot queues the game's first script.
func (h *Host) boot() {
	registered := "0"
	if _, ok := h.files.Find("gfx/pop.lmp"); ok || h.options.Mod.Registered {
		registered = "1"
	}
	h.Console.Var("registered").Set(registered)
	if rank, _ := h.files.Find("progs.dat"); rank == vfs.FallbackRank {
		h.Console.Print("This game has no progs.dat, so it runs on Temblor's built-in logic.\n")
	}
	if h.player == nil { // the rest of quake.rc is for players
		h.Console.InsertBy(console.Player, "exec autoexec.cfg\nexec server.cfg\nstuffcmds\nstartdemos")
		return
	}
	script := "exec default.cfg\nexec autoexec.cfg\nstuffcmds\nstartdemos"
	if _, ok := h.files.Find("quake.rc"); ok {
		script = "exec quake.rc"
	}
	h.Console.InsertBy(console.Game, script)
	h.queueSettings()
}

func (h *Host) changeGame(a console.Args) {
	if a.Len() == 1 {
		h.Console.Printf("\"game\" is \"%s\"\n", strings.Join(h.files.Games(), " "))
		return
	}
	var mods []string
	for _, word := range a.Words[1:] {
		if pack, ok := strings.CutPrefix(word, "-"); ok { // as in "game mod -hipnotic"
			mods = slices.Insert(mods, 0, pack)
		} else {
			mods = append(mods, word)
		}
	}
	// Try the new search path first, so that a slip of the keyboard does not end the game.
	trial, err := vfs.Mount(h.data.with(mods))
	if err != nil {
		h.Console.Printf("%v\n", err)
		return
	}
	// An autoexec.cfg that names a game is run again by that game.
	if slices.EqualFunc(trial.Games(), h.files.Games(), strings.EqualFold) {
		h.Console.Printf("\"game\" is already \"%s\"\n", strings.Join(h.files.Games(), " "))
		h.check(trial.Close())
		return
	}
	h.disconnect()
	h.writeConfig()
	if h.player != nil {
		h.player.dropGame()
	}
	if !h.check(errors.Join(trial.Close(), h.files.Remount(h.data.with(mods)))) {
		return
	}
	h.library.Forget()
	h.Console.Run("unaliasall")
	h.Console.EndLoans()
	if h.config = (config{}); h.player != nil {
		h.player.materials.Open()
		h.player.ui.Reload()
	}
	h.boot()
}
