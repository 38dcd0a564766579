package stream

import (
	"math/bits"
	"slices"
)

// Marks is a set of indices that lists itself as spans, in a time that follows
// how many are marked and hardly how many could be. The zero value is empty.
type Marks struct {
	words   []uint64
	summary []uint64 // a bit for each word that is not 0
	all     bool
}

// IsEmpty reports whether nothing is marked.
func (m *Marks) IsEmpty() bool {
	return !m.all && !slices.ContainsFunc(m.summary, func(used uint64) bool { return used != 0 })
}

// MarkAll adds every index.
func (m *Marks) MarkAll() { m.all = true }

// Mark adds count indices from first.
func (m *Marks) Mark(first, count int) {
	if word := uint(first) / 64; count == 1 && word < uint(len(m.words)) {
		m.words[word] |= 1 << (uint(first) % 64)
		m.summary[word/64] |= 1 << (word % 64)
	} else if count > 0 && !m.all {
		m.markMany(first, count)
	}
}

func (m *Marks) markMany(first, count int) {
	end := first + count
	if need := (end + 63) / 64; need > len(m.words) {
		m.words = append(m.words, make([]uint64, need-len(m.words))...)
		m.summary = append(m.summary, make([]uint64, (need+63)/64-len(m.summary))...)
	}
	for at := uint(first); at < uint(end); {
		word, n := at/64, min(64-at%64, uint(end)-at)
		m.words[word] |= ^uint64(0) >> (64 - n) << (at % 64)
		m.summary[word/64] |= 1 << (word % 64)
		at += n
	}
}

// Take empties the set, and appends to out its spans below a limit, in order.
func (m *Marks) Take(out []Span, limit int) []Span {
	start := len(out)
	for s, used := range m.summary {
		for m.summary[s] = 0; used != 0; used &= used - 1 {
			w := s*64 + bits.TrailingZeros64(used)
			word := m.words[w]
			for m.words[w] = 0; word != 0 && !m.all; {
				skip := bits.TrailingZeros64(word)
				n := bits.TrailingZeros64(^(word >> skip))
				word &^= ^uint64(0) >> (64 - n) << skip
				span := Span{uint32(w*64 + skip), uint32(n)}.Within(limit)
				if last := len(out) - 1; last >= start && out[last].First+out[last].Count == span.First {
					out[last].Count += span.Count
				} else if span.Count > 0 {
					out = append(out, span)
				}
			}
		}
	}
	if m.all && limit > 0 {
		out = append(out, Span{0, uint32(limit)})
	}
	m.all = false
	return out
}
