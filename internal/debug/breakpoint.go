package debug

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// MaxBreakpoints is the most that can be set at once.
const MaxBreakpoints = 4096

// Spec asks for a breakpoint. One of File, Function, Statement and Watch says where.
type Spec struct {
	File      string // with Line: a whole path, or enough of its end
	Line      int
	Function  string // on entry; for a builtin, at each call
	Statement int
	// Watch is a global or a field, such as "self.health", to stop after it changes.
	// With no entity, as in ".health", it stops when logic changes that field of any.
	Watch string

	Condition string // an expression that must be true
	Count     string // of the hits that pass the condition: "3" or "== 3" the third, ">= 3" or "> 3" from there on, "% 3" each third
	Log       string // is told in place of stopping, with each {expression} worked out
}

// Breakpoint is a Spec that lasts from level to level. Only the debugger changes it.
type Breakpoint struct {
	Spec
	ID      int
	Hits    int
	Placed  bool   // in the present program
	At      Place  // where, unless it is a watch
	Problem string // why it is not placed, or why it may mislead

	condition expr
	counts    func(hits int) bool
	onEntry   bool
}

// traps is the breakpoints in the form that the hook wants.
type traps struct {
	at      [][]*Breakpoint // by statement; nil if there are none
	watches []*watch
}

func (t *traps) empty() bool { return t.at == nil && t.watches == nil }

// Break adds a breakpoint. It is an error if the spec itself is at fault. If it
// only fails to fit the present program, it waits for the next and has a Problem.
func (d *Debugger) Break(spec Spec) (*Breakpoint, error) {
	if len(d.breakpoints) >= MaxBreakpoints {
		return nil, fmt.Errorf("there may be at most %d breakpoints", MaxBreakpoints)
	}
	b := &Breakpoint{Spec: spec}
	var err error
	if strings.TrimSpace(spec.Condition) != "" {
		if b.condition, err = parse(spec.Condition); err != nil {
			return nil, err
		}
	}
	if b.counts, err = parseCount(spec.Count); err != nil {
		return nil, err
	}
	if spec.Watch != "" && d.program != nil && !strings.HasPrefix(spec.Watch, ".") {
		// self is soon another, so the entity is fixed now.
		if b.Watch, err = d.Watchable(spec.Watch, 0); err != nil {
			return nil, err
		}
	}
	d.lastID++
	b.ID = d.lastID
	d.breakpoints = append(d.breakpoints, b)
	d.place(b)
	d.rehook()
	return b, nil
}

func parseCount(text string) (func(hits int) bool, error) {
	number := strings.TrimLeft(text, "=>% ")
	n, err := strconv.Atoi(strings.TrimSpace(number))
	switch op := strings.TrimSpace(strings.TrimSuffix(text, number)); {
	case strings.TrimSpace(text) == "":
		return func(int) bool { return true }, nil
	case err != nil || n < 0:
	case op == "" || op == "=" || op == "==":
		return func(hits int) bool { return hits == n }, nil
	case op == ">=":
		return func(hits int) bool { return hits >= n }, nil
	case op == ">":
		return func(hits int) bool { return hits > n }, nil
	case op == "%" && n > 0:
		return func(hits int) bool { return hits%n == 0 }, nil
	}
	return nil, fmt.Errorf("%q is not a count of hits, such as 3, >= 3 or %% 3", text)
}

// Breakpoints lists them, the oldest first.
func (d *Debugger) Breakpoints() []*Breakpoint { return d.breakpoints }

// Clear removes the breakpoints that have these IDs, and returns how many did.
func (d *Debugger) Clear(ids ...int) int {
	before := len(d.breakpoints)
	d.breakpoints = slices.DeleteFunc(slices.Clone(d.breakpoints), func(b *Breakpoint) bool { return slices.Contains(ids, b.ID) })
	d.placeAll()
	return before - len(d.breakpoints)
}

func (d *Debugger) placeAll() {
	d.traps = traps{}
	for _, b := range d.breakpoints {
		d.place(b)
	}
	d.rehook()
}

func (d *Debugger) place(b *Breakpoint) {
	b.At, b.Problem = Place{}, ""
	statements, err := d.locate(b)
	if b.Placed = err == nil; err != nil {
		b.Problem = err.Error()
	}
	if len(statements) > 0 {
		b.At = d.program.Place(statements[0])
		b.Problem = d.program.staleness(b.At.File)
		if d.traps.at == nil {
			d.traps.at = make([][]*Breakpoint, d.program.NumStatements())
		}
	}
	for _, statement := range statements {
		d.traps.at[statement] = append(d.traps.at[statement], b)
	}
}

func (d *Debugger) locate(b *Breakpoint) (statements []int, err error) {
	switch p := d.program; {
	case p == nil:
		return nil, ErrNoProgram
	case b.Watch != "":
		return nil, d.addWatch(b)
	case b.Function != "":
		fn, err := p.findFunction(b.Function)
		if err != nil {
			return nil, err
		} else if b.onEntry = p.first(fn) > 0; b.onEntry {
			return []int{p.first(fn)}, nil
		} else if statements = p.callsOf(fn); statements == nil {
			return nil, fmt.Errorf("nothing calls the builtin %s", b.Function)
		}
		return statements, nil
	case b.File != "":
		file, err := p.findFile(b.File)
		if err != nil {
			return nil, err
		}
		if statements = p.statementsAt(file, b.Line); statements == nil {
			return nil, fmt.Errorf("%s has no code at line %d or after it", file, b.Line)
		}
		return statements, nil
	case p.FuncAt(b.Statement) == 0:
		return nil, fmt.Errorf("there is no statement %d", b.Statement)
	}
	return []int{b.Statement}, nil
}

// spring returns the stop that the breakpoints ask for as a statement is about to run. It has no Reason if none does.
func (d *Debugger) spring(last, now position) (stop Stop) {
	began := now.depth > last.depth || now.calls != last.calls
	for _, w := range d.traps.watches {
		if w.changed(d.program, now.statement) && d.hit(w.breakpoint, AtChange, &stop) {
			stop.Text = strings.TrimSpace(w.describe(d.program, last, began) + "\n" + stop.Text)
		}
	}
	if d.traps.at == nil {
		return stop
	}
	for _, b := range d.traps.at[now.statement] {
		if b.Function == "" {
			d.hit(b, AtBreak, &stop)
		} else if began || !b.onEntry { // a loop may lead back to the first statement
			d.hit(b, AtFunction, &stop)
		}
	}
	return stop
}

// hit reports whether a breakpoint that has been reached is to stop logic, and if so adds it to stop.
func (d *Debugger) hit(b *Breakpoint, reason Reason, stop *Stop) bool {
	var err error
	if b.condition != nil {
		var v Value
		if v, err = d.scope(0).run(b.condition); err == nil && !v.isTrue() {
			return false
		}
	}
	switch b.Hits++; {
	case err != nil: // passing it by would hide the mistake
		stop.Text = fmt.Sprintf("the condition of breakpoint %d failed: %v", b.ID, err)
	case !b.counts(b.Hits):
		return false
	case b.Log != "":
		d.tell(Output, d.interpolate(b.Log))
		return false
	}
	stop.Reason, stop.Breakpoints = reason, append(stop.Breakpoints, b.ID)
	return true
}

func (d *Debugger) interpolate(format string) string {
	var text strings.Builder
	for {
		before, rest, _ := strings.Cut(format, "{")
		inside, after, closed := strings.Cut(rest, "}")
		if !closed {
			return text.String() + format
		}
		text.WriteString(before)
		if v, err := d.Evaluate(inside, 0); err != nil {
			fmt.Fprintf(&text, "<%v>", err)
		} else {
			text.WriteString(v.String())
		}
		format = after
	}
}
