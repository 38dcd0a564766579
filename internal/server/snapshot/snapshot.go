// Package snapshot tells a client what it can see of a world.
//
// A client is sent only the entities in leaves that may be visible from its
// eye, and of each only how it differs from its baseline. If they do not all
// fit in a packet, the small, the distant and those behind it are left out.
// Its counterpart in the C engine is the middle of sv_main.c.
package snapshot

import (
	"math"
	"slices"

	"github.com/temblor-engine/temblor/internal/format/progs"
	"github.com/temblor-engine/temblor/internal/geom"
	"github.com/temblor-engine/temblor/internal/protocol"
	"github.com/temblor-engine/temblor/internal/protocol/delta"
	"github.com/temblor-engine/temblor/internal/server/world"
	"github.com/temblor-engine/temblor/internal/vm"
)

// maxUpdate is the size of the longest entity update.
const maxUpdate = 40

// Builder describes one world, in one dialect, to any number of clients.
type Builder struct {
	world   *world.World
	dialect protocol.Dialect
	// The offsets of optional fields. That of items2 is -1 if the program has none.
	alpha, scale, items2 int
	effects              int32 // the bits that mean to the program what they do to clients
	weaponAsBit          bool

	records   []record // by entity number
	sights    []sight  // by player
	surveyed  bool     // in this tick
	showings  []showing
	leaves    []int32
	ranked    []candidate
	sorted    []candidate
	sightings []delta.Sighting
}

// record is what is kept for an edict from one tick to the next.
type record struct {
	baseline protocol.EntityState
	placement
}

// showing is an entity with a model. Its leaves follow those of the one before, up to end.
type showing struct {
	number uint16
	end    int32
}

type candidate struct {
	number uint16
	rank   uint8
}

// New returns a builder for a world, which need not be populated yet.
func New(w *world.World, dialect protocol.Dialect) *Builder {
	offset := func(name string) int {
		if field, ok := w.VM.Field(name); ok {
			return field.Offset
		}
		return -1
	}
	defines := func(name string, value float32) bool {
		global, ok := w.VM.Global(name)
		return ok && global.Type == progs.Float && w.VM.GlobalWords().Float(global.Offset) == value
	}
	b := &Builder{
		world: w, dialect: dialect, effects: -1,
		alpha: offset("alpha"), scale: offset("scale"), items2: offset("items2"),
		weaponAsBit: w.Library.Files.IsMissionPack(),
	}
	for range w.Players {
		b.sights = append(b.sights, newSight(w.BSP))
	}
	// Older mods use the re-release's bits for other things.
	if !defines("EF_QUADLIGHT", protocol.EffectQuadLight) ||
		!defines("EF_PENTALIGHT", protocol.EffectPentaLight) && !defines("EF_PENTLIGHT", protocol.EffectPentaLight) {
		b.effects &^= protocol.EffectQuadLight | protocol.EffectPentaLight | protocol.EffectCandleLight
	}
	return b
}

func toInt(f float32) int { return int(geom.ToInt(f)) }

func (b *Builder) makeRoom() {
	if len(b.records) >= len(b.world.Edicts) {
		return
	}
	room := len(b.world.Edicts) + 256
	for len(b.records) < room {
		b.records = append(b.records, record{baseline: protocol.EntityState{Scale: protocol.ScaleOne}})
	}
	b.ranked, b.sorted = make([]candidate, room), make([]candidate, room)
	b.showings, b.leaves = slices.Grow(b.showings, room), slices.Grow(b.leaves, 8*room)
}

// restingState is an edict as a baseline or a static entity has it.
func (b *Builder) restingState(e *world.Edict) protocol.EntityState {
	v := e.V
	s := protocol.EntityState{
		Origin: v.Origin, Angles: v.Angles, Frame: uint16(toInt(v.Frame)), Skin: uint8(toInt(v.Skin)),
		Alpha: e.Alpha, Scale: protocol.ScaleOne,
	}
	if b.dialect.Version == protocol.RMQ {
		s.Scale = protocol.EncodeScale(b.world.Words(e).Float(b.scale))
	}
	return s
}

// Static writes an edict as scenery that a client keeps for the whole level.
func (b *Builder) Static(out *protocol.Writer, e *world.Edict) {
	s := b.restingState(e)
	s.Model, s.Colormap = uint16(b.world.ModelIndex(e.V.Model)), uint8(toInt(e.V.ColorMap))
	if s.Alpha != protocol.AlphaClear && (b.dialect.Extended() || s.Model|s.Frame <= 0xff) {
		out.Static(&s)
	}
}

// Baseline makes an edict's present state its baseline, and writes it. Edicts
// with no model have none, except for players. C: SV_CreateBaseline.
func (b *Builder) Baseline(out *protocol.Writer, e *world.Edict) {
	w, n := b.world, int(e.Number)
	if e.Free || n > w.Players && e.V.ModelIndex == 0 {
		return
	}
	s := b.restingState(e)
	if n >= 1 && n <= w.Players {
		model, _ := w.Models.Index("progs/player.mdl")
		s.Model, s.Colormap, s.Alpha, s.Scale = uint16(model), uint8(n), 0, protocol.ScaleOne
	} else {
		s.Model = uint16(w.ModelIndex(e.V.Model))
	}
	if !b.dialect.Extended() {
		if s.Alpha = 0; s.Model > 0xff {
			s.Model = 0
		}
		if s.Frame > 0xff {
			s.Frame = 0
		}
	}
	b.makeRoom()
	b.records[n].baseline = s
	out.Baseline(n, &s)
}

// Entities writes what a player can see, as far as out stays within limit, and
// reports whether that was all. If byRank, those that matter most go first.
// C: SV_WriteEntitiesToClient.
func (b *Builder) Entities(out *protocol.Writer, player *world.Edict, limit int, byRank bool) (complete bool) {
	seen := b.inSight(player)
	if byRank {
		seen = b.sort(seen)
	}
	for _, c := range seen {
		if out.Len()+maxUpdate > limit {
			return false
		}
		var u protocol.Update
		if b.describe(&u, b.world.Edicts[c.number]) {
			out.Update(&u, &b.records[c.number].baseline)
		}
	}
	return true
}

// inSight returns the player, and then what it may be able to see.
func (b *Builder) inSight(player *world.Edict) []candidate {
	if !b.surveyed {
		b.survey()
	}
	eye, sight := player.V.Eye(), &b.sights[player.Number-1]
	forward, _, _ := geom.Basis(player.V.ViewAngles)
	sight.lookFrom(eye)
	seen, first := append(b.ranked[:0], candidate{number: uint16(player.Number)}), int32(0)
	for _, s := range b.showings {
		if sight.sees(b.leaves[first:s.end]) && int32(s.number) != player.Number && (!player.TakesEntities || !b.world.Edicts[s.number].DescribesItself) {
			seen = append(seen, candidate{s.number, rank(&b.world.Edicts[s.number].V.AbsBox, &eye, &forward)})
		}
		first = s.end
	}
	return seen
}

// View is what one player may be able to see, until the builder is next used for that player.
type View struct {
	builder *Builder
	sight   *sight
}

// ViewOf returns a player's view.
func (b *Builder) ViewOf(player *world.Edict) View {
	b.makeRoom()
	sight := &b.sights[player.Number-1]
	sight.lookFrom(player.V.Eye())
	return View{b, sight}
}

// SeesEdict reports whether an entity may be in view, with a model or without.
func (v View) SeesEdict(e *world.Edict) bool {
	return v.sight.sees(v.builder.records[e.Number].of(v.sight.level, &e.V.AbsBox))
}

// SeesPoint reports whether a point, which may lie on a wall, may be in view.
func (v View) SeesPoint(at geom.Vec3) bool {
	var p placement
	slack := geom.Vec3{eyeSlack, eyeSlack, eyeSlack}
	return v.sight.sees(p.of(v.sight.level, &geom.Box{Min: at.Sub(slack), Max: at.Add(slack)}))
}

// survey lists what has a model, and where. Entities are large and far apart in
// memory, so that is done once a tick, and each client then reads two small arrays.
func (b *Builder) survey() {
	b.makeRoom()
	w := b.world
	b.showings, b.leaves, b.surveyed = b.showings[:0], b.leaves[:0], true
	for _, e := range w.Edicts[1:] {
		v := e.V
		if !e.Shown || v.ModelIndex == 0 || w.VM.Lookup(v.Model) == "" || !b.dialect.Extended() && toInt(v.ModelIndex)&0xff00 != 0 {
			continue
		}
		b.leaves = append(b.leaves, b.records[e.Number].of(w.BSP, &e.LinkedBox)...)
		b.showings = append(b.showings, showing{uint16(e.Number), int32(len(b.leaves))})
	}
}

// rank grows with a box's distance over its size, and is 128 or more behind the viewer.
func rank(box *geom.Box, eye, forward *geom.Vec3) uint8 {
	var distance, size, ahead float32
	for axis := range 3 {
		low, high := box.Min[axis], box.Max[axis]
		gap, width := geom.Clamp(eye[axis], low, high)-eye[axis], high-low
		distance, size = distance+float32(gap*gap), size+float32(width*width)
		if forward[axis] < 0 {
			high = low
		}
		ahead += float32((high - eye[axis]) * forward[axis])
	}
	r := uint8(geom.Clamp(float32(8*math.Sqrt(math.Sqrt(float64(distance/max(size, 1))))), 0, 255))
	if ahead < 0 {
		r |= 128
	}
	return r
}

// sort is a counting sort, which keeps equal ranks in order.
func (b *Builder) sort(list []candidate) []candidate {
	var next [256]uint16
	for _, c := range list {
		next[c.rank]++
	}
	var total uint16
	for rank, count := range next {
		next[rank], total = total, total+count
	}
	for _, c := range list {
		b.sorted[next[c.rank]] = c
		next[c.rank]++
	}
	return b.sorted[:len(list)]
}

// describe fills in u, and reports whether there is anything to see.
func (b *Builder) describe(u *protocol.Update, e *world.Edict) bool {
	v, words := e.V, b.world.Words(e)
	effects := geom.ToInt(v.Effects) & b.effects
	if e.Alpha = protocol.EncodeAlpha(words.Float(b.alpha)); e.Alpha == protocol.AlphaClear && effects == 0 {
		return false
	}
	*u = protocol.Update{
		Entity: int(e.Number), Step: v.MoveType == vm.MoveStep, HasInterval: e.OddInterval,
		EntityState: protocol.EntityState{
			Origin: v.Origin, Angles: v.Angles, Model: uint16(toInt(v.ModelIndex)), Frame: uint16(toInt(v.Frame)),
			Colormap: uint8(toInt(v.ColorMap)), Skin: uint8(toInt(v.Skin)), Effects: uint8(effects),
			Alpha: e.Alpha, Scale: protocol.EncodeScale(words.Float(b.scale)),
		},
	}
	if e.OddInterval {
		left := float64((float64(v.NextThink) - b.world.Time()) * 255)
		u.ThinkInterval = uint8(geom.ToInt(left + math.Copysign(0.5, left)))
	}
	return true
}

// EndFrame ends the muzzle flashes, once every client has been told of them.
func (b *Builder) EndFrame() {
	b.surveyed = false
	for _, e := range b.world.Edicts[1:] {
		if v := e.V; math.Float32bits(v.Effects) != 0 {
			v.Effects = float32(geom.ToInt(v.Effects) &^ protocol.EffectMuzzleFlash)
		}
	}
}
