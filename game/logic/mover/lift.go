package mover

import (
	"github.com/temblor-engine/temblor/game/logic/level"
	"github.com/temblor-engine/temblor/sdk/quake"
)

// A lift is built at the top of its travel, where it is lit, and waits at the
// bottom for a player. One with a name stays at the top until it is used.
type lift struct{ *Mover }

const liftLowSensor = 1 // a spawn flag: it notices a player only at the bottom

var liftVoices = [...]voice{
	{"plats/medplat1.wav", "plats/medplat2.wav"},
	{"plats/plat1.wav", "plats/plat2.wav"},
}

func (l *lift) spawn() {
	l.spawnBrush(liftVoices[level.Choice(l.Sounds, len(liftVoices))], 150)
	l.Damage, l.Blocked = 1, l.blocked
	l.home, l.away = l.Origin, l.Origin
	l.home.Z -= level.Or(l.Height, l.Size.Z-8)
	l.addSensor()
	if l.TargetName != "" {
		l.Stage, l.OnUse = Leaving, l.unlock // a lift on its way ignores riders
	} else {
		l.SetOrigin(l.home)
	}
}

// addSensor fills the shaft, but for a rim: a player must be well aboard.
func (l *lift) addSensor() {
	const rim, headroom = 25, 8
	mins, maxs := l.Mins.Add(quake.V(rim, rim, 0)), l.Maxs.Sub(quake.V(rim, rim, -headroom))
	mins.Z = maxs.Z - (l.away.Z - l.home.Z + headroom)
	if l.SpawnFlags&liftLowSensor != 0 {
		maxs.Z = mins.Z + headroom
	}
	if l.Size.X <= 2*rim {
		mins.X = (l.Mins.X + l.Maxs.X) / 2
		maxs.X = mins.X + 1
	}
	if l.Size.Y <= 2*rim {
		mins.Y = (l.Mins.Y + l.Maxs.Y) / 2
		maxs.Y = mins.Y + 1
	}
	l.newSensor(mins, maxs).Touch = l.board
}

func (l *lift) board() {
	if !level.IsPlayer(quake.Other) || quake.Other.Health <= 0 {
		return
	}
	switch l.Stage {
	case Home:
		l.rise()
	case Away:
		l.NextThink = l.LocalTime + 1 // it does not leave with someone on it
	}
}

func (l *lift) unlock(*quake.Entity) {
	l.OnUse = nil
	l.sink()
}

func (l *lift) rise() { l.travel(Leaving, l.away, l.risen) }
func (l *lift) sink() { l.travel(Returning, l.home, l.restAtHome) }

func (l *lift) risen() {
	l.rest(Away)
	l.pause(3, l.sink)
}

func (l *lift) blocked() {
	l.crush()
	if l.Stage == Leaving {
		l.sink()
	} else {
		l.rise()
	}
}
