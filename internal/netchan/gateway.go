//go:build !js

package netchan

import (
	"context"
	"crypto/tls"
	"fmt"
	"io"
	"log"
	"net"
	"net/http"
	"net/netip"
	"sync"
	"time"

	"github.com/coder/websocket"
)

// Gateway lets WebSockets reach a Listener.
type Gateway struct {
	listener *Listener
	origins  []string
	server   *http.Server
	address  net.Addr
	room     chan struct{}
	stop     context.CancelFunc
	running  sync.WaitGroup
}

// OpenGateway starts to take WebSockets for the listener.
func (l *Listener) OpenGateway(o GatewayOptions) (*Gateway, error) {
	var config *tls.Config
	if o.CertFile != "" || o.KeyFile != "" {
		certificate, err := tls.LoadX509KeyPair(o.CertFile, o.KeyFile)
		if err != nil {
			return nil, fmt.Errorf("certificate %q with key %q: %w", o.CertFile, o.KeyFile, err)
		}
		config = &tls.Config{Certificates: []tls.Certificate{certificate}}
	}
	port, err := net.Listen("tcp", o.Address)
	if err != nil {
		return nil, fmt.Errorf("cannot listen on %s: %w", o.Address, err)
	}
	if port = (pacedPort{port, make(chan struct{}, maxStreams)}); config != nil {
		port = tls.NewListener(port, config)
	}
	ctx, stop := context.WithCancel(context.Background())
	g := &Gateway{listener: l, origins: o.Origins, address: port.Addr(), room: make(chan struct{}, MaxSockets), stop: stop}
	g.server = &http.Server{
		Handler: http.HandlerFunc(g.serve), BaseContext: func(net.Listener) context.Context { return ctx },
		ReadHeaderTimeout: FirstTimeout, IdleTimeout: FirstTimeout, MaxHeaderBytes: 16 << 10,
		ErrorLog: log.New(io.Discard, "", 0), // strangers must not be able to fill the log
	}
	g.running.Go(func() { _ = g.server.Serve(port) }) // it ends only when it is closed
	return g, nil
}

// Address returns where the gateway is.
func (g *Gateway) Address() string { return g.address.String() }

// Close closes the port and every socket.
func (g *Gateway) Close() error {
	g.stop()
	err := g.server.Close()
	g.running.Wait()
	return err
}

func (g *Gateway) serve(w http.ResponseWriter, r *http.Request) {
	select {
	case g.room <- struct{}{}:
		defer func() { <-g.room }()
	default:
		http.Error(w, "Too many connections.", http.StatusServiceUnavailable)
		return
	}
	address, err := netip.ParseAddrPort(r.RemoteAddr)
	if err != nil {
		return
	}
	socket, err := websocket.Accept(w, r, &websocket.AcceptOptions{Subprotocols: []string{subprotocol}, OriginPatterns: g.origins})
	if err != nil {
		return // Accept has answered
	}
	via := newSocketCarrier()
	from := endpoint{unmap(address), via}
	ctx, cancel := context.WithCancel(r.Context())
	defer cancel()
	go func() { // a socket that is not playing gives up its place
		for {
			select {
			case <-ctx.Done():
				return
			case <-time.After(FirstTimeout):
				if g.listener.peerAt(from) == nil {
					cancel()
				}
			}
		}
	}()
	_ = via.pump(ctx, socket, maxClientPacket, func(packet []byte) { g.listener.handle(packet, from) }) // however it ended, the player has gone
	if p := g.listener.peerAt(from); p != nil {
		p.inbox.fail(ErrClosed)
	}
}
