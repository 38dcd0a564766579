package platform

import (
	"strconv"
	"strings"
	"syscall/js"
	"unicode/utf8"
)

// keysByCode maps KeyboardEvent.code, which names a key by its place on a US keyboard.
func keysByCode() map[string]Key {
	keys := map[string]Key{
		"Tab": KeyTab, "Enter": KeyEnter, "Escape": KeyEscape, "Space": KeySpace, "Backspace": KeyBackspace,
		"Backquote": '`', "Minus": '-', "Equal": '=', "BracketLeft": '[', "BracketRight": ']', "Backslash": '\\', "IntlBackslash": '\\',
		"Semicolon": ';', "Quote": '\'', "Comma": ',', "Period": '.', "Slash": '/',
		"ArrowUp": KeyUp, "ArrowDown": KeyDown, "ArrowLeft": KeyLeft, "ArrowRight": KeyRight,
		"Insert": KeyInsert, "Delete": KeyDelete, "PageDown": KeyPageDown, "PageUp": KeyPageUp, "Home": KeyHome, "End": KeyEnd,
		"NumLock": KeypadNumLock, "NumpadDivide": KeypadSlash, "NumpadMultiply": KeypadStar, "NumpadSubtract": KeypadMinus,
		"NumpadAdd": KeypadPlus, "NumpadEnter": KeypadEnter, "NumpadDecimal": KeypadDelete,
		"CapsLock": KeyCapsLock, "ScrollLock": KeyScrollLock, "PrintScreen": KeyPrintScreen, "Pause": KeyPause,
	}
	for name, key := range map[string]Key{"Alt": KeyAlt, "Control": KeyCtrl, "Shift": KeyShift, "Meta": KeyCommand} {
		keys[name+"Left"], keys[name+"Right"] = key, key
	}
	for letter := 'a'; letter <= 'z'; letter++ {
		keys["Key"+strings.ToUpper(string(letter))] = Key(letter)
	}
	for digit, keypad := range []Key{KeypadInsert, KeypadEnd, KeypadDown, KeypadPageDown, KeypadLeft, Keypad5, KeypadRight, KeypadHome, KeypadUp, KeypadPageUp} {
		keys["Digit"+strconv.Itoa(digit)], keys["Numpad"+strconv.Itoa(digit)] = '0'+Key(digit), keypad
	}
	for f := range 12 {
		keys["F"+strconv.Itoa(f+1)] = KeyF1 + Key(f)
	}
	return keys
}

func (n *nativeWindow) listen() {
	q, keys := &n.window.queue, keysByCode()
	n.on(n.screen, "keydown", func(e js.Value) { n.keyDown(e, keys[e.Get("code").String()]) })
	n.on(n.screen, "keyup", func(e js.Value) { q.add(Event{Kind: EventKeyUp, Key: keys[e.Get("code").String()]}) })
	n.on(n.doc, "paste", func(e js.Value) { n.pasted = e.Get("clipboardData").Call("getData", "text").String() })
	n.on(n.screen, "focus", func(js.Value) { q.add(Event{Kind: EventFocusGained}) })
	n.on(n.screen, "blur", func(js.Value) { q.add(Event{Kind: EventFocusLost}) })

	n.on(n.screen, "mousedown", n.mouseDown)
	n.on(n.doc, "mouseup", func(e js.Value) {
		if q.add(Event{Kind: EventKeyUp, Key: mouseButton(e)}); n.locked() {
			e.Call("preventDefault") // the side buttons would leave the page
		}
	})
	n.on(n.screen, "mousemove", n.mouseMoved)
	n.on(n.screen, "contextmenu", func(e js.Value) { e.Call("preventDefault") })
	n.on(n.screen, "wheel", func(e js.Value) {
		if n.doc.Get("activeElement").Equal(n.screen) {
			const pixelsPerNotch, linesPerNotch = 100, 3
			e.Call("preventDefault")
			q.scroll(e.Get("deltaY").Float() / [...]float64{pixelsPerNotch, linesPerNotch, 1}[e.Get("deltaMode").Int()])
		}
	})
	n.on(n.doc, "pointerlockchange", func(js.Value) {
		// The browser has kept Escape for itself. Beside the walkthrough it only frees the mouse, and the game goes on.
		if !n.locked() && n.applied.mouse == MouseCaptured && !n.screen.Get("dataset").Get("watched").Truthy() {
			q.add(Event{Kind: EventKeyDown, Key: KeyEscape})
			q.add(Event{Kind: EventKeyUp, Key: KeyEscape})
		}
	})
	n.on(js.Global(), "beforeunload", func(e js.Value) {
		if n.locked() { // Ctrl fires and W walks, and together they close the tab
			e.Call("preventDefault")
		}
	})
}

func (n *nativeWindow) keyDown(e js.Value, key Key) {
	shortcut := (e.Get("ctrlKey").Bool() || e.Get("metaKey").Bool()) && !e.Call("getModifierState", "AltGraph").Bool()
	if key == KeyF11 || key == KeyTab && e.Get("shiftKey").Bool() && !n.locked() {
		return // the browser's own full screen, and the keyboard's way out of the game
	}
	if !shortcut || n.locked() || !strings.ContainsRune("vrl", rune(key)) {
		e.Call("preventDefault")
	}
	n.window.queue.add(Event{Kind: EventKeyDown, Key: key})
	if text := e.Get("key").String(); utf8.RuneCountInString(text) == 1 && !shortcut {
		n.window.queue.add(Event{Kind: EventChar, Char: []rune(text)[0]})
	}
}

func mouseButton(e js.Value) Key {
	if keys, button := [...]Key{Mouse1, Mouse3, Mouse2, Mouse4, Mouse5}, e.Get("button").Int(); button >= 0 && button < len(keys) {
		return keys[button]
	}
	return KeyNone
}

func (n *nativeWindow) mouseDown(e js.Value) {
	e.Call("preventDefault")
	n.screen.Call("focus")
	if n.applied.mouse == MouseCaptured && !n.locked() { // this click takes the mouse, and fires nothing
		n.request(n.screen, "requestPointerLock")
		return
	}
	n.mouseMoved(e) // a tap comes with no movement before it
	n.window.queue.add(Event{Kind: EventKeyDown, Key: mouseButton(e)})
}

func (n *nativeWindow) mouseMoved(e js.Value) {
	if n.locked() {
		n.window.queue.add(Event{Kind: EventMouseMotion, X: float32(e.Get("movementX").Float()), Y: float32(e.Get("movementY").Float())})
	} else if scale := n.window.Scale(); n.applied.mouse != MouseCaptured {
		n.window.queue.add(Event{Kind: EventPointer, X: float32(e.Get("offsetX").Float() * scale), Y: float32(e.Get("offsetY").Float() * scale)})
	}
}
