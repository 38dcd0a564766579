// Package dap lets an editor drive a debug.Debugger, by the Debug Adapter
// Protocol (https://microsoft.github.io/debug-adapter-protocol/).
//
// Goroutines only carry bytes. Requests wait in a queue until the game's own
// goroutine calls Poll, so they meet logic either between ticks or stopped,
// and never moving. However a client goes, the game is resumed without it.
package dap

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"strconv"
	"sync"
	"time"

	godap "github.com/google/go-dap"

	"github.com/temblor-engine/temblor/internal/debug"
)

// The limits on a client. One that passes them is dropped.
const (
	MaxMessage = 4<<20 + 64       // bytes, with the header
	MaxUnread  = 32 << 20         // bytes of answers and events that it has not taken
	MaxWaiting = 16               // connections open at once; only one can be the client
	greetTime  = 30 * time.Second // before the first message
	speakTime  = 5 * time.Second  // from the start of a message to its end
	farewell   = 2 * time.Second  // for the last answers to be taken
)

// Launch is what a client says in launch or attach. docs/debugging.md explains it.
type Launch struct {
	StopOnEntry bool   `json:"stopOnEntry"`
	NoDebug     bool   `json:"noDebug"`
	SourceMap   string `json:"sourceMap"`

	// These are for a game that the client starts.
	Program  string   `json:"program"`
	Data     string   `json:"data"`
	Map      string   `json:"map"`
	Commands string   `json:"commands"`
	Script   []string `json:"script"`
	Seconds  float64  `json:"seconds"`
}

// Game is what is being debugged, if it lives and dies with its client.
type Game interface {
	// Launch begins the game afresh, and leaves it held before its first statement.
	Launch(Launch) error
	// End stops it for good.
	End()
}

// Server serves one client at a time. Its methods belong to the debugger's goroutine.
type Server struct {
	debugger *debug.Debugger
	game     Game // nil for a game that runs on its own
	log      func(text string)

	arrivals chan arrival
	closed   chan struct{}
	listener net.Listener
	running  sync.WaitGroup
	session  *session
	served   bool
}

// arrival is a message from a connection, or its end.
type arrival struct {
	from    *link
	request request
	err     error
}

type request struct {
	Seq       int             `json:"seq"`
	Type      string          `json:"type"`
	Command   string          `json:"command"`
	Arguments json.RawMessage `json:"arguments"`
}

// NewServer returns a server with no client. It tells log who comes and goes.
func NewServer(d *debug.Debugger, game Game, log func(text string)) *Server {
	return &Server{debugger: d, game: game, log: log, arrivals: make(chan arrival, 16), closed: make(chan struct{})}
}

// Address completes "PORT" or "HOST:PORT". A port alone, or with an empty host, is on loopback.
func Address(text string) (string, error) {
	host, port, err := net.SplitHostPort(text)
	if err != nil {
		host, port = "", text
	}
	if _, err := strconv.ParseUint(port, 10, 16); err != nil {
		return "", fmt.Errorf("%q is not a PORT or a HOST:PORT", text)
	}
	if host == "" {
		host = "127.0.0.1"
	}
	return net.JoinHostPort(host, port), nil
}

// Listen takes clients at an Address.
func (s *Server) Listen(address string) (err error) {
	if address, err = Address(address); err != nil {
		return err
	}
	listener, err := net.Listen("tcp", address)
	if err != nil {
		return err
	}
	s.listener = listener
	s.log("Listening for a debugger on " + listener.Addr().String())
	if !listener.Addr().(*net.TCPAddr).IP.IsLoopback() {
		s.log("warning: anyone who can reach that address can change the game and run its console commands")
	}
	s.running.Go(func() {
		room := make(chan struct{}, MaxWaiting)
		for {
			conn, err := listener.Accept()
			if err != nil {
				return
			}
			select {
			case room <- struct{}{}:
				s.serve(conn, func(t time.Time) { _ = conn.SetReadDeadline(t) }, func() { <-room }) // if that fails, so will the read
			default:
				conn.Close()
			}
		}
	})
	return nil
}

// Address returns where the server listens, or "".
func (s *Server) Address() string {
	if s.listener == nil {
		return ""
	}
	return s.listener.Addr().String()
}

// Serve takes a client that has come by some other way, such as standard input and output.
func (s *Server) Serve(stream io.ReadWriteCloser) { s.serve(stream, func(time.Time) {}, func() {}) }

func (s *Server) serve(stream io.ReadWriteCloser, readBy func(time.Time), gone func()) {
	l := &link{stream: stream, wake: make(chan struct{}, 1), ended: make(chan struct{})}
	s.running.Go(func() {
		defer gone()
		l.write(s.closed)
	})
	go func() { // not waited for, as a read of standard input cannot be interrupted
		limited := &io.LimitedReader{R: stream}
		in := bufio.NewReader(limited)
		readBy(time.Now().Add(greetTime))
		for a := (arrival{from: l}); a.err == nil; readBy(time.Time{}) {
			limited.N = MaxMessage
			if _, a.err = in.Peek(1); a.err == nil {
				readBy(time.Now().Add(speakTime))
				a.request, a.err = readRequest(in)
			}
			select {
			case s.arrivals <- a:
			case <-s.closed:
				return
			}
		}
	}()
}

var errMalformed = errors.New("its message is malformed")

func readRequest(in *bufio.Reader) (r request, err error) {
	data, err := godap.ReadBaseMessage(in)
	if err == nil {
		err = json.Unmarshal(data, &r)
	}
	if err == nil && r.Type != "request" {
		err = errors.New("it is not a request")
	}
	if err != nil {
		return r, fmt.Errorf("%w: %w", errMalformed, err)
	}
	return r, nil
}

// Poll answers the requests that have come.
func (s *Server) Poll() {
	for range len(s.arrivals) {
		s.take(<-s.arrivals)
	}
}

// Wait answers a request as soon as one comes, unless that takes longer than a time.
func (s *Server) Wait(longest time.Duration) {
	select {
	case a := <-s.arrivals:
		s.take(a)
	case <-time.After(longest):
	}
}

func (s *Server) take(a arrival) {
	if s.session == nil && !a.from.isEnded() && (a.err == nil || errors.Is(a.err, errMalformed)) {
		s.session = newSession(s, a.from)
		s.log("A debugger has connected")
	}
	switch current := s.session; {
	case current == nil || current.link != a.from: // such as a script that tries the port to see if it is open
		if a.err == nil && !a.from.isEnded() {
			s.log("A second debugger was turned away")
		}
		a.from.end()
		s.served = s.served || s.listener == nil
	case errors.Is(a.err, errMalformed):
		s.drop("The debugger was dropped, as " + a.err.Error())
	case a.err != nil:
		s.drop("The debugger has gone")
	default:
		if current.handle(a.request); current.leaving {
			s.drop("The debugger has disconnected")
		}
	}
}

func (s *Server) drop(why string) {
	s.session.close()
	s.session, s.served = nil, true
	if s.game != nil {
		s.game.End()
	}
	s.debugger.Release()
	s.log(why)
}

// Served reports whether a client has come and gone.
func (s *Server) Served() bool { return s.served && s.session == nil }

// Print shows text in the client's debug console.
func (s *Server) Print(text string) {
	if s.session != nil {
		s.session.print("stdout", text)
	}
}

// Terminate tells the client that the game is over, with the status that a program would exit with.
func (s *Server) Terminate(status int) {
	if s.session != nil {
		announce(s.session, "exited", godap.ExitedEventBody{ExitCode: status})
		announce(s.session, "terminated", struct{}{})
	}
}

// Close says goodbye to any client, and resumes the game.
func (s *Server) Close() {
	if s.session != nil {
		s.Terminate(0)
		s.drop("The debugger was sent away")
	}
	if close(s.closed); s.listener != nil {
		s.listener.Close()
	}
	s.running.Wait()
}
