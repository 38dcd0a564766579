package wgsl

import (
	"fmt"
	"slices"

	"github.com/temblor-engine/temblor/internal/compile/shader/tree"
)

// arguments reads a bracketed list. Errors are then at the name in front of it.
func (p *parser) arguments() (args []operand) {
	pos := p.Pos
	p.Expect("(")
	p.list(")", func() { args = append(args, p.expression()) })
	p.Pos = pos
	return args
}

func (p *parser) values() (values []*tree.Expr) {
	for _, x := range p.arguments() {
		values = append(values, p.value(x))
	}
	return values
}

func (p *parser) call(f *function) *tree.Expr {
	args := p.arguments()
	if len(args) != len(f.Params) {
		p.Fail("%s takes %d arguments, not %d", f.Name, len(f.Params), len(args))
	}
	if slices.Contains(p.entries[:], f) {
		p.Fail("%s is an entry point, and cannot be called", f.Name)
	}
	values := make([]*tree.Expr, len(args))
	for i, param := range f.Params {
		what := fmt.Sprintf("argument %d of %s", i+1, f.Name)
		if args[i].pointer != param.Out || param.Out && args[i].Root().Storage != tree.Local {
			p.Fail("%s must be a pointer to a function's var if, and only if, the parameter is", what)
		}
		values[i] = p.as(args[i].Expr, param.Type, what)
	}
	return p.Call(f.Func, values...)
}

func (p *parser) bitcast() *tree.Expr {
	p.Expect("<")
	t := p.plainType()
	p.closeTemplate()
	args := p.values()
	if len(args) != 1 || !t.IsFlat() || !t.Base.IsNumber() || !args[0].Type.Base.IsNumber() || args[0].Type.Of(t.Base) != t {
		p.Fail("there is no bitcast<%s>(%s)", typeName(t), typeNames(args))
	}
	if args[0].Type.Base == tree.AbstractInt && slices.Min(args[0].Value) >= 0 {
		return p.Bitcast(p.as(args[0], t.Of(tree.Uint), ""), t.Base)
	}
	return p.Bitcast(p.concrete(args[0]), t.Base)
}

func (p *parser) constructor(t tree.Type) *tree.Expr {
	args := p.values()
	if t.Base == tree.Void {
		t = p.infer(t, args)
	}
	part := func(t tree.Type) func(i int) *tree.Expr {
		return func(i int) *tree.Expr { return p.as(args[i], t, fmt.Sprint("argument ", i+1)) }
	}
	switch {
	case t.IsOpaque():
	case len(args) == 0:
		return p.Constant(t, 0)
	case len(args) == 1 && t.IsFlat() && args[0].Type.Of(t.Base) == t:
		return p.Convert(args[0], t.Base)
	case len(args) == 1 && t.IsMatrix():
		return part(t)(0)
	case t.IsVector():
		return p.vector(t, args)
	case t.IsMatrix() && len(args) == t.Size().Scalars:
		return p.Make(t, func(c int) *tree.Expr { return p.vector(t.Part(c), args[c*t.Rows:][:t.Rows]) })
	case !t.IsScalar() && len(args) == t.Parts():
		return p.Make(t, func(i int) *tree.Expr { return part(t.Part(i))(i) })
	}
	p.Fail("a %s cannot be made of (%s)", typeName(t), typeNames(args))
	return nil
}

// infer completes a type such as vec3 or array from the arguments of its constructor.
func (p *parser) infer(t tree.Type, args []*tree.Expr) tree.Type {
	least := tree.Void
	if t.Cols > 1 {
		least = tree.AbstractFloat
	}
	switch {
	case len(args) == 0 && t.Cols == 1:
		return t.Of(tree.AbstractInt)
	case len(args) == 0 || !p.unify(least, tree.AllConst(args...), args) || args[0].Type.IsOpaque() || !t.IsArray() && !args[0].Type.IsBasic():
		p.Fail("no type can be made of (%s)", typeNames(args))
	case t.IsArray():
		return p.Array(args[0].Type, len(args))
	}
	return t.Of(args[0].Type.Base)
}

func (p *parser) vector(t tree.Type, args []*tree.Expr) *tree.Expr {
	parts, have := make([]*tree.Expr, len(args)), 0
	for i, x := range args {
		parts[i] = p.as(x, tree.Vector(t.Base, x.Type.Rows), "a part of "+typeName(t))
		have += x.Type.Rows
	}
	if have != t.Rows && have != 1 {
		p.Fail("a %s cannot be made of %d components", typeName(t), have)
	}
	return p.Construct(t, parts...)
}
