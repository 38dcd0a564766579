package quakec

import (
	"math"

	"github.com/temblor-engine/temblor/internal/compile/ir"
	"github.com/temblor-engine/temblor/internal/compile/quakec/ast"
)

// expr lowers an expression that has one value. That of a variable is the variable itself, and so is read late.
func (l *lowerer) expr(e ast.Expr) ir.Value {
	switch e := e.(type) {
	case *ast.Number:
		return ir.Number(e.Value)
	case *ast.String:
		return l.program.String(e.Value)
	case *ast.Vector:
		return l.program.Vector(e.Value)
	case *ast.Paren:
		return l.expr(e.X)
	case *ast.List:
		parts := [3]ir.Value{2: ir.Number(0)}
		for i, part := range e.Elems {
			parts[i] = l.converted(part, &ast.Type{Kind: ast.FloatKind})
		}
		return l.MakeVector(parts[0], parts[1], parts[2])
	case *ast.Ident:
		if e.Object == nil {
			return ir.Number(0) // __NULL__
		}
	case *ast.Select:
		if e.Kind == ast.ArrayLength {
			return ir.Number(float32(ast.TypeOf(e.X).Len))
		}
	case *ast.Unary:
		return l.unary(e)
	case *ast.Binary:
		if e.Op != ast.Comma {
			return l.binary(e)
		}
	case *ast.Cast:
		if to, ok := e.To.(*ast.Ident); ok && to.Name == "int" && e.Type.Kind == ast.FloatKind {
			return l.Binary(ir.BitOr, l.expr(e.X), ir.Number(0))
		}
		return l.converted(e.X, e.Type)
	}
	return l.load(l.place(e))
}

// values appends the value of any expression: none, one, or all the parts of an aggregate.
func (l *lowerer) values(values []ir.Value, e ast.Expr) []ir.Value {
	switch t := ast.TypeOf(e); {
	case t.Kind == ast.VoidKind:
		l.compute(nil, ast.Unparen(e))
		return values
	case t.IsAggregate():
		return l.read(values, l.place(e))
	}
	return append(values, l.expr(e))
}

// compute is values for an expression that is no place.
func (l *lowerer) compute(values []ir.Value, e ast.Expr) []ir.Value {
	switch e := e.(type) {
	case *ast.Call:
		return l.call(e)
	case *ast.Assign:
		return l.assign(values, e)
	case *ast.Ternary:
		return l.ternary(values, e)
	case *ast.Binary:
		if e.Op == ast.Comma {
			l.values(nil, e.X)
			return l.values(values, e.Y)
		}
	case *ast.Cast:
		if e.Type.Kind == ast.VoidKind {
			l.values(nil, e.X)
		} else if e.Type.IsAggregate() {
			return l.initializer(values, e.X, e.Type)
		}
	}
	if ast.TypeOf(e).Kind == ast.VoidKind {
		return values
	}
	return append(values, l.expr(e))
}

// converted lowers an expression that fits t into a t.
func (l *lowerer) converted(e ast.Expr, t *ast.Type) ir.Value {
	v, from, want := l.expr(e), ast.TypeOf(e).Kind, machineType(t)
	switch {
	case t.Kind == ast.IntKind && from == ast.FloatKind && v.IsConst():
		return ir.Number(math.Float32frombits(uint32(int64(v.Number()))))
	case t.Kind == ast.IntKind && from == ast.FloatKind:
		return l.callHelper(l.info.FloatToInt, e, v)
	case t.Kind == ast.FloatKind && from == ast.IntKind:
		return l.callHelper(l.info.IntToFloat, e, v)
	case v.Type == want:
		return v
	case from != ast.VariantKind && t.Kind != ast.VariantKind || v == ir.Zero(v.Type):
		return ir.Zero(want)
	}
	words := l.Temp(ir.Vector)
	l.Move(words, ir.Zero(ir.Vector))
	l.Move(words.As(v.Type), v)
	return words.As(want)
}

// callHelper calls a function of the program's that does for the machine what it cannot.
func (l *lowerer) callHelper(helper *ast.Object, e ast.Node, args ...ir.Value) ir.Value {
	if helper == nil {
		l.messages.Errorf(e.Pos(), "the machine has no integers, so this needs the builtins itof and ftoi")
		return args[0]
	}
	return l.Call(l.objects[helper.ID].fn.Value(), args, ir.Float)[0]
}

// number is expr, but makes a float of an int.
func (l *lowerer) number(e ast.Expr) ir.Value {
	v := l.expr(e)
	if ast.TypeOf(e).Kind == ast.IntKind {
		return l.callHelper(l.info.IntToFloat, e, v)
	}
	return v
}

// initializer appends the parts of a t from an expression or a list. What a list leaves out is zero.
func (l *lowerer) initializer(values []ir.Value, e ast.Expr, t *ast.Type) []ir.Value {
	list, isList := e.(*ast.List)
	switch {
	case isList && !list.IsVector:
	case !t.IsAggregate():
		return append(values, l.converted(e, t))
	case ast.TypeOf(e).Kind == ast.NullKind:
		return l.zeros(values, t)
	default:
		return l.values(values, e)
	}
	first := len(values)
	for i, elem := range list.Elems {
		elemType := t
		switch t.Kind {
		case ast.ArrayKind:
			elemType = t.Elem
		case ast.StructKind:
			elemType = t.Members[i].Type
		}
		values = l.initializer(values, elem, elemType)
	}
	if given := len(values) - first; given < t.Scalars() {
		values = append(values, l.zeros(nil, t)[given:]...)
	}
	return values
}

func (l *lowerer) unary(e *ast.Unary) ir.Value {
	if e.Op == ast.BitAnd {
		p := l.place(e.X)
		return l.Address(p.entity, l.own(p))
	}
	switch x := l.expr(e.X); e.Op {
	case ast.Not:
		if ast.TypeOf(e.X).Kind == ast.IntKind {
			x = l.asWord(x)
		}
		return l.Not(x)
	case ast.BitNot:
		return l.Binary(ir.Sub, ir.Number(-1), x)
	case ast.Sub:
		return l.Binary(ir.Sub, ir.Zero(x.Type), x)
	default:
		return x
	}
}

// asWord returns an int in a type that the machine compares by its bits.
func (l *lowerer) asWord(v ir.Value) ir.Value {
	word := l.Temp(ir.Float)
	l.Move(word, v)
	return word.As(ir.FuncRef)
}

func (l *lowerer) binary(e *ast.Binary) ir.Value {
	switch x, y := ast.TypeOf(e.X), ast.TypeOf(e.Y); {
	case e.Op == ast.And || e.Op == ast.Or:
		return l.logic(e)
	case l.info.IntToFloat != nil && (x.Kind == ast.IntKind && y.Kind == ast.FloatKind || x.Kind == ast.FloatKind && y.Kind == ast.IntKind):
	case e.Op == ast.Eq || e.Op == ast.Ne:
		// Of two types, one is the 0 or the __NULL__ that stands for the other's zero.
		if x.Kind == ast.NullKind || x.Kind == ast.FloatKind && y.Kind != ast.NullKind {
			x = y
		}
		a, b := l.converted(e.X, x), l.converted(e.Y, x)
		if x.Kind == ast.IntKind {
			a, b = l.asWord(a), l.asWord(b)
		}
		return l.operate(e, a, b)
	}
	x := l.number(e.X)
	return l.operate(e, x, l.number(e.Y))
}

// operate applies an operator from Mul to Ge.
func (l *lowerer) operate(e *ast.Binary, x, y ir.Value) ir.Value {
	if e.Func != nil {
		if e.Op == ast.ShiftRight {
			y = l.Binary(ir.Sub, ir.Number(0), y)
		}
		return l.callHelper(e.Func, e, x, y)
	}
	if x.Type == ir.Vector && e.Op >= ast.BitAnd && e.Op <= ast.BitClear {
		part := func(i int) ir.Value { return l.operate(e, l.program.Component(x, i), l.program.Component(y, i)) }
		return l.MakeVector(part(0), part(1), part(2))
	}
	switch e.Op {
	case ast.Div:
		if x.Type == ir.Vector {
			return l.Binary(ir.Mul, x, l.Binary(ir.Div, ir.Number(1), y))
		}
	case ast.Mod:
		quotient := l.Binary(ir.Div, x, y)
		return l.Binary(ir.Sub, x, l.Binary(ir.Mul, y, l.Binary(ir.BitOr, quotient, quotient)))
	case ast.BitXor:
		return l.Binary(ir.Sub, l.Binary(ir.BitOr, x, y), l.Binary(ir.BitAnd, x, y))
	case ast.BitClear:
		return l.Binary(ir.Sub, x, l.Binary(ir.BitAnd, x, y))
	case ast.ShiftLeft:
		return l.Binary(ir.Mul, l.Binary(ir.BitOr, x, x), l.powerOfTwo(y))
	case ast.ShiftRight:
		// Clearing the bits that fall off first makes the division exact, and round down.
		power := l.powerOfTwo(y)
		return l.Binary(ir.Div, l.Binary(ir.BitAnd, x, l.Binary(ir.Sub, ir.Number(0), power)), power)
	}
	op := [...]ir.Op{ast.Mul: ir.Mul, ast.Div: ir.Div, ast.BitAnd: ir.BitAnd, ast.BitOr: ir.BitOr, ast.Add: ir.Add, ast.Sub: ir.Sub,
		ast.Eq: ir.Eq, ast.Ne: ir.Ne, ast.Lt: ir.Lt, ast.Le: ir.Le, ast.Gt: ir.Gt, ast.Ge: ir.Ge}[e.Op]
	return l.Binary(op, x, y)
}

// powerOfTwo returns 2 to the low five bits of n, as a product with a factor for each bit.
func (l *lowerer) powerOfTwo(n ir.Value) ir.Value {
	power := ir.Number(1)
	for bit := 1; bit <= 16; bit *= 2 {
		step := ir.Number(float32(int(1)<<bit-1) / float32(bit))
		factor := l.Binary(ir.Add, l.Binary(ir.Mul, l.Binary(ir.BitAnd, n, ir.Number(float32(bit))), step), ir.Number(1))
		power = l.Binary(ir.Mul, power, factor)
	}
	return power
}

// assign finds the place, then computes the right side, and only then reads the place, as fteqcc does.
func (l *lowerer) assign(values []ir.Value, e *ast.Assign) []ir.Value {
	p := l.place(e.X)
	if e.Op == ast.NoOp {
		first := len(values)
		values = l.initializer(values, e.Y, e.Type)
		l.write(p, values[first:])
		return values
	}
	y := l.number(e.Y)
	old := l.load(p)
	if e.IsPostfix {
		old = l.Copy(old)
	}
	result := l.operate(&e.Binary, old, y)
	if l.store(p, result); e.IsPostfix {
		result = old
	}
	return append(values, result)
}

func (l *lowerer) randomRange(random ir.Value, bounds []ast.Expr, float *ast.Type) ir.Value {
	first := l.converted(bounds[0], float)
	if len(bounds) == 1 {
		return l.Binary(ir.Mul, l.Call(random, nil, ir.Float)[0], first)
	}
	span := l.Binary(ir.Sub, l.converted(bounds[1], float), first)
	return l.Binary(ir.Add, l.Binary(ir.Mul, l.Call(random, nil, ir.Float)[0], span), first)
}

func (l *lowerer) call(e *ast.Call) []ir.Value {
	if e.Form == ast.Autocvar {
		return []ir.Value{l.expr(e.Args[0])}
	}
	t, fn := ast.TypeOf(e.Func), l.expr(e.Func)
	if e.Form == ast.RandomRange {
		return []ir.Value{l.randomRange(fn, e.Args, t.Elem)}
	}
	isBuiltin := fn.IsConst() && fn.Index != 0 && l.program.Func(fn).IsBuiltin
	var few [8]ir.Value
	args := few[:0]
	for i, arg := range e.Args {
		if i < len(t.Members) && t.Members[i].Type.Kind != ast.VariantKind {
			args = l.initializer(args, arg, t.Members[i].Type)
		} else {
			args = append(args, l.expr(arg))
		}
	}
	for _, p := range t.Members[min(len(e.Args), len(t.Members)):] {
		if p.Spec.Init != nil {
			args = append(args, l.constant(p.Spec.Init, p.Type, p)...)
		} else if p.Modifiers&ast.Optional != 0 && !isBuiltin { // a builtin counts its arguments, but QuakeC cannot
			args = l.zeros(args, p.Type)
		} else {
			break
		}
	}
	// Of a statement over several lines, a stack trace should name the one with the call.
	statement := l.Pos
	l.Pos = e.At
	var oneResult [1]ir.Type
	results := l.Call(fn, args, scalarTypes(oneResult[:0], t.Elem)...)
	l.Pos = statement
	l.checkSize()
	return results
}
