package mapgen

import (
	"fmt"
	"math"

	"github.com/temblor-engine/temblor/internal/format/qmap"
	"github.com/temblor-engine/temblor/internal/format/wad"
)

type point [3]float64

func (p point) plus(q point) point { return point{p[0] + q[0], p[1] + q[1], p[2] + q[2]} }

func (p point) String() string { return fmt.Sprint(p[0], p[1], p[2]) }

// Box returns a brush with sides along the axes.
func Box(lo, hi [3]float64, texture string) qmap.Brush {
	return Prism([][2]float64{{lo[0], lo[1]}, {hi[0], lo[1]}, {hi[0], hi[1]}, {lo[0], hi[1]}}, lo[2], hi[2], texture)
}

// Prism returns an upright brush. Its outline must be convex, and run anticlockwise as seen from above.
func Prism(outline [][2]float64, bottom, top float64, texture string) (b qmap.Brush) {
	add := func(points ...[3]float64) {
		b.Faces = append(b.Faces, qmap.Face{Points: [3][3]float64(points), Texture: texture, Projection: qmap.Projection{Scale: [2]float64{1, 1}}})
	}
	for i, from := range outline {
		to := outline[(i+1)%len(outline)]
		add(point{from[0], from[1], bottom}, point{from[0], from[1], top}, point{to[0], to[1], top})
	}
	add(point{0, 0, top}, point{0, 1, top}, point{1, 0, top})
	add(point{0, 0, bottom}, point{1, 0, bottom}, point{0, 1, bottom})
	return b
}

func (p point) box(lo, hi point, texture string) qmap.Brush {
	return Box(p.plus(lo), p.plus(hi), texture)
}

// prism returns a regular prism around p, with its corners on the grid.
func (p point) prism(sides int, radius, turn, bottom, top float64, texture string) qmap.Brush {
	outline := make([][2]float64, sides)
	for i := range outline {
		sin, cos := math.Sincos(turn + math.Pi*float64(2*i+1)/float64(sides))
		outline[i] = [2]float64{p[0] + math.Round(radius*cos), p[1] + math.Round(radius*sin)}
	}
	return Prism(outline, bottom, top, texture)
}

const skyName, waterName = "sky1", "*water1"

// texture returns the next wall texture. Taking them in turn uses them all.
func (g *generator) texture() string {
	g.painted++
	return g.Map.Textures[2+g.painted%(len(g.Map.Textures)-2)].Name
}

// makeTextures draws bricks of many sizes. The palette's first eight rows are ramps from dark to light.
func (g *generator) makeTextures(count int) {
	g.addTexture(skyName, 256, 128, func(x, y int) int { return min(x/128, 1) * (2*16 + 8 + (x+y)/32%4) }) // the left half is the clear cloud layer
	g.addTexture(waterName, 64, 64, func(x, y int) int { return 2*16 + 5 + (x/8+y/8)%4 })
	for i := 2; i < count; i++ {
		ramp, width, height := g.IntN(8), 16<<g.IntN(3), 8<<g.IntN(3)
		g.addTexture(fmt.Sprint("brick", i), 64, 64, func(x, y int) int {
			if y%height == 0 || (x+y/height*width/2)%width == 0 {
				return 16*ramp + 2
			}
			return 16*ramp + 6 + g.IntN(3)
		})
	}
}

func (g *generator) addTexture(name string, width, height int, color func(x, y int) int) {
	t := wad.MipTex{Name: name, Width: width, Height: height}
	for level := range t.Levels {
		for y := 0; y < height; y += 1 << level {
			for x := 0; x < width; x += 1 << level {
				t.Levels[level] = append(t.Levels[level], byte(color(x, y)))
			}
		}
	}
	g.Map.Textures = append(g.Map.Textures, t)
}
