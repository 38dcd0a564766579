// Package gonames says what QuakeGo calls things in a progs.dat. The Go compiler
// writes these names; qc2go, the debugger and sdk/sim must read them alike.
package gonames

import (
	"strconv"
	"strings"
)

// SDK is the package that every QuakeGo program imports.
const SDK = "github.com/temblor-engine/temblor/sdk/quake"

// A method value is a function and an entity. A variable f that can hold one has a second, f+ReceiverSuffix.
const (
	ReceiverSuffix = ".receiver"
	ReceiverCell   = "$receiver" // the global in which a call passes that entity
	MethodSuffix   = "-fm"       // ends the name of the function that reads the cell, and calls the method
)

// The engine passes no receiver. So while think is a method value it holds the function
// TrampolinePrefix+"think", which finds the real one in the field "think"+HookedSuffix.
const (
	TrampolinePrefix = "$"
	HookedSuffix     = ".func"
)

// These start the names of the functions that read and write a place that is chosen at run time.
const (
	GetterPrefix = "$get."
	SetterPrefix = "$set."
)

// Global is one that game logic shares with the engine.
type Global struct {
	QuakeC string
	Go     string // in package quake, such as "Time", "Trace.Ent" or "Parms[0]"
	Type   string // as a program would write it
}

// Variable returns the variable of package quake that the global is, or is a part of.
func (g Global) Variable() string { return g.Go[:strings.IndexAny(g.Go+".", ".[")] }

const globals = `self Self *quake.Entity, other Other *quake.Entity, world World *quake.Entity, time Time float32,
	frametime FrameTime float32, force_retouch ForceRetouch int, mapname MapName string, deathmatch Deathmatch int,
	coop Coop int, teamplay Teamplay int, serverflags ServerFlags int, total_secrets TotalSecrets int,
	total_monsters TotalMonsters int, found_secrets FoundSecrets int, killed_monsters KilledMonsters int,
	v_forward Forward quake.Vec3, v_up Up quake.Vec3, v_right Right quake.Vec3, msg_entity MsgEntity *quake.Entity,
	trace_allsolid Trace.AllSolid bool, trace_startsolid Trace.StartSolid bool, trace_fraction Trace.Fraction float32,
	trace_endpos Trace.EndPos quake.Vec3, trace_plane_normal Trace.PlaneNormal quake.Vec3,
	trace_plane_dist Trace.PlaneDist float32, trace_ent Trace.Ent *quake.Entity,
	trace_inopen Trace.InOpen bool, trace_inwater Trace.InWater bool`

const spawnParms = 16

// Globals lists them, with the parts of a variable in its own order.
func Globals() (all []Global) {
	for entry := range strings.SplitSeq(globals, ",") {
		words := strings.Fields(entry)
		all = append(all, Global{words[0], words[1], words[2]})
	}
	for i := range spawnParms {
		all = append(all, Global{"parm" + strconv.Itoa(i+1), "Parms[" + strconv.Itoa(i) + "]", "float32"})
	}
	return all
}
