package server

import (
	"cmp"
	"errors"
	"math"

	"github.com/temblor-engine/temblor/internal/netchan"
	"github.com/temblor-engine/temblor/internal/protocol"
	"github.com/temblor-engine/temblor/internal/protocol/delta"
)

// An ordinary client's player moves once a tick, by whatever wish came last. A
// predicting client's must make each of its moves exactly once, or the two would
// disagree. So its moves queue, and when one is late its player waits for it.
const (
	// maxCredit is the most ticks of waiting that a player can make up afterwards.
	// It earns one move a tick and no more, however many its client sends.
	maxCredit = 18
	maxQueued = 2 * maxCredit
	// maxWait is the ticks after which a silent client's player stands still by itself, and does not hang in the air.
	maxWait = 36
	// reviewEvery is how many ticks a queue must stay longer than it needs to be before it is shortened.
	reviewEvery = 36
	// bodyEvery is the ticks between reports of the player's exact state. Only surprises make them matter.
	bodyEvery = 4
)

// predicting is what the server keeps for a client that has asked for deltas.
type predicting struct {
	encoder *delta.Encoder
	packet  delta.Moves

	queue          []numberedMove
	started        bool
	newest, made   uint16 // the last move received, and the last one run
	credit, waited int
	shortest       int // the queue's least length since the last review
}

type numberedMove struct {
	protocol.Move
	number uint16
}

func (l *level) startDeltas(c *client) {
	if c.stage == stageLoading && l.server.vars.deltas.Bool() {
		c.deltas = &predicting{encoder: delta.NewEncoder(l.history), queue: make([]numberedMove, 0, maxQueued)}
	}
}

func (l *level) takeMoves(c *client, in *protocol.Reader) error {
	p := c.deltas
	if p.packet.Read(in); in.Overrun {
		return errors.New("a packet of moves is damaged")
	}
	if age, ok := p.encoder.Acknowledge(p.packet.Frame); ok {
		c.notePing(float32(float64(age+1) * l.Mover.Interval))
	}
	for i, m := range p.packet.List {
		number := p.packet.Newest - uint16(len(p.packet.List)-1-i)
		if p.started && int16(number-p.newest) <= 0 {
			continue
		}
		if len(p.queue) == maxQueued {
			p.skip()
		}
		p.queue, p.newest, p.started = append(p.queue, numberedMove{m, number}), number, true
	}
	return nil
}

func (p *predicting) take() protocol.Move {
	first := p.queue[0]
	p.queue, p.made = p.queue[:copy(p.queue, p.queue[1:])], first.number
	return first.Move
}

// skip drops the first of several moves. A wish is repeated by the next, but an impulse is given only once.
func (p *predicting) skip() {
	impulse := p.take().Impulse
	p.queue[0].Impulse = cmp.Or(p.queue[0].Impulse, impulse)
}

// due returns how many moves to make in this tick. A few are kept in hand if the link is uneven, so that others see smooth motion.
func (p *predicting) due(tick uint32) int {
	p.credit, p.shortest = min(p.credit+1, maxCredit), min(p.shortest, len(p.queue))
	behind := len(p.queue) > maxCredit/2
	if tick%reviewEvery == 0 {
		behind, p.shortest = behind || p.shortest > 1, math.MaxInt
	}
	switch {
	case behind && p.credit >= 2:
		return 2
	case behind: // its clock is fast, or it is lying
		p.skip()
	}
	return min(len(p.queue), 1)
}

// drive runs a predicting client's player for one tick.
func (l *level) drive(c *client) {
	p := c.deltas
	steps := p.due(l.server.ticks)
	if p.waited++; steps == 0 && p.waited <= maxWait {
		l.Think(c.edict) // its weapon goes on
		return
	}
	for range max(steps, 1) {
		if c.move = (protocol.Move{Angles: c.move.Angles}); steps > 0 {
			m := p.take()
			c.takeMove(&m)
			p.waited = 0
		}
		p.credit--
		l.steer(c)
		if l.RunPlayer(c.edict); c.deltas != p {
			return // game logic has had it kicked
		}
	}
}

func (l *level) sendDeltas(c *client, forLogic []byte) error {
	p, out, tail := c.deltas, &l.packet, &l.tail
	tail.Reset()
	turned := c.edict.V.FixAngle != 0
	data := l.snapshots.PlayerEvents(tail, c.edict)
	l.snapshots.WideWeapon(tail, c.edict)
	if tail.Bytes(forLogic); l.events.Len() < (netchan.MaxRemoteUnreliable-len(forLogic))/2 {
		tail.Bytes(l.events.Data)
	}
	var body *delta.Body
	if !l.running() {
		p.queue, body = p.queue[:0], &delta.Body{Move: p.newest}
		p.made = p.newest
	} else if turned || (int(l.server.ticks)+c.slot)%bodyEvery == 0 {
		body = new(l.snapshots.Body(c.edict))
		body.Move = p.made
	}
	out.Reset()
	p.encoder.Frame(out, &data, body, l.snapshots.Sightings(l.history, c.edict), netchan.MaxRemoteUnreliable-tail.Len())
	out.Bytes(tail.Data)
	return c.conn.SendUnreliable(out.Data)
}
