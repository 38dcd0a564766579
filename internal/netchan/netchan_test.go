package netchan

import (
	"bytes"
	"errors"
	"fmt"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/temblor-engine/temblor/internal/testenv"
)

func TestPacketsOnTheWire(t *testing.T) {
	var sent []string
	c := newChannel("peer", time.Now, func(p []byte) { sent = append(sent, fmt.Sprintf("%x", p)) }, func() {})
	if err := errors.Join(c.SendReliable([]byte{0xaa}), c.SendUnreliable([]byte{0xbb}), c.SendUnreliable([]byte{0xcc})); err != nil {
		t.Fatal(err)
	}
	c.handle([]byte{0, 9, 0, 9, 0, 0, 0, 0, 0xdd})
	if want := "[0009000900000000aa 0010000900000000bb 0010000900000001cc 0002000800000000]"; fmt.Sprint(sent) != want {
		t.Errorf("sent %v, want %v", sent, want)
	}
}

func TestReliableMessagesSurviveLossRepetitionAndReordering(t *testing.T) {
	random, now := rand.New(rand.NewPCG(1, 2)), time.Unix(0, 0)
	var ends [2]*channel
	var flying []func()
	for i := range ends {
		ends[i] = newChannel("peer", func() time.Time { return now }, func(packet []byte) {
			packet = bytes.Clone(packet)
			for range random.IntN(3) { // lost, delivered or doubled
				flying = append(flying, func() { ends[1-i].handle(packet) })
			}
		}, func() {})
	}
	message := func(n int) []byte { return bytes.Repeat([]byte{byte(n)}, 1+n*512) }
	for sent, got, steps := 0, 0, 0; got < 20; steps++ {
		if now = now.Add(50 * time.Millisecond); steps > 1e6 {
			t.Fatalf("only %d arrived", got)
		}
		if ends[0].CanSend() {
			if err := ends[0].SendReliable(message(sent)); err != nil {
				t.Fatal(err)
			}
			sent++
		}
		if len(flying) > 0 {
			i := random.IntN(len(flying))
			deliver := flying[i]
			flying = append(flying[:i], flying[i+1:]...)
			deliver()
		}
		if m, err := ends[1].Receive(); err != nil || m != nil && !bytes.Equal(m, message(got)) {
			t.Fatalf("message %d: %d bytes, %v", got, len(m), err)
		} else if m != nil {
			got++
		}
	}
	now = now.Add(Timeout + time.Second)
	_, err := ends[0].Receive()
	testenv.WantError(t, err, "silent")
}

func TestLoopbackDeliversLastWordsAndAllocatesNothing(t *testing.T) {
	client, server := Loopback()
	message := []byte("tick")
	if allocs := testing.AllocsPerRun(100, func() {
		_ = server.SendUnreliable(message)
		_, _ = client.Receive()
	}); allocs > 0 {
		t.Errorf("%g allocations", allocs)
	}
	_ = server.SendReliable([]byte("bye"))
	server.Close()
	if got, _ := client.Receive(); string(got) != "bye" {
		t.Errorf("got %q", got)
	}
	if _, err := client.Receive(); !errors.Is(err, ErrClosed) {
		t.Errorf("then %v", err)
	}
}
