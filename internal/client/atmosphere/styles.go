package atmosphere

import (
	"math"

	"github.com/temblor-engine/temblor/internal/console"
	"github.com/temblor-engine/temblor/internal/geom"
	"github.com/temblor-engine/temblor/internal/render/stream"
)

// Styles are the patterns in which lights flicker. A pattern is letters, ten
// to a second, from a for dark through m for normal to z for double.
type Styles struct {
	patterns              [stream.MaxStyles]string
	smooth, flat, dynamic *console.Var
}

func (s *Styles) registerStyles(con *console.Console) {
	s.smooth = con.AddVar("r_lerplightstyles", "1", console.Archive, "Smooth flickering lights: 0 never, 1 gentle changes, 2 all.")
	s.flat = con.AddVar("r_flatlightstyles", "0", console.Archive, "Hold flickering lights still: 1 at their average, 2 at their brightest.")
	s.dynamic = con.AddVar("r_dynamic", "1", console.Archive, "Show moving and flickering lights.")
}

// DynamicLights reports whether the player wants moving lights.
func (s *Styles) DynamicLights() bool { return s.dynamic.Bool() }

// SetStyle gives a style its pattern.
func (s *Styles) SetStyle(style int, pattern string) { s.patterns[style] = pattern }

// Style returns a style's pattern.
func (s *Styles) Style(style int) string { return s.patterns[style] }

func (s *Styles) brightnessAt(time float64, brightness *[stream.MaxStyles]float32) {
	step := math.Floor(time * 10)
	for i, pattern := range s.patterns {
		if brightness[i] = 1; pattern != "" {
			brightness[i] = (s.letter(pattern, int(uint32(geom.ToInt(step))), float32(time*10-step)) - 'a') * (22.0 / 256)
		}
	}
}

// letter returns a pattern's level, the fraction t of the way through a step.
func (s *Styles) letter(pattern string, step int, t float32) float32 {
	if s.flat.Bool() || !s.dynamic.Bool() {
		sum, peak := 0, byte('a')
		for i := range len(pattern) {
			sum, peak = sum+int(pattern[i]), max(peak, pattern[i])
		}
		if s.flat.Int() == 2 {
			return float32(peak)
		}
		return float32(sum / len(pattern))
	}
	const abrupt = 6 // a change of this many letters is meant as a flash
	now, next := float32(pattern[step%len(pattern)]), float32(pattern[(step+1)%len(pattern)])
	if s.smooth.Float() >= 2 || s.smooth.Bool() && max(next-now, now-next) < abrupt {
		return now + (next-now)*t
	}
	return now
}
