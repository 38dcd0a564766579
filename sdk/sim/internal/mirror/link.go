package mirror

import (
	"math"
	"reflect"
	"unsafe"

	"github.com/temblor-engine/temblor/internal/compile/gonames"
	"github.com/temblor-engine/temblor/internal/format/progs"
	"github.com/temblor-engine/temblor/internal/vm"
	"github.com/temblor-engine/temblor/internal/vm/gofunc"
	"github.com/temblor-engine/temblor/sdk/quake"
)

// A link ties a Go variable to some of the machine's words. It remembers both as they
// were, so that only a change is copied: a fraction in an integer field stays until Go assigns to it.
type link struct {
	vm.Var
	value  reflect.Value
	loaded bool
	words  operand
	seen   contents
}

// An operand is any value of the machine's.
type operand [3]uint32

// contents is a Go value in a form that can be compared.
type contents struct {
	bits    operand
	text    string
	pointer unsafe.Pointer // an entity or a closure
}

// A table is the links into one memory.
type table struct {
	links []*link
	words vm.Words
	last  vm.Words // a copy, where comparing with it saves looking at each link
}

func newLink(name string, pointer any, offset int) *link {
	value := reflect.ValueOf(pointer).Elem()
	return &link{Var: vm.Var{Name: name, Type: typeOf(value.Type()), Offset: offset}, value: value}
}

func typeOf(t reflect.Type) progs.Type {
	if t.Kind() == reflect.Func {
		return progs.Func
	} else if t == reflect.TypeFor[*quake.Entity]() || base(t) >= 0 {
		return progs.Entity
	}
	return gofunc.TypeOf(t)
}

// base returns the index of the entity that an entity type embeds, or -1.
func base(t reflect.Type) int {
	if t.Kind() == reflect.Pointer && t.Elem().Kind() == reflect.Struct {
		for field := range t.Elem().Fields() {
			if field.Anonymous && field.Type != t && typeOf(field.Type) == progs.Entity {
				return field.Index[0]
			}
		}
	}
	return -1
}

func entityOf(v reflect.Value) *quake.Entity {
	for v.Type() != reflect.TypeFor[*quake.Entity]() && !v.IsNil() {
		v = v.Elem().Field(base(v.Type()))
	}
	return (*quake.Entity)(v.UnsafePointer())
}

func (l *link) read() (c contents) {
	switch l.Type {
	case progs.Float:
		c.bits[0] = math.Float32bits(gofunc.Number(l.value))
	case progs.Vector:
		c.bits = *(*operand)(l.value.Addr().UnsafePointer())
	case progs.String:
		c.text = l.value.String()
	default:
		c.pointer = *(*unsafe.Pointer)(l.value.Addr().UnsafePointer())
	}
	return c
}

func (l *link) wordsIn(t *table) (words operand) {
	if words[0] = t.words[l.Offset]; l.Type == progs.Vector {
		words = operand(t.words[l.Offset:])
	}
	return words
}

func (m *Mirror) pull(t *table) {
	for _, l := range t.links {
		if !l.loaded || l.wordsIn(t) != l.words || l.Type == progs.String && l.words[0] != 0 && m.w.VM.Keep(vm.String(l.words[0])) != l.seen.text {
			m.load(t, l)
		}
	}
}

func (m *Mirror) load(t *table, l *link) {
	switch l.words, l.loaded = l.wordsIn(t), true; {
	case l.Type != progs.Func:
		m.decode(l.value, l.words)
	case l.words[0] == 0:
		l.value.SetZero()
	case !m.native:
		l.value.Set(m.bytecode(t, l))
	}
	l.seen = l.read()
}

func (m *Mirror) decode(v reflect.Value, words operand) {
	if v.Kind() == reflect.Pointer {
		v.Set(quake.AsType(m.Entity(m.w.VM.Number(vm.Entity(words[0]))), v.Type()))
	} else {
		gofunc.Load(m.w.VM, v, words[:])
	}
}

func (m *Mirror) encode(v reflect.Value) operand {
	switch typeOf(v.Type()) {
	case progs.Float:
		return number(gofunc.Number(v))
	case progs.Vector:
		return vector(quake.V(gofunc.Number(v.Field(0)), gofunc.Number(v.Field(1)), gofunc.Number(v.Field(2))))
	case progs.String:
		return m.text(v.String())
	case progs.Entity:
		return m.entity(entityOf(v))
	}
	m.failf("a test cannot pass a %s to or from bytecode", v.Type())
	return operand{}
}

// push reports whether anything had changed.
func (m *Mirror) push(t *table) (changed bool) {
	for _, l := range t.links {
		now := l.read()
		if !l.loaded || now == l.seen {
			continue
		}
		switch l.seen, changed = now, true; {
		case l.Type == progs.Float, l.Type == progs.Vector:
			l.words = now.bits
		case l.Type != progs.Func:
			l.words = m.encode(l.value)
		case l.value.IsNil():
			l.words = operand{}
		case m.native:
			l.words = operand{uint32(m.w.VM.Function(hookPrefix + l.Name))}
		default:
			m.failf("a test can set %s only to nil, as bytecode cannot call Go", l.Name)
		}
		copy(t.words[l.Offset:], l.words[:l.Type.Words()])
	}
	return changed
}

// bytecode returns a Go function that calls whatever the machine has at a link.
func (m *Mirror) bytecode(t *table, l *link) reflect.Value {
	return reflect.MakeFunc(l.value.Type(), func(args []reflect.Value) (results []reflect.Value) {
		machine, globals := m.w.VM, m.w.VM.GlobalWords()
		m.guard(func() {
			if len(args) > progs.MaxParms || l.value.Type().NumOut() > 1 {
				m.failf("a test cannot call %s in bytecode: it has too many values", l.Name)
			}
			m.Push()
			fn := vm.Func(t.words[l.Offset])
			if method, ok := machine.Field(l.Name + gonames.HookedSuffix); ok && machine.FuncName(fn) == gonames.TrampolinePrefix+l.Name {
				fn = vm.Func(t.words[method.Offset])
			}
			receiver, isMethod := machine.Field(l.Name + gonames.ReceiverSuffix)
			if cell, ok := machine.Global(gonames.ReceiverCell); ok && isMethod {
				globals[cell.Offset] = t.words[receiver.Offset]
			}
			for i, arg := range args {
				*(*operand)(globals[progs.OffsetParm0+3*i:]) = m.encode(arg)
			}
			machine.Call(fn)
			answer := operand(globals[progs.OffsetReturn:])
			m.Pull()
			for out := range l.value.Type().Outs() {
				if kind := typeOf(out); kind == progs.Void || kind == progs.Func {
					m.failf("a test cannot take a %s from bytecode", out)
				}
				results = append(results, reflect.New(out).Elem())
				m.decode(results[0], answer)
			}
		})
		return results
	})
}

func number[T ~int | ~float32](n T) operand { return operand{math.Float32bits(float32(n))} }

func vector(v quake.Vec3) operand {
	return operand{math.Float32bits(v.X), math.Float32bits(v.Y), math.Float32bits(v.Z)}
}

func (m *Mirror) entity(e *quake.Entity) operand {
	return operand{uint32(m.w.VM.EntityAt(m.Number(e)))}
}

func (m *Mirror) text(s string) operand {
	if s == "" {
		return operand{}
	}
	return operand{uint32(m.w.VM.Intern(s))}
}

func (o operand) float() float32 { return math.Float32frombits(o[0]) }

func (o operand) vector() quake.Vec3 {
	return quake.V(o.float(), math.Float32frombits(o[1]), math.Float32frombits(o[2]))
}
