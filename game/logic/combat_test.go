package logic_test

import (
	"testing"

	"github.com/temblor-engine/temblor/sdk/quake"
	"github.com/temblor-engine/temblor/sdk/sim"
)

// target returns a game with a monster that stands just ahead, and cannot be killed quickly.
func target(t *testing.T, class string) game {
	g := play(t, "", sim.Point(class, 70, 0, 24))
	g.One(class).Health = 1000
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
			g := stage(t, sim.Options{Things: []sim.Thing{sim.Point("monster_ogre", 700, 0, 24)}})
			g.hide()
			g.visit(630, 0)
			g.One("monster_ogre").Health = 1000
			g.arm(uint8(slot + 1))
			ammo := g.Player.CurrentAmmo
			g.Player.Fire()
			g.Advance(0.4)
			want(g, "damage", 1000-g.One("monster_ogre").Health, w.damage)
			want(g, "ammunition used", ammo-g.Player.CurrentAmmo, w.cost)
		})
	}
}

func TestHeldTriggerFiresAtTheWeaponsRate(t *testing.T) {
	// The shots in 2.07 seconds, counting the one at the start.
	for slot, rounds := range map[uint8]float32{2: 5, 3: 3 * 2, 4: 21, 5: 21 * 2, 6: 4, 7: 3, 8: 21} {
		g := play(t, "")
		g.arm(slot)
		ammo := g.Player.CurrentAmmo
		g.Player.Hold(sim.Attack)
		g.Advance(2.07)
		want(g, "rounds fired", ammo-g.Player.CurrentAmmo, rounds)
	}
}

func TestEmptyWeaponGivesWayToASafeOne(t *testing.T) {
	g := play(t, "")
	g.arm(8)
	g.Player.AmmoCells, g.Player.AmmoNails = 1, 1
	g.Player.Hold(sim.Attack)
	g.Advance(0.15)
	want(g, "weapon", g.Player.Weapon, quake.ItemSuperShotgun)
}

func TestImpulsesCycleThroughWeaponsThatCanFire(t *testing.T) {
	g := play(t, "")
	g.arm(3)
	g.Player.AmmoNails = 0
	g.impulse(10)
	want(g, "next weapon", g.Player.Weapon, quake.ItemGrenadeLauncher)
	g.impulse(12)
	want(g, "previous weapon", g.Player.Weapon, quake.ItemSuperShotgun)
}

func TestShamblerTakesHalfOfARocket(t *testing.T) {
	g := target(t, "monster_shambler")
	g.arm(7)
	g.Player.Fire()
	g.Advance(0.2)
	want(g, "health", g.One("monster_shambler").Health, 1000-56)
}

func TestQuadMultipliesDamageForThirtySeconds(t *testing.T) {
	g := play(t, "", sim.Point("item_artifact_super_damage", -200, 0, 30), sim.Point("monster_ogre", 1100, 0, 24))
	g.Player.Command("god")
	g.hide()
	g.put(-200, 0, 25)
	g.Until("the quad", func() bool { return g.has(quake.ItemQuad) })
	taken := g.Seconds()
	g.visit(1000, 0)
	g.Player.Fire()
	want(g, "health", g.One("monster_ogre").Health, 200-4*24)
	g.Until("its end", func() bool { return !g.has(quake.ItemQuad) })
	g.wantTime("the quad", g.Seconds()-taken, 30)
}

func TestArmourTakesItsShareOfABlow(t *testing.T) {
	for class, after := range map[string][2]float32{
		"item_armor1":   {100 - 31, 100 - 14}, // 30% of 45, rounded up
		"item_armor2":   {100 - 17, 150 - 28}, // 60% is 27, and single precision makes it a little more
		"item_armorInv": {100 - 9, 200 - 36},
	} {
		g := play(t, "", sim.Point(class, 0, 0, 10), sim.Brush("trigger_hurt", ahead, "dmg", "45"))
		g.visit(108, 0)
		want(g, "health and armour with "+class, [2]float32{g.Player.Health, g.Player.ArmorValue}, after)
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
		g := play(t, "", sim.Point(c.item, 0, 0, 30), sim.Block(c.liquid, box{200, -100, 0, 400, 100, 100}))
		g.put(300, 0, 25)
		g.Advance(1.5)
		want(g, "loss in "+c.liquid+" with "+c.item, 100-g.Player.Health, c.loss)
	}
}

func TestAirLastsTwelveSeconds(t *testing.T) {
	g := play(t, "", sim.Block("*water", box{200, -100, 0, 400, 100, 100}))
	g.put(300, 0, 25)
	g.wantTime("a breath", g.Until("drowning", func() bool { return g.Player.Health < 100 }), 12)
	g.Advance(2.5)
	want(g, "health", g.Player.Health, 100-4-6-8)
}

func TestOnlyALongFallHurts(t *testing.T) {
	// 650 units a second is reached after 264 units.
	for height, health := range map[float32]float32{240: 100, 290: 95} {
		g := play(t, "")
		g.put(0, 0, 24+height)
		g.Advance(1.5)
		want(g, "health", g.Player.Health, health)
	}
}

func TestMonstersHaveTheirHealthAndCountOnce(t *testing.T) {
	for name, health := range map[string]float32{
		"army": 30, "dog": 25, "enforcer": 80, "knight": 75, "hell_knight": 250, "ogre": 200, "demon1": 300, "shambler": 600,
		"wizard": 80, "zombie": 60, "shalrath": 400, "tarbaby": 80, "fish": 25, "oldone": 40000, "boss": 0,
	} {
		g := play(t, "", sim.Point("monster_"+name, 900, 0, 24))
		want(g, "health of "+name, g.One("monster_"+name).Health, health)
		want(g, "monsters with "+name, quake.TotalMonsters, 1)
	}
}

func TestEveryMonsterKillsAPlayerWhoStandsStill(t *testing.T) {
	for _, name := range []string{
		"army", "dog", "enforcer", "knight", "hell_knight", "ogre", "demon1", "shambler", "wizard", "zombie", "shalrath", "tarbaby", "fish",
	} {
		things := []sim.Thing{sim.Point("monster_"+name, 110, 0, 24, "angle", "180")}
		if name == "fish" {
			things = append(things, sim.Block("*water", box{-300, -300, 0, 300, 300, 100}))
		}
		g := play(t, "", things...)
		g.Player.Health = 10
		g.Until("a death by "+name, func() bool { return g.Player.DeadFlag != 0 })
		g.Advance(0.1)
		want(g, "an obituary that blames "+name, g.heard(" is no more") || g.heard(" ran out of air"), false)
		want(g, "frags", g.Player.Frags, -1)
	}
}

func TestMonsterHearsAShotBehindItButNotAStep(t *testing.T) {
	g := play(t, "", sim.Point("monster_knight", 300, 100, 24))
	g.Advance(2)
	want(g, "enemy", g.One("monster_knight").Enemy, quake.World)
	g.Player.Fire()
	g.Advance(0.3)
	want(g, "enemy", g.One("monster_knight").Enemy, g.Player.Entity)
}

func TestDeadSoldierCountsDropsShellsAndFiresItsTarget(t *testing.T) {
	g := play(t, "", sim.Point("monster_army", 200, 0, 24, "target", "lamp"), sim.Point("light", 0, 0, 99, "targetname", "lamp", "style", "32"))
	for range 2 {
		g.Player.Fire()
		g.Advance(0.6)
	}
	want(g, "kills", quake.KilledMonsters, 1)
	want(g, "shells dropped", g.One("progs/backpack.mdl").AmmoShells, 5)
	want(g, "the lamp", g.LightStyle(32), "a")
}

func TestZombieOutlastsShotButNotARocket(t *testing.T) {
	g := play(t, "", sim.Point("monster_zombie", 300, 0, 24))
	g.arm(3)
	g.Player.Fire()
	g.Advance(1.5)
	zombie := g.One("monster_zombie")
	want(g, "health", zombie.Health, 60)
	want(g, "solid while down", zombie.Solid, quake.SolidNot)
	g.Until("it to rise", func() bool { return zombie.Solid != 0 })
	g.impulse(7)
	g.Player.LookAt(zombie.Origin)
	g.Player.Fire()
	g.Advance(0.5)
	want(g, "heads", len(g.Find("progs/h_zombie.mdl")), 1)
}

func TestOnlyStrangersFeud(t *testing.T) {
	for victim, feud := range map[string]bool{"monster_army": true, "monster_ogre": false} {
		g := play(t, "", sim.Point("monster_ogre", 400, 0, 24, "angle", "180"), sim.Point(victim, -70, 0, 24, "angle", "180"))
		g.Player.Command("god")
		bystander := g.Find(victim)[len(g.Find(victim))-1]
		bystander.Health, bystander.NextThink = 1000, -1 // it stays by the player, where the grenades land
		g.Until("a stray blast", func() bool { return bystander.Health < 1000 })
		want(g, victim+" turns on the ogre", bystander.Enemy != quake.World && bystander.Enemy != g.Player.Entity, feud)
	}
}

func TestThreeArcsKillChthon(t *testing.T) {
	rod := func(y int) sim.Thing {
		return sim.Brush("func_door", box{680, y, 500, 720, y + 40, 600}, "angle", "-2", "wait", "20", "targetname", "rods", "target", "lightning")
	}
	g := play(t, "", rod(280), rod(-320), sim.Point("event_lightning", 0, 0, 300, "targetname", "arc"),
		sim.Point("monster_boss", 700, 0, 24, "targetname", "boss"), sim.Brush("trigger_once", here, "target", "boss"),
		sim.Brush("trigger_multiple", box{-440, 260, 0, -360, 340, 60}, "target", "rods", "wait", "3"),
		sim.Brush("trigger_multiple", box{-440, -340, 0, -360, -260, 60}, "target", "arc", "wait", "3"))
	g.Player.Command("god")
	for health := float32(3); health > 0; health-- {
		want(g, "health", g.One("monster_boss").Health, health)
		g.visit(-400, 300)
		g.Advance(1.5)
		g.visit(-400, -300)
		g.Advance(2.5)
	}
	want(g, "kills", quake.KilledMonsters, 1)
}

func TestTeleportingIntoShubEndsTheGame(t *testing.T) {
	g := play(t, "", sim.Point("monster_oldone", 700, 0, 24), sim.Brush("trigger_teleport", ahead, "target", "in"),
		sim.Point("info_teleport_destination", 700, 0, 60, "targetname", "in"))
	g.visit(108, 0)
	g.Until("the last words", func() bool { return g.heard("you have won") })
	g.Player.Fire()
	g.Advance(1)
	want(g, "map", quake.MapName, "room")
}
