package server

import (
	"fmt"
	"slices"
	"strings"

	"github.com/temblor-engine/temblor/internal/format/loc"
	"github.com/temblor-engine/temblor/internal/format/progs"
	"github.com/temblor-engine/temblor/internal/geom"
	"github.com/temblor-engine/temblor/internal/netchan"
	"github.com/temblor-engine/temblor/internal/protocol"
	"github.com/temblor-engine/temblor/internal/protocol/delta"
	"github.com/temblor-engine/temblor/internal/server/snapshot"
	"github.com/temblor-engine/temblor/internal/server/world"
	"github.com/temblor-engine/temblor/internal/vm"
	"github.com/temblor-engine/temblor/internal/vm/builtin"
)

// level is a world together with what is said about it to clients.
type level struct {
	*world.World
	server       *Server
	dialect      protocol.Dialect
	snapshots    *snapshot.Builder
	history      *delta.World
	translations loc.Table

	signon       signon          // for each client that enters
	reliable     protocol.Writer // for all, at the end of this tick
	events       protocol.Writer // sounds and effects of this tick, which may be lost
	packet, tail protocol.Writer
	stats        []customStat
	shading      *shadingFields // nil until it is needed
	strokes      []Stroke
	csqc         csqc

	parseCommand vm.Func // game logic's filter for clients' commands, if it has one
	changeTeam   vm.Func // and for their changes of colour
	paused       bool
	restored     bool // from a saved game, which has the player's edict ready
	leaving      bool // game logic has asked for another level
	noMonsters   bool
	warnedAt     float64
	places       map[int]place // by slot, after a reload of the map
}

func newLevel(s *Server, mapName string, savedModels []string) (*level, error) {
	dialect, err := protocol.NewDialect(s.vars.protocol.Int())
	if err != nil {
		return nil, fmt.Errorf("sv_protocol: %w", err)
	}
	w, err := world.New(world.Config{Console: s.con, Library: s.library, Settings: s.settings, Map: mapName, Players: len(s.clients), SavedModels: savedModels}, s.last)
	if err != nil {
		return nil, err
	}
	s.last = nil
	l := &level{World: w, server: s, dialect: dialect, snapshots: snapshot.New(w, dialect), history: delta.NewWorld(dialect), noMonsters: s.settings.NoMonsters.Bool()}
	for _, out := range []*protocol.Writer{&l.signon.Writer, &l.reliable, &l.events, &l.packet, &l.tail} {
		*out = newWriter(dialect)
	}
	w.OnSound = func(e *world.Edict, name string) { l.startSound(e, name, protocol.Sound{Volume: 255, Attenuation: 1}) }
	l.translations = s.library.Translations()
	b := &builtins{level: l, parts: make([]string, 0, progs.MaxParms)}
	w.VM.Bind(slices.Concat(b.list(), b.rerelease(), l.sketching())...)
	l.prepareCSQC()
	if s.vars.extensions.Bool() {
		l.parseCommand, l.changeTeam = builtin.Entry(w.VM, "SV_ParseClientCommand"), builtin.Entry(w.VM, "SV_ChangeTeam")
	}
	for _, c := range s.clients {
		c.edict, c.netName, c.message.Dialect = w.Edicts[c.slot+1], w.VM.Zone(c.name), dialect
		c.edict.Connected, c.saved = c.conn != nil, nil
	}
	w.VM.Bind(s.Builtins...)
	if s.opts.Prepare != nil {
		s.opts.Prepare(w)
	}
	// A mod that asks checkextension first never reaches them, so this is said only once for each.
	if lacking := strings.Join(builtin.Lacking(w.VM, isEntry), ", "); lacking != s.lacking {
		if s.lacking = lacking; lacking != "" {
			s.con.Printf("progs.dat has calls to builtins that this engine lacks, and the level ends if one is reached: %s\n", lacking)
		}
	}
	return l, nil
}

// isEntry reports whether a server could call a function: a map may name any that has no parameters.
func isEntry(name string, parameters int) bool {
	return parameters == 0 && !strings.HasPrefix(name, "CSQC_") || strings.HasPrefix(name, "SV_") || strings.HasPrefix(name, "CSEv_")
}

// newWriter has room for the messages of an ordinary tick.
func newWriter(dialect protocol.Dialect) protocol.Writer {
	return protocol.Writer{Dialect: dialect, Data: make([]byte, 0, 8192)}
}

func (l *level) populate() error {
	if err := l.Populate(l.server.serverFlags); err != nil {
		return err
	}
	for _, e := range l.Edicts {
		l.snapshots.Baseline(l.signon.next(), e)
	}
	for c := range l.connected {
		l.greet(c)
	}
	return nil
}

// connected yields the clients that have a connection.
func (l *level) connected(yield func(*client) bool) {
	for _, c := range l.server.clients {
		if c.conn != nil && !yield(c) {
			return
		}
	}
}

// packUp has game logic choose what goes to the next level. C: SV_SaveSpawnparms.
func (l *level) packUp() {
	g := l.VM.G
	l.server.serverFlags = float32(geom.ToInt(g.ServerFlags))
	for c := range l.connected {
		// One that never entered has an empty edict, and keeps what it came with.
		if c.stage >= stageSpawned || c.saved != nil && l.Players == 1 {
			g.Self = c.edict.Entity
			l.Logic.Call(g.SetChangeParms)
			c.parms = g.Parms
		}
	}
}

// leave tells the clients to wait for another level.
func (l *level) leave() {
	for c := range l.connected {
		c.reconnect = true
		l.sendReconnect(c)
	}
}

func (l *level) running() bool { return !l.paused && (!l.server.Frozen || len(l.server.clients) > 1) }

// tick is C's Host_ServerFrame.
func (l *level) tick(seconds float64) {
	l.VM.G.FrameTime, l.Mover.Interval = float32(seconds), seconds
	l.events.Reset()
	l.fadeStrokes()
	for c := range l.connected {
		l.receive(c)
		if c.stage != stagePlaying {
			c.move = protocol.Move{}
		} else if l.running() && c.deltas == nil {
			l.steer(c)
		}
	}
	if l.running() {
		l.Step(seconds)
	}
	l.shareNews()
	l.surveySources()
	l.server.ticks++
	l.history.Begin(l.server.ticks, float32(l.Time()))
	for c := range l.connected {
		if err := l.send(c); err != nil {
			l.Console.Printf("%s: %v\n", c.name, err)
			l.drop(c)
		}
	}
	l.snapshots.EndFrame()
}

// shareNews adds what has changed to each client's reliable message.
func (l *level) shareNews() {
	for _, scorer := range l.server.clients {
		if frags := int(geom.ToInt(scorer.edict.V.Frags)); frags != scorer.frags {
			scorer.frags = frags
			for c := range l.connected {
				scorer.writeFrags(c.out())
			}
		}
	}
	for c := range l.connected {
		l.writeStats(c)
		l.writeShading(c)
		c.showPrompt(l.server.clock)
		if c.forceWater != c.edict.ForceWater {
			c.forceWater = c.edict.ForceWater
			command := "//v_water 0\n"
			if c.forceWater {
				command = "//v_water 1\n"
			}
			stuff(c.out(), command)
		}
		if c.admitted {
			c.out().Bytes(l.reliable.Data)
		}
	}
	l.reliable.Reset()
}

// keepAlive is the longest silence, in seconds, towards a client that is loading.
const keepAlive = 5

// send gives a client what it is due. C: SV_SendClientMessages.
func (l *level) send(c *client) error {
	if !c.admitted {
		c.message.Reset() // the game's news is not for those at the door
	}
	if err := l.checkPatience(c); err != nil {
		return err
	}
	switch clock := l.server.clock; {
	case c.reconnect:
		l.sendReconnect(c)
		return nil
	case c.overflowed || c.message.Len() > protocol.MaxMessage:
		return fmt.Errorf("more than %d bytes of reliable messages are waiting", protocol.MaxMessage)
	case c.stage == stagePlaying:
		forLogic := l.writeLogic(c)
		if c.conn == nil { // game logic has had it kicked
			return nil
		}
		if err := l.sendSnapshot(c, forLogic); err != nil {
			return err
		}
	case c.stage == stageScenery:
		l.continueSignon(c)
	case !c.flush: // other news waits for the next stage
		if clock-c.lastSent < keepAlive {
			return nil
		}
		c.lastSent = clock
		return c.conn.SendUnreliable([]byte{byte(protocol.SvcNop)})
	}
	if c.message.Len() == 0 || !c.conn.CanSend() {
		return nil
	}
	err := c.conn.SendReliable(c.message.Data)
	c.message.Reset()
	c.lastSent, c.flush = l.server.clock, false
	return err
}

// sendReconnect goes in a message of its own, which a C client acts on before it reads the next.
func (l *level) sendReconnect(c *client) {
	if c.conn.CanSend() {
		l.packet.Reset()
		stuff(&l.packet, "reconnect\n")
		_ = c.conn.SendReliable(l.packet.Data) // a broken connection shows at the next Receive
		c.reconnect = false
	}
}

func (l *level) sendSnapshot(c *client, forLogic []byte) error {
	if c.deltas != nil {
		return l.sendDeltas(c, forLogic)
	}
	limit := netchan.MaxRemoteUnreliable
	if c.conn.Local() {
		limit = protocol.MaxMessage
	}
	out := &l.packet
	out.Reset()
	l.writeTime(out)
	l.snapshots.Player(out, c.edict)
	out.Bytes(forLogic)
	complete := l.snapshots.Entities(out, c.edict, limit, l.server.vars.netSort.Bool())
	if clock := l.server.clock; !complete && clock > l.warnedAt {
		l.Console.Debugf("%s sees more entities than fit in a packet\n", c.name)
		l.warnedAt = clock + 3
	}
	if out.Len()+l.events.Len() < limit {
		out.Bytes(l.events.Data)
	}
	return c.conn.SendUnreliable(out.Data)
}

func (l *level) writeTime(out *protocol.Writer) {
	out.Svc(protocol.SvcTime)
	out.Float(float32(l.Time()))
}

// broadcast prints for every player.
func (l *level) broadcast(text string) {
	for c := range l.connected {
		if c.stage == stagePlaying {
			c.print(text)
		}
	}
}

// hasRoomForEvent keeps effects from filling a tick's message, which game logic may also write to.
func (l *level) hasRoomForEvent() bool { return l.events.Len() <= protocol.MaxMessage-21 }

func (l *level) startSound(e *world.Edict, name string, s protocol.Sound) {
	var ok bool
	if s.Index, ok = l.soundIndex(name); ok && l.hasRoomForEvent() {
		s.Entity, s.Origin = int(e.Number), e.V.Center()
		l.events.Sound(&s)
	}
}

func (l *level) soundIndex(name string) (index int, ok bool) {
	if index, _ = l.Sounds.Index(name); index == 0 {
		l.Console.Print("sound " + name + " was not precached\n")
	}
	return index, index != 0
}
