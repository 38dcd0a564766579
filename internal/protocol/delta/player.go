package delta

import (
	"math"
	"slices"

	"github.com/temblor-engine/temblor/internal/geom"
	"github.com/temblor-engine/temblor/internal/protocol"
)

// Body is the player's own physical state, to the last bit, after one of its
// moves. From it a client can work out where its later moves will take it.
type Body struct {
	Move                       uint16 // the number of that move
	Origin, Velocity, Angles   geom.Vec3
	Flags, WaterLevel          float32
	WaterType, MoveType        float32 // the move type is 0 if the player's own moves do not steer it
	Punch, MoveDir             geom.Vec3
	HeldFor                    float32 // seconds left of a teleport or a jump out of water
	Ground                     uint16  // the entity that it stands on
	GroundOrigin               geom.Vec3
	Box                        geom.Box
	ViewHeight, GravityScale   float32
	Gravity, MaxVelocity       float32
	Friction, EdgeFriction     float32
	StopSpeed, MaxSpeed        float32
	Accelerate, NoStep         float32
	RollAngle, RollSpeed, Tick float32
}

const (
	bodyFloats = 42
	bodyFields = 2 + bodyFloats
)

func (b *Body) floats() [bodyFloats]*float32 {
	o, v, a, p, g, lo, hi := &b.Origin, &b.Velocity, &b.Angles, &b.Punch, &b.GroundOrigin, &b.Box.Min, &b.Box.Max
	return [...]*float32{
		&o[0], &o[1], &o[2], &v[0], &v[1], &v[2], &a[0], &a[1], &a[2], &b.Flags, &p[0], &p[1], &p[2],
		&g[0], &g[1], &g[2], &b.WaterLevel, &b.WaterType, &b.MoveType, &b.HeldFor, &b.MoveDir[0], &b.MoveDir[1], &b.MoveDir[2],
		&lo[0], &lo[1], &lo[2], &hi[0], &hi[1], &hi[2], &b.ViewHeight, &b.GravityScale, &b.Gravity, &b.MaxVelocity,
		&b.Friction, &b.EdgeFriction, &b.StopSpeed, &b.MaxSpeed, &b.Accelerate, &b.NoStep, &b.RollAngle, &b.RollSpeed, &b.Tick,
	}
}

var bodyLayout = slices.Concat(layout{2}, slices.Repeat(layout{4}, bodyFloats), layout{2})

func (b *Body) pack() (r [bodyFields]int32) {
	r[0], r[bodyFields-1] = int32(int16(b.Move)), int32(int16(b.Ground))
	for i, f := range b.floats() {
		r[1+i] = int32(math.Float32bits(*f))
	}
	return r
}

func (b *Body) unpack(r *[bodyFields]int32) {
	b.Move, b.Ground = uint16(r[0]), uint16(r[bodyFields-1])
	for i, f := range b.floats() {
		if *f = math.Float32frombits(uint32(r[1+i])); *f-*f != 0 {
			*f = 0 // not a number
		}
	}
}

const dataFields = 21

var dataLayout = make(layout, dataFields)

func packData(d *protocol.ClientData) [dataFields]int32 {
	whole, v, p, a := geom.ToInt[float32], &d.Velocity, &d.Punch, &d.Ammunition
	return [...]int32{
		whole(v[0] / 16), whole(v[1] / 16), whole(v[2] / 16), boolToInt(d.OnGround) | boolToInt(d.InWater)<<1,
		int32(d.WeaponFrame), whole(p[0]), whole(d.IdealPitch), int32(d.Ammo), int32(d.Health), int32(d.Armor),
		int32(a[0]), int32(a[1]), int32(a[2]), int32(a[3]), int32(d.Items), int32(d.WeaponModel), int32(d.ActiveWeapon),
		whole(p[1]), whole(p[2]), whole(d.ViewHeight), int32(d.WeaponAlpha),
	}
}

func unpackData(r *[dataFields]int32) protocol.ClientData {
	f := func(i int) float32 { return float32(r[i]) }
	return protocol.ClientData{
		Velocity: geom.Vec3{f(0), f(1), f(2)}.Scale(16), OnGround: r[3]&1 != 0, InWater: r[3]&2 != 0,
		WeaponFrame: int(r[4]), Punch: geom.Vec3{f(5), f(17), f(18)}, IdealPitch: f(6), Ammo: int(r[7]), Health: int(r[8]), Armor: int(r[9]),
		Ammunition: [4]int{int(r[10]), int(r[11]), int(r[12]), int(r[13])}, Items: uint32(r[14]), WeaponModel: int(r[15]),
		ActiveWeapon: int(r[16]), ViewHeight: f(19), WeaponAlpha: protocol.Alpha(r[20]),
	}
}
