package models

import (
	"math"

	"github.com/temblor-engine/temblor/game/art/models/rig"
	"github.com/temblor-engine/temblor/game/art/palette"
	"github.com/temblor-engine/temblor/internal/format/mdl"
)

// pickup is a shape that turns in the air.
func pickup(height float64, parts ...shape) rig.Model {
	return rig.Model{Shape: rig.Join(parts...).At(0, 0, height), Flags: mdl.Rotate, Density: 3}
}

// armor has a skin for each grade: green, yellow and red.
func armor() rig.Model {
	enamel := func(s spot) dab {
		return [...]paint{metal(palette.Verdigris, 0.75), metal(palette.Yellow, 0.66), metal(palette.Blood, 0.9)}[s.Skin](s)
	}
	neck := func(s spot) bool { return s.Z > 9 && math.Hypot(s.X, s.Y) < 3.2 }
	cuirass := layered(enamel, coat{alongZ(-13, -1), lapped(2.8, enamel)}, coat{alongZ(-5.6, -3.8), leather()}, coat{alongZ(10.4, 13), brass()},
		coat{neck, black()}, coat{fissure(-1, 9.5, 1.3), brass()})
	m := pickup(26,
		rig.Tube(10, cuirass, tip(0, 0, -10), oval(0, 0, -12, 8.8, 6.4), oval(0, 0, -5, 6.6, 4.8), oval(0.8, 0, 3, 9, 7), oval(0, 0, 9, 9, 5.2),
			round(0, 0, 11, 4), round(0, 0, 12.6, 4.2), tip(0, 0, 10)),
		rig.Join(pauldron(where(alongZ(-4, -2.5), brass(), lapped(2, enamel)), 1.3), ball(6, black(), 4, 3.6, 2).At(0, 1, -3)).Turned(0, 0, 20).At(0, 10, 7.5).Paired())
	m.ExtraSkins = 2
	return m
}

// key has a bow of so many sides round a jewel.
func key(sides int, body, jewel paint) rig.Model {
	return pickup(8,
		hoop(body, sides, 5.5, 1.4).At(0, 0, 9), ball(4, jewel, 3.2, 2, 3.6).At(0, 0, 9),
		lathe(6, body, -4.5, 1.1, -3, 2.1, -1.5, 1.1, 14, 1.1, 15, 0).Turned(90, 0, 0),
		block(body, 0, 6, 0.7, 1).At(0, 0, -12.5), block(body, 0, 4, 0.7, 0.9).At(0, 0, -10.3), block(body, 0, 6, 0.7, 1).At(0, 0, -8.2))
}

func silverKey(sides int) func() rig.Model {
	return func() rig.Model { return key(sides, metal(palette.Slate, 0.95), glow(rig.Ice, 0.4)) }
}

func goldKey(sides int) func() rig.Model {
	return func() rig.Model { return key(sides, metal(palette.Yellow, 0.75), glow(fire, 0.8)) }
}

// sigil is an episode's rune: a stone, split by light, in a frame.
func sigil(sides int, light palette.Row) func() rig.Model {
	return func() rig.Model {
		stone := where(fissure(-9, 9, 1.7), glow(light, 0.8), matte(palette.Slate, 0.5))
		return pickup(12, ball(6, stone, 2.6, 7, 10), hoop(brass(), sides, 13, 1.5).Turned(0, 90, 0))
	}
}

// quad is four blades of light in a ring.
func quad() rig.Model {
	blade := rig.Tube(4, where(alongZ(0, 8), glow(rig.Ice, 0.3), metal(palette.Blue, 0.95)), tip(0, 0, 1), oval(0, 0, 6, 3, 1.6), tip(0, 0, 17))
	return pickup(12, blade.Around(4), hoop(steel(), 12, 10.5, 1.4).Turned(0, 90, 0), ball(6, glow(rig.Ice, 1), 2.6, 2.6, 2.6))
}

// ward is the protection: a burning shield.
func ward() rig.Model {
	face := layered(metal(palette.Blood, 0.95), coat{fissure(-9, 9, 1.7), glow(fire, 0.9)})
	ray := spike(glow(fire, 0.6), 1.6, 6).At(0, 0, 10)
	return pickup(12, ball(10, face, 2.8, 9.6, 9.6), hoop(brass(), 10, 10, 1.4).Turned(0, 90, 0), ray.Around(10))
}

func shadowRing() rig.Model {
	return pickup(10, hoop(metal(palette.Yellow, 0.7), 12, 6.5, 1.6), ball(6, metal(palette.Violet, 0.9), 3.2, 2.6, 2).At(0, 0, 7.5), ball(4, glow(rig.Teal, 0.9), 2, 2, 2.4).At(0, 0, 9.4))
}

// suit is a diver's helmet and jerkin.
func suit() rig.Model {
	canvas := cloth(palette.Moss, 0.85)
	helmet := layered(brass(), coat{mark(0, 0, 3.8, 3.6, 0), iron()}, coat{mark(0, 0, 2.9, 2.7, 0), glow(rig.Teal, 0.5)})
	return pickup(-2, torso(belt(canvas), -2), ball(10, helmet, 5.6, 5.6, 5.8).At(0, 0, 25),
		rig.Tube(6, where(alongZ(-9, 4), leather(), canvas), tip(0, 7, 20.5), round(0, 8.4, 17.5, 3), round(0, 10.5, 9, 2.5), round(2, 11, 1, 2), tip(2.4, 11, -1)).Paired(),
		ball(6, bronze(), 2.8, 2.8, 8).At(-6.5, 3, 13).Paired())
}

func backpack() rig.Model {
	straps := func(s spot) bool { return math.Abs(math.Abs(s.Y)-3.8) < 0.8 }
	sack := layered(cloth(palette.Brown, 0.75), coat{alongZ(9, 20), matte(palette.Brown, 0.95)}, coat{alongZ(8.4, 9), black()}, coat{straps, leather()}, coat{mark(3.8, 8, 1.3, 1.3, 0), brass()})
	return pickup(0,
		rig.Tube(rig.Boxy, sack, tip(0, 0, 0), oval(0, 0, 0, 6, 3.4), oval(0, 0, 3, 7.2, 4.8), oval(0, 0, 12, 6.8, 4.4), oval(0, 0, 15, 5.6, 3), tip(0, 0, 15.2)),
		lathe(8, where(func(s spot) bool { return math.Abs(math.Abs(s.X)-3.8) < 0.7 }, leather(), matte(palette.Blood, 0.8)), -8.5, 0, -8.5, 2.6, 8.5, 2.6, 8.5, 0).Turned(0, 90, 0).At(0, 0, 17),
		block(leather(), -2.5, 2.5, 1.5, 3).At(0, 8, 5.5).Paired())
}

func flying(flags mdl.Flags, parts ...shape) rig.Model {
	return rig.Model{Shape: rig.Join(parts...), Flags: flags}
}

// severed is a head on the floor.
func severed(s shape) rig.Model {
	return flying(mdl.TrailBlood, rig.Join(s, ball(6, gore(), 3, 3, 2).At(0, 0, -4)).Turned(-20, 0, 25).At(0, 0, 3))
}

func limbGib() rig.Model {
	return flying(mdl.TrailBlood, rig.Tube(6, gore(), tip(-7, 0, 1), round(-5, 0, 1, 2.6), round(1, 0, 2, 3), round(5, 1, 1, 1.8), tip(6, 1, 1)),
		lathe(5, ivory(), 4, 0.8, 9, 0.7, 10, 1.5, 11, 0).At(0, 1, 1))
}

func ribGib() rig.Model {
	m := flying(mdl.TrailBlood, ball(7, gore(), 7, 5, 3.4).At(0, 0, 1))
	for i := range 3 {
		rib := rig.Tube(4, bloodied(ivory()), round(0, 3, 1, 0.9), round(0, 6, 5, 0.8), tip(0, 3, 9))
		m.Shape = rig.Join(m.Shape, rib.At(3.2*float64(i-1), 0, 0).Paired())
	}
	return m
}

func lump(flags mdl.Flags, size float64) rig.Model {
	return flying(flags, rig.Join(ball(6, gore(), 4.6, 3.4, 2.8), ball(5, gore(), 2.6, 3, 2.6).At(3, 2, 1)).Sized(size))
}

func nail(p paint, size float64) rig.Model {
	return flying(0, lathe(4, p, -5, 0, -5, 1.1, -4.4, 0.5, 3, 0.5, 6, 0).Sized(size))
}

func grenade() rig.Model {
	shell := layered(metal(palette.Moss, 0.7), coat{alongX(-0.7, 0.7), glow(rig.Ruby, 0.9)}, coat{alongX(-5, -3), brass()})
	return flying(mdl.TrailGrenade, lathe(8, shell, -4.5, 0, -4.5, 1.3, -3, 1.4, -2, 2.5, 2, 2.5, 4, 1.2, 4.4, 0))
}

func rocket() rig.Model {
	fin := rig.Tube(4, iron(), oval(-4.5, 0, 1, 0.3, 2.4), tip(-7.5, 0, 4.6))
	return flying(mdl.TrailRocket, lathe(8, where(alongX(3, 9), metal(palette.Blood, 0.9), brass()), -7, 0, -7, 1.4, -5, 1.8, 4, 1.8, 8.5, 0),
		fin.Around(4), lathe(5, glow(fire, 0.9), -16, 0, -9, 2, -7, 1))
}

// bolt is the 30 units of lightning that the client lays end to end.
func bolt(row palette.Row, thickness float64) func() rig.Model {
	return func() rig.Model {
		strand := func(seed palette.Noise, radius, stray, tone float64) shape {
			rings := []rig.Ring{round(0, 0, 0, radius)}
			for i := 1; i < 6; i++ {
				rings = append(rings, round(5*float64(i), stray*(seed.At(i, 0)-0.5), stray*(seed.At(i, 1)-0.5), radius))
			}
			return rig.Tube(4, glow(row, tone), append(rings, round(30, 0, 0, radius))...)
		}
		return flying(0, strand(1, thickness, 4, 1), strand(2, thickness/3, 9, 0.2), strand(3, thickness/3, 9, 0.4))
	}
}

// The bones of a flame, from the bottom up.
const (
	flameBase rig.Bone = 1 + iota
	flameMiddle
	flameTip
	flameSpark
)

// fireOn returns a flame over a holder, with one looping frame for each size.
func fireOn(holder shape, sizes ...float64) rig.Model {
	heat := func(s spot) dab {
		return dab{Row: fire, Tone: 1.1 - s.Z/22 + 0.5*grain(s.X, s.Y, s.Z/4, 0.9)}
	}
	tongue := func(radius, height float64) shape {
		return rig.Tube(5, heat, tip(0, 0, -1), round(0, 0, 0.15*height, radius), round(0, 0, 0.4*height, 0.85*radius).On(flameMiddle),
			round(0, 0, 0.68*height, 0.38*radius).Joint(flameTip), tip(0, 0, height).On(flameTip)).On(flameBase)
	}
	m := rig.Model{
		Shape: rig.Join(holder, tongue(3, 16), tongue(1.6, 10).Turned(14, 0, 0).At(1.2, 0, 0).Turned(90, 0, 0).Around(3).Turned(-90, 0, 0), ball(4, glow(fire, 0.7), 0.6, 0.6, 1.4).At(0, 0, 12).On(flameSpark)),
		Skeleton: rig.Skeleton{
			flameBase: {Prop: true}, flameMiddle: {Parent: flameBase, Pivot: rig.Vec(0, 0, 3)},
			flameTip: {Parent: flameMiddle, Pivot: rig.Vec(0, 0, 8)}, flameSpark: {Parent: flameBase, Pivot: rig.Vec(0, 0, 12)},
		},
	}
	for _, size := range sizes {
		m.Clips = append(m.Clips, rig.Cycle("flame", 8, func(t float64) pose {
			return pose{}.Size(flameBase, size).Turn(flameMiddle, 9*wave(t), 30*wave(2*t), 9*wave(2*t+0.3)).Size(flameMiddle, 1+0.12*wave(3*t)).
				Turn(flameTip, 16*wave(2*t-0.2), 0, 16*wave(t+0.1)).Move(flameTip, 0, 0, 2*wave(3*t+0.2)).
				Move(flameSpark, 2*wave(t), wave(t+0.3), 12*t).Size(flameSpark, 1-t)
		}).Looping())
	}
	return m
}

func torch() rig.Model {
	return fireOn(lathe(6, layered(wood(), coat{alongX(-1, 4.5), ribbed(1.5, iron())}, coat{alongX(9, 11), brass()}), 0, 0, -0.6, 3.4, 4, 1.3, 15, 0.8, 17, 0).Turned(90, 0, 0), 1)
}
