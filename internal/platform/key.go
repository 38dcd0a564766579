package platform

import "strings"

// Key is anything that can be bound: a key, a mouse or gamepad button, or a
// notch of the wheel. A key that prints is its unshifted ASCII character on a
// US keyboard, whatever the player's layout, so that WASD stays in one place.
// The numbers are Ironwail's.
type Key uint8

// NumKeys is the length of a table indexed by Key.
const NumKeys = 256

// Keys that have a place in ASCII.
const (
	KeyNone      Key = 0
	KeyTab       Key = '\t'
	KeyEnter     Key = '\r'
	KeyEscape    Key = 27
	KeySpace     Key = ' '
	KeyBackspace Key = 127
)

// The rest of the keyboard. Left and right modifiers are the same key.
const (
	KeyUp Key = 128 + iota
	KeyDown
	KeyLeft
	KeyRight
	KeyAlt
	KeyCtrl
	KeyShift
	KeyF1
	KeyF2
	KeyF3
	KeyF4
	KeyF5
	KeyF6
	KeyF7
	KeyF8
	KeyF9
	KeyF10
	KeyF11
	KeyF12
	KeyInsert
	KeyDelete
	KeyPageDown
	KeyPageUp
	KeyHome
	KeyEnd
	KeypadNumLock
	KeypadSlash
	KeypadStar
	KeypadMinus
	KeypadHome
	KeypadUp
	KeypadPageUp
	KeypadPlus
	KeypadLeft
	Keypad5
	KeypadRight
	KeypadEnd
	KeypadDown
	KeypadPageDown
	KeypadEnter
	KeypadInsert
	KeypadDelete
	KeyCommand
	KeyCapsLock
	KeyScrollLock
	KeyPrintScreen
)

// The mouse. A notch of the wheel is a press followed at once by a release.
const (
	Mouse1 Key = 200 + iota // left
	Mouse2                  // right
	Mouse3                  // middle
	Mouse4
	Mouse5
	WheelUp
	WheelDown
)

// Gamepad buttons. Those from PadLeftThumb to PadTouchpad have a second number,
// PadAlt higher, for when they are pressed together with the modifier button.
const (
	PadStart Key = WheelDown + 1 + iota
	PadBack
	PadLeftThumb
	PadRightThumb
	PadLeftShoulder
	PadRightShoulder
	PadUp
	PadDown
	PadLeft
	PadRight
	PadA
	PadB
	PadX
	PadY
	PadLeftTrigger
	PadRightTrigger
	PadMisc1
	PadPaddle1
	PadPaddle2
	PadPaddle3
	PadPaddle4
	PadTouchpad

	PadAlt = PadTouchpad - PadLeftThumb + 1
)

// KeyPause is the keyboard's Pause key.
const KeyPause = PadTouchpad + PadAlt + 1

// keyNames holds the name that a config uses for each key, or "".
var keyNames = func() [NumKeys]string {
	names := [NumKeys]string{
		KeyTab: "TAB", KeyEnter: "ENTER", KeyEscape: "ESCAPE", KeySpace: "SPACE", KeyBackspace: "BACKSPACE",
		KeyPause: "PAUSE",
	}
	for c := KeySpace + 1; c < KeyBackspace; c++ {
		names[c] = string(rune(c))
	}
	copy(names[KeyUp:], strings.Fields(`UPARROW DOWNARROW LEFTARROW RIGHTARROW ALT CTRL SHIFT
		F1 F2 F3 F4 F5 F6 F7 F8 F9 F10 F11 F12 INS DEL PGDN PGUP HOME END
		KP_NUMLOCK KP_SLASH KP_STAR KP_MINUS KP_HOME KP_UPARROW KP_PGUP KP_PLUS KP_LEFTARROW KP_5
		KP_RIGHTARROW KP_END KP_DOWNARROW KP_PGDN KP_ENTER KP_INS KP_DEL
		COMMAND CAPSLOCK SCROLLLOCK PRINTSCREEN`))
	copy(names[Mouse1:], strings.Fields(`MOUSE1 MOUSE2 MOUSE3 MOUSE4 MOUSE5 MWHEELUP MWHEELDOWN`))
	// Start and Back have no names: they always open the menu and the scores.
	copy(names[PadLeftThumb:], strings.Fields(`LTHUMB RTHUMB LSHOULDER RSHOULDER
		DPAD_UP DPAD_DOWN DPAD_LEFT DPAD_RIGHT ABUTTON BBUTTON XBUTTON YBUTTON LTRIGGER RTRIGGER
		MISC1 PADDLE1 PADDLE2 PADDLE3 PADDLE4 TOUCHPAD`))
	for k := PadLeftThumb; k <= PadTouchpad; k++ {
		names[k+PadAlt] = names[k] + "_ALT"
	}
	return names
}()

// ParseKey returns the key that a config calls name, in any letter case.
func ParseKey(name string) (key Key, ok bool) {
	// These three would end a command or close the console if typed as they are.
	switch strings.ToUpper(name) {
	case "SEMICOLON":
		return ';', true
	case "BACKQUOTE":
		return '`', true
	case "TILDE":
		return '~', true
	case "NUMLOCK":
		return KeypadNumLock, true
	case " ":
		return KeySpace, true
	}
	// From the top down, so that "W" finds the key 'w'.
	for k := NumKeys - 1; k > 0 && name != ""; k-- {
		if strings.EqualFold(keyNames[k], name) {
			return Key(k), true
		}
	}
	return KeyNone, false
}

// String returns the name to write in a config, or "" if the key has none.
func (k Key) String() string { return keyNames[k] }

// IsMouse reports whether k is a mouse button or the wheel.
func (k Key) IsMouse() bool { return k >= Mouse1 && k <= WheelDown }

// IsGamepad reports whether k is a gamepad button.
func (k Key) IsGamepad() bool { return k >= PadStart && k < KeyPause }
