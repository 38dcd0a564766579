package platform

import (
	"slices"
	"syscall/js"
	"testing"
)

func TestABrowsersStandardPadIsReadAndShaken(t *testing.T) {
	page := js.Global().Call("eval", `(() => {
		const page = {effects: []};
		page.pad = {
			id: "Test pad", connected: true, mapping: "standard", axes: [0, 0, 0.5, -1],
			buttons: Array.from({length: 17}, (_, i) => ({pressed: i == 2 || i == 7, value: i == 7 ? 0.25 : 0})),
			vibrationActuator: {playEffect: (kind, e) => { page.effects.push([kind, e.strongMagnitude, e.weakMagnitude]); return Promise.reject(); }},
		};
		const getGamepads = () => [null, {...page.pad, mapping: ""}, page.pad];
		Object.defineProperty(globalThis, "navigator", {value: {getGamepads}, configurable: true});
		return page;
	})()`)
	var pads Gamepads
	scan := newPadScanner()
	scan(pads.Attach)
	scan(pads.Attach)
	want := []Event{
		{Kind: EventPadChanged, X: 1}, {Kind: EventKeyDown, Key: PadX},
		{Kind: EventPadStick, Key: PadRightThumb, X: 0.5, Y: -1}, {Kind: EventPadTrigger, Key: PadRightTrigger, X: 0.25},
	}
	if got := pads.Poll(nil, 0, false); !slices.Equal(got, want) || len(pads.Names()) != 1 {
		t.Errorf("%q gave %+v", pads.Names(), got)
	}
	if pads.Rumble(1, 0.5, 1); page.Get("effects").Call("toString").String() != "dual-rumble,1,0.5" {
		t.Errorf("played %v", page.Get("effects").Call("toString"))
	}
	page.Set("pad", js.Null())
	if pads.Poll(nil, 0, false); pads.InUse() != "" {
		t.Error("an unplugged pad is still in use")
	}
}
