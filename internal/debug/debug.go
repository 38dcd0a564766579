// Package debug stops game logic in the middle of a statement's turn, and lets
// someone look around. It is the one core under the editor protocol (dap), the
// text commands (repl) and any page that shows logic running.
//
// The difficulty is that logic stops deep inside a tick, with the server's Go
// calls on the stack, while a window must go on drawing. So work that may reach
// logic is given to Run, which does it as a coroutine. A breakpoint parks that
// coroutine and Run returns; a later Run takes it up where it stood:
//
//	for {
//		d.Run(tick)
//		if stop := d.Stopped(); stop != nil {
//			// Look: d.Stack, d.Locals, d.Evaluate. Sooner or later: d.Resume(debug.Over).
//		}
//		draw()
//	}
//
// Only one side runs at a time, so there are no locks, and every method belongs
// to the goroutine that calls Run. The package opens no socket. With nothing to
// watch for it has no hook in the machine, which then runs at full speed. The
// C engine has only traceon and a stack trace.
package debug

import (
	"errors"
	"iter"
	"slices"

	"github.com/temblor-engine/temblor/internal/format/progs"
	"github.com/temblor-engine/temblor/internal/vm"
)

// ErrNoProgram says that no level has been loaded yet.
var ErrNoProgram = errors.New("no game logic is loaded")

// Reason says why logic has stopped.
type Reason string

// The reasons.
const (
	Held       Reason = "entry" // by Hold, before a program's first statement
	Paused     Reason = "pause"
	Stepped    Reason = "step"
	AtBreak    Reason = "breakpoint"
	AtFunction Reason = "function breakpoint"
	AtChange   Reason = "data breakpoint"
	AtFault    Reason = "exception" // the level ends when logic is resumed
)

// Stop describes logic that is standing still.
type Stop struct {
	Reason      Reason
	Text        string // the fault, the change, or what went wrong in a condition
	Breakpoints []int  // the IDs of those that were hit
}

// Motion is a way to go on. Whichever it is, a breakpoint stops logic sooner.
type Motion uint8

// The motions. From a call's end, a step leads to whatever logic runs next.
const (
	Continue      Motion = iota
	Into                 // to the next line that runs
	Over                 // to the next line of this call
	Out                  // to the end of this call
	Instruction          // one statement
	OverStatement        // one statement of this call
)

// EventKind is a sort of Event.
type EventKind uint8

// The kinds.
const (
	Stopped EventKind = iota
	Resumed
	Loaded // another program, in which the breakpoints have been placed afresh
	Output // Text is a line from a logging breakpoint, or a warning
)

// Event is news for those who Listen.
type Event struct {
	Kind EventKind
	Text string
}

// Debugger follows one game from level to level. Its zero value is ready.
type Debugger struct {
	// StopOnFault stops logic at a run-time error, before its calls are unwound.
	StopOnFault bool

	program     *Program
	source      Target // from UseSource
	breakpoints []*Breakpoint
	lastID      int
	traps       traps
	listeners   []*func(Event)

	proceed func() (struct{}, bool) // takes up the job; nil if there is none
	park    func(struct{}) bool     // nil unless the job is running
	stop    *Stop
	unhook  func()
	last    position // the statement before this one
	step    step
	pausing bool
	holding bool
	ending  bool // the job is to fail
	quiet   bool // an expression is calling logic
}

// position tells one running of a statement from another well enough to see calls begin.
type position struct {
	statement, depth int
	calls            uint64
}

// step is a Motion in progress.
type step struct {
	motion   Motion
	depth    int
	from     Place
	previous int  // the last statement of the call that it began in
	returned bool // that call is over
}

// Listen has hear called with each event, until stop is.
func (d *Debugger) Listen(hear func(Event)) (stop func()) {
	d.listeners = append(slices.Clone(d.listeners), &hear)
	return func() {
		d.listeners = slices.DeleteFunc(slices.Clone(d.listeners), func(l *func(Event)) bool { return l == &hear })
	}
}

func (d *Debugger) tell(kind EventKind, text string) {
	for _, hear := range d.listeners {
		(*hear)(Event{kind, text})
	}
}

// Attach turns to a machine, which is best given before any of its logic runs.
func (d *Debugger) Attach(t Target) {
	if d.program != nil {
		d.program.VM.OnFault(nil)
		d.setHooked(false)
	}
	d.program, d.last = d.newProgram(d.withSource(t)), position{}
	d.step.returned = true
	t.VM.OnFault(d.faulted)
	d.reload()
	if d.holding {
		d.holding = false
		d.halt(Stop{Reason: Held})
	}
}

// reload follows a change of program or of source map.
func (d *Debugger) reload() {
	d.placeAll()
	d.tell(Loaded, "")
	for _, warning := range d.program.Warnings() {
		d.tell(Output, "warning: "+warning)
	}
}

// Program returns the program last attached, or nil.
func (d *Debugger) Program() *Program { return d.program }

// Run does a job in which logic may stop, and returns when the job ends or logic
// stops. If an earlier job is unfinished it goes on with that one instead, once
// it has been resumed. It reports whether no job is left. Outside Run logic never stops.
func (d *Debugger) Run(job func()) (finished bool) {
	if d.stop != nil {
		return false
	}
	if d.proceed == nil {
		d.proceed, _ = iter.Pull(func(yield func(struct{}) bool) {
			defer func() { d.park, d.proceed, d.ending = nil, nil, false }()
			d.park = yield
			job()
		})
	}
	_, parked := d.proceed()
	return !parked
}

// Busy reports whether a job is unfinished. Nothing else should then run logic or end the level.
func (d *Debugger) Busy() bool { return d.proceed != nil }

// Stopped says why logic is standing still, or returns nil.
func (d *Debugger) Stopped() *Stop { return d.stop }

// Hold says whether to stop as soon as the next program is attached.
func (d *Debugger) Hold(hold bool) { d.holding = hold }

// Pause stops logic at the next statement that runs.
func (d *Debugger) Pause() {
	d.pausing = d.stop == nil
	d.rehook()
}

// Resume lets stopped logic go on, from the next call of Run. If logic is not stopped, it calls off any step or pause.
func (d *Debugger) Resume(motion Motion) {
	if d.stop == nil {
		d.step, d.pausing = step{}, false
		d.rehook()
		return
	}
	m := d.program.VM
	d.step = step{motion: motion, depth: m.Depth(), returned: true}
	if stack := m.Stack(); len(stack) > 0 && stack[0].Statement >= 0 {
		at := stack[0].Statement
		d.step.from, d.step.previous, d.step.returned = d.program.Place(at), at, d.program.returns(at)
	}
	d.stop = nil
	d.traps.remember(m) // what was set by hand is no news
	d.rehook()
	d.tell(Resumed, "")
}

// Abort makes a stopped job fail at once, as with a run-time error, and finishes it.
func (d *Debugger) Abort() {
	if d.Busy() {
		d.Resume(Continue)
		d.ending = true
		d.Run(nil)
	}
}

// Release forgets all that could stop logic, and resumes it. It is for when the person at the debugger has gone.
func (d *Debugger) Release() {
	d.breakpoints, d.StopOnFault, d.holding = nil, false, false
	d.Resume(Continue)
	d.placeAll()
}

// halt parks the job until it is resumed.
func (d *Debugger) halt(stop Stop) {
	park := d.park
	if park == nil || d.ending {
		return
	}
	d.stop, d.step, d.pausing, d.park = &stop, step{}, false, nil
	d.tell(Stopped, stop.Text)
	if d.stop != nil { // a listener may have resumed it already
		park(struct{}{})
	}
	if d.park = park; d.ending && stop.Reason != Held && stop.Reason != AtFault {
		d.program.VM.Failf("ended by the debugger")
	}
}

func (d *Debugger) faulted(err *vm.Error) {
	if d.StopOnFault && !d.quiet {
		d.halt(Stop{Reason: AtFault, Text: err.Message})
	}
}

func (d *Debugger) rehook() {
	d.setHooked(d.program != nil && (d.pausing || d.step.motion != Continue || !d.traps.empty()))
}

func (d *Debugger) setHooked(hooked bool) {
	if hooked && d.unhook == nil {
		d.unhook = d.program.VM.AddHook(d.before)
	} else if !hooked && d.unhook != nil {
		d.unhook()
		d.unhook = nil
	}
}

// before is the machine's hook.
func (d *Debugger) before(statement int) {
	if d.quiet {
		return
	}
	m := d.program.VM
	last := d.last
	d.last = position{statement, m.Depth(), m.Calls()}
	stop := d.spring(last, d.last)
	arrived := d.step.motion != Continue && d.step.arrives(d.program, d.last)
	switch {
	case stop.Reason != "":
	case arrived:
		stop.Reason = Stepped
	case d.pausing && !d.program.hidden(statement):
		stop.Reason = Paused
	default:
		return
	}
	d.halt(stop)
}

func (s *step) arrives(p *Program, at position) bool {
	switch {
	case s.motion == Instruction, s.motion == OverStatement && (s.returned || at.depth <= s.depth):
		return true
	case s.returned || at.depth < s.depth:
		s.returned = true
		return !p.hidden(at.statement)
	case at.depth > s.depth:
		return s.motion == Into && !p.hidden(at.statement)
	}
	looped := at.statement <= s.previous
	s.previous, s.returned = at.statement, p.returns(at.statement)
	return s.motion != Out && (looped || p.Place(at.statement) != s.from) && (p.hasLine(at.statement) || p.Map == nil)
}

// Frame is a call in progress.
type Frame struct {
	Place
	Function  string
	Statement int
	Hidden    bool // the compiler or the sdk wrote it, and steps pass through it
}

// Stack returns the calls in progress, the innermost first. Other methods know a frame by its index here.
func (d *Debugger) Stack() []Frame {
	if d.program == nil {
		return nil
	}
	var frames []Frame
	for _, f := range d.program.VM.Stack() {
		frames = append(frames, Frame{d.program.Place(f.Statement), d.program.FuncName(f.Func), f.Statement, d.program.hidden(f.Statement)})
	}
	return frames
}

func isCall(op progs.Op) bool { return op >= progs.OpCall0 && op <= progs.OpCall8 }
