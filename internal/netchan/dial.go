package netchan

import (
	"fmt"
	"net"
	"net/netip"
	"runtime"
	"strconv"
	"strings"
	"sync/atomic"
	"time"

	"github.com/temblor-engine/temblor/internal/protocol"
)

const handshakeTimeout = 10 * time.Second

// dialer is a client's channel, which asks to join until it is answered.
type dialer struct {
	*channel
	game           string
	server         endpoint
	accepted       atomic.Pointer[endpoint] // where the server said to talk
	began, askedAt time.Time
}

// Route says how to reach an address.
type Route struct {
	DefaultPort int    // for one that names none
	From        string // the local IP address to use; "" lets the system choose
	Game        string // the name to ask for, if not Quake's
}

// Dial starts to connect to a host, with or without a port, or to a ws:// or wss://
// address. A refusal, or a server that never answers, is an error from Receive.
func Dial(address string, r Route) (Conn, error) {
	if strings.HasPrefix(address, "ws://") || strings.HasPrefix(address, "wss://") {
		return dialWebSocket(address, r.Game), nil
	}
	socket, server, err := socketFor(address, r)
	if err != nil {
		return nil, err
	}
	d := newDialer(server.address.String(), server, func() { _ = socket.Close() })
	d.game = r.Game
	go readPackets(socket, d.handle)
	return d, nil
}

// socketFor opens a socket from which to reach an address.
func socketFor(address string, r Route) (*net.UDPConn, endpoint, error) {
	if runtime.GOOS == "js" {
		return nil, endpoint{}, errNoUDP
	}
	if _, _, err := net.SplitHostPort(address); err != nil {
		address = net.JoinHostPort(strings.Trim(address, "[]"), strconv.Itoa(r.DefaultPort))
	}
	far, err := net.ResolveUDPAddr("udp", address)
	if err != nil {
		return nil, endpoint{}, fmt.Errorf("cannot reach %s: %w", address, err)
	}
	network, near := "udp6", new(net.UDPAddr)
	if far.IP.To4() != nil {
		network = "udp4"
	}
	if near.IP = net.ParseIP(r.From); near.IP == nil && far.IP.IsLoopback() {
		near.IP = far.IP // a game on this machine opens no port to others
	}
	socket, err := net.ListenUDP(network, near)
	if err != nil {
		return nil, endpoint{}, fmt.Errorf("cannot reach %s: %w", address, err)
	}
	return socket, endpoint{unmap(far.AddrPort()), udpCarrier{socket}}, nil
}

func newDialer(name string, server endpoint, closed func()) *dialer {
	d := &dialer{server: server, began: time.Now()}
	d.channel = newChannel(name, time.Now, func(packet []byte) {
		if to := d.accepted.Load(); to != nil {
			to.send(packet)
		}
	}, closed)
	return d
}

func (d *dialer) handle(packet []byte, from netip.AddrPort) {
	if to := d.accepted.Load(); to != nil {
		if from == to.address {
			d.channel.handle(packet)
		}
		return
	}
	switch kind, r := parseControl(packet); {
	case from != d.server.address:
	case kind == replyAccept:
		// A C server names a new port. Ours names the one it listens on, which a container
		// or a router may have mapped, and marks its reply to say that we should stay put.
		to := d.server
		if port := uint16(r.Long()); string(r.Data) != samePort && to.address.IsValid() {
			to.address = netip.AddrPortFrom(from.Addr(), port)
		}
		d.accepted.Store(&to)
		// The new port's first packet would be stopped by our own router, had we not written to it.
		_ = d.SendUnreliable([]byte{byte(protocol.ClcNop)})
	case kind == replyReject:
		d.inbox.fail(fmt.Errorf("%s refused: %s", d.address, strings.TrimSpace(r.Text())))
	}
}

func (d *dialer) CanSend() bool { return d.accepted.Load() != nil && d.channel.CanSend() }

func (d *dialer) Receive() ([]byte, error) {
	switch now := time.Now(); {
	case d.accepted.Load() != nil:
	case now.Sub(d.began) > handshakeTimeout:
		d.inbox.fail(fmt.Errorf("%s does not answer", d.address))
	case now.Sub(d.askedAt) >= maxResend:
		d.askedAt = now
		d.server.send(greeting(requestConnect, d.game))
	}
	return d.channel.Receive()
}
