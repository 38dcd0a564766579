package ir

import (
	"math"
	"strings"
	"testing"

	"github.com/temblor-engine/temblor/internal/compile/diag"
)

func TestFoldingRoundsAsTheMachineDoes(t *testing.T) {
	p := NewProgram()
	minusZero := Number(float32(math.Copysign(0, -1)))
	for _, c := range []struct {
		op         Op
		a, b, want Value
	}{
		{Add, Number(1 << 24), Number(1), Number(1 << 24)},
		{Mul, Number(0), Number(-1), minusZero},
		{BitAnd, Number(-1.5), Number(6.9), Number(6)},
		{Or, minusZero, Number(0), Number(0)},
		{Eq, minusZero, Number(0), Number(1)},
		{Eq, p.String(""), Zero(String), Number(1)},
		{Not, p.String(""), Value{}, Number(1)},
		{Mul, Number(2), p.Vector([3]float32{1, 2, 3}), p.Vector([3]float32{2, 4, 6})},
		{Mul, p.Vector([3]float32{1, 2, 3}), p.Vector([3]float32{4, 5, 6}), Number(32)},
		{Div, Number(0), Number(0), Value{}},         // the bits of NaN differ between processors
		{BitOr, Number(1 << 31), Number(0), Value{}}, // as does this conversion
	} {
		if got, ok := p.Fold(c.op, c.a, c.b); ok != c.want.IsConst() || ok && got != c.want {
			t.Errorf("%s of %v and %v is %v, %t", c.op, c.a, c.b, got, ok)
		}
	}
	if !p.IsSet(minusZero) || !p.IsSet(p.String("")) || p.IsSet(Zero(String)) {
		t.Error("a branch must test bits")
	}
}

func TestCheckRefusesWhatTheMachineCannotRun(t *testing.T) {
	for want, write := range map[string]func(b *Builder){
		"no such operation":       func(b *Builder) { b.Binary(Add, b.Temp(Float), b.Temp(Vector)) },
		"not a variable":          func(b *Builder) { b.Move(Number(1), Number(2)) },
		"not marked exactly once": func(b *Builder) { b.Goto(b.NewLabel()) },
		"outside what is declared": func(b *Builder) {
			b.Return(b.Local("a", Float, 2).Value().Element(2))
		},
		"not an array": func(b *Builder) { b.Index(b.Local("a", Float, 0), b.Temp(Float)) },
	} {
		p := NewProgram()
		write(NewBuilder(p, p.NewFunc("f", diag.Pos{})))
		if err := p.Check(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("want %q, got %v", want, err)
		}
	}
}

// The offsets are those of progdefs.q1 in id's source.
func TestTheEnginesDeclarationsAreInItsOrder(t *testing.T) {
	p := NewProgram()
	s := p.DeclareSystem()
	words := 28
	for _, v := range p.Globals {
		words += v.Words()
	}
	if words != 92 || p.FieldWords != 105 || s.Fields["origin"].Offset != 10 || s.Fields["think"].Offset != 44 {
		t.Errorf("%d words of globals and %d of fields; origin is at %d and think at %d", words, p.FieldWords, s.Fields["origin"].Offset, s.Fields["think"].Offset)
	}
}
