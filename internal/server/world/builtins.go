package world

import (
	"strings"

	"github.com/temblor-engine/temblor/internal/collide"
	"github.com/temblor-engine/temblor/internal/geom"
	"github.com/temblor-engine/temblor/internal/move"
	"github.com/temblor-engine/temblor/internal/move/route"
	"github.com/temblor-engine/temblor/internal/protocol"
	"github.com/temblor-engine/temblor/internal/vm"
	"github.com/temblor-engine/temblor/internal/vm/builtin"
)

// builtins are those that act on entities and space.
func (w *World) builtins() []vm.Builtin {
	same := func(m *vm.Machine) { m.ReturnWord(m.Word(0)) }
	return []vm.Builtin{
		{Name: "setorigin", Number: 2, Func: w.setOrigin},
		{Name: "setmodel", Number: 3, Func: w.setModel},
		{Name: "setsize", Number: 4, Func: func(m *vm.Machine) { w.resize(w.Arg(0), geom.Box{Min: m.Vector(1), Max: m.Vector(2)}) }},
		{Name: "error", Number: 10, Func: w.fatalError},
		{Name: "objerror", Number: 11, Func: w.entityError},
		{Name: "spawn", Number: 14, Func: func(m *vm.Machine) { m.ReturnWord(uint32(w.Spawn().Entity)) }},
		{Name: "remove", Number: 15, Func: func(*vm.Machine) { w.Remove(w.Arg(0)) }},
		{Name: "traceline", Number: 16, Func: w.traceLine},
		{Name: "checkclient", Number: 17, Func: w.checkClient},
		{Name: "find", Number: 18, Func: w.find},
		{Name: "precache_sound", Number: 19, Func: w.precacheSound},
		{Name: "precache_model", Number: 20, Func: w.precacheModel},
		{Name: "findradius", Number: 22, Func: w.findRadius},
		{Name: "coredump", Number: 28, Func: func(*vm.Machine) { w.PrintEdicts() }},
		{Name: "eprint", Number: 31, Func: func(*vm.Machine) { w.PrintEdict(w.Arg(0)) }},
		{Name: "walkmove", Number: 32, Func: w.walkMove},
		{Name: "droptofloor", Number: 34, Func: w.dropToFloor},
		{Name: "checkbottom", Number: 40, Func: func(m *vm.Machine) { m.ReturnBool(w.Mover.Supported(&w.Arg(0).Body)) }},
		{Name: "pointcontents", Number: 41, Func: func(m *vm.Machine) { m.ReturnFloat(float32(w.Space.Contents(m.Vector(0)))) }},
		{Name: "aim", Number: 44, Func: w.aim},
		{Name: "nextent", Number: 47, Func: w.nextEntity},
		{Name: "ChangeYaw", Number: 49, Func: func(*vm.Machine) { move.Turn(w.self().V) }},
		{Name: "movetogoal", Number: 67, Func: w.moveToGoal},
		{Name: "precache_file", Number: 68, Func: same}, // only ever a note to the compiler
		{Name: "precache_model2", Number: 75, Func: w.precacheModel},
		{Name: "precache_sound2", Number: 76, Func: w.precacheSound},
		{Name: "precache_file2", Number: 77, Func: same},
		{Name: "tracebox", Number: 90, Func: w.traceBox},
		{Name: "findfloat", Number: 98, Func: w.findFloat},
		{Name: "ex_walkpathtogoal", Func: w.walkPath},
	}
}

func message(m *vm.Machine) string { return strings.TrimSpace(string(builtin.AppendArgs(nil, m, 0))) }

func (w *World) fatalError(m *vm.Machine) {
	w.PrintEdict(w.self())
	m.Failf("%s", message(m))
}

// entityError gives up on self alone. The level goes on.
func (w *World) entityError(m *vm.Machine) {
	w.Console.Printf("%s: object error in %s: %s\n", progsName, m.FuncName(m.Running()), message(m))
	w.PrintEdict(w.self())
	w.Remove(w.self())
}

func (w *World) setOrigin(m *vm.Machine) {
	e := w.Arg(0)
	e.V.Origin = m.Vector(1)
	w.Link(e)
}

func (w *World) setModel(m *vm.Machine) {
	e, index := w.Arg(0), w.ModelIndex(vm.String(m.Word(1)))
	e.V.Model, e.V.ModelIndex = w.models[index].name, float32(index)
	w.resize(e, w.models[index].bounds)
}

func (w *World) resize(e *Edict, box geom.Box) {
	if box.Min[0] > box.Max[0] || box.Min[1] > box.Max[1] || box.Min[2] > box.Max[2] {
		w.VM.Failf("backwards mins/maxs for %s", w.describe(e))
	}
	e.V.Box, e.V.Size = box, box.Max.Sub(box.Min)
	w.Link(e)
}

// newName checks the argument of a precache builtin. It returns "" if the list has it already.
func (w *World) newName(list *Precache, limit int) string {
	m := w.VM
	name := m.Keep(vm.String(m.Word(0)))
	m.ReturnWord(m.Word(0))
	_, known := list.Index(name)
	switch {
	case !w.loading:
		m.Failf("%s is precached too late: only spawn functions may precache", name)
	case name == "" || name[0] <= ' ':
		m.Failf("cannot precache the name %q", name)
	case known:
		return ""
	case len(list.Names) == limit:
		m.Failf("no room to precache %s: the most is %d", name, limit-1)
	}
	return name
}

func (w *World) precacheSound(*vm.Machine) {
	if name := w.newName(&w.Sounds, protocol.MaxSounds); name != "" {
		w.Sounds.add(name)
	}
}

func (w *World) precacheModel(*vm.Machine) {
	if name := w.newName(&w.Models, protocol.MaxModels); name != "" {
		w.loadModel(name)
	}
}

func (w *World) loadModel(name string) {
	file, err := w.Library.Model(name)
	if err != nil {
		w.VM.Failf("precache_model: %v", err)
	}
	var shape *collide.Model
	if file.BSP != nil {
		shape = &collide.NewModels(file.BSP)[0]
	}
	w.addModel(name, file.Bounds, shape)
}

func (w *World) traceLine(m *vm.Machine) { w.trace(m, 1, &geom.Box{}) }

func (w *World) traceBox(m *vm.Machine) { w.trace(m, 3, &geom.Box{Min: m.Vector(1), Max: m.Vector(2)}) }

// trace sweeps a box from a builtin's first argument to argument end, which the filter and the mover follow.
func (w *World) trace(m *vm.Machine, end int, box *geom.Box) {
	var ends [2]geom.Vec3
	for i := range ends {
		if x, y, z := m.Components(i * end); move.IsFinite(x) && move.IsFinite(y) && move.IsFinite(z) {
			ends[i][0], ends[i][1], ends[i][2] = x, y, z
		}
	}
	var t collide.Trace
	w.Space.Sweep(&t, &ends[0], &ends[1], box, collide.Filter(m.Int(end+1)), &w.Arg(end+2).Body)
	g := m.G
	g.TraceAllSolid, g.TraceStartSolid = truth(t.AllSolid), truth(t.StartSolid)
	g.TraceInOpen, g.TraceInWater = truth(t.InOpen), truth(t.InWater)
	g.TraceFraction, g.TraceEndPos = t.Fraction, t.End
	g.TracePlaneNormal, g.TracePlaneDist = t.Plane.Normal, t.Plane.Dist
	if g.TraceEnt = 0; t.Hit != nil {
		g.TraceEnt = t.Hit.Entity
	}
}

func truth(b bool) float32 {
	if b {
		return 1
	}
	return 0
}

func (w *World) nextEntity(m *vm.Machine) {
	for _, e := range w.Edicts[m.Entity(0)+1:] {
		if !e.Free {
			m.ReturnWord(uint32(e.Entity))
			return
		}
	}
	m.ReturnEntity(0)
}

func (w *World) find(m *vm.Machine) {
	field, wanted := m.Word(1), m.Text(2)
	if field >= uint32(len(m.EntityWords(0))) {
		m.Failf("find: %d is not a field", field)
	}
	for _, e := range w.Edicts[m.Entity(0)+1:] {
		if e.Free {
			continue
		}
		// Most entities lack most fields, and need no lookup.
		if s := vm.String(w.Words(e)[field]); (s != 0 || wanted == "") && m.Lookup(s) == wanted {
			m.ReturnWord(uint32(e.Entity))
			return
		}
	}
	m.ReturnEntity(0)
}

// findFloat also serves to find by an entity field, so equal bits count as well as equal numbers.
func (w *World) findFloat(m *vm.Machine) {
	field := m.Word(1)
	if field >= uint32(len(m.EntityWords(0))) {
		m.Failf("findfloat: %d is not a field", field)
	}
	for _, e := range w.Edicts[m.Entity(0)+1:] {
		if words := w.Words(e); !e.Free && (words[field] == m.Word(2) || words.Float(int(field)) == m.Float(2)) {
			m.ReturnWord(uint32(e.Entity))
			return
		}
	}
	m.ReturnEntity(0)
}

// findRadius chains the solid entities whose middles are near a point, the last first.
func (w *World) findRadius(m *vm.Machine) {
	center, limit := m.Vector(0), m.Float(1)*m.Float(1)
	var chain vm.Entity
edicts:
	for _, e := range w.Edicts[1:] {
		if e.Free || e.V.Solid == vm.SolidNot {
			continue
		}
		var squared float32
		for axis := range 3 {
			d := float32(float64(center[axis]) - e.V.Middle(axis))
			if squared += float32(d * d); squared > limit {
				continue edicts
			}
		}
		e.V.Chain, chain = chain, e.Entity
	}
	m.ReturnWord(uint32(chain))
}

func (w *World) dropToFloor(m *vm.Machine) {
	e := w.self()
	v := e.V
	t := w.Space.Move(&e.Body, v.Origin, geom.Vec3{v.Origin[0], v.Origin[1], v.Origin[2] - 256})
	landed := t.Fraction != 1 && !t.AllSolid
	if landed {
		v.Origin = t.End
		w.Link(e)
		move.Land(v, &t)
	}
	m.ReturnBool(landed)
}

func (w *World) enemyOf(e *Edict) *vm.Fields {
	if e.V.Enemy == 0 {
		return nil
	}
	return w.Edict(e.V.Enemy).V
}

func (w *World) walkMove(m *vm.Machine) {
	e := w.self()
	m.ReturnBool(move.CanStep(e.V) && w.Mover.Step(&e.Body, w.enemyOf(e), m.Float(0), m.Float(1)))
}

func (w *World) moveToGoal(m *vm.Machine) {
	e := w.self()
	if !move.CanStep(e.V) {
		m.ReturnFloat(0)
		return
	}
	chase := move.Chase{Body: &e.Body, Goal: w.Edict(e.V.GoalEntity).V, Enemy: w.enemyOf(e), Distance: m.Float(0)}
	chase.Run(&w.Mover, &w.Settings.Random)
}

// walkPath is the re-release's walkpathtogoal. Its logic falls back on movetogoal unless the path is being followed.
func (w *World) walkPath(m *vm.Machine) {
	if w.routes == nil {
		w.routes = route.NewPlanner(&w.Mover)
	}
	m.ReturnFloat(float32(w.routes.Walk(&w.self().Body, m.Vector(1), m.Float(0))))
}
