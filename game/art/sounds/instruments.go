package sounds

import (
	"math"

	"github.com/temblor-engine/temblor/game/art/palette"
)

// Instruments peak at 1, so that recipes can balance them with level.

// resonate strikes a body whose overtones are at these ratios. The higher die sooner.
func resonate(seconds, pitch float64, ratios ...float64) (sum wave) {
	for i, ratio := range ratios {
		if hertz := pitch * ratio; hertz < 0.45*rate {
			sum = mix(sum, sine(seconds/(1+0.3*float64(i)), through(hertz)).struck().level(1/(1+0.4*float64(i))))
		}
	}
	return sum.level(1)
}

func bell(seconds, pitch float64) wave {
	return resonate(seconds, pitch, 1, 0.5, 2, 1.19, 1.505, 2.51, 3.01, 4.1)
}

func chime(seconds, pitch float64) wave { return resonate(seconds, pitch, 1, 1.004, 2, 3.01) }

func clank(seconds, pitch float64) wave {
	return mix(resonate(seconds, pitch, 1, 1.47, 2.09, 2.76, 3.41, 4.33, 5.4, 6.9), hiss(0.03).bandpass(through(3*pitch), 1).struck().level(0.9)).level(1)
}

// melody plays notes, given in semitones above a pitch, at even steps.
func melody(instrument func(seconds, pitch float64) wave, seconds, step, pitch float64, notes ...float64) (sum wave) {
	for i, note := range notes {
		sum = mix(sum, instrument(seconds, pitch*math.Exp2(note/12)).after(step*float64(i)))
	}
	return sum.level(1)
}

func thud(seconds, pitch float64) wave {
	return mix(sine(seconds, falling(2.2*pitch, pitch)), hiss(seconds).lowpass(falling(14*pitch, 3*pitch)).level(1)).struck().level(1)
}

// latch is the click and clack of a mechanism.
func latch(pitch, gap float64) wave {
	slide := hiss(gap).bandpass(through(1.5*pitch, 2.5*pitch), 2).swelling().level(0.25)
	return mix(clank(0.06, 1.3*pitch).level(0.7), slide, mix(clank(0.11, pitch), thud(0.07, pitch/4).level(0.6)).after(gap)).level(1)
}

// blast is a crack, a roar that darkens and a thump, for anything from a pistol to a bomb.
func blast(seconds, brightness, pitch float64) wave {
	return mix(
		hiss(0.04).struck(), hiss(seconds).lowpass(falling(brightness, brightness/14)).struck().level(1),
		sine(seconds/2, falling(3*pitch, pitch)).struck().level(0.7),
	).driven(3.5)
}

func whoosh(seconds, pitch float64) wave {
	return hiss(seconds).bandpass(through(pitch/2, 1.6*pitch, pitch, pitch/2), 2.5).swelling().level(1)
}

func rumble(seconds, hertz float64) wave { return hiss(seconds).lowpass(through(hertz)).level(1) }

func steam(seconds float64) wave { return hiss(seconds).bandpass(through(3200, 2200), 1.2).level(1) }

// bubbles each rise in pitch as they near the surface.
func bubbles(seconds float64, count int, pitch float64) wave {
	seed, sum := palette.Noise(count), silence(seconds)
	for i := range count {
		const longest = 0.09
		hertz := pitch * math.Exp2(2*seed.At(i, 0)-1)
		one := sine(longest*(0.4+0.6*seed.At(i, 3)), through(hertz, 1.7*hertz)).struck()
		sum = mix(sum, one.level(0.3+seed.At(i, 1)).after((seconds-longest)*seed.At(i, 2)))
	}
	return sum.level(1)
}

func splash(seconds, pitch float64) wave {
	spray := hiss(seconds).bandpass(falling(4*pitch, 1.5*pitch), 0.8).shaped(wandering(1, 0.4, 1, 24)).level(1)
	return mix(spray, bubbles(seconds, int(40*seconds), pitch).level(0.7)).shaped(through(0.1, 1, 0.6, 0.4, 0.2, 0.1, 0.05, 0)).level(1)
}

func squelch(seconds float64) wave {
	wet := hiss(seconds).bandpass(wandering(2, 250, 1900, 16), 4).shaped(wandering(3, 0.1, 1, 22)).level(1)
	return mix(mix(wet, crackle(seconds, 220).bandpass(through(1400), 2).level(0.9)).struck(), thud(0.2, 70).level(0.6)).driven(2.5)
}

func sizzle(seconds float64) wave {
	return mix(steam(seconds).level(0.5), crackle(seconds, 500).highpass(1200).level(1)).shaped(through(0.3, 1, 0.7, 0.3, 0)).level(1)
}

func arc(seconds float64) wave {
	buzz := saw(seconds, wandering(4, 70, 150, int(50*seconds))).bandpass(wandering(5, 600, 3200, int(40*seconds)), 1.5).level(1)
	return mix(buzz, crackle(seconds, 900).level(0.8), saw(seconds, through(60)).level(0.3)).driven(3)
}

func motor(seconds float64, pitch curve) wave {
	stroke := oscillate(seconds, pitch, func(phase float64) float64 { return math.Exp(-7 * phase) })
	exhaust := hiss(seconds).each(func(v float64, i int, _ float64) float64 { return stroke[i] * (1 + 0.9*v) })
	return mix(exhaust.bandpass(through(420), 2), exhaust.bandpass(through(1700), 3), exhaust.highpass(60).level(0.3)).driven(3)
}

// chain is links that run over a wheel, so many a second.
func chain(seconds, links, pitch float64) wave {
	sum := rumble(seconds, 160).level(0.7)
	for i := range int(seconds * links) {
		luck := palette.Noise(6).At(i, 0)
		sum = mix(sum, clank(0.1, pitch*(0.85+0.3*luck)).level(0.25+0.3*luck).after(float64(i)/links))
	}
	return sum[:samples(seconds)].level(1)
}

func grinding(seconds float64) wave {
	return mix(rumble(seconds, 130), crackle(seconds, 700).bandpass(wandering(7, 300, 800, 9), 2).level(0.7)).shaped(wandering(8, 0.6, 1, 20)).level(1)
}

func slam(seconds, pitch float64) wave {
	return mix(thud(seconds, 55), clank(seconds, pitch).level(0.5)).driven(1.8).echoing(seconds, 0.35).level(1)
}

func hum(seconds, pitch, brightness float64) wave {
	return mix(saw(seconds, through(pitch)), saw(seconds, through(1.5*pitch+0.7)).level(0.5)).lowpass(through(brightness)).level(1)
}

// A vowel is the first three resonances of a man's mouth, in hertz.
type vowel [3]float64

func vowelOf(letter byte) vowel {
	switch letter {
	case 'a':
		return vowel{730, 1090, 2440}
	case 'e':
		return vowel{530, 1840, 2480}
	case 'i':
		return vowel{300, 2200, 3000}
	case 'o':
		return vowel{500, 840, 2410}
	case 'u':
		return vowel{310, 800, 2240}
	}
	return vowel{600, 1200, 2400} // a grunt
}

// A throat makes cries: a buzz, shaped by the resonances of a mouth.
type throat struct {
	size   float64 // 1 is a man's; more is deeper
	growl  float64 // how unevenly it buzzes, from 0 to 1
	breath float64
}

// cry glides through vowels (a, e, i, o, u, or r for a grunt) and through pitches.
func (th throat) cry(seconds float64, vowels string, pitches ...float64) wave {
	pitch, jitter := through(pitches...), wandering(palette.Noise(pitches[0]), -1, 1, 2+int(70*seconds))
	buzz := saw(seconds, func(t float64) float64 { return pitch(t) * (1 + (0.025+0.16*th.growl)*jitter(t)) })
	source := mix(buzz.throbbing(pitches[0]/3.1, th.growl), hiss(seconds).level(th.breath))
	var sum wave
	for formant, strength := range []float64{1, 0.65, 0.25} {
		var path []float64
		for i := range len(vowels) {
			path = append(path, vowelOf(vowels[i])[formant]/th.size)
		}
		sum = mix(sum, source.bandpass(through(path...), 6+2*float64(formant)).level(strength))
	}
	return mix(sum, source.lowpass(through(300)).level(0.35)).driven(1.5 + 2*th.growl).shaped(through(0, 1, 1, 0.95, 0.85, 0.75, 0.55, 0.3, 0.12, 0)).level(1)
}

// choir holds a chord, given in semitones above a pitch.
func choir(seconds, pitch float64, vowels string, notes ...float64) wave {
	sing := func(seconds, pitch float64) wave { return throat{size: 1, breath: 0.1}.cry(seconds, vowels, pitch) }
	return melody(sing, seconds, 0.04, pitch, notes...).echoing(0.7, 0.6).level(1)
}
