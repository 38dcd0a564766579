package models

import (
	"math"

	"github.com/temblor-engine/temblor/game/art/models/rig"
	"github.com/temblor-engine/temblor/game/art/palette"
	"github.com/temblor-engine/temblor/internal/format/mdl"
)

// The bones of a weapon in the player's view.
const (
	gunAction rig.Bone = 1 + iota // what slides or spins
	gunHand
	gunFlash
)

// viewDimming allows for the player's seeing mostly the lit top of a weapon.
const viewDimming = 0.2

// A gun points along X, with its barrel on that axis and its grip under the origin.
type gun struct {
	body, action shape
	muzzle       float64
	centered     bool // in the view, where others are held to the right
}

// barrel is a pipe with a ring at its mouth.
func barrel(sides int, p paint, from, to, radius float64) shape {
	bore := func(s spot) bool { return s.X > to-1 && math.Hypot(s.Y, s.Z) < 0.7*radius }
	return lathe(sides, layered(p, coat{alongX(to-1.25, to), brass()}, coat{bore, black()}),
		from, radius, to-1.3, radius, to-1.2, 1.2*radius, to, 1.2*radius, to, 0)
}

func band(p paint, at, length, radius float64) shape {
	return lathe(10, p, at, 0.6*radius, at+0.2, radius, at+length-0.2, radius, at+length, 0.6*radius)
}

func stock() shape {
	return rig.Tube(rig.Boxy, where(alongX(-10, -8.2), brass(), wood()),
		tip(-9, 0, -2.4), oval(-9, 0, -2.4, 1.1, 2.4), oval(-3, 0, -1.4, 0.9, 1.2), oval(1, 0, -0.6, 1.1, 1.5))
}

func grip() shape {
	return rig.Tube(rig.Boxy, wood(), oval(1, 0, -1, 0.9, 1.2), oval(-0.6, 0, -6, 0.9, 1.3), tip(-0.7, 0, -6.3))
}

func hammer() shape {
	return rig.Tube(4, steel(), round(4.5, 0, 1, 0.5), round(3.6, 0, 2.2, 0.4), tip(2.4, 0, 2.6))
}

// engraved is a receiver: a framed panel with rivets on each side, and a groove on top.
func engraved(base paint, from, to float64) paint {
	return toned(base, func(s spot) float64 {
		edge := min(s.X-from, to-s.X)
		switch {
		case math.Hypot(edge-1.5, math.Min(math.Abs(s.Z), math.Abs(math.Abs(s.Y)-0.8))) < 0.3:
			return 1.6
		case math.Abs(edge-0.7) < 0.14, edge > 0.7 && math.Abs(s.Y) < 0.22:
			return 0.45
		case edge > 2.2:
			return 0.8 + 0.35*palette.Smooth(-0.4, 0.4, wave(s.X/2.2+math.Abs(s.Y)*0.45+math.Abs(s.Z)*0.45))
		}
		return 1
	})
}

func shotgun() gun {
	return gun{muzzle: 22, body: rig.Join(
		stock(), block(engraved(brass(), 0, 9), 0, 9, 1.4, 1.8).At(0, 0, -0.5), hammer(), band(iron(), 9, 1, 1.3), barrel(8, metal(palette.Slate, 0.45), 9, 22, 0.95),
		lathe(6, iron(), 9, 0.75, 20, 0.75, 20, 0).At(0, 0, -1.7), spike(brass(), 0.4, 1).At(21, 0, 1),
	), action: block(ribbed(1, wood()), 12, 18, 1.6, 1.2).At(0, 0, -1.5)}
}

func doubleShotgun() gun {
	return gun{muzzle: 21, body: rig.Join(stock(), block(engraved(steel(), 0, 8), 0, 8, 2.3, 1.7).At(0, 0, -0.4), hammer().At(0, 1.1, 0).Paired()),
		action: rig.Join(barrel(8, metal(palette.Grey, 0.32), 7.5, 21, 1.2).At(0, 1.2, 0).Paired(),
			block(wood(), 8, 16, 2.6, 1).At(0, 0, -1.2), block(brass(), 13, 14.2, 2.7, 1.4), block(brass(), 8, 20.5, 0.3, 0.3).At(0, 0, 1))}
}

func nailgun() gun {
	vented := where(func(s spot) bool { return s.X < 17 && repeat(s.X, 1.6) < 0.5 && repeat(s.Round, 0.25) < 0.4 }, black(), steel())
	return gun{muzzle: 20, body: rig.Join(
		grip(), block(engraved(metal(palette.Verdigris, 0.6), -2, 11), -2, 11, 2.2, 2).At(0, 0, -0.4),
		block(ribbed(0.8, brass()), 4, 10, 3.9, 1.2).At(0, 0, -0.4), block(glow(rig.Ice, 0.3), 5, 9, 0.35, 0.3).At(0, 0, 1.5),
		block(iron(), 5, 8.5, 1.1, 2.5).At(0, 0, -4),
	), action: barrel(8, vented, 9, 20, 1.05).At(0, 2.5, -0.2).Paired()}
}

func superNailgun() gun {
	return gun{muzzle: 23, body: rig.Join(
		grip(), lathe(10, where(alongX(3, 7), ribbed(1, iron()), engraved(metal(palette.Slate, 0.6), -2, 3.4)), -3, 0, -3, 1.8, -1, 3, 9, 3, 10, 2.4, 10, 0),
		band(brass(), 7.5, 1.4, 3.3), block(glow(rig.Ice, 0.3), 3, 7, 0.4, 0.3).At(0, 0, 2.9),
	), action: rig.Join(barrel(6, steel(), 10, 23, 0.85).At(0, 0, 1.7).Around(4), lathe(8, bronze(), 17, 0, 17, 2.9, 18.4, 2.9, 18.4, 0))}
}

func grenadeLauncher() gun {
	chamber := lathe(6, where(alongX(0, 4.6), brass(), metal(palette.Moss, 0.75)), 3.6, 0, 3.6, 1.4, 10, 1.4, 10.6, 0).At(0, 0, 2)
	return gun{muzzle: 20, body: rig.Join(
		stock(), block(engraved(iron(), -1, 4), -1, 4, 1.6, 2).At(0, 0, -0.4), barrel(10, metal(palette.Grey, 0.33), 10, 20, 2.1),
		band(bronze(), 11, 2, 2.5), block(where(alongX(5, 6), glow(rig.Ruby, 0.8), brass()), 3, 12, 0.5, 0.4).At(0, 0, 3.2),
	), action: chamber.Around(6)}
}

func rocketLauncher() gun {
	vents := func(s spot) bool { return s.X > 11 && s.X < 16 && math.Abs(repeat(s.Round, 0.1)-0.5) < 0.14 }
	inside := func(s spot) bool { return s.X > 20 && math.Hypot(s.Y, s.Z) < 2 }
	return gun{muzzle: 25, body: rig.Join(
		grip(), lathe(10, layered(metal(palette.Grey, 0.3), coat{alongX(-9, 8), bronze()}, coat{vents, glow(palette.Fire, 0.6)},
			coat{alongX(21, 26), brass()}, coat{inside, black()}), -8, 0, -8, 2.8, -5, 2.1, 20, 2.1, 23.5, 3.1, 25, 3.1, 24, 0),
		band(brass(), 8, 1.6, 2.6), band(brass(), 17, 1.4, 2.6), band(iron(), 2, 2, 2.6), spike(brass(), 0.6, 1.6).At(23.5, 0, 2.8),
	), action: block(ribbed(0.9, iron()), 3, 8, 0.6, 0.5).At(0, 0, 2.4)}
}

func thunderbolt() gun {
	prong := rig.Tube(4, where(alongX(22, 30), glow(rig.Teal, 0.9), steel()), oval(14, 0, 1.5, 0.7, 0.8), oval(18.5, 0, 3.2, 0.6, 0.9), tip(25, 0, 1.2))
	coil := lathe(8, glow(rig.Teal, 0.6), 6, 2, 16, 1.9, 18, 0)
	for i := range 4 {
		coil = rig.Join(coil, band(metal(palette.Copper, 0.45), 7.6+2.2*float64(i), 0.8, 2.25))
	}
	// The client starts the beam in the middle of the view.
	return gun{muzzle: 24, centered: true, body: rig.Join(grip(), block(engraved(brass(), -3, 6.5), -3, 6.5, 2.2, 2.1), coil), action: prong.Turned(0, 0, 60).Around(3)}
}

// axe and sword point along X from the hand, with the edge down.
func axe() shape {
	edged := where(func(s spot) bool { return s.Z < -5.2+0.06*(s.X-15)*(s.X-15) }, metal(palette.Grey, 0.75), bloodied(metal(palette.Slate, 0.55)))
	return rig.Join(
		lathe(6, layered(matte(palette.Flesh, 0.42), coat{alongX(-5, 4), ribbed(1, leather())}, coat{alongX(12, 20), brass()}), -4, 0, -4, 0.85, 18, 0.75, 19, 0),
		rig.Tube(4, edged, tip(15, 0, 4.5), oval(15, 0, 1, 1.2, 1.8), oval(15, 0, -2, 0.8, 1.5), oval(15, 0, -5, 0.45, 4.6), oval(15, 0, -6.4, 0.2, 3.2), tip(15, 0, -7.2)),
	)
}

func sword() shape {
	fuller := func(s spot) bool { return math.Abs(s.Z) < 0.3 && s.X < 20 }
	return rig.Join(
		lathe(4, leather(), -4.5, 0, -3.5, 1.2, -2.5, 0.7, 3, 0.7), rig.Tube(4, brass(), tip(3.6, 0, -4.6), round(2.8, 0, 0, 1.1), tip(3.6, 0, 4.6)),
		rig.Tube(4, where(fuller, glow(palette.Fire, 0.6), metal(palette.Grey, 0.68)), oval(3, 0, 0, 0.6, 1.6), oval(24, 0, 0, 0.5, 1.4), tip(29, 0, 0)),
	)
}

// musket is a gun with few enough corners for a figure to carry through a hundred frames.
func musket() shape {
	return rig.Join(
		rig.Tube(4, where(alongX(1, 6), brass(), matte(palette.Flesh, 0.36)), tip(-6, 0, -0.5), oval(-6, 0, -0.5, 1.4, 2.6), oval(0, 0, 1, 1.3, 1.5), oval(2, 0, 1.4, 1.8, 2.4), oval(12, 0, 1.2, 1.6, 1.7)),
		lathe(6, layered(metal(palette.Grey, 0.4), coat{alongX(17, 20), brass()}, coat{mark(0, 0, 1, 1, 0), black()}), 5, 1.2, 17, 1.2, 19.5, 1.9, 19, 0).At(0, 0, 2.2),
	)
}

// flash is a burst of flame that points along X.
func flash(row palette.Row, size float64) shape {
	hot := func(s spot) dab {
		return dab{Row: row, Tone: 1.15 - math.Hypot(s.Y, s.Z)/9 - s.X/25 + 0.3*mottle(s, 1)}
	}
	return rig.Join(lathe(5, hot, 0, 0, 1.5, 1.9, 9, 0), rig.Tube(3, hot, round(0.5, 0, 0, 1), round(1.5, 0, 2, 0.9), tip(3.5, 0, 5)).Around(5)).Sized(size)
}

// gauntlet is a fist round the origin, and a forearm that goes back, down and to the left.
func gauntlet() shape {
	return rig.Join(
		ball(8, ribbed(1.1, leather()), 2.4, 2, 1.8),
		rig.Tube(8, layered(mail(), coat{alongX(-6.5, 0), ribbed(1.6, steel())}, coat{alongX(-7.3, -6.5), brass()}),
			round(-1, 0.6, -0.5, 1.4), round(-7, 4, -3.4, 2.4), round(-14, 8, -7, 2.5)),
	)
}

func (g gun) pickup() rig.Model {
	return rig.Model{Shape: rig.Join(g.body, g.action).At(-8, 0, 0).Sized(1.3).At(0, 0, 20), Flags: mdl.Rotate}
}

// view puts the gun before the eye. Frame 0 is at rest, and the poses given follow it.
func (g gun) view(flame palette.Row, flameSize float64, firing ...pose) rig.Model {
	const x, z = 10, -8.8
	y := -5.0
	if g.centered {
		y = 0
	}
	k := keys{1: atRest()}
	for i, p := range firing {
		k[i+2] = p
	}
	return rig.Model{
		Shape: rig.Join(g.body, g.action.On(gunAction), gauntlet().At(13, 1.2, -3).On(gunHand), flash(flame, flameSize).At(g.muzzle, 0, 0).On(gunFlash)).At(x, y, z),
		Skeleton: rig.Skeleton{
			rig.Root:  {Pivot: rig.Vec(x, y, z)},
			gunAction: {Pivot: rig.Vec(x+8, y, z)},
			gunFlash:  {Pivot: rig.Vec(x+g.muzzle-0.5, y, z), Prop: true},
		},
		Clips: []rig.Clip{rig.Keyed("shot", k)}, Density: 5, Dimming: viewDimming,
	}
}

func atRest() pose { return pose{}.Size(gunFlash, 0) }

// kicked is a gun thrown back and up, and fired is that with its flame.
func kicked(by float64) pose { return atRest().Move(rig.Root, -by, 0, 0).Bend(rig.Root, -1.4*by) }
func fired(by float64) pose  { return kicked(by).Size(gunFlash, 1) }

func shotgunView() rig.Model {
	pump := func(p pose, by float64) pose {
		return p.Move(gunAction, -by, 0, 0).Move(gunHand, -by, 0, 0).Turn(rig.Root, 0, 0, 2*by)
	}
	return shotgun().view(palette.Fire, 0.9, fired(2.5), kicked(3), pump(kicked(1.8), 2.8), pump(kicked(1), 2), kicked(0.3), atRest())
}

func doubleShotgunView() rig.Model {
	broken := func(p pose, by float64) pose {
		return p.Bend(gunAction, by).Move(gunHand, 0, 0, -by/10).Turn(rig.Root, -by/3, 0, by/2)
	}
	return doubleShotgun().view(palette.Fire, 1.3, fired(4), kicked(5), broken(kicked(3), 12), broken(kicked(2), 24), broken(kicked(1), 12), kicked(0.4))
}

// eight repeats a motion over the frames of a weapon that fires ten times a second.
func eight(at func(i float64) pose) (poses []pose) {
	for i := range 8 {
		poses = append(poses, at(float64(i)))
	}
	return poses
}

func nailgunView() rig.Model {
	return nailgun().view(palette.Fire, 0.55, eight(func(i float64) pose {
		side := 2*math.Mod(i, 2) - 1
		return fired(0.8+0.3*side).Move(gunAction, -1-side*0.8, 0, 0).Move(gunFlash, -2, 2.5*side, 0).Turn(gunFlash, 0, 0, 50*i)
	})...)
}

func superNailgunView() rig.Model {
	return superNailgun().view(palette.Fire, 0.75, eight(func(i float64) pose {
		return fired(1+0.5*math.Mod(i, 2)).Turn(gunAction, 0, 0, 45*(i+1)).Move(gunFlash, 0, 0, 1.5).Turn(gunFlash, 0, 0, 50*i)
	})...)
}

func grenadeLauncherView() rig.Model {
	// The drum rocks and settles: a whole step would spin back when the frames start again.
	drum := func(p pose, by float64) pose { return p.Turn(gunAction, 0, 0, by) }
	return grenadeLauncher().view(palette.Fire, 0.9, fired(3), drum(kicked(3.5), 20), drum(kicked(2.4), 45), drum(kicked(1.4), 30), drum(kicked(0.6), 10), atRest())
}

func rocketLauncherView() rig.Model {
	bolt := func(p pose, by float64) pose { return p.Move(gunAction, -by, 0, 0) }
	return rocketLauncher().view(palette.Fire, 1.4, fired(3.5), bolt(kicked(4.5), 2), bolt(kicked(3.2), 3), bolt(kicked(2), 2), kicked(1), kicked(0.3))
}

func thunderboltView() rig.Model {
	return thunderbolt().view(rig.Ice, 0.7, eight(func(i float64) pose {
		return fired(0.6+0.4*math.Mod(i, 2)).Turn(gunAction, 0, 0, 14*wave(i/4)).Turn(gunFlash, 0, 0, 40*i)
	})[:4]...)
}

func axeView() rig.Model {
	held := func(x, y, z, pitch, yaw, roll float64) pose {
		return pose{}.Move(rig.Root, x, y, z).Turn(rig.Root, pitch, yaw, roll)
	}
	return rig.Model{
		Shape: rig.Join(axe(), gauntlet().Mirrored().Turned(55, 0, 0)), Density: 5, Dimming: viewDimming,
		Clips: []rig.Clip{rig.Keyed("swing", keys{
			1: held(16, -10, -15, -52, 10, 25),
			2: held(13, -12, -9, -85, 0, 20), 3: held(17, -7, -6, -50, 10, 25), 4: held(17, 0, -9, -8, 22, 35), 5: held(14, -3, -18, -15, 25, 30),
			6: held(13, -14, -10, -45, -50, 60), 7: held(17, -9, -8, -28, -15, 70), 8: held(17, 1, -8, -12, 35, 80), 9: held(14, -2, -16, -30, 40, 50),
		})},
	}
}
