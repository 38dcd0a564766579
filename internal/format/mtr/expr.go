package mtr

import (
	"math"
	"slices"
	"strconv"
	"strings"
)

// Context is all that an expression can read.
type Context struct {
	Time  float64
	Parms [NumParms]float32
	Cvars map[string]float32
}

// Expr is an expression, as steps for a stack machine.
type Expr []step

type step struct {
	op    op
	value float64 // a constant, or a parm's number
	name  string  // a cvar's
	table *table
}

type op uint8

const (
	opConstant op = iota
	opTime
	opParm
	opCvar
	opNegate
	opLookUp
	opOr // this and the rest take two operands
	opAnd
	opEqual
	opUnequal
	opAtMost
	opAtLeast
	opLess
	opMore
	opAdd
	opSubtract
	opMultiply
	opDivide
	opRemainder
)

const numPrecedences = 5

// Constant returns an expression that is always value.
func Constant(value float64) Expr { return Expr{{value: value}} }

// Holds reports whether a condition is met, as no condition always is.
func (e Expr) Holds(c *Context) bool { return e == nil || e.Eval(c) != 0 }

// AppendCvars adds the names of the cvars that e reads.
func (e Expr) AppendCvars(names []string) []string {
	for _, s := range e {
		if s.op == opCvar {
			names = append(names, s.name)
		}
	}
	return names
}

// Eval works e out, in double precision since a game's time grows large. What has no finite answer is 0.
func (e Expr) Eval(c *Context) float64 {
	if len(e) == 1 && e[0].op == opConstant {
		return e[0].value
	}
	var stack [(MaxNesting + 1) * (numPrecedences + 1)]float64
	top := 0
	for i := range e {
		s := &e[i]
		if s.op < opNegate {
			top++
		}
		switch s.op {
		case opConstant:
			stack[top] = s.value
		case opTime:
			stack[top] = c.Time
		case opParm:
			stack[top] = float64(c.Parms[int(s.value)])
		case opCvar:
			stack[top] = float64(c.Cvars[s.name])
		case opNegate:
			stack[top] = -stack[top]
		case opLookUp:
			stack[top] = s.table.at(stack[top])
		default:
			top--
			stack[top] = s.op.apply(stack[top], stack[top+1])
		}
		if !(math.Abs(stack[top]) <= math.MaxFloat32) {
			stack[top] = 0
		}
	}
	return stack[top]
}

func (o op) apply(a, b float64) float64 {
	switch o {
	case opAdd:
		return a + b
	case opSubtract:
		return a - b
	case opMultiply:
		return a * b
	case opDivide:
		return a / b
	case opRemainder: // of whole numbers, as in Doom 3
		return math.Mod(math.Trunc(a), math.Trunc(b))
	}
	if [...]bool{a != 0 || b != 0, a != 0 && b != 0, a == b, a != b, a <= b, a >= b, a < b, a > b}[o-opOr] {
		return 1
	}
	return 0
}

// expression parses one for the stage being read.
func (p *parser) expression() Expr { return p.operation(nil, 0, 0) }

func (p *parser) operation(e Expr, precedence, depth int) Expr {
	if precedence == numPrecedences {
		return p.operand(e, depth)
	}
	e = p.operation(e, precedence+1, depth)
	for {
		o, ok := p.operator(precedence)
		if !ok {
			return e
		}
		e = append(p.operation(e, precedence+1, depth), step{op: o})
	}
}

func (p *parser) operator(precedence int) (op, bool) {
	marks := [...]string{"||", "&&", "==", "!=", "<=", ">=", "<", ">", "+", "-", "*", "/", "%"}
	first := [numPrecedences + 1]op{opOr, opAnd, opEqual, opAdd, opMultiply, opRemainder + 1}
	for o := first[precedence]; o < first[precedence+1]; o++ {
		if p.accept(marks[o-opOr]) {
			return o, true
		}
	}
	return 0, false
}

func (p *parser) operand(e Expr, depth int) Expr {
	if depth > MaxNesting {
		p.fail("the expression is nested more than %d deep", MaxNesting)
	}
	switch {
	case p.accept("-"):
		return append(p.operand(e, depth+1), step{op: opNegate})
	case p.accept("("):
		e = p.operation(e, 0, depth+1)
		p.expect(")")
		return e
	case p.accept("$"):
		name := strings.ToLower(p.name("a cvar's name"))
		p.stage.Cvars = append(p.stage.Cvars, name)
		return append(e, step{op: opCvar, name: name})
	}
	before := p.place()
	text := p.name("a number or an expression")
	name := strings.ToLower(text)
	parm, err := strconv.Atoi(strings.TrimPrefix(name, "parm"))
	switch {
	case isDigit(name[0]) || name[0] == '.':
		return append(e, step{value: p.parseNumber(text)})
	case name == "time":
		return append(e, step{op: opTime})
	case name == "fragmentprograms" || name == "glslprograms": // Doom 3 and Quake 4 ask whether the hardware has them
		return append(e, step{value: 1})
	case err == nil && parm < NumParms:
		return append(e, step{op: opParm, value: float64(parm)})
	case !p.accept("["):
		p.line = before.Line // a keyword on the next line means that this one was cut short
		p.fail("expected a number, time, parm0 to parm%d, $cvar or table[index], but found %.40q", NumParms-1, text)
	}
	t := p.set.table(name)
	p.stage.tables = append(p.stage.tables, tableUse{p.place(), text, t})
	e = p.operation(e, 0, depth+1)
	p.expect("]")
	return append(e, step{op: opLookUp, table: t})
}

// A table is a curve through evenly spaced values, from index 0 to 1.
type table struct {
	values      []float64 // none until it is declared, which may be after its use
	snap, clamp bool
}

type tableUse struct {
	Place
	name  string
	table *table
}

func (s *Set) table(name string) *table {
	if s.tables[name] == nil {
		s.tables[name] = new(table)
	}
	return s.tables[name]
}

func (s *Set) addStockTables() {
	const steps = 256
	sine := make([]float64, steps)
	for i := range sine {
		sine[i] = math.Sin(2 * math.Pi * float64(i) / steps)
	}
	s.table("sintable").values = sine
	s.table("costable").values = slices.Concat(sine[steps/4:], sine[:steps/4])
}

func (t *table) at(index float64) float64 {
	n := len(t.values)
	if t.clamp {
		index = min(max(index, 0), 1) * float64(n-1)
	} else {
		index = (index - math.Floor(index)) * float64(n)
	}
	whole, part := math.Modf(index)
	if t.snap {
		part = 0
	}
	return t.values[int(whole)%n]*(1-part) + t.values[(int(whole)+1)%n]*part
}

func (p *parser) table() {
	name := strings.ToLower(p.name("a table's name"))
	var t table
	p.expect("{")
	for !p.accept("{") {
		switch word := p.word(`snap, clamp or "{"`); strings.ToLower(word) {
		case "snap":
			t.snap = true
		case "clamp":
			t.clamp = true
		default:
			p.fail(`expected snap, clamp or "{", but found %.40q`, word)
		}
	}
	for t.values == nil || !p.accept("}") {
		if t.values = append(t.values, p.number()); !p.accept(",") {
			p.expect("}")
			break
		}
	}
	p.expect("}")
	*p.set.table(name) = t
}

// Transform moves a stage's texture coordinates.
type Transform struct {
	kind string // its keyword
	a, b Expr
}

// TextureMatrix returns the rows for s and t, which multiply (s, t, 0, 1).
func (s *Stage) TextureMatrix(c *Context) (rows [2][4]float32) {
	m := [2][3]float64{{1, 0, 0}, {0, 1, 0}}
	for _, t := range s.Transforms {
		var n [2][3]float64
		switch a, b := t.a.Eval(c), t.b.Eval(c); t.kind {
		case "scale":
			n = [2][3]float64{{a, 0, 0}, {0, b, 0}}
		case "centerscale":
			n = [2][3]float64{{a, 0, 0.5 - a/2}, {0, b, 0.5 - b/2}}
		case "shear":
			n = [2][3]float64{{1, a, -a / 2}, {b, 1, -b / 2}}
		case "rotate":
			sin, cos := math.Sincos(2 * math.Pi * a)
			n = [2][3]float64{{cos, -sin, (1 - cos + sin) / 2}, {sin, cos, (1 - cos - sin) / 2}}
		default:
			n = [2][3]float64{{1, 0, a}, {0, 1, b}}
		}
		for i, row := range m {
			m[i] = [3]float64{row[0]*n[0][0] + row[1]*n[1][0], row[0]*n[0][1] + row[1]*n[1][1], row[0]*n[0][2] + row[1]*n[1][2] + row[2]}
		}
	}
	for i, row := range m {
		// After hours of scrolling a float has no room for the fraction, which is all that shows.
		const farthest = 40
		if math.Abs(row[2]) > farthest {
			_, row[2] = math.Modf(row[2])
		}
		rows[i] = [4]float32{float32(row[0]), float32(row[1]), 0, float32(row[2])}
	}
	return rows
}
