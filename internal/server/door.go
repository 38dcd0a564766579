package server

import (
	"crypto/rand"
	"fmt"
	"strings"

	"github.com/temblor-engine/temblor/internal/console"
	"github.com/temblor-engine/temblor/internal/netchan"
)

// How long, in seconds, a client may keep a slot without playing.
const (
	passwordPatience = 30
	joiningPatience  = 180
)

// What a remote client may ask for in a second, and in a burst. Speech is what everyone else must be sent.
const (
	commandsPerSecond, commandBurst = 30, 100
	speechPerSecond, speechBurst    = 2, 10
)

// challenge holds a client at the door, if there is a password, and reports whether it did.
func (l *level) challenge(c *client) bool {
	if c.admitted = c.admitted || c.conn.Local() || l.server.vars.password.String() == ""; c.admitted {
		return false
	}
	if c.challenge == "" {
		c.challenge = rand.Text()
		c.print("This server needs a password. If you are not let in, type: cmd password SECRET\n")
		stuff(c.out(), "//challenge "+c.challenge+"\n") // which a Temblor answers by itself
		// It goes at once, since news of the game would be an error to a client that has no level.
		_ = c.conn.SendReliable(c.message.Data) // a broken connection shows at the next Receive
	}
	return true
}

// answer takes a command from a client that is at the door.
func (l *level) answer(c *client, args console.Args) {
	password, proof := l.server.vars.password.String(), args.Word(1)
	switch strings.ToLower(args.Word(0)) {
	case "password":
		proof = netchan.Proof(args.Word(1), c.challenge, "join")
	case "password_proof":
	default:
		return
	}
	c.message.Reset() // news of the game has been gathering there
	if c.admitted = netchan.Proves(proof, password, c.challenge, "join"); c.admitted {
		l.greet(c)
		return
	}
	l.server.log.Warn("wrong password", "address", c.conn.Address())
	c.print("Wrong password. Set it with: password SECRET\n")
	l.drop(c)
}

// makeRoom returns a free slot, or nil. If there is none, whoever has been longest at the
// door gives one up, so that those who lack the password cannot keep out those who have it.
func (l *level) makeRoom() (free *client) {
	for _, c := range l.server.clients {
		if c.conn == nil {
			return c
		}
		if !c.admitted && (free == nil || c.joinedAt < free.joinedAt) {
			free = c
		}
	}
	if free != nil {
		l.drop(free)
	}
	return free
}

// checkPatience returns an error for a client that has held its slot for too long without playing.
func (l *level) checkPatience(c *client) error {
	patience := float64(joiningPatience)
	if !c.admitted {
		patience = passwordPatience
	}
	if c.stage != stagePlaying && !c.conn.Local() && l.server.clock-c.greetedAt > patience {
		return fmt.Errorf("did not join within %g seconds", patience)
	}
	return nil
}

// mayAsk reports whether a client is within its allowance of commands.
func (l *level) mayAsk(c *client, name string) bool {
	if c.conn.Local() {
		return true
	}
	switch now := l.server.clock; name {
	case "say", "say_team", "tell", "name", "color", "pause", "kill", "status", "ping":
		return c.speech.Take(now, speechPerSecond, speechBurst)
	default:
		return c.commands.Take(now, commandsPerSecond, commandBurst)
	}
}

// Players describes those who are in the game, for server browsers.
func (s *Server) Players() (players []netchan.Player) {
	for _, c := range s.clients {
		if c.admitted {
			players = append(players, netchan.Player{Name: c.name, Colors: c.colors, Frags: c.frags, Seconds: int(s.clock - c.joinedAt)})
		}
	}
	return players
}

// Rules returns the public settings, in order of name.
func (s *Server) Rules() (rules []netchan.Rule) {
	for _, v := range s.con.Vars() {
		if v.Flags&console.ServerInfo != 0 {
			rules = append(rules, netchan.Rule{Name: v.Name, Value: v.String()})
		}
	}
	return rules
}

// AddressOf returns where the player of that name, or of a number such as "#2", is connected from.
func (s *Server) AddressOf(player string) (address string, ok bool) {
	for _, c := range s.clients {
		if c.conn != nil && (strings.EqualFold(c.name, player) || player == fmt.Sprint("#", c.slot+1)) {
			return c.conn.Address(), true
		}
	}
	return "", false
}
