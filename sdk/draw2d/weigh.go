package draw2d

import "math"

// Weigh appends to out a weight for each point of a line. Leaving out all that weigh no more than
// some distance moves the line by no more than that, so one weighing serves every level of detail.
// The ends weigh infinity. This is Douglas and Peucker's algorithm, run to the end.
func Weigh(out []float32, points []Vec2) []float32 {
	// It is quadratic at worst, so a long line is weighed in pieces.
	const piece = 1024
	infinity := float32(math.Inf(1))
	start := len(out)
	for range points {
		out = append(out, infinity)
	}
	for first := 0; first < len(points); first += piece {
		weighBetween(out[start+first:], points[first:min(first+piece+1, len(points))], infinity)
	}
	return out
}

// weighBetween weighs all but the ends. None outweighs the point that split its part off.
func weighBetween(weights []float32, points []Vec2, most float32) {
	for len(points) > 2 {
		a, chord := points[0], points[len(points)-1].Sub(points[0])
		perLength := 1 / max(chord.Dot(chord), 1e-30)
		farthest, square := len(points)/2, float32(0)
		for i := 1; i < len(points)-1; i++ {
			offset := points[i].Sub(a)
			if offset = offset.Sub(chord.Scale(min(max(offset.Dot(chord)*perLength, 0), 1))); offset.Dot(offset) > square {
				farthest, square = i, offset.Dot(offset)
			}
		}
		most = min(most, float32(math.Sqrt(float64(square))))
		weights[farthest] = most
		weighBetween(weights, points[:farthest+1], most)
		weights, points = weights[farthest:], points[farthest:]
	}
}
