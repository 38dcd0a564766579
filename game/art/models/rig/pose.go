package rig

import (
	"slices"
	"strconv"

	"github.com/temblor-engine/temblor/internal/geom"
)

// A Bone is a place in a Skeleton.
type Bone uint8

// Root carries every other bone.
const Root Bone = 0

const maxBones = 24

// A Link says how a bone hangs from its parent, which must have a lower number.
type Link struct {
	Parent Bone
	Pivot  geom.Vec3
	// Elbow, if set, makes the bone a hand: poses place it, and the two bones
	// numbered just before it bend to reach it, with the elbow pointing this way.
	Elbow geom.Vec3
	// Prop marks a thing that is held or shown at times. It neither shades the body nor holds it off the floor.
	Prop bool
}

// A Skeleton is indexed by Bone.
type Skeleton [maxBones]Link

func (s *Skeleton) inArm(b Bone) bool {
	return slices.ContainsFunc(s[b:min(b+3, maxBones)], func(l Link) bool { return l.Elbow != geom.Vec3{} })
}

type setting struct {
	turn, move geom.Vec3
	shrink     float32
}

// A Pose sets each bone against its parent. The zero Pose is the model at
// rest, and the methods return changed copies.
type Pose struct {
	bones [maxBones]setting
	hop   float32
}

// Turn adds to a bone's angles, in degrees. Pitch tips the nose down, and so swings a hanging leg back.
func (p Pose) Turn(b Bone, pitch, yaw, roll float64) Pose {
	p.bones[b].turn = p.bones[b].turn.Add(Vec(pitch, yaw, roll))
	return p
}

// Bend is Turn by pitch alone.
func (p Pose) Bend(b Bone, pitch float64) Pose { return p.Turn(b, pitch, 0, 0) }

// Move adds to a bone's distance from its place.
func (p Pose) Move(b Bone, x, y, z float64) Pose {
	p.bones[b].move = p.bones[b].move.Add(Vec(x, y, z))
	return p
}

// Reset puts a bone back at rest.
func (p Pose) Reset(b Bone) Pose { p.bones[b] = setting{}; return p }

// Size scales a bone about its pivot. Zero hides it.
func (p Pose) Size(b Bone, k float64) Pose { p.bones[b].shrink = float32(1 - k); return p }

// Hop lifts a model that stands on a floor off it.
func (p Pose) Hop(height float64) Pose { p.hop = float32(height); return p }

// Mix goes from p, where t is 0, to q, where it is 1.
func (p Pose) Mix(q Pose, t float64) Pose {
	k := float32(t)
	for i, a := range p.bones {
		b := q.bones[i]
		p.bones[i] = setting{a.turn.Lerp(b.turn, k), a.move.Lerp(b.move, k), a.shrink + (b.shrink-a.shrink)*k}
	}
	p.hop += (q.hop - p.hop) * k
	return p
}

// A Clip is consecutive frames, named as in game logic: run1, run2 and so on.
type Clip struct {
	name  string
	poses []Pose
	loops bool
}

func (c Clip) poseName(i int) string { return c.name + strconv.Itoa(i+1) }

// Looping makes the clip one frame, which the client animates by itself.
func (c Clip) Looping() Clip { c.loops = true; return c }

// Cycle samples a motion as its phase goes from 0 to just short of 1.
func Cycle(name string, frames int, at func(phase float64) Pose) Clip {
	c := Clip{name: name}
	for i := range frames {
		c.poses = append(c.poses, at(float64(i)/float64(frames)))
	}
	return c
}

// Keys are the poses of some of a clip's frames, counted from 1. The highest is the last.
type Keys map[int]Pose

// Keyed fills in the frames between keys, which must include frame 1.
func Keyed(name string, keys Keys) Clip {
	c := Clip{name: name, poses: []Pose{keys[1]}}
	for frame, used := 2, 1; used < len(keys); frame++ {
		if to, ok := keys[frame]; ok {
			last := len(c.poses)
			for i := last + 1; i <= frame; i++ {
				c.poses = append(c.poses, keys[last].Mix(to, float64(i-last)/float64(frame-last)))
			}
			used++
		}
	}
	return c
}

// solve returns where a pose takes each bone.
func (s *Skeleton) solve(p Pose) (placed [maxBones]transform) {
	placed[Root] = identity()
	for b, link := range s {
		set, parent := p.bones[b], placed[link.Parent]
		k := 1 - set.shrink
		local := shift(link.Pivot.Add(set.move)).after(rotation(set.turn)).after(stretch(geom.Vec3{k, k, k})).after(shift(link.Pivot.Neg()))
		if link.Elbow != (geom.Vec3{}) {
			shoulder, elbow, wrist := s[b-2].Pivot, s[b-1].Pivot, link.Pivot
			bent, reached := reach(shoulder, wrist.Add(set.move), elbow.Sub(shoulder).Length(), wrist.Sub(elbow).Length(), link.Elbow)
			placed[b-2] = parent.after(swing(shoulder, elbow, shoulder, bent))
			placed[b-1] = parent.after(swing(elbow, wrist, bent, reached))
			local = shift(reached.Sub(wrist.Add(set.move))).after(local)
		}
		placed[b] = parent.after(local)
	}
	return placed
}

// reach bends an arm towards a target, by the law of cosines. It stops short of one that is too far.
func reach(shoulder, target geom.Vec3, upper, lower float32, hint geom.Vec3) (elbow, wrist geom.Vec3) {
	line, distance := target.Sub(shoulder).Normalize()
	distance = geom.Clamp(distance, 0.3*(upper+lower), upper+lower)
	along := (upper*upper - lower*lower + distance*distance) / (2 * distance)
	out := unit(hint.AddScaled(-hint.Dot(line), line))
	return shoulder.AddScaled(along, line).AddScaled(sqrt(upper*upper-along*along), out), shoulder.AddScaled(distance, line)
}
