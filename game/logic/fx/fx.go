// Package fx is what players see and hear but cannot touch: sounds, sparks,
// beams, blood and bubbles. Nothing here changes who wins.
//
// The cheapest effects are not entities at all. The server sends a few bytes,
// a "temporary entity", and each client draws the rest by itself.
package fx

import "github.com/temblor-engine/temblor/sdk/quake"

// Chime draws the eye to a message.
const Chime = "misc/talk.wav"

// Precache loads what this package may need in any level.
func Precache() {
	LoadModels(Gib1, Gib2, Gib3, Flesh, bubbleSprite, fireballSprite)
	LoadSounds(Chime, GibSound)
	LoadSounds(teleportSounds...)
}

// LoadModels precaches models. Like all precaching, it works only while a level spawns.
func LoadModels(names ...string) {
	for _, name := range names {
		quake.PrecacheModel(name)
	}
}

// LoadSounds precaches sounds.
func LoadSounds(names ...string) {
	for _, name := range names {
		LoadSound(name)
	}
}

// LoadSound precaches a sound, and returns its name. The empty name is silence.
func LoadSound(name string) string {
	if name != "" {
		quake.PrecacheSound(name)
	}
	return name
}

// Play makes a sound of ordinary loudness. The empty name is silence.
func Play(e *quake.Entity, channel quake.Channel, name string) {
	if name != "" {
		e.Sound(channel, name, 1, quake.AttnNorm)
	}
}

// Loop starts a sound that lasts for the level and is heard only nearby.
func Loop(at quake.Vec3, name string, volume float32) {
	quake.AmbientSound(at, LoadSound(name), volume, quake.AttnStatic)
}

// Flash tints a player's screen for a moment.
func Flash(e *quake.Entity) { e.StuffCmd("bf\n") }

// Burst shows one of the quake.Temp effects at a point.
func Burst(effect int, at quake.Vec3) {
	quake.ToBroadcast.Byte(quake.SvcTempEntity)
	quake.ToBroadcast.Byte(effect)
	quake.ToBroadcast.Point(at)
}

// Beam shows lightning for a moment. It replaces the last beam of the same owner.
func Beam(effect int, owner *quake.Entity, from, to quake.Vec3) {
	quake.ToBroadcast.Byte(quake.SvcTempEntity)
	quake.ToBroadcast.Byte(effect)
	quake.ToBroadcast.Entity(owner)
	quake.ToBroadcast.Point(from)
	quake.ToBroadcast.Point(to)
}

const fireballSprite = "progs/s_explod.spr"

var fireball = quake.Animation{Count: 6, Then: (*quake.Entity).Remove}

// BecomeFireball turns e into a harmless ball of fire, which burns out.
func BecomeFireball(e *quake.Entity) {
	e.MoveType, e.Solid = quake.MoveNone, quake.SolidNot
	e.Velocity, e.Touch = quake.Vec3{}, nil
	e.SetModel(fireballSprite)
	e.Play(&fireball)
}

var teleportSounds = []string{
	"misc/r_tele1.wav", "misc/r_tele2.wav", "misc/r_tele3.wav", "misc/r_tele4.wav", "misc/r_tele5.wav",
}

// Teleport marks a point where someone has appeared or vanished.
func Teleport(at quake.Vec3) {
	Burst(quake.TempTeleport, at)
	speaker := quake.Spawn()
	speaker.Origin = at
	speaker.NextThink = quake.Time + 0.2
	speaker.Think = func() {
		n := len(teleportSounds)
		Play(speaker, quake.ChanVoice, teleportSounds[min(int(quake.Random()*float32(n)), n-1)])
		speaker.Remove()
	}
}

// Expire removes e after so many seconds.
func Expire(e *quake.Entity, seconds float32) {
	e.Think, e.NextThink = removeSelf, quake.Time+seconds
}

func removeSelf() { quake.Self.Remove() }

// Wobble returns a random number from -1 to 1.
func Wobble() float32 { return 2 * (quake.Random() - 0.5) }

// Between returns a random number from low to high.
func Between(low, high float32) float32 { return low + quake.Random()*(high-low) }
