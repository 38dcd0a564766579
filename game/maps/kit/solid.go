package kit

import (
	"slices"

	"github.com/temblor-engine/temblor/internal/format/qmap"
	"github.com/temblor-engine/temblor/internal/mapc/winding"
)

const (
	epsilon = 0.01    // the thickness of a plane
	horizon = 1 << 15 // beyond every level
)

// A side is one face of a solid.
type side struct {
	points  [3]P
	plane   winding.Plane
	polygon winding.Winding
	surface
}

// A surface is a texture, placed.
type surface struct {
	texture string
	axes    [2][3]float64
	shift   [2]float64
	scale   [2]float64
}

// A solid is a convex volume, of stone or of air.
type solid struct {
	sides  []side
	bounds winding.Box
}

func (p P) vec() winding.Vec {
	return winding.Vec{X: float64(p[0]), Y: float64(p[1]), Z: float64(p[2])}
}

func newSolid(shape Shape) solid {
	var sides []side
	for _, points := range shape.hull() {
		a, b, c := points[0], points[1], points[2]
		normal, _ := a.minus(b).cross(c.minus(b)).vec().Normalize()
		sides = append(sides, side{points: points, plane: winding.Plane{Normal: normal, Dist: normal.Dot(b.vec())}})
	}
	// Cutting along the axes first leaves boxes, and keeps the slanting cuts small.
	slices.SortStableFunc(sides, func(a, b side) int { return a.cutOrder() - b.cutOrder() })
	return shaped(sides)
}

func (s side) cutOrder() int {
	if n := s.plane.Normal.Abs(); n.At(n.MajorAxis()) == 1 {
		return 2 - n.MajorAxis()
	}
	return 3
}

func (s side) flipped() side {
	s.points[0], s.points[2], s.plane = s.points[2], s.points[0], s.plane.Flip()
	return s
}

// shaped finds the polygons of sides, and drops those that have none.
func shaped(sides []side) solid {
	s := solid{bounds: winding.EmptyBox()}
	for i, face := range sides {
		face.polygon = winding.Square(nil, face.plane, horizon)
		for j, other := range sides {
			if j != i {
				face.polygon = behind(face.polygon, other.plane)
			}
		}
		if len(face.polygon) > 2 && face.polygon.Area() > epsilon {
			s.sides = append(s.sides, face)
			s.bounds.Include(face.polygon...)
		}
	}
	return s
}

func behind(polygon winding.Winding, p winding.Plane) winding.Winding {
	switch front, back := straddles(polygon, p); {
	case !front:
		return polygon
	case !back:
		return nil
	}
	_, back := polygon.Split(p, epsilon, nil, nil)
	return back
}

func straddles(polygon winding.Winding, p winding.Plane) (front, back bool) {
	for _, v := range polygon {
		front, back = front || p.Distance(v) > epsilon, back || p.Distance(v) < -epsilon
	}
	return front, back
}

// split cuts a solid along a side. A half that is not there has no sides.
func (s solid) split(cut side) (front, back solid) {
	var inFront, inBack bool
	for _, face := range s.sides {
		f, b := straddles(face.polygon, cut.plane)
		inFront, inBack = inFront || f, inBack || b
	}
	switch {
	case !inBack:
		return s, solid{}
	case !inFront:
		return solid{}, s
	}
	return shaped(append(slices.Clone(s.sides), cut.flipped())), shaped(append(slices.Clone(s.sides), cut))
}

// subtract returns what is left of pieces outside a hollow: each side of the
// hollow in turn slices off what is in front of it.
func subtract(pieces []solid, hollow solid) (left []solid) {
	for _, piece := range pieces {
		if !piece.bounds.Touches(&hollow.bounds) {
			left = append(left, piece)
			continue
		}
		var slabs []solid
		rest := piece
		for _, cut := range hollow.sides {
			var slab solid
			if cut.surface = (surface{}); len(rest.sides) > 0 {
				slab, rest = rest.split(cut)
			}
			if len(slab.sides) > 3 {
				slabs = append(slabs, slab)
			}
		}
		if len(rest.sides) < 4 { // they only came close
			slabs = []solid{piece}
		}
		left = append(left, slabs...)
	}
	return left
}

// facing returns the surface that a hollow gives to a side of stone, if the
// two meet, and whether they meet over the whole of that side.
func (s solid) facing(stone side) (look surface, meets, covers bool) {
	wall := slices.IndexFunc(s.sides, func(own side) bool {
		front, back := straddles(stone.polygon, own.plane)
		return !front && !back && own.plane.Normal.Dot(stone.plane.Normal) < 0
	})
	if wall < 0 {
		return surface{}, false, false
	}
	shared := stone.polygon
	for _, own := range s.sides {
		shared = behind(shared, own.plane)
	}
	if len(shared) < 3 {
		return surface{}, false, false
	}
	return s.sides[wall].surface, shared.Area() > epsilon, shared.Area() > stone.polygon.Area()-epsilon
}

// paint gives a piece's sides the surfaces of the hollows that they face, the
// latest first. Where two looks would share one side, it cuts the piece in two.
func paint(piece solid, hollows []solid) []solid {
	piece.sides = slices.Clone(piece.sides)
	for i, face := range piece.sides {
		var first *solid
		for _, hollow := range slices.Backward(hollows) {
			if !hollow.bounds.Touches(&piece.bounds) {
				continue
			}
			look, meets, covers := hollow.facing(face)
			if meets && first == nil {
				first, piece.sides[i].surface = &hollow, look
				if covers {
					break
				}
			} else if meets && look != piece.sides[i].surface {
				for _, cut := range first.sides {
					if front, back := straddles(face.polygon, cut.plane); front && back {
						cut.surface = surface{}
						a, b := piece.split(cut)
						return append(paint(a, hollows), paint(b, hollows)...)
					}
				}
			}
		}
	}
	return []solid{piece}
}

// brush returns the solid as a map has it. Sides that cuts left bare get the material.
func (s solid) brush(bare Material) (b qmap.Brush) {
	for _, face := range s.sides {
		if face.texture == "" {
			face.surface = Material{Texture: bare.Texture, Scale: bare.Scale}.place(face.plane.Normal, nil, 0)
		}
		out := qmap.Face{Texture: face.texture, Projection: qmap.Projection{Style: qmap.Valve, Axes: face.axes, Shift: face.shift, Scale: face.scale}}
		for i, p := range face.points {
			out.Points[i] = [3]float64{float64(p[0]), float64(p[1]), float64(p[2])}
		}
		b.Faces = append(b.Faces, out)
	}
	return b
}
