package mover

import (
	"github.com/temblor-engine/temblor/game/logic/fx"
	"github.com/temblor-engine/temblor/game/logic/level"
	"github.com/temblor-engine/temblor/sdk/quake"
)

// A secretDoor passes for a wall. Shot or used, it steps out of line and then
// slides away, and later comes back by the same two legs.
type secretDoor struct {
	*Mover
	FirstLeg  float32 `quake:"t_width"` // its length, if not that of the door
	SecondLeg float32 `quake:"t_length"`

	corner     quake.Vec3
	legsDone   int
	latchSound string
}

// The spawn flags of a secret door.
const (
	secretStaysOpen       = 1
	secretGoesLeft        = 2
	secretGoesDown        = 4
	secretNeverHardens    = 8  // it bleeds even while it is open
	secretAlwaysShootable = 16 // even if it has a name
)

var secretVoices = [...]struct {
	voice
	latch string
}{
	{voice{"doors/basesec1.wav", "doors/basesec2.wav"}, "doors/basesec2.wav"},
	{voice{"doors/winch2.wav", "doors/drclos4.wav"}, "doors/latch2.wav"},
	{voice{"doors/airdoor1.wav", "doors/airdoor2.wav"}, "doors/airdoor2.wav"},
}

func (d *secretDoor) spawn() {
	quake.MakeVectors(d.Angles)
	aside, along := quake.Right, quake.Forward
	if d.SpawnFlags&secretGoesDown != 0 {
		aside = quake.Up.Neg()
	} else if d.SpawnFlags&secretGoesLeft != 0 {
		aside = aside.Neg()
	}
	v := secretVoices[level.Choice(d.Sounds, len(secretVoices))]
	d.spawnBrush(v.voice, 0)
	d.latchSound = fx.LoadSound(v.latch)
	d.Speed, d.Wait, d.Damage = 50, level.Or(d.Wait, 5), level.Or(d.Damage, 2)

	d.home = d.Origin
	d.corner = d.home.Add(aside.Scale(level.Or(d.FirstLeg, quake.Abs(aside.Dot(d.Size)))))
	d.away = d.corner.Add(along.Scale(level.Or(d.SecondLeg, quake.Abs(along.Dot(d.Size)))))

	d.OnUse, d.OnDeath, d.OnPain = d.use, d.use, d.shot
	d.Touch, d.Blocked = d.hint, d.grind
	d.arm()
}

// unbreakable is enough health that a shot only ever hurts.
const unbreakable = 10000

func (d *secretDoor) arm() {
	if d.TargetName == "" || d.SpawnFlags&secretAlwaysShootable != 0 {
		d.Health, d.TakeDamage = unbreakable, quake.DamageYes
	}
}

func (d *secretDoor) shot(by *quake.Entity, _ float32) { d.use(by) }

func (d *secretDoor) use(by *quake.Entity) {
	d.Health = unbreakable
	if d.Stage != Home {
		return
	}
	d.Stage, d.legsDone, d.Message = Leaving, 0, ""
	d.FireTargets(by)
	if d.SpawnFlags&secretNeverHardens == 0 {
		d.TakeDamage = quake.DamageNo
	}
	d.say(d.latchSound)
	d.beginLeg()
}

func (d *secretDoor) beginLeg() {
	route := [...]quake.Vec3{d.corner, d.away, d.corner, d.home}
	d.travel(Leaving, route[d.legsDone], d.endLeg)
}

func (d *secretDoor) endLeg() {
	switch d.legsDone++; d.legsDone {
	case 2:
		d.rest(Away)
		if d.SpawnFlags&secretStaysOpen == 0 {
			d.pause(d.Wait, d.beginLeg)
		}
	case 4:
		d.rest(Home)
		d.arm()
	default:
		d.say(d.stopSound)
		d.pause(1, d.beginLeg)
	}
}

func (d *secretDoor) hint() {
	if who := quake.Other; level.IsPlayer(who) && d.Ready(2) && d.Message != "" {
		who.CenterPrint(d.Message)
		fx.Play(who, quake.ChanBody, fx.Chime)
	}
}
