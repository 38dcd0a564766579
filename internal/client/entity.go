package client

import (
	"github.com/temblor-engine/temblor/internal/asset"
	"github.com/temblor-engine/temblor/internal/client/effects"
	"github.com/temblor-engine/temblor/internal/format/mdl"
	"github.com/temblor-engine/temblor/internal/geom"
	"github.com/temblor-engine/temblor/internal/protocol"
)

// entity is the client's copy of something in the world.
type entity struct {
	protocol.Update // the newest
	look            *asset.Look
	baseline        protocol.EntityState
	hasBaseline     bool

	message                  int       // the last that described it
	olderOrigin, olderAngles geom.Vec3 // in the message before that
	origin, angles           geom.Vec3 // in this frame
	thinkEnds                float64   // when its pose is due to change, if it has an interval
	phase                    float32   // seconds by which its sprite's cycle is ahead
	since                    float32   // the time from which it has had its model

	flashed   bool // in a message that no frame has shown yet
	trail     trail
	animation animation
	stride    stride
	floor     asset.Floor
}

// trail is where an entity's trail has got to. It is extended at most 72 times
// a second, so that it looks the same at any frame rate.
type trail struct {
	started bool
	end     geom.Vec3
	wait    float32
}

// parseUpdate takes in an entity's state in the newest message. C: CL_ParseUpdate.
func (c *Client) parseUpdate(r *protocol.Reader, op protocol.Svc) error {
	l, header := c.level, r.UpdateHeader(op)
	if err := checkEntity(header.Entity); err != nil {
		return err
	}
	u, e := r.Update(header, l.baseline(header.Entity)), l.entity(header.Entity)
	look := l.look(int(u.Model))

	e.olderOrigin, e.olderAngles = e.Origin, e.Angles
	if jump := u.Origin.Sub(e.Origin); e.message < l.messages-1 || e.look == nil ||
		max(jump[0], jump[1], jump[2], -jump[0], -jump[1], -jump[2]) > 100 {
		// It has come into sight or been teleported, so it has no past to blend from.
		e.olderOrigin, e.olderAngles, e.trail, e.stride = u.Origin, u.Angles, trail{}, stride{}
	}
	if look != e.look || e.message < l.messages-1 {
		e.animation, e.phase, e.since = animation{}, 0, float32(l.messageTimes[0])
		if look != nil && look.Sprite != nil && look.Sprite.RandomStart {
			e.phase = float32(l.effects.Pick(1<<15)) / (1 << 15)
		}
	}
	if e.message != l.messages {
		l.present = append(l.present, header.Entity)
	}
	// A flash lasts one tick, and below 72 frames a second a frame may take in several.
	if e.flashed && e.message == l.messages-1 && !c.Demo {
		u.Effects |= protocol.EffectMuzzleFlash
	}
	e.Update, e.look, e.message, e.flashed = u, look, l.messages, u.Effects&protocol.EffectMuzzleFlash != 0
	e.thinkEnds = l.messageTimes[0] + float64(u.ThinkInterval)/255

	if c.link.signon == protocol.Signons-1 { // the first update is the last stage of joining
		return c.reachSignon(protocol.Signons)
	}
	return nil
}

// placeEntities puts each entity where it is in this frame, and lets it shine and smoke. C: CL_RelinkEntities.
func (c *Client) placeEntities(blend, seconds float32) {
	l := c.level
	for _, number := range l.present {
		e := &l.entities[number]
		e.origin, e.angles, e.flashed = e.Origin, e.Angles, false
		// A monster moves ten times a second, not in every message: its stride smooths that.
		if strides := e.Step && c.settings.lerpMove.Bool(); !strides && blend < 1 {
			e.origin, e.angles = e.olderOrigin.Lerp(e.Origin, blend), geom.LerpAngles(e.olderAngles, e.Angles, blend)
		}
		if e.look != nil {
			c.enliven(number, e, seconds)
		}
	}
}

// enliven gives an entity the lights, the spin and the trail that it and its model ask for.
func (c *Client) enliven(number int, e *entity, seconds float32) {
	if e.Effects != 0 {
		c.showEffects(number, e)
	}
	if e.look.Alias != nil && e.look.Alias.Flags != 0 {
		if e.look.Alias.Flags&mdl.Rotate != 0 {
			e.angles[geom.Yaw] = geom.AngleMod(float32(100 * c.Time))
		}
		c.level.extendTrail(number, e, seconds)
	}
}

func (c *Client) showEffects(number int, e *entity) {
	const oneFrame = 0.001
	fx := c.level.effects
	flicker, chest := float32(fx.Flicker(number, 32)), e.origin.Add(geom.Vec3{2: 16})
	if e.Effects&protocol.EffectBrightField != 0 {
		fx.Halo(e.origin)
	}
	if e.Effects&protocol.EffectMuzzleFlash != 0 {
		forward, _, _ := geom.Basis(e.angles)
		fx.AddLight(number, chest.AddScaled(18, forward), 200+flicker, 0.1).MinLight = 32
		// The flame is part of the model, and would be seen sliding out of the barrel.
		flaming := e
		if number == c.ViewEntity {
			flaming = &c.level.weapon
		}
		if c.settings.lerpModels.Int() != 2 {
			flaming.animation = animation{jumpOnce: true}
		}
	}
	if e.Effects&protocol.EffectCandleLight != 0 { // first, so that any brighter light replaces it
		fx.AddLight(number, e.origin, 64+flicker/2, oneFrame).Color = geom.Vec3{1, 0.75, 0.45}
	}
	if e.Effects&protocol.EffectBrightLight != 0 {
		fx.AddLight(number, chest, 400+flicker, oneFrame)
	}
	for _, glow := range [...]struct {
		effect uint8
		color  geom.Vec3
	}{
		{protocol.EffectDimLight, geom.Vec3{1, 1, 1}},
		{protocol.EffectQuadLight, geom.Vec3{0.25, 0.25, 1}},
		{protocol.EffectPentaLight, geom.Vec3{1, 0.25, 0.25}},
	} {
		if e.Effects&glow.effect != 0 {
			fx.AddLight(number, e.origin, 200+flicker, oneFrame).Color = glow.color
		}
	}
}

func (l *level) extendTrail(number int, e *entity, seconds float32) {
	kind := effects.TrailOf(e.look.Alias.Flags)
	if kind == mdl.TrailRocket {
		l.effects.AddLight(number, e.origin, 200, 0.01)
	}
	if e.trail.wait -= seconds; kind == 0 || e.trail.started && e.trail.wait > 0 {
		return
	}
	if e.trail.started {
		l.effects.Trail(kind, e.trail.end, e.origin)
	}
	e.trail = trail{started: true, end: e.origin, wait: protocol.TickSeconds}
}

// bounds returns a box that holds the entity at a place.
func (e *entity) bounds(origin, angles geom.Vec3) geom.Box {
	box, scale := e.look.Bounds, e.Scale.Factor()
	if r := e.look.Radius; angles[geom.Pitch] != 0 || angles[geom.Roll] != 0 || e.look.Sprite != nil {
		box = geom.Box{Min: geom.Vec3{-r, -r, -r}, Max: geom.Vec3{r, r, r}}
	} else if angles[geom.Yaw] != 0 {
		box = geom.Box{Min: geom.Vec3{-r, -r, box.Min[2]}, Max: geom.Vec3{r, r, box.Max[2]}}
	}
	return geom.Box{Min: origin.AddScaled(scale, box.Min), Max: origin.AddScaled(scale, box.Max)}
}
