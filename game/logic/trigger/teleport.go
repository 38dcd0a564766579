package trigger

import (
	"github.com/temblor-engine/temblor/game/logic/combat"
	"github.com/temblor-engine/temblor/game/logic/fx"
	"github.com/temblor-engine/temblor/game/logic/level"
	"github.com/temblor-engine/temblor/sdk/quake"
)

// A teleporter sends players and monsters to its target. One with a name works
// only for a moment after it is used, which is how monsters appear from nowhere.
type teleporter struct{ *level.Thing }

// The spawn flags of a teleporter.
const (
	onlyPlayers = 1
	noHum       = 2
)

func (t *teleporter) spawn() {
	if t.Target == "" {
		quake.ObjError(`a trigger_teleport needs a "target" key`)
		return
	}
	t.BecomeTrigger(t.touch)
	t.OnUse = t.open
	if t.SpawnFlags&noHum == 0 {
		fx.Loop(t.Mins.Add(t.Maxs).Scale(0.5), "ambience/hum1.wav", 0.5)
	}
}

func spawnDestination(d *level.Thing) {
	d.Facing, d.Angles, d.Model = d.Angles, quake.Vec3{}, ""
	d.Origin.Z += 27 // mappers put it on the floor
}

func (t *teleporter) open(*quake.Entity) {
	t.After(0.2, func() {}) // it is open while this is pending
	quake.ForceRetouch = 2  // those who wait inside are standing still
}

func (t *teleporter) admits(e *quake.Entity) bool {
	switch {
	case t.TargetName != "" && t.NextThink < quake.Time:
		return false
	case t.SpawnFlags&onlyPlayers != 0 && !level.IsPlayer(e):
		return false
	}
	return e.Health > 0 && e.Solid == quake.SolidSlideBox
}

func (t *teleporter) touch() {
	who := quake.Other
	if !t.admits(who) {
		return
	}
	t.FireTargets(who)
	end := quake.As[level.Thing](level.Named(t.Target))
	if end.Entity == quake.World {
		quake.ObjError(`nothing has the name "`, t.Target, `", to which a trigger_teleport leads`)
		return
	}
	quake.MakeVectors(end.Facing)
	ahead := quake.Forward
	fx.Teleport(who.Origin)
	fx.Teleport(end.Origin.Add(ahead.Scale(32)))
	combat.Telefrag(who, end.Origin)

	who.SetOrigin(end.Origin)
	who.Angles = end.Facing
	who.Flags &^= quake.FlagOnGround
	if level.IsPlayer(who) {
		who.FixAngle, who.TeleportTime = true, quake.Time+0.7
		who.Velocity = ahead.Scale(300)
	}
}
