package vm

import (
	"fmt"
	"strings"

	"github.com/temblor-engine/temblor/internal/format/progs"
)

// Error is a fault in a running program.
type Error struct {
	Program, Message string
	Statement        string  // the one at fault, as Describe gives it; "" if no bytecode was running
	Stack            []Frame // the innermost call first
}

// Frame is a call in progress.
type Frame struct {
	Func       Func
	Name, File string
	Line       int // 0 without a source map
	Statement  int // the one being run, which in an outer frame is a call; -1 if there is none
}

// maxFramesShown keeps the message of an endless recursion readable.
const maxFramesShown = 16

func (e *Error) Error() string {
	var text strings.Builder
	fmt.Fprintf(&text, "%s: %s", e.Program, e.Message)
	if e.Statement != "" {
		fmt.Fprintf(&text, "\n  at %s", e.Statement)
	}
	for _, f := range e.Stack[:min(len(e.Stack), maxFramesShown)] {
		if f.Line > 0 {
			fmt.Fprintf(&text, "\n  in %s (%s:%d)", f.Name, f.File, f.Line)
		} else {
			fmt.Fprintf(&text, "\n  in %s (%s)", f.Name, f.File)
		}
	}
	if more := len(e.Stack) - maxFramesShown; more > 0 {
		fmt.Fprintf(&text, "\n  and %d more calls", more)
	}
	return text.String()
}

// Failf stops the program with an error, which the nearest Protect returns.
func (m *Machine) Failf(format string, args ...any) {
	err := &Error{Program: m.name, Message: fmt.Sprintf(format, args...), Stack: m.Stack()}
	if len(err.Stack) > 0 && err.Stack[0].Statement >= 0 {
		err.Statement = m.Describe(m.pc)
	}
	if m.onFault != nil {
		m.onFault(err)
	}
	panic(err)
}

// Protect runs job, and returns the *Error with which any Call or Failf in it
// stopped. The calls that it cut short are unwound, so the machine can go on.
func (m *Machine) Protect(job func()) (err error) {
	depth, pc := m.calls.depth, m.pc
	defer func() {
		switch fault := recover().(type) {
		case nil:
		case *Error:
			m.unwind(depth)
			m.pc, err = pc, fault
		default:
			panic(fault)
		}
	}()
	job()
	return nil
}

func (m *Machine) unwind(depth uint) {
	for c := &m.calls; c.depth > depth; c.depth-- {
		fn := &m.functions[c.frames[c.depth].fn]
		c.used -= uint(fn.numLocals)
		copy(m.globals[fn.firstLocal:], c.locals[c.used:][:fn.numLocals])
	}
}

// Depth returns the number of calls in progress.
func (m *Machine) Depth() int { return int(m.calls.depth) }

// Calls returns the number of times that the engine has called the program.
func (m *Machine) Calls() uint64 { return m.calls.count }

// Running returns the innermost bytecode function in progress, or 0.
func (m *Machine) Running() Func { return m.calls.frames[m.calls.depth].fn }

// Stack returns the calls in progress, the innermost first. It is for builtins and hooks.
func (m *Machine) Stack() []Frame {
	var stack []Frame
	pc := m.pc
	for depth := m.calls.depth; depth > 0; depth-- {
		f := m.calls.frames[depth]
		if pc >= len(m.file.Statements) {
			pc = -1
		}
		call := Frame{Func: f.fn, Name: m.FuncName(f.fn), File: m.constant(m.file.Functions[f.fn].File), Statement: pc}
		if file, line, ok := m.source.Line(pc); ok {
			call.File, call.Line = file, line
		}
		stack = append(stack, call)
		if pc = int(f.resume) - 1; pc >= len(m.file.Statements) {
			pc = int(m.callers[depth-1]) // a builtin called back
		}
	}
	return stack
}

// Describe returns a statement with the names and present values of its operands.
func (m *Machine) Describe(statement int) string {
	s := m.file.Statements[statement]
	text := fmt.Sprintf("%d: %s", statement, s.Op)
	switch plainOpcode(s.Op) {
	case opGoto:
		return fmt.Sprintf("%s %+d", text, int16(s.A))
	case opIf, opIfNot:
		return fmt.Sprintf("%s %s %+d", text, m.describeOperand(s.A), int16(s.B))
	}
	for _, operand := range []uint16{s.A, s.B, s.C} {
		if operand != 0 {
			text += " " + m.describeOperand(operand)
		}
	}
	return text
}

func (m *Machine) describeOperand(offset uint16) string {
	for _, v := range m.symbols.globals {
		if v.Offset == int(offset) && v.Name != "" && v.Type != progs.Void {
			return fmt.Sprintf("%s(%s)", v.Name, m.Format(v, m.GlobalWords()))
		}
	}
	return fmt.Sprintf("@%d", offset)
}
