package platform

import (
	"reflect"
	"unsafe"
)

// keyCodes makes up for gogpu, which takes the keypad's Enter for the other one and
// drops Print Screen. Each desktop shows it the codes of the keys that gogpu is given.
type keyCodes struct {
	queue *queue
	// enters says which key each Enter is that gogpu has yet to report. Waiting for
	// that report keeps an Enter in its place after the text that it ends.
	enters chan Key
	enter  Key // the last that was taken
}

func newKeyCodes(q *queue) *keyCodes {
	return &keyCodes{queue: q, enters: make(chan Key, maxQueued), enter: KeyEnter}
}

// saw takes a code of <linux/input-event-codes.h>, from any goroutine.
func (k *keyCodes) saw(code uint32, down bool) {
	const enter, keypadEnter, sysRq = 28, 96, 99
	switch {
	case code == sysRq && down:
		k.queue.add(Event{Kind: EventKeyDown, Key: KeyPrintScreen})
	case code == sysRq:
		k.queue.add(Event{Kind: EventKeyUp, Key: KeyPrintScreen})
	case code == enter:
		k.expect(KeyEnter)
	case code == keypadEnter:
		k.expect(KeypadEnter)
	}
}

func (k *keyCodes) expect(key Key) {
	select {
	case k.enters <- key:
	default:
	}
}

// whichEnter is asked for each press and release of Enter that gogpu reports.
func (k *keyCodes) whichEnter() Key {
	select {
	case k.enter = <-k.enters:
	default: // the last one is repeating
	}
	return k.enter
}

// watchWayland steps in front of gogpu's own handler, which it does not export.
func (k *keyCodes) watchWayland(n *nativeWindow) {
	handler := unexported(reflect.ValueOf(n.manager), "libwl", "inputCallbacks", "OnKeyboardKey").Addr().Interface().(*func(serial, time, code, state uint32))
	theirs := *handler
	*handler = func(serial, time, code, state uint32) {
		const pressed = 1
		k.saw(code, state == pressed)
		theirs(serial, time, code, state)
	}
}

// An xKeyReader gets a copy of a window's key events, which X gives to every client that asks.
type xKeyReader struct {
	x                        *xlib
	sync, pending, nextEvent *cFunction
	held                     [256]bool // by code: the last key pressed may be a modifier, while an earlier one repeats
	repeats                  int
	event                    struct { // an XKeyEvent, with room for any XEvent
		kind int32
		_    [7]uintptr
		_    [5]int32
		code uint32
		_    [13]uintptr
	}
}

func newXKeyReader(x *xlib, window uintptr) *xKeyReader {
	const pressesAndReleases, focusChanges = 1 | 2, 1 << 21
	x.function("XSelectInput", 3).call(x.display, window, pressesAndReleases|focusChanges)
	x.function("XkbSetDetectableAutoRepeat", 3).call(x.display, 1, 0) // a held key is not released between its repeats
	return &xKeyReader{x: x, sync: x.function("XSync", 2), pending: x.function("XPending", 1), nextEvent: x.function("XNextEvent", 2)}
}

// read passes on all that the server has sent so far. It waits, as our copy may come later than gogpu's.
func (r *xKeyReader) read(to *keyCodes) {
	const press, release, focusOut, firstCode = 2, 3, 10, 8
	r.sync.quickCall(r.x.display, 0)
	for e := &r.event; int32(r.pending.quickCall(r.x.display)) > 0; {
		if r.nextEvent.quickCall(r.x.display, uintptr(unsafe.Pointer(e))); e.kind == focusOut {
			clear(r.held[:]) // another window will get their releases
		}
		if e.kind != press && e.kind != release {
			continue
		}
		if e.kind == press && r.held[uint8(e.code)] {
			r.repeats++
		}
		r.held[uint8(e.code)] = e.kind == press
		to.saw(e.code-firstCode, e.kind == press)
	}
}
