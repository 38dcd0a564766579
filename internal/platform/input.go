//go:build !js

package platform

import (
	"math"
	"runtime"
	"sync/atomic"
	"time"

	gc "github.com/gogpu/gpucontext"
)

// input is what the main thread remembers in order to translate gogpu's events.
type input struct {
	captured  atomic.Bool // read by the goroutines that get raw motion
	unfocused bool
	inside    bool // the free pointer is over the picture

	// X11 repeats a held key by releasing it and pressing it again at once,
	// which would interrupt +attack. So where there is a repeater, a key that has
	// been down long enough to repeat has its release held back for a moment.
	repeater              repeater
	lastPressed, released Key
	pressedAt, releasedAt time.Time
}

// A repeater knows a repeat from a quick second press, which look alike when they are read late.
type repeater interface {
	// takeRepeat reports whether there has been a repeat that it has not yet reported.
	takeRepeat() bool
	forgetRepeats()
}

const (
	shortestRepeatDelay = 120 * time.Millisecond
	releaseGrace        = 2 * time.Millisecond
	scrollPixelsToNotch = 10 // the least that a Wayland compositor sends for one
)

func (n *nativeWindow) listen() {
	events := n.app.EventSource()
	events.OnKeyPress(func(key gc.Key, _ gc.Modifiers) { n.keyPressed(n.placeOf(key)) })
	events.OnKeyRelease(func(key gc.Key, _ gc.Modifiers) { n.keyReleased(n.placeOf(key)) })
	events.OnTextInput(func(text string) {
		for _, char := range text {
			n.window.queue.add(Event{Kind: EventChar, Char: char})
		}
	})
	events.OnFocus(n.focusChanged)
	events.(gc.PointerEventSource).OnPointer(n.pointerEvent)
	events.(gc.ScrollEventSource).OnScrollEvent(n.scrolled)
}

func (n *nativeWindow) placeOf(key gc.Key) Key {
	if n.desktop == nil { // the window has only just been shown
		return translateKey(key)
	}
	return n.desktop.place(translateKey(key))
}

func (n *nativeWindow) keyPressed(key Key) {
	in := &n.input
	switch {
	case in.repeater == nil:
	case key == in.released && in.repeater.takeRepeat():
		in.released = KeyNone
	default:
		n.confirmRelease()
		// If a press is read late, its repeats pass for quick taps. They would for ever if each restarted the delay.
		if key != in.lastPressed || !in.repeater.takeRepeat() {
			in.lastPressed, in.pressedAt = key, time.Now()
		}
		in.repeater.forgetRepeats()
	}
	n.window.queue.add(Event{Kind: EventKeyDown, Key: key})
}

func (n *nativeWindow) keyReleased(key Key) {
	in := &n.input
	n.confirmRelease()
	in.released, in.releasedAt = key, time.Now()
	if in.repeater == nil || in.releasedAt.Sub(in.pressedAt) < shortestRepeatDelay && key == in.lastPressed {
		n.confirmRelease()
	} else {
		time.AfterFunc(releaseGrace, n.wake)
	}
}

func (n *nativeWindow) confirmRelease() {
	n.window.queue.add(Event{Kind: EventKeyUp, Key: n.input.released})
	n.input.released = KeyNone
}

func (n *nativeWindow) settleInput() {
	if time.Since(n.input.releasedAt) >= releaseGrace {
		n.confirmRelease()
	}
	n.desktop.settle()
}

func (n *nativeWindow) focusChanged(focused bool) {
	if n.input.unfocused == !focused {
		return
	}
	n.confirmRelease()
	n.input.unfocused = !focused
	if focused {
		n.window.queue.add(Event{Kind: EventFocusGained})
	} else {
		n.window.queue.add(Event{Kind: EventFocusLost})
	}
}

func (n *nativeWindow) pointerEvent(e gc.PointerEvent) {
	captured := n.input.captured.Load()
	if e.Type == gc.PointerMove && captured {
		n.desktop.moved(e)
	}
	scale := max(n.window.Scale(), 1)
	x, y := e.X*scale, e.Y*scale
	width, height := n.window.Size()
	n.input.inside = e.Type != gc.PointerLeave && x >= 0 && y >= 0 && x < float64(width) && y < float64(height)
	if !captured && e.Type != gc.PointerLeave {
		n.window.queue.add(Event{Kind: EventPointer, X: float32(x), Y: float32(y)})
	}
	switch e.Type {
	case gc.PointerDown:
		n.window.queue.add(Event{Kind: EventKeyDown, Key: mouseButtons[e.Button]})
	case gc.PointerUp:
		n.window.queue.add(Event{Kind: EventKeyUp, Key: mouseButtons[e.Button]})
	}
}

// addMotion may be called from any goroutine.
func (n *nativeWindow) addMotion(x, y float64) {
	if n.input.captured.Load() && (x != 0 || y != 0) {
		n.window.queue.add(Event{Kind: EventMouseMotion, X: float32(x), Y: float32(y)})
	}
}

func (n *nativeWindow) scrolled(e gc.ScrollEvent) {
	switch {
	case e.DeltaY == 0 || e.IsMomentum:
	case e.DeltaMode == gc.ScrollDeltaPixel:
		n.window.queue.scroll(min(max(e.DeltaY/scrollPixelsToNotch, -1), 1))
	case runtime.GOOS == "darwin": // which sends more or less for a notch, by the wheel's speed
		n.window.queue.scroll(math.Copysign(1, e.DeltaY))
	default:
		n.window.queue.scroll(e.DeltaY)
	}
}

var mouseButtons = map[gc.Button]Key{
	gc.ButtonLeft: Mouse1, gc.ButtonRight: Mouse2, gc.ButtonMiddle: Mouse3, gc.ButtonX1: Mouse4, gc.ButtonX2: Mouse5,
}

// On Linux and Windows gogpu takes the keypad's Enter for the other one, and drops
// Print Screen. On Linux, keyCodes puts that right.
func translateKey(key gc.Key) Key {
	switch {
	case key >= gc.KeyA && key <= gc.KeyZ:
		return 'a' + Key(key-gc.KeyA)
	case key >= gc.Key0 && key <= gc.Key9:
		return '0' + Key(key-gc.Key0)
	case key >= gc.KeyF1 && key <= gc.KeyF12:
		return KeyF1 + Key(key-gc.KeyF1)
	}
	return otherKeys[key]
}

var otherKeys = map[gc.Key]Key{
	gc.KeyEscape: KeyEscape, gc.KeyTab: KeyTab, gc.KeyBackspace: KeyBackspace, gc.KeyEnter: KeyEnter, gc.KeySpace: KeySpace,
	gc.KeyInsert: KeyInsert, gc.KeyDelete: KeyDelete, gc.KeyHome: KeyHome, gc.KeyEnd: KeyEnd,
	gc.KeyPageUp: KeyPageUp, gc.KeyPageDown: KeyPageDown,
	gc.KeyLeft: KeyLeft, gc.KeyRight: KeyRight, gc.KeyUp: KeyUp, gc.KeyDown: KeyDown,

	gc.KeyLeftShift: KeyShift, gc.KeyRightShift: KeyShift, gc.KeyLeftControl: KeyCtrl, gc.KeyRightControl: KeyCtrl,
	gc.KeyLeftAlt: KeyAlt, gc.KeyRightAlt: KeyAlt, gc.KeyLeftSuper: KeyCommand, gc.KeyRightSuper: KeyCommand,

	gc.KeyMinus: '-', gc.KeyEqual: '=', gc.KeyLeftBracket: '[', gc.KeyRightBracket: ']', gc.KeyBackslash: '\\',
	gc.KeySemicolon: ';', gc.KeyApostrophe: '\'', gc.KeyGrave: '`', gc.KeyComma: ',', gc.KeyPeriod: '.', gc.KeySlash: '/',
	gc.KeyIntlBackslash: '\\',

	gc.KeyNumpad0: KeypadInsert, gc.KeyNumpad1: KeypadEnd, gc.KeyNumpad2: KeypadDown, gc.KeyNumpad3: KeypadPageDown,
	gc.KeyNumpad4: KeypadLeft, gc.KeyNumpad5: Keypad5, gc.KeyNumpad6: KeypadRight,
	gc.KeyNumpad7: KeypadHome, gc.KeyNumpad8: KeypadUp, gc.KeyNumpad9: KeypadPageUp,
	gc.KeyNumpadDecimal: KeypadDelete, gc.KeyNumpadDivide: KeypadSlash, gc.KeyNumpadMultiply: KeypadStar,
	gc.KeyNumpadSubtract: KeypadMinus, gc.KeyNumpadAdd: KeypadPlus, gc.KeyNumpadEnter: KeypadEnter,

	gc.KeyCapsLock: KeyCapsLock, gc.KeyScrollLock: KeyScrollLock, gc.KeyNumLock: KeypadNumLock,
	gc.KeyPrintScreen: KeyPrintScreen, gc.KeyPause: KeyPause,
}
