package platform

import (
	"math"
	"strconv"
	"syscall"
	"unsafe"

	"golang.org/x/sys/windows"
)

// The layouts of <xinput.h>.
type (
	xinputState struct {
		_        uint32
		buttons  uint16
		triggers [2]uint8
		sticks   [2][2]int16
	}
	xinputVibration struct{ heavy, light uint16 }
)

// xinputButtons is the key for each bit of XINPUT_GAMEPAD's wButtons.
var xinputButtons = [16]Key{
	PadUp, PadDown, PadLeft, PadRight, PadStart, PadBack, PadLeftThumb, PadRightThumb,
	PadLeftShoulder, PadRightShoulder, KeyNone, KeyNone, PadA, PadB, PadX, PadY,
}

// An xinputPad is one of XInput's four slots.
type xinputPad struct {
	slot, get, set uintptr
	claims         *padClaims
	state          xinputState
	vibration      xinputVibration
}

func newPadScanner() func(found func(Pad)) {
	const slots = 4
	library := windows.NewLazySystemDLL("xinput1_4.dll") // part of Windows since version 8
	get, set := library.NewProc("XInputGetState"), library.NewProc("XInputSetState")
	if get.Find() != nil || set.Find() != nil {
		return nil
	}
	claims := new(padClaims)
	return func(found func(Pad)) {
		for slot := range uintptr(slots) {
			pad := &xinputPad{slot: slot, get: get.Addr(), set: set.Addr(), claims: claims}
			if _, ok := pad.Read(); ok && claims.claim(pad.Name()) {
				found(pad)
			}
		}
	}
}

func (p *xinputPad) Name() string { return "XInput controller " + strconv.Itoa(int(p.slot)+1) }

func (p *xinputPad) Read() (s PadState, ok bool) {
	if failure, _, _ := syscall.SyscallN(p.get, p.slot, uintptr(unsafe.Pointer(&p.state))); uint32(failure) != 0 {
		return s, false
	}
	for bit, key := range xinputButtons {
		s.Hold(key, key != KeyNone && p.state.buttons>>bit&1 != 0)
	}
	for side, stick := range p.state.sticks {
		s.Sticks[side] = [2]float32{float32(stick[0]) / -math.MinInt16, float32(stick[1]) / math.MinInt16} // its y is up
		s.Triggers[side] = float32(p.state.triggers[side]) / math.MaxUint8
	}
	return s, true
}

func (p *xinputPad) Rumble(heavy, light float32) {
	p.vibration = xinputVibration{uint16(heavy * math.MaxUint16), uint16(light * math.MaxUint16)}
	_, _, _ = syscall.SyscallN(p.set, p.slot, uintptr(unsafe.Pointer(&p.vibration))) // Read notices a pad that has gone
}

func (p *xinputPad) Close() { p.claims.release(p.Name()) }
