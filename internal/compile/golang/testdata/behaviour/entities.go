package main

import "github.com/temblor-engine/temblor/sdk/quake"

type armour struct{ Plates [2]int }

type body struct {
	*quake.Entity
	armour
	KillTarget string
}

type knight struct {
	*body
	rival *knight
	taunt func(times int)
}

func (k *knight) shout(times int) {
	quake.ToAll.Entity(k.Entity)
	quake.ToAll.Long(times)
}

func (k *knight) wake() { k.shout(0) }

var (
	champion *knight
	swing    = quake.Animation{First: 10, Count: 2, Then: func(e *quake.Entity) { e.Play(&rest) }}
	rest     = quake.Animation{First: 20, Count: 2, Step: func(e *quake.Entity, i int) { e.Skin += 10 + i }}
)

func init() {
	quake.State(&champion)
	quake.Export("entities", entities)
}

func entities() {
	out := quake.ToAll
	a, b := quake.As[knight](quake.Spawn()), quake.As[knight](quake.Spawn())
	out.Entity(champion.Entity)      // want entity 0
	out.Entity(a.rival.rival.Entity) // want entity 0

	a.Plates[1] = 5
	out.Long(quake.As[body](a.Entity).Plates[1]) // want 5
	b.KillTarget = "gate"
	out.Entity(quake.Find(quake.World, "killtarget", "gate")) // want entity 2

	// A method value keeps its own entity, wherever it is stored and whoever calls it.
	a.taunt = b.shout
	a.taunt(3) // want entity 2; 3
	a.Think, a.NextThink = b.wake, 1
	quake.Break() // want entity 2; 0
	if quake.SameFunc(a.Think, a.wake) && !quake.SameFunc(a.Think, entities) && !quake.SameFunc(a.Think, nil) {
		out.String("same") // want "same"
	}

	b.Play(&swing)
	out.Coord(b.NextThink) // want 0.2
	for range 5 {
		out.Long(b.Frame) // want 10; 11; 20; 21; 20
		quake.Break()
	}
	out.Long(b.Skin) // want 42
}
