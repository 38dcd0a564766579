package client

import (
	"fmt"

	"github.com/temblor-engine/temblor/internal/client/effects"
	"github.com/temblor-engine/temblor/internal/geom"
	"github.com/temblor-engine/temblor/internal/protocol"
)

// parseTempEntity starts an effect that the server will not mention again. C: CL_ParseTEnt.
func (c *Client) parseTempEntity(r *protocol.Reader) error {
	kind, fx := r.Byte(), c.level.effects
	if model := beamModel(kind); model != "" {
		beam := effects.Beam{Owner: r.Short(), Start: r.Point(), End: r.Point(), Look: c.level.assets.Extra(model)}
		if beam.Look != nil {
			fx.AddBeam(beam)
		}
		return nil
	}
	switch at := r.Point(); kind {
	case protocol.TESpike:
		c.strike(at, 0, 10, c.nailSound())
	case protocol.TESuperSpike:
		c.strike(at, 0, 20, c.nailSound())
	case protocol.TEGunshot:
		c.strike(at, 0, 20, "")
	case protocol.TEWizSpike:
		c.strike(at, 20, 30, "wizard/hit.wav")
	case protocol.TEKnightSpike:
		c.strike(at, 226, 20, "hknight/hit.wav")
	case protocol.TEExplosion:
		fx.Explosion(at)
		c.blast(at)
	case protocol.TEExplosion2:
		fx.ColoredExplosion(at, r.Byte(), r.Byte())
		c.blast(at)
	case protocol.TETarExplosion:
		fx.TarExplosion(at)
		c.soundAt(at, explosionSound)
	case protocol.TELavaSplash:
		fx.LavaSplash(at)
	case protocol.TETeleport:
		fx.Teleport(at)
	default:
		return fmt.Errorf("there is no temporary entity of kind %d", kind)
	}
	return nil
}

const explosionSound = "weapons/r_exp3.wav"

func beamModel(kind int) string {
	switch kind {
	case protocol.TELightning1:
		return "progs/bolt.mdl"
	case protocol.TELightning2:
		return "progs/bolt2.mdl"
	case protocol.TELightning3:
		return "progs/bolt3.mdl"
	case protocol.TEBeam:
		return "progs/beam.mdl"
	}
	return ""
}

// nailSound returns a ricochet one time in five.
func (c *Client) nailSound() string {
	if fx := c.level.effects; fx.Pick(5) == 0 {
		return [...]string{"weapons/ric1.wav", "weapons/ric2.wav", "weapons/ric3.wav", "weapons/ric3.wav"}[fx.Pick(4)]
	}
	return "weapons/tink1.wav"
}

func (c *Client) soundAt(at geom.Vec3, name string) {
	const nobody = -1
	c.mixer.Start(nobody, 0, c.mixer.Sound(name), at, 1, 1)
}

// strike is a shot hitting a wall.
func (c *Client) strike(at geom.Vec3, color, specks int, sound string) {
	if c.level.effects.Puff(at, geom.Vec3{}, color, specks); sound != "" {
		c.soundAt(at, sound)
	}
	if c.settings.decals.Bool() {
		c.level.effects.Mark(at, 5, 0.85) // game logic reports a bullet up to 4 units short of its wall
	}
}

// blast is an explosion's light, sound and scorch.
func (c *Client) blast(at geom.Vec3) {
	c.level.effects.AddLight(0, at, 350, 0.5).Decay = 300
	c.soundAt(at, explosionSound)
	if c.settings.decals.Bool() {
		c.level.effects.Mark(at, 40, 0.7)
	}
}
