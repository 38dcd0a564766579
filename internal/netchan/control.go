package netchan

import (
	"cmp"
	"encoding/binary"

	"github.com/temblor-engine/temblor/internal/protocol"
)

// DefaultPort is where a server listens.
const DefaultPort = 26000

// Control packets come before a connection, or from those who only ask.
const (
	requestConnect    = 1
	requestServerInfo = 2
	requestPlayerInfo = 3
	requestRuleInfo   = 4
	replyAccept       = 0x81
	replyReject       = 0x82
	replyServerInfo   = 0x83
	replyPlayerInfo   = 0x84
	replyRuleInfo     = 0x85

	// Remote control is Temblor's own.
	requestChallenge = 0x70
	requestCommand   = 0x71
	replyChallenge   = 0xf0
	replyCommand     = 0xf1

	gameName         = "QUAKE"
	handshakeVersion = 3
	// samePort follows the port in our server's acceptance. It begins with the 0 that means "no ProQuake extensions" to those who look.
	samePort = "\x00same"
)

// controlPacket returns a control packet of a kind, with the operands that write adds.
func controlPacket(kind int, write func(*protocol.Writer)) []byte {
	w := protocol.Writer{Data: make([]byte, 4)}
	w.Byte(kind)
	write(&w)
	binary.BigEndian.PutUint32(w.Data, flagControl|uint32(w.Len()))
	return w.Data
}

// greeting returns a request that names the game and nothing more.
func greeting(kind int, game string) []byte {
	return controlPacket(kind, func(w *protocol.Writer) {
		w.Text(cmp.Or(game, gameName))
		w.Byte(handshakeVersion)
	})
}

func textPacket(kind int, text string) []byte {
	return controlPacket(kind, func(w *protocol.Writer) { w.Text(text) })
}

// parseControl returns a control packet's kind and operands. Any other packet has kind 0.
func parseControl(packet []byte) (kind int, operands protocol.Reader) {
	if len(packet) <= 4 || binary.BigEndian.Uint32(packet) != flagControl|uint32(len(packet)) {
		return 0, operands
	}
	return int(packet[4]), protocol.Reader{Data: packet[5:]}
}
