package client

import (
	"image"

	"github.com/temblor-engine/temblor/internal/asset"
	"github.com/temblor-engine/temblor/internal/client/effects"
	"github.com/temblor-engine/temblor/internal/client/view"
	"github.com/temblor-engine/temblor/internal/geom"
	"github.com/temblor-engine/temblor/internal/protocol"
	"github.com/temblor-engine/temblor/internal/render/stream"
)

// Shot is a view of the level as logic has composed it.
type Shot struct {
	Eye        view.Pose
	FovX, FovY float32 // in degrees; 0 for the player's own
	// Entities and Weapon say whether to show what the server describes in the ordinary way.
	Entities, Weapon bool
}

// MaxProps is the most that logic can put in one shot.
const MaxProps = 16384

// Prop is what is remembered from frame to frame of something that logic shows, so that its poses blend and its trail goes on.
type Prop struct{ entity }

// direction is a shot and its props, from when logic gives them until the next frame.
type direction struct {
	Shot
	active      bool
	eye, weapon view.Pose // as they would have been
	props       []shownProp
	seconds     float32 // of this frame
}

// shownProp is a copy, since logic may show one entity in many places.
type shownProp struct {
	entity
	home *Prop
}

// Assets returns the level's models.
func (c *Client) Assets() *asset.Set { return c.level.assets }

// ModelName returns what the server calls one of them.
func (c *Client) ModelName(index int) string { return c.level.modelNames[index] }

// ServerTime returns the time of the newest message.
func (c *Client) ServerTime() float64 { return c.level.messageTimes[0] }

// Effects returns the level's lights and particles.
func (c *Client) Effects() *effects.Effects { return c.level.effects }

// ClearShot forgets the props, and returns the player's own view with nothing in it.
func (c *Client) ClearShot() Shot {
	c.level.undirect()
	return Shot{Eye: c.level.eye}
}

func (l *level) undirect() {
	d := &l.direction
	if d.active {
		l.eye, l.weapon.origin, l.weapon.angles = d.eye, d.weapon.Origin, d.weapon.Angles
	}
	d.active, d.props = false, d.props[:0]
}

// Show adds a prop to the shot. Its key, from 0, keeps its light apart from others'.
func (c *Client) Show(p *Prop, key int, look *asset.Look, state protocol.EntityState) {
	d, e := &c.level.direction, &p.entity
	if len(d.props) == MaxProps {
		return
	}
	if jump := state.Origin.Sub(e.origin); look != e.look || jump.Length() > 100 {
		e.trail = trail{}
	}
	if look != e.look {
		e.animation = animation{}
	}
	e.EntityState, e.look, e.origin, e.angles = state, look, state.Origin, state.Angles
	if look != nil {
		c.enliven(protocol.MaxEntities+key, e, d.seconds)
		d.props = append(d.props, shownProp{*e, p})
	}
}

// Direct has this frame seen, and heard, as a shot says. The weapon keeps its place before the eye.
func (c *Client) Direct(shot Shot) {
	l := c.level
	d, w := &l.direction, &l.weapon
	if !d.active {
		d.active, d.eye, d.weapon = true, l.eye, view.Pose{Origin: w.origin, Angles: w.angles}
	}
	turn := shot.Eye.Angles.Sub(d.eye.Angles)
	turn[geom.Pitch] = -turn[geom.Pitch] // a model's pitch is upside down
	d.Shot, l.eye = shot, shot.Eye
	w.origin, w.angles = d.weapon.Origin.Add(shot.Eye.Origin.Sub(d.eye.Origin)), d.weapon.Angles.Add(turn)
	l.sight.move(l.eye.Origin, c.atmosphere.IgnoresVis())
}

// Camera returns a shot's, for a viewport on a screen.
func (c *Client) Camera(shot Shot, screen, viewport image.Point) stream.Camera {
	camera := c.view.Camera(shot.Eye, screen, viewport, 0)
	shot.focus(&camera)
	return camera
}

func (s *Shot) focus(camera *stream.Camera) {
	if s.FovX > 0 && s.FovY > 0 {
		camera.FovX, camera.FovY = min(s.FovX, 179), min(s.FovY, 179)
		camera.Near = geom.Clamp(12/stream.TanHalf(max(camera.FovX, camera.FovY)), 0.5, 4)
	}
}

func (s *stage) addProps() {
	props := s.client.level.direction.props
	for i := range props {
		p := &props[i]
		s.add(&p.entity, view.Pose{Origin: p.origin, Angles: p.angles}, 0)
		p.home.animation, p.home.floor = p.animation, p.floor
	}
}
