package delta

import (
	"math"

	"github.com/temblor-engine/temblor/internal/geom"
	"github.com/temblor-engine/temblor/internal/protocol"
)

// Entity is an ordinary update, and what a predicting client needs to bump into it.
type Entity struct {
	protocol.Update
	Shape Shape
}

// Shape is what an entity blocks a player with.
type Shape int32

// The shapes that are not boxes.
const (
	Intangible Shape = iota
	Brush            // its model
)

// BoxShape returns the shape of a box that is square from above, to the nearest unit.
func BoxShape(b geom.Box) Shape {
	unit := func(v float32) Shape { return Shape(geom.Clamp(v+0.5, 0, 511)) }
	return 2 | unit(b.Max[0])<<2 | unit(-b.Min[2])<<11 | unit(b.Max[2])<<20
}

// Box returns the box of a shape that is one.
func (s Shape) Box() geom.Box {
	side, down, up := float32(s>>2&511), float32(s>>11&511), float32(s>>20&511)
	return geom.Box{Min: geom.Vec3{-side, -side, -down}, Max: geom.Vec3{side, side, up}}
}

const (
	entityX = iota
	entityY
	entityZ
	entityYaw
	entityFrame
	entityPitch
	entityRoll
	entityEffects
	entityThinkEnds
	entityModel
	entityKind // whether it steps, and has an interval
	entityShape
	entityColormap
	entitySkin
	entityAlpha
	entityScale
	entityFields
)

type entityRecord [entityFields]int32

// precision is that of the dialect, so that nothing is sent which the expanded message would lose.
type precision struct {
	layout                 layout
	perUnit, perDegree     float64
	coordShift, angleShift uint // what cuts a value down to its bytes
}

func precisionOf(d protocol.Dialect) precision {
	coord, angle := uint8(2), uint8(1)
	p := precision{perUnit: 8, perDegree: 256.0 / 360, coordShift: 16, angleShift: 24}
	if d.Flags != 0 {
		coord, angle = 0, 2
		p = precision{perUnit: 16, perDegree: 65536.0 / 360, angleShift: 16}
	}
	p.layout = layout{coord, coord, coord, angle, 0, angle, angle, 1, 1, 0, 1, 0, 1, 1, 1, 1}
	return p
}

func quantize(v float32, steps float64, shift uint) int32 {
	x := float64(float64(v) * steps)
	return geom.ToInt(x+math.Copysign(0.5, x)) << shift >> shift
}

var angleFields = [3]int{entityPitch, entityYaw, entityRoll}

// thinkClock is the time in the units of a ThinkInterval. Sending when the interval ends saves sending its countdown.
func thinkClock(time float32) uint8 { return uint8(geom.ToInt(time * 255)) }

func (p *precision) pack(e *Entity, time float32) entityRecord {
	r := entityRecord{
		entityFrame: int32(e.Frame), entityModel: int32(e.Model), entityEffects: int32(int8(e.Effects)),
		entityKind: boolToInt(e.Step) | boolToInt(e.HasInterval)<<1, entityShape: int32(e.Shape),
		entityColormap: int32(int8(e.Colormap)), entitySkin: int32(int8(e.Skin)),
		entityAlpha: int32(int8(e.Alpha)), entityScale: int32(int8(e.Scale - protocol.ScaleOne)),
	}
	for axis, field := range angleFields {
		r[entityX+axis], r[field] = quantize(e.Origin[axis], p.perUnit, p.coordShift), quantize(e.Angles[axis], p.perDegree, p.angleShift)
	}
	if e.HasInterval {
		r[entityThinkEnds] = int32(int8(thinkClock(time) + e.ThinkInterval))
	}
	return r
}

func (p *precision) unpack(number int, r *entityRecord, time float32) Entity {
	e := Entity{Shape: Shape(r[entityShape]), Update: protocol.Update{
		Entity: number, Step: r[entityKind]&1 != 0, HasInterval: r[entityKind]&2 != 0,
		EntityState: protocol.EntityState{
			Model: uint16(r[entityModel]), Frame: uint16(r[entityFrame]), Effects: uint8(r[entityEffects]),
			Colormap: uint8(r[entityColormap]), Skin: uint8(r[entitySkin]),
			Alpha: protocol.Alpha(r[entityAlpha]), Scale: protocol.Scale(r[entityScale]) + protocol.ScaleOne,
		},
	}}
	for axis, field := range angleFields {
		e.Origin[axis], e.Angles[axis] = float32(float64(r[entityX+axis])/p.perUnit), float32(float64(r[field])/p.perDegree)
	}
	if e.HasInterval {
		e.ThinkInterval = uint8(r[entityThinkEnds]) - thinkClock(time)
	}
	return e
}
