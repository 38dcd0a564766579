package sim

import (
	"fmt"
	"io"
	"strings"
	"testing"
	"time"

	"github.com/temblor-engine/temblor/internal/debug/dap"
)

type editor struct {
	io.Reader
	io.Writer
}

func (editor) Close() error { return nil }

// Each line of requests is a command and its arguments; the tail follows them as it is. The
// server is given no game to launch, since a launch could name any file.
func FuzzAnEditorsRequests(f *testing.F) {
	f.Add(`setFunctionBreakpoints {"breakpoints":[{"name":"StartFrame","condition":"time > 0","hitCondition":">=1"}]}
configurationDone {}
threads {}
stackTrace {"threadId":1,"levels":5}
scopes {"frameId":1}
variables {"variablesReference":1,"start":0,"count":9}
setVariable {"variablesReference":1,"name":"time","value":"2"}
evaluate {"expression":"self.health + 1","frameId":1}
dataBreakpointInfo {"name":"time"}
disassemble {"memoryReference":"0x1","instructionCount":4,"instructionOffset":-2}
completions {"text":"se","column":3}
next {"threadId":1}
continue {"threadId":1}`, "Content-Length: 2\r\n\r\n{}")
	f.Fuzz(func(t *testing.T, requests, tail string) {
		if strings.Contains(strings.ToLower(requests+tail), "path") {
			t.Skip("it could name any file")
		}
		var in strings.Builder
		for line := range strings.Lines("initialize {}\nattach {}\n" + requests) {
			command, arguments, _ := strings.Cut(line, " ")
			body := fmt.Sprintf(`{"seq":1,"type":"request","command":%q,"arguments":%s}`, command, arguments)
			fmt.Fprintf(&in, "Content-Length: %d\r\n\r\n%s", len(body), body)
		}
		d := newDirector(New(io.Discard))
		if err := d.Reset(Options{Program: "../testdata/qc", Data: "../../../conformance/testdata/game", Map: "cf_cell"}); err != nil {
			t.Fatal(err)
		}
		defer d.End()
		server := dap.NewServer(&d.Debugger, nil, func(string) {})
		defer server.Close()
		server.Serve(editor{strings.NewReader(in.String() + tail), io.Discard})
		for waits := 0; !server.Served(); waits++ {
			if server.Wait(time.Second); waits > strings.Count(in.String()+tail, "\n")+10 {
				t.Fatal("the session outlived its input")
			}
			if d.Stopped() == nil {
				d.ticks = 1
				_ = d.Advance() // an editor may well break the game
			}
		}
	})
}
