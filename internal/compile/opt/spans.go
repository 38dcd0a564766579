package opt

import (
	"slices"

	"github.com/temblor-engine/temblor/internal/compile/ir"
)

// Span covers the instructions during which a temporary needs its words.
type Span struct {
	Start, End  int32 // End is past the last, and 0 if the temporary is unused
	CrossesCall bool
}

func (s *Span) include(i int) {
	if s.End == 0 || int32(i) < s.Start {
		s.Start = int32(i)
	}
	s.End = max(s.End, int32(i+1))
}

// Lifetimes is what an allocator must know of a function.
type Lifetimes struct {
	Temps []Span // valid until the Optimizer is next used
	// Unset lists the locals, by index, that may be read before they are written.
	// Parameters and arrays are never in it.
	Unset []int
}

// Lifetimes analyses f, which must be terminated.
func (o *Optimizer) Lifetimes(f *ir.Func) Lifetimes {
	fl := &o.flow
	fl.analyze(f)
	o.spans = resize(o.spans, len(f.Temps))
	for b := range fl.blocks {
		o.measureBlock(f, b)
	}
	result := Lifetimes{Temps: o.spans}
	for i := f.NumParams; i < len(f.Locals) && fl.setSize > 0; i++ {
		for w, end := fl.words(f.Locals[i].Value()); w < end; w++ {
			if bit := fl.bitOf[w] - 1; bit >= 0 && fl.set(0, liveIn)[bit/64]&(1<<(bit%64)) != 0 {
				result.Unset = append(result.Unset, i)
				break
			}
		}
	}
	return result
}

// measureBlock walks a block backwards, counting calls. The stamp of a live
// word is the count at its last read, so a different count at its write means a call between.
func (o *Optimizer) measureBlock(f *ir.Func, b int) {
	fl := &o.flow
	start, end := fl.blocks[b].start, fl.blocks[b].end
	calls := int32(1)
	read := func(span *Span, w int32, i int) {
		span.include(i)
		if fl.stamp[w] == 0 {
			fl.stamp[w] = calls
		}
	}
	write := func(span *Span, w int32, i int) {
		span.include(i)
		span.CrossesCall = span.CrossesCall || fl.stamp[w] != 0 && fl.stamp[w] != calls
		fl.stamp[w] = 0
	}
	atEdge := func(which, i int, access func(*Span, int32, int)) {
		temps := fl.firstWord[len(f.Locals):]
		fl.eachLive(b, which, func(w int32) {
			if next, _ := slices.BinarySearch(temps, w+1); next > 0 {
				access(&o.spans[next-1], w, i)
			}
		})
	}
	atOperand := func(v ir.Value, i int, access func(*Span, int32, int)) {
		for w, end := fl.words(v); w < end && v.Kind == ir.Temp; w++ {
			access(&o.spans[v.Index], w, i)
		}
	}
	atEdge(liveOut, end-1, read)
	for i := end - 1; i >= start; i-- {
		in := &f.Code[i]
		atOperand(in.Dst, i, write)
		if in.Op.IsCall() {
			calls++
		}
		atOperand(in.A, i, read)
		atOperand(in.B, i, read)
	}
	atEdge(liveIn, start, write)
}
