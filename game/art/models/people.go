package models

import (
	"math"

	"github.com/temblor-engine/temblor/game/art/models/rig"
	"github.com/temblor-engine/temblor/game/art/palette"
)

// belt is a strap round the waist, with a buckle.
func belt(base paint) paint {
	return layered(base, coat{alongZ(3.8, 6.2), leather()}, coat{mark(0, 5, 1.7, 1.6, 0), brass()}, coat{mark(0, 5, 0.7, 0.7, 0), black()})
}

// greaved is a leg with a knee-cap and a boot.
func greaved(thigh, knee, boot paint) paint {
	return layered(thigh, coat{alongZ(-30, -12), boot}, coat{alongZ(-13, -12), leather()}, coat{mark(0, -10, 2.4, 2.4, 0), knee})
}

// Heads are made about the origin.
func onNeck(s shape) shape { return s.At(0.8, 0, 24.6).On(head) }

// The player is the abbey's warden, in a crested helm and a tabard of his own colour.
func wardenHead() shape {
	opening := func(s spot) bool { return mark(1.4, 0.3, 1.9, 1, 0.1)(s) || mark(0, -2.2, 1.3, 2.4, 0)(s) }
	helm := layered(steel(), coat{alongZ(1.4, 2.3), brass()}, coat{opening, matte(palette.Flesh, 0.72)},
		coat{mark(1.5, 0.4, 0.9, 0.45, 0.1), black()}, coat{mark(0, -2.4, 1, 0.35, 0), black()}, coat{mark(0, 0.8, 0.45, 1.7, 0), brass()})
	return rig.Join(
		rig.Tube(8, helm, tip(0, 0, -3.6), oval(0, 0, -3.8, 3.7, 4), oval(0, 0, 1.8, 3.7, 4.2), oval(0, 0, 4, 2.6, 3), tip(0, 0, 5)),
		rig.Tube(4, cloth(palette.Shirt, 0.9), tip(3.4, 0, 3.6), oval(1, 0, 5.4, 0.9, 1.5), oval(-3.4, 0, 4.6, 0.9, 1.6), tip(-6, 0, -1)),
	)
}

func player() rig.Model {
	b := human()
	tabard := func(s spot) bool { return math.Abs(s.Y) < 4.6 && s.Z < 19.5 }
	hem := func(s spot) bool { return math.Abs(s.Y) < 5.3 && s.Z < 19.5 }
	body := belt(layered(mail(), coat{hem, brass()}, coat{tabard, cloth(palette.Shirt, 0.88)}, coat{fissure(8, 18, 1.1), glow(rig.Teal, 0.7)}))
	sleeve := layered(cloth(palette.Shirt, 0.8), coat{alongZ(-20, -11), lapped(3, steel())})
	m := rig.Model{Skeleton: b.skeleton(), Grounded: true, Density: 2.5, Shape: rig.Join(
		torso(body, -3), onNeck(wardenHead()), b.legs(greaved(cloth(palette.Pants, 0.45), steel(), leather()), leather()),
		b.arms(sleeve, leather(), pauldron(where(alongZ(-4, -2.4), brass(), steel()), 1)), b.musket(), b.held(axe(), spareWeapon),
	)}

	ready, aiming := b.lowered(stance()), b.shouldered(stance())
	axeReady := b.left(b.right(stance().Size(weapon, 0).Size(spareWeapon, 1), 8, -10, 6, -50, 0, 0), 4, 11, 3)
	shot := func(name string, by float64) rig.Clip {
		return rig.Keyed(name, keys{1: firing(aiming, by), 2: recoiling(aiming, 1.2*by), 6: aiming})
	}
	blow := func(name string, start, landing, spent pose) rig.Clip {
		return rig.Keyed(name, keys{1: start, 3: landing, 4: spent, 6: axeReady})
	}
	raised, chopped, low := b.chop(axeReady)
	drawn, slashed, across := b.slash(axeReady)
	unarmed := ready.Size(weapon, 0) // it drops in a backpack
	m.Clips = []rig.Clip{
		striding("axrun", 6, axeReady, 1, 1, 7), striding("rockrun", 6, ready, 1, 1, 0), breathing("stand", 5, ready), breathing("axstnd", 12, axeReady),
		flinching("axpain", 6, axeReady, 1), flinching("pain", 6, ready, -1),
		b.toppling("axdeth", 9, axeReady, 10), b.toppling("deatha", 11, unarmed, -20), b.collapsing("deathb", 9, unarmed, 0),
		b.collapsing("deathc", 15, unarmed, 35), b.toppling("deathd", 9, unarmed, 50), b.collapsing("deathe", 9, unarmed, -40),
		rig.Keyed("nailatt", keys{1: firing(aiming, 1), 2: firing(aiming, 0.3).Size(muzzleFlash, 0.6)}),
		rig.Keyed("light", keys{1: recoiling(aiming, 0.6), 2: aiming}), shot("rockatt", 3), shot("shotatt", 2),
		blow("axatt", raised, chopped, low), blow("axattb", drawn, slashed, across),
		blow("axattc", raised.Mix(drawn, 0.4), chopped.Mix(slashed, 0.4), low.Mix(across, 0.4)), blow("axattd", across, slashed, drawn),
	}
	return m
}

// The soldier is a dead brother of the abbey: a skull in a red cowl.
func soldierHead() shape {
	teeth := toned(ivory(), func(s spot) float64 { return 0.7 + 0.5*wave(s.Y/0.9) })
	face := layered(cloth(palette.Blood, 0.85), coat{mark(0, -0.4, 3.3, 4, 0), black()}, coat{mark(0, 0.3, 2.7, 2.6, 0), ivory()}, coat{mark(0, -2, 1.8, 1.9, 0), ivory()},
		coat{mark(1.3, 0.6, 1.05, 0.9, 0.3), black()}, coat{mark(1.3, 0.6, 0.55, 0.5, 0), glow(rig.Teal, 0.95)},
		coat{mark(0, -0.9, 0.4, 0.55, 0), black()}, coat{mark(0, -2.4, 1.6, 0.6, 0), teeth})
	return rig.Tube(8, face, tip(0, 0, -4), oval(0.2, 0, -4.2, 3.8, 4), oval(0.2, 0, 0, 4.3, 4.5), oval(0.2, 0, 3.4, 3.3, 4.2), oval(-0.8, 0, 5.4, 1.5, 2.4), tip(-2.6, 0, 7.4))
}

func soldier() rig.Model {
	b := human()
	b.girth = 0.92
	habit, cowl := cloth(palette.Sand, 0.48), cloth(palette.Blood, 0.85)
	bandolier := func(s spot) bool { return math.Abs(s.Z-11.5-0.8*s.Y) < 1.5 && s.Z > 6 }
	shells := where(func(s spot) bool { return repeat(s.Y, 1.5) < 0.55 }, brass(), leather())
	m := rig.Model{Skeleton: b.skeleton(), Grounded: true, Density: 2.5, Shape: rig.Join(
		torso(belt(layered(bloodied(habit), coat{bandolier, shells}, coat{alongZ(-9, -6.2), leather()})), -7), onNeck(soldierHead()),
		rig.Tube(8, where(alongZ(0, 15.6), brass(), cowl), oval(0.4, 0, 14.6, 11.4, 6.6), oval(0, 0, 20, 10.2, 5.3), oval(0, 0, 22.6, 3, 3)).On(chest),
		b.legs(where(alongZ(-30, -12), lapped(1.6, matte(palette.Sand, 0.6)), habit), leather()),
		b.arms(layered(habit, coat{alongZ(-20, -14), lapped(1.6, matte(palette.Sand, 0.7))}, coat{alongZ(-3.4, 2), cowl}), ivory(), nil), b.musket(),
	)}

	stooped := stance().Bend(chest, 8).Bend(head, -6)
	ready, aiming := b.lowered(stooped), b.shouldered(crouched(stance(), 8))
	loading := b.left(b.right(stooped.Bend(head, 25), 7, -4, 7, -45, 30, 0), 7, 4, 5)
	m.Clips = []rig.Clip{
		breathing("stand", 8, ready), b.toppling("death", 10, ready, 15), b.collapsing("deathc", 11, ready, -20),
		rig.Keyed("load", keys{1: ready, 3: loading, 6: b.left(loading, 12, 0, 15), 8: loading, 11: ready}),
		flinching("pain", 6, ready, 1), flinching("painb", 14, ready, -1), flinching("painc", 13, ready, 1), striding("run", 8, ready, 1, 0.9, 0),
		rig.Keyed("shoot", keys{1: ready.Mix(aiming, 0.4), 3: aiming, 4: aiming, 5: firing(aiming, 2), 6: recoiling(aiming, 3), 8: aiming, 9: ready.Mix(aiming, 0.5)}),
		striding("prowl_", 24, ready, 2, 0.45, 0),
	}
	return m
}

// The knight is a suit of plate with a fire in it.
func knightHead() shape {
	breaths := func(s spot) bool { return mark(1.5, -2, 1.2, 1.1, 0)(s) && repeat(math.Abs(s.Y), 0.9) < 0.4 }
	helm := layered(metal(palette.Grey, 0.5), coat{mark(0, 0, 0.6, 9, 0), brass()}, coat{mark(1.8, 0.9, 2.1, 1, 0.25), black()},
		coat{mark(1.7, 0.9, 1.4, 0.5, 0.25), glow(fire, 0.85)}, coat{breaths, black()})
	horn := rig.Tube(4, brass(), round(0, 3, 2.4, 1.3), round(0, 6, 4, 1.1), tip(1, 6.2, 9.5))
	return rig.Join(rig.Tube(8, helm, tip(0, 0, -4), oval(0.3, 0, -4.2, 3.5, 4.3), oval(0.3, 0, 1, 3.8, 4.6), oval(0, 0, 4, 3.2, 3.5), tip(0, 0, 5.4)), horn.Paired())
}

func knight() rig.Model {
	b := human()
	plate := metal(palette.Grey, 0.47)
	skirt := func(s spot) bool { return s.Z < 4 && math.Abs(s.Y) < 3.6 }
	body := belt(layered(plate, coat{alongZ(-9, 10), lapped(2.4, plate)}, coat{skirt, cloth(palette.Blue, 0.6)}, coat{alongZ(19.4, 20.4), brass()},
		coat{fissure(8, 19, 1.7), black()}, coat{fissure(9, 18, 1), glow(fire, 0.75)}))
	kite := layered(brass(), coat{func(s spot) bool { return math.Abs(s.Y) < 4.9+0.42*min(s.Z-2, 0) && s.Z < 6 }, matte(palette.Blue, 0.55)}, coat{fissure(-6, 5.5, 1.1), brass()})
	shield := rig.Tube(4, kite, tip(0, 0, -11), oval(0, 0, -4, 4.4, 1.2), oval(0, 0, 2, 6, 1.5), oval(0, 0, 7, 5.8, 1.3), tip(0, 0, 8))
	m := rig.Model{Skeleton: b.skeleton(), Grounded: true, Density: 2.5, Shape: rig.Join(
		torso(body, -4), onNeck(knightHead()), b.legs(greaved(lapped(3, plate), brass(), plate), ribbed(1.8, plate)),
		b.arms(layered(mail(), coat{alongZ(-20, -9), lapped(3.3, plate)}), iron(), rig.Join(pauldron(where(alongZ(-4, -2.5), brass(), lapped(2, plate)), 1.15), spike(brass(), 1.2, 6.5).Turned(0, 0, -30))),
		b.held(sword(), weapon), shield.At(2.6, 0, 0).Turned(0, 35, 0).At(0, b.shoulder, b.wrist()).On(spareWeapon),
	)}
	m.Skeleton[spareWeapon] = rig.Link{Parent: leftHand, Pivot: m.Skeleton[leftHand].Pivot, Prop: true}

	ready := b.left(b.right(stance().Size(spareWeapon, 1), 8, -10, 7, -50, -5, 0), 8, 9, 9)
	raised, chopped, low := b.chop(ready)
	drawn, slashed, across := b.slash(ready)
	stride := func(p pose, by float64) pose {
		return p.Bend(leftThigh, -by).Bend(rightThigh, by).Bend(leftShin, max(0, -by)).Bend(rightShin, max(0, by))
	}
	knelt := b.right(kneeling(ready).Bend(head, 25), 12, -2, 16, 85, 0, 0)
	m.Clips = []rig.Clip{
		breathing("stand", 9, ready), striding("runb", 8, ready, 1, 1, 3),
		rig.Keyed("runattack", keys{1: stride(ready, 25), 4: stride(drawn, -40), 6: slashed, 8: stride(across, 25), 11: stride(ready, -30)}),
		flinching("pain", 3, ready, 1), flinching("painb", 11, ready, -1),
		// Stock logic lists this clip's first frame twice, so it has eleven.
		rig.Keyed("attackb", keys{1: ready, 2: ready.Mix(raised, 0.2), 5: raised, 6: raised.Mix(chopped, 0.3), 7: stride(chopped, 15), 8: stride(low, 20), 9: stride(low, 18), 11: ready}),
		striding("walk", 14, ready, 1, 0.5, 2), rig.Keyed("kneel", keys{1: ready, 3: crouched(ready, 35), 5: knelt}), rig.Keyed("standing", keys{1: knelt, 2: crouched(ready, 35), 4: ready}),
		b.toppling("death", 10, ready, -10), b.collapsing("deathb", 11, ready, 20),
	}
	return m
}
