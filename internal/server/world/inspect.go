package world

import (
	"encoding/json"
	"fmt"
	"iter"
	"strconv"
	"strings"

	"github.com/temblor-engine/temblor/internal/format/progs"
	"github.com/temblor-engine/temblor/internal/move"
	"github.com/temblor-engine/temblor/internal/vm"
)

// setFields yields an edict's fields that are not zero. A free edict has none.
func (w *World) setFields(e *Edict) iter.Seq[vm.Var] {
	return func(yield func(vm.Var) bool) {
		if e.Free {
			return
		}
		words := w.Words(e)
		for _, field := range w.VM.FieldVars() {
			if field.Saved && !field.IsZero(words) && !yield(field) {
				return
			}
		}
	}
}

// PrintEdict shows an edict's fields on the console.
func (w *World) PrintEdict(e *Edict) {
	if e.Free {
		w.Console.Printf("\nEDICT %d: FREE\n", e.Number)
		return
	}
	text := fmt.Appendf(nil, "\nEDICT %d:\n", e.Number)
	for field := range w.setFields(e) {
		text = fmt.Appendf(text, "%-14s %s\n", field.Name, w.describeField(field, w.Words(e)))
	}
	w.Console.Print(string(text))
}

func (w *World) describeField(field vm.Var, words vm.Words) string {
	switch field.Type {
	case progs.Float:
		return fmt.Sprintf("%5.1f", words.Float(field.Offset))
	case progs.Vector:
		v := words.Vector(field.Offset)
		return fmt.Sprintf("'%5.1f %5.1f %5.1f'", v[0], v[1], v[2])
	case progs.Entity:
		return "entity " + w.VM.Format(field, words)
	case progs.Func:
		return w.VM.Format(field, words) + "()"
	default:
		return w.VM.Format(field, words)
	}
}

// AppendFields adds the name and the value of each of an edict's fields that is not zero.
func (w *World) AppendFields(out [][2]string, e *Edict) [][2]string {
	for field := range w.setFields(e) {
		out = append(out, [2]string{field.Name, strings.Join(strings.Fields(w.describeField(field, w.Words(e))), " ")})
	}
	return out
}

// PrintEdicts shows them all.
func (w *World) PrintEdicts() {
	w.Console.Printf("%d entities\n", len(w.Edicts))
	for _, e := range w.Edicts {
		w.PrintEdict(e)
	}
}

// AppendState appends the level as one line of JSON, with no line break:
//
//	{"map":"start","time":1.2,"globals":{"self":0,...},"edicts":[{"classname":"worldspawn",...},null,...]}
//
// It has what a saved game has. Entities are numbers and
// functions names; a free edict is null; a field that is zero is left out.
func (w *World) AppendState(out []byte) []byte {
	out = appendJSONString(append(out, `{"map":`...), w.Map)
	out = strconv.AppendFloat(append(out, `,"time":`...), w.Time(), 'g', -1, 64)
	out = append(out, `,"globals":{`...)
	seen := map[string]bool{}
	for _, global := range w.VM.GlobalVars() {
		if global.Saved && !seen[global.Name] {
			out, seen[global.Name] = w.appendMember(out, global, w.VM.GlobalWords()), true
		}
	}
	out = append(out, `},"edicts":[`...)
	for _, e := range w.Edicts {
		if out = separate(out); e.Free {
			out = append(out, "null"...)
			continue
		}
		out = append(out, '{')
		for field := range w.setFields(e) {
			out = w.appendMember(out, field, w.Words(e))
		}
		out = append(out, '}')
	}
	return append(out, "]}"...)
}

func separate(out []byte) []byte {
	if last := out[len(out)-1]; last == '{' || last == '[' {
		return out
	}
	return append(out, ',')
}

func (w *World) appendMember(out []byte, v vm.Var, in vm.Words) []byte {
	out = append(appendJSONString(separate(out), v.Name), ':')
	switch v.Type {
	case progs.Float:
		return appendJSONNumber(out, in.Float(v.Offset))
	case progs.Vector:
		out = append(out, '[')
		for _, f := range in.Vector(v.Offset) {
			out = appendJSONNumber(separate(out), f)
		}
		return append(out, ']')
	case progs.Entity:
		return append(out, w.VM.Format(v, in)...)
	}
	return appendJSONString(out, w.VM.Format(v, in))
}

// appendJSONNumber writes what JSON has no number for as "NaN", "+Inf" or "-Inf".
func appendJSONNumber(out []byte, f float32) []byte {
	if !move.IsFinite(f) {
		return fmt.Appendf(out, `"%v"`, f)
	}
	return strconv.AppendFloat(out, float64(f), 'g', -1, 32)
}

// appendJSONString gives each of Quake's 256 characters the code point of the same number.
func appendJSONString(out []byte, text string) []byte {
	runes := make([]rune, len(text))
	for i := range runes {
		runes[i] = rune(text[i])
	}
	quoted, _ := json.Marshal(string(runes)) // a string cannot fail
	return append(out, quoted...)
}
