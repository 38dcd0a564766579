package netchan

import (
	"bytes"
	"errors"
	"fmt"
	"math/rand/v2"
	"net"
	"net/netip"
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

func eventually(t *testing.T, what string, done func() bool) {
	t.Helper()
	for deadline := time.Now().Add(20 * time.Second); !done(); time.Sleep(time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("gave up waiting for " + what)
		}
	}
}

func listen(t testing.TB, status Status) *Listener {
	l, err := Listen("127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = l.Close() })
	l.Accept(status)
	return l
}

func TestJoiningOverUDPUntilTheServerIsFull(t *testing.T) {
	l := listen(t, Status{MaxPlayers: 1})
	dial := func() Conn {
		conn, err := Dial("127.0.0.1", int(l.Address().Port()))
		if err != nil {
			t.Fatal(err)
		}
		t.Cleanup(conn.Close)
		return conn
	}
	client := dial()
	var server Conn
	eventually(t, "the connection", func() bool { _, _ = client.Receive(); server = l.Accept(Status{MaxPlayers: 1}); return server != nil })
	signon := bytes.Repeat([]byte("0123456789"), 6000)
	if err := server.SendReliable(signon); err != nil {
		t.Fatal(err)
	}
	eventually(t, "the message", func() bool { server.CanSend(); got, _ := client.Receive(); return bytes.Equal(got, signon) })

	var err error
	second := dial()
	eventually(t, "the refusal", func() bool { _, err = second.Receive(); return err != nil })
	testenv.WantError(t, err, "Server is full")
}

func TestServerInfoQuery(t *testing.T) {
	l := listen(t, Status{"Home", "e1m1", 1, 4})
	socket, err := net.Dial("udp", l.Address().String())
	if err != nil {
		t.Fatal(err)
	}
	defer socket.Close()
	reply := make([]byte, 100)
	_ = socket.SetDeadline(time.Now().Add(20 * time.Second))
	_, _ = socket.Write([]byte("\x80\x00\x00\x0c\x02QUAKE\x00\x03"))
	if n, err := socket.Read(reply); n < 5 || reply[4] != 0x83 || !bytes.HasSuffix(reply[:n], []byte("\x00Home\x00e1m1\x00\x01\x04\x03")) {
		t.Errorf("got %q, %v", reply[:n], err)
	}
}

func FuzzPacket(f *testing.F) {
	f.Add([]byte("\x80\x00\x00\x0c\x01QUAKE\x00\x03"), []byte{0, 9, 0, 9, 0, 0, 0, 0, 1})
	l, from := listen(f, Status{MaxPlayers: 2}), listen(f, Status{}).Address()
	from = netip.AddrPortFrom(from.Addr().Unmap(), from.Port())
	f.Fuzz(func(t *testing.T, first, second []byte) {
		l.handle(first, from)
		l.handle(second, from)
		if conn := l.Accept(Status{MaxPlayers: 2}); conn != nil {
			if message, _ := conn.Receive(); len(message) > len(second) {
				t.Errorf("%d bytes came of %d", len(message), len(second))
			}
			conn.Close()
		}
	})
}
