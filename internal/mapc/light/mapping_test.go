package light

import (
	"math"
	"slices"
	"testing"

	"github.com/temblor-engine/temblor/internal/format/bsp"
	"github.com/temblor-engine/temblor/internal/format/raw"
	"github.com/temblor-engine/temblor/internal/geom"
)

// shiftedOffset is offset for an engine that knows bsp.LumpShifts and bsp.LumpOffsets. p must be on a luxel.
func (b baked) shiftedOffset(p geom.Vec3, style byte) int {
	index := b.faceAt(p)
	f := &b.Faces[index]
	scale, start := float64(int(1)<<b.Extension(bsp.LumpShifts)[index]), f.LightOffset
	if lump := b.Extension(bsp.LumpOffsets); lump != nil {
		start = raw.Table[int32](raw.NewCursor("", lump), len(b.Faces), "")[index]
	}
	var place, size [2]int
	for axis := range 2 {
		var corners []float64
		for i := range int(f.NumEdges) {
			corners = append(corners, float64(b.TexInfos[f.TexInfo].Project(b.Corner(f, i))[axis])/scale)
		}
		first := math.Floor(slices.Min(corners))
		place[axis] = int(float64(b.TexInfos[f.TexInfo].Project(p)[axis])/scale - first)
		size[axis] = int(math.Ceil(slices.Max(corners))-first) + 1
	}
	return int(start) + (slices.Index(f.Styles[:], style)*size[1]+place[1])*size[0] + place[0]
}

// decoupledOffset is offset for an engine that knows bsp.LumpDecoupled. p must be on a luxel.
func (b baked) decoupledOffset(p geom.Vec3, style byte) int {
	index := b.faceAt(p)
	e := raw.Table[bsp.Lightmap](raw.NewCursor("", b.Extension(bsp.LumpDecoupled)), len(b.Faces), "")[index]
	st := (&bsp.TexInfo{Vecs: e.Vecs}).Project(p)
	return int(e.Offset) + (slices.Index(b.Faces[index].Styles[:], style)*int(e.Size[1])+int(st[1]))*int(e.Size[0]) + int(st[0])
}

func TestAnEngineSeesTheSameLightWhicheverLumpsItKnows(t *testing.T) {
	for name, c := range map[string]struct {
		world, shelf, flags string
		shifted, decoupled  bool
		spacing             float32 // of the floor's luxels in those lumps
	}{
		"finer":               {world: "_lmscale=0.25", shifted: true, spacing: 4},
		"coarser":             {world: "_lmscale=2", shifted: true, spacing: 32},
		"another face finer":  {shelf: "_lmscale=0.5", shifted: true, spacing: 16},
		"decoupled":           {flags: "-world_units_per_luxel 4", decoupled: true, spacing: 4},
		"both":                {world: "_lmscale=0.5", flags: "-world_units_per_luxel 4", shifted: true, decoupled: true, spacing: 8},
		"both, another finer": {shelf: "_lmscale=0.5", flags: "-world_units_per_luxel 4", shifted: true, decoupled: true, spacing: 16},
	} {
		t.Run(name, func(t *testing.T) {
			b := bakeMap(t, c.flags, room("red", c.world, overhead(""), overhead("light=250,style=1"), entity("func_wall", c.shelf, shelf("red"))))
			check := func(engine string, offset func(geom.Vec3, byte) int, p geom.Vec3) {
				distance := math.Sqrt(float64(p.Dot(p)) + 128*128)
				for style, light := range []float64{300, 250} {
					want := (light - distance) * (0.5 + 64/distance) / 2
					if got := b.Lighting[offset(p, byte(style))]; math.Abs(float64(got)+0.5-want) > 0.6 {
						t.Errorf("%s: style %d at %v is %d, want %.1f", engine, style, p, got, want)
					}
				}
			}
			for _, p := range []geom.Vec3{{96, 32, 0}, {-64, -128, 0}, {-32, 64, 0}} {
				check("standard", b.offset, p)
				p[0] += c.spacing
				if c.shifted {
					check(bsp.LumpShifts, b.shiftedOffset, p)
				}
				if c.decoupled {
					check(bsp.LumpDecoupled, b.decoupledOffset, p)
				}
			}
		})
	}
}
