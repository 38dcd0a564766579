package netchan

import (
	"encoding/binary"
	"errors"
	"net"
	"net/netip"
	"os"
	"strconv"
	"sync"
	"time"

	"golang.org/x/sys/unix"
)

const (
	// calmPackets is the most that one tick of a full match brings. More is a flood, which could fill the kernel's buffer between ticks.
	calmPackets = 128
	// stalled is how long packets wait for a game that has stopped ticking, as it does to load a level.
	stalled = 100 * time.Millisecond
)

// port is a listener's UDP socket. Waking Go's scheduler for each of sixteen players' moves costs a third of a
// server's time, and no move is used before the next tick. So while the game ticks and nothing is in a hurry, the
// socket is kept out of the runtime's poller, and the tick collects what has come. At other times a goroutine watches it.
type port struct {
	fd     int // never blocks
	inet6  bool
	handle func(packet []byte, from endpoint)

	open   sync.RWMutex // held to send, as a closed descriptor's number is reused
	closed bool

	reading sync.Mutex
	buffer  []byte
	control []byte
	sources map[netip.Addr]*source
	arrived int // since the last tick

	mode     sync.Mutex
	watched  *os.File // a second descriptor, which is in the poller
	watching sync.WaitGroup
	alarm    *time.Timer
}

// newPort takes over a socket.
func newPort(socket *net.UDPConn) (*port, error) {
	defer socket.Close()
	raw, err := socket.SyscallConn()
	if err != nil {
		return nil, err
	}
	p := &port{inet6: socket.LocalAddr().(*net.UDPAddr).IP.To4() == nil, buffer: make([]byte, maxPacket)}
	closed := raw.Control(func(fd uintptr) { p.fd, err = unix.FcntlInt(fd, unix.F_DUPFD_CLOEXEC, 0) })
	if closed == nil && err == nil && socket.LocalAddr().(*net.UDPAddr).IP.IsUnspecified() {
		p.control, p.sources = make([]byte, 128), map[netip.Addr]*source{}
		askForDestinations(p.fd)
	}
	return p, errors.Join(closed, err)
}

func (p *port) start(handle func(packet []byte, from endpoint)) {
	p.handle, p.alarm = handle, time.AfterFunc(0, func() { p.watch(true) })
}

// collect hands on the packets that are waiting. With hurry, later ones are handed on as they arrive.
func (p *port) collect(hurry bool) {
	p.drain()
	p.reading.Lock()
	hurry, p.arrived = hurry || p.arrived >= calmPackets, 0
	p.reading.Unlock()
	if p.watch(hurry); !hurry {
		p.alarm.Reset(stalled)
	}
}

// watch starts or stops the goroutine that waits for packets. If it cannot start, ticks still collect them.
func (p *port) watch(on bool) {
	p.mode.Lock()
	defer p.mode.Unlock()
	if !on && p.watched != nil {
		_ = p.watched.Close() // the socket itself stays open
		p.watching.Wait()
		p.watched = nil
	} else if on && p.watched == nil && !p.closed {
		if fd, err := unix.FcntlInt(uintptr(p.fd), unix.F_DUPFD_CLOEXEC, 0); err == nil {
			p.watched = os.NewFile(uintptr(fd), "udp")
			raw, err := p.watched.SyscallConn()
			p.watching.Go(func() {
				for err == nil {
					err = raw.Read(func(uintptr) bool { return !p.drain() })
				}
			})
		}
	}
}

// drain hands on up to calmPackets, and reports whether that was all.
func (p *port) drain() (empty bool) {
	p.reading.Lock()
	defer p.reading.Unlock()
	for range calmPackets {
		var from socketAddress
		n, controlSize, errno := p.transfer(unix.SYS_RECVMSG, p.buffer, &from, p.control)
		if errno == unix.EAGAIN {
			return true
		} else if p.arrived++; errno == 0 { // other errors are reports about earlier packets
			p.handle(p.buffer[:n], endpoint{from.decode(), p.carrierFrom(destination(p.control[:controlSize]))})
		}
	}
	return false
}

func (p *port) send(packet []byte, to netip.AddrPort) { p.sendWith(nil, packet, to) }

func (p *port) sendWith(control, packet []byte, to netip.AddrPort) {
	p.open.RLock()
	defer p.open.RUnlock()
	if address := encodeAddress(to, p.inet6); !p.closed {
		_, _, _ = p.transfer(unix.SYS_SENDMSG, packet, &address, control)
	}
}

func (p *port) close() error {
	p.alarm.Stop()
	p.mode.Lock()
	p.open.Lock()
	already := p.closed
	p.closed = true
	p.open.Unlock()
	p.mode.Unlock()
	if p.watch(false); already {
		return net.ErrClosed
	}
	return unix.Close(p.fd)
}

// socketAddress is a sockaddr_in or a sockaddr_in6, as in ip(7) and ipv6(7).
type socketAddress [unix.SizeofSockaddrInet6]byte

func encodeAddress(from netip.AddrPort, inet6 bool) (a socketAddress) {
	ip := from.Addr().As16()
	binary.BigEndian.PutUint16(a[2:], from.Port())
	if !inet6 {
		binary.NativeEndian.PutUint16(a[:], unix.AF_INET)
		copy(a[4:], ip[12:])
		return a
	}
	binary.NativeEndian.PutUint16(a[:], unix.AF_INET6)
	copy(a[8:], ip[:])
	if zone := from.Addr().Zone(); zone != "" {
		scope, _ := strconv.Atoi(zone) // decode wrote it
		binary.NativeEndian.PutUint32(a[24:], uint32(scope))
	}
	return a
}

func (a *socketAddress) decode() netip.AddrPort {
	ip := netip.AddrFrom4([4]byte(a[4:]))
	if binary.NativeEndian.Uint16(a[:]) == unix.AF_INET6 {
		ip = netip.AddrFrom16([16]byte(a[8:])).Unmap()
		if scope := binary.NativeEndian.Uint32(a[24:]); scope != 0 {
			ip = ip.WithZone(strconv.Itoa(int(scope)))
		}
	}
	return netip.AddrPortFrom(ip, binary.BigEndian.Uint16(a[2:]))
}
