package mirror

import (
	"github.com/temblor-engine/temblor/internal/format/progs"
	"github.com/temblor-engine/temblor/internal/vm"
	"github.com/temblor-engine/temblor/sdk/quake"
)

// backend is the builtins of quake.Backend. Each is the engine's own, by its number.
type backend struct{ *Mirror }

// call runs a builtin that reads or writes the fields of entities.
func (m *Mirror) call(builtin int, args ...operand) (result operand) {
	m.guard(func() {
		m.Push()
		result = m.run(builtin, args)
		m.Pull()
	})
	return result
}

// ask runs any other, and so need not look at every entity.
func (m *Mirror) ask(builtin int, args ...operand) (result operand) {
	m.guard(func() {
		m.push(&m.globals)
		result = m.run(builtin, args)
		m.pull(&m.globals)
	})
	return result
}

func (m *Mirror) run(builtin int, args []operand) operand {
	globals := m.w.VM.GlobalWords()
	for i, arg := range args {
		*(*operand)(globals[progs.OffsetParm0+3*i:]) = arg
	}
	m.w.VM.CallBuiltin(m.builtins[builtin], len(args))
	return operand(globals[progs.OffsetReturn:])
}

func (m *Mirror) asEntity(o operand) *quake.Entity { return m.Entity(m.w.VM.Number(vm.Entity(o[0]))) }

func (m *Mirror) asText(o operand) string { return m.w.VM.Keep(vm.String(o[0])) }

func (b backend) Find(start *quake.Entity, field, value string) *quake.Entity {
	v, ok := b.w.VM.Field(field)
	if !ok && b.native {
		return b.findOwn(start, field, value)
	} else if v.Type != progs.String {
		b.failf("there is no field %s that is a string", field)
	}
	return b.asEntity(b.call(18, b.entity(start), operand{uint32(v.Offset)}, b.text(value)))
}

func (b backend) Spawn() *quake.Entity   { return b.asEntity(b.call(14)) }
func (b backend) Remove(e *quake.Entity) { b.call(15, b.entity(e)) }
func (b backend) SetOrigin(e *quake.Entity, origin quake.Vec3) {
	b.call(2, b.entity(e), vector(origin))
}
func (b backend) SetModel(e *quake.Entity, model string) { b.call(3, b.entity(e), b.text(model)) }
func (b backend) SetSize(e *quake.Entity, mins, maxs quake.Vec3) {
	b.call(4, b.entity(e), vector(mins), vector(maxs))
}
func (b backend) Sound(e *quake.Entity, channel quake.Channel, sample string, volume, attenuation float32) {
	b.call(8, b.entity(e), number(channel), b.text(sample), number(volume), number(attenuation))
}
func (b backend) CheckBottom(e *quake.Entity) bool { return b.call(40, b.entity(e)).float() != 0 }
func (b backend) Aim(e *quake.Entity, speed float32) quake.Vec3 {
	return b.call(44, b.entity(e), number(speed)).vector()
}
func (b backend) MakeStatic(e *quake.Entity)               { b.call(69, b.entity(e)) }
func (b backend) SetSpawnParms(e *quake.Entity)            { b.ask(78, b.entity(e)) }
func (b backend) StuffCmd(e *quake.Entity, text string)    { b.ask(21, b.entity(e), b.text(text)) }
func (b backend) Print(e *quake.Entity, text string)       { b.ask(24, b.entity(e), b.text(text)) }
func (b backend) CenterPrint(e *quake.Entity, text string) { b.ask(73, b.entity(e), b.text(text)) }
func (b backend) Dump(e *quake.Entity)                     { b.call(31, b.entity(e)) }
func (b backend) NextEnt(e *quake.Entity) *quake.Entity    { return b.asEntity(b.ask(47, b.entity(e))) }
func (b backend) FindRadius(origin quake.Vec3, radius float32) *quake.Entity {
	return b.asEntity(b.call(22, vector(origin), number(radius)))
}
func (b backend) CheckClient() *quake.Entity        { return b.asEntity(b.call(17)) }
func (b backend) Length(v quake.Vec3) float32       { return b.ask(12, vector(v)).float() }
func (b backend) Normalize(v quake.Vec3) quake.Vec3 { return b.ask(9, vector(v)).vector() }
func (b backend) Yaw(v quake.Vec3) float32          { return b.ask(13, vector(v)).float() }
func (b backend) Angles(v quake.Vec3) quake.Vec3    { return b.ask(51, vector(v)).vector() }
func (b backend) MakeVectors(angles quake.Vec3)     { b.ask(1, vector(angles)) }
func (b backend) TraceLine(start, end quake.Vec3, clip quake.Clip, ignore *quake.Entity) {
	b.call(16, vector(start), vector(end), number(clip), b.entity(ignore))
}
func (b backend) PointContents(point quake.Vec3) quake.Contents {
	return quake.Contents(b.ask(41, vector(point)).float())
}
func (b backend) WalkMove(yaw, distance float32) bool {
	return b.call(32, number(yaw), number(distance)).float() != 0
}
func (b backend) MoveToGoal(distance float32)      { b.call(67, number(distance)) }
func (b backend) ChangeYaw()                       { b.call(49) }
func (b backend) DropToFloor() bool                { return b.call(34).float() != 0 }
func (b backend) Random() float32                  { return b.ask(7).float() }
func (b backend) Round(x float32) float32          { return b.ask(36, number(x)).float() }
func (b backend) Floor(x float32) float32          { return b.ask(37, number(x)).float() }
func (b backend) Ceil(x float32) float32           { return b.ask(38, number(x)).float() }
func (b backend) Abs(x float32) float32            { return b.ask(43, number(x)).float() }
func (b backend) Ftos(x float32) string            { return b.asText(b.ask(26, number(x))) }
func (b backend) Vtos(v quake.Vec3) string         { return b.asText(b.ask(27, vector(v))) }
func (b backend) PrecacheModel(name string) string { return b.asText(b.ask(20, b.text(name))) }
func (b backend) PrecacheSound(name string) string { return b.asText(b.ask(19, b.text(name))) }
func (b backend) PrecacheFile(name string) string  { return b.asText(b.ask(68, b.text(name))) }
func (b backend) AmbientSound(origin quake.Vec3, sample string, volume, attenuation float32) {
	b.ask(74, vector(origin), b.text(sample), number(volume), number(attenuation))
}
func (b backend) Particle(origin, direction quake.Vec3, color, count float32) {
	b.ask(48, vector(origin), vector(direction), number(color), number(count))
}
func (b backend) LightStyle(style int, pattern string)       { b.ask(35, number(style), b.text(pattern)) }
func (b backend) Cvar(name string) float32                   { return b.ask(45, b.text(name)).float() }
func (b backend) SetCvar(name, value string)                 { b.ask(72, b.text(name), b.text(value)) }
func (b backend) LocalCmd(text string)                       { b.ask(46, b.text(text)) }
func (b backend) ChangeLevel(name string)                    { b.ask(70, b.text(name)) }
func (b backend) Broadcast(text string)                      { b.ask(23, b.text(text)) }
func (b backend) DebugPrint(text string)                     { b.ask(25, b.text(text)) }
func (b backend) Error(text string)                          { b.call(10, b.text(text)) }
func (b backend) ObjError(text string)                       { b.call(11, b.text(text)) }
func (b backend) Break()                                     { b.ask(6) }
func (b backend) CoreDump()                                  { b.call(28) }
func (b backend) TraceOn()                                   { b.ask(29) }
func (b backend) TraceOff()                                  { b.ask(30) }
func (b backend) WriteUint8(to quake.Dest, n int)            { b.ask(52, number(to), number(n)) }
func (b backend) WriteChar(to quake.Dest, n int)             { b.ask(53, number(to), number(n)) }
func (b backend) WriteShort(to quake.Dest, n int)            { b.ask(54, number(to), number(n)) }
func (b backend) WriteLong(to quake.Dest, n int)             { b.ask(55, number(to), number(n)) }
func (b backend) WriteCoord(to quake.Dest, x float32)        { b.ask(56, number(to), number(x)) }
func (b backend) WriteAngle(to quake.Dest, degrees float32)  { b.ask(57, number(to), number(degrees)) }
func (b backend) WriteString(to quake.Dest, s string)        { b.ask(58, number(to), b.text(s)) }
func (b backend) WriteEntity(to quake.Dest, e *quake.Entity) { b.ask(59, number(to), b.entity(e)) }

// Current reports whether package quake is still served by m, and not by a later mirror.
func (m *Mirror) Current() bool { return quake.Attached() == backend{m} }
