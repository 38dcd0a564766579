package sounds

import "strconv"

func weapons() shelf {
	ricochet := func(from, to float64) sound {
		return crisp(mix(clank(0.05, 1500), sine(0.38, through(from, 0.75*from, to)).throbbing(85, 0.6).struck().level(0.6)), 0.6)
	}
	return shelf{
		"weapons/guncock":  crisp(mix(blast(0.42, 6000, 62).echoing(0.3, 0.25).level(1), latch(620, 0.11).level(0.4).after(0.24)), 0.95),
		"weapons/shotgn2":  crisp(mix(mix(blast(0.7, 5000, 46), blast(0.6, 4000, 55).after(0.018)).driven(1.6).echoing(0.4, 0.3).level(1), latch(480, 0.17).level(0.35).after(0.4)), 1),
		"weapons/rocket1i": crisp(mix(blast(0.16, 4500, 110), clank(0.12, 520).level(0.5)), 0.75), // the nailgun
		"weapons/spike2":   crisp(mix(blast(0.2, 5500, 80), clank(0.16, 370).level(0.6)), 0.85),
		"weapons/grenade":  dull(mix(thud(0.3, 95), hiss(0.3).bandpass(falling(700, 200), 6).struck().level(1), latch(420, 0.08).level(0.3).after(0.25)).driven(2), 0.9),
		"weapons/sgun1":    dull(mix(blast(0.35, 3000, 55), hiss(0.95).bandpass(through(700, 1900, 900, 500), 1.2).shaped(through(0.6, 1, 0.5, 0.2, 0)).level(0.9)).driven(1.6), 0.95), // the rocket launcher
		"weapons/r_exp3":   dull(mix(blast(1.5, 3800, 36), rumble(1.7, 140).struck().level(0.8), crackle(1.3, 90).bandpass(through(1300), 2).swelling().level(0.25)).driven(1.6).echoing(0.7, 0.3), 1),
		"weapons/bounce":   dull(mix(clank(0.22, 410), thud(0.08, 150)), 0.6),
		"weapons/lstart":   crisp(mix(blast(0.5, 8000, 70), arc(0.55).struck()), 0.9),
		"weapons/lhit":     dull(arc(0.68).shaped(through(0.8, 1, 0.9, 1, 0.9, 1, 0.9, 0.8, 0)), 0.6),
		"weapons/ax1":      dull(whoosh(0.26, 800), 0.6),
		"weapons/tink1":    crisp(clank(0.16, 2100), 0.5),
		"weapons/ric1":     ricochet(3400, 1500), "weapons/ric2": ricochet(2600, 1900), "weapons/ric3": ricochet(4100, 1200),
		"weapons/pkup":  dull(mix(latch(520, 0.14), clank(0.35, 880).level(0.4).after(0.14)), 0.8),
		"weapons/lock4": crisp(latch(760, 0.07), 0.65),
	}
}

func items() shelf {
	warning := func(pitch float64) sound { return dull(melody(chime, 0.7, 0.6, pitch, 0, -2, -5, -12), 0.55) }
	lungs := throat{size: 1.2, breath: 12}
	return shelf{
		"items/armor1":   dull(mix(clank(0.3, 330), clank(0.4, 495).after(0.09), thud(0.15, 90)), 0.75),
		"items/health1":  dull(mix(melody(chime, 0.4, 0.07, 523, 0, 7), bubbles(0.3, 5, 500).level(0.4)), 0.55),
		"items/r_item1":  dull(melody(chime, 0.35, 0.07, 392, 0, 5), 0.5),
		"items/r_item2":  dull(melody(chime, 0.7, 0.08, 392, 0, 4, 7, 12, 16).echoing(0.6, 0.4), 0.7),
		"items/itembk2":  dull(mix(whoosh(0.4, 1500).level(0.4), chime(0.4, 880).after(0.15)), 0.45),
		"items/damage":   dull(mix(bell(1.4, 147), choir(1.2, 73.5, "uoa", 0, 7, 12)).driven(1.6), 0.9),
		"items/damage2":  warning(294),
		"items/damage3":  dull(mix(saw(0.7, falling(150, 73)), saw(0.7, falling(222, 110))).filter(falling(2600, 300), 4, func(low, _, _ float64) float64 { return low }).struck().driven(3), 0.8),
		"items/protect":  dull(choir(1.4, 147, "oaa", 0, 7, 12, 16), 0.85),
		"items/protect2": warning(440),
		"items/protect3": dull(bell(0.8, 330), 0.7),
		"items/inv1":     dull(lungs.cry(1.1, "iau", 90).echoing(0.7, 0.8), 0.6),
		"items/inv2":     warning(587),
		"items/inv3":     dull(lungs.cry(1.2, "uieu", 80).throbbing(5, 0.6), 0.25),
		"items/suit":     dull(mix(latch(400, 0.1), steam(0.8).swelling().level(0.5).after(0.1)), 0.65),
		"items/suit2":    dull(mix(lungs.cry(0.7, "ui", 80), lungs.cry(0.8, "eu", 80).after(0.85)), 0.45),
		"misc/medkey":    dull(mix(melody(clank, 0.25, 0.06, 1400, 0, 4, -1, 6).level(0.7), bell(1, 587).after(0.1)), 0.7),
		"misc/runekey":   dull(mix(bell(1.4, 220), choir(1, 110, "uo", 0, 7, 15).level(0.6)), 0.8),
		"misc/basekey":   dull(melody(chime, 0.25, 0.08, 880, 0, 7, 12), 0.6),
	}
}

func signals() shelf {
	s := shelf{
		"misc/menu1":    crisp(mix(clank(0.09, 700), thud(0.06, 160)), 0.4),
		"misc/menu2":    dull(mix(thud(0.2, 75), bell(0.6, 294).level(0.7)), 0.55),
		"misc/menu3":    crisp(latch(900, 0.04), 0.4),
		"misc/talk":     dull(chime(0.3, 784), 0.4),
		"misc/secret":   dull(melody(bell, 1.1, 0.14, 587, 0, 3, 7, 14).echoing(0.8, 0.4), 0.7),
		"misc/trigger1": dull(mix(latch(260, 0.12), bell(0.9, 196).level(0.6).after(0.12)), 0.7),
		"misc/power":    dull(mix(saw(1.3, through(40, 90, 160, 180)).lowpass(through(300, 2500)).level(1), arc(1.3).level(0.6)).swelling(), 0.85),
		"misc/null":     dull(silence(0.05), 0),
		"misc/h2ohit1":  dull(splash(0.6, 600), 0.7),
		"misc/outwater": dull(splash(0.55, 800), 0.5),
		"misc/water1":   dull(splash(0.5, 420), 0.35),
		"misc/water2":   dull(splash(0.56, 360), 0.35),
	}
	for i := range 5 {
		pitch := 200 + 35*float64(i)
		shimmer := mix(sine(0.7, through(pitch, 2*pitch, 6*pitch)), sine(0.7, through(5*pitch, 3*pitch, 1.5*pitch))).throbbing(21+2*float64(i), 0.8).swelling()
		s["misc/r_tele"+strconv.Itoa(i+1)] = dull(mix(shimmer.level(0.6), whoosh(0.6, 5*pitch), thud(0.4, 60)).echoing(0.4, 0.5), 0.75)
	}
	return s
}

// machines loop while they move, until the sound of their stopping takes the channel.
func machines() shelf {
	locked := func(pitch float64) sound {
		return dull(mix(latch(pitch, 0.09), thud(0.25, 70).after(0.09), latch(0.9*pitch, 0.08).after(0.25)), 0.7)
	}
	unlocked := func(pitch float64) sound {
		return dull(mix(latch(pitch, 0.2), bell(0.9, pitch).level(0.6).after(0.25)), 0.75)
	}
	exhale := func(seconds, pitch float64) sound {
		return dull(mix(slam(0.35, pitch), steam(seconds).struck().level(0.5)), 0.7)
	}
	creak := saw(1.3, wandering(9, 35, 75, 5)).bandpass(wandering(10, 500, 900, 3), 7)
	return shelf{
		"doors/doormv1":  looped(mix(chain(1.3, 9, 310), creak.level(0.45)), 0.55),
		"doors/drclos4":  dull(slam(0.55, 130), 0.85),
		"doors/stndr1":   looped(grinding(1.4), 0.7),
		"doors/stndr2":   dull(mix(thud(0.6, 44), grinding(0.4).struck().level(0.7)).driven(2).echoing(0.5, 0.3), 0.85),
		"doors/hydro1":   looped(mix(hum(1, 88, 700), steam(1).level(0.4)), 0.45),
		"doors/hydro2":   exhale(0.5, 190),
		"doors/ddoor1":   looped(mix(grinding(1.2), chain(1.2, 14, 240).level(0.7)), 0.6),
		"doors/ddoor2":   dull(slam(0.6, 175), 0.85),
		"doors/latch2":   dull(mix(latch(280, 0.1), thud(0.25, 70).after(0.1)), 0.7),
		"doors/winch2":   looped(mix(chain(1.3, 12, 520), creak.level(0.6)), 0.5),
		"doors/airdoor1": looped(mix(steam(0.9), rumble(0.9, 200)), 0.4),
		"doors/airdoor2": exhale(0.7, 240),
		"doors/basesec1": looped(hum(0.9, 66, 900).throbbing(14, 0.4), 0.45),
		"doors/basesec2": exhale(0.3, 150),
		"doors/medtry":   locked(300), "doors/runetry": locked(210), "doors/basetry": dull(melody(chime, 0.2, 0.16, 233, 0, -1), 0.6),
		"doors/meduse": unlocked(392), "doors/runeuse": unlocked(262), "doors/baseuse": unlocked(660),

		"plats/plat1":    looped(mix(hum(1.1, 55, 600), motor(1.1, through(28)).level(0.3)), 0.5),
		"plats/plat2":    exhale(0.4, 120),
		"plats/medplat1": looped(chain(1.4, 11, 380), 0.6),
		"plats/medplat2": dull(mix(slam(0.5, 150), chain(0.35, 20, 420).struck().level(0.5)), 0.8),
		"plats/train1":   looped(mix(chain(1.3, 6, 190), grinding(1.3).level(0.5)), 0.55),
		"plats/train2":   dull(slam(0.45, 110), 0.75),

		"buttons/airbut1":  dull(mix(latch(420, 0.06), steam(0.45).struck().level(0.6).after(0.06)), 0.7),
		"buttons/switch21": dull(mix(latch(300, 0.12), thud(0.3, 80).after(0.12)), 0.75),
		"buttons/switch02": dull(latch(640, 0.08), 0.7),
		"buttons/switch04": dull(mix(grinding(0.3).swelling().level(0.6), slam(0.3, 260).after(0.2)), 0.75),
	}
}

func ambience() shelf {
	drips := silence(4.5)
	for i, at := range []float64{0.6, 1.7, 2.15, 3.3} {
		pitch := 900 + 230*float64(i*3%4)
		drips = mix(drips, sine(0.07, through(pitch, 1.9*pitch)).struck().echoing(0.6, 0.6).after(at))
	}
	crickets := func(seconds, pitch, chirps float64) wave {
		return sine(seconds, through(pitch)).throbbing(38, 1).throbbing(chirps, 1).throbbing(chirps, 1).shaped(wandering(11, 0.1, 1, 4))
	}
	frog := throat{size: 1.1, growl: 1}
	gusts := func(seconds, low, high float64) wave {
		return hiss(seconds).bandpass(wandering(12, low, high, 5), 3.5).shaped(wandering(12, 0.45, 1, 5)).level(1)
	}
	return shelf{
		"ambience/water1":   looped(mix(bubbles(4, 130, 520).level(0.6), hiss(4).bandpass(wandering(13, 300, 700, 7), 1).shaped(wandering(14, 0.4, 1, 6)).level(0.6)), 0.5),
		"ambience/wind2":    looped(mix(gusts(5, 230, 620), rumble(5, 110).level(0.5)), 0.55),
		"ambience/fire1":    looped(mix(rumble(3.2, 260).shaped(wandering(15, 0.5, 1, 25)).level(0.55), crackle(3.2, 26).bandpass(wandering(16, 900, 3200, 60), 2).level(1)), 0.6),
		"ambience/drip1":    looped(drips, 0.5),
		"ambience/drone6":   looped(mix(hum(5, 55, 260), hum(5, 65.4, 200).level(0.6), gusts(5, 200, 330).level(0.35)), 0.5),
		"ambience/swamp1":   looped(mix(crickets(4, 3300, 2.3).level(0.5), crickets(4, 2850, 1.7).level(0.3), bubbles(4, 7, 260).level(0.4)), 0.3),
		"ambience/swamp2":   looped(mix(crickets(3.5, 3000, 2).level(0.25), frog.cry(0.22, "ro", 70, 90).after(0.9), frog.cry(0.3, "ro", 65, 85).after(1.3)), 0.35),
		"ambience/hum1":     looped(mix(hum(2.3, 73, 400), sine(2.3, through(440)).throbbing(5, 0.9).level(0.12)), 0.45),
		"ambience/fl_hum1":  looped(hum(1.143, 120, 1500), 0.2),
		"ambience/buzz1":    looped(arc(2).shaped(wandering(17, 0, 1, 14)), 0.3),
		"ambience/comp1":    looped(mix(hum(2.3, 98, 300), melody(chime, 0.12, 0.21, 1200, 0, 7, 2, 9, 0, -3, 5, 12, 2, 7).level(0.3)), 0.3),
		"ambience/suck1":    looped(gusts(3, 400, 1300), 0.45),
		"ambience/windfly":  dull(whoosh(1.3, 600), 0.7),
		"ambience/thunder1": dull(mix(blast(1.2, 2200, 35).level(0.6), rumble(3, 170).shaped(wandering(18, 0.3, 1, 14)).swelling()), 0.9),
	}
}
