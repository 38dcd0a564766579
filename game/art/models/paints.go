package models

import (
	"math"

	"github.com/temblor-engine/temblor/game/art/models/rig"
	"github.com/temblor-engine/temblor/game/art/palette"
)

type (
	paint = rig.Paint
	spot  = rig.Spot
	dab   = rig.Dab
	// A region is the part of a surface for which it is true.
	region func(spot) bool
)

// grain returns blotches of about that size, from -0.5 to 0.5.
func grain(x, y, z, size float64) float64 {
	const period = 64
	slice := func(n float64) float64 {
		return palette.Noise(int32(n)).Value(x/size/period, y/size/period, period, period)
	}
	below := math.Floor(z / size)
	t := palette.Smooth(0, 1, z/size-below)
	return slice(below)*(1-t) + slice(below+1)*t - 0.5
}

func mottle(s spot, size float64) float64 {
	return 0.65*grain(s.X, s.Y, s.Z, size) + 0.45*grain(s.Y, s.Z, s.X, size/3)
}

// repeat returns how far v is through its period, from 0 to 1.
func repeat(v, period float64) float64 { return v/period - math.Floor(v/period) }

func wave(phase float64) float64 { return math.Sin(2 * math.Pi * phase) }

func metal(row palette.Row, tone float64) paint {
	return func(s spot) dab {
		tarnish := palette.Smooth(0.05, 0.4, mottle(s, 3))
		return dab{Row: row, Tone: tone * (1.05 - 0.35*tarnish + 0.25*grain(s.X/4, s.Y, s.Z, 0.3)), Shine: 0.9 - 0.6*tarnish}
	}
}

func iron() paint  { return metal(palette.Grey, 0.3) }
func steel() paint { return metal(palette.Slate, 0.7) }
func brass() paint { return metal(palette.Brass, 0.75) }

// bronze is brass gone green in patches.
func bronze() paint {
	return where(func(s spot) bool { return mottle(s, 2.5) > 0.1 }, metal(palette.Verdigris, 0.6), metal(palette.Brass, 0.62))
}

func matte(row palette.Row, tone float64) paint {
	return func(s spot) dab { return dab{Row: row, Tone: tone * (1 + 0.45*mottle(s, 2.5)), Shine: 0.15} }
}

func leather() paint { return matte(palette.Flesh, 0.3) }
func ivory() paint   { return matte(palette.Sand, 0.88) }
func black() paint   { return matte(palette.Grey, 0.04) }

// cloth hangs in folds.
func cloth(row palette.Row, tone float64) paint {
	return func(s spot) dab {
		return dab{Row: row, Tone: tone * (1 + 0.55*grain(s.X, s.Y, s.Z/6, 1.1) + 0.2*mottle(s, 1.5))}
	}
}

func wood() paint {
	return func(s spot) dab {
		return dab{Row: palette.Brown, Tone: 0.62 + 0.4*grain(s.X/12, s.Y, s.Z, 0.3), Shine: 0.3}
	}
}

func mail() paint {
	return func(s spot) dab {
		return dab{Row: palette.Grey, Tone: 0.3 + 0.12*wave(s.Z/1.4)*wave(s.Round*12), Shine: 0.3}
	}
}

func gore() paint {
	return where(func(s spot) bool { return mottle(s, 3) > 0.14 }, matte(palette.Rose, 0.6), metal(palette.Blood, 0.75))
}

func glow(row palette.Row, tone float64) paint {
	return func(s spot) dab { return dab{Row: row, Tone: tone + 0.4*mottle(s, 1.5)} }
}

// cracked lets fire show through a surface.
func cracked(size, width float64, base paint) paint {
	return func(s spot) dab {
		if d := math.Abs(grain(s.X, s.Y, s.Z, size)); d < width {
			return dab{Row: palette.Fire, Tone: 0.8 - 0.6*d/width}
		}
		return base(s)
	}
}

// bloodied stains a surface.
func bloodied(base paint) paint {
	return where(func(s spot) bool { return mottle(s, 4) > 0.2 }, matte(palette.Blood, 0.6), base)
}

func where(in region, inside, outside paint) paint {
	return func(s spot) dab {
		if in(s) {
			return inside(s)
		}
		return outside(s)
	}
}

// toned multiplies a paint's tone.
func toned(base paint, by func(spot) float64) paint {
	return func(s spot) dab {
		d, k := base(s), by(s)
		d.Tone, d.Shine = d.Tone*k, d.Shine*min(k, 1)
		return d
	}
}

// lapped draws plates that overlap downwards, each with a bright lower edge and a shadow under it.
func lapped(period float64, base paint) paint {
	return toned(base, func(s spot) float64 { return 1.2 - 0.7*math.Pow(repeat(s.Z, period), 3) })
}

// ribbed cuts grooves across something that runs along X.
func ribbed(period float64, base paint) paint {
	return toned(base, func(s spot) float64 { return 0.5 + 0.6*palette.Smooth(0.15, 0.4, repeat(s.X, period)) })
}

func alongX(from, to float64) region { return func(s spot) bool { return s.X >= from && s.X <= to } }
func alongZ(from, to float64) region { return func(s spot) bool { return s.Z >= from && s.Z <= to } }

// mark is an ellipse on the front, mirrored left and right. Slant raises its outer end.
func mark(y, z, width, height, slant float64) region {
	return func(s spot) bool {
		across := math.Abs(s.Y) - y
		return s.X > 0 && math.Hypot(across/width, (s.Z-z-slant*across)/height) < 1
	}
}

// fissure is the game's emblem, a crack down the middle, between two heights.
func fissure(from, to, width float64) region {
	return func(s spot) bool {
		t := (s.Z - from) / (to - from)
		zigzag := 4*math.Abs(repeat(t, 0.5)-0.5) - 1
		return t > 0 && t < 1 && math.Abs(s.Y-zigzag*width) < width*(0.3+math.Sin(t*math.Pi)*0.7)
	}
}

// A coat is paint on a region.
type coat struct {
	in    region
	paint paint
}

// layered lays coats over a base, the last on top.
func layered(base paint, coats ...coat) paint {
	for _, c := range coats {
		base = where(c.in, c.paint, base)
	}
	return base
}
