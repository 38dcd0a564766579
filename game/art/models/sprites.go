package models

import (
	"math"

	"github.com/temblor-engine/temblor/game/art/palette"
	"github.com/temblor-engine/temblor/internal/format/spr"
)

// sprite paints square frames. The painter's x and y run from -1 to 1, and its dither from -0.5 to 0.5.
func sprite(size, frames int, paint func(frame int, x, y, dither float64) uint8) []byte {
	f := spr.File{Orientation: spr.Parallel, Width: size, Height: size}
	half := float64(size) / 2
	for frame := range frames {
		p := spr.Picture{Placement: spr.Placement{Left: int32(-half), Up: int32(half), Width: int32(size), Height: int32(size)}}
		for i := range size * size {
			x, y := i%size, i/size
			p.Pixels = append(p.Pixels, paint(frame, (float64(x)+0.5)/half-1, (float64(y)+0.5)/half-1, palette.Dither(x, y)))
		}
		f.Frames = append(f.Frames, spr.Frame{Pictures: []spr.Picture{p}})
	}
	return f.Encode()
}

// explosion is a ball of billows that swells, cools and tears open.
func explosion(frame int, x, y, dither float64) uint8 {
	age := float64(frame) / 5
	radius := 0.5 + 0.42*math.Sqrt(age)
	u, v := x/radius/2+0.5, y/radius/2+0.5+0.1*age
	billow, _, _ := palette.Noise(7).Cells(u, v, 5, 5)
	r := math.Hypot(x, y)/radius + 0.3*billow - 0.1
	heat := 1.5 - 0.75*r*r - 0.45*billow - 0.75*age + 0.5*(palette.Noise(3).Fractal(u, v, 6, 6, 3)-0.5)
	switch {
	case r > 1, billow+0.3*(1-r) > 1.7-1.2*age:
		return palette.Transparent
	case heat > 1.15:
		return palette.GlowCream + 1
	}
	return palette.Fire.Shade(heat + dither/12)
}

func bubble(frame int, x, y, _ float64) uint8 {
	size := 0.55 + 0.25*float64(frame)
	switch r := math.Hypot(x, y) / size; {
	case math.Hypot(x/size+0.35, y/size+0.35) < 0.22:
		return palette.Grey.Shade(1)
	case r < 1 && r > 0.76:
		return palette.Slate.Shade(0.85 - 0.25*(x+y))
	}
	return palette.Transparent
}

func globe(_ int, x, y, dither float64) uint8 {
	switch r := math.Hypot(x, y); {
	case r > 0.9:
		return palette.Transparent
	case r+dither/6 < 0.5:
		return palette.GlowCream + 1
	default:
		return palette.Fire.Shade(1.5 - r + dither/12)
	}
}
