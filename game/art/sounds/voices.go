package sounds

import "strconv"

func player() shelf {
	man, panting := throat{size: 1.04, growl: 0.3, breath: 0.35}, throat{size: 1, breath: 6}
	drowned := func(w wave) wave {
		return mix(w.lowpass(through(600)).throbbing(13, 0.7).level(0.8), bubbles(float64(len(w))/rate+0.2, 18, 380))
	}
	s := shelf{
		"player/plyrjmp8": dull(mix(man.cry(0.17, "ru", 128, 142, 112), panting.cry(0.2, "r", 100).level(0.4)), 0.45),
		"player/land":     dull(mix(thud(0.16, 70), chain(0.12, 30, 1100).struck().level(0.2)), 0.55),
		"player/land2":    dull(mix(thud(0.25, 55), man.cry(0.3, "ou", 150, 110, 85).after(0.03)), 0.8),
		"player/gasp1":    dull(panting.cry(0.5, "ra", 110), 0.45),
		"player/gasp2":    dull(mix(panting.cry(0.8, "uaa", 110), man.cry(0.55, "ra", 150, 190).level(0.35)), 0.65),
		"player/drown1":   dull(drowned(man.cry(0.5, "ou", 170, 130)), 0.7),
		"player/drown2":   dull(drowned(man.cry(0.6, "ru", 150, 180, 110)), 0.7),
		"player/h2odeath": dull(drowned(man.cry(1.4, "aou", 190, 160, 120, 70)), 0.8),
		"player/h2ojump":  dull(splash(0.45, 520), 0.55),
		"player/inh2o":    dull(mix(splash(0.8, 450), thud(0.25, 80).level(0.5)), 0.7),
		"player/inlava":   dull(mix(splash(0.8, 240), sizzle(1)), 0.8),
		"player/slimbrn2": dull(mix(bubbles(0.9, 22, 260), sizzle(0.8).level(0.6)), 0.7),
		"player/lburn1":   dull(mix(man.cry(0.55, "ea", 230, 280, 190), sizzle(0.6).level(0.6)), 0.85),
		"player/lburn2":   dull(mix(man.cry(0.6, "ar", 260, 240, 170), sizzle(0.7).level(0.6)), 0.85),
		"player/axhit1":   dull(squelch(0.3), 0.8),
		"player/axhit2":   crisp(mix(clank(0.35, 930), thud(0.1, 120)), 0.7),
		"player/gib":      dull(mix(squelch(0.9), squelch(0.4).level(0.5).after(0.3)), 0.95),
		"player/udeath":   dull(mix(squelch(1), blast(0.25, 1500, 60).level(0.7), squelch(0.3).level(0.4).after(0.45)), 0.95),
		"player/tornoff2": dull(squelch(0.5), 0.8),
		"player/teledth1": dull(mix(squelch(0.8), arc(0.5).struck().level(0.7)), 0.95),
	}
	for i, vowels := range []string{"ru", "ar", "ou", "er", "ao", "ra"} {
		pitch := 135 + 11*float64(i)
		s["player/pain"+strconv.Itoa(i+1)] = dull(man.cry(0.24+0.03*float64(i), vowels, pitch, 1.2*pitch, pitch, 0.75*pitch), 0.75)
	}
	for i, vowels := range []string{"aaru", "eaou", "raao", "oaru", "aeru"} {
		pitch := 170 + 16*float64(i)
		s["player/death"+strconv.Itoa(i+1)] = dull(man.cry(0.9+0.1*float64(i), vowels, pitch, 1.25*pitch, pitch, 0.7*pitch, 0.4*pitch), 0.9)
	}
	return s
}

func monsters() shelf {
	var (
		corpse = throat{size: 1.15, growl: 0.7, breath: 1.1}
		hound  = throat{size: 0.9, growl: 0.85, breath: 0.6}
		spirit = throat{size: 1.25, growl: 0.45, breath: 0.5}
		brute  = throat{size: 1.5, growl: 0.9, breath: 0.45}
	)
	helmed := func(w wave) wave {
		return mix(w, w.after(0.0042), w.after(0.0084).level(0.6)).echoing(0.3, 0.5).level(1)
	}
	bark := func(pitch float64) wave { return hound.cry(0.17, "oau", pitch, 1.5*pitch, 0.7*pitch) }
	s := shelf{
		"soldier/idle":    dull(corpse.cry(0.9, "uoru", 78, 88, 70, 62), 0.5),
		"soldier/sight1":  dull(mix(corpse.cry(0.2, "ra", 120, 150), corpse.cry(0.5, "aar", 160, 150, 95).after(0.2)), 0.85),
		"soldier/pain1":   dull(corpse.cry(0.3, "ar", 150, 170, 105), 0.8),
		"soldier/pain2":   dull(corpse.cry(0.55, "eau", 170, 190, 130, 90), 0.8),
		"soldier/death1":  dull(mix(corpse.cry(1.1, "aaou", 170, 180, 110, 70, 45), melody(clank, 0.05, 0.06, 600, 0, 3, -2, 5, -4).level(0.3).after(0.7)), 0.9),
		"soldier/sattck1": dull(blast(0.5, 4600, 72).echoing(0.3, 0.3), 0.9),

		"dog/idle":     dull(hound.cry(0.9, "uru", 62, 74, 66, 58).throbbing(24, 0.6), 0.5),
		"dog/dsight":   dull(mix(bark(230), bark(250).after(0.24)).echoing(0.3, 0.3), 0.9),
		"dog/dattack1": dull(mix(hound.cry(0.4, "rae", 110, 190, 140), latch(700, 0.03).level(0.6).after(0.28)), 0.85),
		"dog/dpain1":   dull(throat{size: 0.75, growl: 0.15, breath: 0.2}.cry(0.25, "ieu", 620, 860, 480), 0.7),
		"dog/ddeath":   dull(throat{size: 0.8, growl: 0.25, breath: 0.3}.cry(0.9, "eaou", 600, 720, 480, 330, 190), 0.8),

		"knight/idle":   dull(helmed(spirit.cry(0.8, "uou", 66, 72, 58)), 0.5),
		"knight/ksight": dull(mix(helmed(spirit.cry(0.65, "raa", 95, 135, 125, 90)), clank(0.5, 1250).level(0.3)), 0.85),
		"knight/khurt":  dull(mix(helmed(spirit.cry(0.25, "ro", 140, 100)), clank(0.22, 440).level(0.7)), 0.8),
		"knight/kdeath": dull(mix(helmed(spirit.cry(0.9, "aou", 140, 120, 80, 45)), melody(clank, 0.25, 0.1, 380, 0, 5, -3, 8, 2).level(0.7).after(0.55)), 0.9),
		"knight/sword1": dull(mix(whoosh(0.3, 1300), clank(0.45, 1650).level(0.25).after(0.1)), 0.7),
		"knight/sword2": dull(mix(whoosh(0.35, 1000), clank(0.45, 1380).level(0.25).after(0.12)), 0.7),

		"ogre/ogidle":   dull(brute.cry(0.9, "oru", 58, 66, 48), 0.6),
		"ogre/ogidle2":  dull(mix(brute.cry(0.25, "ro", 75, 60), brute.cry(0.4, "ro", 70, 50).after(0.3), motor(0.9, through(17)).swelling().level(0.3)), 0.6),
		"ogre/ogwake":   dull(brute.cry(1, "oaar", 70, 112, 100, 62).echoing(0.4, 0.3), 0.95),
		"ogre/ogpain1":  dull(brute.cry(0.45, "aru", 115, 125, 70), 0.85),
		"ogre/ogdth":    dull(mix(brute.cry(1.3, "aaou", 115, 125, 80, 55, 35), thud(0.4, 48).after(0.95)), 0.95),
		"ogre/ogdrag":   dull(mix(motor(0.9, through(19, 24, 18)), grinding(0.9).level(0.5)).swelling(), 0.5),
		"ogre/ogsawatk": dull(motor(1.4, through(25, 95, 125, 112, 128, 105, 35)).shaped(through(0.4, 1, 1, 1, 1, 0.8, 0)), 0.8),

		// The engine plays these itself, and traps and the noisemaker use the enforcer's.
		"demon/dland2":     dull(thud(0.35, 50), 0.85),
		"wizard/hit":       dull(mix(squelch(0.25), sizzle(0.45).level(0.6)), 0.6),
		"hknight/hit":      dull(mix(blast(0.25, 2500, 90), sizzle(0.4).level(0.6)), 0.6),
		"enforcer/enfire":  dull(mix(saw(0.35, falling(1900, 180)).lowpass(through(3000)), arc(0.35).level(0.4)).struck(), 0.7),
		"enforcer/enfstop": dull(mix(arc(0.25).struck(), thud(0.12, 130)), 0.6),
		"enforcer/idle1":   dull(helmed(corpse.cry(0.5, "uru", 90, 75)), 0.5),
		"enforcer/pain1":   dull(helmed(corpse.cry(0.25, "ar", 150, 110)), 0.8),
		"enforcer/pain2":   dull(helmed(corpse.cry(0.35, "er", 165, 105)), 0.8),
		"enforcer/death1":  dull(helmed(corpse.cry(0.8, "aou", 170, 130, 60)), 0.85),
	}
	for i, vowels := range []string{"ao", "ei", "oa", "ae"} {
		s["enforcer/sight"+strconv.Itoa(i+1)] = dull(helmed(corpse.cry(0.3, vowels, 130, 150, 110)), 0.8)
	}
	return s
}
