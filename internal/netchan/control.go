package netchan

import (
	"encoding/binary"

	"github.com/temblor-engine/temblor/internal/protocol"
)

// DefaultPort is where a server listens.
const DefaultPort = 26000

// Control packets come before a connection, or from those who only ask.
const (
	requestConnect    = 1
	requestServerInfo = 2
	replyAccept       = 0x81
	replyReject       = 0x82
	replyServerInfo   = 0x83

	gameName         = "QUAKE"
	handshakeVersion = 3
)

// controlPacket returns a control packet of a kind, with the operands that write adds.
func controlPacket(kind int, write func(*protocol.Writer)) []byte {
	w := protocol.Writer{Data: make([]byte, 4)}
	w.Byte(kind)
	write(&w)
	binary.BigEndian.PutUint32(w.Data, flagControl|uint32(w.Len()))
	return w.Data
}

// parseControl returns a control packet's kind and operands. Any other packet has kind 0.
func parseControl(packet []byte) (kind int, operands protocol.Reader) {
	if len(packet) <= 4 || binary.BigEndian.Uint32(packet) != flagControl|uint32(len(packet)) {
		return 0, operands
	}
	return int(packet[4]), protocol.Reader{Data: packet[5:]}
}
