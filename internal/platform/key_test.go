package platform

import (
	"strings"
	"testing"
)

// The numbers are counted by hand from keycode_t in Ironwail's keys.h.
func TestKeyNamesInAnyCaseGiveIronwailsNumbers(t *testing.T) {
	for name, want := range map[string]Key{
		"w": 119, "W": 119, "1": 49, ";": 59, "Semicolon": 59, "tilde": 126, "`": 96, "\\": 92, "space": 32,
		"uparrow": 128, "Shift": 134, "f1": 135, "F12": 146, "end": 152, "NUMLOCK": 153, "kp_del": 169,
		"PRINTSCREEN": 173, "mouse1": 200, "MWheelDown": 206, "LTHUMB": 209, "touchpad": 228,
		"lthumb_alt": 229, "TOUCHPAD_ALT": 248, "pause": 249,
	} {
		if got, ok := ParseKey(name); !ok || got != want {
			t.Errorf("ParseKey(%q) = %d, %v; want %d", name, got, ok, want)
		}
	}
	for _, name := range []string{"", "MOUSE9", "ww", "é"} {
		if key, ok := ParseKey(name); ok {
			t.Errorf("ParseKey(%q) = %d; want no key", name, key)
		}
	}
}

func TestEveryKeyNameReadsBackAsItsKey(t *testing.T) {
	for k := range NumKeys {
		name := Key(k).String()
		if name == "" || k >= 'A' && k <= 'Z' {
			continue
		}
		if got, _ := ParseKey(strings.ToLower(name)); got != Key(k) {
			t.Errorf("key %d is named %q, which reads back as %d", k, name, got)
		}
	}
}
