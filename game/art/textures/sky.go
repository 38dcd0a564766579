package textures

import (
	"bytes"
	"image"
	"image/jpeg"
	"math"

	"github.com/temblor-engine/temblor/game/art/palette"
)

// Skybox is the name by which a level asks for the painted sky.
const Skybox = "dusk_"

// SunYaw is where the sun stands in it, in degrees.
const SunYaw = 235

// scrollingSky is for engines with no skyboxes: clouds on the left, and what is behind them on the right.
func scrollingSky(p point) texel {
	cloud := noise(401).Fractal(p.u*2, p.v, 4, 4, 4)
	if p.u < 0.5 {
		return texel{color: palette.Rose.At(1.3 - 1.2*cloud), hole: cloud < 0.53}
	}
	return texel{color: palette.Violet.At(0.15 + 0.5*cloud)}
}

// dusk returns the colour of the sky in a direction: a sunset over ranges of mountains.
func dusk(x, y, z float64) color {
	yaw, rise := math.Atan2(y, x), z/math.Hypot(x, y)
	up := z / math.Sqrt(x*x+y*y+z*z)
	fromSun := math.Abs(centred(yaw-SunYaw*math.Pi/180+math.Pi, 2*math.Pi))
	warmth := smooth(3.6, 0, fromSun)
	haze := between(warmth, 0xa8606a, 0xe8844e, 0xffc070)
	c := palette.Ramp(math.Sqrt(max(up, 0)), haze, haze, palette.Hex(0x54446c).Mix(haze, 0.3*warmth), palette.Hex(0x252a50), palette.Hex(0x131a34))
	c = c.Add(palette.Hex(0xffd9a0).Scale(0.9 * math.Exp(-9*math.Hypot(fromSun, rise-0.24))))

	// Clouds lie on a dome. The side of each that thins towards the sun is lit.
	if up > 0 {
		reach := 0.11 / (z + 0.22*math.Hypot(x, y))
		density := func(shift float64) float64 { return noise(411).Fractal(x*reach-shift*0.6, y*reach-shift*0.8, 7, 11, 6) }
		here := density(0)
		lit := smooth(-0.05, 0.11, here-density(0.012)) * (1 - 0.65*up)
		c = c.Mix(palette.Hex(0x2c2640).Mix(haze.Scale(1.15), lit), 0.9*smooth(0.47, 0.62, here)*smooth(0.03, 0.2, up))
	}

	// Each range is nearer, lower and darker than the last, and has mist at its foot.
	for i := range 4 {
		seed, near, turn := noise(421+i), float64(i)/3, yaw/(2*math.Pi)
		crest := 0.0
		for octave := range 6 {
			crest += (1 - 2*math.Abs((seed+noise(10*octave)).Value(turn, 0, (11-i)<<octave, 1)-0.5)) / math.Pow(2.15, float64(octave))
		}
		if depth := 0.17*crest - 0.04 - 0.17*near - rise; depth > 0 {
			crags := seed.Fractal(turn+0.04*depth, rise, 70, 9, 4)
			stone := haze.Mix(palette.Hex(0x3c385c), 0.68).Mix(palette.Hex(0x151624), near).Scale(0.75 + 0.5*crags)
			c = c.Mix(stone.Mix(haze.Mix(palette.Hex(0x40395a), 0.55+0.4*near), 0.8*smooth(0.02, 0.25, depth)), depth*300)
		}
	}
	return c
}

// Files returns the six sides of the skybox.
func Files() (map[string][]byte, error) {
	const size = 512
	files := map[string][]byte{}
	for side, look := range map[string]func(right, up float64) color{
		"rt": func(s, t float64) color { return dusk(1, -s, t) },
		"lf": func(s, t float64) color { return dusk(-1, s, t) },
		"bk": func(s, t float64) color { return dusk(s, 1, t) },
		"ft": func(s, t float64) color { return dusk(-s, -1, t) },
		"up": func(s, t float64) color { return dusk(-t, -s, 1) },
		"dn": func(s, t float64) color { return dusk(t, -s, -1) },
	} {
		picture := image.NewRGBA(image.Rect(0, 0, size, size))
		for i := range size * size {
			x, y := i%size, i/size
			picture.SetRGBA(x, y, look(float64(2*x+1)/size-1, 1-float64(2*y+1)/size).RGBA8())
		}
		var out bytes.Buffer
		if err := jpeg.Encode(&out, picture, &jpeg.Options{Quality: 86}); err != nil {
			return nil, err
		}
		files["gfx/env/"+Skybox+side+".jpg"] = out.Bytes()
	}
	return files, nil
}
