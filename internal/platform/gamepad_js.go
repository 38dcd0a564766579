package platform

import (
	"strconv"
	"syscall/js"
)

// standardButtons is the key for each button of the W3C's Standard Gamepad. The two gaps
// after the shoulders are the triggers, and the last is the system's own button.
var standardButtons = [...]Key{
	PadA, PadB, PadX, PadY, PadLeftShoulder, PadRightShoulder, KeyNone, KeyNone, PadBack, PadStart,
	PadLeftThumb, PadRightThumb, PadUp, PadDown, PadLeft, PadRight, KeyNone, PadTouchpad,
}

const standardLeftTrigger = 6

// A browserPad is a place in navigator.getGamepads(). A page sees none until a button has been pressed on one.
type browserPad struct {
	index  int
	name   string
	claims *padClaims
	latest js.Value // Chromium gives snapshots, so each Read asks again
	ignore js.Func
}

// browserPads returns an empty list where the page may not use gamepads, which throws.
func browserPads() (list js.Value) {
	defer func() {
		if recover() != nil {
			list = js.Global().Get("Array").New()
		}
	}()
	return js.Global().Get("navigator").Call("getGamepads")
}

func newPadScanner() func(found func(Pad)) {
	claims, ignore := new(padClaims), callback(func(js.Value) {})
	return func(found func(Pad)) {
		list := browserPads()
		for i := range list.Length() {
			// With any other mapping, no one can say which button is which.
			if pad := list.Index(i); pad.Truthy() && pad.Get("connected").Truthy() && pad.Get("mapping").String() == "standard" && claims.claim(strconv.Itoa(i)) {
				found(&browserPad{index: i, name: pad.Get("id").String(), claims: claims, latest: pad, ignore: ignore})
			}
		}
	}
}

func (p *browserPad) Name() string { return p.name }

func (p *browserPad) Read() (s PadState, ok bool) {
	pad := browserPads().Index(p.index)
	if !pad.Truthy() || !pad.Get("connected").Truthy() {
		return s, false
	}
	p.latest = pad
	buttons, axes := pad.Get("buttons"), pad.Get("axes")
	for i, key := range standardButtons[:min(buttons.Length(), len(standardButtons))] {
		if side := i - standardLeftTrigger; side == 0 || side == 1 {
			s.Triggers[side] = float32(buttons.Index(i).Get("value").Float())
		} else {
			s.Hold(key, key != KeyNone && buttons.Index(i).Get("pressed").Truthy())
		}
	}
	for i := range min(axes.Length(), 4) {
		s.Sticks[i/2][i%2] = float32(axes.Index(i).Float())
	}
	return s, true
}

func (p *browserPad) Rumble(heavy, light float32) {
	if motors := p.latest.Get("vibrationActuator"); motors.Truthy() {
		effect := map[string]any{"duration": rumbleLasts.Milliseconds(), "strongMagnitude": heavy, "weakMagnitude": light}
		motors.Call("playEffect", "dual-rumble", effect).Call("catch", p.ignore) // a hidden page is refused
	}
}

func (p *browserPad) Close() { p.claims.release(strconv.Itoa(p.index)) }
