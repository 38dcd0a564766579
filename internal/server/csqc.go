package server

import (
	"errors"
	"fmt"
	"math"

	"github.com/temblor-engine/temblor/internal/format/progs"
	"github.com/temblor-engine/temblor/internal/geom"
	"github.com/temblor-engine/temblor/internal/move"
	"github.com/temblor-engine/temblor/internal/netchan"
	"github.com/temblor-engine/temblor/internal/protocol"
	"github.com/temblor-engine/temblor/internal/server/feed"
	"github.com/temblor-engine/temblor/internal/server/world"
	"github.com/temblor-engine/temblor/internal/vm"
	"github.com/temblor-engine/temblor/internal/vm/builtin"
)

// The bits of an entity's pvsflags.
const (
	ignoresSight = 2 // FTEQW's 2 is by hearing and its 3 everywhere; maps record no hearing
	staysInMind  = 128
)

// csqc is the server's half of what a mod's own logic on the client needs.
type csqc struct {
	sendEntity, sendFlags, sightFlags builtin.Slot
	inputs                            builtin.Inputs
	runCommand                        vm.Func

	multicast, entity protocol.Writer // what logic is writing
	event, due        protocol.Writer // what is made of that
	describing        bool
	sources           []feed.Source
}

// listener is what the server keeps for a client whose logic is running.
type listener struct {
	feed feed.Feed
	move uint16 // the number of the last, if it does not send deltas
}

func (l *level) prepareCSQC() {
	l.csqc = csqc{
		sendEntity: builtin.FieldSlot(l.VM, "SendEntity", progs.Func), sendFlags: builtin.FieldSlot(l.VM, "SendFlags", progs.Float),
		sightFlags: builtin.FieldSlot(l.VM, "pvsflags", progs.Float), inputs: builtin.NewInputs(l.VM),
		multicast: protocol.Writer{Dialect: l.dialect}, entity: protocol.Writer{Dialect: l.dialect},
	}
	if l.csqc.runCommand = builtin.Entry(l.VM, "SV_RunClientCommand"); l.csqc.runCommand != 0 && l.server.vars.extensions.Bool() {
		l.MovePlayer = l.runClientCommand
	}
}

// listen notes what a client's logic takes. A client asks again when it needs everything anew.
func (c *client) listen(events, entities bool) {
	if c.hearsEvents, c.edict.TakesEntities = events, entities; entities && c.listener == nil {
		c.listener = new(listener)
	} else if entities {
		c.listener.feed.Restart()
	}
}

func (c *client) lastMove() uint16 {
	switch {
	case c.deltas != nil:
		return c.deltas.made
	case c.listener != nil:
		return c.listener.move
	}
	return 0
}

// surveySources lists the entities that describe themselves, and takes their flags.
func (l *level) surveySources() {
	q := &l.csqc
	if q.sources = q.sources[:0]; !q.sendEntity.Exists() {
		return
	}
	wanted := false
	for c := range l.connected {
		wanted = wanted || c.edict.TakesEntities
	}
	for i := 1; wanted && i < len(l.Edicts); i++ {
		e := l.Edicts[i]
		words := l.Words(e)
		if e.DescribesItself = !e.Free && q.sendEntity.Word(words) != 0; e.DescribesItself {
			q.sources = append(q.sources, feed.Source{Number: i, Birth: e.Births, Changed: uint32(q.sendFlags.Int(words)) & feed.AllFlags})
			q.sendFlags.SetFloat(words, 0)
		}
	}
}

// roomForLogic returns how much of a client's packet a mod's own data may take.
func (c *client) roomForLogic() int {
	if c.conn.Local() {
		return protocol.MaxMessage / 4
	}
	return netchan.MaxRemoteUnreliable / 2
}

// writeLogic returns what a client's logic is due in this tick. It runs game logic.
func (l *level) writeLogic(c *client) []byte {
	out, q, room := &l.csqc.due, &l.csqc, c.roomForLogic()
	if out.Reset(); c.edict.TakesEntities {
		view := l.snapshots.ViewOf(c.edict)
		for i := range q.sources {
			s := &q.sources[i]
			e := l.Edicts[s.Number]
			flags := q.sightFlags.Int(l.Words(e))
			s.Visible, s.Sticky = e == c.edict || flags&ignoresSight != 0 || view.SeesEdict(e), flags&staysInMind != 0
		}
		viewer := c.edict
		c.listener.feed.Write(out, room, c.lastMove(), int(viewer.Number), q.sources,
			func(number int, flags uint32) ([]byte, bool) { return l.describe(l.Edicts[number], viewer, flags) })
	}
	if out.Len()+len(c.events) <= room+room/4 {
		out.Bytes(c.events)
	}
	c.events = c.events[:0]
	return out.Data
}

func (l *level) describe(e, viewer *world.Edict, flags uint32) ([]byte, bool) {
	q, globals := &l.csqc, l.VM.GlobalWords()
	fn := vm.Func(q.sendEntity.Word(l.Words(e)))
	if e.Free || fn == 0 { // another's function has removed it
		return nil, false
	}
	q.entity.Reset()
	globals[progs.OffsetParm0] = uint32(viewer.Entity)
	globals.SetFloat(progs.OffsetParm0+3, float32(flags))
	q.describing = true
	l.CallAs(e, fn)
	if q.describing = false; q.entity.Len() > protocol.MaxLogicEntity {
		l.VM.Failf("%s wrote %d bytes for entity %d; the most is %d", l.VM.FuncName(fn), q.entity.Len(), e.Number, protocol.MaxLogicEntity)
	}
	return q.entity.Data, globals.Float(progs.OffsetReturn) != 0
}

// multicast sends what has been written to MSG_MULTICAST. An event goes only to clients whose logic can read it.
func (b *builtins) multicast(m *vm.Machine) {
	const inSight, firstReliable, one, oneReliably = 2, 3, 6, 7
	to, data := m.Int(1), b.csqc.multicast.Data
	if b.csqc.multicast.Reset(); to < 0 || to > oneReliably {
		m.Failf("multicast: %v is not a destination", m.Float(1))
	}
	var only *client
	if to >= one {
		only = b.mustBeClient(b.Edict(m.G.MsgEntity))
	}
	isEvent := len(data) > 0 && protocol.Svc(data[0]) == protocol.SvcEvent
	if out := &b.csqc.event; isEvent {
		out.Reset()
		out.Svc(protocol.SvcSizedEvent)
		out.Sized(data[1:])
		data = out.Data
	}
	for c := range b.connected {
		switch {
		case c.stage < stageSpawned, isEvent && !c.hearsEvents, only != nil && c != only:
		case only == nil && to%firstReliable == inSight && !b.snapshots.ViewOf(c.edict).SeesPoint(m.Vector(0)):
		case to >= firstReliable && to != one:
			c.out().Bytes(data)
		case c.stage == stagePlaying && len(c.events)+len(data) <= c.roomForLogic():
			c.events = append(c.events, data...)
		}
	}
}

// request runs the function CSEv_NAME_TYPES, which a client's logic has asked for with sendevent.
func (l *level) request(c *client, in *protocol.Reader) error {
	name, types := in.Text(), in.Text()
	if len(types) > progs.MaxParms {
		return fmt.Errorf("a request has %d arguments", len(types))
	}
	var parms [3 * progs.MaxParms]uint32
	for i, kind := range []byte(types) {
		switch parm := parms[3*i:]; kind {
		case 'v':
			vm.Words(parm).SetVector(0, geom.Vec3{in.Float(), in.Float(), in.Float()})
		case 'f':
			parm[0] = math.Float32bits(in.Float())
		case 'i':
			parm[0] = uint32(in.Long())
		case 's':
			parm[0] = uint32(l.VM.Temp([]byte(in.Text())))
		case 'e':
			if number := in.UShort(); number < len(l.Edicts) {
				parm[0] = uint32(l.Edicts[number].Entity)
			}
		default:
			return fmt.Errorf("a request has an argument of type %q", kind)
		}
	}
	if in.Overrun {
		return errors.New("a request is cut short")
	}
	// The types are part of the name, so a function gets only what it is declared to take.
	full := "CSEv_" + name
	if types != "" {
		full += "_" + types
	}
	fn := builtin.Entry(l.VM, full)
	if fn == 0 || int(l.VM.File().Functions[fn].NumParms) != len(types) {
		l.Console.Debugf("%s asked for %q, which the game lacks\n", c.name, full)
	} else if c.stage >= stageSpawned && l.mayAsk(c, "sendevent") {
		copy(l.VM.GlobalWords()[progs.OffsetParm0:], parms[:])
		l.CallAs(c.edict, fn)
	}
	return nil
}

// runClientCommand has game logic move a player, as its twin on the client does.
func (l *level) runClientCommand(e *world.Edict) {
	c := l.server.clients[e.Number-1]
	l.csqc.inputs.Set(&c.move, l.Mover.Interval, int(c.lastMove()))
	c.move.Impulse = 0
	l.CallAs(e, l.csqc.runCommand)
}

func (b *builtins) runPlayerPhysics(*vm.Machine) {
	e, tick := b.Arg(0), b.Mover.Interval
	m, seconds := b.csqc.inputs.Get()
	if seconds > 0 && e.Number != 0 {
		e.V.ViewAngles, b.Mover.Interval = m.Angles, seconds
		b.Mover.Play(&e.Body, move.Wish{Forward: m.Forward, Side: m.Side, Up: m.Up}, m.Buttons&protocol.ButtonJump != 0, b.Gravity(e))
		b.Mover.Interval = tick
		b.Link(e)
	}
}

// steer turns a client's wish into velocity, unless game logic moves the players itself.
func (l *level) steer(c *client) {
	if l.MovePlayer == nil {
		l.Mover.Steer(&c.edict.Body, move.Wish{Forward: c.move.Forward, Side: c.move.Side, Up: c.move.Up})
	}
}
