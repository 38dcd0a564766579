package netchan

import (
	"errors"
	"fmt"
	"net"
	"net/netip"
	"sync"
	"time"

	"github.com/temblor-engine/temblor/internal/protocol"
)

// Status is what a server tells those who ask.
type Status struct {
	Name, Map           string
	Players, MaxPlayers int
}

// Listener accepts connections over UDP. Every client talks to its one port,
// so one forwarded port is enough; the C engines open another for each.
type Listener struct {
	socket *net.UDPConn
	done   chan struct{}

	mu      sync.Mutex
	status  Status
	peers   map[netip.AddrPort]*peer
	waiting []Conn
}

type peer struct {
	*channel
	since time.Time
}

// Listen opens a UDP address, such as ":26000".
func Listen(address string) (*Listener, error) {
	udp, err := net.ResolveUDPAddr("udp", address)
	if err != nil {
		return nil, fmt.Errorf("cannot listen on %s: %w", address, err)
	}
	socket, err := net.ListenUDP("udp", udp)
	if err != nil {
		return nil, fmt.Errorf("cannot listen on %s: %w", address, err)
	}
	l := &Listener{socket: socket, done: make(chan struct{}), peers: map[netip.AddrPort]*peer{}}
	go func() {
		defer close(l.done)
		readPackets(socket, l.handle)
	}()
	return l, nil
}

// readPackets passes on each packet until the socket is closed.
func readPackets(socket *net.UDPConn, handle func(packet []byte, from netip.AddrPort)) {
	buffer := make([]byte, maxPacket)
	for {
		// Other errors are reports about earlier packets, which time-outs deal with.
		n, from, err := socket.ReadFromUDPAddrPort(buffer)
		if errors.Is(err, net.ErrClosed) {
			return
		} else if err == nil {
			handle(buffer[:n], netip.AddrPortFrom(from.Addr().Unmap(), from.Port()))
		}
	}
}

// sendPacket ignores errors: to a protocol that expects loss, a failed send is one more.
func sendPacket(socket *net.UDPConn, packet []byte, to netip.AddrPort) {
	_, _ = socket.WriteToUDPAddrPort(packet, to)
}

// Address returns where the listener is.
func (l *Listener) Address() netip.AddrPort { return l.socket.LocalAddr().(*net.UDPAddr).AddrPort() }

// Accept returns a new connection, or nil. Until the next call, status decides
// who may join and is what queries are told.
func (l *Listener) Accept(status Status) Conn {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.status = status
	if len(l.waiting) == 0 {
		return nil
	}
	conn := l.waiting[0]
	l.waiting = l.waiting[1:]
	l.status.Players++
	return conn
}

// Close closes the port, and so ends every connection.
func (l *Listener) Close() error {
	err := l.socket.Close()
	<-l.done
	l.mu.Lock()
	defer l.mu.Unlock()
	for _, p := range l.peers {
		p.inbox.fail(ErrClosed)
	}
	return err
}

func (l *Listener) handle(packet []byte, from netip.AddrPort) {
	l.mu.Lock()
	defer l.mu.Unlock()
	kind, r := parseControl(packet)
	if p := l.peers[from]; kind == 0 && p != nil {
		p.handle(packet)
	}
	if kind == 0 || l.status.MaxPlayers == 0 || r.Text() != gameName {
		return
	}
	switch kind {
	case requestConnect:
		if reason := l.admit(from, r.Byte()); reason != "" {
			sendPacket(l.socket, controlPacket(replyReject, func(w *protocol.Writer) { w.Text(reason) }), from)
		} else {
			sendPacket(l.socket, controlPacket(replyAccept, func(w *protocol.Writer) { w.Long(int(l.Address().Port())) }), from)
		}
	case requestServerInfo:
		sendPacket(l.socket, controlPacket(replyServerInfo, func(w *protocol.Writer) {
			w.Text(l.Address().String())
			w.Text(l.status.Name)
			w.Text(l.status.Map)
			w.Byte(l.status.Players)
			w.Byte(l.status.MaxPlayers)
			w.Byte(handshakeVersion)
		}), from)
	}
}

// admit gives an address a connection, or the reason why not.
func (l *Listener) admit(from netip.AddrPort, version int) (refusal string) {
	if version != handshakeVersion {
		return "Incompatible version.\n"
	}
	if old := l.peers[from]; old != nil {
		if time.Since(old.since) < handshakeTimeout {
			return "" // our first answer was lost
		}
		old.inbox.fail(fmt.Errorf("%s has connected again", from))
	}
	if l.status.Players+len(l.waiting) >= l.status.MaxPlayers {
		return "Server is full.\n"
	}
	p := &peer{since: time.Now()}
	p.channel = newChannel(from.String(), time.Now, func(packet []byte) { sendPacket(l.socket, packet, from) }, func() {
		l.mu.Lock()
		defer l.mu.Unlock()
		if l.peers[from] == p {
			delete(l.peers, from)
		}
	})
	l.peers[from], l.waiting = p, append(l.waiting, p.channel)
	return ""
}
