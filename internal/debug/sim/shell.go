package sim

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"slices"

	"github.com/peterh/liner"

	"github.com/temblor-engine/temblor/internal/atomicfile"
	"github.com/temblor-engine/temblor/internal/debug"
	"github.com/temblor-engine/temblor/internal/debug/repl"
)

// MaxLine is the most bytes in a line of a script.
const MaxLine = 1 << 16

// Shell is a Sim that does each command to its end before it takes the next.
type Shell struct {
	*director
	interrupts chan os.Signal
	faults     int
	quit       bool
}

func newShell(options Options, out io.Writer) *Shell {
	sh := &Shell{director: newDirector(New(out)), interrupts: make(chan os.Signal, 1)}
	sh.settle, sh.Proceed, sh.Prepare, sh.StopOnFault = sh.drain, sh.cont, sh.prepare, true
	sh.Commands = slices.Insert(sh.Commands, len(sh.Commands)-1,
		repl.Command{Names: "reset", Help: "compile again and begin the level afresh, keeping the breakpoints", Run: func(string) error { return sh.Reset(options) }},
		repl.Command{Names: "quit q exit", Help: "leave", Run: func(string) error { sh.quit = true; return nil }},
	)
	sh.Listen(func(e debug.Event) {
		if e.Kind == debug.Stopped && sh.Stopped().Reason == debug.AtFault {
			sh.faults++
		}
	})
	return sh
}

// Help lists a shell's commands.
func Help() string { return newShell(Options{}, io.Discard).Help() }

// Open returns a shell on a new level. End it when it is done with.
func Open(options Options, out io.Writer) (*Shell, error) {
	sh := newShell(options, out)
	return sh, sh.Reset(options)
}

// cont with nothing left to do plays on, as run does.
func (sh *Shell) cont() error {
	if sh.Idle() {
		return sh.run("")
	}
	return sh.drain()
}

func (sh *Shell) drain() (err error) {
	timed := sh.ticks > 0 || sh.Busy() && sh.ticking
	for err == nil && !sh.Idle() && sh.Stopped() == nil {
		select {
		case <-sh.interrupts:
			sh.Pause()
		default:
		}
		err = sh.Advance()
	}
	if sh.Stopped() == nil {
		sh.Resume(debug.Continue) // a step has nowhere left to arrive
		if w := sh.box.World(); timed && w != nil {
			sh.Printf("time %.3f\n", w.Time())
		}
	}
	return err
}

// Script runs each line of a pipe or a file. It goes on past an error, which it reports on log and counts in its own.
func (sh *Shell) Script(in io.Reader, log io.Writer) error {
	lines, failed, number := bufio.NewScanner(in), 0, 0
	lines.Buffer(nil, MaxLine)
	lines.Split(splitLines)
	for !sh.quit && lines.Scan() {
		number++
		if bytes.IndexByte(lines.Bytes(), 0) >= 0 {
			return fmt.Errorf("line %d: has a NUL; save the script as UTF-8, not UTF-16", number)
		}
		if err := sh.Execute(lines.Text()); err != nil {
			failed++
			_, _ = fmt.Fprintf(log, "line %d: %v\n", number, err) // the status tells of it too
		}
	}
	switch {
	case errors.Is(lines.Err(), bufio.ErrTooLong):
		return fmt.Errorf("line %d: is longer than %d bytes", number+1, MaxLine)
	case lines.Err() != nil:
		return lines.Err()
	case failed > 0:
		return fmt.Errorf("%d of the commands failed", failed)
	case sh.faults > 0:
		return errors.New("the logic had a run-time error")
	}
	return nil
}

// splitLines is bufio.ScanLines, with a lone CR ending a line too.
func splitLines(data []byte, atEnd bool) (int, []byte, error) {
	if i := bytes.IndexAny(data, "\r\n"); i >= 0 && i+1 < len(data) && data[i] == '\r' && data[i+1] != '\n' {
		return i + 1, data[:i], nil
	}
	return bufio.ScanLines(data, atEnd)
}

// Interact takes commands at the terminal, with completion, and with a history that is kept in a file unless its name is "".
func (sh *Shell) Interact(historyFile string) error {
	terminal := liner.NewLiner()
	defer terminal.Close()
	terminal.SetCtrlCAborts(true)
	terminal.SetTabCompletionStyle(liner.TabPrints)
	terminal.SetWordCompleter(func(line string, cursor int) (head string, options []string, tail string) {
		head, tail = string([]rune(line)[:cursor]), string([]rune(line)[cursor:])
		start, options := sh.Complete(head)
		return head[:start], options, tail
	})
	if history, err := os.ReadFile(historyFile); err == nil {
		_, _ = terminal.ReadHistory(bytes.NewReader(history)) // what can be read of it will do
	}
	signal.Notify(sh.interrupts, os.Interrupt)
	defer signal.Stop(sh.interrupts)

	sh.Printf("Type help for the commands. Ctrl-C pauses a run.\n")
	for !sh.quit {
		line, err := terminal.Prompt("(sim) ")
		if errors.Is(err, io.EOF) {
			break
		} else if err != nil && !errors.Is(err, liner.ErrPromptAborted) {
			return err
		}
		if line != "" {
			terminal.AppendHistory(line)
		}
		if err := sh.Execute(line); err != nil {
			sh.Printf("%v\n", err)
		}
	}
	var history bytes.Buffer
	if _, err := terminal.WriteHistory(&history); err != nil || historyFile == "" {
		return err
	}
	return atomicfile.Write(historyFile, history.Bytes())
}
