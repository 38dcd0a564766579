// Package keys turns keys into commands.
//
// The game knows nothing of keys: each is bound to a line of console text. A
// line that starts with a plus is a button, such as +forward, and letting the
// key go sends the same line with a minus. Both carry the key's number, so that
// a button held by two keys stays down until both are up. Its counterpart in
// the C engine is the bindings of keys.c.
package keys

import (
	"fmt"
	"iter"
	"strings"

	"github.com/temblor-engine/temblor/internal/console"
	"github.com/temblor-engine/temblor/internal/platform"
)

// Stroke is the press of a key, with the modifiers that were held.
type Stroke struct {
	Key         platform.Key
	Ctrl, Shift bool
	Gamepad     bool // a button stood for the key
}

type binding struct {
	text           string
	press, release string // ready for the command buffer
}

// Binds is the command of each key.
type Binds struct {
	console *console.Console
	bound   [platform.NumKeys]binding
	types   [platform.NumKeys]platform.Key // what each has been seen to type
	loans   [platform.NumKeys]loan
	owed    [platform.NumKeys]string // the release of each key that is down, even if it has since been bound anew
	shifted bool                     // by +altmodifier

	writesUnbindAll *console.Var
}

// New registers the commands that bind keys.
func New(con *console.Console) *Binds {
	b := &Binds{console: con}
	b.writesUnbindAll = con.AddVar("cfg_unbindall", "1", console.Archive, "Begin the config with unbindall, so that a default bind which was removed stays away.")
	con.AddCommand("bind", "bind KEY [COMMANDS]: show or set what a key does.", b.bind).Complete = names
	con.AddCommand("unbind", "unbind KEY: make a key do nothing.", func(a console.Args) {
		if key, ok := b.keyArgument(a); ok {
			b.assign(key, "")
		}
	}).Complete = names
	con.AddCommand("unbindall", "Make every key do nothing.", func(console.Args) {
		for key := range b.all {
			b.assign(key, "")
		}
	})
	con.AddCommand(modifier, "Give a gamepad's other buttons their second binds, such as ABUTTON_ALT.", func(console.Args) { b.shifted = true })
	con.AddCommand("-altmodifier", "End +altmodifier.", func(console.Args) { b.shifted = false })
	con.AddCommand("bindlist", "List what the keys do.", func(console.Args) {
		count := 0
		for key, text := range b.all {
			con.Printf("   %s \"%s\"\n", key, text)
			count++
		}
		con.Printf("%d bindings\n", count)
	})
	return b
}

func names() (names []string) {
	for key := range platform.NumKeys {
		if name := platform.Key(key).String(); len(name) > 1 {
			names = append(names, name)
		}
	}
	return names
}

func (b *Binds) keyArgument(a console.Args) (platform.Key, bool) {
	key, ok := platform.ParseKey(a.Word(1))
	if a.Len() < 2 {
		b.console.Print(b.console.Command(a.Word(0)).Help + "\n")
	} else if !ok {
		b.console.Printf("\"%s\" isn't a valid key\n", a.Word(1))
	}
	return key, ok
}

func (b *Binds) bind(a console.Args) {
	key, ok := b.keyArgument(a)
	switch {
	case !ok:
	case a.Len() > 2:
		b.assign(key, a.Join(2))
	case b.Command(key) == "":
		b.console.Printf("\"%s\" is not bound\n", a.Word(1))
	default:
		b.console.Printf("\"%s\" = \"%s\"\n", a.Word(1), b.Command(key))
	}
}

func newBinding(key platform.Key, text string) binding {
	switch {
	case text == "":
		return binding{}
	case text[0] == '+':
		return binding{text, fmt.Sprintf("%s %d\n", text, key), fmt.Sprintf("-%s %d\n", text[1:], key)}
	}
	return binding{text: text, press: text + "\n"}
}

// Set binds a key. Empty text unbinds it.
func (b *Binds) Set(key platform.Key, text string) {
	b.bound[key], b.loans[key] = newBinding(key, text), loan{}
}

// Command returns what a key is bound to.
func (b *Binds) Command(key platform.Key) string { return b.bound[key].text }

// Keys yields the keys that are bound to a command.
func (b *Binds) Keys(command string) iter.Seq[platform.Key] {
	return func(yield func(platform.Key) bool) {
		for key, text := range b.all {
			if strings.EqualFold(strings.TrimSpace(text), command) && !yield(key) {
				return
			}
		}
	}
}

func (b *Binds) all(yield func(platform.Key, string) bool) {
	for key := range b.bound {
		if text := b.bound[key].text; text != "" && !yield(platform.Key(key), text) {
			return
		}
	}
}

// Press runs a key's command.
func (b *Binds) Press(key platform.Key) {
	if second := b.Modified(key); b.Command(second) != "" {
		b.run(key, b.bound[second])
	} else {
		b.run(key, b.bound[key])
	}
}

// PressAs is Press for a key that is to act as if it had another command.
func (b *Binds) PressAs(key platform.Key, text string) { b.run(key, newBinding(key, text)) }

func (b *Binds) run(key platform.Key, does binding) {
	b.console.Append(does.press)
	b.owed[key] = does.release
}

// Release lets go of the button that a key's last Press pushed, if any.
func (b *Binds) Release(key platform.Key) {
	b.console.Append(b.owed[key])
	b.owed[key] = ""
}

// AppendConfig adds to out the commands that restore the binds.
func (b *Binds) AppendConfig(out []byte) []byte {
	if b.writesUnbindAll.Bool() {
		out = append(out, "unbindall\n"...)
	}
	for key := range b.bound {
		if text := b.own(platform.Key(key)); text != "" {
			out = fmt.Appendf(out, "bind %s %s\n", console.Quote(platform.Key(key).String()), console.Quote(text))
		}
	}
	return out
}
