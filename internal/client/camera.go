package client

import (
	"math"

	"github.com/temblor-engine/temblor/internal/audio"
	"github.com/temblor-engine/temblor/internal/client/view"
	"github.com/temblor-engine/temblor/internal/collide"
	"github.com/temblor-engine/temblor/internal/format/bsp"
	"github.com/temblor-engine/temblor/internal/geom"
	"github.com/temblor-engine/temblor/internal/protocol"
)

// placeCamera puts the eye and the weapon where they are in this frame.
func (c *Client) placeCamera(blend, seconds float32, pace Pace) {
	l, player := c.level, c.level.entity(c.ViewEntity)
	if p := c.playback; p != nil {
		c.Controls.Angles = geom.LerpAngles(p.angles[1], p.angles[0], blend)
	}
	c.view.Zoom(seconds)
	c.view.Fade(seconds, c.Items)
	switch grounded := l.player.OnGround && !pace.Noclip; {
	case c.Intermission != NoIntermission:
		l.eye, l.weapon.look = c.view.Floating(view.Pose{Origin: player.origin, Angles: player.angles}, c.Time), nil
	case !c.Paused || l.sight.changes == 0:
		c.Controls.Center(l.player.IdealPitch, float32(pace.Seconds), grounded && !c.Demo)
		look := c.Controls.Angles
		player.angles[geom.Pitch], player.angles[geom.Yaw] = -look[geom.Pitch], look[geom.Yaw]
		body := view.Body{
			Pose:     view.Pose{Origin: player.origin, Angles: geom.Vec3{look[geom.Pitch], look[geom.Yaw], player.angles[geom.Roll]}},
			Velocity: l.velocities[1].Lerp(l.velocities[0], blend), ViewRoll: look[geom.Roll], ViewHeight: l.player.ViewHeight,
			OnGround: grounded, Dead: c.Stats[protocol.StatHealth] <= 0, Alone: len(c.Players) == 1,
		}
		c.Speed = geom.Vec3{body.Velocity[0], body.Velocity[1]}.Length()
		var hand view.Pose
		l.eye, hand = c.view.FirstPerson(&body, c.Time, seconds)
		if c.holdWeapon(hand, player); c.settings.chase.Bool() {
			c.chase(hand.Origin)
		}
	}
	l.sight.move(l.eye.Origin, c.atmosphere.IgnoresVis())
}

func (c *Client) holdWeapon(hand view.Pose, player *entity) {
	l := c.level
	w := &l.weapon
	if look := l.look(int(c.Stats[protocol.StatWeapon])); look != w.look {
		w.look, w.animation = look, animation{}
	}
	w.origin, w.angles = hand.Origin, hand.Angles
	w.Frame, w.Alpha, w.Scale = uint16(c.Stats[protocol.StatWeaponFrame]), l.player.WeaponAlpha, protocol.ScaleOne
	w.HasInterval, w.thinkEnds = player.HasInterval, player.thinkEnds
}

// chase pulls the eye back from the player's head, and aims it at what the player is aiming at.
func (c *Client) chase(head geom.Vec3) {
	l, s := c.level, &c.settings
	forward, right, _ := geom.Basis(c.Controls.Angles)
	behind := head.AddScaled(-s.chaseBack.Float(), forward).AddScaled(s.chaseRight.Float(), right)
	behind[2] = head[2] + s.chaseUp.Float()
	l.eye.Origin = l.reach(l.eye.Origin, behind)
	aim := l.reach(head, head.AddScaled(1<<16, forward)).Sub(l.eye.Origin)
	l.eye.Angles = geom.Vec3{0, c.Controls.Angles[geom.Yaw]}
	level := geom.Vec3{aim[0], aim[1]}.Length()
	if l.eye.Angles[geom.Pitch] = -degrees(aim[2], level); level > 0 {
		l.eye.Angles[geom.Yaw] = degrees(aim[1], aim[0])
	}
}

// reach returns how far a line gets before it meets a wall.
func (l *level) reach(from, to geom.Vec3) geom.Vec3 {
	return l.walls().Line(from, to, collide.Everything, nil).End
}

// degrees returns the angle of the direction (x, y).
func degrees(y, x float32) float32 {
	return float32(math.Atan2(float64(y), float64(x)) * 180 / math.Pi)
}

func (l *level) underwater() bool {
	contents := l.sight.contents()
	return l.submerged || contents == bsp.Water || contents == bsp.Slime || contents == bsp.Lava
}

// Listener returns the player's ears.
func (c *Client) Listener() audio.Listener {
	if c.Phase != Playing {
		return audio.Listener{}
	}
	l := c.level
	_, right, _ := geom.Basis(l.eye.Angles)
	return audio.Listener{
		Origin: l.eye.Origin, Right: right, Entity: c.ViewEntity,
		Ambient: l.assets.World().BSP.Leaves[l.sight.leaf].Ambient, Underwater: l.underwater(),
	}
}
