package move

import (
	"math"
	"os"
	"testing"

	"github.com/temblor-engine/temblor/internal/collide"
	"github.com/temblor-engine/temblor/internal/format/bsp"
	"github.com/temblor-engine/temblor/internal/geom"
	"github.com/temblor-engine/temblor/internal/vm"
)

// The conformance probes compare movement with QuakeSpasm's. These tests have what they cannot: the dice, and no server.

type linker struct{ *collide.Space }

func (l linker) Moved(b *collide.Body)   { l.Link(b) }
func (linker) Impact(_, _ *collide.Body) {}

// newRoom returns a body standing in a room from -128 -128 0 to 128 128 128.
func newRoom(t *testing.T, x, y float32) (*Mover, *collide.Body) {
	t.Helper()
	data, err := os.ReadFile("../../conformance/testdata/game/maps/cf_cell.bsp")
	if err != nil {
		t.Fatal(err)
	}
	level, err := bsp.Decode("cf_cell.bsp", data)
	if err != nil {
		t.Fatal(err)
	}
	space := collide.NewSpace(&collide.Body{V: &vm.Fields{Solid: vm.SolidBSP, MoveType: vm.MovePush, ModelIndex: 1}}, &collide.NewModels(level)[0])
	m := &Mover{Space: space, Events: linker{space}, Interval: 1.0 / 72, Rules: Rules{
		Gravity: 800, MaxVelocity: 2000, Friction: 4, EdgeFriction: 2, StopSpeed: 100, MaxSpeed: 320, Accelerate: 10,
	}}
	b := &collide.Body{Entity: 1, V: &vm.Fields{
		Origin: geom.Vec3{x, y, 24 + collide.Epsilon}, Box: bsp.Hulls()[1], Solid: vm.SolidSlideBox, MoveType: vm.MoveWalk,
		Health: 1, Flags: float32(vm.FlagOnGround), YawSpeed: 360,
	}}
	space.Link(b)
	return m, b
}

func TestPlayerGainsTenTimesItsTopSpeedEachSecond(t *testing.T) {
	m, b := newRoom(t, 0, 0)
	m.Steer(b, Wish{Forward: 400})
	m.Walk(b, 1)
	if v := b.V; math.Abs(float64(v.Velocity[0])-3200.0/72) > 1e-4 || math.Abs(float64(v.Origin[0])-3200.0/72/72) > 1e-4 || !v.Has(vm.FlagOnGround) {
		t.Errorf("velocity %v, origin %v, flags %v", v.Velocity, v.Origin, v.Flags)
	}
}

type loaded int

func (d loaded) Int() int { return int(d) }

func TestChaseTriesDirectionsInIdsOrder(t *testing.T) {
	const atWall = 112 - collide.Epsilon
	for name, c := range map[string]struct {
		x, yaw float32
		goal   geom.Vec3
		dice   loaded
		want   float32
	}{
		"carries on":                {0, 90, geom.Vec3{100, 100}, 0, 90},
		"heads diagonally":          {0, 90, geom.Vec3{100, 100}, 1, 45},
		"south-west is 215":         {0, 270, geom.Vec3{-100, -100}, 1, 215},
		"will not turn straight":    {0, 0, geom.Vec3{-100, 0}, 1, 0},
		"follows a wall":            {atWall, 0, geom.Vec3{300, -50}, 0, 270},
		"searches from the right":   {atWall, 0, geom.Vec3{300, 0}, 0, 270},
		"or searches from the left": {atWall, 0, geom.Vec3{300, 0}, 3, 90},
	} {
		m, b := newRoom(t, c.x, 0)
		b.V.IdealYaw = c.yaw
		chase := Chase{Body: b, Goal: &vm.Fields{Origin: c.goal}, Distance: 8}
		if chase.Run(m, c.dice); b.V.IdealYaw != c.want || b.V.Origin[0] == c.x && b.V.Origin[1] == 0 {
			t.Errorf("%s: heads %v and is at %v, want %v", name, b.V.IdealYaw, b.V.Origin, c.want)
		}
	}
}
