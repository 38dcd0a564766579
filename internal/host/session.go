package host

import (
	"encoding/json"
	"errors"
	"net"
	"strconv"

	"github.com/temblor-engine/temblor/internal/asset"
	"github.com/temblor-engine/temblor/internal/console"
	"github.com/temblor-engine/temblor/internal/netchan"
	"github.com/temblor-engine/temblor/internal/server"
)

// session is the local server, and the port on which others reach it.
type session struct {
	*server.Server
	console *console.Console
	options *Options
	gravity *console.Var

	listener *netchan.Listener // nil while no one else can join
	closed   bool              // by the listen command
	tried    bool              // to start a game
}

func newSession(con *console.Console, library *asset.Library, o *Options) *session {
	s := &session{console: con, options: o}
	s.Server = server.New(con, library, server.Options{MaxClients: max(o.Dedicated, o.Listen), Protocol: o.Protocol, Dedicated: o.Dedicated > 0})
	s.gravity = con.Var("sv_gravity")
	if o.Seed != nil {
		con.Var("sv_random_seed").Set(strconv.Itoa(*o.Seed))
	}
	if o.PinnedRandom != nil {
		con.Var("sv_random_pin").SetFloat(*o.PinnedRandom)
	}
	con.AddCommand("listen", "listen [0|1]: show or set whether others may join a game with room for them.", func(a console.Args) {
		if a.Len() == 1 {
			con.Printf("Open to others: %t\n", s.listener != nil)
			return
		}
		s.closed = a.Int(1) == 0
		s.report(s.reopen())
	})
	con.AddCommand("port", "port [NUMBER]: show or set the UDP port.", func(a console.Args) {
		if a.Len() == 1 {
			con.Printf("\"port\" is \"%d\"\n", o.Port)
		} else if port := a.Int(1); port < 1 || port > 65535 {
			con.Print("A port is a number from 1 to 65535\n")
		} else if port != o.Port {
			o.Port = port
			s.report(errors.Join(s.close(), s.reopen()))
		}
	})
	return s
}

func (s *session) report(err error) {
	if err != nil {
		s.console.Warnf("%v\n", err)
	}
}

// reopen opens the port if a game has room for others, and otherwise closes it. Single player opens no socket.
func (s *session) reopen() (err error) {
	o := s.options
	if shared := o.Dedicated > 0 || s.Active() && s.MaxClients() > 1; !shared || o.NoUDP || s.closed {
		return s.close()
	}
	if s.listener == nil {
		if s.listener, err = netchan.Listen(net.JoinHostPort(o.IP, strconv.Itoa(o.Port))); err == nil {
			s.console.Printf("Listening on UDP %s\n", s.listener.Address())
		}
	}
	return err
}

func (s *session) close() (err error) {
	if s.listener != nil {
		err, s.listener = s.listener.Close(), nil
	}
	return err
}

func (s *session) stop() {
	if s.Shutdown(); s.options.Dedicated == 0 {
		s.report(s.close())
	}
}

func (s *session) tick(seconds float64, inMenu bool) error {
	for s.listener != nil {
		var status netchan.Status // with no game, there is no room and nothing to tell
		if s.Active() {
			status = s.Status()
		}
		conn := s.listener.Accept(status)
		if conn == nil {
			break
		}
		wasActive := s.Active()
		if err := s.Accept(conn); err != nil && wasActive && !s.Active() {
			return err
		}
	}
	s.Frozen = inMenu
	return s.Tick(seconds)
}

func (s *session) state() json.RawMessage { return s.AppendState(nil) }
