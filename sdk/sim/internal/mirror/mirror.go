// Package mirror keeps package quake's Go values and a level's memory alike.
//
// The engine has one entity memory, the machine's words. Go code that holds
// a *quake.Entity has another, so whenever control passes between the two, what
// one side has changed is copied to the other. That serves two purposes. Game
// logic can run as native Go, in place of bytecode. And a test can look at and
// change a running progs.dat through the very types that it was compiled from.
//
// Nothing outside tests pays for this, and the C engine has no counterpart.
package mirror

import (
	"bytes"
	"fmt"
	"reflect"
	"slices"
	"unsafe"

	"github.com/temblor-engine/temblor/internal/format/progs"
	"github.com/temblor-engine/temblor/internal/server/world"
	"github.com/temblor-engine/temblor/internal/vm"
	"github.com/temblor-engine/temblor/sdk/quake"
)

// Mirror serves package quake, in one level after another.
type Mirror struct {
	native bool
	fail   func(error)

	w        *world.World
	builtins map[int]vm.Builtin
	slots    []*slot // by number; kept from level to level, so a player stays the same *quake.Entity
	live     int     // of the slots
	numbers  map[*quake.Entity]int
	globals  table
	bound    map[string]any // the variables of Bind
	renewing bool

	// These are for native logic.
	functions []func()
	variables []any
	depth     int // of calls in progress
	claimed   int // the offset of claimedField
}

// A slot is the Go side of an edict.
type slot struct {
	*quake.Entity
	seen        quake.Entity // as of the last exchange
	shared, own table        // the engine's fields, and those of the game that the machine has too
	stale       bool         // the edict has been cleared, and the Go side not yet

	// Natively the machine lacks the game's own fields.
	keys     map[string]string // from the map
	pointers map[string]any
}

// New returns a mirror. If native is set, its levels must run the program from Progs.
// fail is given a fault that Go code causes while no game logic runs, and must not return.
func New(native bool, fail func(error)) *Mirror {
	return &Mirror{native: native, fail: fail, numbers: map[*quake.Entity]int{}, bound: map[string]any{}}
}

// Enter moves to a new level, which has all its builtins and has not run any game logic.
func (m *Mirror) Enter(w *world.World) {
	m.w, m.live, m.builtins = w, 0, map[int]vm.Builtin{}
	for _, b := range w.VM.Bound() {
		m.builtins[b.Number] = b
	}
	program := quake.Attach(backend{m})
	w.VM.AbsBoxWritten = true // Go may, with no statement to notice it
	if m.native {
		m.takeOver(program)
	}
	m.globals = table{words: w.VM.GlobalWords()}
	offset := progs.ReservedWords
	for _, pointer := range engineGlobals() {
		l := newLink("a global", pointer, offset)
		m.globals.links, offset = append(m.globals.links, l), offset+l.Type.Words()
	}
	for name, pointer := range m.bound {
		if v, ok := w.VM.Global(name); ok {
			m.globals.links = append(m.globals.links, newLink(name, pointer, v.Offset))
		}
	}
}

// engineGlobals returns package quake's variables in the order of vm.Globals.
func engineGlobals() []any {
	world, t := quake.World, &quake.Trace
	all := []any{
		&quake.Self, &quake.Other, &world, &quake.Time, &quake.FrameTime, &quake.ForceRetouch, &quake.MapName,
		&quake.Deathmatch, &quake.Coop, &quake.Teamplay, &quake.ServerFlags,
		&quake.TotalSecrets, &quake.TotalMonsters, &quake.FoundSecrets, &quake.KilledMonsters,
	}
	for i := range quake.Parms {
		all = append(all, &quake.Parms[i])
	}
	return append(all, &quake.Forward, &quake.Up, &quake.Right,
		&t.AllSolid, &t.StartSolid, &t.Fraction, &t.EndPos, &t.PlaneNormal, &t.PlaneDist, &t.Ent, &t.InOpen, &t.InWater, &quake.MsgEntity)
}

// Bind makes a Go variable follow the program's global of a name. Natively it is that global already.
func (m *Mirror) Bind(name string, pointer any) error {
	if v := reflect.ValueOf(pointer); v.Kind() != reflect.Pointer || v.IsNil() || typeOf(v.Type().Elem()) == progs.Void {
		return fmt.Errorf("%s: needs a pointer to a number, a bool, a string, a quake.Vec3 or an entity, not a %T", name, pointer)
	} else if m.native {
		return nil
	}
	global, ok := m.w.VM.Global(name)
	l := newLink(name, pointer, global.Offset)
	if !ok || global.Type != l.Type {
		return fmt.Errorf("progs.dat has no global %s that is a %s", name, l.value.Type())
	}
	m.bound[name], m.globals.links = pointer, append(m.globals.links, l)
	m.load(&m.globals, l)
	return nil
}

// Entity returns the Go side of an edict, which is only as fresh as the last Pull.
func (m *Mirror) Entity(number int) *quake.Entity {
	for n := len(m.slots); n <= number; n++ {
		s := &slot{Entity: quake.World, pointers: map[string]any{}}
		if n > 0 {
			s.Entity = new(quake.Entity)
		}
		m.slots, m.numbers[s.Entity] = append(m.slots, s), n
		offset := 0
		for name, pointer := range quake.Fields(s.Entity) {
			if offset == len(sharedWords{}) {
				break
			}
			l := newLink(name, pointer, offset)
			s.shared.links, offset = append(s.shared.links, l), offset+l.Type.Words()
		}
	}
	return m.slots[number].Entity
}

type sharedWords [unsafe.Sizeof(vm.Fields{}) / 4]uint32

// Number is the inverse of Entity.
func (m *Mirror) Number(e *quake.Entity) int {
	n, ok := m.numbers[e]
	if e == nil {
		m.failf("an entity is nil; quake.World stands for none")
	} else if !ok || n >= len(m.w.Edicts) {
		m.failf("an entity is from another level")
	}
	return n
}

// adopt gives each edict a slot.
func (m *Mirror) adopt() {
	count := len(m.w.Edicts)
	m.Entity(count - 1)
	for n := m.live; n < count; n++ {
		s := m.slots[n]
		s.shared.words, s.own.words = m.w.VM.EntityWords(n), m.w.VM.EntityWords(n)
		s.stale, s.keys = true, nil
	}
	m.live = count
}

// Pull brings the Go side up to date with the engine's.
func (m *Mirror) Pull() {
	m.adopt()
	for n, s := range m.slots[:m.live] {
		if m.native {
			m.claim(s)
		}
		if s.stale {
			m.renew(s)
		}
		// A player's name changes with no change of its handle.
		if isPlayer := uint(n-1) < uint(m.w.Players); isPlayer || !bytes.Equal(asBytes(s.shared.words[:len(sharedWords{})]), asBytes(s.shared.last)) {
			m.pull(&s.shared)
			s.shared.last, s.seen = append(s.shared.last[:0], s.shared.words[:len(sharedWords{})]...), *s.Entity
		}
		m.pull(&s.own)
	}
	m.pull(&m.globals)
}

func (m *Mirror) renew(s *slot) {
	s.stale, s.own.links, s.shared.last = false, nil, s.shared.last[:0]
	m.renewing = true
	defer func() { m.renewing = false }()
	s.Reset()
	for _, l := range s.shared.links {
		l.loaded = false
	}
}

// Push gives the engine what Go code has changed since the last Pull.
func (m *Mirror) Push() {
	for n, s := range m.slots[:m.live] {
		changed := m.push(&s.own)
		if !bytes.Equal(asBytes(unsafe.Slice(s.Entity, 1)), asBytes(unsafe.Slice(&s.seen, 1))) {
			changed = m.push(&s.shared) || changed
			s.shared.last, s.seen = append(s.shared.last[:0], s.shared.words[:len(sharedWords{})]...), *s.Entity
		}
		if changed && n == 0 && m.depth > 0 && m.w.VM.WorldLocked {
			m.failf("assignment to world entity")
		}
	}
	m.push(&m.globals)
}

// asBytes lets a whole entity be compared at the speed of memory. Go's == would refuse its functions.
func asBytes[T any](values []T) []byte {
	var one T
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(values))), len(values)*int(unsafe.Sizeof(one)))
}

// LoadField is told of each of the game's own fields, as Go code first asks for it.
func (m *Mirror) LoadField(e *quake.Entity, name string, pointer any) {
	n, ok := m.numbers[e]
	if !ok || n >= m.live {
		return // it will be renewed
	}
	s := m.slots[n]
	field, ok := m.w.VM.Field(name)
	l := newLink(name, pointer, field.Offset)
	switch s.pointers[name] = pointer; {
	case l.Type == progs.Void: // a pointer or a slice, which in bytecode is a number that means nothing to Go
	case ok && field.Type == l.Type:
		s.own.links = append(s.own.links, l)
		m.load(&s.own, l)
	case m.native:
		m.loadKey(s, l)
	case !m.renewing: // World may still have the types of a test of another program
		m.failf("progs.dat has no field %s that is a %s", name, l.value.Type())
	}
}

// guard runs a job that may fault. Under game logic the fault ends the level; otherwise it is the test's.
func (m *Mirror) guard(job func()) {
	if m.depth > 0 {
		job()
	} else if err := m.w.VM.Protect(job); err != nil {
		m.fail(err)
	}
}

func (m *Mirror) failf(format string, args ...any) {
	m.guard(func() { m.w.VM.Failf(format, args...) })
}

// A Snapshot is what a saved game lacks when logic runs natively.
type Snapshot struct {
	keys           []map[string]string
	places, values []reflect.Value
}

// Snapshot notes the Go side of the level.
func (m *Mirror) Snapshot() (snapshot Snapshot) {
	if !m.native {
		return snapshot
	}
	pointers := slices.Concat(engineGlobals(), m.variables)
	for _, s := range m.slots[:m.live] {
		snapshot.keys = append(snapshot.keys, s.keys)
		for _, pointer := range quake.Fields(s.Entity) {
			pointers = append(pointers, pointer)
		}
	}
	for _, pointer := range pointers {
		place := reflect.ValueOf(pointer).Elem()
		value := reflect.New(place.Type()).Elem()
		value.Set(place)
		snapshot.places, snapshot.values = append(snapshot.places, place), append(snapshot.values, value)
	}
	return snapshot
}

// Restore follows the loading of the saved game that a snapshot was taken with.
// Closures and pointers still hold, since every entity has the Go value that it had.
func (m *Mirror) Restore(snapshot Snapshot) {
	m.adopt()
	for n, keys := range snapshot.keys {
		m.claim(m.slots[n])
		m.slots[n].stale, m.slots[n].keys = true, keys
	}
	m.Pull()
	for i, place := range snapshot.places {
		place.Set(snapshot.values[i])
	}
	m.Push()
}
