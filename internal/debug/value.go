package debug

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/temblor-engine/temblor/internal/compile/gonames"
	"github.com/temblor-engine/temblor/internal/format/progs"
	"github.com/temblor-engine/temblor/internal/vm"
)

// Value is a variable, or the result of an expression. A variable is read when
// it is asked for, and may be used until logic is resumed.
type Value struct {
	Name string
	Path string // an expression that names it, or ""

	program *Program
	symbol  *symbol
	home    home
	words   [3]uint32 // of a result
	text    *string   // of a string that the machine does not have
	zeros   bool      // it stands for the fields of an entity that are zero
}

// home is the memory that a symbol's offset is into.
type home struct {
	kind  homeKind
	index int // the depth of the call, or the number of the entity
}

type homeKind uint8

const (
	nowhere homeKind = iota
	inGlobals
	inCall
	inEntity
)

func (p *Program) result(t progs.Type, words ...uint32) Value {
	v := Value{program: p, symbol: &symbol{typ: t}}
	copy(v.words[:], words)
	return v
}

func (p *Program) number(f float32) Value { return p.result(progs.Float, math.Float32bits(f)) }

func (p *Program) truth(b bool) Value {
	v := p.number(0)
	if b {
		v = p.number(1)
	}
	if p.IsGo() {
		v.symbol.sourceType = "bool"
	}
	return v
}

func (p *Program) vector(f [3]float32) Value {
	return p.result(progs.Vector, math.Float32bits(f[0]), math.Float32bits(f[1]), math.Float32bits(f[2]))
}

func (p *Program) entity(n int) Value {
	v := p.result(progs.Entity, uint32(p.VM.EntityAt(n)))
	v.Name = "#" + strconv.Itoa(n)
	v.Path = v.Name
	return v
}

// word returns where word i of the value is kept.
func (v *Value) word(i int) *uint32 {
	m, offset := v.program.VM, v.symbol.offset+i
	switch v.home.kind {
	case inGlobals:
		return &m.GlobalWords()[offset]
	case inCall:
		return m.WordAt(v.home.index, offset)
	case inEntity:
		return &m.EntityWords(v.home.index)[offset]
	}
	return &v.words[offset]
}

func (v Value) bits() (words [3]uint32) {
	for i := 0; v.symbol.typ != progs.Void && i < v.symbol.typ.Words(); i++ {
		words[i] = *v.word(i)
	}
	return words
}

func (v Value) floats() (f [3]float32) {
	for i, word := range v.bits() {
		f[i] = math.Float32frombits(word)
	}
	return f
}

func (v Value) string() string {
	if v.text != nil {
		return *v.text
	}
	return v.program.VM.Keep(vm.String(v.bits()[0]))
}

func (v Value) isTrue() bool {
	switch v.symbol.typ {
	case progs.String:
		return v.string() != ""
	case progs.Float, progs.Vector:
		return v.floats() != [3]float32{}
	}
	return v.bits()[0] != 0
}

func (v Value) isZero() bool {
	return v.bits() == [3]uint32{} && !slices.ContainsFunc(v.symbol.parts, func(s *symbol) bool { return !v.member(s).isZero() })
}

// entityNumber returns the entity that a word stands for.
func (p *Program) entityNumber(word uint32) (n int, ok bool) {
	size := uint32(p.VM.EntityAt(1))
	return int(word / size), word%size == 0 && int(word/size) < p.VM.NumEntities()
}

// Type returns the type as the source has it, or "" for a value that only has parts.
func (v Value) Type() string {
	return cmp.Or(v.symbol.sourceType, [...]string{"", "string", "float", "vector", "entity", "field", "function", "pointer"}[v.symbol.typ])
}

// String returns the value on one line.
func (v Value) String() string {
	p, s := v.program, v.symbol
	switch {
	case v.zeros:
		return ""
	case v.text != nil:
		return strconv.Quote(*v.text)
	case s.typ == progs.Void:
		return v.summary()
	case s.typ == progs.Func && v.home.kind == inEntity:
		// The engine calls a Go method through a trampoline, such as $think, which finds it in think.func.
		if name, ok := strings.CutPrefix(p.VM.FuncName(vm.Func(v.bits()[0])), gonames.TrampolinePrefix); ok {
			if method, ok := p.VM.Field(name + gonames.HookedSuffix); ok {
				return p.format(s, [3]uint32{p.VM.EntityWords(v.home.index)[method.Offset]})
			}
		}
	case s.index["len"] != nil:
		return fmt.Sprintf("%s of length %s", s.sourceType, v.member(s.index["len"]))
	}
	return p.format(s, v.bits())
}

func (v Value) summary() string {
	const longest = 72
	text := ""
	for i, s := range v.symbol.parts {
		if i > 0 {
			text += ", "
		}
		if len(text) > longest {
			text += "..."
			break
		}
		if !strings.HasPrefix(s.name, "[") {
			text += s.name + ": "
		}
		text += v.member(s).String()
	}
	return "{" + text + "}"
}

func formatFloat(word uint32) string {
	f := float64(math.Float32frombits(word))
	if size := math.Abs(f); size >= 1e-4 && size < 1e15 {
		return strconv.FormatFloat(f, 'f', -1, 32)
	}
	return strconv.FormatFloat(f, 'g', -1, 32)
}

func (p *Program) format(s *symbol, words [3]uint32) string {
	m, word := p.VM, words[0]
	switch s.typ {
	case progs.String:
		return strconv.Quote(m.Keep(vm.String(word)))
	case progs.Vector:
		return fmt.Sprintf("'%s %s %s'", formatFloat(words[0]), formatFloat(words[1]), formatFloat(words[2]))
	case progs.Entity:
		return p.describeEntity(word)
	case progs.Func:
		if word == 0 {
			return "null"
		}
		// A Go method value is a wrapper that finds the receiver.
		return cmp.Or(strings.TrimSuffix(p.FuncName(vm.Func(word)), gonames.MethodSuffix), fmt.Sprintf("function %d, which does not exist", word))
	case progs.Field:
		return "." + m.Format(vm.Var{Type: progs.Field}, words[:])
	case progs.Pointer:
		return fmt.Sprintf("address %d", word)
	}
	switch {
	case s.sourceType == "bool":
		return strconv.FormatBool(word<<1 != 0)
	case strings.HasPrefix(s.sourceType, "*") && word == 0:
		return "nil"
	case strings.HasPrefix(s.sourceType, "*"):
		return s.sourceType + " number " + formatFloat(word)
	case s.sourceType == untyped && word > 0 && word < 1<<23: // no one writes a float so small
		if _, ok := p.entityNumber(word); ok {
			return fmt.Sprintf("word %d, perhaps %s", word, p.describeEntity(word))
		}
		return fmt.Sprintf("word %d", word)
	}
	return formatFloat(word)
}

func (p *Program) describeEntity(word uint32) string {
	n, ok := p.entityNumber(word)
	switch {
	case !ok:
		return fmt.Sprintf("%d, which is no entity", word)
	case n == 0:
		return "#0 world"
	case p.Free != nil && p.Free(n):
		return fmt.Sprintf("#%d (removed)", n)
	}
	class := strconv.Quote(p.VM.Keep(p.VM.Fields(n).ClassName))
	return strings.TrimSpace(fmt.Sprintf("#%d %s", n, class[1:len(class)-1]))
}

// member returns one of the symbol's own parts.
func (v Value) member(s *symbol) Value {
	part := Value{Name: s.name, program: v.program, symbol: s, home: v.home, words: v.words}
	if part.Path = s.name; v.Path != "" && !strings.HasPrefix(s.name, "[") {
		part.Path = "." + s.name
	}
	if part.Path = v.Path + part.Path; v.home.kind == nowhere {
		part.Path = ""
	}
	return part
}

func (v Value) component(axis int) Value {
	name := "xyz"[axis : axis+1]
	if v.program.IsGo() {
		name = strings.ToUpper(name)
	}
	return v.member(&symbol{name: name, typ: progs.Float, offset: v.symbol.offset + axis, constant: v.symbol.constant})
}

// field returns a field of entity n.
func (p *Program) field(n int, s *symbol) Value {
	v := Value{Name: s.name, program: p, symbol: s, home: home{inEntity, n}}
	if len(p.symbols().fieldsNamed(s.name)) > 1 {
		v.Name = s.owner + "." + s.name
	}
	v.Path = fmt.Sprintf("#%d.%s", n, v.Name)
	return v
}

// HasParts reports whether Parts has any.
func (v Value) HasParts() bool {
	if v.symbol.typ == progs.Entity {
		_, ok := v.program.entityNumber(v.bits()[0])
		return ok
	}
	return v.symbol.typ == progs.Vector || v.symbol.parts != nil || v.isPointer() && !v.isZero()
}

func (v Value) isPointer() bool {
	return v.symbol.typ == progs.Float && strings.HasPrefix(v.symbol.sourceType, "*")
}

// IsVector reports whether the value is one, whose parts String has shown already.
func (v Value) IsVector() bool { return v.symbol.typ == progs.Vector }

// IsZeroFields reports whether this is the last part of an entity, which holds the fields that are zero.
func (v Value) IsZeroFields() bool { return v.zeros }

// Parts returns a vector's components, the members of a struct or an array, or an entity's fields that are not zero.
func (v Value) Parts() (parts []Value) {
	switch p := v.program; {
	case !v.HasParts():
	case v.symbol.typ == progs.Entity:
		n, _ := p.entityNumber(v.bits()[0])
		for _, s := range p.symbols().fields {
			if field := p.field(n, s); field.isZero() == v.zeros {
				parts = append(parts, field)
			}
		}
		if !v.zeros {
			rest := p.entity(n)
			rest.Name, rest.Path, rest.zeros = "(fields that are zero)", "", true
			parts = append(parts, rest)
		}
	case v.isPointer():
		return p.pointees(v)
	case v.symbol.typ == progs.Vector:
		parts = append(parts, v.component(0), v.component(1), v.component(2))
	default:
		for _, s := range v.symbol.parts {
			parts = append(parts, v.member(s))
		}
	}
	return parts
}

// CanSet reports whether the value is a variable that can be assigned whole.
func (v Value) CanSet() bool {
	return v.symbol != nil && v.home.kind != nowhere && v.symbol.typ != progs.Void && !v.symbol.constant
}

// CanWatch reports whether Path may be a breakpoint's Watch.
func (v Value) CanWatch() bool { return v.CanSet() && v.home.kind != inCall }

func (v Value) assign(from Value) error {
	to, words := v.symbol.typ, from.bits()
	switch {
	case !v.CanSet():
		return fmt.Errorf("%s is not a variable that can be set", cmp.Or(v.Name, v.String()))
	case from.symbol.typ != to && v.symbol.sourceType != untyped && !from.isNull():
		return fmt.Errorf("%s is %s, and cannot be set to %s", v.Name, kindOf(v), kindOf(from))
	case from.text != nil:
		words[0] = uint32(v.program.VM.Intern(*from.text))
	}
	for i := range to.Words() {
		*v.word(i) = words[i]
	}
	return nil
}

// isNull reports whether this is a plain 0, which fits any type.
func (v Value) isNull() bool {
	return v.home.kind == nowhere && v.symbol.typ == progs.Float && v.words[0] == 0
}

func kindOf(v Value) string {
	return [...]string{"a group of values", "a string", "a number", "a vector", "an entity", "a field", "a function", "a pointer"}[v.symbol.typ]
}

// Locals returns the parameters and variables of a frame.
func (d *Debugger) Locals(frame int) []Value {
	if d.program == nil {
		return nil
	}
	return d.scope(frame).locals().Parts()
}

// Context returns the globals that say for whom logic is running: self and other.
func (d *Debugger) Context() (values []Value) {
	for _, name := range []string{"self", "other", "quake.Self", "quake.Other"} {
		if v, err := d.Evaluate(name, NoFrame); err == nil && d.program.IsGo() == (name[0] == 'q') {
			v.Name = name
			values = append(values, v)
		}
	}
	return values
}

// Globals returns the program's variables, those that it shares with the engine first.
func (d *Debugger) Globals() []Value {
	if d.program == nil {
		return nil
	}
	return d.program.globals().Parts()
}

func (p *Program) globals() Value {
	return Value{program: p, symbol: &p.symbols().globals, home: home{kind: inGlobals}}
}

// Entities returns those that are in use.
func (d *Debugger) Entities() (entities []Value) {
	for p, n := d.program, 0; p != nil && n < p.VM.NumEntities(); n++ {
		if p.Free == nil || !p.Free(n) {
			entities = append(entities, p.entity(n))
		}
	}
	return entities
}
