package opt

import (
	"math/bits"

	"github.com/temblor-engine/temblor/internal/compile/ir"
)

// flow knows which words of a function's temporaries and plain locals hold a
// value that will be read. It goes by words because vectors are written in parts.
type flow struct {
	fn         *ir.Func
	firstWord  []int32 // of each local, then of each temporary; -1 for an array
	blocks     []block
	labelBlock []int32

	// Only a word that some block reads before it writes can be live between
	// blocks. Few are, so the sets have bits for those alone.
	bitOf   []int32 // for each word, 1 + its bit, or 0
	wordOf  []int32
	setSize int
	sets    []uint64 // for each block: live on entry, live on exit, written

	stamp []int32 // for each word; what it means is up to the pass that is running
}

type block struct{ start, end int }

const (
	liveIn = iota
	liveOut
	written
	setsPerBlock
)

func (fl *flow) set(block, which int) []uint64 {
	return fl.sets[(block*setsPerBlock+which)*fl.setSize:][:fl.setSize]
}

// words returns the range of v's words, which is empty if they are not followed.
func (fl *flow) words(v ir.Value) (first, end int32) {
	switch v.Kind {
	case ir.Temp:
		first = fl.firstWord[len(fl.fn.Locals)+int(v.Index)]
	case ir.Local:
		first = fl.firstWord[v.Index]
	default:
		return 0, 0
	}
	if first < 0 {
		return 0, 0
	}
	first += int32(v.Offset)
	return first, first + int32(v.Type.Words())
}

// analyze computes the sets for f, and leaves every stamp zero.
func (fl *flow) analyze(f *ir.Func) {
	fl.fn = f
	fl.numberWords()
	fl.findBlocks()
	fl.wordOf, fl.setSize = fl.wordOf[:0], 0
	fl.eachAccess(func(_ int, word int32, isRead bool) {
		if isRead && fl.bitOf[word] == 0 {
			fl.wordOf = append(fl.wordOf, word)
			fl.bitOf[word] = int32(len(fl.wordOf))
		}
	})
	if len(fl.wordOf) == 0 {
		return
	}
	fl.setSize = (len(fl.wordOf) + 63) / 64
	fl.sets = resize(fl.sets, len(fl.blocks)*setsPerBlock*fl.setSize)
	fl.eachAccess(func(block int, word int32, isRead bool) {
		if bit := fl.bitOf[word] - 1; bit >= 0 {
			which := written
			if isRead {
				which = liveIn
			}
			fl.set(block, which)[bit/64] |= 1 << (bit % 64)
		}
	})
	for fl.propagate() {
	}
}

func (fl *flow) numberWords() {
	fl.firstWord = fl.firstWord[:0]
	words := 0
	for _, v := range fl.fn.Locals {
		if v.Len > 0 {
			fl.firstWord = append(fl.firstWord, -1)
			continue
		}
		fl.firstWord = append(fl.firstWord, int32(words))
		words += v.Type.Words()
	}
	for _, t := range fl.fn.Temps {
		fl.firstWord = append(fl.firstWord, int32(words))
		words += t.Words()
	}
	fl.bitOf, fl.stamp = resize(fl.bitOf, words), resize(fl.stamp, words)
}

func (fl *flow) findBlocks() {
	code := fl.fn.Code
	fl.blocks, fl.labelBlock = fl.blocks[:0], resize(fl.labelBlock, fl.fn.NumLabels)
	start := 0
	for i := range code {
		op := code[i].Op
		if op == ir.Mark {
			fl.labelBlock[code[i].N] = int32(len(fl.blocks))
		} else if op.IsJump() || op == ir.Return || code[i+1].Op == ir.Mark {
			fl.blocks = append(fl.blocks, block{start, i + 1})
			start = i + 1
		}
	}
}

// eachAccess visits every write, and every read of a word that its block has not yet written.
func (fl *flow) eachAccess(visit func(block int, word int32, isRead bool)) {
	for b, span := range fl.blocks {
		writtenHere := int32(b + 1)
		for i := span.start; i < span.end; i++ {
			in := &fl.fn.Code[i]
			for _, v := range [...]ir.Value{in.A, in.B} {
				for w, end := fl.words(v); w < end; w++ {
					if fl.stamp[w] != writtenHere {
						visit(b, w, true)
					}
				}
			}
			for w, end := fl.words(in.Dst); w < end; w++ {
				fl.stamp[w] = writtenHere
				visit(b, w, false)
			}
		}
	}
	clear(fl.stamp)
}

// propagate makes one backward sweep, and reports whether another could add anything.
func (fl *flow) propagate() bool {
	grew, loops := false, false
	for b := len(fl.blocks) - 1; b >= 0; b-- {
		in, out, kill := fl.set(b, liveIn), fl.set(b, liveOut), fl.set(b, written)
		flowFrom := func(successor int) {
			loops = loops || successor <= b
			for i, live := range fl.set(successor, liveIn) {
				out[i] |= live
				grew = grew || live&^kill[i]&^in[i] != 0
				in[i] |= live &^ kill[i]
			}
		}
		last := &fl.fn.Code[fl.blocks[b].end-1]
		if last.Op.IsJump() {
			flowFrom(int(fl.labelBlock[last.N]))
		}
		if last.Op != ir.Goto && last.Op != ir.Return {
			flowFrom(b + 1)
		}
	}
	return grew && loops
}

// eachLive visits the words in one of a block's sets.
func (fl *flow) eachLive(block, which int, visit func(word int32)) {
	for i, set := range fl.set(block, which) {
		for ; set != 0; set &= set - 1 {
			visit(fl.wordOf[i*64+bits.TrailingZeros64(set)])
		}
	}
}
