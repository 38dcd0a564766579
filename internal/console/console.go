// Package console is Quake's little language, and the log that answers it.
//
// Everything a player can do is a command: a line of words, of which the first
// names a function, an alias or a variable (a "cvar"). Keys, menus, config
// files, the server and the game logic all put text in one buffer, which runs
// once a frame. Its counterparts in the C engine are cmd.c and cvar.c.
package console

import (
	"io"
	"maps"
	"slices"
	"strings"
)

// Console holds the commands, variables and aliases of one engine. Names are
// matched in any letter case. Only the methods of Log may be used from other goroutines.
type Console struct {
	Log
	// OnRun, if not nil, is shown each line before it runs.
	OnRun func(Args)

	commands  map[string]*Command
	vars      map[string]*Var
	aliases   map[string]alias
	buffer    buffer
	guest     guest
	origin    // of the command that is running
	developer *Var

	suspension *suspension // usually nil
}

// Command is a function that the console can call.
type Command struct {
	Name, Help string
	Run        func(Args)
	// Complete, if set, lists the possible first arguments.
	Complete func() []string
	harmless bool // so a guest may use it
}

type alias struct{ name, text string }

// New returns a console whose text also goes to out.
func New(out io.Writer) *Console {
	c := &Console{
		Log:      Log{out: out},
		commands: map[string]*Command{}, vars: map[string]*Var{}, aliases: map[string]alias{},
	}
	c.developer = c.AddVar("developer", "0", 0, "Show messages meant for mappers and modders.")
	c.addScriptCommands()
	c.addVarCommands()
	c.addHelpCommands()
	c.AllowGuests("wait", "echo", "alias", "reset", "toggle", "inc", "cycle", "cycleback")
	return c
}

func fold(name string) string { return strings.ToLower(name) }

// AddCommand makes a command. To use a name twice is a programming error.
func (c *Console) AddCommand(name, help string, run func(Args)) *Command {
	if c.Command(name) != nil || c.Var(name) != nil {
		panic("console: " + name + " is already defined")
	}
	cmd := &Command{Name: name, Help: help, Run: run}
	c.commands[fold(name)] = cmd
	return cmd
}

// RemoveCommand takes one away.
func (c *Console) RemoveCommand(name string) { delete(c.commands, fold(name)) }

// Command returns the command of that name, or nil.
func (c *Console) Command(name string) *Command { return c.commands[fold(name)] }

// Commands returns all the commands, by name.
func (c *Console) Commands() []*Command { return sortedValues(c.commands) }

// HasAlias reports whether name is an alias.
func (c *Console) HasAlias(name string) bool {
	_, ok := c.aliases[fold(name)]
	return ok
}

// Developer returns the value of the developer cvar.
func (c *Console) Developer() int { return c.developer.Int() }

// Debugf prints only for developers. C: Con_DPrintf.
func (c *Console) Debugf(format string, args ...any) {
	if c.developer.Bool() {
		c.Printf(format, args...)
	}
}

// Run executes one command now, ahead of the buffer.
func (c *Console) Run(line string) {
	args := Tokenize(line)
	if args.Len() == 0 {
		return
	} else if c.OnRun != nil {
		c.OnRun(args)
	}
	name := fold(args.Word(0))
	if cmd := c.commands[name]; cmd != nil && c.guest.running && !cmd.harmless {
		c.refuse(cmd.Name)
	} else if cmd != nil {
		if !c.postpones(cmd, line) {
			cmd.Run(args)
		}
	} else if a, ok := c.guest.aliases[name]; ok && (c.guest.running || !c.HasAlias(name) && c.vars[name] == nil) {
		c.asGuest(func() { c.Insert(a.text) })
	} else if a, ok := c.aliases[name]; ok {
		c.Insert(a.text)
	} else if v := c.vars[name]; v == nil {
		c.Printf("Unknown command \"%s\"\n", args.Word(0))
	} else if args.Len() == 1 {
		c.describeVar(v)
	} else {
		c.assign(v, args.Word(1))
	}
}

func sortedValues[V any](m map[string]V) []V {
	values := make([]V, 0, len(m))
	for _, key := range slices.Sorted(maps.Keys(m)) {
		values = append(values, m[key])
	}
	return values
}
