package platform

import (
	"slices"
	"testing"
	"unsafe"

	"golang.org/x/sys/unix"
)

// kernelPad answers as evdev does. Its requests and offsets are those that a C compiler gives for <linux/input.h>.
type kernelPad struct {
	vendor    uint16
	keys      []int
	axes      map[uintptr][3]int32 // value, least, most
	held      []int
	unplugged bool
	effect    []byte
	played    []inputEvent
}

func (k *kernelPad) ioctl(request uintptr, data unsafe.Pointer) error {
	out := unsafe.Slice((*byte)(data), request>>16&0x3fff)
	mark := func(bits ...int) {
		for _, bit := range bits {
			out[bit/8] |= 1 << (bit % 8)
		}
	}
	if request>>31 == 1 {
		clear(out)
	}
	switch {
	case k.unplugged:
		return unix.ENODEV
	case request == 0x80604521:
		mark(k.keys...)
	case request == 0x80604523:
		for axis := range k.axes {
			mark(int(axis))
		}
	case request == 0x80604535:
		mark(0x50)
	case request == 0x80604518:
		mark(k.held...)
	case request == 0x80084502:
		(*[4]uint16)(data)[1] = k.vendor
	case request == 0x80804506:
		copy(out, "Test pad")
	case request&^0x3f == 0x80184540:
		*(*[3]int32)(data) = k.axes[request&0x3f]
	case request == 0x40304580, request == 0x402c4580: // EVIOCSFF with 64-bit and 32-bit pointers
		k.effect = slices.Clone(out)
		out[2], out[3] = 7, 0
	default:
		return unix.EINVAL
	}
	return nil
}

func (k *kernelPad) write(e *inputEvent) { k.played = append(k.played, *e) }
func (k *kernelPad) close()              {}

func TestEachDriversLayoutReadsAsTheSamePad(t *testing.T) {
	// The left face button is down, the pad points up, the left stick is hard left, the right hard down, and the right trigger is pulled.
	want := PadState{Sticks: [2][2]float32{{-1, 0}, {0, 1}}, Triggers: [2]float32{0, 1}}
	want.Hold(PadX, true)
	want.Hold(PadUp, true)
	low, middle, high := [3]int32{0, 0, 254}, [3]int32{127, 0, 254}, [3]int32{254, 0, 254}
	level, up := [3]int32{0, -1, 1}, [3]int32{-1, -1, 1}
	type axes = map[uintptr][3]int32
	for name, device := range map[string]*kernelPad{
		"xpad":           {vendor: 0x45e, held: []int{0x133}, axes: axes{0: {-32768, -32768, 32767}, 1: middle, 2: low, 3: middle, 4: high, 5: {1023, 0, 1023}, 16: level, 17: up}},
		"Xbox Bluetooth": {vendor: 0x45e, held: []int{0x133}, axes: axes{0: low, 1: middle, 2: middle, 5: high, 9: high, 10: low, 16: level, 17: up}},
		"DualSense":      {vendor: 0x54c, held: []int{0x134}, axes: axes{0: low, 1: middle, 2: low, 3: middle, 4: high, 5: high, 16: level, 17: up}},
		"Switch Pro":     {vendor: 0x57e, held: []int{0x134, 0x139, 0x220}, axes: axes{0: low, 1: middle, 3: middle, 4: high}},
	} {
		device.keys = []int{0x130}
		if got, ok := newEvdevPad(device).Read(); !ok || got != want {
			t.Errorf("%s: %+v, want %+v", name, got, want)
		}
	}
	if newEvdevPad(&kernelPad{keys: []int{0x110}, axes: axes{0: low, 1: low}}) != nil {
		t.Error("a touchpad is taken for a gamepad")
	}
}

func TestAPadRumblesAndLetsGoOfItsButtonsWhenUnplugged(t *testing.T) {
	device := &kernelPad{keys: []int{0x130}, held: []int{0x130}, axes: map[uintptr][3]int32{0: {1, -1, 1}, 1: {0, -1, 1}}}
	var pads Gamepads
	pads.Attach(newEvdevPad(device))
	want := []Event{{Kind: EventPadChanged, X: 1}, {Kind: EventKeyDown, Key: PadA}, {Kind: EventPadStick, Key: PadLeftThumb, X: 1}}
	if got := pads.Poll(nil, 0, false); !slices.Equal(got, want) || pads.InUse() != "Test pad" {
		t.Errorf("%q plugged in: %+v", pads.InUse(), got)
	}
	if allocs := testing.AllocsPerRun(10, func() { pads.Poll(nil, 0, false) }); allocs > 0 {
		t.Errorf("%g allocations in a poll", allocs)
	}

	pads.Rumble(1, 0, 1)
	pads.Rumble(0.5, 0, 0.001) // too soon
	const kindAndID, length, strengths = "\x50\x00\xff\xff", "\xc8\x00", "\xff\xff\x00\x00"
	if e := string(device.effect); e[:4] != kindAndID || e[10:12] != length || e[16:20] != strengths {
		t.Errorf("the effect is % x", e)
	}
	if !slices.Equal(device.played, []inputEvent{{kind: 0x15, code: 7, value: 1}}) {
		t.Errorf("played %+v", device.played)
	}

	device.unplugged = true
	want = []Event{{Kind: EventPadChanged}, {Kind: EventKeyUp, Key: PadA}, {Kind: EventPadStick, Key: PadLeftThumb}}
	if got := pads.Poll(nil, 0, false); !slices.Equal(got, want) || len(pads.Names()) != 0 {
		t.Errorf("unplugged: %+v", got)
	}
}
