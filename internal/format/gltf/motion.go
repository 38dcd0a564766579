package gltf

import (
	"math"
	"slices"
	"sort"
)

// A matrix is stored by columns.
type matrix [16]float64

func identity() matrix { return matrix{0: 1, 5: 1, 10: 1, 15: 1} }

func (a matrix) times(b matrix) (c matrix) {
	for i := range c {
		for k := range 4 {
			c[i] += a[4*k+i%4] * b[i/4*4+k]
		}
	}
	return c
}

func (a matrix) apply(v [3]float64) (p [3]float64) {
	for row := range p {
		p[row] = a[row]*v[0] + a[4+row]*v[1] + a[8+row]*v[2] + a[12+row]
	}
	return p
}

func (a matrix) mirrors() bool {
	return a[0]*(a[5]*a[10]-a[6]*a[9])-a[4]*(a[1]*a[10]-a[2]*a[9])+a[8]*(a[1]*a[6]-a[2]*a[5]) < 0
}

// local returns where a node is in its parent: scaled, then turned, then moved.
func (n *node) local() matrix {
	if n.Matrix != nil {
		return *n.Matrix
	}
	move, turn, scale := [3]float64{}, [4]float64{3: 1}, [3]float64{1, 1, 1}
	copy(move[:], n.Translation)
	copy(turn[:], n.Rotation)
	copy(scale[:], n.Scale)
	x, y, z, w := turn[0], turn[1], turn[2], turn[3]
	s := 2 / (x*x + y*y + z*z + w*w) // which also normalises the quaternion
	a := matrix{
		1 - s*(y*y+z*z), s * (x*y + z*w), s * (x*z - y*w), 0,
		s * (x*y - z*w), 1 - s*(x*x+z*z), s * (y*z + x*w), 0,
		s * (x*z + y*w), s * (y*z - x*w), 1 - s*(x*x+y*y), 0,
		move[0], move[1], move[2], 1,
	}
	for i := range 12 {
		a[i] *= scale[i/4]
	}
	return a
}

func blend(bones []matrix, joints, weights []float64) (sum matrix) {
	total := weights[0] + weights[1] + weights[2] + weights[3]
	if total == 0 {
		return identity()
	}
	for i, joint := range joints {
		for k, x := range at(bones, int(joint), "joint") {
			sum[k] += x * weights[i] / total
		}
	}
	return sum
}

// sample returns a channel's value at a time, as in the specification's appendix C.
func sample(times, values []float64, now float64, interpolation string, isRotation bool) []float64 {
	perKey := 1
	if interpolation == "CUBICSPLINE" {
		perKey = 3 // a tangent in, the value, and a tangent out
	}
	width := len(values) / (len(times) * perKey)
	if width == 0 || isRotation && width != 4 {
		failf("an animation has %d numbers for %d keys", len(values), len(times))
	}
	element := func(key, part int) []float64 { return values[(key*perKey+part)*width:][:width] }
	next := sort.Search(len(times), func(i int) bool { return times[i] > now+1e-6 })
	from := element(max(next-1, 0), perKey/2)
	if next == 0 || next == len(times) || interpolation == "STEP" {
		return from
	}
	to, span := element(next, perKey/2), times[next]-times[next-1]
	t := (now - times[next-1]) / span
	a, b := 1-t, t
	if perKey == 3 {
		a, b = 2*t*t*t-3*t*t+1, 3*t*t-2*t*t*t
	} else if isRotation {
		dot := from[0]*to[0] + from[1]*to[1] + from[2]*to[2] + from[3]*to[3]
		if angle := math.Acos(min(math.Abs(dot), 1)); angle > 1e-6 {
			a, b = math.Sin(a*angle)/math.Sin(angle), math.Sin(b*angle)/math.Sin(angle)
		}
		b = math.Copysign(b, dot) // the short way round
	}
	result := slices.Clone(from)
	for i := range result {
		if result[i] = a*from[i] + b*to[i]; perKey == 3 {
			result[i] += span * ((t*t*t-2*t*t+t)*element(next-1, 2)[i] + (t*t*t-t*t)*element(next, 0)[i])
		}
	}
	return result
}
