package shader

import "math"

// Matrix is four columns, as in OpenGL: m[3] is the translation.
type Matrix [4]Vec4

// Identity returns the matrix that changes nothing.
func Identity() Matrix { return Matrix{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}, {0, 0, 0, 1}} }

// Mul returns the matrix that applies n and then m.
func (m Matrix) Mul(n Matrix) (product Matrix) {
	for c := range 4 {
		for r := range 4 {
			sum := 0.0
			for k := range 4 {
				sum += float64(m[k][r]) * float64(n[c][k])
			}
			product[c][r] = float32(sum)
		}
	}
	return product
}

// Transpose returns m with rows for columns.
func (m Matrix) Transpose() (t Matrix) {
	for c := range 4 {
		for r := range 4 {
			t[c][r] = m[r][c]
		}
	}
	return t
}

// Inverse returns the matrix that undoes m. OpenGL leaves the inverse of a
// singular matrix undefined; here it is the identity.
func (m Matrix) Inverse() (inverse Matrix) {
	// Gauss-Jordan elimination with partial pivoting, on columns.
	var a [4][8]float64
	for c := range 4 {
		for r := range 4 {
			a[c][r] = float64(m[c][r])
		}
		a[c][4+c] = 1
	}
	for c := range 4 {
		for k := c + 1; k < 4; k++ {
			if math.Abs(a[k][c]) > math.Abs(a[c][c]) {
				a[c], a[k] = a[k], a[c]
			}
		}
		pivot := a[c][c]
		if pivot == 0 {
			return Identity()
		}
		for r := range 8 {
			a[c][r] /= pivot
		}
		for k := range 4 {
			if f := a[k][c]; k != c {
				for r := range 8 {
					a[k][r] -= f * a[c][r]
				}
			}
		}
	}
	for c := range 4 {
		for r := range 4 {
			inverse[c][r] = float32(a[c][4+r])
		}
	}
	return inverse
}
