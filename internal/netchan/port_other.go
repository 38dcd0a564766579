//go:build !linux

package netchan

import (
	"net"
	"net/netip"
)

// port is a listener's UDP socket. It hands on each packet as it arrives.
type port struct {
	udpCarrier
	done chan struct{}
}

func newPort(socket *net.UDPConn) (*port, error) {
	return &port{udpCarrier{socket}, make(chan struct{})}, nil
}

func (p *port) start(handle func(packet []byte, from endpoint)) {
	go func() {
		defer close(p.done)
		readPackets(p.UDPConn, func(packet []byte, from netip.AddrPort) { handle(packet, endpoint{from, p}) })
	}()
}

// collect has nothing to do: no packet is left waiting.
func (*port) collect(bool) {}

func (p *port) close() error {
	err := p.Close()
	<-p.done
	return err
}
