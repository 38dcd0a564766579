package logic_test

import (
	"strings"
	"testing"

	"github.com/temblor-engine/temblor/bench/logic/arena"
	"github.com/temblor-engine/temblor/internal/geom"
	"github.com/temblor-engine/temblor/internal/protocol"
	"github.com/temblor-engine/temblor/sdk/quake"
)

var lamp = arena.Point("light", 0, 0, 99, "targetname", "lamp", "style", "32", "spawnflags", "1")

func (g game) lampIsLit() bool { return g.World().LightStyles[32] == "m" }

func TestHealthStopsAtAHundredAndIsLeftIfUseless(t *testing.T) {
	g := play(t, "", arena.Point("item_health", 100, 0, 10), arena.Point("item_health", 300, 0, 10))
	g.Player().Health = 90
	g.visit(110, 0)
	g.visit(310, 0)
	want(g, "health", g.Player().Health, 100)
	want(g, "boxes left", len(g.Find("maps/b_bh25.bsp")), 1)
}

func TestMegahealthWearsOffAfterFiveSeconds(t *testing.T) {
	g := play(t, "", arena.Point("item_health", 100, 0, 10, "spawnflags", "2"))
	g.visit(110, 0)
	want(g, "health", g.Player().Health, 200)
	g.wait(9.5)
	want(g, "health later", g.Player().Health, 195)
}

func TestAmmunitionStopsAtItsLimit(t *testing.T) {
	g := play(t, "", arena.Point("item_cells", 100, 0, 10, "spawnflags", "1"), arena.Point("item_cells", 300, 0, 10))
	g.Player().AmmoCells = 95
	g.visit(110, 0)
	g.visit(310, 0)
	want(g, "cells", g.Player().AmmoCells, 100)
	want(g, "boxes left", len(g.Find("maps/b_batt0.bsp")), 1)
}

func TestItemsRespawnInDeathmatch(t *testing.T) {
	for class, seconds := range map[string]float64{"item_armor1": 20, "item_shells": 30, "weapon_nailgun": 30, "item_artifact_envirosuit": 60} {
		g := play(t, "deathmatch 1", arena.Point(class, 100, 0, 30))
		g.visit(110, 0)
		g.visit(0, 0)
		g.wait(10)
		g.wantTime(class, 10.2+g.until(class, func() bool { return g.one(class).Solid != 0 }), seconds)
	}
}

func TestWeaponStaysInCoopAndFiresItsTargetOnce(t *testing.T) {
	g := play(t, "coop 1", lamp, arena.Point("weapon_nailgun", 100, 0, 10, "target", "lamp"))
	g.visit(100, 0)
	g.Player().Items -= float32(quake.ItemNailgun) // as another player would come
	g.wait(0.5)
	want(g, "nails", g.Player().AmmoNails, 60)
	want(g, "lamp", g.lampIsLit(), true)
}

func TestDoorOpensWaitsAndCloses(t *testing.T) {
	g := play(t, "", arena.Brush("func_door", ahead, "angle", "-1"))
	door := g.one("func_door")
	g.Put(40, 0, 25)
	// It is 128 high, less a lip of 8, at 100 units a second.
	g.wantTime("opening", g.until("the top", func() bool { return door.Origin[2] == 120 }), 1.2)
	g.Put(-200, 0, 25)
	g.wantTime("waiting", g.until("it to move", func() bool { return door.Origin[2] < 120 }), 3)
	g.wantTime("closing", g.until("the bottom", func() bool { return door.Origin[2] == 0 }), 1.2)
}

func TestLockedPairTakesOneKey(t *testing.T) {
	g := play(t, "", arena.Point("item_key1", -200, 0, 30),
		arena.Brush("func_door", box{100, 0, 0, 116, 64, 128}, "angle", "90", "spawnflags", "16"),
		arena.Brush("func_door", box{100, -64, 0, 116, 0, 128}, "angle", "270", "spawnflags", "16"))
	leaves := g.Find("func_door")
	g.Move().Forward = 200
	g.wait(2)
	want(g, "told of the lock", g.heard("silver key"), true)
	want(g, "the door", leaves[0].Origin, geom.Vec3{})
	g.Put(-200, 0, 25)
	g.wait(10)
	want(g, "has the key", g.has(quake.ItemKey1), false)
	want(g, "the leaves", [2]int{int(leaves[0].Origin[1] + 0.5), int(leaves[1].Origin[1] - 0.5)}, [2]int{56, -56})
}

func TestLiftCarriesItsRiderUp(t *testing.T) {
	g := play(t, "", arena.Brush("func_plat", box{100, -64, 142, 228, 64, 158}, "height", "150"))
	g.Put(164, 0, 33)
	g.wait(5)
	want(g, "height of the feet", int(g.Player().Origin[2])-24, 158)
}

func TestButtonFiresWhenItIsIn(t *testing.T) {
	g := play(t, "", lamp, arena.Brush("func_button", ahead, "target", "lamp"))
	g.Move().Forward = 200
	g.until("a press", func() bool { return g.one("func_button").Velocity[0] > 0 })
	g.wantTime("the press", g.until("the lamp", g.lampIsLit), (16-4)/40.0)
}

func TestSecretDoorStepsAsideAndSlides(t *testing.T) {
	g := play(t, "", arena.Brush("func_door_secret", ahead, "angle", "90", "spawnflags", "1"))
	g.fire()
	g.wait(12)
	at := g.one("func_door_secret").Origin
	want(g, "its place", [2]int{int(at[0] + 0.5), int(at[1] + 0.5)}, [2]int{16, 128})
}

func TestTrainStopsAtTheEndOfItsLine(t *testing.T) {
	g := play(t, "", arena.Brush("func_train", ahead, "target", "a"),
		arena.Point("path_corner", 300, 0, 0, "targetname", "a", "target", "b"), arena.Point("path_corner", 300, 200, 0, "targetname", "b"))
	g.wait(4)
	train := g.one("func_train")
	want(g, "its corner", train.Origin.Add(train.Box.Min), geom.Vec3{300, 200, 0})
}

func TestCounterFiresAfterItsCountAndDelay(t *testing.T) {
	g := play(t, "", lamp, arena.Brush("trigger_multiple", ahead, "target", "count", "wait", "1"),
		arena.Point("trigger_counter", 0, 0, 99, "targetname", "count", "count", "3", "target", "lamp", "delay", "0.5"))
	g.Put(108, 0, 25)
	g.wantTime("three trips and the delay", g.until("the lamp", g.lampIsLit), 2.5)
}

func TestTriggerKillsOneTargetAndUsesAnother(t *testing.T) {
	g := play(t, "", lamp, arena.Brush("func_wall", ahead, "targetname", "wall"),
		arena.Brush("trigger_secret", here, "killtarget", "wall", "target", "lamp"))
	want(g, "walls", len(g.Find("func_wall")), 0)
	want(g, "lamp", g.lampIsLit(), true)
	want(g, "secrets found", g.World().VM.G.FoundSecrets, 1)
}

func exit(keys ...string) arena.Thing {
	return arena.Brush("trigger_changelevel", ahead, append([]string{"map", "next"}, keys...)...)
}

// leave takes the exit, and presses fire through each screen.
func (g game) leave(to string) {
	g.visit(108, 0)
	g.Press(protocol.ButtonAttack, true)
	g.until("the next level", func() bool { return g.World().Map == to })
	g.Press(protocol.ButtonAttack, false)
	g.wait(1)
}

func TestPlayerKeepsWeaponsButNotKeysBetweenLevels(t *testing.T) {
	g := play(t, "", exit())
	g.arm(1)
	g.Player().Health, g.Player().AmmoShells = 7, 3
	g.leave("next")
	want(g, "saw the tally", g.heard("intermission"), true)
	want(g, "rocket launcher", g.has(quake.ItemRocketLauncher), true)
	want(g, "key", g.has(quake.ItemKey1), false)
	want(g, "health", g.Player().Health, 50)
	want(g, "shells", g.Player().AmmoShells, 25)
}

func TestFinaleKeyEndsTheGame(t *testing.T) {
	for flags, tally := range map[string]bool{"0": true, "1": false} {
		g := play(t, "", arena.Brush("trigger_changelevel", ahead, "finale", `The end.\nTruly.`, "spawnflags", flags))
		g.arm(1)
		g.leave("start")
		want(g, "saw the tally", g.heard("intermission"), tally)
		want(g, "read the text", g.heard("finale The end.\nTruly."), true)
		want(g, "rocket launcher", g.has(quake.ItemRocketLauncher), false)
	}
}

func TestRuneEndsAnEpisodeAndShutsItsGate(t *testing.T) {
	g := stage(t, arena.Scene{Map: "e2m6", Things: []arena.Thing{
		exit("map", "start"), arena.Point("item_sigil", 0, 0, 30, "spawnflags", "2"), arena.Point("info_player_start2", -300, 0, 24),
		arena.Brush("func_episodegate", box{0, 200, 0, 9, 209, 9}, "spawnflags", "2"),
	}})
	want(g, "the gate is there", g.one("func_episodegate").ModelIndex != 0, false)
	g.leave("start")
	want(g, "read a story", g.heard("finale"), true)
	want(g, "the gate is there", g.one("func_episodegate").ModelIndex != 0, true)
	want(g, "where the player starts", g.Player().Origin[0], -300)
}

func duel(t *testing.T, rules string) game {
	return stage(t, arena.Scene{Commands: rules, Players: 2, Things: []arena.Thing{
		arena.Point("info_player_deathmatch", -100, 0, 24), arena.Point("info_player_deathmatch", 100, 0, 24),
		arena.Point("info_player_coop", -100, 0, 24), arena.Point("monster_fish", 0, 900, 24),
	}})
}

func TestKillScoresAndTheVictimRespawns(t *testing.T) {
	g := duel(t, "deathmatch 1")
	want(g, "monsters", len(g.Find("monster_fish")), 0)
	victim := g.World().Edicts[2].V
	victim.Health = 1
	g.fire()
	g.wait(2)
	want(g, "frags", g.Player().Frags, 1)
	want(g, "backpacks", len(g.Find("progs/backpack.mdl")), 1)
	g.Put(0, 500, 25)
	g.Players[1].Move.Buttons = protocol.ButtonJump
	g.wait(0.1)
	want(g, "health", victim.Health, 100)
	want(g, "bodies", len(g.Find("progs/player.mdl")), 3)
}

func TestFragLimitEndsTheMatch(t *testing.T) {
	g := duel(t, "deathmatch 1; fraglimit 1")
	g.World().Edicts[2].V.Health = 1
	g.fire()
	g.wait(0.3)
	want(g, "saw the tally", g.heard("intermission"), true)
}

func TestTeamplayDecidesWhatFriendlyFireDoes(t *testing.T) {
	for rules, frags := range map[string]float32{"teamplay 0": 1, "teamplay 1": 0, "teamplay 2": -1} {
		g := duel(t, "deathmatch 1; "+rules)
		g.World().Edicts[2].V.Health = 1
		g.fire()
		want(g, "frags with "+rules, g.Player().Frags, frags)
	}
}

func TestCheatsNeedSolitude(t *testing.T) {
	g := duel(t, "coop 1")
	g.impulse(9)
	want(g, "nails", g.Player().AmmoNails, 0)
}

// Routines, kinds and the hooks of entities are pointers and closures, which a save must carry.
func TestSavedFightGoesOnAlike(t *testing.T) {
	things := []arena.Thing{arena.Brush("func_door", box{-90, -64, 0, -70, 64, 128}, "angle", "-1"), arena.Point("item_health", 0, 0, 10, "spawnflags", "2")}
	for i, name := range strings.Fields("army dog ogre wizard shambler zombie shalrath") {
		things = append(things, arena.Point("monster_"+name, 450, 130*i-400, 24, "angle", "180"))
	}
	a, b := play(t, "", things...), play(t, "", things...)
	a.Player().Health = 5000
	a.wait(3)
	save, err := a.Server.Save()
	if err != nil {
		t.Fatal(err)
	}
	if err := b.Load("s0.sav", save); err != nil {
		t.Fatal(err)
	}
	health := a.Player().Health
	a.wait(8)
	b.until("the same moment", func() bool { return b.World().Time() > a.World().Time()-0.001 })
	want(a, "the fight went on", a.Player().Health < health-50, true)
	want(b, "health", b.Player().Health, a.Player().Health)
	for _, class := range []string{"func_door", "monster_dog", "monster_wizard", "monster_shambler"} {
		want(b, "the place of the "+class, b.one(class).Origin, a.one(class).Origin)
	}
}

func TestFaultyEntityIsNamed(t *testing.T) {
	for words, thing := range map[string]arena.Thing{
		`trigger_changelevel needs a "map"`: arena.Brush("trigger_changelevel", ahead),
		`trigger_teleport needs a "target"`: arena.Brush("trigger_teleport", ahead),
		"must name a path_corner":           arena.Brush("func_train", ahead, "target", "nothing"),
		"item_sigil needs a spawn flag":     arena.Point("item_sigil", 0, 0, 30),
	} {
		g := play(t, "", thing)
		want(g, "the console says that a "+words, strings.Contains(g.Log.String(), words), true)
	}
}
