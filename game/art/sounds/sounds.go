// Package sounds synthesises every sound of the built-in game.
//
// Nothing is recorded. Oscillators, noise and filters (synth.go) make
// instruments such as a bell, a blast or a throat (instruments.go), and a
// sound is a line that mixes a few of those. The file names are Quake's, since
// game logic and clients know them.
package sounds

import (
	"math"

	"github.com/temblor-engine/temblor/internal/format/wav"
)

type sound struct {
	wave
	halfRate, loops bool
}

// A shelf is sounds by their names, less "sound/" and ".wav".
type shelf map[string]sound

// subsonic is the frequency below which a wave only wastes headroom.
const subsonic = 25

// crisp keeps the full rate, for sounds that live on their highest notes.
func crisp(w wave, peak float64) sound { return sound{wave: w.highpass(subsonic).level(peak)} }

// halved drops what half the rate cannot carry.
func halved(w wave) wave {
	const highest = rate / 5
	return w.highpass(subsonic).lowpass(through(highest)).lowpass(through(highest))
}

func dull(w wave, peak float64) sound { return sound{wave: halved(w).level(peak), halfRate: true} }

func looped(w wave, peak float64) sound {
	return sound{wave: halved(w).seamless().level(peak), halfRate: true, loops: true}
}

func (s sound) encode() []byte {
	const shortest = 256
	step := 1
	if s.halfRate {
		step = 2
	}
	out := wav.Sound{Rate: rate / step, Channels: 1, Bits: 8, Loops: s.loops}
	for i := 0; i < len(s.wave); i += step {
		v := s.wave[i]
		if !s.loops {
			const fade = rate / 200 // so that no sound ends in a click
			v *= min(float64(len(s.wave)-1-i)/fade, 1)
		}
		out.Samples = append(out.Samples, int16(math.Round(v*127))<<8)
	}
	for n := len(out.Samples); !s.loops && n > shortest && max(out.Samples[n-1], -out.Samples[n-1]) <= 1<<8; n-- {
		out.Samples = out.Samples[:n-1] // eight bits make a mere crackle of a tail so faint
	}
	return out.Encode()
}

// Files returns every sound, by its path in the game.
func Files() (map[string][]byte, error) {
	files := map[string][]byte{}
	for _, group := range []shelf{weapons(), items(), signals(), machines(), ambience(), player(), monsters()} {
		for name, s := range group {
			files["sound/"+name+".wav"] = s.encode()
		}
	}
	return files, nil
}
