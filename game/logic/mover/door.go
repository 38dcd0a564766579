package mover

import (
	"github.com/temblor-engine/temblor/game/logic/fx"
	"github.com/temblor-engine/temblor/game/logic/level"
	"github.com/temblor-engine/temblor/sdk/quake"
)

// A Door slides open for whoever comes near. One with a name waits to be used
// instead, one with health to be shot, and one with a lock for its key.
//
// Doors that touch each other open together. The first of them is the Owner of
// all, and speaks for them.
type Door struct {
	*Mover
	nextLeaf *quake.Entity // of its group; World after the last
}

// The spawn flags of a door.
const (
	doorStartsOpen = 1
	doorAlone      = 4
	doorGoldKey    = 8
	doorSilverKey  = 16
	doorToggles    = 32 // it stays open until it is used again
)

var doorVoices = [...]voice{
	{},
	{"doors/doormv1.wav", "doors/drclos4.wav"},
	{"doors/hydro1.wav", "doors/hydro2.wav"},
	{"doors/stndr1.wav", "doors/stndr2.wav"},
	{"doors/ddoor1.wav", "doors/ddoor2.wav"},
}

func asDoor(e *quake.Entity) *Door { return quake.As[Door](e) }

func (d *Door) spawn() {
	d.TakeDirection()
	d.spawnBrush(doorVoices[level.Choice(d.Sounds, len(doorVoices))], 100)
	d.Wait, d.Damage = level.Or(d.Wait, 3), level.Or(d.Damage, 2)
	d.slideOwnLength(8)
	if d.SpawnFlags&doorStartsOpen != 0 { // built shut, so that it is lit as it looks then
		d.home, d.away = d.away, d.home
		d.SetOrigin(d.home)
	}

	if d.SpawnFlags&doorGoldKey != 0 {
		d.Items = quake.ItemKey2
	} else if d.SpawnFlags&doorSilverKey != 0 {
		d.Items = quake.ItemKey1
	}
	if d.Items != 0 {
		d.Wait = -1
		fx.LoadSound(level.CurrentTheme().LockedSound)
		fx.LoadSound(level.CurrentTheme().OpenSound)
	}
	d.MaxHealth = d.Health
	if d.Health != 0 {
		d.TakeDamage = quake.DamageYes
	}
	d.OnUse, d.OnDeath, d.Touch, d.Blocked = d.use, d.shot, d.touch, d.blocked
	d.pause(0.1, d.link) // once the others have spawned
}

// link gathers the later doors that touch this one, or each other, into its group.
func (d *Door) link() {
	if d.Owner != quake.World {
		return
	}
	d.Owner = d.Entity
	if d.SpawnFlags&doorAlone != 0 {
		return
	}
	mins, maxs, last := d.Mins, d.Maxs, d
	for e := quake.Find(d.Entity, "classname", d.ClassName); e != quake.World; e = quake.Find(e, "classname", d.ClassName) {
		if e.Owner != quake.World || !touching(last.Entity, e) {
			continue
		}
		e.Owner, last.nextLeaf = d.Entity, e
		last = asDoor(e)
		d.adoptKeys(e)
		mins = quake.V(min(mins.X, e.Mins.X), min(mins.Y, e.Mins.Y), min(mins.Z, e.Mins.Z))
		maxs = quake.V(max(maxs.X, e.Maxs.X), max(maxs.Y, e.Maxs.Y), max(maxs.Z, e.Maxs.Z))
	}
	if d.Health == 0 && d.TargetName == "" && d.Items == 0 {
		margin := quake.V(60, 60, 8)
		sensor := d.newSensor(mins.Sub(margin), maxs.Add(margin))
		sensor.Touch = func() {
			if quake.Other.Health > 0 && sensor.Ready(1) {
				asDoor(sensor.Owner).use(quake.Other)
			}
		}
	}
}

// adoptKeys lets a mapper put a key on any door of a group.
func (d *Door) adoptKeys(leaf *quake.Entity) {
	if leaf.Health != 0 {
		d.Health = leaf.Health
	}
	if leaf.TargetName != "" {
		d.TargetName = leaf.TargetName
	}
	if leaf.Message != "" {
		d.Message = leaf.Message
	}
}

func touching(a, b *quake.Entity) bool {
	return a.Mins.X <= b.Maxs.X && a.Mins.Y <= b.Maxs.Y && a.Mins.Z <= b.Maxs.Z &&
		b.Mins.X <= a.Maxs.X && b.Mins.Y <= a.Maxs.Y && b.Mins.Z <= a.Maxs.Z
}

// use works the whole group.
func (d *Door) use(by *quake.Entity) {
	first := asDoor(d.Owner)
	if first.Items != 0 {
		fx.Play(first.Entity, quake.ChanItem, level.CurrentTheme().OpenSound)
	}
	shut := first.SpawnFlags&doorToggles != 0 && (first.Stage == Leaving || first.Stage == Away)
	for leaf := first; leaf.Entity != quake.World; leaf = asDoor(leaf.nextLeaf) {
		leaf.Message, leaf.user = "", by // the hint on how to open it has done its job
		if shut {
			leaf.Close()
		} else {
			leaf.open()
		}
	}
}

func (d *Door) open() {
	switch d.Stage {
	case Leaving:
	case Away:
		d.NextThink = d.LocalTime + d.Wait
	default:
		d.travel(Leaving, d.away, d.opened)
		d.FireTargets(d.user)
	}
}

func (d *Door) opened() {
	d.rest(Away)
	if d.SpawnFlags&doorToggles == 0 {
		d.pause(d.Wait, d.Close)
	}
}

// Close sends this one door home.
func (d *Door) Close() {
	if d.MaxHealth != 0 {
		d.Health, d.TakeDamage = d.MaxHealth, quake.DamageYes
	}
	d.travel(Returning, d.home, d.restAtHome)
}

func (d *Door) shot(by *quake.Entity) {
	d.Owner.Health, d.Owner.TakeDamage = d.Owner.MaxHealth, quake.DamageNo
	d.use(by)
}

func (d *Door) touch() {
	who, first := quake.Other, asDoor(d.Owner)
	if !level.IsPlayer(who) || !first.Ready(2) {
		return
	}
	if first.Message != "" {
		who.CenterPrint(first.Message)
		fx.Play(who, quake.ChanVoice, fx.Chime)
	}
	switch key := d.Items; {
	case key == 0:
	case who.Items&key == 0:
		who.CenterPrint("This lock takes the ", level.Metal(key), " ", level.CurrentTheme().KeyName)
		d.say(level.CurrentTheme().LockedSound)
	default:
		who.Items &^= key
		for e := first.Entity; e != quake.World; e = asDoor(e).nextLeaf {
			e.Touch = nil
		}
		d.use(who)
	}
}

func (d *Door) blocked() {
	d.crush()
	switch {
	case d.Wait < 0: // it would never try again, so it presses on
	case d.Stage == Returning:
		d.open()
	default:
		d.Close()
	}
}
