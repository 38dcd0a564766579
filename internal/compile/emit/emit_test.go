package emit

import (
	"strings"
	"testing"

	"github.com/temblor-engine/temblor/internal/compile/diag"
	"github.com/temblor-engine/temblor/internal/compile/ir"
	"github.com/temblor-engine/temblor/internal/format/srcmap"
)

var here = diag.Pos{File: &diag.File{Name: "a.qc"}, Line: 3, Col: 1}

func TestTheFormatsLimitsAreRefusedByName(t *testing.T) {
	for want, write := range map[string]func(p *ir.Program, b *ir.Builder){
		"too many globals": func(p *ir.Program, _ *ir.Builder) { p.NewGlobal("a", ir.Vector, 22000, here) },
		"variables and constants together": func(p *ir.Program, b *ir.Builder) {
			for i := range MaxGlobalWords {
				b.Store(ir.Zero(ir.Entity), ir.Zero(ir.FieldRef), ir.Number(float32(i)))
			}
		},
		"too many fields":  func(p *ir.Program, _ *ir.Builder) { p.NewField("a", ir.Vector, 22000, here) },
		"engines can save": func(_ *ir.Program, b *ir.Builder) { b.Local("a", ir.Float, MaxFrameWords+1) },
		"indexed at run time": func(p *ir.Program, b *ir.Builder) {
			b.Index(p.NewGlobal("a", ir.Float, MaxIndexedLen+1, here), b.Param("i", ir.Float).Value())
		},
		"a jump can pass at most": func(_ *ir.Program, b *ir.Builder) {
			end, x := b.NewLabel(), b.Param("x", ir.Float).Value()
			b.If(x, end)
			for range MaxJump {
				b.Move(x, ir.Number(1))
			}
			b.Mark(end)
		},
	} {
		p := ir.NewProgram()
		write(p, ir.NewBuilder(p, p.NewFunc("f", here)))
		if _, err := Emit(p, Options{}); err == nil || !strings.HasPrefix(err.Error(), "a.qc:3:1: ") || !strings.Contains(err.Error(), want) {
			t.Errorf("want %q, got %v", want, err)
		}
	}
}

func TestAnEmptyProgramHasTheNullEntries(t *testing.T) {
	out, err := Emit(ir.NewProgram(), Options{})
	if err != nil || len(out.Progs.Functions) != 1 || len(out.Progs.Statements) != 1 || len(out.Progs.GlobalDefs) != 1 {
		t.Error(out, err)
	}
}

func TestTheLongestIndexedArrayIsAccepted(t *testing.T) {
	p := ir.NewProgram()
	b := ir.NewBuilder(p, p.NewFunc("f", here))
	b.SetIndex(p.NewGlobal("a", ir.Float, MaxIndexedLen, here), b.Param("i", ir.Float).Value(), ir.Number(1))
	if _, err := Emit(p, Options{}); err != nil {
		t.Error(err)
	}
}

func TestFunctionsShareAFrameUnlessTheyReadBeforeWriting(t *testing.T) {
	p := ir.NewProgram()
	for _, isSet := range []bool{true, true, false} {
		b := ir.NewBuilder(p, p.NewFunc("f", here))
		x := b.Local("x", ir.Float, 0).Value()
		if isSet {
			b.Move(x, ir.Number(1))
		}
		b.Return(b.Binary(ir.Add, x, x))
	}
	out, err := Emit(p, Options{})
	if err != nil {
		t.Fatal(err)
	}
	// The sum's temporary meets no call, so it is no part of what is saved.
	if f := out.Progs.Functions[1:]; f[0].FirstLocal != f[1].FirstLocal || f[2].FirstLocal == f[0].FirstLocal || f[0].NumLocals != 1 {
		t.Errorf("%+v", f)
	}
}

func TestTheMapLeadsFromStatementsToLinesAndLocals(t *testing.T) {
	p := ir.NewProgram()
	b := ir.NewBuilder(p, p.NewFunc("f", here))
	b.Param("v", ir.Vector)
	b.Pos.Line = 5
	x := b.Local("x", ir.Float, 0).Value()
	b.Move(x, ir.Number(1))
	b.Pos.Line = 8
	b.Return(x)
	out, err := Emit(p, Options{})
	if err != nil {
		t.Fatal(err)
	}
	m, err := srcmap.Decode("map", out.Map.Encode(), out.Data)
	if err != nil {
		t.Fatal(err)
	}
	for statement, want := range []int{0, 5, 8} {
		if _, line, _ := m.Line(statement); line != want {
			t.Errorf("statement %d is on line %d, not %d", statement, line, want)
		}
	}
	if locals := m.Func(1).LocalsAt(8); len(locals) != 2 || locals[1].Name != "x" || locals[1].Offset != int32(out.Progs.Statements[2].A) {
		t.Errorf("%+v", locals)
	}
}
