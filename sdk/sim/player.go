package sim

import (
	"math"
	"slices"

	"github.com/temblor-engine/temblor/internal/geom"
	"github.com/temblor-engine/temblor/internal/protocol"
	"github.com/temblor-engine/temblor/internal/sandbox"
	"github.com/temblor-engine/temblor/internal/server/servertest"
	"github.com/temblor-engine/temblor/internal/server/world"
	"github.com/temblor-engine/temblor/internal/vm"
	"github.com/temblor-engine/temblor/internal/vm/builtin"
	"github.com/temblor-engine/temblor/sdk/quake"
)

// Player is an entity, and the person at its keyboard.
type Player struct {
	*quake.Entity

	// Text is all that game logic has printed for the player, in the console or in the middle of the screen.
	Text string
	// Messages has a line for each of the server's, such as "intermission" or "finale The end".
	// The test may empty either.
	Messages []string

	world  *World
	client *servertest.Player
}

// Buttons is a set of a player's buttons.
type Buttons uint8

// The buttons.
const (
	Attack Buttons = protocol.ButtonAttack
	Jump   Buttons = protocol.ButtonJump
)

// Hold presses the buttons and lets go of the others, until the next Hold.
func (p *Player) Hold(buttons Buttons) { p.client.Move.Buttons = uint8(buttons) }

// Walk asks for speeds forward and to the right, until the next Walk. A player walks at 200 and runs at 400.
func (p *Player) Walk(forward, right float32) {
	p.client.Move.Forward, p.client.Move.Side = forward, right
}

// LookAt turns the player's view towards a point, from the next tick on.
func (p *Player) LookAt(point quake.Vec3) {
	const degrees = 180 / math.Pi
	way := point.Sub(p.Origin)
	x, y, z := float64(way.X), float64(way.Y), float64(way.Z)
	p.client.Move.Angles = geom.Vec3{float32(-math.Atan2(z, math.Hypot(x, y)) * degrees), float32(math.Atan2(y, x) * degrees), 0}
}

// Teleport puts the player at rest at a point. On the floor of the room, a player of the usual size is at height 24.
func (p *Player) Teleport(origin quake.Vec3) {
	p.Velocity, p.Flags = quake.Vec3{}, p.Flags&^quake.FlagOnGround
	p.SetOrigin(origin)
}

// Fire holds Attack for one tick.
func (p *Player) Fire() {
	p.world.t.Helper()
	held := Buttons(p.client.Move.Buttons)
	p.Hold(held | Attack)
	p.world.Advance(0)
	p.Hold(held)
}

// SendImpulse sends an impulse, as the keys 1 to 8 do, and runs one tick.
func (p *Player) SendImpulse(impulse uint8) {
	p.world.t.Helper()
	p.client.Move.Impulse = impulse
	p.world.Advance(0)
}

// Command sends a command, such as "god" or "kill", and runs one tick.
func (p *Player) Command(line string) {
	p.world.t.Helper()
	p.client.Command(line)
	p.world.Advance(0)
}

// Sound is a sample that an entity has played.
type Sound struct {
	Sample string // such as "weapons/guncock.wav"
	From   *quake.Entity
}

// Heard reports whether a sample is among the Sounds.
func (w *World) Heard(sample string) bool {
	return slices.ContainsFunc(w.Sounds, func(s Sound) bool { return s.Sample == sample })
}

// listen notes sounds and text as they are made. Clients learn of them only after a tick, and not of a sound between ticks.
func (w *World) listen(level *world.World) {
	hear := func(e *world.Edict, sample string) {
		if _, precached := level.Sounds.Index(sample); precached {
			w.Sounds = append(w.Sounds, Sound{sample, w.mirror.Entity(int(e.Number))})
		}
	}
	tell := func(m *vm.Machine) {
		if n := m.Entity(0) - 1; n >= 0 && n < len(w.Players) {
			w.Players[n].Text += string(builtin.AppendArgs(nil, m, 1))
		}
	}
	tellAll := func(m *vm.Machine) {
		for _, p := range w.Players {
			p.Text += string(builtin.AppendArgs(nil, m, 0))
		}
	}
	const sound, broadcast, print, centerPrint = 8, 23, 24, 73
	for number, note := range map[int]func(*vm.Machine){
		sound:     func(m *vm.Machine) { hear(level.Arg(0), m.Keep(vm.String(m.Word(2)))) },
		broadcast: tellAll, print: tell, centerPrint: tell,
	} {
		b := sandbox.Builtin(level.VM, number)
		run := b.Func
		b.Func = func(m *vm.Machine) { run(m); note(m) }
		level.VM.Bind(b)
	}
	physics := level.OnSound
	level.OnSound = func(e *world.Edict, sample string) { physics(e, sample); hear(e, sample) }
}
