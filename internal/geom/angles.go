package geom

import "math"

// The components of a Vec3 of angles.
const (
	Pitch = iota // down is positive
	Yaw          // left is positive
	Roll
)

// Basis returns the directions of a viewer turned by angles. C: AngleVectors.
func Basis(angles Vec3) (forward, right, up Vec3) {
	sp, cp := sinCos(angles[Pitch])
	sy, cy := sinCos(angles[Yaw])
	sr, cr := sinCos(angles[Roll])
	srsp, crsp := float32(sr*sp), float32(cr*sp)
	forward = Vec3{cp * cy, cp * sy, -sp}
	right = Vec3{float32(-srsp*cy) + float32(cr*sy), float32(-srsp*sy) + float32(-cr*cy), -sr * cp}
	up = Vec3{float32(crsp*cy) + float32(sr*sy), float32(crsp*sy) + float32(-sr*cy), cr * cp}
	return forward, right, up
}

func sinCos(degrees float32) (sin, cos float32) {
	s, c := math.Sincos(float64(float32(float64(degrees) * (math.Pi * 2 / 360))))
	return float32(s), float32(c)
}

// AngleMod wraps an angle into 0..360, in steps of 1/65536 of a turn. C: anglemod.
func AngleMod(degrees float32) float32 {
	return float32(360.0 / 65536 * float64(ToInt(float64(degrees)*(65536/360.0))&65535))
}

// AngleDelta returns the shorter turn from one angle to another, for angles
// less than a turn and a half apart.
func AngleDelta(from, to float32) float32 {
	d := to - from
	switch {
	case d > 180:
		d -= 360
	case d < -180:
		d += 360
	}
	return d
}

// LerpAngles turns the fraction t of the way from a to b, the shorter way round.
func LerpAngles(a, b Vec3, t float32) Vec3 {
	return a.AddScaled(t, Vec3{AngleDelta(a[0], b[0]), AngleDelta(a[1], b[1]), AngleDelta(a[2], b[2])})
}
