package soft

import (
	"image"
	"math/bits"

	"github.com/temblor-engine/temblor/internal/render/soft/lanes"
)

// The height of a band. At the most, its colours and depths fit a core's second cache.
const minBandRows, maxBandRows = 8, 48

// A spot is a place in the picture, and 1/w there.
type spot struct{ x, y, q float32 }

func (p point) spot() spot {
	q := 1 / p.w
	return spot{p.x * q, p.y * q, q}
}

// raster turns convex polygons into groups of pixels, within one band. A pixel
// belongs to a polygon if its middle is inside, or on a top or left edge, so
// neighbours leave no gap and never overlap.
type raster struct {
	clip   image.Rectangle
	target *target

	points      []point
	outline     []spot
	top, bottom int                   // the rows that the polygon has
	edges       [2][maxBandRows]int32 // its left and right in each row of clip
	groups      []lanes.Group
	runs        []lanes.Run

	// A bit for each pixel of clip that the level has covered.
	covered []uint64
	words   int // in a row
	open    int // pixels not yet covered
}

func (r *raster) uncoverAll() {
	r.words, r.open = (r.clip.Max.X+63)/64, r.clip.Dx()*r.clip.Dy()
	r.covered = resized(r.covered, r.words*maxBandRows)
	clear(r.covered)
}

// cut makes the outline of what is beyond the near plane of the polygon in points.
func (r *raster) cut(near float32) {
	r.outline = r.outline[:0]
	if len(r.points) < 3 {
		return
	}
	from := r.points[len(r.points)-1]
	for _, to := range r.points {
		if (from.w >= near) != (to.w >= near) {
			in, out := from, to // the same way round for both polygons that share the edge
			if to.w >= near {
				in, out = to, from
			}
			t := (in.w - near) / (in.w - out.w)
			r.outline = append(r.outline, point{in.x + t*(out.x-in.x), in.y + t*(out.y-in.y), near}.spot())
		}
		if from = to; to.w >= near {
			r.outline = append(r.outline, to.spot())
		}
	}
}

// scan finds the outline's edges in each row, and reports whether it has any rows.
// Only a clockwise outline has pixels between them.
func (r *raster) scan() bool {
	if len(r.outline) < 3 {
		return false
	}
	r.top, r.bottom = r.clip.Max.Y, r.clip.Min.Y
	from := &r.outline[len(r.outline)-1]
	fromRow := ceilWithin(from.y, r.clip.Min.Y, r.clip.Max.Y)
	for i := range r.outline {
		to := &r.outline[i]
		toRow := ceilWithin(to.y, r.clip.Min.Y, r.clip.Max.Y)
		if fromRow < toRow {
			r.trace(&r.edges[1], from, to, fromRow, toRow)
			r.top, r.bottom = min(r.top, fromRow), max(r.bottom, toRow)
		} else if toRow < fromRow {
			r.trace(&r.edges[0], to, from, toRow, fromRow)
		}
		from, fromRow = to, toRow
	}
	return r.top < r.bottom
}

// trace works each row out afresh, so that the result does not depend on where the band starts.
func (r *raster) trace(edge *[maxBandRows]int32, upper, lower *spot, top, bottom int) {
	const far = 1 << 30 // counting back from it, truncation rounds up
	slope := (float64(lower.x) - float64(upper.x)) / (float64(lower.y) - float64(upper.y))
	start, down := far-float64(upper.x), float64(top)-float64(upper.y)
	left, right := int64(r.clip.Min.X), int64(r.clip.Max.X)
	rows := edge[top-r.clip.Min.Y : bottom-r.clip.Min.Y]
	for i := range rows {
		rows[i] = int32(min(max(far-int64(start-down*slope), left), right))
		down++
	}
}

// scanBoth is scan for an outline that is seen from either side.
func (r *raster) scanBoth() bool {
	if !r.scan() {
		return false
	}
	for i := r.top - r.clip.Min.Y; i < r.bottom-r.clip.Min.Y; i++ {
		left, right := r.edges[0][i], r.edges[1][i]
		r.edges[0][i], r.edges[1][i] = min(left, right), max(left, right)
	}
	return true
}

// scanRectangle is scan for a part of clip.
func (r *raster) scanRectangle(area image.Rectangle) {
	r.top, r.bottom = area.Min.Y, area.Max.Y
	for i := r.top - r.clip.Min.Y; i < r.bottom-r.clip.Min.Y; i++ {
		r.edges[0][i], r.edges[1][i] = int32(area.Min.X), int32(area.Max.X)
	}
}

// fill returns all the pixels of what was scanned. They last until the next call.
func (r *raster) fill() []lanes.Group {
	groups := r.groups[:0]
	for y := r.top; y < r.bottom; y++ {
		left, right := r.edges[0][y-r.clip.Min.Y], r.edges[1][y-r.clip.Min.Y]
		if left >= right {
			continue
		}
		g := lanes.Group{X: left &^ 7, Y: int32(y), Offset: int32(r.target.offset(int(left&^7), y)), Mask: 255 << (left & 7) & 255}
		for ; g.X+lanes.Width < right; g.X, g.Offset, g.Mask = g.X+lanes.Width, g.Offset+lanes.Width, 255 {
			groups = append(groups, g)
		}
		g.Mask &= 255 >> (-right & 7)
		groups = append(groups, g)
	}
	r.groups = groups
	return groups
}

// claim returns the pixels of what was scanned that are not yet covered, and covers them.
func (r *raster) claim() []lanes.Run {
	runs := r.runs[:0]
	for y := r.top; y < r.bottom; y++ {
		row := y - r.clip.Min.Y
		left, right := int(r.edges[0][row]), int(r.edges[1][row])
		if left >= right {
			continue
		}
		covered, last := r.covered[row*r.words:][:r.words], (right-1)>>6
		for word, wanted := left>>6, ^uint64(0)<<(left&63); word <= last; word, wanted = word+1, ^uint64(0) {
			if word == last {
				wanted &= ^uint64(0) >> (-right & 63)
			}
			if wanted &^= covered[word]; wanted == 0 {
				continue
			}
			covered[word] |= wanted
			r.open -= bits.OnesCount64(wanted)
			skip := bits.TrailingZeros64(wanted) & 56
			runs = append(runs, lanes.Run{X: int32(word<<6 + skip), Y: int32(y), Offset: int32(r.target.offset(word<<6+skip, y)), Mask: wanted >> skip})
		}
	}
	r.runs = runs
	return runs
}

// split returns the groups of some runs.
func (r *raster) split(runs []lanes.Run) []lanes.Group {
	groups := r.groups[:0]
	for _, run := range runs {
		for ; run.Mask != 0; run.X, run.Offset, run.Mask = run.X+lanes.Width, run.Offset+lanes.Width, run.Mask>>lanes.Width {
			groups = append(groups, lanes.Group{X: run.X, Y: run.Y, Offset: run.Offset, Mask: uint32(run.Mask & 255)})
		}
	}
	r.groups = groups
	return groups
}

// hides reports whether all of a part of clip is covered.
func (r *raster) hides(area image.Rectangle) bool {
	if area.Empty() {
		return true
	}
	last := (area.Max.X - 1) >> 6
	for word, wanted := area.Min.X>>6, ^uint64(0)<<(area.Min.X&63); word <= last; word, wanted = word+1, ^uint64(0) {
		if word == last {
			wanted &= ^uint64(0) >> (-area.Max.X & 63)
		}
		for row := area.Min.Y - r.clip.Min.Y; row < area.Max.Y-r.clip.Min.Y; row++ {
			if wanted&^r.covered[row*r.words+word] != 0 {
				return false
			}
		}
	}
	return true
}

// A triangle turns values at its corners into planes.
type triangle [3]struct{ dx, dy, c float64 }

// triangleOf inverts the matrix of three points, which holds even if some are behind the eye.
// See Olano and Greer, "Triangle Scan Conversion using 2D Homogeneous Coordinates", 1997.
func triangleOf(a, b, c point) (t triangle) {
	cross := func(i int, p, q point) {
		px, py, pw, qx, qy, qw := float64(p.x), float64(p.y), float64(p.w), float64(q.x), float64(q.y), float64(q.w)
		t[i].dx, t[i].dy, t[i].c = py*qw-pw*qy, pw*qx-px*qw, px*qy-py*qx
	}
	cross(0, b, c)
	cross(1, c, a)
	cross(2, a, b)
	scale := 1 / (t[0].dx*float64(a.x) + t[0].dy*float64(a.y) + t[0].c*float64(a.w))
	for i := range t {
		t[i].dx, t[i].dy, t[i].c = t[i].dx*scale, t[i].dy*scale, t[i].c*scale
	}
	return t
}

// plane returns a value over w.
func (t *triangle) plane(atA, atB, atC float32) lanes.Plane {
	a, b, c := float64(atA), float64(atB), float64(atC)
	return lanes.Plane{
		DX: float32(a*t[0].dx + b*t[1].dx + c*t[2].dx), DY: float32(a*t[0].dy + b*t[1].dy + c*t[2].dy), C: float32(a*t[0].c + b*t[1].c + c*t[2].c),
	}
}
