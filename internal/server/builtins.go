package server

import (
	"github.com/temblor-engine/temblor/internal/console"
	"github.com/temblor-engine/temblor/internal/geom"
	"github.com/temblor-engine/temblor/internal/protocol"
	"github.com/temblor-engine/temblor/internal/server/world"
	"github.com/temblor-engine/temblor/internal/vm"
)

// builtins are those by which game logic speaks to clients.
type builtins struct {
	*level
	parts         []string // of a message
	finaleTypedAt float64
	signonCall    uint64 // the call from the engine that last wrote signon data
}

func (b *builtins) list() []vm.Builtin {
	write := func(put func(out *protocol.Writer, m *vm.Machine)) func(*vm.Machine) {
		return func(m *vm.Machine) { put(b.destination(m), m) }
	}
	writeByte := write(func(out *protocol.Writer, m *vm.Machine) { out.Byte(m.Int(1)) })
	sprint, centerPrint := b.printer(protocol.SvcPrint), b.printer(protocol.SvcCenterPrint)
	return []vm.Builtin{
		{Name: "sound", Number: 8, Func: b.sound},
		{Name: "stuffcmd", Number: 21, Func: func(m *vm.Machine) { stuff(b.mustBeClient(b.Arg(0)).out(), m.Text(1)) }},
		{Name: "bprint", Number: 23, Func: b.bprint},
		{Name: "sprint", Number: 24, Func: sprint},
		{Name: "lightstyle", Number: 35, Func: b.lightStyle},
		{Name: "particle", Number: 48, Func: b.particle},
		{Name: "WriteByte", Number: 52, Func: writeByte},
		{Name: "WriteChar", Number: 53, Func: writeByte},
		{Name: "WriteShort", Number: 54, Func: write(func(out *protocol.Writer, m *vm.Machine) { out.Short(m.Int(1)) })},
		{Name: "WriteLong", Number: 55, Func: write(func(out *protocol.Writer, m *vm.Machine) { out.Long(m.Int(1)) })},
		{Name: "WriteCoord", Number: 56, Func: write(func(out *protocol.Writer, m *vm.Machine) { out.Coord(m.Float(1)) })},
		{Name: "WriteAngle", Number: 57, Func: write(func(out *protocol.Writer, m *vm.Machine) { out.Angle(m.Float(1)) })},
		{Name: "WriteString", Number: 58, Func: write(b.writeString)},
		{Name: "WriteEntity", Number: 59, Func: write(func(out *protocol.Writer, m *vm.Machine) { out.Short(m.Entity(1)) })},
		{Name: "makestatic", Number: 69, Func: b.makeStatic},
		{Name: "changelevel", Number: 70, Func: b.changeLevel},
		{Name: "centerprint", Number: 73, Func: centerPrint},
		{Name: "ambientsound", Number: 74, Func: b.ambientSound},
		{Name: "setspawnparms", Number: 78, Func: func(m *vm.Machine) { m.G.Parms = b.mustBeClient(b.Arg(0)).parms }},
		{Name: "clientstat", Number: 232, Func: b.clientStat},
		{Name: "clientcommand", Number: 440, Func: b.runAsClient},
		{Name: "multicast", Number: 82, Func: b.multicast},
		{Name: "globalstat", Number: 233, Func: b.globalStat},
		{Name: "WriteFloat", Number: 280, Func: write(func(out *protocol.Writer, m *vm.Machine) { out.Float(m.Float(1)) })},
		{Name: "runstandardplayerphysics", Number: 347, Func: b.runPlayerPhysics},
	}
}

// clientOf returns the slot that an edict belongs to, or nil.
func (b *builtins) clientOf(e *world.Edict) *client {
	if slot := int(e.Number) - 1; slot >= 0 && slot < b.Players {
		return b.server.clients[slot]
	}
	return nil
}

func (b *builtins) mustBeClient(e *world.Edict) *client {
	c := b.clientOf(e)
	if c == nil {
		b.VM.Failf("entity %d is not a client", e.Number)
	}
	return c
}

// addressee returns the client that is a builtin's first argument, or complains.
func (b *builtins) addressee(m *vm.Machine) *client {
	c := b.clientOf(b.Arg(0))
	if c == nil {
		b.Console.Printf("%s: entity %d is not a client\n", m.FuncName(m.Running()), m.Entity(0))
	}
	return c
}

// destination returns the message that a Write builtin's first argument names.
func (b *builtins) destination(m *vm.Machine) (out *protocol.Writer) {
	const broadcast, one, all, entering, multicast, entity = 0, 1, 2, 3, 4, 5
	switch m.Int(0) {
	case broadcast:
		out = &b.events
	case one:
		return b.mustBeClient(b.Edict(m.G.MsgEntity)).out()
	case all:
		out = &b.reliable
	case multicast:
		out = &b.csqc.multicast
	case entity:
		if out = &b.csqc.entity; !b.csqc.describing {
			m.Failf("only a SendEntity function may write to MSG_ENTITY")
		}
	case entering:
		// We cannot see where its commands end, but none spans two calls.
		if m.Calls() == b.signonCall {
			return b.checkSignon(&b.signon.Writer)
		}
		b.signonCall = m.Calls()
		return b.checkSignon(b.signon.next())
	default:
		m.Failf("%v is not a destination for a message", m.Float(0))
	}
	if out.Len() > protocol.MaxMessage {
		m.Failf("wrote more than %d bytes of messages in one tick", protocol.MaxMessage)
	}
	return out
}

func (b *builtins) checkSignon(out *protocol.Writer) *protocol.Writer {
	if out.Len() > maxSignon {
		b.VM.Failf("the level's signon data is over %d bytes", maxSignon)
	}
	return out
}

// writeArgs writes a command whose text is a builtin's arguments, from number first on.
func (b *builtins) writeArgs(out *protocol.Writer, op protocol.Svc, m *vm.Machine, first int) {
	out.Svc(op)
	b.parts = b.parts[:0]
	for i := first; i < m.NumArgs(); i++ {
		b.parts = append(b.parts, m.Text(i))
	}
	limit := out.Len() + vm.MaxTemp
	out.Data = b.translations.Append(out.Data, b.parts)
	out.Data = append(out.Data[:min(out.Len(), limit)], 0)
}

func (b *builtins) printer(op protocol.Svc) func(*vm.Machine) {
	return func(m *vm.Machine) {
		if c := b.addressee(m); c != nil {
			b.writeArgs(c.out(), op, m, 1)
		}
	}
}

func (b *builtins) bprint(m *vm.Machine) {
	for c := range b.connected {
		if c.stage == stagePlaying {
			b.writeArgs(c.out(), protocol.SvcPrint, m, 0)
		}
	}
}

func (b *builtins) sound(m *vm.Machine) {
	s := protocol.Sound{Channel: m.Int(1), Volume: int(geom.ToInt(m.Float(3) * 255)), Attenuation: m.Float(4)}
	if s.Channel < 0 || s.Channel > 7 || s.Volume < 0 || s.Volume > 255 || s.Attenuation < 0 || s.Attenuation > 4 {
		m.Failf("sound %s: channel %d, volume %v, attenuation %v; the ranges are 0-7, 0-1 and 0-4", m.Text(2), s.Channel, m.Float(3), s.Attenuation)
	}
	b.startSound(b.Arg(0), m.Text(2), s)
}

func (b *builtins) localSound(m *vm.Machine) {
	if c := b.addressee(m); c != nil {
		if index, ok := b.soundIndex(m.Text(1)); ok {
			c.out().LocalSound(index)
		}
	}
}

func (b *builtins) ambientSound(m *vm.Machine) {
	if index, ok := b.soundIndex(m.Text(1)); ok {
		s := protocol.Sound{Index: index, Origin: m.Vector(0), Volume: int(geom.ToInt(m.Float(2) * 255)), Attenuation: m.Float(3)}
		b.checkSignon(b.signon.next()).StaticSound(&s)
	}
}

func (b *builtins) particle(m *vm.Machine) {
	if b.hasRoomForEvent() {
		b.events.Particles(&protocol.Particles{Origin: m.Vector(0), Direction: m.Vector(1), Color: m.Int(2), Count: m.Int(3)})
	}
}

func (b *builtins) lightStyle(m *vm.Machine) {
	style := m.Int(0)
	if style < 0 || style >= len(b.LightStyles) {
		b.Console.Debugf("lightstyle: there is no style %d\n", style)
		return
	}
	if m.Text(1) != b.LightStyles[style] {
		b.LightStyles[style] = m.Keep(vm.String(m.Word(1)))
	}
	for c := range b.connected {
		if c.stage >= stageSpawned { // the others get them all when they spawn
			b.writeLightStyle(c.out(), style)
		}
	}
}

func (b *builtins) makeStatic(*vm.Machine) {
	e := b.Arg(0)
	b.snapshots.Static(b.checkSignon(b.signon.next()), e)
	b.Remove(e)
}

// changeLevel leaves the work to the host's command, after the tick. Only the first call counts.
func (b *builtins) changeLevel(m *vm.Machine) {
	if b.leaving {
		return
	}
	b.leaving = true
	name, _, _ := console.NextToken(m.Text(0))
	b.Console.AppendForLogic("changelevel " + console.Quote(name) + "\n")
}

func (b *builtins) runAsClient(m *vm.Machine) {
	if c := b.addressee(m); c != nil && c.conn != nil {
		b.execute(c, console.Tokenize(m.Keep(vm.String(m.Word(1)))))
	}
}
