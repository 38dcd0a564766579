package debug

import (
	"slices"
	"strings"

	"github.com/temblor-engine/temblor/internal/format/progs"
)

// Complete returns the names that could finish an expression, and the offset at which they would start.
func (d *Debugger) Complete(text string, frame int) (start int, names []string) {
	isPath := func(r rune) bool {
		return strings.ContainsRune("_.#[]", r) || r >= '0' && r <= '9' || r|0x20 >= 'a' && r|0x20 <= 'z'
	}
	pathStart := len(strings.TrimRightFunc(text, isPath))
	start = max(pathStart, strings.LastIndexByte(text, '.')+1)
	if d.program == nil {
		return start, nil
	}
	add := func(symbols []*symbol) {
		for _, s := range symbols {
			names = append(names, s.name)
		}
	}
	if start == pathStart {
		for _, group := range d.scope(frame).variables() {
			add(group.symbol.parts)
		}
		for _, f := range d.program.Functions() {
			names = append(names, f.Name)
		}
	} else if v, err := d.Evaluate(text[pathStart:start-1], frame); start-1 == pathStart || err == nil && v.symbol.typ == progs.Entity {
		add(d.program.symbols().fields)
	} else if err == nil {
		for _, part := range v.Parts() {
			names = append(names, part.Name)
		}
	}
	names = slices.DeleteFunc(names, func(name string) bool { return name == "" || !strings.HasPrefix(name, text[start:]) })
	slices.Sort(names)
	return start, slices.Compact(names)
}
