package player

import (
	"github.com/temblor-engine/temblor/game/logic/combat"
	"github.com/temblor-engine/temblor/game/logic/level"
	"github.com/temblor-engine/temblor/sdk/quake"
)

// The values of WaterLevel.
const (
	dry       = 0
	waistDeep = 2
	submerged = 3
)

const lungful = 12 // seconds

type liquid struct {
	splash    string
	swimSpeed float32
	damage    float32 // for each level of depth
	// The seconds between wounds, without the suit and with it. Zero means none.
	interval, suitedInterval float32
	epitaph                  string
}

// liquids is in the order of quake.Contents.
var liquids = [...]liquid{
	{swimSpeed: 50, epitaph: " is no more"}, // anything else: the engine gives even the sky a WaterLevel
	{splash: "player/inh2o.wav", swimSpeed: 100, epitaph: " ran out of air"},
	{splash: "player/slimbrn2.wav", swimSpeed: 80, damage: 4, interval: 1, epitaph: " dissolved"},
	{splash: "player/inlava.wav", swimSpeed: 50, damage: 10, interval: 0.2, suitedInterval: 1, epitaph: " melted"},
}

// liquid returns what the player is in.
func (p *Player) liquid() *liquid {
	return &liquids[level.Choice(int(quake.ContentsSolid-p.WaterType), len(liquids))]
}

func (p *Player) feelLiquid() {
	if p.MoveType == quake.MoveNoClip || p.Health < 0 {
		return
	}
	p.breathe()
	wasWet := p.Flags&quake.FlagInWater != 0
	if p.WaterLevel == dry {
		if wasWet {
			p.Flags &^= quake.FlagInWater
			p.play(quake.ChanBody, "misc/outwater.wav")
		}
		return
	}
	p.burn()
	if !wasWet {
		p.Flags |= quake.FlagInWater
		p.burnAt = 0
		p.play(quake.ChanBody, p.liquid().splash)
	}
	if p.Flags&quake.FlagWaterJump == 0 {
		drag := 0.8 * float32(p.WaterLevel) * quake.FrameTime
		p.Velocity = p.Velocity.Sub(p.Velocity.Scale(drag))
	}
}

func (p *Player) breathe() {
	if p.WaterLevel == submerged {
		if p.airUntil < quake.Time && p.NumbUntil < quake.Time {
			if p.drownDamage += 2; p.drownDamage > 15 {
				p.drownDamage = 10
			}
			p.suffer(p.drownDamage)
			p.NumbUntil = quake.Time + 1
		}
		return
	}
	if p.airUntil < quake.Time {
		p.play(quake.ChanVoice, "player/gasp2.wav")
	} else if p.airUntil < quake.Time+9 {
		p.play(quake.ChanVoice, "player/gasp1.wav")
	}
	p.fillLungs()
}

func (p *Player) fillLungs() { p.airUntil, p.drownDamage = quake.Time+lungful, 2 }

func (p *Player) burn() {
	l := p.liquid()
	interval := l.interval
	if p.PowerUntil[combat.Suited] >= quake.Time {
		interval = l.suitedInterval
	}
	if interval != 0 && p.burnAt < quake.Time {
		p.burnAt = quake.Time + interval
		p.suffer(l.damage * float32(p.WaterLevel))
	}
}

func (p *Player) swimUp() {
	p.Velocity.Z = p.liquid().swimSpeed
	if p.strokeAt < quake.Time {
		p.strokeAt = quake.Time + 1
		p.play(quake.ChanBody, either("misc/water1.wav", "misc/water2.wav"))
	}
}

// climbOut throws a swimmer onto a bank: a wall at the chest with room above it.
func (p *Player) climbOut() {
	quake.MakeVectors(p.Angles)
	reach := quake.V(quake.Forward.X, quake.Forward.Y, 0).Scale(24)
	chest, head := p.Origin.Add(quake.Vec3{Z: 8}), p.Origin.Add(quake.Vec3{Z: p.Maxs.Z})
	quake.TraceLine(chest, chest.Add(reach), quake.ClipNoMonsters, p.Entity)
	if quake.Trace.Fraction == 1 {
		return
	}
	p.MoveDir = quake.Trace.PlaneNormal.Scale(-50) // the engine holds a water jump to this velocity
	quake.TraceLine(head, head.Add(reach), quake.ClipNoMonsters, p.Entity)
	if quake.Trace.Fraction == 1 {
		p.Flags = p.Flags&^quake.FlagJumpReleased | quake.FlagWaterJump
		p.Velocity.Z = 225
		p.TeleportTime = quake.Time + 2 // and gives up then
	}
}
