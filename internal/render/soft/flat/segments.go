package flat

import (
	"math"

	"github.com/temblor-engine/temblor/internal/render/soft/lanes"
	"github.com/temblor-engine/temblor/internal/render/stream"
)

// This is draw_segments.wgsl in Go. The shader explains the sums.

type vec [2]float32

func (v vec) plus(times float32, w vec) vec {
	return vec{v[0] + float32(times*w[0]), v[1] + float32(times*w[1])}
}
func (v vec) scale(by float32) vec { return vec{v[0] * by, v[1] * by} }
func (v vec) dot(w vec) float32    { return float32(v[0]*w[0]) + float32(v[1]*w[1]) }
func (v vec) length() float32      { return sqrt(v.dot(v)) }
func (v vec) box() stream.Box      { return stream.Box{v[0], v[1], v[0], v[1]} }

func sqrt(v float32) float32 { return float32(math.Sqrt(float64(v))) }

func segmentBox(points []stream.Point) stream.Box {
	return vec(points[0].At).box().Union(vec(points[1].At).box())
}

const shortest = 1e-15 // pixels

// A way is a segment's direction in the picture, and its length.
type way struct {
	unit   vec
	length float32
}

func wayOf(view *stream.View, points []stream.Point) way {
	v := vec(view.Turn(points[1].At[0]-points[0].At[0], points[1].At[1]-points[0].At[1]))
	length := v.length()
	return way{v.scale(1 / max(length, shortest)), length}
}

type end struct {
	at, outward vec
	bend        vec // zero if it is capped
	loose       bool
	reach       float32
	cutWay      vec // the ink stops square to this, at a cap or a bevel
	cutAt       float32
}

func newEnd(at, outward vec) end {
	return end{at: at, outward: outward, reach: 0.5, cutWay: outward, cutAt: 0.5}
}

// join takes the cap off. The sign is 1 at a segment's head, and -1 at its tail.
func (e *end) join(own, other way, sign, half, mitreLimit float32) {
	bend := own.unit.plus(1, other.unit)
	cosine := bend.length() / 2
	if cosine < 0.001 || other.length < shortest {
		return
	}
	e.bend, e.reach = bend, (half+0.5)*sqrt(max(1-cosine*cosine, 0))/cosine
	e.loose, e.cutWay, e.cutAt = e.reach > min(own.length, other.length), vec{}, 1
	if cosine*mitreLimit < 1 {
		spike := e.outward.scale(2).plus(-sign, bend)
		e.reach, e.cutWay, e.cutAt = min(e.reach, half+1), spike.scale(1/max(spike.length(), shortest)), 0.5+half*cosine
	}
}

// cover returns how much of a pixel the end leaves.
func (e *end) cover(pixel vec, head bool) float32 {
	const tie = 0.0013
	offset := vec{pixel[0] - e.at[0], pixel[1] - e.at[1]}
	if e.bend != (vec{}) && offset.dot(e.bend) >= tie == head && (!e.loose || offset.dot(e.outward) > 0) {
		return 0
	}
	return e.cutAt - offset.dot(e.cutWay)
}

func (p *painter) drawSegment(points []stream.Point, i int) {
	view, pen := &p.call.View, points[i].Pen
	own, half := wayOf(view, points[i:]), pen.HalfWidth(view.Zoom())
	if own.length < shortest {
		return
	}
	tail, head := newEnd(view.ToPixels(points[i].At), own.unit.scale(-1)), newEnd(view.ToPixels(points[i+1].At), own.unit)
	if pen&stream.PenJoinsLast != 0 {
		tail.join(own, wayOf(view, points[i-1:]), -1, half, p.call.MitreLimit)
	}
	if pen&stream.PenJoinsNext != 0 {
		head.join(own, wayOf(view, points[i+1:]), 1, half, p.call.MitreLimit)
	}
	const spare = 0.05
	dx, dy := float64(own.unit[0]), float64(own.unit[1])
	edges := [4]plane{
		planeThrough(tail.at, float64(half+0.5), -dy, dx), planeThrough(tail.at, float64(half+0.5), dy, -dx),
		planeThrough(tail.at, float64(tail.reach+spare), dx, dy), planeThrough(head.at, float64(head.reach+spare), -dx, -dy),
	}
	from, to, side, most := pack(points[i].Color), pack(points[i+1].Color), vec{own.unit[1], -own.unit[0]}, min(2*half, 1)
	for y := p.area.Min.Y; y < p.area.Max.Y; y++ {
		left, right := p.span(y, edges[:])
		row := p.target.row(y)
		for x := left; x < right; x++ {
			pixel := vec{float32(x) + 0.5, float32(y) + 0.5}
			offset := vec{pixel[0] - tail.at[0], pixel[1] - tail.at[1]}
			cover := most
			for _, limit := range [3]float32{half + 0.5 - float32(math.Abs(float64(offset.dot(side)))), tail.cover(pixel, false), head.cover(pixel, true)} {
				if limit < cover {
					cover = limit
				}
			}
			if cover <= 0 {
				continue
			}
			color := from
			if to != from {
				color = lanes.Mix(from, to, uint32(min(max(offset.dot(own.unit)/own.length, 0), 1)*256+0.5))
			}
			p.blend(&row[x], color, uint32(cover*float32(lanes.AlphaShare(color))+0.5))
		}
	}
}
