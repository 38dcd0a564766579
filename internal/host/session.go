package host

import (
	"errors"
	"log/slog"
	"net"
	"net/netip"
	"slices"
	"strconv"

	"github.com/temblor-engine/temblor/internal/asset"
	"github.com/temblor-engine/temblor/internal/console"
	"github.com/temblor-engine/temblor/internal/netchan"
	"github.com/temblor-engine/temblor/internal/server"
	"github.com/temblor-engine/temblor/internal/server/world"
)

// session is the local server, and the ports on which others reach it. To the listener it is the game.
type session struct {
	*server.Server
	console                       *console.Console
	options                       *Options
	log                           *slog.Logger
	gravity, password, perAddress *console.Var

	listener *netchan.Listener // nil while no one else can join
	gateway  *netchan.Gateway
	bans     []netip.Prefix
	closed   bool  // by the listen command
	tried    bool  // to start a game
	fault    error // from game logic, as a player came in
}

func newSession(con *console.Console, library *asset.Library, o *Options, log *slog.Logger, prepare func(*world.World)) *session {
	s := &session{console: con, options: o, log: log}
	s.Server = server.New(con, library, server.Options{
		MaxClients: max(o.Dedicated, o.Listen), Protocol: o.Protocol, Dedicated: o.Dedicated > 0, Log: log, Prepare: prepare,
	})
	s.gravity = con.Var("sv_gravity")
	s.password = con.AddVar("rcon_password", "", console.Secret, "The password of remote control, which a server allows only if this is set.")
	s.perAddress = con.AddVar("sv_maxperaddress", "0", 0, "The most players that may join from one address; 0 is no limit. Those behind one router share theirs.")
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
	con.AddCommand("ban", "ban [PLAYER | #NUMBER | ADDRESS[/BITS]]: list the bans, or shut someone out until the server stops.", func(a console.Args) { s.setBan(a, true) })
	con.AddCommand("unban", "unban ADDRESS[/BITS]: lift a ban.", func(a console.Args) { s.setBan(a, false) })
	return s
}

func (s *session) report(err error) {
	if err != nil {
		s.console.Warnf("%v\n", err)
	}
}

// reopen opens the ports if a game has room for others, and otherwise closes them. Single player opens no socket.
func (s *session) reopen() (err error) {
	o := s.options
	if shared := o.Dedicated > 0 || s.Active() && s.MaxClients() > 1; !shared || o.NoUDP || s.closed {
		return s.close()
	}
	if s.listener != nil {
		return nil
	}
	if s.listener, err = netchan.Listen(net.JoinHostPort(o.IP, strconv.Itoa(o.Port))); err != nil {
		return err
	}
	s.listener.Game = o.Mod.Network
	s.listener.SetBans(s.bans)
	s.console.Printf("Listening on UDP %s\n", s.listener.Address())
	s.log.Info("listen", "udp", s.listener.Address())
	if o.WebSocketPort == nil {
		return nil
	}
	s.gateway, err = s.listener.OpenGateway(netchan.GatewayOptions{
		Address: net.JoinHostPort(o.IP, strconv.Itoa(*o.WebSocketPort)), Origins: o.Origins, CertFile: o.CertFile, KeyFile: o.KeyFile,
	})
	if err == nil {
		s.console.Printf("Listening for WebSockets on %s\n", s.gateway.Address())
		s.log.Info("listen", "websocket", s.gateway.Address())
	}
	return err
}

func (s *session) close() (err error) {
	if s.gateway != nil {
		err, s.gateway = s.gateway.Close(), nil
	}
	if s.listener != nil {
		err, s.listener = errors.Join(err, s.listener.Close()), nil
	}
	return err
}

func (s *session) stop() {
	if s.Shutdown(); s.options.Dedicated == 0 {
		s.report(s.close())
	}
}

func (s *session) tick(seconds float64, inMenu bool) (err error) {
	if s.listener != nil {
		s.listener.PerAddress = s.perAddress.Int()
		if s.listener.Poll(s); s.fault != nil {
			err, s.fault = s.fault, nil
			return err
		}
	}
	s.Frozen = inMenu
	level := s.World()
	if err = s.Tick(seconds); err != nil && s.options.Dedicated > 0 && s.listener != nil && level.Time() > provenAfter {
		s.console.Append("map " + console.Quote(level.Map) + "\n") // no one is at the console to do it
	}
	return err
}

// provenAfter is the seconds that a level must have run to be worth starting again after an error in its logic.
const provenAfter = 10

// Accept is for the listener, which has no use for an error.
func (s *session) Accept(conn netchan.Conn) {
	if err := s.Server.Accept(conn); err != nil && !s.Active() {
		s.fault = err
	}
}

// RemotePassword is for the listener.
func (s *session) RemotePassword() string { return s.password.String() }

// RunRemote is for the listener. The command goes ahead of any script that is waiting.
func (s *session) RunRemote(from netip.AddrPort, command string) string {
	s.log.Info("rcon", "address", from, "command", console.Tokenize(command).Word(0)) // the rest may be a password
	return s.console.Capture(func() { s.console.RunScript(command) })
}

func (s *session) setBan(a console.Args, banned bool) {
	if a.Len() == 1 {
		for _, prefix := range s.bans {
			s.console.Printf("   %s\n", prefix)
		}
		return
	}
	prefix, err := netip.ParsePrefix(a.Word(1))
	if err != nil {
		address, _ := netip.ParseAddr(a.Word(1)) // if it is neither, it is a player
		if from, ok := s.AddressOf(a.Word(1)); ok && !address.IsValid() {
			withPort, _ := netip.ParseAddrPort(from) // the local player has none
			// An IPv6 machine changes its address within its network as it likes.
			prefix = netip.PrefixFrom(withPort.Addr(), min(withPort.Addr().BitLen(), 64))
		} else {
			prefix = netip.PrefixFrom(address, address.BitLen())
		}
	}
	if prefix = prefix.Masked(); !prefix.IsValid() {
		s.console.Printf("\"%s\" is neither an address nor a remote player\n", a.Word(1))
		return
	}
	if s.bans = slices.DeleteFunc(s.bans, func(p netip.Prefix) bool { return p == prefix }); banned {
		s.bans = append(s.bans, prefix)
		s.console.Printf("Banned %s\n", prefix)
		s.log.Info("ban", "address", prefix)
	}
	if s.listener != nil {
		s.listener.SetBans(s.bans)
	}
}
