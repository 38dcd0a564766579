package delta

import (
	"cmp"
	"encoding/binary"
	"slices"

	"github.com/temblor-engine/temblor/internal/protocol"
)

// World is the history of a level's entities, which all its clients' encoders share.
type World struct {
	precision
	tick     uint32
	time     float32
	entities []tracked
}

type tracked struct {
	history
	setAt uint32
}

// NewWorld returns an empty history.
func NewWorld(dialect protocol.Dialect) *World { return &World{precision: precisionOf(dialect)} }

// Begin starts a tick. Ticks count from 1, and on through changes of level.
func (w *World) Begin(tick uint32, time float32) { w.tick, w.time = tick, time }

// Has reports whether an entity has been set in this tick, for another client.
func (w *World) Has(number int) bool {
	return number < len(w.entities) && w.entities[number].setAt == w.tick
}

// Set gives an entity's state in this tick.
func (w *World) Set(e *Entity) {
	for len(w.entities) <= e.Entity {
		w.entities = append(w.entities, tracked{history: newHistory(entityFields)})
	}
	t, record := &w.entities[e.Entity], w.pack(e, w.time)
	t.set(record[:], w.tick)
	t.setAt = w.tick
}

// Sighting is an entity that a client can see. Those of lower rank matter more.
type Sighting struct {
	Number uint16
	Rank   uint8
}

// What follows an entity's number, in the low bits beside it.
const (
	opChange = iota // some fields
	opEnter         // the fields that are not 0
	opLeave
	opBits = 2
)

// window is the most ticks that an acknowledgement can be late by and still count.
const window = 128

// Encoder knows what one client has been told of one level.
type Encoder struct {
	world      *World
	data, body history
	acked      uint32 // the newest tick that the client has received
	known      []knowledge
	watched    []uint16 // the entities that the client has, or may still think it has
	due        []pending
	sent       [window]sentFrame
}

type knowledge struct {
	shown, watched bool
	rank           uint8
	seenAt         uint32
	toggledAt      uint32 // when it last came into sight or left it
	sentAt, acked  uint32 // the newest frames that carried it, and that did so and arrived
}

type pending struct {
	number  uint16
	urgency int32
}

type sentFrame struct {
	tick    uint32
	carried []uint16
}

// NewEncoder returns the encoder for a client that knows nothing yet.
func NewEncoder(world *World) *Encoder {
	return &Encoder{world: world, data: newHistory(dataFields), body: newHistory(bodyFields)}
}

// Acknowledge takes the client's word that a frame has arrived, and returns how many ticks old it is.
func (e *Encoder) Acknowledge(frame uint16) (age int, ok bool) {
	f := &e.sent[frame%window]
	if uint16(f.tick) != frame || f.tick <= e.acked {
		return 0, false
	}
	e.acked = f.tick
	for _, number := range f.carried {
		e.known[number].acked = f.tick
	}
	return int(e.world.tick - f.tick), true
}

// Frame writes this tick's frame, leaving out the least urgent entities if out would pass limit.
// Every entity in sight must have been Set. A nil body leaves the last one standing.
func (e *Encoder) Frame(out *protocol.Writer, data *protocol.ClientData, body *Body, inSight []Sighting, limit int) {
	w := e.world
	record := packData(data)
	if e.data.set(record[:], w.tick); body != nil {
		record := body.pack()
		e.body.set(record[:], w.tick)
	}
	out.Svc(SvcFrame)
	out.Short(int(w.tick))
	out.Float(w.time)
	dataLayout.write(out, e.data.values, e.data.since(e.acked))
	bodyLayout.write(out, e.body.values, e.body.since(e.acked))

	e.look(inSight)
	if start := out.Len(); !e.writeDue(out, limit) {
		slices.SortFunc(e.due, func(a, b pending) int { return cmp.Compare(b.urgency, a.urgency) })
		out.Data = out.Data[:start]
		e.writeDue(out, limit)
	}
	out.Byte(0)
	for _, number := range e.sent[w.tick%window].carried {
		e.known[number].sentAt = w.tick
	}
}

// look notes what has come into sight or left it, and lists all that the client may be wrong about.
func (e *Encoder) look(inSight []Sighting) {
	w := e.world
	if missing := len(w.entities) - len(e.known); missing > 0 {
		e.known = append(e.known, make([]knowledge, missing)...)
	}
	for _, s := range inSight {
		k := &e.known[s.Number]
		if k.seenAt, k.rank = w.tick, s.Rank; !k.watched {
			k.watched, e.watched = true, append(e.watched, s.Number)
		}
	}
	still := e.watched[:0]
	e.due = e.due[:0]
	for _, number := range e.watched {
		k := &e.known[number]
		if shown := k.seenAt == w.tick; shown != k.shown {
			k.shown, k.toggledAt = shown, w.tick
		}
		if k.toggledAt > k.acked || k.shown && w.entities[number].newest > k.acked {
			// Waiting makes an entity more urgent, so that the least of them gets its turn.
			const ranksPerTick = 16
			waited := int32(min(w.tick-k.sentAt, window))
			e.due = append(e.due, pending{number, waited*ranksPerTick - int32(k.rank)})
		} else if !k.shown {
			k.watched = false
			continue
		}
		still = append(still, number)
	}
	e.watched = still
}

// writeDue reports whether all of them fitted.
func (e *Encoder) writeDue(out *protocol.Writer, limit int) bool {
	w := e.world
	f := &e.sent[w.tick%window]
	f.tick, f.carried = w.tick, f.carried[:0]
	for _, p := range e.due {
		before, k, h := out.Len(), &e.known[p.number], &w.entities[p.number]
		op, mask := uint64(opChange), h.since(k.acked)
		if !k.shown {
			op = opLeave
		} else if k.toggledAt > k.acked {
			op, mask = opEnter, nonZero(h.values)
		}
		if out.Data = binary.AppendUvarint(out.Data, uint64(p.number)<<opBits|op); op != opLeave {
			w.layout.write(out, h.values, mask)
		}
		if out.Len() >= limit {
			out.Data = out.Data[:before]
			return false
		}
		f.carried = append(f.carried, p.number)
	}
	return true
}
