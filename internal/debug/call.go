package debug

import (
	"errors"
	"go/token"
	"slices"
	"strings"

	"github.com/temblor-engine/temblor/internal/compile/gonames"
	"github.com/temblor-engine/temblor/internal/format/progs"
	"github.com/temblor-engine/temblor/internal/geom"
	"github.com/temblor-engine/temblor/internal/vm"
)

// callMember calls a function in a field or a package, or a Go method.
func (s *scope) callMember(v Value, name string, args []expr) Value {
	part, err := s.findPart(v, name)
	if err == nil {
		return s.call(part, nil, args)
	}
	// The compiler makes one instruction of each of these, so there is no function to call.
	if op := map[string]string{"Add": "+", "Sub": "-", "Scale": "*", "Dot": "*"}[name]; v.symbol.typ == progs.Vector && op != "" && len(args) == 1 {
		return s.operate(op, v, args[0](s))
	} else if v.symbol.typ == progs.Vector && name == "Length" && args == nil {
		return s.number(geom.Vec3(v.floats()).Length())
	}
	if v.symbol.typ == progs.Entity || v.symbol.typ == progs.Vector {
		for _, candidate := range []string{v.symbol.sourceType + "." + name, name} {
			if fn, err := s.findFunction(strings.TrimPrefix(candidate, "*")); err == nil {
				return s.call(s.function(fn), []Value{v}, args)
			}
		}
	}
	panic(mistake{err})
}

func (s *scope) call(callee Value, values []Value, args []expr) Value {
	for _, arg := range args {
		values = append(values, arg(s))
	}
	fn, m := vm.Func(callee.bits()[0]), s.VM
	if s.noCalls {
		failf("functions are not called from here")
	} else if callee.symbol.typ != progs.Func || m.FuncName(fn) == "" {
		failf("%s is not a function that can be called", callee)
	}
	s.checkArguments(fn, values)
	var words []uint32
	for _, v := range values {
		bits := v.bits()
		if v.text != nil {
			bits[0] = uint32(m.Intern(*v.text))
		}
		words = append(words, bits[:]...)
	}
	result := s.result(s.resultType(fn))
	if !s.stepping {
		defer s.keepTemporaries()()
	}
	copy(m.GlobalWords()[progs.OffsetParm0:], words)
	if fault, ok := errors.AsType[*vm.Error](m.Protect(func() { m.Invoke(fn, len(values)) })); ok {
		failf("%s failed: %s", s.FuncName(fn), fault.Message)
	}
	copy(result.words[:], m.GlobalWords()[progs.OffsetReturn:])
	return result
}

// pointees returns the fields that a Go pointer leads to. Constant tables take no memory,
// but for each field that the program reads, it has a function from the pointer to the value.
func (p *Program) pointees(pointer Value) (fields []Value) {
	prefix := gonames.GetterPrefix + pointer.symbol.sourceType[1:] + "."
	for _, fn := range p.bodies {
		name, ok := strings.CutPrefix(p.FuncName(fn), prefix)
		if !ok || !token.IsIdentifier(name) || p.Map.Func(int(fn)).Result == progs.Void ||
			slices.ContainsFunc(fields, func(v Value) bool { return v.Name == name }) {
			continue
		}
		field, err := (&scope{Program: p}).run(func(s *scope) Value { return s.call(s.function(fn), []Value{pointer}, nil) })
		if field.Name, field.Path = name, pointer.Path+"."+name; err == nil {
			fields = append(fields, field)
		}
	}
	return fields
}

func (s *scope) checkArguments(fn vm.Func, values []Value) {
	f := s.file.Functions[fn]
	if len(values) > progs.MaxParms {
		failf("a call here can have at most %d arguments", progs.MaxParms)
	} else if want := int(f.NumParms); len(values) != want && f.FirstStatement > 0 {
		failf("%s takes %d arguments, not %d", s.FuncName(fn), want, len(values))
	}
	parms := s.Map.Func(int(fn)).Locals
	for i, v := range values {
		t := v.symbol.typ
		fits := t != progs.Void && (i >= int(f.NumParms) || f.ParmSizes[i] == 0 || int(f.ParmSizes[i]) == t.Words())
		if i < len(parms) && int(parms[i].Offset) < int(f.FirstLocal)+3*len(values) {
			fits = fits && (parms[i].Type == t || v.isNull())
		}
		if !fits {
			failf("argument %d of %s cannot be %s", i+1, s.FuncName(fn), kindOf(v))
		}
	}
}

// resultType is a number unless the source map knows better.
func (s *scope) resultType(fn vm.Func) progs.Type {
	if s.Map == nil {
		return progs.Float
	}
	return s.Map.Func(int(fn)).Result
}

// keepTemporaries lets logic be called from the middle of an expression of its
// own. The machine saves locals; this saves the words that have no name.
func (s *scope) keepTemporaries() (restore func()) {
	d, globals := s.debugger, s.VM.GlobalWords()[:len(s.file.Globals)]
	saved, wasQuiet, last := slices.Clone(globals), d.quiet, d.last
	d.quiet = true
	var keep func(*symbol)
	keep = func(named *symbol) {
		if named.typ != progs.Void {
			copy(saved[named.offset:], globals[named.offset:][:named.typ.Words()])
		}
		for _, part := range named.parts {
			keep(part)
		}
	}
	return func() {
		keep(&s.symbols().globals)
		copy(globals, saved)
		d.quiet, d.last = wasQuiet, last
		d.last.calls = s.VM.Calls()
	}
}
