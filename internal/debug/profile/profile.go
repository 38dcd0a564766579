// Package profile finds where game logic spends its statements, and writes that for "go tool pprof".
//
// It does not sample. Every statement is counted, under the calls that led to
// it, so the same game always gives the same counts. A builtin runs no
// statements but may cost more than all of them, so builtins are timed instead.
// The C engine's profile command counts by function only.
package profile

import (
	"bytes"
	"cmp"
	"slices"
	"time"

	pprof "github.com/google/pprof/profile"

	"github.com/temblor-engine/temblor/internal/debug"
	"github.com/temblor-engine/temblor/internal/format/progs"
	"github.com/temblor-engine/temblor/internal/vm"
)

// MaxPaths is the most different chains of calls that a profile tells apart. Statements in others are counted with no callers.
const MaxPaths = 1 << 20

// Recorder makes one profile, of one level after another.
type Recorder struct {
	began  time.Time
	levels []*level
	unhear func()
}

// level is a tree with a node for each statement under each chain of calls. Node 0 is the engine.
type level struct {
	program  *debug.Program
	detach   func()
	nodes    []node
	children map[edge]int32
	running  [vm.MaxDepth + 1]int32 // the node at each depth

	builtin int32 // the node of the one that is being timed, or 0
	since   time.Time
}

// edge leads from a call to a statement, or if that is negative, to the builtin of the opposite number.
type edge struct{ caller, statement int32 }

type node struct {
	edge
	count int64
	spent time.Duration
}

// Start records the programs that a debugger is attached to, from now on.
func Start(d *debug.Debugger) *Recorder {
	r := &Recorder{began: time.Now()}
	r.unhear = d.Listen(func(e debug.Event) {
		if e.Kind == debug.Loaded {
			r.follow(d.Program())
		} else if e.Kind == debug.Stopped && r.levels != nil {
			r.levels[len(r.levels)-1].builtin = 0 // standing still is no builtin's doing
		}
	})
	if d.Program() != nil {
		r.follow(d.Program())
	}
	return r
}

func (r *Recorder) follow(p *debug.Program) {
	r.detach()
	l := &level{program: p, nodes: make([]node, 1), children: map[edge]int32{}}
	stack := p.VM.Stack()
	slices.Reverse(stack)
	for i, f := range stack {
		l.running[i+1] = l.child(l.running[i], max(f.Statement, 0))
	}
	l.detach = p.VM.AddHook(l.count)
	r.levels = append(r.levels, l)
}

func (r *Recorder) detach() {
	if n := len(r.levels); n > 0 {
		r.levels[n-1].detach()
	}
}

func (l *level) child(caller int32, statement int) int32 {
	e := edge{caller, int32(statement)}
	n, ok := l.children[e]
	if !ok && len(l.nodes) >= MaxPaths && caller != 0 {
		return l.child(0, statement)
	} else if !ok {
		n = int32(len(l.nodes))
		l.nodes, l.children[e] = append(l.nodes, node{edge: e}), n
	}
	return n
}

func (l *level) count(statement int) {
	if l.builtin != 0 {
		l.nodes[l.builtin].spent += time.Since(l.since)
		l.builtin = 0
	}
	m := l.program.VM
	depth, file := m.Depth(), m.File()
	n := l.child(l.running[depth-1], statement)
	l.running[depth] = n
	l.nodes[n].count++
	if s := file.Statements[statement]; s.Op >= progs.OpCall0 && s.Op <= progs.OpCall8 {
		if fn := int(m.GlobalWords()[s.A]); fn > 0 && fn < len(file.Functions) && file.Functions[fn].FirstStatement <= 0 {
			l.builtin = l.child(n, -fn)
			l.running[depth], l.since = l.builtin, time.Now() // it is the caller of any logic that it calls back
		}
	}
}

// Finish ends the recording, and returns it as a file with the number of statements in it.
func (r *Recorder) Finish() (file []byte, statements int64) {
	r.unhear()
	r.detach()
	b := builder{functions: map[function]*pprof.Function{}, locations: map[pprof.Line]*pprof.Location{}, out: &pprof.Profile{
		SampleType:        []*pprof.ValueType{{Type: "builtins", Unit: "nanoseconds"}, {Type: "statements", Unit: "count"}},
		DefaultSampleType: "statements", TimeNanos: r.began.UnixNano(), DurationNanos: int64(time.Since(r.began)),
		Mapping: []*pprof.Mapping{{ID: 1, File: "progs.dat", HasFunctions: true, HasFilenames: true, HasLineNumbers: true}},
	}}
	for _, l := range r.levels {
		locations := map[int32]*pprof.Location{}
		for _, n := range l.nodes[1:] {
			sample := &pprof.Sample{Value: []int64{int64(n.spent), n.count}}
			for at := n; ; at = l.nodes[at.caller] {
				if locations[at.statement] == nil {
					locations[at.statement] = b.location(l.program, int(at.statement))
				}
				if sample.Location = append(sample.Location, locations[at.statement]); at.caller == 0 {
					break
				}
			}
			b.out.Sample, statements = append(b.out.Sample, sample), statements+n.count
		}
	}
	var out bytes.Buffer
	_ = b.out.Compact().Write(&out) // a buffer cannot fail
	return out.Bytes(), statements
}

type function struct{ name, file string }

type builder struct {
	out       *pprof.Profile
	functions map[function]*pprof.Function
	locations map[pprof.Line]*pprof.Location
}

func (b *builder) location(p *debug.Program, statement int) *pprof.Location {
	f, place := function{p.FuncName(vm.Func(-statement)), "builtin"}, p.Place(statement)
	if statement >= 0 {
		f = function{p.FuncName(p.FuncAt(statement)), cmp.Or(p.Path(place.File), place.File)}
	}
	if b.functions[f] == nil {
		b.functions[f] = &pprof.Function{ID: uint64(len(b.functions) + 1), Name: f.name, Filename: f.file}
		b.out.Function = append(b.out.Function, b.functions[f])
	}
	line := pprof.Line{Function: b.functions[f], Line: int64(place.Line)}
	if b.locations[line] == nil {
		b.locations[line] = &pprof.Location{ID: uint64(len(b.locations) + 1), Mapping: b.out.Mapping[0], Line: []pprof.Line{line}}
		b.out.Location = append(b.out.Location, b.locations[line])
	}
	return b.locations[line]
}
