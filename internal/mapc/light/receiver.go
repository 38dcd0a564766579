package light

import (
	"math"

	"github.com/temblor-engine/temblor/internal/geom"
	"github.com/temblor-engine/temblor/internal/mapc/light/ray"
	"github.com/temblor-engine/temblor/internal/mapc/winding"
)

// receiver is points that gather light: a face's samples, or part of the light grid.
type receiver struct {
	aspect
	points  []geom.Vec3
	normals []geom.Vec3 // nil unless the surface is curved
	dirt    []dirt      // nil unless dirt applies
	tiles   []tile

	slots  int // the length of each layer
	layers []layer
}

// aspect is how a receiver meets light.
type aspect struct {
	facing   facing
	plane    winding.Plane
	curved   bool // the plane says nothing of which lights can reach it
	model    *model
	channels int
	leaves   []int32 // the world's leaves that it is in
	bounds   sphere
}

type facing int

const (
	oneSided facing = iota
	twoSided        // water and glass are lit from behind too
	anyWay          // a point in the open, taken as the side of a cube that best faces each light
)

type sphere struct {
	center vec
	radius float64
}

func boundingSphere(points []geom.Vec3) sphere {
	box := winding.EmptyBox()
	for _, p := range points {
		box.Include(widen(p))
	}
	return sphere{box.Center(), box.Size().Length() / 2}
}

// tile is a run of a receiver's points that are near enough to each other to be one beam.
type tile struct {
	sphere
	first, count int
	slot         int // where in a layer the light of its first point goes
}

func (t *tile) rays() ray.Mask { return ray.All(t.count) }

// closeTile makes a tile of the points added since the last one, if there are any.
func (r *receiver) closeTile(slot int) {
	first := 0
	if n := len(r.tiles); n > 0 {
		first = r.tiles[n-1].first + r.tiles[n-1].count
	}
	if first < len(r.points) {
		r.tiles = append(r.tiles, tile{boundingSphere(r.points[first:]), first, len(r.points) - first, slot})
	}
}

// flatFront reports whether only light from in front of the plane counts.
func (a *aspect) flatFront() bool { return a.facing == oneSided && !a.curved }

func (r *receiver) normal(point int) vec {
	if r.normals != nil {
		return widen(r.normals[point])
	}
	return r.plane.Normal
}

// cosine returns how squarely a point faces a direction, which need not be of unit length.
func (r *receiver) cosine(point int, toward vec) float64 {
	switch r.facing {
	case twoSided:
		return math.Abs(r.normal(point).Dot(toward))
	case anyWay:
		return max(math.Abs(toward.X), math.Abs(toward.Y), math.Abs(toward.Z))
	}
	return r.normal(point).Dot(toward)
}

// layer is a receiver's light in one style.
type layer struct {
	style      int
	light      []rgb
	directions []geom.Vec3 // toward the light, weighted by it; nil unless asked for
	unbounced  rgb         // the total that came since the last bounce
}

// layer returns the layer for a style, which is valid until another is asked for.
func (r *receiver) layer(style int) *layer {
	for i := range r.layers {
		if r.layers[i].style == style {
			return &r.layers[i]
		}
	}
	r.layers = append(r.layers, layer{style: style, light: make([]rgb, r.slots)})
	return &r.layers[len(r.layers)-1]
}

// styleLight is the light of one style at one place.
type styleLight struct {
	style int
	color rgb
}
