package server

import (
	"slices"

	"github.com/temblor-engine/temblor/internal/geom"
	"github.com/temblor-engine/temblor/internal/protocol"
	"github.com/temblor-engine/temblor/internal/protocol/delta"
	"github.com/temblor-engine/temblor/internal/server/snapshot"
)

const (
	// signonPiece is the most that every engine's client takes in one message.
	signonPiece = 31500
	// signonSlack is the room left for whatever is written between two cuts.
	signonSlack = 512
	maxSignon   = 256 * signonPiece
)

// signon is the messages that describe a level's scenery and baselines, cut into pieces.
type signon struct {
	protocol.Writer
	cuts []int
}

// next returns the writer, for a command that may start a new piece.
func (s *signon) next() *protocol.Writer {
	if len(s.piece(len(s.cuts))) > signonPiece-signonSlack {
		s.cuts = append(s.cuts, s.Len())
	}
	return &s.Writer
}

func (s *signon) piece(i int) []byte {
	data := s.Data
	if i < len(s.cuts) {
		data = data[:s.cuts[i]]
	}
	if i > 0 {
		data = data[s.cuts[i-1]:]
	}
	return data
}

// advance ends a stage, and asks the client for its answer.
func (c *client) advance(to stage, signonNumber int) {
	c.out().Svc(protocol.SvcSignonNum)
	c.message.Byte(signonNumber)
	c.stage, c.flush = to, true
}

// greet tells a client what to load. C: SV_SendServerinfo.
func (l *level) greet(c *client) {
	if l.challenge(c) {
		return
	}
	c.deltas, c.listener, c.prompt, c.events, c.greetedAt = nil, nil, nil, nil, l.server.clock
	c.listen(false, false)
	c.printf("\x02%s (%d CRC)\n", delta.Banner, l.Checksum)
	out, level := c.out(), l.Edicts[0].V
	out.ServerInfo(&protocol.ServerInfo{
		MaxClients: l.Players, Deathmatch: !l.Settings.Coop.Bool() && l.Settings.Deathmatch.Bool(),
		LevelName: l.translations.Text(l.VM.Lookup(level.Message)), Models: l.Models.Names, Sounds: l.Sounds.Names,
	})
	track := int(geom.ToInt(level.Sounds))
	out.Svc(protocol.SvcCDTrack)
	out.Byte(track)
	out.Byte(track) // and the one to loop
	out.Svc(protocol.SvcSetView)
	out.Short(int(c.edict.Number))
	c.signonSent, c.stats, c.forceWater = 0, nil, false
	c.advance(stageLoading, 1)
}

// continueSignon adds what signon data fits in the client's next message.
func (l *level) continueSignon(c *client) {
	for c.conn.CanSend() && c.signonSent <= len(l.signon.cuts) {
		piece := l.signon.piece(c.signonSent)
		if c.message.Len() > 0 && c.message.Len()+len(piece) > protocol.MaxMessage-signonSlack {
			return
		}
		c.message.Bytes(piece)
		if c.signonSent++; !c.conn.Local() {
			break
		}
	}
	if c.signonSent > len(l.signon.cuts) {
		c.advance(stageWaiting, 2)
	}
}

// spawn makes a client's edict a player, and tells the client what has changed
// since the level began. C: Host_Spawn_f.
func (l *level) spawn(c *client) {
	if l.restored {
		c = l.seat(c)
	}
	g, v := l.VM.G, c.edict.V
	l.server.log.Info("enter", "name", plain(c.name), "address", c.conn.Address(), "deltas", c.deltas != nil)
	c.stage = stageSpawned
	view := v.ViewAngles
	if c.saved != nil {
		l.resume(c)
	} else {
		l.Space.Unlink(&c.edict.Body)
		clear(l.Words(c.edict))
		c.edict.Births++
		v.ColorMap, v.Team, v.NetName = float32(c.edict.Number), float32(c.colors&15+1), c.netName
		g.Parms = c.parms
		l.CallAs(c.edict, g.ClientConnect)
		if l.server.opts.Dedicated {
			l.Console.Printf("%s entered the game\n", c.name)
		}
		l.Logic.Call(g.PutClientInServer)
		l.returnToPlace(c)
		view = v.Angles
	}
	if c.conn == nil { // game logic has had it kicked
		return
	}

	out := &c.message
	out.Reset()
	c.stats, c.shading = nil, toldShading{}
	l.writeTime(out)
	if l.restored && l.Players > 1 { // it may have changed seats
		out.Svc(protocol.SvcSetView)
		out.Short(int(c.edict.Number))
	}
	for _, other := range l.server.clients {
		other.writeScore(out)
	}
	for style := range l.LightStyles {
		l.writeLightStyle(out, style)
	}
	snapshot.Stat(out, protocol.StatTotalSecrets, int(geom.ToInt(g.TotalSecrets)))
	snapshot.Stat(out, protocol.StatTotalMonsters, int(geom.ToInt(g.TotalMonsters)))
	snapshot.Stat(out, protocol.StatSecrets, int(geom.ToInt(g.FoundSecrets)))
	snapshot.Stat(out, protocol.StatMonsters, int(geom.ToInt(g.KilledMonsters)))
	snapshot.Turn(out, geom.Vec3{view[geom.Pitch], view[geom.Yaw], 0})
	l.snapshots.Player(out, c.edict)
	if l.paused && !l.awaitsPlayer() {
		l.writePause(out)
	}
	c.advance(stageSpawned, 3)
}

// begin lets a client play. A restored game has waited for this, and not for
// spawn as in C, so that it runs no tick in which its player is not steered.
func (l *level) begin(c *client) {
	if l.awaitsPlayer() {
		if l.paused = false; l.Players > 1 { // one who has left may have paused it
			l.writePause(&l.reliable)
		}
	}
	if c.stage = stagePlaying; c.deltas != nil {
		c.edict.Drive = func() { l.drive(c) }
	}
}

// awaitsPlayer reports whether this is a restored game that no one is playing. Otherwise a pause is a player's.
func (l *level) awaitsPlayer() bool {
	return l.restored && !slices.ContainsFunc(l.server.clients, func(c *client) bool { return c.stage == stagePlaying })
}

func (l *level) writeLightStyle(out *protocol.Writer, style int) {
	out.Svc(protocol.SvcLightStyle)
	out.Byte(style)
	out.Text(l.LightStyles[style])
}

func (l *level) writePause(out *protocol.Writer) {
	out.Svc(protocol.SvcSetPause)
	if l.paused {
		out.Byte(1)
	} else {
		out.Byte(0)
	}
}
