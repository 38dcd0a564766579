package debug_test

import (
	"bufio"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"net"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"strings"
	"testing"
	"time"

	godap "github.com/google/go-dap"

	"github.com/temblor-engine/temblor/internal/debug"
	"github.com/temblor-engine/temblor/internal/debug/dap"
	"github.com/temblor-engine/temblor/internal/debug/sim"
)

// editor reads every message with the library's strict decoder.
type editor struct {
	t      *testing.T
	conn   net.Conn
	in     *bufio.Reader
	seq    int
	output string
}

func dial(t *testing.T, address string) *editor {
	t.Helper()
	conn, err := net.Dial("tcp", address)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { conn.Close() })
	_ = conn.SetDeadline(time.Now().Add(time.Minute))
	return &editor{t: t, conn: conn, in: bufio.NewReader(conn)}
}

// simulate starts "qcmod dap", and returns its address.
func simulate(t *testing.T) string {
	t.Helper()
	adapter := sim.NewAdapter(sim.Options{Program: filepath.Dir(quakeC)}, io.Discard)
	if err := adapter.Listen("0"); err != nil {
		t.Fatal(err)
	}
	ctx, cancel := context.WithCancel(context.Background())
	done := make(chan struct{})
	go func() { defer close(done); adapter.Run(ctx) }()
	t.Cleanup(func() { cancel(); <-done })
	return adapter.Address()
}

func (e *editor) send(command, arguments string, args ...any) {
	e.seq++
	text := fmt.Sprintf(`{"seq":%d,"type":"request","command":%q,"arguments":{%s}}`, e.seq, command, fmt.Sprintf(arguments, args...))
	if err := godap.WriteBaseMessage(e.conn, []byte(text)); err != nil {
		e.t.Fatal(err)
	}
}

// await passes over other messages until one of a type comes.
func await[M godap.Message](e *editor) M {
	e.t.Helper()
	for {
		message, err := godap.ReadProtocolMessage(e.in)
		if wanted, ok := message.(M); ok {
			return wanted
		} else if output, ok := message.(*godap.OutputEvent); ok {
			e.output += output.Body.Output
		} else if _, failed := message.(*godap.ErrorResponse); failed || err != nil {
			e.t.Fatalf("waiting for a %T: %+v, %v\n%s", wanted, message, err, e.output)
		}
	}
}

func ask[M godap.Message](e *editor, command, arguments string, args ...any) M {
	e.t.Helper()
	e.send(command, arguments, args...)
	return await[M](e)
}

func (e *editor) evaluate(expression string) string {
	e.t.Helper()
	return ask[*godap.EvaluateResponse](e, "evaluate", `"expression":%q,"frameId":1,"context":"repl"`, expression).Body.Result
}

// stopsAt sends a request that lets logic run, and returns the frame in which it stops.
func (e *editor) stopsAt(command, reason, function string) godap.StackFrame {
	e.t.Helper()
	stop := ask[*godap.StoppedEvent](e, command, `"threadId":1`).Body
	frame := ask[*godap.StackTraceResponse](e, "stackTrace", `"threadId":1`).Body.StackFrames[0]
	if stop.Reason != reason || frame.Name != function {
		e.t.Fatalf("after %s: %+v in %s, not %s in %s", command, stop, frame.Name, reason, function)
	}
	return frame
}

func (e *editor) variable(parent int, name string) godap.Variable {
	e.t.Helper()
	for _, v := range ask[*godap.VariablesResponse](e, "variables", `"variablesReference":%d`, parent).Body.Variables {
		if v.Name == name {
			return v
		}
	}
	e.t.Fatalf("%s is not listed", name)
	return godap.Variable{}
}

func same[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s is %v, not %v", what, got, want)
	}
}

func TestEditorDebugsTheSimulator(t *testing.T) {
	e := dial(t, simulate(t))
	path, _ := filepath.Abs(quakeC)
	ask[*godap.InitializeResponse](e, "initialize", `"adapterID":"temblor","linesStartAt1":false`)
	ask[*godap.InitializedEvent](e, "launch", `"script":["spawn monster_flea","run 5.5","run crash(\"x\")"]`)
	set := ask[*godap.SetBreakpointsResponse](e, "setBreakpoints",
		`"source":{"path":%q},"breakpoints":[{"line":%d,"hitCondition":">= 3"},{"line":%d,"logMessage":"at {victim.health}"},{"line":9999},{"line":1,"condition":"("}]`,
		path, lineOf(t, quakeC, "@bite")-1, lineOf(t, quakeC, "@wound")-1).Body.Breakpoints
	if !set[0].Verified || !set[1].Verified || set[2].Verified || set[3].Verified || !strings.Contains(set[2].Message, "no code at line 10000") {
		t.Errorf("breakpoints: %+v", set)
	}
	ask[*godap.SetExceptionBreakpointsResponse](e, "setExceptionBreakpoints", `"filters":["errors"]`)

	frame := e.stopsAt("configurationDone", "breakpoint", "bite")
	same(t, "the place", fmt.Sprint(frame.Source.Path, frame.Line+1), fmt.Sprint(path, lineOf(t, quakeC, "@bite")))
	same(t, "the output", e.output, "#3 monster_flea\nat 93\nat 86\n")
	frame = e.stopsAt("stepIn", "step", "hurt")
	listing := ask[*godap.DisassembleResponse](e, "disassemble", `"memoryReference":%q,"instructionOffset":-1,"instructionCount":3`, frame.InstructionPointerReference)
	same(t, "the statement", strings.Fields(listing.Body.Instructions[1].Instruction)[0], "LOAD_F")

	scopes := ask[*godap.ScopesResponse](e, "scopes", `"frameId":1`).Body.Scopes
	same(t, "self", e.variable(scopes[0].VariablesReference, "self").Value, "#3 monster_flea")
	same(t, "a global", e.variable(scopes[1].VariablesReference, "mapname").Value, `"room"`)
	same(t, "a field", e.variable(e.variable(scopes[2].VariablesReference, "#1").VariablesReference, "health").EvaluateName, "#1.health")
	ask[*godap.SetVariableResponse](e, "setVariable", `"variablesReference":%d,"name":"damage","value":"damage * 2"`, scopes[0].VariablesReference)
	victim := e.variable(scopes[0].VariablesReference, "victim").VariablesReference
	watch := ask[*godap.DataBreakpointInfoResponse](e, "dataBreakpointInfo", `"variablesReference":%d,"name":"health"`, victim).Body.DataId
	ask[*godap.SetDataBreakpointsResponse](e, "setDataBreakpoints", `"breakpoints":[{"dataId":%q}]`, watch)
	ask[*godap.ErrorResponse](e, "evaluate", `"expression":"hurt(victim, 1)","context":"hover"`)
	same(t, "a completion", ask[*godap.CompletionsResponse](e, "completions", `"text":"vic","column":4`).Body.Targets[0].Label, "victim")
	e.stopsAt("continue", "data breakpoint", "hurt")
	same(t, "the health", e.evaluate("victim.health"), "72")
	same(t, "an old reference", ask[*godap.ErrorResponse](e, "variables", `"variablesReference":%d`, victim).Success, false)

	ask[*godap.SetDataBreakpointsResponse](e, "setDataBreakpoints", `"breakpoints":[]`)
	ask[*godap.SetBreakpointsResponse](e, "setBreakpoints", `"source":{"path":%q}`, path)
	e.stopsAt("continue", "exception", "crash")
	same(t, "the error", ask[*godap.ExceptionInfoResponse](e, "exceptionInfo", `"threadId":1`).Body.Description, "call of a null function")
	same(t, "the status", ask[*godap.ExitedEvent](e, "continue", `"threadId":1`).Body.ExitCode, 1)

	ask[*godap.SetFunctionBreakpointsResponse](e, "setFunctionBreakpoints", `"breakpoints":[{"name":"worldspawn"}]`)
	e.stopsAt("restart", "function breakpoint", "worldspawn")
}

func TestLaunchOfFaultySourceSaysWhere(t *testing.T) {
	source := filepath.Join(t.TempDir(), "bad.qc")
	write(t, source, "void() main = {\n\tnonsense();\n};\n")
	e := dial(t, simulate(t))
	if got := ask[*godap.ErrorResponse](e, "launch", `"program":%q`, source).Message; !strings.Contains(got, "bad.qc:2:2: nonsense is not declared") {
		t.Error(got)
	}
	for command, arguments := range map[string]string{"stepBack": "", "next": "", "scopes": `"frameId":"one"`, "source": `"sourceReference":7`} {
		e.send(command, "%s", arguments)
		var response godap.Response
		if data, err := godap.ReadBaseMessage(e.in); err != nil || json.Unmarshal(data, &response) != nil || response.Success || response.Command != command {
			t.Errorf("%s: %s, %v", command, data, err)
		}
	}
}

// The game is a Shell here, which like the engine outlives its clients.
//
// Limits: dap.MaxMessage.
func TestClientThatMisbehavesOrVanishesResumesTheGame(t *testing.T) {
	for name, last := range map[string]string{
		"vanishes":        "",
		"half a message":  "Content-Length: 50\r\n\r\n{",
		"no header":       "hello\r\n\r\n",
		"not JSON":        "Content-Length: 3\r\n\r\n{{{",
		"not a request":   "Content-Length: 2\r\n\r\n{}",
		"too long":        "Content-Length: 999999999999\r\n\r\n",
		"an endless line": strings.Repeat("x", dap.MaxMessage+8192),
	} {
		t.Run(name, func(t *testing.T) {
			p := openQuakeC(t)
			server := dap.NewServer(&p.Debugger, nil, func(string) {})
			if err := server.Listen("0"); err != nil {
				t.Fatal(err)
			}
			defer server.Close()
			until := func(done func() bool) {
				for deadline := time.Now().Add(time.Minute); !done() && time.Now().Before(deadline); {
					server.Wait(10 * time.Millisecond)
				}
			}
			dial(t, server.Address()).conn.Close() // one that only tries the port is no client
			e := dial(t, server.Address())
			e.send("setFunctionBreakpoints", `"breakpoints":[{"name":"add"}]`)
			until(func() bool { return len(p.Breakpoints()) == 1 })
			if p.say("run sum(3)"); p.Stopped() == nil || p.Stopped().Reason != debug.AtFunction {
				t.Fatal("the client's breakpoint did not stop logic")
			}
			go func() {
				if _, _ = io.WriteString(e.conn, last); len(last) == 0 || strings.HasSuffix(last, "\n{") {
					e.conn.Close()
				}
			}()
			until(server.Served)
			if err := p.Advance(); err != nil || !p.Idle() || p.say("") != "sum(3) = 9" {
				t.Errorf("logic did not run to its end: %v", err)
			}
		})
	}
}

func TestEditorsSourceMapServesAProgramThatLacksItsOwn(t *testing.T) {
	_, program := compiled(t)
	own := program + ".map"
	moved, stale := own+".moved", own+".stale"
	write(t, moved, read(t, own))
	write(t, stale, regexp.MustCompile(`[0-9a-f]{64}`).ReplaceAllString(read(t, own), strings.Repeat("0", 64)))
	check := func(sourceMap, ending string, warns bool) {
		t.Helper()
		e := dial(t, simulate(t))
		ask[*godap.InitializeResponse](e, "initialize", "")
		ask[*godap.InitializedEvent](e, "launch", `"program":%q,"sourceMap":%q,"stopOnEntry":true`, program, sourceMap)
		same(t, "the source", filepath.Ext(e.stopsAt("configurationDone", "pause", "worldspawn").Source.Name), ending)
		same(t, "a warning", strings.Contains(e.output, "another build"), warns)
	}
	check(stale, ".qc", false) // as when qcmod watch has reloaded it
	if err := os.Remove(own); err != nil {
		t.Fatal(err)
	}
	check(moved, ".qc", false)
	check(stale, ".qcasm", true)
}

func TestVSCodeOffersWhatALaunchTakes(t *testing.T) {
	var manifest struct {
		Contributes struct {
			Debuggers []struct {
				ConfigurationAttributes map[string]struct{ Properties map[string]json.RawMessage }
			}
		}
	}
	if err := json.Unmarshal([]byte(read(t, "../../editors/vscode/package.json")), &manifest); err != nil {
		t.Fatal(err)
	}
	offered := map[string]bool{"noDebug": true} // which the editor adds itself
	for _, request := range manifest.Contributes.Debuggers[0].ConfigurationAttributes {
		for name := range request.Properties {
			offered[name] = true
		}
	}
	taken := map[string]bool{"host": true, "port": true} // by the extension
	for field := range reflect.TypeFor[dap.Launch]().Fields() {
		taken[field.Tag.Get("json")] = true
	}
	if !maps.Equal(offered, taken) {
		t.Errorf("offered %v, taken %v", offered, taken)
	}
}

func TestAddressIsLoopbackUnlessAsked(t *testing.T) {
	for text, want := range map[string]string{"2345": "127.0.0.1:2345", ":9": "127.0.0.1:9", "0.0.0.0:9": "0.0.0.0:9", "[::1]:9": "[::1]:9", "65536": "", "localhost": ""} {
		got, _ := dap.Address(text)
		same(t, text, got, want)
	}
}
