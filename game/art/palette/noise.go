package palette

import "math"

// Noise is a seed. All its patterns run from 0 to 1 and repeat each time u or
// v grows by one, so a picture drawn over that square tiles.
type Noise uint32

// At returns a number that looks random for each point of the integer grid.
func (n Noise) At(x, y int) float64 {
	h := uint32(n)*0x9e3779b1 ^ uint32(x)*0x85ebca77 ^ uint32(y)*0xc2b2ae3d
	h = (h ^ h>>16) * 0x7feb352d
	h = (h ^ h>>15) * 0x846ca68b
	return float64(h^h>>16) / (1 << 32)
}

func wrap(i, period int) int { return (i%period + period) % period }

// Value returns smooth blobs: across of them along u, and down along v.
func (n Noise) Value(u, v float64, across, down int) float64 {
	x, y := u*float64(across), v*float64(down)
	left, top := math.Floor(x), math.Floor(y)
	s, t := Smooth(0, 1, x-left), Smooth(0, 1, y-top)
	at := func(dx, dy int) float64 { return n.At(wrap(int(left)+dx, across), wrap(int(top)+dy, down)) }
	return (at(0, 0)*(1-s)+at(1, 0)*s)*(1-t) + (at(0, 1)*(1-s)+at(1, 1)*s)*t
}

// Fractal sums octaves of Value, each twice as fine and weaker than the last.
func (n Noise) Fractal(u, v float64, across, down, octaves int) float64 {
	sum, total, weight := 0.0, 0.0, 1.0
	for i := range octaves {
		sum += weight * (n+Noise(101*i)).Value(u, v, across<<i, down<<i)
		total += weight
		weight *= 0.6
	}
	return sum / total
}

// Cells scatters one point in each cell of a grid. It returns the distances,
// in cells, to the nearest two, and a number that stands for the nearest.
// Where the distances are equal there is a crack between stones.
func (n Noise) Cells(u, v float64, across, down int) (nearest, second, id float64) {
	x, y := u*float64(across), v*float64(down)
	nearest, second = math.Inf(1), math.Inf(1)
	for i := range 9 {
		cx, cy := int(math.Floor(x))+i%3-1, int(math.Floor(y))+i/3-1
		wx, wy := wrap(cx, across), wrap(cy, down)
		switch d := math.Hypot(float64(cx)+n.At(wx, wy)-x, float64(cy)+(n+1).At(wx, wy)-y); {
		case d < nearest:
			nearest, second, id = d, nearest, (n+2).At(wx, wy)
		case d < second:
			second = d
		}
	}
	return nearest, second, id
}
