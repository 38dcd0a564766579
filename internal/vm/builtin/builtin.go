// Package builtin is the builtins that need no world: numbers, vectors, strings
// and the console. A server adds its own to them, and so can a client's machine
// or a test. Results match Ironwail's bit for bit, which means following C's
// changes between float and double. Its counterpart is part of pr_cmds.c.
package builtin

import (
	"slices"
	"strings"

	"github.com/temblor-engine/temblor/internal/console"
	"github.com/temblor-engine/temblor/internal/vm"
)

// Env is what the builtins reach outside their machine.
type Env struct {
	Console *console.Console
	Random  *Random
}

// library is the state of one machine's builtins.
type library struct {
	Env
	text   []byte // the string being built
	tokens []string
}

// Standard returns the builtins, for one machine to Bind.
func Standard(env Env) []vm.Builtin {
	l := &library{Env: env}
	all := append(l.maths(), l.strings()...)
	return append(all, []vm.Builtin{
		{Name: "break", Number: 6, Func: func(m *vm.Machine) { m.Failf("break statement") }},
		{Name: "error", Number: 10, Func: func(m *vm.Machine) { m.Failf("%s", strings.TrimSpace(string(l.join(m, 0)))) }},
		{Name: "dprint", Number: 25, Func: l.dprint},
		{Name: "traceon", Number: 29, Func: l.traceOn},
		{Name: "traceoff", Number: 30, Func: func(m *vm.Machine) { m.SetHook(nil) }},
		{Name: "cvar", Number: 45, Func: l.cvar},
		{Name: "localcmd", Number: 46, Func: func(m *vm.Machine) { l.Console.AppendForLogic(m.Keep(vm.String(m.Word(0)))) }},
		{Name: "cvar_set", Number: 72, Func: l.cvarSet},
		CheckExtension(),
		{Name: "print", Number: 339, Func: func(m *vm.Machine) { l.Console.Print(string(l.join(m, 0))) }},
		{Name: "cvar_string", Number: 448, Func: l.cvarString},
		{Name: "checkcommand", Number: 294, Func: l.checkCommand},
	}...)
}

// AppendArgs appends a builtin's string arguments, from number first on, up to
// the length of a temporary string. C: PF_VarString.
func AppendArgs(out []byte, m *vm.Machine, first int) []byte {
	limit := len(out) + vm.MaxTemp
	for i := first; i < m.NumArgs(); i++ {
		text := m.Text(i)
		out = append(out, text[:min(len(text), limit-len(out))]...)
	}
	return out
}

func (l *library) join(m *vm.Machine, first int) []byte {
	l.text = AppendArgs(l.text[:0], m, first)
	return l.text
}

func (l *library) dprint(m *vm.Machine) {
	if l.Console.Developer() != 0 {
		l.Console.Print(string(l.join(m, 0)))
	}
}

// traceOn prints each statement until the call from the engine ends.
func (l *library) traceOn(m *vm.Machine) {
	call := m.Calls()
	m.SetHook(func(statement int) {
		if m.Calls() != call {
			m.SetHook(nil)
			return
		}
		l.Console.Printf("%s\n", m.Describe(statement))
	})
}

func (l *library) cvar(m *vm.Machine) {
	var value float32
	if v := l.Console.Var(m.Text(0)); v != nil {
		value = v.Float()
	}
	m.ReturnFloat(value)
}

func (l *library) cvarSet(m *vm.Machine) {
	switch v := l.Console.Var(m.Text(0)); {
	case v == nil:
		l.Console.Printf("cvar_set: there is no variable %s\n", m.Text(0))
	case v.Flags&console.ReadOnly == 0 && v.String() != m.Text(1):
		v.Set(m.Keep(vm.String(m.Word(1))))
	}
}

func (l *library) cvarString(m *vm.Machine) {
	l.text = l.text[:0]
	if v := l.Console.Var(m.Text(0)); v != nil && v.Flags&console.Secret == 0 {
		l.text = append(l.text, v.String()...)
	}
	m.ReturnText(l.text)
}

const checkExtensionNumber = 99

// CheckExtension returns the builtin that admits to what Ironwail does, and to more. Keep those
// few: a claim sends mods down paths that they have never taken there, and their saves remember it.
func CheckExtension(more ...string) vm.Builtin {
	return vm.Builtin{Name: "checkextension", Number: checkExtensionNumber, Func: func(m *vm.Machine) {
		m.ReturnBool(m.Text(0) == "FTE_QC_CHECKCOMMAND" || slices.Contains(more, m.Text(0)))
	}}
}

func (l *library) checkCommand(m *vm.Machine) {
	switch name := m.Text(0); {
	case l.Console.Command(name) != nil:
		m.ReturnFloat(1)
	case l.Console.HasAlias(name):
		m.ReturnFloat(2)
	case l.Console.Var(name) != nil:
		m.ReturnFloat(3)
	default:
		m.ReturnFloat(0)
	}
}
