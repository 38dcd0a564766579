package draw2d

import (
	"math"
	"slices"

	"github.com/temblor-engine/temblor/internal/render/stream"
)

// Strokes is a list of strokes that stays on the GPU, at 16 bytes a point, and
// is widened there. It is drawn in its own order.
type Strokes struct {
	// MitreLimit is how many half widths a corner's spike may reach from its point
	// before it is bevelled: from 1 to MaxMitreLimit, and 0 means DefaultMitreLimit.
	MitreLimit float32
	// Tolerance is how many pixels simplification may move a line. With 0 every point is drawn.
	// It goes by shape alone, so a point's colour is left out with the point.
	Tolerance float32
	// MinZoom is, for each rank, the zoom below which its strokes are left out.
	MinZoom [MaxRanks]float32

	strokes []heldStroke
	points  int       // their room
	levels  []*detail // the last drawn comes last
	scratch []stream.Point
	spans   []stream.Span
}

type heldStroke struct {
	Stroke
	weights []float32 // empty until a simplified level needs them
}

// A detail is all the strokes, simplified to one tolerance.
type detail struct {
	tolerance float32 // in the world: 0, or a power of two
	store     stream.Store[stream.Point]
	ends      []uint32 // of each stroke's room in the store
	stale     stream.Marks
}

// Len returns how many there are.
func (s *Strokes) Len() int { return len(s.strokes) }

// Append adds a copy of a stroke at the end.
func (s *Strokes) Append(stroke Stroke) error {
	s.strokes = append(s.strokes, heldStroke{})
	err := s.Set(len(s.strokes)-1, stroke)
	if err != nil {
		s.strokes = s.strokes[:len(s.strokes)-1]
	}
	return err
}

// Set replaces one stroke with a copy of another. Only its own points are
// uploaded, unless there are more than it has had, and those after it must move.
func (s *Strokes) Set(i int, stroke Stroke) error {
	if err := checkRange("strokes", i, 1, len(s.strokes)); err != nil {
		return err
	}
	points := s.points - s.strokes[i].room() + stroke.room()
	if err := checkStrokes(points, stroke); err != nil {
		return err
	}
	s.points = points
	s.strokes[i].hold(&stroke)
	for _, d := range s.levels {
		d.stale.Mark(i, 1)
	}
	return nil
}

// SetAll replaces the whole list with a copy of another, and uploads all of it.
func (s *Strokes) SetAll(strokes []Stroke) error {
	points := 0
	for i := range strokes {
		points += strokes[i].room()
	}
	if err := checkStrokes(points, strokes...); err != nil {
		return err
	}
	s.points, s.strokes = points, slices.Grow(s.strokes[:0], len(strokes))[:len(strokes)]
	for i := range strokes {
		s.strokes[i].hold(&strokes[i])
	}
	for _, d := range s.levels {
		d.ends = d.ends[:0]
		d.store.Rewrite(0)
	}
	return nil
}

func checkStrokes(points int, strokes ...Stroke) error {
	if points > MaxPoints {
		return failure(ErrTooMuch, "strokes of %d points, where the limit is %d", points, MaxPoints)
	}
	for i := range strokes {
		if err := strokes[i].check(); err != nil {
			return err
		}
	}
	return nil
}

func (h *heldStroke) hold(s *Stroke) {
	points, colors := append(h.Points[:0], s.Points...), append(h.Colors[:0], s.Colors...)
	h.Stroke, h.weights = *s, h.weights[:0]
	h.Points, h.Colors = points, colors
}

// level returns the strokes simplified to at most a tolerance. A few levels, an octave apart, are kept for zooming back.
func (s *Strokes) level(tolerance float32) *detail {
	const kept = 8
	if tolerance > 0 {
		_, exponent := math.Frexp(float64(tolerance))
		tolerance = float32(math.Ldexp(1, exponent-1))
	}
	var d *detail
	if i := slices.IndexFunc(s.levels, func(d *detail) bool { return d.tolerance == tolerance }); i >= 0 {
		d = s.levels[i]
		s.levels = slices.Delete(s.levels, i, i+1)
	} else if d = (&detail{tolerance: tolerance}); len(s.levels) == kept {
		s.levels = slices.Delete(s.levels, 0, 1)
	}
	s.levels = append(s.levels, d)
	s.refresh(d)
	return d
}

func (s *Strokes) encode(i int, d *detail) []stream.Point {
	h := &s.strokes[i]
	var weights []float32
	if d.tolerance > 0 {
		if len(h.weights) == 0 {
			h.weights = Weigh(h.weights, h.Points)
		}
		weights = h.weights
	}
	s.scratch = h.encode(s.scratch[:0], weights, d.tolerance)
	return s.scratch
}

// refresh rewrites a level's stale strokes in their places. From the first that
// does not fit, or that the level has never had, it lays them out afresh.
func (s *Strokes) refresh(d *detail) {
	s.spans = d.stale.Take(s.spans[:0], len(d.ends))
	for _, span := range s.spans {
		for i := int(span.First); i < min(int(span.First+span.Count), len(d.ends)); i++ {
			points, first := s.encode(i, d), d.start(i)
			if room := int(d.ends[i]) - first; len(points) <= room {
				d.write(first, room, points)
			} else {
				d.cut(i)
			}
		}
	}
	for i := len(d.ends); i < len(s.strokes); i++ {
		points := s.encode(i, d)
		if len(d.store.Items())+len(points) > 2*MaxPoints { // strokes that have shrunk still have their room
			d.cut(0)
			i = -1
			continue
		}
		d.store.Append(points)
		d.noteDamage(points)
		d.ends = append(d.ends, uint32(len(d.store.Items())))
	}
}

func (d *detail) start(i int) int {
	if i == 0 {
		return 0
	}
	return int(d.ends[i-1])
}

// cut drops the strokes from an index on.
func (d *detail) cut(i int) {
	d.store.Resize(d.start(i))
	d.ends, d.store.Damage.Everywhere = d.ends[:i], true
}

func (d *detail) write(first, room int, points []stream.Point) {
	to := d.store.Edit(first, room)
	d.noteDamage(to)
	clear(to[copy(to, points):])
	d.noteDamage(to)
}

// noteDamage notes that one stroke has come to or gone from its place.
func (d *detail) noteDamage(points []stream.Point) {
	damage := &d.store.Damage
	if damage.Everywhere {
		return
	}
	var (
		box stream.Box
		pen stream.Pen
	)
	for i, p := range points {
		if p.Pen&stream.PenDown == 0 {
			continue
		}
		a, b := p.At, points[i+1].At
		if pen == 0 {
			box, pen = stream.Box{a[0], a[1], a[0], a[1]}, p.Pen
		}
		box = box.Union(stream.Box{b[0], b[1], b[0], b[1]})
	}
	if pen&stream.PenWorldWidth != 0 {
		damage.WorldPen = max(damage.WorldPen, pen) // a wider pen is a greater number
	} else {
		damage.PixelPen = max(damage.PixelPen, pen)
	}
	if pen != 0 {
		damage.Add(box)
	}
}

// DrawStrokes draws a list, in the detail that the zoom calls for. The GPU culls each segment.
func (c *Context) DrawStrokes(s *Strokes) {
	limit := s.MitreLimit
	if limit == 0 {
		limit = DefaultMitreLimit
	}
	if !(limit >= 1 && limit <= MaxMitreLimit) || s.Tolerance < 0 || !stream.Sane(s.Tolerance) {
		c.fail(ErrValue, "strokes with a mitre limit of %v and a tolerance of %v", s.MitreLimit, s.Tolerance)
		return
	}
	o := c.recording()
	if o == nil {
		return
	}
	call := c.newCall(stream.FigureSegments, show(c, o, &s.level(s.Tolerance/c.camera.Zoom).store))
	if call.MitreLimit = limit; call.Buffer == nil {
		return
	}
	for rank, least := range s.MinZoom {
		if c.camera.Zoom >= least {
			call.Layers |= 1 << rank
		}
	}
	c.recordSorted(o, &call, stream.Span{Count: uint32(call.Buffer.Len())})
}
