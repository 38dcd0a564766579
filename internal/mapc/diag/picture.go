package diag

import (
	"cmp"
	"image"
	"image/color"
	"math"
	"slices"
	"strings"

	"github.com/temblor-engine/temblor/internal/format/bsp"
	"github.com/temblor-engine/temblor/internal/geom"
	"github.com/temblor-engine/temblor/internal/mapc/winding"
)

func rgba(c [3]float64) color.RGBA {
	level := func(v float64) uint8 { return uint8(geom.Clamp(math.Round(v), 0, 255)) }
	return color.RGBA{level(c[0]), level(c[1]), level(c[2]), 255}
}

// LightmapPages packs every lightmap into square pictures, in rows, tallest first. What is unused is transparent.
func (l *Level) LightmapPages() (pages []*image.RGBA) {
	side := 1024 // unless a lightmap is wider
	var all []lightmap
	for i := range l.Faces {
		maps, _ := l.lightmaps(&l.Faces[i])
		for _, m := range maps {
			all, side = append(all, m), max(side, m.size[0], m.size[1])
		}
	}
	slices.SortFunc(all, func(a, b lightmap) int { return cmp.Or(b.size[1]-a.size[1], a.offset-b.offset) })
	x, y, rowHeight := side, side, 0
	for _, m := range slices.CompactFunc(all, func(a, b lightmap) bool { return a.offset == b.offset }) {
		if x+m.size[0] > side {
			x, y, rowHeight = 0, y+rowHeight, m.size[1]
		}
		if y+rowHeight > side {
			y, pages = 0, append(pages, image.NewRGBA(image.Rect(0, 0, side, side)))
		}
		for t := range m.size[1] {
			for s := range m.size[0] {
				pages[len(pages)-1].SetRGBA(x+s, y+t, rgba(l.luxel(m, s, t)))
			}
		}
		x += m.size[0]
	}
	return pages
}

// Overview draws the world's floors from above, north up, with size pixels along
// its longer side. They show their light or, if the level has none, their height.
func (l *Level) Overview(size int) *image.RGBA {
	world := l.Models[0]
	var floors []*bsp.Face
	box := winding.EmptyBox()
	for i := range world.NumFaces {
		face := &l.Faces[world.FirstFace+i]
		if w := l.polygon(face); l.FacePlane(face).Normal[2] > 0.05 && !strings.HasPrefix(strings.ToLower(l.TextureName(face)), "sky") && w.Area() < 1e30 {
			floors = append(floors, face)
			box.Include(w...)
		}
	}
	span := box.Size()
	unit := max(span.X, span.Y, 1) / float64(size) // the width of a pixel
	pixels := func(length float64) int { return geom.Clamp(int(math.Ceil(length/unit)), 1, size) }
	picture := image.NewRGBA(image.Rect(0, 0, pixels(span.X), pixels(span.Y)))
	width, height := picture.Rect.Dx(), picture.Rect.Dy()
	tops := slices.Repeat([]float64{math.Inf(-1)}, width*height)
	for _, face := range floors {
		w, plane := l.polygon(face), winding.FromPlane(l.FacePlane(face))
		maps, _ := l.lightmaps(face)
		reach, tint := w.Bounds(), liquidTint(l.TextureName(face))
		for y := pixels(box.Max.Y-reach.Max.Y) - 1; y < pixels(box.Max.Y-reach.Min.Y); y++ {
			for x := pixels(reach.Min.X-box.Min.X) - 1; x < pixels(reach.Max.X-box.Min.X); x++ {
				p := winding.Vec{X: box.Min.X + (float64(x)+0.5)*unit, Y: box.Max.Y - (float64(y)+0.5)*unit}
				if p.Z = -plane.Distance(p) / plane.Normal.Z; p.Z <= tops[y*width+x] || !holds(w, plane.Normal, p, 0.01) {
					continue
				}
				grey := (60 + 170*(p.Z-box.Min.Z)/max(span.Z, 1)) * plane.Normal.Z
				shade := [3]float64{grey, grey, grey}
				for i, light := range l.lightAt(face, maps, p) {
					if len(l.Lighting) > 0 && (len(maps) > 0 || tint == [3]float64{1, 1, 1}) {
						shade[i] = 16 + 255*math.Sqrt(light/200) // lifted, as most levels are dim
					}
					shade[i] *= tint[i]
				}
				tops[y*width+x] = p.Z
				picture.SetRGBA(x, y, rgba(shade))
			}
		}
	}
	return picture
}

func liquidTint(texture string) [3]float64 {
	switch texture = strings.ToLower(texture); {
	case strings.HasPrefix(texture, "*lava"):
		return [3]float64{1.5, 0.5, 0.2}
	case strings.HasPrefix(texture, "*slime"):
		return [3]float64{0.5, 1.1, 0.3}
	case strings.HasPrefix(texture, "*"):
		return [3]float64{0.4, 0.7, 1.3}
	}
	return [3]float64{1, 1, 1}
}
