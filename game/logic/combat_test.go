package logic_test

import (
	"testing"

	"github.com/temblor-engine/temblor/bench/logic/arena"
	"github.com/temblor-engine/temblor/internal/protocol"
	"github.com/temblor-engine/temblor/sdk/quake"
)

// target returns a game with a monster that stands just ahead, and cannot be killed quickly.
func target(t *testing.T, class string) game {
	g := play(t, "", arena.Point(class, 70, 0, 24))
	g.one(class).Health = 1000
	return g
}

func TestEachWeaponDoesItsDamageAtItsPrice(t *testing.T) {
	for slot, w := range []struct {
		name         string
		damage, cost float32
	}{
		{"axe", 20, 0},
		{"shotgun", 6 * 4, 1},
		{"super shotgun", 14 * 4, 2},
		{"nailgun", 9, 1},
		{"super nailgun", 18, 2},
		{"grenade launcher", 104, 1}, // 120, less half of the 33 units to the ogre's middle
		{"rocket launcher", 111, 1},  // 100 and just over half of 20, rounded up
		{"lightning gun", 30, 1},
	} {
		t.Run(w.name, func(t *testing.T) {
			g := stage(t, arena.Scene{Things: []arena.Thing{arena.Point("monster_ogre", 700, 0, 24)}})
			g.hide()
			g.visit(630, 0)
			g.one("monster_ogre").Health = 1000
			g.arm(uint8(slot + 1))
			ammo := g.Player().CurrentAmmo
			g.fire()
			g.wait(0.4)
			want(g, "damage", 1000-g.one("monster_ogre").Health, w.damage)
			want(g, "ammunition used", ammo-g.Player().CurrentAmmo, w.cost)
		})
	}
}

func TestHeldTriggerFiresAtTheWeaponsRate(t *testing.T) {
	// The shots in 2.07 seconds, counting the one at the start.
	for slot, rounds := range map[uint8]float32{2: 5, 3: 3 * 2, 4: 21, 5: 21 * 2, 6: 4, 7: 3, 8: 21} {
		g := play(t, "")
		g.arm(slot)
		ammo := g.Player().CurrentAmmo
		g.Press(protocol.ButtonAttack, true)
		g.wait(2.07)
		want(g, "rounds fired", ammo-g.Player().CurrentAmmo, rounds)
	}
}

func TestEmptyWeaponGivesWayToASafeOne(t *testing.T) {
	g := play(t, "")
	g.arm(8)
	g.Player().AmmoCells, g.Player().AmmoNails = 1, 1
	g.Press(protocol.ButtonAttack, true)
	g.wait(0.15)
	want(g, "weapon", quake.Items(g.Player().Weapon), quake.ItemSuperShotgun)
}

func TestImpulsesCycleThroughWeaponsThatCanFire(t *testing.T) {
	g := play(t, "")
	g.arm(3)
	g.Player().AmmoNails = 0
	g.impulse(10)
	want(g, "next weapon", quake.Items(g.Player().Weapon), quake.ItemGrenadeLauncher)
	g.impulse(12)
	want(g, "previous weapon", quake.Items(g.Player().Weapon), quake.ItemSuperShotgun)
}

func TestShamblerTakesHalfOfARocket(t *testing.T) {
	g := target(t, "monster_shambler")
	g.arm(7)
	g.fire()
	g.wait(0.2)
	want(g, "health", g.one("monster_shambler").Health, 1000-56)
}

func TestQuadMultipliesDamageForThirtySeconds(t *testing.T) {
	g := play(t, "", arena.Point("item_artifact_super_damage", -200, 0, 30), arena.Point("monster_ogre", 1100, 0, 24))
	g.Players[0].Command("god")
	g.hide()
	g.Put(-200, 0, 25)
	g.until("the quad", func() bool { return g.has(quake.ItemQuad) })
	taken := g.Seconds()
	g.visit(1000, 0)
	g.fire()
	want(g, "health", g.one("monster_ogre").Health, 200-4*24)
	g.until("its end", func() bool { return !g.has(quake.ItemQuad) })
	g.wantTime("the quad", g.Seconds()-taken, 30)
}

func TestArmourTakesItsShareOfABlow(t *testing.T) {
	for class, after := range map[string][2]float32{
		"item_armor1":   {100 - 31, 100 - 14}, // 30% of 45, rounded up
		"item_armor2":   {100 - 17, 150 - 28}, // 60% is 27, and single precision makes it a little more
		"item_armorInv": {100 - 9, 200 - 36},
	} {
		g := play(t, "", arena.Point(class, 0, 0, 10), arena.Brush("trigger_hurt", ahead, "dmg", "45"))
		g.visit(108, 0)
		want(g, "health and armour with "+class, [2]float32{g.Player().Health, g.Player().ArmorValue}, after)
	}
}

func TestLiquidsHurtByDepthUnlessSuited(t *testing.T) {
	for _, c := range []struct {
		liquid, item string
		loss         float32 // in a second and a half, up to the eyes
	}{
		{"*water", "item_shells", 0},
		{"*slime", "item_shells", 3 * 12}, // the first moment counts twice
		{"*slime", "item_artifact_envirosuit", 0},
		{"*lava", "item_artifact_envirosuit", 3 * 30},
		{"*lava", "item_artifact_invulnerability", 0},
	} {
		g := play(t, "", arena.Point(c.item, 0, 0, 30), arena.Block(c.liquid, box{200, -100, 0, 400, 100, 100}))
		g.Put(300, 0, 25)
		g.wait(1.5)
		want(g, "loss in "+c.liquid+" with "+c.item, 100-g.Player().Health, c.loss)
	}
}

func TestAirLastsTwelveSeconds(t *testing.T) {
	g := play(t, "", arena.Block("*water", box{200, -100, 0, 400, 100, 100}))
	g.Put(300, 0, 25)
	g.wantTime("a breath", g.until("drowning", func() bool { return g.Player().Health < 100 }), 12)
	g.wait(2.5)
	want(g, "health", g.Player().Health, 100-4-6-8)
}

func TestOnlyALongFallHurts(t *testing.T) {
	// 650 units a second is reached after 264 units.
	for height, health := range map[float32]float32{240: 100, 290: 95} {
		g := play(t, "")
		g.Put(0, 0, 24+height)
		g.wait(1.5)
		want(g, "health", g.Player().Health, health)
	}
}

func TestMonstersHaveTheirHealthAndCountOnce(t *testing.T) {
	for name, health := range map[string]float32{
		"army": 30, "dog": 25, "enforcer": 80, "knight": 75, "hell_knight": 250, "ogre": 200, "demon1": 300, "shambler": 600,
		"wizard": 80, "zombie": 60, "shalrath": 400, "tarbaby": 80, "fish": 25, "oldone": 40000, "boss": 0,
	} {
		g := play(t, "", arena.Point("monster_"+name, 900, 0, 24))
		want(g, "health of "+name, g.one("monster_"+name).Health, health)
		want(g, "monsters with "+name, g.World().VM.G.TotalMonsters, 1)
	}
}

func TestEveryMonsterKillsAPlayerWhoStandsStill(t *testing.T) {
	for _, name := range []string{
		"army", "dog", "enforcer", "knight", "hell_knight", "ogre", "demon1", "shambler", "wizard", "zombie", "shalrath", "tarbaby", "fish",
	} {
		things := []arena.Thing{arena.Point("monster_"+name, 110, 0, 24, "angle", "180")}
		if name == "fish" {
			things = append(things, arena.Block("*water", box{-300, -300, 0, 300, 300, 100}))
		}
		g := play(t, "", things...)
		g.Player().Health = 10
		g.until("a death by "+name, func() bool { return g.Player().DeadFlag != 0 })
		g.wait(0.1)
		want(g, "an obituary that blames "+name, g.heard(" is no more") || g.heard(" ran out of air"), false)
		want(g, "frags", g.Player().Frags, -1)
	}
}

func TestMonsterHearsAShotBehindItButNotAStep(t *testing.T) {
	g := play(t, "", arena.Point("monster_knight", 300, 100, 24))
	g.wait(2)
	want(g, "enemy", g.one("monster_knight").Enemy, 0)
	g.fire()
	g.wait(0.3)
	want(g, "enemy", g.one("monster_knight").Enemy, g.World().Edicts[1].Entity)
}

func TestDeadSoldierCountsDropsShellsAndFiresItsTarget(t *testing.T) {
	g := play(t, "", arena.Point("monster_army", 200, 0, 24, "target", "lamp"), arena.Point("light", 0, 0, 99, "targetname", "lamp", "style", "32"))
	for range 2 {
		g.fire()
		g.wait(0.6)
	}
	want(g, "kills", g.World().VM.G.KilledMonsters, 1)
	want(g, "shells dropped", g.one("progs/backpack.mdl").AmmoShells, 5)
	want(g, "the lamp", g.World().LightStyles[32], "a")
}

func TestZombieOutlastsShotButNotARocket(t *testing.T) {
	g := play(t, "", arena.Point("monster_zombie", 300, 0, 24))
	g.arm(3)
	g.fire()
	g.wait(1.5)
	zombie := g.one("monster_zombie")
	want(g, "health", zombie.Health, 60)
	want(g, "solid while down", quake.Solid(zombie.Solid), quake.SolidNot)
	g.until("it to rise", func() bool { return zombie.Solid != 0 })
	g.impulse(7)
	g.LookAt("monster_zombie")
	g.fire()
	g.wait(0.5)
	want(g, "heads", len(g.Find("progs/h_zombie.mdl")), 1)
}

func TestOnlyStrangersFeud(t *testing.T) {
	for victim, feud := range map[string]bool{"monster_army": true, "monster_ogre": false} {
		g := play(t, "", arena.Point("monster_ogre", 400, 0, 24, "angle", "180"), arena.Point(victim, -70, 0, 24, "angle", "180"))
		g.Players[0].Command("god")
		bystander := g.Find(victim)[len(g.Find(victim))-1]
		bystander.Health, bystander.NextThink = 1000, -1 // it stays by the player, where the grenades land
		g.until("a stray blast", func() bool { return bystander.Health < 1000 })
		want(g, victim+" turns on the ogre", bystander.Enemy != 0 && bystander.Enemy != g.World().Edicts[1].Entity, feud)
	}
}

func TestThreeArcsKillChthon(t *testing.T) {
	rod := func(y int) arena.Thing {
		return arena.Brush("func_door", box{680, y, 500, 720, y + 40, 600}, "angle", "-2", "wait", "20", "targetname", "rods", "target", "lightning")
	}
	g := play(t, "", rod(280), rod(-320), arena.Point("event_lightning", 0, 0, 300, "targetname", "arc"),
		arena.Point("monster_boss", 700, 0, 24, "targetname", "boss"), arena.Brush("trigger_once", here, "target", "boss"),
		arena.Brush("trigger_multiple", box{-440, 260, 0, -360, 340, 60}, "target", "rods", "wait", "3"),
		arena.Brush("trigger_multiple", box{-440, -340, 0, -360, -260, 60}, "target", "arc", "wait", "3"))
	g.Players[0].Command("god")
	for health := float32(3); health > 0; health-- {
		want(g, "health", g.one("monster_boss").Health, health)
		g.visit(-400, 300)
		g.wait(1.5)
		g.visit(-400, -300)
		g.wait(2.5)
	}
	want(g, "kills", g.World().VM.G.KilledMonsters, 1)
}

func TestTeleportingIntoShubEndsTheGame(t *testing.T) {
	g := play(t, "", arena.Point("monster_oldone", 700, 0, 24), arena.Brush("trigger_teleport", ahead, "target", "in"),
		arena.Point("info_teleport_destination", 700, 0, 60, "targetname", "in"))
	g.visit(108, 0)
	g.until("the last words", func() bool { return g.heard("you have won") })
	g.fire()
	g.wait(1)
	want(g, "map", g.World().Map, "arena")
}
