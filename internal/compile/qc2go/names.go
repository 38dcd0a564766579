package qc2go

import (
	"go/token"
	"path"
	"strconv"
	"strings"

	"github.com/temblor-engine/temblor/internal/compile/quakec/ast"
)

// names are QuakeC's own wherever Go allows, so that a modder finds their way about.
type names struct {
	objects map[*ast.Object]string
	frames  map[*ast.Frame]string
	taken   map[string]bool // at the package's level
}

// isReserved reports whether name is Go's, or one that translated code needs to see.
func isReserved(name string) bool {
	switch name {
	case "_", "init", "quake", fieldsType, goFloat, goInt, goBool, goString, "true", "false", "nil", "len", "panic":
		return true
	}
	return token.IsKeyword(name)
}

// unique takes a name, with a number after the separator if it has to.
func unique(taken map[string]bool, name, separator string) string {
	chosen := name
	for n := 2; taken[chosen]; n++ {
		chosen = name + separator + strconv.Itoa(n)
	}
	taken[chosen] = true
	return chosen
}

func identifier(name string) string {
	if name = strings.NewReplacer("::", "_", ".", "_").Replace(name); isReserved(name) {
		return name + "_"
	}
	return name
}

// exported turns attack_finished into AttackFinished.
func exported(name string) string {
	var out strings.Builder
	for _, word := range strings.FieldsFunc(name, func(r rune) bool { return !token.IsIdentifier("x"+string(r)) || r == '_' || r > 'z' }) {
		out.WriteString(strings.ToUpper(word[:1]) + word[1:])
	}
	if !token.IsExported(out.String()) {
		return "X" + out.String()
	}
	return out.String()
}

func (t *translator) chooseNames(program *ast.Program) {
	t.names = names{map[*ast.Object]string{}, map[*ast.Frame]string{}, map[string]bool{}}
	fields := map[string]bool{"Entity": true}
	// Those that keep their names choose first.
	for _, keepsName := range []bool{true, false} {
		for _, o := range t.info.Globals {
			if o.Role == ast.Field && keepsName {
				t.objects[o] = unique(fields, exported(o.Name), "_")
			} else if o.Role != ast.Field && keepsName == (identifier(o.Name) == o.Name) {
				t.objects[o] = unique(t.taken, identifier(o.Name), "_")
			}
		}
	}
	for _, frame := range program.Frames {
		file := path.Base(frame.Pos.FileName())
		t.frames[frame] = unique(t.taken, "frame"+exported(strings.TrimSuffix(file, path.Ext(file))+"_"+frame.Name), "_")
	}
}

// nameLocals names a function's locals so that none hides a global that it uses, nor another local.
func (t *translator) nameLocals(o *ast.Object) (locals []*ast.Object) {
	t.fn.taken = map[string]bool{}
	seen := map[*ast.Object]bool{}
	note := func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.Select:
			if n.Kind == ast.StructMember {
				seen[n.Field.(*ast.Ident).Object] = true
			}
		case *ast.FuncType, *ast.StructType:
			return false
		case *ast.Ident:
			if used := n.Object; used != nil && !used.IsLocal && used.Role != ast.Field {
				t.fn.taken[t.objects[used]] = true
			} else if used != nil && used.IsLocal && !seen[used] {
				seen[used], locals = true, append(locals, used)
			}
		}
		return true
	}
	for _, p := range o.Type.Members {
		seen[p] = true
	}
	ast.Walk(o.Spec.Next, note)
	ast.Walk(o.Spec.Body, note)
	for _, local := range append(o.Type.Members[:len(o.Type.Members):len(o.Type.Members)], locals...) {
		switch {
		case local.Name == "":
			t.objects[local] = "_"
		case local.Modifiers&ast.Static != 0:
			t.objects[local] = unique(t.taken, t.objects[o]+"_"+local.Name, "_")
		default:
			t.objects[local] = unique(t.fn.taken, identifier(local.Name), "")
		}
	}
	return locals
}

// temporary returns a name that nothing in the function has.
func (t *translator) temporary() string {
	for {
		t.fn.temps++
		if name := "t" + strconv.Itoa(t.fn.temps); !t.fn.taken[name] {
			return name
		}
	}
}
