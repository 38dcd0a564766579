package host

import (
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/temblor-engine/temblor/internal/console"
	"github.com/temblor-engine/temblor/internal/vfs"
)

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
	con.AddVar("cmdline", h.options.Line, console.ReadOnly|console.Secret, "The command line. It is never shown, since it may hold a password.")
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
