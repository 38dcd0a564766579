package audio

import (
	"math"
	"sync/atomic"

	"github.com/temblor-engine/temblor/internal/geom"
)

// A meter follows how loud the effects are, slowly and quickly. Any mod's
// explosions can shake a gamepad that way, with no help from the mod. C: S_UpdateLevels.
type meter struct {
	levels    [2]float32
	published [2]atomic.Uint32 // their bits, for the game's goroutine
}

// measure takes a block that has been scaled by volume, and halved.
func (m *meter) measure(block []frame, volume float32) {
	const slow, quick = 1e-3, 1e-2
	scale := float32(0)
	if volume > 0 {
		scale = 1 / (volume * -math.MinInt16)
	}
	for _, f := range block {
		level := (max(f[0], -f[0]) + max(f[1], -f[1])) * scale / 2
		m.levels[0] += (level - m.levels[0]) * slow
		m.levels[1] += (level - m.levels[1]) * quick
	}
	for i, level := range m.levels {
		if level < 1e-6 { // or in silence it would sink among the denormal numbers, which are slow
			m.levels[i] = 0
		}
		m.published[i].Store(math.Float32bits(level))
	}
}

// Shake returns how hard the sound effects would drive a gamepad's heavy and light motors, from 0 to 1.
func (m *Mixer) Shake() (heavy, light float32) {
	const loudest = 0.45
	above := func(level int, quietest float32) float32 {
		return geom.Clamp((math.Float32frombits(m.output.meter.published[level].Load())-quietest)/(loudest-quietest), 0, 1)
	}
	heavy, light = above(0, 0.067), above(1, 0.061)
	return heavy, light * light
}
