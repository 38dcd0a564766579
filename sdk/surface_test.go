package sdk_test

import (
	"flag"
	"fmt"
	"go/types"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/go/packages"
)

var extend = flag.Bool("extend", false, "add what is new in the sdk to its promised surface")

const promised = "testdata/surface.txt"

func TestTheSDKStillOffersWhatItPromised(t *testing.T) {
	loaded, err := packages.Load(&packages.Config{Mode: packages.NeedName | packages.NeedTypes}, "./...")
	if err != nil || packages.PrintErrors(loaded) > 0 {
		t.Fatal("the sdk does not load:", err)
	}
	offered := surface{}
	for _, pkg := range loaded {
		if !strings.Contains(pkg.PkgPath, "/internal/") {
			offered.addPackage(pkg.Types)
		}
	}
	text, err := os.ReadFile(promised)
	if err != nil || len(text) == 0 && !*extend {
		t.Fatal("there is no list:", err)
	}
	for line := range strings.Lines(string(text)) {
		if !offered[line] {
			t.Errorf("programs may depend on this, and it is gone or changed: %s", line)
		}
	}
	if *extend && !t.Failed() {
		if err := os.WriteFile(promised, []byte(strings.Join(slices.Sorted(maps.Keys(offered)), "")), 0o644); err != nil {
			t.Fatal(err)
		}
	}
}

// A surface has a line for each thing that a program can name, so that an addition changes no other line.
type surface map[string]bool

func (s surface) add(name, kind string, t types.Type) {
	s[fmt.Sprintf("%s %s %s\n", name, kind, spell(t))] = true
}

func (s surface) addPackage(pkg *types.Package) {
	for _, name := range pkg.Scope().Names() {
		object := pkg.Scope().Lookup(name)
		if name = pkg.Name() + "." + name; !object.Exported() {
			continue
		}
		switch object := object.(type) {
		case *types.TypeName:
			s.addType(name, object.Type())
		case *types.Const:
			if s.add(name, "const", object.Type()); !strings.HasPrefix(object.Name(), "Max") { // a limit may rise
				s[fmt.Sprintf("%s equals %s\n", name, object.Val().ExactString())] = true
			}
		case *types.Var:
			s.add(name, "var", object.Type())
		default:
			s.add(name, "is", object.Type())
		}
	}
}

func (s surface) addType(name string, t types.Type) {
	if fields, ok := t.Underlying().(*types.Struct); ok {
		s[name+" type struct\n"] = true
		s.addFields(name, fields)
	} else {
		s.add(name, "type", t.Underlying()) // an interface is one line, since a new method breaks those who implement it
	}
	for _, receiver := range []types.Type{t, types.NewPointer(t)} {
		for method := range types.NewMethodSet(receiver).Methods() {
			kind, onValue := "method", types.NewMethodSet(t).Lookup(nil, method.Obj().Name()) != nil
			if !onValue {
				kind = "pointer method"
			}
			if method.Obj().Exported() {
				s.add(name+"."+method.Obj().Name(), kind, method.Type())
			}
		}
	}
}

func (s surface) addFields(name string, fields *types.Struct) {
	for field := range fields.Fields() {
		if field.Exported() {
			s.add(name+"."+field.Name(), "field", field.Type())
		} else if inner, ok := field.Type().Underlying().(*types.Struct); ok && field.Embedded() {
			s.addFields(name, inner)
		}
	}
}

// spell leaves out the names of a function's parameters, which are free to change.
func spell(t types.Type) string {
	f, ok := t.(*types.Signature)
	if !ok {
		return types.TypeString(t, (*types.Package).Name)
	}
	list := func(tuple *types.Tuple) string {
		var parts []string
		for v := range tuple.Variables() {
			parts = append(parts, spell(v.Type()))
		}
		return strings.Join(parts, ", ")
	}
	text := "func"
	for p := range f.TypeParams().TypeParams() {
		text += fmt.Sprintf("[%s %s]", p, spell(p.Constraint()))
	}
	if text += "(" + list(f.Params()); f.Variadic() {
		text += "..."
	}
	return strings.TrimSuffix(text+") ("+list(f.Results())+")", " ()")
}
