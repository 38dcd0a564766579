package netchan

import (
	"context"
	"errors"
	"fmt"
	"net"
	"syscall"
	"testing"

	"golang.org/x/sys/unix"
)

// Left to itself, the kernel would answer 127.0.0.1 from 127.0.0.1, and the client would not listen.
func TestAServerAnswersFromTheAddressThatWasAsked(t *testing.T) {
	loopbackOnly := net.ListenConfig{Control: func(_, _ string, raw syscall.RawConn) (err error) {
		return errors.Join(raw.Control(func(fd uintptr) { err = unix.BindToDevice(int(fd), "lo") }), err)
	}}
	for _, network := range []string{"udp4", "udp"} {
		socket, err := loopbackOnly.ListenPacket(context.Background(), network, ":0")
		if err != nil {
			t.Fatal(err)
		}
		l, err := listenOn(socket.(*net.UDPConn))
		if err != nil {
			t.Fatal(err)
		}
		g := &lobby{Listener: l, tb: t, room: 1}
		conn, err := Dial(fmt.Sprint("127.0.0.2:", l.Address().Port()), Route{From: "127.0.0.1"})
		if err != nil {
			t.Fatal(err)
		}
		g.until("the server's acceptance", func() bool { _, _ = conn.Receive(); return conn.CanSend() })
		if err := g.conns[0].SendReliable([]byte("hello")); err != nil {
			t.Fatal(err)
		}
		g.until("the server's message", func() bool { message, _ := conn.Receive(); return string(message) == "hello" })
		conn.Close()
		_ = l.Close()
	}
}
