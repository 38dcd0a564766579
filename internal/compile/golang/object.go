package golang

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strconv"

	"golang.org/x/tools/go/types/typeutil"

	"github.com/temblor-engine/temblor/internal/compile/emit"
	"github.com/temblor-engine/temblor/internal/compile/gonames"
	"github.com/temblor-engine/temblor/internal/compile/ir"
)

// object is something that lasts for the level: a package variable, or what a
// slice literal or a &T{} makes.
type object struct {
	name, sourceName string
	typ              types.Type
	pos              token.Pos
	once             bool     // its value is computed once, so need not be constant
	changes          []change // for each leaf
	cells            value    // for each leaf, a constant or a global; nil until it has its value
}

func (o *object) lastChange() change { return slices.Max(append([]change{never}, o.changes...)) }

// member is a part of an object, from one of its leaves on.
type member struct {
	object *object
	offset int
}

// pool is everything that a pointer to one type, or a slice of it, can reach.
// The elements of an array are neighbours in it.
type pool struct {
	typ     types.Type
	members []member       // pointer n is to members[n-1]
	number  map[member]int // the inverse
}

type objects struct {
	all         []*object // but for the engine's
	byVariable  map[*types.Var]*object
	byLiteral   map[ast.Expr]*object
	pools       typeutil.Map
	globalNames map[string]bool
	accessors   map[accessorKey]*ir.Func
	unwritten   []func() // the bodies of accessors, which wait for every object's cells
}

func (c *compiler) declareObjects() {
	c.objects = objects{
		byVariable: map[*types.Var]*object{}, byLiteral: map[ast.Expr]*object{},
		globalNames: map[string]bool{}, accessors: map[accessorKey]*ir.Func{},
	}
	c.declareEngineGlobals()

	// The names that the source asks for have priority.
	names := make([]string, len(c.variables))
	for i, v := range c.variables {
		if names[i] = c.nameDirective(v.doc); names[i] != "" && !c.claimGlobal(names[i], v.Type()) {
			c.errorf(v.Pos(), "there is already a global called %s", names[i])
		}
	}
	for i, v := range c.variables {
		for n := 0; names[i] == ""; n++ {
			if name := alternative(c.qualified(v.Var, v.Name()), v.Pkg(), n); c.claimGlobal(name, v.Type()) {
				names[i] = name
			}
		}
		attempt(func() { c.declareVariable(v, names[i]) })
	}
	for i, lit := range c.literals {
		attempt(func() {
			o := c.newObject("table."+strconv.Itoa(i), lit.typ, lit.syntax.Pos(), never)
			o.once, c.byLiteral[lit.syntax] = lit.once, o
		})
	}
}

func (c *compiler) declareVariable(v variableDecl, name string) {
	o := c.newObject(name, v.Type(), v.Pos(), c.assigned[v.Var])
	o.sourceName, c.byVariable[v.Var] = c.qualified(v.Var, v.Name()), o
	if len(c.state) > 0 && !c.state[v.Var] && o.lastChange() == duringPlay {
		c.msgs.Warnf(c.pos(v.Pos()), "%s changes during play, so native tests need it reset: add &%[1]s to quake.State", v.Name())
	}
	if v.hasValue {
		return
	}
	c.define(o, zeros(c.layoutAt(o.typ, o.pos)), nil)
	if c.holdsEntity(o.typ) && !c.state[v.Var] {
		c.errorf(v.Pos(), "%s would start with a nil entity; give it a value such as quake.World, or pass &%[1]s to quake.State", v.Name())
	}
}

// declareEngineGlobals gives each variable of package quake its QuakeC globals, one to a leaf.
func (c *compiler) declareEngineGlobals() {
	for name := range c.system.Globals {
		c.globalNames[name] = true
	}
	for _, global := range gonames.Globals() {
		v := c.sdk.types.Scope().Lookup(global.Variable()).(*types.Var)
		if c.byVariable[v] == nil {
			c.byVariable[v] = &object{name: "quake." + v.Name(), typ: v.Type(), changes: []change{duringPlay}}
		}
		cell := c.system.Globals[global.QuakeC].Value()
		if v.Name() == "World" {
			cell = ir.Zero(ir.Entity)
		}
		c.byVariable[v].cells = append(c.byVariable[v].cells, cell)
	}
}

func (c *compiler) claimGlobal(name string, t types.Type) bool {
	return claim(c.globalNames, name, c.isVector(t))
}

func (c *compiler) newObject(name string, t types.Type, pos token.Pos, assigned change) *object {
	o := &object{name: name, sourceName: name, typ: t, pos: pos, once: true}
	o.changes = slices.Repeat([]change{assigned}, len(c.layoutAt(t, pos)))
	c.eachTarget(t, 0, false, func(part types.Type, offset int) {
		if when := c.changeVia(part); when != never {
			for i := range c.size(part) {
				o.changes[offset+i] = max(o.changes[offset+i], when)
			}
		}
	})
	c.all = append(c.all, o)
	return o
}

// eachTarget visits the parts of a value that a pointer or a slice can reach: structs and elements.
func (c *compiler) eachTarget(t types.Type, offset int, isElement bool, visit func(types.Type, int)) {
	if isElement || isStruct(t) {
		visit(t, offset)
	}
	switch u := t.Underlying().(type) {
	case *types.Struct:
		for i := range u.NumFields() {
			if isStored(u, i) && !c.isVector(t) {
				c.eachTarget(u.Field(i).Type(), offset, false, visit)
				offset += c.size(u.Field(i).Type())
			}
		}
	case *types.Array:
		for i := range int(u.Len()) {
			c.eachTarget(u.Elem(), offset+i*c.size(u.Elem()), true, visit)
		}
	}
}

// define gives an object its first value. A leaf that is constant and never
// assigned needs no global; b stores those that are not constant.
func (c *compiler) define(o *object, v value, b *ir.Builder) {
	o.cells = make(value, len(v))
	for i, l := range c.layoutAt(o.typ, o.pos) {
		if v[i].IsConst() && o.changes[i] == never {
			o.cells[i] = v[i]
			continue
		}
		global := c.program.NewGlobal(o.name+l.path, l.typ, 0, c.pos(o.pos))
		global.SourceType = typeName(l.goType)
		if o.sourceName != o.name {
			global.SourceName = o.sourceName + l.path
		}
		if o.cells[i] = global.Value(); v[i].IsConst() {
			global.Init = value{v[i]}
		} else {
			b.Move(global.Value(), v[i])
		}
		if global.Saved = o.changes[i] == duringPlay && l.typ != ir.FuncRef; global.Saved && len(global.Name) > maxSavedName {
			c.msgs.Warnf(global.Pos, "saved games will lose %s: engines read only %d characters of a name", global.Name, maxSavedName)
		}
	}
}

// maxSavedName leaves room for a vector's "_x" in the 64 bytes of ED_ParseGlobals.
const maxSavedName = 61

func (c *compiler) poolOf(t types.Type) *pool {
	if p, ok := c.pools.At(t).(*pool); ok {
		return p
	}
	p := &pool{typ: t, number: map[member]int{}}
	for _, o := range c.all {
		c.eachTarget(o.typ, 0, false, func(part types.Type, offset int) {
			if types.Identical(part, t) {
				p.members = append(p.members, member{o, offset})
				if p.number[member{o, offset}] == 0 { // structs of no size share an offset
					p.number[member{o, offset}] = len(p.members)
				}
			}
		})
	}
	c.pools.Set(t, p)
	return p
}

// accessorKey tells apart the functions that read or write a place chosen at run time.
type accessorKey struct {
	object     *object
	pool       *pool
	offsets    string
	size, part int
	isSetter   bool
}

// accessor returns a function that takes the index of one of p's alternatives,
// and returns its leaves or takes new ones.
func (f *body) accessor(p place, leaves []leaf, isSetter bool) ir.Value {
	key := accessorKey{p.object, p.pool, fmt.Sprint(p.offsets), len(leaves), p.part, isSetter}
	if fn := f.accessors[key]; fn != nil {
		return fn.Value()
	}
	// An alternative takes a test, a jump, a return and a move for each leaf, and the first jump passes half of them.
	if n, limit := len(p.alternatives()), 2*(emit.MaxJump-100)/(len(leaves)+3); n > limit {
		f.failf(f.at, "this could be any of %d values of type %s, and the limit is %d; split them between two named types or two arrays", n, typeName(p.typ), limit)
	}
	name := gonames.GetterPrefix
	if isSetter {
		name = gonames.SetterPrefix
	}
	fn := f.newFunc(name+p.describe, f.at)
	if !isSetter && len(leaves) == 1 && p.part == 0 { // a debugger follows pointers through these
		fn.Result = leaves[0].typ
	}
	f.accessors[key] = fn
	f.unwritten = append(f.unwritten, func() { f.newBody(fn, nil, nil).writeAccessor(p, leaves, isSetter) })
	return fn.Value()
}

func (c *compiler) lowerAccessors() {
	for _, write := range c.unwritten {
		write()
	}
}

func (f *body) writeAccessor(p place, leaves []leaf, isSetter bool) {
	index := f.b.Param("index", ir.Float).Value()
	var incoming value
	if isSetter {
		for _, l := range leaves {
			incoming = append(incoming, f.b.Param("", l.typ).Value())
		}
	}
	alternatives := p.alternatives()
	cells := func(i int) value {
		m := alternatives[i]
		return f.narrow(m.object.cells[m.offset:][:len(leaves)], p.part)
	}
	same := func(i, j int) bool {
		if alternatives[i].object == nil || alternatives[j].object == nil {
			return alternatives[i].object == alternatives[j].object
		}
		return slices.Equal(cells(i), cells(j))
	}
	f.search(index, len(alternatives), same, func(i int) {
		switch {
		case alternatives[i].object == nil:
			f.panic("nil pointer dereference")
			f.b.Return()
		case isSetter:
			f.move(cells(i), incoming)
			f.b.Return()
		default:
			f.b.Return(cells(i)...)
		}
	})
}
