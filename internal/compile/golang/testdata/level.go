package main

import "github.com/temblor-engine/temblor/sdk/quake"

// The state of this game is in each form that a saved game must carry.

type verse struct {
	words []string
	next  *verse
}

var (
	verses [2]verse
	song   struct {
		at    *verse
		beats [2]int
		from  quake.Vec3
	}
	bow = quake.Animation{Count: 3, Step: func(e *quake.Entity, _ int) { say("bow ", quake.Ftos(float32(e.Frame))) }, Then: leave}
)

type singer struct {
	*quake.Entity
	left      []string
	conductor *quake.Entity
	finish    func()
}

func init() {
	verses[0] = verse{[]string{"one", "two", "three"}, &verses[1]}
	verses[1] = verse{words: []string{"four", "five"}}
	quake.Class("worldspawn", func(*quake.Entity) {
		quake.PrecacheModel("progs/player.mdl")
		s := quake.As[singer](quake.Spawn())
		song.at, s.conductor = &verses[0], quake.Spawn()
		s.left, s.finish = song.at.words, func() { s.Play(&bow) }
		s.conductor.Think, s.conductor.NextThink = s.sing, quake.Time+1
	})
}

func (s *singer) sing() {
	if len(s.left) == 0 {
		if song.at = song.at.next; song.at == nil {
			s.finish()
			return
		}
		s.left = song.at.words
	}
	say("sing ", s.left[0])
	s.left = s.left[1:]
	song.beats[len(s.left)%2]++
	song.from.Z += 2
	s.conductor.NextThink = quake.Time + 0.25
}

func leave(*quake.Entity) {
	say("end ", quake.Ftos(float32(10*song.beats[0]+song.beats[1])+100*song.from.Z))
	quake.LocalCmd("quit\n")
}

func say(verb, word string) { quake.DebugPrint("@@ ", verb, word, "\n") }
