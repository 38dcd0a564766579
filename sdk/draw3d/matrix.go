package draw3d

import "math"

// Matrix is four columns, as in OpenGL: m[3] holds the translation. It has
// double precision, so that things far from a level's middle do not shake.
type Matrix [4][4]float64

// Identity returns the matrix that changes nothing.
func Identity() Matrix { return Matrix{{0: 1}, {1: 1}, {2: 1}, {3: 1}} }

func (m *Matrix) apply(v [4]float64) (out [4]float64) {
	for i := range out {
		out[i] = m[0][i]*v[0] + m[1][i]*v[1] + m[2][i]*v[2] + m[3][i]*v[3]
	}
	return out
}

// forNormals returns the columns of the inverse transpose of m's upper left.
func (m *Matrix) forNormals() [3]vector {
	x, y, z := vector(m[0][:3]), vector(m[1][:3]), vector(m[2][:3])
	scale := 1 / x.dot(y.cross(z))
	if !finite(scale) {
		scale = 1 // it flattens things, and what is left of them still faces this way
	}
	return [3]vector{y.cross(z).scale(scale), z.cross(x).scale(scale), x.cross(y).scale(scale)}
}

// Stack is a stack of up to MaxMatrices matrices, of which the top one is in
// use. Methods that transform multiply it on the right, so the last one called
// is the first to act on a vertex. Angles are in degrees.
type Stack struct {
	owner    *Context
	name     string
	top      int
	matrices [MaxMatrices]Matrix
}

func (s *Stack) reset(owner *Context, name string) {
	s.owner, s.name, s.top, s.matrices[0] = owner, name, 0, Identity()
}

// Top returns the matrix in use.
func (s *Stack) Top() Matrix { return s.matrices[s.top] }

// Len returns the number of matrices, which starts as 1.
func (s *Stack) Len() int { return s.top + 1 }

// Push adds a copy of the top matrix.
func (s *Stack) Push() {
	if s.Len() == MaxMatrices {
		s.owner.fail(ErrOverflow, "the %s stack holds %d matrices", s.name, MaxMatrices)
		return
	}
	s.top++
	s.matrices[s.top] = s.matrices[s.top-1]
}

// Pop undoes a Push.
func (s *Stack) Pop() {
	if s.top == 0 {
		s.owner.fail(ErrUnderflow, "Pop without Push on the %s stack", s.name)
		return
	}
	s.top--
}

// Load replaces the top matrix.
func (s *Stack) Load(m Matrix) { s.matrices[s.top] = m }

// Multiply transforms by any matrix.
func (s *Stack) Multiply(m Matrix) {
	top := &s.matrices[s.top]
	*top = Matrix{top.apply(m[0]), top.apply(m[1]), top.apply(m[2]), top.apply(m[3])}
}

// Translate moves.
func (s *Stack) Translate(x, y, z float32) {
	s.Multiply(Matrix{{0: 1}, {1: 1}, {2: 1}, {float64(x), float64(y), float64(z), 1}})
}

// Scale stretches along the axes.
func (s *Stack) Scale(x, y, z float32) {
	s.Multiply(Matrix{{0: float64(x)}, {1: float64(y)}, {2: float64(z)}, {3: 1}})
}

// Rotate turns about an axis, anticlockwise as seen from its tip. A zero axis turns nothing.
func (s *Stack) Rotate(angle, x, y, z float32) {
	axis := widen(Vec3{x, y, z}).unit()
	if axis == (vector{}) {
		return
	}
	sin, cos := math.Sincos(radians(angle))
	m := Identity()
	for i, v := range [3]vector{{0: 1}, {1: 1}, {2: 1}} { // Rodrigues' formula
		v = v.scale(cos).add(axis.cross(v).scale(sin)).add(axis.scale(axis.dot(v) * (1 - cos)))
		copy(m[i][:], v[:])
	}
	s.Multiply(m)
}

// Ortho projects a box, with no perspective. The eye looks along -z, and near and far are distances ahead of it.
func (s *Stack) Ortho(left, right, bottom, top, near, far float32) {
	l, r, b, t, n, f := float64(left), float64(right), float64(bottom), float64(top), float64(near), float64(far)
	if !finite(1/(r-l), 1/(t-b), 1/(f-n), l, r, b, t, n, f) {
		s.owner.fail(ErrValue, "Ortho(%g, %g, %g, %g, %g, %g) has no volume", l, r, b, t, n, f)
		return
	}
	s.Multiply(Matrix{{0: 2 / (r - l)}, {1: 2 / (t - b)}, {2: 2 / (n - f)}, {(l + r) / (l - r), (b + t) / (b - t), (n + f) / (n - f), 1}})
}

// Frustum projects with perspective, through a rectangle on the near plane. Near and far are above 0.
func (s *Stack) Frustum(left, right, bottom, top, near, far float32) {
	l, r, b, t, n, f := float64(left), float64(right), float64(bottom), float64(top), float64(near), float64(far)
	if !finite(1/(r-l), 1/(t-b), 1/(f-n), l, r, b, t, n, f) || n <= 0 || f <= 0 {
		s.owner.fail(ErrValue, "the frustum (%g, %g, %g, %g, %g, %g) has no volume ahead of the eye", l, r, b, t, n, f)
		return
	}
	s.Multiply(Matrix{{0: 2 * n / (r - l)}, {1: 2 * n / (t - b)}, {(r + l) / (r - l), (t + b) / (t - b), (n + f) / (n - f), -1}, {2: 2 * n * f / (n - f)}})
}

// Perspective is Frustum for a field of view from top to bottom, and a width divided by the height.
func (s *Stack) Perspective(fovY, aspect, near, far float32) {
	if fovY <= 0 || fovY >= 180 {
		s.owner.fail(ErrValue, "a field of view of %g degrees is not between 0 and 180", fovY)
		return
	}
	top := near * float32(math.Tan(radians(fovY)/2))
	s.Frustum(-top*aspect, top*aspect, -top, top, near, far)
}

// LookAt puts the eye at a point, facing another. If the two are the same it
// faces -z, and if up is no help it takes an axis for up.
func (s *Stack) LookAt(eye, centre, up Vec3) {
	back := widen(eye).add(widen(centre).scale(-1)).unit()
	if back == (vector{}) {
		back = vector{2: 1}
	}
	var right vector
	for _, up := range [3]vector{widen(up).unit(), {1: 1}, {2: 1}} {
		if right = up.cross(back); right.dot(right) > 1e-14 {
			break
		}
	}
	right = right.unit()
	s.view(widen(eye), right, back.cross(right), back)
}

func (s *Stack) view(eye, right, up, back vector) {
	m := Identity()
	for row, axis := range [3]vector{right, up, back} {
		m[0][row], m[1][row], m[2][row], m[3][row] = axis[0], axis[1], axis[2], -axis.dot(eye)
	}
	s.Multiply(m)
}

func radians(degrees float32) float64 { return float64(degrees) * (math.Pi / 180) }

type vector [3]float64

func widen(v Vec3) vector { return vector{float64(v[0]), float64(v[1]), float64(v[2])} }

func (a vector) add(b vector) vector    { return vector{a[0] + b[0], a[1] + b[1], a[2] + b[2]} }
func (a vector) scale(s float64) vector { return vector{a[0] * s, a[1] * s, a[2] * s} }
func (a vector) dot(b vector) float64   { return a[0]*b[0] + a[1]*b[1] + a[2]*b[2] }

func (a vector) cross(b vector) vector {
	return vector{a[1]*b[2] - a[2]*b[1], a[2]*b[0] - a[0]*b[2], a[0]*b[1] - a[1]*b[0]}
}

// unit returns the direction of a, or zero if it has none.
func (a vector) unit() vector {
	if length := math.Sqrt(a.dot(a)); length > 0 {
		return a.scale(1 / length)
	}
	return vector{}
}
