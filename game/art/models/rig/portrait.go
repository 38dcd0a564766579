package rig

import (
	"math"

	"github.com/temblor-engine/temblor/game/art/palette"
	"github.com/temblor-engine/temblor/internal/format/mdl"
	"github.com/temblor-engine/temblor/internal/format/picture"
	"github.com/temblor-engine/temblor/internal/geom"
)

// A View says how to draw a model flat.
type View struct {
	Width, Height    int
	Pitch, Yaw, Roll float64 // of the camera: yaw 180 looks the model in the face
	Pose, Skin       int
}

// Portrait draws a model's skin, with no further light and no perspective, as large as will fit.
func Portrait(f *mdl.File, view View) picture.Picture {
	forward, right, up := geom.Basis(Vec(view.Pitch, view.Yaw, view.Roll))
	far := float32(math.Inf(1))
	low, high := geom.Vec3{far, far}, geom.Vec3{-far, -far}
	var points []geom.Vec3
	for _, v := range f.Poses[view.Pose].Vertices {
		p := f.Position(v)
		p = geom.Vec3{p.Dot(right), -p.Dot(up), p.Dot(forward)}
		low, high = geom.Vec3{min(low[0], p[0]), min(low[1], p[1])}, geom.Vec3{max(high[0], p[0]), max(high[1], p[1])}
		points = append(points, p)
	}
	size := Vec(float64(view.Width), float64(view.Height), 0)
	zoom := min(size[0]/(high[0]-low[0]), size[1]/(high[1]-low[1]))
	for i, p := range points {
		points[i] = size.Scale(0.5).AddScaled(zoom, p.Sub(low.Lerp(high, 0.5)))
	}

	pixels, depths := make([]byte, view.Width*view.Height), make([]float32, view.Width*view.Height)
	for i := range pixels {
		pixels[i], depths[i] = palette.Transparent, far
	}
	for _, t := range f.Triangles {
		a, b, c := points[t.Vertices[0]], points[t.Vertices[1]], points[t.Vertices[2]]
		whole := area(a, b, c)
		if whole <= 0 { // it faces away
			continue
		}
		for y := max(int(min(a[1], b[1], c[1])), 0); y <= min(int(max(a[1], b[1], c[1])), view.Height-1); y++ {
			for x := max(int(min(a[0], b[0], c[0])), 0); x <= min(int(max(a[0], b[0], c[0])), view.Width-1); x++ {
				p, at := Vec(float64(x)+0.5, float64(y)+0.5, 0), y*view.Width+x
				weights := geom.Vec3{area(p, b, c), area(a, p, c), area(a, b, p)}.Scale(1 / whole)
				depth := weights.Dot(geom.Vec3{a[2], b[2], c[2]})
				if min(weights[0], weights[1], weights[2]) < 0 || depth >= depths[at] {
					continue
				}
				column, row := float32(0.5), float32(0.5)
				for i, v := range t.Vertices {
					column, row = column+weights[i]*float32(f.TexCoords[v].S), row+weights[i]*float32(f.TexCoords[v].T)
				}
				pixels[at], depths[at] = f.Skins[view.Skin][0][int(row)*f.SkinWidth+int(column)], depth
			}
		}
	}
	return picture.Picture{Width: view.Width, Height: view.Height, Indexed: pixels}
}

// area is twice that of a triangle on the screen, and positive if it runs clockwise.
func area(a, b, c geom.Vec3) float32 { return b.Sub(a).Cross(c.Sub(a))[2] }
