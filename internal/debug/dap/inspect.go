package dap

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"unicode/utf16"

	godap "github.com/google/go-dap"

	"github.com/temblor-engine/temblor/internal/debug"
)

const (
	maxHandles      = 1 << 20
	maxInstructions = 1 << 16 // in one answer
)

// handle is something that the client can open.
type handle struct {
	parts func() []debug.Value
	frame int
	shown []debug.Value // when it was last opened, as a field that is set to zero would be hard to find again
}

// frameOf turns a frame's ID into its index. No ID is the innermost frame, if there is one.
func frameOf(id int) int { return max(id-1, 0) }

// window returns the part of a list that a client has asked for. A count of 0 is all the rest.
func window[T any](list []T, start, count int) []T {
	list = list[min(max(start, 0), len(list)):]
	if count > 0 && count < len(list) {
		return list[:count]
	}
	return list
}

func (s *session) source(file string) *godap.Source {
	if file == "" {
		return nil
	}
	p := s.Program()
	source := &godap.Source{Name: path.Base(file), Path: p.Path(file)}
	if source.Path != "" {
		return source
	}
	if _, err := p.Text(file); err != nil {
		source.PresentationHint, source.Origin = "deemphasize", "not at hand"
	}
	if !slices.Contains(s.sources, file) {
		s.sources = append(s.sources, file)
	}
	source.SourceReference = slices.Index(s.sources, file) + 1
	return source
}

func (s *session) fileOf(source *godap.Source) string {
	if n := source.SourceReference; n > 0 && n <= len(s.sources) {
		return s.sources[n-1]
	}
	return cmp.Or(source.Path, source.Name)
}

func (s *session) sourceText(args godap.SourceArguments) (body godap.SourceResponseBody, err error) {
	if s.Program() == nil {
		return body, debug.ErrNoProgram
	}
	body.Content, err = s.Program().Text(s.fileOf(cmp.Or(args.Source, &godap.Source{SourceReference: args.SourceReference})))
	return body, err
}

func (s *session) stackTrace(args godap.StackTraceArguments) (godap.StackTraceResponseBody, error) {
	stack := s.Stack()
	if len(stack) == 0 && s.Stopped() != nil { // editors show no variables without a frame
		stack = []debug.Frame{{Function: "(engine)", Statement: -1, Hidden: true}}
	}
	body := godap.StackTraceResponseBody{StackFrames: []godap.StackFrame{}, TotalFrames: len(stack)}
	for i, f := range window(stack, args.StartFrame, args.Levels) {
		frame := godap.StackFrame{
			Id: max(args.StartFrame, 0) + i + 1, Name: f.Function, Source: s.source(f.File),
			Line: max(f.Line-1+s.firstLine, 0), Column: s.firstColumn,
		}
		if f.Statement >= 0 {
			frame.InstructionPointerReference = address(f.Statement)
		}
		if f.Hidden {
			frame.PresentationHint = "subtle"
		}
		body.StackFrames = append(body.StackFrames, frame)
	}
	return body, nil
}

func (s *session) reference(frame int, parts func() []debug.Value) int {
	if len(s.handles) >= maxHandles { // only while logic runs can they pile up, and then they are soon out of date
		s.handles = nil
	}
	s.handles = append(s.handles, handle{parts: parts, frame: frame})
	return len(s.handles)
}

func (s *session) scopes(args godap.ScopesArguments) (godap.ScopesResponseBody, error) {
	frame := frameOf(args.FrameId)
	return godap.ScopesResponseBody{Scopes: []godap.Scope{
		{Name: "Locals", PresentationHint: "locals", VariablesReference: s.reference(frame, func() []debug.Value {
			return append(s.Locals(frame), s.Context()...)
		})},
		{Name: "Globals", VariablesReference: s.reference(frame, s.Globals), Expensive: true},
		{Name: "Edicts", VariablesReference: s.reference(frame, s.Entities), Expensive: true},
	}}, nil
}

func (s *session) open(reference int) (*handle, error) {
	if reference < 1 || reference > len(s.handles) {
		return nil, fmt.Errorf("variable %d is from an earlier stop", reference)
	}
	return &s.handles[reference-1], nil
}

func (s *session) variable(v debug.Value, frame int) godap.Variable {
	variable := godap.Variable{Name: v.Name, Value: v.String(), Type: v.Type(), EvaluateName: v.Path}
	if v.HasParts() {
		variable.VariablesReference = s.reference(frame, v.Parts)
	}
	if !v.CanSet() {
		variable.PresentationHint = &godap.VariablePresentationHint{Attributes: []string{"readOnly"}}
	}
	return variable
}

func (s *session) variables(args godap.VariablesArguments) (godap.VariablesResponseBody, error) {
	body := godap.VariablesResponseBody{Variables: []godap.Variable{}}
	h, err := s.open(args.VariablesReference)
	if err != nil {
		return body, err
	}
	h.shown = h.parts()
	frame := h.frame
	for _, v := range window(h.shown, args.Start, args.Count) {
		body.Variables = append(body.Variables, s.variable(v, frame))
	}
	return body, nil
}

func (s *session) member(reference int, name string) (v debug.Value, frame int, err error) {
	h, err := s.open(reference)
	if err != nil {
		return v, 0, err
	}
	for _, v := range append(h.parts(), h.shown...) {
		if v.Name == name {
			return v, h.frame, nil
		}
	}
	return v, 0, fmt.Errorf("there is no %s there", name)
}

func (s *session) set(v debug.Value, expression string, frame int) (godap.SetVariableResponseBody, error) {
	err := s.Set(v, expression, frame)
	shown := s.variable(v, frame)
	return godap.SetVariableResponseBody{Value: shown.Value, Type: shown.Type, VariablesReference: shown.VariablesReference}, err
}

func (s *session) setVariable(args godap.SetVariableArguments) (godap.SetVariableResponseBody, error) {
	v, frame, err := s.member(args.VariablesReference, args.Name)
	if err != nil {
		return godap.SetVariableResponseBody{}, err
	}
	return s.set(v, args.Value, frame)
}

func (s *session) setExpression(args godap.SetExpressionArguments) (godap.SetVariableResponseBody, error) {
	v, err := s.Evaluate(args.Expression, frameOf(args.FrameId))
	if err != nil {
		return godap.SetVariableResponseBody{}, err
	}
	return s.set(v, args.Value, frameOf(args.FrameId))
}

func (s *session) evaluate(args godap.EvaluateArguments) (godap.EvaluateResponseBody, error) {
	evaluate := s.Evaluate
	switch args.Context {
	case "repl":
		evaluate = s.Execute
	case "hover":
		evaluate = s.Peek
	}
	v, err := evaluate(args.Expression, frameOf(args.FrameId))
	if err != nil {
		return godap.EvaluateResponseBody{}, err
	}
	shown := s.variable(v, frameOf(args.FrameId))
	return godap.EvaluateResponseBody{Result: shown.Value, Type: shown.Type, VariablesReference: shown.VariablesReference}, nil
}

func (s *session) completions(args godap.CompletionsArguments) (godap.CompletionsResponseBody, error) {
	units := utf16.Encode([]rune(args.Text))
	_, names := s.Complete(string(utf16.Decode(units[:min(max(args.Column-s.firstColumn, 0), len(units))])), frameOf(args.FrameId))
	body := godap.CompletionsResponseBody{Targets: []godap.CompletionItem{}}
	for _, name := range names {
		body.Targets = append(body.Targets, godap.CompletionItem{Label: name})
	}
	return body, nil
}

func (s *session) disassemble(args godap.DisassembleArguments) (body godap.DisassembleResponseBody, err error) {
	p := s.Program()
	first, err := statementAt(args.MemoryReference, args.Offset+args.InstructionOffset)
	switch {
	case err != nil:
		return body, err
	case args.InstructionCount > maxInstructions:
		return body, fmt.Errorf("at most %d statements can be listed at once", maxInstructions)
	case p == nil:
		return body, debug.ErrNoProgram
	}
	for i := range args.InstructionCount { // the protocol wants just so many, even outside the program
		at := first + i
		in := godap.DisassembledInstruction{Address: address(at), Instruction: p.Statement(at)}
		if place := p.Place(at); p.FuncAt(at) != 0 {
			if in.Symbol = p.FuncName(p.FuncAt(at)); !debug.IsDisassembly(place.File) {
				in.Location, in.Line = s.source(place.File), place.Line-1+s.firstLine
			}
		}
		body.Instructions = append(body.Instructions, in)
	}
	return body, nil
}
