package host

import (
	"bytes"
	"errors"
	"io/fs"
	"strings"

	"github.com/temblor-engine/temblor/internal/console"
	"github.com/temblor-engine/temblor/internal/vfs"
)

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

// queueSettings has the defaults and the player's config run before whatever is waiting.
func (h *Host) queueSettings() {
	h.Console.InsertBy(console.Player, "exec "+configName)
	if file, err := h.files.Home().Read(defaultsName); h.mayRun(defaultsName, file, err) {
		h.Console.InsertBy(console.Player, string(file.Data))
	}
}

func (h *Host) exec(a console.Args) {
	con, name := h.Console, a.Word(1)
	if a.Len() < 2 {
		con.Print("exec FILE: run a script\n")
		return
	}
	is := func(script string) bool {
		return strings.EqualFold(name, script) && h.player != nil && !con.GuestIsRunning()
	}
	author := con.Author()
	if is(configName) {
		if author != console.Game { // for which it has run already
			h.execConfig()
		}
		return
	}
	file, err := h.files.Read(name)
	isMods := file.Rank >= len(h.files.Home().Games())
	if is(defaultsName) && author == console.Game && !isMods || !h.mayRun(name, file, err) {
		return
	}
	switch {
	case is("quake.rc"), is(defaultsName) && isMods:
		con.InsertBy(console.Game, string(file.Data))
	case is("autoexec.cfg") && isMods:
		con.InsertBy(console.InGame, string(file.Data))
	case is("autoexec.cfg"):
		con.InsertBy(console.Player, string(file.Data))
	default:
		con.Insert(string(file.Data))
	}
	if is(defaultsName) && isMods && author != console.Game { // the player wants the defaults back, and a mod's only add to ours
		file, _ = h.files.Home().Read(defaultsName)
		con.Insert(string(file.Data))
	}
}

// mayRun says that a script is about to run, or why it cannot.
func (h *Host) mayRun(name string, file vfs.File, err error) bool {
	switch {
	case errors.Is(err, fs.ErrNotExist):
		h.Console.Printf("couldn't exec %s\n", name)
	case err != nil:
		h.Console.Printf("couldn't exec %v\n", err)
	case bytes.HasPrefix(file.Data, []byte("\xff\xfe")), bytes.HasPrefix(file.Data, []byte("\xfe\xff")):
		h.Console.Printf("couldn't exec %s: it is UTF-16; save it as UTF-8 or ANSI\n", file.Name)
	default:
		h.Console.Printf("execing %s\n", file.Name)
		return true
	}
	return false
}

// asGame runs game logic, so that what it sets stays out of the config and out of other mods.
func (h *Host) asGame(job func() error) error {
	if h.player != nil {
		defer h.Console.SetAuthor(h.Console.SetAuthor(console.InGame))
	}
	return job()
}
