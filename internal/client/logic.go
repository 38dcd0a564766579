package client

import (
	"errors"

	"github.com/temblor-engine/temblor/internal/client/predict"
	"github.com/temblor-engine/temblor/internal/geom"
	"github.com/temblor-engine/temblor/internal/move"
	"github.com/temblor-engine/temblor/internal/protocol"
	"github.com/temblor-engine/temblor/internal/protocol/delta"
)

// Logic is a mod's own code on the client. A method that reports true has taken the place of what the client would do.
type Logic interface {
	// Start comes when a level's files are loaded, and Stop before they are dropped.
	Start()
	Stop()
	// Event must read one that the server's logic has written.
	Event(r *protocol.Reader) bool
	Entity(e protocol.LogicEntity, dialect protocol.Dialect)
	// ForgetEntities says that a demo has jumped back.
	ForgetEntities()
	Damage(armor, blood int, from geom.Vec3) bool
	CenterPrint(text string) bool
	// Steer may change a move before it is sent.
	Steer(m *protocol.Move, number int)
}

// noLogic is that of a client with none.
type noLogic struct{}

func (noLogic) Start()                                        {}
func (noLogic) Stop()                                         {}
func (noLogic) Event(*protocol.Reader) bool                   { return false }
func (noLogic) Entity(protocol.LogicEntity, protocol.Dialect) {}
func (noLogic) ForgetEntities()                               {}
func (noLogic) Damage(_, _ int, _ geom.Vec3) bool             { return false }
func (noLogic) CenterPrint(string) bool                       { return false }
func (noLogic) Steer(*protocol.Move, int)                     {}

// keptMoves is how many of the latest moves logic can look up: 1.8 seconds' worth.
const keptMoves = 128

// logicLink is what the client keeps on its logic's behalf, for one level.
type logicLink struct {
	request     string // that made the server send to it
	requestedAt float64
	ack         protocol.LogicAck
	event       protocol.Reader

	moves             [keptMoves]protocol.Move
	newest, confirmed int
	through           float32 // how much of the next move's tick has passed

	obstacles *predict.Obstacles
	placedAt  int // the message that they were placed from
	solids    []delta.Entity
}

// SetLogic gives a disconnected client its logic.
func (c *Client) SetLogic(logic Logic) { c.logic = logic }

// Subscribe asks the server for its logic's events, and perhaps its entities. Only a Temblor is asked.
func (c *Client) Subscribe(entities bool) {
	if l := &c.level.logic; c.link.temblor {
		if l.request = protocol.EnableLogic; entities {
			l.request += " 1"
		}
		c.Forward(l.request)
	}
}

// Unsubscribe has the server describe everything in the ordinary way again.
func (c *Client) Unsubscribe() {
	if l := &c.level.logic; l.request != "" {
		l.request = ""
		c.Forward(protocol.DisableLogic)
	}
}

// Request sends the operands of a ClcRequest, and reports whether there was room.
func (c *Client) Request(operands []byte) bool {
	out := &c.link.reliable
	if c.link.conn == nil || !c.link.temblor {
		return true // nobody is there to answer
	} else if out.Len()+len(operands) >= maxWaiting {
		return false
	}
	out.Clc(protocol.ClcRequest)
	out.Bytes(operands)
	return true
}

func (c *Client) parseLogic(r *protocol.Reader, op protocol.Svc) error {
	l := &c.level.logic
	switch op {
	case protocol.SvcEvent:
		if !c.logic.Event(r) {
			return errors.New("it is an event for CSQC_Parse_Event, and no csprogs.dat with that function is running")
		}
	case protocol.SvcSizedEvent:
		if l.event = (protocol.Reader{Dialect: r.Dialect, Data: r.Sized()}); !r.Overrun && !c.skippingDemo() {
			c.logic.Event(&l.event)
		}
	default:
		frame := r.LogicFrame()
		if l.ack.Note(frame.Serial); c.Phase == Joining && c.link.signon < protocol.Signons-1 {
			l.ack = protocol.LogicAck{} // it is the last level's, and was overtaken
		}
		l.confirmed = max(l.newest-int(uint16(l.newest)-frame.Move), 0)
		for e := r.LogicEntity(); e.Number != 0 && !r.Overrun; e = r.LogicEntity() {
			if err := checkEntity(e.Number); err != nil {
				return err
			} else if l.ack.Received != 0 {
				c.logic.Entity(e, r.Dialect)
			}
		}
	}
	return nil
}

// noteMove lets logic see a move, keeps it for logic's prediction, and starts the packet that will carry it.
func (c *Client) noteMove(m protocol.Move, out *protocol.Writer) protocol.Move {
	const keyFrameEvery = 1 // second
	l := &c.level.logic
	l.newest++
	kept := &l.moves[l.newest%keptMoves]
	*kept = m
	c.logic.Steer(kept, l.newest)
	if m, *kept = *kept, delta.Round(*kept); l.ack.Received == 0 || l.request == "" {
		return m
	}
	l.ack.Move = uint16(l.newest)
	out.LogicAck(l.ack)
	// A demo may be started or entered anywhere, so it needs the whole of each entity now and then.
	if c.recorder.file != nil && c.Time > l.requestedAt+keyFrameEvery {
		l.requestedAt = c.Time
		c.Forward(l.request)
	}
	return m
}

// Moves returns the number of the last move that the server is known to have run, and of the one to be sent next.
func (c *Client) Moves() (confirmed, pending int) {
	l := &c.level.logic
	if l.ack.Received == 0 {
		return l.newest, l.newest + 1
	}
	return l.confirmed, l.newest + 1
}

// MoveAt returns a recent move, and how much of a tick it lasts. The pending one is a guess, and grows with each frame.
func (c *Client) MoveAt(number int) (m protocol.Move, part float32, ok bool) {
	l := &c.level.logic
	if number == l.newest+1 {
		m = l.moves[l.newest%keptMoves]
		m.Angles, m.Impulse = c.Controls.Angles, 0
		return m, l.through, true
	}
	if number < 1 || number > l.newest || number <= l.newest-keptMoves {
		return m, 0, false
	}
	return l.moves[number%keptMoves], 1, true
}

func (c *Client) notePace(pace Pace) {
	l := c.level
	if l.logic.through = pace.Through; pace.Lockstep || c.Demo || c.Paused || l.messageTimes[0] <= l.messageTimes[1] {
		l.logic.through = 0
	}
}

// Obstacles returns what can be run into, as of the newest message. Only a remote Temblor says which boxes are solid.
func (c *Client) Obstacles() *predict.Obstacles {
	l, link := c.level, &c.level.logic
	if link.obstacles == nil {
		link.obstacles, link.placedAt = predict.NewObstacles(l.assets.World().BSP, l.submodels()), -1
	}
	if link.placedAt == l.messages {
		return link.obstacles
	}
	if link.placedAt = l.messages; l.deltas != nil {
		link.obstacles.Place(l.deltas.Entities, c.ViewEntity, &l.deltas.Body)
		return link.obstacles
	}
	link.solids = link.solids[:0]
	for _, number := range l.present {
		if e := &l.entities[number]; e.look != nil && e.look.Level != nil {
			link.solids = append(link.solids, delta.Entity{Update: e.Update, Shape: delta.Brush})
		}
	}
	link.obstacles.Place(link.solids, c.ViewEntity, &delta.Body{})
	return link.obstacles
}

// Rules returns the settings of movement: a remote Temblor's, or else this console's.
func (c *Client) Rules() move.Rules {
	if d := c.level.deltas; d != nil && d.Body.Tick > 0 {
		return predict.Rules(&d.Body)
	}
	get := func(name string) float32 {
		if v := c.console.Var(name); v != nil {
			return v.Float()
		}
		return 0
	}
	return move.Rules{
		Gravity: get("sv_gravity"), MaxVelocity: get("sv_maxvelocity"), Friction: get("sv_friction"), EdgeFriction: get("edgefriction"),
		StopSpeed: get("sv_stopspeed"), MaxSpeed: get("sv_maxspeed"), Accelerate: get("sv_accelerate"),
		RollAngle: get("cl_rollangle"), RollSpeed: get("cl_rollspeed"), NoStep: get("sv_nostep") != 0, AltNoClip: get("sv_altnoclip") != 0,
	}
}
