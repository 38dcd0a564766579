package repl

import (
	"cmp"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/temblor-engine/temblor/internal/debug"
)

func (r *REPL) breakCommands() []Command {
	return []Command{
		{"break b", "PLACE [if TEST]", "stop at a FUNCTION or a FILE:LINE", r.setBreak, r.completePlace},
		{"watch w", "EXPR [if TEST]", "stop when a global or a field changes; .health is any entity's", r.setWatch, r.completeExpression},
		{"log", "PLACE TEXT", "print text there, with each {EXPR} worked out", r.setLog, r.completePlace},
		{"breakpoints bp", "", "list them", r.listBreakpoints, nil},
		{"delete d", "[NUMBER]", "remove a breakpoint, or all", r.delete, nil},
	}
}

func parsePlace(text string) debug.Spec {
	if colon := strings.LastIndexByte(text, ':'); colon > 0 {
		if line, err := strconv.Atoi(text[colon+1:]); err == nil {
			return debug.Spec{File: text[:colon], Line: line}
		}
	}
	return debug.Spec{Function: text}
}

func cutCondition(operands string) (subject, condition string) {
	subject, condition, _ = strings.Cut(strings.ReplaceAll(operands, "\t", " "), " if ")
	return strings.TrimSpace(subject), strings.TrimSpace(condition)
}

func (r *REPL) setBreak(operands string) error {
	place, condition := cutCondition(operands)
	spec := parsePlace(place)
	spec.Condition = condition
	return r.add(spec)
}

func (r *REPL) setLog(operands string) error {
	place, text := cutWord(operands)
	spec := parsePlace(place)
	if spec.Log = text; text == "" {
		return ErrUsage
	}
	return r.add(spec)
}

func (r *REPL) setWatch(operands string) (err error) {
	subject, condition := cutCondition(operands)
	if !strings.HasPrefix(subject, ".") {
		if err = r.prepare(); err == nil {
			subject, err = r.debugger.Watchable(subject, r.frame)
		}
	}
	if err != nil {
		return err
	}
	return r.add(debug.Spec{Watch: subject, Condition: condition})
}

func (r *REPL) add(spec debug.Spec) error {
	b, err := r.debugger.Break(spec)
	if err != nil {
		return err
	}
	if !b.Placed && r.debugger.Program() != nil { // what was typed just now is more likely a slip than meant for another mod
		r.debugger.Clear(b.ID)
		return errors.New(b.Problem)
	}
	r.showBreakpoint(b)
	return nil
}

func (r *REPL) showBreakpoint(b *debug.Breakpoint) {
	text := fmt.Sprintf("breakpoint %d", b.ID)
	if subject := cmp.Or(b.Watch, b.Function); subject != "" {
		text += " on " + subject
	}
	if b.At.Line > 0 {
		text += " at " + b.At.String()
	} else if b.File != "" {
		text += fmt.Sprintf(" at %s:%d", b.File, b.Line)
	}
	if b.Condition != "" {
		text += " if " + b.Condition
	}
	if b.Hits > 0 {
		text += fmt.Sprintf(", hits: %d", b.Hits)
	}
	if b.Problem != "" {
		text += " (" + b.Problem + ")"
	}
	r.Printf("%s\n", text)
}

func (r *REPL) listBreakpoints(string) error {
	for _, b := range r.debugger.Breakpoints() {
		r.showBreakpoint(b)
	}
	return nil
}

func (r *REPL) delete(operands string) error {
	var ids []int
	for _, b := range r.debugger.Breakpoints() {
		if operands == "" || operands == strconv.Itoa(b.ID) {
			ids = append(ids, b.ID)
		}
	}
	if r.debugger.Clear(ids...) == 0 && operands != "" {
		return fmt.Errorf("there is no breakpoint %s", operands)
	}
	return nil
}

func (r *REPL) completePlace(operands string) (start int, options []string) {
	p := r.debugger.Program()
	if p == nil || strings.Contains(operands, " ") {
		return r.completeExpression(operands)
	}
	for _, f := range p.Functions() {
		if strings.HasPrefix(f.Name, operands) {
			options = append(options, f.Name)
		}
	}
	for _, file := range p.Files() {
		if strings.HasPrefix(file, operands) {
			options = append(options, file+":")
		}
	}
	return 0, options
}

func (r *REPL) completeExpression(operands string) (start int, options []string) {
	return r.debugger.Complete(operands, r.frame)
}
