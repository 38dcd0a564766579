package dap

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"

	godap "github.com/google/go-dap"

	"github.com/temblor-engine/temblor/internal/debug"
)

// thread is the one that game logic has.
const thread = 1

// faults is the filter with which a client asks to stop on run-time errors.
const faults = "errors"

// session is one client, from its first message to its last.
type session struct {
	*debug.Debugger
	server *Server
	link   *link
	unhear func()
	seq    int

	firstLine, firstColumn int // what the client counts from
	launch                 Launch
	configured, leaving    bool
	answering              bool     // so events must wait
	waiting                []func() // for the answer to be sent

	groups  map[string][]*debug.Breakpoint // as the client sets them: by file, and each other kind together
	sources []string                       // files that the client must ask for, by reference from 1
	handles []handle                       // by reference from 1, until logic is resumed
}

func newSession(server *Server, l *link) *session {
	s := &session{Debugger: server.debugger, server: server, link: l, firstLine: 1, firstColumn: 1, groups: map[string][]*debug.Breakpoint{}}
	s.unhear = s.Listen(s.hear)
	return s
}

func (s *session) close() {
	s.unhear()
	s.link.end()
}

func send[M any](s *session, message M) {
	data, _ := json.Marshal(message)         // these types cannot fail
	_ = godap.WriteBaseMessage(s.link, data) // a broken link shows at the next read
}

func (s *session) header(kind string) godap.ProtocolMessage {
	s.seq++
	return godap.ProtocolMessage{Seq: s.seq, Type: kind}
}

// later keeps what a request causes behind the answer to it.
func (s *session) later(do func()) {
	if s.answering {
		s.waiting = append(s.waiting, do)
	} else {
		do()
	}
}

func announce[B any](s *session, name string, body B) {
	s.later(func() {
		send(s, struct {
			godap.Event
			Body B `json:"body"`
		}{godap.Event{ProtocolMessage: s.header("event"), Event: name}, body})
	})
}

func (s *session) print(category, text string) {
	announce(s, "output", godap.OutputEventBody{Category: category, Output: text})
}

// none is the arguments or the answer of a request that has none.
type none struct{}

func answer[A, B any](s *session, r request, do func(A) (B, error)) {
	var args A
	var body B
	var err error
	if len(r.Arguments) > 0 && string(r.Arguments) != "[]" { // Lua cannot tell an empty object from an empty list
		err = json.Unmarshal(r.Arguments, &args)
	}
	if s.answering = true; err == nil {
		body, err = do(args)
	}
	response := godap.Response{ProtocolMessage: s.header("response"), RequestSeq: r.Seq, Command: r.Command, Success: err == nil}
	if err != nil {
		response.Message = err.Error()
		// A format gives braces a meaning, so the text goes in as a variable.
		send(s, godap.ErrorResponse{Response: response, Body: godap.ErrorResponseBody{Error: &godap.ErrorMessage{
			Id: 1, Format: "{text}", Variables: map[string]string{"text": err.Error()}, ShowUser: r.Command == "launch" || r.Command == "attach",
		}}})
	} else {
		send(s, struct {
			godap.Response
			Body B `json:"body"`
		}{response, body})
	}
	waiting := s.waiting
	s.answering, s.waiting = false, nil
	for _, do := range waiting {
		do()
	}
}

func (s *session) handle(r request) {
	switch r.Command {
	case "initialize":
		answer(s, r, s.initialize)
	case "launch", "attach":
		answer(s, r, s.begin)
	case "configurationDone":
		answer(s, r, s.configurationDone)
	case "restart":
		answer(s, r, s.restart)
	case "disconnect":
		answer(s, r, func(none) (none, error) { s.leaving = true; return none{}, nil })
	case "threads":
		answer(s, r, func(none) (godap.ThreadsResponseBody, error) {
			return godap.ThreadsResponseBody{Threads: []godap.Thread{{Id: thread, Name: "game logic"}}}, nil
		})

	case "continue":
		answer(s, r, s.moving(debug.Continue, debug.Continue))
	case "next":
		answer(s, r, s.moving(debug.Over, debug.OverStatement))
	case "stepIn":
		answer(s, r, s.moving(debug.Into, debug.Instruction))
	case "stepOut":
		answer(s, r, s.moving(debug.Out, debug.Out))
	case "pause":
		answer(s, r, func(none) (none, error) { s.Pause(); return none{}, nil })

	case "setBreakpoints":
		answer(s, r, s.setBreakpoints)
	case "setFunctionBreakpoints":
		answer(s, r, s.setFunctionBreakpoints)
	case "setInstructionBreakpoints":
		answer(s, r, s.setInstructionBreakpoints)
	case "dataBreakpointInfo":
		answer(s, r, s.dataBreakpointInfo)
	case "setDataBreakpoints":
		answer(s, r, s.setDataBreakpoints)
	case "setExceptionBreakpoints":
		answer(s, r, s.setExceptionBreakpoints)

	case "exceptionInfo":
		answer(s, r, s.exceptionInfo)
	case "stackTrace":
		answer(s, r, s.stackTrace)
	case "scopes":
		answer(s, r, s.scopes)
	case "variables":
		answer(s, r, s.variables)
	case "setVariable":
		answer(s, r, s.setVariable)
	case "setExpression":
		answer(s, r, s.setExpression)
	case "evaluate":
		answer(s, r, s.evaluate)
	case "completions":
		answer(s, r, s.completions)
	case "source":
		answer(s, r, s.sourceText)
	case "disassemble":
		answer(s, r, s.disassemble)
	default:
		answer(s, r, func(none) (none, error) { return none{}, fmt.Errorf("the request %q is not supported", r.Command) })
	}
}

type initializeArguments struct {
	LinesStartAt1   *bool  `json:"linesStartAt1"`
	ColumnsStartAt1 *bool  `json:"columnsStartAt1"`
	PathFormat      string `json:"pathFormat"`
}

func (s *session) initialize(args initializeArguments) (godap.Capabilities, error) {
	if format := cmp.Or(args.PathFormat, "path"); format != "path" {
		return godap.Capabilities{}, fmt.Errorf("files are named by path, not by %s", format)
	}
	if args.LinesStartAt1 != nil && !*args.LinesStartAt1 {
		s.firstLine = 0
	}
	if args.ColumnsStartAt1 != nil && !*args.ColumnsStartAt1 {
		s.firstColumn = 0
	}
	return godap.Capabilities{
		SupportsConfigurationDoneRequest: true, SupportsRestartRequest: s.server.game != nil,
		SupportsFunctionBreakpoints: true, SupportsDataBreakpoints: true, SupportsInstructionBreakpoints: true,
		SupportsConditionalBreakpoints: true, SupportsHitConditionalBreakpoints: true, SupportsLogPoints: true,
		ExceptionBreakpointFilters:   []godap.ExceptionBreakpointsFilter{{Filter: faults, Label: "Run-time errors", Default: true}},
		SupportsExceptionInfoRequest: true, SupportsEvaluateForHovers: true, SupportsSetVariable: true, SupportsSetExpression: true,
		SupportsCompletionsRequest: true, CompletionTriggerCharacters: []string{"."},
		SupportsDisassembleRequest: true, SupportsSteppingGranularity: true, SupportsDelayedStackTraceLoading: true,
	}, nil
}

func (s *session) begin(args Launch) (none, error) {
	s.launch = args
	if game := s.server.game; game != nil {
		if err := game.Launch(args); err != nil {
			return none{}, err
		}
	} else if s.Program() != nil {
		s.loaded()
		for _, warning := range s.Program().Warnings() {
			s.hear(debug.Event{Kind: debug.Output, Text: "warning: " + warning})
		}
	}
	announce(s, "initialized", none{})
	return none{}, nil
}

func (s *session) configurationDone(none) (none, error) {
	s.configured = true
	if s.launch.NoDebug {
		s.Release()
	}
	s.Hold(false)
	if stop := s.Stopped(); stop != nil && stop.Reason != debug.Held {
		s.stopped(stop)
		return none{}, nil
	}
	if s.Resume(debug.Continue); s.launch.StopOnEntry && !s.launch.NoDebug {
		s.Pause()
	}
	return none{}, nil
}

func (s *session) restart(args struct{ Arguments *Launch }) (none, error) {
	if s.server.game == nil {
		return none{}, errors.New("the game was not started by the debugger; type restart at its console")
	}
	s.launch, s.configured = *cmp.Or(args.Arguments, &s.launch), false
	if err := s.server.game.Launch(s.launch); err != nil {
		return none{}, err
	}
	announce(s, "continued", godap.ContinuedEventBody{ThreadId: thread, AllThreadsContinued: true})
	return s.configurationDone(none{})
}

func (s *session) moving(byLine, byStatement debug.Motion) func(godap.NextArguments) (godap.ContinueResponseBody, error) {
	return func(args godap.NextArguments) (godap.ContinueResponseBody, error) {
		motion := byLine
		if args.Granularity == "instruction" {
			motion = byStatement
		}
		if s.Stopped() == nil && motion != debug.Continue {
			return godap.ContinueResponseBody{}, errors.New("the game is not stopped")
		}
		s.Resume(motion)
		return godap.ContinueResponseBody{AllThreadsContinued: true}, nil
	}
}

func (s *session) hear(e debug.Event) {
	switch e.Kind {
	case debug.Stopped:
		if s.handles = nil; s.configured {
			s.stopped(s.Stopped())
		}
	case debug.Resumed:
		if s.handles = nil; !s.answering && s.configured { // from the game's console
			announce(s, "continued", godap.ContinuedEventBody{ThreadId: thread, AllThreadsContinued: true})
		}
	case debug.Loaded:
		s.loaded()
	case debug.Output:
		s.print("console", e.Text+"\n")
	}
}

func (s *session) stopped(stop *debug.Stop) {
	announce(s, "stopped", godap.StoppedEventBody{
		Reason: string(stop.Reason), Text: stop.Text, ThreadId: thread, AllThreadsStopped: true, HitBreakpointIds: stop.Breakpoints,
	})
	if stop.Text != "" { // editors show an event's own text only in passing
		s.print("console", stop.Text+"\n")
	}
}

func (s *session) loaded() {
	if s.handles = nil; s.launch.SourceMap != "" {
		// A game that has reloaded its logic has a newer map of its own.
		if err := s.UseMap(s.launch.SourceMap); err != nil && (s.Program() == nil || s.Program().Root == "") {
			s.print("important", fmt.Sprintf("warning: %v\n", err))
		}
	}
	for _, group := range s.groups {
		for _, b := range group {
			announce(s, "breakpoint", godap.BreakpointEventBody{Reason: "changed", Breakpoint: s.describe(b)})
		}
	}
}

func (s *session) exceptionInfo(none) (godap.ExceptionInfoResponseBody, error) {
	if stop := s.Stopped(); stop != nil && stop.Reason == debug.AtFault {
		return godap.ExceptionInfoResponseBody{ExceptionId: "run-time error", Description: stop.Text, BreakMode: "always"}, nil
	}
	return godap.ExceptionInfoResponseBody{}, errors.New("the game is not stopped at an error")
}
