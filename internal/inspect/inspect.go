// Package inspect describes a running engine, layer by layer, as plain data for the browser's walkthrough.
//
// What happens during a frame is gone by its end, so an Inspector has taps in the console, the client and
// the host that write it down. They are in place only while someone is looking. The C engine has
// nothing like it; its nearest relatives are cl_shownet, host_speeds and r_speeds.
package inspect

import (
	"slices"
	"strings"

	"github.com/temblor-engine/temblor/internal/client"
	"github.com/temblor-engine/temblor/internal/console"
	"github.com/temblor-engine/temblor/internal/protocol"
	"github.com/temblor-engine/temblor/internal/server/world"
	"github.com/temblor-engine/temblor/internal/vfs"
)

// How much is remembered.
const (
	keptFrames   = 120
	keptCommands = 12
	keptLines    = 8
)

// Inspector looks at one engine, between its frames.
type Inspector struct {
	Console *console.Console
	Files   *vfs.FS
	Client  *client.Client
	World   func() *world.World // nil unless the server is in this process

	frames   []Frame
	number   int
	commands []Command
	move     protocol.Move
	messages [][]byte // of the last frame that had any
	heardIn  int
	scene    scene
	sheet    sheet
}

// Frame is where one frame's time went.
type Frame struct {
	Number, Ticks int
	Phases        []Phase
}

// Phase is a part of a frame.
type Phase struct {
	Name         string
	Milliseconds float64
}

// Command is a line that the console has run.
type Command struct {
	Frame int
	Line  string
}

func keep[T any](list []T, item T, most int) []T {
	return append(slices.Delete(list, 0, max(len(list)+1-most, 0)), item)
}

// plain turns Quake's own characters into Unicode's.
func plain(text string) string { return string(console.AppendPlain(nil, text)) }

// Tap puts the taps in the console and the client, or takes them out. The host calls FrameRan and FrameRecorded itself.
func (in *Inspector) Tap(on bool) {
	if in.Console.OnRun, in.Client.OnMove, in.Client.OnMessage = nil, nil, nil; on {
		in.Console.OnRun, in.Client.OnMove, in.Client.OnMessage = in.ran, func(m protocol.Move) { in.move = m }, in.heard
	}
}

func (in *Inspector) ran(a console.Args) {
	line := plain(strings.Join(a.Words, " "))
	if v := in.Console.Var(a.Word(0)); v != nil && v.Flags&console.Secret != 0 {
		line = v.Name + " …"
	}
	in.commands = keep(in.commands, Command{in.number + 1, line}, keptCommands)
}

func (in *Inspector) heard(message []byte) {
	if in.heardIn != in.number {
		in.messages, in.heardIn = nil, in.number
	}
	in.messages = append(in.messages, slices.Clone(message))
}

// FrameRan ends a frame.
func (in *Inspector) FrameRan(ticks int, phases []Phase) {
	in.number++
	in.frames = keep(in.frames, Frame{in.number, ticks, phases}, keptFrames)
}

// Timeline returns the last frames, oldest first.
func (in *Inspector) Timeline() []Frame { return in.frames }

// FilesState is the search path, and where on it some files are.
type FilesState struct {
	Games, Path []string // the path starts with the place that is tried first
	Lookups     []Lookup
}

// Lookup says which places on the path hold a file. The first of them wins.
type Lookup struct {
	Name string
	Held []bool
}

// DescribeFiles looks up the files that a game starts from, and one more if it is named.
func (in *Inspector) DescribeFiles(name string) FilesState {
	s := FilesState{Games: in.Files.Games(), Path: in.Files.Path()}
	names := []string{"quake.rc", "default.cfg", "config.cfg", "progs.dat", "gfx.wad"}
	if in.Client.MapName != "" {
		names = append(names, "maps/"+in.Client.MapName+".bsp")
	}
	if name != "" {
		names = append(names, name)
	}
	for _, name := range names {
		s.Lookups = append(s.Lookups, Lookup{name, in.Files.Holders(name)})
	}
	return s
}

// ConsoleState is what the console has lately run and printed, and the variables that are not at their defaults.
type ConsoleState struct {
	Commands, Variables int
	Ran                 []Command
	Printed             []string
	Changed             []Setting
}

// Setting is a variable.
type Setting struct{ Name, Value, Default string }

// DescribeConsole leaves out passwords.
func (in *Inspector) DescribeConsole() ConsoleState {
	vars := in.Console.Vars()
	s := ConsoleState{Commands: len(in.Console.Commands()), Variables: len(vars), Ran: in.commands}
	for _, v := range vars {
		if v.String() != v.Default && v.Flags&console.Secret == 0 {
			s.Changed = append(s.Changed, Setting{v.Name, plain(v.String()), plain(v.Default)})
		}
	}
	for line := range in.Console.Backward {
		if text := strings.TrimSpace(plain(string(line.Text))); text != "" && len(s.Printed) < keptLines {
			s.Printed = slices.Insert(s.Printed, 0, text)
		}
	}
	return s
}
