package csqc

import (
	"strings"

	"github.com/temblor-engine/temblor/internal/asset"
	"github.com/temblor-engine/temblor/internal/client"
	"github.com/temblor-engine/temblor/internal/collide"
	"github.com/temblor-engine/temblor/internal/format/progs"
	"github.com/temblor-engine/temblor/internal/geom"
	"github.com/temblor-engine/temblor/internal/protocol"
	"github.com/temblor-engine/temblor/internal/vm"
	"github.com/temblor-engine/temblor/internal/vm/builtin"
)

// An entity is the program's own. Those that stand for one of the server's have its number in entnum.
type entity struct {
	number int
	words  vm.Words
	free   bool
	prop   client.Prop
	body   *collide.Body // a copy of its fields as they were last linked; nil until it is solid or moved

	serverNumber int
	life         uint8
}

// population is a program's entities and models.
type population struct {
	entities []*entity
	freed    []freed // oldest first
	sent     map[int]*entity
	// ownModels are those that the server has not precached. Their indices count down from -1.
	ownModels []*asset.Look
	indices   map[string]int
}

type freed struct {
	*entity
	at float64
}

type fieldSlots struct {
	origin, angles, velocity, mins, maxs, size, absMin, absMax, viewOffset, moveDir builtin.Slot
	model, modelIndex, frame, skin, effects, colormap, alpha, scale                 builtin.Slot
	solid, moveType, flags, gravity, waterLevel, waterType, teleportTime, owner     builtin.Slot
	entNum, drawMask, renderFlags, predraw, think, nextThink                        builtin.Slot
}

func (p *program) findFields() {
	of := func(t progs.Type) func(string) builtin.Slot {
		return func(name string) builtin.Slot { return builtin.FieldSlot(p.vm, name, t) }
	}
	number, vector, function := of(progs.Float), of(progs.Vector), of(progs.Func)
	p.f = fieldSlots{
		origin: vector("origin"), angles: vector("angles"), velocity: vector("velocity"), mins: vector("mins"), maxs: vector("maxs"),
		size: vector("size"), absMin: vector("absmin"), absMax: vector("absmax"), viewOffset: vector("view_ofs"), moveDir: vector("movedir"),
		model: of(progs.String)("model"), modelIndex: number("modelindex"), frame: number("frame"), skin: number("skin"),
		effects: number("effects"), colormap: number("colormap"), alpha: number("alpha"), scale: number("scale"),
		solid: number("solid"), moveType: number("movetype"), flags: number("flags"), gravity: number("gravity"),
		waterLevel: number("waterlevel"), waterType: number("watertype"), teleportTime: number("teleport_time"), owner: of(progs.Entity)("owner"),
		entNum: number("entnum"), drawMask: number("drawmask"), renderFlags: number("renderflags"),
		predraw: function("predraw"), think: function("think"), nextThink: number("nextthink"),
	}
}

func (p *program) makeWorld() {
	world := &entity{words: p.vm.EntityWords(0)}
	p.entities, p.sent, p.indices = []*entity{world}, map[int]*entity{}, map[string]int{}
	for index, look := range p.Client.Assets().Looks {
		if look != nil {
			p.indices[p.Client.ModelName(index)] = index
		}
	}
	p.f.solid.SetFloat(world.words, vm.SolidBSP)
	p.dress(world, 1)
	builtin.FieldSlot(p.vm, "message", progs.String).SetWord(world.words, uint32(p.vm.Intern(p.Client.LevelName)))
}

func (p *program) entityBuiltins() []vm.Builtin {
	return []vm.Builtin{
		{Name: "setorigin", Number: 2, Func: func(m *vm.Machine) {
			p.f.origin.SetVector(p.arg(0).words, m.Vector(1))
			p.link(p.arg(0))
		}},
		{Name: "setmodel", Number: 3, Func: func(m *vm.Machine) { p.dress(p.arg(0), p.modelIndex(m.Text(1))) }},
		{Name: "setsize", Number: 4, Func: func(m *vm.Machine) { p.resize(p.arg(0), geom.Box{Min: m.Vector(1), Max: m.Vector(2)}) }},
		{Name: "objerror", Number: 11, Func: func(m *vm.Machine) { m.Failf("%s", strings.TrimSpace(p.joinArguments())) }},
		{Name: "spawn", Number: 14, Func: func(m *vm.Machine) { m.ReturnEntity(p.spawn().number) }},
		{Name: "remove", Number: 15, Func: func(*vm.Machine) { p.remove(p.arg(0)) }},
		{Name: "find", Number: 18, Func: func(m *vm.Machine) {
			p.find(func(words vm.Words, field int) bool { return m.Lookup(vm.String(words[field])) == m.Text(2) })
		}},
		{Name: "precache_model", Number: 20, Func: func(m *vm.Machine) {
			p.modelIndex(m.Text(0))
			m.ReturnWord(m.Word(0))
		}},
		{Name: "nextent", Number: 47, Func: func(m *vm.Machine) { m.ReturnEntity(p.next(m.Entity(0), func(*entity) bool { return true })) }},
		{Name: "findfloat", Number: 98, Func: func(m *vm.Machine) {
			p.find(func(words vm.Words, field int) bool {
				return words[field] == m.Word(2) || words.Float(field) == m.Float(2)
			})
		}},
		{Name: "getmodelindex", Number: 200, Func: func(m *vm.Machine) { m.ReturnFloat(float32(p.modelIndex(m.Text(0)))) }},
		{Name: "setmodelindex", Number: 333, Func: func(m *vm.Machine) { p.dress(p.arg(0), m.Int(1)) }},
		{Name: "wasfreed", Number: 353, Func: func(m *vm.Machine) { m.ReturnBool(p.arg(0).free) }},
	}
}

func (p *program) arg(i int) *entity { return p.entities[p.vm.Entity(i)] }

// callAs runs a function with self set, and leaves self as it was.
func (p *program) callAs(e *entity, fn vm.Func, args ...float32) bool {
	self := p.g.self.Word(p.globals)
	p.g.self.SetWord(p.globals, uint32(p.vm.EntityAt(e.number)))
	result := p.call(fn, args...)
	p.g.self.SetWord(p.globals, self)
	return result
}

func (p *program) spawn() *entity {
	const rest = 0.5 // seconds, for which wasfreed can be trusted
	full := len(p.entities) == p.vm.MaxEntities()
	if len(p.freed) > 0 && (full || p.now-p.freed[0].at > rest) {
		e := p.freed[0].entity
		*e, p.freed = entity{number: e.number, words: e.words, body: e.body}, p.freed[1:]
		clear(e.words)
		return e
	} else if full {
		p.vm.Failf("more than %d entities, the limit that max_edicts sets", len(p.entities))
	}
	number := len(p.entities)
	p.vm.SetNumEntities(number + 1)
	p.entities = append(p.entities, &entity{number: number, words: p.vm.EntityWords(number)})
	return p.entities[number]
}

func (p *program) remove(e *entity) {
	if e.free || e.number == 0 {
		return
	}
	if p.sent[e.serverNumber] == e {
		delete(p.sent, e.serverNumber)
	}
	e.free, p.freed = true, append(p.freed, freed{e, p.now})
	p.link(e)
}

// next returns the number of the first entity after one that is wanted, or 0.
func (p *program) next(after int, wanted func(*entity) bool) int {
	for _, e := range p.entities[after+1:] {
		if !e.free && wanted(e) {
			return e.number
		}
	}
	return 0
}

func (p *program) find(matches func(words vm.Words, field int) bool) {
	m := p.vm
	field := m.Word(1)
	if field >= uint32(len(m.EntityWords(0))) {
		m.Failf("find: %d is not a field", field)
	}
	m.ReturnEntity(p.next(m.Entity(0), func(e *entity) bool { return matches(e.words, int(field)) }))
}

// think runs the think functions that are due. Nothing else moves a program's entities.
func (p *program) think() {
	now := float32(p.Client.Time)
	for _, e := range p.entities[1:] {
		if due := p.f.nextThink.Float(e.words); !e.free && due > 0 && due <= now {
			p.f.nextThink.SetFloat(e.words, 0)
			p.callAs(e, vm.Func(p.f.think.Word(e.words)))
		}
	}
}

// modelIndex loads a model if need be. One that is missing gets a warning, and shows nothing.
func (p *program) modelIndex(name string) int {
	index, known := p.indices[name]
	if !known && name != "" {
		if len(p.ownModels) == protocol.MaxModels {
			p.vm.Failf("no room for the model %s: the most is %d", name, protocol.MaxModels)
		}
		name = strings.Clone(name)
		p.ownModels = append(p.ownModels, p.Client.Assets().Extra(name))
		index = -len(p.ownModels)
		p.indices[name] = index
	}
	return index
}

// look returns a model by its index, or nil.
func (p *program) look(index int) *asset.Look {
	switch looks := p.Client.Assets().Looks; {
	case index >= 0 && index < len(looks):
		return looks[index]
	case index < 0 && -index <= len(p.ownModels):
		return p.ownModels[-index-1]
	}
	return nil
}

func (p *program) dress(e *entity, index int) {
	name, bounds := "", geom.Box{}
	if look := p.look(index); look != nil {
		if name, bounds = look.Name, look.Bounds; index > 0 {
			name = p.Client.ModelName(index)
		}
	}
	p.f.model.SetWord(e.words, uint32(p.vm.Intern(name)))
	p.f.modelIndex.SetFloat(e.words, float32(index))
	p.resize(e, bounds)
}

func (p *program) resize(e *entity, box geom.Box) {
	p.f.mins.SetVector(e.words, box.Min)
	p.f.maxs.SetVector(e.words, box.Max)
	p.f.size.SetVector(e.words, box.Max.Sub(box.Min))
	p.link(e)
}
