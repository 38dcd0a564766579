package debug

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/temblor-engine/temblor/internal/format/progs"
	"github.com/temblor-engine/temblor/internal/vm"
)

// anyEntity stands for the entity of a watch on a field of them all.
const anyEntity = -1

// watch compares memory before each statement, and so sees what builtins and physics do too.
type watch struct {
	breakpoint *Breakpoint
	symbol     *symbol
	isField    bool
	entity     int
	storing    int // with anyEntity, the one that the last statement stored into, or -1
	seen       [3]uint32

	changedIn int // the last change: its entity and its two values
	from, to  [3]uint32
}

// Watchable returns, for an expression that names a global or a field, one that will go on naming the same.
func (d *Debugger) Watchable(expression string, frame int) (string, error) {
	v, err := d.Evaluate(expression, frame)
	if err == nil && !v.CanWatch() {
		err = fmt.Errorf("%s is not a global or a field that can change; for a local, use a condition", expression)
	}
	return v.Path, err
}

func (d *Debugger) addWatch(b *Breakpoint) error {
	w := &watch{breakpoint: b, storing: -1}
	expression := b.Watch
	// A new level has few entities yet, so the field is looked up in the world.
	if owner, field, _ := strings.Cut(expression, "."); owner == "" || owner[0] == '#' {
		w.isField, w.entity, expression = true, anyEntity, "#0."+field
		if owner != "" {
			n, err := strconv.ParseUint(owner[1:], 10, 16)
			if w.entity = int(n); err != nil {
				return fmt.Errorf("%s is not an entity", owner)
			}
		}
	}
	v, err := d.Evaluate(expression, NoFrame)
	if err != nil {
		return err
	} else if !v.CanWatch() || w.isField && v.home.index != 0 {
		return errors.New(b.Watch + " is not a global or a field that can change")
	} else if !w.isField && v.home.kind == inEntity {
		w.isField, w.entity = true, v.home.index
	}
	w.symbol = v.symbol
	w.seen = w.read(d.program.VM, w.entity)
	d.traps.watches = append(d.traps.watches, w)
	return nil
}

func (w *watch) read(m *vm.Machine, entity int) (words [3]uint32) {
	memory := m.GlobalWords()
	if w.isField {
		if entity < 0 || entity >= m.NumEntities() {
			return words
		}
		memory = m.EntityWords(entity)
	}
	copy(words[:w.symbol.typ.Words()], memory[w.symbol.offset:])
	return words
}

func (t *traps) remember(m *vm.Machine) {
	for _, w := range t.watches {
		w.seen = w.read(m, w.subject())
	}
}

func (w *watch) subject() int {
	if w.entity == anyEntity {
		return w.storing
	}
	return w.entity
}

// changed reports whether the value is new since the last statement, and prepares for the next.
func (w *watch) changed(p *Program, next int) bool {
	m := p.VM
	w.changedIn, w.from = w.subject(), w.seen
	w.to = w.read(m, w.changedIn)
	if w.seen = w.to; w.entity == anyEntity {
		w.storing = -1
		if s := p.file.Statements[next]; s.Op >= progs.OpStorePF && s.Op <= progs.OpStorePFn {
			w.storing = int(m.GlobalWords()[s.B] / uint32(m.EntityAt(1)))
		}
		w.seen = w.read(m, w.storing)
	}
	return w.from != w.to
}

func (w *watch) describe(p *Program, last position, began bool) string {
	name, by := w.breakpoint.Watch, "at "+p.Place(last.statement).String()
	if w.entity == anyEntity {
		name = fmt.Sprintf("#%d%s", w.changedIn, name)
	}
	if last.depth == 0 || p.returns(last.statement) || began && p.VM.Depth() == 1 {
		by = "by the engine"
	}
	return fmt.Sprintf("%s changed from %s to %s %s", name, p.format(w.symbol, w.from), p.format(w.symbol, w.to), by)
}
