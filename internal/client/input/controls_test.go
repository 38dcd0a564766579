package input

import (
	"io"
	"testing"

	"github.com/temblor-engine/temblor/internal/console"
	"github.com/temblor-engine/temblor/internal/geom"
	"github.com/temblor-engine/temblor/internal/protocol"
)

func start() (c *Controls, run func(string)) {
	con := console.New(io.Discard)
	return New(con), func(script string) { con.Insert(script); con.Execute() }
}

// Running forward is 400. C: CL_KeyState.
func TestAKeyCountsForThePartOfTheTickThatItWasDown(t *testing.T) {
	c, run := start()
	for _, step := range []struct {
		script string
		want   float32
	}{
		{"+forward 1", 200}, {"", 400}, {"+forward 2; -forward 1", 400}, {"-forward 2; +forward 2", 300},
		{"+speed", 200}, {"-forward 2", 0}, {"-speed; +back 3; -back 3", -100}, {"+back 3; -back", 0},
	} {
		if run(step.script); c.Move().Forward != step.want {
			t.Errorf("after %q: want %g", step.script, step.want)
		}
	}
}

func TestATapFiresOnceAndAnImpulseIsSentOnce(t *testing.T) {
	c, run := start()
	run("+attack 1; -attack 1; impulse 7")
	if first, second := c.Move(), c.Move(); first.Buttons != protocol.ButtonAttack || first.Impulse != 7 || second != (protocol.Move{}) {
		t.Errorf("got %+v, then %+v", first, second)
	}
}

func TestTheMouseLooksWithinLimitsOrSidesteps(t *testing.T) {
	c, run := start()
	run("sensitivity 2; m_yaw 0.25; m_pitch 0.5")
	c.Mouse(10, 1000)
	if c.Look(0.01, 1); c.Angles != (geom.Vec3{90, -5, 0}) {
		t.Errorf("looks at %v", c.Angles)
	}
	run("+strafe")
	c.Mouse(10, 5)
	c.Look(0.01, 1)
	if m := c.Move(); m.Side != 16 || m.Forward != -10 {
		t.Errorf("moves %+v", m)
	}
}

func TestCenterviewStopsAtTheIdealPitch(t *testing.T) {
	c, run := start()
	c.Angles[geom.Pitch] = 60
	run("centerview")
	if c.Center(0, 0.1, true); c.Angles[geom.Pitch] != 10 {
		t.Errorf("after 0.1 s at 500 degrees a second: %v", c.Angles)
	}
	if c.Center(0, 0.1, true); c.Angles[geom.Pitch] != 0 {
		t.Errorf("overshot to %v", c.Angles)
	}
}
