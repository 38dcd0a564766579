// Package rig turns a description of a creature or a thing into an MDL file.
//
// There is one primitive: a tube stretched over a row of rings, which makes a
// limb, a barrel or a blade. Rings are tied to bones, bones are posed, and each
// pose is baked to vertices, since the format has no skeleton. A tube unrolls
// to a rectangle of the skin, which a function of position paints and a fixed
// light shades. X is forward, Y left and Z up. The C counterpart is modelgen.
package rig

import (
	"math"
	"slices"

	"github.com/temblor-engine/temblor/internal/geom"
)

// Vec returns a point or a direction.
func Vec(x, y, z float64) geom.Vec3 { return geom.Vec3{float32(x), float32(y), float32(z)} }

// A Ring is one cross-section of a tube. One with no size closes the end.
type Ring struct {
	center       geom.Vec3
	width, depth float32
	bone         Bone
	joint        bool
}

// Oval returns a ring with one radius along Y (along X, if the tube itself
// runs sideways) and another square to that.
func Oval(x, y, z, width, depth float64) Ring {
	return Ring{center: Vec(x, y, z), width: float32(width), depth: float32(depth)}
}

// On ties the ring to a bone.
func (r Ring) On(b Bone) Ring { r.bone = b; return r }

// Joint ties the ring half to a bone and half to its parent, as at a knee.
func (r Ring) Joint(b Bone) Ring { r.bone, r.joint = b, true; return r }

// Boxy, as a number of sides, is a rectangle with its corners filed off.
const Boxy = 0

type tube struct {
	rings []Ring
	sides int
	paint Paint
	place transform // from where it is painted to where it is in the model at rest
}

// A Shape is any number of tubes. Its methods return changed copies.
type Shape []tube

// Tube returns a surface over rings.
func Tube(sides int, paint Paint, rings ...Ring) Shape {
	return Shape{{rings, sides, paint, identity()}}
}

// Join makes one shape of several.
func Join(shapes ...Shape) Shape { return slices.Concat(shapes...) }

func (s Shape) transformed(t transform) Shape {
	s = slices.Clone(s)
	for i := range s {
		s[i].place = t.after(s[i].place)
	}
	return s
}

// At moves the shape. Its paint goes with it.
func (s Shape) At(x, y, z float64) Shape { return s.transformed(shift(Vec(x, y, z))) }

// Turned rotates the shape about the origin, in degrees. Pitch tips the nose down.
func (s Shape) Turned(pitch, yaw, roll float64) Shape {
	return s.transformed(rotation(Vec(pitch, yaw, roll)))
}

// Sized scales the shape about the origin.
func (s Shape) Sized(k float64) Shape { return s.transformed(stretch(Vec(k, k, k))) }

// Mirrored swaps left and right.
func (s Shape) Mirrored() Shape { return s.transformed(stretch(Vec(1, -1, 1))) }

// Paired returns the shape and its mirror image.
func (s Shape) Paired() Shape { return Join(s, s.Mirrored()) }

// Around repeats the shape evenly about the X axis.
func (s Shape) Around(n int) (all Shape) {
	for i := range n {
		all = Join(all, s.Turned(0, 0, 360*float64(i)/float64(n)))
	}
	return all
}

// On ties to a bone every ring that is still on the root.
func (s Shape) On(b Bone) Shape {
	s = slices.Clone(s)
	for i := range s {
		s[i].rings = slices.Clone(s[i].rings)
		for j, r := range s[i].rings {
			if r.bone == Root {
				s[i].rings[j].bone = b
			}
		}
	}
	return s
}

// outline returns the corners of a ring of radius one, anticlockwise.
func (t tube) outline() (corners [][2]float32) {
	if t.sides == Boxy {
		const c = 0.68
		return [][2]float32{{-c, -1}, {c, -1}, {1, -c}, {1, c}, {c, 1}, {-c, 1}, {-1, c}, {-1, -c}}
	}
	for i := range t.sides {
		sin, cos := math.Sincos(2 * math.Pi * float64(i) / float64(t.sides))
		corners = append(corners, [2]float32{float32(sin), float32(-cos)})
	}
	return corners
}

// heading returns the way the tube runs at a ring, looking past any that share its centre.
func (t tube) heading(i int) geom.Vec3 {
	here, before, after := t.rings[i].center, i, i
	for before > 0 && t.rings[before].center == here {
		before--
	}
	for after < len(t.rings)-1 && t.rings[after].center == here {
		after++
	}
	in, out := unit(here.Sub(t.rings[before].center)), unit(t.rings[after].center.Sub(here))
	if in.Dot(out) > -0.5 {
		return unit(in.Add(out))
	}
	// The surface turns back into a hollow end, as at a muzzle or a hem.
	if 2*i < len(t.rings) {
		return out
	}
	return in
}

// grid returns each ring's corners, before the tube is placed.
func (t tube) grid() (rows [][]geom.Vec3) {
	across := Vec(0, 1, 0)
	for i := range t.rings {
		if sideways := t.heading(i)[1]; sideways*sideways > 0.6 {
			across = Vec(1, 0, 0)
		}
	}
	for i, r := range t.rings {
		along := t.heading(i)
		side := unit(across.AddScaled(-across.Dot(along), along))
		up := along.Cross(side)
		var row []geom.Vec3
		for _, c := range t.outline() {
			row = append(row, r.center.AddScaled(c[0]*r.width, side).AddScaled(c[1]*r.depth, up))
		}
		rows = append(rows, row)
	}
	return rows
}

// facet returns the outward normal of the face that starts at a ring's corner, scaled by its area.
func facet(rows [][]geom.Vec3, ring, corner int) geom.Vec3 {
	a, b, next := rows[ring], rows[ring+1], (corner+1)%len(rows[0])
	return b[next].Sub(a[corner]).Cross(b[corner].Sub(a[next]))
}

// smooth returns the normal at a corner: the mean of the faces that meet there.
func smooth(rows [][]geom.Vec3, ring, corner int) (sum geom.Vec3) {
	n := len(rows[0])
	for r := max(ring-1, 0); r <= min(ring, len(rows)-2); r++ {
		sum = sum.Add(unit(facet(rows, r, corner%n))).Add(unit(facet(rows, r, (corner+n-1)%n)))
	}
	return unit(sum)
}
