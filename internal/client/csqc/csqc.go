// Package csqc runs a mod's own code on the client: client-side QuakeC, from csprogs.dat.
//
// It has a machine of its own, which lasts for one level and shares nothing with
// the server's. The least that a program does is draw the status bar from the
// player's stats, which is all that Ironwail allows. One written as for FTEQW may
// also take the player's keys, read events and entities that the mod's other half
// writes for it, predict them by running the player's latest moves again, and
// compose the view. Everything that it shares with the engine is found by name, so
// either engine's definitions will do.
//
// A fault stops the program, not the game: the stock display takes over. The
// counterparts in C are CL_LoadCSProgs in Ironwail's host.c, and FTEQW's pr_csqc.c.
package csqc

import (
	"image"
	"strings"

	"github.com/temblor-engine/temblor/internal/asset"
	"github.com/temblor-engine/temblor/internal/audio"
	"github.com/temblor-engine/temblor/internal/client"
	"github.com/temblor-engine/temblor/internal/console"
	"github.com/temblor-engine/temblor/internal/format/progs"
	"github.com/temblor-engine/temblor/internal/geom"
	"github.com/temblor-engine/temblor/internal/protocol"
	"github.com/temblor-engine/temblor/internal/render/stream"
	"github.com/temblor-engine/temblor/internal/ui"
	"github.com/temblor-engine/temblor/internal/ui/hud"
	"github.com/temblor-engine/temblor/internal/vm"
	"github.com/temblor-engine/temblor/internal/vm/builtin"
)

// Options are the parts of the engine that a program can reach.
type Options struct {
	Console *console.Console
	Library *asset.Library
	Client  *client.Client
	UI      *ui.UI
	Mixer   *audio.Mixer
}

// Module runs one program after another. With none running, its methods do nothing.
type Module struct {
	Options
	disabled *console.Var
	running  *program
	// What was last said about a program, so that each level does not repeat it.
	lacking, fault string

	now, frameSeconds float64 // real time
}

// New adds the cvar cl_nocsqc, and makes itself the client's logic and the interface's custom display.
func New(o Options) *Module {
	m := &Module{Options: o, disabled: o.Console.AddVar("cl_nocsqc", "0", 0, "Do not run a mod's csprogs.dat, from the next level on.")}
	o.Client.SetLogic(m)
	o.UI.SetCustomHUD(m)
	return m
}

// Start loads the game's program, if it has one, for the level that the client is entering.
func (m *Module) Start() {
	m.Stop()
	if extensions := m.Console.Var("pr_checkextension"); m.disabled.Bool() || extensions != nil && !extensions.Bool() {
		return
	}
	p, err := load(m)
	if err != nil {
		m.fail(err)
	}
	if m.running = p; p == nil {
		return
	}
	isEntry := func(name string, _ int) bool { return strings.HasPrefix(name, "CSQC_") }
	if lacking := strings.Join(builtin.Lacking(p.vm, isEntry), ", "); lacking != m.lacking {
		if m.lacking = lacking; lacking != "" {
			m.Console.Printf("%s has calls to builtins that this engine lacks, and it stops if one is reached: %s\n", p.name, lacking)
		}
	}
	if m.run((*program).start) && (p.entry.parseEvent != 0 || p.entry.entUpdate != 0) {
		m.Client.Subscribe(p.entry.entUpdate != 0)
	}
}

// Stop ends the program.
func (m *Module) Stop() {
	if m.run(func(p *program) { p.call(p.entry.shutdown) }) {
		m.running.close()
		m.running = nil
	}
}

// run does a job that may run the program, and reports whether there is one and all went well.
func (m *Module) run(job func(p *program)) bool {
	p := m.running
	if p == nil {
		return false
	}
	p.tellTime()
	err := p.vm.Protect(func() { job(p) })
	if err != nil {
		p.close()
		m.running = nil
		m.Client.ClearShot()
		m.Client.Unsubscribe()
		m.fail(err)
	}
	return err == nil
}

func (m *Module) fail(err error) {
	if text := err.Error(); text != m.fault {
		m.fault = text
		cause, trace, _ := strings.Cut(text, "\n")
		m.Console.Warnf("%s; using the stock HUD\n", cause)
		m.Console.Debugf("%s\n", trace)
	}
}

// ask calls a function of the program, if it has it, and reports whether that returned true.
func (m *Module) ask(pick func(*entryPoints) vm.Func, args ...float32) (yes bool) {
	if m.running == nil || pick(&m.running.entry) == 0 {
		return false
	}
	m.run(func(p *program) { yes = p.call(pick(&p.entry), args...) })
	return yes
}

// Damage tells the program that the player is hurt.
func (m *Module) Damage(armor, blood int, from geom.Vec3) bool {
	if m.running != nil {
		m.running.globals.SetVector(parm(2), from)
	}
	return m.ask(func(e *entryPoints) vm.Func { return e.parseDamage }, float32(armor), float32(blood))
}

// CenterPrint offers the program a message for the middle of the view.
func (m *Module) CenterPrint(text string) bool {
	if m.running != nil {
		m.running.setText(0, text)
	}
	return m.ask(func(e *entryPoints) vm.Func { return e.parseCenterPrint })
}

// Steer lets the program change a move.
func (m *Module) Steer(move *protocol.Move, number int) {
	if m.running == nil || m.running.entry.inputFrame == 0 {
		return
	}
	m.run(func(p *program) {
		p.inputs.Set(move, tick, number)
		p.call(p.entry.inputFrame)
		*move, _ = p.inputs.Get()
	})
}

// Replaces returns what the stock display must leave out.
func (m *Module) Replaces() hud.Parts {
	switch p := m.running; {
	case p == nil:
		return 0
	case p.composes:
		return p.scene.replaces
	case p.entry.drawHUD == 0:
		return 0
	case p.entry.drawScores == 0:
		return hud.Bar
	}
	return hud.Bar | hud.Ranking
}

// DrawBar draws the program's status bar and scores, or what it drew as it composed the view. C: Sbar_Draw.
func (m *Module) DrawBar(scoresHeld bool) {
	m.run(func(p *program) {
		if p.composes {
			p.screen.Replay(p.scene.quads)
		} else if p.entry.drawHUD != 0 {
			if p.drawPanel(p.entry.drawHUD, scoresHeld); !p.UI.MenuIsOpen() {
				p.drawPanel(p.entry.drawScores, scoresHeld)
			}
		}
	})
}

// DrawTally draws the program's screen for the end of a level.
func (m *Module) DrawTally(scoresHeld bool) {
	m.run(func(p *program) {
		if p.composes {
			p.screen.Replay(p.scene.quads)
		} else if p.entry.drawHUD != 0 {
			p.drawPanel(p.entry.drawScores, scoresHeld)
		}
	})
}

// Compose begins a frame, at a real time in seconds. If the program composes the view it does so now,
// and the result is where that goes, which may be nowhere. Otherwise it is the usual viewport.
func (m *Module) Compose(f *stream.Frame, now float64, usual image.Rectangle) image.Rectangle {
	m.now, m.frameSeconds = now, geom.Clamp(now-m.now, 0, 0.1)
	if m.running == nil || m.Client.Phase != client.Playing {
		return usual
	}
	if !m.run((*program).beginFrame) || !m.running.composes {
		return usual
	}
	// What it draws is held back until the status bar's turn. It is all that the overlay has so far.
	screen := m.UI.Screen()
	screen.Begin(f, now)
	ok := m.run((*program).compose)
	screen.End()
	drawn := f.Overlay.Quads
	if f.Overlay.Quads, f.Overlay.Calls = drawn[:0], f.Overlay.Calls[:0]; !ok {
		return usual
	}
	scene := &m.running.scene
	scene.quads = append(scene.quads[:0], drawn...)
	return scene.rendered
}

func parm(i int) int { return progs.OffsetParm0 + 3*i }
