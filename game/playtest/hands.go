package playtest

import (
	"math"

	"github.com/temblor-engine/temblor/internal/geom"
	"github.com/temblor-engine/temblor/internal/host"
	"github.com/temblor-engine/temblor/internal/platform"
)

// hands works the default keys, and the mouse.
type hands struct {
	host *host.Host
	held [platform.NumKeys]bool
}

func (h *hands) hold(key platform.Key, down bool) {
	if h.held[key] == down {
		return
	}
	kind := platform.EventKeyUp
	if h.held[key] = down; down {
		kind = platform.EventKeyDown
	}
	h.host.Inject(platform.Event{Kind: kind, Key: key})
}

func (h *hands) tap(key platform.Key) { h.hold(key, true); h.hold(key, false) }

func degrees(y, x float32) float32 {
	return float32(math.Atan2(float64(y), float64(x)) * 180 / math.Pi)
}

func level(v geom.Vec3) geom.Vec3 { return geom.Vec3{v[0], v[1]} }

// turn returns the shorter way from one angle to another.
func turn(from, to float32) float32 { return float32(math.Remainder(float64(to-from), 360)) }

// look eases the view towards a direction, and returns how many degrees from it the view was.
func (h *hands) look(toward geom.Vec3, eagerness float32) float32 {
	const degreesPerCount, fastest = 0.066, 7
	view := h.host.Client().Controls.Angles
	yaw, pitch := turn(view[geom.Yaw], degrees(toward[1], toward[0])), turn(view[geom.Pitch], -degrees(toward[2], level(toward).Length()))
	counts := func(angle float32) float32 {
		return float32(math.Round(float64(geom.Clamp(angle*eagerness, -fastest, fastest) / degreesPerCount)))
	}
	if x, y := counts(-yaw), counts(pitch); x != 0 || y != 0 {
		h.host.Inject(platform.Event{Kind: platform.EventMouseMotion, X: x, Y: y})
	}
	return max(yaw, -yaw, pitch, -pitch)
}

// walk holds the keys that lead most nearly in a direction, wherever the view is. With no direction it stands.
func (h *hands) walk(toward geom.Vec3) {
	var left, ahead float64
	if level(toward).Length() > 0 {
		left, ahead = math.Sincos(float64(turn(h.host.Client().Controls.Angles[geom.Yaw], degrees(toward[1], toward[0]))) * math.Pi / 180)
	}
	h.hold('w', ahead > 0.45)
	h.hold('s', ahead < -0.45)
	h.hold('a', left > 0.45)
	h.hold('d', left < -0.45)
}
