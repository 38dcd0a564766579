package world

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/temblor-engine/temblor/internal/format/ent"
	"github.com/temblor-engine/temblor/internal/format/progs"
	"github.com/temblor-engine/temblor/internal/format/save"
	"github.com/temblor-engine/temblor/internal/format/srcmap"
	"github.com/temblor-engine/temblor/internal/geom"
	"github.com/temblor-engine/temblor/internal/vm"
)

// InheritPrecache gives models and sounds the indices that they have in old, a
// level on the same map, since game logic keeps those. Call it before Populate.
func (w *World) InheritPrecache(old *World) {
	for _, name := range old.Models.Names[min(len(w.Models.Names), len(old.Models.Names)):] {
		w.loadModel(name)
	}
	for _, name := range old.Sounds.Names[1:] {
		w.Sounds.add(name)
	}
}

// Adapt makes the state that old has saved fit this world's program, which is a later build of the same.
//
// Variables are matched by name and type. A global that play has not changed takes
// its new first value. A function that is gone does nothing. QuakeGo's pointers,
// which are numbers, are renumbered through the source maps.
func (w *World) Adapt(f *save.File, old *World) {
	from, to := cmp.Or(old.source, new(srcmap.Map)), cmp.Or(w.source, new(srcmap.Map))
	globals := adapter{w, old.VM.Global, w.VM.Global, sourceTypes(from.Globals), from, to, map[string]bool{}}
	first := vm.Words(old.VM.File().Globals)
	f.Globals.Pairs = slices.DeleteFunc(f.Globals.Pairs, func(p ent.Pair) bool {
		v, _ := old.VM.Global(p.Key)
		return v.Offset < len(first) && first[v.Offset] != 0 && first[v.Offset] == old.VM.GlobalWords()[v.Offset]
	})
	globals.adapt(&f.Globals)

	fields := adapter{w, old.VM.Field, w.VM.Field, sourceTypes(from.Fields), from, to, map[string]bool{}}
	for i := range f.Entities {
		if e := &f.Entities[i]; len(e.Pairs) > 0 {
			if fields.adapt(e); len(e.Pairs) == 0 {
				e.Set("modelindex", "0") // or it would be free
			}
		}
	}
}

func sourceTypes(vars []srcmap.Var) map[int]string {
	types := map[int]string{}
	for _, v := range vars {
		types[int(v.Offset)] = v.SourceType
	}
	return types
}

// adapter is for either the globals or the fields.
type adapter struct {
	w        *World
	was, is  func(name string) (vm.Var, bool)
	types    map[int]string // in the old source, by offset
	from, to *srcmap.Map
	gone     map[string]bool // the functions that have been reported
}

func (a adapter) adapt(block *ent.Entity) {
	kept := block.Pairs[:0]
	for _, p := range block.Pairs {
		was, _ := a.was(p.Key)
		is, ok := a.is(p.Key)
		switch targets := a.from.Targets[a.types[was.Offset]]; {
		case !ok || is.Type != was.Type:
			continue
		case is.Type == progs.Func && a.w.VM.Function(p.Value) == 0:
			p.Value = a.standIn(p.Value)
		case is.Type == progs.Field:
			_, ok = a.is(p.Value)
		case is.Type == progs.Float && targets != nil:
			p.Value = renumber(p.Value, targets, a.to.Targets[a.types[was.Offset]])
		}
		if ok {
			kept = append(kept, p)
		}
	}
	block.Pairs = kept
}

// standIn returns the name of a function that does nothing, if the program has one.
func (a adapter) standIn(gone string) string {
	if !a.gone[gone] {
		a.gone[gone] = true
		a.w.Console.Warnf("entities were waiting for the function %s, which is gone; restart the level if they are stuck\n", gone)
	}
	file := a.w.VM.File()
	for i, fn := range file.Functions {
		if at := int(fn.FirstStatement); at > 0 && slices.Contains([]progs.Op{progs.OpDone, progs.OpReturn}, file.Statements[at].Op) {
			return a.w.VM.FuncName(vm.Func(i))
		}
	}
	return a.w.VM.FuncName(0)
}

// renumber returns a pointer's new number. If its target has been renamed, the old number is the best guess.
func renumber(value string, from, to []string) string {
	n := int(geom.ToInt(vm.Atof(value)))
	if n < 1 || n > len(from) {
		return value
	}
	return strconv.Itoa(cmp.Or(slices.Index(to, from[n-1])+1, min(n, len(to))))
}
