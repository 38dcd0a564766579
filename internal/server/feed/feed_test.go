package feed

import (
	"maps"
	"math/rand/v2"
	"testing"

	"github.com/temblor-engine/temblor/internal/protocol"
)

// A thing has a value for each of two flags.
type thing struct {
	birth  uint32
	values [2]byte
}

// A session is a feed, the things that it tells of, and what a client has made of its packets.
type session struct {
	Feed
	things  map[int]*thing
	changed map[int]uint32

	copies map[int][2]byte
	lives  map[int]uint8
	ack    protocol.LogicAck
}

const numThings, room = 60, 120

func (s *session) packet() []byte {
	var sources []Source
	for number := range numThings {
		if thing := s.things[number]; thing != nil {
			sources = append(sources, Source{Number: number, Birth: thing.birth, Changed: s.changed[number], Visible: true})
		}
	}
	clear(s.changed)
	var out protocol.Writer
	s.Write(&out, room, 0, 1, sources, func(number int, flags uint32) ([]byte, bool) {
		data := []byte{byte(flags & 3)}
		for i, value := range s.things[number].values {
			if flags>>i&1 != 0 {
				data = append(data, value)
			}
		}
		return data, true
	})
	return out.Data
}

func (s *session) receive(t *testing.T, packet []byte) {
	r := protocol.Reader{Data: packet[1:]}
	s.ack.Note(r.LogicFrame().Serial)
	for e := r.LogicEntity(); e.Number != 0; e = r.LogicEntity() {
		values, known := s.copies[e.Number]
		if delete(s.copies, e.Number); e.Removed {
			continue
		}
		if (!known || s.lives[e.Number] != e.Life) && !e.Whole {
			t.Fatalf("entity %d begins with only a part", e.Number)
		}
		data := e.Data[1:]
		for i := range values {
			if e.Data[0]>>i&1 != 0 {
				values[i], data = data[0], data[1:]
			}
		}
		s.copies[e.Number], s.lives[e.Number] = values, e.Life
	}
}

func TestAClientCatchesUpWhateverIsLost(t *testing.T) {
	for seed := range uint64(30) {
		dice := rand.New(rand.NewPCG(seed, 0))
		s := &session{things: map[int]*thing{}, changed: map[int]uint32{}, copies: map[int][2]byte{}, lives: map[int]uint8{}}
		s.serial, s.settled = 65300, 65300 // so that the numbers wrap round
		loss, delay := dice.Float64()*0.6, dice.IntN(20)
		var acks []protocol.LogicAck
		for tick := range 900 {
			calm, outage := tick >= 700, seed%3 == 0 && tick >= 300 && tick < 600
			for i := 0; i < 3 && !calm; i++ {
				number, field := 1+dice.IntN(numThings-1), dice.IntN(2)
				switch old := s.things[number]; {
				case dice.IntN(10) == 0:
					delete(s.things, number)
				case old == nil || dice.IntN(10) == 0:
					s.things[number] = &thing{uint32(3*tick + i + 1), [2]byte{byte(tick), byte(number)}}
				default:
					old.values[field]++
					s.changed[number] |= 1 << field
				}
			}
			packet := s.packet()
			if len(packet) > room+8 {
				t.Fatalf("a packet has %d bytes", len(packet))
			}
			if calm || !outage && dice.Float64() >= loss {
				s.receive(t, packet)
			}
			if acks = append(acks, s.ack); len(acks) > delay && (calm || dice.Float64() >= loss) {
				s.Acknowledge(acks[len(acks)-1-delay])
			}
		}
		want := map[int][2]byte{}
		for number, thing := range s.things {
			want[number] = thing.values
		}
		if !maps.Equal(s.copies, want) {
			t.Fatalf("seed %d: the client has\n%v, and the server\n%v", seed, s.copies, want)
		}
		if packet := s.packet(); len(packet) != 7 {
			t.Errorf("seed %d: with nothing to say, a packet has %d bytes", seed, len(packet))
		}
	}
}
