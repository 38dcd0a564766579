// Package repl is the debugger as lines of text, in the manner of gdb: what
// "qcmod sim" reads, and what the game's console takes after the word qc.
package repl

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/temblor-engine/temblor/internal/debug"
)

// Command is one thing that can be typed.
type Command struct {
	Names          string // the first is its own, and the others short for it
	Operands, Help string
	Run            func(operands string) error
	// Complete, if set, returns the ways to finish the operands, and the offset at which they would start.
	Complete func(operands string) (start int, options []string)
}

func (c Command) name() string { return strings.Fields(c.Names)[0] }

// ErrUsage is for a command to return if its operands are not of the form that it takes.
var ErrUsage = errors.New("usage")

// REPL runs commands on a debugger.
type REPL struct {
	// Commands may be added to.
	Commands []Command
	// Proceed, if set, is called once logic has been resumed, and returns when it is at rest again.
	Proceed func() error
	// Prepare, if set, is called before a command that looks at the game's memory.
	Prepare func() error
	// Silent leaves the debugger's news for someone else to tell.
	Silent bool

	debugger *debug.Debugger
	out      io.Writer
	frame    int
}

// New returns a REPL that prints answers, and the debugger's news, on out.
func New(d *debug.Debugger, out io.Writer) *REPL {
	r := &REPL{debugger: d, out: out}
	r.Commands = slices.Concat(r.breakCommands(), r.moveCommands(), r.lookCommands())
	r.Commands = append(r.Commands, Command{Names: "help h ?", Help: "list the commands", Run: r.help})
	d.Listen(func(e debug.Event) {
		switch r.frame = 0; {
		case r.Silent:
		case e.Kind == debug.Output:
			r.Printf("%s\n", e.Text)
		case e.Kind == debug.Stopped && d.Stopped().Reason != debug.Held:
			r.showStop(d.Stopped())
		}
	})
	return r
}

// Printf prints an answer.
func (r *REPL) Printf(format string, args ...any) {
	_, _ = fmt.Fprintf(r.out, format, args...) // there is nowhere else to complain
}

func cutWord(text string) (word, rest string) {
	text = strings.TrimLeft(text, " \t")
	if end := strings.IndexAny(text, " \t"); end >= 0 {
		return text[:end], strings.TrimLeft(text[end:], " \t")
	}
	return text, ""
}

func (r *REPL) find(word string) (Command, bool) {
	for _, c := range r.Commands {
		if slices.Contains(strings.Fields(c.Names), strings.ToLower(word)) {
			return c, true
		}
	}
	return Command{}, false
}

// Execute runs a line. One that is blank, or starts with # or //, does nothing.
func (r *REPL) Execute(line string) error {
	word, operands := cutWord(strings.TrimSpace(strings.TrimPrefix(line, "\ufeff")))
	if word == "" || word[0] == '#' || strings.HasPrefix(word, "//") {
		return nil
	}
	c, ok := r.find(word)
	if !ok {
		return fmt.Errorf("there is no command %q; try help", word)
	}
	err := ErrUsage
	if needs := c.Operands != "" && c.Operands[0] != '['; operands == "" && !needs || operands != "" && c.Operands != "" {
		err = c.Run(operands)
	}
	if errors.Is(err, ErrUsage) {
		return fmt.Errorf("%w: %s", err, strings.TrimSpace(c.name()+" "+c.Operands))
	}
	return err
}

// Complete returns the ways to finish a line, and the offset at which they would start.
func (r *REPL) Complete(line string) (start int, options []string) {
	word, operands := cutWord(line)
	if c, ok := r.find(word); ok && c.Complete != nil && (operands != "" || strings.HasSuffix(line, " ")) {
		start, options = c.Complete(operands)
		return len(line) - len(operands) + start, options
	}
	for _, c := range r.Commands {
		if strings.HasPrefix(c.name(), strings.TrimLeft(line, " \t")) {
			options = append(options, c.name())
		}
	}
	return len(line) - len(word), options
}

// Help lists the commands, one to a line.
func (r *REPL) Help() string {
	var text strings.Builder
	for _, c := range r.Commands {
		fmt.Fprintf(&text, "  %-34s %s\n", strings.ReplaceAll(c.Names, " ", ", ")+" "+c.Operands, c.Help)
	}
	return text.String()
}

func (r *REPL) help(string) error {
	r.Printf("%s", r.Help())
	return nil
}

func (r *REPL) moveCommands() []Command {
	move := func(names string, motion debug.Motion, help string) Command {
		return Command{Names: names, Help: help, Run: func(string) error {
			if r.debugger.Stopped() == nil && (motion != debug.Continue || r.Proceed == nil) {
				return errors.New("logic is not stopped")
			}
			if r.debugger.Resume(motion); r.Proceed != nil {
				return r.Proceed()
			}
			return nil
		}}
	}
	return []Command{
		move("cont c continue", debug.Continue, "go on"),
		move("step s", debug.Into, "run to the next line, into calls"),
		move("next n", debug.Over, "run to the next line, over calls"),
		move("out o", debug.Out, "run to the end of this call"),
		move("stepi si", debug.Instruction, "run one statement"),
	}
}

func (r *REPL) showStop(stop *debug.Stop) {
	switch stop.Reason {
	case debug.AtFault:
		r.Printf("error: %s\n", stop.Text)
	case debug.AtBreak, debug.AtFunction, debug.AtChange:
		if r.Printf("breakpoint %d", stop.Breakpoints[0]); stop.Text != "" {
			r.Printf(": %s\n", stop.Text)
		} else {
			r.Printf(" in ")
		}
	}
	r.showFrame()
}

func (r *REPL) showFrame() {
	if stack := r.debugger.Stack(); r.frame < len(stack) {
		f := stack[r.frame]
		r.Printf("%s at %s\n", f.Function, f.Place)
		_ = r.showLines(f.Place, 0) // the place is enough
	}
}

// showLines prints a line with some on each side.
func (r *REPL) showLines(at debug.Place, around int) error {
	text, err := r.debugger.Program().Text(at.File)
	n := 0
	for line := range strings.Lines(text) {
		mark := "  "
		if n++; n == at.Line {
			mark = "=>"
		}
		if line = strings.ReplaceAll(strings.TrimRight(line, "\r\n"), "\t", "    "); n >= at.Line-around && n <= at.Line+around {
			r.Printf("%s %4d  %s\n", mark, n, printable(line))
		}
	}
	return err
}

// printable keeps a mod's source from driving the terminal.
func printable(text string) string {
	return strings.Map(func(c rune) rune {
		if c < ' ' || c >= 0x7f && c < 0xa0 {
			return '?'
		}
		return c
	}, text)
}
