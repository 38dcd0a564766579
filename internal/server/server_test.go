package server_test

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/temblor-engine/temblor/internal/geom"
	"github.com/temblor-engine/temblor/internal/netchan"
	"github.com/temblor-engine/temblor/internal/protocol"
	"github.com/temblor-engine/temblor/internal/server/servertest"
	"github.com/temblor-engine/temblor/internal/testenv"
	"github.com/temblor-engine/temblor/internal/vm"
)

func TestEachProtocolCarriesWhatItCan(t *testing.T) {
	for version, want := range map[int]protocol.EntityState{
		15:  {Origin: geom.Vec3{10.25, 20, 60}, Angles: geom.Vec3{0, 7 * 360.0 / 256, 0}, Model: 2, Frame: 300 & 255, Scale: 16},
		666: {Origin: geom.Vec3{10.25, 20, 60}, Angles: geom.Vec3{0, 7 * 360.0 / 256, 0}, Model: 2, Frame: 300, Alpha: 128, Scale: 32},
		999: {Origin: geom.Vec3{10.3125, 20, 60}, Angles: geom.Vec3{0, 1820 * 360.0 / 65536, 0}, Model: 2, Frame: 300, Alpha: 128, Scale: 32},
	} {
		c := config(t)
		c.Protocol = version
		g, p := start(t, c)
		must(t, act(g, addOddEntity))
		if len(p.Seen) != 2 || p.Seen[0].Entity != 1 || p.Seen[1].EntityState != want {
			t.Errorf("protocol %d: the player sees %+v, want itself and %+v", version, p.Seen, want)
		}
		if p.Data.Health != 100 || !p.Data.OnGround || !slices.Equal(p.Info.Models, []string{"", "maps/cf_cell.bsp", "progs/player.mdl"}) {
			t.Errorf("protocol %d: %+v, %+v", version, p.Data, p.Info)
		}
	}
}

func TestGameLogicReachesTheClient(t *testing.T) {
	g, p := start(t, config(t))
	wantHeard(t, p, "lightstyle 1 az", "name 0 player1")
	must(t, g.Execute("test_bonus 7; sv_gravity 100"))
	must(t, act(g, sayEverything))
	wantHeard(t, p, "centerprint ab", "print by name", "stufftext bf\n", "lightstyle 2 q", "killedmonster", "sound 1 misc/h2ohit1.wav",
		"stufftext //st 40 3.5\n", `"sv_gravity" changed to "100"`)
}

func TestSignonLargerThanAMessageArrivesWhole(t *testing.T) {
	c := config(t)
	c.Commands += "; scratch1 9000" // 23 bytes each
	if _, p := start(t, c); len(p.Statics) != 9000 {
		t.Errorf("%d static entities arrived", len(p.Statics))
	}
}

// remote makes a loopback connection pass for one over a network, and notes what is sent.
type remote struct {
	netchan.Conn
	snapshot *[]byte
}

func (remote) Local() bool { return false }

func (r remote) SendUnreliable(message []byte) error {
	*r.snapshot = slices.Clone(message)
	return r.Conn.SendUnreliable(message)
}

// Limits: netchan.MaxRemoteUnreliable.
func TestFullPacketKeepsTheNearestEntities(t *testing.T) {
	g, err := servertest.New(config(t))
	must(t, err)
	must(t, g.Server.Start("cf_cell"))
	own, theirs := netchan.Loopback()
	var snapshot []byte
	p, err := g.JoinOver(own, remote{theirs, &snapshot})
	must(t, err)
	must(t, act(g, addCrowd)) // in a row that ends near the player
	last := len(g.World().Edicts) - 1
	sees := func(n int) bool {
		return slices.ContainsFunc(p.Seen, func(u protocol.Update) bool { return u.Entity == n })
	}
	if len(snapshot) > 1400 || len(snapshot) < 1300 || !sees(1) || !sees(last) || sees(last-390) {
		t.Errorf("%d bytes; sees the nearest: %v, a far one: %v", len(snapshot), sees(last), sees(last-390))
	}
}

func TestLevelChangeCarriesOnlyParmsAndServerFlags(t *testing.T) {
	g, p := start(t, config(t))
	check := func(when string, health int, flags float32) {
		t.Helper()
		must(t, g.Run(10, nil))
		state := g.State()
		_, visited := state[servertest.Key{Entity: servertest.Globals, Name: "visits"}]
		if !p.Playing || p.Data.Health != health || g.World().VM.G.ServerFlags != flags || visited {
			t.Errorf("%s: health %d, serverflags %v, other globals kept: %v", when, p.Data.Health, g.World().VM.G.ServerFlags, visited)
		}
	}
	must(t, act(g, leaveLevel))
	check("after changelevel", 70, 1)
	wantHeard(t, p, "stufftext reconnect\n")

	command(t, g, p, "give h 5")
	must(t, g.Server.Restart())
	check("after restart", 70, 1)

	testenv.WantError(t, g.Server.ChangeLevel("nowhere"), "maps/nowhere.bsp")
	testenv.WantError(t, g.Server.Start("nowhere"), "maps/nowhere.bsp")
	check("after a missing map", 70, 1)

	must(t, g.Execute("map CF_CELL.BSP"))
	p = join(t, g)
	check("in a new game", 100, 0)
}

func TestFaultInGameLogicEndsOnlyTheGame(t *testing.T) {
	g, _ := start(t, config(t))
	for impulse, words := range map[uint8][]string{
		failOnPurpose: {"impulse 22 is fatal", "in PlayerPostThink"},
		floodAll:      {"64000 bytes"},
		precacheLate:  {"late.wav", "only spawn functions"},
		addBadMover:   {"movetype 77"},
		spawnForEver:  {"1000 entities", "max_edicts"},
	} {
		g.Players[0].Move.Impulse = impulse
		testenv.WantError(t, g.Run(2, nil), words...)
		if must(t, g.Tick()); g.Server.Active() || !g.Players[0].Disconnected {
			t.Errorf("impulse %d: the game goes on", impulse)
		}
		must(t, g.Execute("map cf_cell"))
		join(t, g)
	}
}

func TestBadContentIsNamed(t *testing.T) {
	good := config(t).Files
	otherEngine := slices.Clone(good["progs.dat"])
	otherEngine[4]++
	for _, c := range []struct {
		file  string
		data  []byte
		words []string
	}{
		{"progs.dat", good["progs.dat"][:500], []string{"progs.dat"}},
		{"progs.dat", otherEngine, []string{"progs.dat", "5928"}},
		{"maps/cf_cell.bsp", good["maps/cf_cell.bsp"][:500], []string{"maps/cf_cell.bsp"}},
		{"maps/cf_cell.bsp", good["progs/player.mdl"], []string{"maps/cf_cell.bsp"}},
		{"progs/player.mdl", []byte("IDPO"), []string{"progs/player.mdl", "in worldspawn"}},
		{"maps/cf_cell.ent", []byte("{\nclassname worldspawn\n}\n{\nthink nothing\n}"), []string{"cf_cell.ent:4", `no function "nothing"`}},
		{"maps/cf_cell.ent", []byte("{\nclassname"), []string{"cf_cell.ent:2"}},
	} {
		spoiled := config(t)
		spoiled.Files[c.file] = c.data
		_, err := servertest.Start(spoiled, "cf_cell")
		testenv.WantError(t, err, c.words...)
	}
}

func TestMonsterNoticesThePlayerAndWalksToIt(t *testing.T) {
	g, p := start(t, config(t))
	command(t, g, p, "notarget")
	command(t, g, p, "give h 0")
	must(t, act(g, addMonster))
	must(t, g.Run(72, nil))
	w := g.World()
	monster, player := w.Edicts[len(w.Edicts)-1].V, w.Edicts[1].V
	if monster.Enemy != 0 {
		t.Fatal("the monster noticed a dead player")
	}
	command(t, g, p, "give h 100")
	must(t, g.Run(72*8, nil)) // 255 units apart, at 80 a second
	if gap := monster.Origin.Sub(player.Origin); max(gap[0], -gap[0], gap[1], -gap[1]) > 32+2+8 {
		t.Errorf("the monster is still %v away", gap)
	}
}

func TestSteadyTickAllocatesNothing(t *testing.T) {
	g, p := start(t, config(t))
	must(t, act(g, addMonster))
	p.Deaf = true
	roam := servertest.Roam(1)
	must(t, g.Run(500, roam))
	if n := testing.AllocsPerRun(1, func() { must(t, g.Run(1000, roam)) }); n != 0 {
		t.Errorf("1000 ticks allocate %v times", n)
	}
}

func TestSeedDecidesTheGame(t *testing.T) {
	play := func(seed int) servertest.State {
		c := config(t)
		c.Seed = seed
		g, _ := start(t, c)
		must(t, act(g, addMonster))
		must(t, g.Run(400, servertest.Roam(1)))
		return g.State()
	}
	if diff := play(1).Diff(play(1), 0); len(diff) > 0 {
		t.Errorf("one seed, two games: %v", diff)
	}
	if len(play(1).Diff(play(2), 0)) == 0 {
		t.Error("two seeds, one game")
	}
}

func TestStateIsJSONWithExactFloats(t *testing.T) {
	g, _ := start(t, config(t))
	must(t, act(g, addOddEntity))
	w := g.World()
	w.Edicts[1].V.NetName = w.VM.Intern("\xe9\"\n")
	var state struct {
		Map     string
		Globals struct{ Mapname string }
		Edicts  []*struct {
			Netname string
			Origin  geom.Vec3
		}
	}
	must(t, json.Unmarshal(g.Server.AppendState(nil), &state))
	if e := state.Edicts; state.Map != "cf_cell" || state.Globals.Mapname != "cf_cell" || e[1].Netname != "é\"\n" || e[len(e)-1].Origin != (geom.Vec3{10.3, 20, 60}) {
		t.Errorf("got %s", g.Server.AppendState(nil))
	}
}

func TestFrozenOrPausedGameStandsStill(t *testing.T) {
	g, p := start(t, config(t))
	moves := func() bool {
		before := g.World().Time()
		must(t, g.Tick())
		return g.World().Time() != before
	}
	g.Server.Frozen = true
	frozen := moves()
	g.Server.Frozen = false
	command(t, g, p, "pause")
	wantHeard(t, p, "player1 paused the game", "pause 1")
	paused := moves()
	command(t, g, p, "pause")
	if frozen || paused || !moves() {
		t.Errorf("moves when frozen: %v, when paused: %v", frozen, paused)
	}
}

func TestConsoleDescribesTheLevel(t *testing.T) {
	var output strings.Builder
	c := config(t)
	c.Output, c.Dedicated = &output, true
	g, _ := start(t, c)
	must(t, g.Execute("edictcount; edict 1; edict 99; profile; status; maxplayers 4"))
	for _, want := range []string{
		"num_edicts:  3", "EDICT 1:", "classname      player", "from 0 to 2", "PlayerPostThink\n", "#1  player1", "cannot be changed",
		fmt.Sprintf("flags          %d.0", vm.FlagClient|vm.FlagOnGround),
	} {
		if !strings.Contains(output.String(), want) {
			t.Errorf("no %q in:\n%s", want, &output)
		}
	}
}
