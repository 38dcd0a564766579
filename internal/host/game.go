package host

import (
	"errors"
	"strings"

	"github.com/temblor-engine/temblor/internal/client"
	"github.com/temblor-engine/temblor/internal/console"
	"github.com/temblor-engine/temblor/internal/netchan"
	"github.com/temblor-engine/temblor/internal/server"
)

// addNamed adds a command that needs one operand, and otherwise prints its help.
func (h *Host) addNamed(name, help string, run func(operand string)) *console.Command {
	return h.Console.AddCommand(name, help, func(a console.Args) {
		if a.Word(1) == "" {
			h.Console.Print(help + "\n")
		} else {
			run(a.Word(1))
		}
	})
}

func (h *Host) addGameCommands() {
	con, maps := h.Console, h.lister("maps", ".bsp")
	h.addNamed("map", "map NAME: start a new game on a level.", func(name string) { h.startMap(name) }).Complete = maps
	h.addNamed("changelevel", "changelevel NAME: go on to a level with what the players carry.", func(name string) {
		if name != h.session.Status().Map || !h.backToLastSave() { // some mods answer a death this way
			h.changeGameState(func() error { return h.session.ChangeLevel(name) })
		}
	}).Complete = maps
	h.addNamed("save", "save NAME: save a single-player or co-op game.", h.save).Complete = h.lister(".", ".sav")
	h.addNamed("load", "load NAME: load a saved game.", func(name string) { h.loadGame(withExtension(name, ".sav")) }).Complete = h.lister(".", ".sav")
	con.AddCommand("restart", "Begin this level again.", func(console.Args) {
		if !h.backToLastSave() {
			h.changeGameState(h.session.Restart)
		}
	})
	con.AddCommand("mapname", "Print the name of the level.", func(console.Args) {
		name := h.session.Status().Map
		if name == "" && h.player != nil {
			name = h.player.client.MapName
		}
		con.Printf("\"mapname\" is \"%s\"\n", name)
	})
	con.AddCommand("maps", "maps [TEXT]: list the levels, or those whose names hold the text.", func(a console.Args) {
		for _, name := range maps() {
			if strings.Contains(name, strings.ToLower(a.Word(1))) {
				con.Printf("   %s\n", name)
			}
		}
	})
	con.AddCommand("startdemos", "startdemos NAMES...: if nothing is being played, loop these demos behind the menu.", h.startDemos)
	con.AddCommand("disconnect", "Leave the game, and stop it if it is this machine's.", func(console.Args) {
		if h.disconnect(); h.player != nil {
			h.player.demos.stop()
		}
	})
}

func (h *Host) addPlayerCommands(p *player) {
	con := h.Console
	h.addNamed("connect", "connect HOST[:PORT] | ws://HOST:PORT: join a server.", h.connect)
	con.AddCommand("reconnect", "Join the last server again.", func(console.Args) {
		if p.lastServer == "" {
			con.Print("No server has been joined yet\n")
		} else {
			h.connect(p.lastServer)
		}
	})
	con.AddCommand("menu_credits", "Open the main menu. The re-release's games ask for this when they end.", func(console.Args) { con.Run("menu_main") })
	for _, cmd := range server.ClientCommands() {
		if con.Command(cmd.Name) == nil { // name and color are the client's, which keeps them too
			con.AddCommand(cmd.Name, cmd.Help, func(a console.Args) { p.client.Forward(cmd.Name + " " + a.Rest + "\n") })
		}
	}
}

// changeGameState has the server go to another level, and reports whether it did.
// If it refuses and keeps the old one, so does the player.
func (h *Host) changeGameState(change func() error) bool {
	h.session.tried = true
	h.library.Forget()
	switch err := h.asGame(change); {
	case err == nil:
	case h.session.Active() || errors.Is(err, server.ErrNoGame):
		h.Console.Printf("%v\n", err)
		if p := h.player; p != nil && p.client.Intermission != client.NoIntermission {
			p.ui.OpenConsole() // the tally hides messages, and the player would wait for ever
		}
		return false
	default:
		return h.check(err)
	}
	if h.player != nil {
		h.player.ui.Dismiss()
		h.clock.levelBegan = true
	}
	return true
}

// startGame has the server begin a game, and takes the player into it.
func (h *Host) startGame(begin func() error) bool {
	h.Console.DismissGuest() // the level must not be made by the rules of a demo or of another server
	if !h.changeGameState(begin) {
		return false
	}
	h.session.report(h.session.reopen())
	p := h.player
	if p == nil || h.session.HasLocalClient() {
		return true
	}
	p.demos.stop()
	ours, theirs := netchan.Loopback()
	p.client.Connect(ours)
	return h.check(h.session.Server.Accept(theirs))
}

func (h *Host) startMap(name string) bool {
	started := h.startGame(func() error { return h.session.Start(name) })
	if started && h.mapChecks.Bool() {
		h.Console.Print(h.session.World().Checklist())
	}
	return started
}

func (h *Host) connect(address string) {
	if !h.mayUseNetwork() {
		return
	}
	conn, err := netchan.Dial(address, h.route())
	if err != nil {
		h.Console.Printf("%v\n", err)
		return
	}
	h.player.lastServer = address
	h.Join(conn)
}

// Admit gives this engine's server a client that has come by some other way than its ports.
func (h *Host) Admit(conn netchan.Conn) { h.session.Accept(conn) }

// Join leaves any game for the one at the other end of conn.
func (h *Host) Join(conn netchan.Conn) {
	p := h.player
	if p.client.Phase != client.Disconnected {
		h.disconnect()
	}
	p.demos.stop()
	h.Console.Printf("Connecting to %s...\n", conn.Address())
	p.client.Connect(conn)
	p.ui.Dismiss()
}
