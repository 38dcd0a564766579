//go:build !js

package netchan

import (
	"context"
	"fmt"
	"net/netip"
	"slices"

	"github.com/coder/websocket"
)

// socketCarrier queues packets for a WebSocket. If the link stalls they are
// dropped, as a router would drop them, so that the sender never waits.
type socketCarrier struct{ outbox chan []byte }

func newSocketCarrier() *socketCarrier { return &socketCarrier{make(chan []byte, 64)} }

func (c *socketCarrier) send(packet []byte, _ netip.AddrPort) {
	select {
	case c.outbox <- slices.Clone(packet):
	default:
	}
}

// pump carries packets both ways until the socket fails or ctx ends, and then closes it.
func (c *socketCarrier) pump(ctx context.Context, socket *websocket.Conn, limit int64, handle func(packet []byte)) error {
	socket.SetReadLimit(limit)
	failed := make(chan error, 1)
	go func() {
		for {
			_, packet, err := socket.Read(context.Background())
			if err != nil {
				failed <- err
				return
			}
			handle(packet)
		}
	}()
	defer socket.CloseNow() //nolint:errcheck // nothing more is to be said
	write := func(packet []byte) error {
		ctx, cancel := context.WithTimeout(context.Background(), handshakeTimeout)
		defer cancel()
		return socket.Write(ctx, websocket.MessageBinary, packet)
	}
	for {
		select {
		case err := <-failed:
			return err
		case packet := <-c.outbox:
			if err := write(packet); err != nil {
				return err
			}
		case <-ctx.Done():
			for len(c.outbox) > 0 && write(<-c.outbox) == nil { // last words
			}
			return nil
		}
	}
}

func dialWebSocket(url, game string) Conn {
	ctx, cancel := context.WithCancel(context.Background())
	via := newSocketCarrier()
	d := newDialer(url, endpoint{via: via}, cancel)
	d.game = game
	go func() {
		socket, _, err := websocket.Dial(ctx, url, &websocket.DialOptions{Subprotocols: []string{subprotocol}}) //nolint:bodyclose // the library closes it
		if err == nil {
			err = via.pump(ctx, socket, maxPacket, func(packet []byte) { d.handle(packet, netip.AddrPort{}) })
		}
		if err != nil {
			d.inbox.fail(fmt.Errorf("%s: %w", url, err))
		}
	}()
	return d
}
