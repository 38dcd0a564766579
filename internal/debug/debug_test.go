package debug_test

import (
	"bytes"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	pprof "github.com/google/pprof/profile"

	"github.com/temblor-engine/temblor/internal/compile/build"
	"github.com/temblor-engine/temblor/internal/debug"
	"github.com/temblor-engine/temblor/internal/debug/sim"
	"github.com/temblor-engine/temblor/internal/testenv"
)

const (
	quakeC  = "testdata/qc/game.qc"
	quakeGo = "testdata/gomod/logic/logic.go"
)

func read(t testing.TB, name string) string {
	t.Helper()
	data, err := os.ReadFile(name)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func write(t testing.TB, name, text string) {
	t.Helper()
	if err := os.WriteFile(name, []byte(text), 0o644); err != nil {
		t.Fatal(err)
	}
}

// lineOf returns the number of the line that has a mark.
func lineOf(t testing.TB, file, mark string) int {
	t.Helper()
	before, _, ok := strings.Cut(read(t, file), "// "+mark+"\n")
	if !ok {
		t.Fatalf("%s has no %s", file, mark)
	}
	return 1 + strings.Count(before, "\n")
}

// prompt is someone at "qcmod sim".
type prompt struct {
	*sim.Shell
	t      testing.TB
	source string
	out    bytes.Buffer
}

func open(t testing.TB, program, source string) *prompt {
	t.Helper()
	p := &prompt{t: t, source: source}
	var err error
	if p.Shell, err = sim.Open(sim.Options{Program: program}, &p.out); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(p.End)
	return p
}

func openQuakeC(t testing.TB) *prompt { return open(t, filepath.Dir(quakeC), quakeC) }

var (
	marks     = regexp.MustCompile(`@\w+`)
	sourceRow = regexp.MustCompile(`(?m)^=>.*\n`)
)

func (p *prompt) expand(text string) string {
	return marks.ReplaceAllStringFunc(text, func(mark string) string {
		return filepath.Base(p.source) + ":" + strconv.Itoa(lineOf(p.t, p.source, mark))
	})
}

// say runs a command, and returns all that it prints but lines of source.
func (p *prompt) say(command string) string {
	if err := p.Execute(p.expand(command)); err != nil {
		p.out.WriteString("failed: " + err.Error())
	}
	defer p.out.Reset()
	return strings.TrimSpace(sourceRow.ReplaceAllString(p.out.String(), ""))
}

// dialogue has commands after "> ", each followed by just what it must print, or by "..." for anything.
func (p *prompt) dialogue(script string) {
	p.t.Helper()
	for _, turn := range strings.Split(strings.ReplaceAll(script, "\t", ""), "\n> ")[1:] {
		command, want, _ := strings.Cut(turn, "\n")
		want = p.expand(strings.TrimSpace(want))
		if got := p.say(command); got != want && (want != "..." || strings.Contains(got, "failed:")) {
			p.t.Fatalf("> %s\n%s\nbut it should print:\n%s", command, got, want)
		}
	}
}

func TestStepsFollowLinesAndCalls(t *testing.T) {
	openQuakeC(t).dialogue(`
		> break sum
		breakpoint 1 on sum at @zero
		> run sum(1)
		breakpoint 1 in sum at @zero
		> next
		sum at @for
		> next
		sum at @call
		> break @add
		...
		> cont
		breakpoint 2 in add at @add
		> backtrace
		0  add at @add
		 1  sum at @call
		> out
		sum at @call
		> next
		sum at @for
		> next
		sum at @total
		> next
		sum at @result
		> next
		sum(1) = 1
		> delete
		> break @recurse if n == 3
		...
		> run factorial(4)
		breakpoint 3 in factorial at @recurse
		> step
		factorial at @test
		> next
		factorial at @recurse
		> next
		factorial at @recurse
		> inspect n
		3`)
}

func TestLineStopsOnceForEachTurnOfItsLoop(t *testing.T) {
	p := openQuakeC(t)
	p.dialogue(`
		> log @for for
		...
		> log @call call {i}
		...
		> run sum(2)
		for
		call 0
		for
		call 1
		for
		sum(2) = 4
		> break @blank
		breakpoint 3 at @total
		> log countdown entered with {n} {nonsense}
		...
		> run countdown(3)
		entered with 3 <there is no variable nonsense here>`)
}

// All functions share their words for locals, so an outer call's are among those that the machine has set aside.
func TestOuterFramesShowAndTakeTheirOwnLocals(t *testing.T) {
	openQuakeC(t).dialogue(`
		> break @base
		...
		> run factorial(4)
		breakpoint 1 in factorial at @base
		> frame 2
		factorial at @recurse
		> locals
		n = 3
		> set n = 10
		n = 10
		> inspect factorial(3) + sum(3)
		15
		> cont
		factorial(4) = 80
		> inspect total
		9`)
}

func TestWatchSaysWhatChangedAndWho(t *testing.T) {
	openQuakeC(t).dialogue(`
		> spawn monster_flea
		#3 monster_flea
		> watch #1.health
		breakpoint 1 on #1.health
		> run
		breakpoint 1: #1.health changed from 100 to 93 at @hurt
		hurt at @wound
		> set victim.health = 50
		#1.health = 50
		> watch .wounds if victim.wounds == 2
		...
		> cont
		breakpoint 1: #1.health changed from 50 to 43 at @hurt
		hurt at @wound
		> watch damage
		failed: damage is not a global or a field that can change; for a local, use a condition
		> next
		breakpoint 2: #1.wounds changed from 1 to 2 at @wound
		hurt at game.qc:` + strconv.Itoa(lineOf(t, quakeC, "@wound")+1) + `
		> delete
		> run 0
		...
		> spawn item_arrow origin '0 0 99'
		#4 item_arrow
		> watch #4.origin_x
		...
		> run
		breakpoint 3: #4.origin.x changed from 0 to 1 by the engine
		StartFrame at game.qc:11`)
}

func TestBacktraceGoesThroughABuiltinThatCallsBack(t *testing.T) {
	openQuakeC(t).dialogue(`
		> break walkmove
		breakpoint 1 on walkmove at @walk
		> run walk
		breakpoint 1 in walk at @walk
		> step
		sprung at @sprung
		> backtrace
		0  sprung at @sprung
		 1  walk at @walk`)
}

func TestErrorStopsWithItsCallsInPlace(t *testing.T) {
	p := openQuakeC(t)
	p.dialogue(`
		> run crash("oops")
		error: call of a null function
		crash at @crash
		> locals
		excuse = "oops"
		> inspect crash("again")
		failed: crash failed: call of a null function
		> backtrace
		0  crash at @crash
		> break worldspawn
		...
		> reset
		> run
		breakpoint 1 in worldspawn at @world
		> reset
		> delete
		> break forever if nonsense
		...
		> run forever
		breakpoint 2: the condition of breakpoint 2 failed: there is no variable nonsense here
		forever at game.qc:` + strconv.Itoa(lineOf(t, quakeC, "@crash")+4) + `
		> reset
		> run 1
		time 2.242`)
}

func TestExpressions(t *testing.T) {
	p := openQuakeC(t)
	for expression, want := range map[string]string{
		"1 + 2 * 3 - -1":            "8",
		"7 % 4 | 0x8 & 12":          "11",
		"6 & 2 == 2":                "1",
		"1 < 2 && !(2 <= 1) || x":   "1",
		"-'1 -2 .5' * 2 + '1 1 1'":  "'-1 5 0'",
		"'1 2 3' * '4 5 6'":         "32",
		"vlen('3 4 0')":             "5",
		"ftos(LIMIT) == \"3\"":      "1",
		"#1.classname":              `"player"`,
		"#1.maxs_z + #1.mins[0]":    "16",
		"#1.enemy == world":         "1",
		"#1.think == 0":             "1",
		"primes[2] + tally[1]":      "5",
		"bite":                      "bite",
		"total = 1":                 "failed: = assigns, which is not allowed here; to compare, write ==",
		"primes[3]":                 "failed: primes has no element 3",
		"#99":                       "failed: there is no entity #99; the last is #2",
		"#1.helth":                  "failed: entities have no field helth",
		"1 +":                       `failed: in "1 +": expected a value at the end`,
		"\"a\" + 1":                 "failed: + does not take a string and a number",
		"add(1)":                    "failed: add takes 2 arguments, not 1",
		"hurt(1, 2)":                "failed: argument 1 of hurt cannot be a number",
		strings.Repeat("(", 100000): "failed: an expression may have at most 4096 bytes",
	} {
		if got := p.say("inspect " + expression); got != want {
			t.Errorf("%.40s is %s, not %s", expression, got, want)
		}
	}
	p.dialogue(`
		> set LIMIT = 4
		failed: LIMIT is not a variable that can be set
		> set #1.health = "full"
		failed: health is a number, and cannot be set to a string
		> set #1.netname = "Ranger"
		#1.netname = "Ranger"
		> set tally[1] = 6
		...
		> globals TALLY
		tally[0] = 0
		tally[1] = 6`)
	for line, want := range map[string][]string{"ba": {"backtrace"}, "break fac": {"factorial"}, "p 1+#1.wo": {"wounds"}, "watch tot": {"total", "total_monsters", "total_secrets"}} {
		if start, got := p.Complete(line); !slices.Equal(got, want) || !strings.HasPrefix(want[0], line[start:]) {
			t.Errorf("%q is completed from %d by %q, not %q", line, start, got, want)
		}
	}
}

func FuzzExpression(f *testing.F) {
	for _, seed := range []string{"#1.origin_x = '1 2 3'.y", "primes[total] % 0", "add(1, vlen(#1.size))", `#1.netname == "\x00"`, "-world", "#0.enemy.Entity[1]()"} {
		f.Add(seed)
	}
	p := openQuakeC(f)
	p.say("run 0")
	f.Fuzz(func(t *testing.T, expression string) {
		if v, err := p.Debugger.Execute(expression, 0); err == nil {
			_ = v.String() + v.Type()
			v.Parts()
		}
		p.Debugger.Complete(expression, 0)
		if b, err := p.Break(debug.Spec{Watch: expression, Count: expression}); err == nil {
			p.Clear(b.ID)
		}
		if depth := p.Program().VM.Depth(); depth != 0 {
			t.Errorf("%d calls are left", depth)
		}
	})
}

func TestQuakeGoIsShownAsItIsWritten(t *testing.T) {
	p := open(t, "testdata/gomod", quakeGo)
	p.dialogue(`
		> spawn monster_wolf origin "1 2 3"
		#3 monster_wolf
		> inspect #3.Think
		Dog.attack
		  receiver = #3 monster_wolf
		> inspect #3.state
		failed: the field state could be Dog.state, Door.state
		> break (*Dog).attack
		breakpoint 1 on (*Dog).attack at @first
		> run
		breakpoint 1 in Dog.attack at @first
		> backtrace
		0  Dog.attack at @first
		 1  Dog.attack-fm (generated)
		 2  $think (generated)
		> inspect d.state + quake.Self.Dog.state + d.Entity.Origin.Y
		10
		> inspect d.Angry && d.Origin.Sub('1 2 0').Length() == 3
		true
		> inspect d.breed.name
		"wolf"
		> step
		Dog.attack at @second
		> break @inner
		...
		> cont
		breakpoint 2 in Dog.attack at @inner
		> inspect damage
		18
		> next
		Dog.attack at @outer
		> inspect d.double(damage + 1)
		20
		> watch score.last[1]
		...
		> cont
		breakpoint 3: score.last[1] changed from '0 0 0' to '1 2 3' at logic.go:` + strconv.Itoa(lineOf(t, quakeGo, "@outer")+1) + `
		Dog.attack at @last
		> globals score.b
		score.bites = 1
		> delete
		> break @first
		...
		> run 0
		...
		> inspect #3.Health
		45`) // the last line reads d.breed.bite through a function that has the first line's number
}

// compiled builds a copy of the QuakeC, and returns the paths of its source and its program.
func compiled(t *testing.T) (source, program string) {
	t.Helper()
	dir := t.TempDir()
	system, _ := filepath.Abs("../../conformance/testdata/lib/system.qc")
	source, program = filepath.Join(dir, "game.qc"), filepath.Join(dir, "out", "progs.dat")
	write(t, source, strings.Replace(read(t, quakeC), "../../../../conformance/testdata/lib/system.qc", filepath.ToSlash(system), 1))
	var log bytes.Buffer
	if err := build.Run(source, build.Options{Output: program}, false, &log, &log); err != nil {
		t.Fatal(err, &log)
	}
	return source, program
}

func TestStaleSourceMapIsNamed(t *testing.T) {
	source, program := compiled(t)
	text := read(t, source)
	write(t, source, strings.ReplaceAll(text, "\n", "\r\n"))
	if p := open(t, program, source); p.out.Len() > 0 {
		t.Errorf("other line ends are no change, but: %s", &p.out)
	}

	write(t, source, "\n"+text)
	p := open(t, program, source)
	const stale = "the source map is stale: game.qc has changed since it was compiled"
	if atStart, atBreak := p.say(""), p.say("break sum"); !strings.Contains(atStart, stale) || !strings.Contains(atBreak, stale) {
		t.Errorf("an edited file is not named:\n%s\n%s", atStart, atBreak)
	}

	write(t, program, strings.Replace(read(t, program), "player.mdl", "PLAYER.mdl", 1))
	p = open(t, program, source)
	if got := p.say("break game.qc:30"); strings.Count(got, "progs.dat.map: was made for another build") < 2 || !strings.Contains(got, "showing disassembly") {
		t.Errorf("another build's map is not named:\n%s", got)
	}
}

func TestProgramWithoutAMapIsSteppedAsDisassembly(t *testing.T) {
	source, program := compiled(t)
	if err := os.Remove(program + ".map"); err != nil {
		t.Fatal(err)
	}
	p := open(t, program, source)
	p.say("break add")
	p.say("run add(20, 22)")
	at := p.Stack()[0].Place
	text, err := p.Program().Text(at.File)
	if err != nil || at.Line != 2 || !strings.Contains(strings.Split(text, "\n")[1], "ADD_F") {
		t.Fatalf("stopped at %s (%v):\n%s", at, err, text)
	}
	p.dialogue(`
		> locals
		local0 = 20
		local1 = 22
		> next
		add at ` + at.File + `:3
		> cont
		add(20, 22) = 42`)
}

func TestSpawnTakesEitherQuotesAndKeepsAnApostrophe(t *testing.T) {
	openQuakeC(t).dialogue(`
		> spawn info_player_start message "Shub's lair" origin '1 2 3'
		#3 info_player_start
		> inspect #3.message
		"Shub's lair"
		> inspect #3.origin
		'1 2 3'`)
}

func TestScriptGoesOnPastAnErrorAndFails(t *testing.T) {
	p := openQuakeC(t)
	var log bytes.Buffer
	err := p.Script(strings.NewReader("\ufeff# a comment\r\n\r\n  INSPECT\t1 + 1 \r\nbrake sum\rframe\r\nquit\r\ninspect 3\r\n"), &log)
	testenv.WantError(t, err, "2 of the commands failed")
	if want := "line 4: there is no command \"brake\"; try help\nline 5: usage: frame NUMBER\n"; p.out.String() != "2\n" || log.String() != want {
		t.Errorf("printed %q and %q", &p.out, &log)
	}
}

func TestProfileCountsEachStatementUnderItsCallers(t *testing.T) {
	p := openQuakeC(t)
	p.say("spawn monster_flea")
	machine, file := p.Program().VM, filepath.Join(t.TempDir(), "logic.pprof")
	before := machine.Executed()
	p.say("profile " + file + " 3.5")
	profile, err := pprof.ParseData([]byte(read(t, file)))
	if err != nil {
		t.Fatal(err)
	}
	var total, inHurt int64
	for _, s := range profile.Sample {
		total += s.Value[1]
		line := s.Location[0].Line[0]
		if line.Line == int64(lineOf(t, quakeC, "@hurt")) && s.Location[1].Line[0].Function.Name == "bite" && read(t, line.Function.Filename) == read(t, quakeC) {
			inHurt += s.Value[1]
		}
	}
	// Three bites, and -= on a field is a load, a subtraction, an address and a store.
	if total != int64(machine.Executed()-before) || inHurt != 3*4 {
		t.Errorf("%d statements of %d, %d of them on one line", total, machine.Executed()-before, inHurt)
	}
}
