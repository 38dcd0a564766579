package audio

import "github.com/temblor-engine/temblor/internal/geom"

// A frame is one instant of sound: the left sample and the right, on the scale of an int16.
type frame = [2]float32

// A level is a loudness in each ear. 255 is all but full.
type level [2]int32

// hearingRange is how far a sound carries at attenuation 1.
const hearingRange = 1000

// An emitter is a place that sound comes from.
type emitter struct {
	origin  geom.Vec3
	volume  int32   // 0 to 255
	falloff float32 // the share of the volume lost with each unit of distance
}

// heardBy fades linearly with distance, and pans by how far the emitter is to
// one side: dead right is doubled in the right ear and silent in the left.
// C: SND_Spatialize.
func (e emitter) heardBy(l *Listener) level {
	direction, distance := e.origin.Sub(l.Origin).Normalize()
	near, right := max(1-float32(distance*e.falloff), 0), l.Right.Dot(direction)
	ear := func(pan float32) int32 { return max(geom.ToInt(float32(e.volume)*float32(near*pan)), 0) }
	return level{ear(1 - right), ear(1 + right)}
}

// A voice is one sound being played.
type voice struct {
	clip     *clip  // nil while the voice is free
	position uint64 // in the sound's samples, with 32 bits of fraction
	level    level
}

const fractionBits = 32

// remaining returns the seconds until the voice reaches the end of its sound.
func (v *voice) remaining() float64 {
	if v.clip == nil {
		return -1
	}
	return float64(len(v.clip.samples)-int(v.position>>fractionBits)) / float64(v.clip.rate)
}

// paint adds the voice to out, which runs at rate, and moves it on. Sounds are
// kept as they were recorded and resampled here, which makes loading a copy and
// keeps Quake's own sounds at a quarter of the size. C: SND_PaintChannelFrom16.
func (v *voice) paint(out []frame, rate int, volume float32) {
	c := v.clip
	if c == nil {
		return
	}
	step := uint64(c.rate) << fractionBits / uint64(rate)
	end := uint64(len(c.samples)) << fractionBits
	left := float32(min(v.level[0], c.loudest)) * volume / 256
	right := float32(min(v.level[1], c.loudest)) * volume / 256
	for len(out) > 0 {
		n := min(uint64(len(out)), (end-v.position+step-1)/step)
		if v.level != (level{}) {
			c.addTo(out[:n], v.position, step, left, right)
		}
		out, v.position = out[n:], v.position+n*step
		if v.position < end {
			return
		}
		if !c.loops {
			v.clip = nil
			return
		}
		start := uint64(c.loopStart) << fractionBits
		v.position = start + (v.position-end)%(end-start)
	}
}

// addTo interpolates linearly. The last position it reads is within the sound.
func (c *clip) addTo(out []frame, position, step uint64, left, right float32) {
	samples, afterLast := c.samples, int16(0)
	if c.loops {
		afterLast = samples[c.loopStart]
	}
	for i := range out {
		at := int(position >> fractionBits)
		this, next := float32(samples[at]), afterLast
		if at+1 < len(samples) {
			next = samples[at+1]
		}
		sample := this + (float32(next)-this)*(float32(uint32(position))/(1<<fractionBits))
		out[i][0] += sample * left
		out[i][1] += sample * right
		position += step
	}
}
