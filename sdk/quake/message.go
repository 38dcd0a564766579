package quake

// Dest is where a hand-written network message goes.
//
//	quake.ToBroadcast.Byte(quake.SvcTempEntity)
//	quake.ToBroadcast.Byte(quake.TempExplosion)
//	quake.ToBroadcast.Point(origin)
type Dest int

// The destinations.
const (
	ToBroadcast Dest = iota // every player, unreliably
	ToOne                   // MsgEntity, reliably
	ToAll                   // every player, reliably
	ToInit                  // every player who joins
)

// Byte writes a number from 0 to 255.
//
//quake:builtin 52 WriteByte
func (to Dest) Byte(n int) { engine().WriteUint8(to, n) }

// Char writes a number from -128 to 127.
//
//quake:builtin 53 WriteChar
func (to Dest) Char(n int) { engine().WriteChar(to, n) }

// Short writes a 16-bit number.
//
//quake:builtin 54 WriteShort
func (to Dest) Short(n int) { engine().WriteShort(to, n) }

// Long writes a 32-bit number.
//
//quake:builtin 55 WriteLong
func (to Dest) Long(n int) { engine().WriteLong(to, n) }

// Coord writes one coordinate.
//
//quake:builtin 56 WriteCoord
func (to Dest) Coord(x float32) { engine().WriteCoord(to, x) }

// Angle writes one angle.
//
//quake:builtin 57 WriteAngle
func (to Dest) Angle(degrees float32) { engine().WriteAngle(to, degrees) }

// String writes a string.
//
//quake:builtin 58 WriteString
func (to Dest) String(s string) { engine().WriteString(to, s) }

// Entity writes the number of an entity.
//
//quake:builtin 59 WriteEntity
func (to Dest) Entity(e *Entity) { engine().WriteEntity(to, e) }

// Point writes three coordinates.
func (to Dest) Point(p Vec3) {
	to.Coord(p.X)
	to.Coord(p.Y)
	to.Coord(p.Z)
}
