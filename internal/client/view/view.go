// Package view puts the camera in the player's head.
//
// The server says only where the player stands. What makes that feel like a
// body is added here: the bob of walking, the lean of a sidestep, the kick of a
// weapon or a wound, the glide up a stair, and the colours that wash over the
// picture. Its counterpart in the C engine is view.c.
package view

import (
	"math"

	"github.com/temblor-engine/temblor/internal/console"
	"github.com/temblor-engine/temblor/internal/geom"
)

// Pose is a place and a direction.
type Pose struct{ Origin, Angles geom.Vec3 }

// Body is what the view needs to know of the player.
type Body struct {
	Pose       // of the entity, but with the pitch and yaw at which it looks
	Velocity   geom.Vec3
	ViewRoll   float32
	ViewHeight float32
	OnGround   bool
	Dead       bool
	Alone      bool // in single player
}

// View is one player's camera.
type View struct {
	Lens
	Tint
	motion
	settings
}

// motion is what carries over from frame to frame.
type motion struct {
	punch      [2]geom.Vec3 // the weapon's kick: the newest, and the one before
	punchTime  float64
	wound      geom.Vec3 // the kick of the last wound, at its height
	woundLeft  float32
	smoothFeet float32 // the height of the origin, trailing behind on stairs
}

type settings struct {
	bob, bobCycle, bobUp, rollAngle, rollSpeed *console.Var
	kickTime, kickRoll, kickPitch, gunKick     *console.Var
	idleScale                                  *console.Var
	offset, idleCycle, idleLevel               [3]*console.Var
}

// New returns a view whose commands and cvars are on con.
func New(con *console.Console) *View {
	const keep = console.Archive
	v := &View{settings: settings{
		bob:       con.AddVar("cl_bob", "0.02", keep, "How much the view bobs while walking."),
		bobCycle:  con.AddVar("cl_bobcycle", "0.6", 0, "Seconds for one bob."),
		bobUp:     con.AddVar("cl_bobup", "0.5", 0, "The part of a bob that is spent up."),
		rollAngle: con.AddVar("cl_rollangle", "2.0", keep, "Degrees that the view leans in a sidestep."),
		rollSpeed: con.AddVar("cl_rollspeed", "200", 0, "The sideways speed that gives the full lean."),
		kickTime:  con.AddVar("v_kicktime", "0.5", 0, "Seconds that a wound shakes the view."),
		kickRoll:  con.AddVar("v_kickroll", "0.6", keep, "How far a wound from the side rolls the view."),
		kickPitch: con.AddVar("v_kickpitch", "0.6", keep, "How far a wound from ahead tilts the view."),
		gunKick:   con.AddVar("v_gunkick", "2", keep, "Weapon recoil: 0 none, 1 sudden, 2 smooth."),
		idleScale: con.AddVar("v_idlescale", "0", 0, "How much the view sways by itself."),
	}}
	for axis, sway := range [3]struct{ name, cycle, level string }{{"pitch", "1", "0.3"}, {"yaw", "2", "0.3"}, {"roll", "0.5", "0.1"}} {
		v.idleCycle[axis] = con.AddVar("v_i"+sway.name+"_cycle", sway.cycle, 0, "Speed of the idle sway in "+sway.name+".")
		v.idleLevel[axis] = con.AddVar("v_i"+sway.name+"_level", sway.level, 0, "Degrees of idle sway in "+sway.name+".")
	}
	for axis, way := range [3]string{"forwards", "right", "up"} {
		v.offset[axis] = con.AddVar("scr_ofs"+"xyz"[axis:axis+1], "0", 0, "In single player, move the eye "+way+", within the player's box.")
	}
	v.Lens.register(con)
	v.Tint.register(con)
	return v
}

// Reset forgets the last level.
func (v *View) Reset() { v.motion, v.shifts, v.zoom = motion{}, [numShifts]shift{}, zoom{} }

// Jump forgets how the body was moving, for when time has jumped.
func (v *View) Jump() {
	v.motion, v.shifts[shiftDamage], v.shifts[shiftBonus] = motion{smoothFeet: math.MaxFloat32}, shift{}, shift{}
}

// Punch takes in the weapon's kick as the server reports it.
func (v *View) Punch(angles geom.Vec3, time float64) {
	if angles != v.punch[0] {
		v.punch, v.punchTime = [2]geom.Vec3{angles, v.punch[0]}, time
	}
}

// Wound flashes the view, and knocks it away from where the blow came from. C: V_ParseDamage.
func (v *View) Wound(armor, blood int, from geom.Vec3, body Pose) {
	force := max(float32(armor+blood)/2, 10)
	v.flashWound(armor, blood, force)
	direction, _ := from.Sub(body.Origin).Normalize()
	forward, right, _ := geom.Basis(body.Angles)
	v.wound = geom.Vec3{
		geom.Pitch: force * direction.Dot(forward) * v.kickPitch.Float(),
		geom.Roll:  force * direction.Dot(right) * v.kickRoll.Float(),
	}
	v.woundLeft = v.kickTime.Float()
}

// Floating returns the camera of an intermission, which sways where it was put.
func (v *View) Floating(camera Pose, time float64) Pose {
	return Pose{camera.Origin, camera.Angles.Add(v.sway(time, 1))}
}

// FirstPerson returns the eye and the weapon of a body, seconds after the last frame. C: V_CalcRefdef.
func (v *View) FirstPerson(b *Body, time float64, seconds float32) (eye, weapon Pose) {
	bob := v.bobHeight(b.Velocity, time)
	head := b.Origin.Add(geom.Vec3{2: b.ViewHeight + bob})
	forward, right, up := geom.Basis(b.Angles)
	stair := geom.Vec3{2: v.stairLag(b, seconds)}

	// Network positions are multiples of 1/16, so the odd 1/32 keeps the eye out of any wall's or water's plane.
	eye.Origin = head.Add(geom.Vec3{1.0 / 32, 1.0 / 32, 1.0 / 32})
	if b.Alone { // with others there, it could be used to peer round corners
		eye.Origin = eye.Origin.AddScaled(v.offset[0].Float(), forward).AddScaled(v.offset[1].Float(), right).AddScaled(v.offset[2].Float(), up)
	}
	for axis, reach := range [3][2]float32{{-14, 14}, {-14, 14}, {-22, 30}} { // inside the player's box
		eye.Origin[axis] = geom.Clamp(eye.Origin[axis], b.Origin[axis]+reach[0], b.Origin[axis]+reach[1])
	}
	eye.Origin = eye.Origin.Add(stair)

	eye.Angles = geom.Vec3{b.Angles[geom.Pitch], b.Angles[geom.Yaw], b.ViewRoll + v.lean(b)}
	if v.woundLeft > 0 {
		eye.Angles = eye.Angles.AddScaled(v.woundLeft/max(v.kickTime.Float(), v.woundLeft), v.wound)
		v.woundLeft -= seconds
	}
	if b.Dead {
		eye.Angles[geom.Roll] = 80
	}
	sway := v.sway(time, v.idleScale.Float())
	eye.Angles = eye.Angles.Add(sway)

	// Models count pitch upwards, and the weapon sways against the view.
	weapon.Origin = head.AddScaled(bob*0.4, forward).Add(stair)
	weapon.Angles = geom.Vec3{-eye.Angles[geom.Pitch], eye.Angles[geom.Yaw], b.ViewRoll}.Sub(sway)

	switch v.gunKick.Int() {
	case 1:
		eye.Angles = eye.Angles.Add(v.punch[0])
	case 2:
		eye.Angles = eye.Angles.Add(v.punch[1].Lerp(v.punch[0], geom.Clamp(float32(time-v.punchTime)/0.1, 0, 1)))
	}
	return eye, weapon
}

func (v *View) bobHeight(velocity geom.Vec3, time float64) float32 {
	period, up := float64(v.bobCycle.Float()), float64(v.bobUp.Float())
	if period == 0 {
		return 0
	}
	cycle := math.Mod(time, period) / period
	angle := math.Pi * cycle / up
	if cycle >= up {
		angle = math.Pi + math.Pi*(cycle-up)/(1-up)
	}
	height := geom.Vec3{velocity[0], velocity[1]}.Length() * v.bob.Float()
	return geom.Clamp(height*float32(0.3+0.7*math.Sin(angle)), -7, 4)
}

func (v *View) lean(b *Body) float32 {
	_, right, _ := geom.Basis(geom.Vec3{-b.Angles[geom.Pitch], b.Angles[geom.Yaw], b.Angles[geom.Roll]})
	return v.rollAngle.Float() * geom.Clamp(b.Velocity.Dot(right)/max(v.rollSpeed.Float(), 1e-3), -1, 1)
}

func (v *View) sway(time float64, scale float32) (angles geom.Vec3) {
	for axis := 0; axis < 3 && scale != 0; axis++ {
		angles[axis] = scale * v.idleLevel[axis].Float() * float32(math.Sin(time*float64(v.idleCycle[axis].Float())))
	}
	return angles
}

// stairLag returns how far the eye is still below where a step has put it.
func (v *View) stairLag(b *Body, seconds float32) float32 {
	const climbSpeed, mostLag = 80, 12
	feet := b.Origin[2]
	if b.OnGround {
		v.smoothFeet = geom.Clamp(v.smoothFeet+max(seconds, 0)*climbSpeed, feet-mostLag, feet)
	} else {
		v.smoothFeet = feet
	}
	return v.smoothFeet - feet
}
