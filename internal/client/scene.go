package client

import (
	"image"
	"math"

	"github.com/temblor-engine/temblor/internal/client/view"
	"github.com/temblor-engine/temblor/internal/geom"
	"github.com/temblor-engine/temblor/internal/protocol"
	"github.com/temblor-engine/temblor/internal/render/stream"
)

// Viewpoint is where the eye is and what lights are near, for tools that compare runs.
type Viewpoint struct {
	view.Pose
	Leaf   int
	Lights []stream.Light
}

// Viewpoint returns this frame's, if a level is being played.
func (c *Client) Viewpoint() (v Viewpoint, ok bool) {
	if c.Phase != Playing {
		return v, false
	}
	everywhere := new([4]geom.Plane)
	return Viewpoint{c.level.eye, c.level.sight.leaf, c.level.effects.AppendLights(nil, everywhere)}, true
}

// Record describes the view into the level, if there is one, in a frame whose size is set. C: R_RenderView.
func (c *Client) Record(f *stream.Frame, viewport image.Rectangle, showWeapon bool) {
	if f.HasScene = c.Phase == Playing && !viewport.Empty(); !f.HasScene {
		return
	}
	l, s := c.level, &f.Scene
	c.recordSettings(&f.Settings)
	l.assets.FollowSettings()
	defer c.report(s)

	var squeeze float32
	if warp := c.settings.waterWarp.Float(); l.underwater() && warp > 1 {
		squeeze = float32(1-math.Sin(c.Time*1.5)) / 2
	} else {
		s.Warp = l.underwater() && warp != 0
	}
	s.Viewport, s.Time, s.World = viewport, c.Time, l.assets.World().ID
	s.Camera = c.view.Camera(l.eye, image.Pt(f.Width, f.Height), viewport.Size(), squeeze)
	directed := &l.direction
	if directed.active {
		directed.focus(&s.Camera)
	}
	s.Visible, s.VisibleKey = append(s.Visible, l.sight.visible...), l.serial<<32|l.sight.changes
	if !c.settings.drawWorld.Bool() && len(c.Players) == 1 {
		s.Visible, s.VisibleKey = s.Visible[:0], math.MaxUint64
	}
	s.Blend = c.view.Blend(l.sight.contents(), c.Intermission != NoIntermission)
	c.atmosphere.Record(s)

	stage := stage{client: c, scene: s, frustum: s.Camera.Frustum(), unlit: f.Settings.NoLightmaps}
	stage.forward, stage.right, stage.up = geom.Basis(l.eye.Angles)
	if c.atmosphere.DynamicLights() {
		s.Lights = l.effects.AppendLights(s.Lights, &stage.frustum)
	}
	if c.settings.particles.Bool() {
		s.Particles = l.effects.AppendParticles(s.Particles, l.assets.Palette)
	}
	if c.settings.decals.Bool() {
		s.Decals = l.effects.AppendDecals(s.Decals)
	}
	if !c.settings.drawEntities.Bool() {
		return
	}
	if !directed.active || directed.Entities {
		stage.addShading()
		stage.addEntities()
		stage.addBeams()
	}
	stage.addProps()
	hidden := c.Items&protocol.ItemInvisibility != 0 || c.Stats[protocol.StatHealth] <= 0 || c.settings.chase.Bool()
	if showWeapon && (!directed.active || directed.Weapon) && !hidden && c.settings.drawWeapon.Bool() {
		stage.addWeapon()
	}
}

func (c *Client) recordSettings(out *stream.Settings) {
	s, alone := &c.settings, len(c.Players) == 1
	out.NoLightmaps = alone && s.fullbright.Bool() || len(c.level.assets.World().Light) == 0
	out.OnlyLightmaps = alone && s.lightmap.Bool() && !out.NoLightmaps
	out.Fullbrights, out.OverbrightModels, out.LitLiquids = s.glow.Bool(), s.overbrightModels.Bool(), s.litWater.Bool()
	out.OrderIndependent, out.SquareParticles = s.orderIndependent.Bool(), s.particles.Int() == 2
	out.FlushBrushes = !s.nudgeBrushes.Bool()
	out.Dither, out.ClearColor = s.dither.Float(), c.level.assets.Palette.Colors[uint8(s.clearColor.Int())]
}
