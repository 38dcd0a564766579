package golang

import (
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"github.com/temblor-engine/temblor/internal/compile/ir"
)

// maxExact bounds the integers that a float32 holds without gaps.
const maxExact = 1 << 24

// makeCalls makes the calls in some expressions, and evaluates && and ||, from
// left to right, keeping the results for expr. Go fixes the order of only
// those. What remains has no effects, so expr can name variables in place of
// copying them; and the result is the Go compiler's own order.
func (f *body) makeCalls(list ...ast.Expr) {
	for _, root := range list {
		if root == nil {
			continue
		}
		ast.Inspect(root, func(n ast.Node) bool {
			switch e := n.(type) {
			case *ast.FuncLit:
				return false
			case *ast.CallExpr:
				if f.info.Types[e].Value != nil {
					return false
				}
				if !f.info.Types[e.Fun].IsType() {
					f.made[e] = f.call(e)
					return false
				}
			case *ast.BinaryExpr:
				if isLogical(e) && f.info.Types[e].Value == nil {
					f.made[e] = value{f.logical(e)}
					return false
				}
			}
			return true
		})
	}
}

// evaluate returns the value of a whole expression.
func (f *body) evaluate(e ast.Expr) value {
	f.makeCalls(e)
	return f.expr(e)
}

// expr returns the value of an expression whose calls have been made.
func (f *body) expr(e ast.Expr) value {
	if v, ok := f.made[e]; ok {
		return v
	}
	f.at = e.Pos()
	tv := f.info.Types[e]
	if tv.Value != nil {
		return value{f.constant(tv)}
	}
	if fn, ok := objectNamed(f.info, e).(*types.Func); ok {
		return f.reference(fn, tv.Type)
	}
	switch e := e.(type) {
	case *ast.ParenExpr:
		return f.expr(e.X)
	case *ast.SelectorExpr:
		if sel := f.info.Selections[e]; sel != nil && sel.Kind() == types.MethodVal {
			return f.methodValue(e, sel)
		} else if sel != nil && sel.Kind() == types.MethodExpr {
			return f.methodExpression(sel)
		}
		return f.load(f.place(e))
	case *ast.Ident, *ast.StarExpr, *ast.IndexExpr:
		return f.load(f.place(e))
	case *ast.UnaryExpr:
		return value{f.unary(e)}
	case *ast.BinaryExpr:
		return value{f.binary(e)}
	case *ast.CallExpr:
		return f.conversion(e.Args[0], tv.Type)
	case *ast.CompositeLit:
		return f.compositeLiteral(e)
	case *ast.FuncLit:
		return f.functionLiteral(e)
	case *ast.SliceExpr:
		return f.slice(e)
	case *ast.TypeAssertExpr:
		f.failf(e.Pos(), "QuakeGo has no type assertions; to see an entity as another type, use quake.As")
	}
	f.failf(e.Pos(), "QuakeGo has no generic functions; write one for each type")
	return nil
}

// exprAs is expr for a value that is assigned to a t, if t is not nil.
func (f *body) exprAs(e ast.Expr, t types.Type) value {
	if t == nil {
		return f.expr(e)
	}
	leaves := f.layoutAt(t, e.Pos())
	if !f.info.Types[e].IsNil() {
		return f.expr(e)
	}
	if f.isEntity(t) {
		f.failf(e.Pos(), "an entity is never nil; use quake.World for none")
	}
	return zeros(leaves)
}

// values returns a value for each target, from as many expressions or from one call.
func (f *body) values(list []ast.Expr, targets []types.Type) []value {
	if tuple, ok := f.info.TypeOf(list[0]).(*types.Tuple); ok {
		all := f.expr(list[0])
		var values []value
		for i := range tuple.Len() {
			if targets[i] != nil {
				f.layoutAt(targets[i], list[0].Pos())
			}
			n := f.size(tuple.At(i).Type())
			values, all = append(values, all[:n]), all[n:]
		}
		return values
	}
	values := make([]value, len(list))
	for i, e := range list {
		values[i] = f.exprAs(e, targets[i])
	}
	return values
}

func (f *body) constant(tv types.TypeAndValue) ir.Value {
	f.leavesOf(tv.Type)
	switch tv.Value.Kind() {
	case constant.Bool:
		return ir.Bool(constant.BoolVal(tv.Value))
	case constant.String:
		text := constant.StringVal(tv.Value)
		if strings.Contains(text, "\x00") {
			f.failf(f.at, `the engine ends a string at \x00; leave that byte out`)
		}
		if text == "" {
			return ir.Zero(ir.String)
		}
		return f.program.String(text)
	}
	if is(tv.Type, types.IsInteger) {
		if n, ok := constant.Int64Val(constant.ToInt(tv.Value)); !ok || n < -maxExact || n > maxExact {
			f.failf(f.at, "%s is outside ±%d, where integers are exact; use a float32, or to clear bits, &^", tv.Value, maxExact)
		}
	}
	x, _ := constant.Float32Val(constant.ToFloat(tv.Value))
	if x == 0 {
		return number(0) // a constant is never -0
	}
	return ir.Number(x)
}

func (f *body) conversion(e ast.Expr, to types.Type) value {
	v, from := f.exprAs(e, to), f.info.TypeOf(e)
	switch {
	case f.info.Types[e].IsNil():
	case is(to, types.IsInteger) && is(from, types.IsFloat):
		return value{f.wrap(to, f.truncate(v[0]))}
	case is(to, types.IsInteger):
		return value{f.wrap(to, v[0])}
	case is(to, types.IsFloat), types.Identical(to.Underlying(), from.Underlying()):
	case isStruct(to) && slices.EqualFunc(f.leavesOf(to), f.leavesOf(from), func(a, b leaf) bool { return a.path == b.path }):
	case is(to, types.IsString) && is(from, types.IsString), is(to, types.IsBoolean):
	case f.isEntity(to):
		f.failf(e.Pos(), "QuakeGo cannot convert one entity type to another; use quake.As")
	case is(to, types.IsString):
		f.failf(e.Pos(), "QuakeGo cannot make strings at run time; use quake.Ftos, or a table of strings")
	default:
		f.failf(e.Pos(), "QuakeGo cannot convert a %s to a %s; copy the parts that you need", typeName(from), typeName(to))
	}
	return v
}

func (f *body) compositeLiteral(lit *ast.CompositeLit) value {
	t := f.info.TypeOf(lit)
	f.leavesOf(t)
	switch u := t.Underlying().(type) {
	case *types.Pointer:
		return value{f.newStruct(lit, lit, u.Elem())}
	case *types.Struct:
		return f.structLiteral(lit, t)
	case *types.Array:
		return f.arrayLiteral(lit, u)
	}
	o := f.literalObject(lit)
	return f.table(o, f.arrayLiteral(lit, o.typ.(*types.Array)))
}

func (f *body) structLiteral(lit *ast.CompositeLit, t types.Type) value {
	s := t.Underlying().(*types.Struct)
	fields := make([]value, s.NumFields())
	for i, element := range lit.Elts {
		if pair, ok := element.(*ast.KeyValueExpr); ok {
			element = pair.Value
			for i = 0; s.Field(i).Name() != pair.Key.(*ast.Ident).Name; {
				i++
			}
		}
		f.at = element.Pos()
		if s.Field(i).Name() != "_" {
			f.checkStored(s, i)
		}
		fields[i] = f.exprAs(element, s.Field(i).Type())
	}
	for i := range fields {
		if !isStored(s, i) {
			fields[i] = nil
		} else if fields[i] == nil {
			fields[i] = f.omitted(lit, s.Field(i).Type(), s.Field(i).Name())
		}
	}
	if f.isVector(t) {
		return value{f.b.MakeVector(fields[0][0], fields[1][0], fields[2][0])}
	}
	return slices.Concat(fields...)
}

func (f *body) arrayLiteral(lit *ast.CompositeLit, t *types.Array) value {
	elements := make([]value, t.Len())
	indices, _ := elementIndices(f.info, lit)
	for i, element := range lit.Elts {
		if pair, ok := element.(*ast.KeyValueExpr); ok {
			element = pair.Value
		}
		elements[indices[i]] = f.exprAs(element, t.Elem())
	}
	for i := range elements {
		if elements[i] == nil {
			elements[i] = f.omitted(lit, t.Elem(), "every element")
		}
	}
	return slices.Concat(elements...)
}

func (f *body) omitted(lit *ast.CompositeLit, t types.Type, what string) value {
	if f.holdsEntity(t) {
		f.failf(lit.Pos(), "this literal would hold a nil entity; give %s a value, with quake.World for none", what)
	}
	return zeros(f.layoutAt(t, lit.Pos()))
}

// literalObject returns the object that the survey found e to make.
func (f *body) literalObject(e ast.Expr) *object {
	o := f.byLiteral[e]
	if o == nil {
		panic(abort{}) // its type was refused
	}
	return o
}

// newStruct lowers e, which is &lit.
func (f *body) newStruct(e ast.Expr, lit *ast.CompositeLit, t types.Type) ir.Value {
	o := f.literalObject(e)
	if !o.once {
		f.failf(e.Pos(), "QuakeGo cannot allocate; use a %s by value, or point to a package variable", typeName(t))
	}
	f.define(o, f.structLiteral(lit, t), f.b)
	return number(f.poolOf(t).number[member{o, 0}])
}

// table gives the array o its elements, and returns a slice of them.
func (f *body) table(o *object, elements value) value {
	t := o.typ.(*types.Array)
	switch {
	case o.once:
	case !elements.isConst():
		f.failf(o.pos, "QuakeGo cannot allocate, so these elements must be constants; use an array, as in [...]%s{a, b}, or separate parameters", typeName(t.Elem()))
	case o.lastChange() != never:
		f.failf(o.pos, "every call would share this []%s, and the program assigns through such slices or pointers; use an array, or a package variable", typeName(t.Elem()))
	}
	f.define(o, elements, f.b)
	// An empty slice points at nothing, but is not nil.
	return value{number(max(1, f.poolOf(t.Elem()).number[member{o, 0}])), number(int(t.Len()))}
}

func (f *body) slice(e *ast.SliceExpr) value {
	if e.Slice3 {
		f.failf(e.Pos(), "a QuakeGo slice has no capacity; leave out the third index")
	}
	var start, length ir.Value
	switch p := f.place(e.X); t := p.typ.Underlying().(type) {
	case *types.Slice:
		v := f.load(p)
		start, length = v[0], v[1]
	case *types.Array:
		if !p.isAddressable() {
			f.failf(e.Pos(), "a slice can refer only to the program's package variables; use the array itself, or move it to a package variable")
		}
		if start, length = number(1), number(int(t.Len())); t.Len() > 0 {
			start = f.address(f.element(p, number(0), false))
		}
	default:
		f.failf(e.Pos(), "QuakeGo cannot slice a %s; use a table of strings", typeName(p.typ))
	}
	if e.High != nil {
		high := f.expr(e.High)[0]
		f.checkIndex(high, ir.Le, length)
		length = high
	}
	if e.Low != nil {
		low := f.expr(e.Low)[0]
		f.checkIndex(low, ir.Le, length)
		start, length = f.b.Binary(ir.Add, start, low), f.b.Binary(ir.Sub, length, low)
	}
	return value{start, length}
}

func isLogical(e *ast.BinaryExpr) bool { return e.Op == token.LAND || e.Op == token.LOR }
