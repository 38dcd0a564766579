package dap

import (
	"fmt"
	"slices"
	"strconv"

	godap "github.com/google/go-dap"

	"github.com/temblor-engine/temblor/internal/debug"
)

// replace gives a group new breakpoints. One that has not changed keeps its ID and its count of hits.
func (s *session) replace(group string, specs []debug.Spec) (body godap.SetBreakpointsResponseBody, _ error) {
	old := s.groups[group]
	s.groups[group], body.Breakpoints = nil, []godap.Breakpoint{}
	for _, spec := range specs {
		var b *debug.Breakpoint
		var err error
		if i := slices.IndexFunc(old, func(b *debug.Breakpoint) bool { return b.Spec == spec }); i >= 0 && slices.Contains(s.Breakpoints(), old[i]) {
			b = old[i]
			old = slices.Delete(old, i, i+1)
		} else if b, err = s.Break(spec); err != nil {
			body.Breakpoints = append(body.Breakpoints, godap.Breakpoint{Message: err.Error()})
			continue
		}
		s.groups[group], body.Breakpoints = append(s.groups[group], b), append(body.Breakpoints, s.describe(b))
	}
	var ids []int
	for _, b := range old {
		ids = append(ids, b.ID)
	}
	s.Clear(ids...)
	return body, nil
}

func (s *session) describe(b *debug.Breakpoint) godap.Breakpoint {
	described := godap.Breakpoint{Id: b.ID, Verified: b.Placed, Message: b.Problem}
	if b.At.Line > 0 {
		described.Source, described.Line = s.source(b.At.File), b.At.Line-1+s.firstLine
	} else if b.File != "" {
		described.Line = b.Line - 1 + s.firstLine
	}
	return described
}

func (s *session) setBreakpoints(args godap.SetBreakpointsArguments) (godap.SetBreakpointsResponseBody, error) {
	file := s.fileOf(&args.Source)
	var specs []debug.Spec
	for _, b := range args.Breakpoints {
		specs = append(specs, debug.Spec{File: file, Line: b.Line + 1 - s.firstLine, Condition: b.Condition, Count: b.HitCondition, Log: b.LogMessage})
	}
	return s.replace("file "+file, specs)
}

func (s *session) setFunctionBreakpoints(args godap.SetFunctionBreakpointsArguments) (godap.SetBreakpointsResponseBody, error) {
	var specs []debug.Spec
	for _, b := range args.Breakpoints {
		specs = append(specs, debug.Spec{Function: b.Name, Condition: b.Condition, Count: b.HitCondition})
	}
	return s.replace("functions", specs)
}

// address is a statement's number in the form that editors take for an address.
func address(statement int) string { return fmt.Sprintf("%#x", statement) }

func statementAt(address string, offset int) (int, error) {
	n, err := strconv.ParseInt(address, 0, 32)
	if err != nil {
		return 0, fmt.Errorf("%q is not the address of a statement", address)
	}
	return int(n) + offset, nil
}

func (s *session) setInstructionBreakpoints(args godap.SetInstructionBreakpointsArguments) (godap.SetBreakpointsResponseBody, error) {
	var specs []debug.Spec
	for _, b := range args.Breakpoints {
		statement, err := statementAt(b.InstructionReference, b.Offset)
		if err != nil {
			return godap.SetBreakpointsResponseBody{}, err
		}
		specs = append(specs, debug.Spec{Statement: statement, Condition: b.Condition, Count: b.HitCondition})
	}
	return s.replace("statements", specs)
}

func (s *session) dataBreakpointInfo(args godap.DataBreakpointInfoArguments) (godap.DataBreakpointInfoResponseBody, error) {
	var v debug.Value
	var err error
	if args.VariablesReference != 0 {
		v, _, err = s.member(args.VariablesReference, args.Name)
	} else {
		v, err = s.Evaluate(args.Name, frameOf(args.FrameId))
	}
	switch {
	case err != nil:
		return godap.DataBreakpointInfoResponseBody{Description: err.Error()}, nil
	case !v.CanWatch():
		return godap.DataBreakpointInfoResponseBody{Description: "only globals and fields can be watched"}, nil
	}
	return godap.DataBreakpointInfoResponseBody{DataId: v.Path, Description: v.Path, AccessTypes: []godap.DataBreakpointAccessType{"write"}}, nil
}

func (s *session) setDataBreakpoints(args godap.SetDataBreakpointsArguments) (godap.SetBreakpointsResponseBody, error) {
	var specs []debug.Spec
	for _, b := range args.Breakpoints {
		specs = append(specs, debug.Spec{Watch: b.DataId, Condition: b.Condition, Count: b.HitCondition})
	}
	return s.replace("data", specs)
}

func (s *session) setExceptionBreakpoints(args godap.SetExceptionBreakpointsArguments) (none, error) {
	s.StopOnFault = slices.Contains(args.Filters, faults)
	return none{}, nil
}
