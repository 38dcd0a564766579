package golang

import (
	"go/ast"
	"go/types"
	"slices"

	"golang.org/x/tools/go/types/typeutil"

	"github.com/temblor-engine/temblor/internal/compile/ir"
	"github.com/temblor-engine/temblor/internal/format/progs"
)

// callee returns the declared function that a call names, or nil.
func (f *body) callee(call *ast.CallExpr) *types.Func {
	fn, _ := typeutil.Callee(f.info, call).(*types.Func)
	return fn
}

// call makes a call, and returns results that nothing later changes.
func (f *body) call(call *ast.CallExpr) value {
	if builtin, ok := objectNamed(f.info, call.Fun).(*types.Builtin); ok {
		return f.copy(f.predeclared(builtin.Name(), call))
	}
	fn := f.callee(call)
	f.checkSDKCall(fn, call)
	f.makeCalls(call.Fun)
	f.makeCalls(call.Args...)
	selector, _ := ast.Unparen(call.Fun).(*ast.SelectorExpr)
	sel := f.info.Selections[selector]

	if fn == nil || sel != nil && sel.Kind() == types.MethodExpr {
		code, args := f.expr(call.Fun), slices.Concat(f.arguments(call)...)
		if f.enter(call); len(code) == 2 {
			f.b.Move(f.receiver(), code[1])
		}
		return f.b.Call(code[0], args, machineTypes(f.leavesOf(f.signature(call).Results()))...)
	}
	var args []value
	if sel != nil {
		args = append(args, f.methodReceiver(f.place(selector.X), sel))
	}
	args = append(args, f.arguments(call)...)
	if f.enter(call); f.isBuiltin(fn) && (f.isInit || f.b.Func == f.initialise) {
		f.msgs.Warnf(f.b.Pos, "%s is a builtin, and a native run has no engine until the level starts; move the call to the spawn function of worldspawn", f.qualified(fn, shortName(fn)))
	}
	return f.invoke(fn, args)
}

func (f *body) signature(call *ast.CallExpr) *types.Signature {
	return f.info.TypeOf(call.Fun).Underlying().(*types.Signature)
}

// methodReceiver returns what the selected method takes, from the value that it was selected on.
func (f *body) methodReceiver(p place, sel *types.Selection) value {
	path := sel.Index()
	p = f.follow(p, path[:len(path)-1])
	f.leavesOf(p.typ)
	wanted := sel.Obj().(*types.Func).Signature().Recv().Type()
	f.leavesOf(wanted)
	switch target := pointee(p.typ); {
	case target == nil && pointee(wanted) != nil:
		return value{f.address(p)}
	case target != nil && pointee(wanted) == nil:
		p = f.dereference(target, f.load(p)[0])
	}
	return f.load(p)
}

// arguments returns a value for each parameter, or for a variadic builtin, for each argument.
func (f *body) arguments(call *ast.CallExpr) []value {
	sig, toBuiltin := f.signature(call), f.isBuiltin(f.callee(call))
	var targets []types.Type
	for v := range sig.Params().Variables() {
		targets = append(targets, v.Type())
	}
	if call.Ellipsis.IsValid() && toBuiltin {
		f.failf(call.Ellipsis, "a builtin cannot take a slice; call it once for each element")
	}
	if !sig.Variadic() || call.Ellipsis.IsValid() {
		if len(call.Args) == 0 {
			return nil
		}
		return f.values(call.Args, targets)
	}

	fixed := len(targets) - 1
	var args []value
	if len(call.Args) > 0 {
		if _, ok := f.info.TypeOf(call.Args[0]).(*types.Tuple); ok {
			f.failf(call.Args[0].Pos(), "a variadic call cannot take several results at once; assign them to variables first")
		}
		element := targets[fixed].Underlying().(*types.Slice).Elem()
		args = f.values(call.Args, append(targets[:fixed], slices.Repeat([]types.Type{element}, len(call.Args)-fixed)...))
	}
	switch {
	case toBuiltin:
		return args
	case len(args) == fixed:
		return append(args, value{number(0), number(0)})
	}
	rest := f.table(f.literalObject(call), slices.Concat(args[fixed:]...))
	return append(args[:fixed], rest)
}

// invoke calls a declared function. A method's first argument is its receiver.
func (f *body) invoke(fn *types.Func, args []value) value {
	if lower := f.intrinsic(fn); lower != nil {
		return lower(args)
	}
	code := f.code(fn)
	if code.IsBuiltin {
		if len(args) > progs.MaxParms {
			f.failf(f.at, "a builtin takes at most %d values, and this call has %d; split it in two", progs.MaxParms, len(args))
		}
		for i, arg := range args {
			if len(arg) > 1 && (!arg[0].IsConst() || f.takesReceiver[arg[0]]) {
				f.failf(f.at, "a builtin cannot take a function value that might be a method value; name a function")
			}
			args[i] = arg[:1]
		}
		if f.sdkName(fn) == "Find" {
			args[1] = value{f.stringField(args[1][0])}
		}
	}
	return f.b.Call(code.Value(), slices.Concat(args...), machineTypes(f.leavesOf(fn.Signature().Results()))...)
}

// predeclared lowers a call of one of Go's own built-in functions.
func (f *body) predeclared(name string, call *ast.CallExpr) value {
	switch name {
	case "len":
		switch t := f.info.TypeOf(call.Args[0]).Underlying().(type) {
		case *types.Slice:
			return f.evaluate(call.Args[0])[1:]
		case *types.Array:
			f.makeCalls(call.Args[0])
			return value{number(int(t.Len()))}
		}
		f.layoutAt(f.info.TypeOf(call.Args[0]), call.Pos())
		f.failf(call.Pos(), `the engine cannot measure a string; to see whether it is empty, compare it with ""`)
	case "min", "max":
		t, beats := f.info.TypeOf(call), ir.Lt
		if name == "max" {
			beats = ir.Gt
		}
		if is(t, types.IsString) {
			f.failf(call.Pos(), "the engine can compare strings only with == and !=; order them by a number of your own")
		}
		f.makeCalls(call.Args...)
		result := f.expr(call.Args[0])[0]
		for _, arg := range call.Args[1:] {
			result = f.extreme(beats, t, result, f.expr(arg)[0])
		}
		return value{result}
	case "panic":
		if !is(f.info.TypeOf(call.Args[0]), types.IsString) {
			f.failf(call.Args[0].Pos(), "QuakeGo can panic only with a string; use quake.Error and quake.Ftos")
		}
		f.b.Call(f.builtin("Error"), value{f.program.String("panic: "), f.evaluate(call.Args[0])[0], f.program.String("\n")})
		return nil
	case "new", "make", "append":
		f.failf(call.Pos(), "QuakeGo has no %s, as it cannot allocate; use an array, a package variable or an entity", name)
	case "print", "println":
		f.failf(call.Pos(), "QuakeGo has no %s; use quake.DebugPrint", name)
	case "cap":
		f.failf(call.Pos(), "a QuakeGo slice has no capacity; use len")
	case "copy", "clear":
		f.failf(call.Pos(), "QuakeGo has no %s; assign the whole array, or write a loop", name)
	case "recover":
		f.failf(call.Pos(), "QuakeGo has no recover, as a panic ends the level; test for the fault first")
	}
	f.failf(call.Pos(), "QuakeGo has no %s; use float32, integers, quake.Vec3 and arrays", name)
	return nil
}
