package collide

import (
	"math"
	"math/rand/v2"
	"os"
	"slices"
	"testing"

	"github.com/temblor-engine/temblor/internal/format/bsp"
	"github.com/temblor-engine/temblor/internal/geom"
	"github.com/temblor-engine/temblor/internal/vm"
)

// newRoom returns a space whose world is empty from -128 -128 0 to 128 128 128.
// The conformance probes compare thousands of traces with QuakeSpasm's.
func newRoom(t *testing.T) *Space {
	t.Helper()
	data, err := os.ReadFile("../../conformance/testdata/game/maps/cf_cell.bsp")
	if err != nil {
		t.Fatal(err)
	}
	level, err := bsp.Decode("cf_cell.bsp", data)
	if err != nil {
		t.Fatal(err)
	}
	return NewSpace(&Body{V: &vm.Fields{Solid: vm.SolidBSP, MoveType: vm.MovePush, ModelIndex: 1}}, &NewModels(level)[0])
}

func TestMoveStopsShortOfAWallByItsHullsSize(t *testing.T) {
	s := newRoom(t)
	for i, box := range bsp.Hulls() {
		got := s.Move(&Body{V: &vm.Fields{Box: box}}, geom.Vec3{0, 0, 40}, geom.Vec3{256, 0, 40})
		if want := 128 - float32(16*i) - Epsilon; got.End[0] != want || got.Fraction != want/256 || got.Plane.Normal != (geom.Vec3{-1, 0, 0}) || got.Hit != s.world {
			t.Errorf("hull %d: got %+v, want it to stop at %v", i, got, want)
		}
	}
}

// The coarse grid may let too much through, but it must never hide a body, even one far outside the world.
func TestQueriesFindEveryBodyThatTouches(t *testing.T) {
	s, dice := newRoom(t), rand.New(rand.NewPCG(1, 1))
	bodies := make([]*Body, 300)
	for i := range bodies {
		bodies[i] = &Body{V: &vm.Fields{Solid: vm.SolidTrigger, Touch: 1}, Number: int32(i)}
	}
	linked := map[*Body]bool{}
	for range 20000 {
		b, reach := bodies[dice.IntN(len(bodies))], []float32{150, 150, 400, 1e7}[dice.IntN(4)]
		if linked[b] = dice.IntN(5) > 0; !linked[b] {
			s.Unlink(b)
			continue
		}
		for axis := range 3 {
			b.V.Origin[axis], b.V.Box.Max[axis] = (2*dice.Float32()-1)*reach, float32(math.Pow(dice.Float64(), 3))*reach
		}
		s.Link(b)
		got := s.Triggers(nil, b)
		slices.SortFunc(got, func(a, b *Body) int { return int(a.Number - b.Number) })
		want := slices.DeleteFunc(slices.Clone(bodies), func(o *Body) bool { return o == b || !linked[o] || !o.V.AbsBox.Touches(b.V.AbsBox) })
		if !slices.Equal(got, want) {
			t.Fatalf("%v: found %d triggers of %d", b.V.AbsBox, len(got), len(want))
		}
	}
}

func TestBoxChangedBehindTheSpacesBackCountsOnceItIsUnfiltered(t *testing.T) {
	s := newRoom(t)
	trigger, visitor := &Body{V: &vm.Fields{Solid: vm.SolidTrigger, Touch: 1}}, &Body{V: &vm.Fields{Origin: geom.Vec3{100, 100, 50}}}
	s.Link(trigger)
	s.Link(visitor)
	trigger.V.AbsBox.Max, *s.Unfiltered = geom.Vec3{120, 120, 120}, true
	if got := s.Triggers(nil, visitor); len(got) != 1 {
		t.Errorf("found %d triggers", len(got))
	}
}

func TestTraceOfWhatIsNotANumberEnds(t *testing.T) {
	s, nan := newRoom(t), float32(math.NaN())
	for _, end := range []geom.Vec3{{nan, 0, 0}, {nan, nan, nan}, {float32(math.Inf(1)), 0, 40}} {
		if got := s.Line(geom.Vec3{0, 0, 40}, end, Everything, nil); got.Fraction > 1 {
			t.Errorf("to %v: %+v", end, got)
		}
	}
}
