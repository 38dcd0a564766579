package mover

import (
	"github.com/temblor-engine/temblor/game/logic/level"
	"github.com/temblor-engine/temblor/sdk/quake"
)

// A button sinks into its wall when it is touched or, if it has health, shot. There it fires its targets.
type button struct{ *Mover }

var buttonSounds = [...]string{"buttons/airbut1.wav", "buttons/switch21.wav", "buttons/switch02.wav", "buttons/switch04.wav"}

// A brush with a frame of 1 shows the other set of its animated textures.
const unlit, lit = 0, 1

func (b *button) spawn() {
	b.TakeDirection()
	b.Noise = buttonSounds[level.Choice(b.Sounds, len(buttonSounds))]
	b.spawnBrush(voice{move: b.Noise}, 40)
	b.Wait = level.Or(b.Wait, 1)
	b.slideOwnLength(4)
	b.OnUse = b.press
	if b.Health != 0 {
		b.MaxHealth, b.TakeDamage, b.OnDeath = b.Health, quake.DamageYes, b.shot
	} else {
		b.Touch = b.touch
	}
}

func (b *button) touch() {
	if level.IsPlayer(quake.Other) {
		b.press(quake.Other)
	}
}

func (b *button) shot(by *quake.Entity) {
	b.Health, b.TakeDamage = b.MaxHealth, quake.DamageNo
	b.press(by)
}

func (b *button) press(by *quake.Entity) {
	b.user = by
	if b.Stage == Home || b.Stage == Returning {
		b.travel(Leaving, b.away, b.pressed)
	}
}

func (b *button) pressed() {
	b.Stage, b.Frame = Away, lit
	b.pause(b.Wait, b.release)
	b.FireTargets(b.user)
}

func (b *button) release() {
	b.Stage, b.Frame = Returning, unlit
	b.moveTo(b.home, b.restAtHome)
	if b.Health != 0 {
		b.TakeDamage = quake.DamageYes
	}
}
