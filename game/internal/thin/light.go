package thin

import (
	"math"
	"slices"
)

const (
	litHeader = 8
	fineness  = 2.5 // steps of light to each unit of its square root
	brightest = 40  // the step of 255
)

// Grey returns the light that a level must have, given its .lit file.
func Grey(lit []byte) (grey []byte) {
	for c := range slices.Chunk(lit[litHeader:], 3) {
		grey = append(grey, byte((int(c[0])+int(c[1])+int(c[2]))/3))
	}
	return grey
}

func stepValue(step float64) byte {
	step = min(max(step, 0), brightest) / fineness
	return byte(min(math.Round(step*step), 255))
}

// Coarsen rounds a .lit file to steps that a textured wall hides, and changes
// it from one luxel to the next only when it must. That is the one loss, and is made before packing.
func Coarsen(lit []byte) {
	const tolerance = 0.9 // steps
	var green float64
	var tint [3]float64
	for c := range slices.Chunk(lit[litHeader:], 3) {
		exact := math.Sqrt(float64(c[1])) * fineness
		if math.Abs(exact-green) > tolerance {
			green = math.Round(exact)
		}
		for i, b := range c {
			if apart := math.Sqrt(float64(b))*fineness - exact; math.Abs(apart-tint[i]) > tolerance {
				tint[i] = math.Round(apart)
			}
			c[i] = stepValue(green + tint[i])
		}
	}
}

// byRank lists every byte once, the steps of light first, so that neighbouring steps have neighbouring ranks.
func byRank() (values []byte) {
	for step := range brightest + 1 {
		values = append(values, stepValue(float64(step)))
	}
	values = slices.Compact(values)
	for b := range 256 {
		if !slices.Contains(values, byte(b)) {
			values = append(values, byte(b))
		}
	}
	return values
}

// thinLight makes three planes of ranks: green's change from the last luxel, and how far red and blue are from green.
func thinLight(lit []byte) {
	var rank [256]byte
	for i, b := range byRank() {
		rank[b] = byte(i)
	}
	var last byte
	for c := range slices.Chunk(lit[litHeader:], 3) {
		green := rank[c[1]]
		c[0], c[1], c[2], last = rank[c[0]]-green, green-last, rank[c[2]]-green, green
	}
	transpose(lit[litHeader:], len(lit[litHeader:])/3)
}

func restoreLight(lit []byte) {
	transpose(lit[litHeader:], 3)
	values := byRank()
	var green byte
	for c := range slices.Chunk(lit[litHeader:], 3) {
		green += c[1]
		c[0], c[1], c[2] = values[c[0]+green], values[green], values[c[2]+green]
	}
}
