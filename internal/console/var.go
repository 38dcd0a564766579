package console

import (
	"fmt"
	"slices"
	"strings"

	"github.com/temblor-engine/temblor/internal/geom"
)

// Flags say how a variable is treated.
type Flags uint8

// The flags.
const (
	Archive    Flags = 1 << iota // kept in the player's config
	ReadOnly                     // commands cannot change it
	Notify                       // the server tells players when it changes
	ServerInfo                   // one of the rules that a server browser may ask for
	Secret                       // a password: never printed, and closed to guests
	Made                         // by the set or seta command
)

// Var is a named setting, a "cvar". Its value is text, which is also read as a number.
type Var struct {
	Name, Help, Default string
	Flags               Flags
	text                string
	value               float32
	watchers            []*func()
	console             *Console // nil for one that stands alone
	ownership
}

// AddVar makes a variable. To use a name twice is a programming error: a part
// that shares another's variable finds it with Var.
func (c *Console) AddVar(name, value string, flags Flags, help string) *Var {
	if c.Command(name) != nil || c.Var(name) != nil {
		panic("console: " + name + " is already defined")
	}
	v := &Var{Name: name, Help: help, Default: value, Flags: flags, text: value, value: ParseFloat(value), console: c}
	c.vars[fold(name)] = v
	return v
}

// Var returns the variable of that name, or nil.
func (c *Console) Var(name string) *Var { return c.vars[fold(name)] }

// Vars returns all the variables, by name.
func (c *Console) Vars() []*Var { return sortedValues(c.vars) }

func (v *Var) String() string { return v.text }

// Float returns the value as a number.
func (v *Var) Float() float32 { return v.value }

// Int returns the value as a whole number.
func (v *Var) Int() int { return int(geom.ToInt(v.value)) }

// Bool reports whether the value is not 0.
func (v *Var) Bool() bool { return v.value != 0 }

// Set changes the value, even of a read-only variable, and tells the watchers if it differs.
func (v *Var) Set(text string) {
	if text != v.text && (v.console == nil || v.console.admit(v)) {
		v.change(text)
	}
}

func (v *Var) change(text string) {
	if text == v.text {
		return
	}
	v.text, v.value = text, ParseFloat(text)
	for _, watcher := range slices.Clone(v.watchers) {
		(*watcher)()
	}
}

// SetFloat sets the value to a number.
func (v *Var) SetFloat(value float32) { v.Set(FormatFloat(value)) }

// OnChange has changed called after each change, until stop is.
func (v *Var) OnChange(changed func()) (stop func()) {
	v.watchers = append(v.watchers, &changed)
	return func() { v.watchers = slices.DeleteFunc(v.watchers, func(w *func()) bool { return w == &changed }) }
}

// AppendConfig adds to out the commands that restore the archived variables.
func (c *Console) AppendConfig(out []byte) []byte {
	for _, v := range c.Vars() {
		if v.Flags&Archive == 0 {
			continue
		}
		value := c.ownValue(v)
		if v.Flags&Made != 0 || v.chosen && value == v.Default { // plain, it would change nothing, and so not count as a choice
			out = append(out, "seta "...)
		}
		out = fmt.Appendf(out, "%s %s\n", v.Name, Quote(value))
	}
	return out
}

func (c *Console) assign(v *Var, text string) {
	switch {
	case v.Flags&ReadOnly != 0:
		c.Printf("\"%s\" is read-only\n", v.Name)
	case v.Flags&Secret != 0 && c.guest.running:
		c.refuse(v.Name)
	default:
		c.setAs(v, text)
	}
}

func (c *Console) describeVar(v *Var) {
	if v.Flags&Secret != 0 && v.text != "" {
		c.Printf("\"%s\" is set\n", v.Name)
	} else if v.text == v.Default {
		c.Printf("\"%s\" is \"%s\" (default)\n", v.Name, v.text)
	} else {
		c.Printf("\"%s\" is \"%s\" (default: \"%s\")\n", v.Name, v.text, v.Default)
	}
}

func (c *Console) addVarCommands() {
	add := func(name, help string, words int, value func(*Var, Args) string) {
		c.AddCommand(name, help, func(a Args) {
			if a.Len() < words {
				c.Print(help + "\n")
			} else if v := c.Var(a.Word(1)); v == nil {
				c.Printf("Unknown variable \"%s\"\n", a.Word(1))
			} else {
				c.assign(v, value(v, a))
			}
		}).Complete = c.varNames
	}
	add("reset", "reset CVAR: restore the default value.", 2, func(v *Var, _ Args) string { return v.Default })
	add("toggle", "toggle CVAR: switch between 0 and 1.", 2, func(v *Var, _ Args) string {
		if v.Bool() {
			return "0"
		}
		return "1"
	})
	add("inc", "inc CVAR [AMOUNT]: add to a value; 1 if not given.", 2, func(v *Var, a Args) string {
		if a.Len() == 2 {
			return FormatFloat(v.value + 1)
		}
		return FormatFloat(v.value + a.Float(2))
	})
	add("cycle", "cycle CVAR VALUES...: move to the next value in a list.", 3, func(v *Var, a Args) string {
		return v.after(a.Words[2:])
	})
	add("cycleback", "cycleback CVAR VALUES...: move to the previous value in a list.", 3, func(v *Var, a Args) string {
		slices.Reverse(a.Words[2:])
		return v.after(a.Words[2:])
	})
	c.AddCommand("set", "set CVAR VALUE: set a variable, which is made if there is none.", func(a Args) { c.set(a, 0) }).Complete = c.varNames
	c.AddCommand("seta", "seta CVAR VALUE: set a variable, and keep it in the config.", func(a Args) { c.set(a, Archive) }).Complete = c.varNames
	resetAll := func(flags Flags) func(Args) {
		return func(Args) {
			for _, v := range c.Vars() {
				if v.Flags&(flags|ReadOnly) == flags {
					v.Set(v.Default)
					v.chosen = v.chosen && c.author != Player
				}
			}
		}
	}
	c.AddCommand("resetall", "Restore every variable's default.", resetAll(0))
	c.AddCommand("resetcfg", "Restore the default of every variable that the config keeps.", resetAll(Archive))
}

func (c *Console) set(a Args, flags Flags) {
	name, value := a.Word(1), a.Word(2)
	v := c.Var(name)
	switch {
	case a.Len() < 3:
		c.Print(c.Command(a.Word(0)).Help + "\n")
		return
	case c.Command(name) != nil || len(Tokenize(name).Words) != 1 || strings.ContainsAny(name, " ;"):
		c.Printf("\"%s\" cannot be the name of a variable\n", name)
		return
	case v == nil:
		v = c.AddVar(name, value, Made, "A variable that a script has made.")
	}
	if v.Flags&Made != 0 {
		v.Flags |= flags
	}
	if c.assign(v, value); c.author == Player && v.Flags&flags != 0 {
		v.chosen = true
	}
}

// after returns the value that follows v's in a circular list, or the first if v's is not there.
func (v *Var) after(values []string) string {
	at := slices.IndexFunc(values, func(s string) bool {
		isNumber := ParseFloat(s) != 0 || s != "" && s[0] == '0'
		return s == v.text || isNumber && ParseFloat(s) == v.value
	})
	return values[(at+1)%len(values)]
}

func (c *Console) varNames() (names []string) {
	for _, v := range c.Vars() {
		names = append(names, v.Name)
	}
	return names
}
