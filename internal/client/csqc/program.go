package csqc

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"slices"

	"github.com/temblor-engine/temblor/internal/format/progs"
	"github.com/temblor-engine/temblor/internal/format/srcmap"
	"github.com/temblor-engine/temblor/internal/geom"
	"github.com/temblor-engine/temblor/internal/protocol"
	"github.com/temblor-engine/temblor/internal/ui/screen"
	"github.com/temblor-engine/temblor/internal/vm"
	"github.com/temblor-engine/temblor/internal/vm/builtin"
)

const (
	fileName = "csprogs.dat"
	tick     = protocol.TickSeconds
	// The checksums of the system definitions that FTEQW and DarkPlaces publish for clients.
	fteCRC, darkPlacesCRC = 22390, 52195
	// engineVersion is given to CSQC_Init, in Ironwail's form: 10000 major + 100 minor + patch.
	engineVersion = 100
)

// program is a loaded csprogs.dat and all that it has made.
type program struct {
	*Module
	name    string
	vm      *vm.Machine
	globals vm.Words
	screen  *screen.Screen
	entry   entryPoints
	g       globalSlots
	f       fieldSlots
	inputs  builtin.Inputs
	// composes says that CSQC_UpdateView draws everything.
	composes bool

	random   builtin.Random
	text     []byte
	undo     []func()
	welcomed bool // CSQC_WorldLoaded has run

	painter
	roster
	population
	physics
	scene    scene
	message  *protocol.Reader // that is being read, or nil
	update   protocol.Reader
	request  protocol.Writer
	cursor   bool
	commands []string
}

type entryPoints struct {
	init, worldLoaded, shutdown, drawHUD, drawScores, updateView vm.Func
	consoleCommand, inputEvent, inputFrame                       vm.Func
	parseEvent, parseDamage, parseCenterPrint                    vm.Func
	entUpdate, entRemove                                         vm.Func
}

type globalSlots struct {
	self, time, frameTime, realTime, realFrameTime, serverTime builtin.Slot
	intermission, intermissionTime, slot, entity               builtin.Slot
	confirmedMove, pendingMove, viewAngles                     builtin.Slot
	forward, right, up                                         builtin.Slot
}

// load returns nil if the game has no program.
func load(m *Module) (*program, error) {
	file, err := m.Library.Files.Read(fileName)
	name := fileName
	if errors.Is(err, fs.ErrNotExist) { // a mod may have put both halves in one file
		name = "progs.dat"
		if file, err = m.Library.Files.Read(name); err != nil || !bytes.Contains(file.Data, []byte("\x00CSQC_DrawHud\x00")) {
			return nil, nil // what is wrong with that file is the server's to say
		}
	} else if err != nil {
		return nil, err
	}
	code, err := progs.Decode(name, file.Data)
	if err != nil {
		return nil, err
	}
	if err := checkLayout(code); err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	opts := vm.Options{MaxEntities: vm.MaxEntities / 2}
	if limit := m.Console.Var("max_edicts"); limit != nil {
		opts.MaxEntities = geom.Clamp(limit.Int(), 256, vm.MaxEntities)
	}
	if side, err := m.Library.Files.Read(name + srcmap.Suffix); err == nil {
		opts.Source, _ = srcmap.Decode(side.Name, side.Data, file.Data) // a stale one only costs a trace its lines
	}
	machine, err := vm.New(name, code, opts)
	if err != nil {
		return nil, err
	}
	p := &program{Module: m, name: name, vm: machine, globals: machine.GlobalWords(), screen: m.UI.Screen(), inputs: builtin.NewInputs(machine)}
	if p.findEntryPoints(); p.entry == (entryPoints{}) {
		if name != fileName {
			return nil, nil
		}
		return nil, fmt.Errorf("%s: has no CSQC_DrawHud, CSQC_UpdateView or other function for the engine to call", name)
	}
	p.findGlobals()
	p.findFields()
	p.random.Seed(uint64(m.now * 1000))
	machine.Bind(slices.Concat(builtin.Standard(builtin.Env{Console: m.Console, Random: &p.random}), p.generalBuiltins(), p.drawingBuiltins(),
		p.statusBuiltins(), p.inputBuiltins(), p.entityBuiltins(), p.messageBuiltins(), p.sceneBuiltins(), p.physicsBuiltins())...)
	p.undo = append(p.undo, builtin.FollowAutocvars(machine, m.Console))
	return p, nil
}

func checkLayout(code *progs.File) error {
	switch code.HeaderCRC {
	case progs.HeaderCRC:
		return nil
	case fteCRC, darkPlacesCRC:
		// The one statement that does not name its fields.
		if slices.ContainsFunc(code.Statements, func(s progs.Statement) bool { return s.Op == progs.OpState }) {
			return fmt.Errorf("has frame functions, which need the server's system definitions (checksum %d)", progs.HeaderCRC)
		}
		return nil
	}
	return fmt.Errorf("was compiled for another engine: its system definitions have checksum %d, not %d or %d", code.HeaderCRC, progs.HeaderCRC, fteCRC)
}

func (p *program) findEntryPoints() {
	find := func(name string) vm.Func { return builtin.Entry(p.vm, "CSQC_"+name) }
	e := entryPoints{
		init: find("Init"), worldLoaded: find("WorldLoaded"), shutdown: find("Shutdown"),
		drawHUD: find("DrawHud"), drawScores: find("DrawScores"), updateView: find("UpdateView"),
		consoleCommand: find("ConsoleCommand"), inputEvent: find("InputEvent"), inputFrame: find("Input_Frame"),
		parseEvent: find("Parse_Event"), parseDamage: find("Parse_Damage"), parseCenterPrint: find("Parse_CenterPrint"),
		entUpdate: find("Ent_Update"), entRemove: find("Ent_Remove"),
	}
	// A HUD that also has a view for DarkPlaces, as Arcane Dimensions' does, must look as it does in Ironwail.
	p.entry, p.composes = e, e.updateView != 0 && (e.drawHUD == 0 || e.entUpdate != 0)
	if !p.composes { // only a view can show entities, and without them the server sends ordinary ones
		p.entry.entUpdate = 0
	}
}

func (p *program) global(name string, t progs.Type) builtin.Slot {
	return builtin.GlobalSlot(p.vm, name, t)
}

func (p *program) findGlobals() {
	number := func(name string) builtin.Slot { return p.global(name, progs.Float) }
	vector := func(name string) builtin.Slot { return p.global(name, progs.Vector) }
	p.g = globalSlots{
		self: p.global("self", progs.Entity), time: number("time"), frameTime: number("frametime"),
		realTime: number("cltime"), realFrameTime: number("clframetime"), serverTime: number("servertime"),
		intermission: number("intermission"), intermissionTime: number("intermission_time"),
		slot: number("player_localnum"), entity: number("player_localentnum"),
		confirmedMove: number("servercommandframe"), pendingMove: number("clientcommandframe"), viewAngles: vector("view_angles"),
		forward: vector("v_forward"), right: vector("v_right"), up: vector("v_up"),
	}
}

func truth(b bool) float32 {
	if b {
		return 1
	}
	return 0
}

// start describes the level, and calls CSQC_Init.
func (p *program) start() {
	c, g := p.Client, p.globals
	p.global("mapname", progs.String).SetWord(g, uint32(p.vm.Intern(c.MapName)))
	p.global("maxclients", progs.Float).SetFloat(g, float32(len(c.Players)))
	p.global("deathmatch", progs.Float).SetFloat(g, truth(c.Deathmatch))
	p.global("coop", progs.Float).SetFloat(g, truth(!c.Deathmatch && len(c.Players) > 1))
	p.global("numclientseats", progs.Float).SetFloat(g, 1)
	p.makeWorld()
	p.setText(1, "Temblor")
	g.SetFloat(parm(2), engineVersion)
	p.call(p.entry.init, truth(p.composes))
}

// tellTime brings the globals up to date that change as the game goes on.
func (p *program) tellTime() {
	c, g, s := p.Client, p.globals, &p.g
	s.time.SetFloat(g, float32(c.Time))
	s.serverTime.SetFloat(g, float32(c.ServerTime()))
	s.realTime.SetFloat(g, float32(p.now))
	s.frameTime.SetFloat(g, float32(p.frameSeconds))
	s.realFrameTime.SetFloat(g, float32(p.frameSeconds))
	s.intermission.SetFloat(g, float32(c.Intermission))
	s.intermissionTime.SetFloat(g, float32(c.CompletedTime))
	if c.ViewEntity >= 1 && c.ViewEntity <= len(c.Players) { // a camera is nobody
		s.slot.SetFloat(g, float32(c.ViewEntity-1))
	}
	s.entity.SetFloat(g, float32(c.ViewEntity))
	confirmed, pending := c.Moves()
	s.confirmedMove.SetFloat(g, float32(confirmed))
	s.pendingMove.SetFloat(g, float32(pending))
	s.viewAngles.SetVector(g, c.Controls.Angles)
}

func (p *program) beginFrame() {
	if !p.welcomed {
		p.welcomed = true
		p.call(p.entry.worldLoaded)
	}
	p.rank()
	p.think()
}

// call runs a function, if it is not 0, with its first arguments. It reports whether the result is true.
func (p *program) call(fn vm.Func, args ...float32) bool {
	if fn == 0 {
		return false
	}
	for i, arg := range args {
		p.globals.SetFloat(parm(i), arg)
	}
	p.globals[progs.OffsetReturn] = 0
	p.vm.Call(fn)
	return p.globals.Float(progs.OffsetReturn) != 0
}

func (p *program) setText(argument int, text string) {
	p.text = append(p.text[:0], text...)
	p.globals[parm(argument)] = uint32(p.vm.Temp(p.text))
}

func (p *program) returnText(text string) {
	p.text = append(p.text[:0], text...)
	p.vm.ReturnText(p.text)
}

func (p *program) joinArguments() string { return string(builtin.AppendArgs(p.text[:0], p.vm, 0)) }

func (p *program) close() {
	for _, undo := range slices.Backward(p.undo) {
		undo()
	}
	p.undo = nil
}

// generalBuiltins include those of the standard ones that assume the server's globals, or its trust.
func (p *program) generalBuiltins() []vm.Builtin {
	setBasis := func(forward, right, up geom.Vec3) {
		p.g.forward.SetVector(p.globals, forward)
		p.g.right.SetVector(p.globals, right)
		p.g.up.SetVector(p.globals, up)
	}
	return []vm.Builtin{
		{Name: "makevectors", Number: 1, Func: func(m *vm.Machine) { setBasis(geom.Basis(m.Vector(0))) }},
		{Name: "vectorvectors", Number: 432, Func: func(m *vm.Machine) { setBasis(builtin.BasisAlong(m.Vector(0))) }},
		{Name: "localcmd", Number: 46, Func: func(*vm.Machine) { p.Client.Obey(p.joinArguments()) }},
		{Name: "cprint", Number: 338, Func: func(*vm.Machine) { p.Client.ShowCentered(p.joinArguments()) }},
		{Name: "isdemo", Number: 349, Func: func(m *vm.Machine) { m.ReturnBool(p.Client.Demo) }},
		{Name: "isserver", Number: 350, Func: func(m *vm.Machine) { m.ReturnBool(p.Client.IsLocal()) }},
	}
}
