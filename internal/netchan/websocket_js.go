package netchan

import (
	"errors"
	"fmt"
	"net/netip"
	"syscall/js"
)

// The WebSocket library works in a browser too, but brings net/http and TLS with it: an eighth of the page's download.

// Gateway is never opened in a browser.
type Gateway struct{}

// OpenGateway fails: a page cannot listen.
func (*Listener) OpenGateway(GatewayOptions) (*Gateway, error) {
	return nil, errors.New("a browser cannot take WebSockets")
}

// Address returns nothing.
func (*Gateway) Address() string { return "" }

// Close has nothing to close.
func (*Gateway) Close() error { return nil }

// browserCarrier drops packets while its socket is not open or has stalled, as a router would.
type browserCarrier struct{ socket js.Value }

func (c *browserCarrier) send(packet []byte, _ netip.AddrPort) {
	const open = 1
	if c.socket.Truthy() && c.socket.Get("readyState").Int() == open && c.socket.Get("bufferedAmount").Int() < maxPacket {
		data := js.Global().Get("Uint8Array").New(len(packet))
		js.CopyBytesToJS(data, packet)
		c.socket.Call("send", data)
	}
}

func dialWebSocket(url, game string) Conn {
	via := new(browserCarrier)
	var hear js.Func
	d := newDialer(url, endpoint{via: via}, func() {
		if via.socket.Truthy() {
			via.socket.Call("close")
		}
	})
	d.game = game
	if err := via.open(url); err != nil {
		d.inbox.fail(fmt.Errorf("%s: %w", url, err))
		return d
	}
	buffer := make([]byte, maxPacket)
	hear = js.FuncOf(func(_ js.Value, events []js.Value) any {
		switch event := events[0]; event.Get("type").String() {
		case "open":
			d.server.send(greeting(requestConnect, game))
		case "message":
			if data := event.Get("data"); data.Type() == js.TypeObject {
				d.handle(buffer[:js.CopyBytesToGo(buffer, js.Global().Get("Uint8Array").New(data))], netip.AddrPort{})
			}
		case "close":
			d.inbox.fail(fmt.Errorf("%s: the connection closed, with code %d", url, event.Get("code").Int()))
			hear.Release()
		}
		return nil
	})
	for _, event := range []string{"open", "message", "close"} {
		via.socket.Call("addEventListener", event, hear)
	}
	return d
}

// open fails at once for a bad address, or for ws:// from a page that came by https.
func (c *browserCarrier) open(url string) (err error) {
	defer func() {
		if thrown, ok := recover().(js.Error); ok {
			err = thrown
		}
	}()
	c.socket = js.Global().Get("WebSocket").New(url, subprotocol)
	c.socket.Set("binaryType", "arraybuffer")
	return nil
}
