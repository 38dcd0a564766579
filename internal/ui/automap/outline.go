package automap

import (
	"cmp"
	"slices"

	"github.com/temblor-engine/temblor/internal/format/bsp"
	"github.com/temblor-engine/temblor/internal/geom"
	"github.com/temblor-engine/temblor/sdk/draw2d"
)

// An edge is where a floor ends: at a wall, or at a step, a drop or a shore.
type edge struct {
	ends [2]geom.Vec3
	leaf int32 // above the floor
	wall bool
}

func (e *edge) height() float32 { return (e.ends[0][2] + e.ends[1][2]) / 2 }

// flat returns a place on the map, where north is up.
func flat(p geom.Vec3) draw2d.Vec2 { return draw2d.Vec2{p[0], -p[1]} }

// findEdges returns the edges of the floors that someone could stand on, from the lowest.
//
// The compiler cuts a floor into many faces, which need not share their corners.
// So an edge is known by what lies just beyond it: if that is open above and
// filled below, the floor goes on.
func findEdges(f *bsp.File) (edges []edge) {
	const (
		steepest, headroom = 0.7, 40
		beyond, tolerance  = 1, 3
	)
	contents := func(p geom.Vec3, up float32) bsp.Contents {
		return f.Leaves[f.LeafAt(p.Add(geom.Vec3{2: up}))].Contents
	}
	open := func(c bsp.Contents) bool { return c != bsp.Solid && c != bsp.Sky }
	world := &f.Models[0]
	for i := range f.Faces[world.FirstFace:][:world.NumFaces] {
		face := &f.Faces[int(world.FirstFace)+i]
		normal := f.FacePlane(face).Normal
		for n := 0; n < int(face.NumEdges) && normal[2] >= steepest; n++ {
			a, b := f.Corner(face, n), f.Corner(face, (n+1)%int(face.NumEdges))
			outward, length := normal.Cross(b.Sub(a)).Normalize()
			inside, outside := a.Lerp(b, 0.5).AddScaled(-beyond, outward), a.Lerp(b, 0.5).AddScaled(beyond, outward)
			if length < 1 || !open(contents(inside, tolerance)) || !open(contents(inside, headroom)) {
				continue
			}
			wall := !open(contents(outside, tolerance))
			if !wall && contents(outside, -tolerance) == contents(inside, -tolerance) {
				continue
			}
			if e := (edge{[2]geom.Vec3{a, b}, int32(f.LeafAt(inside.Add(geom.Vec3{2: tolerance}))), wall && !open(contents(outside, headroom))}); e.wall || !wall {
				edges = append(edges, e) // the foot of a step is left to the edge above it
			}
		}
	}
	slices.SortStableFunc(edges, func(a, b edge) int { return cmp.Compare(a.height(), b.height()) })
	return edges
}

// outline is the edges that have been seen, as strokes.
type outline struct {
	edges   []edge
	strokes draw2d.Strokes // one for each edge
	shown   []bool

	// What the strokes were made for.
	found         int
	height, scale float32
}

func newOutline(f *bsp.File) *outline {
	o := &outline{edges: findEdges(f)}
	o.edges = o.edges[:min(len(o.edges), draw2d.MaxPoints/2)]
	o.shown = make([]bool, len(o.edges))
	_ = o.strokes.SetAll(make([]draw2d.Stroke, len(o.edges))) // they are empty, and within the limit
	return o
}

// shade returns the colour of a floor that is so far above the player's feet:
// white at their level, and fading through blue below and through orange above.
func shade(above float32) draw2d.Color {
	const near, far = 96, 640
	level, between, end := draw2d.Color{240, 236, 220, 255}, draw2d.Color{255, 170, 60, 230}, draw2d.Color{170, 60, 50, 130}
	if above < 0 {
		above, between, end = -above, draw2d.Color{90, 180, 255, 230}, draw2d.Color{50, 60, 190, 130}
	}
	if above < near {
		return level.Mix(between, above/near)
	}
	return between.Mix(end, (above-near)/(far-near))
}

// update adds what has been found since the last time. If the player has climbed, it shades everything afresh.
func (o *outline) update(e *explorer, feet, scale float32) {
	const noticed = 12
	all := max(feet-o.height, o.height-feet) > noticed || scale != o.scale
	if all {
		o.height, o.scale = feet, scale
	} else if o.found == e.found {
		return
	}
	o.found = e.found
	for i := range o.edges {
		edge := &o.edges[i]
		if !e.seen.has(edge.leaf) || o.shown[i] && !all {
			continue
		}
		points := [2]draw2d.Vec2{flat(edge.ends[0]), flat(edge.ends[1])}
		colors := [2]draw2d.Color{shade(edge.ends[0][2] - o.height), shade(edge.ends[1][2] - o.height)}
		stroke := draw2d.Stroke{Points: points[:], Colors: colors[:], Width: 0.75 * scale}
		if edge.wall {
			stroke.Width *= 2
		}
		o.shown[i] = true
		_ = o.strokes.Set(i, stroke) // one that is not a place is left out
	}
}
