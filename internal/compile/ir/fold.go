package ir

import "math"

// Fold returns the result of an operation from Add to Not on constants, to the
// bit that the machine would compute. It declines where machines differ: NaN,
// and bits of numbers that are not 32-bit integers.
func (p *Program) Fold(op Op, a, b Value) (Value, bool) {
	if a.Kind != Const || op != Not && b.Kind != Const {
		return Value{}, false
	}
	switch {
	case op == Not:
		return Bool(p.equal(a, Zero(a.Type))), true
	case (op == Eq || op == Ne) && a.Type == b.Type:
		return Bool(p.equal(a, b) == (op == Eq)), true
	case a.Type == Float && b.Type == Float:
		return foldFloats(op, a.Number(), b.Number())
	case op == Mul && a.Type == Float && b.Type == Vector:
		return p.Fold(op, b, a)
	case op == Mul && a.Type == Vector && b.Type == Float:
		s := b.Number()
		return p.foldVectors(op, p.Components(a), [3]float32{s, s, s})
	case op == Mul && a.Type == Vector && b.Type == Vector:
		x, y := p.Components(a), p.Components(b)
		return foldFloats(Add, float32(x[0]*y[0])+float32(x[1]*y[1]), float32(x[2]*y[2]))
	case (op == Add || op == Sub) && a.Type == Vector && b.Type == Vector:
		return p.foldVectors(op, p.Components(a), p.Components(b))
	}
	return Value{}, false
}

func (p *Program) equal(a, b Value) bool {
	switch a.Type {
	case Float:
		return a.Number() == b.Number()
	case Vector:
		return p.Components(a) == p.Components(b)
	case String:
		return p.Text(a) == p.Text(b)
	}
	return a == b
}

func (p *Program) foldVectors(op Op, x, y [3]float32) (Value, bool) {
	for i := range x {
		part, ok := foldFloats(op, x[i], y[i])
		if !ok {
			return Value{}, false
		}
		x[i] = part.Number()
	}
	return p.Vector(x), true
}

func foldFloats(op Op, x, y float32) (Value, bool) {
	var z float32
	switch op {
	case Add:
		z = x + y
	case Sub:
		z = x - y
	case Mul:
		z = x * y
	case Div:
		z = x / y
	case BitAnd:
		return Number(float32(int32(x) & int32(y))), fitsInt(x) && fitsInt(y)
	case BitOr:
		return Number(float32(int32(x) | int32(y))), fitsInt(x) && fitsInt(y)
	case Lt:
		return Bool(x < y), true
	case Le:
		return Bool(x <= y), true
	case Gt:
		return Bool(x > y), true
	case Ge:
		return Bool(x >= y), true
	case And:
		return Bool(x != 0 && y != 0), true
	case Or:
		return Bool(x != 0 || y != 0), true
	default:
		return Value{}, false
	}
	return Number(z), !math.IsNaN(float64(z))
}

func fitsInt(x float32) bool { return x >= -(1<<31) && x < 1<<31 }

// IsSet reports whether If would jump on the constant v.
func (p *Program) IsSet(v Value) bool {
	if v.Type == Vector {
		v = p.Component(v, 0)
	}
	return v.Index != 0
}
