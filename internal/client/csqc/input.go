package csqc

import (
	"slices"
	"strings"

	"github.com/temblor-engine/temblor/internal/client"
	"github.com/temblor-engine/temblor/internal/console"
	"github.com/temblor-engine/temblor/internal/platform"
	"github.com/temblor-engine/temblor/internal/vm"
)

// The first argument of CSQC_InputEvent.
const (
	inputKeyDown, inputKeyUp, inputMouseDelta, inputMouseAt = 0, 1, 2, 3
	inputFocus, inputAxis                                   = 5, 6
)

// maxCommands is the most that a program may register.
const maxCommands = 1024

// Input offers the program something that the player did, and reports whether it has taken it.
func (m *Module) Input(e platform.Event) (taken bool) {
	if m.running == nil || m.running.entry.inputEvent == 0 || m.Client.Phase != client.Playing {
		return false
	}
	tell := func(kind, a, b float32) bool {
		return m.ask(func(e *entryPoints) vm.Func { return e.inputEvent }, kind, a, b, 0)
	}
	// Releases are told to both, whoever has the keyboard, or a button would stay down for one of them.
	switch e.Kind {
	case platform.EventKeyUp:
		tell(inputKeyUp, float32(keyCode(e.Key)), 0)
		return false
	case platform.EventFocusGained, platform.EventFocusLost:
		tell(inputFocus, truth(e.Kind == platform.EventFocusGained), truth(e.Kind == platform.EventFocusGained))
		return false
	default:
	}
	if !m.UI.GameHasInput() {
		return false
	}
	switch e.Kind {
	case platform.EventKeyDown:
		if m.UI.IsWayOut(e.Key) {
			if e.Key == platform.KeyShift {
				tell(inputKeyDown, float32(keyCode(e.Key)), 0)
			}
			return false
		}
		return tell(inputKeyDown, float32(keyCode(e.Key)), 0)
	case platform.EventChar:
		return tell(inputKeyDown, 0, float32(e.Char))
	case platform.EventMouseMotion:
		return tell(inputMouseDelta, e.X, e.Y)
	case platform.EventPointer:
		return tell(inputMouseAt, e.X/m.running.scale(), e.Y/m.running.scale())
	case platform.EventPadStick: // the engine hears of these too, or a stick could be left leaning
		first := 3 * truth(e.Key == platform.PadRightThumb)
		tell(inputAxis, first, e.X)
		tell(inputAxis, first+1, e.Y)
	case platform.EventPadTrigger:
		tell(inputAxis, 2+3*truth(e.Key == platform.PadRightTrigger), e.X)
	default:
	}
	return false
}

// WantsCursor reports whether the program has asked for the pointer to be free.
func (m *Module) WantsCursor() bool { return m.running != nil && m.running.cursor }

// keyCode returns the number by which programs know a key, which is DarkPlaces' and FTEQW's, or 0.
func keyCode(key platform.Key) int {
	if key <= platform.KeyEnd {
		return int(key)
	}
	for _, run := range [...]struct {
		first int
		keys  []platform.Key
	}{
		{153, []platform.Key{
			platform.KeyPause, platform.KeypadNumLock, platform.KeyCapsLock, platform.KeyScrollLock, platform.KeypadInsert, platform.KeypadEnd,
			platform.KeypadDown, platform.KeypadPageDown, platform.KeypadLeft, platform.Keypad5, platform.KeypadRight, platform.KeypadHome,
			platform.KeypadUp, platform.KeypadPageUp, platform.KeypadDelete, platform.KeypadSlash, platform.KeypadStar, platform.KeypadMinus,
			platform.KeypadPlus, platform.KeypadEnter, platform.KeyNone, platform.KeyPrintScreen,
		}},
		{512, []platform.Key{platform.Mouse1, platform.Mouse2, platform.Mouse3, platform.WheelUp, platform.WheelDown, platform.Mouse4, platform.Mouse5}},
		{816, []platform.Key{
			platform.PadUp, platform.PadDown, platform.PadLeft, platform.PadRight, platform.PadStart, platform.PadBack,
			platform.PadLeftThumb, platform.PadRightThumb, platform.PadLeftShoulder, platform.PadRightShoulder,
			platform.PadA, platform.PadB, platform.PadX, platform.PadY, platform.PadLeftTrigger, platform.PadRightTrigger,
		}},
	} {
		if i := slices.Index(run.keys, key); i >= 0 {
			return run.first + i
		}
	}
	return 0
}

func keyOf(code int) platform.Key {
	for key := range platform.NumKeys {
		if keyCode(platform.Key(key)) == code {
			return platform.Key(key)
		}
	}
	return platform.KeyNone
}

func (p *program) inputBuiltins() []vm.Builtin {
	return []vm.Builtin{
		{Name: "keynumtostring", Number: 340, Func: func(m *vm.Machine) { p.returnText(keyOf(m.Int(0)).String()) }},
		{Name: "stringtokeynum", Number: 341, Func: func(m *vm.Machine) {
			m.ReturnFloat(-1)
			if key, ok := platform.ParseKey(m.Text(0)); ok {
				m.ReturnFloat(float32(keyCode(key)))
			}
		}},
		{Name: "getkeybind", Number: 342, Func: func(m *vm.Machine) { p.returnText(p.UI.Binding(keyOf(m.Int(0)))) }},
		{Name: "setcursormode", Number: 343, Func: func(m *vm.Machine) { p.cursor = m.Float(0) != 0 }},
		{Name: "registercommand", Number: 352, Func: p.registerCommand},
	}
}

// registerCommand has a command go to CSQC_ConsoleCommand. Of the engine's own, only a button
// can be taken, and only by a program that draws everything: it needs +showscores.
func (p *program) registerCommand(m *vm.Machine) {
	con, name := p.Console, m.Keep(vm.String(m.Word(0)))
	offer := func(a console.Args) bool {
		if p.running == p {
			p.setText(0, strings.TrimSpace(a.Word(0)+" "+a.Rest))
		}
		return p.running == p && p.ask(func(e *entryPoints) vm.Func { return e.consoleCommand })
	}
	switch command := con.Command(name); {
	case slices.Contains(p.commands, strings.ToLower(name)):
	case len(p.commands) == maxCommands:
		m.Failf("no room for the command %s: the most is %d", name, maxCommands)
	case con.Var(name) != nil || console.Tokenize(name).Word(0) != name || name == "":
		con.Debugf("%s cannot have a command called %q\n", p.name, name)
	case command == nil:
		con.AddCommand(name, "A command of the game's own.", func(a console.Args) { offer(a) })
		con.AllowGuests(name) // the mod's other half may send it
		p.commands, p.undo = append(p.commands, strings.ToLower(name)), append(p.undo, func() { con.RemoveCommand(name) })
	case p.composes && strings.ContainsAny(name[:1], "+-"):
		stock := command.Run
		command.Run = func(a console.Args) {
			if !offer(a) {
				stock(a)
			}
		}
		p.commands, p.undo = append(p.commands, strings.ToLower(name)), append(p.undo, func() { command.Run = stock })
	}
}
