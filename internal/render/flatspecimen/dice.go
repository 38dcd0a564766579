package flatspecimen

import (
	"math/rand/v2"

	"github.com/temblor-engine/temblor/sdk/draw2d"
)

// Dice makes things at random.
type Dice struct{ *rand.Rand }

// NewDice returns dice that always fall the same way for a seed.
func NewDice(seed uint64) Dice { return Dice{rand.New(rand.NewPCG(seed, 2))} }

// Between returns a number in a range.
func (d Dice) Between(low, high float32) float32 { return low + (high-low)*d.Float32() }

// Place returns a point in or around the view.
func (d Dice) Place() draw2d.Vec2 { return vec{d.Between(-260, 260), d.Between(-160, 160)} }

// Color returns one that is opaque half the time.
func (d Dice) Color() draw2d.Color {
	return draw2d.Color{uint8(d.IntN(256)), uint8(d.IntN(256)), uint8(d.IntN(256)), uint8(min(60+d.IntN(400), 255))}
}

// Sprite returns one with one of some regions.
func (d Dice) Sprite(regions ...draw2d.Region) draw2d.Sprite {
	return draw2d.Sprite{
		Position: d.Place(), Size: vec{d.Between(-24, 24), d.Between(1, 24)}, Rotation: d.Between(-9, 9) * float32(d.IntN(2)),
		Color: d.Color(), Region: regions[d.IntN(len(regions))], Layer: uint32(d.IntN(5) * d.IntN(10)),
	}
}

// Components returns an entity like a Sprite.
func (d Dice) Components(regions ...draw2d.Region) draw2d.Components {
	s := d.Sprite(regions...)
	return draw2d.Components{
		Transform: draw2d.Transform{Position: s.Position, Rotation: s.Rotation}, Color: s.Color, Look: draw2d.Look{Region: s.Region, Size: s.Size, Layer: s.Layer},
	}
}

// Stroke returns one of any kind.
func (d Dice) Stroke() draw2d.Stroke {
	s := draw2d.Stroke{Color: d.Color(), Width: d.Between(0.3, 3) * d.Between(1, 4), WorldWidth: d.IntN(2) == 0, Closed: d.IntN(3) == 0, Rank: d.IntN(3)}
	at, shaded := d.Place(), d.IntN(2) == 0
	for range 2 + d.IntN(7) {
		at = at.Add(draw2d.Heading(d.Between(0, 7)).Scale(d.Between(0, 6) * d.Between(0, 8)))
		if s.Points = append(s.Points, at); shaded {
			s.Colors = append(s.Colors, d.Color())
		}
	}
	return s
}
