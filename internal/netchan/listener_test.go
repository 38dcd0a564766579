package netchan

import (
	"bytes"
	"context"
	"crypto/x509"
	"encoding/pem"
	"hash/maphash"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/coder/websocket"

	"github.com/temblor-engine/temblor/internal/protocol"
	"github.com/temblor-engine/temblor/internal/testenv"
)

// lobby is a game that only keeps its connections.
type lobby struct {
	*Listener
	tb       testing.TB
	room     int
	conns    []Conn
	password string
	ran      []string
}

func (g *lobby) Status() Status         { return Status{"Home", "e1m1", len(g.conns), g.room} }
func (g *lobby) Players() []Player      { return []Player{{"Ranger", 0x4d, 7, 60}} }
func (g *lobby) Rules() []Rule          { return []Rule{{"fraglimit", "20"}, {"teamplay", "1"}} }
func (g *lobby) Accept(conn Conn)       { g.conns = append(g.conns, conn) }
func (g *lobby) RemotePassword() string { return g.password }

func (g *lobby) RunRemote(_ netip.AddrPort, command string) string {
	g.ran = append(g.ran, command)
	return strings.Repeat(command, 1000)
}

func openLobby(tb testing.TB, address string, room int) *lobby {
	l, err := Listen(address)
	if err != nil {
		tb.Fatal(err)
	}
	tb.Cleanup(func() { _ = l.Close() })
	return &lobby{Listener: l, tb: tb, room: room}
}

func (g *lobby) until(what string, done func() bool) {
	g.tb.Helper()
	for deadline := time.Now().Add(30 * time.Second); !done(); time.Sleep(time.Millisecond) {
		if g.Poll(g); time.Now().After(deadline) {
			g.tb.Fatal("gave up waiting for " + what)
		}
	}
}

// during serves until a job on another goroutine has ended.
func (g *lobby) during(job func()) {
	done := make(chan struct{}, 1)
	go func() { job(); done <- struct{}{} }()
	g.until("the job", func() bool { return len(done) > 0 })
	<-done
}

func (g *lobby) dial(address string) Conn {
	conn, err := Dial(address, Route{})
	if err != nil {
		g.tb.Fatal(err)
	}
	g.tb.Cleanup(conn.Close)
	return conn
}

// join connects, and shows that a long message gets through.
func (g *lobby) join(address string) Conn {
	g.tb.Helper()
	client, before := g.dial(address), len(g.conns)
	g.until("the connection", func() bool { _, _ = client.Receive(); return len(g.conns) > before })
	signon := bytes.Repeat([]byte("0123456789"), 6000)
	if err := g.conns[before].SendReliable(signon); err != nil {
		g.tb.Fatal(err)
	}
	g.until("the message", func() bool { g.conns[before].CanSend(); got, _ := client.Receive(); return bytes.Equal(got, signon) })
	return client
}

func (g *lobby) failure(conn Conn) (err error) {
	g.until("an error", func() bool { _, err = conn.Receive(); return err != nil })
	return err
}

func TestJoiningUntilTheServerIsFullAndBeingBanned(t *testing.T) {
	g := openLobby(t, "127.0.0.1:0", 1)
	g.join(g.Address().String())
	testenv.WantError(t, g.failure(g.dial(g.Address().String())), "Server is full")
	g.SetBans([]netip.Prefix{netip.MustParsePrefix("127.0.0.0/8")})
	testenv.WantError(t, g.failure(g.conns[0]), "banned")
	testenv.WantError(t, g.failure(g.dial(g.Address().String())), "banned")
}

func TestJoiningOverIPv6(t *testing.T) {
	probe, err := net.ListenPacket("udp6", "[::1]:0")
	if err != nil {
		t.Skip("this machine has no IPv6 loopback")
	}
	_ = probe.Close()
	g := openLobby(t, "[::1]:0", 1)
	g.join(g.Address().String())
}

// A container's or a router's mapping changes the port and tells neither side.
func TestJoiningThroughAMappedPort(t *testing.T) {
	g := openLobby(t, "127.0.0.1:0", 1)
	mapper, err := net.ListenUDP("udp", &net.UDPAddr{IP: net.IPv4(127, 0, 0, 1)})
	if err != nil {
		t.Fatal(err)
	}
	defer mapper.Close()
	var outside netip.AddrPort
	go readPackets(mapper, func(packet []byte, from netip.AddrPort) {
		to := outside
		if from != g.Address() {
			outside, to = from, g.Address()
		}
		udpCarrier{mapper}.send(packet, to)
	})
	g.join(mapper.LocalAddr().String())
}

func TestQstatAndSearchReadTheServer(t *testing.T) {
	g := openLobby(t, "127.0.0.1:0", 4)
	g.conns = make([]Conn, 1)
	var found []Server
	g.during(func() {
		found, _ = Search(t.Context(), "127.0.0.1", Route{DefaultPort: int(g.Address().Port())}, time.Second)
	})
	if want := (Server{g.Address(), Status{"Home", "e1m1", 1, 4}}); !slices.Equal(found, []Server{want}) {
		t.Errorf("found %v", found)
	}
	qstat := exec.Command(testenv.Program(t, "quakestat", "qstat"), "-timeout", "20", "-P", "-R", "-raw", "|", "-qs", g.Address().String())
	var out []byte
	g.during(func() { out, _ = qstat.CombinedOutput() })
	for _, want := range []string{"|Home|", "|e1m1|4|1|", "fraglimit=20|teamplay=1", "|Ranger|private|7|"} {
		if !strings.Contains(string(out), want) {
			t.Errorf("%q is not in:\n%s", want, out)
		}
	}
}

// inbox is a carrier that keeps what it is given, so that a test can be any address without sending a packet.
type inbox struct{ packets [][]byte }

func (b *inbox) send(packet []byte, _ netip.AddrPort) {
	b.packets = append(b.packets, slices.Clone(packet))
}

func (b *inbox) at(address string) endpoint { return endpoint{netip.MustParseAddrPort(address), b} }

// Limits: netchan.MaxUnverified.
func TestAStrangerGetsFewRepliesAndFewSlotsForAShortTime(t *testing.T) {
	g, replies := openLobby(t, "127.0.0.1:0", 16), new(inbox)
	for port := range 10000 {
		g.handle(greeting(requestConnect, ""), replies.at("192.0.2.1:"+strconv.Itoa(port+1)))
		g.Poll(g)
	}
	allowed := replyBurstPerAddress + int(time.Since(g.began).Seconds()*repliesPerAddress)
	if len(g.conns) != MaxUnverified || len(replies.packets) > allowed {
		t.Errorf("%d slots and %d replies", len(g.conns), len(replies.packets))
	}
	c := g.conns[0].(*channel)
	_ = c.SendReliable([]byte("hello"))
	c.now = func() time.Time { return time.Now().Add(FirstTimeout + time.Second) }
	_, err := c.Receive()
	testenv.WantError(t, err, "has not answered")
	g.join(g.Address().String())
}

func TestOneAddressGetsOnlyItsShareOfTheSlots(t *testing.T) {
	g, replies := openLobby(t, "127.0.0.1:0", 16), new(inbox)
	g.PerAddress = 2
	ask := func(address string) (admitted bool) {
		before := len(g.conns)
		g.handle(greeting(requestConnect, ""), replies.at(address))
		g.Poll(g)
		return len(g.conns) > before
	}
	for _, from := range [][3]string{{"192.0.2.1:1", "192.0.2.1:2", "192.0.2.1:3"}, {"[2001:db8::1]:1", "[2001:db8::2]:1", "[2001:db8::3]:1"}} {
		if !ask(from[0]) || !ask(from[1]) || ask(from[2]) || !bytes.Contains(replies.packets[len(replies.packets)-1], []byte("at most 2")) {
			t.Errorf("%v were told %q", from, replies.packets)
		}
	}
	if g.conns[0].Close(); !ask("192.0.2.1:3") {
		t.Error("one who has left still counts")
	}
}

func TestAPlayerWhoHasCrashedComesBackOnTheSamePortButALiveOneStays(t *testing.T) {
	g, replies := openLobby(t, "127.0.0.1:0", 2), new(inbox)
	from := replies.at("192.0.2.1:1")
	ask := func() (accepted bool) {
		replies.packets = nil
		g.handle(greeting(requestConnect, ""), from)
		g.Poll(g)
		return len(replies.packets) == 1 && replies.packets[0][4] == replyAccept
	}
	if first, afterLoss := ask(), ask(); !first || !afterLoss || len(g.conns) != 1 {
		t.Fatalf("accepted: %t and %t, into %d slots", first, afterLoss, len(g.conns))
	}
	old := g.conns[0].(*channel)
	_ = old.SendReliable([]byte("hello"))
	newChannel("server", time.Now, func(ack []byte) { g.handle(ack, from) }, func() {}).handle(replies.packets[1])
	heard := old.heardAt
	for _, silence := range []time.Duration{time.Second, 2500 * time.Millisecond} {
		old.now = func() time.Time { return heard.Add(silence) }
		accepted := ask()
		if _, err := old.Receive(); accepted || (err != nil) != (silence > time.Second) {
			t.Errorf("after %v: accepted is %t, and the old connection says %v", silence, accepted, err)
		}
	}
	if old.Close(); !ask() || len(g.conns) != 2 {
		t.Error("the next try was not let in")
	}
}

func TestRemoteControlNeedsThePasswordAndCannotBeReplayed(t *testing.T) {
	g := openLobby(t, "127.0.0.1:0", 1)
	heard := new(inbox)
	from := heard.at("192.0.2.1:1")
	ask := func(packet []byte) (reply string) {
		heard.packets = nil
		g.handle(packet, from)
		if g.Poll(g); len(heard.packets) > 0 {
			_, r := parseControl(heard.packets[0])
			reply = r.Text()
		}
		return reply
	}
	command := func(password string) []byte {
		challenge := ask(greeting(requestChallenge, ""))
		return controlPacket(requestCommand, func(w *protocol.Writer) {
			w.Text(challenge)
			w.Text(Proof(password, challenge, "rcon go"))
			w.Text("go")
		})
	}
	if ask(command("")); len(g.ran) > 0 {
		t.Error("it is on with no password")
	}
	g.password = "sesame"
	right := command("sesame")
	if first, again := ask(right), ask(right); !strings.HasPrefix(first, "gogo") || again != "" {
		t.Errorf("got %.20q, then %.20q", first, again)
	}
	for range guessBurst {
		ask(command("guess"))
	}
	if got := ask(command("sesame")); !strings.Contains(got, "Too many") || len(g.ran) != 1 {
		t.Errorf("after guesses: %.40q, having run %q", got, g.ran)
	}

	g.remote.guesses = [256]Bucket{}
	var output string
	var err error
	g.during(func() { output, err = RunRemote(t.Context(), g.Address().String(), Route{}, "sesame", "status") })
	if output != strings.Repeat("status", 1000) {
		t.Errorf("got %d bytes, %v", len(output), err)
	}
}

func (g *lobby) openGateway(o GatewayOptions) string {
	o.Address = "127.0.0.1:0"
	gateway, err := g.OpenGateway(o)
	if err != nil {
		g.tb.Fatal(err)
	}
	g.tb.Cleanup(func() { _ = gateway.Close() })
	return gateway.Address()
}

func TestAWebSocketPlayerSharesTheGameIfItsPageIsAllowed(t *testing.T) {
	g := openLobby(t, "127.0.0.1:0", 2)
	url := "ws://" + g.openGateway(GatewayOptions{Origins: []string{"*.example.com"}})
	g.join(g.Address().String())
	g.join(url).Close()
	testenv.WantError(t, g.failure(g.conns[1]), "closed")
	for origin, allowed := range map[string]bool{"https://play.example.com": true, "https://example.org": false} {
		socket, _, err := websocket.Dial(context.Background(), url, &websocket.DialOptions{HTTPHeader: http.Header{"Origin": {origin}}})
		if (err == nil) != allowed {
			t.Errorf("from %s: %v", origin, err)
		} else if allowed {
			_ = socket.CloseNow()
		}
	}
}

func TestAGatewayWithACertificateSpeaksTLS(t *testing.T) {
	lender := httptest.NewTLSServer(nil) // for its certificate, and a client that trusts it
	defer lender.Close()
	key, err := x509.MarshalPKCS8PrivateKey(lender.TLS.Certificates[0].PrivateKey)
	both := append(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: lender.Certificate().Raw}), pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: key})...)
	path := filepath.Join(t.TempDir(), "both.pem")
	if err != nil || os.WriteFile(path, both, 0o600) != nil {
		t.Fatal(err)
	}
	g := openLobby(t, "127.0.0.1:0", 1)
	url := "wss://" + g.openGateway(GatewayOptions{CertFile: path, KeyFile: path})
	socket, _, err := websocket.Dial(context.Background(), url, &websocket.DialOptions{HTTPClient: lender.Client()})
	if err != nil {
		t.Fatal(err)
	}
	_ = socket.CloseNow()
	testenv.WantError(t, g.failure(g.dial(url)), "certificate")
}

func FuzzHandshake(f *testing.F) {
	f.Add(greeting(requestConnect, ""), []byte{0, 9, 0, 9, 0, 0, 0, 0, 1})
	f.Add(greeting(requestChallenge, ""), textPacket(requestCommand, "x"))
	f.Add(textPacket(requestRuleInfo, "fraglimit"), textPacket(replyAccept, "abcd"))
	f.Fuzz(func(t *testing.T, first, second []byte) {
		replies := new(inbox)
		from := replies.at("192.0.2.1:1")
		g := &lobby{room: 1, password: "x", Listener: &Listener{requests: make(chan request, 2), peers: map[endpoint]*peer{}}}
		g.limits.seed = maphash.MakeSeed()
		client := newDialer("server", from, func() {})
		for _, packet := range [][]byte{first, second} {
			g.handle(packet, from)
			g.answerAll(g)
			client.handle(packet, from.address)
		}
		if len(g.ran) > 0 || len(replies.packets) > 4 {
			t.Errorf("ran %q, and sent %q", g.ran, replies.packets)
		}
	})
}

func TestAClientIsHeardForOnlySoManyBytes(t *testing.T) {
	g := openLobby(t, "127.0.0.1:0", 1)
	from := new(inbox).at("192.0.2.1:1")
	g.handle(greeting(requestConnect, ""), from)
	g.Poll(g)
	flood := newChannel("server", time.Now, func(packet []byte) { g.handle(packet, from) }, func() {})
	for range packetBurst {
		_ = flood.SendUnreliable(make([]byte, 8000))
	}
	heard := 0
	for message, _ := g.conns[0].Receive(); message != nil; message, _ = g.conns[0].Receive() {
		heard += len(message)
	}
	if heard < byteBurst-8192 || heard > byteBurst+int(time.Since(g.began).Seconds()*bytesPerSecond) {
		t.Errorf("heard %d bytes", heard)
	}
}

func TestAGatewayHoldsOnlySoManyStreamsAndReadsThemOnlySoFast(t *testing.T) {
	plain, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	port := pacedPort{plain, make(chan struct{}, 1)}
	defer port.Close()
	dial := func() net.Conn {
		conn, err := net.Dial("tcp", port.Addr().String())
		if err != nil {
			t.Fatal(err)
		}
		t.Cleanup(func() { _ = conn.Close() })
		return conn
	}
	began, first := time.Now(), dial()
	held, err := port.Accept()
	if err != nil {
		t.Fatal(err)
	}
	go func() { _, _ = port.Accept() }()
	if _, err := dial().Read(make([]byte, 1)); err == nil {
		t.Error("one too many was spoken to")
	}
	const size = byteBurst + bytesPerSecond/4
	go func() { _, _ = first.Write(make([]byte, size)) }()
	if _, err := io.ReadFull(held, make([]byte, size)); err != nil || time.Since(began) < time.Second/4 {
		t.Errorf("read in %v: %v", time.Since(began), err)
	}
	if _ = held.Close(); len(port.room) != 0 {
		t.Error("a closed stream keeps its place")
	}
}

// A server that is loading a level does not tick, but its players must not think that it has gone.
func TestMessagesAreAcknowledgedWhileTheGameStalls(t *testing.T) {
	g := openLobby(t, "127.0.0.1:0", 1)
	client := g.join(g.Address().String())
	g.until("the last acknowledgement", g.conns[0].CanSend)
	g.Poll(g)
	if err := client.SendReliable([]byte("still here")); err != nil {
		t.Fatal(err)
	}
	for deadline := time.Now().Add(30 * time.Second); !client.CanSend(); time.Sleep(time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("no acknowledgement came without a tick")
		}
	}
}
