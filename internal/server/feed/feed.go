// Package feed keeps one client's logic told of the entities that a mod describes for itself.
//
// Game logic marks what has changed in an entity's SendFlags, and its SendEntity
// function writes that much. The bytes travel in packets that may be lost, so the
// feed remembers which flags went in each. When the client reports a packet missing,
// those flags are marked again, and the entity's state as it then is goes out.
// Nothing waits for anything else, as it would on a reliable channel.
//
// The idea and the QuakeC interface are FTEQW's; the C engines have no counterpart.
package feed

import "github.com/temblor-engine/temblor/internal/protocol"

// AllFlags asks for the whole of an entity. It is as many bits as a float holds.
const AllFlags = 1<<24 - 1

// window is the most packets whose fate may be unknown. An older one is taken for lost.
const window = 256

// Source is an entity that describes itself, in one tick.
type Source struct {
	Number  int
	Birth   uint32 // differs for each entity that has had the number
	Changed uint32 // flags
	Visible bool
	Sticky  bool // the client keeps it while it is not visible
}

// Describe returns an entity's bytes for some flags, valid until the next call, or false to withhold the entity.
type Describe func(number int, flags uint32) (data []byte, ok bool)

// Feed is for one client on one level. The zero value is ready.
type Feed struct {
	entities        []entity // by number
	packets         [window][]record
	serial, settled uint16 // the last packet sent, and the last whose fate is known
	turn            int    // the source to start from, so that a full packet starves none
}

// entity is what the client has been told of one.
type entity struct {
	birth     uint32
	dirty     uint32
	keptAt    uint16 // the last packet in whose tick it was to stay
	life      uint8
	present   bool
	confirmed bool // the client has had the whole of it, so a part will do
	removing  bool
}

// record is one entity in one packet.
type record struct {
	number uint16
	life   uint8
	flags  uint32 // 0 for a removal
}

// Restart has everything sent afresh, for logic that has just started or a demo that has.
func (f *Feed) Restart() {
	for i := range f.entities {
		f.entities[i].dirty, f.entities[i].confirmed = AllFlags, false
	}
}

// Acknowledge takes the client's word on which packets have come.
func (f *Feed) Acknowledge(ack protocol.LogicAck) {
	if ack.Newest-f.settled > f.serial-f.settled {
		return // it is old, or of a packet that was never sent
	}
	for f.settled != ack.Newest {
		f.settle(ack.Has(f.settled + 1))
	}
}

func (f *Feed) settle(arrived bool) {
	f.settled++
	for _, r := range f.packets[f.settled%window] {
		switch e := &f.entities[r.number]; {
		case e.life != r.life:
		case r.flags == 0:
			e.removing = e.removing || !arrived && !e.present
		case arrived:
			e.confirmed = e.confirmed || r.flags == AllFlags
		default:
			e.dirty |= r.flags
		}
	}
}

// Write adds one tick's command to out, of about room bytes at most. The client's own
// entity, viewer, goes first: its prediction starts from there and from move.
func (f *Feed) Write(out *protocol.Writer, room int, move uint16, viewer int, sources []Source, describe Describe) {
	const overhead = 5
	if f.serial-f.settled == window {
		f.settle(false)
	}
	f.serial++
	f.packets[f.serial%window] = f.packets[f.serial%window][:0]
	limit := out.Len() + room - overhead
	out.LogicFrame(protocol.LogicFrame{Serial: f.serial, Move: move})

	own := -1
	for i, s := range sources {
		if f.note(s); s.Number == viewer {
			own = i
		}
	}
	if own >= 0 {
		f.update(out, limit, sources[own], describe)
	}
	// Removals are small and go before the rest, or a busy scene would keep its ghosts.
	for number := range f.entities {
		e := &f.entities[number]
		if e.present && e.keptAt != f.serial {
			e.present, e.removing = false, true
		}
		if e.removing && out.Len() < limit {
			e.removing = false
			f.send(out, protocol.LogicEntity{Number: number, Removed: true, Life: e.life}, 0)
		}
	}
	for i := range sources {
		if at := (f.turn + i) % len(sources); at != own && !f.update(out, limit, sources[at], describe) {
			f.turn = at
			break
		}
	}
	out.LogicEntity(protocol.LogicEntity{})
}

func (f *Feed) note(s Source) {
	if missing := s.Number + 1 - len(f.entities); missing > 0 {
		f.entities = append(f.entities, make([]entity, missing)...)
	}
	e := &f.entities[s.Number]
	if e.birth != s.Birth {
		e.birth, e.removing, e.present = s.Birth, e.removing || e.present, false
	}
	if e.dirty |= s.Changed; s.Visible || s.Sticky {
		e.keptAt = f.serial
	}
}

// update sends what is due of an entity, and reports whether there was room.
func (f *Feed) update(out *protocol.Writer, limit int, s Source, describe Describe) bool {
	e := &f.entities[s.Number]
	if !s.Visible || e.present && e.dirty == 0 {
		return true
	}
	flags := e.dirty & AllFlags
	if !e.present || !e.confirmed {
		flags = AllFlags
	}
	data, ok := describe(s.Number, flags)
	if !ok {
		e.removing, e.present = e.removing || e.present, false
		return true
	}
	if out.Len()+len(data) > limit {
		return false
	}
	if !e.present {
		e.life, e.present, e.confirmed, e.removing = e.life+1, true, false, false
	}
	e.dirty = 0
	f.send(out, protocol.LogicEntity{Number: s.Number, Life: e.life, Whole: flags == AllFlags, Data: data}, flags)
	return true
}

func (f *Feed) send(out *protocol.Writer, e protocol.LogicEntity, flags uint32) {
	out.LogicEntity(e)
	packet := &f.packets[f.serial%window]
	*packet = append(*packet, record{uint16(e.Number), e.Life, flags})
}
