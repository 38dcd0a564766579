package server

import (
	"errors"
	"fmt"

	"github.com/temblor-engine/temblor/internal/console"
	"github.com/temblor-engine/temblor/internal/netchan"
	"github.com/temblor-engine/temblor/internal/protocol"
	"github.com/temblor-engine/temblor/internal/protocol/delta"
	"github.com/temblor-engine/temblor/internal/server/world"
	"github.com/temblor-engine/temblor/internal/vm"
)

// stage is how far a client has come into a level.
type stage int

const (
	stageAbsent  stage = iota
	stageLoading       // it has been told what to load
	stageScenery       // it is being sent the signon data
	stageWaiting       // it has been sent all that
	stageSpawned       // its edict is a player
	stagePlaying
)

// client is a player's slot. It is free if conn is nil.
type client struct {
	slot    int
	edict   *world.Edict
	netName vm.String // follows name, wherever game logic has copied it
	parms   [vm.NumSpawnParms]float32
	frags   int          // as last told to everyone
	saved   *savedPlayer // if the slot is waiting for one
	session
}

// session is what lasts as long as a connection.
type session struct {
	conn     netchan.Conn
	stage    stage
	name     string
	colors   int
	joinedAt float64
	move     protocol.Move // the last
	pings    [16]float32
	numPings int
	deltas   *predicting // nil unless it has asked for them on this level

	admitted         bool // it has given the password, or needs none
	challenge        string
	greetedAt        float64
	commands, speech netchan.Bucket

	message    protocol.Writer // reliable, and not yet sent
	overflowed bool
	flush      bool // message ends a stage, so it goes though the client is not playing
	reconnect  bool // it has yet to be told that the level is changing
	signonSent int  // pieces
	lastSent   float64
	forceWater bool
	stats      map[int]statValue // as last told
	shading    toldShading
	prompt     *prompt

	hearsEvents bool // its logic is running
	listener    *listener
	events      []byte // of this tick, for it alone
}

// out returns the reliable message. If the client has fallen too far behind, that
// is thrown away, and the client will be dropped.
func (c *client) out() *protocol.Writer {
	if c.conn == nil || c.message.Len() > protocol.MaxMessage {
		c.message.Reset()
		c.overflowed = true
	}
	return &c.message
}

func (c *client) print(text string) {
	c.out().Svc(protocol.SvcPrint)
	c.message.Text(text)
}

func (c *client) printf(format string, args ...any) { c.print(fmt.Sprintf(format, args...)) }

// stuff has a client run commands.
func stuff(out *protocol.Writer, commands string) {
	out.Svc(protocol.SvcStuffText)
	out.Text(commands)
}

func (c *client) writeName(out *protocol.Writer) {
	out.Svc(protocol.SvcUpdateName)
	out.Byte(c.slot)
	out.Text(c.name)
}

func (c *client) writeFrags(out *protocol.Writer) {
	out.Svc(protocol.SvcUpdateFrags)
	out.Byte(c.slot)
	out.Short(c.frags)
}

func (c *client) writeColors(out *protocol.Writer) {
	out.Svc(protocol.SvcUpdateColors)
	out.Byte(c.slot)
	out.Byte(c.colors)
}

func (c *client) writeScore(out *protocol.Writer) {
	c.writeName(out)
	c.writeFrags(out)
	c.writeColors(out)
}

// hangUp sends any last words and frees the slot.
func (c *client) hangUp() {
	if c.conn == nil {
		return
	}
	limit := netchan.MaxRemoteUnreliable
	if c.conn.Local() {
		limit = protocol.MaxMessage
	}
	if c.overflowed || c.stage != stagePlaying && c.admitted || c.message.Len() >= limit {
		c.message.Reset()
	}
	if c.message.Svc(protocol.SvcDisconnect); c.conn.CanSend() {
		_ = c.conn.SendReliable(c.message.Data) // it may have gone already
	}
	if !c.conn.Local() { // the reliable channel may be busy, and will send nothing again
		_ = c.conn.SendUnreliable(c.message.Data)
	}
	c.conn.Close()
	c.listen(false, false)
	c.session, c.frags, c.edict.Connected, c.edict.Drive = session{}, 0, false, nil
}

// connect is C's SV_ConnectClient.
func (l *level) connect(c *client, conn netchan.Conn) {
	clock := l.server.clock
	c.session = session{conn: conn, joinedAt: clock, greetedAt: clock, lastSent: clock, message: newWriter(l.dialect)}
	c.frags, c.edict.Connected = 0, c.saved == nil
	l.rename(c, unnamed)
	l.Console.Debugf("Client %s connected\n", conn.Address())
	l.server.log.Info("connect", "address", conn.Address(), "slot", c.slot+1)
	if !l.restored || l.Players > 1 {
		l.Logic.Call(l.VM.G.SetNewParms)
		c.parms = l.VM.G.Parms
	}
	l.greet(c)
}

func (l *level) rename(c *client, name string) {
	c.name = name
	l.VM.Rewrite(c.netName, name)
}

// drop takes a player out of the game. Its body stays. C: SV_DropClient.
func (l *level) drop(c *client) {
	name, entered := c.name, c.stage >= stageSpawned
	l.server.log.Info("leave", "name", plain(name), "address", c.conn.Address(), "frags", c.frags)
	c.hangUp()
	if g := l.VM.G; entered {
		self := g.Self
		g.Self = c.edict.Entity
		l.Logic.Call(g.ClientDisconnect)
		g.Self = self
	}
	l.rename(c, "")
	if l.server.opts.Dedicated {
		l.Console.Printf("Client %s removed\n", name)
	}
	for other := range l.connected {
		c.writeScore(other.out())
	}
}

// maxMessagesPerTick keeps one client from holding up the others. The rest wait.
const maxMessagesPerTick = 256

var errLeft = errors.New("the client has left")

// receive acts on what a client has sent. C: SV_ReadClientMessage.
func (l *level) receive(c *client) {
	for i := 0; i < maxMessagesPerTick && c.conn != nil; i++ {
		message, err := c.conn.Receive()
		if err == nil && message == nil {
			return
		}
		if err == nil {
			err = l.parse(c, &protocol.Reader{Dialect: l.dialect, Data: message})
		}
		if err != nil {
			if !errors.Is(err, errLeft) && !errors.Is(err, netchan.ErrClosed) {
				l.Console.Printf("%s: %v\n", c.name, err)
			}
			l.drop(c)
		}
	}
}

func (l *level) parse(c *client, in *protocol.Reader) error {
	for conn := c.conn; in.More() && c.conn == conn; { // a command may end the connection, or move it to another slot
		switch op := protocol.Clc(in.Byte()); op {
		case protocol.ClcNop:
		case protocol.ClcDisconnect:
			return errLeft
		case protocol.ClcStringCmd:
			l.clientCommand(c, in.Text())
		case protocol.ClcMove:
			if c.stage != stagePlaying {
				return nil // it was meant for the last level, perhaps in another dialect
			}
			m := in.Move()
			if in.Overrun {
				return errors.New("a move is cut short")
			}
			if c.deltas == nil { // otherwise it was sent before our first frame arrived
				c.notePing(float32(l.Time() - float64(m.Time)))
				c.takeMove(&m)
			}
		case protocol.ClcLogicAck:
			if ack := in.LogicAck(); c.listener != nil && c.stage == stagePlaying && !in.Overrun {
				c.listener.move = ack.Move
				c.listener.feed.Acknowledge(ack)
			}
		case protocol.ClcRequest:
			if err := l.request(c, in); err != nil {
				return err
			}
		case delta.ClcMoves:
			if c.stage != stagePlaying || c.deltas == nil {
				return nil
			}
			if err := l.takeMoves(c, in); err != nil {
				return err
			}
		default:
			return fmt.Errorf("unknown command %d", op)
		}
	}
	return nil
}

func (c *client) notePing(seconds float32) {
	c.pings[c.numPings%len(c.pings)] = seconds
	c.numPings++
}

// plain returns a player's text as a log can show it.
func plain(text string) string { return string(console.AppendPlain(nil, text)) }

func (c *client) takeMove(m *protocol.Move) {
	c.answerPrompt(m)
	c.move = *m
	v := c.edict.V
	v.ViewAngles = m.Angles
	v.Button0, v.Button2 = float32(m.Buttons&protocol.ButtonAttack), float32(m.Buttons&protocol.ButtonJump/protocol.ButtonJump)
	if m.Impulse != 0 {
		v.Impulse = float32(m.Impulse)
	}
}
