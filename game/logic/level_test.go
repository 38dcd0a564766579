package logic_test

import (
	"strings"
	"testing"

	"github.com/temblor-engine/temblor/sdk/quake"
	"github.com/temblor-engine/temblor/sdk/sim"
)

var lamp = sim.Point("light", 0, 0, 99, "targetname", "lamp", "style", "32", "spawnflags", "1")

func (g game) lampIsLit() bool { return g.LightStyle(32) == "m" }

func TestHealthStopsAtAHundredAndIsLeftIfUseless(t *testing.T) {
	g := play(t, "", sim.Point("item_health", 100, 0, 10), sim.Point("item_health", 300, 0, 10))
	g.Player.Health = 90
	g.visit(110, 0)
	g.visit(310, 0)
	want(g, "health", g.Player.Health, 100)
	want(g, "boxes left", len(g.Find("maps/b_bh25.bsp")), 1)
}

func TestMegahealthWearsOffAfterFiveSeconds(t *testing.T) {
	g := play(t, "", sim.Point("item_health", 100, 0, 10, "spawnflags", "2"))
	g.visit(110, 0)
	want(g, "health", g.Player.Health, 200)
	g.Advance(9.5)
	want(g, "health later", g.Player.Health, 195)
}

func TestAmmunitionStopsAtItsLimit(t *testing.T) {
	g := play(t, "", sim.Point("item_cells", 100, 0, 10, "spawnflags", "1"), sim.Point("item_cells", 300, 0, 10))
	g.Player.AmmoCells = 95
	g.visit(110, 0)
	g.visit(310, 0)
	want(g, "cells", g.Player.AmmoCells, 100)
	want(g, "boxes left", len(g.Find("maps/b_batt0.bsp")), 1)
}

func TestItemsRespawnInDeathmatch(t *testing.T) {
	for class, seconds := range map[string]float64{"item_armor1": 20, "item_shells": 30, "weapon_nailgun": 30, "item_artifact_envirosuit": 60} {
		g := play(t, "deathmatch 1", sim.Point(class, 100, 0, 30))
		g.visit(110, 0)
		g.visit(0, 0)
		g.Advance(10)
		g.wantTime(class, 10.2+g.Until(class, func() bool { return g.One(class).Solid != 0 }), seconds)
	}
}

func TestWeaponStaysInCoopAndFiresItsTargetOnce(t *testing.T) {
	g := play(t, "coop 1", lamp, sim.Point("weapon_nailgun", 100, 0, 10, "target", "lamp"))
	g.visit(100, 0)
	g.Player.Items &^= quake.ItemNailgun // as another player would come
	g.Advance(0.5)
	want(g, "nails", g.Player.AmmoNails, 60)
	want(g, "lamp", g.lampIsLit(), true)
}

func TestDoorOpensWaitsAndCloses(t *testing.T) {
	g := play(t, "", sim.Brush("func_door", ahead, "angle", "-1"))
	door := g.One("func_door")
	g.put(40, 0, 25)
	// It is 128 high, less a lip of 8, at 100 units a second.
	g.wantTime("opening", g.Until("the top", func() bool { return door.Origin.Z == 120 }), 1.2)
	g.put(-200, 0, 25)
	g.wantTime("waiting", g.Until("it to move", func() bool { return door.Origin.Z < 120 }), 3)
	g.wantTime("closing", g.Until("the bottom", func() bool { return door.Origin.Z == 0 }), 1.2)
}

func TestLockedPairTakesOneKey(t *testing.T) {
	g := play(t, "", sim.Point("item_key1", -200, 0, 30),
		sim.Brush("func_door", box{100, 0, 0, 116, 64, 128}, "angle", "90", "spawnflags", "16"),
		sim.Brush("func_door", box{100, -64, 0, 116, 0, 128}, "angle", "270", "spawnflags", "16"))
	leaves := g.Find("func_door")
	g.Player.Walk(200, 0)
	g.Advance(2)
	want(g, "told of the lock", g.heard("silver key"), true)
	want(g, "the door", leaves[0].Origin, quake.Vec3{})
	g.put(-200, 0, 25)
	g.Advance(10)
	want(g, "has the key", g.has(quake.ItemKey1), false)
	want(g, "the leaves", [2]int{int(leaves[0].Origin.Y + 0.5), int(leaves[1].Origin.Y - 0.5)}, [2]int{56, -56})
}

func TestLiftCarriesItsRiderUp(t *testing.T) {
	g := play(t, "", sim.Brush("func_plat", box{100, -64, 142, 228, 64, 158}, "height", "150"))
	g.put(164, 0, 33)
	g.Advance(5)
	want(g, "height of the feet", int(g.Player.Origin.Z)-24, 158)
}

func TestButtonFiresWhenItIsIn(t *testing.T) {
	g := play(t, "", lamp, sim.Brush("func_button", ahead, "target", "lamp"))
	g.Player.Walk(200, 0)
	g.Until("a press", func() bool { return g.One("func_button").Velocity.X > 0 })
	g.wantTime("the press", g.Until("the lamp", g.lampIsLit), (16-4)/40.0)
}

func TestSecretDoorStepsAsideAndSlides(t *testing.T) {
	g := play(t, "", sim.Brush("func_door_secret", ahead, "angle", "90", "spawnflags", "1"))
	g.Player.Fire()
	g.Advance(12)
	at := g.One("func_door_secret").Origin
	want(g, "its place", [2]int{int(at.X + 0.5), int(at.Y + 0.5)}, [2]int{16, 128})
}

func TestTrainStopsAtTheEndOfItsLine(t *testing.T) {
	g := play(t, "", sim.Brush("func_train", ahead, "target", "a"),
		sim.Point("path_corner", 300, 0, 0, "targetname", "a", "target", "b"), sim.Point("path_corner", 300, 200, 0, "targetname", "b"))
	g.Advance(4)
	train := g.One("func_train")
	want(g, "its corner", train.Origin.Add(train.Mins), quake.V(300, 200, 0))
}

func TestCounterFiresAfterItsCountAndDelay(t *testing.T) {
	g := play(t, "", lamp, sim.Brush("trigger_multiple", ahead, "target", "count", "wait", "1"),
		sim.Point("trigger_counter", 0, 0, 99, "targetname", "count", "count", "3", "target", "lamp", "delay", "0.5"))
	g.put(108, 0, 25)
	g.wantTime("three trips and the delay", g.Until("the lamp", g.lampIsLit), 2.5)
}

func TestTriggerKillsOneTargetAndUsesAnother(t *testing.T) {
	g := play(t, "", lamp, sim.Brush("func_wall", ahead, "targetname", "wall"),
		sim.Brush("trigger_secret", here, "killtarget", "wall", "target", "lamp"))
	want(g, "walls", len(g.Find("func_wall")), 0)
	want(g, "lamp", g.lampIsLit(), true)
	want(g, "secrets found", quake.FoundSecrets, 1)
}

func exit(keys ...string) sim.Thing {
	return sim.Brush("trigger_changelevel", ahead, append([]string{"map", "next"}, keys...)...)
}

// leave takes the exit, and presses fire through each screen.
func (g game) leave(to string) {
	g.visit(108, 0)
	g.Player.Hold(sim.Attack)
	g.Until("the next level", func() bool { return quake.MapName == to })
	g.Player.Hold(0)
	g.Advance(1)
}

func TestPlayerKeepsWeaponsButNotKeysBetweenLevels(t *testing.T) {
	g := play(t, "", exit())
	g.arm(1)
	g.Player.Health, g.Player.AmmoShells = 7, 3
	g.leave("next")
	want(g, "saw the tally", g.heard("intermission"), true)
	want(g, "rocket launcher", g.has(quake.ItemRocketLauncher), true)
	want(g, "key", g.has(quake.ItemKey1), false)
	want(g, "health", g.Player.Health, 50)
	want(g, "shells", g.Player.AmmoShells, 25)
}

func TestFinaleKeyEndsTheGame(t *testing.T) {
	for flags, tally := range map[string]bool{"0": true, "1": false} {
		g := play(t, "", sim.Brush("trigger_changelevel", ahead, "finale", `The end.\nTruly.`, "spawnflags", flags))
		g.arm(1)
		g.leave("start")
		want(g, "saw the tally", g.heard("intermission"), tally)
		want(g, "read the text", g.heard("finale The end.\nTruly."), true)
		want(g, "rocket launcher", g.has(quake.ItemRocketLauncher), false)
	}
}

func TestRuneEndsAnEpisodeAndShutsItsGate(t *testing.T) {
	g := stage(t, sim.Options{Map: "e2m6", Things: []sim.Thing{
		exit("map", "start"), sim.Point("item_sigil", 0, 0, 30, "spawnflags", "2"), sim.Point("info_player_start2", -300, 0, 24),
		sim.Brush("func_episodegate", box{0, 200, 0, 9, 209, 9}, "spawnflags", "2"),
	}})
	want(g, "the gate is there", g.One("func_episodegate").ModelIndex != 0, false)
	g.leave("start")
	want(g, "read a story", g.heard("finale"), true)
	want(g, "the gate is there", g.One("func_episodegate").ModelIndex != 0, true)
	want(g, "where the player starts", g.Player.Origin.X, -300)
}

func duel(t *testing.T, rules string) game {
	return stage(t, sim.Options{Commands: rules, Players: 2, Things: []sim.Thing{
		sim.Point("info_player_deathmatch", -100, 0, 24), sim.Point("info_player_deathmatch", 100, 0, 24),
		sim.Point("info_player_coop", -100, 0, 24), sim.Point("monster_fish", 0, 900, 24),
	}})
}

func TestKillScoresAndTheVictimRespawns(t *testing.T) {
	g := duel(t, "deathmatch 1")
	want(g, "monsters", len(g.Find("monster_fish")), 0)
	victim := g.Players[1]
	victim.Health = 1
	g.Player.Fire()
	g.Advance(2)
	want(g, "frags", g.Player.Frags, 1)
	want(g, "backpacks", len(g.Find("progs/backpack.mdl")), 1)
	g.put(0, 500, 25)
	victim.Hold(sim.Jump)
	g.Advance(0.1)
	want(g, "health", victim.Health, 100)
	want(g, "bodies", len(g.Find("progs/player.mdl")), 3)
}

func TestFragLimitEndsTheMatch(t *testing.T) {
	g := duel(t, "deathmatch 1; fraglimit 1")
	g.Players[1].Health = 1
	g.Player.Fire()
	g.Advance(0.3)
	want(g, "saw the tally", g.heard("intermission"), true)
}

func TestTeamplayDecidesWhatFriendlyFireDoes(t *testing.T) {
	for rules, frags := range map[string]int{"teamplay 0": 1, "teamplay 1": 0, "teamplay 2": -1} {
		g := duel(t, "deathmatch 1; "+rules)
		g.Players[1].Health = 1
		g.Player.Fire()
		want(g, "frags with "+rules, g.Player.Frags, frags)
	}
}

func TestCheatsNeedSolitude(t *testing.T) {
	g := duel(t, "coop 1")
	g.impulse(9)
	want(g, "nails", g.Player.AmmoNails, 0)
}

// Routines, kinds and the hooks of entities are pointers and closures, which a save must carry.
func TestSavedFightGoesOnAlike(t *testing.T) {
	things := []sim.Thing{sim.Brush("func_door", box{-90, -64, 0, -70, 64, 128}, "angle", "-1"), sim.Point("item_health", 0, 0, 10, "spawnflags", "2")}
	for i, name := range strings.Fields("army dog ogre wizard shambler zombie shalrath") {
		things = append(things, sim.Point("monster_"+name, 450, 130*i-400, 24, "angle", "180"))
	}
	g := play(t, "", things...)
	g.Player.Health = 5000
	g.Advance(3)
	load, health := g.Save(), g.Player.Health
	places := func() (all [4]quake.Vec3) {
		for i, class := range []string{"func_door", "monster_dog", "monster_wizard", "monster_shambler"} {
			all[i] = g.One(class).Origin
		}
		return all
	}
	g.Advance(8)
	end, healthThen, placesThen := g.Seconds(), g.Player.Health, places()
	want(g, "the fight went on", healthThen < health-50, true)
	load()
	want(g, "health on loading", g.Player.Health, health)
	g.Until("the same moment", func() bool { return g.Seconds() > end-0.001 })
	want(g, "health", g.Player.Health, healthThen)
	want(g, "places", places(), placesThen)
}

func TestFaultyEntityIsNamed(t *testing.T) {
	for words, thing := range map[string]sim.Thing{
		`trigger_changelevel needs a "map"`: sim.Brush("trigger_changelevel", ahead),
		`trigger_teleport needs a "target"`: sim.Brush("trigger_teleport", ahead),
		"must name a path_corner":           sim.Brush("func_train", ahead, "target", "nothing"),
		"item_sigil needs a spawn flag":     sim.Point("item_sigil", 0, 0, 30),
	} {
		g := play(t, "", thing)
		want(g, "the console says that a "+words, strings.Contains(g.Console(), words), true)
	}
}
