package csqc

import (
	"bytes"
	"encoding/binary"
	"errors"
	"image"
	"math"
	"os"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/temblor-engine/temblor/internal/asset"
	"github.com/temblor-engine/temblor/internal/audio"
	"github.com/temblor-engine/temblor/internal/client"
	"github.com/temblor-engine/temblor/internal/compile/diag"
	"github.com/temblor-engine/temblor/internal/compile/emit"
	"github.com/temblor-engine/temblor/internal/compile/quakec"
	"github.com/temblor-engine/temblor/internal/compile/quakec/parser"
	"github.com/temblor-engine/temblor/internal/console"
	"github.com/temblor-engine/temblor/internal/format/progs"
	"github.com/temblor-engine/temblor/internal/geom"
	"github.com/temblor-engine/temblor/internal/netchan"
	"github.com/temblor-engine/temblor/internal/platform"
	"github.com/temblor-engine/temblor/internal/protocol"
	"github.com/temblor-engine/temblor/internal/protocol/delta"
	"github.com/temblor-engine/temblor/internal/render/stream"
	"github.com/temblor-engine/temblor/internal/ui"
	"github.com/temblor-engine/temblor/internal/vfs"
)

const password = "a secret that is too long to hit upon"

// A cage is a client from which logic can reach nothing real. Its files are in memory, with no
// user directory to write to. Its server is the test, over a queue. Its console has one command.
type cage struct {
	*Module
	tb      testing.TB
	server  netchan.Conn
	printed bytes.Buffer
	frame   stream.Frame
	fresh   []string // its settings when it was made
}

func newCage(tb testing.TB, game fstest.MapFS) *cage {
	c := &cage{tb: tb}
	files, err := vfs.Mount(vfs.Options{Base: game})
	must(tb, err)
	con := console.New(&c.printed)
	library, mixer := asset.NewLibrary(files, con), audio.New(con, files)
	player := client.New(con, library, mixer)
	display := ui.New(ui.Options{Console: con, Library: library, Status: &player.Status})
	c.Module = New(Options{Console: con, Library: library, Client: player, UI: display, Mixer: mixer})
	for _, command := range con.Commands() {
		if command.Name != "+showscores" { // a button, for logic to take over
			con.RemoveCommand(command.Name)
		}
	}
	con.AddVar("max_edicts", "256", console.ReadOnly, "As in the engine.")
	con.Var("password").Set(password)
	con.AddVar("size", "8", 0, "That of everything.qc.")
	c.fresh = c.settings()
	return c
}

func (c *cage) settings() (values []string) {
	for _, v := range c.Console.Vars() {
		values = append(values, v.String())
	}
	return values
}

// isSpoilt reports whether a program has left something behind that the next could notice.
func (c *cage) isSpoilt() bool { return c.Console.Pending() || !slices.Equal(c.settings(), c.fresh) }

func must(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

// hear runs a tick in which the server sends one message.
func (c *cage) hear(write func(w *protocol.Writer)) {
	c.tb.Helper()
	w := protocol.Writer{Dialect: protocol.Dialect{Version: protocol.FitzQuake}}
	write(&w)
	c.Console.Execute()
	must(c.tb, errors.Join(c.Client.Send(), c.server.SendReliable(w.Data), c.Client.Update(client.Pace{Seconds: tick, Gravity: 800, Through: 0.5})))
}

func (c *cage) join(tb testing.TB) {
	var ours netchan.Conn
	ours, c.server = netchan.Loopback()
	c.Client.Connect(ours)
	c.tb, c.fault, c.now = tb, "", 0
	c.printed.Reset()
	c.hear(func(w *protocol.Writer) {
		w.Svc(protocol.SvcPrint)
		w.Text("\x02" + delta.Banner)
		w.ServerInfo(&protocol.ServerInfo{MaxClients: 2, Models: []string{"", "maps/cf_cell.bsp", "progs/player.mdl"}})
		w.Bytes([]byte{byte(protocol.SvcSetView), 1, 0, byte(protocol.SvcUpdateName), 0, 'a', 0})
		for stage := range byte(3) {
			w.Bytes([]byte{byte(protocol.SvcSignonNum), stage + 1})
		}
	})
}

// play has the server send an event and news of an entity, and then records a frame as the host does.
func (c *cage) play(serial uint16, event []byte, news protocol.LogicEntity) {
	c.hear(func(w *protocol.Writer) {
		w.Svc(protocol.SvcTime)
		w.Float(float32(serial))
		w.ClientData(&protocol.ClientData{ViewHeight: 22, Health: 100})
		w.Update(&protocol.Update{Entity: 1, EntityState: protocol.EntityState{Origin: geom.Vec3{2: 24}, Model: 2}}, &protocol.EntityState{})
		w.Svc(protocol.SvcSizedEvent)
		w.Sized(event)
		w.LogicFrame(protocol.LogicFrame{Serial: serial})
		w.LogicEntity(news)
		w.LogicEntity(protocol.LogicEntity{})
	})
	c.Damage(1, 2, geom.Vec3{})
	c.CenterPrint("news")
	c.Input(platform.Event{Kind: platform.EventKeyUp, Key: 'w'})
	c.Console.Run("+showscores")
	f, now := &c.frame, float64(serial)
	f.Reset()
	f.Width, f.Height = 320, 200
	c.Client.Record(f, c.Compose(f, now, c.UI.Viewport(f.Width, f.Height)), true)
	c.UI.Draw(f, now)
	c.checkFrame()
}

func isFinite(numbers ...float32) bool {
	return !slices.ContainsFunc(numbers, func(v float32) bool { return !(math.Abs(float64(v)) <= math.MaxFloat32) })
}

// checkFrame wants a frame that a renderer can draw.
func (c *cage) checkFrame() {
	s, textures := &c.frame.Scene, c.Library.Registry.Snapshot().Textures
	eye := s.Camera
	if !s.Viewport.In(image.Rect(0, 0, c.frame.Width, c.frame.Height)) || !isFinite(slices.Concat(eye.Origin[:], eye.Angles[:], []float32{eye.FovX, eye.FovY})...) {
		c.tb.Errorf("the view is %v, from %+v", s.Viewport, eye)
	}
	for _, q := range c.frame.Overlay.Quads {
		if !isFinite(q.Center[:]...) || !isFinite(q.Size[:]...) || !isFinite(q.UV[:]...) || q.Texture != 0 && textures[q.Texture] == nil {
			c.tb.Fatalf("drew %+v", q)
		}
	}
}

// mayBeSlow reports whether a program jumps back. A loop only repeats what can be done without one, and
// the limit on statements takes seconds to end it. The VM's own target has loops.
func mayBeSlow(program []byte) bool {
	code, err := progs.Decode(fileName, program)
	return err == nil && slices.ContainsFunc(code.Statements, func(s progs.Statement) bool {
		return s.Op == progs.OpGoto && int16(s.A) <= 0 || (s.Op == progs.OpIf || s.Op == progs.OpIfNot) && int16(s.B) <= 0
	})
}

// operands returns an event for everything.qc.
func operands(text string, numbers ...float32) []byte {
	var w protocol.Writer
	for _, n := range numbers {
		w.Float(n)
	}
	w.Text(text)
	return w.Data
}

func FuzzAnyProgramEndsAtMostItself(f *testing.F) {
	file := new(fstest.MapFile)
	game := fstest.MapFS{"id1/" + fileName: file}
	for name := range strings.FieldsSeq("maps/cf_cell.bsp progs/player.mdl progs/mark.spr gfx/palette.lmp gfx/colormap.lmp gfx/conback.lmp") {
		data, err := os.ReadFile("../../../conformance/testdata/game/" + name)
		must(f, err)
		game["id1/"+name] = &fstest.MapFile{Data: data}
	}
	usual, good := operands("gfx/conback.lmp", 7, 4, 1, 10, 20, 40, 16, 16, 24, 0.5, 1, 90), [][]byte{}
	for _, defines := range [][]string{nil, {"HUD"}} {
		var messages diag.List
		unit := quakec.Compile(parser.Dir("testdata"), "everything.qc", defines, &messages)
		must(f, messages.Err())
		out, err := emit.Emit(unit.IR, emit.Options{})
		must(f, err)
		binary.LittleEndian.PutUint32(out.Data[4:], fteCRC) // it declares only what it uses, to be small
		good = append(good, out.Data)
		f.Add(out.Data, usual)
		for _, odd := range []float32{float32(math.NaN()), float32(math.Inf(1)), -math.MaxFloat32} {
			f.Add(out.Data, operands("", slices.Repeat([]float32{odd}, 12)...))
			f.Add(out.Data, operands("gfx/conback.lmp", 7, 0, 1, 10, 20, 40, 16, 16, 24, odd, odd, odd))
			f.Add(out.Data, operands("gfx/conback.lmp", 7, 0, 1, 10, 20, 40, odd, odd, odd, 0.5, 1, 90))
			f.Add(out.Data, operands("gfx/conback.lmp", odd, odd, 1, 10, 20, 40, odd, odd, odd, 0.5, 1, 90))
		}
	}
	c := newCage(f, game) // it takes far longer to make than to use
	f.Fuzz(func(t *testing.T, program, event []byte) {
		if mayBeSlow(program) {
			return
		}
		if file.Data = program; c.isSpoilt() {
			c = newCage(t, game)
		}
		c.join(t)
		event = event[:min(len(event), math.MaxUint8)]
		c.play(1, event, protocol.LogicEntity{Number: 2, Whole: true, Data: []byte("\x01\x00\x08\x00\x00\x02\x00\x00\xb0\x00\x40\x01\x00")})
		c.play(2, event, protocol.LogicEntity{Number: 2, Removed: true})
		if c.Client.Phase != client.Playing || c.running == nil && c.fault == "" {
			t.Errorf("the game has ended, or the program with no reason given: %q", &c.printed)
		}
		if c.fault != "" && bytes.Equal(event, usual) && slices.ContainsFunc(good, func(p []byte) bool { return bytes.Equal(p, program) }) {
			t.Error(c.fault)
		}
		if c.Client.Disconnect(); len(c.Console.Commands()) != 1 || strings.Contains(c.printed.String(), password) {
			t.Errorf("%d commands are left, and it printed %q", len(c.Console.Commands()), &c.printed)
		}
	})
}
