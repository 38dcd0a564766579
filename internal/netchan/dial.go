package netchan

import (
	"fmt"
	"net"
	"net/netip"
	"strconv"
	"strings"
	"sync/atomic"
	"time"

	"github.com/temblor-engine/temblor/internal/protocol"
)

const handshakeTimeout = 8 * time.Second

// dialer is a client's channel, which asks to join until it is answered.
type dialer struct {
	*channel
	socket         *net.UDPConn
	server         netip.AddrPort
	accepted       atomic.Pointer[netip.AddrPort] // where the server said to talk
	began, askedAt time.Time
}

// Dial starts to connect to a host, with or without a port. A refusal, or a
// server that never answers, is an error from Receive.
func Dial(address string, defaultPort int) (Conn, error) {
	if _, _, err := net.SplitHostPort(address); err != nil {
		address = net.JoinHostPort(strings.Trim(address, "[]"), strconv.Itoa(defaultPort))
	}
	udp, err := net.ResolveUDPAddr("udp", address)
	if err != nil {
		return nil, fmt.Errorf("cannot connect to %s: %w", address, err)
	}
	local := new(net.UDPAddr)
	if udp.IP.IsLoopback() {
		local.IP = udp.IP // a game on this machine opens no port to others
	}
	socket, err := net.ListenUDP("udp", local)
	if err != nil {
		return nil, fmt.Errorf("cannot connect to %s: %w", address, err)
	}
	d := &dialer{socket: socket, server: netip.AddrPortFrom(udp.AddrPort().Addr().Unmap(), uint16(udp.Port)), began: time.Now()}
	d.channel = newChannel(address, time.Now, func(packet []byte) {
		if to := d.accepted.Load(); to != nil {
			sendPacket(socket, packet, *to)
		}
	}, func() { _ = socket.Close() })
	go readPackets(socket, d.handle)
	return d, nil
}

func (d *dialer) handle(packet []byte, from netip.AddrPort) {
	if to := d.accepted.Load(); to != nil {
		if from == *to {
			d.channel.handle(packet)
		}
		return
	}
	switch kind, r := parseControl(packet); {
	case from != d.server:
	case kind == replyAccept:
		to := netip.AddrPortFrom(from.Addr(), uint16(r.Long()))
		d.accepted.Store(&to)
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
	case now.Sub(d.askedAt) >= resendAfter:
		d.askedAt = now
		sendPacket(d.socket, controlPacket(requestConnect, func(w *protocol.Writer) {
			w.Text(gameName)
			w.Byte(handshakeVersion)
		}), d.server)
	}
	return d.channel.Receive()
}
