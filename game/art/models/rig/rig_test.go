package rig

import (
	"math"
	"testing"

	"github.com/temblor-engine/temblor/internal/format/mdl"
)

func grey(Spot) Dab { return Dab{Tone: 0.5} }

// volume is positive if the triangles run clockwise from outside, as engines need.
func volume(f *mdl.File) (sum float64) {
	for _, t := range f.Triangles {
		at := func(i int) mdl.Vertex { return f.Poses[0].Vertices[t.Vertices[i]] }
		sum -= float64(f.Position(at(0)).Dot(f.Position(at(1)).Cross(f.Position(at(2))))) / 6
	}
	return sum
}

func TestTubesAreClosedAndFaceOutwards(t *testing.T) {
	// A square of diagonal 4 has an area of 8.
	prism := Tube(4, grey, Oval(0, 0, 0, 0, 0), Oval(0, 0, 0, 2, 2), Oval(9, 0, 0, 2, 2), Oval(9, 0, 0, 0, 0))
	hollowed := Tube(4, grey, Oval(3, 0, 0, 0, 0), Oval(0, 0, 0, 2, 2), Oval(9, 0, 0, 2, 2), Oval(6, 0, 0, 0, 0))
	for name, c := range map[string]struct {
		shape Shape
		want  float64
	}{
		"prism": {prism, 72}, "mirrored": {prism.At(0, 5, 0).Mirrored(), 72}, "turned": {prism.Turned(30, 40, 50), 72},
		"doubled": {prism.Sized(2), 576}, "hollow ends": {hollowed, 72 - 2*8},
	} {
		if got := volume(Model{Shape: c.shape}.Bake()); math.Abs(got/c.want-1) > 0.03 {
			t.Errorf("%s: volume %.1f, want %.1f", name, got, c.want)
		}
	}
}

func TestArmBendsToReachAndStopsShortOfWhatIsTooFar(t *testing.T) {
	down := Vec(0, 0, -1)
	if elbow, wrist := reach(Vec(0, 0, 0), Vec(8, 0, 0), 5, 5, down); elbow != Vec(4, 0, -3) || wrist != Vec(8, 0, 0) {
		t.Errorf("elbow %v, wrist %v: want two 3-4-5 triangles", elbow, wrist)
	}
	if _, wrist := reach(Vec(0, 0, 0), Vec(32, 0, 0), 5, 5, down); wrist != Vec(10, 0, 0) {
		t.Errorf("wrist %v, want the arm's length", wrist)
	}
}

func TestFramesBetweenKeysAreEvenlySpaced(t *testing.T) {
	clip := Keyed("nod", Keys{1: {}, 4: Pose{}.Bend(Root, 30), 5: {}})
	for i, want := range []float64{0, 10, 20, 30, 0} {
		if got := clip.poses[i].bones[Root].turn[0]; math.Abs(float64(got)-want) > 1e-4 {
			t.Errorf("%s has pitch %v, want %v", clip.poseName(i), got, want)
		}
	}
}
