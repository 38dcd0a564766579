package qbsp

import "github.com/temblor-engine/temblor/internal/mapc/winding"

// A boxTree finds which of many boxes touch a given one. Its entries lie in
// depth-first order, so a search is one loop that jumps over what it misses.
type boxTree []boxEntry

type boxEntry struct {
	bounds winding.Box
	item   int32 // or -1 for an entry that only encloses those after it
	next   int32 // the first entry that this one does not enclose
}

func newBoxTree(n int, bounds func(i int) winding.Box) boxTree {
	items := make([]boxEntry, n)
	for i := range items {
		items[i] = boxEntry{bounds: bounds(i), item: int32(i)}
	}
	return make(boxTree, 0, n+n/2).add(items)
}

func (t boxTree) add(items []boxEntry) boxTree {
	if len(items) <= 4 {
		for _, e := range items {
			e.next = int32(len(t) + 1)
			t = append(t, e)
		}
		return t
	}
	bounds, centers := winding.EmptyBox(), winding.EmptyBox()
	for i := range items {
		bounds.Include(items[i].bounds.Min, items[i].bounds.Max)
		centers.Include(items[i].bounds.Center())
	}
	axis := centers.Size().MajorAxis()
	middle, low := centers.Center().At(axis), 0
	for i := range items {
		if items[i].bounds.Center().At(axis) < middle {
			items[i], items[low] = items[low], items[i]
			low++
		}
	}
	if low == 0 {
		low = len(items) / 2
	}
	parent := len(t)
	t = append(t, boxEntry{bounds: bounds, item: -1}).add(items[:low]).add(items[low:])
	t[parent].next = int32(len(t))
	return t
}

// touching yields the numbers of the boxes that touch box.
func (t boxTree) touching(box winding.Box) func(yield func(int32) bool) {
	return func(yield func(int32) bool) {
		for i := 0; i < len(t); {
			e := &t[i]
			if !e.bounds.Touches(&box) {
				i = int(e.next)
				continue
			}
			if e.item >= 0 && !yield(e.item) {
				return
			}
			i++
		}
	}
}
