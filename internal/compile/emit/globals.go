package emit

import (
	"math"
	"strconv"

	"github.com/temblor-engine/temblor/internal/compile/diag"
	"github.com/temblor-engine/temblor/internal/compile/ir"
	"github.com/temblor-engine/temblor/internal/format/progs"
)

// eachName visits the names that saved games and maps use for a variable:
// name[i] for an element, and name_x for a part of a vector.
func eachName(name string, t ir.Type, length int, visit func(name string, t ir.Type, offset int)) {
	for i := range max(length, 1) {
		element := name
		if length > 0 {
			element += "[" + strconv.Itoa(i) + "]"
		}
		visit(element, t, i*t.Words())
		if t == ir.Vector {
			for part, suffix := range [...]string{"_x", "_y", "_z"} {
				visit(element+suffix, ir.Float, 3*i+part)
			}
		}
	}
}

func (e *emitter) def(name string, t ir.Type, offset int) progs.Def {
	return progs.Def{Flags: uint16(t), Offset: uint16(offset), Name: e.text(name)}
}

func (e *emitter) defineFields() {
	e.file.FieldDefs = make([]progs.Def, 1)
	for _, f := range e.program.Fields {
		eachName(f.Name, f.Type, f.Len, func(name string, t ir.Type, offset int) {
			e.file.FieldDefs = append(e.file.FieldDefs, e.def(name, t, f.Offset+offset))
			if _, named := e.fieldName[f.Offset+offset]; !named {
				e.fieldName[f.Offset+offset] = name
			}
		})
	}
}

func (e *emitter) defineGlobals() {
	e.file.GlobalDefs = make([]progs.Def, 1, 1+len(e.program.Globals)+len(e.program.Constants)+len(e.program.Funcs))
	for i, v := range e.program.Globals {
		for element, init := range v.Init {
			e.fill(e.globalAt[i]+element*v.Type.Words(), init)
		}
		if v.Name == "" {
			continue
		}
		eachName(v.Name, v.Type, v.Len, func(name string, t ir.Type, offset int) {
			def := e.def(name, t, e.globalAt[i]+offset)
			if v.Saved {
				def.Flags |= progs.Saved
			}
			e.file.GlobalDefs = append(e.file.GlobalDefs, def)
		})
	}
	for _, c := range e.program.Constants {
		e.file.GlobalDefs = append(e.file.GlobalDefs, e.def(c.Name, c.Value.Type, e.constant(c.Value, diag.Pos{})))
	}
}

// fill sets the initial value of the words at an offset.
func (e *emitter) fill(at int, constant ir.Value) {
	switch {
	case constant.Type == ir.Vector:
		for i, x := range e.program.Components(constant) {
			e.file.Globals[at+i] = math.Float32bits(x)
		}
	case constant.Type == ir.String && constant.Index != 0:
		e.file.Globals[at] = uint32(e.text(e.program.Text(constant)))
	default:
		e.file.Globals[at] = constant.Index
	}
}

// constant returns the address of words that hold v.
func (e *emitter) constant(v ir.Value, pos diag.Pos) int {
	if v.Index == 0 && v.Type != ir.Vector && v.Type != ir.FieldRef {
		v = ir.Number(0)
	}
	at, ok := e.cells[v]
	if ok {
		return at
	}
	at = e.reserve(v.Type.Words(), pos)
	e.cells[v] = at
	e.fill(at, v)
	// FTEQW moves fields about when it loads a program, and finds the words to correct by these names.
	switch v.Type {
	case ir.FieldRef:
		e.file.GlobalDefs = append(e.file.GlobalDefs, e.def(e.fieldName[int(v.Index)], v.Type, at))
	case ir.FuncRef:
		e.file.GlobalDefs = append(e.file.GlobalDefs, e.def(e.program.Func(v).Name, v.Type, at))
	}
	return at
}

// overflow returns the words for an argument past the eighth or a result past the first.
func (e *emitter) overflow(v ir.Value, pos diag.Pos) int {
	key := ir.Value{Kind: v.Kind, Index: v.Index}
	at, ok := e.cells[key]
	if !ok {
		at = e.reserve(ir.Vector.Words(), pos)
		e.cells[key] = at
	}
	return at
}
