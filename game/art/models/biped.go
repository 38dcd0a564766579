package models

import (
	"github.com/temblor-engine/temblor/game/art/models/rig"
)

// The bones of everything that walks on two legs. The root is the hips.
const (
	chest rig.Bone = 1 + iota
	head
	leftThigh
	leftShin
	leftFoot
	rightThigh
	rightShin
	rightFoot
	leftArm
	leftForearm
	leftHand
	rightArm
	rightForearm
	rightHand
	weapon
	spareWeapon
	muzzleFlash
)

// A build is a biped's proportions. At rest it stands straight with its arms down.
type build struct {
	shoulder, hip float64 // from the middle
	girth         float64 // of the limbs
	arm           float64 // from the shoulder to the wrist
}

const shoulderHeight = 18

func human() build { return build{shoulder: 8, hip: 3.7, girth: 1, arm: 19} }

func (b build) wrist() float64 { return shoulderHeight - b.arm }

func (b build) skeleton() rig.Skeleton {
	s := rig.Skeleton{rig.Root: {Pivot: rig.Vec(0, 0, 2)}, chest: {Pivot: rig.Vec(0, 0, 6)}, head: {Parent: chest, Pivot: rig.Vec(0.5, 0, 21)}}
	for i, side := range []float64{1, -1} {
		thigh, arm := leftThigh+3*rig.Bone(i), leftArm+3*rig.Bone(i)
		s[thigh] = rig.Link{Pivot: rig.Vec(0, side*b.hip, 1)}
		s[thigh+1] = rig.Link{Parent: thigh, Pivot: rig.Vec(0.5, side*b.hip, -10)}
		s[thigh+2] = rig.Link{Parent: thigh + 1, Pivot: rig.Vec(0, side*b.hip, -21)}
		s[arm] = rig.Link{Parent: chest, Pivot: rig.Vec(0, side*b.shoulder, shoulderHeight)}
		s[arm+1] = rig.Link{Parent: arm, Pivot: rig.Vec(0, side*b.shoulder, shoulderHeight-b.arm/2)}
		s[arm+2] = rig.Link{Parent: chest, Pivot: rig.Vec(0, side*b.shoulder, b.wrist()), Elbow: rig.Vec(-0.6, side*0.8, -0.6)}
	}
	s[weapon] = rig.Link{Parent: rightHand, Pivot: s[rightHand].Pivot, Prop: true}
	s[spareWeapon] = s[weapon]
	s[muzzleFlash] = rig.Link{Parent: weapon, Pivot: s[rightHand].Pivot.Add(rig.Vec(19, 0, 2.2)), Prop: true}
	return s
}

// legs and arms are painted as if they hung from the middle.
func (b build) legs(leg, foot paint) shape {
	g := b.girth
	one := func(thigh rig.Bone) shape {
		return rig.Join(
			rig.Tube(6, leg, oval(0, 0, 3, 3.2*g, 3.6*g).Joint(thigh), oval(0.4, 0, -3, 3.6*g, 3.8*g).On(thigh), oval(0.7, 0, -10, 2.7*g, 2.9*g).Joint(thigh+1),
				oval(-0.3, 0, -14, 2.9*g, 3.1*g).On(thigh+1), oval(0, 0, -22, 1.9*g, 2*g).Joint(thigh+2)),
			rig.Tube(6, foot, tip(-2.8*g, 0, -22.4), oval(-2*g, 0, -22, 2.3*g, 2), oval(4.5*g, 0, -22.7, 2.5*g, 1.3), tip(6.6*g, 0, -23.3)).On(thigh+2),
		).At(0, b.hip, 0)
	}
	return rig.Join(one(leftThigh), one(rightThigh).Mirrored())
}

// arms takes the shape that caps the left shoulder, made about the origin.
func (b build) arms(sleeve, hand paint, pauldron shape) shape {
	g := b.girth
	one := func(arm rig.Bone) shape {
		return rig.Join(
			rig.Tube(6, sleeve, round(0, 0, 1, 2.4*g).On(arm), round(0, 0, -0.25*b.arm, 2.7*g).On(arm), round(0, 0, -0.5*b.arm, 2.1*g).Joint(arm+1),
				round(0, 0, -0.65*b.arm, 2.4*g).On(arm+1), round(0, 0, 0.5-b.arm, 1.5*g).On(arm+1)),
			ball(5, hand, 2.3*g, 2*g, 2.3*g).At(0, 0, -b.arm).On(arm+2), pauldron.On(arm),
		).At(0, b.shoulder, shoulderHeight)
	}
	return rig.Join(one(leftArm), one(rightArm).Mirrored())
}

// held puts a shape in the right hand.
func (b build) held(s shape, bone rig.Bone) shape { return s.At(0, -b.shoulder, b.wrist()).On(bone) }

func (b build) musket() shape {
	return rig.Join(b.held(musket(), weapon), b.held(lathe(5, glow(fire, 0.9), 19, 0, 21.5, 3, 30, 0).At(0, 0, 2.2), muzzleFlash))
}

// torso runs from the hem of a coat to the neck.
func torso(p paint, hem float64) shape {
	return rig.Tube(8, p, tip(0, 0, hem+3), oval(0.2, 0, hem, 8.2, 5.8), oval(0, 0, 2, 7.2, 4.9), oval(0, 0, 6.5, 5.6, 4.2).Joint(chest),
		oval(0.7, 0, 14, 7.6, 5.6).On(chest), oval(0, 0, 19, 7.6, 4.4).On(chest), oval(0.3, 0, 21.5, 2.4, 2.4).On(chest))
}

func pauldron(p paint, size float64) shape {
	return rig.Tube(6, p, oval(0, 1, -3.4, 3.3, 3.7), oval(0, 0.5, 0.6, 3.7, 4), oval(0, 0, 2.8, 2.3, 2.7), tip(0, 0, 3.3)).Sized(size)
}

// right puts the right hand at a point that moves with the chest, and aims what it holds.
func (b build) right(p pose, x, y, z, pitch, yaw, roll float64) pose {
	return p.Reset(rightHand).Move(rightHand, x, y+b.shoulder, z-b.wrist()).Turn(rightHand, pitch, yaw, roll)
}

func (b build) left(p pose, x, y, z float64) pose {
	return p.Reset(leftHand).Move(leftHand, x, y-b.shoulder, z-b.wrist())
}

// stance is feet apart and knees loose, with nothing shown that is only shown at times.
func stance() pose {
	return pose{}.Size(muzzleFlash, 0).Size(spareWeapon, 0).
		Turn(leftThigh, -20, 8, 6).Bend(leftShin, 20).Turn(rightThigh, 2, -18, -7).Bend(rightShin, 16).Bend(rightFoot, -18)
}

func straightLegs(p pose) pose {
	for b := leftThigh; b <= rightFoot; b++ {
		p = p.Reset(b)
	}
	return p
}

func crouched(p pose, by float64) pose {
	for _, thigh := range []rig.Bone{leftThigh, rightThigh} {
		p = p.Bend(thigh, -by).Bend(thigh+1, 2*by).Bend(thigh+2, -by)
	}
	return p.Bend(chest, by/2)
}

func kneeling(p pose) pose {
	return straightLegs(p).Turn(leftThigh, -10, 0, 6).Bend(leftShin, 100).Bend(leftFoot, 50).Turn(rightThigh, -5, 0, -6).Bend(rightShin, 95).Bend(rightFoot, 50)
}

func breathing(name string, frames int, p pose) rig.Clip {
	return rig.Cycle(name, frames, func(t float64) pose {
		return crouched(p, 2+2*wave(t)).Turn(head, -wave(t), 7*wave(t+0.3), 0).Move(rightHand, 0, 0, 0.5*wave(t)).Move(leftHand, 0, 0, 0.5*wave(t))
	})
}

// striding is steps pairs of steps. Vigour is about 0.5 for a walk and 1 for a run; swing is how far a free hand goes.
func striding(name string, frames int, p pose, steps, vigour, swing float64) rig.Clip {
	return rig.Cycle(name, frames, func(t float64) pose {
		t *= steps
		q := straightLegs(p)
		for i, thigh := range []rig.Bone{leftThigh, rightThigh} {
			phase := t + float64(i)/2
			hip, knee := -vigour*(14+42*wave(phase)), vigour*(18+78*max(0, wave(phase+0.33)))
			q = q.Bend(thigh, hip).Bend(thigh+1, knee).Bend(thigh+2, -0.45*(hip+knee))
		}
		return q.Turn(rig.Root, 5*vigour, -6*wave(t), 2*wave(t+0.25)).Turn(chest, 9*vigour, 12*vigour*wave(t), 0).Turn(head, -11*vigour, -5*wave(t), 0).
			Move(leftHand, -swing*wave(t), 0, 0).Move(rightHand, swing/2*wave(t), 0, 0).Hop(max(0, vigour-0.7) * 9 * wave(t) * wave(t))
	})
}

// flinching reels from a blow that came from one side (1 or -1). A long flinch doubles over before it recovers.
func flinching(name string, frames int, p pose, side float64) rig.Clip {
	struck := p.Turn(chest, -22, 20*side, 6*side).Turn(head, -22, 15*side, 0).Move(rig.Root, -3, 0, 0).Move(leftHand, -3, 5, 5).Turn(rightHand, -20, 0, 0)
	k := keys{1: p.Mix(struck, 0.7), 2: struck, frames: p.Mix(struck, 0.1)}
	if frames > 8 {
		doubled := crouched(p, 30).Turn(chest, 22, -15*side, 0).Bend(head, 15).Move(rig.Root, -4, 0, 0)
		k[frames/2], k[frames*3/4] = doubled, doubled.Turn(head, -10, 30*side, 0).Bend(chest, -8)
	}
	return rig.Keyed(name, k)
}

// sprawled lies on its back (way -1) or its face (way 1).
func (b build) sprawled(p pose, way, yaw float64) pose {
	p = straightLegs(p).Reset(chest).Reset(head).Reset(rig.Root).Turn(rig.Root, 90*way, yaw, 0).Move(rig.Root, 8*way, 0, 0).Turn(head, 0, 55, 0).
		Turn(leftThigh, 8*way, 40, 16).Bend(leftShin, 14).Turn(rightThigh, 8*way, -30, -8).Bend(leftFoot, 45).Bend(rightFoot, 55)
	return b.left(b.right(p, 3*way, -b.shoulder-13, 22, 0, -90, 90), 3*way, b.shoulder+9, 4)
}

// toppling is thrown off its feet, and bounces once.
func (b build) toppling(name string, frames int, p pose, yaw float64) rig.Clip {
	struck := b.left(p.Bend(chest, -25).Bend(head, -30).Move(rig.Root, -2, 0, 0), 6, b.shoulder+9, 24).Bend(rightHand, -35)
	down := b.sprawled(p, -1, yaw)
	return rig.Keyed(name, keys{
		1: p.Mix(struck, 0.6), 2: struck, frames / 2: crouched(struck.Mix(down, 0.35), 30),
		frames - 2: down, frames - 1: down.Bend(chest, 10).Bend(leftThigh, -18).Hop(1), frames: down,
	})
}

// collapsing sinks to its knees, sways, and falls on its face.
func (b build) collapsing(name string, frames int, p pose, yaw float64) rig.Clip {
	clutching := b.left(p.Bend(chest, 20).Bend(head, 20), 7, 1, 12)
	knelt := b.right(kneeling(clutching), 5, -b.shoulder-3, 2, 20, -30, 0)
	down := b.sprawled(p, 1, yaw)
	return rig.Keyed(name, keys{
		1: p.Bend(chest, -15).Bend(head, -25), 2: crouched(clutching, 12), frames * 2 / 5: knelt, frames * 3 / 5: knelt.Bend(chest, -22).Bend(head, -45),
		frames - 2: knelt.Mix(down, 0.6), frames - 1: down.Bend(leftShin, 30), frames: down,
	})
}

// shouldered holds a gun level in both hands, and lowered holds it across the body.
func (b build) shouldered(p pose) pose {
	return b.left(b.right(p.Turn(chest, 3, -25, 0).Turn(head, 3, 25, 0), 8, -3, 12, -3, 25, 0), 15.5, 1.5, 12)
}

func (b build) lowered(p pose) pose { return b.left(b.right(p, 6, -5, 7, -8, 45, 0), 12.5, 2.5, 7.5) }

func recoiling(p pose, by float64) pose {
	return p.Bend(chest, -3*by).Move(rightHand, -by, 0, by/3).Move(leftHand, -by, 0, by).Bend(rightHand, -4*by)
}

func firing(p pose, by float64) pose { return recoiling(p, by).Size(muzzleFlash, 1) }

// chop returns the top, the middle and the end of a downward blow with the right hand.
func (b build) chop(p pose) (raised, landing, spent pose) {
	return b.right(p.Turn(chest, -14, -25, 0), 0, -b.shoulder-2, 32, -135, 0, 0),
		b.right(crouched(p, 10).Turn(chest, 10, 15, 0), 17, -b.shoulder+1, 19, -20, -10, 0),
		b.right(crouched(p, 20).Turn(chest, 18, 30, 0), 14, -2, 7, 15, 5, 0)
}

// slash is chop for a level blow from right to left.
func (b build) slash(p pose) (drawn, landing, spent pose) {
	return b.right(p.Turn(chest, -4, -45, 0).Turn(head, 0, 35, 0), 2, -b.shoulder-13, 18, -25, -95, 80),
		b.right(crouched(p, 12), 18, -b.shoulder, 14, -8, 0, 90),
		b.right(crouched(p, 14).Turn(chest, 4, 45, 0).Turn(head, 0, -35, 0), 13, 1, 12, 0, 60, 90)
}
