package netchan

import (
	"fmt"
	"net"
	"net/netip"
	"strings"
	"testing"
	"time"

	"github.com/coder/websocket"

	"github.com/temblor-engine/temblor/internal/protocol"
	"github.com/temblor-engine/temblor/internal/testenv"
)

// Limits: netchan.MaxMessage.
func TestAReliableMessagePastTheLimitIsNeitherSentNorTaken(t *testing.T) {
	c := newChannel("peer", time.Now, func([]byte) {}, func() {})
	testenv.WantError(t, c.SendReliable(make([]byte, 65536)), "limit of 65535")
	c.handleFragment(0, make([]byte, 65535), false)
	if _, err := c.Receive(); err != nil {
		t.Fatal(err)
	}
	c.handleFragment(1, []byte{0}, true)
	_, err := c.Receive()
	testenv.WantError(t, err, "more than 65535 bytes")
}

// Limits: netchan.maxQueued.
func TestAReaderThatHasStalledIsKeptOnlySoMuch(t *testing.T) {
	var q queue
	taken := 0
	for taken < 5000 && q.put(make([]byte, 1020)) { // and 4 bytes for its length
		taken++
	}
	if full, _ := q.state(); !full || taken != 4097 {
		t.Errorf("it took %d KiB", taken)
	}
}

// Limits: netchan.maxRequest, netchan.maxClientPacket.
func TestLongPacketsAreDropped(t *testing.T) {
	g, replies := openLobby(t, "127.0.0.1:0", 1), new(inbox)
	from := replies.at("192.0.2.1:1")
	for _, size := range []int{1025, 1024} {
		greeting := greeting(requestConnect, "")
		g.handle(controlPacket(requestConnect, func(w *protocol.Writer) {
			w.Bytes(greeting[5:])
			w.Bytes(make([]byte, size-len(greeting)))
		}), from)
		if g.Poll(g); len(g.conns) != 1025-size {
			t.Fatalf("a request of %d bytes left %d connections", size, len(g.conns))
		}
	}
	client := newChannel("server", time.Now, func(packet []byte) { g.handle(packet, from) }, func() {})
	for _, size := range []int{8193, 8192} {
		_ = client.SendUnreliable(make([]byte, size-headerSize))
		if message, _ := g.conns[0].Receive(); (message != nil) != (size == 8192) {
			t.Errorf("of a packet of %d bytes, %d arrived", size, len(message))
		}
	}
}

// Limits: netchan.MaxSockets.
func TestOneWebSocketTooManyIsTurnedAway(t *testing.T) {
	url := "ws://" + openLobby(t, "127.0.0.1:0", 1).openGateway(GatewayOptions{})
	for range 64 {
		socket, _, err := websocket.Dial(t.Context(), url, nil)
		if err != nil {
			t.Fatal(err)
		}
		defer func() { _ = socket.CloseNow() }()
	}
	_, _, err := websocket.Dial(t.Context(), url, nil)
	testenv.WantError(t, err, "503")
}

// Limits: netchan.maxReplyPackets, netchan.maxChallenges.
func TestRemoteControlCutsALongAnswerAndForgetsOldChallenges(t *testing.T) {
	g := openLobby(t, "127.0.0.1:0", 1)
	g.password = "sesame"
	var output string
	var err error
	g.during(func() {
		output, err = RunRemote(t.Context(), g.Address().String(), Route{}, "sesame", strings.Repeat("x", 40))
	})
	if output != strings.Repeat("x", 31*1200)+"\n(There was more.)\n" {
		t.Errorf("got %d bytes, %v", len(output), err)
	}
	for i := range 300 {
		g.limits = replyLimits{seed: g.limits.seed} // or so many would not be heard
		g.handle(greeting(requestChallenge, ""), new(inbox).at(fmt.Sprint("192.0.2.1:", i+1)))
		g.Poll(g)
	}
	if kept := g.remote.challenges; len(kept) != 256 || kept[0].to.address.Port() != 45 {
		t.Errorf("%d challenges are kept", len(kept))
	}
}

// Limits: netchan.MaxFound.
func TestASearchListsOnlySoManyServers(t *testing.T) {
	open := func() *net.UDPConn {
		socket, err := net.ListenUDP("udp", &net.UDPAddr{IP: net.IPv4(127, 0, 0, 1)})
		if err != nil {
			t.Fatal(err)
		}
		t.Cleanup(func() { _ = socket.Close() })
		return socket
	}
	asked, servers := open(), make([]*net.UDPConn, 300)
	for i := range servers {
		servers[i] = open()
	}
	answer := controlPacket(replyServerInfo, func(w *protocol.Writer) { w.Bytes(make([]byte, 6)) })
	go readPackets(asked, func(_ []byte, from netip.AddrPort) {
		for t.Context().Err() == nil { // again and again, as so many at once overflow the socket
			for _, s := range servers {
				udpCarrier{s}.send(answer, from)
			}
		}
	})
	found, err := Search(t.Context(), asked.LocalAddr().String(), Route{}, 30*time.Second)
	if len(found) != 256 {
		t.Errorf("found %d: %v", len(found), err)
	}
}
