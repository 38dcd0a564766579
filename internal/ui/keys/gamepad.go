package keys

import "github.com/temblor-engine/temblor/internal/platform"

const modifier = "+altmodifier"

// IsModifier reports whether a key is the gamepad's button that gives the others a second meaning.
func (b *Binds) IsModifier(key platform.Key) bool {
	return key.IsGamepad() && b.Command(key) == modifier
}

// Modified returns the key that a press counts as now.
func (b *Binds) Modified(key platform.Key) platform.Key {
	if b.shifted && key >= platform.PadLeftThumb && key <= platform.PadTouchpad && !b.IsModifier(key) {
		return key + platform.PadAlt
	}
	return key
}

// ProvideForGamepad binds a gamepad's buttons if none is bound, as in a config that has never met one.
func (b *Binds) ProvideForGamepad() {
	for key := range b.all {
		if key.IsGamepad() && b.own(key) != "" {
			return
		}
	}
	for key, text := range map[platform.Key]string{
		platform.PadRightTrigger: "+attack", platform.PadLeftTrigger: "+jump", platform.PadA: "+jump", platform.PadB: "+movedown",
		platform.PadRightShoulder: "impulse 10", platform.PadLeftShoulder: "impulse 12",
		platform.PadLeftThumb: "+speed", platform.PadRightThumb: "togglezoom", platform.PadX: "centerview", platform.PadY: "impulse 1",
		platform.PadUp: "impulse 7", platform.PadRight: "impulse 5", platform.PadDown: "impulse 3", platform.PadLeft: "impulse 8",
	} {
		b.Set(key, text)
	}
}
