package models

import (
	"math"

	"github.com/temblor-engine/temblor/game/art/models/rig"
	"github.com/temblor-engine/temblor/game/art/palette"
)

// ogreHide is blotched, and seamed with old scars.
func ogreHide() paint {
	scar := func(s spot) bool { return math.Abs(grain(s.Z, s.X, s.Y, 7)) < 0.018 && mottle(s, 9) > 0 }
	return where(scar, matte(palette.Rose, 0.5), toned(matte(palette.Flesh, 0.72), func(s spot) float64 { return 1 + 0.4*grain(s.X, s.Y, s.Z, 4.5) }))
}

// The ogre is the abbey's butcher, with an iron cap riveted over his eyes.
func ogreHead() shape {
	teeth := toned(ivory(), func(s spot) float64 { return 0.7 + 0.5*wave(s.Y/1.2) })
	face := layered(ogreHide(), coat{alongZ(0.4, 9), metal(palette.Grey, 0.33)}, coat{alongZ(3, 3.7), brass()}, coat{mark(0, 0.4, 0.8, 1.6, 0), iron()},
		coat{mark(2, 1.5, 1.5, 0.9, 0.35), black()}, coat{mark(1.9, 1.5, 0.8, 0.5, 0.35), glow(rig.Ruby, 1)},
		coat{mark(0, -2.4, 3.8, 1.2, -0.15), matte(palette.Blood, 0.3)}, coat{mark(0, -2.9, 3, 0.55, 0), teeth})
	return rig.Join(
		rig.Tube(8, face, tip(1, 0, -5.2), oval(1, 0, -4.4, 4.8, 4.8), oval(0.8, 0, -1.8, 5.4, 5.2), oval(0, 0, 2, 4.5, 4.8), oval(0, 0, 4.6, 3, 3.3), tip(0, 0, 5.6)),
		spike(ivory(), 1, 4.6).Turned(20, 0, -15).At(5, 3, -3.6).Paired(), spike(iron(), 1.2, 4).At(0, 0, 4.8),
	)
}

func chainsaw() shape {
	chain := func(s spot) bool { return math.Abs(s.Z) > 1.7 || s.X > 27.5 }
	links := where(func(s spot) bool { return repeat(s.X, 1.8) < 0.5 }, metal(palette.Grey, 0.8), black())
	return rig.Join(
		lathe(4, where(alongX(4, 7), ribbed(1, iron()), metal(palette.Copper, 0.42)), 1, 0, 1, 3.6, 9, 3.6, 9, 0).Turned(0, 0, 45),
		rig.Tube(4, where(chain, links, bloodied(metal(palette.Slate, 0.7))), oval(9, 0, 0, 0.9, 2.9), oval(26, 0, 0, 0.8, 2.7), oval(28.5, 0, 0, 0.5, 1.6), tip(29.2, 0, 0)),
	)
}

func ogre() rig.Model {
	b := build{shoulder: 13.5, hip: 6, girth: 1.5, arm: 22}
	apron := func(s spot) bool { return s.X > 0 && math.Abs(s.Y) < 8-0.3*max(s.Z-4, 0) && s.Z < 13 }
	straps := func(s spot) bool { return math.Abs(math.Abs(s.Y)-4.6-0.2*(s.Z-12)) < 1 && s.Z > 4 }
	muscled := toned(ogreHide(), func(s spot) float64 { return 1 - 0.35*palette.Smooth(1, 0, min(math.Abs(s.Y), math.Abs(s.Z-13.5))) })
	body := layered(muscled, coat{alongZ(-9, 1), cloth(palette.Moss, 0.6)}, coat{straps, leather()}, coat{apron, bloodied(cloth(palette.Sand, 0.6))},
		coat{alongZ(0, 2.6), leather()}, coat{mark(0, 1.3, 2.4, 2.2, 0), brass()})
	launcher := lathe(6, layered(iron(), coat{alongX(8, 12), brass()}, coat{mark(0, 0, 1.9, 1.9, 0), black()}), -4, 0, -4, 2.6, 8, 2.6, 11, 3.4, 10, 0)
	m := rig.Model{Skeleton: b.skeleton(), Grounded: true, Density: 2.2, Shape: rig.Join(
		rig.Tube(10, body, tip(0, 0, -5), oval(1, 0, -7, 12, 9), oval(1.5, 0, 1, 12, 10.4), oval(2, 0, 7, 11.6, 10.6).Joint(chest), oval(0.5, 0, 14, 12.4, 9).On(chest),
			oval(-1, 0, 20, 13, 8.4).On(chest), oval(-1, 0, 24.5, 7, 5.6).On(chest), tip(-1, 0, 26).On(chest)),
		ogreHead().At(6, 0, 26).On(head), b.legs(where(alongZ(-30, -13), lapped(3, leather()), cloth(palette.Moss, 0.55)), iron()),
		b.arms(layered(ogreHide(), coat{alongZ(-22, -16), lapped(2, iron())}), ogreHide(),
			rig.Join(pauldron(where(alongZ(-4, -2.6), brass(), iron()), 1.45), spike(ivory(), 1.6, 10).Turned(0, 0, -30))),
		b.held(chainsaw(), weapon), launcher.At(0, b.shoulder, b.wrist()+3.5).On(spareWeapon),
	)}
	m.Skeleton[head].Pivot = rig.Vec(4, 0, 22)
	m.Skeleton[spareWeapon] = rig.Link{Parent: leftHand, Pivot: m.Skeleton[leftHand].Pivot, Prop: true}

	ready := b.left(b.right(crouched(stance(), 8).Bend(chest, 6).Bend(head, -10).Size(spareWeapon, 1), 8, -17, 3, 0, 10, 0), 7, 17, 3)
	raised, chopped, low := b.chop(ready)
	drawn, slashed, across := b.slash(ready)
	aiming := b.left(ready.Turn(chest, -8, -25, 0).Turn(head, 0, 25, 0), 18, 14, 15).Turn(leftHand, -15, 20, 0)
	lifted := b.right(ready.Bend(head, 20), 12, -6, 8, -20, 30, 0)
	cord := b.left(lifted, 15, 0, 11)
	m.Clips = []rig.Clip{
		breathing("stand", 9, ready), striding("walk", 16, ready.Bend(rightHand, 25), 1, 0.45, 4), striding("run", 8, ready.Bend(rightHand, -25), 1, 0.75, 6),
		rig.Keyed("swing", keys{1: ready, 4: drawn, 6: slashed, 8: across, 10: slashed, 12: drawn.Mix(slashed, 0.4), 14: ready}),
		rig.Keyed("smash", keys{1: ready, 4: raised, 5: raised, 7: chopped, 8: low, 9: low.Mix(chopped, 0.3), 10: low, 11: low.Mix(chopped, 0.2), 14: ready}),
		rig.Keyed("shoot", keys{1: ready.Mix(aiming, 0.5), 2: aiming, 3: aiming.Bend(chest, -8).Move(leftHand, -4, 0, 3).Bend(leftHand, -20), 6: ready}),
		flinching("pain", 5, ready, 1), flinching("painb", 3, ready, -1), flinching("painc", 6, ready, -1), flinching("paind", 16, ready, 1), flinching("paine", 15, ready, -1),
		b.toppling("death", 14, ready, 15), b.collapsing("bdeath", 10, ready, -15),
		rig.Keyed("pull", keys{1: ready, 3: cord, 5: b.left(lifted, 4, 20, 22), 7: cord, 9: b.left(lifted, 4, 20, 22), 11: ready}),
	}
	return m
}

// The dog's bones. Each leg has two: front left, front right, hind left, hind right.
const (
	dogChest rig.Bone = 1 + iota
	dogHead
	dogJaw
	dogTail
	dogLegs
)

func dogLeg(i int) rig.Bone { return dogLegs + 2*rig.Bone(i) }

func dogFur() paint {
	return func(s spot) dab {
		return dab{Row: palette.Sand, Tone: 0.4 + 0.25*grain(s.X/3, s.Y, s.Z, 0.6) + 0.1*mottle(s, 4), Shine: 0.15}
	}
}

// dogSkull is the head about the origin, with its jaw on a bone.
func dogSkull(jaw rig.Bone) shape {
	eye := func(size float64) region {
		return func(s spot) bool { return s.Z > 0.4 && math.Hypot((s.X-3.4)/1.2, (math.Abs(s.Y)-2.1)/0.8) < size }
	}
	fangs := func(s spot) bool { return s.X > 4 && s.Z < -1.3 }
	teeth := where(func(s spot) bool { return repeat(s.X, 1.3) < 0.7 && math.Abs(s.Y) > 0.8 }, ivory(), matte(palette.Blood, 0.7))
	return rig.Join(
		rig.Tube(8, layered(dogFur(), coat{alongX(2, 12), ivory()}, coat{fangs, teeth}, coat{alongX(9.2, 12), black()}, coat{eye(1.35), black()}, coat{eye(0.75), glow(fire, 0.7)}),
			tip(-3.6, 0, 0), oval(-2, 0, 0, 3.7, 3.6), oval(2.4, 0, 0.3, 3.8, 3.3), oval(5, 0, -0.3, 2.3, 1.9), oval(9.6, 0, -0.6, 1.8, 1.5), tip(10.4, 0, -0.4)),
		rig.Tube(6, where(alongZ(-2.8, 0), teeth, dogFur()), oval(0, 0, -2.8, 2.8, 1.6), oval(8.4, 0, -3, 1.5, 0.9), tip(9.2, 0, -2.8)).On(jaw),
		spike(dogFur(), 1.6, 5.4).Turned(-35, 0, -22).At(-0.6, 2.2, 2).Paired(), spike(ivory(), 0.6, 2.8).Turned(180, 0, 0).At(8.2, 1.3, -1.2).Paired(),
	)
}

// dog is a hound with embers between its ribs.
func dog() rig.Model {
	ribs := func(s spot) bool {
		return repeat(s.X+0.3*s.Z, 2.6) < 0.3 && math.Hypot((s.X-3)/7, (s.Z+5.5)/3.4) < 1
	}
	m := rig.Model{Grounded: true, Density: 2.5, Shape: rig.Join(
		rig.Tube(8, layered(dogFur(), coat{ribs, glow(fire, 0.55)}, coat{alongX(13.4, 15.4), brass()}),
			tip(-18, 0, -4), oval(-15, 0, -4, 4.4, 4.4), oval(-7, 0, -3.2, 3.4, 3.4), oval(1, 0, -4.4, 5.4, 6).Joint(dogChest),
			oval(9, 0, -3.6, 6, 6.8).On(dogChest), oval(14, 0, -1, 4, 4.4).On(dogChest), oval(18, 0, 1, 3.2, 3.2).On(dogHead)),
		dogSkull(dogJaw).At(19, 0, 1.5).On(dogHead), rig.Tube(4, dogFur(), round(-16, 0, -2.5, 1.6), round(-23, 0, -2, 1.2), tip(-29, 0, 2)).On(dogTail),
	), Skeleton: rig.Skeleton{
		rig.Root: {Pivot: rig.Vec(0, 0, -4)}, dogChest: {Pivot: rig.Vec(0, 0, -4)}, dogHead: {Parent: dogChest, Pivot: rig.Vec(15, 0, 0)},
		dogJaw: {Parent: dogHead, Pivot: rig.Vec(19, 0, -1)}, dogTail: {Pivot: rig.Vec(-16, 0, -2.5)},
	}}
	for i, at := range [][2]float64{{10, 2}, {6, 1.8}, {2, 1}, {-3, 0}, {-12, -0.6}} {
		bone := dogChest
		if at[0] < 0 {
			bone = rig.Root
		}
		m.Shape = rig.Join(m.Shape, spike(ivory(), 1.2, 5.5-0.6*float64(i)).Turned(-30, 0, 0).At(at[0], 0, at[1]).On(bone))
	}
	claws := func(s spot) bool { return s.Z < -22.6 && repeat(s.Y, 1.2) < 0.5 }
	for i := range 4 {
		upper, y := dogLeg(i), 4.2*float64(1-i%2*2)
		parent, x, knee, hock := dogChest, 9.0, 7.5, 9.0
		if i >= 2 {
			parent, x, knee, hock = rig.Root, -13, -10.5, -16.5
		}
		m.Skeleton[upper] = rig.Link{Parent: parent, Pivot: rig.Vec(x, y, -4)}
		m.Skeleton[upper+1] = rig.Link{Parent: upper, Pivot: rig.Vec(knee, y, -12)}
		m.Shape = rig.Join(m.Shape, rig.Tube(5, where(claws, ivory(), dogFur()), tip(x, y*0.7, 0).On(upper), oval(x, y, -5, 2.6, 4).On(upper),
			oval(knee, y, -12, 1.8, 2.3).Joint(upper+1), round(hock, y, -18, 1.3), round(hock+0.8, y, -22, 1.4), oval(hock+2, y, -23.4, 2, 2.4), tip(hock+2.2, y, -24)).On(upper+1))
	}
	m.Clips = dogClips()
	return m
}

func dogClips() []rig.Clip {
	alert := pose{}.Bend(dogHead, 8).Bend(dogJaw, 10)
	legs := func(p pose, front, hind, fold float64) pose {
		for i, angle := range []float64{front, front + 8, hind, hind - 8} {
			p = p.Bend(dogLeg(i), angle).Bend(dogLeg(i)+1, fold)
		}
		return p
	}
	gait := func(name string, frames int, strides, reach float64, lags [4]float64) rig.Clip {
		return rig.Cycle(name, frames, func(t float64) pose {
			t *= strides
			p := alert.Bend(dogChest, reach/6*wave(t+0.5)).Bend(dogHead, reach/6*wave(t)).Bend(dogJaw, reach/3).Turn(dogTail, 15*wave(t), 12*wave(t), 0)
			for i, lag := range lags {
				p = p.Bend(dogLeg(i), -reach*wave(t+lag)).Bend(dogLeg(i)+1, 1.2*reach*max(0, wave(t+lag+0.25)))
			}
			return p.Hop(max(0, reach-30) / 4 * max(0, wave(t)))
		})
	}
	coiled := legs(alert, 35, -30, 0).Bend(dogLeg(0)+1, -70).Bend(dogLeg(1)+1, -70).Bend(dogLeg(2)+1, 15).Bend(dogLeg(3)+1, 15).Move(rig.Root, -4, 0, 0)
	lunging := legs(alert, -45, 25, 20).Bend(rig.Root, -14).Bend(dogJaw, 40).Move(rig.Root, 8, 0, 0)
	biting := legs(pose{}, -15, 20, 5).Move(rig.Root, 10, 0, 0).Bend(dogHead, 12)
	flying := legs(alert, -70, 55, 10).Bend(dogJaw, 38).Bend(rig.Root, -15).Hop(4)
	yelping := alert.Turn(dogChest, -12, 22, 0).Turn(dogHead, -30, 20, 0).Bend(dogJaw, 25).Bend(dogTail, -50).Move(rig.Root, -3, 0, 0)
	dying := func(name string, side float64) rig.Clip {
		dead := legs(pose{}, -20, 15, 25).Turn(rig.Root, 0, 20*side, 88*side).Turn(dogHead, 20, -10*side, 0).Bend(dogJaw, 22)
		return rig.Keyed(name, keys{1: yelping, 3: yelping.Bend(rig.Root, -25), 6: dead, 7: legs(dead, -15, 20, -10).Hop(1), 9: dead})
	}
	return []rig.Clip{
		rig.Keyed("attack", keys{1: coiled.Mix(alert, 0.5), 3: lunging, 4: biting, 5: biting.Turn(dogHead, 0, 22, 25), 6: biting.Turn(dogHead, 0, -22, -25), 8: alert}),
		dying("death", 1), dying("deathb", -1), rig.Keyed("pain", keys{1: alert.Mix(yelping, 0.7), 2: yelping, 6: alert}),
		rig.Keyed("painb", keys{1: alert.Mix(yelping, 0.7), 3: yelping, 7: coiled.Bend(dogHead, 20), 10: coiled.Turn(dogHead, 10, -25, -20), 12: coiled.Turn(dogHead, 10, 25, 20), 16: alert}),
		gait("run", 12, 2, 46, [4]float64{0, 0.1, 0.5, 0.6}),
		rig.Keyed("leap", keys{1: coiled, 3: flying, 6: flying.Bend(rig.Root, 18), 9: legs(alert, -40, 10, 15).Bend(rig.Root, 10).Bend(dogJaw, 20)}),
		rig.Cycle("stand", 9, func(t float64) pose {
			return alert.Turn(dogHead, 3*wave(t), 8*wave(t+0.2), 0).Bend(dogJaw, 7*wave(3*t)).Turn(dogTail, -15, 20*wave(t), 0)
		}),
		gait("walk", 8, 1, 24, [4]float64{0, 0.5, 0.6, 0.1}),
	}
}
