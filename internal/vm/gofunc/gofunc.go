// Package gofunc makes a builtin of an ordinary Go function, so that one
// function can serve both bytecode and game logic that runs as native Go.
// The C engine has no counterpart: its builtins are a fixed table.
package gofunc

import (
	"fmt"
	"reflect"

	"github.com/temblor-engine/temblor/internal/format/progs"
	"github.com/temblor-engine/temblor/internal/geom"
	"github.com/temblor-engine/temblor/internal/vm"
	"github.com/temblor-engine/temblor/sdk/quake"
)

// TypeOf returns the machine's type for a number, a bool, a string or a quake.Vec3, and otherwise Void.
func TypeOf(t reflect.Type) progs.Type {
	switch kind := t.Kind(); {
	case kind >= reflect.Bool && kind <= reflect.Uint64, kind == reflect.Float32:
		return progs.Float
	case kind == reflect.String:
		return progs.String
	case kind == reflect.Struct && t.ConvertibleTo(reflect.TypeFor[quake.Vec3]()):
		return progs.Vector
	}
	return progs.Void
}

// Number returns a number or a bool as the machine holds it.
func Number(v reflect.Value) float32 {
	switch {
	case v.CanFloat():
		return float32(v.Float())
	case v.CanInt():
		return float32(v.Int())
	case v.CanUint():
		return float32(v.Uint())
	case v.Bool():
		return 1
	}
	return 0
}

// Load sets v, whose type TypeOf knows, from the start of words.
func Load(m *vm.Machine, v reflect.Value, words vm.Words) {
	switch {
	case v.CanFloat():
		v.SetFloat(float64(words.Float(0)))
	case v.CanInt():
		v.SetInt(int64(geom.ToInt(words.Float(0))))
	case v.CanUint():
		v.SetUint(uint64(geom.ToInt(words.Float(0))))
	case v.Kind() == reflect.Bool:
		v.SetBool(words.Float(0) != 0)
	case v.Kind() == reflect.String:
		v.SetString(m.Keep(vm.String(words[0])))
	default:
		for i := range 3 {
			v.Field(i).SetFloat(float64(words.Float(i)))
		}
	}
}

// Builtin returns f as the builtin of a name. It takes up to eight values of the
// types that TypeOf knows, and may return one. If it panics, the level ends.
func Builtin(name string, f any) (vm.Builtin, error) {
	fn := reflect.ValueOf(f)
	if fn.Kind() != reflect.Func || fn.IsNil() {
		return vm.Builtin{}, fmt.Errorf("builtin %s: needs a function, not %#v", name, f)
	}
	t := fn.Type()
	if t.NumIn() > progs.MaxParms || t.NumOut() > 1 {
		return vm.Builtin{}, fmt.Errorf("builtin %s: may take at most %d values and return at most one", name, progs.MaxParms)
	}
	var args []reflect.Value
	for in := range t.Ins() {
		args = append(args, reflect.New(in).Elem())
	}
	values := args
	for out := range t.Outs() {
		values = append(values, reflect.Zero(out))
	}
	for _, v := range values {
		if TypeOf(v.Type()) == progs.Void {
			return vm.Builtin{}, fmt.Errorf("builtin %s: cannot pass a %s, only a float32, an integer, a bool, a string or a quake.Vec3", name, v.Type())
		}
	}
	return vm.Builtin{Name: name, Func: func(m *vm.Machine) {
		if m.NumArgs() != len(args) {
			m.Failf("builtin %s takes %d values, and was given %d", name, len(args), m.NumArgs())
		}
		for i, arg := range args {
			Load(m, arg, m.GlobalWords()[progs.OffsetParm0+3*i:])
		}
		defer func() {
			if cause := recover(); cause != nil {
				m.Failf("builtin %s: %v", name, cause)
			}
		}()
		for _, result := range fn.Call(args) {
			answer(m, result)
		}
	}}, nil
}

func answer(m *vm.Machine, v reflect.Value) {
	switch TypeOf(v.Type()) {
	case progs.String:
		m.ReturnText([]byte(v.String()))
	case progs.Vector:
		m.ReturnVector(geom.Vec3{Number(v.Field(0)), Number(v.Field(1)), Number(v.Field(2))})
	default:
		m.ReturnFloat(Number(v))
	}
}
