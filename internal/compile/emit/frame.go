package emit

import (
	"cmp"
	"slices"

	"github.com/temblor-engine/temblor/internal/compile/ir"
	"github.com/temblor-engine/temblor/internal/compile/opt"
)

// frame says where a function's variables are.
type frame struct {
	base, words  int
	scratchWords int
	isOwn        bool    // the function counts on what its locals hold on entry
	locals       []int32 // from base
	temps        []slot
}

// slot is the place of a temporary: from the frame's base, or in the scratch area.
type slot struct {
	offset  int32
	inFrame bool
}

// planner holds memory that one plan leaves to the next.
type planner struct {
	order          []int32
	frame, scratch area
}

// plan gives each local its own words, so that a debugger can show them all,
// and packs the temporaries by linear scan. Those that no call interrupts stay
// out of the frame, and so cost nothing to save.
func (p *planner) plan(f *ir.Func, lives opt.Lifetimes) frame {
	fr := frame{isOwn: len(lives.Unset) > 0, locals: make([]int32, len(f.Locals)), temps: make([]slot, len(f.Temps))}
	for i, v := range f.Locals {
		fr.locals[i] = int32(fr.words)
		fr.words += v.Words()
		fr.isOwn = fr.isOwn || v.Len > 0
	}
	p.order = p.order[:0]
	for i, span := range lives.Temps {
		if span.End > 0 {
			p.order = append(p.order, int32(i))
		}
	}
	slices.SortStableFunc(p.order, func(a, b int32) int { return cmp.Compare(lives.Temps[a].Start, lives.Temps[b].Start) })
	p.frame.reset(fr.words)
	p.scratch.reset(0)
	for _, i := range p.order {
		span, from := lives.Temps[i], &p.scratch
		if span.CrossesCall {
			from = &p.frame
		}
		fr.temps[i] = slot{from.take(f.Temps[i].Words(), span), span.CrossesCall}
	}
	fr.words, fr.scratchWords = p.frame.words, p.scratch.words
	return fr
}

// area hands out words, and reuses them for a later temporary of the same size.
type area struct {
	words  int
	leases []lease
}

type lease struct{ offset, words, end int32 }

func (a *area) reset(taken int) { a.words, a.leases = taken, a.leases[:0] }

func (a *area) take(words int, span opt.Span) int32 {
	for i := range a.leases {
		if l := &a.leases[i]; l.end <= span.Start && int(l.words) == words {
			l.end = span.End
			return l.offset
		}
	}
	offset := int32(a.words)
	a.words += words
	a.leases = append(a.leases, lease{offset, int32(words), span.End})
	return offset
}
