package geom

import (
	"math"
	"testing"
)

func TestBasisFollowsQuakesHandedness(t *testing.T) {
	const half = math.Sqrt2 / 2
	for angles, want := range map[Vec3][3]Vec3{
		{}:         {{1, 0, 0}, {0, -1, 0}, {0, 0, 1}},
		{0, 90, 0}: {{0, 1, 0}, {1, 0, 0}, {0, 0, 1}},
		{45, 0, 0}: {{half, 0, -half}, {0, -1, 0}, {half, 0, half}},
		{0, 0, 90}: {{1, 0, 0}, {0, 0, -1}, {0, -1, 0}},
	} {
		forward, right, up := Basis(angles)
		for i, got := range [3]Vec3{forward, right, up} {
			if got.Sub(want[i]).Length() > 1e-6 {
				t.Errorf("angles %v, axis %d: got %v, want %v", angles, i, got, want[i])
			}
		}
	}
}

// (1+2^-12)² is 1 + 2^-11 + 2^-24. Rounded first, the last term is lost; a fused operation would keep it.
func TestProductsAreRoundedBeforeTheyAreAdded(t *testing.T) {
	const x = 1 + 1.0/4096
	if got := (Vec3{x, -1, 0}).Dot(Vec3{x, 1 + 1.0/2048, 0}); got != 0 {
		t.Errorf("Dot kept %g", got)
	}
	if got := (Vec3{-1 - 1.0/2048}).AddScaled(x, Vec3{x}); got[0] != 0 {
		t.Errorf("AddScaled kept %g", got[0])
	}
}

func TestToIntTruncatesLikeX86(t *testing.T) {
	for in, want := range map[float64]int32{-1.9: -1, 2.9: 2, 3e9: math.MinInt32, math.Inf(-1): math.MinInt32, math.NaN(): math.MinInt32} {
		if got := ToInt(in); got != want {
			t.Errorf("ToInt(%g) = %d, want %d", in, got, want)
		}
	}
}

func TestAnglesTurnTheShorterWay(t *testing.T) {
	if got := LerpAngles(Vec3{350, 10}, Vec3{10, 350}, 0.25); got != (Vec3{355, 5}) {
		t.Errorf("got %v", got)
	}
	if got := AngleMod(-90); got != 270 {
		t.Errorf("AngleMod(-90) = %g", got)
	}
}

func TestPlaneSidesOfABox(t *testing.T) {
	box := Box{Vec3{-1, -1, -1}, Vec3{1, 1, 1}}
	for dist, want := range map[float32][2]bool{-2: {true, false}, 0: {true, true}, 2: {false, true}} {
		if front, back := (Plane{Vec3{-0.6, 0.8, 0}, dist}).Sides(box); [2]bool{front, back} != want {
			t.Errorf("at %g: got %v %v, want %v", dist, front, back, want)
		}
	}
}
