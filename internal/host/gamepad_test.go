package host

import (
	"testing"

	"github.com/temblor-engine/temblor/internal/client"
	"github.com/temblor-engine/temblor/internal/geom"
	"github.com/temblor-engine/temblor/internal/platform"
)

// virtualPad is a gamepad in a test's hands.
type virtualPad struct {
	platform.PadState
	e                 *engine
	unplugged, closed bool
	heavy             float32
}

func (p *virtualPad) Name() string                    { return "Virtual pad" }
func (p *virtualPad) Read() (platform.PadState, bool) { return p.PadState, !p.unplugged }
func (p *virtualPad) Rumble(heavy, _ float32)         { p.heavy = heavy }
func (p *virtualPad) Close()                          { p.closed = true }

func (e *engine) plugIn() *virtualPad {
	pad := &virtualPad{e: e}
	e.AttachGamepad(pad)
	e.run("", 1)
	return pad
}

// hold keeps the pad in a state for so many ticks, and lets go.
func (p *virtualPad) hold(state platform.PadState, ticks int) {
	p.PadState = state
	p.e.run("", ticks)
	p.PadState = platform.PadState{}
	p.e.run("", 1)
}

func (p *virtualPad) press(buttons ...platform.Key) {
	for _, button := range buttons {
		var state platform.PadState
		state.Hold(button, true)
		p.hold(state, 1)
	}
}

func leftStick(x, y float32) platform.PadState {
	return platform.PadState{Sticks: [2][2]float32{{x, y}}}
}

func TestAGamepadPlaysFromTheMainMenuIntoALevel(t *testing.T) {
	base := install(t)
	put(t, base, "id1/maps/start.bsp", get(t, base, "id1/maps/cf_cell.bsp"))
	put(t, base, "user/id1/config.cfg", "unbindall\n") // of one who has never had a pad
	e := launch(t, base)
	pad := e.plugIn()
	e.run("exec config.cfg", 1) // as when the pad is found first
	e.wantSaid("Gamepad: Virtual pad")

	// Down to Options and into it, out again, and up by the stick to Single Player and New Game.
	pad.press(platform.PadDown, platform.PadDown, platform.PadA, platform.PadB)
	pad.hold(leftStick(0, -1), 1)
	pad.hold(leftStick(0, -1), 1)
	pad.press(platform.PadA, platform.PadA)
	if e.play(""); e.Client().MapName != "start" || !e.player.ui.GameHasInput() {
		t.Fatalf("the map is %q:\n%s", e.Client().MapName, &e.out)
	}

	from := e.origin()
	if pad.hold(leftStick(0, -1), 18); e.origin().Sub(from)[0] < 40 || e.origin()[1] != from[1] {
		t.Errorf("a quarter of a second ahead went from %v to %v", from, e.origin())
	}
	pad.hold(platform.PadState{Sticks: [2][2]float32{1: {-1, 0}}}, 27)
	if yaw := e.Client().Controls.Angles[geom.Yaw]; yaw < 89.9 || yaw > 90.1 {
		t.Errorf("3/8 s at 240 degrees a second turned %g", yaw)
	}
	pad.Triggers = [2]float32{1, 0.1}
	if e.run("", 10); e.origin()[2] < from[2]+10 || e.session.World().Edicts[1].V.Button0 != 0 {
		t.Error("the left trigger does not jump, or a touch of the right one fires")
	}
	pad.Triggers = [2]float32{0, 0.5}
	if e.run("", 2); e.session.World().Edicts[1].V.Button0 == 0 {
		t.Error("the right trigger does not fire")
	}

	e.Client().PainUntil = e.Client().Time + 0.2
	if e.run("", 5); pad.heavy != 0.3 {
		t.Errorf("a wound shakes the pad by %g, not by joy_rumble", pad.heavy)
	}
	if e.run("", 20); pad.heavy != 0 {
		t.Error("the pad shakes on")
	}

	pad.unplugged = true
	if e.run("", 2); !pad.closed || e.player.ui.GameHasInput() {
		t.Error("losing the pad does not hold the game")
	}
	e.plugIn().press(platform.PadStart)
	if e.run("", 2); !e.player.ui.GameHasInput() || e.Client().Phase != client.Playing || e.session.World().Edicts[1].V.Button0 != 0 {
		t.Error("another pad does not resume the game, or the old one's trigger is stuck")
	}
}

func TestAGamepadTypesANameAndHasSecondBinds(t *testing.T) {
	e := launch(t, install(t))
	pad := e.plugIn()
	e.run("name x; menu_setup", 1)
	pad.press(platform.PadA, platform.PadX, platform.PadDown, platform.PadRightShoulder, platform.PadA, platform.PadRight, platform.PadA, platform.PadB)
	pad.press(platform.PadUp, platform.PadA)
	if name := e.Console.Var("_cl_name").String(); name != "AB" {
		t.Errorf("the name is %q", name)
	}

	e.play(`map cf_cell; bind LSHOULDER +altmodifier; bind XBUTTON_ALT "echo second"`)
	pad.Hold(platform.PadLeftShoulder, true)
	e.run("", 1)
	pad.Hold(platform.PadX, true)
	e.run("", 1)
	e.wantSaid("second \n")
}

func TestAimAssistFollowsOnlyTheLiving(t *testing.T) {
	e := launch(t, install(t))
	e.play("map cf_yard")
	e.run("impulse 61", 2) // a monster 200 ahead and 10 to the left, which is 2.86 degrees
	if target := e.aimTarget(); target.Yaw < 2.8 || target.Yaw > 2.9 || target.Reach < 10 {
		t.Errorf("the target is %+v", target)
	}
	edicts := e.session.World().Edicts
	if edicts[len(edicts)-1].V.Health = 0; e.aimTarget().Reach != 0 {
		t.Error("a corpse is a target")
	}
}
