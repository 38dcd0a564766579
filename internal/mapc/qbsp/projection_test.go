package qbsp

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/temblor-engine/temblor/internal/format/qmap"
	"github.com/temblor-engine/temblor/internal/mapc/winding"
)

func texelAt(f *qmap.Face, p winding.Vec) [2]float64 {
	plane, _ := facePlane(f)
	mapping := project(f, plane.Normal, [2]float64{64, 32}, false)
	return [2]float64{math.Round(mapping[0].at(p)*1000)/1000 + 0, math.Round(mapping[1].at(p)*1000)/1000 + 0}
}

// The face is a wall that looks east, and the point is 10 north and 20 up. The texels are by hand.
func TestEachStylePlacesItsTexture(t *testing.T) {
	for want, projection := range map[[2]float64]qmap.Projection{
		{10, -20}: {},
		{8, -36}:  {Shift: [2]float64{3, 4}, Scale: [2]float64{2, 0.5}},
		{20, 10}:  {Rotation: 90, Scale: [2]float64{1, 1}},
		{11, -8}:  {Style: qmap.Valve, Axes: [2][3]float64{{0, 0, 1}, {0, -1, 0}}, Shift: [2]float64{1, 2}, Scale: [2]float64{2, 1}, Rotation: 33},
		{42, -40}: {Style: qmap.Primitive, Axes: [2][3]float64{{1.0 / 64, 0, 0.5}, {0, 1.0 / 16, 0}}},
		{20, -40}: {Style: qmap.QuArK1},
		{40, -20}: {Style: qmap.QuArK2},
	} {
		f := qmap.Face{Points: [3][3]float64{{0, 0, 0}, {0, 0, 64}, {0, 64, 0}}, Projection: projection}
		expect(t, "texel", texelAt(&f, vec(xyz{0, 10, 20})), want)
	}
}

func TestConvertingAFaceKeepsItsTexels(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for range 100 {
		f := qmap.Face{Projection: qmap.Projection{Shift: [2]float64{7, -3}, Rotation: 360 * r.Float64(), Scale: [2]float64{0.5 + r.Float64(), -2}}}
		for i := range f.Points {
			v := randomVec(r, 500)
			f.Points[i] = xyz{v.X, v.Y, v.Z}
		}
		before := f
		for _, style := range []qmap.Style{qmap.Valve, qmap.Primitive, qmap.QuakeEd} {
			expect(t, "exact", restyle(&f, style, [2]float64{64, 32}, false), true)
			for _, p := range f.Points {
				expect(t, "texel", texelAt(&f, vec(p)), texelAt(&before, vec(p)))
			}
		}
	}
	slanted := qmap.Face{Points: [3][3]float64{{0, 0, 0}, {0, 9, 64}, {0, 64, 0}}, Projection: qmap.Projection{Style: qmap.QuArK1}}
	expect(t, "a slanted texture is exact", restyle(&slanted, qmap.QuakeEd, [2]float64{}, false), false)
}
