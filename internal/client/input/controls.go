// Package input turns held buttons, mouse motion and sticks into where the player
// looks and how it wants to move. Looking is answered in every frame, on the
// client; moving is a wish, sent to the server once a tick. Its counterpart in
// the C engine is cl_input.c.
package input

import (
	"math"

	"github.com/temblor-engine/temblor/internal/console"
	"github.com/temblor-engine/temblor/internal/geom"
	"github.com/temblor-engine/temblor/internal/platform"
	"github.com/temblor-engine/temblor/internal/protocol"
)

// Controls is one player's hands.
type Controls struct {
	Angles geom.Vec3 // where the player looks

	forward, back, moveLeft, moveRight, moveUp, moveDown button
	left, right, lookUp, lookDown                        button
	strafe, speed, keyLook, mouseLook, attack, jump, use button
	impulse                                              uint8

	mouse     [2]float32 // motion since the last frame
	mouseMove geom.Vec3  // forward, side and up, since the last tick
	centering centering
	sticks    sticks
	settings
}

type settings struct {
	forwardSpeed, backSpeed, sideSpeed, upSpeed, runFactor, alwaysRun *console.Var
	yawSpeed, pitchSpeed, turnRunFactor, maxPitch, minPitch           *console.Var
	sensitivity, mouseYaw, mousePitch, mouseForward, mouseSide        *console.Var
	freeLook, lookSpring, lookStrafe, centerMove, centerSpeed         *console.Var
}

// New returns controls whose commands and cvars are on con.
func New(con *console.Console) *Controls {
	const keep = console.Archive
	c := &Controls{settings: settings{
		forwardSpeed:  con.AddVar("cl_forwardspeed", "200", keep, "Walking speed forwards."),
		backSpeed:     con.AddVar("cl_backspeed", "200", keep, "Walking speed backwards."),
		sideSpeed:     con.AddVar("cl_sidespeed", "350", 0, "Walking speed sideways."),
		upSpeed:       con.AddVar("cl_upspeed", "200", 0, "Swimming speed up and down."),
		runFactor:     con.AddVar("cl_movespeedkey", "2.0", 0, "How many times faster running is than walking."),
		alwaysRun:     con.AddVar("cl_alwaysrun", "1", keep, "Run unless +speed is held."),
		yawSpeed:      con.AddVar("cl_yawspeed", "140", 0, "Degrees a second that keys turn."),
		pitchSpeed:    con.AddVar("cl_pitchspeed", "150", 0, "Degrees a second that keys look up and down."),
		turnRunFactor: con.AddVar("cl_anglespeedkey", "1.5", 0, "How many times faster keys turn while running."),
		maxPitch:      con.AddVar("cl_maxpitch", "90", keep, "How far down the player can look."),
		minPitch:      con.AddVar("cl_minpitch", "-90", keep, "How far up the player can look."),
		sensitivity:   con.AddVar("sensitivity", "3", keep, "Mouse speed."),
		mouseYaw:      con.AddVar("m_yaw", "0.022", keep, "Degrees turned for each count of the mouse."),
		mousePitch:    con.AddVar("m_pitch", "0.022", keep, "Degrees up or down for each count of the mouse; negative inverts it."),
		mouseForward:  con.AddVar("m_forward", "1", keep, "Speed of walking by mouse."),
		mouseSide:     con.AddVar("m_side", "0.8", keep, "Speed of sidestepping by mouse."),
		freeLook:      con.AddVar("freelook", "1", keep, "Look up and down with the mouse, even without +mlook."),
		lookSpring:    con.AddVar("lookspring", "0", keep, "Level the view when mouse look ends or the player runs."),
		lookStrafe:    con.AddVar("lookstrafe", "0", keep, "Sidestep with the mouse, not turn, during mouse look."),
		centerMove:    con.AddVar("v_centermove", "0.15", 0, "Seconds of running before lookspring levels the view."),
		centerSpeed:   con.AddVar("v_centerspeed", "500", 0, "Degrees a second at which the view levels."),
	}}
	c.sticks.register(con)
	c.forward.register(con, "forward", "Walk forwards.")
	c.back.register(con, "back", "Walk backwards.")
	c.moveLeft.register(con, "moveleft", "Step left.")
	c.moveRight.register(con, "moveright", "Step right.")
	c.moveUp.register(con, "moveup", "Swim up.")
	c.moveDown.register(con, "movedown", "Swim down.")
	c.left.register(con, "left", "Turn left.")
	c.right.register(con, "right", "Turn right.")
	c.lookUp.register(con, "lookup", "Look up.")
	c.lookDown.register(con, "lookdown", "Look down.")
	c.strafe.register(con, "strafe", "Make turning sidestep.")
	c.speed.register(con, "speed", "Run, or with cl_alwaysrun, walk.")
	c.keyLook.register(con, "klook", "Make +forward and +back look up and down.")
	c.mouseLook.register(con, "mlook", "Look up and down with the mouse.")
	c.attack.register(con, "attack", "Fire.")
	c.jump.register(con, "jump", "Jump, or swim up.")
	c.use.register(con, "use", "Nothing: Quake has no use button, but old configs bind it.")
	con.Command("-mlook").Run = func(a console.Args) {
		if c.mouseLook.release(a.Word(1)); !c.looksByMouse() && c.lookSpring.Bool() {
			c.startCentering()
		}
	}
	wheelPitch := con.AddVar("cl_mwheelpitch", "5", keep, "Degrees for each notch of a wheel that is bound to +lookup or +lookdown.")
	for name, sign := range map[string]float32{"+lookup": -1, "+lookdown": +1} {
		hold := con.Command(name).Run
		con.Command(name).Run = func(a console.Args) {
			if key := a.Int(1); key == int(platform.WheelUp) || key == int(platform.WheelDown) { // a notch lasts no time
				c.Angles[geom.Pitch] += sign * wheelPitch.Float()
			} else {
				hold(a)
			}
		}
	}
	con.AddCommand("impulse", "impulse N: send the game a number; 1 to 8 choose a weapon.", func(a console.Args) { c.impulse = uint8(a.Int(1)) })
	con.AddCommand("centerview", "Level the view.", func(console.Args) { c.startCentering() })
	return c
}

// AppendConfig adds to out the state that a config keeps.
func (c *Controls) AppendConfig(out []byte) []byte {
	if c.mouseLook.down() {
		return append(out, "+mlook\n"...)
	}
	return out
}

// Mouse takes in relative motion.
func (c *Controls) Mouse(dx, dy float32) { c.mouse[0], c.mouse[1] = c.mouse[0]+dx, c.mouse[1]+dy }

func (c *Controls) running() bool      { return c.speed.down() != c.alwaysRun.Bool() }
func (c *Controls) looksByMouse() bool { return c.mouseLook.down() || c.freeLook.Bool() }

// Hold keeps the view still for a frame, while a cut scene has it.
func (c *Controls) Hold() { c.mouse, c.centering = [2]float32{}, centering{} }

// Look turns the view by a frame's keys and mouse. Zoom scales the mouse. C: CL_AdjustAngles, IN_MouseMove.
func (c *Controls) Look(seconds, zoom float32) {
	if c.sticks.look(&c.Angles, seconds, zoom) {
		c.centering = centering{}
	}
	if c.running() {
		seconds *= c.turnRunFactor.Float()
	}
	pitch, yaw := &c.Angles[geom.Pitch], &c.Angles[geom.Yaw]
	if !c.strafe.down() {
		turn := seconds * c.yawSpeed.Float()
		*yaw -= float32(turn * c.right.sample())
		*yaw += float32(turn * c.left.sample())
		*yaw = float32(float64(*yaw) - float64(math.Floor(float64(*yaw)/360)*360))
	}
	tilt := seconds * c.pitchSpeed.Float()
	up, down := c.lookUp.sample(), c.lookDown.sample()
	if c.keyLook.down() {
		up, down = up+c.forward.sample(), down+c.back.sample()
	}
	*pitch = *pitch - float32(tilt*up) + float32(tilt*down)

	dx, dy := c.mouse[0]*(c.sensitivity.Float()*zoom), c.mouse[1]*(c.sensitivity.Float()*zoom)
	c.mouse = [2]float32{}
	if c.strafe.down() || c.lookStrafe.Bool() && c.looksByMouse() {
		c.mouseMove[1] += float32(c.mouseSide.Float() * dx)
	} else {
		*yaw -= float32(c.mouseYaw.Float() * dx)
	}
	if c.looksByMouse() && !c.strafe.down() {
		*pitch += float32(c.mousePitch.Float() * dy)
	} else {
		c.mouseMove[0] -= float32(c.mouseForward.Float() * dy)
	}
	if up != 0 || down != 0 || c.keyLook.down() || c.looksByMouse() && (dx != 0 || dy != 0) {
		c.centering = centering{}
	}
	*pitch = geom.Clamp(*pitch, c.minPitch.Float(), c.maxPitch.Float())
	c.Angles[geom.Roll] = geom.Clamp(c.Angles[geom.Roll], -50, 50)
}

// Move returns what the player has asked for since the last tick. C: CL_BaseMove.
func (c *Controls) Move() protocol.Move {
	axis := func(more, less *button, moreSpeed, lessSpeed *console.Var) float32 {
		return float32(moreSpeed.Float()*more.sample()) - float32(lessSpeed.Float()*less.sample())
	}
	wish := geom.Vec3{1: axis(&c.moveRight, &c.moveLeft, c.sideSpeed, c.sideSpeed), 2: axis(&c.moveUp, &c.moveDown, c.upSpeed, c.upSpeed)}
	if c.strafe.down() {
		wish[1] += axis(&c.right, &c.left, c.sideSpeed, c.sideSpeed)
	}
	if !c.keyLook.down() {
		wish[0] = axis(&c.forward, &c.back, c.forwardSpeed, c.backSpeed)
	}
	pace := float32(1)
	if c.running() {
		pace = c.runFactor.Float()
	}
	wish = wish.Scale(pace).Add(c.mouseMove).Add(c.sticks.move(pace * c.forwardSpeed.Float()))
	m := protocol.Move{Angles: c.Angles, Forward: wish[0], Side: wish[1], Up: wish[2], Impulse: c.impulse}
	if c.attack.trigger() {
		m.Buttons |= protocol.ButtonAttack
	}
	if c.jump.trigger() {
		m.Buttons |= protocol.ButtonJump
	}
	c.mouseMove, c.impulse = geom.Vec3{}, 0
	c.centering.runningAhead = max(wish[0], -wish[0]) >= c.forwardSpeed.Float()
	return m
}

// centering tilts the view to follow the ground, for those who play without a mouse.
type centering struct {
	active       bool
	speed        float32
	runningAhead bool
	ranFor       float32
}

func (c *Controls) startCentering() {
	if !c.centering.active || c.centering.speed == 0 {
		c.centering = centering{active: true, speed: c.centerSpeed.Float()}
	}
}

// Center moves the view towards the pitch that the server suggests, if the player has asked for that. C: V_DriftPitch.
func (c *Controls) Center(ideal, seconds float32, onGround bool) {
	s := &c.centering
	switch gap := ideal - c.Angles[geom.Pitch]; {
	case !onGround:
		s.speed, s.ranFor = 0, 0
	case !s.active && !s.runningAhead:
		s.ranFor = 0
	case !s.active:
		if s.ranFor += seconds; s.ranFor > c.centerMove.Float() && c.lookSpring.Bool() {
			c.startCentering()
		}
	default:
		reach := float32(seconds * s.speed)
		c.Angles[geom.Pitch] += geom.Clamp(gap, -reach, reach)
		if s.speed += float32(seconds * c.centerSpeed.Float()); gap == 0 || max(gap, -gap) < reach {
			s.speed = 0
		}
	}
}
