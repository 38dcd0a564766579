// Package quake is what game logic written in Go imports: entities, vectors,
// the engine's globals and its builtin functions.
//
// A program that keeps to the subset in docs/quakego.md has two lives.
// `qcmod build` turns it into a progs.dat, where each declaration here stands
// for a field, a global or a builtin of any Quake engine. The Go toolchain
// builds the same source natively, and then a [Backend] plays the engine; that
// is how plain `go test` tests a game.
//
//	type Door struct {
//		*quake.Entity
//		Speed float32 // the map's "speed" key
//	}
//
//	func init() { quake.Class("func_door", (*Door).spawn) }
//
//	func (d *Door) spawn() {
//		d.SetModel(d.Model)
//		d.Use = d.open
//	}
//
// The package mirrors a machine whose state is global, so a process runs one
// native world at a time. Its counterparts are defs.qc in QuakeC, and
// progdefs.h and pr_cmds.c in the C engine.
package quake
