package audio

import "math"

const (
	classicRate = 11025 // at which Quake's sounds were recorded and mixed
	upsampling  = Rate / classicRate
	maxTaps     = 56 // of the best filter, for each output frame
)

// An upsampler turns sound at classicRate into sound at Rate.
//
// Repeating each frame four times would add a harsh whine above 5.5 kHz. The
// cure is to put three silent frames after each and then low-pass the result,
// here with a Blackman-windowed sinc (Smith, The Scientist and Engineer's Guide
// to Digital Signal Processing, chapter 16). Only every fourth tap of the kernel
// then meets a frame that is not silent, so it is split into four short ones.
// Ironwail mixes at Rate and discards three frames in four to the same effect.
// C: S_LowpassFilter.
type upsampler struct {
	taps    int
	kernels [maxTaps][upsampling]float32 // oldest input first
	input   [maxTaps + blockFrames/upsampling]frame
}

// setQuality takes 1 to 5: a longer kernel can cut off closer to 5,512 Hz.
func (u *upsampler) setQuality(quality int) {
	span := 102 + 24*quality
	cutoff := (0.885 + 0.015*float64(quality)) * classicRate / 2 / Rate
	var kernel [maxTaps * upsampling]float64
	sum := 0.0
	for i := range span + 1 {
		x, turn := float64(i-span/2), 2*math.Pi*float64(i)/float64(span)
		kernel[i] = 2 * math.Pi * cutoff
		if x != 0 {
			kernel[i] = math.Sin(2*math.Pi*cutoff*x) / x * (0.42 - 0.5*math.Cos(turn) + 0.08*math.Cos(2*turn))
		}
		sum += kernel[i]
	}
	u.taps = span/upsampling + 1
	for i, weight := range kernel {
		u.kernels[maxTaps-1-i/upsampling][i%upsampling] = float32(weight / sum * upsampling)
	}
}

// expand replaces the first quarter of block with the whole of it.
func (u *upsampler) expand(block *[blockFrames]frame) {
	copy(u.input[:], u.input[blockFrames/upsampling:])
	copy(u.input[maxTaps:], block[:])
	kernels := u.kernels[maxTaps-u.taps:]
	for i := range blockFrames / upsampling {
		input := u.input[maxTaps+1-u.taps+i:][:len(kernels)]
		var l0, r0, l1, r1, l2, r2, l3, r3 float32
		for t := range kernels {
			k, l, r := &kernels[t], input[t][0], input[t][1]
			l0, r0, l1, r1 = l0+k[0]*l, r0+k[0]*r, l1+k[1]*l, r1+k[1]*r
			l2, r2, l3, r3 = l2+k[2]*l, r2+k[2]*r, l3+k[3]*l, r3+k[3]*r
		}
		*(*[upsampling]frame)(block[i*upsampling:]) = [...]frame{{l0, r0}, {l1, r1}, {l2, r2}, {l3, r3}}
	}
}

// A muffler is a one-pole low-pass filter: the sound of being under water.
// C: S_UnderwaterFilter.
type muffler struct{ last frame }

// apply moves each frame a twelfth of the way to the next at depth 1, and all the way at 0.
func (m *muffler) apply(block []frame, depth float32) {
	if depth == 0 {
		m.last = block[len(block)-1]
		return
	}
	// Without an inaudible offset, silence would decay into denormal numbers, which are slow.
	const offset = 1e-10
	share := float32(math.Pow(12, float64(-depth)))
	for i := range block {
		m.last[0] += share * (block[i][0] + offset - m.last[0])
		m.last[1] += share * (block[i][1] + offset - m.last[1])
		block[i] = m.last
	}
}
