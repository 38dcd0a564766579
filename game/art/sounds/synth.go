package sounds

import (
	"math"

	"github.com/temblor-engine/temblor/game/art/palette"
)

// rate is the samples a second at which everything is made.
const rate = 22050

// A wave is samples. Its methods return new waves.
type wave []float64

// A curve is a value that changes as a sound goes from its start, 0, to its end, 1.
type curve func(progress float64) float64

// through joins evenly spaced values with straight lines. One value is a constant.
func through(values ...float64) curve {
	return func(t float64) float64 {
		t = palette.Clamp(t) * float64(len(values)-1)
		i := int(t)
		return values[i] + (values[min(i+1, len(values)-1)]-values[i])*(t-float64(i))
	}
}

// falling goes quickly at first from one value to another, like the pitch of a struck drum.
func falling(from, to float64) curve {
	return func(t float64) float64 { return to + (from-to)*math.Exp(-6*t) }
}

// wandering moves at random between two values, so many times.
func wandering(seed palette.Noise, low, high float64, times int) curve {
	return func(t float64) float64 { return low + (high-low)*seed.Value(t, 0, times, 1) }
}

func samples(seconds float64) int { return int(seconds * rate) }

func silence(seconds float64) wave { return make(wave, samples(seconds)) }

// each maps samples in order, given each one's index and progress.
func (w wave) each(f func(v float64, i int, t float64) float64) wave {
	out := make(wave, len(w))
	for i, v := range w {
		out[i] = f(v, i, float64(i)/float64(len(w)))
	}
	return out
}

// hiss is white noise. Each length has its own.
func hiss(seconds float64) wave {
	seed := palette.Noise(samples(seconds))
	return silence(seconds).each(func(_ float64, i int, _ float64) float64 { return 2*seed.At(i, 0) - 1 })
}

// crackle is clicks at random, so many a second.
func crackle(seconds, density float64) wave {
	seed := palette.Noise(samples(seconds))
	return hiss(seconds).each(func(v float64, i int, _ float64) float64 {
		if seed.At(i, 1) < density/rate {
			return v
		}
		return 0
	})
}

func oscillate(seconds float64, pitch curve, shape func(phase float64) float64) wave {
	phase := 0.0
	return silence(seconds).each(func(_ float64, _ int, t float64) float64 {
		_, phase = math.Modf(phase + pitch(t)/rate)
		return shape(phase)
	})
}

func sin(turns float64) float64 { return math.Sin(2 * math.Pi * turns) }

func sine(seconds float64, pitch curve) wave { return oscillate(seconds, pitch, sin) }

func saw(seconds float64, pitch curve) wave {
	return oscillate(seconds, pitch, func(phase float64) float64 { return 1 - 2*phase })
}

// filter is a state-variable filter in Zavalishin's form, which stays stable while its frequency moves.
func (w wave) filter(hertz curve, q float64, pick func(low, band, high float64) float64) wave {
	var s1, s2 float64
	return w.each(func(v float64, _ int, t float64) float64 {
		g := math.Tan(math.Pi * min(hertz(t)/rate, 0.49))
		high := (v - (1/q+g)*s1 - s2) / (1 + g/q + g*g)
		band := g*high + s1
		low := g*band + s2
		s1, s2 = g*high+band, g*band+low
		return pick(low, band, high)
	})
}

func (w wave) lowpass(hertz curve) wave {
	return w.filter(hertz, 0.7, func(low, _, _ float64) float64 { return low })
}

func (w wave) highpass(hertz float64) wave {
	return w.filter(through(hertz), 0.7, func(_, _, high float64) float64 { return high })
}

func (w wave) bandpass(hertz curve, q float64) wave {
	return w.filter(hertz, q, func(_, band, _ float64) float64 { return band / q })
}

// level scales the wave so that its peak is that high.
func (w wave) level(peak float64) wave {
	highest := 1e-9
	for _, v := range w {
		highest = max(highest, math.Abs(v))
	}
	return w.shaped(through(peak / highest))
}

func (w wave) shaped(loudness curve) wave {
	return w.each(func(v float64, _ int, t float64) float64 { return v * loudness(t) })
}

// struck starts at once and dies away to nothing.
func (w wave) struck() wave {
	return w.each(func(v float64, i int, t float64) float64 { return v * min(float64(i)/20, 1) * math.Exp(-4*t) * (1 - t) })
}

// swelling rises and falls.
func (w wave) swelling() wave { return w.shaped(through(0, 0.7, 1, 0.6, 0.25, 0)) }

// throbbing varies the loudness, by a depth from 0 to 1.
func (w wave) throbbing(hertz, depth float64) wave {
	return w.each(func(v float64, i int, _ float64) float64 { return v * (1 - depth*(0.5+0.5*sin(hertz*float64(i)/rate))) })
}

// driven overloads the wave, which makes it denser and harsher.
func (w wave) driven(by float64) wave {
	return w.level(by).each(func(v float64, _ int, _ float64) float64 { return math.Tanh(v) })
}

func (w wave) after(seconds float64) wave { return append(silence(seconds), w...) }

func mix(waves ...wave) (sum wave) {
	for _, w := range waves {
		sum = append(sum, make(wave, max(len(w)-len(sum), 0))...)
		for i, v := range w {
			sum[i] += v
		}
	}
	return sum
}

// echoing puts the sound in a stone room that rings for so long: a bank of damped comb filters.
func (w wave) echoing(seconds, amount float64) wave {
	dry := mix(w, silence(seconds).after(0.6*float64(len(w))/rate))
	all := []wave{dry}
	for _, delay := range []int{557, 683, 809, 947, 1123, 1361} {
		feedback, damped := math.Pow(0.01, float64(delay)/rate/seconds), 0.0
		echo := make(wave, len(dry))
		for i := delay; i < len(dry); i++ {
			damped += 0.55 * (dry[i-delay] + echo[i-delay] - damped)
			echo[i] = -feedback * damped
		}
		all = append(all, echo.shaped(through(amount/2, amount/2, amount/2, amount/3, 0)))
	}
	return mix(all...)
}

// seamless fades the end of the wave into its start, so that it can repeat.
func (w wave) seamless() wave {
	overlap := len(w) / 8
	kept := len(w) - overlap
	return w[:kept].each(func(v float64, i int, _ float64) float64 {
		if i >= overlap {
			return v
		}
		in, out := math.Sincos(math.Pi / 2 * float64(i) / float64(overlap))
		return v*in + w[kept+i]*out
	})
}
