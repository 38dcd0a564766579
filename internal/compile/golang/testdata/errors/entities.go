package main

import "github.com/temblor-engine/temblor/sdk/quake"

type Door struct {
	*quake.Entity
	Wait   float32
	Health float32 // want 2: Door.Health and Entity.Health are both called "health"
	AimX   float32 `quake:"aim_x"` // want 2: warning: saved games will lose Door.AimX
	Odd    float32 `quake:"a b"`   // want 2: use one word
	note   any     `quake:"-"`
}

type Lamp struct {
	*quake.Entity
	Light float32 // want 2: warning: add the tag `quake:"light_lev"`
	Angle float32 // want 2: warning: into Angles.Y
	Color float32 `quake:"_color"` // want 2: warning: skip a key that starts with _
}

var north = quake.V(0, 2, 0).Normalize() // want 13: warning: a native run has no engine

func init() { quake.PrecacheModel("a.mdl") } // want 15: warning: move the call to the spawn function of worldspawn

/* want 35: cannot embed files */ //go:embed motd.txt
var motd string

func failing() error { // want 16: no interfaces
	defer safe() // want 2: no defer
	panic("")
}

type Trigger struct {
	*quake.Entity
	Wait float32 // want 2: Trigger.Wait and Door.Wait are both called "wait"
}

type Gate Door // want 6: embed a pointer to that type

type hit struct {
	who  *quake.Entity
	hard bool
}

var activator *quake.Entity // want 5: would start with a nil entity
var score, lives int        // want 12: warning: add &lives to quake.State

func best() (e *quake.Entity) { // want 14: would start with a nil entity
	return
}

func safe() (e *quake.Entity) {
	e = quake.World
	return
}

func misuse(d *Door, e *quake.Entity, field string, n int) {
	score, lives = 1, 2
	var other *Door // want 6: would start with a nil entity
	_ = other
	e.Enemy = nil                           // want 12: never nil; use quake.World
	_ = e == nil                            // want 11: never nil; use quake.World
	_ = hit{hard: true}                     // want 6: give who a value
	_ = [2]*quake.Entity{e}                 // want 6: give every element a value
	d.Entity = e                            // want 2: the entity itself
	quake.World = e                         // want 2: cannot be assigned
	_ = d.note                              // want 8: for native code only
	_ = (*Gate)(d)                          // want 14: use quake.As
	_ = quake.As[hit](e)                    // want 6: embed *quake.Entity
	_ = quake.As[Door]                      // want 6: can only be called
	_ = quake.Find(e, field, "")            // want 6: must be a constant
	_ = quake.Find(e, "health", "")         // want 6: no string field is called "health"
	_ = quake.Entities()                    // want 6: can only be ranged over
	_ = quake.Broadcast                     // want 6: can only be called
	quake.Broadcast([]string{"a"}...)       // want 31: cannot take a slice
	e.Print("", "", "", "", "", "", "", "") // want 2: at most 8 values
	e.Reset()                               // want 2: for native back ends
	quake.Export("late", StartFrame)        // want 2: directly in the body of an init function
	d.Think = func() { d.Frame = n }        // want 12: only an entity, and n is not one
	d.Think = func() { d.Enemy = e }        // want 12: not both d and e
	cursor := e
	cursor = cursor.Chain
	d.Think = func() { cursor.Remove() } // want 12: which is reassigned
}

func StartFrame() {}

func init() {
	quake.State(&score, lives) // want 22: the addresses of package variables
	quake.Class("func_door", func(*Door) {})
	quake.Export("func_door", StartFrame) // want 2: already a function called func_door
	quake.Class("hit", func(*hit) {})     // want 21: a spawn function takes an entity
	name := "x"
	quake.Export(name, StartFrame)            // want 15: must be a constant
	quake.Export("bound", quake.World.Remove) // want 24: before the program runs
	quake.Register(quake.Game{})
	quake.Register(quake.Game{}) // want 17: called twice
}

//quake:name time
var clock float32 // want 5: already a global called time

//quake:builtin 99
func pair() (int, int) { return 0, 0 } // want 6: returns at most one

/* want 30: has no effect */ //quake:export
func exported()              {}

//quake:builtin 98
func measure(h hit) {} // want 14: pass its parts one by one

/* want 32: from 0 to 65535 */ //quake:builtin one
func numbered()                {}
