package disasm

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/temblor-engine/temblor/internal/format/progs"
	"github.com/temblor-engine/temblor/internal/format/srcmap"
)

// immediate is the name that qcc gives to every constant.
const immediate = "IMMEDIATE"

// word is an address, read either as a vector or as a single word: origin, or origin_x.
type word struct {
	at       uint16
	isVector bool
}

type names struct {
	file      *progs.File
	source    *srcmap.Map
	forms     [progs.NumOps + 1]string
	variables map[word]string
	fields    map[uint16]string
	types     map[uint16]progs.Type // where the program states one
	isWritten []bool
}

func findNames(f *progs.File, source *srcmap.Map) names {
	n := names{f, source, forms(), map[word]string{}, map[uint16]string{}, map[uint16]progs.Type{}, make([]bool, 1<<16+2)}
	for _, st := range f.Statements {
		for i, operand := range [...]uint16{st.A, st.B, st.C} {
			if letter := n.forms[min(st.Op, progs.NumOps)][i]; isWritten(letter) {
				for w := range operandType(letter).Words() {
					n.isWritten[int(operand)+w] = true
				}
			}
		}
	}
	for _, fn := range f.Functions {
		// A call writes the parameters.
		for i := range min(fn.NumLocals, 3*progs.MaxParms) {
			n.isWritten[uint16(fn.FirstLocal+i)] = true
		}
	}
	for _, def := range slices.Backward(f.FieldDefs) {
		if name := f.String(def.Name); name != "" {
			n.fields[def.Offset] = name
		}
	}
	for _, def := range f.GlobalDefs {
		// A constant's word is shared by all of that value, so its name would mislead.
		name := f.String(def.Name)
		if n.types[def.Offset] == progs.Void || def.Type() == progs.Vector {
			n.types[def.Offset] = def.Type()
		}
		if name != "" && name != immediate && (def.Flags&progs.Saved != 0 || n.isWritten[def.Offset] || strings.HasPrefix(name, "autocvar_")) {
			at := word{def.Offset, def.Type() == progs.Vector}
			if old, isShared := n.variables[at]; isShared && old != name {
				name = "" // locals of several functions overlap here
			}
			n.variables[at] = name
		}
	}
	if source != nil {
		addVars(n.variables, source.Globals)
	}
	return n
}

func addVars(table map[word]string, vars []srcmap.Var) {
	for _, v := range vars {
		for i := range max(v.Len, 1) {
			name, at := v.Name, uint16(v.Offset+i*int32(v.Type.Words()))
			if v.Len > 0 {
				name += fmt.Sprintf("[%d]", i)
			}
			if table[word{at, v.Type == progs.Vector}] = name; v.Type == progs.Vector {
				table[word{at, false}], table[word{at + 1, false}], table[word{at + 2, false}] = name+"_x", name+"_y", name+"_z"
			}
		}
	}
}

// scope names words as one function sees them.
type scope struct {
	*names
	fn     progs.Function
	locals map[word]string
}

func (n *names) scope(function int) scope {
	s := scope{names: n, locals: map[word]string{}}
	if function >= 0 && function < len(n.file.Functions) {
		s.fn = n.file.Functions[function]
	}
	addVars(s.locals, n.source.Func(function).Locals)
	return s
}

// operand names a word that is used as a t, which is Void if the operation does not say.
func (s scope) operand(at uint16, t progs.Type) string {
	if at < progs.ReservedWords {
		if at == 0 {
			return "null"
		}
		name := "return"
		if at >= progs.OffsetParm0 {
			name = fmt.Sprintf("parm[%d]", (at-progs.OffsetParm0)/3)
		}
		return name + [...]string{"", "_y", "_z"}[(at-1)%3]
	}
	for _, table := range []map[word]string{s.locals, s.variables} {
		asVector, asWord := table[word{at, true}], table[word{at, false}]
		if t == progs.Vector || t == progs.Void {
			asWord = cmp.Or(asVector, asWord)
		}
		if name := cmp.Or(asWord, asVector); name != "" {
			return name
		}
	}
	switch local := int32(at) - s.fn.FirstLocal; {
	case local >= 0 && local < s.fn.NumLocals:
		return fmt.Sprintf("local%d", local)
	case s.isWritten[at]:
		return fmt.Sprintf("temp%d", at)
	}
	// Compilers copy any value with STORE_F or STORE_V, so the program's own word on its type counts for more.
	if stated := s.types[at]; stated != progs.Void && (t == progs.Void || stated != progs.Vector) {
		t = stated
	}
	return s.value(at, t)
}

func (n *names) isSet(at uint16, t progs.Type) bool {
	words := n.file.Globals[min(int(at), len(n.file.Globals)):]
	return slices.ContainsFunc(words[:min(t.Words(), len(words))], func(w uint32) bool { return w != 0 })
}

// value returns what a word starts with.
func (n *names) value(at uint16, t progs.Type) string {
	if int(at)+t.Words() > len(n.file.Globals) {
		return fmt.Sprintf("outside%d", at)
	}
	bits := n.file.Globals[at]
	// No one writes a float so small, and a string's offset looks like one.
	looksLikeText := bits > 0 && bits < 1<<23 && int(bits) < len(n.file.Strings) && n.file.Strings[bits-1] == 0
	switch {
	case t == progs.Vector:
		return fmt.Sprintf("'%s %s %s'", number(bits), number(n.file.Globals[at+1]), number(n.file.Globals[at+2]))
	case t == progs.Field && bits < 1<<16 && n.fields[uint16(bits)] != "":
		return "." + n.fields[uint16(bits)]
	case bits == 0:
		return "0"
	case t == progs.String || (t == progs.Float || t == progs.Void) && looksLikeText:
		return strconv.Quote(n.file.String(int32(bits)))
	case t == progs.Func && int64(bits) < int64(len(n.file.Functions)):
		return n.file.String(n.file.Functions[bits].Name)
	case t == progs.Float || t == progs.Void:
		return number(bits)
	}
	return fmt.Sprintf("%s(%d)", typeName(t), bits)
}

func number(bits uint32) string {
	x := float64(math.Float32frombits(bits))
	if size := math.Abs(x); size >= 1 && size < 1<<32 {
		return strconv.FormatFloat(x, 'f', -1, 32)
	}
	return strconv.FormatFloat(x, 'g', -1, 32)
}

func typeName(t progs.Type) string {
	if t > progs.Pointer {
		return fmt.Sprintf("type%d", t)
	}
	return [...]string{"void", "string", "float", "vector", "entity", "field", "function", "pointer"}[t]
}
