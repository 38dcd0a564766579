package vm

import (
	"github.com/temblor-engine/temblor/internal/format/progs"
	"github.com/temblor-engine/temblor/internal/geom"
)

// interpret runs instructions from pc, and returns the first one that it has
// not run. If stuck, that one is for Machine.slow. Otherwise the fuel has run
// out or it is an opPause.
//
// The function is long because it must call nothing that is not inlined: only
// then does Go keep its variables in registers. Statements are not counted one
// by one either. The horizon is the address at which the fuel would run out
// if the code went straight on, so only a jump has to move it or look at it.
func (m *Machine) interpret(code []instr, pc int) (stoppedAt int, stuck bool) {
	g, next := m.globals, &code[pc]
	f := g.floats()
	m.first, m.horizon = &code[0], next.address()+m.fuel*instrSize
	_ = g[0]            // one nil check for all
	var x, y, z float32 // the last result; a float is in x
	var word uint32
	var s, target *instr
run:
	for s = next; ; s = next {
		next = s.plus(1)
		switch s.op {
		case opAdd:
			x = f[s.a]
			fallthrough
		case opAddHeld:
			x += f[s.b]
			f[s.c] = x
		case opSub:
			x = f[s.a]
			fallthrough
		case opSubHeld:
			x -= f[s.b]
			f[s.c] = x
		case opMul:
			x = f[s.a]
			fallthrough
		case opMulHeld:
			x = float32(x * f[s.b])
			f[s.c] = x
		case opDiv:
			x = f[s.a]
			fallthrough
		case opDivHeld:
			x /= f[s.b]
			f[s.c] = x
		case opBitAnd:
			x = f[s.a]
			fallthrough
		case opBitAndHeld:
			x = float32(geom.ToInt(x) & geom.ToInt(f[s.b]))
			f[s.c] = x
		case opBitOr:
			x = f[s.a]
			fallthrough
		case opBitOrHeld:
			x = float32(geom.ToInt(x) | geom.ToInt(f[s.b]))
			f[s.c] = x

		case opAddV:
			x, y, z = g.vector(s.a)
			fallthrough
		case opAddVHeld:
			u, v, w := g.vector(s.b)
			x, y, z = x+u, y+v, z+w
			g.setVector(s.c, x, y, z)
		case opSubV:
			x, y, z = g.vector(s.a)
			fallthrough
		case opSubVHeld:
			u, v, w := g.vector(s.b)
			x, y, z = x-u, y-v, z-w
			g.setVector(s.c, x, y, z)
		case opScale:
			x, y, z = g.vector(s.a)
			fallthrough
		case opScaleHeld:
			x, y, z = float32(x*f[s.b]), float32(y*f[s.b]), float32(z*f[s.b])
			g.setVector(s.c, x, y, z)
		case opDot:
			x, y, z = g.vector(s.a)
			fallthrough
		case opDotHeld:
			u, v, w := g.vector(s.b)
			x = float32(x*u) + float32(y*v) + float32(z*w)
			f[s.c] = x

		case opEq:
			g[s.c] = truth(f[s.a] == f[s.b])
		case opNe:
			g[s.c] = truth(f[s.a] != f[s.b])
		case opLt:
			g[s.c] = truth(f[s.a] < f[s.b])
		case opLe:
			g[s.c] = truth(f[s.a] <= f[s.b])
		case opAnd:
			g[s.c] = truth(nonzero(g[s.a])) & truth(nonzero(g[s.b]))
		case opOr:
			g[s.c] = truth(nonzero(g[s.a] | g[s.b]))
		case opNot:
			g[s.c] = truth(!nonzero(g[s.a]))
		case opEqBits:
			g[s.c] = truth(g[s.a] == g[s.b])
		case opNeBits:
			g[s.c] = truth(g[s.a] != g[s.b])
		case opNotBits:
			g[s.c] = truth(g[s.a] == 0)
		case opEqV:
			g[s.c] = truth(g.equal(s))
		case opNeV:
			g[s.c] = truth(!g.equal(s))
		case opNotV:
			v := triple(&g[s.a])
			g[s.c] = truth(!nonzero(v[0] | v[1] | v[2]))

		case opStore:
			g[s.b] = g[s.a]
		case opStoreV:
			move3(&g[s.b], &g[s.a])
		case opLoad:
			at := g.field(s)
			if at >= uint(len(m.entities)) {
				goto slow
			}
			g[s.c], x = m.entities[at], floatAt(&m.entities[at])
		case opLoadV:
			at := g.field(s)
			if at >= uint(len(m.entities)) {
				goto slow
			}
			move3(&g[s.c], &m.entities[at])
		case opAddress:
			if g[s.a] == 0 || inAbsBox(g[s.b]) {
				goto slow
			}
			g[s.c] = g[s.a] + 4*g[s.b]
		case opStoreP:
			at := uint(g[s.b] / 4)
			if at >= uint(len(m.entities)) {
				goto slow
			}
			m.entities[at] = g[s.a]
		case opStorePV:
			at := uint(g[s.b] / 4)
			if at >= uint(len(m.entities)) {
				goto slow
			}
			move3(&m.entities[at], &g[s.a])
		case opState:
			shared := g.shared()
			at := uint(uint32(shared.Self) / 4)
			if at >= uint(len(m.entities)) || len(m.entities[at:]) < sharedFieldWords {
				goto slow
			}
			self := fieldsAt(m.entities[at:])
			self.NextThink = float32(float64(shared.Time) + 0.1)
			self.Frame, self.Think = f[s.a], Func(g[s.b])

		case opIf:
			if g[s.a] != 0 {
				target = s.plus(int(int16(s.b)))
				goto jump
			}
		case opIfNot:
			if g[s.a] == 0 {
				target = s.plus(int(int16(s.b)))
				goto jump
			}
		case opGoto:
			target = s.plus(int(int16(s.a)))
			goto jump
		case opCall:
			word = g[s.a]
			goto call
		case opEnter:
			word = uint32(m.calls.entry)
			goto call
		case opReturn:
			move3(&g[progs.OffsetReturn], &g[s.a])
			calls := &m.calls
			top := &calls.frames[calls.depth%MaxDepth]
			fn := &m.functions[top.fn]
			m.charge(fn, next)
			calls.depth--
			calls.used -= uint(fn.numLocals)
			copyLocals(&g[fn.firstLocal], &calls.locals[calls.used], uint(fn.numLocals))
			target = m.first.plus(int(top.resume))
			goto jump

		case opEqJump:
			word = truth(f[s.a] == f[s.b])
			goto branch
		case opNeJump:
			word = truth(f[s.a] != f[s.b])
			goto branch
		case opLtJump:
			word = truth(f[s.a] < f[s.b])
			goto branch
		case opLeJump:
			word = truth(f[s.a] <= f[s.b])
			goto branch
		case opAndJump:
			word = truth(nonzero(g[s.a])) & truth(nonzero(g[s.b]))
			goto branch
		case opOrJump:
			word = truth(nonzero(g[s.a] | g[s.b]))
			goto branch
		case opNotJump:
			word = truth(!nonzero(g[s.a]))
			goto branch
		case opEqBitsJump:
			word = truth(g[s.a] == g[s.b])
			goto branch
		case opNeBitsJump:
			word = truth(g[s.a] != g[s.b])
			goto branch
		case opNotBitsJump:
			word = truth(g[s.a] == 0)
			goto branch
		case opBitAndJump:
			f[s.c] = float32(geom.ToInt(f[s.a]) & geom.ToInt(f[s.b]))
			word = g[s.c]
			goto branch

		case opAddStore:
			x = f[s.a]
			fallthrough
		case opAddStoreHeld:
			x += f[s.b]
			f[s.c], f[next.b], next = x, x, s.plus(2)
		case opSubStore:
			x = f[s.a]
			fallthrough
		case opSubStoreHeld:
			x -= f[s.b]
			f[s.c], f[next.b], next = x, x, s.plus(2)
		case opMulStore:
			x = f[s.a]
			fallthrough
		case opMulStoreHeld:
			x = float32(x * f[s.b])
			f[s.c], f[next.b], next = x, x, s.plus(2)
		case opBitAndStore:
			x = f[s.a]
			fallthrough
		case opBitAndStoreHeld:
			x = float32(geom.ToInt(x) & geom.ToInt(f[s.b]))
			f[s.c], f[next.b], next = x, x, s.plus(2)
		case opAddStoreGoto:
			x = f[s.a]
			fallthrough
		case opAddStoreGotoHeld:
			x += f[s.b]
			f[s.c], f[next.b], next = x, x, s.plus(3)
			target = s.plus(2 + int(int16(s.plus(2).a)))
			goto jump
		case opAddVStore:
			x, y, z = g.vector(s.a)
			fallthrough
		case opAddVStoreHeld:
			u, v, w := g.vector(s.b)
			x, y, z = x+u, y+v, z+w
			g.setVector(s.c, x, y, z)
			g.setVector(next.b, x, y, z)
			next = s.plus(2)
		case opSubVStore:
			x, y, z = g.vector(s.a)
			fallthrough
		case opSubVStoreHeld:
			u, v, w := g.vector(s.b)
			x, y, z = x-u, y-v, z-w
			g.setVector(s.c, x, y, z)
			g.setVector(next.b, x, y, z)
			next = s.plus(2)
		case opMulAdd:
			x = float32(f[s.a] * f[s.b])
			f[s.c] = x
			x += f[next.b]
			f[next.c], next = x, s.plus(2)
		case opLoadAdd:
			at := g.field(s)
			if at >= uint(len(m.entities)) {
				goto slow
			}
			g[s.c], x = m.entities[at], floatAt(&m.entities[at])
			x += f[next.b]
			f[next.c], next = x, s.plus(2)
		case opLoadStore:
			at := g.field(s)
			if at >= uint(len(m.entities)) {
				goto slow
			}
			word, x = m.entities[at], floatAt(&m.entities[at])
			g[s.c], g[next.b], next = word, word, s.plus(2)
		case opLoadVStore:
			at := g.field(s)
			if at >= uint(len(m.entities)) {
				goto slow
			}
			move3(&g[s.c], &m.entities[at])
			move3(&g[next.b], &g[next.a])
			next = s.plus(2)
		case opLoadLoad:
			at := g.field(s)
			if at >= uint(len(m.entities)) {
				goto slow
			}
			g[s.c] = m.entities[at]
			if at = g.field(next); at < uint(len(m.entities)) {
				g[next.c], x, next = m.entities[at], floatAt(&m.entities[at]), s.plus(2)
			}
		case opAddressStore:
			if g[s.a] == 0 || inAbsBox(g[s.b]) {
				goto slow
			}
			word = g[s.a] + 4*g[s.b]
			if g[s.c] = word; uint(word/4) < uint(len(m.entities)) {
				m.entities[word/4], next = g[next.a], s.plus(2)
			}
		case opAddressStoreV:
			if g[s.a] == 0 || inAbsBox(g[s.b]) {
				goto slow
			}
			word = g[s.a] + 4*g[s.b]
			if g[s.c] = word; uint(word/4) < uint(len(m.entities)) {
				move3(&m.entities[word/4], &g[next.a])
				next = s.plus(2)
			}
		case opStoreStore:
			g[s.b] = g[s.a]
			g[next.b], next = g[next.a], s.plus(2)
		case opStoreVStoreV:
			move3(&g[s.b], &g[s.a])
			move3(&g[next.b], &g[next.a])
			next = s.plus(2)
		case opStoreCall:
			g[s.b] = g[s.a]
			word, next = g[next.a], s.plus(2)
			goto call
		case opStoreVCall:
			move3(&g[s.b], &g[s.a])
			word, next = g[next.a], s.plus(2)
			goto call

		case opPause:
			return m.leave(s), false
		default:
			goto slow
		}
	}

branch: // word is the result of s, and the next statement tests it
	g[s.c], s, next = word, next, s.plus(2)
	if (word != 0) != (s.op == opIf) {
		goto run
	}
	target = s.plus(int(int16(s.b)))
	goto jump

call: // word is the function
	{
		calls := &m.calls
		if uint(word) >= uint(len(m.functions)) {
			goto slow
		}
		fn := &m.functions[word]
		used := calls.used + uint(fn.numLocals)
		if fn.first == 0 || calls.depth >= MaxDepth-1 || used > MaxLocals {
			goto slow
		}
		m.charge(&m.functions[calls.frames[calls.depth].fn], next)
		calls.depth++
		calls.frames[calls.depth%MaxDepth] = frame{Func(word), int32(m.index(next))}
		local := fn.firstLocal
		copyLocals(&calls.locals[calls.used], &g[local], uint(fn.numLocals))
		calls.used = used
		for _, from := range fn.parms[:fn.numParms] {
			g[local] = g[from]
			local++
		}
		target = m.first.plus(int(fn.first))
	}

jump:
	m.horizon += target.address() - next.address()
	if next = target; m.horizon-next.address() >= 0 {
		goto run
	}
	return m.leave(next), false

slow:
	return m.leave(next.plus(-1)), true
}

func (m *Machine) index(in *instr) int {
	return int(uint(in.address()-m.first.address()) / uint(instrSize))
}

// leave turns the interpreter's place back into fuel and an index.
func (m *Machine) leave(next *instr) (pc int) {
	m.fuel = (m.horizon - next.address()) / instrSize
	return m.index(next)
}

// charge adds the statements since the last call or return to a function's cost.
func (m *Machine) charge(fn *function, next *instr) {
	left := m.horizon - next.address()
	fn.executed += uint64(m.fuelMark - left)
	m.fuelMark = left
}

// truth returns the bits of 1.0 or 0.0.
func truth(b bool) (word uint32) {
	if b {
		word = 1
	}
	return word * 0x3f800000
}

// nonzero reports whether a word is neither 0.0 nor -0.0.
func nonzero(word uint32) bool { return word<<1 != 0 }

// inAbsBox reports whether a field is part of Fields.AbsBox.
func inAbsBox(field uint32) bool { return field-1 < 6 }

// move3 goes a word at a time, in order, since the two may overlap.
func move3(to, from *uint32) {
	t, f := triple(to), triple(from)
	t[0] = f[0]
	t[1] = f[1]
	t[2] = f[2]
}

// field returns the index of field b of entity a.
func (g *globalWords) field(s *instr) uint { return uint(g[s.a]/4 + g[s.b]) }

func (g *globalWords) vector(at uint16) (x, y, z float32) {
	f := g.floats()
	return f[at], f[int(at)+1], f[int(at)+2]
}

func (g *globalWords) setVector(at uint16, x, y, z float32) {
	f := g.floats()
	f[at], f[int(at)+1], f[int(at)+2] = x, y, z
}

func (g *globalWords) equal(s *instr) bool {
	f, a, b := g.floats(), int(s.a), int(s.b)
	return f[a] == f[b] && f[a+1] == f[b+1] && f[a+2] == f[b+2]
}
