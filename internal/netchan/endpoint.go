package netchan

import (
	"errors"
	"net"
	"net/netip"
)

// An endpoint is the far end of a UDP flow or a WebSocket.
type endpoint struct {
	address netip.AddrPort
	via     carrier
}

// A carrier sends packets. Errors are ignored: to a protocol that expects loss, a failed send is one more.
type carrier interface {
	send(packet []byte, to netip.AddrPort)
}

type udpCarrier struct{ *net.UDPConn }

func (c udpCarrier) send(packet []byte, to netip.AddrPort) { _, _ = c.WriteToUDPAddrPort(packet, to) }

func (e endpoint) send(packet []byte) { e.via.send(packet, e.address) }

// readPackets passes on each packet until the socket is closed.
func readPackets(socket *net.UDPConn, handle func(packet []byte, from netip.AddrPort)) {
	buffer := make([]byte, maxPacket)
	for {
		// Other errors are reports about earlier packets, which time-outs deal with.
		n, from, err := socket.ReadFromUDPAddrPort(buffer)
		if errors.Is(err, net.ErrClosed) {
			return
		} else if err == nil {
			handle(buffer[:n], unmap(from))
		}
	}
}

func unmap(a netip.AddrPort) netip.AddrPort { return netip.AddrPortFrom(a.Addr().Unmap(), a.Port()) }
