package servertest

import (
	"fmt"
	"maps"
	"math"
	"slices"

	"github.com/temblor-engine/temblor/internal/format/progs"
	"github.com/temblor-engine/temblor/internal/geom"
	"github.com/temblor-engine/temblor/internal/server/world"
	"github.com/temblor-engine/temblor/internal/vm"
)

// Globals is the Entity of a Key that names a global.
const Globals = -1

// Key names a global or an entity's field.
type Key struct {
	Entity int
	Name   string
}

// Value is independent of how a program is laid out. A float or a vector is in
// Numbers. Text has a string, the name of a function or field, or an entity's number.
type Value struct {
	Numbers geom.Vec3
	Text    string
}

// State is every variable that a saved game would hold and that is not zero or
// empty. An edict in use also has the field "in use".
type State map[Key]Value

// State returns the state of the running level.
func (g *Game) State() State { return StateOf(g.World()) }

// StateOf returns the state of a level.
func StateOf(w *world.World) State {
	s := State{}
	add := func(entity int, vars []vm.Var, in vm.Words) {
		for _, v := range vars {
			if !v.Saved || v.IsZero(in) {
				continue
			}
			var value Value
			switch v.Type {
			case progs.Float:
				value.Numbers[0] = in.Float(v.Offset)
			case progs.Vector:
				value.Numbers = in.Vector(v.Offset)
			default:
				value.Text = w.VM.Format(v, in)
			}
			if value != (Value{}) {
				s[Key{entity, v.Name}] = value
			}
		}
	}
	add(Globals, w.VM.GlobalVars(), w.VM.GlobalWords())
	for n, e := range w.Edicts {
		if !e.Free {
			s[Key{n, "in use"}] = Value{Text: "yes"}
			add(n, w.VM.FieldVars(), w.Words(e))
		}
	}
	return s
}

// WithoutGlobals removes the globals, in which two compilers may well differ, and returns s.
func (s State) WithoutGlobals() State {
	maps.DeleteFunc(s, func(k Key, _ Value) bool { return k.Entity == Globals })
	return s
}

// Diff describes each variable that differs, in order of entity. Numbers may differ by tolerance.
func (s State) Diff(other State, tolerance float64) []string {
	var keys []Key
	for k, v := range s {
		if !v.near(other[k], tolerance) {
			keys = append(keys, k)
		}
	}
	for k, v := range other {
		if _, ok := s[k]; !ok && !v.near(Value{}, tolerance) {
			keys = append(keys, k)
		}
	}
	slices.SortFunc(keys, func(a, b Key) int {
		if a.Entity != b.Entity {
			return a.Entity - b.Entity
		}
		return slices.Compare([]byte(a.Name), []byte(b.Name))
	})
	lines := make([]string, len(keys))
	for i, k := range keys {
		owner := "global"
		if k.Entity != Globals {
			owner = fmt.Sprintf("entity %d (%s)", k.Entity, s[Key{k.Entity, "classname"}].Text)
		}
		lines[i] = fmt.Sprintf("%s %s: %v against %v", owner, k.Name, s[k], other[k])
	}
	return lines
}

func (v Value) near(other Value, tolerance float64) bool {
	for i, a := range v.Numbers {
		x, y := float64(a), float64(other.Numbers[i])
		if x != y && !(math.Abs(x-y) <= tolerance) && !(math.IsNaN(x) && math.IsNaN(y)) {
			return false
		}
	}
	return v.Text == other.Text
}

func (v Value) String() string {
	switch {
	case v.Text != "":
		return fmt.Sprintf("%q", v.Text)
	case v.Numbers[1] == 0 && v.Numbers[2] == 0:
		return fmt.Sprint(v.Numbers[0])
	}
	return fmt.Sprint(v.Numbers)
}
