package netchan

import (
	"cmp"
	"fmt"
	"hash/maphash"
	"net"
	"net/netip"
	"runtime"
	"slices"
	"sync"
	"time"

	"github.com/temblor-engine/temblor/internal/protocol"
)

// Status is what a server tells those who ask.
type Status struct {
	Name, Map           string
	Players, MaxPlayers int
}

// Player is what a server tells of one of its players.
type Player struct {
	Name                   string
	Colors, Frags, Seconds int
}

// Rule is a setting that a server makes public.
type Rule struct{ Name, Value string }

// Game is what a Listener asks of its owner, and only from within Poll.
type Game interface {
	// Status has no map between games, when the listener does not answer.
	Status() Status
	Players() []Player
	Rules() []Rule // in order of name
	Accept(Conn)
	// RemotePassword is that of remote control, which is off while it is "".
	RemotePassword() string
	// RunRemote runs a command that has come with the password, and returns what it printed.
	RunRemote(from netip.AddrPort, command string) string
}

// Listener accepts connections. Every client talks to its one UDP port, so one
// forwarded port is enough; the C engines open another for each.
type Listener struct {
	// Game is the name that a client must ask for, if not Quake's. Only Poll reads it.
	Game string
	// PerAddress, if above 0, is the most connections that one address may hold. Only Poll reads it.
	PerAddress int

	port     *port
	address  netip.AddrPort
	began    time.Time
	requests chan request
	remote   remoteControl

	mu     sync.Mutex
	limits replyLimits
	peers  map[endpoint]*peer
	bans   []netip.Prefix
}

type peer struct {
	*channel
	packets, bytes Bucket
}

func (p *peer) maySend(size int, now float64) bool {
	return size <= maxClientPacket && p.packets.Take(now, packetsPerSecond, packetBurst) && p.bytes.takeMany(size, now, bytesPerSecond, byteBurst)
}

type request struct {
	from   endpoint
	packet []byte
}

// What a connected client may send. At 250 frames a second, with a move in each, an old one sends half of this.
const (
	packetsPerSecond, packetBurst = 500, 500
	bytesPerSecond, byteBurst     = 32 << 10, 128 << 10 // the server's work goes by bytes; a predicting client sends at most 14 KB a second
	maxClientPacket               = 8192
	maxRequest                    = 1024
)

// Listen opens a UDP address. With no host, as in ":26000", that is every address of IPv4 and IPv6.
func Listen(address string) (*Listener, error) {
	if runtime.GOOS == "js" {
		return nil, errNoUDP
	}
	socket, err := net.ListenPacket("udp", address)
	if err != nil {
		return nil, fmt.Errorf("cannot listen on %s: %w", address, err)
	}
	l, err := listenOn(socket.(*net.UDPConn))
	if err != nil {
		return nil, fmt.Errorf("cannot listen on %s: %w", address, err)
	}
	return l, nil
}

func listenOn(socket *net.UDPConn) (l *Listener, err error) {
	l = &Listener{
		address: unmap(socket.LocalAddr().(*net.UDPAddr).AddrPort()), began: time.Now(),
		requests: make(chan request, 256), peers: map[endpoint]*peer{}, limits: replyLimits{seed: maphash.MakeSeed()},
	}
	if l.port, err = newPort(socket); err != nil {
		return nil, err
	}
	l.port.start(l.handle)
	return l, nil
}

// Address returns where the listener is.
func (l *Listener) Address() netip.AddrPort { return l.address }

// Close closes the port, and so ends every connection.
func (l *Listener) Close() error {
	err := l.port.close()
	l.mu.Lock()
	defer l.mu.Unlock()
	for _, p := range l.peers {
		p.inbox.fail(ErrClosed)
	}
	return err
}

// handle takes a packet on the goroutine that read it. Whatever is over a limit is dropped here, at little cost.
func (l *Listener) handle(packet []byte, from endpoint) {
	l.mu.Lock()
	defer l.mu.Unlock()
	now := time.Since(l.began).Seconds()
	switch kind, _ := parseControl(packet); {
	case kind == 0:
		if p := l.peers[from]; p != nil && p.maySend(len(packet), now) {
			p.handle(packet)
		}
	case len(packet) <= maxRequest && l.limits.allow(from.address.Addr(), kind == requestConnect, now):
		select {
		case l.requests <- request{from, slices.Clone(packet)}:
		default:
		}
	}
}

// inHurry reports whether packets should not wait for a tick: with no players ticks are rare, and a long message goes one fragment at a time.
func (l *Listener) inHurry() bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	for _, p := range l.peers {
		if p.streaming() {
			return true
		}
	}
	return len(l.peers) == 0
}

// Poll takes in what has come since the last call, and answers the requests. It is not for use after Close.
func (l *Listener) Poll(game Game) {
	l.port.collect(l.inHurry())
	l.answerAll(game)
}

func (l *Listener) answerAll(game Game) {
	for range len(l.requests) {
		r := <-l.requests
		if reply := l.answer(game, r); reply != nil {
			r.from.send(reply)
		}
	}
}

func (l *Listener) answer(game Game, req request) (reply []byte) {
	kind, r := parseControl(req.packet)
	status := game.Status()
	switch {
	case kind == requestChallenge || kind == requestCommand:
		return l.remote.answer(game, req.from, kind, &r, time.Since(l.began).Seconds())
	case status.Map == "":
	case kind == requestConnect && r.Text() == cmp.Or(l.Game, gameName):
		return l.answerJoin(game, status, req.from, r.Byte())
	case kind == requestServerInfo && r.Text() == cmp.Or(l.Game, gameName):
		return controlPacket(replyServerInfo, func(w *protocol.Writer) {
			w.Text(l.Address().String())
			w.Text(status.Name)
			w.Text(status.Map)
			w.Bytes([]byte{byte(status.Players), byte(status.MaxPlayers), handshakeVersion})
		})
	case kind == requestPlayerInfo:
		return describePlayer(game.Players(), r.Byte())
	case kind == requestRuleInfo:
		return describeRuleAfter(game.Rules(), r.Text())
	}
	return nil
}

func describePlayer(players []Player, index int) []byte {
	if index >= len(players) {
		return nil
	}
	p := players[index]
	return controlPacket(replyPlayerInfo, func(w *protocol.Writer) {
		w.Byte(index)
		w.Text(p.Name)
		w.Long(p.Colors)
		w.Long(p.Frags)
		w.Long(p.Seconds)
		w.Text("private") // the player's address
	})
}

// describeRuleAfter gives the first rule for "", and an empty reply after the last.
func describeRuleAfter(rules []Rule, previous string) []byte {
	next := slices.IndexFunc(rules, func(r Rule) bool { return r.Name > previous })
	return controlPacket(replyRuleInfo, func(w *protocol.Writer) {
		if next >= 0 {
			w.Text(rules[next].Name)
			w.Text(rules[next].Value)
		}
	})
}
