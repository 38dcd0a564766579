package host

import (
	"bufio"
	"fmt"
	"net"
	"path/filepath"
	"strings"
	"testing"

	godap "github.com/google/go-dap"
	pprof "github.com/google/pprof/profile"

	"github.com/temblor-engine/temblor/internal/client"
	"github.com/temblor-engine/temblor/internal/debug"
	"github.com/temblor-engine/temblor/internal/platform"
	"github.com/temblor-engine/temblor/internal/testenv"
)

func (e *engine) wantStoppedIn(function string) {
	e.t.Helper()
	if stack := e.Debugger().Stack(); e.Debugger().Stopped() == nil || len(stack) == 0 || stack[0].Function != function {
		e.t.Fatalf("not stopped in %s:\n%s", function, &e.out)
	}
}

func TestFramesGoOnWhileATickIsParked(t *testing.T) {
	e := launch(t, install(t), "-renderer", "soft")
	e.run("qc break worldspawn; map cf_yard; echo script ended", 3)
	e.wantStoppedIn("worldspawn")
	if e.run("qc cont", 20); e.Client().Phase != client.Playing {
		t.Fatalf("the level did not finish loading:\n%s", &e.out)
	}
	e.wantSaid("script ended")

	e.run("qc delete; qc break PlayerPreThink", 2)
	e.wantStoppedIn("PlayerPreThink")
	level, time := e.session.World(), e.session.World().Time()
	e.run("restart; screenshot parked; qc set self.health = 42; edict 1", 5)
	e.player.writing.Wait()
	e.wantSaid("restart will run when the game goes on", "health          42.0", "parked.png")
	if e.wantStoppedIn("PlayerPreThink"); e.session.World() != level || level.Time() != time {
		t.Error("the game moved while it was stopped")
	}
	e.run("qc delete; qc break StartFrame; qc cont", 4)
	if e.wantStoppedIn("StartFrame"); e.session.World() == level {
		t.Error("the command that waited did not run")
	}

	if e.Inject(platform.Event{Kind: platform.EventClose}); e.Frame(TickSeconds) {
		t.Error("the window cannot be closed while logic is stopped")
	}
}

func TestGameWaitsForItsDebuggerAndOutlivesIt(t *testing.T) {
	e := launch(t, install(t), "-qcdbg", "0", "-qcdbg-wait", "+map", "cf_yard")
	until := func(what string, done func() bool) {
		t.Helper()
		testenv.Await(t, what, func() bool { e.Frame(TickSeconds); return done() })
	}
	e.run("", 30)
	address := e.debugging.editors.Address()
	if e.wantSaid("Waiting for a debugger on 127.0.0.1:"); e.Debugger().Stopped().Reason != debug.Held {
		t.Fatal("the level was not held")
	}
	conn, err := net.Dial("tcp", address)
	if err != nil {
		t.Fatal(err)
	}
	defer conn.Close()
	for i, request := range []string{`"initialize"`, `"attach"`, `"setFunctionBreakpoints","arguments":{"breakpoints":[{"name":"worldspawn"}]}`, `"configurationDone"`} {
		if err := godap.WriteBaseMessage(conn, fmt.Appendf(nil, `{"seq":%d,"type":"request","command":%s}`, i+1, request)); err != nil {
			t.Fatal(err)
		}
	}
	until("the breakpoint", func() bool { return len(e.Debugger().Stack()) > 0 })
	e.wantStoppedIn("worldspawn")
	for in, told := bufio.NewReader(conn), false; !told; {
		message, err := godap.ReadProtocolMessage(in)
		if _, told = message.(*godap.StoppedEvent); err != nil {
			t.Fatal(err)
		}
	}
	conn.Close()
	until("play", func() bool { return e.Client().Phase == client.Playing })

	if e.run("qcdbg off; qcdbg 0.0.0.0:0", 1); e.debugging.editors != nil {
		t.Error("a command, which a mod could send, chose the address")
	}
}

func TestLogicIsProfiledAcrossLevels(t *testing.T) {
	base := install(t)
	e := launch(t, base, "-qcprofile", filepath.Join(base, "all.pprof"))
	e.play("map cf_yard")
	e.play("restart")
	e.stop()
	profile, err := pprof.Parse(strings.NewReader(get(t, base, "all.pprof")))
	if err != nil {
		t.Fatal(err)
	}
	var runs int64
	for _, s := range profile.Sample {
		if line := s.Location[0].Line[0]; line.Function.Name == "worldspawn" && line.Line == 2 { // of its disassembly: the first statement
			runs += s.Value[1]
		}
	}
	if runs != 2 {
		t.Errorf("worldspawn began %d times in two levels", runs)
	}
}
