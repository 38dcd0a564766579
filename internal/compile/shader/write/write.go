// Package write prints a checked program as WGSL.
//
// The WGSL goes to a browser, or to naga, which compiles some valid forms
// wrongly. So the writer keeps to a small, plain dialect: every variable is a
// var with a value, globals are assigned in the entry point, and there is no
// module-level constant, compound assignment or function that does not end in
// return. It also makes any program safe to run: indices are kept in range and
// loops draw on a fixed allowance.
//
// WGSL's expressions have no effects. An expression that has some becomes
// statements, followed by text for its value.
package write

import (
	"fmt"
	"strings"

	"github.com/temblor-engine/temblor/internal/compile/diag"
	"github.com/temblor-engine/temblor/internal/compile/shader"
	"github.com/temblor-engine/temblor/internal/compile/shader/tree"
)

const (
	// MaxInlined bounds a stage's WGSL, in bytes, with each call replaced by
	// the function's body. That is what a driver has to compile.
	MaxInlined = 1 << 20
	// MaxStorage bounds the numbers in a stage's arrays and structs, likewise. A driver may keep them on a stack.
	MaxStorage = 1 << 14
	maxBraces  = 120 // WGSL promises 127
)

// module is what the two stages share.
type module struct {
	program shader.Program
	decls   strings.Builder
	names   int
	structs map[*tree.Struct]string
	bindings
}

// stage writes the functions that one entry point reaches.
type stage struct {
	*module
	kind     shader.Stage
	vars     map[*tree.Var]value
	funcs    map[*tree.Func]*function
	globals  map[string]string // by what they hold
	tables   map[table]string
	prologue []string // gives the globals their first values
	*function
}

// function is one function's text so far.
type function struct {
	source  *tree.Func
	name    string
	text    strings.Builder
	braces  int
	calls   int // how deep it was first reached
	weight  int // bytes, with calls inlined
	storage int // numbers in arrays and structs, likewise
	done    bool
	places  []place // the left sides of the assignments under way
}

// Program translates p. Like the tree's Builder, it reports an error through tree.Fail.
func Program(p *tree.Program) *shader.Program {
	m := &module{program: shader.Program{Language: p.Language}, structs: map[*tree.Struct]string{}, bindings: newBindings()}
	slots := pack(p.Varyings)
	m.declareVaryings(slots)
	m.newStage(shader.Vertex, p).vertexEntry(p, slots)
	m.newStage(shader.Fragment, p).fragmentEntry(p, slots)
	m.declareBindings()
	m.program.Code = m.decls.String()
	result := m.program // a copy, which keeps nothing else alive
	return &result
}

func (m *module) newStage(kind shader.Stage, p *tree.Program) *stage {
	return &stage{
		module: m, kind: kind, vars: map[*tree.Var]value{}, funcs: map[*tree.Func]*function{},
		globals: map[string]string{}, tables: map[table]string{}, function: &function{source: p.Main[kind], braces: 1},
	}
}

// unique returns a new name that recalls the source's. No keyword ends as it does.
func (m *module) unique(name string) string {
	m.names++
	return fmt.Sprintf("%s_%d", plain(name), m.names)
}

// plain makes the start of a WGSL name out of any text.
func plain(name string) string {
	name = strings.Map(func(r rune) rune {
		if r >= 'a' && r <= 'z' || r >= 'A' && r <= 'Z' || r >= '0' && r <= '9' {
			return r
		}
		return '_'
	}, name[:min(len(name), 40)])
	if name = strings.Trim(name, "_"); name == "" || name[0] <= '9' {
		return "t" + name
	}
	return name
}

func (s *stage) line(parts ...string) {
	before := s.text.Len()
	for range s.braces {
		s.text.WriteString("    ")
	}
	for _, part := range parts {
		s.text.WriteString(part)
	}
	s.text.WriteByte('\n')
	s.weigh(s.text.Len() - before)
}

func (s *stage) weigh(bytes int) {
	s.weight += bytes
	s.checkRoom(0)
}

func (s *stage) reserve(scalars int) {
	if s.storage += scalars; s.storage > MaxStorage {
		tree.Fail(s.source.Pos, "the arrays and structs of %s, with its calls inlined, hold more than %d numbers", s.source.Name, MaxStorage)
	}
}

// hold counts a variable's storage. Smaller ones live in registers, and are bounded by the size of the code.
func (s *stage) hold(t tree.Type) {
	if !t.IsBasic() {
		s.reserve(t.Size().Scalars)
	}
}

// checkRoom fails unless that many more bytes would fit.
func (s *stage) checkRoom(bytes int) {
	if s.weight+bytes > MaxInlined || s.decls.Len() > 4*MaxInlined {
		tree.Fail(s.source.Pos, "%s is too large: with its calls inlined it is over %d bytes of WGSL", s.source.Name, MaxInlined)
	}
}

// nested writes body one level further in.
func (s *stage) nested(pos diag.Pos, body func()) {
	if s.braces++; s.braces > maxBraces {
		tree.Fail(pos, "conditions and loops nest more than %d deep", maxBraces)
	}
	body()
	s.braces--
}

func (m *module) typeName(t tree.Type) string {
	scalar := "i32" // which also stands for a texture, by its number
	switch t.Base {
	case tree.Bool:
		scalar = "bool"
	case tree.Uint:
		scalar = "u32"
	case tree.Float:
		scalar = "f32"
	}
	switch {
	case t.IsArray():
		return fmt.Sprintf("array<%s, %d>", m.typeName(t.Part(0)), t.Parts())
	case t.IsStruct():
		return m.structName(t.Struct)
	case t.IsMatrix():
		return fmt.Sprintf("mat%dx%d<f32>", t.Cols, t.Rows)
	case t.IsVector():
		return "vec" + "01234"[t.Rows:t.Rows+1] + "<" + scalar + ">"
	}
	return scalar
}

func (m *module) structName(s *tree.Struct) string {
	if name, ok := m.structs[s]; ok {
		return name
	}
	fields := make([]string, len(s.Fields))
	for i, f := range s.Fields {
		fields[i] = fieldName(s, i) + ": " + m.typeName(f.Type)
	}
	m.structs[s] = "tb_" + m.unique(s.Name)
	fmt.Fprintf(&m.decls, "struct %s { %s }\n\n", m.structs[s], strings.Join(fields, ", "))
	return m.structs[s]
}

func fieldName(s *tree.Struct, i int) string { return fmt.Sprintf("%s_%d", plain(s.Fields[i].Name), i) }

// global declares a private variable, which the entry point sets to initial.
func (s *stage) global(name, typeName, initial string) string {
	name = "tb_" + s.unique(name)
	fmt.Fprintf(&s.decls, "var<private> %s: %s;\n", name, typeName)
	s.prologue = append(s.prologue, name+" = "+initial+";")
	return name
}

// shared is global for a variable that all uses of one initial value share.
func (s *stage) shared(name, typeName, initial string) string {
	if _, ok := s.globals[initial]; !ok {
		s.globals[initial] = s.global(name, typeName, initial)
	}
	return s.globals[initial]
}
