package server_test

import (
	"strings"
	"testing"

	"github.com/temblor-engine/temblor/internal/geom"
	"github.com/temblor-engine/temblor/internal/netchan"
	"github.com/temblor-engine/temblor/internal/protocol"
	"github.com/temblor-engine/temblor/internal/server/servertest"
	"github.com/temblor-engine/temblor/internal/testenv"
	"github.com/temblor-engine/temblor/internal/vm"
)

func TestCheatsChangeThePlayer(t *testing.T) {
	g, p := start(t, config(t))
	v := g.World().Edicts[1].V
	v.Weapon = protocol.ItemRocketLauncher
	command(t, g, p, "GOD", "notarget 1", "notarget 1", "give 7", "give rockets 300", "give a 120", "setpos ( 1 2 70 ) ( 0 90 0 )")
	wantHeard(t, p, "godmode ON", "notarget ON", "noclip ON")
	if !v.Has(vm.FlagGod) || !v.Has(vm.FlagNoTarget) || !g.Server.NoClip() || v.Origin != (geom.Vec3{1, 2, 70}) || p.Move.Angles[geom.Yaw] != 90 {
		t.Errorf("flags %v, movetype %v, origin %v, view %v", v.Flags, v.MoveType, v.Origin, p.Move.Angles)
	}
	if d := p.Data; d.Items != protocol.ItemRocketLauncher|protocol.ItemArmor2 || d.Ammo != 300 || d.Armor != 120 || v.ArmorType != 0.6 {
		t.Errorf("the player has %+v", d)
	}
	command(t, g, p, "god", "fly", "kill", "kill")
	wantHeard(t, p, "godmode OFF", "flymode ON", "already dead", "frags 0 -1")
}

func match(t *testing.T, commands string) (g *servertest.Game, first, second *servertest.Player) {
	t.Helper()
	c := config(t)
	c.MaxClients, c.Commands = 2, commands
	g, first = start(t, c)
	return g, first, join(t, g)
}

func TestDeathmatchHasNoCheats(t *testing.T) {
	g, p, _ := match(t, "")
	command(t, g, p, "god", "noclip", "give h 999", "setpos 0 0 99")
	if v := g.World().Edicts[1].V; v.Has(vm.FlagGod) || v.MoveType != vm.MoveWalk || v.Health != 100 || !p.Info.Deathmatch {
		t.Errorf("flags %v, movetype %v, health %v", v.Flags, v.MoveType, v.Health)
	}
}

// Limits: server.maxName server.maxChat
func TestPlayersHearEachOther(t *testing.T) {
	g, first, second := match(t, "teamplay 1")
	wantHeard(t, first, "player2 joined")
	command(t, g, second, `name "a very long name indeed"`, "color 4 15", `say "hello; there"`, "tell PLAYER1 just you", "status", "ping")
	wantHeard(t, first, "name 1 a very long nam", "colors 1 77", "\x01a very long nam: hello; there\n", "a very long nam: just you\n")
	wantHeard(t, second, "players: 2 active (2 max)", " player1\n")
	if w := g.World(); w.VM.Keep(w.Edicts[2].V.NetName) != "a very long nam" || w.Edicts[2].V.Team != 14 {
		t.Errorf("game logic sees %q in team %v", w.VM.Keep(w.Edicts[2].V.NetName), w.Edicts[2].V.Team)
	}
	if command(t, g, second, "say_team secret"); len(first.Heard) > 0 {
		t.Errorf("the other team heard %q", first.Heard)
	}
	wantHeard(t, second, "secret")
	command(t, g, first, "say "+strings.Repeat("x", 300))
	wantHeard(t, second, "player1: "+strings.Repeat("x", 254-len("player1: \n"))+"\n")
}

func TestKickFreesASlot(t *testing.T) {
	g, first, second := match(t, "")
	_, extra := netchan.Loopback()
	testenv.WantError(t, g.Server.Accept(extra), "full")
	command(t, g, first, "kick # 2 too slow")
	wantHeard(t, second, "Kicked by player1: too slow")
	wantHeard(t, first, "player2 left", "name 1 ")

	own, theirs := netchan.Loopback()
	third, err := g.JoinOver(own, remote{theirs, new([]byte)})
	must(t, err)
	command(t, g, third, "kick player1", "status")
	wantHeard(t, third, "Only the server may kick", "private")
	if !second.Disconnected || first.Disconnected {
		t.Errorf("disconnected: the first %v, the second %v", first.Disconnected, second.Disconnected)
	}
}

func TestOneClientsTroubleLeavesTheOthersPlaying(t *testing.T) {
	for name, trouble := range map[string]func(*servertest.Player){
		"unknown command": func(p *servertest.Player) { p.Send([]byte{99}) },
		"short move":      func(p *servertest.Player) { p.Send([]byte{byte(protocol.ClcMove), 0}) },
		"goodbye":         func(p *servertest.Player) { p.Send([]byte{byte(protocol.ClcDisconnect)}) },
		"overflow":        func(p *servertest.Player) { p.Move.Impulse = floodClient },
	} {
		g, first, second := match(t, "")
		trouble(second)
		if must(t, g.Run(2, nil)); !second.Disconnected || first.Disconnected || g.Server.Status().Players != 1 {
			t.Errorf("%s: disconnected: the first %v, the second %v", name, first.Disconnected, second.Disconnected)
		}
	}
}

func TestClientCannotRunServerCommandsOrEnterTwice(t *testing.T) {
	g, p := start(t, config(t))
	command(t, g, p, "give h 5", "sv_gravity 1", "quit", "prespawn", "spawn", "begin")
	if must(t, g.Tick()); g.Quit || g.Console.Var("sv_gravity").Int() != 800 || p.Data.Health != 5 {
		t.Errorf("quit %v, gravity %v, health %d", g.Quit, g.Console.Var("sv_gravity"), p.Data.Health)
	}
}

func TestGameLogicMayFilterCommands(t *testing.T) {
	g, p := start(t, config(t, "FILTER"))
	command(t, g, p, "magic", "god")
	if wantHeard(t, p, "godmode ON"); p.Data.Health != 7 {
		t.Errorf("health is %d", p.Data.Health)
	}
}

func FuzzClientMessageNeverEndsTheGame(f *testing.F) {
	for _, seed := range []string{"\x04setpos nan inf 1e99\x00", "\x04give\x00\x04kick # 9\x00\x04color -1\x00\x04tell\x00", "\x03ZZZZZZZZZZZZZZZZ\x00\x00"} {
		f.Add([]byte(seed))
	}
	c := config(f)
	f.Fuzz(func(t *testing.T, message []byte) {
		g, p := start(t, c)
		p.Send(message)
		p.Playing, p.Deaf = false, true // so that no move of its own follows
		// The impulses of testdata/game.qc do end it.
		if err := g.Run(3, nil); err != nil && !containsImpulse(message) {
			t.Fatal(err)
		}
	})
}

func containsImpulse(message []byte) bool {
	for _, b := range message {
		if b >= addMonster && b <= spawnForEver {
			return true
		}
	}
	return false
}
