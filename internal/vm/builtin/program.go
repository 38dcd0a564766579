package builtin

import (
	"fmt"
	"slices"
	"strings"

	"github.com/temblor-engine/temblor/internal/console"
	"github.com/temblor-engine/temblor/internal/format/progs"
	"github.com/temblor-engine/temblor/internal/vm"
)

// Entry returns a function that the engine may call, or 0 if the program has no body of that name.
func Entry(m *vm.Machine, name string) vm.Func {
	if fn := m.Function(name); fn != 0 && m.File().Functions[fn].FirstStatement > 0 {
		return fn
	}
	return 0
}

// Number returns the number with which a program declares a builtin, or 0.
func Number(m *vm.Machine, name string) int {
	return max(-int(m.File().Functions[m.Function(name)].FirstStatement), 0)
}

func isCall(s progs.Statement) bool { return s.Op >= progs.OpCall0 && s.Op <= progs.OpCall8 }

// constantFunc returns the function that a global names when the program starts.
func constantFunc(f *progs.File, global uint16) vm.Func {
	if int(global) >= len(f.Globals) {
		return 0
	}
	return vm.Func(f.Globals[global])
}

// Lacking names the builtins that are not bound, and that statements can lead to from the functions for which isEntry is true.
// Most programs declare hundreds more, from a header that lists all of some engine's, and many hold both halves of a mod.
func Lacking(m *vm.Machine, isEntry func(name string, parameters int) bool) (names []string) {
	unbound, file := m.Unbound(), m.File()
	if len(unbound) == 0 {
		return nil
	}
	reached, starts := make([]bool, len(file.Functions)), make([]bool, len(file.Statements))
	var pending []vm.Func
	for i, f := range file.Functions {
		if i > 0 && f.FirstStatement > 0 {
			if starts[f.FirstStatement] = true; isEntry(m.FuncName(vm.Func(i)), int(f.NumParms)) {
				reached[i], pending = true, append(pending, vm.Func(i))
			}
		}
	}
	for next := 0; next < len(pending); next++ {
		first := int(file.Functions[pending[next]].FirstStatement)
		for i := first; i > 0 && i < len(starts) && (i == first || !starts[i]); i++ {
			s := file.Statements[i]
			fn := constantFunc(file, s.A)
			if (isCall(s) || s.Op == progs.OpStoreFn || s.Op == progs.OpStorePFn) && fn > 0 && int(fn) < len(reached) && !reached[fn] {
				reached[fn], pending = true, append(pending, fn)
			}
		}
	}
	for _, fn := range unbound {
		if number := -file.Functions[fn].FirstStatement; reached[fn] && number > 0 {
			names = append(names, fmt.Sprintf("%s (#%d)", m.FuncName(fn), number))
		} else if reached[fn] {
			names = append(names, m.FuncName(fn))
		}
	}
	slices.Sort(names)
	return names
}

// ExtensionAnswers returns the offsets of the globals to which a program assigns a result of checkextension.
func ExtensionAnswers(m *vm.Machine) map[int]bool {
	answers, file := map[int]bool{}, m.File()
	for i, s := range file.Statements {
		if !isCall(s) {
			continue
		}
		if fn := constantFunc(file, s.A); uint32(fn) >= uint32(len(file.Functions)) || file.Functions[fn].FirstStatement != -checkExtensionNumber {
			continue
		}
		// A compiler may pass the result through a temporary.
		from := uint16(progs.OffsetReturn)
		for _, store := range file.Statements[i+1:] {
			if store.Op != progs.OpStoreF || store.A != from {
				break
			}
			from, answers[int(store.B)] = store.B, true
		}
	}
	return answers
}

// FollowAutocvars ties each global called autocvar_X to the cvar X, which it creates if need be, until stop is called.
func FollowAutocvars(m *vm.Machine, con *console.Console) (stop func()) {
	var stops []func()
	globals := m.GlobalWords()
	for _, global := range m.GlobalVars() {
		name, ok := strings.CutPrefix(global.Name, "autocvar_")
		if !ok || name == "" || con.Command(name) != nil || isComponent(m, global) {
			continue
		}
		v := con.Var(name)
		if v == nil {
			v = con.AddVar(name, defaultOf(m, global), 0, "A setting of the game's own.")
		} else if v.Flags&console.Secret != 0 {
			continue
		}
		update := func() {
			if err := m.Parse(global, globals, v.String()); err != nil {
				con.Warnf("%v\n", err)
			}
		}
		update()
		stops = append(stops, v.OnChange(update))
	}
	return func() {
		for _, stop := range stops {
			stop()
		}
	}
}

// isComponent reports whether a global is the x, y or z of a vector, which compilers list beside it.
func isComponent(m *vm.Machine, global vm.Var) bool {
	whole, ok := m.Global(global.Name[:len(global.Name)-2])
	return ok && whole.Type == progs.Vector && global.Offset >= whole.Offset && global.Offset < whole.Offset+3
}

func defaultOf(m *vm.Machine, global vm.Var) string {
	if global.Type != progs.Float && global.Type != progs.Vector {
		return m.Format(global, m.GlobalWords())
	}
	parts := make([]string, global.Type.Words())
	for i := range parts {
		parts[i] = console.FormatFloat(m.GlobalWords().Float(global.Offset + i))
	}
	return strings.Join(parts, " ")
}
