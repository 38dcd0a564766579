package protocol

import "github.com/temblor-engine/temblor/internal/geom"

// Sound is a sound that starts.
type Sound struct {
	Entity, Channel int // unused by a static sound
	Index           int
	Volume          int // 0..255
	Attenuation     float32
	Origin          geom.Vec3
}

const (
	soundVolume = 1 << iota
	soundAttenuation
	_
	soundWideEntity
	soundWideIndex
)

// Sound writes the command that starts s, unless the dialect cannot name it.
func (w *Writer) Sound(s *Sound) {
	wide := flag(s.Entity >= 8192, soundWideEntity) | flag(s.Index > 0xff, soundWideIndex)
	if wide != 0 && !w.Extended() {
		return
	}
	bits := wide | flag(s.Volume != 255, soundVolume) | flag(s.Attenuation != 1, soundAttenuation)
	w.Svc(SvcSound)
	w.Byte(int(bits))
	w.byteIf(bits&soundVolume, s.Volume)
	w.byteIf(bits&soundAttenuation, int(geom.ToInt(s.Attenuation*64)))
	if bits&soundWideEntity != 0 {
		w.Short(s.Entity)
		w.Byte(s.Channel)
	} else {
		w.Short(s.Entity<<3 | s.Channel)
	}
	w.index(bits&soundWideIndex, s.Index)
	w.Point(s.Origin)
}

// Sound reads the operands of SvcSound.
func (r *Reader) Sound() (s Sound) {
	bits := uint32(r.Byte())
	s.Volume, s.Attenuation = r.byteOr(bits&soundVolume, 255), float32(r.byteOr(bits&soundAttenuation, 64))/64
	if s.Entity = r.UShort(); bits&soundWideEntity != 0 {
		s.Channel = r.Byte()
	} else {
		s.Entity, s.Channel = s.Entity>>3, s.Entity&7
	}
	s.Index, s.Origin = r.index(bits&soundWideIndex), r.Point()
	return s
}

// StaticSound writes the command that starts s for good, unless the dialect cannot name it.
func (w *Writer) StaticSound(s *Sound) {
	wide := flag(s.Index > 0xff, 1)
	switch {
	case wide == 0:
		w.Svc(SvcSpawnStaticSound)
	case w.Extended():
		w.Svc(SvcSpawnStaticSound2)
	default:
		return
	}
	w.Point(s.Origin)
	w.index(wide, s.Index)
	w.Byte(s.Volume)
	w.Byte(int(geom.ToInt(s.Attenuation * 64)))
}

// StaticSound reads the operands of a static sound whose opcode was op.
func (r *Reader) StaticSound(op Svc) (s Sound) {
	s.Origin, s.Index = r.Point(), r.index(flag(op == SvcSpawnStaticSound2, 1))
	s.Volume, s.Attenuation = r.Byte(), float32(r.Byte())/64
	return s
}

// LocalSound writes the command that plays a sound for one player alone, unless the dialect cannot name it.
func (w *Writer) LocalSound(index int) {
	if wide := flag(index > 0xff, soundWideIndex); wide == 0 || w.Extended() {
		w.Svc(SvcLocalSound)
		w.Byte(int(wide))
		w.index(wide, index)
	}
}

// LocalSound reads the operand of SvcLocalSound.
func (r *Reader) LocalSound() (index int) { return r.index(uint32(r.Byte()) & soundWideIndex) }

// Particles is a puff of blood, sparks or smoke. A Count of 255 is an explosion.
type Particles struct {
	Origin, Direction geom.Vec3
	Count, Color      int
}

// Particles writes the command that carries p.
func (w *Writer) Particles(p *Particles) {
	w.Svc(SvcParticle)
	w.Point(p.Origin)
	for _, v := range p.Direction {
		w.Byte(int(geom.Clamp(geom.ToInt(v*16), -128, 127)))
	}
	w.Byte(p.Count)
	w.Byte(p.Color)
}

// Particles reads the operands of SvcParticle.
func (r *Reader) Particles() (p Particles) {
	p.Origin = r.Point()
	for axis := range p.Direction {
		p.Direction[axis] = float32(r.Char()) / 16
	}
	p.Count, p.Color = r.Byte(), r.Byte()
	return p
}
