package stream

import "slices"

// Damage is where a Buffer looks different from the version before it.
type Damage struct {
	Everywhere bool
	Boxes      []Box // in the world
	// The widest pens that drew in the boxes, which hold only their points.
	PixelPen, WorldPen Pen
}

// Add notes a box. The list stays short, since boxes merge when there are many.
func (d *Damage) Add(b Box) {
	const most, kept = 2048, 256
	if d.Everywhere {
		return
	}
	if len(d.Boxes) >= most {
		d.Boxes = Merge(d.Boxes, kept)
	}
	d.Boxes = append(d.Boxes, b)
}

// Clear forgets all damage.
func (d *Damage) Clear() { *d = Damage{Boxes: d.Boxes[:0]} }

// Merge joins boxes in place until there are at most n, or one, which cover all
// that they did. Its time is linear: one pass drops each box into a cell of a
// 16 by 16 grid, and only then are neighbours along a curve through the cells
// joined, those that waste least first.
func Merge(boxes []Box, n int) []Box {
	if n = max(n, 1); len(boxes) <= n {
		return boxes
	}
	const side = 16
	all := boxes[0]
	for _, b := range boxes {
		all = all.Union(b)
	}
	cellOf := func(b Box, axis int) int {
		along := ((b[axis]+b[axis+2])/2 - all[axis]) / (all[axis+2] - all[axis])
		if !(along > 0) {
			return 0
		}
		return int(min(along*side, side-1))
	}
	var (
		cells [side * side]Box
		used  [side * side]bool
	)
	for _, b := range boxes {
		cell := cellOf(b, 1)*side + cellOf(b, 0)
		if used[cell] {
			b = b.Union(cells[cell])
		}
		cells[cell], used[cell] = b, true
	}
	boxes = boxes[:0]
	for step := range side * side {
		if x, y := hilbert(step, side); used[y*side+x] {
			boxes = append(boxes, cells[y*side+x])
		}
	}

	var room [side * side]float32
	wastes := room[:len(boxes)-1] // of joining each box to the next
	weigh := func(i int) {
		if i >= 0 && i < len(wastes) {
			wastes[i] = boxes[i].Union(boxes[i+1]).area() - boxes[i].area() - boxes[i+1].area()
		}
	}
	for i := range wastes {
		weigh(i)
	}
	for len(boxes) > n {
		least := 0
		for i, waste := range wastes {
			if waste < wastes[least] {
				least = i
			}
		}
		boxes[least] = boxes[least].Union(boxes[least+1])
		boxes, wastes = slices.Delete(boxes, least+1, least+2), slices.Delete(wastes, least, least+1)
		weigh(least - 1)
		weigh(least)
	}
	return boxes
}

// hilbert returns a cell of the curve that visits all of a square by steps to a neighbour.
func hilbert(step, side int) (x, y int) {
	for size := 1; size < side; size, step = 2*size, step/4 {
		switch step % 4 {
		case 0:
			x, y = y, x
		case 1:
			y += size
		case 2:
			x, y = x+size, y+size
		case 3:
			x, y = 2*size-1-y, size-1-x
		}
	}
	return x, y
}
