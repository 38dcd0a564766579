package qbsp

import (
	"cmp"
	"math"
	"slices"

	"github.com/temblor-engine/temblor/internal/geom"
	"github.com/temblor-engine/temblor/internal/mapc/winding"
)

// weldDistance is how near, along each axis, two corners must be to become one vertex.
const weldDistance = 0.025

// stitch turns the faces' corners into shared vertices, which it returns. Where
// a vertex lies on another face's edge it becomes a corner of that face too.
// Otherwise the two would be rounded apart on screen, and the crack would sparkle.
func (j *hullJob) stitch(holders []*node) []geom.Vec3 {
	w := welder{first: map[[3]int32]uint32{}}
	for _, n := range holders {
		for _, f := range n.faces {
			loop := make([]uint32, 0, len(f.points))
			for _, p := range f.points {
				if v := w.vertex(p); !slices.Contains(loop, v) {
					loop = append(loop, v)
				}
			}
			if len(loop) >= 3 {
				f.loops = [][]uint32{loop}
			}
		}
	}
	var index boxTree
	if !j.NoTJunctions {
		index = newBoxTree(len(w.points), func(i int) winding.Box { return winding.Box{Min: w.points[i], Max: w.points[i]} })
	}
	j.crew.batches(0, len(holders), 256, func(from, to int) {
		for _, n := range holders[from:to] {
			for _, f := range n.faces {
				if len(f.loops) > 0 {
					f.loops = w.limit(w.addJunctions(f.loops[0], index), j.MaxEdges)
				}
			}
		}
	})
	vertices := make([]geom.Vec3, len(w.points))
	for i, p := range w.points {
		vertices[i] = p.Vec3()
	}
	return vertices
}

// A welder keeps vertices in a grid of unit cubes, each with a chain of its own.
type welder struct {
	points []winding.Vec
	first  map[[3]int32]uint32 // a vertex's number and 1
	next   []uint32
}

func (w *welder) vertex(p winding.Vec) uint32 {
	// The grid is shifted so that round numbers, which are common, are far from a cube's sides.
	cube := func(offset float64) [3]int32 {
		offset += 0.4375
		return [3]int32{int32(math.Floor(p.X + offset)), int32(math.Floor(p.Y + offset)), int32(math.Floor(p.Z + offset))}
	}
	lo, hi := cube(-weldDistance), cube(weldDistance)
	for x := lo[0]; x <= hi[0]; x++ {
		for y := lo[1]; y <= hi[1]; y++ {
			for z := lo[2]; z <= hi[2]; z++ {
				for v := w.first[[3]int32{x, y, z}]; v > 0; v = w.next[v-1] {
					if d := w.points[v-1].Sub(p).Abs(); max(d.X, d.Y, d.Z) <= weldDistance {
						return v - 1
					}
				}
			}
		}
	}
	home := cube(0)
	w.points = append(w.points, winding.Vec{X: snap(p.X), Y: snap(p.Y), Z: snap(p.Z)})
	w.next = append(w.next, w.first[home])
	w.first[home] = uint32(len(w.points))
	return uint32(len(w.points) - 1)
}

// snap returns the whole number that v was meant to be, if there is one.
func snap(v float64) float64 {
	if whole := math.Round(v); math.Abs(v-whole) < 1e-4 {
		return whole + 0
	}
	return v
}

// addJunctions returns the loop with the vertices that lie on its edges.
func (w *welder) addJunctions(loop []uint32, index boxTree) []uint32 {
	full := make([]uint32, 0, len(loop)+4)
	for i, from := range loop {
		a, b := w.points[from], w.points[loop[(i+1)%len(loop)]]
		along, length := b.Sub(a).Normalize()
		full = append(full, from)
		start := len(full)
		for v := range index.touching(winding.Winding{a, b}.Bounds().Grow(weldDistance)) {
			offset := w.points[v].Sub(a)
			t := offset.Dot(along)
			if away := offset.AddScaled(-t, along); t > 0 && t < length && away.Dot(away) < weldDistance*weldDistance &&
				!slices.Contains(loop, uint32(v)) && !slices.Contains(full[:start], uint32(v)) {
				full = append(full, uint32(v))
			}
		}
		slices.SortFunc(full[start:], func(p, q uint32) int { return cmp.Compare(w.points[p].Dot(along), w.points[q].Dot(along)) })
	}
	return full
}

// limit cuts a loop along its diagonals until no part has more than most corners.
func (w *welder) limit(loop []uint32, most int) [][]uint32 {
	n := len(loop)
	if most <= 0 || n <= most {
		return [][]uint32{w.bestFan(loop)}
	}
	// Of the diagonals that halve the corners, take that which best halves the area.
	var best [2][]uint32
	largest := -1.0
	twice := slices.Concat(loop, loop)
	for i := range n {
		a, b := twice[i:i+n/2+1], twice[i+n/2:i+n+1]
		if smaller := min(w.polygon(a).Area(), w.polygon(b).Area()); smaller > largest {
			best, largest = [2][]uint32{a, b}, smaller
		}
	}
	return append(w.limit(best[0], most), w.limit(best[1], most)...)
}

func (w *welder) polygon(loop []uint32) winding.Winding {
	points := make(winding.Winding, len(loop))
	for i, v := range loop {
		points[i] = w.points[v]
	}
	return points
}

// bestFan starts the loop at the corner from which a fan of triangles, which is
// how engines draw it, has the fewest with no area.
func (w *welder) bestFan(loop []uint32) []uint32 {
	n := len(loop)
	best, fewest := 0, n
	for start := 0; start < n && fewest > 0; start++ {
		hub, flat := w.points[loop[start]], 0
		for i := 1; i < n-1; i++ {
			if area := w.points[loop[(start+i)%n]].Sub(hub).Cross(w.points[loop[(start+i+1)%n]].Sub(hub)); area.Dot(area) < 0.01 {
				flat++
			}
		}
		if flat < fewest {
			best, fewest = start, flat
		}
	}
	if best == 0 {
		return loop
	}
	return slices.Concat(loop[best:], loop[:best])
}
