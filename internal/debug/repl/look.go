package repl

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/temblor-engine/temblor/internal/debug"
)

var errNoCall = errors.New("logic is not stopped in a function")

func (r *REPL) lookCommands() []Command {
	d := r.debugger
	return []Command{
		{"inspect p print", "EXPR", "show a value, and what is in it", r.inspect, r.completeExpression},
		{"set", "VARIABLE = EXPR", "change a variable or a field", r.set, r.completeExpression},
		{"locals", "", "show this call's variables", r.locals, nil},
		{"globals", "[TEXT]", "show the globals, or those that match", r.listing(d.Globals), nil},
		{"edicts entities", "[TEXT]", "list the entities, or those that match", r.edicts, nil},
		{"functions", "[TEXT]", "list the functions, or those that match", r.functions, nil},
		{"backtrace bt", "", "list the calls in progress", r.backtrace, nil},
		{"frame f", "NUMBER", "look from one of those calls", r.selectFrame, nil},
		{"list l", "", "show the source around this line", r.list, nil},
	}
}

func (r *REPL) prepare() error {
	if r.Prepare != nil {
		return r.Prepare()
	} else if r.debugger.Program() == nil {
		return debug.ErrNoProgram
	}
	return nil
}

func matches(text, wanted string) bool {
	return strings.Contains(strings.ToLower(text), strings.ToLower(wanted))
}

// show prints a value that has only parts as those parts, each under its whole name.
func (r *REPL) show(prefix string, v debug.Value, wanted string) {
	name := prefix + "." + v.Name
	if prefix == "" || strings.HasPrefix(v.Name, "[") || prefix == "  " {
		name = prefix + v.Name
	}
	if v.Type() == "" {
		for _, part := range v.Parts() {
			r.show(name, part, wanted)
		}
	} else if !v.IsZeroFields() && matches(name, wanted) {
		r.Printf("%s = %s\n", name, v)
	}
}

func (r *REPL) inspect(expression string) error {
	if err := r.prepare(); err != nil {
		return err
	}
	v, err := r.debugger.Evaluate(expression, r.frame)
	if err != nil {
		return err
	}
	if r.Printf("%s\n", v); !v.IsVector() {
		for _, part := range v.Parts() {
			r.show("  ", part, "")
		}
	}
	return nil
}

func (r *REPL) set(assignment string) error {
	if !strings.Contains(strings.ReplaceAll(assignment, "==", ""), "=") {
		return ErrUsage
	} else if err := r.prepare(); err != nil {
		return err
	}
	v, err := r.debugger.Execute(assignment, r.frame)
	if err == nil {
		r.Printf("%s = %s\n", v.Path, v)
	}
	return err
}

func (r *REPL) listing(values func() []debug.Value) func(string) error {
	return func(wanted string) error {
		if err := r.prepare(); err != nil {
			return err
		}
		for _, v := range values() {
			r.show("", v, wanted)
		}
		return nil
	}
}

func (r *REPL) locals(string) error {
	if len(r.debugger.Stack()) == 0 {
		return errNoCall
	}
	return r.listing(func() []debug.Value { return r.debugger.Locals(r.frame) })("")
}

func (r *REPL) edicts(wanted string) error {
	if err := r.prepare(); err != nil {
		return err
	}
	for _, e := range r.debugger.Entities() {
		if origin, err := r.debugger.Evaluate(e.Path+".origin", debug.NoFrame); err != nil {
			return err
		} else if matches(e.String(), wanted) {
			r.Printf("%s at %s\n", e, origin)
		}
	}
	return nil
}

func (r *REPL) functions(wanted string) error {
	if r.debugger.Program() == nil {
		return debug.ErrNoProgram
	}
	for _, f := range r.debugger.Program().Functions() {
		switch {
		case !matches(f.Name, wanted):
		case f.Builtin >= 0:
			r.Printf("%s is builtin #%d\n", printable(f.Name), f.Builtin)
		case debug.IsDisassembly(f.File):
			r.Printf("%s\n", printable(f.Name))
		default:
			r.Printf("%s at %s\n", printable(f.Name), f.Place)
		}
	}
	return nil
}

func (r *REPL) backtrace(string) error {
	stack := r.debugger.Stack()
	for i, f := range stack {
		if f.Hidden && debug.IsDisassembly(f.File) {
			r.Printf("%2d  %s (generated)\n", i, f.Function)
		} else {
			r.Printf("%2d  %s at %s\n", i, f.Function, f.Place)
		}
	}
	if len(stack) == 0 {
		return errNoCall
	}
	return nil
}

func (r *REPL) selectFrame(operands string) error {
	n, err := strconv.Atoi(operands)
	switch depth := len(r.debugger.Stack()); {
	case err != nil:
		return ErrUsage
	case depth == 0:
		return errNoCall
	case n < 0 || n >= depth:
		return fmt.Errorf("the frames are numbered from 0 to %d", depth-1)
	}
	r.frame = n
	r.showFrame()
	return nil
}

func (r *REPL) list(string) error {
	const around = 5
	stack := r.debugger.Stack()
	if r.frame >= len(stack) {
		return errNoCall
	}
	return r.showLines(stack[r.frame].Place, around)
}
