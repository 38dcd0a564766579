package player

import (
	"github.com/temblor-engine/temblor/game/logic/combat"
	"github.com/temblor-engine/temblor/game/logic/fx"
	"github.com/temblor-engine/temblor/sdk/quake"
)

const (
	powerSeconds   = 30
	warningSeconds = 3
	powerItems     = quake.ItemInvisibility | quake.ItemInvulnerability | quake.ItemQuad | quake.ItemSuit
)

var powers = [combat.Powers]struct {
	item           quake.Items
	warning, sound string
}{
	combat.Invisible:    {quake.ItemInvisibility, "You are coming back into view\n", "items/inv2.wav"},
	combat.Invulnerable: {quake.ItemInvulnerability, "Your shield is failing\n", "items/protect2.wav"},
	combat.Quad:         {quake.ItemQuad, "Your fury is cooling\n", "items/damage2.wav"},
	combat.Suited:       {quake.ItemSuit, "Your suit is nearly spent\n", "items/suit2.wav"},
}

// PrecachePower loads the sound with which a power runs out.
func PrecachePower(power combat.Power) { fx.LoadSound(powers[power].sound) }

// Empower gives a power for half a minute from now.
func (p *Player) Empower(power combat.Power) {
	p.Items |= powers[power].item
	p.PowerUntil[power], p.powerWarnAt[power] = quake.Time+powerSeconds, 0
}

// agePowers shows the powers that the player has, and takes away those that have run out.
func (p *Player) agePowers() {
	p.ModelIndex = bodyIndex
	if p.Items&powerItems == 0 {
		return
	}
	if p.Items&quake.ItemInvisibility != 0 {
		p.ModelIndex, p.Frame = eyesIndex, 0
		if p.whisperAt < quake.Time {
			p.whisperAt = quake.Time + fx.Between(1, 4)
			p.Sound(quake.ChanAuto, "items/inv3.wav", 0.5, quake.AttnIdle)
		}
	}
	if p.Items&quake.ItemSuit != 0 {
		p.airUntil = quake.Time + lungful
	}
	for power := range combat.Powers {
		if until := p.PowerUntil[power]; until != 0 && until < quake.Time+warningSeconds {
			p.fade(power)
		}
	}
	p.Effects &^= quake.EffectDimLight
	if max(p.PowerUntil[combat.Quad], p.PowerUntil[combat.Invulnerable]) > quake.Time {
		p.Effects |= quake.EffectDimLight
	}
}

// fade runs through a power's last seconds: a warning, a flash in each, and the end.
func (p *Player) fade(power combat.Power) {
	if warnAt := p.powerWarnAt[power]; warnAt < quake.Time {
		if warnAt == 0 {
			p.Print(powers[power].warning)
			p.play(quake.ChanAuto, powers[power].sound)
		}
		p.powerWarnAt[power] = quake.Time + 1
		fx.Flash(p.Entity)
	}
	if p.PowerUntil[power] < quake.Time {
		p.PowerUntil[power] = 0
		p.Items &^= powers[power].item
	}
}

func (p *Player) roarIfQuad() {
	if p.PowerUntil[combat.Quad] > quake.Time && p.quadSoundAt < quake.Time {
		p.quadSoundAt = quake.Time + 1
		p.play(quake.ChanBody, "items/damage3.wav")
	}
}
