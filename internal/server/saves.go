package server

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/temblor-engine/temblor/internal/format/save"
	"github.com/temblor-engine/temblor/internal/geom"
	"github.com/temblor-engine/temblor/internal/protocol"
	"github.com/temblor-engine/temblor/internal/vm"
)

// A savedPlayer is one from a saved game, whose edict waits for a client. In co-op it
// is the client of the same name, and until that comes nothing can see or touch the body.
type savedPlayer struct {
	name  string
	parms [vm.NumSpawnParms]float32
	presence
}

type presence struct{ solid, modelIndex, takeDamage, flags float32 }

// exchange puts p in the place of an edict's, and keeps that.
func (p *presence) exchange(v *vm.Fields) {
	*p, v.Solid, v.ModelIndex, v.TakeDamage, v.Flags = presence{v.Solid, v.ModelIndex, v.TakeDamage, v.Flags}, p.solid, p.modelIndex, p.takeDamage, p.flags
}

// Save returns the game as the contents of a file. Whether an intermission is
// showing, when a save would be useless, only the client knows.
func (s *Server) Save() ([]byte, error) {
	l := s.level
	switch {
	case l == nil:
		return nil, ErrNoGame
	case len(s.clients) > 1 && (l.VM.G.Coop == 0 || l.VM.G.Deathmatch != 0):
		return nil, errors.New("only a single-player or co-op game can be saved")
	case l.noMonsters:
		return nil, errors.New("a game with nomonsters cannot be saved")
	}
	players, alive := map[int]savedPlayer{}, false
	for _, c := range s.clients {
		if c.saved != nil {
			players[c.slot] = *c.saved
		} else if c.stage >= stageSpawned {
			players[c.slot] = savedPlayer{name: c.name, parms: c.parms}
		} else {
			continue
		}
		alive = alive || c.edict.V.Health > 0
	}
	if len(players) == 0 {
		return nil, errors.New("the player has not entered the level yet")
	} else if !alive {
		return nil, errors.New("a game cannot be saved with the player dead")
	}

	l.exchangePresences()
	f := l.Save()
	l.exchangePresences()
	if f.SpawnParms = players[0].parms; len(s.clients) > 1 {
		f.Notes.Set("coop", strconv.Itoa(len(s.clients)))
		for slot := range s.clients {
			if p, ok := players[slot]; ok {
				f.Notes.Set(fmt.Sprint("player", slot+1), fmt.Sprintf("%+q %s", p.name, strings.Trim(fmt.Sprint(p.parms), "[]")))
			}
		}
	}
	return f.Encode(), nil
}

// exchangePresences hides the waiting bodies of a co-op game, or shows them again.
func (l *level) exchangePresences() {
	for _, c := range l.server.clients {
		if c.saved != nil && len(l.server.clients) > 1 {
			c.saved.exchange(c.edict.V)
		}
	}
}

// savedPlayers returns a file's players by slot; nil is an empty one.
func savedPlayers(f *save.File) ([]*savedPlayer, error) {
	note, coop := f.Notes.Lookup("coop")
	if !coop {
		return []*savedPlayer{{parms: f.SpawnParms}}, nil
	}
	slots, err := strconv.Atoi(note)
	if err != nil || slots < 2 || slots > protocol.MaxClients {
		return nil, fmt.Errorf("is for %q players, not 2 to %d", note, protocol.MaxClients)
	}
	players := make([]*savedPlayer, slots)
	for slot := range players {
		if note, ok := f.Notes.Lookup(fmt.Sprint("player", slot+1)); ok {
			p, text := &savedPlayer{presence: presence{flags: float32(vm.FlagNoTarget)}}, strings.NewReader(note)
			_, err := fmt.Fscanf(text, "%q", &p.name)
			for i := 0; i < len(p.parms) && err == nil; i++ {
				_, err = fmt.Fscan(text, &p.parms[i])
			}
			if players[slot] = p; err != nil {
				return nil, fmt.Errorf("player %d: %w", slot+1, err)
			}
		}
	}
	return players, nil
}

// Load begins a saved game, from the file called name, and waits for a client to
// enter it. The clients of a co-op game of the same size stay connected; any other
// game is ended. If the file cannot be parsed or its map is missing, the old game goes on.
func (s *Server) Load(name string, data []byte) error {
	f, err := save.Decode(name, data)
	if err != nil {
		return err
	}
	players, err := savedPlayers(f)
	if err == nil {
		f.Map, err = s.findMap(f.Map)
	}
	if err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	if s.level == nil || len(players) == 1 || len(players) != len(s.clients) {
		s.Shutdown()
		s.setMaxClients(len(players))
		s.newGame()
	}
	s.settings.Coop.SetFloat(float32(min(len(players)-1, 1)))
	s.settings.Deathmatch.Set("0")
	s.settings.NoMonsters.Set("0")
	s.settings.Skill.SetFloat(float32(f.Skill))
	// The C engines forget the runes here, and lose them at the next death.
	s.serverFlags = float32(geom.ToInt(vm.Atof(f.Globals.Get("serverflags"))))
	if err := s.enter(f.Map, f.Models...); err != nil {
		return err
	}
	l := s.level
	if err := l.Restore(name, f); err != nil {
		s.abandon()
		return err
	}
	for slot, c := range s.clients {
		c.saved = players[slot]
		c.edict.Connected = c.conn != nil && c.saved == nil
	}
	l.exchangePresences()
	l.restored, l.paused = true, true
	return nil
}

// seat moves a client that is about to spawn to the slot of its saved player, or out of
// someone else's, and returns the slot. With no other left, that player's place is given up.
func (l *level) seat(c *client) *client {
	clients := l.server.clients
	if len(clients) == 1 {
		return c
	}
	seat := c
	for _, other := range clients {
		switch {
		case other.stage >= stageSpawned:
		case other.saved != nil && strings.EqualFold(other.saved.name, c.name):
			return l.changeSeats(c, other)
		case other.saved == nil && seat.saved != nil:
			seat = other
		}
	}
	seat.saved = nil
	return l.changeSeats(c, seat)
}

func (l *level) changeSeats(from, to *client) *client {
	from.session, to.session, from.parms, to.parms = to.session, from.session, to.parms, from.parms
	from.edict.TakesEntities, to.edict.TakesEntities = to.edict.TakesEntities, from.edict.TakesEntities
	for _, c := range []*client{from, to} {
		c.edict.Connected = c.conn != nil && c.saved == nil
		l.rename(c, c.name)
		c.writeScore(&l.reliable)
	}
	return to
}

// resume gives a client its saved player.
func (l *level) resume(c *client) {
	if len(l.server.clients) > 1 {
		c.saved.exchange(c.edict.V)
		c.edict.V.NetName, c.edict.V.Team = c.netName, float32(c.colors&15+1) // another client may have passed through this slot
		l.Link(c.edict)
	}
	c.parms, c.saved, c.edict.Connected = c.saved.parms, nil, true
}
