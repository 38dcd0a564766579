package audio

import (
	"math"
	"slices"
	"testing"
)

func TestLoudEffectsShakeAGamepadAtAnyVolume(t *testing.T) {
	// A level of 0.25 is (0.25-0.067)/0.383 of the way up for the heavy motor, and the square of 0.189/0.389 for the light.
	for _, volume := range []float32{1, 0.2} {
		var m Mixer
		m.output.meter.measure(slices.Repeat([]frame{{8192 * volume, -8192 * volume}}, Rate/2), volume)
		if heavy, light := m.Shake(); math.Abs(float64(heavy)-0.478) > 0.002 || math.Abs(float64(light)-0.236) > 0.002 {
			t.Errorf("at volume %g: %g and %g", volume, heavy, light)
		}
		m.output.meter.measure(make([]frame, Rate/10), volume)
		if heavy, light := m.Shake(); heavy != 0 || light != 0 {
			t.Errorf("after a tenth of a second of silence: %g and %g", heavy, light)
		}
	}
}
