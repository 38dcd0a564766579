// Package playtest plays the built-in game as a person would: through keys and
// the mouse, on a whole engine with no picture. A bot follows a level's route
// and fights what it meets. It may look at the server's world, but all that it
// does is input, so the engine's journal of that input finishes the level again
// with no bot and no cheats. The C engine has no counterpart.
package playtest

import (
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/temblor-engine/temblor/game/maps/kit"
	"github.com/temblor-engine/temblor/internal/client"
	"github.com/temblor-engine/temblor/internal/geom"
	"github.com/temblor-engine/temblor/internal/host"
	"github.com/temblor-engine/temblor/internal/server/world"
)

// A Result is how a level went.
type Result struct {
	Seconds         float64
	Kills, Monsters int
	Health          int
	Next            string // the level that it led to
	Finale          string // the text that ended the game, if it did
}

// A Session is an engine on one level, at normal skill.
type Session struct {
	*host.Host
	level  string
	result Result
	ticks  int
}

// Start runs an engine with some flags, which must say where its files are.
func Start(level string, console io.Writer, flags ...string) (*Session, error) {
	options, err := host.ParseArgs(append(strings.Fields("-headless -renderer none -noudp -width 320 -height 200 +r_norefresh 1 +skill 1 +map "+level), flags...))
	if err != nil {
		return nil, err
	}
	h, err := host.New(options, console)
	if err != nil {
		return nil, err
	}
	h.Start(nil)
	return &Session{Host: h, level: level}, nil
}

// player returns the player, or nil while there is none in the level.
func (s *Session) player() (*world.World, *world.Edict) {
	w := s.Server().World()
	if w == nil || s.Server().Status().Map != s.level || s.Client().Phase != client.Playing {
		return nil, nil
	}
	return w, w.Edicts[1]
}

// tick runs one frame, and reports whether the level is over.
func (s *Session) tick() (over bool, err error) {
	const patience = 15 * 60 / host.TickSeconds
	running := s.Frame(host.TickSeconds)
	s.ticks++
	w, player := s.player()
	switch now := s.Server().Status().Map; {
	case player != nil:
		s.result.Seconds, s.result.Health = w.Time(), int(player.V.Health)
		s.result.Kills, s.result.Monsters = int(w.VM.G.KilledMonsters), int(w.VM.G.TotalMonsters)
		if c := s.Client(); c.Intermission == client.Finale {
			s.result.Finale = c.CenterText
		}
		if player.V.DeadFlag != 0 {
			return true, fmt.Errorf("%s: the player died at %v after %.0f seconds", s.level, player.V.Origin, w.Time())
		}
	case s.result.Seconds > 0 && now != "" && now != s.level:
		s.result.Next = now
		return true, nil
	}
	if !running || float64(s.ticks) > patience {
		return true, fmt.Errorf("%s: was not finished after %.0f seconds", s.level, s.result.Seconds)
	}
	return false, nil
}

// Watch runs an engine that was started with -replayinput until it leaves the level, and closes it.
func (s *Session) Watch() (Result, error) {
	for {
		if over, err := s.tick(); over {
			return s.result, errors.Join(err, s.Close())
		}
	}
}

// Play has the bot follow a route until the engine leaves the level, and closes it.
func (s *Session) Play(route []kit.Waypoint) (Result, error) {
	b := bot{hands: hands{host: s.Host}, route: route}
	for {
		if w, player := s.player(); player != nil {
			if err := b.think(w, player); err != nil {
				return s.result, errors.Join(fmt.Errorf("%s: %w", s.level, err), s.Close())
			}
		}
		if over, err := s.tick(); over {
			return s.result, errors.Join(err, s.Close())
		}
	}
}

// standing returns where the origin of a player is whose feet are at a point.
func standing(p kit.P) geom.Vec3 { return geom.Vec3{float32(p[0]), float32(p[1]), float32(p[2] + 24)} }
