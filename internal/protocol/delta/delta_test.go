package delta

import (
	"fmt"
	"maps"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/temblor-engine/temblor/internal/geom"
	"github.com/temblor-engine/temblor/internal/protocol"
)

var fitzQuake = protocol.Dialect{Version: protocol.FitzQuake}

func noBaseline(int) *protocol.EntityState { return &protocol.EntityState{Scale: protocol.ScaleOne} }

func thing(number int, x float32, frame uint16) Entity {
	return Entity{Update: protocol.Update{Entity: number, EntityState: protocol.EntityState{Origin: geom.Vec3{x}, Frame: frame, Scale: protocol.ScaleOne}}}
}

// sender is a server with one client.
type sender struct {
	world *World
	*Encoder
	tick uint32
}

func newSender() *sender {
	w := NewWorld(fitzQuake)
	return &sender{world: w, Encoder: NewEncoder(w)}
}

func (s *sender) frame(limit int, health int, entities ...Entity) []byte {
	s.tick++
	s.world.Begin(s.tick, 0)
	var inSight []Sighting
	for _, e := range entities {
		s.world.Set(&e)
		inSight = append(inSight, Sighting{Number: uint16(e.Entity)})
	}
	var out protocol.Writer
	s.Frame(&out, &protocol.ClientData{Health: health}, nil, inSight, limit)
	return out.Data
}

func TestOnlyWhatIsUnacknowledgedIsSent(t *testing.T) {
	s := newSender()
	for _, step := range []struct {
		ack      uint16
		entities []Entity
		want     string // after the opcode, the tick, the time and two empty masks
	}{
		{0, []Entity{thing(3, 2, 0)}, "0d01100000"}, // enters, with x
		{0, []Entity{thing(3, 2, 0)}, "0d01100000"},
		{2, []Entity{thing(3, 2, 0)}, "00"},
		{3, []Entity{thing(3, 2, 5)}, "0c100a00"}, // changes its frame
		{4, nil, "0e00"}, // leaves
		{5, nil, "00"},
	} {
		s.Acknowledge(step.ack)
		if got := fmt.Sprintf("%x", s.frame(1400, 0, step.entities...)[9:]); got != step.want {
			t.Errorf("tick %d: got %s, want %s", s.tick, got, step.want)
		}
	}
}

func TestAnyPacketThatArrivesPutsTheClientRight(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		s, d, state := newSender(), NewDecoder(fitzQuake), map[int]Entity{}
		var acks []uint16
		for health := range rapid.IntRange(1, 60).Draw(t, "ticks") {
			for range rapid.IntRange(0, 3).Draw(t, "changes") {
				e := thing(rapid.IntRange(1, 4).Draw(t, "entity"), float32(rapid.IntRange(-1, 1).Draw(t, "x")), uint16(rapid.IntRange(0, 1).Draw(t, "frame")))
				if state[e.Entity] = e; rapid.IntRange(0, 3).Draw(t, "leaves") == 0 {
					delete(state, e.Entity)
				}
			}
			want := slices.SortedFunc(maps.Values(state), func(a, b Entity) int { return a.Entity - b.Entity })
			if packet := s.frame(1400, health/7, want...); rapid.Bool().Draw(t, "arrives") {
				if _, err := d.Expand(packet, noBaseline); err != nil || !slices.Equal(d.Entities, want) || unpackData(&d.data).Health != health/7 {
					t.Fatalf("has %v, want %v: %v", d.Entities, want, err)
				}
				acks = append(acks, d.Frame)
			}
			if len(acks) > 0 && rapid.Bool().Draw(t, "acknowledged") {
				s.Acknowledge(rapid.SampledFrom(acks).Draw(t, "which"))
			}
		}
	})
}

func TestEveryEntityOfACrowdGetsItsTurn(t *testing.T) {
	s, d := newSender(), NewDecoder(fitzQuake)
	for tick := range 40 {
		var crowd []Entity
		for number := 1; number <= 100; number++ {
			crowd = append(crowd, thing(number, float32(tick), 0))
		}
		packet := s.frame(100, 0, crowd...)
		if _, err := d.Expand(packet, noBaseline); err != nil || len(packet) > 100 {
			t.Fatalf("%d bytes: %v", len(packet), err)
		}
	}
	// About 18 fit in a packet, so none need be more than six ticks old.
	if stale := slices.IndexFunc(d.Entities, func(e Entity) bool { return e.Origin[0] < 39-6 }); len(d.Entities) != 100 || stale >= 0 {
		t.Errorf("has %v", d.Entities)
	}
}

func TestMovesAreSentAsChanges(t *testing.T) {
	run := Round(protocol.Move{Angles: geom.Vec3{1: 90}, Forward: 400.5})
	sent, got := Moves{7, 9, []protocol.Move{run, run, {Angles: run.Angles, Buttons: 2}}}, Moves{}
	var w protocol.Writer
	sent.Write(&w)
	got.Read(&protocol.Reader{Data: w.Data[1:]})
	if want := "6407000900030500409001" + "00" + "14000002"; fmt.Sprintf("%x", w.Data) != want || !slices.Equal(got.List, sent.List) {
		t.Errorf("wrote %x, read %v", w.Data, got)
	}
}

func TestABodyArrivesToTheLastBit(t *testing.T) {
	sent := Body{Move: 65535, Ground: 31999}
	for i, f := range sent.floats() {
		*f = float32(i) / 7
	}
	var got Body
	if record := sent.pack(); len(bodyLayout) != len(record) {
		t.Fatal("the layout does not cover the record")
	} else if got.unpack(&record); got != sent || sent.Tick == 0 {
		t.Errorf("got %+v", got)
	}
}

func FuzzPackets(f *testing.F) {
	f.Add(newSender().frame(1400, 100, thing(1, 2, 3)))
	f.Fuzz(func(t *testing.T, packet []byte) {
		var moves Moves
		if moves.Read(&protocol.Reader{Data: packet}); len(moves.List) > Redundancy {
			t.Errorf("%d moves", len(moves.List))
		}
		if message, _ := NewDecoder(fitzQuake).Expand(append([]byte{0}, packet...), noBaseline); len(message) > protocol.MaxMessage+len(packet) {
			t.Errorf("%d bytes", len(message))
		}
	})
}
