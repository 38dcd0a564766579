package vm

import (
	"slices"

	"github.com/temblor-engine/temblor/internal/format/srcmap"
)

// A Hook is called before each statement. It may block, look at memory, change it, or Failf.
type Hook func(statement int)

// stepper runs a program one statement at a time, through the same interpreter:
// it gives it code in which every instruction but one is a pause.
type stepper struct {
	hook    Hook    // all of hooks in one; with nil, the usual state, the interpreter pays nothing for them
	hooks   []*Hook // as they were added
	untrace func()  // removes the one from SetHook
	onFault func(*Error)
	pauses  []instr
	callers [MaxDepth]int32 // at each depth, the statement whose builtin last called back
}

// AddHook has hook called from the next statement on, until remove is.
func (m *Machine) AddHook(hook Hook) (remove func()) {
	if m.pauses == nil {
		m.pauses = slices.Clone(m.code)
		for pc := range m.file.Statements {
			m.pauses[pc].op = opPause
		}
	}
	m.setHooks(append(slices.Clone(m.hooks), &hook))
	return func() {
		m.setHooks(slices.DeleteFunc(slices.Clone(m.hooks), func(h *Hook) bool { return h == &hook }))
	}
}

func (m *Machine) setHooks(hooks []*Hook) {
	switch m.hooks = hooks; len(hooks) {
	case 0:
		m.hook = nil
	case 1:
		m.hook = *hooks[0]
	default:
		m.hook = func(statement int) {
			for _, hook := range hooks {
				(*hook)(statement)
			}
		}
	}
}

// SetHook is AddHook for one that takes the place of the last that it was given. Nil is none.
func (m *Machine) SetHook(hook Hook) {
	if m.untrace != nil {
		m.untrace()
	}
	if m.untrace = nil; hook != nil {
		m.untrace = m.AddHook(hook)
	}
}

// OnFault has see called with each fault before any call is unwound. It may do what a Hook may. Nil is none.
func (m *Machine) OnFault(see func(*Error)) { m.onFault = see }

func (m *Machine) step(pc int) (next int, stuck bool) {
	if pc < len(m.file.Statements) {
		if m.pc = pc; m.hook != nil {
			m.hook(pc)
		}
		m.pauses[pc] = plain(m.file.Statements, pc)
	}
	// With no fuel the interpreter stops after a jump, even one to the same statement.
	const drain = 4 * MaxStatements
	m.fuel, m.fuelMark = m.fuel-drain, m.fuelMark-drain*instrSize
	next, stuck = m.interpret(m.pauses, pc)
	m.fuel, m.fuelMark = m.fuel+drain, m.fuelMark+drain*instrSize
	if pc < len(m.file.Statements) {
		m.pauses[pc].op = opPause
	}
	return next, stuck
}

// Source returns the map that the machine was given, or nil.
func (m *Machine) Source() *srcmap.Map { return m.source }

// WordAt returns a global as the call at a depth, from 1, would see it. Calls
// share words for their locals, so it may be among those that an inner call set aside.
func (m *Machine) WordAt(depth, offset int) *uint32 {
	c := &m.calls
	word, saved := &m.globals[offset], int(c.used)
	for inner := int(c.depth); inner > depth; inner-- {
		fn := &m.functions[c.frames[inner].fn]
		saved -= int(fn.numLocals)
		if i := offset - int(fn.firstLocal); i >= 0 && i < int(fn.numLocals) {
			word = &c.locals[saved+i]
		}
	}
	return word
}
