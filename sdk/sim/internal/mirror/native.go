package mirror

import (
	"fmt"
	"maps"
	"path/filepath"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"unsafe"

	"github.com/temblor-engine/temblor/internal/format/progs"
	"github.com/temblor-engine/temblor/internal/server/world"
	"github.com/temblor-engine/temblor/internal/vm"
	"github.com/temblor-engine/temblor/sdk/quake"
)

const (
	// hookPrefix and a field's name make the name of the function that calls that field of Self.
	hookPrefix = "$"
	// claimedField is set in every edict that has a Go side. That it is zero shows that the engine has cleared the edict.
	claimedField = "$claimed"
)

type function struct {
	name string
	run  func()
}

// functionsOf lists what the engine may call, by number. The entry points come first, in the order of vm.Globals.
func functionsOf(p quake.Program) []function {
	all := []function{
		{}, {"main", nil}, {"StartFrame", p.StartFrame}, {"PlayerPreThink", p.PlayerPreThink}, {"PlayerPostThink", p.PlayerPostThink},
		{"ClientKill", p.ClientKill}, {"ClientConnect", p.ClientConnect}, {"PutClientInServer", p.PutClientInServer},
		{"ClientDisconnect", p.ClientDisconnect}, {"SetNewParms", p.SetNewParms}, {"SetChangeParms", p.SetChangeParms},
		{hookPrefix + "touch", func() { quake.Self.Touch() }}, {hookPrefix + "use", func() { quake.Self.Use() }},
		{hookPrefix + "think", func() { quake.Self.Think() }}, {hookPrefix + "blocked", func() { quake.Self.Blocked() }},
		{"worldspawn", p.Functions["worldspawn"]},
	}
	for _, name := range slices.Sorted(maps.Keys(p.Functions)) {
		all = append(all, function{name, p.Functions[name]})
	}
	return all
}

// Progs returns a progs.dat with no code, which declares what the engine must know of the native program.
func Progs() []byte {
	f := progs.File{HeaderCRC: progs.HeaderCRC, Strings: []byte{0}, Statements: make([]progs.Statement, 2)}
	name := func(text string) int32 {
		f.Strings = append(append(f.Strings, text...), 0)
		return int32(len(f.Strings) - len(text) - 1)
	}
	field := func(text string, t progs.Type) {
		f.FieldDefs = append(f.FieldDefs, progs.Def{Flags: uint16(t), Offset: uint16(f.EntityFields), Name: name(text)})
		f.EntityFields += int32(t.Words())
	}
	for text, pointer := range quake.Fields(new(quake.Entity)) {
		field(text, typeOf(reflect.TypeOf(pointer).Elem()))
	}
	field(claimedField, progs.Float)
	field("gravity", progs.Float) // the engine reads these if a game has them
	field("items2", progs.Float)

	var g vm.Globals
	f.Globals = make([]uint32, unsafe.Sizeof(g)/4)
	f.GlobalDefs = []progs.Def{{Flags: uint16(progs.Float) | progs.Saved, Offset: uint16(unsafe.Offsetof(g.ServerFlags) / 4), Name: name("serverflags")}}
	for i, fn := range functionsOf(quake.Declared()) {
		f.Functions = append(f.Functions, progs.Function{FirstStatement: 1, Name: name(fn.name)})
		if at := int(unsafe.Offsetof(g.Main)/4) + i - 1; i > 0 && at < len(f.Globals) {
			f.Globals[at] = uint32(i)
		}
	}
	return f.Encode()
}

func (m *Mirror) takeOver(p quake.Program) {
	m.functions, m.variables = nil, p.Variables
	for _, fn := range functionsOf(p) {
		m.functions = append(m.functions, fn.run)
	}
	claimed, _ := m.w.VM.Field(claimedField)
	m.claimed, m.w.Logic = claimed.Offset, m
	m.w.OnKey = func(e *world.Edict, key, value string) {
		m.adopt()
		s := m.slots[e.Number]
		if m.claim(s); s.keys == nil {
			s.keys = map[string]string{}
		}
		s.keys[key] = value
	}
}

// claim notices that the engine has cleared an edict for a new use.
func (m *Mirror) claim(s *slot) {
	if s.shared.words[m.claimed] == 0 {
		s.shared.words.SetFloat(m.claimed, 1)
		s.stale, s.keys = true, nil
	}
}

func (m *Mirror) loadKey(s *slot, l *link) {
	text, ok := s.keys[l.Name]
	if !ok || l.Type == progs.Func {
		return
	}
	var words operand
	if err := m.w.VM.Parse(vm.Var{Name: l.Name, Type: l.Type}, words[:], text); err != nil {
		m.failf("%v", err)
	}
	m.decode(l.value, words)
}

// findOwn is Find for a field that the machine lacks.
func (m *Mirror) findOwn(start *quake.Entity, field, value string) *quake.Entity {
	for n := m.Number(start) + 1; n < m.live; n++ {
		s := m.slots[n]
		text := s.keys[field]
		if pointer, ok := s.pointers[field]; ok {
			text = reflect.ValueOf(pointer).Elem().String()
		}
		if text == value && !m.w.Edicts[n].Free {
			return s.Entity
		}
	}
	return quake.World
}

// Call runs a native function for the engine. A panic ends the level, as the same fault would in bytecode.
func (m *Mirror) Call(fn vm.Func) {
	if fn == 0 {
		m.w.VM.Failf("call of a null function")
	} else if m.functions[fn] == nil {
		return
	}
	m.depth++
	defer func() {
		m.depth--
		cause := recover()
		if cause == nil {
			return
		}
		fault, ok := cause.(*vm.Error)
		if !ok {
			fault = &vm.Error{Message: fmt.Sprint(cause)}
		}
		if fault.Stack == nil {
			fault.Program, fault.Stack = "game logic", logicStack()
		}
		panic(fault)
	}()
	m.Pull()
	m.functions[fn]()
	m.Push()
}

// logicStack returns the game's own calls among those that a panic is leaving.
func logicStack() (stack []vm.Frame) {
	const engine = "github.com/temblor-engine/temblor/"
	callers := make([]uintptr, 256)
	frames := runtime.CallersFrames(callers[:runtime.Callers(0, callers)])
	for more := true; more; {
		var f runtime.Frame
		f, more = frames.Next()
		isOurs := func(prefix string) bool { return strings.HasPrefix(f.Function, prefix) }
		if !slices.ContainsFunc([]string{"runtime.", "testing.", engine + "internal/", engine + "sdk/quake.", engine + "sdk/sim.", engine + "sdk/sim/internal/mirror."}, isOurs) {
			stack = append(stack, vm.Frame{Name: filepath.Base(f.Function), File: filepath.Base(f.File), Line: f.Line})
		}
	}
	return stack
}
