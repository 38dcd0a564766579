package netchan

import (
	"net/netip"
	"unsafe"

	"golang.org/x/sys/unix"
)

// On a machine with several addresses, the kernel sends from whichever suits its route. A player, and the
// router before that player, take only answers from the address that they wrote to. So a port that listens on
// all addresses asks which one each packet came to, and names that in its answers. See IP_PKTINFO in ip(7).

// maxSources bounds the addresses that are told apart: every one of 127.0.0.0/8 is this machine's.
const maxSources = 256

// source is a port, as it sends from one of its addresses.
type source struct {
	*port
	control []byte
}

func askForDestinations(fd int) {
	// A socket of one family refuses the other's. If both fail, the kernel chooses.
	_ = unix.SetsockoptInt(fd, unix.IPPROTO_IP, unix.IP_PKTINFO, 1)
	_ = unix.SetsockoptInt(fd, unix.IPPROTO_IPV6, unix.IPV6_RECVPKTINFO, 1)
}

// destination returns the address of ours that a packet's control messages name. That of a broadcast is its interface's.
func destination(control []byte) (local netip.Addr) {
	for len(control) >= unix.CmsgLen(0) {
		header := (*unix.Cmsghdr)(unsafe.Pointer(&control[0]))
		if int(header.Len) < unix.CmsgLen(0) || int(header.Len) > len(control) {
			break
		}
		switch data := control[unix.CmsgLen(0):header.Len]; {
		case header.Level == unix.IPPROTO_IP && header.Type == unix.IP_PKTINFO && len(data) >= unix.SizeofInet4Pktinfo:
			return netip.AddrFrom4([4]byte(data[4:]))
		case header.Level == unix.IPPROTO_IPV6 && header.Type == unix.IPV6_PKTINFO && len(data) >= unix.SizeofInet6Pktinfo:
			local = netip.AddrFrom16([16]byte(data)).Unmap()
		}
		control = control[min(unix.CmsgSpace(int(header.Len)-unix.CmsgLen(0)), len(control)):]
	}
	return local
}

// carrierFrom returns what answers from an address. It is the same each time, as a peer is known by it.
func (p *port) carrierFrom(local netip.Addr) carrier {
	if known := p.sources[local]; known != nil {
		return known
	} else if !local.IsValid() || local.IsMulticast() || len(p.sources) == maxSources {
		return p
	}
	s := &source{p, unix.PktInfo6(&unix.Inet6Pktinfo{Addr: local.As16()})}
	if local.Is4() {
		s.control = unix.PktInfo4(&unix.Inet4Pktinfo{Spec_dst: local.As4()})
	}
	p.sources[local] = s
	return s
}

func (s *source) send(packet []byte, to netip.AddrPort) { s.sendWith(s.control, packet, to) }

// transfer is recvmsg or sendmsg. It returns the sizes of the packet and of its control messages.
func (p *port) transfer(call uintptr, packet []byte, address *socketAddress, control []byte) (size, controlSize int, errno unix.Errno) {
	data := unix.Iovec{Base: unsafe.SliceData(packet)}
	data.SetLen(len(packet))
	message := unix.Msghdr{Name: &address[0], Namelen: uint32(len(address)), Iov: &data, Iovlen: 1, Control: unsafe.SliceData(control)}
	message.SetControllen(len(control))
	n, _, errno := unix.RawSyscall(call, uintptr(p.fd), uintptr(unsafe.Pointer(&message)), 0)
	return int(n), int(message.Controllen), errno
}
