package client

import (
	"errors"

	"github.com/temblor-engine/temblor/internal/client/predict"
	"github.com/temblor-engine/temblor/internal/geom"
	"github.com/temblor-engine/temblor/internal/protocol"
	"github.com/temblor-engine/temblor/internal/protocol/delta"
)

// deltas is what a client keeps for a level on a remote Temblor.
type deltas struct {
	*delta.Decoder
	predictor *predict.Predictor
	frames    int
}

func (c *Client) askForDeltas() {
	if conn := c.link.conn; conn == nil || conn.Local() || !c.link.temblor || !c.settings.deltas.Bool() {
		return
	}
	l := c.level
	l.deltas = &deltas{Decoder: delta.NewDecoder(c.link.reader.Dialect), predictor: predict.New(l.assets.World().BSP, l.submodels())}
	c.Forward(delta.Request)
}

// submodels returns, for each of the server's models, which of the map's it is, or -1.
func (l *level) submodels() []int {
	looks, world := l.assets.Looks, l.assets.World()
	submodels := make([]int, len(looks))
	for i, look := range looks {
		if submodels[i] = -1; look != nil && look.Level == world {
			submodels[i] = look.Submodel
		}
	}
	return submodels
}

// expand returns a packet as an ordinary message, and notes it for the net graph.
func (c *Client) expand(packet []byte) (message []byte, err error) {
	sample := NetSample{Bytes: len(packet)}
	if message = packet; protocol.Svc(packet[0]) == delta.SvcFrame {
		if c.link.signon < protocol.Signons-1 {
			return nil, nil // it was overtaken by the news of the next level
		}
		d := c.level.deltas
		if d == nil {
			return nil, errors.New("the server sends deltas, which were not asked for")
		}
		last := d.Frame
		if message, err = d.Expand(packet, c.level.baseline); d.frames > 0 {
			sample.Lost, sample.Waiting, sample.Miss = int(d.Frame-last-1), d.predictor.Waiting(), d.predictor.Miss
		}
		d.frames++
	}
	if !c.link.conn.Local() {
		c.Net.Samples[c.Net.Count%len(c.Net.Samples)] = sample
		c.Net.Count++
	}
	return message, err
}

func (l *level) baseline(number int) *protocol.EntityState {
	e := l.entity(number)
	if !e.hasBaseline {
		e.baseline.Scale = protocol.ScaleOne
	}
	return &e.baseline
}

func (c *Client) writeMove(m protocol.Move) {
	out := &c.link.move
	out.Reset()
	if m = c.noteMove(m, out); c.OnMove != nil {
		c.OnMove(m)
	}
	// A server that has not taken up the request goes on in the ordinary way, and so do we.
	if d := c.level.deltas; d != nil && d.frames > 0 {
		moves := d.predictor.Add(m, d.Frame)
		moves.Write(out)
		return
	}
	out.Dialect, m.Time = c.link.reader.Dialect, float32(c.level.messageTimes[0])
	out.Move(&m)
}

// predict moves the player from where the server last saw it to where it will be.
func (c *Client) predict(pace Pace) {
	l := c.level
	if l.deltas == nil {
		return
	}
	p := l.deltas.predictor
	shownAt := func(number int) geom.Vec3 { return l.entity(number % protocol.MaxEntities).origin }
	p.Correct(&l.deltas.Body, l.deltas.Entities, c.ViewEntity, shownAt)
	pose, ok := p.Show(pace.Through, float32(pace.Seconds), shownAt)
	if ok && c.settings.predict.Bool() && c.Intermission == NoIntermission {
		l.entity(c.ViewEntity).origin = pose.Origin
		l.velocities, l.player.OnGround = [2]geom.Vec3{pose.Velocity, pose.Velocity}, pose.OnGround
	}
}
