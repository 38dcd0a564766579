package quakec

import (
	"github.com/temblor-engine/temblor/internal/compile/ir"
	"github.com/temblor-engine/temblor/internal/compile/quakec/ast"
)

// A place is somewhere to read or to assign.
//
// The machine has neither structs nor nested arrays, so a variable is split
// into one array for each leaf of its type: slots[i].guns[j].id is element
// i*len(guns)+j of an array of all the ids. Choosing a member narrows vars, and
// choosing an element extends index.
type place struct {
	typ    *ast.Type
	vars   []*ir.Var
	index  ir.Value   // none outside any array
	values []ir.Value // in place of vars, for what is already computed

	entity ir.Value // if there is one, all the above is a field, and the place is that field of this
	// pointer, if there is one, points to the place.
	pointer ir.Value
	// part, if there is one, chooses a float of the vector that all the above is.
	part ir.Value
}

func leaves(t *ast.Type) int {
	for t.Kind == ast.ArrayKind {
		t = t.Elem
	}
	if t.Kind != ast.StructKind {
		return 1
	}
	n := 0
	for _, m := range t.Members {
		n += leaves(m.Type)
	}
	return n
}

func (p place) member(i int) place {
	firstLeaf, firstValue := 0, 0
	for _, m := range p.typ.Members[:i] {
		firstLeaf, firstValue = firstLeaf+leaves(m.Type), firstValue+m.Type.Scalars()
	}
	if p.typ = p.typ.Members[i].Type; p.values != nil {
		p.values = p.values[firstValue:][:p.typ.Scalars()]
	} else {
		p.vars = p.vars[firstLeaf:]
	}
	return p
}

// element chooses from an array. With a nil builder, every index must be constant.
func (p place) element(b *ir.Builder, i ir.Value) place {
	length := ir.Number(float32(p.typ.Len))
	switch p.typ = p.typ.Elem; {
	case p.values != nil:
		p.values = p.values[int(i.Number())*p.typ.Scalars():][:p.typ.Scalars()]
	case p.index.Kind == ir.None:
		p.index = i
	case p.index.IsConst() && i.IsConst():
		p.index = ir.Number(float32(int(p.index.Number()))*length.Number() + float32(int(i.Number())))
	default:
		whole := b.Binary(ir.BitOr, p.index, ir.Number(0))
		p.index = b.Binary(ir.Add, b.Binary(ir.Mul, whole, length), i)
	}
	return p
}

// eachScalar visits the parts of p in the order of an initial value.
func eachScalar(p place, b *ir.Builder, visit func(place)) {
	switch p.typ.Kind {
	case ast.ArrayKind:
		for i := range p.typ.Len {
			eachScalar(p.element(b, ir.Number(float32(i))), b, visit)
		}
	case ast.StructKind:
		for _, m := range p.typ.Members {
			part := p
			if part.typ = m.Type; p.values != nil {
				part.values, p.values = p.values[:m.Type.Scalars()], p.values[m.Type.Scalars():]
			} else {
				p.vars = p.vars[leaves(m.Type):]
			}
			eachScalar(part, b, visit)
		}
	default:
		visit(p)
	}
}

// scalarTypes appends the machine's type for each part of t.
func scalarTypes(types []ir.Type, t *ast.Type) []ir.Type {
	switch t.Kind {
	case ast.VoidKind:
	case ast.ArrayKind:
		for range t.Len {
			types = scalarTypes(types, t.Elem)
		}
	case ast.StructKind:
		for _, m := range t.Members {
			types = scalarTypes(types, m.Type)
		}
	default:
		types = append(types, machineType(t))
	}
	return types
}

func (l *lowerer) zeros(values []ir.Value, t *ast.Type) []ir.Value {
	l.countParts(t)
	for _, scalar := range scalarTypes(nil, t) {
		values = append(values, ir.Zero(scalar))
	}
	return values
}

// place lowers as much of e as finds where it is.
func (l *lowerer) place(e ast.Expr) place {
	switch e := e.(type) {
	case *ast.Paren:
		return l.place(e.X)
	case *ast.Ident:
		if e.Object != nil && e.Type.Kind != ast.VoidKind {
			return l.variable(e)
		}
	case *ast.Select:
		switch e.Kind {
		case ast.EntityField:
			entity := l.expr(e.X)
			p := l.place(e.Field)
			if p.entity.Kind != ir.None { // a field that is itself held in a field
				p = place{values: l.read(nil, p)}
			}
			p.entity, p.typ = entity, e.Type
			return p
		case ast.StructMember:
			p := l.place(e.X).member(e.Index)
			if part := e.Field.(*ast.Ident).Part; part > 0 {
				p.part = ir.Number(float32(part - 1))
			}
			return p
		case ast.VectorPart:
			p := l.place(e.X)
			p.part = ir.Number(float32(e.Index))
			return p
		}
	case *ast.Index:
		return l.indexed(e)
	case *ast.Unary:
		if e.Op == ast.Mul {
			return place{typ: e.Type, pointer: l.expr(e.X)}
		}
	}
	return place{typ: ast.TypeOf(e), values: l.compute(nil, e)}
}

func (l *lowerer) variable(id *ast.Ident) place {
	o := id.Object
	p := place{typ: o.Type, vars: l.objects[o.ID].vars}
	if p.vars == nil && o.Role != ast.Variable || l.constantDepth > 0 && (o.Role != ast.Variable || !o.IsLocal && o.Spec.Init != nil) {
		// Within an initial value, a global that has one stands for it.
		p.vars, p.values = nil, l.initialValue(o)
	} else if p.vars == nil {
		p.vars = l.newVars(o.Name, o.Type, 0, l.newLocal) // only in a default or a static's value, which is an error
	}
	switch {
	case id.Part == 0:
	case o.Type.Kind == ast.FieldKind && p.values != nil:
		p.values = []ir.Value{l.program.Component(p.values[0], int(id.Part-1))}
	case o.Type.Kind == ast.FieldKind:
		l.messages.Errorf(id.At, "%s is a variable, so its parts have no fields of their own; write e.%s.%c", o.Name, o.Name, "xyz"[id.Part-1])
	default:
		p.part = ir.Number(float32(id.Part - 1))
	}
	return p
}

func (l *lowerer) indexed(e *ast.Index) place {
	p, i := l.place(e.X), l.converted(e.Index, &ast.Type{Kind: ast.FloatKind})
	if p.typ.Kind == ast.VectorKind {
		p.part = i
		return p
	}
	if i.IsConst() && !(i.Number() > -1 && i.Number() < float32(p.typ.Len)) {
		l.messages.Errorf(e.Index.Pos(), "index %v is outside the %d elements", i.Number(), p.typ.Len)
		i = ir.Number(0)
	}
	if p.values != nil && !i.IsConst() {
		spilled := place{typ: p.typ, vars: l.newVars("", p.typ, 0, l.newLocal)}
		l.write(spilled, p.values)
		p.vars, p.values = spilled.vars, nil
	}
	if !i.IsConst() {
		l.needRangeCheck()
	}
	return p.element(l.Builder, i)
}

// needRangeCheck gives the program the engine's error builtin to call for an index out of range.
func (l *lowerer) needRangeCheck() {
	if l.program.OutOfRange != nil {
		return
	}
	const errorBuiltin = 10
	fail := l.program.NewBuiltin("error", errorBuiltin, []ir.Type{ir.String}, l.Pos)
	l.program.OutOfRange = l.program.NewFunc("index_out_of_range", l.Pos)
	b := ir.NewBuilder(l.program, l.program.OutOfRange)
	b.Call(fail.Value(), []ir.Value{l.program.String("an index is outside its array\n")})
}

// own returns what a scalar place's variable holds: for a field of an entity, which field.
func (l *lowerer) own(p place) ir.Value {
	switch {
	case p.values != nil:
		return p.values[0]
	case p.index.Kind == ir.None:
		return p.vars[0].Value()
	case p.index.IsConst():
		return p.vars[0].Value().Element(int(p.index.Number()))
	}
	return l.Index(p.vars[0], p.index)
}

// load reads a place that is no aggregate.
func (l *lowerer) load(p place) ir.Value {
	v := l.own(p)
	if p.entity.Kind != ir.None {
		if p.part.IsConst() && v.IsConst() {
			return l.Load(p.entity, l.program.Component(v, l.partOf(p)), ir.Float)
		}
		v = l.Load(p.entity, v, machineType(p.typ))
	}
	switch {
	case p.part.Kind == ir.None:
		return v
	case p.part.IsConst():
		return l.program.Component(v, l.partOf(p))
	}
	result := l.Temp(ir.Float)
	l.choosePart(p.part, func(i int) { l.Move(result, l.program.Component(v, i)) })
	return result
}

func (l *lowerer) partOf(p place) int { return min(max(int(p.part.Number()), 0), 2) }

// choosePart branches to one of three pieces of code. An index out of range takes the nearest.
func (l *lowerer) choosePart(part ir.Value, use func(i int)) {
	end := l.NewLabel()
	for i := range 2 {
		next := l.NewLabel()
		l.IfNot(l.Binary(ir.Lt, part, ir.Number(float32(i+1))), next)
		use(i)
		l.Goto(end)
		l.Mark(next)
	}
	use(2)
	l.Mark(end)
}

// store assigns to a place that is no aggregate.
func (l *lowerer) store(p place, v ir.Value) {
	isDirect := p.entity.Kind == ir.None && p.pointer.Kind == ir.None && (p.index.Kind == ir.None || p.index.IsConst())
	switch {
	case p.part.IsConst() && isDirect:
		l.Move(l.load(p), v)
	case p.part.IsConst() && p.entity.Kind != ir.None && p.values != nil && p.values[0].IsConst():
		l.Store(p.entity, l.program.Component(p.values[0], l.partOf(p)), v)
	case p.part.Kind != ir.None:
		part := p.part
		p.part = ir.Value{}
		whole := l.Temp(ir.Vector)
		l.Move(whole, l.load(p))
		l.choosePart(part, func(i int) { l.Move(l.program.Component(whole, i), v) })
		l.store(p, whole)
	case p.pointer.Kind != ir.None:
		l.StoreAt(p.pointer, v)
	case p.entity.Kind != ir.None:
		l.Store(p.entity, l.own(p), v)
	case isDirect:
		l.Move(l.own(p), v)
	default:
		l.SetIndex(p.vars[0], p.index, v)
	}
}

// read appends the parts of any place.
func (l *lowerer) read(values []ir.Value, p place) []ir.Value {
	l.countParts(p.typ)
	eachScalar(p, l.Builder, func(part place) { values = append(values, l.load(part)) })
	return values
}

// write assigns the parts of any place.
func (l *lowerer) write(p place, values []ir.Value) {
	if !p.typ.IsAggregate() {
		l.store(p, values[0])
		return
	}
	// The values may be parts of p, and so may its index.
	copies := make([]ir.Value, len(values))
	for i, v := range values {
		copies[i] = l.Copy(v)
	}
	if p.index.Kind != ir.None {
		p.index = l.Copy(p.index)
	}
	eachScalar(p, l.Builder, func(part place) {
		l.store(part, copies[0])
		copies = copies[1:]
	})
	l.checkSize()
}
