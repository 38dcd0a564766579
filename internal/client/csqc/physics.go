package csqc

import (
	"github.com/temblor-engine/temblor/internal/collide"
	"github.com/temblor-engine/temblor/internal/format/progs"
	"github.com/temblor-engine/temblor/internal/geom"
	"github.com/temblor-engine/temblor/internal/move"
	"github.com/temblor-engine/temblor/internal/protocol"
	"github.com/temblor-engine/temblor/internal/vm"
	"github.com/temblor-engine/temblor/internal/vm/builtin"
)

// physics lets a program predict, with the server's own code for collision and movement.
type physics struct {
	mover move.Mover
	trace struct {
		allSolid, startSolid, inOpen, inWater, fraction, end, normal, distance, entity, serverNumber builtin.Slot
	}
}

func (p *program) physicsBuiltins() []vm.Builtin {
	number := func(name string) builtin.Slot { return p.global("trace_"+name, progs.Float) }
	t := &p.trace
	t.allSolid, t.startSolid, t.inOpen, t.inWater = number("allsolid"), number("startsolid"), number("inopen"), number("inwater")
	t.fraction, t.distance, t.serverNumber = number("fraction"), number("plane_dist"), number("networkentity")
	t.end, t.normal, t.entity = p.global("trace_endpos", progs.Vector), p.global("trace_plane_normal", progs.Vector), p.global("trace_ent", progs.Entity)
	return []vm.Builtin{
		{Name: "traceline", Number: 16, Func: func(m *vm.Machine) { p.sweep(m, 1, geom.Box{}) }},
		{Name: "pointcontents", Number: 41, Func: func(m *vm.Machine) { m.ReturnFloat(float32(p.space().Contents(m.Vector(0)))) }},
		{Name: "tracebox", Number: 90, Func: func(m *vm.Machine) { p.sweep(m, 3, geom.Box{Min: m.Vector(1), Max: m.Vector(2)}) }},
		{Name: "getinputstate", Number: 345, Func: p.recallMove},
		{Name: "runstandardplayerphysics", Number: 347, Func: p.playMove},
	}
}

func (p *program) space() *collide.Space { return p.Client.Obstacles().Space }

func finite(v geom.Vec3) geom.Vec3 {
	if move.IsFinite(v[0]) && move.IsFinite(v[1]) && move.IsFinite(v[2]) {
		return v
	}
	return geom.Vec3{}
}

// bodyOf copies an entity's fields to where collision reads them, since a program may lay them out as it likes.
func (p *program) bodyOf(e *entity) *collide.Body {
	if e.body == nil {
		e.body = &collide.Body{V: new(vm.Fields), Number: int32(e.number), Entity: p.vm.EntityAt(e.number)}
	}
	f, words, v := &p.f, e.words, e.body.V
	v.Origin, v.Box = finite(f.origin.Vector(words)), geom.Box{Min: finite(f.mins.Vector(words)), Max: finite(f.maxs.Vector(words))}
	v.Size, v.Owner, v.Flags = v.Box.Max.Sub(v.Box.Min), vm.Entity(f.owner.Word(words)), f.flags.Float(words)
	v.Solid, v.MoveType, v.ModelIndex = f.solid.Float(words), f.moveType.Float(words), f.modelIndex.Float(words)
	if v.Solid == vm.SolidBSP {
		v.MoveType = vm.MovePush
	}
	return e.body
}

// link follows each change of an entity's place, size or solidity.
func (p *program) link(e *entity) {
	f, words := &p.f, e.words
	origin := f.origin.Vector(words)
	f.absMin.SetVector(words, origin.Add(f.mins.Vector(words)))
	f.absMax.SetVector(words, origin.Add(f.maxs.Vector(words)))
	if e.number != 0 && !e.free && f.solid.Float(words) > vm.SolidTrigger {
		p.space().Link(p.bodyOf(e))
	} else if e.body != nil {
		p.space().Unlink(e.body)
	}
}

// sweep moves a box from a builtin's first argument to argument end, which the filter and the mover follow.
func (p *program) sweep(m *vm.Machine, end int, box geom.Box) {
	var t collide.Trace
	var mover *collide.Body
	if e := p.arg(end + 2); e.number != 0 {
		mover = p.bodyOf(e)
	}
	from, to := finite(m.Vector(0)), finite(m.Vector(end))
	p.space().Sweep(&t, &from, &to, &box, collide.Filter(m.Int(end+1)), mover)
	g, out := p.globals, &p.trace
	out.allSolid.SetFloat(g, truth(t.AllSolid))
	out.startSolid.SetFloat(g, truth(t.StartSolid))
	out.inOpen.SetFloat(g, truth(t.InOpen))
	out.inWater.SetFloat(g, truth(t.InWater))
	out.fraction.SetFloat(g, t.Fraction)
	out.end.SetVector(g, t.End)
	out.normal.SetVector(g, t.Plane.Normal)
	out.distance.SetFloat(g, t.Plane.Dist)
	var hit vm.Entity
	if t.Hit != nil {
		hit = t.Hit.Entity
	}
	out.entity.SetWord(g, uint32(max(hit, 0))) // one that the server describes in the ordinary way counts as the world
	out.serverNumber.SetFloat(g, float32(max(-hit, 0)))
}

func (p *program) recallMove(m *vm.Machine) {
	recalled, part, ok := p.Client.MoveAt(m.Int(0))
	if m.ReturnBool(ok); ok {
		p.inputs.Set(&recalled, float64(part)*tick, m.Int(0))
	}
}

// playMove runs the move in the input globals, as the server would for a player of the stock game.
func (p *program) playMove(*vm.Machine) {
	e, f := p.arg(0), &p.f
	given, seconds := p.inputs.Get()
	if seconds == 0 || e.number == 0 {
		return
	}
	b, words := p.bodyOf(e), e.words
	v := b.V
	v.Velocity, v.Angles, v.ViewAngles = f.velocity.Vector(words), finite(f.angles.Vector(words)), finite(given.Angles)
	v.OldOrigin, v.ViewOffset, v.MoveDir, v.Health = v.Origin, f.viewOffset.Vector(words), f.moveDir.Vector(words), 1
	v.WaterLevel, v.WaterType, v.TeleportTime = f.waterLevel.Float(words), f.waterType.Float(words), f.teleportTime.Float(words)

	p.mover = p.Client.Obstacles().Mover()
	p.mover.Rules, p.mover.Time, p.mover.Interval = p.Client.Rules(), p.Client.ServerTime(), seconds
	p.mover.Play(b, move.Wish{Forward: given.Forward, Side: given.Side, Up: given.Up}, given.Buttons&protocol.ButtonJump != 0, f.gravity.Float(words))

	f.origin.SetVector(words, v.Origin)
	f.velocity.SetVector(words, v.Velocity)
	f.angles.SetVector(words, v.Angles)
	f.moveDir.SetVector(words, v.MoveDir)
	f.flags.SetFloat(words, v.Flags)
	f.waterLevel.SetFloat(words, v.WaterLevel)
	f.waterType.SetFloat(words, v.WaterType)
	f.teleportTime.SetFloat(words, v.TeleportTime)
	p.link(e)
}
