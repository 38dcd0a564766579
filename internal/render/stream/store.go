package stream

import (
	"slices"
	"unsafe"
)

// Buffer is one version of an array that outlives frames. It does not change
// while a frame holds it, and it is whole, so a new consumer needs nothing else.
// One that holds the version before needs only what has Changed.
type Buffer struct {
	Source  *Source
	Version uint64 // from 1
	Words   []uint32
	Changed []Span // of items, in order
	Damage  Damage

	frames int // that hold it
}

// Source identifies all the versions of one array.
type Source struct{ ItemWords int }

// Len returns the number of items.
func (b *Buffer) Len() int { return len(b.Words) / b.Source.ItemWords }

// ChangedBytes returns the size of what has Changed.
func (b *Buffer) ChangedBytes() (size int) {
	for _, s := range b.Changed {
		size += int(s.Count)
	}
	return 4 * size * b.Source.ItemWords
}

// Recast returns the memory of a slice as another type. Neither may hold pointers.
func Recast[To, From any](from []From) []To {
	var (
		a From
		b To
	)
	return unsafe.Slice((*To)(unsafe.Pointer(unsafe.SliceData(from))), uintptr(len(from))*unsafe.Sizeof(a)/unsafe.Sizeof(b))
}

// Store is an array that its owner may change at any time, while frames in
// flight go on seeing it as it was. It rotates through a few copies: the first
// change after a frame has taken one moves to the oldest copy, if that is free, and
// brings over just the items that it has missed. An array that never changes
// has one copy. T is made of 32-bit words and has no pointers. A Store belongs
// to the goroutine that records, and its zero value is empty.
type Store[T any] struct {
	// Damage is for the owner to note where its changes show. The next version takes it.
	Damage Damage

	copies  []*Buffer // from the oldest, each a version on from the one before
	items   []T       // its words
	open    bool      // it has changed since it was last shown
	changed Marks
	noted   []Span // more changes, in order
	version uint64
	crew    Crew
	copier  spanCopier[T]

	shown *Buffer
	slot  int // of shown, in the last overlay to take it
}

// Items returns the present contents, to read, or see Note.
func (s *Store[T]) Items() []T { return s.items }

// Edit returns some items to change. They are valid until the next call of another method.
func (s *Store[T]) Edit(first, count int) []T {
	if !s.open {
		s.reopen(true)
	}
	s.changed.Mark(first, count)
	return s.items[first : first+count : first+count]
}

// Note is for many changes that come in order: it says that some spans of the
// items have changed. They must have been written since an Edit in this version, even one of no items.
func (s *Store[T]) Note(spans []Span) {
	if last := len(s.noted) - 1; len(spans) > 0 && last >= 0 && spans[0].First < s.noted[last].First+s.noted[last].Count {
		s.markNoted()
	}
	s.noted = append(s.noted, spans...)
}

func (s *Store[T]) markNoted() {
	for _, n := range s.noted {
		s.changed.Mark(int(n.First), int(n.Count))
	}
	s.noted = s.noted[:0]
}

// Resize sets the number of items. New ones are zero.
func (s *Store[T]) Resize(n int) {
	had := len(s.items)
	if !s.open {
		s.reopen(true)
	}
	if s.setLen(n); n > had {
		clear(s.Edit(had, n-had))
	}
}

// Append adds items at the end.
func (s *Store[T]) Append(items []T) {
	had := len(s.items)
	if !s.open {
		s.reopen(true)
	}
	s.setLen(had + len(items))
	copy(s.Edit(had, len(items)), items)
}

// Rewrite sets the number of items and returns them all. They hold anything, and must all be written.
func (s *Store[T]) Rewrite(n int) []T {
	if !s.open {
		s.reopen(false)
	}
	s.setLen(n)
	s.changed.MarkAll()
	s.Damage.Everywhere = true
	return s.items
}

func (s *Store[T]) newest() *Buffer { return s.copies[len(s.copies)-1] }

func (s *Store[T]) setLen(n int) {
	s.markNoted() // which may not all be in range from now on
	b := s.newest()
	words := n * b.Source.ItemWords
	b.Words = slices.Grow(b.Words, max(words-len(b.Words), 0))[:words]
	s.items = Recast[T](b.Words)
}

// reopen makes the newest copy one that no frame holds.
func (s *Store[T]) reopen(keepItems bool) {
	if s.open = true; s.copies == nil {
		var item T
		s.copies = []*Buffer{{Source: &Source{ItemWords: int(unsafe.Sizeof(item) / 4)}}}
	}
	from, next := s.items, s.copies[0]
	switch {
	case next.frames == 0 && len(s.copies) == 1:
		return
	case next.frames == 0:
		s.copies = append(slices.Delete(s.copies, 0, 1), next)
		if s.setLen(len(from)); keepItems {
			s.catchUp(from)
		}
		return
	case len(s.copies) > Slots: // so the oldest is in a frame that will never be reset
		s.copies = slices.Delete(s.copies, 0, 1)
	}
	s.copies = append(s.copies, &Buffer{Source: next.Source})
	if s.setLen(len(from)); keepItems {
		copy(s.items, from)
	}
}

// catchUp copies the items that changed in the versions which the newest copy has missed.
func (s *Store[T]) catchUp(from []T) {
	for _, missed := range slices.Backward(s.copies[:len(s.copies)-1]) {
		if len(missed.Changed) == 1 && int(missed.Changed[0].Within(len(from)).Count) == len(from) {
			copy(s.items, from)
			break
		}
		s.copier = spanCopier[T]{s.items, from, missed.Changed}
		s.crew.Run(&s.copier, (len(missed.Changed)+spansInPart-1)/spansInPart, len(missed.Changed))
	}
	s.copier = spanCopier[T]{}
}

const spansInPart = 2048

type spanCopier[T any] struct {
	to, from []T
	spans    []Span
}

func (c *spanCopier[T]) Do(part int) {
	to, from := c.to, c.from
	for _, s := range c.spans[part*spansInPart : min((part+1)*spansInPart, len(c.spans))] {
		if s = s.Within(len(from)); s.Count == 1 {
			to[s.First] = from[s.First]
		} else {
			copy(to[s.First:], from[s.First:][:s.Count])
		}
	}
}

// Show gives the present version to an overlay, and says whether it is a new one. An overlay
// holds only one version of an array, so the result is nil if that has changed since.
func (s *Store[T]) Show(o *Overlay) (b *Buffer, fresh bool) {
	if s.slot < len(o.buffers) && o.buffers[s.slot] == s.shown {
		if s.open {
			return nil, false
		}
		return s.shown, false
	}
	if s.copies == nil {
		s.reopen(true)
	}
	if b, fresh = s.newest(), s.open; fresh {
		s.publish(b)
	}
	b.frames++
	s.shown, s.slot, o.buffers = b, len(o.buffers), append(o.buffers, b)
	return b, fresh
}

func (s *Store[T]) publish(b *Buffer) {
	s.open, s.version = false, s.version+1
	if b.Version = s.version; s.changed.IsEmpty() {
		b.Changed, s.noted = s.noted, b.Changed[:0]
	} else {
		s.markNoted()
		b.Changed = s.changed.Take(b.Changed[:0], len(s.items))
	}
	b.Damage, s.Damage = s.Damage, b.Damage
	s.Damage.Clear()
}
