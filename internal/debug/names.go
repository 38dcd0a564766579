package debug

import (
	"fmt"
	"strings"
	"unsafe"

	"github.com/temblor-engine/temblor/internal/compile/gonames"
	"github.com/temblor-engine/temblor/internal/format/progs"
	"github.com/temblor-engine/temblor/internal/format/srcmap"
	"github.com/temblor-engine/temblor/internal/vm"
)

// symbol is a name and what lies under it. Compilers flatten a struct or an
// array into variables with names like "weapons[2].ammo"; here they are a tree again.
type symbol struct {
	name       string     // "ammo", or "[2]"
	typ        progs.Type // Void for one that only has parts
	sourceType string
	offset     int
	constant   bool
	owner      string // the Go type that declares a field
	parts      []*symbol
	index      map[string]*symbol
}

func (s *symbol) part(name string) *symbol {
	part := s.index[name]
	if part == nil {
		if s.index == nil {
			s.index = map[string]*symbol{}
		}
		part = &symbol{name: name}
		s.parts, s.index[name] = append(s.parts, part), part
	}
	return part
}

// at returns the symbol at the end of a path, which it makes if it must.
func (s *symbol) at(path string) *symbol {
	for name := range strings.SplitSeq(strings.ReplaceAll(path, "[", ".["), ".") {
		s = s.part(name)
	}
	return s
}

// add enters a variable, if it lies within that many words. Of two with one name the last counts, as an inner scope's does.
func (s *symbol) add(v srcmap.Var, words int) {
	if v.Type == progs.Void || v.Name == "" || int(v.Offset)+int(max(v.Len, 1))*v.Type.Words() > words {
		return
	}
	whole := s.at(v.Name)
	for i := range int(max(v.Len, 1)) {
		leaf := whole
		if v.Len > 0 {
			leaf = whole.part(fmt.Sprintf("[%d]", i))
		}
		leaf.typ, leaf.sourceType, leaf.offset = v.Type, v.SourceType, int(v.Offset)+i*v.Type.Words()
	}
}

// names is all that expressions can name outside a function.
type names struct {
	globals, constants symbol
	owners             symbol    // for Go, each entity type with its fields
	fields             []*symbol // as they are listed
}

func (p *Program) symbols() *names {
	if p.names == nil {
		p.names = new(names)
		p.findGlobals()
		p.findFields()
	}
	return p.names
}

func (p *Program) findGlobals() {
	n, words := p.names, len(p.file.Globals)
	if p.Map != nil {
		inGo := map[string]string{}
		for _, g := range gonames.Globals() {
			inGo[g.QuakeC] = "quake." + g.Go
		}
		for _, v := range p.Map.Globals {
			if name := inGo[v.Name]; p.IsGo() && name != "" && v.Line == 0 {
				v.Name = name
			}
			n.globals.add(v, words)
		}
	}
	isLocal := make([]bool, words)
	for _, fn := range p.bodies {
		f := p.file.Functions[fn]
		for i := int(f.FirstLocal); i < min(int(f.FirstLocal+f.NumLocals), words); i++ {
			isLocal[i] = true
		}
	}
	for v, flags := range p.definitions(p.file.GlobalDefs) {
		if int(v.Offset) >= words || isLocal[v.Offset] || v.Type == progs.Func || v.Type == progs.Field {
			continue
		}
		if flags&progs.Saved == 0 && v.Offset >= sharedGlobals {
			n.constants.add(v, words)
			n.constants.at(v.Name).constant = true
		} else if p.Map == nil {
			n.globals.add(v, words)
		} else {
			n.constants.add(v, words) // a second name for a variable, such as self in Go
		}
	}
}

// definitions yields the names in one of the program's own tables, less those of a vector's parts.
func (p *Program) definitions(defs []progs.Def) func(yield func(srcmap.Var, uint16) bool) {
	return func(yield func(srcmap.Var, uint16) bool) {
		vector := "\x00"
		for _, def := range defs {
			v := srcmap.Var{Name: p.file.String(def.Name), Type: def.Type(), Offset: int32(def.Offset)}
			if whole, _, ok := cutComponent(v.Name); ok && whole == vector || v.Name == "" || v.Name == "IMMEDIATE" || v.Type > progs.Pointer {
				continue
			}
			if vector = v.Name; !yield(v, def.Flags) {
				return
			}
		}
	}
}

// cutComponent splits a name like "origin_z".
func cutComponent(name string) (whole string, axis int, ok bool) {
	n := len(name) - 2
	if n <= 0 || name[n] != '_' || name[n+1] < 'x' || name[n+1] > 'z' {
		return "", 0, false
	}
	return name[:n], int(name[n+1] - 'x'), true
}

func (p *Program) findFields() {
	n, words := p.names, len(p.VM.EntityWords(0))
	plain := n.owners.part("")
	for v := range p.definitions(p.file.FieldDefs) {
		if !p.IsGo() || !strings.Contains(v.Name, ".") {
			plain.add(v, words)
		}
	}
	if !p.IsGo() {
		n.fields = plain.parts
		return
	}
	for _, v := range p.Map.Fields {
		if v.SourceType != "" { // or the compiler made it
			n.owners.add(v, words)
		}
	}
	for _, owner := range n.owners.parts[1:] {
		for _, field := range owner.parts {
			field.owner, n.fields = owner.name, append(n.fields, field)
		}
	}
}

// fieldsNamed returns the fields that a name may mean. Go's entity types can each have an unexported one.
func (n *names) fieldsNamed(name string) (found []*symbol) {
	for _, owner := range n.owners.parts[1:] {
		if field := owner.index[name]; field != nil {
			found = append(found, field)
		}
	}
	if field := n.owners.parts[0].index[name]; found == nil && field != nil {
		return []*symbol{field}
	}
	return found
}

// locals returns the variables of a function as it runs a statement.
func (p *Program) locals(fn vm.Func, statement int) *symbol {
	locals, f := new(symbol), p.file.Functions[fn]
	end := int(f.FirstLocal + f.NumLocals)
	if p.Map != nil {
		_, line, _ := p.Map.Line(statement)
		for _, v := range p.Map.Func(int(fn)).LocalsAt(line) {
			locals.add(v, end)
		}
		return locals
	}
	// An optimising compiler gives all functions the same words, and then a name could be any one's.
	shared := false
	for _, other := range p.bodies {
		g := p.file.Functions[other]
		shared = shared || other != fn && g.NumLocals > 0 && g.FirstLocal == f.FirstLocal
	}
	for v := range p.definitions(p.file.GlobalDefs) {
		if !shared && v.Offset >= f.FirstLocal {
			locals.add(v, end)
		}
	}
	if locals.parts != nil {
		return locals
	}
	for word, parm := 0, 0; word < int(f.NumLocals); parm++ { // named as the disassembly has them
		v := srcmap.Var{Name: fmt.Sprintf("local%d", word), Type: progs.Float, SourceType: untyped, Offset: f.FirstLocal + int32(word)}
		if parm < int(min(f.NumParms, progs.MaxParms)) && f.ParmSizes[parm] == 3 {
			v.Type, v.SourceType = progs.Vector, ""
		}
		locals.add(v, end)
		word += v.Type.Words()
	}
	return locals
}

// untyped is the type of a word that could be anything.
const untyped = "word"

// sharedGlobals is the number of words that vm.Globals covers.
const sharedGlobals = int32(unsafe.Sizeof(vm.Globals{}) / 4)
