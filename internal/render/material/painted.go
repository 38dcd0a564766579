package material

import (
	"math"

	"github.com/temblor-engine/temblor/internal/format/mtr"
	"github.com/temblor-engine/temblor/internal/geom"
	"github.com/temblor-engine/temblor/internal/render/stream"
)

const (
	normalCube    = "_normalcubemap"
	specularTable = "_speculartable"
)

// paint gives the colour of a point on a side, with x and y from -1 to 1 between the middles of the outermost texels.
type paint func(side int, x, y float32) geom.Vec3

const paintedSize = 64

// painter returns how to make one of the engine's own images, or nil if the image is not one.
func painter(image mtr.Image) paint {
	grey := func(level func(x, y float32) float32) paint {
		return func(_ int, x, y float32) geom.Vec3 { return geom.Vec3{1, 1, 1}.Scale(level(x, y)) }
	}
	square := func(x float32) float32 { return max(x, 0) * x }
	return map[string]paint{
		"_white":      grey(func(_, _ float32) float32 { return 1 }),
		"_black":      grey(func(_, _ float32) float32 { return 0 }),
		"_flat":       func(int, float32, float32) geom.Vec3 { return geom.Vec3{0.5, 0.5, 1} },
		"_round":      grey(func(x, y float32) float32 { return square(1 - x*x - y*y) }),
		"_quadratic":  grey(func(x, _ float32) float32 { return square(1 - x*x) }),
		"_beam":       grey(func(x, _ float32) float32 { return min(32*(x+1), 1-square(x+1)/4) }),
		specularTable: grey(func(x, _ float32) float32 { return square(2*x - 1) }), // Doom 3's: nothing below 3/4, and then a parabola
		normalCube: func(side int, x, y float32) geom.Vec3 {
			x, y = x*(paintedSize-1)/paintedSize, y*(paintedSize-1)/paintedSize
			d, _ := [6]geom.Vec3{{1, -y, -x}, {-1, -y, x}, {x, 1, y}, {x, -1, -y}, {x, -y, 1}, {-x, -y, -1}}[side].Normalize()
			return d.Add(geom.Vec3{1, 1, 1}).Scale(0.5)
		},
	}[image.Name]
}

func paintTexture(name string, side int, color paint) *stream.Texture {
	t := &stream.Texture{Name: name, Width: paintedSize, Height: paintedSize}
	at := func(n int) float32 { return 2*float32(n)/(paintedSize-1) - 1 }
	for i := range paintedSize * paintedSize {
		for _, level := range color(side, at(i%paintedSize), at(i/paintedSize)) {
			t.RGBA = append(t.RGBA, byte(geom.Clamp(level, 0, 1)*math.MaxUint8+0.5))
		}
		t.RGBA = append(t.RGBA, math.MaxUint8)
	}
	return t
}
