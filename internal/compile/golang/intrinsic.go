package golang

import (
	"go/ast"
	"go/types"
	"slices"

	"github.com/temblor-engine/temblor/internal/compile/ir"
)

// intrinsic returns the lowering of a function of package quake that is an
// instruction or less, or nil. The package's other functions are builtins, or
// QuakeGo that is compiled like the program's own.
func (f *body) intrinsic(fn *types.Func) func(args []value) value {
	binary := func(op ir.Op) func([]value) value {
		return func(args []value) value { return value{f.b.Binary(op, args[0][0], args[1][0])} }
	}
	switch f.sdkName(fn) {
	case "Vec3.Add":
		return binary(ir.Add)
	case "Vec3.Sub":
		return binary(ir.Sub)
	case "Vec3.Scale", "Vec3.Dot":
		return binary(ir.Mul)
	case "SameFunc":
		return binary(ir.Eq)
	case "Vec3.Neg":
		return func(args []value) value { return value{f.b.Binary(ir.Mul, args[0][0], number(-1))} }
	case "V":
		return func(args []value) value { return value{f.b.MakeVector(args[0][0], args[1][0], args[2][0])} }
	case "As":
		return func(args []value) value { return f.copy(args[0]) }
	case "Entity.Animate":
		return func(args []value) value { f.animate(args[0][0], args[1][0], args[2]); return nil }
	}
	return nil
}

// animate uses the machine's STATE, which acts on self, because its nextthink
// is summed in double precision and so differs from time + 0.1.
func (f *body) animate(entity, frame ir.Value, next value) {
	think, _, _ := types.LookupFieldOrMethod(f.entityType, true, nil, "Think")
	code := f.hooked(entity, f.fieldRefs[think.(*types.Var)], next)
	if entity == f.self() {
		f.b.State(frame, code)
		return
	}
	saved := f.b.Copy(f.self())
	f.b.Move(f.self(), entity)
	f.b.State(frame, code)
	f.b.Move(f.self(), saved)
}

// stringField turns the name given to quake.Find into a FieldRef.
func (f *body) stringField(name ir.Value) ir.Value {
	if !name.IsConst() {
		f.failf(f.at, `the name of the field must be a constant, such as "targetname"`)
	}
	text := f.program.Text(name)
	i := slices.IndexFunc(f.program.Fields, func(field *ir.Field) bool { return field.Name == text && field.Type == ir.String })
	if i < 0 {
		f.failf(f.at, `no string field is called %q; use the name that a map would, such as "targetname"`, text)
	}
	return f.program.Fields[i].Value()
}

// misuse says why a function of package quake cannot be called as others are, or is "".
func (c *compiler) misuse(fn *types.Func) string {
	switch c.sdkName(fn) {
	case "Register", "Class", "Export", "State":
		return "must be called directly in the body of an init function, outside any if or loop"
	case "Entities", "Matching", "Within":
		return "can only be ranged over; write `for e := range` before the call"
	case "Attach", "Fields", "Entity.Reset":
		return "is for native back ends; move the call to a file that starts with //go:build !quakego"
	}
	return ""
}

// needsSyntax reports whether the compiler must see the arguments of each call of fn.
func (c *compiler) needsSyntax(fn *types.Func) bool {
	sig := fn.Origin().Signature()
	return c.misuse(fn) != "" || c.sdkName(fn) == "Find" || sig.TypeParams() != nil || sig.Variadic() && c.isBuiltin(fn)
}

func (f *body) checkSDKCall(fn *types.Func, call *ast.CallExpr) {
	if reason := f.misuse(fn); reason != "" {
		f.failf(call.Pos(), "quake.%s %s", shortName(fn), reason)
	}
	switch f.sdkName(fn) {
	case "As":
		if t := f.info.TypeOf(call); !f.isEntity(t) {
			f.failf(call.Pos(), "%s is not an entity type; embed *quake.Entity in it", typeName(pointee(t)))
		}
	case "SameFunc":
		if _, ok := f.signature(call).Params().At(0).Type().Underlying().(*types.Signature); !ok {
			f.failf(call.Pos(), "quake.SameFunc compares functions; for other values use ==")
		}
	}
}
