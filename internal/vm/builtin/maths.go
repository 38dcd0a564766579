package builtin

import (
	"math"

	"github.com/temblor-engine/temblor/internal/geom"
	"github.com/temblor-engine/temblor/internal/vm"
)

func (l *library) maths() []vm.Builtin {
	return []vm.Builtin{
		{Name: "makevectors", Number: 1, Func: func(m *vm.Machine) { m.G.Forward, m.G.Right, m.G.Up = geom.Basis(m.Vector(0)) }},
		{Name: "random", Number: 7, Func: func(m *vm.Machine) { m.ReturnFloat(l.Random.Float()) }},
		{Name: "normalize", Number: 9, Func: normalize},
		{Name: "vlen", Number: 12, Func: func(m *vm.Machine) { m.ReturnFloat(float32(length(m.Vector(0)))) }},
		{Name: "vectoyaw", Number: 13, Func: func(m *vm.Machine) { m.ReturnFloat(toAngles(m.Vector(0))[geom.Yaw]) }},
		{Name: "rint", Number: 36, Func: unary(round)},
		{Name: "floor", Number: 37, Func: unary(math.Floor)},
		{Name: "ceil", Number: 38, Func: unary(math.Ceil)},
		{Name: "fabs", Number: 43, Func: unary(math.Abs)},
		{Name: "vectoangles", Number: 51, Func: func(m *vm.Machine) { m.ReturnVector(toAngles(m.Vector(0))) }},
		{Name: "sin", Number: 60, Func: unary(math.Sin)},
		{Name: "cos", Number: 61, Func: unary(math.Cos)},
		{Name: "sqrt", Number: 62, Func: unary(math.Sqrt)},
		{Name: "min", Number: 94, Func: extreme(func(a, b float32) bool { return a < b })},
		{Name: "max", Number: 95, Func: extreme(func(a, b float32) bool { return a > b })},
		{Name: "bound", Number: 96, Func: bound},
		{Name: "pow", Number: 97, Func: binary(math.Pow)},
		{Name: "bitshift", Number: 218, Func: bitShift},
		{Name: "mod", Number: 245, Func: mod},
		{Name: "vectorvectors", Number: 432, Func: func(m *vm.Machine) { m.G.Forward, m.G.Right, m.G.Up = BasisAlong(m.Vector(0)) }},
		{Name: "asin", Number: 471, Func: unary(math.Asin)},
		{Name: "acos", Number: 472, Func: unary(math.Acos)},
		{Name: "atan", Number: 473, Func: unary(math.Atan)},
		{Name: "atan2", Number: 474, Func: binary(math.Atan2)},
		{Name: "tan", Number: 475, Func: unary(math.Tan)},
		{Name: "ftoi", Func: func(m *vm.Machine) { m.ReturnWord(uint32(m.Int(0))) }},
		{Name: "itof", Func: func(m *vm.Machine) { m.ReturnFloat(float32(int32(m.Word(0)))) }},
	}
}

func unary(f func(float64) float64) func(*vm.Machine) {
	return func(m *vm.Machine) { m.ReturnFloat(float32(f(float64(m.Float(0))))) }
}

func binary(f func(a, b float64) float64) func(*vm.Machine) {
	return func(m *vm.Machine) { m.ReturnFloat(float32(f(float64(m.Float(0)), float64(m.Float(1))))) }
}

func extreme(beats func(a, b float32) bool) func(*vm.Machine) {
	return func(m *vm.Machine) {
		best := m.Float(0)
		for i := 1; i < m.NumArgs(); i++ {
			if beats(m.Float(i), best) {
				best = m.Float(i)
			}
		}
		m.ReturnFloat(best)
	}
}

func round(x float64) float64 { return float64(geom.ToInt(x + math.Copysign(0.5, x))) }

func bound(m *vm.Machine) {
	low, x, high := m.Float(0), m.Float(1), m.Float(2)
	if x > high {
		x = high
	}
	if x < low {
		x = low
	}
	m.ReturnFloat(x)
}

func mod(m *vm.Machine) {
	if a, n := m.Float(0), m.Float(1); n != 0 {
		m.ReturnFloat(a - float32(n*float32(geom.ToInt(a/n))))
	} else {
		m.ReturnFloat(0)
	}
}

// bitShift is what older versions of fteqcc make of << and >>. A negative count shifts right.
func bitShift(m *vm.Machine) {
	if value, count := int32(m.Int(0)), m.Int(1); count < 0 {
		m.ReturnFloat(float32(value >> -int64(count)))
	} else {
		m.ReturnFloat(float32(value << count))
	}
}

func length(v geom.Vec3) float64 { return math.Sqrt(v.Dot64(v)) }

func normalize(m *vm.Machine) {
	v := m.Vector(0)
	size := length(v)
	if size == 0 {
		m.ReturnVector(geom.Vec3{})
		return
	}
	scale := 1 / size
	m.ReturnVector(geom.Vec3{float32(float64(v[0]) * scale), float32(float64(v[1]) * scale), float32(float64(v[2]) * scale)})
}

// toAngles gives whole degrees, and a pitch that is positive upwards.
func toAngles(v geom.Vec3) geom.Vec3 {
	if v[0] == 0 && v[1] == 0 {
		if v[2] > 0 {
			return geom.Vec3{90, 0, 0}
		}
		return geom.Vec3{270, 0, 0}
	}
	return geom.Vec3{wholeDegrees(v[2], geom.Vec3{v[0], v[1]}.Length()), wholeDegrees(v[1], v[0]), 0}
}

func wholeDegrees(y, x float32) float32 {
	degrees := float32(geom.ToInt(math.Atan2(float64(y), float64(x)) * 180 / math.Pi))
	if degrees < 0 {
		degrees += 360
	}
	return degrees
}

// BasisAlong returns the axes of something that looks in a direction, with no roll.
func BasisAlong(direction geom.Vec3) (forward, right, up geom.Vec3) {
	forward, _ = direction.Normalize()
	if forward[0] != 0 || forward[1] != 0 {
		right, _ = geom.Vec3{forward[1], -forward[0], 0}.Normalize()
	} else if forward[2] != 0 {
		right[1] = -1
	}
	return forward, right, right.Cross(forward)
}
