package atmosphere

import (
	"math"
	"strings"

	"github.com/temblor-engine/temblor/internal/console"
	"github.com/temblor-engine/temblor/internal/geom"
	"github.com/temblor-engine/temblor/internal/render/stream"
)

const fogHelp = "fog DENSITY [SECONDS] | R G B | DENSITY R G B [SECONDS]: set the fog, fading over a time."

type fog struct {
	old, target    stream.Fog
	began, seconds float64
}

// parse reads the world's key: a density, then as much of a colour as there is.
func (f *fog) parse(value string) {
	t := &f.target
	parts := [...]*float32{&t.Density, &t.Color[0], &t.Color[1], &t.Color[2]}
	for i, word := range strings.Fields(value) {
		if i < len(parts) {
			*parts[i] = console.ParseFloat(word)
		}
	}
}

func (f *fog) at(time float64) stream.Fog {
	now := f.target
	if time < f.began+f.seconds {
		t := geom.Clamp(float32((time-f.began)/f.seconds), 0, 1)
		now = stream.Fog{Color: f.old.Color.Lerp(now.Color, t), Density: f.old.Density + (now.Density-f.old.Density)*t}
	}
	// Whole steps of a byte, so that fully fogged walls and sky come out the very same colour.
	for i, v := range now.Color {
		now.Color[i] = float32(math.Round(float64(geom.Clamp(v, 0, 1))*255) / 255)
	}
	now.Density = geom.Clamp(now.Density, 0, math.MaxFloat32)
	return now
}

// FadeFog changes the fog over a time.
func (a *Atmosphere) FadeFog(target stream.Fog, seconds float32) {
	a.fog = fog{old: a.fog.at(a.time), target: target, began: a.time, seconds: float64(max(seconds, 0))}
}

func (a *Atmosphere) fogCommand(args console.Args) {
	f, seconds := a.fog.target, float32(0)
	color := func(first int) geom.Vec3 {
		return geom.Vec3{args.Float(first), args.Float(first + 1), args.Float(first + 2)}
	}
	switch args.Len() - 1 {
	case 1, 2:
		f.Density, seconds = args.Float(1), args.Float(2)
	case 3:
		f.Color = color(1)
	case 4, 5:
		f.Density, f.Color, seconds = args.Float(1), color(2), args.Float(5)
	default:
		a.console.Printf("%s\nNow: fog %g %g %g %g\n", fogHelp, f.Density, f.Color[0], f.Color[1], f.Color[2])
		return
	}
	a.FadeFog(f, seconds)
}
