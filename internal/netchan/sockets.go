package netchan

import "errors"

var errNoUDP = errors.New("a browser has no UDP: it can only join a server by its ws:// or wss:// address")

// A browser cannot send UDP, so a WebSocket carries the same packets, one to a
// binary message. They then never get lost or overtaken, which does no harm.

// subprotocol is the name that other Quake engines for the browser use.
const subprotocol = "quake"

// GatewayOptions say how a server is reached by WebSocket.
type GatewayOptions struct {
	Address string
	// Origins are the hosts, such as "*.example.com", whose pages may connect.
	// Programs that are not browsers, and pages from the server's own address, always may.
	Origins           []string
	CertFile, KeyFile string // with these it is wss://
}

// MaxSockets is the most WebSockets that may be open at once, playing or not.
const MaxSockets = 64
