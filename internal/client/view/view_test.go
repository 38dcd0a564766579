package view

import (
	"image"
	"io"
	"math"
	"testing"

	"github.com/temblor-engine/temblor/internal/console"
	"github.com/temblor-engine/temblor/internal/format/bsp"
	"github.com/temblor-engine/temblor/internal/geom"
	"github.com/temblor-engine/temblor/internal/protocol"
)

func near(t *testing.T, what string, got, want geom.Vec3) {
	t.Helper()
	if got.Sub(want).Length() > 1e-2 {
		t.Errorf("%s is %v, want %v", what, got, want)
	}
}

// At 100 units a second the bob's height is 2, and a quarter through its 0.6 s it is at the top.
func TestWalkingBobsAndSidesteppingLeans(t *testing.T) {
	v := New(console.New(io.Discard))
	eye, weapon := v.FirstPerson(&Body{Velocity: geom.Vec3{0, -100, 0}, ViewHeight: 22}, 0.15, 0.01)
	near(t, "the eye", eye.Origin, geom.Vec3{0.031, 0.031, 24.031})
	near(t, "the view", eye.Angles, geom.Vec3{0, 0, 1})
	near(t, "the weapon", weapon.Origin, geom.Vec3{0.8, 0, 24})
}

func TestTheEyeGlidesUpAStair(t *testing.T) {
	v := New(console.New(io.Discard))
	body := Body{Pose: Pose{Origin: geom.Vec3{2: 16}}, OnGround: true}
	for _, lag := range []float32{12, 8, 4, 0, 0} { // 80 units a second, and at most 12 behind
		eye, _ := v.FirstPerson(&body, 0, 0.05)
		near(t, "the eye", eye.Origin, geom.Vec3{0.031, 0.031, 16.031 - lag})
	}
}

func TestAWoundFromAheadTiltsTheViewAndFades(t *testing.T) {
	v := New(console.New(io.Discard))
	v.Wound(0, 40, geom.Vec3{100, 0, 0}, Pose{})
	for _, pitch := range []float32{12, 6, 0} {
		eye, _ := v.FirstPerson(&Body{}, 0, 0.25)
		near(t, "the view", eye.Angles, geom.Vec3{pitch})
	}
	if got := v.Blend(bsp.Empty, false); got != [4]float32{1, 0, 0, 60.0 / 255} {
		t.Errorf("the flash is %v", got)
	}
	v.Fade(0.4, protocol.ItemQuad)
	// Blue at 30/255 over water's (130, 80, 50) at 128/255.
	got := v.Blend(bsp.Water, false)
	near(t, "the tint", geom.Vec3(got[:3]), geom.Vec3{0.403, 0.248, 0.365})
	if math.Abs(float64(got[3])-0.5606) > 1e-3 {
		t.Errorf("its opacity is %g", got[3])
	}
}

func TestAWideScreenShowsMoreAtTheSides(t *testing.T) {
	v := New(console.New(io.Discard))
	c := v.Camera(Pose{}, image.Pt(1920, 1080), image.Pt(1920, 1080), 0)
	near(t, "the camera", geom.Vec3{c.FovX, c.FovY, c.Near}, geom.Vec3{106.26, 73.74, 4})
}

func TestAnOffsetMovesALonePlayersEyeWithinItsBox(t *testing.T) {
	con := console.New(io.Discard)
	v := New(con)
	con.Run("scr_ofsx 100")
	con.Run("scr_ofsy 5")
	alone, _ := v.FirstPerson(&Body{Alone: true}, 0, 0)
	together, _ := v.FirstPerson(&Body{}, 0, 0)
	near(t, "alone, the eye", alone.Origin, geom.Vec3{14, -4.969, 0.031})
	near(t, "with others, the eye", together.Origin, geom.Vec3{0.031, 0.031, 0.031})
}
