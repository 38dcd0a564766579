package vm

import (
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"unsafe"

	"github.com/temblor-engine/temblor/internal/format/progs"
	"github.com/temblor-engine/temblor/internal/format/raw"
	"github.com/temblor-engine/temblor/internal/testenv"
)

// The globals of the test programs.
const (
	one = 100 + iota
	ten
	helperRef
	builtinRef
	counter
	flag
	local
	numGlobals = 132
)

const (
	mainFunc Func = 1 + iota
	helperFunc
	builtinFunc
)

// program has main start at statement 1, and helper at the given one, with one parameter.
func program(helperAt int32, statements ...progs.Statement) *progs.File {
	globals := make(Words, numGlobals)
	globals.SetFloat(one, 1)
	globals.SetFloat(ten, 10)
	globals[helperRef], globals[builtinRef] = uint32(helperFunc), uint32(builtinFunc)
	return &progs.File{
		Strings: []byte("\x00main\x00helper\x00native\x00test.qc\x00"), Globals: globals,
		Statements: append([]progs.Statement{{}}, statements...),
		Functions: []progs.Function{
			{}, {FirstStatement: 1, Name: 1, File: 20},
			{FirstStatement: helperAt, Name: 6, File: 20, FirstLocal: local, NumLocals: 5, NumParms: 1, ParmSizes: [8]uint8{1}},
			{Name: 13},
		},
	}
}

func op(code progs.Op, a, b, c int) progs.Statement {
	return progs.Statement{Op: code, A: uint16(a), B: uint16(b), C: uint16(c)}
}

func load(tb testing.TB, file *progs.File) *Machine {
	tb.Helper()
	m, err := New("test.dat", file, Options{MaxEntities: 4})
	if err != nil {
		tb.Fatal(err)
	}
	return m
}

// loop is: while (counter < 10) { helper(); counter += 1; }, where helper calls a builtin.
func loop() *progs.File {
	return program(8,
		op(progs.OpLt, counter, ten, flag), op(progs.OpIfNot, flag, 5, 0), op(progs.OpCall0, helperRef, 0, 0),
		op(progs.OpAddF, counter, one, flag), op(progs.OpStoreF, flag, counter, 0), op(progs.OpGoto, -5, 0, 0), op(progs.OpDone, 0, 0, 0),
		op(progs.OpCall0, builtinRef, 0, 0), op(progs.OpDone, 0, 0, 0))
}

func TestStatementsAreCountedExactlyWithOrWithoutAHook(t *testing.T) {
	for _, hooked := range []bool{false, true} {
		m, seen := load(t, loop()), uint64(0)
		m.Bind(Builtin{Name: "NATIVE", Func: func(*Machine) {}})
		if hooked {
			m.SetHook(func(int) { seen++ })
		}
		if err := m.Run(mainFunc); err != nil {
			t.Fatal(err)
		}
		// Ten turns of six statements and a last test, jump and return; ten calls of two.
		want := []Cost{{mainFunc, 63}, {helperFunc, 20}}
		if got := m.TakeProfile(); !slices.Equal(got, want) || m.Executed() != 83 || hooked && seen != 83 {
			t.Errorf("hooked %v: profile %v, executed %d, hook saw %d", hooked, got, m.Executed(), seen)
		}
	}
}

func TestErrorNamesTheCallsAndLeavesTheMachineUsable(t *testing.T) {
	m := load(t, loop())
	m.GlobalWords()[local] = 7
	err := m.Run(mainFunc)
	testenv.WantError(t, err, "test.dat", "native", "not implemented", "8: CALL0", "in helper (test.qc)\n  in main")
	var fault *Error
	if !errors.As(err, &fault) || fault.Stack[1].Statement != 3 {
		t.Errorf("main should be at statement 3: %+v", fault)
	}
	if m.Depth() != 0 || m.GlobalWords()[local] != 7 || !slices.Equal(m.Unbound(), []Func{builtinFunc}) {
		t.Errorf("depth %d, local %d, unbound %v", m.Depth(), m.GlobalWords()[local], m.Unbound())
	}
}

func TestFaultsAreErrors(t *testing.T) {
	for want, statement := range map[string]progs.Statement{
		"runaway loop":          op(progs.OpGoto, 0, 0, 0),
		"jumps outside":         op(progs.OpGoto, -2, 0, 0),
		"bad opcode 66":         op(progs.NumOps, 0, 0, 0),
		"null function":         op(progs.OpCall0, counter, 0, 0),
		"there are only 4":      op(progs.OpCall0, one, 0, 0),
		"stack overflow":        op(progs.OpCall0, helperRef, 0, 0),
		"LOAD_F is outside":     op(progs.OpLoadF, one, counter, flag),
		"STOREP_V is outside":   op(progs.OpStorePV, counter, one, 0),
		"is not a string":       op(progs.OpNotS, one, 0, flag),
		"assignment to world":   op(progs.OpAddress, counter, counter, flag),
		"past the last stateme": op(progs.OpStoreF, one, flag, 0),
	} {
		m := load(t, program(1, statement))
		m.WorldLocked = true
		testenv.WantError(t, m.Run(mainFunc), want)
	}
}

func TestBadTablesAreRefusedAtLoad(t *testing.T) {
	for want, spoil := range map[string]func(*progs.File){
		"starts at statement 99": func(f *progs.File) { f.Functions[helperFunc].FirstStatement = 99 },
		"outside the globals":    func(f *progs.File) { f.Functions[helperFunc].FirstLocal = 65534 },
		"more than a vector":     func(f *progs.File) { f.Functions[helperFunc].ParmSizes[0] = 4 },
		"entity fields":          func(f *progs.File) { f.EntityFields = -1 },
		"outside an entity":      func(f *progs.File) { f.FieldDefs = []progs.Def{{Flags: uint16(progs.Vector), Offset: 103}} },
	} {
		file := loop()
		spoil(file)
		_, err := New("test.dat", file, Options{})
		testenv.WantError(t, err, "test.dat", want)
	}
}

// outcome runs main and returns all that it did. With unhookAt 0 there is no hook.
func outcome(tb testing.TB, file *progs.File, unhookAt int) (words []uint32, executed uint64, err error) {
	m := load(tb, file)
	m.SetNumEntities(2)
	m.Bind(Builtin{Name: "native", Func: func(m *Machine) { m.ReturnFloat(m.Float(0) + 1) }})
	if steps := 0; unhookAt > 0 {
		m.SetHook(func(int) {
			if steps++; steps == unhookAt {
				m.SetHook(nil)
			}
		})
	}
	err = m.Run(mainFunc)
	words = slices.Concat(m.GlobalWords()[:numGlobals+slack], m.EntityWords(0), m.EntityWords(1))
	for i, word := range words {
		// Which NaN comes of two is up to the processor and the order of operands.
		if f := math.Float32frombits(word); f != f {
			words[i] = 0x7fc00000
		}
	}
	return words, m.Executed(), err
}

// A hook makes the machine run the statements as they are, which is the oracle for the optimizer.
func TestOptimizedCodeDoesWhatItsStatementsDo(t *testing.T) {
	const first, entity, field, pointer = 110, 128, 129, 131
	dice := rand.New(rand.NewPCG(1, 2))
	for range 1500 {
		statements, last := make([]progs.Statement, 40), first
		operand := func() int {
			if dice.IntN(3) == 0 {
				return last
			}
			return first + dice.IntN(5)*3 + dice.IntN(8)/6
		}
		for i := range statements {
			s := op(progs.Op(dice.IntN(int(progs.NumOps))), operand(), operand(), first+dice.IntN(5)*3)
			switch code := plainOpcode(s.Op); {
			case code == opSlow || code == opReturn || code == opState || s.Op > progs.OpCall1 && code == opCall:
				s.Op = []progs.Op{progs.OpAddF, progs.OpMulF, progs.OpStoreV, progs.OpAddV, progs.OpMulVF}[dice.IntN(5)]
			case code == opCall:
				s.A = builtinRef
			case code == opLoad || code == opLoadV:
				s.A, s.B = entity, field+uint16(dice.IntN(2))
			case code == opAddress:
				s.A, s.B, s.C = entity, field, pointer
			case code == opStoreP || code == opStorePV:
				s.B = pointer
			case code == opGoto:
				s.A = 1 + uint16(dice.IntN(3))
			case code == opIf || code == opIfNot:
				s.B = 1 + uint16(dice.IntN(3))
			}
			if statements[i], last = s, int(s.C); plainOpcode(s.Op) == opStore || plainOpcode(s.Op) == opStoreV {
				last = int(s.B)
			} else if last == pointer {
				last = first
			}
		}
		file := program(1, append(statements, make([]progs.Statement, 3)...)...)
		for i := first; i < entity; i++ {
			Words(file.Globals).SetFloat(i, float32(dice.IntN(9)-3))
		}
		file.Globals[entity], file.Globals[field], file.Globals[field+1] = uint32(4*sharedFieldWords), 10, 11
		want, wantCount, err := outcome(t, file, math.MaxInt)
		if err != nil {
			t.Fatal(err)
		}
		for _, unhookAt := range []int{0, 1 + dice.IntN(20)} {
			if got, count, _ := outcome(t, file, unhookAt); !slices.Equal(got, want) || count != wantCount {
				t.Fatalf("unhooked at %d: %d statements against %d, or other memory, for %v", unhookAt, count, wantCount, statements)
			}
		}
	}
}

func FuzzBytecodeStaysInItsMemory(f *testing.F) {
	f.Add(raw.Bytes(loop().Statements))
	f.Add(raw.Bytes([]progs.Statement{op(progs.OpStoreV, 65535, 65535, 0), op(progs.OpState, 0, 0, 0), op(progs.OpLoadV, 0, ten, 65535)}))
	f.Fuzz(func(t *testing.T, code []byte) {
		statements := raw.Table[progs.Statement](raw.NewCursor("code", code), len(code)/8, "")
		m, err := New("fuzz", program(int32(len(statements)/2+1), statements...), Options{MaxEntities: 2})
		if err != nil {
			return
		}
		spare := m.entities[len(m.entities)+slack : cap(m.entities)]
		_ = m.Run(mainFunc)
		if m.Depth() != 0 || m.Executed() > MaxStatements+uint64(len(statements))+1 || slices.Max(spare) != 0 {
			t.Errorf("depth %d, %d statements, or a write beyond the entities", m.Depth(), m.Executed())
		}
	})
}

// The offsets are those in any progs.dat that qcc compiled from id's defs.qc.
func TestStructsLieOverTheProgramsWords(t *testing.T) {
	var g Globals
	var v Fields
	for _, c := range [][2]uintptr{
		{unsafe.Offsetof(g.Self), 28}, {unsafe.Offsetof(g.Parms), 43}, {unsafe.Offsetof(g.Right), 65}, {unsafe.Offsetof(g.TraceEnt), 78},
		{unsafe.Offsetof(g.Main), 82}, {unsafe.Sizeof(g), 92},
		{unsafe.Offsetof(v.AbsBox), 1}, {unsafe.Offsetof(v.Origin), 10}, {unsafe.Offsetof(v.Box), 33}, {unsafe.Offsetof(v.NextThink), 46},
		{unsafe.Offsetof(v.Flags), 76}, {unsafe.Offsetof(v.Owner), 95}, {unsafe.Sizeof(v), 105},
	} {
		if c[0] != 4*c[1] {
			t.Errorf("what belongs at word %d is at byte %d", c[1], c[0])
		}
	}
}

func TestStringsLastAsLongAsPromised(t *testing.T) {
	m := load(t, loop())
	temp, zoned := m.Temp([]byte("first\x00hidden")), m.Zone("mine")
	kept := m.Keep(temp)
	for range NumTemps {
		m.Temp([]byte("later"))
	}
	m.Rewrite(zoned, "yours")
	if kept != "first" || m.Lookup(temp) != "later" || m.Lookup(zoned) != "yours" {
		t.Errorf("kept %q, temporary %q, zoned %q", kept, m.Lookup(temp), m.Lookup(zoned))
	}
	if !m.Unzone(zoned) || m.Unzone(zoned) || m.Unzone(m.Intern("constant")) || m.Unzone(temp) {
		t.Error("only a zoned string may be freed, and only once")
	}
	megabyte := strings.Repeat("x", 1<<20)
	testenv.WantError(t, m.Protect(func() {
		for range 65 {
			m.Zone(megabyte)
		}
	}), "64 MB")
}

func TestAtofReadsWhatCDoes(t *testing.T) {
	for text, want := range map[string]float64{
		"": 0, "abc": 0, ".": 0, "-": 0, " \t12.5kg": 12.5, "+3": 3, "-.5": -0.5, "5.": 5, "1e3": 1000, "1e": 1, "1e+": 1, "2E-1x": 0.2,
		"0x1F": 31, "0x": 0, "0x1p4": 16, "1_000": 1, "1,5": 1, "-Infinity": math.Inf(-1), "1e999": math.Inf(1), "--1": 0,
	} {
		if got := Atof(text); got != want {
			t.Errorf("Atof(%q) = %v, want %v", text, got, want)
		}
	}
}
