package inspect

import (
	"fmt"
	"io/fs"
	"strings"

	"github.com/temblor-engine/temblor/internal/debug"
	"github.com/temblor-engine/temblor/internal/format/srcmap"
)

// LogicState is the debugger's view of game logic.
type LogicState struct {
	Stop        string // why it is standing still, or ""
	Stack       []debug.Frame
	Variables   []Variable // self, other and the frame's own
	Watches     []Variable
	Breakpoints []Breakpoint
}

// LogicQuery says what to look at.
type LogicQuery struct {
	Frame   int
	Watches []string
}

// Variable is a value, or why there is none.
type Variable struct{ Name, Type, Value string }

// Breakpoint is a place at which logic stops.
type Breakpoint struct {
	ID, Hits int
	At       debug.Place
	Problem  string
}

// DescribeLogic calls no function of the game's, so looking changes nothing.
func DescribeLogic(d *debug.Debugger, q LogicQuery) (s LogicState, err error) {
	if d.Program() == nil {
		return s, ErrNoLevel
	}
	frame := debug.NoFrame
	if stop := d.Stopped(); stop != nil {
		if s.Stop, s.Stack = strings.TrimSpace(string(stop.Reason)+" "+plain(stop.Text)), d.Stack(); q.Frame >= 0 && q.Frame < len(s.Stack) {
			frame = q.Frame
			for _, v := range append(d.Context(), d.Locals(frame)...) {
				s.Variables = append(s.Variables, Variable{v.Name, v.Type(), plain(v.String())})
			}
		}
	}
	for _, expression := range q.Watches {
		if v, err := d.Peek(expression, frame); err != nil {
			s.Watches = append(s.Watches, Variable{expression, "", err.Error()})
		} else {
			s.Watches = append(s.Watches, Variable{expression, v.Type(), plain(v.String())})
		}
	}
	for _, b := range d.Breakpoints() {
		s.Breakpoints = append(s.Breakpoints, Breakpoint{b.ID, b.Hits, b.At, b.Problem})
	}
	return s, nil
}

// Source is a program's source map, and the files that it names.
type Source struct {
	Map   srcmap.Map
	Files map[string]string
}

// Use gives the source to a debugger, which shows it only for the program that it made.
func (s *Source) Use(d *debug.Debugger) {
	d.UseSource(&s.Map, func(file string) ([]byte, error) {
		if text, ok := s.Files[file]; ok {
			return []byte(text), nil
		}
		return nil, fmt.Errorf("%s: %w", file, fs.ErrNotExist)
	})
}
