// Package client is the player's side of a game.
//
// It decides nothing. It sends the server what the player wishes, and keeps a
// copy of as much of the world as the server has described. Those descriptions
// come 72 times a second at best, so the client shows the world a moment late,
// blending the last two, and records that as a scene for a renderer. A demo
// is the same work with a file in the server's place. Its counterparts in the
// C engine are cl_main.c, cl_parse.c and the front half of the renderer.
package client

import (
	"errors"
	"fmt"

	"github.com/temblor-engine/temblor/internal/asset"
	"github.com/temblor-engine/temblor/internal/audio"
	"github.com/temblor-engine/temblor/internal/client/atmosphere"
	"github.com/temblor-engine/temblor/internal/client/input"
	"github.com/temblor-engine/temblor/internal/client/view"
	"github.com/temblor-engine/temblor/internal/console"
	"github.com/temblor-engine/temblor/internal/netchan"
	"github.com/temblor-engine/temblor/internal/protocol"
)

// ErrEnded says that the server has closed the game or the demo is over, which is no fault.
var ErrEnded = errors.New("the server has disconnected")

// Client is one player. After an error from any method it is disconnected.
type Client struct {
	Status
	Controls *input.Controls
	// OnMove and OnMessage, if not nil, are shown what goes to the server and what comes from it.
	OnMove    func(protocol.Move)
	OnMessage func([]byte)

	console    *console.Console
	library    *asset.Library
	mixer      *audio.Mixer
	view       *view.View
	atmosphere *atmosphere.Atmosphere
	settings   settings
	logic      Logic

	link     link
	level    *level // nil until the server has named one
	levels   uint64 // how many it has entered
	playback *playback
	recorder recorder
}

// link is the state of the conversation with a server.
type link struct {
	conn     netchan.Conn // nil in a demo
	reader   protocol.Reader
	reliable protocol.Writer // commands waiting to go
	move     protocol.Writer
	signon   int
	moves    int    // sent on this level
	temblor  bool   // the server has greeted us as one
	stuffed  string // the start of a command that the server is sending in pieces
}

// New returns a disconnected client whose commands and cvars are on con.
func New(con *console.Console, library *asset.Library, mixer *audio.Mixer) *Client {
	c := &Client{
		Controls: input.New(con), console: con, library: library, mixer: mixer,
		view: view.New(con), atmosphere: atmosphere.New(con, library), settings: newSettings(con), logic: noLogic{},
	}
	c.addCommands()
	return c
}

// Connect leaves any game and starts to join the one at the other end of conn.
func (c *Client) Connect(conn netchan.Conn) {
	if c.Phase != Disconnected { // otherwise a recording that waits for the game would be ended
		c.Disconnect()
	}
	c.link.conn, c.Phase = conn, Joining
}

// Disconnect leaves the game or stops the demo.
func (c *Client) Disconnect() {
	c.logic.Stop()
	c.stopRecording()
	if conn := c.link.conn; conn != nil {
		for range 3 { // if all are lost, the player's ghost holds a slot until the server times it out
			_ = conn.SendUnreliable([]byte{byte(protocol.ClcDisconnect)})
		}
		conn.Close()
	}
	if c.playback != nil {
		_ = c.playback.file.Close() // it was only read
	}
	c.leaveLevel()
	c.console.DismissGuest()
	c.mixer.StopMusic()
	c.link, c.playback, c.Status = link{}, nil, Status{CenterCount: c.CenterCount, LevelCount: c.LevelCount}
}

// fail disconnects if there is an error, and returns it.
func (c *Client) fail(err error) error {
	if err != nil {
		c.Disconnect()
	}
	return err
}

// maxWaiting is the most bytes of commands for the server, since id's takes no more at once.
const maxWaiting = 8000

// Forward sends the server a command to run for this player.
func (c *Client) Forward(command string) {
	switch {
	case c.Demo:
	case c.link.conn == nil:
		c.console.Printf("Can't \"%s\", not connected\n", console.Tokenize(command).Word(0))
	case c.link.reliable.Len()+len(command) >= maxWaiting:
		c.console.Printf("Can't \"%s\", too many commands are waiting for the server\n", console.Tokenize(command).Word(0))
	default:
		c.link.reliable.Clc(protocol.ClcStringCmd)
		c.link.reliable.Text(command)
	}
}

// Look turns the view by the input of a frame that lasts for seconds.
func (c *Client) Look(seconds float32) {
	// A cut scene fixes the view in every message, and puts the weapon away.
	if c.Phase != Playing || c.Demo || c.level.viewFixed && c.Stats[protocol.StatWeapon] == 0 {
		c.Controls.Hold()
	} else {
		c.Controls.Look(seconds, c.view.MouseScale())
	}
}

// Send tells the server what the player wants in this tick. C: CL_SendCmd.
func (c *Client) Send() error {
	l := &c.link
	if l.conn == nil {
		return nil
	}
	// The first two moves of a level may hold what was pressed in the last.
	if l.moves++; c.Phase == Playing {
		if c.writeMove(c.Controls.Move()); l.moves > 2 {
			// If the line is down, Receive will say so, after the server's last words.
			_ = l.conn.SendUnreliable(l.move.Data)
		}
	}
	if l.reliable.Len() == 0 || !l.conn.CanSend() {
		return nil
	}
	defer l.reliable.Reset()
	if err := l.conn.SendReliable(l.reliable.Data); err != nil && !errors.Is(err, netchan.ErrClosed) {
		return c.fail(fmt.Errorf("lost the server: %w", err))
	}
	return nil
}

// Pace says how a frame relates to the server's ticks.
type Pace struct {
	Seconds  float64 // since the last frame
	Lockstep bool    // the server is ours and ticks once in every frame, so there is nothing to blend
	Noclip   bool    // the server is ours, and the player is flying through walls
	Gravity  float32
	// Through is how far the end of this frame is through the tick whose move was last sent, from 0 to 1.
	Through float32
}

// Update reads what the server has sent, and brings the world up to this frame. C: CL_ReadFromServer.
func (c *Client) Update(pace Pace) error {
	if c.Phase == Disconnected {
		return nil
	}
	if c.playback != nil {
		pace.Seconds *= c.demoSpeed()
	}
	before, played := c.Time, c.level
	c.Time += pace.Seconds
	if err := c.receive(); err != nil {
		return c.fail(err)
	}
	if c.Phase != Playing {
		return nil
	}
	blend := c.settleTime(pace.Lockstep)
	seconds := float32(0)
	if c.level == played {
		seconds = float32(min(max(c.Time-before, 0), 1))
	}
	c.level.effects.Advance(seconds, pace.Gravity)
	c.level.effects.Time = c.Time
	c.level.undirect()
	c.level.direction.seconds = seconds
	c.notePace(pace)
	c.placeEntities(blend, seconds)
	c.predict(pace)
	c.placeCamera(blend, seconds, pace)
	return nil
}

func (c *Client) receive() error {
	if c.playback != nil {
		return c.readDemo()
	}
	const mostPerFrame = 256 // so that a server which floods us cannot keep the player from leaving
	for range mostPerFrame {
		message, err := c.link.conn.Receive()
		if err != nil {
			return fmt.Errorf("lost the server: %w", err)
		} else if message == nil {
			return nil
		}
		if message, err = c.expand(message); err != nil {
			return err
		}
		joining := c.link.signon < 2
		if err := c.parse(message); err != nil {
			return err
		}
		c.record(message, joining || c.link.signon < 2)
	}
	return nil
}

// settleTime keeps the clock between the last two messages, and returns how far it is from the older. C: CL_LerpPoint.
func (c *Client) settleTime(lockstep bool) float32 {
	const longestGap, slack = 0.1, 0.01
	newer, older := c.level.messageTimes[0], c.level.messageTimes[1]
	if newer <= older || lockstep || c.TimeDemo {
		c.Time = newer
		return 1
	}
	older = max(older, newer-longestGap)
	blend := (c.Time - older) / (newer - older)
	if blend < -slack {
		c.Time = older
	} else if blend > 1+slack {
		c.Time = newer
	}
	if c.settings.noLerp.Bool() {
		return 1
	}
	return float32(min(max(blend, 0), 1))
}

// reachSignon answers a stage of joining a level. C: CL_SignonReply.
func (c *Client) reachSignon(stage int) error {
	if stage <= c.link.signon || stage > protocol.Signons {
		return fmt.Errorf("the server went from stage %d of joining to stage %d", c.link.signon, stage)
	}
	switch c.link.signon = stage; stage {
	case 1:
		c.askForDeltas()
		c.logic.Start()
		c.Forward("prespawn")
	case 2:
		c.sendName()
		c.sendColor()
		c.Forward("spawn ")
	case 3:
		c.Forward("begin")
	case protocol.Signons:
		c.Phase = Playing
	}
	return nil
}

// IsLocal reports whether the server is in this process.
func (c *Client) IsLocal() bool { return c.link.conn != nil && c.link.conn.Local() }
