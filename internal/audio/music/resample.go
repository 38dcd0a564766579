package music

import "math"

// A resampler changes the rate of a stream. Each output frame falls somewhere
// between two input frames, and is a weighted sum of those around it. The
// weights are a windowed sinc, worked out beforehand for each place (phase) that
// it can fall.
type resampler struct {
	from, to int // the two rates, in lowest terms
	taps     int
	kernels  [][]float32 // by phase
	input    []Frame
	offset   int // of the next output past input[0], in 1/to of a frame
}

func newResampler(from, to int) *resampler {
	divisor := from
	for rest := to; rest != 0; {
		divisor, rest = rest, divisor%rest
	}
	r := &resampler{from: from / divisor, to: to / divisor, taps: 1, kernels: [][]float32{{1}}}
	if from == to {
		return r
	}
	// Keep only the pitches that both rates can hold.
	band := 0.92 * min(1, float64(to)/float64(from))
	half := int(16 / band)
	r.taps, r.input, r.kernels = 2*half, make([]Frame, half-1), make([][]float32, min(r.to, 1024))
	for phase := range r.kernels {
		kernel := make([]float32, r.taps)
		for i := range kernel {
			x := math.Pi * (float64(i-half+1) - float64(phase)/float64(len(r.kernels)))
			kernel[i] = float32(band)
			if x != 0 {
				blackman := 0.42 + 0.5*math.Cos(x/float64(half)) + 0.08*math.Cos(2*x/float64(half))
				kernel[i] = float32(math.Sin(band*x) / x * blackman)
			}
		}
		r.kernels[phase] = kernel
	}
	return r
}

// write takes mono or interleaved stereo samples.
func (r *resampler) write(samples []float32, channels int) {
	for i := 0; i+channels <= len(samples); i += channels {
		r.input = append(r.input, Frame{samples[i], samples[i+channels-1]})
	}
}

// finish adds the silence that the last frames' kernels reach into.
func (r *resampler) finish() { r.input = append(r.input, make([]Frame, r.taps/2)...) }

func (r *resampler) available() int {
	return max((len(r.input)-r.taps+1)*r.to-r.offset+r.from-1, 0) / r.from
}

// read fills out, which is no longer than available says.
func (r *resampler) read(out []Frame) {
	for i := range out {
		kernel := r.kernels[r.offset%r.to*len(r.kernels)/r.to]
		var left, right float32
		for t, in := range r.input[r.offset/r.to:][:len(kernel)] {
			left, right = left+kernel[t]*in[0], right+kernel[t]*in[1]
		}
		out[i] = Frame{left, right}
		r.offset += r.from
	}
	r.input = r.input[:copy(r.input, r.input[r.offset/r.to:])]
	r.offset %= r.to
}
