package host

import (
	"encoding/hex"
	"fmt"
	"os"
	"strings"

	"github.com/temblor-engine/temblor/internal/client"
	"github.com/temblor-engine/temblor/internal/console"
)

// live lets a game's files change under it while it is played. "qcmod watch" drives it.
type live struct {
	lastMap string // to go back to, after a fault in the logic has ended the game
	notice  string // on the screen, unless the debugger has its own there
	pending bool   // a reload is not yet on the screen
}

// Reloaded is the line that says that a reload is on the screen.
const Reloaded = "Reloaded."

// The commands have a prefix, since mods have aliases called reload.
func (h *Host) addLiveCommands() {
	const help = "host_reload [FILE...]: read the game's files again. Entities stay as they are or, if the level's own file is named, start afresh around the players."
	h.Console.AddCommand("host_reload", help, func(a console.Args) { h.reloadFiles(a.Words[1:]) })
	if h.options.LiveDir == "" {
		return
	}
	// The console's language has no escapes, and a compiler's message may hold anything.
	h.Console.AddCommand("host_notice", "host_notice [HEX]: show text, written in hexadecimal, until the next notice.", func(a console.Args) {
		text, err := hex.DecodeString(a.Word(1))
		if err != nil {
			h.Console.Printf("host_notice: %v\n", err)
			return
		}
		h.notify(string(text))
	})
}

func checkLiveDir(dir string) error {
	if _, err := os.ReadDir(dir); dir != "" && err != nil {
		return fmt.Errorf("-live: %w", err)
	}
	return nil
}

func (h *Host) notify(text string) {
	if h.player != nil && h.options.LiveDir != "" {
		h.live.notice = text
		h.player.ui.SetNotice(text)
	}
}

func (h *Host) reloadFiles(changed []string) {
	mapName, newMap := h.session.Status().Map, false
	for _, name := range changed {
		newMap = newMap || strings.EqualFold(name, "maps/"+mapName+".bsp")
	}
	h.library.Forget()
	var err error
	if h.session.Active() {
		err = h.session.Reload(newMap)
	} else if h.live.lastMap != "" {
		h.startMap(h.live.lastMap)
	}
	if err != nil {
		h.Console.Printf("Can't reload, so the old version plays on: %v\n", err)
		h.notify(err.Error())
		return
	}
	if h.live.pending = true; h.player != nil {
		h.player.mixer.Reset()
		h.player.ui.Reload()
		h.clock.levelBegan = true
	}
}

// noteFault remembers the level that an error is ending, for the reload that mends it.
func (h *Host) noteFault() {
	if h.player != nil && h.options.LiveDir != "" {
		h.live.lastMap = h.player.client.MapName
	}
}

// announceReload is called after each frame.
func (h *Host) announceReload() {
	if !h.live.pending {
		return
	}
	if h.player == nil || !h.session.Active() || h.session.LocalClientPlays() && h.player.client.Phase == client.Playing {
		h.Console.Print(Reloaded + "\n")
		h.live = live{notice: h.live.notice}
	}
}
