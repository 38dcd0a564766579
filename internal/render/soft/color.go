package soft

import (
	"math"

	"github.com/temblor-engine/temblor/internal/geom"
	"github.com/temblor-engine/temblor/internal/render/soft/lanes"
	"github.com/temblor-engine/temblor/internal/render/stream"
)

// pack returns an opaque colour from channels that run to 255.
func pack(c geom.Vec3) uint32 {
	channel := func(v float32) uint32 { return uint32(ceilWithin(v-0.5, 0, 255)) }
	return channel(c[0]) | channel(c[1])<<8 | channel(c[2])<<16 | lanes.Opaque
}

func packColor(c stream.Color) uint32 {
	return uint32(c[0]) | uint32(c[1])<<8 | uint32(c[2])<<16 | uint32(c[3])<<24
}

// share returns an opacity in 256ths.
func share(opacity float32) uint32 { return uint32(ceilWithin(opacity*256-0.5, 0, 256)) }

// tintOf returns what lays a colour over pixels, and then adds a pattern to their levels.
func tintOf(color geom.Vec3, opacity float32, pattern [4]float32) (t lanes.Tint) {
	const one = 128
	taken := ceilWithin(opacity*one-0.5, 0, one)
	t.Keep = int16(one - taken)
	for lane := range lanes.Width {
		add := func(channel int) int16 {
			return int16(ceilWithin(color[channel]*255*float32(taken)+(pattern[lane%4]+0.5)*one, math.MinInt16, math.MaxInt16))
		}
		t.RedBlue[lane], t.GreenAlpha[lane] = [2]int16{add(0), add(2)}, [2]int16{add(1)}
	}
	return t
}
