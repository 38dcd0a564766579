package glsl

import (
	"slices"
	"strings"

	"github.com/temblor-engine/temblor/internal/compile/shader/tree"
)

// arguments reads a bracketed list. Errors are then at the name in front of it.
func (p *parser) arguments() (args []operand, values []*tree.Expr) {
	pos := p.Pos
	if p.Expect("("); p.At("void") && p.Peek(1) == ")" {
		p.Next()
	}
	for !p.Accept(")") {
		if len(args) > 0 {
			p.Expect(",")
		}
		x := p.assignment()
		args, values = append(args, x), append(values, p.value(x))
	}
	p.Pos = pos
	return args, values
}

func (p *parser) call(name string) *tree.Expr {
	args, values := p.arguments()
	s := p.lookup(name)
	if s != nil && s.functions == nil {
		p.Fail("%s is not a function", name)
	}
	var fitting []*function
	if s != nil {
		for _, f := range s.functions {
			if slices.EqualFunc(f.Params, values, func(param tree.Param, x *tree.Expr) bool { return param.Type == x.Type }) {
				return p.callDeclared(f, args)
			}
			if slices.EqualFunc(f.Params, values, p.passes) {
				fitting = append(fitting, f)
			}
		}
	}
	if len(fitting) == 1 {
		return p.callDeclared(fitting[0], args)
	}
	types, names := make([]tree.Type, len(values)), make([]string, len(values))
	for i, x := range values {
		types[i], names[i] = x.Type, typeName(x.Type)
	}
	if len(fitting) > 1 {
		p.Fail("%s(%s) fits %d overloads", name, strings.Join(names, ", "), len(fitting))
	}
	if s != nil {
		p.Fail("there is no function %s(%s), and the shader's own hide any that are built in", name, strings.Join(names, ", "))
	}
	if result := p.callBuiltin(name, values); result != nil && result.IsConst() && p.version < 120 {
		return p.Sequence(result, result) // in 1.10 no call is a constant expression
	} else if result != nil {
		return result
	}
	p.Fail("there is no function %s(%s)%s", name, strings.Join(names, ", "), p.hint(types...))
	return nil
}

func (p *parser) passes(param tree.Param, x *tree.Expr) bool {
	return (!param.In || p.converts(x.Type, param.Type)) && (!param.Out || p.converts(param.Type, x.Type))
}

func (p *parser) callDeclared(f *function, args []operand) *tree.Expr {
	values := make([]*tree.Expr, len(args))
	for i, param := range f.Params {
		if param.Out {
			values[i] = p.target(args[i])
		} else {
			values[i] = p.Convert(args[i].Expr, param.Type.Base)
		}
	}
	p.calls[p.function] = append(p.calls[p.function], call{f.Func, p.Pos})
	return p.Call(f.Func, values...)
}

func (p *parser) constructor(t tree.Type) *tree.Expr {
	_, args := p.arguments()
	if len(args) == 0 || t.Base == tree.Void || t.IsOpaque() {
		p.Fail("a %s cannot be constructed like this", typeName(t))
	}
	if t.Dims[0] == tree.Unsized {
		t = p.Array(t.Part(0), len(args))
	}
	if !t.IsBasic() {
		if len(args) != t.Parts() {
			p.Fail("a %s is made of %d values, not %d", typeName(t), t.Parts(), len(args))
		}
		return p.Make(t, func(i int) *tree.Expr { return p.as(args[i], t.Part(i), "a part of "+typeName(t)) })
	}
	need, have := t.Size().Scalars, 0
	for _, x := range args {
		switch {
		case !x.Type.IsBasic():
			p.Fail("a %s cannot be made from a %s", typeName(t), typeName(x.Type))
		case have >= need:
			p.Fail("too many values for a %s", typeName(t))
		case t.IsMatrix() && x.Type.IsMatrix():
			if p.need120("making a matrix from a matrix"); len(args) > 1 {
				p.Fail("a matrix must be the only value that a matrix is made from")
			}
			return p.With(func(v []*tree.Expr) *tree.Expr { return p.resized(t, v[0]) }, x)
		}
		have += x.Type.Size().Scalars
	}
	switch {
	case have == 1 && t.IsMatrix():
		return p.With(func(v []*tree.Expr) *tree.Expr { return p.resized(t, v[0]) }, p.Convert(args[0], tree.Float))
	case have == 1:
		return p.Splat(p.Convert(args[0], t.Base), t.Rows)
	case have < need:
		p.Fail("too few values for a %s: %d of %d", typeName(t), have, need)
	}
	return p.fromComponents(t, args)
}

// resized returns a matrix with x at its top left and the identity elsewhere, or if x is a scalar, x on the diagonal.
func (p *parser) resized(t tree.Type, x *tree.Expr) *tree.Expr {
	return p.Make(t, func(c int) *tree.Expr {
		return p.Make(t.Part(c), func(r int) *tree.Expr {
			switch {
			case x.Type.IsMatrix() && c < x.Type.Cols && r < x.Type.Rows:
				return p.Part(p.Part(x, c), r)
			case r != c:
				return p.Float(0)
			case x.Type.IsMatrix():
				return p.Float(1)
			}
			return x
		})
	})
}

// fromComponents fills a scalar, vector or matrix from the components of args, and drops those left over.
func (p *parser) fromComponents(t tree.Type, args []*tree.Expr) *tree.Expr {
	if t.IsFlat() && !slices.ContainsFunc(args, func(x *tree.Expr) bool { return x.Type.IsMatrix() }) {
		room := t.Rows
		for i, x := range args {
			args[i] = p.Convert(p.First(x, min(room, x.Type.Rows)), t.Base)
			room -= x.Type.Rows
		}
		return p.Construct(t, args...)
	}
	return p.With(func(v []*tree.Expr) *tree.Expr {
		var scalars []*tree.Expr
		for _, x := range v {
			for _, vector := range p.Vectors(x) {
				for i := range vector.Type.Rows {
					scalars = append(scalars, p.Convert(p.Part(vector, i), t.Base))
				}
			}
		}
		if t.IsFlat() {
			return p.Construct(t, scalars[:t.Rows]...)
		}
		return p.Make(t, func(c int) *tree.Expr { return p.Construct(t.Part(c), scalars[c*t.Rows:][:t.Rows]...) })
	}, args...)
}
