package kit

import (
	"math"
	"slices"
)

// P is a point. All are whole numbers, so every plane in a map is exact.
type P [3]int

// A Shape is the convex hull of its points.
type Shape []P

// Box is the shape between two corners.
func Box(x0, y0, z0, x1, y1, z1 int) (box Shape) {
	for i := range 8 {
		box = append(box, P{[]int{x0, x1}[i&1], []int{y0, y1}[i>>1&1], []int{z0, z1}[i>>2]})
	}
	return box
}

// Square is a level square round the z axis. Join two for a taper.
func Square(half, z int) Shape {
	return Shape{{-half, -half, z}, {half, -half, z}, {half, half, z}, {-half, half, z}}
}

// Octagon is a level octagon round the z axis, whose sides are radius from it.
func Octagon(radius, z int) (ring Shape) {
	r, s := radius, Round(float64(radius)*(math.Sqrt2-1))
	return Shape{{r, -s, z}, {r, s, z}, {s, r, z}, {-s, r, z}, {-r, s, z}, {-r, -s, z}, {-s, -r, z}, {s, -r, z}}
}

// Drum is an upright prism of eight sides.
func Drum(radius, z0, z1 int) Shape { return Join(Octagon(radius, z0), Octagon(radius, z1)) }

// Arch is the outline of a pointed arch in the plane x = 0, from one springing over to the other.
func Arch(half, spring, rise int) Shape {
	curve := [][2]float64{{1, 0}, {0.93, 0.3}, {0.74, 0.58}, {0.42, 0.83}, {0, 1}}
	if half <= 80 { // a small one needs fewer faces, but as many points, to pair them with a larger one's
		curve = [][2]float64{{1, 0}, {0.86, 0.42}, {0.5, 0.78}, {0.5, 0.78}, {0, 1}}
	}
	outline := make(Shape, 2*len(curve)-1)
	for i, c := range curve {
		y, z := Round(c[0]*float64(half)), spring+Round(c[1]*float64(rise))
		outline[i], outline[len(outline)-1-i] = P{0, -y, z}, P{0, y, z}
	}
	return outline
}

// Wheel is a circle of twelve sides round the x axis, which ends where it began.
func Wheel(radius int) (outline Shape) {
	for i := range 13 {
		sin, cos := math.Sincos(float64(i) * math.Pi / 6)
		outline = append(outline, P{0, Round(-cos * float64(radius)), Round(sin * float64(radius))})
	}
	return outline
}

// Join is the shape that wraps several.
func Join(shapes ...Shape) Shape { return slices.Concat(shapes...) }

// Move returns the shape somewhere else.
func (s Shape) Move(x, y, z int) Shape {
	moved := make(Shape, len(s))
	for i, p := range s {
		moved[i] = P{p[0] + x, p[1] + y, p[2] + z}
	}
	return moved
}

// Along sweeps an outline down the x axis.
func (s Shape) Along(x0, x1 int) Shape { return Join(s.Move(x0, 0, 0), s.Move(x1, 0, 0)) }

// Round returns the nearest whole number.
func Round(v float64) int { return int(math.Round(v)) }

func (s Shape) bounds() (lo, hi P) {
	lo, hi = s[0], s[0]
	for _, p := range s {
		for axis, v := range p {
			lo[axis], hi[axis] = min(lo[axis], v), max(hi[axis], v)
		}
	}
	return lo, hi
}

func (p P) minus(q P) P { return P{p[0] - q[0], p[1] - q[1], p[2] - q[2]} }
func (p P) dot(q P) int { return p[0]*q[0] + p[1]*q[1] + p[2]*q[2] }
func (p P) cross(q P) P {
	return P{p[1]*q[2] - p[2]*q[1], p[2]*q[0] - p[0]*q[2], p[0]*q[1] - p[1]*q[0]}
}

// hull returns three points of each face, clockwise from outside. Shapes are
// small, so it tries every three, and keeps those with no point in front of them.
func (s Shape) hull() (faces [][3]P) {
	var normals []P
	for i, a := range s {
		for j, b := range s[:i] {
			for _, c := range s[:j] {
				for _, face := range [][3]P{{a, b, c}, {c, b, a}} {
					n := face[0].minus(b).cross(face[2].minus(b))
					if n != (P{}) && !slices.ContainsFunc(s, func(p P) bool { return n.dot(p.minus(b)) > 0 }) &&
						!slices.ContainsFunc(normals, func(m P) bool { return m.dot(n) > 0 && m.cross(n) == P{} }) {
						faces, normals = append(faces, face), append(normals, n)
					}
				}
			}
		}
	}
	return faces
}
