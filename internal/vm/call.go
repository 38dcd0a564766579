package vm

import "github.com/temblor-engine/temblor/internal/format/progs"

// callStack is the calls in progress. A function's locals are globals like any
// other, so recursion works by setting their old values aside.
type callStack struct {
	depth  uint   // frames[0] stands for the engine
	used   uint   // of locals
	count  uint64 // of calls from the engine
	entry  Func   // what opEnter calls
	frames [MaxDepth]frame
	locals [MaxLocals + 1]uint32
}

type frame struct {
	fn     Func
	resume int32 // the caller's next instruction
}

// Run calls a function and returns any fault as an *Error. Arguments go in
// GlobalWords from progs.OffsetParm0, and the result is at progs.OffsetReturn.
func (m *Machine) Run(fn Func) error { return m.Protect(func() { m.Call(fn) }) }

// Call calls a function from code that runs under Protect, such as a builtin.
func (m *Machine) Call(fn Func) {
	if m.calls.depth == 0 {
		m.spent += uint64(MaxStatements - m.fuel)
		m.fuel, m.fuelMark = MaxStatements, MaxStatements*instrSize
	}
	m.calls.count++
	caller := m.pc
	m.callers[m.calls.depth%MaxDepth] = int32(caller)
	end := len(m.code) - epilogueSize
	m.calls.entry = fn
	m.fuel++        // opEnter is not a statement
	midRun := false // optimized code can take over from stepping only at a jump
	for pc := end + epilogueEnter; pc != end+epilogueExit; {
		var stuck bool
		if from := pc; m.hook == nil && !midRun {
			pc, stuck = m.interpret(m.code, pc)
		} else {
			pc, stuck = m.step(pc)
			midRun = pc == from+1
		}
		m.pc = pc
		if m.fuel < 0 {
			m.Failf("runaway loop: more than %d statements in one call", MaxStatements)
		}
		if stuck {
			m.fuel--
			m.slow(pc)
			pc++
		}
	}
	m.pc = caller
}

// slow runs a statement that needs more than the interpreter's loop has, or
// says why it cannot be run.
func (m *Machine) slow(pc int) {
	g, statements := m.globals, m.file.Statements
	if pc >= len(statements) {
		if pc == len(statements)+epilogueEnd {
			m.Failf("ran past the last statement")
		}
		m.callFailed(m.calls.entry)
	}
	switch s := statements[pc]; s.Op {
	case progs.OpEqS:
		g[s.C] = truth(g[s.A] == g[s.B] || m.Lookup(String(g[s.A])) == m.Lookup(String(g[s.B])))
	case progs.OpNeS:
		g.floats()[s.C] = float32(strcmp(m.Lookup(String(g[s.A])), m.Lookup(String(g[s.B]))))
	case progs.OpNotS:
		g[s.C] = truth(g[s.A] == 0 || m.Lookup(String(g[s.A])) == "")
	case progs.OpAddV, progs.OpSubV, progs.OpMulFV, progs.OpMulVF:
		overlapping(g.floats()[:], s)
	case progs.OpAddress:
		if g[s.A] == 0 && m.WorldLocked {
			m.Failf("assignment to world entity")
		}
		m.AbsBoxWritten = m.AbsBoxWritten || inAbsBox(g[s.B])
		g[s.C] = g[s.A] + 4*g[s.B]
	case progs.OpCall0, progs.OpCall1, progs.OpCall2, progs.OpCall3, progs.OpCall4,
		progs.OpCall5, progs.OpCall6, progs.OpCall7, progs.OpCall8:
		fn := g[s.A]
		if fn >= uint32(len(m.functions)) || m.functions[fn].builtin == nil {
			m.callFailed(Func(fn))
		}
		m.argc = int(s.Op - progs.OpCall0)
		m.functions[fn].builtin(m)
	default:
		m.statementFailed(s)
	}
}

// overlapping does vector arithmetic whose result overlaps an operand, a
// component at a time. Like the compiled C engines, it sees a factor that x
// overwrites, but not one that y does.
func overlapping(f []float32, s progs.Statement) {
	a, b, c := f[s.A:], f[s.B:], f[s.C:]
	if s.Op == progs.OpMulFV {
		a, b = b, a
	}
	factor := b[0]
	for i := range 3 {
		switch s.Op {
		case progs.OpAddV:
			c[i] = a[i] + b[i]
		case progs.OpSubV:
			c[i] = a[i] - b[i]
		default:
			if c[i] = a[i] * factor; i == 0 {
				factor = b[0]
			}
		}
	}
}

// strcmp returns the difference of the first bytes that differ, as glibc's does.
func strcmp(a, b string) int {
	i := 0
	for i < len(a) && i < len(b) && a[i] == b[i] {
		i++
	}
	difference := 0
	if i < len(a) {
		difference += int(a[i])
	}
	if i < len(b) {
		difference -= int(b[i])
	}
	return difference
}

func (m *Machine) callFailed(fn Func) {
	switch {
	case fn == 0:
		m.Failf("call of a null function")
	case fn < 0 || int(fn) >= len(m.functions):
		m.Failf("call of function %d, but there are only %d", fn, len(m.functions))
	case m.functions[fn].first != 0:
		m.Failf("stack overflow on calling %s: the limits are %d calls and %d words of locals", m.FuncName(fn), MaxDepth, MaxLocals)
	case m.functions[fn].builtin != nil:
		m.Failf("builtin %s can only be called by a statement", m.FuncName(fn))
	}
	m.Failf("builtin %s (#%d) is not implemented", m.FuncName(fn), -m.file.Functions[fn].FirstStatement)
}

func (m *Machine) statementFailed(s progs.Statement) {
	switch plainOpcode(s.Op) {
	case opLoad, opLoadV, opStoreP, opStorePV, opState:
		m.Failf("%s is outside the entities' memory", s.Op)
	case opIf, opIfNot, opGoto:
		m.Failf("%s jumps outside the program", s.Op)
	}
	m.Failf("bad opcode %d", s.Op)
}
