package qc2go

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/temblor-engine/temblor/internal/compile/quakec/ast"
)

func (t *translator) builtinNumber(o *ast.Object) int {
	return int(t.constant(o).value)
}

func (t *translator) call(e *ast.Call) expr {
	if e.Form == ast.Autocvar {
		return t.expr(e.Args[0])
	}
	typ := ast.TypeOf(e.Func)
	if e.Form == ast.RandomRange {
		random := primary(goFloat, "quake.Random()")
		bounds := t.inOrder(e.Args, func(i int) expr { return t.keep(t.expr(e.Args[i])) })
		if len(bounds) == 1 {
			return t.numbers(ast.Mul, random, bounds[0])
		}
		low := bounds[0]
		return t.numbers(ast.Add, t.numbers(ast.Mul, random, t.numbers(ast.Sub, bounds[1], low)), low)
	}
	args := slices.Clone(e.Args)
	for len(args) < len(typ.Members) && typ.Members[len(args)].Spec.Init != nil {
		args = append(args, typ.Members[len(args)].Spec.Init)
	}
	if id, ok := e.Func.(*ast.Ident); ok && id.Object.Role == ast.Function && id.Object.Spec.Builtin != nil {
		return t.callBuiltin(id.Object, args)
	}
	if len(args) > len(typ.Members) {
		return t.unsupported("a QuakeGo function cannot ignore arguments")
	}
	operands := append([]ast.Expr{e.Func}, args...)
	values := t.inOrder(operands, func(i int) expr {
		if i == 0 {
			return t.expr(e.Func)
		}
		return t.valueFor(operands[i], typ.Members[i-1].Type)
	})
	texts := textsOf(values[1:])
	for _, p := range typ.Members[len(args):] {
		if texts = append(texts, t.zero(p.Type)); p.Modifiers&ast.Optional == 0 {
			t.noteMissing(p)
		}
	}
	return primary(t.goType(typ.Elem), "%s(%s)", values[0].at(primaryLevel), strings.Join(texts, ", "))
}

func (t *translator) noteMissing(p *ast.Object) {
	t.fn.notes = append(t.fn.notes, fmt.Sprintf("choose a value for %s, which QuakeC left as an earlier call had it", cmp.Or(p.Name, "the last argument")))
}

func textsOf(values []expr) []string {
	texts := make([]string, len(values))
	for i, v := range values {
		texts[i] = v.text
	}
	return texts
}

// callBuiltin uses package quake if that has the builtin in the form in which it is called.
func (t *translator) callBuiltin(o *ast.Object, args []ast.Expr) expr {
	number := t.builtinNumber(o)
	if b, ok := t.sdk.builtins[number]; ok {
		if b.name == "DropToFloor" && !slices.ContainsFunc(args, func(e ast.Expr) bool { return !isLeaf(e) }) {
			args = nil // id declares parameters for droptofloor that no engine reads
		}
		if b.matches(number, args, o.Type.Elem) {
			return t.callSDK(b, args)
		}
	}
	// Otherwise it is declared, once for each list of arguments that it is given.
	called := &ast.Type{Kind: ast.FuncKind, Elem: o.Type.Elem}
	for i, arg := range args {
		p := &ast.Object{Type: ast.TypeOf(arg)}
		if i < len(o.Type.Members) && o.Type.Members[i].Type.Kind != ast.VariantKind {
			p = o.Type.Members[i]
		}
		called.Members = append(called.Members, p)
	}
	for _, p := range o.Type.Members[min(len(args), len(o.Type.Members)):] {
		if p.Modifiers&ast.Optional == 0 {
			t.noteMissing(p)
		}
	}
	values := t.inOrder(args, func(i int) expr { return t.valueFor(args[i], called.Members[i].Type) })
	if t.fn.failure != "" {
		return expr{}
	}
	return primary(t.goType(called.Elem), "%s(%s)", t.declareBuiltin(o, called), strings.Join(textsOf(values), ", "))
}

func (b builtin) matches(number int, args []ast.Expr, result *ast.Type) bool {
	for i, arg := range args {
		param, ok := b.param(i)
		if number == findBuiltin && i == 1 {
			ok = fieldOf(arg) != nil && ast.TypeOf(arg).Elem.Kind == ast.StringKind
		} else {
			ok = ok && kindOf(param) == ast.TypeOf(arg).Kind
		}
		if !ok {
			return false
		}
	}
	goResult, hasResult := b.result()
	return len(args) >= b.typ.NumIn() && (result.Kind == ast.VoidKind || hasResult && kindOf(goResult) == result.Kind)
}

func (t *translator) callSDK(b builtin, args []ast.Expr) expr {
	values := t.inOrder(args, func(i int) expr {
		if ast.TypeOf(args[i]).Kind == ast.FieldKind {
			t.use(fieldOf(args[i]))
			return primary(goString, "%q", fieldOf(args[i]).Name)
		}
		param, _ := b.param(i)
		value := t.as(t.expr(args[i]), param)
		if b.isMethod && i == 0 && value.typ == untyped {
			return primary(param, "%s(%s)", param, value.text)
		}
		return value
	})
	owner := "quake"
	if b.isMethod {
		owner, values = values[0].at(primaryLevel), values[1:]
	}
	result, _ := b.result()
	return primary(cmp.Or(result, goFloat), "%s.%s(%s)", owner, b.name, strings.Join(textsOf(values), ", "))
}

func (t *translator) declareBuiltin(o *ast.Object, typ *ast.Type) string {
	key, wanted := o.Name+t.goType(typ), t.objects[o]
	if first := "builtin " + o.Name; t.helperNames[first] == "" {
		t.helperNames[first] = key
		delete(t.taken, wanted) // the first form has the builtin's own name
	}
	return t.helper(key, wanted, func(name string) {
		t.helpers.line("//quake:builtin %d %s", t.builtinNumber(o), cmp.Or(o.Spec.BuiltinName, o.Name))
		t.helpers.line("func %s%s { panic(\"only an engine has this builtin\") }\n", name, t.signature(typ, func(int) string { return "_" }))
	})
}

// adapter returns a function of type want that calls e. QuakeC lets any function stand for any other.
func (t *translator) adapter(e ast.Expr, want *ast.Type) expr {
	id, ok := ast.Unparen(e).(*ast.Ident)
	if !ok || id.Object.Role != ast.Function {
		return t.unsupported("%a cannot become %a in Go", ast.TypeOf(e), want)
	}
	target, typ := t.name(id), id.Type
	name := t.helper(target.text+" as "+t.goType(want), target.text+"_as"+strconv.Itoa(len(want.Members)), func(name string) {
		w, isGiven := t.helpers, make([]bool, len(want.Members))
		w.line("// %s is %s where %a is wanted.", name, target.text, want)
		var args []string
		for i, p := range typ.Members {
			if i < len(want.Members) && t.goType(p.Type) == t.goType(want.Members[i].Type) {
				args, isGiven[i] = append(args, "p"+strconv.Itoa(i)), true
			} else {
				w.todo("choose a value for %s, which QuakeC left as an earlier call had it", cmp.Or(p.Name, "an argument"))
				args = append(args, t.zero(p.Type))
			}
		}
		body := target.text + "(" + strings.Join(args, ", ") + ")"
		if want.Elem.Kind != ast.VoidKind && want.Elem.Equal(typ.Elem) {
			body = "return " + body
		} else if want.Elem.Kind != ast.VoidKind {
			body += "\nreturn " + t.zero(want.Elem)
		}
		w.line("func %s%s { %s }\n", name, t.signature(want, func(i int) string {
			if isGiven[i] {
				return "p" + strconv.Itoa(i)
			}
			return "_"
		}), body)
	})
	return primary(t.goType(want), "%s", name)
}
