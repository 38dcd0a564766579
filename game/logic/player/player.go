// Package player is the rules for people: entering a level, jumping and
// swimming, eight weapons, power-ups, death and the score.
//
// The engine moves a player. Around that move, in every frame, it calls
// [BeforeMove], which is the place to change the velocity, and [AfterMove],
// which sees the outcome. The counterparts in QuakeC are client.qc, player.qc
// and weapons.qc.
package player

import (
	"github.com/temblor-engine/temblor/game/logic/combat"
	"github.com/temblor-engine/temblor/game/logic/episode"
	"github.com/temblor-engine/temblor/game/logic/fx"
	"github.com/temblor-engine/temblor/sdk/quake"
)

// A Player is the entity of someone who is connected.
type Player struct {
	*combat.Body

	reloadAt     float32 // weapons and impulses wait until then
	crackleAt    float32 // the lightning gun may next be heard
	quadSoundAt  float32
	streamShots  int // since the trigger of a nailgun or the lightning gun was pulled
	powerWarnAt  [combat.Powers]float32
	whisperAt    float32
	fallSpeed    float32 // upwards, when last in the air
	landingHurts bool    // a fall is the cause of the present wound

	airUntil    float32
	drownDamage float32
	burnAt      float32 // lava or slime may next hurt
	strokeAt    float32

	running bool
	pose    int // how far it is through standing or running
}

const (
	bodyModel = "progs/player.mdl"
	eyesModel = "progs/eyes.mdl"
	headModel = "progs/h_player.mdl"
)

// Precache loads what a player may need in any level.
func Precache() {
	fx.LoadModels(bodyModel, eyesModel, headModel, backpackModel)
	for _, w := range weapons {
		quake.PrecacheModel(w.model)
		fx.LoadSound(w.sound)
	}
	for _, l := range liquids {
		fx.LoadSound(l.splash)
	}
	fx.LoadSounds(painSounds...)
	fx.LoadSounds(deathSounds...)
	fx.LoadSounds(
		AmmoSound, "weapons/lstart.wav", "items/damage3.wav", "player/axhit1.wav", "player/axhit2.wav",
		"player/plyrjmp8.wav", "player/land.wav", "player/land2.wav", "player/h2ojump.wav",
		"misc/water1.wav", "misc/water2.wav", "misc/outwater.wav", "player/gasp1.wav", "player/gasp2.wav",
		"player/drown1.wav", "player/drown2.wav", "player/lburn1.wav", "player/lburn2.wav",
		"player/h2odeath.wav", "player/teledth1.wav", "player/gib.wav", "player/tornoff2.wav",
	)
}

func self() *Player { return quake.As[Player](quake.Self) }

// BeforeMove runs before the physics of the player in quake.Self.
func BeforeMove() {
	p := self()
	if episode.Over() {
		episode.AwaitButton(p.Entity)
		return
	}
	if !p.inLevel() {
		return
	}
	episode.CheckLimits(p.Entity)
	p.feelLiquid()
	if p.WaterLevel == waistDeep {
		p.climbOut()
	}
	switch {
	case p.DeadFlag >= quake.DeadDead:
		p.awaitRespawn()
	case p.DeadFlag == quake.DeadDying:
	case p.Button2:
		p.jump()
	default:
		p.Flags |= quake.FlagJumpReleased
	}
}

// AfterMove runs after the physics of the player in quake.Self.
func AfterMove() {
	p := self()
	if !p.inLevel() || p.DeadFlag != quake.DeadNo {
		return
	}
	if quake.Time >= p.reloadAt {
		p.obeyImpulse()
		if p.Button0 {
			p.attack()
		}
	}
	p.land()
	if p.Health > 0 {
		p.agePowers()
	}
}

// inLevel is false for one who is still connecting, or has become a camera.
func (p *Player) inLevel() bool { return p.ViewOffset != quake.Vec3{} }

func (p *Player) jump() {
	const canJump = quake.FlagOnGround | quake.FlagJumpReleased
	switch {
	case p.Flags&quake.FlagWaterJump != 0:
	case p.WaterLevel >= waistDeep:
		p.swimUp()
	case p.Flags&canJump == canJump:
		p.Flags &^= canJump
		p.Button2 = false
		p.Velocity.Z += 270
		p.play(quake.ChanBody, "player/plyrjmp8.wav")
	}
}

func (p *Player) land() {
	const hard, harmful = -300, -650
	if p.Flags&quake.FlagOnGround == 0 {
		p.fallSpeed = p.Velocity.Z
		return
	}
	if p.fallSpeed >= hard || p.Health <= 0 {
		return
	}
	switch {
	case p.WaterType == quake.ContentsWater:
		p.play(quake.ChanBody, "player/h2ojump.wav")
	case p.fallSpeed < harmful:
		p.landingHurts = true
		p.suffer(5)
		p.landingHurts = false
		p.play(quake.ChanVoice, "player/land2.wav")
	default:
		p.play(quake.ChanVoice, "player/land.wav")
	}
	p.fallSpeed = 0
}

// suffer takes damage that is nobody's fault.
func (p *Player) suffer(damage float32) { combat.Hurt(p.Entity, quake.World, quake.World, damage) }

func (p *Player) play(channel quake.Channel, sound string) { fx.Play(p.Entity, channel, sound) }

// either returns a or b, at random.
func either(a, b string) string {
	if quake.Random() < 0.5 {
		return a
	}
	return b
}
