package quake

// Vec3 is a point, a direction, or angles in degrees: pitch, yaw and roll. Z is up.
type Vec3 struct{ X, Y, Z float32 }

// V returns Vec3{x, y, z}, which go vet objects to in other packages.
func V(x, y, z float32) Vec3 { return Vec3{x, y, z} }

// Add returns a + b.
func (a Vec3) Add(b Vec3) Vec3 { return Vec3{a.X + b.X, a.Y + b.Y, a.Z + b.Z} }

// Sub returns a - b.
func (a Vec3) Sub(b Vec3) Vec3 { return Vec3{a.X - b.X, a.Y - b.Y, a.Z - b.Z} }

// Scale returns a multiplied by s.
func (a Vec3) Scale(s float32) Vec3 {
	// The conversions, here and below, stop Go from fusing a product into a
	// sum, which bytecode cannot do.
	return Vec3{float32(a.X * s), float32(a.Y * s), float32(a.Z * s)}
}

// Neg returns a, pointing the other way.
func (a Vec3) Neg() Vec3 { return a.Scale(-1) }

// Dot returns the dot product.
func (a Vec3) Dot(b Vec3) float32 { return float32(a.X*b.X) + float32(a.Y*b.Y) + float32(a.Z*b.Z) }

// Cross returns the cross product.
func (a Vec3) Cross(b Vec3) Vec3 {
	return Vec3{
		float32(a.Y*b.Z) - float32(a.Z*b.Y),
		float32(a.Z*b.X) - float32(a.X*b.Z),
		float32(a.X*b.Y) - float32(a.Y*b.X),
	}
}

// Length returns the length of a.
//
//quake:builtin 12 vlen
func (a Vec3) Length() float32 { return engine().Length(a) }

// Normalize returns a with a length of 1. The zero vector stays zero.
//
//quake:builtin 9 normalize
func (a Vec3) Normalize() Vec3 { return engine().Normalize(a) }

// Yaw returns the compass direction of a, in whole degrees from 0 to 359.
//
//quake:builtin 13 vectoyaw
func (a Vec3) Yaw() float32 { return engine().Yaw(a) }

// Angles returns the pitch and yaw, in whole degrees, that turn a model to face along a.
//
//quake:builtin 51 vectoangles
func (a Vec3) Angles() Vec3 { return engine().Angles(a) }
