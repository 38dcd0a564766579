package protocol

import "github.com/temblor-engine/temblor/internal/geom"

// Alpha is opacity in a byte: 0 is the default, and 1..255 is clear to opaque.
type Alpha uint8

// AlphaClear is an entity that cannot be seen.
const AlphaClear Alpha = 1

// EncodeAlpha converts an entity's alpha field, in which 0 means the default.
func EncodeAlpha(opacity float32) Alpha {
	if opacity == 0 {
		return 0
	}
	return Alpha(round(float64(geom.Clamp(float32(opacity*254)+1, 1, 255))))
}

// Opacity returns the alpha as 0..1.
func (a Alpha) Opacity() float32 {
	if a == 0 {
		return 1
	}
	return float32(a-1) / 254
}

// Scale is size in sixteenths.
type Scale uint8

// ScaleOne is an entity's natural size.
const ScaleOne Scale = 16

// EncodeScale converts an entity's scale field, in which 0 means the natural size.
func EncodeScale(factor float32) Scale {
	if factor == 0 {
		return ScaleOne
	}
	return Scale(geom.ToInt(factor * float32(ScaleOne)))
}

// Factor returns the scale as a multiplier.
func (s Scale) Factor() float32 { return float32(s) / float32(ScaleOne) }

// EntityState is what a client knows of an entity.
type EntityState struct {
	Origin, Angles          geom.Vec3
	Model, Frame            uint16
	Colormap, Skin, Effects uint8
	Alpha                   Alpha
	Scale                   Scale
}

// Update is an entity's state in one frame.
type Update struct {
	Entity int
	EntityState
	Step bool // it moves in steps, like a monster, which the client smooths
	// ThinkInterval, if HasInterval, is how long its present pose lasts, in 255ths of a second.
	HasInterval   bool
	ThinkInterval uint8
}

const (
	updateMore = 1 << iota
	updateOriginX
	_
	_
	updateYaw
	updateStep
	updateFrame
	_ // SvcUpdate
	updatePitch
	updateRoll
	updateModel
	updateColormap
	updateSkin
	updateEffects
	updateLongEntity
	_ // extend1
	updateAlpha
	updateFrame2
	updateModel2
	updateInterval
	updateScale
)

func angleBit(axis int) uint32 { return [3]uint32{updatePitch, updateYaw, updateRoll}[axis] }

// Update writes the command that says how an entity differs from its baseline.
func (w *Writer) Update(u *Update, base *EntityState) {
	bits := flag(u.Step, updateStep) | flag(u.Entity > 0xff, updateLongEntity) |
		flag(u.Model != base.Model, updateModel) | flag(u.Frame != base.Frame, updateFrame) |
		flag(u.Colormap != base.Colormap, updateColormap) | flag(u.Skin != base.Skin, updateSkin) |
		flag(u.Effects != base.Effects, updateEffects)
	for axis := range 3 {
		moved := float64(u.Origin[axis] - base.Origin[axis])
		bits |= flag(moved < -0.1 || moved > 0.1, updateOriginX<<axis) | flag(u.Angles[axis] != base.Angles[axis], angleBit(axis))
	}
	if w.Extended() {
		bits = withExtensions(bits | flag(u.Alpha != base.Alpha, updateAlpha) | flag(u.Scale != base.Scale, updateScale) |
			flag(bits&updateFrame != 0 && u.Frame > 0xff, updateFrame2) |
			flag(bits&updateModel != 0 && u.Model > 0xff, updateModel2) | flag(u.HasInterval, updateInterval))
	}
	bits |= flag(bits > 0xff, updateMore)

	w.index(bits&updateMore, int(bits)|int(SvcUpdate))
	w.extensions(bits)
	w.index(bits&updateLongEntity, u.Entity)
	w.byteIf(bits&updateModel, int(u.Model))
	w.byteIf(bits&updateFrame, int(u.Frame))
	w.byteIf(bits&updateColormap, int(u.Colormap))
	w.byteIf(bits&updateSkin, int(u.Skin))
	w.byteIf(bits&updateEffects, int(u.Effects))
	for axis := range 3 {
		if bits&(updateOriginX<<axis) != 0 {
			w.Coord(u.Origin[axis])
		}
		if bits&angleBit(axis) != 0 {
			w.Angle(u.Angles[axis])
		}
	}
	w.byteIf(bits&updateAlpha, int(u.Alpha))
	w.byteIf(bits&updateScale, int(u.Scale))
	w.byteIf(bits&updateFrame2, int(u.Frame>>8))
	w.byteIf(bits&updateModel2, int(u.Model>>8))
	w.byteIf(bits&updateInterval, int(u.ThinkInterval))
}

// UpdateHeader is the start of an update: enough to find the entity's baseline.
type UpdateHeader struct {
	Entity int
	bits   uint32
}

// UpdateHeader reads the start of an update whose opcode was op.
func (r *Reader) UpdateHeader(op Svc) UpdateHeader {
	bits := uint32(op) | uint32(r.byteOr(uint32(op)&updateMore, 0))<<8
	if r.Extended() {
		bits = r.extensions(bits)
	}
	return UpdateHeader{r.index(bits & updateLongEntity), bits}
}

// Update reads the rest of an update.
func (r *Reader) Update(h UpdateHeader, base *EntityState) Update {
	bits := h.bits
	u := Update{Entity: h.Entity, EntityState: *base, Step: bits&updateStep != 0, HasInterval: bits&updateInterval != 0}
	model, frame := r.byteOr(bits&updateModel, int(base.Model)), r.byteOr(bits&updateFrame, int(base.Frame))
	u.Colormap = uint8(r.byteOr(bits&updateColormap, int(base.Colormap)))
	u.Skin = uint8(r.byteOr(bits&updateSkin, int(base.Skin)))
	u.Effects = uint8(r.byteOr(bits&updateEffects, int(base.Effects)))
	for axis := range 3 {
		if bits&(updateOriginX<<axis) != 0 {
			u.Origin[axis] = r.Coord()
		}
		if bits&angleBit(axis) != 0 {
			u.Angles[axis] = r.Angle()
		}
	}
	if !r.Extended() && bits&extend1 != 0 {
		// The mod Nehahra gave protocol 15's spare bit to a counted list: alpha, then perhaps a glow.
		count := r.Float()
		if u.Alpha = EncodeAlpha(r.Float()); count == 2 {
			r.Float()
		}
	}
	u.Alpha = Alpha(r.byteOr(bits&updateAlpha, int(u.Alpha)))
	u.Scale = Scale(r.byteOr(bits&updateScale, int(base.Scale)))
	u.Frame = uint16(r.highByte(bits&updateFrame2, frame))
	u.Model = uint16(r.highByte(bits&updateModel2, model))
	u.ThinkInterval = uint8(r.byteOr(bits&updateInterval, 0))
	return u
}

const (
	stateWideModel = 1 << iota
	stateWideFrame
	stateAlpha
	stateScale
)

// Baseline writes the command that gives an entity its baseline.
func (w *Writer) Baseline(entity int, s *EntityState) {
	bits := w.stateOpcode(s, SvcSpawnBaseline, SvcSpawnBaseline2)
	w.Short(entity)
	w.state(s, bits)
}

// Static writes the command that makes an entity which never changes.
func (w *Writer) Static(s *EntityState) {
	w.state(s, w.stateOpcode(s, SvcSpawnStatic, SvcSpawnStatic2))
}

func (w *Writer) stateOpcode(s *EntityState, plain, extended Svc) (bits uint32) {
	if w.Extended() {
		bits = flag(s.Model > 0xff, stateWideModel) | flag(s.Frame > 0xff, stateWideFrame) |
			flag(s.Alpha != 0, stateAlpha) | flag(w.Version == RMQ && s.Scale != ScaleOne, stateScale)
	}
	if bits != 0 {
		plain = extended
	}
	w.Svc(plain)
	return bits
}

func (w *Writer) state(s *EntityState, bits uint32) {
	w.byteIf(bits, int(bits))
	w.index(bits&stateWideModel, int(s.Model))
	w.index(bits&stateWideFrame, int(s.Frame))
	w.Byte(int(s.Colormap))
	w.Byte(int(s.Skin))
	for axis := range 3 {
		w.Coord(s.Origin[axis])
		w.Angle(s.Angles[axis])
	}
	w.byteIf(bits&stateAlpha, int(s.Alpha))
	w.byteIf(bits&stateScale, int(s.Scale))
}

// State reads the state in a baseline (after the entity's number) or a static entity whose opcode was op.
func (r *Reader) State(op Svc) (s EntityState) {
	bits := uint32(r.byteOr(flag(op == SvcSpawnBaseline2 || op == SvcSpawnStatic2, 1), 0))
	s.Model, s.Frame = uint16(r.index(bits&stateWideModel)), uint16(r.index(bits&stateWideFrame))
	s.Colormap, s.Skin = uint8(r.Byte()), uint8(r.Byte())
	for axis := range 3 {
		s.Origin[axis], s.Angles[axis] = r.Coord(), r.Angle()
	}
	s.Alpha = Alpha(r.byteOr(bits&stateAlpha, 0))
	s.Scale = Scale(r.byteOr(bits&stateScale, int(ScaleOne)))
	return s
}
