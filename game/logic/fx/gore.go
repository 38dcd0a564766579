package fx

import "github.com/temblor-engine/temblor/sdk/quake"

// What is left of a body that was blown apart, and the sound of it.
const (
	Gib1     = "progs/gib1.mdl"
	Gib2     = "progs/gib2.mdl"
	Gib3     = "progs/gib3.mdl"
	Flesh    = "progs/zom_gib.mdl"
	GibSound = "player/udeath.wav"
)

// Blood shows a wound, by how much damage it did.
func Blood(at, drift quake.Vec3, damage float32) {
	const red = 73 // in the palette
	quake.Particle(at, drift, red, damage*2)
}

// Gib throws a piece of a body. The further its health fell below zero, the further it flies.
func Gib(model string, from quake.Vec3, health float32) {
	gib := debris(model, from)
	gib.Velocity = scatter(health)
	gib.AVelocity = quake.V(Between(0, 600), Between(0, 600), Between(0, 600))
	Expire(gib, Between(10, 20))
}

// BecomeHead reduces e to its head, which stays for good. A player goes on seeing through it.
func BecomeHead(e *quake.Entity, model string) {
	e.SetModel(model)
	e.Frame, e.NextThink = 0, -1
	e.MoveType, e.Solid, e.TakeDamage = quake.MoveBounce, quake.SolidNot, quake.DamageNo
	e.ViewOffset = quake.Vec3{Z: 8}
	e.SetSize(quake.V(-16, -16, 0), quake.V(16, 16, 56))
	e.Origin.Z -= 24 // its box starts at its origin, where a body's starts at the feet
	e.Flags &^= quake.FlagOnGround
	e.Velocity = scatter(e.Health)
	e.AVelocity = quake.Vec3{Y: Wobble() * 600}
}

// Spray throws a scrap of flesh from in front of an attacker, at a speed towards its right.
func Spray(attacker *quake.Entity, sideways float32) {
	quake.MakeVectors(attacker.Angles)
	scrap := debris(Flesh, attacker.Origin.Add(quake.Forward.Scale(16)))
	scrap.Owner = attacker
	scrap.Velocity = quake.Right.Scale(sideways)
	scrap.Velocity.Z += Between(250, 300)
	scrap.AVelocity = quake.V(3000, 1000, 2000)
	Expire(scrap, 1)
}

func debris(model string, at quake.Vec3) *quake.Entity {
	e := quake.Spawn()
	e.MoveType, e.Origin = quake.MoveBounce, at
	e.SetModel(model)
	e.SetSize(quake.Vec3{}, quake.Vec3{})
	return e
}

func scatter(health float32) quake.Vec3 {
	v := quake.V(100*Wobble(), 100*Wobble(), Between(200, 300))
	switch {
	case health > -50:
		return v.Scale(0.7)
	case health > -200:
		return v.Scale(2)
	}
	return v.Scale(10)
}
