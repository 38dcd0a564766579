package server

import (
	"cmp"

	"github.com/temblor-engine/temblor/internal/geom"
	"github.com/temblor-engine/temblor/internal/vm"
)

// Reload replaces the level with one made from the files as they are now. Every entity
// keeps its state, unless the map is new: then they are spawned afresh, and the players
// keep only their places and what they would take to another level.
// On an error the old level goes on.
func (s *Server) Reload(newMap bool) error {
	old := s.level
	if old == nil {
		return ErrNoGame
	}
	l, names, err := s.rehearse(newMap)
	if err != nil {
		return err
	}
	if newMap {
		l.places = old.notePlaces()
		if err := old.VM.Protect(old.packUp); err != nil {
			s.con.Printf("%v\n", err) // they keep what they came with
		}
	}
	old.leave()
	s.closeLevel()
	s.level = l
	for _, c := range s.clients {
		switch {
		case newMap:
			c.saved = nil
		case c.saved != nil || c.stage >= stageSpawned:
			saved := cmp.Or(c.saved, &savedPlayer{name: c.name, parms: c.parms})
			c.saved = &savedPlayer{saved.name, saved.parms, presence{flags: float32(vm.FlagNoTarget)}}
			l.restored, l.paused = true, true
		}
		c.edict, c.netName = l.Edicts[c.slot+1], names[c.slot]
		c.edict.Connected = c.conn != nil && c.saved == nil
	}
	l.exchangePresences()
	for c := range l.connected {
		l.greet(c)
	}
	return nil
}

// rehearse makes the next level while the clients are kept out of its sight, so that a fault in it costs them nothing.
func (s *Server) rehearse(newMap bool) (l *level, names []vm.String, err error) {
	old := s.level
	old.exchangePresences()
	state := old.Save()
	old.exchangePresences()
	for _, c := range s.clients {
		defer func(before client) { *c = before }(*c)
		c.session = session{name: c.name}
	}
	if l, err = newLevel(s, old.Map, nil); err != nil {
		return nil, nil, err
	}
	fault := l.VM.Protect(func() {
		if !newMap {
			l.InheritPrecache(old.World)
		}
		if err = l.populate(); err == nil && !newMap {
			l.Adapt(state, old.World)
			err = l.Restore("the game in progress", state)
		}
	})
	if err = cmp.Or(fault, err); err != nil {
		l.Close()
		return nil, nil, err
	}
	for _, c := range s.clients {
		names = append(names, c.netName)
	}
	return l, names, nil
}

// A place is where a player was before the map was replaced.
type place struct {
	origin, velocity, view geom.Vec3
	moveType               float32
	cheats                 vm.Flag
}

func (l *level) notePlaces() map[int]place {
	places := map[int]place{}
	for c := range l.connected {
		v := c.edict.V
		if waiting, ok := l.places[c.slot]; ok {
			places[c.slot] = waiting
		} else if (c.stage >= stageSpawned || c.saved != nil) && v.Health > 0 {
			places[c.slot] = place{v.Origin, v.Velocity, v.ViewAngles, v.MoveType, vm.Flag(geom.ToInt(v.Flags)) & (vm.FlagGod | vm.FlagNoTarget)}
		}
	}
	return places
}

// returnToPlace moves a player who has just been put in a new map, unless the old place is now in a wall.
func (l *level) returnToPlace(c *client) {
	p, ok := l.places[c.slot]
	if !ok {
		return
	}
	delete(l.places, c.slot)
	v := c.edict.V
	if v.Set(p.cheats); p.moveType == vm.MoveNoClip || p.moveType == vm.MoveFly {
		v.MoveType = p.moveType
	}
	if v.MoveType == vm.MoveNoClip || !l.Space.Move(&c.edict.Body, p.origin, p.origin).StartSolid {
		v.Origin, v.OldOrigin, v.Velocity, v.Angles, v.ViewAngles = p.origin, p.origin, p.velocity, p.view, p.view
		l.Link(c.edict)
	}
}
