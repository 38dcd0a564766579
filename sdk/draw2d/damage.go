package draw2d

import "github.com/temblor-engine/temblor/internal/render/stream"

// Damage is rectangles of the world, which between them hold all that a Sync
// changed. [Camera.Pixels] tells where each is in the picture.
type Damage []Rect

// Merge joins rectangles, in place and in linear time, until there are at most
// n that cover all that they did. There is never less than one, unless there was none.
func (d Damage) Merge(n int) Damage {
	return stream.Recast[Rect](stream.Merge(stream.Recast[stream.Box](d), n))
}

// report notes what one Sync changed for the renderer, and returns it for the caller.
func report(sync, frame *stream.Damage) Damage {
	for _, b := range sync.Boxes {
		frame.Add(b)
	}
	return stream.Recast[Rect](sync.Boxes)
}

// noteDamage notes that a sprite has come to or gone from its place.
func noteDamage(d *stream.Damage, s *Sprite) {
	if q := s.quad(); !d.Everywhere && q.Shows() {
		d.Add(q.Bounds())
	}
}
