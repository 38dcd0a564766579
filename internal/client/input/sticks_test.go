package input

import (
	"io"
	"math"
	"testing"

	"github.com/temblor-engine/temblor/internal/console"
	"github.com/temblor-engine/temblor/internal/geom"
)

func TestSticksTurnAndMoveAsCalculatedByHand(t *testing.T) {
	const halfWay = 0.175 + (1-0.175-0.02)/2 // between the dead zone and the outer one
	enemy := Target{Yaw: 2, Reach: 8}
	for name, c := range map[string]struct {
		settings            string
		left, right         Tilt
		target              Target
		pitch, yaw, forward float32 // after a tenth of a second
	}{
		"inside the dead zone":   {left: Tilt{0.1, 0.1}, right: Tilt{-0.12, 0.12}},
		"half way is a quarter":  {left: Tilt{0, -halfWay}, right: Tilt{-halfWay, 0}, yaw: 6, forward: 80},
		"a straight curve":       {settings: "joy_exponent 1", right: Tilt{0, halfWay}, pitch: 6.5},
		"a corner is no faster":  {left: Tilt{1, -1}, forward: 320 / math.Sqrt2},
		"walking":                {settings: "cl_alwaysrun 0", left: Tilt{0, 1}, forward: -200},
		"swapped and inverted":   {settings: "joy_swapmovelook 1; joy_invert 1", left: Tilt{0, 1}, pitch: -13},
		"a flick to the left":    {settings: "joy_flick 1; joy_flick_time 0.2", right: Tilt{-1, 0}, yaw: 90 * 0.75},
		"no assist unless asked": {right: Tilt{-halfWay, 0}, target: enemy, yaw: 6},
		"no assist at rest":      {settings: "joy_aimassist 1", target: enemy},
		"assist slows and leans": {settings: "joy_aimassist 1", right: Tilt{-halfWay, 0}, target: enemy, yaw: 6*0.4 + 1},
		"a lean stops on target": {settings: "joy_aimassist 1", left: Tilt{1, 0}, target: enemy, yaw: 2},
	} {
		con := console.New(io.Discard)
		con.AddVar("sv_maxspeed", "320", 0, "")
		controls := New(con)
		con.RunScript(c.settings)
		controls.Steer(c.left, c.right, c.target)
		controls.Look(0.1, 1)
		got := geom.Vec3{controls.Angles[geom.Pitch], controls.Angles[geom.Yaw], controls.Move().Forward}
		if want := (geom.Vec3{c.pitch, c.yaw, c.forward}); got.Sub(want).Length() > 0.001 {
			t.Errorf("%s: pitch, yaw and speed are %v, want %v", name, got, want)
		}
	}
}
