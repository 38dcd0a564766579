package netchan

import (
	"bytes"
	"encoding/binary"
	"slices"
	"testing"
	"time"
)

// Each four bytes are a packet: its flags, its number, its length in 256s, and how long it is in coming.
func FuzzAnyRunOfPackets(f *testing.F) {
	const data, ack, end, unreliable = flagData >> 16, flagAck >> 16, flagEnd >> 16, flagUnreliable >> 16
	f.Add([]byte{data, 0, 4, 0, data, 0, 4, 9, data | end, 2, 1, 0, data | end, 1, 1, 0, unreliable, 5, 1, 0, unreliable, 4, 1, 0})
	f.Add([]byte{ack, 0, 0, 1, ack, 0, 0, 200, ack, 1, 0, 0, ack, 2, 0, 0, ack, 3, 0, 0})
	f.Add([]byte{data, 0, 200, 0, data | end, 1, 200, 0})
	ours := make([]byte, 2*fragmentSize+100)
	for i := range ours {
		ours[i] = byte(i / 13)
	}
	f.Fuzz(func(t *testing.T, script []byte) {
		now, sent := time.Unix(0, 0), 0
		var acknowledged []uint32
		c := newChannel("peer", func() time.Time { return now }, func(packet []byte) {
			flags, sequence := binary.BigEndian.Uint32(packet), binary.BigEndian.Uint32(packet[4:])
			if sent++; flags&flagAck != 0 {
				acknowledged = append(acknowledged, sequence)
			} else if from := int(sequence%3) * fragmentSize; !bytes.Equal(packet[headerSize:], ours[from:min(from+fragmentSize, len(ours))]) {
				t.Errorf("fragment %d is not that part of the message", sequence)
			}
		}, func() {})

		var gathered []byte
		var nextFragment, nextUnreliable uint32
		for p := range slices.Chunk(script[:len(script)&^3], 4) {
			now, sent, acknowledged = now.Add(time.Duration(p[3])*10*time.Millisecond), 0, nil
			if c.CanSend() {
				_ = c.SendReliable(ours)
			}
			sequence, payload := uint32(int8(p[1])), bytes.Repeat(p[:2], int(p[2])*128)
			packet := binary.BigEndian.AppendUint32(nil, uint32(p[0])<<16|uint32(headerSize+len(payload)))
			c.handle(append(binary.BigEndian.AppendUint32(packet, sequence), payload...))

			var want []byte
			switch {
			case p[0]&unreliable != 0:
				if int32(sequence) >= int32(nextUnreliable) {
					want, nextUnreliable = payload, sequence+1
				}
			case p[0]&(ack|data) == data && sequence == nextFragment:
				if gathered, nextFragment = append(gathered, payload...), sequence+1; len(gathered) > MaxMessage {
					if _, err := c.Receive(); err == nil {
						t.Errorf("a message of %d bytes was let in", len(gathered))
					}
					return
				} else if p[0]&end != 0 {
					want, gathered = gathered, nil
				}
			}
			if got, err := c.Receive(); err != nil || !bytes.Equal(got, want) {
				t.Fatalf("packet %v gave %d bytes, not %d: %v", p, len(got), len(want), err)
			}
			if sent > 2 || len(acknowledged) > 0 && acknowledged[0] >= nextFragment {
				t.Fatalf("packet %v had %d answers, which acknowledged %v", p, sent, acknowledged)
			}
		}
	})
}
