package protocol

import "github.com/temblor-engine/temblor/internal/geom"

// DefaultViewHeight is the height of a player's eyes above its origin.
const DefaultViewHeight = 22

// ClientData is what the server tells a player about itself in every frame.
type ClientData struct {
	ViewHeight, IdealPitch float32 // sent as whole numbers, as are the punch angles
	Punch                  geom.Vec3
	Velocity               geom.Vec3 // sent in steps of 16
	Items                  uint32
	OnGround, InWater      bool
	WeaponFrame, Armor     int
	WeaponModel            int
	Health, Ammo           int
	Ammunition             [4]int // shells, nails, rockets and cells
	ActiveWeapon           int    // one byte: a mask, or in the mission packs a bit's number
	WeaponAlpha            Alpha
}

const (
	dataViewHeight = 1 << iota
	dataIdealPitch
	dataPunchX
	_
	_
	dataVelocityX
	_
	_
	_
	dataItems
	dataOnGround
	dataInWater
	dataWeaponFrame
	dataArmor
	dataWeapon
	_ // extend1
	dataWeapon2
	dataArmor2
	dataAmmo2
	dataShells2
	_
	_
	_
	_ // extend2
	dataWeaponFrame2
	dataWeaponAlpha
)

// ClientData writes the command that carries d.
func (w *Writer) ClientData(d *ClientData) {
	bits := dataItems | dataWeapon | flag(d.ViewHeight != DefaultViewHeight, dataViewHeight) |
		flag(d.IdealPitch != 0, dataIdealPitch) | flag(d.OnGround, dataOnGround) | flag(d.InWater, dataInWater) |
		flag(d.WeaponFrame != 0, dataWeaponFrame) | flag(d.Armor != 0, dataArmor)
	for axis := range 3 {
		bits |= flag(d.Punch[axis] != 0, dataPunchX<<axis) | flag(d.Velocity[axis] != 0, dataVelocityX<<axis)
	}
	wide := d.wideFields()
	if w.Extended() {
		for _, f := range wide {
			bits |= flag(*f.value&0xff00 != 0, f.bit)
		}
		bits = withExtensions(bits | flag(d.WeaponAlpha != 0, dataWeaponAlpha))
	}

	w.Svc(SvcClientData)
	w.Short(int(bits))
	w.extensions(bits)
	w.byteIf(bits&dataViewHeight, int(geom.ToInt(d.ViewHeight)))
	w.byteIf(bits&dataIdealPitch, int(geom.ToInt(d.IdealPitch)))
	for axis := range 3 {
		w.byteIf(bits&(dataPunchX<<axis), int(geom.ToInt(d.Punch[axis])))
		w.byteIf(bits&(dataVelocityX<<axis), int(geom.ToInt(d.Velocity[axis]/16)))
	}
	w.Long(int(d.Items))
	w.byteIf(bits&dataWeaponFrame, d.WeaponFrame)
	w.byteIf(bits&dataArmor, d.Armor)
	w.Byte(d.WeaponModel)
	w.Short(d.Health)
	w.Byte(d.Ammo)
	for _, count := range d.Ammunition {
		w.Byte(count)
	}
	w.Byte(d.ActiveWeapon)
	for _, f := range wide {
		w.byteIf(bits&f.bit, *f.value>>8)
	}
	w.byteIf(bits&dataWeaponAlpha, int(d.WeaponAlpha))
}

type wideField struct {
	bit   uint32
	value *int
}

// wideFields lists the fields that may have a second byte, in the order those bytes are sent.
func (d *ClientData) wideFields() [8]wideField {
	a := &d.Ammunition
	return [...]wideField{
		{dataWeapon2, &d.WeaponModel}, {dataArmor2, &d.Armor}, {dataAmmo2, &d.Ammo},
		{dataShells2, &a[0]}, {dataShells2 << 1, &a[1]}, {dataShells2 << 2, &a[2]}, {dataShells2 << 3, &a[3]},
		{dataWeaponFrame2, &d.WeaponFrame},
	}
}

// ClientData reads the operands of SvcClientData.
func (r *Reader) ClientData() (d ClientData) {
	bits := r.extensions(uint32(r.UShort()))
	signed := func(bit uint32, fallback int) float32 { return float32(int8(r.byteOr(bits&bit, fallback))) }
	d.ViewHeight, d.IdealPitch = signed(dataViewHeight, DefaultViewHeight), signed(dataIdealPitch, 0)
	for axis := range 3 {
		d.Punch[axis], d.Velocity[axis] = signed(dataPunchX<<axis, 0), signed(dataVelocityX<<axis, 0)*16
	}
	d.Items, d.OnGround, d.InWater = uint32(r.Long()), bits&dataOnGround != 0, bits&dataInWater != 0
	d.WeaponFrame, d.Armor = r.byteOr(bits&dataWeaponFrame, 0), r.byteOr(bits&dataArmor, 0)
	d.WeaponModel, d.Health, d.Ammo = r.byteOr(bits&dataWeapon, 0), r.Short(), r.Byte()
	for i := range d.Ammunition {
		d.Ammunition[i] = r.Byte()
	}
	d.ActiveWeapon = r.Byte()
	for _, f := range d.wideFields() {
		*f.value = r.highByte(bits&f.bit, *f.value)
	}
	d.WeaponAlpha = Alpha(r.byteOr(bits&dataWeaponAlpha, 0))
	return d
}

// The bits of a Move's Buttons.
const (
	ButtonAttack = 1 << iota
	ButtonJump
)

// Move is what a player wants to do in one tick.
type Move struct {
	Time              float32 // of the last message from the server, which gives the ping
	Angles            geom.Vec3
	Forward, Side, Up float32 // wished speeds, sent as whole numbers
	Buttons, Impulse  uint8
}

// Move writes the command that carries m.
func (w *Writer) Move(m *Move) {
	w.Clc(ClcMove)
	w.Float(m.Time)
	for _, angle := range m.Angles {
		if w.Extended() {
			w.fineAngle(angle)
		} else {
			w.Angle(angle)
		}
	}
	for _, speed := range [...]float32{m.Forward, m.Side, m.Up} {
		w.Short(int(geom.ToInt(speed)))
	}
	w.Byte(int(m.Buttons))
	w.Byte(int(m.Impulse))
}

// Move reads the operands of ClcMove.
func (r *Reader) Move() (m Move) {
	m.Time = r.Float()
	for axis := range m.Angles {
		if r.Extended() {
			m.Angles[axis] = r.fineAngle()
		} else {
			m.Angles[axis] = r.Angle()
		}
	}
	m.Forward, m.Side, m.Up = float32(r.Short()), float32(r.Short()), float32(r.Short())
	m.Buttons, m.Impulse = uint8(r.Byte()), uint8(r.Byte())
	return m
}
