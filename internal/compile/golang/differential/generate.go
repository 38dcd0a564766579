package differential

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"

	"github.com/temblor-engine/temblor/sdk/quake"
)

// A generated program means one thing in Go, and stays inside QuakeGo's limits:
//
//   - Stored integers lie within ±maxStored, and each expression knows its bound.
//   - Only pure functions, which may write output but assign nothing outside
//     themselves, are called within expressions, where Go leaves the order open.
//   - Pointers, slices and functions are never nil or empty.
//   - Everything refers only to what came before, and function values only to
//     functions that call none, so every program ends.
const (
	maxStored = 4096
	maxExact  = 1 << 24
	maxCost   = 400 // statements that one call may run, roughly
)

type kind int

const (
	kindInt kind = iota
	kindNarrow
	kindFloat
	kindBool
	kindString
	kindVector
	kindStruct
	kindArray
	kindEntity
	kindPointer
	kindSlice
	kindFunc // func(int) int
)

type goType struct {
	name     string
	kind     kind
	fields   []variable // of a struct, a vector or an entity type
	element  *goType    // of an array, a pointer or a slice
	length   int
	size     int    // in leaves
	needsSet bool   // its zero value must not be used
	show     string // the function that writes one
}

type variable struct {
	name     string
	typ      *goType
	isGlobal bool
	readOnly bool
}

type function struct {
	name            string
	receiver        *goType
	params, results []*goType
	isPure, isLeaf  bool // a leaf calls no function value and runs no frame
	isRecursive     bool // its first parameter is the depth left
	cost            int
}

type generator struct {
	*rand.Rand
	out    strings.Builder
	prefix string
	serial int

	types                                             []*goType
	integer, narrow, float, boolean, text, vec, unary *goType
	entities                                          []*goType // *quake.Entity first; each embeds the one before
	scope                                             []variable
	functions                                         []*function

	current *function // nil in an initialiser
	weight  int       // how often the code being written runs in one call
	loops   []string  // the labels of the loops around it
}

// Generate returns the program for a seed.
func Generate(seed uint64) Program {
	g := &generator{Rand: rand.New(rand.NewPCG(seed, 0)), prefix: fmt.Sprintf("p%d", seed)}
	g.basicTypes()
	for range 2 + g.IntN(3) {
		g.compositeType()
	}
	g.entityTypes()
	for range 3 {
		g.global(pick(g, g.types))
	}
	for _, t := range []*goType{nil, g.entities[1+g.IntN(2)]} {
		g.function(&function{receiver: t, params: []*goType{g.integer}, results: []*goType{g.integer}, isPure: true, isLeaf: true})
	}
	g.function(&function{receiver: pick(g, g.entities[1:]), isLeaf: true})
	for range 2 {
		g.global(pick(g, g.types))
	}
	for range 2 + g.IntN(3) {
		g.function(g.signature())
	}
	g.main()
	return Program{g.prefix, g.out.String()}
}

func pick[T any](g *generator, list []T) T { return list[g.IntN(len(list))] }

func (g *generator) oneIn(n int) bool { return g.IntN(n) == 0 }

func (g *generator) choice(options ...string) string { return pick(g, options) }

func (g *generator) printf(format string, args ...any) { fmt.Fprintf(&g.out, format+"\n", args...) }

func (g *generator) name(stem string) string {
	g.serial++
	return fmt.Sprintf("%s%d", stem, g.serial)
}

func (g *generator) topName(stem string) string { return g.name(g.prefix + stem) }

// add makes t available, with a function that writes x, a t, by the statements given.
func (g *generator) add(t goType, show string) *goType {
	t.size = max(t.size, 1)
	if t.show == "" {
		t.show = g.topName("show")
		g.printf("func %s(x %s) { %s }", t.show, t.name, show)
	}
	g.types = append(g.types, &t)
	return &t
}

func (g *generator) basicTypes() {
	g.integer = g.add(goType{name: "int", kind: kindInt, show: "quake.ToAll.Long"}, "")
	g.float = g.add(goType{name: "float32", kind: kindFloat, show: "quake.ToAll.Coord"}, "")
	g.text = g.add(goType{name: "string", kind: kindString, show: "quake.ToAll.String"}, "")
	g.boolean = g.add(goType{name: "bool", kind: kindBool}, "if x { quake.ToAll.Long(1) } else { quake.ToAll.Long(0) }")
	g.vec = g.add(goType{
		name: "quake.Vec3", kind: kindVector, show: "quake.ToAll.Point",
		fields: []variable{{name: "X", typ: g.float}, {name: "Y", typ: g.float}, {name: "Z", typ: g.float}},
	}, "")
	g.narrow = g.add(goType{name: g.choice("uint8", "int8", "uint16", "int16"), kind: kindNarrow}, "quake.ToAll.Long(int(x))")
	named := g.topName("Enum")
	g.printf("type %s %s", named, g.choice("int", "int32", "int64"))
	g.add(goType{name: named, kind: kindInt}, "quake.ToAll.Long(int(x))")
	g.unary = g.add(goType{name: "func(int) int", kind: kindFunc, size: 2, needsSet: true}, "quake.ToAll.Long(x(3))")
	g.entities = []*goType{g.add(goType{name: "*quake.Entity", kind: kindEntity, needsSet: true, show: "quake.ToAll.Entity"}, "")}
	g.entities[0].fields = []variable{
		{name: "Health", typ: g.float}, {name: "Skin", typ: g.integer}, {name: "Velocity", typ: g.vec},
		{name: "Target", typ: g.text}, {name: "Button0", typ: g.boolean}, {name: "Enemy", typ: g.entities[0]},
	}
	g.printf("func %stoInt(x float32) int { if x > -%d && x < %[2]d { return int(x) }; return 0 }", g.prefix, maxStored)
	for _, t := range g.types[:5] {
		g.global(t)
	}
}

func (g *generator) smallType(limit int) *goType {
	for {
		// The later types are the richer ones.
		if t := g.types[max(g.IntN(len(g.types)), g.IntN(len(g.types)))]; t.size <= limit {
			return t
		}
	}
}

func (g *generator) compositeType() {
	s := goType{name: g.topName("Struct"), kind: kindStruct}
	var declaration, show []string
	for range 1 + g.IntN(3) {
		field := variable{name: g.name("f"), typ: g.smallType(6)}
		if field.typ.kind == kindStruct && !slices.Contains(declaration, field.typ.name) {
			field.name, declaration = field.typ.name, append(declaration, field.typ.name)
		} else {
			declaration = append(declaration, field.name+" "+field.typ.name)
		}
		show = append(show, field.typ.show+"(x."+field.name+")")
		s.fields, s.size, s.needsSet = append(s.fields, field), s.size+field.typ.size, s.needsSet || field.typ.needsSet
	}
	g.printf("type %s struct { %s }", s.name, strings.Join(declaration, "; "))
	t := g.add(s, strings.Join(show, "; "))

	element := t
	if g.oneIn(2) || t.size > 8 {
		element = g.smallType(6)
	}
	n, each := 1+g.IntN(5), "for _, v := range x { "+element.show+"(v) }"
	g.global(g.add(goType{
		name: fmt.Sprintf("[%d]%s", n, element.name), kind: kindArray,
		element: element, length: n, size: n * element.size, needsSet: element.needsSet,
	}, each))
	if g.oneIn(2) {
		g.add(goType{name: "[]" + element.name, kind: kindSlice, element: element, size: 2, needsSet: true}, each)
	}
	if g.oneIn(2) {
		g.global(t)
		g.add(goType{name: "*" + t.name, kind: kindPointer, element: t, needsSet: true}, t.show+"(*x)")
	}
}

func (g *generator) entityTypes() {
	for range 2 {
		base := g.entities[len(g.entities)-1]
		t := goType{name: "*" + g.topName("Thing"), kind: kindEntity, needsSet: true, fields: slices.Clone(base.fields)}
		declaration := []string{base.name}
		if base == g.entities[0] {
			declaration = append(declaration, hideUnusedMethods())
		}
		for range 1 + g.IntN(3) {
			field := variable{name: g.name(g.choice("f", "F")), typ: g.smallType(12)}
			t.fields, declaration = append(t.fields, field), append(declaration, field.name+" "+field.typ.name)
		}
		g.printf("type %s struct { %s }", t.name[1:], strings.Join(declaration, "; "))
		g.entities = append(g.entities, g.add(t, "quake.ToAll.Entity(x.Entity)"))
	}
}

// hideUnusedMethods declares fields that shadow methods of quake.Entity. Go
// writes four wrappers for each promoted method, which would be most of the native build.
func hideUnusedMethods() string {
	var names []string
	for method := range reflect.TypeFor[*quake.Entity]().Methods() {
		if method.Name != "Animate" {
			names = append(names, method.Name)
		}
	}
	return strings.Join(names, ", ") + " struct{} `quake:\"-\"`"
}

func (g *generator) global(t *goType) {
	v := variable{name: g.topName("g"), typ: t, isGlobal: true, readOnly: g.oneIn(4)}
	switch {
	case !t.needsSet && g.oneIn(5):
		g.printf("var %s %s", v.name, t.name)
	case g.oneIn(4):
		g.printf("var %s %s = %s", v.name, t.name, g.expr(t, 2))
	default:
		g.printf("var %s %s = %s", v.name, t.name, g.literal(t, 0))
	}
	g.scope = append(g.scope, v)
}

func (g *generator) signature() *function {
	fn := &function{isPure: g.oneIn(2), isRecursive: g.oneIn(4)}
	if fn.isRecursive {
		fn.params = []*goType{g.integer}
	} else if t := pick(g, g.types); t.kind == kindStruct || t.kind == kindPointer || t.kind == kindEntity && t != g.entities[0] {
		fn.receiver = t
	}
	for range g.IntN(4) * (1 + g.IntN(3)) {
		fn.params = append(fn.params, pick(g, g.types))
	}
	for range g.IntN(4) {
		fn.results = append(fn.results, pick(g, g.types))
	}
	return fn
}

func (g *generator) function(fn *function) {
	fn.name = g.topName("fn")
	outer := len(g.scope)
	declare := func(t *goType) string {
		g.scope = append(g.scope, variable{name: g.name("a"), typ: t, readOnly: t.kind == kindEntity})
		return g.scope[len(g.scope)-1].name + " " + t.name
	}
	var receiver string
	if fn.receiver != nil {
		receiver = "(" + declare(fn.receiver) + ") "
	}
	var params, results []string
	for _, t := range fn.params {
		params = append(params, declare(t))
	}
	for _, t := range fn.results {
		results = append(results, t.name)
	}
	g.printf("func %s%s(%s) (%s) {", receiver, fn.name, strings.Join(params, ", "), strings.Join(results, ", "))
	g.current, g.weight = fn, 1
	if fn.isRecursive {
		g.scope[outer].readOnly, g.weight = true, 4
		g.statements(1, 1)
		g.printf("if %s > 0 {", g.scope[outer].name)
		g.keepResults(fn, fn.name+"("+g.arguments(fn, g.scope[outer].name+"-1", 1)+")")
		g.printf("}")
	}
	g.statements(1+g.IntN(4), 2)
	g.showFrom(outer)
	g.returnStatement()
	g.printf("}")
	g.scope, g.current, g.functions = g.scope[:outer], nil, append(g.functions, fn)
}

func (g *generator) main() {
	thing := g.entities[2]
	// No entity's field can be read until every one has been set.
	g.printf("func %ssetUp(e %s) {", g.prefix, thing.name)
	for _, field := range thing.fields[len(g.entities[0].fields):] {
		if field.typ.needsSet {
			v := variable{name: g.topName("g"), typ: field.typ, isGlobal: true}
			g.printf("e.%s = %s", field.name, v.name)
			defer func() { g.printf("var %s %s = %s", v.name, v.typ.name, g.literal(v.typ, 0)) }()
		}
	}
	g.printf("}\nfunc init() { quake.Export(%q, %[1]smain) }\nfunc %[1]smain() {", g.prefix)
	outer := len(g.scope)
	g.printf("%ssetUp(quake.As[%s](quake.World))", g.prefix, thing.name[1:])
	for range 2 {
		v := variable{name: g.name("e"), typ: thing, readOnly: true}
		g.printf("%s := quake.As[%s](quake.Spawn()); %ssetUp(%[1]s)", v.name, thing.name[1:], g.prefix)
		g.scope = append(g.scope, v)
	}
	g.current, g.weight = &function{name: "main"}, 1
	g.statements(5+g.IntN(5), 3)
	for _, fn := range g.functions {
		g.keepResults(fn, g.call(fn, 1))
	}
	g.printf("quake.Break()")
	g.showFrom(0)
	for _, e := range g.scope[outer : outer+2] {
		for _, field := range thing.fields {
			g.printf("%s(%s.%s)", field.typ.show, e.name, field.name)
		}
	}
	g.printf("}")
	g.scope, g.current = g.scope[:outer], nil
}
