package host

import (
	"math"

	"github.com/temblor-engine/temblor/internal/client"
	hands "github.com/temblor-engine/temblor/internal/client/input"
	"github.com/temblor-engine/temblor/internal/console"
	"github.com/temblor-engine/temblor/internal/geom"
	"github.com/temblor-engine/temblor/internal/platform"
)

// gamepad joins the system's pads to the player. Their buttons are keys like any other.
type gamepad struct {
	platform.Gamepads
	sticks    [2]hands.Tilt
	unfocused bool
	inHand    bool // it was touched more lately than the keyboard or the mouse

	device, rumble, alwaysActive *console.Var
}

func (g *gamepad) register(con *console.Console) {
	g.device = con.AddVar("joy_device", "0", console.Archive, "Which gamepad to use, counting from 0; -1 is none.")
	g.rumble = con.AddVar("joy_rumble", "0.3", console.Archive, "How hard a gamepad shakes with loud sounds and wounds, from 0 to 1.")
	g.alwaysActive = con.AddVar("joy_always_active", "0", console.Archive, "Let a gamepad shake even while the keyboard and mouse are in use.")
}

// AttachGamepad plugs in a pad that is not the system's.
func (h *Host) AttachGamepad(pad platform.Pad) { h.player.gamepad.Attach(pad) }

// poll leaves a pad alone while the player is using it in another program.
func (g *gamepad) poll(events []platform.Event) []platform.Event {
	return g.Poll(events, g.device.Int(), g.unfocused)
}

func (p *player) noteForGamepad(e platform.Event) {
	const nudge = 0.25 // more than a stick drifts
	switch g := &p.gamepad; e.Kind {
	case platform.EventPadStick:
		g.sticks[(e.Key-platform.PadLeftThumb)%2] = hands.Tilt{e.X, e.Y}
		g.inHand = g.inHand || max(e.X, -e.X, e.Y, -e.Y) > nudge
	case platform.EventPadTrigger:
		g.inHand = g.inHand || e.X > nudge
	case platform.EventKeyDown, platform.EventMouseMotion:
		g.inHand = e.Key.IsGamepad()
	case platform.EventFocusGained, platform.EventFocusLost:
		g.unfocused = e.Kind == platform.EventFocusLost
	case platform.EventPadChanged:
		if e.X != 0 {
			p.console.Printf("Gamepad: %s\n", console.AppendPlain(nil, g.InUse()))
			return
		}
		p.console.Print("There is no gamepad in use\n")
		if g.inHand && p.ui.GameHasInput() && p.client.Phase == client.Playing && !p.client.Demo {
			p.console.Append("menu_main\n") // which holds a single player's game while the battery is changed
		}
		g.inHand = false
	}
}

// useGamepad gives the sticks to the game and has the game shake the pad, for a frame of so many real seconds.
func (h *Host) useGamepad(seconds float64) {
	p := h.player
	g, c := &p.gamepad, p.client
	p.ui.RepeatGamepad(seconds)
	var sticks [2]hands.Tilt
	var target hands.Target
	var heavy, light float32
	if p.ui.GameHasInput() && c.Phase == client.Playing && !c.Demo && !c.Paused {
		if sticks = g.sticks; g.inHand && c.Controls.AssistsAim() {
			target = h.aimTarget()
		}
		if (g.inHand || g.alwaysActive.Bool()) && !g.unfocused {
			if heavy, light = p.mixer.Shake(); c.Time < c.PainUntil {
				heavy = 1
			}
		}
	}
	c.Controls.Steer(sticks[0], sticks[1], target)
	strength := geom.Clamp(g.rumble.Float(), 0, 1)
	g.Rumble(heavy*strength, light*strength, seconds)
}

func (h *Host) aimTarget() hands.Target {
	const margin = 3 // times the enemy's own width
	forward, _, _ := geom.Basis(h.player.client.Controls.Angles)
	way, radius, ok := h.session.NearestEnemy(forward)
	if !ok {
		return hands.Target{}
	}
	degrees := func(y, x float32) float32 { return float32(math.Atan2(float64(y), float64(x)) * 180 / math.Pi) }
	return hands.Target{
		Pitch: -degrees(way[2], geom.Vec3{way[0], way[1]}.Length()), Yaw: degrees(way[1], way[0]),
		Reach: geom.Clamp(degrees(margin*radius, way.Length()), 3, 20),
	}
}
