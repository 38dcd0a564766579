package audio

import (
	"iter"
	"math"
)

// blockFrames is how much is mixed at a time: 6 ms.
const blockFrames = 256

// output is the state of the path from the voices to the device.
type output struct {
	block, music  [blockFrames]frame
	unread        []frame // the end of block
	upsampler     upsampler
	filterQuality int
	muffler       muffler
	musicGain     float32
	meter         meter
}

// Mix fills samples, left and right in turn, with what comes next.
func (m *Mixer) Mix(samples []int16) {
	o := &m.output
	for i := 0; i+1 < len(samples); i += 2 {
		if len(o.unread) == 0 {
			m.mixBlock()
			o.unread = o.block[:]
		}
		samples[i], samples[i+1] = int16(clipped(o.unread[0][0])), int16(clipped(o.unread[0][1]))
		o.unread = o.unread[1:]
	}
}

func clipped(sample float32) float32 { return max(min(sample, math.MaxInt16), math.MinInt16) }

// mixBlock is C's S_PaintChannels.
func (m *Mixer) mixBlock() {
	o := &m.output
	clear(o.block[:])
	t, painted := m.paintVoices()
	if t.suspended {
		return
	}
	// Halving leaves room for the music, and for the filter to round off what is clipped.
	for i, f := range painted {
		painted[i] = frame{clipped(f[0]) / 2, clipped(f[1]) / 2}
	}
	if t.filterQuality > 0 {
		if o.filterQuality != t.filterQuality {
			o.filterQuality = t.filterQuality
			o.upsampler.setQuality(t.filterQuality)
		}
		o.upsampler.expand(&o.block)
	}
	o.muffler.apply(o.block[:], t.depth)
	o.meter.measure(o.block[:], t.volume)
	o.addMusic(&t)
}

// paintVoices is the only part of mixing that the game can have to wait for.
func (m *Mixer) paintVoices() (t tone, painted []frame) {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	t = m.playing.tone
	if t.suspended {
		return t, nil
	}
	rate := Rate
	if t.filterQuality > 0 {
		rate = classicRate
	}
	painted = m.output.block[:blockFrames*rate/Rate]
	for v := range m.playing.voices() {
		v.paint(painted, rate, t.volume)
	}
	return t, painted
}

// voices yields those that are in use.
func (p *playing) voices() iter.Seq[*voice] {
	return func(yield func(*voice) bool) {
		visit := func(v *voice) bool { return v.clip == nil || yield(v) }
		for i := range p.ambients {
			if !visit(&p.ambients[i].voice) {
				return
			}
		}
		for i := range p.effects {
			if !visit(&p.effects[i].voice) {
				return
			}
		}
		for i := range p.statics {
			if !visit(&p.statics[i].voice) {
				return
			}
		}
	}
}

// addMusic leaves the music unfiltered, and where it is while it cannot be heard.
func (o *output) addMusic(t *tone) {
	if t.music == nil || t.musicVolume == 0 {
		o.musicGain = 0
		return
	}
	// The gain slides, so that resuming in the middle of a note does not click.
	const slide = 20.0 / Rate
	for i, f := range o.music[:t.music.Read(o.music[:])] {
		o.musicGain = approach(o.musicGain, t.musicVolume, slide)
		o.block[i][0] += f[0] * o.musicGain * (32768 / 2)
		o.block[i][1] += f[1] * o.musicGain * (32768 / 2)
	}
}
