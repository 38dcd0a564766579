package vm

import (
	"github.com/temblor-engine/temblor/internal/format/progs"
	"github.com/temblor-engine/temblor/internal/geom"
)

// interpret runs instructions from pc, and returns the first one that it has
// not run. If stuck, that one is for Machine.slow. Otherwise the fuel has run
// out or it is an opPause.
//
// The function calls nothing that is not inlined, which is what lets Go keep
// its variables in registers. Statements are not counted one by one either:
// the fuel that remains is horizon-pc, and only a jump moves the horizon.
// Vectors go a component at a time, in order, since operands may overlap.
func (m *Machine) interpret(instrs []instr, pc int) (next int, stuck bool) {
	code, g, mem := &instrs[0], m.globals, m.entities
	f := g.floats()
	horizon := m.fuel + pc
	_ = g[0] // one nil check for all
	for {
		var (
			word   uint32
			target int
		)
		s := fetch(code, pc)
		pc++
		switch s.op {
		case opAdd:
			f[s.c] = f[s.a] + f[s.b]
		case opSub:
			f[s.c] = f[s.a] - f[s.b]
		case opMul:
			f[s.c] = f[s.a] * f[s.b]
		case opDiv:
			f[s.c] = f[s.a] / f[s.b]
		case opBitAnd:
			f[s.c] = float32(geom.ToInt(f[s.a]) & geom.ToInt(f[s.b]))
		case opBitOr:
			f[s.c] = float32(geom.ToInt(f[s.a]) | geom.ToInt(f[s.b]))

		case opAddV:
			g.add(s)
		case opSubV:
			g.sub(s)
		case opDot:
			a, b := int(s.a), int(s.b)
			f[s.c] = float32(f[a]*f[b]) + float32(f[a+1]*f[b+1]) + float32(f[a+2]*f[b+2])
		case opScaleFV:
			g.scale(int(s.c), int(s.b), int(s.a))
		case opScaleVF:
			g.scale(int(s.c), int(s.a), int(s.b))

		case opEq:
			g[s.c] = truth(f[s.a] == f[s.b])
		case opNe:
			g[s.c] = truth(f[s.a] != f[s.b])
		case opLe:
			g[s.c] = truth(f[s.a] <= f[s.b])
		case opGe:
			g[s.c] = truth(f[s.a] >= f[s.b])
		case opLt:
			g[s.c] = truth(f[s.a] < f[s.b])
		case opGt:
			g[s.c] = truth(f[s.a] > f[s.b])
		case opAnd:
			g[s.c] = truth(nonzero(g[s.a])) & truth(nonzero(g[s.b]))
		case opOr:
			g[s.c] = truth(nonzero(g[s.a] | g[s.b]))
		case opNot:
			g[s.c] = truth(!nonzero(g[s.a]))
		case opEqV:
			g[s.c] = truth(g.equal(s))
		case opNeV:
			g[s.c] = truth(!g.equal(s))
		case opNotV:
			v := triple(&g[s.a])
			g[s.c] = truth(!nonzero(v[0] | v[1] | v[2]))
		case opEqBits:
			g[s.c] = truth(g[s.a] == g[s.b])
		case opNeBits:
			g[s.c] = truth(g[s.a] != g[s.b])
		case opNotBits:
			g[s.c] = truth(g[s.a] == 0)

		case opStore:
			g[s.b] = g[s.a]
		case opStoreV:
			move3(&g[s.b], &g[s.a])
		case opLoad:
			at := g.field(s)
			if at >= uint(len(mem)) {
				goto slow
			}
			g[s.c] = mem[at]
		case opLoadV:
			at := g.field(s)
			if at >= uint(len(mem)) {
				goto slow
			}
			move3(&g[s.c], &mem[at])
		case opAddress:
			if g[s.a] == 0 || inAbsBox(g[s.b]) {
				goto slow
			}
			g[s.c] = g[s.a] + 4*g[s.b]
		case opStoreP:
			at := uint(g[s.b] / 4)
			if at >= uint(len(mem)) {
				goto slow
			}
			mem[at] = g[s.a]
		case opStorePV:
			at := uint(g[s.b] / 4)
			if at >= uint(len(mem)) {
				goto slow
			}
			move3(&mem[at], &g[s.a])
		case opState:
			shared := g.shared()
			at := uint(uint32(shared.Self) / 4)
			if at >= uint(len(mem)) || len(mem[at:]) < sharedFieldWords {
				goto slow
			}
			self := fieldsAt(mem[at:])
			self.NextThink = float32(float64(shared.Time) + 0.1)
			self.Frame, self.Think = f[s.a], Func(g[s.b])

		case opIf:
			if g[s.a] != 0 {
				target = pc - 1 + int(int16(s.b))
				goto jump
			}
		case opIfNot:
			if g[s.a] == 0 {
				target = pc - 1 + int(int16(s.b))
				goto jump
			}
		case opGoto:
			target = pc - 1 + int(int16(s.a))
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
			fn.executed += uint64(m.fuelMark - (horizon - pc))
			m.fuelMark = horizon - pc
			calls.depth--
			calls.used -= uint(fn.numLocals)
			local := fn.firstLocal
			for _, saved := range calls.locals[calls.used:][:fn.numLocals] {
				g[local] = saved
				local++
			}
			target = int(top.resume)
			goto jump

		case opEqJump:
			word = truth(f[s.a] == f[s.b])
			goto branch
		case opNeJump:
			word = truth(f[s.a] != f[s.b])
			goto branch
		case opLeJump:
			word = truth(f[s.a] <= f[s.b])
			goto branch
		case opGeJump:
			word = truth(f[s.a] >= f[s.b])
			goto branch
		case opLtJump:
			word = truth(f[s.a] < f[s.b])
			goto branch
		case opGtJump:
			word = truth(f[s.a] > f[s.b])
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
		case opBitAndJump:
			f[s.c] = float32(geom.ToInt(f[s.a]) & geom.ToInt(f[s.b]))
			word = g[s.c]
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

		case opAddStore:
			x := f[s.a] + f[s.b]
			f[s.c], f[fetch(s, 1).b] = x, x
			pc++
		case opSubStore:
			x := f[s.a] - f[s.b]
			f[s.c], f[fetch(s, 1).b] = x, x
			pc++
		case opMulStore:
			x := f[s.a] * f[s.b]
			f[s.c], f[fetch(s, 1).b] = x, x
			pc++
		case opBitAndStore:
			x := float32(geom.ToInt(f[s.a]) & geom.ToInt(f[s.b]))
			f[s.c], f[fetch(s, 1).b] = x, x
			pc++
		case opMulAdd:
			x := float32(f[s.a] * f[s.b])
			f[s.c] = x
			s = fetch(s, 1)
			f[s.c] = x + f[s.b]
			pc++
		case opAddVStore:
			g.add(s)
			s = fetch(s, 1)
			move3(&g[s.b], &g[s.a])
			pc++
		case opSubVStore:
			g.sub(s)
			s = fetch(s, 1)
			move3(&g[s.b], &g[s.a])
			pc++
		case opLoadStore:
			at := g.field(s)
			if at >= uint(len(mem)) {
				goto slow
			}
			g[s.c], g[fetch(s, 1).b] = mem[at], mem[at]
			pc++
		case opLoadVStore:
			at := g.field(s)
			if at >= uint(len(mem)) {
				goto slow
			}
			move3(&g[s.c], &mem[at])
			s = fetch(s, 1)
			move3(&g[s.b], &g[s.a])
			pc++
		case opLoadLoad:
			at := g.field(s)
			if at >= uint(len(mem)) {
				goto slow
			}
			g[s.c] = mem[at]
			s = fetch(s, 1)
			if at = g.field(s); at < uint(len(mem)) {
				g[s.c] = mem[at]
				pc++
			}
		case opAddressStore:
			if g[s.a] == 0 || inAbsBox(g[s.b]) {
				goto slow
			}
			word = g[s.a] + 4*g[s.b]
			g[s.c] = word
			if at := uint(word / 4); at < uint(len(mem)) {
				mem[at] = g[fetch(s, 1).a]
				pc++
			}
		case opAddressStoreV:
			if g[s.a] == 0 || inAbsBox(g[s.b]) {
				goto slow
			}
			word = g[s.a] + 4*g[s.b]
			g[s.c] = word
			if at := uint(word / 4); at < uint(len(mem)) {
				move3(&mem[at], &g[fetch(s, 1).a])
				pc++
			}
		case opStoreStore:
			g[s.b] = g[s.a]
			s = fetch(s, 1)
			g[s.b] = g[s.a]
			pc++
		case opStoreCall:
			g[s.b] = g[s.a]
			word = g[fetch(s, 1).a]
			pc++
			goto call
		case opStoreVCall:
			move3(&g[s.b], &g[s.a])
			word = g[fetch(s, 1).a]
			pc++
			goto call
		case opStoreGoto:
			g[s.b] = g[s.a]
			target = pc + int(int16(fetch(s, 1).a))
			pc++
			goto jump

		case opPause:
			m.fuel = horizon - (pc - 1)
			return pc - 1, false
		default:
			goto slow
		}
		continue

	branch: // word is the result of s, and the next statement tests it
		g[s.c] = word
		s = fetch(s, 1)
		pc++
		if (word != 0) != (s.op == opIf) {
			continue
		}
		target = pc - 1 + int(int16(s.b))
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
			m.functions[calls.frames[calls.depth].fn].executed += uint64(m.fuelMark - (horizon - pc))
			m.fuelMark = horizon - pc
			calls.depth++
			calls.frames[calls.depth%MaxDepth] = frame{Func(word), int32(pc)}
			saved, local := calls.locals[calls.used:used], fn.firstLocal
			for i := range saved {
				saved[i] = g[local]
				local++
			}
			calls.used, local = used, fn.firstLocal
			for _, from := range fn.parms[:fn.numParms] {
				g[local] = g[from]
				local++
			}
			target = int(fn.first)
		}

	jump:
		horizon += target - pc
		pc = target
		if pc > horizon {
			m.fuel = horizon - pc
			return pc, false
		}
	}

slow:
	m.fuel = horizon - (pc - 1)
	return pc - 1, true
}

// truth returns the bits of 1.0 or 0.0.
func truth(b bool) uint32 {
	if b {
		return 0x3f800000
	}
	return 0
}

// nonzero reports whether a word is neither 0.0 nor -0.0.
func nonzero(word uint32) bool { return word<<1 != 0 }

// inAbsBox reports whether a field is part of Fields.AbsBox.
func inAbsBox(field uint32) bool { return field-1 < 6 }

func move3(to, from *uint32) {
	t, f := triple(to), triple(from)
	t[0] = f[0]
	t[1] = f[1]
	t[2] = f[2]
}

// field returns the index of field b of entity a.
func (g *globalWords) field(s *instr) uint { return uint(g[s.a]/4 + g[s.b]) }

func (g *globalWords) add(s *instr) {
	f, a, b, c := g.floats(), int(s.a), int(s.b), int(s.c)
	f[c] = f[a] + f[b]
	f[c+1] = f[a+1] + f[b+1]
	f[c+2] = f[a+2] + f[b+2]
}

func (g *globalWords) sub(s *instr) {
	f, a, b, c := g.floats(), int(s.a), int(s.b), int(s.c)
	f[c] = f[a] - f[b]
	f[c+1] = f[a+1] - f[b+1]
	f[c+2] = f[a+2] - f[b+2]
}

// scale sees a factor that x overwrites, but not one that y does, as the compiled C engines do.
func (g *globalWords) scale(to, vector, factor int) {
	f := g.floats()
	f[to] = f[factor] * f[vector]
	again := f[factor]
	f[to+1] = again * f[vector+1]
	f[to+2] = again * f[vector+2]
}

func (g *globalWords) equal(s *instr) bool {
	f, a, b := g.floats(), int(s.a), int(s.b)
	return f[a] == f[b] && f[a+1] == f[b+1] && f[a+2] == f[b+2]
}
