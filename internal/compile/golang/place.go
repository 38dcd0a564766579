package golang

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strconv"

	"github.com/temblor-engine/temblor/internal/compile/ir"
)

// place is where a value is: somewhere among the leaves of a root. An index
// that is not constant leaves several offsets, of which choice picks one.
type place struct {
	typ      types.Type
	describe string // names an accessor

	// The root is cells, an object, the fields of an entity, or a member of a pool.
	cells   value // variables, or with an entity, FieldRefs
	object  *object
	entity  ir.Value
	pool    *pool
	pointer ir.Value

	offsets []int
	choice  ir.Value
	part    int // 1 to 3 for a component of the vector that is there

	isBase bool // it is the embedded field of an entity type
}

// temporary returns a place that holds v.
func temporary(t types.Type, v value) place { return place{typ: t, cells: v, offsets: []int{0}} }

// place finds e, and evaluates it if it is not a variable or a part of one.
func (f *body) place(e ast.Expr) place {
	f.at = e.Pos()
	if v := variableNamed(f.info, e); v != nil {
		return f.variable(v)
	}
	switch e := ast.Unparen(e).(type) {
	case *ast.SelectorExpr:
		if sel := f.info.Selections[e]; sel != nil && sel.Kind() == types.FieldVal {
			p := f.place(e.X)
			f.at = e.Sel.Pos()
			return f.follow(p, sel.Index())
		}
	case *ast.IndexExpr:
		if _, ok := objectNamed(f.info, e.X).(*types.Func); ok {
			f.failf(e.Pos(), "a generic function can only be called; wrap the call in a function")
		}
		whole := f.place(e.X)
		i := f.expr(e.Index)[0]
		f.at = e.Pos()
		return f.element(whole, i, true)
	case *ast.StarExpr:
		pointer := f.expr(e.X)[0]
		f.at = e.Pos()
		return f.dereference(f.info.TypeOf(e), pointer)
	}
	return temporary(f.info.TypeOf(e), f.expr(e))
}

func (f *body) variable(v *types.Var) place {
	if o := f.byVariable[v]; o != nil && o.cells != nil {
		return place{typ: v.Type(), describe: o.name, cells: o.cells, object: o, offsets: []int{0}}
	}
	cells, ok := f.locals[v]
	if !ok {
		if !f.failed() {
			f.errorf(f.at, "%s exists only in native runs", v.Name())
		}
		panic(abort{}) // else its declaration was refused
	}
	return temporary(v.Type(), cells)
}

func (f *body) dereference(t types.Type, pointer ir.Value) place {
	f.leavesOf(t)
	return place{typ: t, describe: typeName(t), pool: f.poolOf(t), pointer: pointer, offsets: []int{0}}
}

// follow selects a field of p, then a field of that, and so on.
func (f *body) follow(p place, path []int) place {
	for _, i := range path {
		if f.isEntity(p.typ) {
			p = f.entityField(f.load(p)[0], pointee(p.typ), i)
			continue
		}
		if target := pointee(p.typ); target != nil {
			p = f.dereference(target, f.load(p)[0])
		}
		s := p.typ.Underlying().(*types.Struct)
		if f.isVector(s) {
			p.part = i + 1
		} else {
			f.checkStored(s, i)
			p.offsets = spread(p.offsets, f.offsetOf(s, i), 0, 1)
		}
		p.typ, p.describe = s.Field(i).Type(), p.describe+"."+s.Field(i).Name()
	}
	return p
}

func (f *body) checkStored(s *types.Struct, i int) {
	if !isStored(s, i) {
		f.failf(f.at, "%s is for native code only; remove its `quake:\"-\"` tag, or use it in a file that starts with //go:build !quakego", s.Field(i).Name())
	}
}

func (f *body) entityField(entity ir.Value, owner types.Type, i int) place {
	s := owner.Underlying().(*types.Struct)
	field := s.Field(i)
	if f.isBase(field) {
		p := temporary(field.Type(), value{entity})
		p.isBase = true
		return p
	}
	f.checkStored(s, i)
	f.declareEntityType(owner)
	refs, ok := f.fieldRefs[field]
	if !ok {
		if !f.failed() {
			f.errorf(f.at, "an entity type needs a name; declare it with `type`")
		}
		panic(abort{})
	}
	return place{typ: field.Type(), entity: entity, cells: refs, offsets: []int{0}}
}

// element selects element i of an array or a slice.
func (f *body) element(p place, i ir.Value, check bool) place {
	switch t := p.typ.Underlying().(type) {
	case *types.Slice:
		slice := f.load(p)
		if check {
			f.checkIndex(i, ir.Lt, slice[1])
		}
		return f.dereference(t.Elem(), f.b.Binary(ir.Add, slice[0], i))
	case *types.Array:
		size, n := f.size(t.Elem()), int(t.Len())
		if check {
			f.checkIndex(i, ir.Lt, number(n))
		}
		switch {
		case n == 0: // the check has failed
			return temporary(t.Elem(), f.temps(f.leavesOf(t.Elem())))
		case i.IsConst():
			at := min(max(int(i.Number()), 0), n-1)
			p.offsets, p.describe = spread(p.offsets, at*size, 0, 1), p.describe+"["+strconv.Itoa(at)+"]"
		case len(p.offsets) == 1:
			p.offsets, p.choice, p.describe = spread(p.offsets, 0, size, n), i, p.describe+"[]"
		default:
			p.choice = f.b.Binary(ir.Add, f.b.Binary(ir.Mul, p.choice, number(n)), i)
			p.offsets, p.describe = spread(p.offsets, 0, size, n), p.describe+"[]"
		}
		p.typ = t.Elem()
		return p
	}
	f.leavesOf(p.typ)
	f.failf(f.at, "QuakeGo cannot index a %s; use an array or a slice", typeName(p.typ))
	return p
}

// spread replaces each offset by n of them, a step apart, the first being shift further on.
func spread(offsets []int, shift, step, n int) []int {
	result := make([]int, 0, len(offsets)*n)
	for _, offset := range offsets {
		for i := range n {
			result = append(result, offset+shift+i*step)
		}
	}
	return result
}

// checkIndex ends the level unless 0 <= i and i is below limit, or with ir.Le, at most that.
func (f *body) checkIndex(i ir.Value, below ir.Op, limit ir.Value) {
	negative := f.b.Binary(ir.Lt, i, number(0))
	bad, good := f.b.NewLabel(), f.b.NewLabel()
	f.jump(negative, true, bad)
	f.jump(f.b.Binary(below, i, limit), true, good)
	f.b.Mark(bad)
	f.panic("index out of range")
	f.b.Mark(good)
}

// alternatives lists where p may be, in the order of its index. Those of a nil pointer have no object.
func (p place) alternatives() []member {
	roots := []member{{p.object, 0}}
	if p.pool != nil {
		roots = append([]member{{}}, p.pool.members...)
	}
	var list []member
	for _, root := range roots {
		for _, offset := range p.offsets {
			list = append(list, member{root.object, root.offset + offset})
		}
	}
	return list
}

func (f *body) index(p place) ir.Value {
	switch {
	case p.pool == nil:
		return p.choice
	case len(p.offsets) == 1:
		return p.pointer
	}
	return f.b.Binary(ir.Add, f.b.Binary(ir.Mul, p.pointer, number(len(p.offsets))), p.choice)
}

// needsAccessor reports whether p is chosen at run time among globals. That
// search may be long, so it is shared; one among locals or fields is inline.
func (p place) needsAccessor() bool { return p.pool != nil || p.object != nil && len(p.offsets) > 1 }

func (f *body) narrow(v value, part int) value {
	if part == 0 {
		return v
	}
	return value{f.program.Component(v[0], part-1)}
}

func (f *body) load(p place) value {
	leaves := f.leavesOf(p.typ)
	if p.needsAccessor() {
		return f.b.Call(f.accessor(p, leaves, false), value{f.index(p)}, machineTypes(leaves)...)
	}
	read := func(i int) value {
		cells := f.narrow(p.cells[p.offsets[i]:][:len(leaves)], p.part)
		if p.entity.Kind != ir.None {
			return f.loadField(p.entity, cells, leaves)
		}
		return cells
	}
	if len(p.offsets) == 1 {
		return read(0)
	}
	result := f.temps(leaves)
	f.choose(p.choice, len(p.offsets), func(i int) { f.move(result, read(i)) })
	return result
}

func (f *body) store(p place, v value) {
	switch {
	case p.isBase:
		f.failf(f.at, "the embedded %s is the entity itself and cannot be assigned; add a named field", typeName(p.typ))
	case p.object != nil && p.object.name == "quake.World":
		f.failf(f.at, "quake.World cannot be assigned; use a variable of your own")
	case p.needsAccessor():
		f.b.Call(f.accessor(p, f.leavesOf(p.typ), true), append(value{f.index(p)}, v...))
		return
	case len(v) > 1:
		v = f.copy(v) // it may be made of the leaves that it replaces
	}
	f.choose(p.choice, len(p.offsets), func(i int) {
		cells := f.narrow(p.cells[p.offsets[i]:][:len(v)], p.part)
		if p.entity.Kind != ir.None {
			f.storeField(p.entity, cells, v)
		} else {
			f.move(cells, v)
		}
	})
}

// fix returns p, safe from later changes to the variables that led to it.
func (f *body) fix(p place) place {
	for _, v := range []*ir.Value{&p.entity, &p.pointer, &p.choice} {
		if v.Kind != ir.None {
			*v = f.b.Copy(*v)
		}
	}
	return p
}

// isAddressable reports whether p is in one of the program's own objects.
func (p place) isAddressable() bool {
	return p.pool != nil || p.object != nil && p.object.pos != token.NoPos
}

// address returns a pointer to p, which is a struct or an element.
func (f *body) address(p place) ir.Value {
	if !p.isAddressable() {
		f.failf(f.at, "a pointer can refer only to the program's package variables; use this %s by value, with value receivers, or move it to a package variable", typeName(p.typ))
	}
	target, alternatives := f.poolOf(p.typ), p.alternatives()
	numbers := make([]int, len(alternatives))
	for i, m := range alternatives {
		numbers[i] = target.number[m]
	}
	if len(numbers) == 1 {
		return number(numbers[0])
	}
	index := f.index(p)
	if slices.Equal(numbers, spread(numbers[:1], 0, 1, len(numbers))) {
		return f.b.Binary(ir.Add, index, number(numbers[0]))
	}
	result := f.b.Temp(ir.Float)
	f.choose(index, len(numbers), func(i int) {
		if numbers[i] == 0 {
			f.panic("nil pointer dereference")
		}
		f.b.Move(result, number(numbers[i]))
	})
	return result
}

// choose runs the code that write makes for index, which is from 0 to n-1.
func (f *body) choose(index ir.Value, n int, write func(int)) {
	if n == 1 {
		write(0)
		return
	}
	done := f.b.NewLabel()
	f.search(index, n, func(int, int) bool { return false }, func(i int) {
		write(i)
		f.b.Goto(done)
	})
	f.b.Mark(done)
}

// search is choose for code that ends in a jump. Neighbours that are the same share theirs.
func (f *body) search(index ir.Value, n int, same func(i, j int) bool, write func(int)) {
	starts := []int{0}
	for i := 1; i < n; i++ {
		if !same(i-1, i) {
			starts = append(starts, i)
		}
	}
	var halve func([]int)
	halve = func(starts []int) {
		if len(starts) == 1 {
			write(starts[0])
			return
		}
		middle, upper := len(starts)/2, f.b.NewLabel()
		f.b.IfNot(f.b.Binary(ir.Lt, index, number(starts[middle])), upper)
		halve(starts[:middle])
		f.b.Mark(upper)
		halve(starts[middle:])
	}
	halve(starts)
}
